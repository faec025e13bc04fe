package cdp

import (
	"context"
	"fmt"
	"net/http"

	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"github.com/darn/darn/internal/browser"
)

const aborted = "net::ERR_ABORTED"

// Navigate implements browser.Tab.
func (t *tab) Navigate(ctx context.Context, url string) error {
	result, err := callTab(ctx, t, page.Navigate, page.NavigateParams{URL: url})
	if err != nil {
		return t.giveUp(ctx, "open "+url, err)
	}
	loader := string(result.LoaderID)
	ours := navigation{url: url}
	err = t.await(ctx, func() bool {
		if next := t.main.next; next != nil && next.loader == loader {
			return false
		}
		if t.outcome != nil && t.outcome.loader == loader {
			ours.status = t.outcome.status
		}
		return true
	})
	if err != nil {
		return t.giveUp(ctx, "open "+url, err)
	}
	ours.failure = result.ErrorText
	if ours.failure == aborted && !result.IsDownload && ours.status == 0 {
		return fmt.Errorf("%w: opening %s was called off", browser.ErrStale, url)
	}
	return ours.unreachable()
}

// Go implements browser.Tab.
func (t *tab) Go(ctx context.Context, delta int) error {
	t.mu.Lock()
	before := t.moves
	t.mu.Unlock()
	var outcome navigation
	err := t.startGoing(ctx, delta)
	if err == nil {
		err = t.await(ctx, func() bool {
			if t.moves == before || t.main.next != nil {
				return false
			}
			if t.outcome != nil {
				outcome = *t.outcome
			}
			return true
		})
	}
	switch {
	case err == nil:
		return outcome.unreachable()
	case delta < 0:
		return t.giveUp(ctx, "go back", err)
	case delta > 0:
		return t.giveUp(ctx, "go forward", err)
	default:
		return t.giveUp(ctx, "reload", err)
	}
}

func (t *tab) startGoing(ctx context.Context, delta int) error {
	if delta == 0 {
		_, err := callTab(ctx, t, page.Reload, page.ReloadParams{})
		return err
	}
	history, err := callTab(ctx, t, page.GetNavigationHistory, proto.Empty{})
	if err != nil {
		return err
	}
	index := int(history.CurrentIndex) + delta
	if index < 0 || index >= len(history.Entries) {
		return fmt.Errorf("the history has no page %d away", max(delta, -delta))
	}
	_, err = callTab(ctx, t, page.NavigateToHistoryEntry, page.NavigateToHistoryEntryParams{EntryID: history.Entries[index].ID})
	return err
}

// giveUp stops a navigation that ran out of time. The page would answer nothing while it lasted.
func (t *tab) giveUp(ctx context.Context, action string, err error) error {
	if ctx.Err() == nil {
		return fmt.Errorf("%s: %w", action, err)
	}
	t.mu.Lock()
	next := t.main.next
	silent := next != nil && next.status == 0 && t.traffic.pending[next.loader] != nil
	t.mu.Unlock()
	send(t.host, page.StopLoading, proto.Empty{})
	if silent {
		return fmt.Errorf("%w: %s: the server did not answer: %w", browser.ErrUnreachable, action, ctx.Err())
	}
	return fmt.Errorf("%s: the page did not answer: %w", action, ctx.Err())
}

// unreachable returns an error if the navigation failed for want of a response.
func (n navigation) unreachable() error {
	if n.failure == "" || n.failure == aborted || n.status >= http.StatusOK {
		return nil
	}
	return fmt.Errorf("%w: %s: %s", browser.ErrUnreachable, n.url, browser.Explain(n.failure))
}
