package run

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/match"
	"github.com/darn/darn/internal/plan"
)

// revealAfter is how long a check looks in vain before it looks in closed shadow roots too.
const revealAfter = 250 * time.Millisecond

func (a *act) verify(ctx context.Context) error {
	n := a.need(a.checkUse())
	// What a page has not shown yet proves no absence and no count.
	cautious := a.Check.Not || a.Check.Of == plan.OfCount
	if a.Check.Of == plan.OfState && a.Value != plan.Visible && a.Value != plan.Attached {
		cautious = false
	}
	err := a.until(ctx, func() error {
		err := a.checkOnce(ctx, n)
		if err == nil && cautious {
			if err = cmp.Or(a.settled(ctx), a.serverError()); err == nil {
				err = cmp.Or(a.wall(ctx), a.checkOnce(ctx, n))
			}
		}
		if err == nil {
			// A navigation that began meanwhile means that the old page was read.
			return a.page.steady()
		}
		if isWaiting(err) && time.Since(a.started) > revealAfter && a.ready("complete") == nil {
			return cmp.Or(a.reveal(ctx), err)
		}
		return err
	})
	if err != nil || len(a.later) > 0 {
		return err
	}
	return a.outlast(ctx, n)
}

// outlast fails a last check that held only until the server refused the action
// before it, as one does on a page that shows a change before it is stored.
func (a *act) outlast(ctx context.Context, n *need) error {
	if a.serverError() != nil || a.Check.Of == plan.OfDownload {
		return nil
	}
	a.started = time.Now()
	// A page that will not come to rest has refused nothing.
	_ = a.drain(ctx)
	refused := a.serverError()
	if refused == nil {
		return nil
	}
	_ = a.until(ctx, func() error { return a.settled(ctx) })
	if a.checkOnce(ctx, n) == nil {
		return nil
	}
	return refused
}

func (a *act) checkUse() inpage.Use {
	switch {
	case a.Check.Of == plan.OfValue || a.Check.Of == plan.OfState && (a.Value == plan.Required || a.Value == plan.Invalid):
		return inpage.ForValue
	case a.Check.Of == plan.OfText || a.Check.Of == plan.OfState && a.Value == plan.Empty:
		return inpage.ForRead
	case a.Check.Of == plan.OfState && a.Value == plan.Checked:
		return inpage.ForTick
	case a.Check.Of == plan.OfCount:
		return inpage.ForCount
	}
	return inpage.ForState
}

func (a *act) mismatch(what, observed string) notYet {
	failure := fail(plan.CauseApp, "%s", what)
	failure.Expected, failure.Observed = expectation(*a.Check, a.value()), observed
	return notYet{failure}
}

func (a *act) checkOnce(ctx context.Context, n *need) error {
	switch of := a.Check.Of; {
	case of == plan.OfTitle || of == plan.OfURL:
		return a.checkAddress(ctx)
	case of == plan.OfShellExit || of == plan.OfShellOutput || of == plan.OfShellErrors:
		return a.checkShell()
	case a.Target.InDialect():
		return a.checkSelected(ctx, n)
	case of == plan.OfCount:
		return a.checkCount(ctx, n)
	case of == plan.OfDownload:
		return a.checkDownload(ctx)
	case of == plan.OfDialog:
		return a.checkDialog(ctx)
	case of == plan.OfText && a.Target == nil:
		return a.checkPageText(ctx)
	case of == plan.OfState && a.Value == plan.Visible && a.Check.Not:
		return a.checkAbsent(ctx, n)
	}
	// Where the container of an absence check cannot be found, the whole page is the stricter place to look.
	absence := a.Check.Of == plan.OfText && a.Check.Not && a.Check.Op == plan.Contains
	if absence && !a.grounding && a.Element == nil {
		return a.checkPageText(ctx)
	}
	el, err := a.look(ctx, n)
	if absence && isGone(err) && isContainer(n.target) && a.settled(ctx) == nil {
		a.note("%s is not on show, so the whole page was checked", a.name(n))
		return a.checkPageText(ctx)
	}
	if err != nil {
		return err
	}
	reading, err := a.read(ctx, el)
	if err != nil {
		return err
	}
	// A healed element is reported even if the check then fails on it.
	failed := a.checkReading(n, el, reading)
	if failed == nil || el.verdict != nil {
		return cmp.Or(a.keep(ctx, n, el), failed)
	}
	return failed
}

// isContainer reports whether a target is a sort of thing that pages remove when it is empty.
func isContainer(target plan.Target) bool {
	kinds := []plan.Kind{plan.KindList, plan.KindTable, plan.KindMessage}
	return slices.Contains(kinds, target.Kind) || target.Kind == "" && !target.Quoted && target.Name == strings.ToLower(target.Name)
}

func (a *act) checkReading(n *need, el *live, reading inpage.Reading) error {
	check, want := *a.Check, a.value()
	observed, holds := "", false
	switch check.Of {
	case plan.OfState:
		state, known := reading.States[want]
		if !known {
			return fail(plan.CauseInput, "%q is not a state that darn can check", want)
		}
		if holds, observed = state != check.Not, want; !state {
			observed = "not " + want
		}
	case plan.OfAttribute:
		if observed, holds = "no such attribute", check.Not; reading.Attribute != nil {
			observed = *reading.Attribute
			holds = want == "" && check.Op != plan.Equals && !check.Not || textHolds(check, want, observed) && (want != "" || check.Op == plan.Equals)
		}
	case plan.OfValue:
		observed, holds = reading.Value, textHolds(check, want, reading.Value, reading.Code)
	default:
		text, other := reading.Text.Text, reading.Displayed
		if strings.TrimSpace(text) == "" && reading.Entry == "none" {
			// An indicator's label is not displayed in any case, so the tester's will do.
			text, other = reading.Label, strings.ToLower(reading.Label)
		}
		observed, holds = text, textHolds(check, want, text, other, withoutLabel(text, el.Traits.Name))
	}
	if holds {
		return nil
	}
	if reading.Password && check.Of != plan.OfState {
		observed = "another value"
	}
	failure := a.mismatch(a.name(n)+" is not as expected", a.excerpt(observed, want))
	if check.Of == plan.OfText && !check.Not {
		failure.Proposal, _ = match.Reworded(want, lines(observed))
	}
	return failure
}

// withoutLabel takes "Total:" off "Total: $30", where one element holds both.
func withoutLabel(text, label string) string {
	rest, found := strings.CutPrefix(tidy(text), tidy(label))
	if rest = strings.TrimLeft(rest, ": "); !found || label == "" || rest == "" {
		return tidy(text)
	}
	return rest
}

func (a *act) checkPageText(ctx context.Context) error {
	views, err := a.page.views(ctx)
	var forms []string
	var written strings.Builder
	if err == nil {
		err = ask(ctx, a.page, views, "text", nil, func(_ view, text inpage.Text) {
			forms = append(forms, text.Text, text.Displayed)
			written.WriteString(text.Text + "\n")
		})
	}
	if err != nil || textHolds(*a.Check, a.value(), forms...) {
		return err
	}
	if a.Check.Not {
		return a.mismatch("the page shows text that it should not", a.excerpt(written.String(), a.value()))
	}
	failure := a.mismatch("the page does not show the text", a.excerpt(written.String(), a.value()))
	// Looking for a rewording is slow, and matters only for the last look.
	if time.Since(a.started) >= a.limit {
		failure.Proposal, _ = match.Reworded(a.value(), lines(written.String()))
	}
	return failure
}

func (a *act) checkAddress(ctx context.Context) error {
	where, err := a.page.where(ctx)
	switch {
	case err != nil:
		return err
	case a.Check.Of == plan.OfURL && urlHolds(a.Check.Op, where.URL, a.value()) == a.Check.Not:
		return a.mismatch("the URL is not as expected", where.URL)
	case a.Check.Of == plan.OfTitle && !textHolds(*a.Check, a.value(), where.Title):
		return a.mismatch("the title is not as expected", where.Title)
	}
	return nil
}

// checkAbsent looks by description, never by locator, so that a moved or renamed
// id cannot pass for an element that has gone. A partial name counts as present.
func (a *act) checkAbsent(ctx context.Context, n *need) error {
	matches, err := a.describe(ctx, n)
	if err != nil {
		return err
	}
	full, known := a.fullNames[a.name(n)]
	matches = slices.DeleteFunc(matches, func(m *live) bool {
		return known && m.Fit == inpage.Partial && foldName(m.Traits.Name) != foldName(full)
	})
	if len(matches) == 0 {
		return nil
	}
	return a.mismatch(a.name(n)+" is still on the page", matches[0].Traits.Describe())
}

// checkCount counts by description on every run, and never heals.
func (a *act) checkCount(ctx context.Context, n *need) error {
	want, err := strconv.Atoi(strings.TrimSpace(a.value()))
	if err != nil {
		return fail(plan.CauseInput, "%q is not a whole number", a.value())
	}
	views, target, err := a.viewsFor(ctx, n.target.Map(a.values.expand))
	if err != nil {
		return err
	}
	total := 0
	var group inpage.Counted
	var groupView view
	query := inpage.Query{Target: target, Use: inpage.ForCount, Record: a.grounding}
	err = ask(ctx, a.page, views, "count", query, func(v view, counted inpage.Counted) {
		if total += counted.Count; counted.Locator != nil {
			group, groupView = counted, v
		}
	})
	if err != nil {
		return err
	}
	holds := map[plan.Op]bool{plan.Equals: total == want, plan.AtLeast: total >= want, plan.AtMost: total <= want}[cmp.Or(a.Check.Op, plan.Equals)]
	if holds == a.Check.Not {
		return a.mismatch("the count of "+strings.TrimPrefix(a.name(n), "the ")+" is not as expected", strconv.Itoa(total))
	}
	if group.Locator == nil || group.Count != total {
		return nil
	}
	via, err := a.viaOf(ctx, groupView.frame)
	if locator, ok := a.portable(*group.Locator, a.templater(n.target)); ok {
		traits := plan.Traits{Tag: group.Tag}
		a.Element = &plan.Element{
			Page: a.Page, Name: "each_" + a.elementName(n.target, traits), Via: append(via, group.Via...),
			Locators: []plan.Locator{locator}, Fingerprint: plan.Fingerprint{Traits: traits, Reads: true},
		}
	}
	return err
}

func (a *act) checkDownload(ctx context.Context) error {
	downloads, err := a.session.Downloads(ctx)
	if err != nil {
		return err
	}
	var names []string
	for i, download := range downloads {
		// Each download proves one check, so that an earlier one cannot stand for a later.
		if a.claimed[i] {
			continue
		}
		names = append(names, download.Name)
		globbed, _ := path.Match(a.value(), download.Name)
		if a.Value == "" || globbed || compareText(cmp.Or(a.Check.Op, plan.Equals), download.Name, a.value()) {
			if a.Check.Not {
				return a.mismatch("a file was downloaded", download.Name)
			}
			a.claimed[i] = true
			return nil
		}
	}
	if a.Check.Not {
		return nil
	}
	return a.mismatch("the file was not downloaded", cmp.Or(strings.Join(names, ", "), "no download"))
}

func (a *act) dialogText(ctx context.Context) (text inpage.Text, err error) {
	if dialog := a.dialogs.latest(); dialog != nil {
		return inpage.Text{Text: dialog.Message}, nil
	}
	err = askAll(ctx, a.page, "dialogText", nil, func(_ view, found inpage.Text) { text = cmp.Or(text, found) })
	return text, err
}

func (a *act) checkDialog(ctx context.Context) error {
	text, err := a.dialogText(ctx)
	switch {
	case err != nil:
		return err
	case text.Text == "" && a.Check.Not && a.Value == "":
		return nil
	case text.Text == "":
		return a.mismatch("no dialog opened", "")
	case textHolds(*a.Check, a.value(), text.Text, text.Displayed) || a.Value == "" && !a.Check.Not:
		return nil
	}
	return a.mismatch("the dialog is not as expected", a.excerpt(text.Text, a.value()))
}
