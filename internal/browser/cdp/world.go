package cdp

import (
	"context"
	"fmt"
	"maps"
	"time"

	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/darn/darn/internal/browser"
)

const worldName = "darn"

// answerGrace is how long a command that is in flight when a navigation starts may
// still be answered. The browser holds back later ones until the navigation ends.
const answerGrace = 250 * time.Millisecond

var errNavigating = fmt.Errorf("%w: a new document is on its way", browser.ErrStale)

// world is the isolated JavaScript context of one document.
type world struct {
	host *host
	id   runtime.ExecutionContextID
	// unique, unlike id, is not used again by the next process.
	unique string
}

func (h *host) onWorldCreated(e *struct {
	Context struct {
		ID     runtime.ExecutionContextID `json:"id"`
		Unique string                     `json:"uniqueId"`
		Name   string                     `json:"name"`
		Aux    struct {
			Frame proto.FrameID `json:"frameId"`
		} `json:"auxData"`
	} `json:"context"`
}) {
	if c := e.Context; c.Name == worldName {
		h.worlds[c.Aux.Frame] = world{host: h, id: c.ID, unique: c.Unique}
	}
}

func (h *host) onWorldDestroyed(e *struct {
	Unique string `json:"executionContextUniqueId"`
}) {
	maps.DeleteFunc(h.worlds, func(_ proto.FrameID, w world) bool { return w.unique == e.Unique })
	h.tab.notify()
}

func (h *host) onWorldsCleared(*struct{}) {
	clear(h.worlds)
	h.tab.notify()
}

// unusable says why the frame cannot be asked anything now. It needs the lock.
func (f *frame) unusable() error {
	switch {
	case f.tab.err != nil:
		return f.tab.err
	case f.removed:
		return errFrameGone
	case f.next != nil || f.host.top.next != nil:
		return errNavigating
	}
	return nil
}

// world returns the frame's world, and makes it for a document that has run no script yet.
func (f *frame) world(ctx context.Context) (world, error) {
	for made := false; ; made = true {
		f.tab.mu.Lock()
		h, err := f.host, f.unusable()
		w, ok := h.worlds[f.id]
		f.tab.mu.Unlock()
		if err != nil || ok {
			return w, err
		}
		if made {
			return w, fmt.Errorf("%w: the frame has no document", browser.ErrStale)
		}
		r := send(h, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: f.id, WorldName: worldName})
		if err := f.wait(ctx, world{}, r, nil); err != nil {
			return w, err
		}
	}
}

// wait is reply.wait for a command about the frame's document, which gives up when
// the document, or the world w if there is one, is going away.
func (f *frame) wait(ctx context.Context, w world, r *reply, result any) error {
	var grace <-chan time.Time
	for {
		f.tab.mu.Lock()
		changed, err := f.tab.changed, f.unusable()
		if err == nil && w.host != nil && f.host.worlds[f.id] != w {
			err = fmt.Errorf("%w: the document has gone", browser.ErrStale)
		}
		f.tab.mu.Unlock()
		if err == nil {
			grace = nil
		} else if grace == nil {
			grace = time.After(answerGrace)
		}
		select {
		case <-r.done:
			return markStale(r.decode(result))
		case <-ctx.Done():
			return fmt.Errorf("the page did not answer: %w", ctx.Err())
		case <-grace:
			return err
		case <-changed:
		}
	}
}
