package checking

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/match"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/compare"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/locating"
	"github.com/darn/darn/internal/run/page"
)

func (c *Checker) checkOnce(ctx context.Context, n *locating.Need) error {
	switch of := c.Check.Of; {
	case of == plan.OfTitle || of == plan.OfURL:
		return c.checkAddress(ctx)
	case of == plan.OfShellExit || of == plan.OfShellOutput || of == plan.OfShellErrors:
		return c.checkShell()
	case c.Target.InDialect():
		return c.checkSelected(ctx, n)
	case of == plan.OfCount:
		return c.checkCount(ctx, n)
	case of == plan.OfDownload:
		return c.checkDownload(ctx)
	case of == plan.OfDialog:
		return c.checkDialog(ctx)
	case of == plan.OfText && c.Target == nil:
		return c.checkPageText(ctx)
	case of == plan.OfState && c.Value == plan.Visible && c.Check.Not:
		return c.checkAbsent(ctx, n)
	}
	// Where the container of an absence check cannot be found, the whole page is the stricter place to look.
	absence := c.Check.Of == plan.OfText && c.Check.Not && c.Check.Op == plan.Contains
	if absence && !c.Recording && c.Element == nil {
		return c.checkPageText(ctx)
	}
	el, err := c.Find.Find(ctx, n)
	if absence && fault.IsGone(err) && isContainer(n.Target) && c.Wait.Settled(ctx) == nil {
		c.Note("%s is not on show, so the whole page was checked", c.Find.Name(n))
		return c.checkPageText(ctx)
	}
	if err != nil {
		return err
	}
	reading, err := c.Find.Read(ctx, el)
	if err != nil {
		return err
	}
	// A healed element is reported even if the check then fails on it.
	failed := c.checkReading(n, el, reading)
	if failed == nil || el.Verdict != nil {
		return cmp.Or(c.Find.Record(ctx, n, el), failed)
	}
	return failed
}

// isContainer reports whether a target is a sort of thing that pages remove when it is empty.
func isContainer(target plan.Target) bool {
	kinds := []plan.Kind{plan.KindList, plan.KindTable, plan.KindMessage}
	return slices.Contains(kinds, target.Kind) || target.Kind == "" && !target.Quoted && target.Name == strings.ToLower(target.Name)
}

func (c *Checker) checkReading(n *locating.Need, el *locating.Element, reading inpage.Reading) error {
	check, want := *c.Check, c.ExpandedValue()
	observed, holds := "", false
	switch check.Of {
	case plan.OfState:
		state, known := reading.States[want]
		if !known {
			return fault.New(plan.CauseInput, "%q is not a state that darn can check", want)
		}
		if holds, observed = state != check.Not, want; !state {
			observed = "not " + want
		}
	case plan.OfAttribute:
		if observed, holds = "no such attribute", check.Not; reading.Attribute != nil {
			observed = *reading.Attribute
			holds = want == "" && check.Op != plan.Equals && !check.Not || compare.TextHolds(check, want, observed) && (want != "" || check.Op == plan.Equals)
		}
	case plan.OfValue:
		observed, holds = reading.Value, compare.TextHolds(check, want, reading.Value, reading.Code)
	default:
		text, other := reading.Text.Text, reading.Displayed
		if strings.TrimSpace(text) == "" && reading.Entry == "none" {
			// An indicator's label is not displayed in any case, so the tester's will do.
			text, other = reading.Label, strings.ToLower(reading.Label)
		}
		observed, holds = text, compare.TextHolds(check, want, text, other, withoutLabel(text, el.Traits.Name))
	}
	if holds {
		return nil
	}
	if reading.Password && check.Of != plan.OfState {
		observed = "another value"
	}
	failure := c.mismatch(c.Find.Name(n)+" is not as expected", c.excerpt(observed, want))
	if check.Of == plan.OfText && !check.Not {
		failure.Proposal, _ = match.Reworded(want, compare.Lines(observed))
	}
	return failure
}

// withoutLabel takes "Total:" off "Total: $30", where one element holds both.
func withoutLabel(text, label string) string {
	rest, found := strings.CutPrefix(compare.Tidy(text), compare.Tidy(label))
	if rest = strings.TrimLeft(rest, ": "); !found || label == "" || rest == "" {
		return compare.Tidy(text)
	}
	return rest
}

func (c *Checker) checkPageText(ctx context.Context) error {
	views, err := c.page().Views(ctx)
	var forms []string
	var written strings.Builder
	if err == nil {
		err = page.Ask(ctx, c.page(), views, "text", nil, func(_ page.View, text inpage.Text) {
			forms = append(forms, text.Text, text.Displayed)
			written.WriteString(text.Text + "\n")
		})
	}
	if err != nil || compare.TextHolds(*c.Check, c.ExpandedValue(), forms...) {
		return err
	}
	if c.Check.Not {
		return c.mismatch("the page shows text that it should not", c.excerpt(written.String(), c.ExpandedValue()))
	}
	failure := c.mismatch("the page does not show the text", c.excerpt(written.String(), c.ExpandedValue()))
	// Looking for a rewording is slow, and matters only for the last look.
	if c.Elapsed() >= c.Limit {
		failure.Proposal, _ = match.Reworded(c.ExpandedValue(), compare.Lines(written.String()))
	}
	return failure
}

func (c *Checker) checkAddress(ctx context.Context) error {
	where, err := c.page().Where(ctx)
	switch {
	case err != nil:
		return err
	case c.Check.Of == plan.OfURL && compare.URLHolds(c.Check.Op, where.URL, c.ExpandedValue()) == c.Check.Not:
		return c.mismatch("the URL is not as expected", where.URL)
	case c.Check.Of == plan.OfTitle && !compare.TextHolds(*c.Check, c.ExpandedValue(), where.Title):
		return c.mismatch("the title is not as expected", where.Title)
	}
	return nil
}

// checkAbsent looks by description, never by locator, so that a moved or renamed
// id cannot pass for an element that has gone. A partial name counts as present.
func (c *Checker) checkAbsent(ctx context.Context, n *locating.Need) error {
	matches, err := c.Find.Matching(ctx, n)
	if err != nil {
		return err
	}
	full, known := c.Find.FullName(n)
	matches = slices.DeleteFunc(matches, func(m *locating.Element) bool {
		return known && m.Fit == inpage.Partial && compare.Fold(m.Traits.Name) != compare.Fold(full)
	})
	if len(matches) == 0 {
		return nil
	}
	return c.mismatch(c.Find.Name(n)+" is still on the page", matches[0].Traits.Describe())
}

// checkCount counts by description on every run, and never heals.
func (c *Checker) checkCount(ctx context.Context, n *locating.Need) error {
	want, err := strconv.Atoi(strings.TrimSpace(c.ExpandedValue()))
	if err != nil {
		return fault.New(plan.CauseInput, "%q is not a whole number", c.ExpandedValue())
	}
	views, target, err := c.Find.ViewsFor(ctx, n.Target.Map(c.Vars.Expand))
	if err != nil {
		return err
	}
	total := 0
	var group inpage.Counted
	var groupView page.View
	query := inpage.Query{Target: target, Use: inpage.ForCount, Record: c.Recording}
	err = page.Ask(ctx, c.page(), views, "count", query, func(v page.View, counted inpage.Counted) {
		if total += counted.Count; counted.Locator != nil {
			group, groupView = counted, v
		}
	})
	if err != nil {
		return err
	}
	holds := map[plan.Op]bool{plan.Equals: total == want, plan.AtLeast: total >= want, plan.AtMost: total <= want}[cmp.Or(c.Check.Op, plan.Equals)]
	if holds == c.Check.Not {
		return c.mismatch("the count of "+strings.TrimPrefix(c.Find.Name(n), "the ")+" is not as expected", strconv.Itoa(total))
	}
	if group.Locator == nil || group.Count != total {
		return nil
	}
	return c.Find.RecordGroup(ctx, n, groupView.Frame, group)
}

func (c *Checker) checkDownload(ctx context.Context) error {
	downloads, err := c.Tabs.Session.Downloads(ctx)
	if err != nil {
		return err
	}
	var names []string
	for i, download := range downloads {
		// Each download proves one check, so that an earlier one cannot stand for a later.
		if c.Memory.Downloads[i] {
			continue
		}
		names = append(names, download.Name)
		globbed, _ := path.Match(c.ExpandedValue(), download.Name)
		if c.Value == "" || globbed || compare.Text(cmp.Or(c.Check.Op, plan.Equals), download.Name, c.ExpandedValue()) {
			if c.Check.Not {
				return c.mismatch("a file was downloaded", download.Name)
			}
			c.Memory.Downloads[i] = true
			return nil
		}
	}
	if c.Check.Not {
		return nil
	}
	return c.mismatch("the file was not downloaded", cmp.Or(strings.Join(names, ", "), "no download"))
}

func (c *Checker) dialogText(ctx context.Context) (text inpage.Text, err error) {
	if dialog := c.Tabs.Dialogs.Latest(); dialog != nil {
		return inpage.Text{Text: dialog.Message}, nil
	}
	err = page.AskAll(ctx, c.page(), "dialogText", nil, func(_ page.View, found inpage.Text) { text = cmp.Or(text, found) })
	return text, err
}

func (c *Checker) checkDialog(ctx context.Context) error {
	text, err := c.dialogText(ctx)
	switch {
	case err != nil:
		return err
	case text.Text == "" && c.Check.Not && c.Value == "":
		return nil
	case text.Text == "":
		return c.mismatch("no dialog opened", "")
	case compare.TextHolds(*c.Check, c.ExpandedValue(), text.Text, text.Displayed) || c.Value == "" && !c.Check.Not:
		return nil
	}
	return c.mismatch("the dialog is not as expected", c.excerpt(text.Text, c.ExpandedValue()))
}

// checkShell does not wait, since the command has ended.
func (c *Checker) checkShell() error {
	result := c.Memory.Shell
	if result == nil {
		return fault.New(plan.CauseInput, "no shell command has run yet")
	}
	text := map[plan.Subject]string{
		plan.OfShellExit: strconv.Itoa(result.Exit), plan.OfShellOutput: result.Output, plan.OfShellErrors: result.Errors,
	}[c.Check.Of]
	if c.Observed = c.excerpt(text, c.ExpandedValue()); compare.TextHolds(*c.Check, c.ExpandedValue(), text) || c.Check.Op == plan.Matches && compare.Text(plan.Matches, text, c.ExpandedValue()) {
		return nil
	}
	return c.mismatch("the command's result is not as expected", c.Observed).Failure
}
