package run

import (
	"context"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/locating"
	"github.com/darn/darn/internal/run/page"
	"github.com/darn/darn/internal/steps"
)

// Find returns the boxes of the elements that an action's words match now. It neither waits nor acts. With show, the
// first is scrolled into view. The mark is nil if nothing matches, or the action has no element.
func (l *Live) Find(ctx context.Context, action plan.Action, show bool) (*plan.Mark, error) {
	need := &locating.Need{Use: steps.UseOf(action)}
	switch {
	case action.Target != nil:
		need.Target = *action.Target
	case action.Verb == plan.Select:
		need.Target, need.Use = plan.Target{Name: action.Value, Quoted: true}, inpage.ForOption
	case action.Check != nil && action.Check.Of == plan.OfText && action.Check.Op == plan.Contains:
		need.Target, need.Use = plan.Target{Name: action.Value, Quoted: true}, inpage.ForState
	default:
		return nil, nil
	}
	a := l.looseAction(action)
	found, err := a.Find.Matching(ctx, need)
	if err != nil {
		return nil, l.redacted(fault.From(err))
	}
	if len(found) > 1 {
		return a.Evidence.Mark(ctx, plan.MarkCandidates, found, show), nil
	}
	return a.Evidence.Mark(ctx, plan.MarkWanted, found, show), nil
}

// At returns the box of the element at a point of the window, and steps to suggest for it: an action that uses it, and
// a check that is true of it. The mark is nil if nothing is there.
func (l *Live) At(ctx context.Context, x, y float64) (*plan.Mark, []plan.Action, error) {
	type point struct {
		X float64 `json:"x"`
		Y float64 `json:"y"`
	}
	p, at := l.attempt.Tabs.Current, &point{x, y}
	children, err := p.Children(ctx)
	frame, _ := p.Main(ctx)
	for err == nil && frame != nil {
		var hit struct {
			Ref   int
			Deeds []inpage.Deed
			Inner *point
		}
		if err = p.Call(ctx, frame, "pointAt", at, &hit); err != nil || hit.Ref == 0 {
			break
		}
		if hit.Inner != nil {
			frame, at = children[page.Holder{Frame: frame, Ref: hit.Ref}], hit.Inner
			continue
		}
		var actions []plan.Action
		for _, deed := range hit.Deeds {
			actions = append(actions, l.ActionOf(ctx, frame, deed))
		}
		el := &locating.Element{Match: inpage.Match{Ref: hit.Ref}, Frame: frame}
		return l.looseAction(plan.Action{}).Evidence.Mark(ctx, plan.MarkWanted, []*locating.Element{el}, false), actions, nil
	}
	if err != nil {
		return nil, nil, l.redacted(fault.From(err))
	}
	return nil, nil, nil
}
