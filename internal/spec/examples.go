package spec

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

type example struct {
	line int
	vars map[string]string
}

// readExamples returns the variable of each column, and the rows.
func (d *document) readExamples(s *section) (columns []string, rows []example) {
	for i, row := range s.examples {
		values := cells(row.text)
		switch {
		case i == 0:
			columns = d.readColumns(row.number, values)
		case i == 1 && tableRule.MatchString(row.text):
		case len(values) != len(columns):
			d.fault(row.number, fmt.Sprintf("the row has %d cells, but the table has %d columns", len(values), len(columns)), `Write \| for a bar inside a cell.`)
		default:
			vars := map[string]string{}
			for j, value := range values {
				vars[columns[j]] = unwrap(value)
			}
			rows = append(rows, example{row.number, vars})
		}
	}
	if s.examplesLine > 0 && len(rows) == 0 && len(s.examples) <= 2 {
		d.fault(s.examplesLine, "the examples have no rows", "Write a table with a row of names, and a row of values for each run.")
	}
	return columns, rows
}

func (d *document) readColumns(line int, headings []string) []string {
	var columns []string
	for i, heading := range headings {
		name := variableName(heading)
		if parts := plan.Parts("{" + name + "}"); parts[0].Kind != plan.Variable {
			d.fault(line, fmt.Sprintf("column %d needs a name that starts with a letter", i+1), "")
		} else if resolve(name, columns) != "" {
			d.fault(line, fmt.Sprintf("two columns are named %q", name), "")
		}
		columns = append(columns, name)
	}
	return columns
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

// fill puts arguments, which are templates themselves, in place of their {names}.
func fill(template string, args map[string]string) string {
	return placeholder.ReplaceAllStringFunc(template, func(found string) string {
		if value, ok := args[found[1:len(found)-1]]; ok && found[0] == '{' {
			return value
		}
		return found
	})
}
