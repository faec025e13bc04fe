package spec

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/spec/cases"
)

// row is a table's row.
type row struct {
	line  int
	cells []string
}

func cellsOf(rows []row) (table [][]string) {
	for _, r := range rows {
		table = append(table, r.cells)
	}
	return table
}

var dashes = regexp.MustCompile(`^:?-+:?$`)

// isSeparatorRow reports whether a row is the line under a Markdown table's header.
func isSeparatorRow(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return !dashes.MatchString(cell) }) && len(strings.Join(cells, "")) > len(cells)
}

// readTable reads the table that starts at an index, and returns the index after it.
// It is a scenario's examples, a step's data, test cases or commentary.
func (r *sectionReader) readTable(from int) (to int) {
	isRow := func(i int) bool { return i < len(r.all) && r.all[i].kind == tableLine }
	ruled := func(i int) bool { return isRow(i) && tableRule.MatchString(r.all[i].text) }
	var rows []row
	for to = from; isRow(to) && (to == from || r.all[to].attached || !ruled(to+1)); to++ {
		if to != from+1 || !ruled(to) {
			rows = append(rows, row{r.all[to].line(), cells(r.all[to].text)})
		}
	}
	step := r.stepAbove(from)
	switch table := r.caseTable(rows); {
	case r.inExamples:
		r.addExamples(rows, ruled(from+1))
		if to < len(r.all) && r.all[to].attached && r.all[to].kind == proseLine && labelOf(r.all[to].text).name == "" && !r.grammar.understands(r.all[to].text) {
			r.fault(r.all[to].line(), "this line may be a row of the examples, but it has no bars", "Write it as a row, or put a blank line before it.")
		}
	case table != nil && (!r.remarks || holdsStep(rows) || r.section.role == titleRole):
		r.addCases(cases.Read(table))
	case step != nil:
		if step.table = cellsOf(rows); r.uneven(rows) {
			step.table = nil
		}
	default:
		r.strayColumns = append(r.strayColumns, columnNames(rows[0].cells)...)
		ofTests := !r.remarks && slices.ContainsFunc(rows[0].cells, aboutTests.MatchString)
		if at := slices.IndexFunc(rows, func(one row) bool {
			return holdsStep([]row{one}) || ofTests && one.line != rows[0].line && r.instructs(one)
		}); at >= 0 {
			r.fault(rows[at].line, "this row looks like a step, but its table has no column of steps", sheetHint)
		}
	}
	return to
}

var aboutTests = regexp.MustCompile(`(?i)\b(?:scenario|test|case|step|expected)s?\b`)

// instructs reports whether a cell is a sentence that tells someone what to do.
func (r *sectionReader) instructs(one row) bool {
	return slices.ContainsFunc(one.cells, func(cell string) bool {
		cell = undecorated(cell[len(number.FindString(cell)):])
		return strings.Contains(cell, " ") && command.MatchString(cell) && (r.grammar.understands(cell) || strings.Count(cell, " ") > 3)
	})
}

func holdsStep(rows []row) bool {
	return slices.ContainsFunc(slices.Concat(cellsOf(rows)...), func(cell string) bool {
		cell = cell[len(number.FindString(cell)):]
		return plainlyStep(cell) || gherkin.MatchString(cell) && plainlyStep(undecorated(cell))
	})
}

func (d *document) uneven(rows []row) (found bool) {
	for _, r := range rows {
		if len(r.cells) != len(rows[0].cells) {
			found = true
			d.fault(r.line, fmt.Sprintf("the row has %d cells, but the table has %d columns", len(r.cells), len(rows[0].cells)), `Write \| for a bar inside a cell.`)
		}
	}
	return found
}

// stepAbove returns the step that a table or block belongs to, or nil. The block must come directly under the step,
// or the step must refer to it, as with a final colon or "the following".
func (r *sectionReader) stepAbove(i int) *source {
	if i == 0 || r.all[i-1] != r.last {
		return nil
	}
	touches := r.all[i].attached && (r.all[i].kind == tableLine || r.all[i].lines[0].block.quoted || gherkin.MatchString(r.last.text))
	if touches || strings.HasSuffix(r.last.text, ":") || pointsDown.MatchString(r.last.text) {
		return r.last
	}
	return nil
}

var pointsDown = regexp.MustCompile(`(?i)\b(?:the following|as follows|these (?:values|details)|below\.?$)`)

// caseTable returns a table of test cases with its headings in the first row, or nil.
func (r *sectionReader) caseTable(rows []row) []cases.Row {
	var across []cases.Row
	down := make([]cases.Row, 2)
	for _, one := range rows {
		var cells cases.Row
		for i, text := range one.cells {
			cells = append(cells, cases.Cell{Text: text, Line: one.line})
			if len(one.cells) == 2 {
				down[i] = append(down[i], cells[i])
			}
		}
		across = append(across, cells)
	}
	// The table may be one test case turned on its side, with the headings in the first column.
	if steps, results := cases.Columns(down); len(down[0]) == len(rows) && steps && results {
		return down
	}
	if steps, results := cases.Columns(across); steps && (results || holdsStep(rows) || slices.ContainsFunc(rows[1:], r.instructs)) {
		return across
	}
	return nil
}

// addCases adds a table's test cases as scenarios. A single case becomes the steps of the current section instead if
// it has no name, or if the section is a flow or already has steps.
func (r *sectionReader) addCases(found []*cases.Case) {
	sections := sectionsOf(found)
	if len(sections) == 1 && (sections[0].name == "" || r.begun() || r.section.role == flowRole) {
		for _, step := range sections[0].steps {
			r.add(step)
		}
		r.section.cleanup = append(r.section.cleanup, sections[0].cleanup...)
		r.section.labels = append(r.section.labels, sections[0].labels...)
		return
	}
	r.section.children = append(r.section.children, sections...)
}

var (
	scenarioLine = regexp.MustCompile(`^(?:Scenario(?: Outline| Template)?|Example|Background|Rule):`)
	gherkinInfo  = regexp.MustCompile(`(?i)^(?:gherkin|feature|cucumber)$`)
)

// readBlock reads a code fence or doc string. It is a step's text, Gherkin or commentary.
func (r *sectionReader) readBlock(i int) {
	at, block := r.all[i].line(), r.all[i].lines[0].block
	has := func(fits func(string) bool) bool {
		return slices.ContainsFunc(block.lines, func(l line) bool { return fits(trim(l.text)) })
	}
	aside := r.remarks && (r.section.role != titleRole || r.underRemarks)
	keyworded := gherkinInfo.MatchString(block.info) || has(func(text string) bool { return strings.HasPrefix(text, "Then ") }) && has(func(text string) bool {
		return strings.HasPrefix(text, "Given ") || strings.HasPrefix(text, "When ")
	})
	switch step := r.stepAbove(i); {
	case step != nil:
		step.doc = &docString{block.text(), block.info}
	case aside || len(block.lines) == 0:
	case has(scenarioLine.MatchString) && (keyworded || has(gherkin.MatchString)) || keyworded && has(featureLine.MatchString):
		r.addGherkin(at, block.lines, has(featureLine.MatchString))
	case keyworded && !r.begun() && !r.listed:
		r.addGherkinSteps(at, block.lines)
	case keyworded || r.expecting != nowhere && !r.expectedRead || block.info == "" && !r.between(i) && has(func(text string) bool { return holdsStep([]row{{cells: []string{strings.TrimLeft(text, "-* ")}}}) }):
		r.fault(at, "this code fence holds steps or results that would not run", "Take the fence away, or put it in <!-- and --> to leave it out.")
	}
}

// between reports whether an item has steps both above and below it, and so is probably an illustration.
func (r *sectionReader) between(i int) bool {
	return r.begun() && slices.ContainsFunc(r.all[i+1:], func(item *source) bool { return item.lines[0].marked() })
}

func (r *sectionReader) addGherkin(at int, lines []line, whole bool) {
	if !whole {
		lines = slices.Insert(slices.Clone(lines), 0, line{number: at, text: "Feature:"})
	}
	feature := &section{}
	for _, s := range r.readGherkin(lines, feature) {
		s.inherit(feature)
		r.section.children = append(r.section.children, s)
	}
}

// addGherkinSteps reads a fence of steps as those of its section.
func (r *sectionReader) addGherkinSteps(at int, lines []line) {
	lines = slices.Insert(slices.Clone(lines), 0, line{text: "Feature:"}, line{number: at, text: "Scenario:"})
	for _, s := range r.readGherkin(lines, &section{}) {
		for _, step := range s.steps {
			r.add(step)
		}
		r.section.examples = append(r.section.examples, s.examples...)
	}
}
