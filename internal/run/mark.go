package run

import (
	"context"
	"slices"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
)

// mostMarks is as many as the candidates that a failure lists.
const mostMarks = 6

// markFailure finds the boxes of the elements that a failure is about, and brings the first into view.
func (a *act) markFailure(ctx context.Context, cause plan.Cause) *plan.Mark {
	if a.wanted == nil || a.ReportDir == "" {
		return nil
	}
	mark, elements := plan.Mark{Kind: plan.MarkWanted}, []*live{a.wanted.last}
	switch cause {
	case plan.CauseAmbiguous:
		mark.Kind = plan.MarkCandidates
		elements, _ = a.describe(ctx, a.wanted)
	case plan.CauseGone:
		mark.Kind, elements = plan.MarkNearest, []*live{a.nearestLive(ctx)}
	}
	views, _ := a.page.views(ctx)
	for i, el := range elements[:min(len(elements), mostMarks)] {
		if el == nil {
			continue
		}
		if at, ok := a.placeInWindow(ctx, views, el.frame, el.Ref, i == 0); ok && at.Box[2] > 0 && at.Box[3] > 0 {
			mark.Window, mark.Boxes = at.Window, append(mark.Boxes, at.Box)
		}
	}
	if len(mark.Boxes) == 0 {
		return nil
	}
	return &mark
}

func (a *act) nearestLive(ctx context.Context) *live {
	var nearest struct{ Ref int }
	main, err := a.page.main(ctx)
	query := inpage.Query{Target: a.wanted.target.Map(a.values.expand), Use: a.wanted.use}
	if err != nil || a.page.call(ctx, main, "nearest", query, &nearest) != nil || nearest.Ref == 0 {
		return nil
	}
	return &live{Match: inpage.Match{Ref: nearest.Ref}, frame: main}
}

type windowPlace struct {
	Box    [4]int
	Window [2]int
}

// placeInWindow measures an element against the top window, through any frames around it.
func (a *act) placeInWindow(ctx context.Context, views []view, frame browser.Frame, ref int, show bool) (at windowPlace, ok bool) {
	i := slices.IndexFunc(views, func(v view) bool { return v.frame == frame })
	if i < 0 || a.page.call(ctx, frame, "place", args{"ref": ref, "show": show}, &at) != nil {
		return at, false
	}
	if views[i].parent == nil {
		return at, true
	}
	outer, ok := a.placeInWindow(ctx, views, views[i].parent, views[i].ref, show)
	at.Box[0], at.Box[1], at.Window = at.Box[0]+outer.Box[0], at.Box[1]+outer.Box[1], outer.Window
	return at, ok
}
