package cdp

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"

	"github.com/darn/darn/internal/browser"
)

// tab is a top-level page.
type tab struct {
	// mu is the client's lock.
	mu      *sync.Mutex
	session *session
	host    *host
	main    *frame
	popup   bool

	hosts  []*host
	frames map[proto.FrameID]*frame
	// changed is closed, and replaced, whenever something that can be awaited changes.
	changed chan struct{}
	// err says why the tab can no longer be used.
	err    error
	closed bool

	// moves counts the main frame's finished navigations and the frames' steps
	// through the history. outcome is what became of the latest.
	moves   int
	outcome *navigation
	traffic traffic
	console []string

	pointer  pointer
	audience atomic.Pointer[browser.Audience]
}

func (s *session) addTab(h *host, id proto.FrameID) *tab {
	t := &tab{
		mu: &s.client.mu, session: s, host: h, popup: len(s.tabIDs) > 0,
		frames: map[proto.FrameID]*frame{}, changed: make(chan struct{}),
		traffic: traffic{pending: map[string]*request{}},
	}
	t.main = t.addFrame(id, nil, h)
	// A popup starts blank, and must not be mistaken for the page that it is opened for.
	if s.opening != "about:blank" {
		t.main.ask(s.opening)
	}
	s.opening = ""
	s.tabs = append(s.tabs, t)
	s.tabIDs[id] = true
	return t
}

func (h *host) onWindowOpen(e *struct {
	URL string `json:"url"`
}) {
	h.tab.session.opening = e.URL
}

func (t *tab) notify() {
	close(t.changed)
	t.changed = make(chan struct{})
}

// await returns once ready, which runs with the lock held, is true.
func (t *tab) await(ctx context.Context, ready func() bool) error {
	for {
		t.mu.Lock()
		done, err, changed := ready(), t.err, t.changed
		t.mu.Unlock()
		if done {
			return nil
		}
		if err != nil {
			return err
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// fail makes pending and later calls return err.
func (t *tab) fail(err error) {
	if t.err == nil {
		t.err = err
	}
	for _, h := range t.hosts {
		h.end(t.err)
	}
	t.notify()
}

func (t *tab) remove(err error) {
	t.closed = true
	t.fail(err)
	maps.DeleteFunc(t.session.client.hosts, func(_ string, h *host) bool { return h.tab == t })
	t.session.tabs = slices.DeleteFunc(t.session.tabs, func(other *tab) bool { return other == t })
}

// callTab sends a command to the tab, and again for as long as the tab is between documents.
func callTab[P, R any](ctx context.Context, t *tab, c proto.Command[P, R], params P) (R, error) {
	for {
		result, err := call(ctx, t.host, c, params)
		if !refused(err, betweenDocuments) {
			return result, err
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// Screenshot implements browser.Tab.
func (t *tab) Screenshot(ctx context.Context) ([]byte, error) {
	shot, err := callTab(ctx, t, page.CaptureScreenshot, page.CaptureScreenshotParams{OptimizeForSpeed: new(true)})
	if err != nil {
		return nil, fmt.Errorf("take a screenshot: %w", markStale(err))
	}
	return shot.Data, nil
}

// Activate implements browser.Tab.
func (t *tab) Activate(ctx context.Context) error {
	_, err := callTab(ctx, t, page.BringToFront, proto.Empty{})
	return err
}

// Close implements browser.Tab.
func (t *tab) Close(ctx context.Context) error {
	for {
		_, err := call(ctx, t.session.client.root, target.CloseTarget, target.CloseTargetParams{TargetID: target.ID(t.main.id)})
		if err != nil && !refused(err, "no target") {
			return err
		}
		// The browser drops the request to close if a navigation commits at that moment, so it is repeated each second.
		again := time.After(time.Second)
		for waiting := true; waiting; {
			t.mu.Lock()
			closed, changed := t.closed, t.changed
			t.mu.Unlock()
			if closed {
				return nil
			}
			select {
			case <-changed:
			case <-again:
				waiting = false
			case <-ctx.Done():
				return ctx.Err()
			}
		}
	}
}

// deliver waits until the page has handled input. Input that closes its own tab,
// as a popup's Done button does, is never acknowledged, but it did arrive.
func (t *tab) deliver(ctx context.Context, dispatch func() error) error {
	t.mu.Lock()
	err := t.err
	t.mu.Unlock()
	if err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := dispatch(); !errors.Is(err, browser.ErrClosed) {
		return err
	}
	return t.session.check()
}
