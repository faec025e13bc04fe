package python

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/vocabulary"
)

type gherkinView struct {
	Title      string
	Background []string
	Scenarios  []scenarioView
}

type scenarioView struct {
	Title, Skip           string
	Tags, Steps, Examples []string
}

// scenario is a test's steps, each with its keyword. A step's lines after its first are its table.
type scenario struct {
	keywords []string
	steps    [][]string
	// givens counts the leading steps that a Background could hold.
	givens int
}

func (sc scenario) lines(from, to int) (lines []string) {
	for i, step := range sc.steps[from:to] {
		lines = append(append(lines, vocabulary.Lead(sc.keywords[from:], i)+" "+step[0]), step[1:]...)
	}
	return lines
}

func oneLine(prose string) string { return strings.Join(strings.Fields(prose), " ") }

func (s *stepDefinitions) feature(feature *model.Feature) gherkinView {
	outlines := slices.ContainsFunc(feature.Tests, func(test *model.Test) bool { return test.Examples != nil })
	var scenarios []scenario
	for _, test := range feature.Tests {
		// A scenario stands alone, so it repeats those that it starts from.
		scenarios = append(scenarios, s.scenario(feature.Flattened(test), outlines))
	}
	view := gherkinView{Title: oneLine(feature.Title)}
	background, shared := sharedBackground(scenarios)
	view.Background = background.lines(0, shared)
	for i, test := range feature.Tests {
		one := scenarioView{Title: oneLine(test.Title), Skip: oneLine(test.Skip), Examples: examplesTable(test.Examples)}
		// pytest-bdd silently drops all but one of the scenarios that share a title.
		for n := 2; slices.ContainsFunc(view.Scenarios, func(other scenarioView) bool { return other.Title == one.Title }); n++ {
			one.Title = oneLine(test.Title) + " " + strconv.Itoa(n)
		}
		for _, tag := range test.Tags {
			one.Tags = append(one.Tags, "@"+marker(tag))
		}
		if test.Skip != "" {
			one.Tags = append(one.Tags, "@skip")
		}
		if n := len(scenarios[i].steps); n > 0 {
			one.Steps = scenarios[i].lines(shared, n)
		}
		view.Scenarios = append(view.Scenarios, one)
	}
	return view
}

// sharedBackground returns a scenario, and how many of its first steps every other begins with too.
func sharedBackground(scenarios []scenario) (first scenario, shared int) {
	scenarios = slices.DeleteFunc(slices.Clone(scenarios), func(sc scenario) bool { return len(sc.steps) == 0 })
	if len(scenarios) < 2 {
		return scenario{}, 0
	}
	first = scenarios[0]
	for !slices.ContainsFunc(scenarios, func(sc scenario) bool {
		return shared >= min(sc.givens, len(sc.steps)-1) || !slices.Equal(sc.steps[shared], first.steps[shared])
	}) {
		shared++
	}
	return first, shared
}

func (s *stepDefinitions) scenario(test *model.Test, outlines bool) (sc scenario) {
	var columns []string
	if test.Examples != nil {
		columns = test.Examples.Columns
	}
	mentions := func(statement model.Statement) func(string) bool {
		return (&model.Test{Steps: []model.Statement{statement}}).Mentions
	}
	// Gherkin pastes a row's values into a step unescaped. A request has to escape each for its URL or JSON, so the
	// column is first copied into a variable.
	var statements []model.Statement
	for _, column := range columns {
		if slices.ContainsFunc(test.Statements(), func(one model.Statement) bool { return one.HTTP != nil && mentions(one)(column) }) {
			statements = append(statements, model.Statement{Kind: model.Let, Variable: column, Value: model.Text{{Variable: column}}})
		}
	}
	statements = append(statements, vocabulary.Scenario(s.suite, test)...)
	sc.keywords = append(slices.Repeat([]string{vocabulary.Given}, len(test.Cleanup)), vocabulary.Keywords(s.suite, statements)...)
	for i, statement := range slices.Concat(test.Cleanup, statements) {
		write := stepText{outline: outlines, columns: columns}
		if statement.HTTP != nil {
			write.columns = nil
		}
		said := s.define(statement, sc.keywords[i], i < len(test.Cleanup))
		var rows [][]string
		for _, field := range said.Fields {
			rows = append(rows, []string{model.Words(field.Name), write.cell(field.Value, "")})
		}
		step := []string{vocabulary.Fill(said.Pattern, func(slot int, mark string) string { return write.quoted(said.Values[slot], mark) })}
		for _, line := range table(rows) {
			step = append(step, "  "+line)
		}
		if sc.steps = append(sc.steps, step); sc.givens == i && sc.keywords[i] == vocabulary.Given && !slices.ContainsFunc(columns, mentions(statement)) {
			sc.givens++
		}
	}
	return sc
}

func examplesTable(examples *model.Examples) []string {
	if examples == nil {
		return nil
	}
	rows := [][]string{examples.Columns}
	for _, example := range examples.Rows {
		var row []string
		for _, value := range example.Values {
			row = append(row, stepText{}.cell(value, `"`))
		}
		rows = append(rows, row)
	}
	return table(rows)
}

func table(rows [][]string) (lines []string) {
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	for _, row := range rows {
		line := "|"
		for i, cell := range row {
			line += fmt.Sprintf(" %-*s |", widths[i], cell)
		}
		lines = append(lines, line)
	}
	return lines
}

// stepText writes texts as Story.fill reads them.
type stepText struct {
	// outline is true where Gherkin reads <name> as a column, and columns are the variables to write so.
	outline bool
	columns []string
}

// write writes a text, passing each literal rune to escape, which returns "" to leave it as it is. opens is true if the
// rune could be read as the start of a variable, and atEdge if it is first or last in the text.
func (w stepText) write(text model.Text, escape func(r rune, opens, atEdge bool) string) string {
	var out strings.Builder
	for i, part := range text {
		switch {
		case part.Secret != "":
			out.WriteString("${" + part.Secret + "}")
		case slices.Contains(w.columns, part.Variable):
			out.WriteString("<" + part.Variable + ">")
		case part.Variable != "":
			out.WriteString("{" + part.Variable + "}")
		}
		for at, r := range part.Literal {
			last := at == len(part.Literal)-1
			opens := r == '{' && !strings.HasPrefix(part.Literal[at:], `{"`) || r == '$' && last && i < len(text)-1
			if escaped := escape(r, opens, at == 0 && i == 0 || last && i == len(text)-1); escaped != "" {
				out.WriteString(escaped)
			} else if r == '<' && w.outline {
				out.WriteString(codePoint(r))
			} else {
				out.WriteRune(r)
			}
		}
	}
	return out.String()
}

func codePoint(r rune) string { return fmt.Sprintf("{U+%04X}", r) }

// quoted writes a text to stand between two of the mark.
func (w stepText) quoted(text model.Text, mark string) string {
	return w.write(text, func(r rune, opens, _ bool) string {
		switch at := strings.IndexRune("\n\r\t", r); {
		case at >= 0:
			return `\` + "nrt"[at:at+1]
		case r == '\\' || string(r) == mark || opens:
			return `\` + string(r)
		case !unicode.IsPrint(r) && r <= 0xffff:
			return fmt.Sprintf(`\u%04x`, r)
		}
		return ""
	})
}

// cell writes a text for a table, where a backslash would not reach a step as it was written.
func (w stepText) cell(text model.Text, mark string) string {
	return w.write(text, func(r rune, opens, atEdge bool) string {
		switch {
		case r == '|':
			return `\|`
		case r == '\\' || r == '{' || string(r) == mark || opens || atEdge && (r == ' ' || r == '$') || !unicode.IsPrint(r) && r <= 0xffff:
			return codePoint(r)
		}
		return ""
	})
}
