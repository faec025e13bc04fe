package run

import (
	"context"
	"maps"
	"slices"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/locating"
	"github.com/darn/darn/internal/run/page"
	"github.com/darn/darn/internal/run/vars"
	"github.com/darn/darn/internal/secret"
	"github.com/darn/darn/internal/steps"
)

// naming is a target that found an element, and the page that it did so on.
type naming struct {
	target plan.Target
	use    inpage.Use
	url    string
}

// Step writes an action as a step in English. ref and to are references from an
// outline for its Target and To, or 0. Each becomes the simplest description that
// the grammar reads back and the finder resolves to that very element, and never
// a selector. The error is a *plan.Failure.
func (l *Live) Step(ctx context.Context, action plan.Action, ref, to int) (plan.Step, error) {
	return l.step(ctx, action, ref, to, false)
}

// StepByPlace is Step for a row or an item that is to be named by where it stands: "the first row".
func (l *Live) StepByPlace(ctx context.Context, action plan.Action, ref int) (plan.Step, error) {
	return l.step(ctx, action, ref, 0, true)
}

func (l *Live) step(ctx context.Context, action plan.Action, ref, to int, byPlace bool) (plan.Step, error) {
	var err error
	if to != 0 {
		if action.To, err = l.target(ctx, to, inpage.ForArea, false, readAsEnd); err != nil {
			return plan.Step{}, l.redacted(fault.From(err))
		}
	}
	if ref != 0 {
		if action.Target, err = l.target(ctx, ref, steps.UseOf(action), byPlace, readAsTargetOf(action)); err != nil {
			return plan.Step{}, l.redacted(fault.From(err))
		}
	}
	again := readBack(action)
	if again.Verb == "" {
		return plan.Step{}, l.redacted(fault.New(plan.CauseInput, "“%s” cannot be written as a step", english.Format(action)))
	}
	return plan.Step{Text: english.Format(action), Actions: []plan.Action{again}}, nil
}

// readAsEnd writes a target as the destination of a drag, and returns what the grammar reads back.
func readAsEnd(t *plan.Target) *plan.Target {
	return readBack(plan.Action{Verb: plan.Drag, Target: &plan.Target{Name: "it", Quoted: true}, To: t}).To
}

// readAsTargetOf returns a function that writes a target as the element of this action, and returns what the grammar
// reads back.
func readAsTargetOf(action plan.Action) func(*plan.Target) *plan.Target {
	return func(t *plan.Target) *plan.Target {
		action.Target = t
		return readBack(action).Target
	}
}

// readBack formats an action as English and parses it again. It returns the zero action if the text reads as something
// else, in which case it must not be saved as a step.
func readBack(action plan.Action) plan.Action {
	again, _ := english.Parse(english.Format(action))
	if len(again) != 1 || again[0].Verb != action.Verb || again[0].Value != action.Value || again[0].If != nil ||
		action.Check != nil && (again[0].Check == nil || again[0].Check.Of != action.Check.Of || again[0].Check.Not != action.Check.Not) {
		return plan.Action{}
	}
	return again[0]
}

// target finds words for the element with a reference: the first description from the page that survives read, and
// matches that element alone.
func (l *Live) target(ctx context.Context, ref int, use inpage.Use, byPlace bool, read func(*plan.Target) *plan.Target) (*plan.Target, error) {
	if ref < 1 || ref > len(l.known) {
		return nil, fault.New(plan.CauseInput, "no element has the reference %d", ref)
	}
	a, el := l.looseAction(plan.Action{}), &l.known[ref-1]
	where, err := a.Tabs.Current.Where(ctx)
	if err != nil {
		return nil, err
	}
	targets, err := l.targetsFor(ctx, el.place, use, byPlace)
	if was := el.named; fault.IsStale(err) && was != nil && was.url == where.URL {
		// The page has replaced the element since it was last named, as many pages do after each key. Find the new one
		// by the same words.
		if found, _ := a.Find.Matching(ctx, &locating.Need{Target: was.target, Use: was.use}); len(found) == 1 && found[0].Frame == el.Frame {
			el.Ref = found[0].Ref
			l.numbers[el.place] = ref
			targets, err = l.targetsFor(ctx, el.place, use, byPlace)
		}
	}
	if fault.IsStale(err) {
		return nil, fault.New(plan.CauseGone, "element %d is no longer on the page", ref)
	} else if err != nil {
		return nil, err
	}
	shown := l.shown()
	for _, candidate := range targets {
		target := read(new(candidate.Map(shown)))
		if target == nil || target.Selector != "" {
			continue
		}
		found, err := a.Find.Matching(ctx, &locating.Need{Target: *target, Use: use})
		if err != nil {
			return nil, err
		}
		if len(found) == 1 && found[0].Frame == el.Frame && found[0].Ref == el.Ref {
			el.named = &naming{*target, use, where.URL}
			return target, nil
		}
	}
	return nil, fault.New(plan.CauseAmbiguous, "element %d cannot be used in this way, or no words tell it from the others", ref)
}

// targetsFor asks the page for descriptions of an element, best first. For an element in an iframe, it adds variants
// that name the frame.
func (l *Live) targetsFor(ctx context.Context, el place, use inpage.Use, byPlace bool) (targets []plan.Target, err error) {
	views, _, err := l.views(ctx)
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(views, func(v page.View) bool { return v.Frame == el.Frame })
	if at < 0 {
		return nil, browser.ErrStale
	}
	own := slices.DeleteFunc(slices.Collect(maps.Values(l.attempt.Vars.Found)), func(value string) bool {
		return len(value) < vars.ShortestVariable || secret.Distinctive(value) && l.attempt.Redactor.Redact(value) != value
	})
	err = l.attempt.Tabs.Current.Call(ctx, el.Frame, "targetsFor", page.Args{"ref": el.Ref, "use": use, "values": own, "byPlace": byPlace}, &targets)
	if err != nil || views[at].Parent == nil {
		return targets, err
	}
	return inEachFrame(targets, len(views)), nil
}

// inEachFrame adds to targets the same with a frame as their scope: "the frame", "the first frame" and so on.
func inEachFrame(targets []plan.Target, frames int) []plan.Target {
	for _, target := range targets {
		for ordinal := range frames {
			if target.Scope == nil {
				scoped := target
				scoped.Scope = &plan.Scope{Relation: plan.In, Target: plan.Target{Kind: plan.KindFrame, Ordinal: ordinal}}
				targets = append(targets, scoped)
			}
		}
	}
	return targets
}
