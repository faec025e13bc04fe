// Package settling waits. It tries something until it works or the time is up, and it is
// darn's adapter to the engine in the page, which says whether a page is ready or has settled.
package settling

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/run/act"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/page"
)

// Waiter waits on behalf of one action.
type Waiter struct {
	*act.Act
	Tabs *page.Tabs
	// BetweenTries is called each time that Until has to wait.
	BetweenTries func(context.Context) error

	// revealed is when closed shadow roots were last looked for.
	revealed time.Time
}

func (w *Waiter) page() *page.Page { return w.Tabs.Current }

// graceTries is the least number of tries that an action gets, even past its time limit, so that an overloaded machine
// does not fail a step that it has hardly tried.
const graceTries = 3

// Until calls try whenever the page may have changed, until it succeeds, fails for
// good, or the action's time is up.
func (w *Waiter) Until(ctx context.Context, try func() error) error {
	var last error
	for tries := 1; ; tries++ {
		late := w.Elapsed() >= w.Limit
		err := w.page().CheckNotNavigating()
		if err == nil {
			err = try()
		}
		if errors.Is(err, browser.ErrClosed) && w.Tabs.LeaveClosed(ctx) {
			continue
		}
		if !fault.IsTemporary(err) {
			return err
		}
		if last == nil || !errors.Is(err, browser.ErrStale) {
			last = err
		}
		if err := cmp.Or(ctx.Err(), w.Tabs.Dialogs.Unanswered()); err != nil {
			return err
		}
		// A try may have started the clock again.
		if late && tries >= graceTries && w.Elapsed() >= w.Limit {
			return last
		}
		if err := cmp.Or(w.BetweenTries(ctx), w.page().AwaitChange(ctx)); err != nil {
			return err
		}
	}
}

// UntilSettled waits for the page to settle.
func (w *Waiter) UntilSettled(ctx context.Context) error {
	return w.Until(ctx, func() error { return w.Settled(ctx) })
}
