package run

import (
	"context"
	"slices"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/locating"
	"github.com/darn/darn/internal/run/page"
	"github.com/darn/darn/internal/steps"
)

// glanceLimit bounds a call into a page that a person is using, since a native dialog may be blocking it.
const glanceLimit = 2 * time.Second

// Watch tells a watcher what a person does in the context, until stop is called.
func (l *Live) Watch(ctx context.Context, watcher browser.Watcher) (stop func(), err error) {
	witness, can := l.attempt.Tabs.Session.(browser.Witness)
	if !can {
		return nil, &plan.InputError{Message: "this back end cannot record", Hint: "Use Chrome, Chromium or Edge with --backend cdp."}
	}
	return witness.Watch(ctx, watcher)
}

// Visit sends the current tab to an address, as a person would by typing it. It does not wait for the page to load.
func (l *Live) Visit(ctx context.Context, address string) *plan.Failure {
	p := l.attempt.Tabs.Current
	p.MarkAction(false)
	if err := p.Do(ctx, func(ctx context.Context) error { return p.Tab.Navigate(ctx, address) }); err != nil {
		return l.redacted(fault.From(err))
	}
	return nil
}

// Tab is the one that steps act in. Unlike the Live, it may be used from any goroutine.
func (l *Live) Tab() browser.Tab { return l.attempt.Tabs.Current.Tab }

// Tabs lists the open tabs, oldest first. It may be called from any goroutine.
func (l *Live) Tabs(ctx context.Context) ([]browser.Tab, error) {
	return l.attempt.Tabs.Session.Tabs(ctx)
}

// Downloads lists the files that have been downloaded, oldest first.
func (l *Live) Downloads(ctx context.Context) ([]browser.Download, error) {
	return l.attempt.Tabs.Session.Downloads(ctx)
}

// Follow notes that a person has just acted in a tab, which becomes the one that steps act in.
func (l *Live) Follow(tab browser.Tab) {
	l.attempt.Tabs.Use(tab)
	l.attempt.Tabs.Current.MarkAction(true)
}

// SetPointing turns pointing on or off. While it is on, a person's click records a check of the element, and does not
// reach the page. It returns once the pages have reported all the input that they have seen.
func (l *Live) SetPointing(ctx context.Context, on bool) {
	ctx, cancel := context.WithTimeout(ctx, glanceLimit)
	defer cancel()
	tabs, _ := l.Tabs(ctx)
	for _, tab := range tabs {
		frames, _ := tab.Frames(ctx)
		for _, frame := range frames {
			// A frame that is between two documents has nothing to point at.
			_ = frame.Call(ctx, "witness", page.Args{"on": true, "pointing": on}, nil)
		}
	}
}

// ActionOf turns something that a person did in a frame of the current tab into an action. The page may have changed
// since, so the element is named from the descriptions that the page found unique at the time. It takes the first that
// the grammar reads back unchanged and that matches nothing in another frame. If the grammar reads none of them back,
// it uses a CSS selector.
func (l *Live) ActionOf(ctx context.Context, frame browser.Frame, deed inpage.Deed) plan.Action {
	ctx, cancel := context.WithTimeout(ctx, glanceLimit)
	defer cancel()
	action := plan.Action{Verb: deed.Verb, Value: plan.Escape(deed.Value), Check: deed.Check}
	if deed.To != nil {
		action.To = l.targetOf(ctx, frame, deed.To, inpage.ForArea, readAsEnd)
	}
	if deed.Subject != nil {
		// The value has no effect on how the target is read, and it may hold text that a step cannot, such as a line
		// break. So use a dummy.
		sample := action
		if slices.Contains([]plan.Verb{plan.Type, plan.Select, plan.Upload}, sample.Verb) {
			sample.Value = "x"
		}
		action.Target = l.targetOf(ctx, frame, deed.Subject, steps.UseOf(action), readAsTargetOf(sample))
	}
	return action
}

func (l *Live) targetOf(ctx context.Context, frame browser.Frame, named *inpage.Named, use inpage.Use, read func(*plan.Target) *plan.Target) *plan.Target {
	frames, _ := l.attempt.Tabs.Current.Frames(ctx)
	targets, template := named.Targets, l.attempt.Vars.Templater("")
	if slices.Index(frames, frame) > 0 {
		targets = inEachFrame(targets, len(frames))
	}
	var first *plan.Target
	for _, candidate := range targets {
		candidate = candidate.Map(template)
		target := read(&candidate)
		if target == nil || !meansTheSame(*target, candidate) {
			continue
		}
		if len(frames) < 2 || l.isOnlyIn(ctx, frame, *target, use) {
			return target
		}
		if first == nil {
			first = target
		}
	}
	if first == nil {
		return &plan.Target{Selector: "css=" + plan.Escape(named.Path)}
	}
	return first
}

func meansTheSame(a, b plan.Target) bool {
	if a.Name != b.Name || a.Kind != b.Kind || a.Ordinal != b.Ordinal || a.Selector != "" || (a.Scope == nil) != (b.Scope == nil) {
		return false
	}
	return a.Scope == nil || a.Scope.Relation == b.Scope.Relation && meansTheSame(a.Scope.Target, b.Scope.Target)
}

// isOnlyIn reports whether a target is looked for in this frame, and fits nothing in any other.
func (l *Live) isOnlyIn(ctx context.Context, frame browser.Frame, target plan.Target, use inpage.Use) bool {
	find := l.looseAction(plan.Action{}).Find
	views, _, _ := find.ViewsFor(ctx, target)
	found, _ := find.Matching(ctx, &locating.Need{Target: target, Use: use})
	return slices.ContainsFunc(views, func(v page.View) bool { return v.Frame == frame }) &&
		!slices.ContainsFunc(found, func(el *locating.Element) bool { return el.Frame != frame && el.Fit == inpage.Exact })
}
