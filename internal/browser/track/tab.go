// Package track keeps the state of a tab from the events that WebDriver BiDi and
// Playwright report, so that asking for it costs no round trip. Frames and requests
// are known by any comparable value that the back end chooses.
package track

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/darn/darn/internal/browser"
)

const (
	// maxRecent bounds the lists of failed requests and console errors.
	maxRecent = 20
	// answerGrace is how long a call may still be answered once its document is going.
	answerGrace = 250 * time.Millisecond
)

var (
	errNavigating = fmt.Errorf("%w: a new document is on its way", browser.ErrStale)
	errGone       = fmt.Errorf("%w: the document has gone", browser.ErrStale)
)

// Tab is the state of one tab: its frames, navigations, requests and console. It is safe for use from any goroutine.
type Tab struct {
	mu sync.Mutex
	// frames has the main frame first, and parents before children.
	frames []*frame
	// changed is closed, and replaced, whenever something that can be awaited changes.
	changed chan struct{}
	err     error

	// moves counts the navigations that have ended, and outcome is the main frame's latest.
	moves   int
	outcome load

	pending     map[any]*request
	failed      []browser.Request
	lastTraffic time.Time
	console     []string
	journal     browser.Journal
}

type frame struct {
	id     any
	value  browser.Frame
	parent *frame
	// document is on show, and next is on its way.
	document, next *load
	// leavingUntil makes the frame count as navigating between beforeunload and the browser's own event.
	leavingUntil time.Time
}

// New returns a tab with only its main frame.
func New(id any, main browser.Frame) *Tab {
	return &Tab{frames: []*frame{{id: id, value: main, document: &load{}}}, changed: make(chan struct{}), pending: map[any]*request{}}
}

func (t *Tab) find(id any) *frame {
	if at := slices.IndexFunc(t.frames, func(f *frame) bool { return f.id == id }); at >= 0 {
		return t.frames[at]
	}
	return nil
}

// update changes a frame, if it is still there, and wakes those who wait.
func (t *Tab) update(id any, change func(*frame)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if f := t.find(id); f != nil {
		change(f)
		t.notify()
	}
}

func (t *Tab) notify() {
	close(t.changed)
	t.changed = make(chan struct{})
}

// Frame returns the frame with this id, or nil.
func (t *Tab) Frame(id any) browser.Frame {
	t.mu.Lock()
	defer t.mu.Unlock()
	if f := t.find(id); f != nil {
		return f.value
	}
	return nil
}

// Frames implements browser.Tab.
func (t *Tab) Frames(context.Context) ([]browser.Frame, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.err != nil {
		return nil, t.err
	}
	all := make([]browser.Frame, len(t.frames))
	for i, f := range t.frames {
		all[i] = f.value
	}
	return all, nil
}

// Attach adds a frame below another.
func (t *Tab) Attach(parent, id any, value browser.Frame) {
	t.update(parent, func(above *frame) {
		if t.find(id) == nil {
			t.frames = append(t.frames, &frame{id: id, value: value, parent: above, document: &load{}})
		}
	})
}

// Detach removes a frame and those below it.
func (t *Tab) Detach(id any) {
	t.update(id, func(f *frame) {
		if f.parent != nil {
			t.remove(f)
		}
	})
}

func (t *Tab) remove(gone *frame) {
	t.removeChildren(gone)
	t.frames = slices.DeleteFunc(t.frames, func(f *frame) bool { return f == gone })
	maps.DeleteFunc(t.pending, func(_ any, r *request) bool { return r.frame == gone })
}

func (t *Tab) removeChildren(parent *frame) {
	for _, f := range slices.Clone(t.frames) {
		if f.parent == parent {
			t.remove(f)
		}
	}
}

// Fail makes pending and later calls return err.
func (t *Tab) Fail(err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.err == nil {
		t.err = err
		t.notify()
	}
}

// Err says why the tab can no longer be used, if it cannot.
func (t *Tab) Err() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.err
}

// Journal implements browser.Journaler.
func (t *Tab) Journal() *browser.Journal { return &t.journal }

// Log notes a console message. An uncaught exception has the level "error".
func (t *Tab) Log(level, text string) {
	// Cut at a space: a cut within a word could leave part of a secret, which the redactor would not recognise.
	const longest = 500
	if len(text) > longest {
		text = text[:strings.LastIndexAny(text[:longest], " \n")+1] + "…"
	}
	if t.journal.Message(level, text); level != "error" {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.console = appendRecent(t.console, text)
}

func appendRecent[T any](list []T, item T) []T {
	return append(list[max(0, len(list)-maxRecent+1):], item)
}

// await returns once ready, which runs with the lock held, is true.
func (t *Tab) await(ctx context.Context, ready func() bool) error {
	for {
		t.mu.Lock()
		done, err, changed := ready(), t.err, t.changed
		t.mu.Unlock()
		if err != nil || done {
			return err
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// InDocument runs a call about a frame's document. Browsers hold such calls back
// during a navigation, or never answer them, so it gives up with ErrStale then.
func (t *Tab) InDocument(ctx context.Context, id any, call func(context.Context) error) error {
	var document *load
	trouble := func() error {
		f := t.find(id)
		switch {
		case t.err != nil:
			return t.err
		case f == nil || document != nil && f.document != document:
			return errGone
		case f.next != nil || t.frames[0].next != nil:
			return errNavigating
		}
		document = f.document
		return nil
	}
	locked := func() error {
		t.mu.Lock()
		defer t.mu.Unlock()
		return trouble()
	}
	if err := locked(); err != nil {
		return err
	}
	watched, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go func() {
		var why error
		_ = t.await(watched, func() bool { why = trouble(); return why != nil })
		select {
		case <-watched.Done():
		case <-time.After(answerGrace):
			cancel(why)
		}
	}()
	err := call(watched)
	switch {
	case err == nil || ctx.Err() != nil:
		return err
	case watched.Err() != nil:
		return context.Cause(watched)
	}
	if why := locked(); why != nil {
		return why
	}
	return err
}

// Deliver sends input. Input that closes its tab or replaces the document may never
// be acknowledged, but it did arrive.
func (t *Tab) Deliver(ctx context.Context, send func() error) error {
	t.mu.Lock()
	before, err := t.moves, t.err
	t.mu.Unlock()
	if err != nil {
		return err
	}
	if err = send(); err == nil || ctx.Err() != nil {
		return err
	}
	soon, cancel := context.WithTimeout(ctx, eventDelay)
	defer cancel()
	switch why := t.await(soon, func() bool { return t.moves != before || t.frames[0].next != nil }); {
	case why == nil:
		return errGone
	case soon.Err() == nil:
		return why
	}
	return err
}
