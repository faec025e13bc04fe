// Package checking decides a Verify action, and gives a Remember action its value. The
// engine in the page reads and compares. This package finds, records and heals the element.
package checking

import (
	"cmp"
	"context"
	"time"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/act"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/locating"
	"github.com/darn/darn/internal/run/page"
	"github.com/darn/darn/internal/run/settling"
	"github.com/darn/darn/internal/steps"
)

// Checker reads the page for one action.
type Checker struct {
	*act.Act
	Tabs   *page.Tabs
	Wait   *settling.Waiter
	Find   *locating.Finder
	Memory *Memory
	Kept   BrowserState
	// Before is what the check read before the last action. It is set for a check such as "the total increases".
	Before *string
	// Compare takes and compares the screenshot of a picture check, once the engine has found its subject.
	Compare func(context.Context, inpage.Question) error
	// HeldBefore is set by a check that passed and was already true before the last action.
	HeldBefore bool
}

func (c *Checker) page() *page.Page { return c.Tabs.Current }

// Memory is what a scenario's checks need to know of its earlier steps.
type Memory struct {
	// Shell is the result of the last shell command, if one has run.
	Shell *ShellResult
	Mail  Mail
}

// revealAfter is how long a check may keep failing before closed shadow roots are searched too, which is slow.
const revealAfter = 250 * time.Millisecond

// Verify asks the action's check until it holds or the time is up.
func (c *Checker) Verify(ctx context.Context) error {
	if readsShell(c.Check.Of) {
		return c.verifyShell(ctx)
	}
	n := c.Find.Need(steps.UseOf(*c.Action))
	return c.Wait.Until(ctx, func() error {
		err := c.verifyOnce(ctx, n)
		if fault.IsTemporary(err) && c.Elapsed() > revealAfter && c.Wait.Loaded(ctx) == nil {
			return cmp.Or(c.Wait.OpenShadowRoots(ctx), err)
		}
		return err
	})
}

// VerifyOnce asks the action's check one time. Its error is temporary if the check may yet come to hold.
func (c *Checker) VerifyOnce(ctx context.Context) error {
	return c.verifyOnce(ctx, c.Find.Need(steps.UseOf(*c.Action)))
}

func (c *Checker) verifyOnce(ctx context.Context, n *locating.Need) error {
	subject, el, err := c.subject(ctx, n)
	if err != nil {
		return err
	}
	answer, failed := c.ask(ctx, inpage.AskCheck, subject)
	c.HeldBefore = answer.HeldBefore
	if failed == nil && answer.Note != "" {
		c.Note("%s", answer.Note)
	}
	// A healed element is reported even if the check then fails on it.
	if el != nil && (failed == nil || el.Verdict != nil) {
		return cmp.Or(c.Find.Record(ctx, n, el), failed)
	}
	return failed
}

func (c *Checker) ask(ctx context.Context, ask inpage.Ask, subject *inpage.Sought) (inpage.Answer, error) {
	question := inpage.Question{Ask: ask, Check: c.Check.Map(c.Vars.Expand), Expected: c.ExpandedValue(), Subject: subject, Before: c.Before}
	if c.To != nil {
		other := c.To.Map(c.Vars.Expand)
		question.Other = &inpage.Sought{Name: other.String(), Target: &other}
	}
	if err := c.describeDeliveries(ctx, &question.World); err != nil {
		return inpage.Answer{}, err
	}
	if reader, _ := steps.ReaderOf(c.Check.Of); reader.AddOn != "" {
		ctx = page.ForSlowWork(ctx)
	}
	if c.Check.TakesPicture() {
		question.Camera = &inpage.Camera{}
	}
	if err := c.addBrowserState(ctx, &question); err != nil {
		return inpage.Answer{}, err
	}
	answer, err := c.Wait.Ask(ctx, question)
	for _, value := range answer.Secrets {
		c.Vars.AddPassword(plan.Escape(value))
	}
	if err == nil && question.Camera != nil {
		return answer, c.Compare(ctx, question)
	}
	c.Observed = c.shorten(answer.Observed)
	return answer, c.explain(answer, err)
}
