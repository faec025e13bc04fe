package intents

import (
	"context"
	"maps"
	"slices"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/locating"
	"github.com/darn/darn/internal/run/page"
)

// targetOf names a control in words that find it and nothing else, so that the action
// which the run prints is one that a tester could have written.
func (w *Worker) targetOf(ctx context.Context, c *control, use inpage.Use) (*plan.Target, error) {
	values := slices.Sorted(maps.Values(w.Vars.Found))
	if name := w.Vars.Expand(w.subject().Name); name != "" {
		values = append(values, name)
	}
	var targets []plan.Target
	if err := w.page().Call(ctx, c.frame, "targetsFor", page.Args{"ref": c.Ref, "use": use, "values": values}, &targets); err != nil {
		return nil, err
	}
	for _, target := range targets {
		target = target.Map(w.template)
		if found, err := w.matching(ctx, target, use); err != nil || len(found) == 1 && found[0].Ref == c.Ref && found[0].Frame == c.frame {
			return &target, err
		}
	}
	var recording inpage.Recording
	err := w.page().Call(ctx, c.frame, "record", inpage.Query{Ref: c.Ref, Use: use}, &recording)
	return &plan.Target{Selector: "css=" + plan.Escape(recording.Path)}, err
}

func (w *Worker) matching(ctx context.Context, target plan.Target, use inpage.Use) ([]*locating.Element, error) {
	return w.Find.Matching(ctx, &locating.Need{Target: target, Use: use})
}

// controlsNamed returns the controls of a view that a tester's words mean.
func (w *Worker) controlsNamed(ctx context.Context, v *view, target plan.Target, use inpage.Use) ([]*control, error) {
	found, err := w.matching(ctx, target, use)
	return only(v.Controls, func(c *control) bool {
		return slices.ContainsFunc(found, func(el *locating.Element) bool { return el.Ref == c.Ref && el.Frame == c.frame })
	}), err
}
