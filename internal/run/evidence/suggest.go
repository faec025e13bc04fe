package evidence

import (
	"context"
	"slices"
	"strings"

	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/locating"
	"github.com/darn/darn/internal/run/page"
)

// mostSuggestions is how many other steps a failure offers.
const mostSuggestions = 3

// suggest rewrites the failed step for each element that it may have meant, so that the user can paste one into the
// spec.
func (c *Collector) suggest(ctx context.Context, failure *plan.Failure, elements []*locating.Element) {
	n := c.Find.Wanted
	if c.Target == nil || c.Target.InDialect() || n.Target != *c.Target {
		return
	}
	for _, el := range elements[:min(len(elements), mostSuggestions)] {
		var targets []plan.Target
		if c.page().Call(ctx, el.Frame, "targetsFor", page.Args{"ref": el.Ref, "use": n.Use}, &targets) != nil || len(targets) == 0 {
			continue
		}
		action := *c.Action
		action.Target = new(targets[0].Map(c.Find.Templater(n.Target)))
		if step := english.Format(action); !slices.Contains(failure.Suggestions, step) {
			failure.Suggestions = append(failure.Suggestions, step)
		}
	}
}

// addNearest adds the elements whose names come closest to that of one which was not found.
func (c *Collector) addNearest(ctx context.Context, failure *plan.Failure) {
	var nearest struct {
		Traits []plan.Traits
		// Alike are the refs of those that share part of the wanted name.
		Alike  []int
		Hidden bool
	}
	n := c.Find.Wanted
	main, err := c.page().Main(ctx)
	if err != nil || c.page().Call(ctx, main, "nearest", inpage.Query{Target: n.Target.Map(c.Vars.Expand), Use: n.Use}, &nearest) != nil {
		return
	}
	if len(failure.Candidates) == 0 {
		for _, traits := range nearest.Traits {
			failure.Candidates = append(failure.Candidates, traits.Describe())
		}
		var alike []*locating.Element
		for _, ref := range nearest.Alike {
			alike = append(alike, &locating.Element{Match: inpage.Match{Ref: ref}, Frame: main})
		}
		c.suggest(ctx, failure, alike)
	}
	if nearest.Hidden {
		failure.Hint = strings.TrimSpace("An element of that name is on the page but hidden. A menu may have to be opened or hovered over first. " + failure.Hint)
	} else if c.Frozen {
		failure.Hint = "--frozen forbids healing. Run darn heal to repair the plan."
	}
}

// addCandidates lists the elements that the step may have meant, when it found none or several.
func (c *Collector) addCandidates(ctx context.Context, failure *plan.Failure) {
	switch n := c.Find.Wanted; {
	case n == nil:
	case failure.Cause == plan.CauseGone:
		c.addNearest(ctx, failure)
	case failure.Cause == plan.CauseAmbiguous && c.Recording:
		if rivals, err := c.Find.Matching(ctx, n); err == nil && len(rivals) > 1 {
			c.suggest(ctx, failure, rivals)
		}
	}
}
