// Package cases reads manual test cases from a table, as spreadsheets and test
// management tools save them. It finds the texts of steps and does not read them.
package cases

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Cell is a text and the line of the file on which it starts.
type Cell struct {
	Text string
	Line int
}

// Row is one row of a table. It has at least one cell.
type Row []Cell

// Case is one test.
type Case struct {
	// Name is empty when the table names no cases.
	Name           string
	Line           int
	Tags           []string
	Steps, Cleanup []Step

	id, title string
	// banner is true for a row that may only be a heading over other cases.
	banner bool
}

// Step is a step or an expected result.
type Step struct {
	Cell
	// Expected is true for what must be a check.
	Expected bool
	// Given is true for a precondition.
	Given bool
	// Data are the test data that the step is to enter.
	Data []Datum
	// Problem, if set, is why the cell cannot be run, and Hint is what to do about it.
	Problem, Hint string

	// number is the one that it has in its cell's list, or 0.
	number int
}

// Read returns the cases of a table whose first row is its header.
func Read(table []Row) []*Case {
	r := reader{header: table[0], roles: rolesOf(table)}
	for _, row := range table[1:] {
		blank := !slices.ContainsFunc(row, func(c Cell) bool { return !isNothing(c.Text) })
		if !blank && !slices.EqualFunc(row, r.header, func(a, b Cell) bool { return a.Text == b.Text }) {
			r.read(row)
		}
	}
	return slices.DeleteFunc(r.cases, func(c *Case) bool { return c.banner && len(c.Steps) == 0 })
}

type reader struct {
	header Row
	roles  []role
	cases  []*Case
	// closing counts the steps at the end of the last case that are results of the whole case. Steps from later rows
	// are inserted before them.
	closing int
	// seen holds the last case's own cells, which some tools repeat on each of its rows.
	seen map[string]bool
}

// cells returns the filled cells of a row that have a role.
func (r *reader) cells(row Row, wanted role) (found []Cell) {
	for i, cell := range row[:min(len(row), len(r.roles))] {
		if r.roles[i] == wanted && !isNothing(cell.Text) {
			found = append(found, cell)
		}
	}
	return found
}

func (r *reader) text(row Row, wanted role) string {
	if found := r.cells(row, wanted); len(found) > 0 {
		return strings.Join(strings.Fields(plain(found[0].Text)), " ")
	}
	return ""
}

// once returns the steps in the cells of a role, unless the case already has them.
func (r *reader) once(row Row, wanted role) (steps []Step) {
	for _, cell := range r.cells(row, wanted) {
		if key := fmt.Sprint(wanted, cell.Text); !r.seen[key] {
			r.seen[key], steps = true, append(steps, split(cell)...)
		}
	}
	return steps
}

func (r *reader) read(row Row) {
	c := r.caseOf(row)
	for _, cell := range r.cells(row, tagsRole) {
		c.Tags = append(c.Tags, cell.Text)
	}
	steps := r.once(row, givenRole)
	for i := range steps {
		steps[i].Given = true
	}
	own, closing := r.steps(row)
	c.Steps = slices.Insert(c.Steps, len(c.Steps)-r.closing, slices.Concat(steps, own, r.strays(row))...)
	closing = expected(append(closing, r.once(row, afterRole)...))
	c.Steps, r.closing = append(c.Steps, closing...), r.closing+len(closing)
	c.Cleanup = append(c.Cleanup, r.once(row, cleanupRole)...)
}

// caseOf returns the case that a row continues or begins.
func (r *reader) caseOf(row Row) *Case {
	id, title := r.text(row, idRole), r.text(row, titleRole)
	if len(r.cases) > 0 {
		last := r.cases[len(r.cases)-1]
		other := id != "" && id != last.id || title != "" && title != last.title
		if !other && (len(last.Steps) == 0 || !r.restartsNumbering(row)) {
			return last
		}
		if !other {
			id, title = last.id, last.title
		}
	}
	filled := len(slices.DeleteFunc(slices.Clone(row), func(c Cell) bool { return isNothing(c.Text) }))
	c := &Case{
		Name: strings.TrimSpace(id + " " + cmp.Or(title, r.text(row, aboutRole))), Line: row[0].Line, id: id, title: title,
		banner: filled == 1 && slices.Contains(r.roles, idRole) && slices.Contains(r.roles, titleRole) && title == "" && !strings.ContainsAny(id, "0123456789"),
	}
	r.cases, r.closing, r.seen = append(r.cases, c), 0, map[string]bool{}
	return c
}

// restartsNumbering reports whether a row's steps are numbered from 1 again.
func (r *reader) restartsNumbering(row Row) bool {
	if number := r.text(row, numberRole); number != "" {
		return firstNumber.MatchString(number)
	}
	if cells := r.cells(row, stepRole); len(cells) > 0 && !slices.Contains(r.roles, idRole) && !slices.Contains(r.roles, titleRole) {
		steps := split(cells[0])
		return len(steps) > 0 && steps[0].number == 1
	}
	return false
}

// steps returns a row's steps with their results, and the results of its whole case.
func (r *reader) steps(row Row) (steps, closing []Step) {
	data := r.cells(row, dataRole)
	// TestRail has columns for single steps, and repeats them as one text under "Steps".
	if singles, results := r.cells(row, singleStepRole), r.cells(row, singleResultRole); len(singles)+len(results) > 0 {
		return withData(interleave(splitAll(singles), splitAll(results), true), data), r.once(row, resultRole)
	}
	cells := r.cells(row, stepRole)
	cells = slices.CompactFunc(cells, func(a, b Cell) bool { return a.Text == b.Text })
	if len(cells) > 1 {
		return []Step{{Cell: cells[1], Problem: "the row has steps in two columns", Hint: "Write each step whole, in one column."}}, nil
	}
	if len(cells) == 1 && isJSON(cells[0].Text) {
		return withData(fromJSON(cells[0]), data), r.once(row, resultRole)
	}
	return withData(interleave(splitAll(cells), splitAll(r.cells(row, resultRole)), false), data), nil
}

// strays returns a step with a Problem for each cell that would otherwise be lost: one beyond the last column, or one
// in an unknown column that may hold expected results.
func (r *reader) strays(row Row) (steps []Step) {
	for i, cell := range row {
		switch {
		case isNothing(cell.Text):
		case i >= len(r.header):
			return append(steps, Step{
				Cell: cell, Problem: fmt.Sprintf("the row has %d cells, but the table has %d columns", len(row), len(r.header)),
				Hint: `In CSV, quote a cell that holds the separator. In Markdown, write \| for a bar.`,
			})
		case r.roles[i] == unknownRole && !slices.Contains(r.roles, resultRole) && !slices.Contains(r.roles, singleResultRole):
			steps = append(steps, Step{
				Cell: cell, Problem: fmt.Sprintf("the table has no column of expected results, and it is not known what %q holds", r.header[i].Text),
				Hint: `Name that column "Expected result" to check it, or "Notes" to leave it out.`,
			})
		}
	}
	return steps
}

func expected(results []Step) []Step {
	for i := range results {
		results[i].Expected = true
	}
	return results
}

// interleave puts each numbered result after the step with that number. But results that are numbered 1, 2, 3… and
// differ in count from the steps are a separate list, and come last. paired says that the numbers do correspond.
func interleave(steps, results []Step, paired bool) (all []Step) {
	results = expected(results)
	top, count := 0, 0
	for _, step := range steps {
		top = max(top, step.number)
	}
	for _, result := range results {
		if result.number > 0 {
			count++
			paired = paired || result.number != count
		}
	}
	if count == 0 || !paired && count != top {
		return append(steps, results...)
	}
	for _, step := range steps {
		// A result with no number goes with the one above it.
		for step.number > 0 && len(results) > 0 && results[0].number < step.number && len(all) > 0 {
			all, results = append(all, results[0]), results[1:]
		}
		all = append(all, step)
	}
	return append(all, results...)
}
