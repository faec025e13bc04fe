package bidi

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/browser/script"
	"github.com/darn/darn/internal/browser/track"
	"github.com/darn/darn/internal/browser/webdriver/wire"
)

// tab is a top-level browsing context.
type tab struct {
	*track.Tab
	session *session
	id      string
	popup   bool
	// answered is true once a popup has answered a call, and mute once it has failed to.
	answered, mute atomic.Bool
	// travelling is true during a move through the history.
	travelling atomic.Bool
}

// addTab returns the tab with this id, and adds it if it is new.
func (s *session) addTab(id string) *tab {
	s.mu.Lock()
	defer s.mu.Unlock()
	if at := slices.IndexFunc(s.tabs, func(t *tab) bool { return t.id == id }); at >= 0 {
		return s.tabs[at]
	}
	t := &tab{session: s, id: id, popup: len(s.tabs) > 0}
	t.Tab = track.New(id, &frame{tab: t, id: id})
	s.tabs = append(s.tabs, t)
	return t
}

func (s *session) removeTab(gone *tab) {
	s.mu.Lock()
	defer s.mu.Unlock()
	gone.Fail(browser.ErrClosed)
	s.tabs = slices.DeleteFunc(s.tabs, func(t *tab) bool { return t == gone })
}

// call sends a command about the tab.
func (t *tab) call(ctx context.Context, method string, params object, result any) error {
	if err := t.Err(); err != nil {
		return err
	}
	params["context"] = t.id
	return t.session.browser.call(ctx, method, params, result)
}

// Navigate implements browser.Tab.
func (t *tab) Navigate(ctx context.Context, url string) error {
	return t.move(ctx, "browsingContext.navigate", object{"url": url, "wait": "none"})
}

// Go implements browser.Tab.
func (t *tab) Go(ctx context.Context, delta int) error {
	if delta == 0 {
		return t.move(ctx, "browsingContext.reload", object{"wait": "none"})
	}
	t.travelling.Store(true)
	defer t.travelling.Store(false)
	return t.move(ctx, "browsingContext.traverseHistory", object{"delta": delta})
}

func (t *tab) move(ctx context.Context, method string, params object) error {
	err := t.Move(ctx, func() error { return t.call(ctx, method, params, nil) })
	switch {
	case wire.Refused(err, "no such history entry"):
		return track.ErrNoMove
	case errors.Is(err, track.ErrNoMove):
		return nil // The browser would have refused, so the move kept the document.
	case wire.Refused(err, "unknown error"):
		return fmt.Errorf("%w: %s", browser.ErrUnreachable, browser.Explain(err.Error()))
	}
	return err
}

// Mouse implements browser.Tab.
func (t *tab) Mouse(ctx context.Context, events ...browser.Mouse) error {
	if err := t.perform(ctx, wire.Pointer(events)); err != nil {
		return err
	}
	if n := len(events); n > 1 && events[n-2].Action == browser.Down && events[n-1].Action == browser.Move && t.session.browser.wire.Browser == "firefox" {
		return t.refuseNativeDrag(ctx)
	}
	return nil
}

// refuseNativeDrag fails if the pointer holds a draggable element. Firefox would drop
// it nowhere, and the app would get the blame.
func (t *tab) refuseNativeDrag(ctx context.Context) error {
	frames, err := t.Frames(ctx)
	for _, f := range frames {
		if held, _ := f.(*frame).evaluate(ctx, `() => document.querySelector("[draggable=true]:active")?.localName ?? ""`); held != "" {
			_ = t.call(ctx, "input.releaseActions", object{}, nil) // The refusal stands either way.
			return fmt.Errorf("%w: Firefox's WebDriver cannot do native drag and drop", browser.ErrUnsupported)
		}
	}
	return err
}

// Press implements browser.Tab.
func (t *tab) Press(ctx context.Context, keys ...string) error {
	actions, err := wire.Keys(keys, t.session.browser.wire.Mac)
	if err != nil || len(keys) == 0 {
		return err
	}
	return t.perform(ctx, actions)
}

func (t *tab) perform(ctx context.Context, actions []object) error {
	return t.Deliver(ctx, func() error { return t.call(ctx, "input.performActions", object{"actions": actions}, nil) })
}

// Insert implements browser.Tab.
func (t *tab) Insert(ctx context.Context, text string) error {
	frames, err := t.Frames(ctx)
	if err != nil {
		return err
	}
	var evaluators []script.Evaluator
	for _, f := range frames {
		evaluators = append(evaluators, f.(*frame).evaluate)
	}
	return script.InsertText(ctx, evaluators, text)
}

// Screenshot implements browser.Tab.
func (t *tab) Screenshot(ctx context.Context) ([]byte, error) {
	var shot struct{ Data []byte }
	err := t.InDocument(ctx, t.id, func(ctx context.Context) error {
		return t.call(ctx, "browsingContext.captureScreenshot", object{}, &shot)
	})
	return shot.Data, err
}

// Activate implements browser.Tab.
func (t *tab) Activate(ctx context.Context) error {
	return t.call(ctx, "browsingContext.activate", object{}, nil)
}

// Close implements browser.Tab.
func (t *tab) Close(ctx context.Context) error {
	err := t.call(ctx, "browsingContext.close", object{}, nil)
	if err == nil || errors.Is(err, browser.ErrClosed) || wire.Refused(err, "no such frame") {
		t.session.removeTab(t)
		return nil
	}
	return err
}
