package scenario

import (
	"context"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// OpenInbox makes the run's inbox ready, if it has one, until the function that it returns is called.
func (r *Runner) OpenInbox() (func(), error) {
	if r.Inbox == nil {
		return func() {}, nil
	}
	release, err := r.Inbox.Open()
	if err != nil {
		return nil, &plan.InputError{Message: err.Error(), Hint: "Choose a free port with --smtp-port. If Mailpit has that port, read it with --mailpit-url."}
	}
	return release, nil
}

// takeTurn waits until a scenario may run. Most run side by side. One that checks for an email to a fixed address runs
// alone, since it could not tell its own email from another scenario's. So does one that reads the clipboard, which the
// whole browser shares.
func (r *Runner) takeTurn(j *Job) (done func()) {
	sharesAddress := func(a *plan.Action) bool {
		return a.Reads(plan.OfEmail) && (j.Parent != nil || !strings.Contains(a.Value, "{"+plan.UniquePrefix))
	}
	if slices.ContainsFunc(j.Scenario.Actions(), sharesAddress) || j.Scenario.Has(readsClipboard) {
		r.turns.Lock()
		return r.turns.Unlock
	}
	r.turns.RLock()
	return r.turns.RUnlock
}

// updateMail tells the checks of emails, before each action, where the app is and when it was last acted on.
func (s *Attempt) updateMail(next *plan.Action) {
	m := &s.Checked.Mail
	if p := s.Tabs.Current; p != nil && p.ActedAt.After(m.Acted) {
		m.Acted = p.ActedAt
	}
	if next.UsesEmail() {
		m.App = s.Origin()
	}
}

// emailProblem says why a step about an email cannot work. found is whether an earlier step has found one.
func (r *Runner) emailProblem(action plan.Action, found *bool) (message, hint string) {
	*found = *found || action.Reads(plan.OfEmail)
	switch {
	case !action.UsesEmail():
	case r.Inbox == nil:
		return "there is no inbox to read emails from", "Pass --smtp-port 2525 and have the app send its emails to 127.0.0.1:2525, or pass --mailpit-url."
	case !*found:
		return "no earlier step of this scenario finds an email", "Put a step before it such as: Verify that an email to {unique.email} arrives"
	}
	return "", ""
}

func (a *Action) openEmailLink(ctx context.Context) error {
	address, err := a.Checks.EmailLink(ctx)
	if err != nil {
		return err
	}
	a.Restart()
	if err := a.Wait.AwaitRequests(ctx); err != nil {
		return err
	}
	return a.Input.Navigate(ctx, address)
}
