package intents

import (
	"context"

	"github.com/darn/darn/internal/plan"
)

// testPage tries what a page offers.
func (w *Worker) testPage(ctx context.Context) error {
	if name := w.pageName(); name != "" {
		if err := w.goTo(ctx, name); err != nil {
			return err
		}
	}
	if err := w.do(ctx, loads); err != nil {
		return err
	}
	v, err := w.look(ctx)
	if err != nil {
		return err
	}
	if f := loginForm(v); f != nil && (!f.fields[0].inSiteLayout() || mentions(w.pageName(), known.Pages["login"].Names...)) {
		return w.testLogin(ctx, v.Path, f)
	}
	// Sending a form that may accept empty input, or that is filled in already, could change data.
	demanded := first(only(v.mainForm, inContent, isRequired, func(c *control) bool { return c.Field.Empty && !isUnrelated(c) }))
	if demanded == nil {
		w.Note("the page has no form with an empty required field, so only its loading was tested")
		return nil
	}
	f := formWith(v, demanded)
	return w.sendEmpty(ctx, f.button(known.Controls["save"]...), demanded)
}

// sendEmpty checks that a form does not take empty input.
func (w *Worker) sendEmpty(ctx context.Context, button, field *control) error {
	if button != nil && button.Disabled {
		return w.doTo(ctx, button, not(check(plan.OfState, plan.Equals, plan.Enabled)))
	}
	if err := w.send(ctx, button, field); err != nil {
		return err
	}
	return w.do(ctx, rejected)
}

func (w *Worker) testLogin(ctx context.Context, path string, f *form) error {
	texts := only(f.fields, isTextField)
	for _, c := range only(texts, func(c *control) bool { return !c.Field.Empty }) {
		if err := w.doTo(ctx, c, plan.Action{Verb: plan.Type}); err != nil {
			return err
		}
	}
	if err := w.sendEmpty(ctx, f.logInButton(), texts[0]); err != nil {
		return err
	}
	account, exists := w.account("")
	// Each try starts on a fresh page, so that the error of the one before cannot pass for its own.
	try := func(rightPassword bool, outcome plan.Action) error {
		if err := w.reopen(ctx, path); err != nil {
			return err
		}
		if err := w.enterCredentials(ctx, account, rightPassword); err != nil {
			return err
		}
		return w.do(ctx, outcome)
	}
	if err := try(false, rejected); err != nil {
		return err
	}
	if !exists {
		w.Note("a successful login was not tried, since darn.toml has no [accounts.default]")
		return nil
	}
	return try(true, loggedIn)
}

// reopen loads a page anew. Opening an address that differs only in its fragment would not.
func (w *Worker) reopen(ctx context.Context, path string) error {
	v, err := w.open(ctx, path)
	if err != nil || len(v.Errors) == 0 {
		return err
	}
	return w.do(ctx, plan.Action{Verb: plan.Reload})
}
