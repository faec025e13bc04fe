package cdp

import (
	"slices"
	"time"

	"github.com/darn/darn/internal/browser"
)

const (
	maxSent = 200
	// longestSentBody keeps a page that uploads much from filling the memory.
	longestSentBody = 64 << 10
)

// Requests implements browser.Recorder.
func (t *tab) Requests() []browser.SentRequest {
	t.mu.Lock()
	defer t.mu.Unlock()
	all := make([]browser.SentRequest, len(t.traffic.sent))
	for i, sent := range t.traffic.sent {
		all[i] = *sent
	}
	return all
}

// Journal implements browser.Journaler.
func (t *tab) Journal() *browser.Journal { return &t.traffic.journal }

// record notes a request or, with the status that redirected it, its next hop.
func (t *traffic) record(r *request, body string, redirected int) {
	if r.entry != nil {
		t.journal.Answered(r.entry, redirected, "")
	}
	r.entry = t.journal.Sent(r.Kind, r.Method, r.URL)
	if r.Kind != browser.DocumentRequest && r.Kind != browser.DataRequest {
		return
	}
	if r.sent != nil {
		r.sent.Status = redirected
	}
	if len(body) > longestSentBody {
		body = ""
	}
	r.sent = &browser.SentRequest{Request: browser.Request{Kind: r.Kind, Method: r.Method, URL: r.URL, Started: time.Now()}, Body: body}
	t.sent = append(slices.Delete(t.sent, 0, max(len(t.sent)+1-maxSent, 0)), r.sent)
}

// noteOutcome copies what has become of a request to its records.
func (t *traffic) noteOutcome(r *request) {
	t.journal.Answered(r.entry, r.Status, r.Error)
	if r.sent != nil {
		r.sent.Status, r.sent.Error = r.Status, r.Error
	}
}
