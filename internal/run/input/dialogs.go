package input

import (
	"context"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/compare"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/locating"
)

// answerIn returns the answer that an action gives to a native dialog, if it gives one.
func answerIn(action *plan.Action) (accept, ok bool) {
	switch {
	case action.Verb == plan.Accept || action.Verb == plan.Dismiss:
		return action.Verb == plan.Accept, true
	case action.Verb != plan.Click || action.Target == nil || action.Element != nil:
		return false, false
	}
	name, scope := compare.Fold(action.Target.Name), action.Target.Scope
	return name == "ok", (name == "ok" || name == "cancel") && (scope == nil || scope.Target.Kind == plan.KindDialog)
}

// ConcernsDialog reports whether an action can stand between a dialog and its answer.
func ConcernsDialog(action *plan.Action) bool {
	_, answers := answerIn(action)
	return answers || action.Verb == plan.Wait || action.Verb == plan.Screenshot || action.Check != nil && action.Check.Of == plan.OfDialog
}

// ExpectDialogs looks ahead for steps such as "Accept the dialog", and registers their answers. That must be done
// before the action, since a native dialog blocks the action that opens it until it is answered.
func (in *Actor) ExpectDialogs() {
	if _, answers := answerIn(in.Action); ConcernsDialog(in.Action) && (!answers || in.Tabs.Dialogs.Expecting()) {
		return
	}
	var answers []browser.Answer
	for i := 0; i < len(in.Later) && ConcernsDialog(&in.Later[i]); i++ {
		if accept, ok := answerIn(&in.Later[i]); ok {
			answers = append(answers, browser.Answer{Accept: accept, Text: in.Vars.Expand(in.Later[i].Value)})
		}
	}
	in.Tabs.Dialogs.Expect(answers, in.Verb == plan.Verify || in.Verb == plan.Remember)
}

// answeredNativeDialog reports whether this click on OK or Cancel was the answer to a native dialog.
func (in *Actor) answeredNativeDialog() bool {
	if _, answers := answerIn(in.Action); !answers {
		return false
	}
	taken := in.Tabs.Dialogs.Take()
	if !taken {
		in.Tabs.Dialogs.Forgo()
	}
	return taken
}

// modalButtons are the usual names of the buttons that accept and dismiss a dialog drawn in the page.
var modalButtons = map[plan.Verb][]string{
	plan.Accept:  {"OK", "Yes", "Confirm", "Accept", "Continue", "Agree"},
	plan.Dismiss: {"Cancel", "No", "Dismiss", "Close"},
}

// AnswerDialog accepts or dismisses a native dialog, or one that is drawn in the page.
func (in *Actor) AnswerDialog(ctx context.Context) error {
	button := &locating.Need{Use: inpage.ForClick, Slot: &in.Element, Strict: in.Recording}
	return in.Wait.Until(ctx, func() error {
		if in.Tabs.Dialogs.Take() {
			return nil
		}
		if in.Recording {
			button.Target = plan.Target{}
			for _, name := range modalButtons[in.Verb] {
				target := plan.Target{Name: name, Quoted: true, Scope: &plan.Scope{Relation: plan.In, Target: plan.Target{Kind: plan.KindDialog}}}
				if found, _ := in.Find.Matching(ctx, &locating.Need{Target: target, Use: inpage.ForClick}); len(found) == 1 && found[0].Fit == inpage.Exact {
					button.Target = target
					break
				}
			}
		}
		if in.Element == nil && button.Target.Name == "" {
			return fault.NotYet(plan.CauseApp, "no dialog opened")
		}
		err := in.ClickOnce(ctx, button)
		if err == nil {
			in.Tabs.Dialogs.Forgo()
		}
		return err
	})
}
