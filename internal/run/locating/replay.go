package locating

import (
	"context"
	"slices"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/match"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/page"
)

// replay finds a recorded element by its first locator, and heals when that fails.
func (f *Finder) replay(ctx context.Context, n *Need) (*Element, error) {
	found, err := f.seek(ctx, n)
	if found != nil && found.Verdict == nil && len(n.opened) > 0 {
		found.Verdict = &match.Verdict{Accept: true, Confidence: 1, Reasons: []string{"same name and locator"}}
	}
	return found, err
}

func (f *Finder) seek(ctx context.Context, n *Need) (*Element, error) {
	recorded := *n.Slot
	found, err := f.locate(ctx, n, recorded)
	if found != nil || err != nil {
		return found, err
	}
	if heal, ok := f.Memory.repairs[recorded.Ref()]; ok {
		if found, err = f.locate(ctx, n, heal.Repair); found != nil || err != nil {
			f.reportHeal(heal)
			return found, err
		}
	}
	if slices.ContainsFunc(recorded.Via, func(hop plan.Hop) bool { return hop.Into == "closed-shadow" }) {
		if err := f.Wait.OpenShadowRoots(ctx); err != nil {
			return nil, err
		}
	}
	unsettled := f.Wait.Settled(ctx)
	if unsettled != nil && !fault.IsTemporary(unsettled) {
		return nil, unsettled
	}
	if unsettled != nil || f.Frozen || n.Strict {
		return nil, f.NotFound(ctx, n, unsettled)
	}
	if found, err = f.locate(ctx, n, recorded); found != nil || err != nil {
		return found, err
	}
	return f.heal(ctx, n)
}

// locate returns the element that the first locator finds, if it is the recorded one.
func (f *Finder) locate(ctx context.Context, n *Need, element *plan.Element) (*Element, error) {
	frame, err := f.page().Main(ctx)
	if err != nil || len(element.Locators) == 0 {
		return nil, err
	}
	locator := element.Locators[0].Bind(f.Vars.Expand)
	target, _ := splitFrame(n.Target.Map(f.Vars.Expand))
	query := inpage.Query{Target: target, Use: n.Use, Via: element.Via, Locator: &locator, Is: new(f.fingerprint(element)), Gesture: n.Gesture}
	var located inpage.Located
	for {
		located = inpage.Located{}
		if err := f.page().Call(ctx, frame, "locate", query, &located); err != nil {
			return nil, err
		}
		if located.Frame == 0 {
			break
		}
		views, err := f.page().Views(ctx)
		i := slices.IndexFunc(views, func(v page.View) bool { return v.Parent == frame && v.Ref == located.Frame })
		if i < 0 {
			return nil, err
		}
		frame, query.Via = views[i].Frame, query.Via[located.Used:]
	}
	same, err := f.best(ctx, ElementsIn(page.View{Frame: frame, Usable: true}, located.Matches))
	if len(same) != 1 {
		return nil, err
	}
	same[0].Ready, same[0].Aim = located.Ready, located.Aim
	return same[0], nil
}
