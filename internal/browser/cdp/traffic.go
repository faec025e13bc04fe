package cdp

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	proto "github.com/chromedp/cdproto/cdp"

	"github.com/darn/darn/internal/browser"
)

const (
	maxPending = 2000
	// maxRecent bounds the lists of failed requests and console errors.
	maxRecent = 20

	// The browser reports the end of a no-store fetch only when the page reads its body, which may be never. So such a
	// fetch counts as over when all of its Content-Length has come or, with no length, after unreadUnstored with no
	// data. Any other silent fetch is more likely to be slow, and gets unreadOther.
	unreadUnstored = 500 * time.Millisecond
	unreadOther    = 5 * time.Second
)

// requestKinds leaves out sockets, streams, media, beacons, icons and prefetches.
var requestKinds = map[string]browser.RequestKind{
	"Document": browser.DocumentRequest,
	"Script":   browser.ScriptRequest, "Stylesheet": browser.ScriptRequest,
	"Fetch": browser.DataRequest, "XHR": browser.DataRequest,
	"Image": browser.OtherRequest, "Font": browser.OtherRequest,
}

// traffic is kept for a whole tab, because a request may start in one host and end in another.
type traffic struct {
	pending map[string]*request
	failed  []browser.Request
	sent    []*browser.SentRequest
	last    time.Time
	journal browser.Journal
}

type request struct {
	browser.Request
	frame  *frame
	loader string
	sent   *browser.SentRequest
	entry  *browser.Entry
	// patience, if set, is how long the request may be silent and still count as pending. heard is when its headers or
	// data last came.
	patience time.Duration
	heard    time.Time
	// remaining is how many bytes of a body that may go unread are yet to come, if that is known.
	remaining int64
	arrived   bool
}

// unread reports whether the request is over in all but name: the page has not read its body.
func (r *request) unread() bool {
	return r.arrived || r.patience > 0 && time.Since(r.heard) > r.patience
}

// Activity implements browser.Tab.
func (t *tab) Activity() browser.Activity {
	t.mu.Lock()
	defer t.mu.Unlock()
	document := t.main.document
	a := browser.Activity{
		Status: document.status, LastTraffic: t.traffic.last,
		Failed: slices.Clone(t.traffic.failed), Console: slices.Clone(t.console),
	}
	if document.errorPage {
		a.LoadError = cmp.Or(browser.Explain(document.failure), "the page could not be loaded")
	}
	if t.err != nil {
		return a
	}
	a.Navigating = t.main.navigating()
	for _, r := range t.traffic.pending {
		if !r.unread() {
			a.Pending = append(a.Pending, r.Request)
		}
	}
	slices.SortFunc(a.Pending, func(x, y browser.Request) int { return x.Started.Compare(y.Started) })
	return a
}

// forget drops a frame's requests, except those of the document with this loader
// and of the navigation under way.
func (t *traffic) forget(f *frame, loader string) {
	for id, r := range t.pending {
		if r.frame == f && (f.removed || r.loader != loader && f.navigationFor(id) == nil) {
			delete(t.pending, id)
		}
	}
}

func (t *traffic) touch(r *request) {
	if r.Kind == browser.ScriptRequest || r.Kind == browser.DataRequest {
		t.last = time.Now()
	}
}

func (t *traffic) makeRoom() {
	oldest := ""
	for id, r := range t.pending {
		// Navigations depend on the requests for their documents.
		if r.Kind != browser.DocumentRequest && (oldest == "" || r.Started.Before(t.pending[oldest].Started)) {
			oldest = id
		}
	}
	delete(t.pending, oldest)
}

// navigationFor returns the navigation whose document the request with this id fetches.
func (f *frame) navigationFor(id string) *navigation {
	if f.next != nil && f.next.loader == id {
		return f.next
	}
	if f.document.loader == id {
		return f.document
	}
	return nil
}

func (h *host) onRequest(e *struct {
	ID      string        `json:"requestId"`
	Loader  string        `json:"loaderId"`
	Frame   proto.FrameID `json:"frameId"`
	Type    string        `json:"type"`
	Request struct {
		URL    string `json:"url"`
		Method string `json:"method"`
		Body   string `json:"postData"`
	} `json:"request"`
	Redirect struct {
		Status int `json:"status"`
	} `json:"redirectResponse"`
}) {
	t, f, address := &h.tab.traffic, h.tab.frames[e.Frame], e.Request.URL
	kind, wanted := requestKinds[e.Type]
	// A worker's script has no loader, and its request ends where we do not listen.
	if !wanted || f == nil || e.Loader == "" || strings.HasPrefix(address, "data:") ||
		kind == browser.OtherRequest && strings.HasSuffix(address, "/favicon.ico") {
		return
	}
	if kind == browser.DocumentRequest && e.ID == e.Loader {
		f.begin(e.Loader, address)
	}
	r := t.pending[e.ID] // A redirect keeps the id.
	if r == nil {
		if len(t.pending) >= maxPending {
			t.makeRoom()
		}
		r = &request{Request: browser.Request{Kind: kind, Started: time.Now()}, frame: f, loader: e.Loader}
		t.pending[e.ID] = r
	}
	r.Method, r.URL = e.Request.Method, address
	t.record(r, e.Request.Body, e.Redirect.Status)
	t.touch(r)
}

func (h *host) onResponse(e *struct {
	ID       string `json:"requestId"`
	Type     string `json:"type"`
	Response struct {
		Status  int    `json:"status"`
		Mime    string `json:"mimeType"`
		Headers struct {
			Cache    string `json:"cache-control,case:ignore"`
			Length   string `json:"content-length,case:ignore"`
			Encoding string `json:"content-encoding,case:ignore"`
		} `json:"headers"`
	} `json:"response"`
}) {
	t := &h.tab.traffic
	r := t.pending[e.ID]
	if r == nil {
		return
	}
	r.Status, r.heard = e.Response.Status, time.Now()
	t.noteOutcome(r)
	if n := r.frame.navigationFor(e.ID); n != nil {
		n.status = r.Status
	}
	if r.Status >= http.StatusBadRequest {
		t.failed = appendRecent(t.failed, r.Request)
	}
	t.touch(r)
	switch mime, headers := e.Response.Mime, e.Response.Headers; {
	case mime == "text/event-stream", mime == "multipart/x-mixed-replace":
		delete(t.pending, e.ID)
	case e.Type == "Fetch" && strings.Contains(headers.Cache, "no-store"):
		r.patience = unreadUnstored
		if length, err := strconv.ParseInt(headers.Length, 10, 64); err == nil && headers.Encoding == "" {
			r.patience, r.remaining, r.arrived = unreadOther, length, length == 0
		}
	case e.Type == "Fetch":
		r.patience = unreadOther
	}
}

func (h *host) onData(e *struct {
	ID     string `json:"requestId"`
	Length int64  `json:"dataLength"`
}) {
	r := h.tab.traffic.pending[e.ID]
	if r == nil {
		return
	}
	r.heard = time.Now()
	if r.remaining > 0 {
		r.remaining -= e.Length
		r.arrived = r.remaining <= 0
	}
	if r.arrived {
		h.tab.traffic.touch(r)
	}
}

func (h *host) onRequestEnded(e *struct {
	ID       string `json:"requestId"`
	Error    string `json:"errorText"`
	Canceled bool   `json:"canceled"`
	Blocked  string `json:"blockedReason"`
}) {
	t := &h.tab.traffic
	r := t.pending[e.ID]
	if r == nil {
		return
	}
	delete(t.pending, e.ID)
	t.touch(r)
	if r.Error = e.Error; r.Error == "" && e.Blocked != "" {
		r.Error = "blocked: " + e.Blocked
	}
	t.noteOutcome(r)
	canceled := e.Canceled || r.Error == aborted
	if r.Error != "" && !canceled && r.Status < http.StatusBadRequest {
		t.failed = appendRecent(t.failed, r.Request)
	}
	if n := r.frame.navigationFor(e.ID); n != nil {
		n.failure = r.Error
		// Any other failure goes on to commit an error page.
		if canceled && n == r.frame.next {
			r.frame.finish()
		}
	}
}

func appendRecent[T any](list []T, item T) []T {
	if len(list) >= maxRecent {
		list = slices.Delete(list, 0, 1)
	}
	return append(list, item)
}
