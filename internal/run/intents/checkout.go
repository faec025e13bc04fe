package intents

import (
	"cmp"
	"context"
	"regexp"
	"slices"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/steps"
)

// longestCheckout is how many pages a checkout may have.
const longestCheckout = 12

// checkout is how far a checkout has got.
type checkout struct {
	asGuest, choseGuest bool
	// before is the page as it was before the last click that went on to the next stage.
	before *view
	// placed is true once that click was one that places an order.
	placed bool
}

func (w *Worker) checkOut(ctx context.Context) error {
	state := &checkout{asGuest: w.Aim().Way == "guest"}
	if err := w.enterCheckout(ctx, state); err != nil {
		return err
	}
	for range longestCheckout {
		if over, err := w.checkoutPage(ctx, state); over || err != nil {
			return err
		}
	}
	return fault.New(plan.CauseApp, "the checkout had not ended after %d pages", longestCheckout)
}

// enterCheckout clicks the control that starts the checkout, from the cart if this page has none.
func (w *Worker) enterCheckout(ctx context.Context, state *checkout) error {
	v, err := w.look(ctx)
	if err != nil {
		return err
	}
	start := func(v *view, labels []string) *control {
		all := labelQuery{phrases: labels, about: []string{"proceed", "continue", "guest"}, least: byCode}.among(v.buttons())
		if guests := guestControls(v); state.asGuest && len(all) > 0 && len(only(guests, pressable)) > 0 {
			state.choseGuest = true
			return only(guests, pressable)[0]
		}
		return first(preferring(all, inContent))
	}
	if v.isTitled(known.Pages["checkout"].Names...) {
		return nil
	}
	c := start(v, known.Pages["checkout"].Names)
	if c == nil {
		if v, err = w.enterPlace(ctx, "cart"); err != nil {
			return err
		}
		c = start(v, known.Controls["check_out"])
	}
	if c == nil {
		return missing("there is no way to check out: darn looked for a control called %s, here and in the cart", quoted(known.Controls["check_out"]))
	}
	if len(checkoutFields(v)) > 0 && (labelQuery{phrases: known.Controls["finish"], least: plainly}).score(c) > 0 {
		return nil // the cart is the checkout's only page
	}
	state.before = v
	return w.press(ctx, c)
}

func guestControls(v *view) []*control {
	return only(v.Controls, usable, func(c *control) bool {
		return !isTextField(c) && !c.Disabled && saysGuest(c)
	})
}

// saysGuest allows a label to be a whole sentence, as in "I want to order without creating an account".
func saysGuest(c *control) bool {
	return labelQuery{phrases: known.Controls["guest"], about: c.Names}.score(c) > 0 && (c.Field != nil || len(wordsOf(c.name())) < 9)
}

// checkoutFields returns the fields of the checkout itself. It leaves out a login form, coupons, quantities, and a
// password that would create an account.
func checkoutFields(v *view) []*control {
	logIn := loginForm(v)
	return only(v.Controls, usable, inContent, func(c *control) bool {
		if c.Field == nil || isUnrelated(c) || isPassword(c) && (!isRequired(c) || len(guestControls(v)) > 0) || mentions(c.called(), known.Texts["quantity"]...) {
			return false
		}
		return logIn == nil || c.Form == 0 || len(only(logIn.fields, isPassword)) == 0 || !slices.ContainsFunc(logIn.fields, c.is)
	})
}

// checkoutPage deals with one page of the checkout. It reports true when the step is over.
func (w *Worker) checkoutPage(ctx context.Context, state *checkout) (over bool, err error) {
	v, err := w.lookFor(ctx, func(v *view) bool { return state.before == nil || hasMoved(state.before, v) })
	if err != nil {
		return false, err
	}
	if over, err := w.checkoutEnded(ctx, state, v); over || err != nil {
		return true, err
	}
	if moved, err := w.passLogin(ctx, state, v); moved || err != nil {
		return false, err
	}
	if takes, err := w.nextStepGoesOn(ctx); takes || err != nil {
		return true, err
	}
	err = w.fill(ctx, func() (_ []*control, err error) {
		if v, err = w.look(ctx); err != nil {
			return nil, err
		}
		return needed(checkoutFields(v)), nil
	}, plan.Fitting)
	if err != nil {
		return false, err
	}
	c := onwardControl(v)
	if c == nil {
		return true, w.checkoutStuck(ctx, state, v)
	}
	state.before, state.placed = v, labelQuery{phrases: known.Controls["finish"]}.score(c) > 0
	_, err = w.pressAndConfirm(ctx, c, known.Controls["finish"])
	return false, err
}

func hasMoved(before, v *view) bool {
	return v.Path != before.Path || len(newSince(before, v.Lines)) > 0 || len(v.Errors) > 0
}

// onwardControl returns the control that leads to the next page of a checkout, or places the order.
func onwardControl(v *view) *control {
	logIn := loginForm(v)
	all := only(v.buttons(), inContent, func(c *control) bool {
		elsewhere := mentions(c.name(), slices.Concat(known.Texts["aside"], []string{"shopping", "cart", "basket", "history", "edit", "change", "view", "track"})...)
		ofLogin := logIn != nil && c.Form != 0 && len(only(logIn.fields, isPassword)) > 0 && slices.ContainsFunc(logIn.buttons, c.is)
		return !elsewhere && !ofLogin && !c.Menu && (c.Href == "" || c.Href[0] == '/' && c.Href != v.Path)
	})
	all = preferring(all, func(c *control) bool { return !c.Disabled })
	onward := labelQuery{phrases: slices.Concat(known.Controls["onward"][:7], known.Controls["finish"], known.Controls["onward"][7:]), about: []string{"payment", "shipping", "delivery", "review", "order", "and"}}
	// A checkout that opens section by section keeps its earlier buttons, so take the last.
	best := onward.among(preferring(all, func(c *control) bool { return c.Href == "" && onward.score(c) > 0 }))
	if len(best) == 0 {
		return nil
	}
	return best[len(best)-1]
}

// checkoutEnded reports whether the checkout is over. If the page confirms the order, it keeps a check of those words.
// If the page refused the last click or ignored it, the step fails.
func (w *Worker) checkoutEnded(ctx context.Context, state *checkout, v *view) (bool, error) {
	if state.before == nil {
		return false, nil
	}
	// Words such as "Order confirmation" are not enough, since a progress bar shows them on every page. There must also
	// be no button left that goes on or places the order.
	pending := labelQuery{phrases: known.Controls["finish"][:7], least: plainly}.among(only(v.buttons(), inContent))
	moreToDo := !state.placed && onwardControl(v) != nil || len(pending) > 0 && v.Path != state.before.Path
	fresh := slices.DeleteFunc(slices.Concat(newSince(state.before, v.Lines), w.Tabs.Dialogs.Alerts()), func(line string) bool { return slices.Contains(v.Doubts, line) && len(v.Errors) > 0 })
	if said := firstPhraseIn(fresh, known.Texts["ordered"]); said != "" && !moreToDo && (state.placed || len(checkoutFields(v)) == 0) {
		return true, w.do(ctx, shows(w.template(said)))
	}
	if refused, err := w.Holds(ctx, rejected); refused || err != nil {
		return true, cmp.Or(err, w.refusal(ctx, "go on with the checkout", v.Errors))
	}
	if !hasMoved(state.before, v) {
		return true, noEvidence("the checkout went on", "another page, new text and an error")
	}
	return false, nil
}

// firstPhraseIn returns the first of the phrases that appears in the lines, in the letter case that it has there.
func firstPhraseIn(lines, phrases []string) string {
	for _, phrase := range phrases {
		pattern := regexp.MustCompile(`(?i)\b` + regexp.QuoteMeta(phrase) + `\b`)
		for _, line := range lines {
			if found := pattern.FindString(line); found != "" {
				return found
			}
		}
	}
	return ""
}

// checkoutStuck ends a checkout whose page has no way onward.
func (w *Worker) checkoutStuck(ctx context.Context, state *checkout, v *view) error {
	if state.placed && len(newSince(state.before, v.Doubts)) == 0 {
		if kept, err := w.keepFirst(ctx, succeeded); kept || err != nil {
			return err
		}
	}
	failure := missing("the checkout stopped before the order was confirmed: darn looked for words such as %q, and for a control called %s",
		known.Texts["ordered"][0], quoted(slices.Concat(known.Controls["onward"][:2], known.Controls["finish"])))
	if state.before != nil {
		failure.Observed = cmp.Or(append(newSince(state.before, v.Doubts), v.Headings...)...)
	}
	return failure
}

// passLogin chooses to go on as a guest, or logs in, where the checkout asks. It reports true if that led to another page.
func (w *Worker) passLogin(ctx context.Context, state *checkout, v *view) (moved bool, err error) {
	account, exists := w.account("")
	logIn := loginForm(v)
	asks := logIn != nil && len(only(logIn.fields, isPassword)) > 0 && len(only(checkoutFields(v), isTextField, func(c *control) bool { return !slices.ContainsFunc(logIn.fields, c.is) })) == 0
	guest := first(guestControls(v))
	switch {
	case guest != nil && !state.choseGuest && (state.asGuest || !exists || logIn == nil):
		if state.choseGuest = true; guest.Submits && slices.ContainsFunc(only(v.Controls, usable, isTextField), func(c *control) bool { return c.Form == guest.Form }) {
			return w.sendGuestForm(ctx, state, v, guest)
		}
		if pressable(guest) {
			state.before = v
		}
		return pressable(guest), w.press(ctx, guest)
	case !asks || state.choseGuest && onwardControl(v) != nil:
		return false, nil
	case state.asGuest:
		return false, missing("the checkout asks to log in, and has no way on as a guest: darn looked for a control that says %s", quoted(known.Controls["guest"]))
	case !exists:
		return false, noAccount("")
	}
	state.before = v
	return true, w.enterCredentials(ctx, account, true)
}

// sendGuestForm fills in the form whose own button says "guest".
func (w *Worker) sendGuestForm(ctx context.Context, state *checkout, v *view, button *control) (bool, error) {
	field := only(v.Controls, usable, func(c *control) bool { return c.Field != nil && c.Form == button.Form })[0]
	_, err := w.fillFormOf(ctx, field, func(fields []*control) []*control {
		return needed(only(fields, func(c *control) bool { return !isPassword(c) }))
	})
	if err != nil {
		return false, err
	}
	state.before, state.placed = v, mentions(button.name(), known.Controls["finish"][:8]...)
	return true, w.press(ctx, button)
}

// nextStepGoesOn reports whether the scenario's next step is about this page of the checkout, which is then left to it.
func (w *Worker) nextStepGoesOn(ctx context.Context) (bool, error) {
	next := w.next()
	switch {
	case next.Verb == plan.FillForm:
		return true, nil
	case next.Verb == plan.Verify && next.Check.Of == plan.OfPage && !next.Check.Not:
		return w.Holds(ctx, next)
	case next.Target == nil || !takesInput(next) && next.Verb != plan.Click:
		return false, nil
	}
	v, err := w.look(ctx)
	if err != nil {
		return false, err
	}
	found, err := w.controlsNamed(ctx, v, *next.Target, cmp.Or(steps.UseOf(next), inpage.ForType))
	return len(only(found, usable, inContent)) > 0, err
}
