package page

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/darn/darn/internal/browser"
)

const (
	// streamAge is when a response that has begun but not ended counts as a stream.
	streamAge = 1500 * time.Millisecond
	// pollRepeats is how often a request comes again, with no input between, to count as polling.
	pollRepeats = 3
)

// Traffic tells a page's requests for its content from its streams and polls.
type Traffic struct {
	repeats    map[string][]time.Time
	background map[string]bool
}

var digits = regexp.MustCompile(`\d{6,}|0\.\d+`)

// Awaited returns a pending request that the page's content depends on, if there is one
// younger than oldest. A GET that is older than longPoll is taken for a long poll.
func (t *Traffic) Awaited(pending []browser.Request, kinds []browser.RequestKind, oldest, longPoll time.Duration) *browser.Request {
	if t.repeats == nil {
		t.repeats, t.background = map[string][]time.Time{}, map[string]bool{}
	}
	for i, request := range pending {
		path, _, _ := strings.Cut(request.URL, "?")
		key, age := request.Method+digits.ReplaceAllString(request.URL, ""), time.Since(request.Started)
		if request.Kind == browser.DataRequest {
			if seen := t.repeats[key]; len(seen) == 0 || request.Started.Sub(seen[len(seen)-1]) > 20*time.Millisecond {
				t.repeats[key] = append(seen, request.Started)
			}
			if age > longPoll && request.Method == "GET" {
				t.background[path] = true
			}
			if t.background[path] || len(t.repeats[key]) >= pollRepeats || request.Status != 0 && age > streamAge {
				continue
			}
		}
		if age < oldest && slices.Contains(kinds, request.Kind) {
			return &pending[i]
		}
	}
	return nil
}
