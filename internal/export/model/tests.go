package model

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/steps"
)

// testBuilder turns one scenario into a test. It keeps the first error and
// carries on, so that its methods can be used in expressions.
type testBuilder struct {
	*featureBuilder
	scenario      plan.Scenario
	test          *Test
	parent        *testBuilder
	defined, used map[string]bool
	defining      []string
	// statusChecked is true once the last response's status is checked. opened is true once the first person's browser
	// has left its blank page.
	statusChecked, opened bool
	// cast tracks who is acting, in a scenario with several people. hasOpened has the people after the first who have
	// opened a page.
	cast      plan.Cast
	hasOpened map[string]bool
	// failing is the lowest status that fails the last request, or 0. cleaning is true among the clean-up steps.
	failing  int
	cleaning bool
	// given are the texts that the test has typed, or has passed to a flow.
	given []string
	// step and page are where the builder is.
	step *plan.Step
	page string
	err  error
}

func (f *featureBuilder) test(scenario plan.Scenario) error {
	title := f.passwords.redact(scenario.Name)
	test := &Test{Name: f.testName(title), Title: title, Skip: f.passwords.redact(scenario.Skip)}
	for _, tag := range scenario.Tags {
		if name := snake(tag, "tag"); !slices.Contains(test.Tags, name) {
			test.Tags = append(test.Tags, name)
		}
	}
	t := &testBuilder{featureBuilder: f, scenario: scenario, test: test, defined: map[string]bool{}, used: map[string]bool{}}
	t.cast, t.hasOpened = plan.Cast{Accounts: f.Accounts}, map[string]bool{}
	if reason := unsupportedIn(scenario); reason != "" {
		t.fail("cannot export “%s” to %s: %s", title, f.Target, reason)
	}
	if scenario.StartFrom != "" {
		if t.parent = f.tests[scenario.StartFrom]; t.parent == nil {
			return &plan.InputError{File: f.spec.Path, Line: scenario.Line, Message: fmt.Sprintf("there is no earlier scenario %q to start from", scenario.StartFrom)}
		}
		test.StartFrom, t.parent.test.HandsOver, t.page = t.parent.test.Name, true, t.parent.page
		t.cast.Note(plan.Action{Verb: plan.Open})
		if t.opened = t.parent.opened; t.parent.test.Skip != "" {
			test.Skip = cmp.Or(test.Skip, "it starts from a test that is skipped")
		}
	}
	f.tests[scenario.Name], f.feature.Tests = t, append(f.feature.Tests, test)
	// A skipped scenario never runs, so it may never have been recorded.
	if test.Skip == "" || scenario.Recorded() && (t.parent == nil || len(t.parent.test.Steps) > 0) {
		t.refuseSteps()
		t.refuseWorld()
		t.noteNeeds()
		test.Steps = append(t.inboxStep(), t.withFlows(t.withFirstOpen(t.prelude(t.moves(scenario.Steps))))...)
		if len(test.Steps) > 0 && (t.opened || len(t.hasOpened) > 0) && !test.NoBrowser {
			test.Steps = append(test.Steps, Statement{Kind: Do, Verb: Finish, Page: t.ensurePage(t.page).Name})
		}
		opened := t.opened
		t.cleaning = true
		t.cast.Turn(plan.FirstPerson)
		test.Cleanup, t.opened = t.statements(t.withFirstOpen(t.moves(scenario.Cleanup))), opened
	}
	return t.err
}

func (f *featureBuilder) testName(title string) string {
	return pick(func(name string) bool {
		return slices.ContainsFunc(f.feature.Tests, func(other *Test) bool { return alike(other.Name, name) })
	}, snake(title, "scenario"))
}

const notRecorded = "it has not been recorded"

func (t *testBuilder) fail(format string, args ...any) {
	if t.err != nil {
		return
	}
	err := &plan.InputError{File: t.spec.Path, Line: t.scenario.Line, Message: fmt.Sprintf(format, args...)}
	if t.step != nil {
		err.File, err.Line = cmp.Or(t.step.File, err.File), t.step.Line
		err.Message = fmt.Sprintf("cannot export “%s” to %s: %s", t.step.Text, t.Target, err.Message)
		if format == notRecorded {
			err.Hint = "Run `darn run " + t.spec.Path + "` until it passes, then export again."
		}
	}
	err.Message = t.passwords.redact(err.Message)
	t.err = err
}

func (t *testBuilder) statements(moves []move) []Statement {
	var out []Statement
	for len(moves) > 0 && t.err == nil {
		if moves[0].API != nil {
			statements, taken := t.httpStatements(moves)
			out, moves = append(out, statements...), moves[taken:]
			continue
		}
		group := moves[:formLength(moves)]
		moves = moves[len(group):]
		lead := group[0]
		t.step, t.page = lead.step, t.owner(lead)
		var guard *Guard
		if lead.If != nil {
			guard = t.guard(lead)
		}
		statement := t.statement(group)
		statement.If, statement.TimeoutMS = guard, lead.TimeoutMS
		if lead.Until != nil {
			statement.Until = new(t.assertion(*lead.Until))
		}
		if statement.HTTP == nil && (statement.Kind != Let || statement.Check != nil || guard != nil) {
			statement.Page = t.ensurePage(t.page).Name
		}
		out, t.page = append(out, statement), lead.on
	}
	return out
}

func (t *testBuilder) statement(group []move) Statement {
	m := group[0]
	if ofWorld(m.Action) {
		return t.worldCall(m)
	}
	switch m.Verb {
	case plan.Verify:
		statement := t.assertion(m.Action)
		if m.before != "" {
			statement.Before = Text{{Variable: t.variable(m.before)}}
		}
		return statement
	case plan.Remember:
		return t.remember(m)
	case plan.Open:
		address := t.local(withScheme(m.Value))
		if t.feature.Profile.URL == "" && !strings.Contains(address, ":") && !strings.Contains(address, "{") {
			t.fail("no base URL is known: pass --url")
		}
		return Statement{Kind: Do, Verb: m.Verb, Value: t.text(address)}
	case plan.Wait:
		return t.wait(m)
	}
	if verb, _ := steps.VerbOf(m.Verb); verb.Target == steps.Never || m.Element == nil && m.Target == nil && needsNoElement(m.Verb) {
		return Statement{Kind: Do, Verb: m.Verb, Value: t.read(m.Value, m.Password)}
	}
	return t.call(group)
}

// needsNoElement reports whether a verb can be performed with no element at all, as in "Press Enter".
func needsNoElement(verb plan.Verb) bool {
	return verb == plan.Press || verb == plan.Scroll || verb == plan.Submit
}

func (t *testBuilder) wait(m move) Statement {
	statement := Statement{Kind: Do, Verb: plan.Wait}
	if value := t.constant(m.Value, 0); value != "" {
		duration, err := time.ParseDuration(value)
		if err != nil || duration < 0 {
			t.fail("%q is not a duration", value)
		}
		statement.Value = Literal(strconv.FormatFloat(duration.Seconds(), 'f', -1, 64))
		if t.test.NoBrowser {
			statement.HTTP = &HTTP{Verb: plan.Wait}
		}
	}
	return statement
}
