package run

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/secret"
)

// fence keeps a context on the origins that the user named while a model chooses its steps.
type fence struct {
	mu      sync.Mutex
	origins []string
	// refused is the last origin that a tab was kept from.
	refused string
}

// originOf is browser.OriginOf, for the pages that a script makes too.
func originOf(address string) string { return browser.OriginOf(strings.TrimPrefix(address, "blob:")) }

// raise confines the context to the origins of these addresses. With none, it is free.
func (f *fence) raise(addresses []string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.origins, f.refused = nil, ""
	for _, address := range addresses {
		f.origins = append(f.origins, originOf(address))
	}
}

func (f *fence) raised() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return len(f.origins) > 0
}

// admits reports whether an address is inside. A named site may move itself to https.
func (f *fence) admits(address string) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	origin := originOf(address)
	if len(f.origins) == 0 || origin == "" {
		return len(f.origins) == 0 || strings.HasPrefix(address, "about:")
	}
	return slices.Contains(f.origins, origin) || slices.Contains(f.origins, strings.Replace(origin, "https:", "http:", 1))
}

func (f *fence) mayVisit(address string) bool {
	if f.admits(address) {
		return true
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.refused = originOf(address)
	return false
}

func (f *fence) takeRefused() (origin string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	origin, f.refused = f.refused, ""
	return origin
}

// gate is what the browser asks before each page, in a scenario that a model may come to steer.
func (s *scene) gate() func(string) bool {
	if s.fence.raised() || slices.ContainsFunc(s.scenario.Actions(), func(a *plan.Action) bool { return a.Verb == plan.Explore }) {
		return s.fence.mayVisit
	}
	return nil
}

func outside(origin string) *plan.Failure {
	failure := fail(plan.CauseInput, "that leads to %s, an origin which the user did not name", origin)
	failure.Hint = "If the test is meant to go there, name that address in the instruction."
	return failure
}

// mayOpen refuses an Open that leaves the fence, or that would put a secret in an address.
func (a *act) mayOpen(ctx context.Context) error {
	if a.Verb != plan.Open || !a.fence.raised() {
		return nil
	}
	address, err := a.resolve(ctx, a.value())
	if err != nil {
		return err
	}
	if !a.fence.admits(address) {
		return outside(originOf(address))
	}
	for _, value := range a.Redactor.Values() {
		if secret.Distinctive(value) && strings.Contains(address, value) && !strings.Contains(a.job.url, value) {
			return fail(plan.CauseInput, "a secret may not go into an address")
		}
	}
	return nil
}

// keepInside fails if the last step tried to leave the fence. Where the back end
// could not hold a tab back, or the tab was opened for the purpose, it undoes that.
func (l *Live) keepInside(ctx context.Context) *plan.Failure {
	s := l.scene
	if !s.fence.raised() || l.settle(ctx) != nil {
		return nil
	}
	a := l.aside(plan.Action{})
	tabs, _ := a.openTabs(ctx)
	addresses := make([]string, len(tabs))
	for i, tab := range tabs {
		if where, err := newPage(tab, s.Timeout).where(ctx); err == nil {
			addresses[i] = where.URL
		}
	}
	refused := s.fence.takeRefused()
	for i, tab := range tabs {
		strayed := originOf(addresses[i]) != "" && !s.fence.admits(addresses[i])
		used := slices.ContainsFunc(s.tabs, func(p *page) bool { return p.tab == tab })
		// A tab that stays outside for all that is neither shown nor acted on.
		switch {
		case strayed && tab == s.page.tab:
			refused = originOf(addresses[i])
			_ = s.page.do(ctx, func(ctx context.Context) error { return tab.Go(ctx, -1) })
		case strayed && !used:
			refused = originOf(addresses[i])
			_ = s.page.do(ctx, tab.Close)
		case refused != "" && !used && originOf(addresses[i]) == "":
			_ = s.page.do(ctx, tab.Close)
		}
	}
	if refused != "" {
		return outside(refused)
	}
	return nil
}

// views lists the visible frames that are inside the fence, and gives the origins of the others.
func (l *Live) views(ctx context.Context) (inside []view, foreign map[place]string, err error) {
	s := l.scene
	all, err := s.page.views(ctx)
	if err != nil || !s.fence.raised() {
		return all, nil, err
	}
	foreign = map[place]string{}
	admitted := map[browser.Frame]bool{nil: true}
	for _, v := range all {
		var where struct{ URL string }
		if err := s.page.call(ctx, v.frame, "where", nil, &where); err != nil && (v.parent == nil || !isStale(err)) {
			return nil, nil, err
		}
		switch {
		case admitted[v.parent] && (s.fence.admits(where.URL) || v.parent == nil && strings.HasPrefix(where.URL, "chrome-error:")):
			admitted[v.frame], inside = true, append(inside, v)
		case v.parent == nil:
			return nil, nil, outside(originOf(where.URL))
		default:
			foreign[place{v.parent, v.ref}] = originOf(where.URL)
		}
	}
	return inside, foreign, nil
}
