package vocabulary

import (
	"slices"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/plan"
)

// Steps returns a test's steps less the closing Finish, which the project's fixture or base class
// performs. It stays where another test goes on from this one, and in an upgraded project,
// whose owners may have a fixture of their own.
func Steps(suite *model.Suite, test *model.Test) []model.Statement {
	if n := len(test.Steps); n > 0 && test.Steps[n-1].Verb == model.Finish && !test.HandsOver && !suite.Upgraded {
		return test.Steps[:n-1]
	}
	return test.Steps
}

// Noted is the variable for an earlier value that the steps need not name, as in "I note the number of rows" followed
// by "the number of rows rose by 1".
const Noted = "last-noted"

// Scenario returns a test's statements before its clean-up, ready to be worded as steps. An earlier value is renamed to
// Noted if it is used only before the next one is read.
func Scenario(suite *model.Suite, test *model.Test) []model.Statement {
	all := slices.Concat(test.Data, Steps(suite, test))
	for i, note := range all {
		if !note.Past || suite.Upgraded {
			continue
		}
		end := len(all)
		if next := slices.IndexFunc(all[i+1:], func(s model.Statement) bool { return s.Past }); next >= 0 {
			end = i + 1 + next
		}
		later := all[end:]
		if again := slices.IndexFunc(later, func(s model.Statement) bool { return s.Variable == note.Variable }); again >= 0 {
			later = later[:again]
		}
		if (&model.Test{Steps: later, Cleanup: test.Cleanup}).Mentions(note.Variable) {
			continue
		}
		for j := i; j < end; j++ {
			if slices.Equal(all[j].Before, model.Text{{Variable: note.Variable}}) {
				all[j].Before = model.Text{{Variable: Noted}}
			}
		}
		all[i].Variable = Noted
	}
	return all
}

// Pages lists the pages that statements name, in the order of their first use.
func Pages(suite *model.Suite, statements []model.Statement) (pages []*model.Page) {
	for _, statement := range statements {
		if page := suite.Page(statement.Page); page != nil && !slices.Contains(pages, page) {
			pages = append(pages, page)
		}
	}
	return pages
}

// Params returns the parameters of the method or flow that a statement calls.
func Params(suite *model.Suite, s model.Statement) []model.Param {
	if s.Kind == model.Run {
		return suite.Flow(s.Method).Params
	}
	return suite.Page(s.Page).Method(s.Method).Params
}

// Uses reports whether a project needs some optional support code: its tests use it, the project is upgraded, or code
// that a person wrote there mentions one of the names.
func Uses(suite *model.Suite, byTests func(*model.Feature) bool, names ...string) bool {
	return suite.Upgraded || slices.ContainsFunc(suite.Features, byTests) || suite.Mentioned != nil && slices.ContainsFunc(names, suite.Mentioned)
}

// SetsHeaders reports whether a feature's browser or client sends headers of its own.
func SetsHeaders(feature *model.Feature) bool {
	return len(feature.Profile.Headers)+len(feature.Profile.BasicAuth) > 0 || feature.SendsRequests()
}

// The keywords of a scenario's steps.
const (
	Given = "Given"
	When  = "When"
	Then  = "Then"
)

// Keywords gives each statement of a scenario its keyword. What comes before the first thing that the user does is Given.
func Keywords(suite *model.Suite, statements []model.Statement) (keywords []string) {
	previous := Given
	for i, s := range statements {
		acts := s.Kind == model.Call || s.HTTP != nil && s.HTTP.Verb == plan.Send
		checks := s.Kind == model.Assert || s.Verb == model.Finish
		if flow := suite.Flow(s.Method); s.Kind == model.Run {
			last := i == len(statements)-1
			acts = (last || statements[i+1].Kind == model.Assert) && !flow.LogsIn
			checks = (last || previous != Given) && flow.Steps[len(flow.Steps)-1].Kind == model.Assert
		}
		switch {
		case checks:
			previous = Then
		case acts || previous != Given:
			previous = When
		}
		keywords = append(keywords, previous)
	}
	return keywords
}

// Lead returns the word that begins a step: its keyword, or And if the step before has the same.
func Lead(keywords []string, i int) string {
	if i > 0 && keywords[i-1] == keywords[i] {
		return "And"
	}
	return keywords[i]
}
