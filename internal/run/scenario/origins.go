package scenario

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/secret"
)

// Origins keeps a browser context on the origins that the user named, while a model chooses its steps.
type Origins struct {
	mu      sync.Mutex
	origins []string
	// refused is the last origin that a tab was kept from.
	refused string
}

// OriginOf is browser.OriginOf, but it also accepts blob: addresses.
func OriginOf(address string) string { return browser.OriginOf(strings.TrimPrefix(address, "blob:")) }

// Set allows only the origins of these addresses. With none, every origin is allowed.
func (o *Origins) Set(addresses []string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.origins, o.refused = nil, ""
	for _, address := range addresses {
		o.origins = append(o.origins, OriginOf(address))
	}
}

// Limited reports whether only some origins are allowed.
func (o *Origins) Limited() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return len(o.origins) > 0
}

// Allows reports whether an address may be visited. Allowing an http origin also allows its https form, since many
// sites redirect to that.
func (o *Origins) Allows(address string) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	origin := OriginOf(address)
	if len(o.origins) == 0 || origin == "" {
		return len(o.origins) == 0 || strings.HasPrefix(address, "about:")
	}
	return slices.Contains(o.origins, origin) || slices.Contains(o.origins, strings.Replace(origin, "https:", "http:", 1))
}

func (o *Origins) mayVisit(address string) bool {
	if o.Allows(address) {
		return true
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	o.refused = OriginOf(address)
	return false
}

// TakeRefused returns the last origin that a tab was kept from, and forgets it.
func (o *Origins) TakeRefused() (origin string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	origin, o.refused = o.refused, ""
	return origin
}

// gate returns the function that the browser asks before it loads each page. It is nil unless a model may choose steps
// in this scenario.
func (s *Attempt) gate() func(string) bool {
	if s.Origins.Limited() || slices.ContainsFunc(s.Scenario.Actions(), isGoal) {
		return s.Origins.mayVisit
	}
	return nil
}

// isGoal reports whether a model may choose the steps that perform an action.
func isGoal(action *plan.Action) bool {
	return action.Verb == plan.Explore || action.Verb == plan.Translate
}

// OutsideOrigins is the failure of a step that leads to an origin which is not allowed.
func OutsideOrigins(origin string) *plan.Failure {
	failure := fault.New(plan.CauseInput, "that leads to %s, an origin which the user did not name", origin)
	failure.Hint = "If the test is meant to go there, name that address in the instruction."
	return failure
}

// mayOpen refuses an Open that leaves the allowed origins, or that would put a secret in an address.
func (a *Action) mayOpen(ctx context.Context) error {
	if a.Verb != plan.Open || !a.Attempt.Origins.Limited() {
		return nil
	}
	address, err := a.Input.Resolve(ctx, a.ExpandedValue())
	if err != nil {
		return err
	}
	if !a.Attempt.Origins.Allows(address) {
		return OutsideOrigins(OriginOf(address))
	}
	for _, value := range a.Redactor.Values() {
		if secret.Distinctive(value) && strings.Contains(address, value) && !strings.Contains(a.Attempt.Job.URL, value) {
			return fault.New(plan.CauseInput, "a secret may not go into an address")
		}
	}
	return nil
}
