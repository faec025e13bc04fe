package proxy

import (
	"context"
	"slices"

	"github.com/darn/darn/internal/project/playwright"
)

// walk follows a chain from link to link. Each link that searches is a find, in what those before it found.
type walk struct {
	*usage
	expectation expectation
	// done holds the links so far, healed. For an inner locator it starts with the links of the outer one.
	done playwright.Chain
	// frame counts the links at the start of done that lead to the current frame.
	frame int
	// within names the last link that searched, and context is the element that it searched in.
	within  string
	context reference
	// inner is true in a locator that is an argument of another, as in filter({ has: locator }).
	inner bool
	// lost is true once there is nothing left to search in.
	lost bool
}

// follow returns a chain with its broken links healed.
func (w *walk) follow(ctx context.Context, written playwright.Chain) playwright.Chain {
	var chain playwright.Chain
	for _, call := range written {
		chain = append(chain, call.Split()...)
	}
	start := len(w.done)
	for i, call := range chain {
		switch call = w.followInner(ctx, call); {
		case call.Method == "frameLocator" || call.Method == "contentFrame" || w.frame > 0 && w.frame == len(w.done) && !searches(call):
			w.frame, w.within = len(w.done)+1, ""
		case searches(call) && !w.lost:
			call = w.search(ctx, call, chain[i+1:])
		}
		w.done = append(slices.Clip(w.done), call)
	}
	return w.done[start:]
}

// searches reports whether a link searches the page, and so can break. first() and nth(), for example, do not.
func searches(call playwright.Call) bool {
	if call.Method == playwright.Filter {
		return call.Named() && len(call.Args) == 1
	}
	return slices.Contains(playwright.Finders, call.Method) && call.Args[playwright.Value].Chain == nil
}

// followInner heals the locators among a link's arguments.
func (w *walk) followInner(ctx context.Context, call playwright.Call) playwright.Call {
	for _, key := range call.Keys() {
		if call.Args[key].Chain == nil {
			continue
		}
		inner := *w
		inner.inner = true
		if key == "hasNot" {
			inner.expectation = absent
		}
		if call.Method == "and" || call.Method == "or" {
			inner.done, inner.frame, inner.within, inner.lost = nil, 0, "", false
		}
		call = call.With(key, playwright.Arg{Chain: inner.follow(ctx, call.Args[key].Chain)})
	}
	return call
}

// search makes the find of one link, and returns the link to use in its place.
func (w *walk) search(ctx context.Context, call playwright.Call, rest playwright.Chain) playwright.Call {
	rest = slices.DeleteFunc(slices.Clone(rest), func(c playwright.Call) bool { return c.Method == "describe" })
	f, found := w.begin(ctx, call, rest)
	if f != nil {
		found = f.decide(ctx, found, len(rest) == 0 && !w.inner)
		w.server.ledger.used(f, len(found) > 0 && f.instead == nil)
		w.mended = w.mended || f.instead != nil
		w.unhealable = w.unhealable || len(found) == 0 && w.expectation == present && f.overdue()
	}
	if w.lost = len(found) == 0; w.lost {
		w.allFound = w.allFound && w.expectation != w.behaviour.expectation
	}
	if f == nil {
		return call
	}
	if !w.inner {
		w.last, w.element, w.ready = f, nil, f.view.Shown || len(found) > 1
		if len(found) == 1 || len(found) > 1 && call.Named() {
			w.element = found[0]
		}
	}
	if w.context = f.context; call.Method != playwright.Filter {
		w.within = withoutWords(call, true)
	}
	if f.instead == nil || w.server.config.Mode != Healing {
		return call
	}
	return playwright.Parse(f.instead.Value)
}

// begin sets up a link's find, and returns what the link finds as written. The find is nil if there is nothing to
// search in.
func (w *walk) begin(ctx context.Context, call playwright.Call, rest playwright.Chain) (*find, []reference) {
	page := &playwrightPage{hook: w.hook, scope: w.done, frame: w.frame, old: call, selectorsOnly: w.Shorthand}
	chains := []playwright.Chain{page.chain(call)}
	if len(w.done) > w.frame {
		chains = append(chains, w.done)
	}
	seen, err := page.sight(chains...)
	if err != nil || len(seen) > 1 && len(seen[1].Elements) == 0 {
		return nil, nil
	}
	f := w.newFind(Locator{playwright.Using, call.String()}, "", "")
	f.pageAccess, f.spot.Within, f.at, f.caller = page, w.within, call.At, call.Caller
	switch {
	case call.Method == playwright.Filter:
		f.context = w.context
	case len(seen) > 1:
		f.context = seen[1].Around
	}
	// When a locator finds nothing, Playwright may run the script in another frame. So glance again, in the right
	// one.
	if f.setView(seen[0].View); len(seen[0].Elements) == 0 && w.frame > 0 && f.glance(ctx, nil) != nil {
		return nil, nil
	}
	// Give the element a moment to appear before any heal, and longer before one from clues alone.
	waits := w.expectation == present
	f.expectation, f.watching, f.tentative, f.early = w.expectation, w.watching, waits && w.waited < quiet, waits && w.waited < shortWait
	picked := len(rest) > 0 && !slices.Contains(playwright.Finders, rest[0].Method)
	f.listed = w.inner || len(rest) > 0 || w.behaviour.listed
	// A link that only narrows the next search may be meant for one element or for many. So may the selector of
	// page.click(selector), which takes the first match.
	f.loose = !w.inner && (len(rest) > 0 && !picked || w.Shorthand && !w.behaviour.listed)
	page.several = f.listed && !f.loose && call.Named()
	f.spot.List = f.listed && !f.loose && !call.Named()
	return f, seen[0].Elements
}

// decide records what a link found, or heals it, and returns the elements that it stands for. last is true for the
// last link of a chain, where Playwright fails if an action finds several elements.
func (f *find) decide(ctx context.Context, found []reference, last bool) []reference {
	// Elements that are found by their name all have it, so the first stands for the rest.
	named := playwright.Parse(f.wire.Value).Named()
	if f.listed && !named {
		f.server.ledger.askedAsList(f.spot.Locator)
	}
	var one reference
	switch {
	case len(found) > 0 && f.listed && !named:
		f.server.ledger.listed(f.spot.Locator, len(found))
		return f.hitList(ctx, found)
	case len(found) > 1 && last && !f.listed && f.expectation == present:
		if one = f.healAmbiguous(ctx); one == nil {
			return found
		}
	case len(found) > 0:
		if one = f.hit(ctx); f.instead == nil {
			return found
		}
	case f.listed && !named:
		return f.missList(ctx)
	default:
		if one = f.miss(ctx); one == nil {
			return nil
		}
	}
	return []reference{f.give(one)}
}

// overdue reports whether green runs found a locator here promptly, and this run has found it nowhere.
func (f *find) overdue() bool {
	past := f.past()
	return f.mayHeal() && !past.working && len(past.elements)+len(past.groups) > 0 && past.wait < longWait/2
}

// healAmbiguous heals a locator that found one control in the green run, and now finds others too.
func (f *find) healAmbiguous(ctx context.Context) reference {
	past := f.server.ledger.recall(f.spot, f.view.Title, f.after)
	if !f.mayHeal() || len(past.elements) != 1 || !past.elements[0].isFixedControl() {
		return nil
	}
	// The empty reference says that the locator matches, without marking any candidate as the one that it finds.
	return f.mend(ctx, past, reference{elementKey: ""})
}
