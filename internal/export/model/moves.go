package model

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// move is an action with the step that it came from and the page that performs it.
type move struct {
	plan.Action
	step *plan.Step
	on   string
	// ofIntent is true for the moves that an intent step was worked out into. first is true for the first move of each
	// action.
	ofIntent, first bool
	// decided is true when this move shares the condition of the move before it, which has already been evaluated.
	decided bool
	// lenient is true when a field may change what is typed into it.
	lenient bool
	// before names the variable that holds the earlier value, for a check such as "the count went up by 1".
	before string
}

// moves flattens steps into the actions that run, and gives each a page.
func (t *testBuilder) moves(steps []plan.Step) []move {
	var moves []move
	for i := range steps {
		if t.step = &steps[i]; !t.step.Recorded {
			t.fail(notRecorded)
		}
		if t.step.Origin != nil {
			t.given = slices.AppendSeq(t.given, maps.Values(t.step.Origin.Args))
		}
		for _, action := range t.step.Actions {
			for n, single := range t.expand(action) {
				if single.Verb == plan.Type && !single.Password {
					t.given = append(t.given, single.Value)
				}
				m := move{Action: single, step: t.step, on: pageOf(single), ofIntent: action.IsIntent(), first: n == 0}
				m.lenient = action.Verb == plan.Provide && action.Aim().Fit != plan.Fitting || single.Aim().Fit != plan.Fitting
				moves = follow(moves, m)
			}
			t.cast.Note(action)
		}
	}
	t.placeOnPages(moves)
	return t.addPastReads(moves)
}

// follow appends a move. It notes whether the move shares the previous one's condition, and marks the previous one
// lenient if this one checks how the field changed what was typed.
func follow(moves []move, m move) []move {
	last := len(moves) - 1
	if last < 0 {
		return []move{m}
	}
	m.decided = moves[last].sharesCondition(m)
	for m.Verb == plan.Verify && last > 0 && moves[last].Verb == plan.Wait {
		last--
	}
	moves[last].lenient = moves[last].lenient || m.checksChangedValue(moves[last])
	return append(moves, m)
}

func pageOf(action plan.Action) string {
	if element := cmp.Or(action.Element, action.OptionElement); element != nil {
		return cmp.Or(element.Page, action.Page)
	}
	if action.Verb == plan.Open {
		return "" // It belongs to the page that it leads to.
	}
	return action.Page
}

// sharesCondition reports whether the next move depends on the same condition. That is evaluated only once, since the
// first action may remove what it tested for, such as a cookie banner.
func (m move) sharesCondition(next move) bool {
	return m.If != nil && next.If != nil && (next.If.Otherwise || m.step == next.step && reflect.DeepEqual(m.If, next.If))
}

// checksChangedValue reports whether a move checks a field for something other than what was just typed into it, as a
// test of a length limit does.
func (m move) checksChangedValue(typing move) bool {
	if m.Verb != plan.Verify || m.Check == nil || m.Target == nil || typing.Target == nil {
		return false
	}
	kept := m.Value == typing.Value && m.Check.Op == plan.Equals && !m.Check.Not
	return !kept && strings.EqualFold(m.Target.Name, typing.Target.Name)
}

// placeOnPages gives each move that has no page the previous move's. At the start, or after Open or ActAs, it gives the
// next known page instead.
func (t *testBuilder) placeOnPages(moves []move) {
	last := t.page
	for i := range moves {
		// WebDriver cannot take a picture while a dialog is open.
		if next := i + 1; next < len(moves) && moves[i].Verb == plan.Screenshot && moves[i].If == nil && (moves[next].Verb == plan.Accept || moves[next].Verb == plan.Dismiss) {
			moves[i], moves[next] = moves[next], moves[i]
		}
		if last == "" || moves[i].Verb == plan.Open || moves[i].Verb == plan.ActAs {
			if ahead := slices.IndexFunc(moves[i:], func(m move) bool { return m.on != "" }); ahead >= 0 {
				last = moves[i+ahead].on
			}
		}
		moves[i].on = cmp.Or(moves[i].on, last, "home")
		last = moves[i].on
	}
}

// expand returns the plain actions that replay performs for an action, which may be none.
func (t *testBuilder) expand(action plan.Action) []plan.Action {
	switch {
	case action.Implied && action.Element == nil && len(action.Fields) == 0:
		return nil
	case action.Verb == plan.ActAs:
		return t.switchPerson(action)
	case action.Implied:
		action.If = nil // The recording showed that this app needs it.
	}
	if action.IsIntent() {
		return t.fields(action)
	}
	switch {
	case action.Verb == plan.Type && (action.Option != "" || action.OptionElement != nil):
		action.Verb = plan.Select
	case (action.Verb == plan.Accept || action.Verb == plan.Dismiss) && action.Element != nil:
		action.Verb = plan.Click
	case action.Verb == plan.Click && action.Element == nil && action.If == nil && action.Until == nil && action.Target != nil:
		// A recorded click on no element went to a button of a native dialog.
		if answer, ok := map[string]plan.Verb{"ok": plan.Accept, "cancel": plan.Dismiss}[strings.ToLower(action.Target.Name)]; ok {
			action.Verb, action.Target = answer, nil
		}
	}
	return []plan.Action{action}
}

// fields returns the explicit actions and checks that an intent step was worked out into.
func (t *testBuilder) fields(intent plan.Action) (fields []plan.Action) {
	if len(intent.Fields) == 0 {
		t.fail("no run has worked out which controls it uses")
	}
	for _, field := range intent.Fields {
		if field.If != nil && intent.If != nil && !field.Implied {
			t.fail("a condition inside another is not supported")
		}
		field.Page, field.Until, field.TimeoutMS = cmp.Or(field.Page, intent.Page), cmp.Or(field.Until, intent.Until), cmp.Or(field.TimeoutMS, intent.TimeoutMS)
		for _, single := range t.expand(field) {
			single.If = cmp.Or(intent.If, single.If)
			fields = append(fields, single)
		}
	}
	return fields
}
