package cases

import (
	"encoding/csv"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// headerRows is how far down a header is looked for, since a title may stand above it.
const headerRows = 30

// ReadCSV returns the rows of a CSV file from its header on, and those above it. The
// separator is the one that gives a header with a column of steps; if none does, all
// rows are above. The error has no File.
func ReadCSV(text string) (above, table []Row, err *plan.InputError) {
	best := 0
	for _, separator := range ",;\t|" {
		rows, fault := records(text, separator)
		if separator == ',' {
			above = rows
		}
		for at, row := range rows[:min(len(rows), headerRows)] {
			if score := known(row); score > best {
				if steps, _ := Columns(rows[at:]); steps {
					best, above, table, err = score, rows[:at], rows[at:], fault
				}
			}
		}
	}
	return above, table, err
}

// known counts the cells of a row that are headings.
func known(row Row) int {
	return len(slices.DeleteFunc(slices.Clone(row), func(c Cell) bool { return len(c.Text) > 100 || roleOf(c.Text) == unknownRole }))
}

// records returns the rows up to the first fault.
func records(text string, separator rune) (rows []Row, fault *plan.InputError) {
	reader := csv.NewReader(strings.NewReader(text))
	// People write Click "Save" in a cell that is not quoted.
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = separator, -1, true, separator != '\t'
	starts := []int{0}
	for line := range strings.Lines(text) {
		starts = append(starts, starts[len(starts)-1]+len(line))
	}
	for {
		fields, err := reader.Read()
		if err != nil { // with lazy quotes, only the end of the text
			return rows, nil
		}
		row := make(Row, len(fields))
		for i, field := range fields {
			line, column := reader.FieldPos(i)
			// Lazy quotes would let a cell that is never closed swallow the rows below.
			raw := text[min(starts[line-1]+column-1, len(text)):]
			if strings.HasPrefix(raw, `"`) && !strings.HasPrefix(raw[1:], strings.ReplaceAll(field, `"`, `""`)+`"`) {
				return rows, &plan.InputError{
					Line: line, Message: "a cell starts with a quotation mark, and does not end with its partner",
					Hint: `Quote the whole cell, and double the marks inside it: """Saved"" is shown"`,
				}
			}
			row[i] = Cell{strings.Trim(field, " \t\u00a0"), line}
		}
		rows = append(rows, row)
	}
}
