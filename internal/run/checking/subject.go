package checking

import (
	"context"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/compare"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/locating"
	"github.com/darn/darn/internal/run/page"
	"github.com/darn/darn/internal/steps"
)

// subject tells the engine which element to read. It is nil for a check of the whole page. If darn has found the
// element itself, that is returned too, so that it can be recorded.
func (c *Checker) subject(ctx context.Context, n *locating.Need) (*inpage.Sought, *locating.Element, error) {
	if c.Target == nil && c.Element == nil {
		return nil, nil, nil
	}
	if c.Target.InDialect() {
		return c.selected(ctx, n)
	}
	if steps.Described(*c.Action) {
		return c.Find.Described(n), nil, nil
	}
	absence := c.Check.Of == plan.OfText && c.Check.Not && c.Check.Op == plan.Contains
	if absence && !c.Recording && c.Element == nil {
		// Its container was not there when the step was recorded, so the whole page is checked.
		return nil, nil, nil
	}
	el, err := c.Find.Find(ctx, n)
	if absence && fault.IsGone(err) {
		// The container is gone. Let the engine decide whether that proves the text absent: some containers disappear
		// when they are empty.
		return c.Find.Recorded(n), nil, nil
	} else if err != nil {
		return nil, nil, err
	}
	sought, err := c.Find.InHand(ctx, n, el)
	return sought, el, err
}

// selected is subject for a target written as a Playwright selector. The selector is evaluated on every run, since one
// such as li.done is part of what the check expects. Only a selector that just identifies an element, such as #total,
// may heal.
func (c *Checker) selected(ctx context.Context, n *locating.Need) (*inpage.Sought, *locating.Element, error) {
	presence := c.Check.Of == plan.OfState && (c.Value == plan.Visible || c.Value == plan.Attached)
	if c.Check.Of == plan.OfCount || c.Check.Not && (presence || c.Check.Of != plan.OfState) || c.Find.NeverHeals() {
		return c.Find.Described(n), nil, nil
	}
	if presence {
		// The check only asks whether the element is there, so its own text must be part of its fingerprint. Otherwise
		// any element could be healed into its place.
		n.Use = inpage.ForPoint
	}
	found, err := c.Find.Inspect(ctx, n.Target.Selector, page.Args{})
	switch {
	case err != nil:
		return nil, nil, err
	case found.Count == 0 && !c.Recording && c.Element != nil:
		return c.healed(ctx, n, presence)
	case found.Count == 0:
		c.Find.Wanted = n
	case found.Count == 1 && found.Seen == 1 && c.Recording && !c.Frozen:
		frame, err := c.page().Main(ctx)
		return c.Find.Described(n), &locating.Element{Match: inpage.Match{Ref: found.First.Ref, Fit: inpage.Exact}, Frame: frame, Described: true}, err
	}
	return c.Find.Described(n), nil, nil
}

// healed finds the element that a selector used to match. A presence check accepts it only if its name is unchanged.
func (c *Checker) healed(ctx context.Context, n *locating.Need, presence bool) (*inpage.Sought, *locating.Element, error) {
	el, err := c.Find.Find(ctx, n)
	if err != nil {
		return nil, nil, err
	}
	was := c.Vars.Expand(c.Element.Fingerprint.Name)
	if presence && el.Verdict != nil && (was == "" || compare.Fold(was) != compare.Fold(c.Vars.HidePasswords(el.Traits.Name))) {
		return nil, nil, c.Find.NotFound(ctx, n, nil)
	}
	sought, err := c.Find.InHand(ctx, n, el)
	return sought, el, err
}
