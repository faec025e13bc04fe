// Package checking reads the page. It decides a Verify action, and gives a Remember
// action its value.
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
)

// Checker reads the page for one action.
type Checker struct {
	*act.Act
	Tabs   *page.Tabs
	Wait   *settling.Waiter
	Find   *locating.Finder
	Memory *Memory
}

func (c *Checker) page() *page.Page { return c.Tabs.Current }

// Memory is what a scenario's checks need to know of its earlier steps.
type Memory struct {
	// Downloads marks those that a check has already counted.
	Downloads map[int]bool
	// Shell is the result of the last shell command, if one has run.
	Shell *ShellResult
}

// ShellResult is how a shell command ended.
type ShellResult struct {
	Exit           int
	Output, Errors string
}

// Use is the way in which a check looks for its target.
func Use(a *plan.Action) inpage.Use {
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

// revealAfter is how long a check looks in vain before it looks in closed shadow roots too.
const revealAfter = 250 * time.Millisecond

// Verify asks the action's check until it holds or the time is up.
func (c *Checker) Verify(ctx context.Context) error {
	n := c.Find.Need(Use(c.Action))
	// What a page has not shown yet proves no absence and no count.
	cautious := c.Check.Not || c.Check.Of == plan.OfCount
	if c.Check.Of == plan.OfState && c.Value != plan.Visible && c.Value != plan.Attached {
		cautious = false
	}
	err := c.Wait.Until(ctx, func() error {
		err := c.checkOnce(ctx, n)
		if err == nil && cautious {
			if err = cmp.Or(c.Wait.Settled(ctx), c.Wait.ServerError()); err == nil {
				err = cmp.Or(c.page().CheckNoBotWall(ctx), c.checkOnce(ctx, n))
			}
		}
		if err == nil {
			// A navigation that began meanwhile means that the old page was read.
			return c.page().CheckNotNavigating()
		}
		if fault.IsTemporary(err) && c.Elapsed() > revealAfter && c.Wait.Ready("complete") == nil {
			return cmp.Or(c.Wait.OpenShadowRoots(ctx), err)
		}
		return err
	})
	if err != nil || len(c.Later) > 0 {
		return err
	}
	return c.recheckAfterRefusal(ctx, n)
}

// recheckAfterRefusal fails a last check that held only until the server refused the action
// before it, as one does on a page that shows a change before it is stored.
func (c *Checker) recheckAfterRefusal(ctx context.Context, n *locating.Need) error {
	if c.Wait.ServerError() != nil || c.Check.Of == plan.OfDownload {
		return nil
	}
	c.Restart()
	// A page that will not come to rest has refused nothing.
	_ = c.Wait.AwaitRequests(ctx)
	refused := c.Wait.ServerError()
	if refused == nil {
		return nil
	}
	_ = c.Wait.UntilSettled(ctx)
	if c.checkOnce(ctx, n) == nil {
		return nil
	}
	return refused
}
