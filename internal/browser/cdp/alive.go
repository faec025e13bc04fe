package cdp

import (
	"context"
	"errors"
	"fmt"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	proto "github.com/chromedp/cdproto/cdp"

	"github.com/darn/darn/internal/browser"
)

// frozenAfter is how long the browser's own process may take to say its version. No page can hold that up.
const frozenAfter = 6 * time.Second

var errFrozen = fmt.Errorf("%w: it stopped answering, and was closed", browser.ErrCrashed)

// Ping implements browser.Pinger.
func (t *tab) Ping(ctx context.Context) error { return t.session.client.ping(ctx) }

// ping hangs up on a browser that is frozen, so that nothing else waits for it and the next session starts another.
func (c *client) ping(ctx context.Context) error {
	bounded, cancel := context.WithTimeout(ctx, frozenAfter)
	defer cancel()
	_, err := call(bounded, c.root, cdpbrowser.GetVersion, proto.Empty{})
	if ctx.Err() != nil || !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	_ = c.conn.transport.Close() // The reader reports the loss.
	return errFrozen
}

// pingUntil keeps asking while work with a long limit of its own goes on, until stop is called.
func (c *client) pingUntil(ctx context.Context) (stop func()) {
	ctx, stop = context.WithCancel(ctx)
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(time.Second):
			}
			if c.ping(ctx) != nil {
				return
			}
		}
	}()
	return stop
}
