package evidence

import (
	"context"
	"slices"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/locating"
	"github.com/darn/darn/internal/run/page"
)

// mostMarks is how many elements are boxed on a screenshot. A failure lists the same number of candidates.
const mostMarks = 6

// markFailure finds the boxes of the elements that a failure is about, and brings the first into view.
func (c *Collector) markFailure(ctx context.Context, cause plan.Cause) *plan.Mark {
	if c.Find.Wanted == nil || c.ReportDir == "" {
		return nil
	}
	mark, elements := plan.Mark{Kind: plan.MarkWanted}, []*locating.Element{c.Find.Wanted.Last}
	switch cause {
	case plan.CauseAmbiguous:
		mark.Kind = plan.MarkCandidates
		elements, _ = c.Find.Matching(ctx, c.Find.Wanted)
	case plan.CauseGone:
		mark.Kind, elements = plan.MarkNearest, []*locating.Element{c.nearestLive(ctx)}
	}
	return c.Mark(ctx, mark.Kind, elements, true)
}

// Mark finds the boxes of elements in the window, or gives nil if they have none. With show, it brings the first into view.
func (c *Collector) Mark(ctx context.Context, kind string, elements []*locating.Element, show bool) *plan.Mark {
	mark := plan.Mark{Kind: kind}
	views, _ := c.page().Views(ctx)
	for i, el := range elements[:min(len(elements), mostMarks)] {
		if el == nil {
			continue
		}
		if at, ok := c.placeInWindow(ctx, views, el.Frame, el.Ref, show && i == 0); ok && at.Box[2] > 0 && at.Box[3] > 0 {
			mark.Window, mark.Boxes = at.Window, append(mark.Boxes, at.Box)
		}
	}
	if len(mark.Boxes) == 0 {
		return nil
	}
	return &mark
}

func (c *Collector) nearestLive(ctx context.Context) *locating.Element {
	var nearest struct{ Ref int }
	main, err := c.page().Main(ctx)
	query := inpage.Query{Target: c.Find.Wanted.Target.Map(c.Vars.Expand), Use: c.Find.Wanted.Use}
	if err != nil || c.page().Call(ctx, main, "nearest", query, &nearest) != nil || nearest.Ref == 0 {
		return nil
	}
	return &locating.Element{Match: inpage.Match{Ref: nearest.Ref}, Frame: main}
}

type windowPlace struct {
	Box    [4]int
	Window [2]int
}

// placeInWindow measures an element against the top window, through any frames around it.
func (c *Collector) placeInWindow(ctx context.Context, views []page.View, frame browser.Frame, ref int, show bool) (at windowPlace, ok bool) {
	i := slices.IndexFunc(views, func(v page.View) bool { return v.Frame == frame })
	if i < 0 || c.page().Call(ctx, frame, "place", page.Args{"ref": ref, "show": show}, &at) != nil {
		return at, false
	}
	if views[i].Parent == nil {
		return at, true
	}
	outer, ok := c.placeInWindow(ctx, views, views[i].Parent, views[i].Ref, show)
	at.Box[0], at.Box[1], at.Window = at.Box[0]+outer.Box[0], at.Box[1]+outer.Box[1], outer.Window
	return at, ok
}
