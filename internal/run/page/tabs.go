package page

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/darn/darn/internal/browser"
)

// Tabs is a scenario's browser context. A scenario of HTTP steps alone has no Session and no Current page.
type Tabs struct {
	Session browser.Session
	// Current is the page that steps act in. Used are all that steps have used, the current one last.
	Current *Page
	Used    []*Page
	Dialogs Dialogs
	// Timeout bounds each call into a page.
	Timeout time.Duration
	// Memory is what the engine in the page keeps from one document to the next.
	Memory json.RawMessage
	// Staged reports whether a request got its outcome from a mock, or from being offline. It is set with Session.
	Staged func(browser.Request) bool
	// Blind is true once the back end has said that it cannot see into closed shadow roots.
	Blind bool
}

// Use makes a tab the one that steps act in.
func (t *Tabs) Use(tab browser.Tab) {
	p := New(tab, t.Timeout)
	if i := slices.IndexFunc(t.Used, func(p *Page) bool { return p.Tab == tab }); i >= 0 {
		p = t.Used[i]
		t.Used = slices.Delete(t.Used, i, i+1)
	}
	t.Current, t.Used = p, append(t.Used, p)
}

// All lists the open tabs, whether or not a step has used them.
func (t *Tabs) All(ctx context.Context) (tabs []browser.Tab, err error) {
	err = t.Current.Do(ctx, func(ctx context.Context) error {
		tabs, err = t.Session.Tabs(ctx)
		return err
	})
	return tabs, err
}

// LeaveClosed goes back to the tab that was used before the current one, as a
// person does when a popup closes. It reports whether there was one.
func (t *Tabs) LeaveClosed(ctx context.Context) bool {
	if len(t.Used) < 2 {
		return false
	}
	t.Used = t.Used[:len(t.Used)-1]
	t.Current = t.Used[len(t.Used)-1]
	// If that one has closed too, the next call says so.
	_ = t.Current.Do(ctx, t.Current.Tab.Activate)
	return true
}

// Activity is that of the current tab, less the failures that the scenario itself brought about.
func (t *Tabs) Activity() browser.Activity {
	activity := t.Current.Tab.Activity()
	activity.Failed = slices.DeleteFunc(activity.Failed, t.Staged)
	return activity
}

// PageWasStaged reports whether the last action led to a page that failed because of a mock, or because the scenario
// went offline.
func (t *Tabs) PageWasStaged() bool {
	return slices.ContainsFunc(t.Current.Tab.Activity().Failed, func(r browser.Request) bool {
		return r.Kind == browser.DocumentRequest && !r.Started.Before(t.Current.ActedAt) && t.Staged(r)
	})
}
