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

// frozenAfter is how long the browser may take to answer a ping. The ping goes to its main process, which a busy page
// cannot block.
const frozenAfter = 6 * time.Second

var errFrozen = fmt.Errorf("%w: it stopped answering, and was closed", browser.ErrCrashed)

// Ping implements browser.Pinger.
func (t *tab) Ping(ctx context.Context) error { return t.session.client.ping(ctx) }

// ping asks the browser for its version. If no answer comes, it closes the connection, so that nothing else waits for
// the frozen browser and the next session starts another.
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

// pingUntil pings every second until stop is called, so that work with a long timeout ends early if the browser
// freezes.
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
