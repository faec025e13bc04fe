package classic

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/browser/script"
	"github.com/darn/darn/internal/browser/webdriver/wire"
)

// leavingDelay is how long the tab counts as navigating after beforeunload. By then the driver knows of the navigation,
// and itself holds commands back until it is over.
const leavingDelay = 200 * time.Millisecond

// tab is a window.
type tab struct {
	session *session
	handle  string
	main    *frame
	// frames are the others, as last listed.
	frames       []*frame
	leavingUntil time.Time
}

// at runs commands with the session switched to a frame.
func (f *frame) at(ctx context.Context, commands func(*session) error) error {
	s := f.tab.session
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.window != f.tab {
		if err := s.post(ctx, "/window", object{"handle": f.tab.handle}, nil); err != nil {
			return err
		}
		s.window, s.frame = f.tab, f.tab.main
	}
	err := f.enter(ctx)
	if err == nil {
		err = commands(s)
	}
	if errors.Is(err, browser.ErrClosed) && f.parent != nil {
		return fmt.Errorf("%w: the frame has gone", browser.ErrStale)
	}
	return err
}

// enter switches the session to a frame. It starts from the top each time, since a driver may silently fall back to the
// top when its frame goes away.
func (f *frame) enter(ctx context.Context) error {
	s := f.tab.session
	params := object{"id": nil}
	if f.parent != nil {
		if err := f.parent.enter(ctx); err != nil {
			return err
		}
		params["id"] = f.element
	} else if s.frame == f {
		return nil
	}
	s.frame = nil
	if err := s.post(ctx, "/frame", params, nil); err != nil {
		return err
	}
	s.frame = f
	return nil
}

// Navigate implements browser.Tab.
func (t *tab) Navigate(ctx context.Context, url string) error {
	return t.move(ctx, "/url", object{"url": url})
}

// Go implements browser.Tab.
func (t *tab) Go(ctx context.Context, delta int) error {
	path := "/refresh"
	if delta < 0 {
		path = "/back"
	} else if delta > 0 {
		path = "/forward"
	}
	for range max(delta, -delta, 1) {
		if err := t.move(ctx, path, nil); err != nil {
			return err
		}
	}
	return nil
}

func (t *tab) move(ctx context.Context, path string, params object) error {
	err := t.main.at(ctx, func(s *session) error { return s.post(ctx, path, params, nil) })
	if wire.Refused(err, "insecure certificate") || err != nil && (strings.Contains(err.Error(), "net::ERR_") || strings.Contains(err.Error(), "error page")) {
		return fmt.Errorf("%w: %s", browser.ErrUnreachable, browser.Explain(err.Error()))
	}
	if err != nil {
		return err
	}
	// This starts the watch on the new document's requests, and learns its status.
	if err := t.main.Call(ctx, "where", nil, nil); err != nil && !errors.Is(err, browser.ErrStale) {
		return err
	}
	if a := t.Activity(); a.LoadError != "" && a.Status == 0 {
		return fmt.Errorf("%w: %s", browser.ErrUnreachable, a.LoadError)
	}
	return nil
}

// Frames implements browser.Tab.
func (t *tab) Frames(ctx context.Context) ([]browser.Frame, error) {
	all := []*frame{t.main}
	for i := 0; i < len(all); i++ {
		var elements []element
		if err := all[i].run(ctx, &elements, frameElements); err != nil && (i == 0 || !errors.Is(err, browser.ErrStale)) {
			return nil, err
		}
		for _, el := range elements {
			child := &frame{tab: t, parent: all[i], element: el}
			if at := slices.IndexFunc(t.frames, func(f *frame) bool { return f.element == el }); at >= 0 {
				child = t.frames[at]
			}
			all = append(all, child)
		}
	}
	t.session.mu.Lock()
	defer t.session.mu.Unlock()
	t.frames = all[1:]
	frames := make([]browser.Frame, len(all))
	for i, f := range all {
		frames[i] = f
	}
	return frames, nil
}

// Mouse implements browser.Tab.
func (t *tab) Mouse(ctx context.Context, events ...browser.Mouse) error {
	return t.perform(ctx, wire.Pointer(events))
}

// Press implements browser.Tab.
func (t *tab) Press(ctx context.Context, keys ...string) error {
	actions, err := wire.Keys(keys, t.session.wire.Mac)
	if err != nil || len(keys) == 0 {
		return err
	}
	return t.perform(ctx, actions)
}

// perform sends input exactly once. It cannot use session.command: input that opens a dialog looks refused, and would
// be sent again.
func (t *tab) perform(ctx context.Context, actions []object) error {
	return t.main.at(ctx, func(s *session) error {
		for s.answerDialog(ctx) {
		}
		err := s.wire.Post(ctx, "/actions", object{"actions": actions}, nil)
		for s.answerDialog(ctx) {
		}
		if wire.Refused(err, "unexpected alert open") {
			return nil
		}
		return s.explain(err)
	})
}

// Insert implements browser.Tab.
func (t *tab) Insert(ctx context.Context, text string) error {
	evaluators := []script.Evaluator{t.main.evaluate}
	for _, f := range t.frames {
		evaluators = append(evaluators, f.evaluate)
	}
	return script.InsertText(ctx, evaluators, text)
}

// Screenshot implements browser.Tab.
func (t *tab) Screenshot(ctx context.Context) (png []byte, err error) {
	err = t.main.at(ctx, func(s *session) error { return s.get(ctx, "/screenshot", &png) })
	return png, err
}

// Activity implements browser.Tab.
func (t *tab) Activity() browser.Activity {
	t.session.mu.Lock()
	defer t.session.mu.Unlock()
	a := t.main.activity
	a.Navigating = time.Now().Before(t.leavingUntil)
	for _, f := range t.frames {
		a.Pending, a.Failed = slices.Concat(a.Pending, f.activity.Pending), slices.Concat(a.Failed, f.activity.Failed)
		if f.activity.LastTraffic.After(a.LastTraffic) {
			a.LastTraffic = f.activity.LastTraffic
		}
	}
	return a
}

// Activate implements browser.Tab. Switching to a window brings it to the front.
func (t *tab) Activate(ctx context.Context) error {
	return t.main.at(ctx, func(*session) error { return nil })
}

// Close implements browser.Tab.
func (t *tab) Close(ctx context.Context) error {
	return t.main.at(ctx, func(s *session) error {
		defer func() { s.window = nil }()
		return s.command(ctx, func() error { return s.wire.Delete(ctx, "/window") })
	})
}
