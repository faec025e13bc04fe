package proxy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/match"
	"github.com/darn/darn/internal/plan"
)

const (
	// quiet is how long the DOM must be still. It is longer than the runner's, because WebDriver shows no pending
	// requests.
	quiet = 300 * time.Millisecond
	// shortWait bounds the wait for what may never stop: mutations and animations.
	shortWait = 2 * time.Second
	// longWait bounds the wait for what should stop: loading, and its indicators.
	longWait = 8 * time.Second
	tick     = 100 * time.Millisecond
)

// errPageChanged means that the locator began or ceased to match, or the page was left, while the proxy waited.
var errPageChanged = errors.New("the page moved on")

// fingerprint records the element of the current view.
func (f *find) fingerprint(ctx context.Context) (*element, error) {
	var seen struct {
		candidate
		Others    []candidate
		Container bool
	}
	if err := f.call(ctx, "fingerprint", f.view.Element, &seen); err != nil {
		return nil, err
	}
	named := plan.Fingerprint{Traits: seen.Traits, LookAlikes: match.LookAlikes(seen.Traits, traitsOf(seen.Others))}.Map(f.hostless)
	known := &element{Sign: f.view.Sign, Container: seen.Container, Named: &named}
	if !seen.Control {
		// A value with a number in it is identified by its label. The text before a heading or a message is not a
		// label.
		labelled := seen.Label != "" && !seen.Container && digits.MatchString(seen.Traits.Name)
		traits := textless([]candidate{seen.candidate}, labelled)[0]
		blind := plan.Fingerprint{Traits: traits, Reads: true, LookAlikes: match.LookAlikes(traits, textless(seen.Others, labelled))}.Map(f.hostless)
		known.WithoutText = &blind
	}
	return known, nil
}

// textless returns the traits of elements without their own text. With labelled set, each is named by its label
// instead.
func textless(all []candidate, labelled bool) []plan.Traits {
	traits := traitsOf(all)
	for i := range traits {
		traits[i].Name, traits[i].Text, traits[i].Title = "", "", ""
		if labelled {
			traits[i].Name = all[i].Label
		}
	}
	return traits
}

// confirm checks that a locator still finds the control that history recorded. If it finds another, and the recorded
// one is still on the page, confirm returns the recorded one. If that is gone, it warns and returns nil, so that the
// suite gets the driver's answer.
func (f *find) confirm(ctx context.Context, now *element) reference {
	past := f.server.ledger.recall(f.spot, "", f.after)
	replaced := func(e element) bool {
		return e.isFixedControl() && !f.isSame(ctx, *e.Named, now.Named.Traits.Map(f.server.ledger.hide))
	}
	if !f.mayHeal() || len(past.elements) != 1 || !replaced(past.elements[0]) || f.visit().matched[f.search()] {
		return nil
	}
	meant := f.mend(ctx, past, f.view.Element)
	if f.refusal != nil {
		f.refusal.Cause = "moved"
		f.refusal.Reason = f.server.config.Redactor.Redact("it now finds " + now.Named.Describe())
		f.server.warn(fmt.Sprintf("%s on %s found %s, and %s", f.spot.Locator, f.spot.Page, f.refusal.Was, f.refusal.Reason))
	}
	if f.server.config.Mode != Healing {
		return nil
	}
	return meant
}

// isSame has the page script compare a recorded element with a live one. One that is just as it was needs no call.
func (f *find) isSame(ctx context.Context, was plan.Fingerprint, now plan.Traits) bool {
	if reflect.DeepEqual(was.Traits, now) {
		return true
	}
	same := true // A page that cannot be asked leaves the driver's answer as it is.
	_ = f.call(ctx, "same", map[string]any{"was": was, "now": now}, &same)
	return same
}

// mend looks for what a broken locator meant, and sets f.heal or f.refusal. found is
// the element that the locator finds today, if any, which may yet prove to be the right one.
func (f *find) mend(ctx context.Context, past memory, found reference) reference {
	healed, err := f.tryMend(ctx, past, found)
	if fault, ok := hasCode(err, "javascript error"); ok && ctx.Err() == nil {
		f.server.warn(fmt.Sprintf("%s on %s is not healed, as the page cannot be read: %s", f.spot.Locator, f.spot.Page, fault.Message))
	}
	return healed
}

func (f *find) tryMend(ctx context.Context, past memory, found reference) (reference, error) {
	// Most misses come from a wait or an absence check. If nothing could be healed to, answer at once, without
	// waiting for the page to settle.
	first, err := f.judge(ctx, past, found)
	if first = f.overrule(first); err != nil || first.accepted != nil && first.accepted.Found {
		return nil, err
	}
	if first.accepted == nil && !f.worthAsking(first) {
		return nil, f.refuse(ctx, first)
	}
	if err := f.settle(ctx, past.wait, found != nil); err != nil {
		return nil, err
	}
	verdict, err := f.judge(ctx, past, found)
	if err != nil {
		return nil, err
	}
	if verdict = f.overrule(verdict); verdict.accepted == nil && f.worthAsking(verdict) {
		verdict = f.ask(ctx, verdict)
	}
	switch {
	case verdict.accepted == nil:
		return nil, f.refuse(ctx, verdict)
	case verdict.accepted.Found:
		return nil, nil
	}
	return f.accept(ctx, verdict)
}

// settle waits until the page has settled, and at least for took, the time that the element needed to appear in the
// green run. matches says whether the locator matches now. If that changes, the result is errPageChanged.
func (f *find) settle(ctx context.Context, took time.Duration, matches bool) error {
	since, ok := f.waiting[f.spot]
	if !ok {
		since = f.started
	}
	for began := time.Now(); ; {
		var state struct {
			inpage.Calm
			Matches bool
		}
		old, err := f.pageAccess.selectors(f.wire)
		if err != nil {
			return err
		}
		if err := f.call(ctx, "state", old[0], &state); err != nil {
			return err
		}
		waited := time.Since(began)
		loading := state.Ready != "complete" || state.Blank || state.Busy != "" && state.Busy != f.idleSpinner
		restless := state.Animating || state.QuietMS < int(quiet.Milliseconds())
		switch {
		case state.Matches != matches:
			return errPageChanged
		case time.Since(since) < took || restless && waited < shortWait || loading && waited < longWait:
		case state.Ready == "loading" || state.Blank:
			return errPageChanged
		default:
			f.idleSpinner = cmp.Or(state.Busy, f.idleSpinner)
			return f.stillThere(ctx)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(tick):
		}
	}
}

// stillThere fails if the browser has left the page on which the locator missed.
func (f *find) stillThere(ctx context.Context) error {
	now := *f
	if err := now.glance(ctx, nil); err != nil {
		return err
	}
	if now.spot != f.spot || now.view.Document != f.view.Document {
		return errPageChanged
	}
	return nil
}

// accept writes new locators for the chosen element, and notes the heal.
func (f *find) accept(ctx context.Context, v verdict) (reference, error) {
	var written struct {
		Element  reference
		Locators []Locator
	}
	reads := v.counts || v.recorded != nil && v.recorded.Use == read && v.recorded.WithoutText != nil
	keep := append(f.restyled(ctx, conditions(f.wire, v.accepted.Control), v), expectedText(f.wire, v.accepted.Control, v.use())...)
	many := f.server.ledger.plural(f.spot.Locator)
	wants := map[string]any{"ref": v.accepted.Ref, "reads": reads, "keep": append([]string{}, keep...), "many": many, "old": f.wire.likeSelenium()}
	if err := f.call(ctx, "suggest", wants, &written); err != nil {
		return nil, err
	}
	hide := f.server.config.Redactor.Redact
	locators, err := f.phrase(draft{
		locators: written.Locators, members: []reference{written.Element}, traits: v.accepted.Traits,
		keep: keep, control: v.accepted.Control, reads: reads, many: many,
	})
	if err != nil {
		return nil, err
	}
	if len(locators) == 0 {
		v.Reasons = []string{fmt.Sprintf("%s is the closest, but the locator also checks for %q", v.accepted.Traits.Describe(), keep)}
		if len(keep) == 0 {
			v.Reasons = []string{v.accepted.Traits.Describe() + " is the closest, but no locator in this one's place finds it alone"}
		}
		return nil, f.refuse(ctx, v)
	}
	healed := *f
	if err := healed.glance(ctx, written.Element); err != nil {
		return nil, err
	}
	heal := Heal{
		Using: f.wire.Using, Value: f.wire.Value, Page: hide(f.spot.Page), Within: hide(f.spot.Within), Locators: locators,
		Was: hide(v.was()), Now: hide(v.accepted.Traits.Describe()), Confidence: v.Confidence,
	}
	for _, reason := range v.Reasons {
		heal.Reasons = append(heal.Reasons, hide(reason))
	}
	f.adopt(heal, healed.view, v.sign())
	return written.Element, nil
}

// phrase returns the suite's locators for a draft, without those that hold a secret.
func (f *find) phrase(d draft) ([]Locator, error) {
	locators, err := f.pageAccess.phrase(d)
	return slices.DeleteFunc(locators, func(l Locator) bool { return f.server.ledger.hide(l.Value) != l.Value }), err
}

func (f *find) refuse(ctx context.Context, v verdict) error {
	hide := f.server.config.Redactor.Redact
	f.refusal = &Refusal{Using: f.wire.Using, Value: f.wire.Value, Page: hide(f.spot.Page), Was: hide(v.was()), Cause: string(plan.CauseGone), Reason: hide(v.Reasons[0])}
	if v.Ambiguous {
		f.refusal.Cause = string(plan.CauseAmbiguous)
	}
	for _, c := range v.shortlist {
		f.refusal.Candidates, f.refusal.Codes = append(f.refusal.Candidates, hide(c.Traits.Describe())), append(f.refusal.Codes, f.code(c))
	}
	var challenge struct {
		Sign string
		Wall bool
	}
	err := f.call(ctx, "challenge", nil, &challenge)
	if challenge.Wall {
		f.refusal.Cause, f.refusal.Reason = string(plan.CauseBlocked), hide(challenge.Sign)
	}
	return err
}
