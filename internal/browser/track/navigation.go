package track

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"time"

	"github.com/darn/darn/internal/browser"
)

const (
	// eventDelay is how long after the reply to a command the events that it caused may still arrive.
	eventDelay = time.Second
	// leavingDelay is how long a frame counts as navigating after beforeunload, if no navigation follows.
	leavingDelay = 400 * time.Millisecond
)

// ErrNoMove means that a command to navigate was accepted and nothing followed.
var ErrNoMove = errors.New("the history has no such page")

// load is one navigation, and then the document that it brought.
type load struct {
	url     string
	status  int
	failure string
}

// Leaving notes that the page has fired beforeunload.
func (t *Tab) Leaving(id any) {
	t.update(id, func(f *frame) { f.leavingUntil = time.Now().Add(leavingDelay) })
}

// Begin notes that a frame has started for another document.
func (t *Tab) Begin(id any, url string) {
	t.update(id, func(f *frame) { f.begin(url) })
}

func (f *frame) begin(url string) {
	if f.next == nil {
		f.next = &load{}
	}
	*f.next = load{url: url}
}

// Answered reports whether the frame's navigation has had its response.
func (t *Tab) Answered(id any) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	f := t.find(id)
	return f != nil && f.next != nil && f.next.status != 0
}

// Commit notes that a frame's navigation has brought its document.
func (t *Tab) Commit(id any) { t.update(id, t.commit) }

func (t *Tab) commit(f *frame) {
	if f.next == nil {
		return
	}
	f.document = f.next
	t.removeChildren(f)
	maps.DeleteFunc(t.pending, func(_ any, r *request) bool { return r.frame == f && r.load != f.document })
	t.finish(f)
}

// Drop notes that a frame stays on its document, as after a download.
func (t *Tab) Drop(id any) { t.update(id, t.drop) }

func (t *Tab) drop(f *frame) {
	if f.next != nil {
		maps.DeleteFunc(t.pending, func(_ any, r *request) bool { return r.load == f.next })
	}
	t.finish(f)
}

// MovedWithin notes a step through the history that kept the document.
func (t *Tab) MovedWithin(id any) { t.update(id, func(*frame) { t.moves++ }) }

// Landed sets the status of a frame's document, for a response that came before the tab was being tracked.
func (t *Tab) Landed(id any, status int) { t.update(id, func(f *frame) { f.document.status = status }) }

func (t *Tab) finish(f *frame) {
	if f.parent == nil && f.next != nil {
		t.outcome = *f.next
	}
	f.next, f.leavingUntil = nil, time.Time{}
	t.moves++
}

// Move calls start, which asks for a navigation of the main frame, and returns as browser.Tab.Navigate does. The tab's
// events decide the result, since start also returns an error for a download or an empty reply.
func (t *Tab) Move(ctx context.Context, start func() error) error {
	t.mu.Lock()
	before, main, err := t.moves, t.frames[0], t.err
	t.outcome = load{}
	t.mu.Unlock()
	if err != nil {
		return err
	}
	refusal := start()
	soon, cancel := context.WithTimeout(ctx, eventDelay)
	defer cancel()
	silent := t.await(soon, func() bool { return t.moves != before || main.next != nil }) != nil
	var outcome load
	if err := t.await(ctx, func() bool { outcome = t.outcome; return main.next == nil }); err != nil {
		return err
	}
	switch {
	case outcome.status != 0:
		return nil
	case outcome.failure != "":
		return fmt.Errorf("%w: %s: %s", browser.ErrUnreachable, outcome.url, browser.Explain(outcome.failure))
	case refusal == nil && silent:
		return ErrNoMove
	}
	return refusal
}
