package track

import (
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/darn/darn/internal/browser"
)

// maxPending bounds the pending requests. At that number, those older than a minute are forgotten: their end was
// probably never reported.
const maxPending = 2000

// cancelled fits what Chromium, Firefox and WebKit say of a request that was called off.
var cancelled = regexp.MustCompile(`(?i)abort|cancel|interrupted`)

type request struct {
	browser.Request
	frame *frame
	entry *browser.Entry
	// load is the navigation whose document this fetches, if any.
	load *load
}

// Activity implements browser.Tab.
func (t *Tab) Activity() browser.Activity {
	t.mu.Lock()
	defer t.mu.Unlock()
	main := t.frames[0]
	a := browser.Activity{
		Status: main.document.status, LoadError: browser.Explain(main.document.failure), LastTraffic: t.lastTraffic,
		Failed: slices.Clone(t.failed), Console: slices.Clone(t.console),
	}
	if t.err != nil {
		return a
	}
	a.Navigating = main.next != nil || time.Now().Before(main.leavingUntil)
	for _, r := range t.pending {
		a.Pending = append(a.Pending, r.Request)
	}
	slices.SortFunc(a.Pending, func(x, y browser.Request) int { return x.Started.Compare(y.Started) })
	return a
}

// Request notes that a frame has sent a request. One for its document begins a navigation.
func (t *Tab) Request(id, frameID any, kind browser.RequestKind, method, url string) {
	if !strings.HasPrefix(url, "http") || kind != browser.DocumentRequest && strings.HasSuffix(url, "/favicon.ico") {
		return
	}
	t.update(frameID, func(f *frame) {
		if len(t.pending) >= maxPending {
			maps.DeleteFunc(t.pending, func(_ any, r *request) bool { return r.load == nil && time.Since(r.Started) > time.Minute })
		}
		r := &request{Request: browser.Request{Kind: kind, Method: method, URL: url, Started: time.Now()}, frame: f, entry: t.journal.Sent(kind, method, url)}
		if kind == browser.DocumentRequest {
			// This request replaces any earlier one for the document, such as one that was redirected.
			maps.DeleteFunc(t.pending, func(_ any, old *request) bool { return old.load != nil && old.load == f.next })
			f.begin(url)
			r.load = f.next
		}
		t.pending[id] = r
		t.touch(r)
	})
}

func (t *Tab) touch(r *request) {
	if r.Kind == browser.ScriptRequest || r.Kind == browser.DataRequest {
		t.lastTraffic = time.Now()
	}
}

func (t *Tab) updateRequest(id any, change func(*request)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if r := t.pending[id]; r != nil {
		change(r)
		t.journal.Answered(r.entry, r.Status, r.Error)
		t.touch(r)
		t.notify()
	}
}

// Response notes that a request's headers have come.
func (t *Tab) Response(id any, status int, contentType string) {
	t.updateRequest(id, func(r *request) {
		if r.Status == status {
			return
		}
		if r.Status = status; status >= http.StatusBadRequest {
			t.failed = appendRecent(t.failed, r.Request)
		}
		if r.load != nil {
			r.load.status = status
			if r.load == r.frame.next && (status == http.StatusNoContent || status == http.StatusResetContent) {
				t.drop(r.frame)
			}
		} else if strings.HasPrefix(contentType, "text/event-stream") || strings.HasPrefix(contentType, "multipart/x-mixed-replace") {
			delete(t.pending, id)
		}
	})
}

// End notes that a request is over, with the browser's error if it failed.
func (t *Tab) End(id any, failure string) {
	t.updateRequest(id, func(r *request) {
		delete(t.pending, id)
		navigating := r.load != nil && r.load == r.frame.next
		switch {
		case failure == "":
		case cancelled.MatchString(failure):
			if navigating {
				t.drop(r.frame)
			}
		default:
			if r.Error = failure; r.Status < http.StatusBadRequest {
				t.failed = appendRecent(t.failed, r.Request)
			}
			if navigating {
				// The browser's error page takes the document's place.
				r.load.failure = failure
				t.commit(r.frame)
			}
		}
	})
}
