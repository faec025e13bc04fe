package browser

import (
	"slices"
	"sync"
	"time"
)

// mostEntries bounds a journal. The oldest entries go first.
const mostEntries = 2000

// Journaler is a Tab that remembers when it made each request and wrote to its console.
type Journaler interface {
	Journal() *Journal
}

// Journal lists what a tab did, for a trace. The zero value is ready, and it is safe for concurrent use.
type Journal struct {
	mu      sync.Mutex
	entries []*Entry
}

// Entry is a console message if it has a Level, and else a request. Started is when either happened.
type Entry struct {
	Request
	// Ended is when a request's response began, or it failed.
	Ended time.Time
	// Level is the console's own word, such as "log", "warning" or "error".
	Level, Text string
}

// Message notes a console message.
func (j *Journal) Message(level, text string) {
	j.add(&Entry{Request: Request{Started: time.Now()}, Level: level, Text: text})
}

// Sent notes a request, and returns the entry to give to Answered.
func (j *Journal) Sent(kind RequestKind, method, url string) *Entry {
	return j.add(&Entry{Request: Request{Kind: kind, Method: method, URL: url, Started: time.Now()}})
}

// Answered notes what has become of a request.
func (j *Journal) Answered(entry *Entry, status int, failure string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if entry.Status, entry.Error = status, failure; entry.Ended.IsZero() {
		entry.Ended = time.Now()
	}
}

func (j *Journal) add(entry *Entry) *Entry {
	j.mu.Lock()
	defer j.mu.Unlock()
	if len(j.entries) == mostEntries {
		j.entries = slices.Delete(j.entries, 0, mostEntries/4)
	}
	j.entries = append(j.entries, entry)
	return entry
}

// Entries returns a copy of the entries, oldest first.
func (j *Journal) Entries() []Entry {
	j.mu.Lock()
	defer j.mu.Unlock()
	all := make([]Entry, len(j.entries))
	for i, entry := range j.entries {
		all[i] = *entry
	}
	return all
}
