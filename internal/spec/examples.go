package spec

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// exampleTable is one table of a scenario's examples. Its first row names the columns.
type exampleTable struct {
	name string
	line int
	tags []labelAt
	rows []row
}

// example is one run of a scenario.
type example struct {
	name string
	line int
	tags []labelAt
	vars map[string]string
	// unused are the columns that no step names.
	unused []string
}

// readExamples returns a run for each row of a section's examples, or one if it has none.
func (b *builder) readExamples(s *section) (all []example) {
	if len(s.examples) == 0 {
		return []example{{name: s.name, line: s.line}}
	}
	counts := map[string]int{}
	for _, table := range s.examples {
		if len(table.rows) < 2 {
			b.fault(table.line, "the examples have no rows", "Write a table with a row of names, and a row of values for each run.")
			continue
		}
		if b.uneven(table.rows) {
			continue
		}
		columns, unused := b.readColumns(table.rows[0], slices.Concat(b.setup.steps, s.background, s.steps, s.cleanup))
		for _, r := range table.rows[1:] {
			vars := map[string]string{}
			for i, value := range r.cells {
				vars[columns[i]] = unwrap(value)
			}
			// The row's values stay out of the name, since one may be a password.
			counts[nameKey(table.name)]++
			name := strings.TrimPrefix(fmt.Sprintf("%s, example %d", table.name, counts[nameKey(table.name)]), ", ")
			all = append(all, example{s.name + " (" + name + ")", r.line, table.tags, vars, unused})
		}
	}
	return all
}

// readColumns returns the variable of each column, and those that none of the steps names.
func (d *document) readColumns(header row, steps []*source) (columns, unused []string) {
	columns = columnNames(header.cells)
	for i, name := range columns {
		if resolve(name, columns[:i]) != "" {
			d.fault(header.line, fmt.Sprintf("two columns are named %q", name), "")
		}
		used := false
		for _, step := range steps {
			step.eachText(func(text *string) {
				// A heading such as "price (€)" is not a valid variable name, so <price (€)> is
				// rewritten to use the column's variable.
				if angled := "<" + header.cells[i] + ">"; placeholder.FindString(angled) != angled && strings.Contains(*text, angled) {
					*text, step.synthetic = strings.ReplaceAll(*text, angled, "<"+name+">"), true
				}
				used = used || uses(*text, name)
			})
		}
		if !used {
			unused = append(unused, name)
		}
	}
	return columns, unused
}

func (s *source) eachText(visit func(*string)) {
	visit(&s.text)
	if s.doc != nil {
		visit(&s.doc.text)
	}
	for _, cells := range s.table {
		for i := range cells {
			visit(&cells[i])
		}
	}
}

func columnNames(headings []string) (names []string) {
	for i, heading := range headings {
		name := variableName(heading)
		if plan.Parts("{" + name + "}")[0].Kind != plan.Variable {
			name = fmt.Sprint("column_", i+1)
		}
		names = append(names, name)
	}
	return names
}

// cells splits a table's row. Only a bar can be escaped: other backslashes are text.
func cells(row string) []string {
	const bar = "\x00" // no text file holds it
	row = strings.ReplaceAll(row, `\|`, bar)
	all := strings.Split(strings.TrimSuffix(strings.TrimPrefix(row, "|"), "|"), "|")
	for i, cell := range all {
		all[i] = strings.ReplaceAll(trim(cell), bar, "|")
	}
	return all
}

var placeholder = regexp.MustCompile(`\{\{[^{}]*\}\}|\$\{[^{}]*\}|\{[\pL_][\pL\pN_. -]*\}|<[\pL_][\pL\pN_. -]*>`)

// resolve returns the one of names that a placeholder means, whatever its case and spacing.
func resolve(written string, names []string) string {
	written = variableName(written)
	if i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, written) }); i >= 0 {
		return names[i]
	}
	return ""
}

// withBraces writes each placeholder for one of names, such as <first name>, as {first_name}.
func withBraces(text string, names []string) string {
	if len(names) == 0 {
		return text
	}
	return placeholder.ReplaceAllStringFunc(text, func(found string) string {
		if name := resolve(found, names); name != "" && found[0] != '$' && found[1] != '{' {
			return "{" + name + "}"
		}
		return found
	})
}

// fill replaces each {name} in a template with its argument. The arguments are templates too.
func fill(template string, args map[string]string) string {
	return placeholder.ReplaceAllStringFunc(template, func(found string) string {
		if value, ok := args[found[1:len(found)-1]]; ok && found[0] == '{' {
			return value
		}
		return found
	})
}
