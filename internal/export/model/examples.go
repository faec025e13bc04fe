package model

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// longestRowTitle keeps the name of a test's run short, in bytes.
const longestRowTitle = 40

// foldExamples merges the tests made from the rows of an examples table into one parameterised test. A row whose
// recorded statements differ from the others' stays a test of its own.
func (f *featureBuilder) foldExamples() {
	var kinds [][]*testBuilder
	for _, scenario := range f.spec.Scenarios {
		t := f.tests[scenario.Name]
		if scenario.Outline == "" || t.test.StartFrom != "" || t.test.HandsOver || len(t.test.Steps) == 0 {
			continue
		}
		if at := slices.IndexFunc(kinds, func(rows []*testBuilder) bool { return rows[0].shape() == t.shape() }); at >= 0 {
			kinds[at] = append(kinds[at], t)
		} else {
			kinds = append(kinds, []*testBuilder{t})
		}
	}
	for _, rows := range kinds {
		if len(rows) > 1 && slices.ContainsFunc(rows[0].test.Data, rows[0].isColumn) {
			f.fold(rows)
		}
	}
}

// isColumn reports whether a statement gives a variable its value from the table, with no other variable in it.
func (t *testBuilder) isColumn(let Statement) bool {
	for name := range t.scenario.Vars {
		if let.Kind == Let && t.identifiers[name] == let.Variable {
			return !slices.ContainsFunc(let.Value, func(part Part) bool { return part.Variable != "" })
		}
	}
	return false
}

// shape returns a key that is equal for rows that differ only in their values. It ignores the page of a statement that
// needs no element, since any page can perform that.
func (t *testBuilder) shape() string {
	all := t.test.Statements()
	for i, statement := range all {
		if i < len(t.test.Data) && t.isColumn(statement) {
			all[i].Value = nil
		}
		if statement.Kind != Call && len(statement.Reads()) == 0 && len(statement.Parts()) == 1 {
			all[i].Page = ""
		}
	}
	return string(CompactJSON([]any{t.scenario.Outline, t.test.Tags, t.test.Skip, all}))
}

func (f *featureBuilder) fold(rows []*testBuilder) {
	test, examples := rows[0].test, &Examples{}
	for _, let := range test.Data {
		if rows[0].isColumn(let) {
			examples.Columns = append(examples.Columns, let.Variable)
		}
	}
	for i, row := range rows {
		var example Example
		for _, let := range row.test.Data {
			if row.isColumn(let) {
				example.Values = append(example.Values, let.Value)
			}
		}
		example.Title = f.rowTitle(example.Values, examples.Rows, i+1)
		examples.Rows = append(examples.Rows, example)
	}
	f.feature.Tests = slices.DeleteFunc(f.feature.Tests, func(other *Test) bool {
		return slices.ContainsFunc(rows[1:], func(row *testBuilder) bool { return row.test == other })
	})
	test.Examples, test.Data = examples, slices.DeleteFunc(test.Data, rows[0].isColumn)
	title := f.passwords.redact(rows[0].scenario.Outline)
	if !slices.ContainsFunc(f.feature.Tests, func(other *Test) bool { return other.Title == title }) {
		test.Title, test.Name = title, f.testName(title)
	}
}

// rowTitle names a row by its first values, taking as many as make the title unique. If that fails, it uses the row's
// number.
func (f *featureBuilder) rowTitle(values []Text, above []Example, number int) string {
	var words []string
	for _, value := range values {
		if text, constant := value.Constant(); constant {
			words = append(words, cmp.Or(strings.Join(strings.Fields(f.passwords.redact(text)), " "), "empty"))
			title := strings.Join(words, ", ")
			if len(title) <= longestRowTitle && !slices.ContainsFunc(above, func(row Example) bool { return row.Title == title }) {
				return title
			}
		}
	}
	return fmt.Sprintf("example %d", number)
}
