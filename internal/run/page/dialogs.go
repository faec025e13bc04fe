package page

import (
	"cmp"
	"slices"
	"sync"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
)

// Dialogs answers native dialogs (alert, confirm, prompt). A dialog blocks the action that opens it, before a step such
// as "Accept the dialog" can run. So the answers of the following steps are queued before each action.
type Dialogs struct {
	mu      sync.Mutex
	answers []browser.Answer
	// answered are the dialogs that got one of those, and whose step has not come yet.
	answered []browser.Dialog
	last     *browser.Dialog
	// surprise is a question that no step answered. It was dismissed, and Unanswered reports it.
	surprise *browser.Dialog
	// alerts are the messages of the alerts since the last action that no step answers.
	alerts []string
	// agreeing is true while the next confirm is to be accepted, though no step answers it.
	agreeing bool
}

// Answer is called by the browser for each dialog that opens.
func (d *Dialogs) Answer(dialog browser.Dialog) browser.Answer {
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
	case dialog.Type == "confirm" && d.agreeing:
		d.agreeing = false
		return browser.Answer{Accept: true}
	case dialog.Type == "alert":
		d.alerts = append(d.alerts, dialog.Message)
		return browser.Answer{Accept: true}
	}
	d.surprise = &dialog
	return browser.Answer{}
}

// Expecting reports whether a later step answers a dialog, which may have opened already.
func (d *Dialogs) Expecting() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return len(d.answers)+len(d.answered) > 0
}

// Expect queues the answers for the next dialogs, in place of any earlier ones. The latest dialog is forgotten, unless
// keepLatest is set.
func (d *Dialogs) Expect(answers []browser.Answer, keepLatest bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.answers, d.answered = answers, nil
	if !keepLatest {
		d.last, d.alerts = nil, nil
	}
}

// Take is called by a step that answers a dialog. It reports whether a native dialog has already had that answer.
func (d *Dialogs) Take() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(d.answered) == 0 {
		return false
	}
	d.answered = d.answered[1:]
	return true
}

// Forgo drops the next queued answer. It is for a step that turned out to mean an HTML dialog rather than a native one.
func (d *Dialogs) Forgo() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.answers = d.answers[min(len(d.answers), 1):]
}

// Latest returns the dialog that the last action opened, or nil.
func (d *Dialogs) Latest() *browser.Dialog {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.last
}

// Alerts returns the messages of the alerts since the last action that no step answers.
func (d *Dialogs) Alerts() []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Clone(d.alerts)
}

// Unanswered fails if a dialog asked a question that no step answers.
func (d *Dialogs) Unanswered() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.surprise == nil {
		return nil
	}
	failure := fault.New(plan.CauseApp, "the page asked %q in a %s dialog, and no step answers it", d.surprise.Message, d.surprise.Type)
	failure.Hint = `It was dismissed. If it is expected, add the step "Accept the dialog" or "Dismiss the dialog".`
	d.surprise = nil
	return failure
}

// AgreeOnce accepts the next confirm dialog, for an action that may or may not open one. Call asked after the action:
// it withdraws the offer, and reports whether a dialog came.
func (d *Dialogs) AgreeOnce() (asked func() bool) {
	set := func(agreeing bool) (was bool) {
		d.mu.Lock()
		defer d.mu.Unlock()
		was, d.agreeing = d.agreeing, agreeing
		return was
	}
	set(true)
	return func() bool { return !set(false) }
}
