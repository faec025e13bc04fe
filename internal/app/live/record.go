package live

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/run/page"
)

const (
	// pause is how long the person must be idle before the page is read for checks to offer.
	pause = 250 * time.Millisecond
	// lastClickWait is how long Stop waits for the page to react to the last input, which decides whether a doubtful
	// click is kept.
	lastClickWait = 700 * time.Millisecond
)

// Update is the current state of a recording.
type Update struct {
	// Lines are all that have been recorded. What the person does next may change or merge the last few.
	Lines []string
	// Typing is true while the last line is that of a field that may get more text.
	Typing bool
	// Offers are suggested checks of what the person's last action changed. Each is true now, and may be passed to Add.
	Offers []string
	// Notes are new things that the person should know.
	Notes []string
	// Pointing is true while a click records a check of the element, and does not reach the page.
	Pointing bool
	// Tab is the one that the person last acted in.
	Tab browser.Tab
}

// Listener follows a recording.
type Listener struct {
	// Update is called on each change, from one goroutine at a time. It must not call the recording.
	Update func(Update)
	// Ask, if set, answers the browser's own dialogs, for a person who cannot see its window. It may take its time.
	Ask func(browser.Dialog) browser.Answer
}

// Recording writes down what a person does in a session's page. Its methods are safe for concurrent
// use. The session's own must not be used until it has stopped.
type Recording struct {
	session  *Session
	listener Listener
	unwatch  func()
	// wake says that there is work in the queue, and done that the goroutine which does it has ended.
	wake, done chan struct{}

	mu    sync.Mutex
	queue []func(context.Context)
	// interrupt ends the search for checks to offer.
	interrupt context.CancelFunc

	// The rest belongs to that goroutine.
	transcript
	// published is the last Update that the listener got.
	now, published Update
	tabs           map[browser.Tab]int
	offerBaseline  offerBaseline
	// actedAt is when the person last acted. stale is true until checks have been offered for that.
	actedAt        time.Time
	stale, stopped bool
	// traversing is true if the page's own script asked for the next move back or forward, which must then not be
	// recorded.
	traversing bool
}

// Record begins to write down what a person does, from the page as it is. With no page yet, it opens
// the app, which is the first line. The recording outlives ctx, and must be stopped.
func (s *Session) Record(ctx context.Context, listener Listener) (*Recording, error) {
	fresh := s.page == nil
	if err := s.open(ctx); err != nil {
		return nil, err
	}
	r := &Recording{
		session: s, listener: listener, wake: make(chan struct{}, 1), done: make(chan struct{}), interrupt: func() {},
		tabs: map[browser.Tab]int{}, now: Update{Tab: s.page.Tab()}, offerBaseline: offerBaseline{before: run.Blank()}, stale: true,
	}
	open, err := s.page.Tabs(ctx)
	if err != nil {
		return nil, err
	}
	for i, tab := range open {
		r.tabs[tab] = i + 1
	}
	r.transcript = transcript{firstTab: r.tabs[s.page.Tab()], refer: s.draft.ReferToPassword}
	see := func(sighting browser.Sighting) { r.enqueue(func(ctx context.Context) { r.see(ctx, sighting) }) }
	if r.unwatch, err = s.page.Watch(ctx, browser.Watcher{See: see, Ask: listener.Ask}); err != nil {
		return nil, err
	}
	if fresh && s.draft.Settings.URL != "" {
		if failure := s.page.Visit(ctx, s.draft.Settings.URL); failure != nil {
			r.unwatch()
			return nil, failure
		}
	}
	go r.work(context.WithoutCancel(ctx))
	return r, nil
}

func (r *Recording) enqueue(task func(context.Context)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.queue = append(r.queue, task)
	r.interrupt()
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

// do queues a task and waits for it to finish, or for the recording to end.
func (r *Recording) do(task func(context.Context)) {
	finished := make(chan struct{})
	r.enqueue(func(ctx context.Context) {
		defer close(finished)
		task(ctx)
	})
	select {
	case <-finished:
	case <-r.done:
	}
}

// drain runs the queued tasks. It returns a context that is cancelled when the next task is queued.
func (r *Recording) drain(ctx context.Context) context.Context {
	for {
		r.mu.Lock()
		tasks := r.queue
		if r.queue = nil; len(tasks) == 0 {
			defer r.mu.Unlock()
			r.interrupt()
			ctx, r.interrupt = context.WithCancel(ctx)
			return ctx
		}
		r.mu.Unlock()
		for _, task := range tasks {
			task(ctx)
		}
	}
}

func (r *Recording) work(ctx context.Context) {
	defer close(r.done)
	for {
		idle := r.drain(ctx)
		r.publish()
		if open, err := r.session.page.Tabs(ctx); r.stopped || err != nil || len(open) == 0 {
			break
		}
		select {
		case <-r.wake:
		case <-time.After(pause):
			r.offer(idle)
		}
	}
	r.unwatch()
	r.drain(ctx)
	r.stopped, r.now.Offers, r.now.Pointing = true, nil, false
	r.publish()
	for _, text := range r.now.Lines {
		r.session.lines = append(r.session.lines, line{text: text})
	}
}

// Done is closed when the recording has ended, as it does when the person closes the last tab.
func (r *Recording) Done() <-chan struct{} { return r.done }

// Stop ends the recording, and returns its lines. They have joined those of the session.
func (r *Recording) Stop() []string {
	r.do(func(ctx context.Context) {
		if n := len(r.entries); n > 0 && (r.entries[n-1].Doubtful || r.entries[n-1].is(plan.Upload, plan.Type)) {
			_ = page.Pause(ctx, lastClickWait-time.Since(r.actedAt))
		}
		r.session.page.SetPointing(ctx, false)
		r.stopped = true
	})
	<-r.done
	return r.now.Lines
}

// Point sets whether the next click records a check of the element, in place of a click. A click with the Alt key
// always does.
func (r *Recording) Point(on bool) {
	r.do(func(ctx context.Context) { r.point(ctx, on) })
}

func (r *Recording) point(ctx context.Context, on bool) {
	r.session.page.SetPointing(ctx, on)
	r.now.Pointing = on
}

// Undo forgets the last step and returns it, or "" if there is none. It leaves the page as it is.
func (r *Recording) Undo() (forgotten string) {
	r.do(func(context.Context) {
		before := r.lines(true)
		r.undo()
		forgotten = strings.Join(before[min(len(r.lines(true)), len(before)):], "; ")
	})
	return forgotten
}

// Tabs lists the open tabs, oldest first.
func (r *Recording) Tabs(ctx context.Context) ([]browser.Tab, error) { return r.session.page.Tabs(ctx) }

// Add records one of the offers, or else tries a line that only looks at the page, and records it if it holds.
// The failure says why it was not recorded.
func (r *Recording) Add(text string) *plan.Failure {
	failure := &plan.Failure{Cause: plan.CauseInput, Message: "the recording has ended"}
	r.do(func(ctx context.Context) {
		if failure = nil; !slices.Contains(r.now.Offers, text) {
			failure = r.session.check(ctx, text)
		}
		if failure == nil {
			r.add(entry{text: text, tab: r.tabs[r.now.Tab]})
		}
	})
	return failure
}

// check performs a line that sends no input, and does not keep it.
func (s *Session) check(ctx context.Context, text string) *plan.Failure {
	steps, _, err := s.read(text, nil)
	if err != nil {
		return AsFailure(err)
	}
	for _, action := range (&plan.Scenario{Steps: steps}).Actions() {
		if !slices.Contains([]plan.Verb{plan.Verify, plan.Remember, plan.Wait, plan.Screenshot}, action.Verb) {
			return &plan.Failure{Cause: plan.CauseInput, Message: "only a check can be typed during a recording", Hint: "Do the action in the page."}
		}
	}
	s.hurry(text)
	return s.perform(ctx, steps, nil).Failure
}

// publish tells the listener of any change.
func (r *Recording) publish() {
	was := r.published
	r.now.Lines = r.lines(r.stopped)
	for i, text := range r.now.Lines {
		r.now.Lines[i] = r.session.draft.WithoutEchoes(text)
	}
	last := r.lastSure()
	r.now.Typing = !r.stopped && last != nil && last.is(plan.Type) && !last.Secret
	same := slices.Equal(was.Lines, r.now.Lines) && slices.Equal(was.Offers, r.now.Offers) &&
		was.Typing == r.now.Typing && was.Pointing == r.now.Pointing && was.Tab == r.now.Tab
	if r.listener.Update != nil && (!same || len(r.now.Notes) > 0) {
		r.listener.Update(r.now)
	}
	r.published, r.now.Notes = r.now, nil
}

func (r *Recording) note(format string, args ...any) {
	r.now.Notes = append(r.now.Notes, fmt.Sprintf(format, args...))
}
