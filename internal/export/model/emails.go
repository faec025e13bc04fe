package model

import (
	"slices"

	"github.com/darn/darn/internal/plan"
)

// WatchEmails is the verb of the first step of a test that reads emails. It opens the inbox before the app can send any.
const WatchEmails plan.Verb = "watch_for_emails"

// inboxStep returns the WatchEmails statement, if the scenario reads emails.
func (t *testBuilder) inboxStep() []Statement {
	if !slices.ContainsFunc(t.scenario.Actions(), (*plan.Action).UsesEmail) {
		return nil
	}
	return []Statement{{Kind: Do, Verb: WatchEmails}}
}

// ReadsEmails reports whether any test needs an inbox.
func (s *Suite) ReadsEmails() bool {
	return s.has(func(statement Statement) bool { return statement.Verb == WatchEmails })
}

// MakesCodes reports whether any test works out a one-time code.
func (s *Suite) MakesCodes() bool {
	return s.has(func(statement Statement) bool { return statement.Code })
}

func (s *Suite) has(is func(Statement) bool) bool {
	return slices.ContainsFunc(s.Features, func(f *Feature) bool {
		return slices.ContainsFunc(f.Tests, func(test *Test) bool { return slices.ContainsFunc(test.Statements(), is) })
	})
}
