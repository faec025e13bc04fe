package spec

import (
	"io"
	"os"
	"slices"
	"strings"

	"github.com/darn/darn/internal/spec/cases"
)

const sheetHint = `Its header needs a column of steps, such as "Steps" or "Action", and usually "Expected result".`

// readSheet reads a CSV file of test cases.
func readSheet(path, text string, known grammar) *document {
	d := newDocument(path, known)
	if d.rawLines(text) == nil {
		return d
	}
	above, table, fault := cases.ReadCSV(text)
	switch {
	case fault != nil:
		d.fault(fault.Line, fault.Message, fault.Hint)
	case table == nil:
		d.fault(1, "the table has no column of steps", sheetHint)
	default:
		for _, cell := range slices.Concat(above...) {
			d.readTitleCell(cell)
		}
		d.sections = append(d.sections, sectionsOf(cases.Read(table))...)
	}
	return d
}

// readTitleCell reads a cell above the header, where settings such as "URL: …" may stand.
func (d *document) readTitleCell(cell cases.Cell) {
	if found := labelOf(cell.Text); found.value != "" && (settings[found.name].apply != nil || found.name == "Tags") {
		d.sections[0].labels = append(d.sections[0].labels, labelAt{found, cell.Line})
	} else if plainlyStep(cell.Text) {
		d.fault(cell.Line, "this looks like a step, but it stands above the table's header", "")
	}
}

// sheetHoldsTest tells test cases from other data, such as a file to upload.
func sheetHoldsTest(text string) bool {
	above, table, _ := cases.ReadCSV(text)
	if table != nil {
		if _, results := cases.Columns(table); results {
			return true
		}
	}
	return slices.ContainsFunc(slices.Concat(slices.Concat(above, table)...), func(cell cases.Cell) bool {
		return plainlyStep(cell.Text[len(number.FindString(cell.Text)):]) && !strings.HasPrefix(cell.Text, "I ")
	})
}

// sheetStart returns the start of a file that is too large or in an unknown encoding, to tell by its header what it is.
func sheetStart(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	start, _ := io.ReadAll(io.LimitReader(file, MaxLineBytes))
	return strings.NewReplacer("\x00", "", "\r", "\n").Replace(strings.ToValidUTF8(string(start), "?"))
}

func sectionsOf(all []*cases.Case) (sections []*section) {
	for _, c := range all {
		s := &section{role: scenarioRole, name: tidyName(c.Name), line: c.Line, renamable: true, steps: sourcesOf(c.Steps), cleanup: sourcesOf(c.Cleanup)}
		for _, tags := range c.Tags {
			s.labels = append(s.labels, labelAt{label{"Tags", tags}, c.Line})
		}
		if len(s.steps) == 0 {
			s.steps = []*source{refusedAt(c.Line, s.name, "the test case has no steps", "Write them, or take the row out.")}
		}
		sections = append(sections, s)
	}
	return sections
}

func sourcesOf(steps []cases.Step) (all []*source) {
	for _, step := range steps {
		src := &source{text: step.Text, lines: []line{{number: step.Line}}, synthetic: true, check: step.Expected, precondition: step.Given, data: step.Data}
		if step.Given && !gherkin.MatchString(step.Text) {
			src.text = "Given " + step.Text
		}
		if step.Problem != "" {
			src.refusal = &refusal{step.Problem, step.Hint}
		}
		all = append(all, src)
	}
	return all
}
