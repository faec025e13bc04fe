package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// move is an action with the step that it came from and the page that performs it.
type move struct {
	plan.Action
	step *plan.Step
	on   string
}

// moves flattens steps into the actions that run, and gives each a page.
func (t *testBuilder) moves(steps []plan.Step) []move {
	var moves []move
	for i := range steps {
		t.step = &steps[i]
		// No recording would help a step that cannot be expressed, so that comes first.
		for _, action := range t.step.Actions {
			if reason := cmp.Or(unsupported(action), t.Refuse(action)); reason != "" {
				t.fail("%s", reason)
			}
		}
		if !t.step.Recorded {
			t.fail(notRecorded)
		}
		for _, action := range t.step.Actions {
			for _, single := range t.expand(action) {
				on := single.Page
				if element := cmp.Or(single.Element, single.OptionElement); element != nil {
					on = cmp.Or(element.Page, on)
				} else if single.Verb == plan.Open {
					on = "" // It belongs to the page that it leads to.
				}
				moves = append(moves, move{single, t.step, on})
			}
		}
	}
	last := t.page
	for i := range moves {
		// WebDriver cannot take a picture while a dialog is open.
		if next := i + 1; next < len(moves) && moves[i].Verb == plan.Screenshot && (moves[next].Verb == plan.Accept || moves[next].Verb == plan.Dismiss) {
			moves[i], moves[next] = moves[next], moves[i]
		}
		if ahead := slices.IndexFunc(moves[i:], func(m move) bool { return m.on != "" }); ahead >= 0 && (last == "" || moves[i].Verb == plan.Open) {
			last = moves[i+ahead].on
		}
		moves[i].on = cmp.Or(moves[i].on, last, "home")
		last = moves[i].on
	}
	return moves
}

// expand returns what an action comes to on replay.
func (t *testBuilder) expand(action plan.Action) []plan.Action {
	switch {
	case action.Implied && action.Element == nil:
		return nil
	case action.Implied:
		action.If = nil // The recording showed that this app needs it.
	case action.Verb == plan.FillForm:
		if len(action.Fields) == 0 {
			t.fail("no field of the form was recorded")
		}
		var fields []plan.Action
		for _, field := range action.Fields {
			field.If, field.Page = action.If, cmp.Or(field.Page, action.Page)
			fields = append(fields, t.expand(field)...)
		}
		return fields
	}
	switch {
	case action.Verb == plan.Type && (action.Option != "" || action.OptionElement != nil):
		action.Verb = plan.Select
	case (action.Verb == plan.Accept || action.Verb == plan.Dismiss) && action.Element != nil:
		action.Verb = plan.Click
	case action.Verb == plan.Click && action.Element == nil && action.If == nil && action.Target != nil:
		// A recorded click on no element went to a button of a native dialog.
		if answer, ok := map[string]plan.Verb{"ok": plan.Accept, "cancel": plan.Dismiss}[strings.ToLower(action.Target.Name)]; ok {
			action.Verb = answer
		}
	}
	return []plan.Action{action}
}
