package run

import (
	"cmp"
	"context"
	"sync"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
)

// lookAhead is how many steps an action reads for the answers to its dialogs.
const lookAhead = 8

// dialogs answers native dialogs. One blocks the action that opens it, so that
// action first lays out the answers which the following steps give.
type dialogs struct {
	mu      sync.Mutex
	answers []browser.Answer
	// answered are the dialogs that got one of those, and whose step has not come yet.
	answered []browser.Dialog
	last     *browser.Dialog
	surprise *browser.Dialog
}

func (d *dialogs) answer(dialog browser.Dialog) browser.Answer {
	d.mu.Lock()
	defer d.mu.Unlock()
	if dialog.Type == "beforeunload" && len(d.answers) == 0 {
		return browser.Answer{Accept: true}
	}
	d.last = &dialog
	switch {
	case len(d.answers) > 0:
		answer := d.answers[0]
		d.answers, d.answered = d.answers[1:], append(d.answered, dialog)
		answer.Text = cmp.Or(answer.Text, dialog.Default)
		return answer
	case dialog.Type == "alert":
		return browser.Answer{Accept: true}
	}
	d.surprise = &dialog
	return browser.Answer{}
}

// answerIn returns the answer that an action gives to a native dialog, if it gives one.
func answerIn(action *plan.Action) (accept, ok bool) {
	switch {
	case action.Verb == plan.Accept || action.Verb == plan.Dismiss:
		return action.Verb == plan.Accept, true
	case action.Verb != plan.Click || action.Target == nil || action.Element != nil:
		return false, false
	}
	name, scope := foldName(action.Target.Name), action.Target.Scope
	return name == "ok", (name == "ok" || name == "cancel") && (scope == nil || scope.Target.Kind == plan.KindDialog)
}

// concernsDialog reports whether an action can stand between a dialog and its answer.
func concernsDialog(action *plan.Action) bool {
	_, answers := answerIn(action)
	return answers || action.Verb == plan.Wait || action.Verb == plan.Screenshot || action.Check != nil && action.Check.Of == plan.OfDialog
}

func (a *act) expectDialogs() {
	d := &a.dialogs
	d.mu.Lock()
	defer d.mu.Unlock()
	if _, answers := answerIn(a.Action); concernsDialog(a.Action) && (!answers || len(d.answers)+len(d.answered) > 0) {
		return
	}
	d.answers, d.answered = nil, nil
	if a.Verb != plan.Verify {
		d.last = nil
	}
	for i := 0; i < len(a.later) && concernsDialog(&a.later[i]); i++ {
		if accept, ok := answerIn(&a.later[i]); ok {
			d.answers = append(d.answers, browser.Answer{Accept: accept, Text: a.values.expand(a.later[i].Value)})
		}
	}
}

// take reports whether a dialog has been given the answer of the step now due.
func (d *dialogs) take() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(d.answered) == 0 {
		return false
	}
	d.answered = d.answered[1:]
	return true
}

// forgo drops the answer of the step now due, which went to a dialog in the page.
func (d *dialogs) forgo() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.answers = d.answers[min(len(d.answers), 1):]
}

// tookClick reports whether a click on OK or Cancel was the answer to a native dialog.
func (d *dialogs) tookClick(action *plan.Action) bool {
	if _, answers := answerIn(action); !answers {
		return false
	}
	taken := d.take()
	if !taken {
		d.forgo()
	}
	return taken
}

func (d *dialogs) latest() *browser.Dialog {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.last
}

// unanswered fails if a dialog asked a question that no step answers.
func (d *dialogs) unanswered() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.surprise == nil {
		return nil
	}
	failure := fail(plan.CauseApp, "the page asked %q in a %s dialog, and no step answers it", d.surprise.Message, d.surprise.Type)
	failure.Hint = `It was dismissed. If it is expected, add the step "Accept the dialog" or "Dismiss the dialog".`
	d.surprise = nil
	return failure
}

// modalButtons are the usual names of the buttons that accept and dismiss a dialog drawn in the page.
var modalButtons = map[plan.Verb][]string{
	plan.Accept:  {"OK", "Yes", "Confirm", "Accept", "Continue", "Agree"},
	plan.Dismiss: {"Cancel", "No", "Dismiss", "Close"},
}

func (a *act) answerDialog(ctx context.Context) error {
	button := &need{use: inpage.ForClick, slot: &a.Element, strict: a.grounding}
	return a.until(ctx, func() error {
		if a.dialogs.take() {
			return nil
		}
		if a.grounding {
			button.target = plan.Target{}
			for _, name := range modalButtons[a.Verb] {
				target := plan.Target{Name: name, Quoted: true, Scope: &plan.Scope{Relation: plan.In, Target: plan.Target{Kind: plan.KindDialog}}}
				if found, _ := a.describe(ctx, &need{target: target, use: inpage.ForClick}); len(found) == 1 && found[0].Fit == inpage.Exact {
					button.target = target
					break
				}
			}
		}
		if a.Element == nil && button.target.Name == "" {
			return waiting(plan.CauseApp, "no dialog opened")
		}
		_, err := a.clickOnce(ctx, button)
		if err == nil {
			a.dialogs.forgo()
		}
		return err
	})
}
