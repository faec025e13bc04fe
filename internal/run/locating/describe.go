package locating

import (
	"context"
	"errors"
	"slices"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/page"
)

// ground finds an element by its description.
func (f *Finder) ground(ctx context.Context, n *Need) (*Element, error) {
	exactOnly := n.Strict || !f.Recording && n.Target.Name != "" && (n.ByName || n.Target.Quoted)
	matches, err := f.Matching(ctx, n)
	if err != nil {
		return nil, err
	}
	// A sure match is taken without waiting for the page to settle. That matters to a check of a toast, which would be
	// gone by then.
	sure := func(m *Element) bool {
		return m.Fit == inpage.Exact && !m.Doubtful || m.Fit == inpage.Hint && n.Gesture == "" && m.PlainlyCalled
	}
	var unsettled error
	if len(matches) != 1 || !sure(matches[0]) {
		if unsettled = f.Wait.Settled(ctx); unsettled != nil && !fault.IsTemporary(unsettled) {
			return nil, unsettled
		}
		if unsettled == nil {
			if matches, err = f.Matching(ctx, n); err != nil {
				return nil, err
			}
		}
	}
	switch {
	case len(matches) == 0 || exactOnly && matches[0].Fit != inpage.Exact:
		return nil, f.NotFound(ctx, n, unsettled)
	case len(matches) > 1:
		failure := fault.New(plan.CauseAmbiguous, "%d elements fit %s equally", len(matches), f.Name(n))
		failure.Candidates, failure.Hint = describeAll(matches), `Say which: by its row, its section or a neighbour, or as "the first".`
		if n.Target.InDialect() {
			failure.Hint = "Narrow the selector, or end it with >> nth=0 for the first."
		}
		return nil, fault.Temporary{Failure: failure}
	case unsettled != nil:
		return nil, unsettled
	}
	matches[0].Described = true
	return matches[0], nil
}

// NotFound is the failure of a search that found nothing.
func (f *Finder) NotFound(ctx context.Context, n *Need, unsettled error) error {
	if failure, ok := errors.AsType[*plan.Failure](unsettled); ok && failure.Cause == plan.CauseEnvironment {
		return fault.NotYet(failure.Cause, "%s was not found, and %s", f.Name(n), failure.Message)
	}
	if unsettled == nil {
		if err := f.page().CheckNoBotWall(ctx); err != nil {
			return err
		}
	}
	return fault.NotYet(plan.CauseGone, "%s is not on the page", f.Name(n))
}

// Matching returns the elements that best fit a description, across the visible frames.
func (f *Finder) Matching(ctx context.Context, n *Need) ([]*Element, error) {
	views, target, err := f.ViewsFor(ctx, n.Target.Map(f.Vars.Expand))
	if err != nil {
		return nil, err
	}
	query := inpage.Query{Target: target, Use: n.Use}
	if n.Within != nil {
		views, query.Within = []page.View{{Frame: n.Within.Frame, Usable: true}}, n.Within.Ref
	}
	var all []*Element
	err = page.Ask(ctx, f.page(), views, "find", query, func(v page.View, found inpage.Found) { all = append(all, ElementsIn(v, found.Matches)...) })
	if err != nil {
		return nil, err
	}
	return f.best(ctx, all)
}

// ElementsIn turns the page script's matches in a frame into elements.
func ElementsIn(v page.View, matches []inpage.Match) []*Element {
	all := make([]*Element, len(matches))
	for i, m := range matches {
		m.Usable = m.Usable && v.Usable
		all[i] = &Element{Match: m, Frame: v.Frame}
	}
	return all
}

// best has the engine choose among the matches of all frames. More than one means that they fit equally.
func (f *Finder) best(ctx context.Context, all []*Element) (chosen []*Element, err error) {
	if len(all) < 2 {
		return all, nil
	}
	matches := make([]inpage.Match, len(all))
	for i, el := range all {
		matches[i] = el.Match
	}
	var places []int
	err = f.page().CallMain(ctx, "best", matches, &places)
	for _, i := range places {
		chosen = append(chosen, all[i])
	}
	return chosen, err
}

func describeAll(matches []*Element) []string {
	var all []string
	for _, m := range matches[:min(len(matches), 6)] {
		all = append(all, m.Traits.Describe())
	}
	return all
}

// ViewsFor returns the frames in which to look for a target. A scope that names a
// frame chooses among them, and is taken off the target.
func (f *Finder) ViewsFor(ctx context.Context, target plan.Target) ([]page.View, plan.Target, error) {
	views, err := f.page().Views(ctx)
	inner, frame := splitFrame(target)
	if err != nil || frame == nil {
		return views, target, err
	}
	var inside []page.View
	err = page.Ask(ctx, f.page(), views, "find", inpage.Query{Target: *frame, Use: inpage.ForState}, func(parent page.View, found inpage.Found) {
		for _, v := range views {
			holds := func(m inpage.Match) bool { return v.Parent == parent.Frame && v.Ref == m.Ref }
			if slices.ContainsFunc(found.Matches, holds) || slices.ContainsFunc(inside, func(outer page.View) bool { return outer.Frame == v.Parent }) {
				inside = append(inside, v)
			}
		}
	})
	return slices.Compact(inside), inner, err
}

// splitFrame separates a scope such as "in the payment frame" from the rest of a target. The frame is nil if there is
// none.
func splitFrame(target plan.Target) (plan.Target, *plan.Target) {
	if target.Scope == nil {
		return target, nil
	}
	scope := *target.Scope
	if scope.Target.Kind == plan.KindFrame {
		target.Scope = nil
		return target, &scope.Target
	}
	var frame *plan.Target
	scope.Target, frame = splitFrame(scope.Target)
	target.Scope = &scope
	return target, frame
}
