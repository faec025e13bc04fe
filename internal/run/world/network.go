// Package world keeps what a scenario has set up around its pages: mocked, delayed and blocked requests, and a fake
// clock. It also reads the clipboard.
package world

import (
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/plan"
)

// Rule is one step's instruction to mock, delay or block some requests.
type Rule struct {
	// Method is empty for any, and URL is a pattern.
	Method, URL string
	Fate        browser.Fate
	// Step made the rule.
	Step *plan.Step

	pattern     pattern
	used, ended bool
}

// String names the requests.
func (r *Rule) String() string { return strings.TrimSpace(r.Method + " " + r.URL) }

func (r *Rule) fits(request browser.Request) bool {
	return !r.ended && (r.Method == "" || r.Method == request.Method) && r.pattern.matches(request.URL)
}

// mostRemembered bounds the lists of requests, for a page that polls.
const mostRemembered = 500

// Network decides the requests of all a scenario's browser contexts. The zero value lets each through.
type Network struct {
	mu    sync.Mutex
	rules []*Rule
	// decided are the latest requests, each with the time at which it was put to the rules.
	decided []decided
}

type decided struct {
	browser.Request
	// staged is true if its outcome was the scenario's doing, and not the server's.
	staged bool
}

// Add puts a rule in force. If several rules match a request, the newest mock or block wins, after the newest delay.
func (n *Network) Add(rule Rule) {
	n.mu.Lock()
	defer n.mu.Unlock()
	rule.pattern = compile(rule.URL)
	n.rules = append(n.rules, &rule)
}

// End takes the rules for an address out of force, or all of them if it is empty, and says how many there were.
func (n *Network) End(method, address string) (count int) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, rule := range n.rules {
		if !rule.ended && (address == "" || rule.URL == address) && (method == "" || rule.Method == "" || rule.Method == method) {
			rule.ended, count = true, count+1
		}
	}
	return count
}

// Decide says what to do with a request. offline is true if the context that made it has been put offline.
func (n *Network) Decide(request browser.Request, offline bool) browser.Fate {
	n.mu.Lock()
	defer n.mu.Unlock()
	fate, isReal := browser.Fate{Fail: offline}, request.Kind != browser.Preflight
	for _, rule := range slices.Backward(n.rules) {
		switch {
		case offline || !rule.fits(request):
			continue
		case rule.Fate.Delay > 0 && fate.Delay == 0 && isReal:
			fate.Delay = rule.Fate.Delay
		case rule.Fate.Delay == 0 && fate.Reply == nil && !fate.Fail:
			fate.Reply, fate.Fail = rule.Fate.Reply, rule.Fate.Fail
		default:
			continue
		}
		rule.used = rule.used || isReal || fate.Fail
	}
	request.Started = time.Now()
	n.decided = append(slices.Delete(n.decided, 0, max(len(n.decided)+1-mostRemembered, 0)), decided{request, fate.Fail || fate.Reply != nil})
	return fate
}

// Staged reports whether a request was mocked or blocked by the scenario, so that its outcome is not the server's.
func (n *Network) Staged(request browser.Request) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	// The same address may have been requested both with and without a mock, so take the decision nearest in time.
	var nearest *decided
	apart := func(d *decided) time.Duration { return d.Started.Sub(request.Started).Abs() }
	for i := range n.decided {
		if d := &n.decided[i]; d.Method == request.Method && d.URL == request.URL && (nearest == nil || apart(d) < apart(nearest)) {
			nearest = d
		}
	}
	return nearest != nil && nearest.staged
}

// Unused lists the rules that no request has matched. open is true if one of them is a mock or delay that is still in
// force.
func (n *Network) Unused() (unused []Rule, open bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, rule := range n.rules {
		if !rule.used {
			unused, open = append(unused, *rule), open || !rule.ended && !rule.Fate.Fail
		}
	}
	return unused, open
}

// Requested lists the last few addresses from which the pages asked for data.
func (n *Network) Requested() (lines []string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, d := range slices.Backward(n.decided) {
		place, _, _ := strings.Cut(d.URL, "?")
		if line := d.Method + " " + place; d.Kind == browser.DataRequest && len(lines) < 8 && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	slices.Reverse(lines)
	return lines
}
