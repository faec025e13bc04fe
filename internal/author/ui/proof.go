package ui

import (
	"context"
	"errors"
	"slices"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/run/outline"
)

// proof tracks whether the checks so far show that the actions had an effect.
type proof struct {
	// before holds the page as it was before the last action. If that action only navigated, and an earlier one is
	// still unproved, the page before the earlier one comes first. So "save, then open the list" can be proved in the
	// list.
	before []*run.Snapshot
	// unproved is true from an action until a check passes that would have failed before it.
	unproved bool
	// checked is true while the last step is a check.
	checked bool
	// erredBefore is true if the page showed an error before the last action.
	erredBefore bool
}

// opened notes that the first page came after a blank one.
func (p *proof) opened() { *p = proof{before: []*run.Snapshot{run.Blank()}, unproved: true} }

func (p *proof) acted(verb plan.Verb, part *outline.Part, before *run.Snapshot) {
	p.checked = false
	// pending is true if a real action is unproved. Opening the first page, from a blank one, does not count.
	pending := p.unproved && len(p.before) > 0 && p.before[0].URL != ""
	moves := part != nil && part.Href != "" && verb == plan.Click
	switch verb {
	case plan.Accept, plan.Dismiss, plan.Remember:
		return
	case plan.Open, plan.Reload, plan.Back, plan.SwitchTab, plan.CloseTab, plan.Hover, plan.Scroll:
		moves = true
	default:
		p.unproved = true
	}
	if moves && pending {
		p.before = []*run.Snapshot{p.before[0], before}
	} else {
		p.before = []*run.Snapshot{before}
	}
}

// proves reports whether a check was false before the action that it follows.
func (t *attempt) proves(ctx context.Context, check plan.Action, part *outline.Part) bool {
	for _, before := range t.proof.before {
		if !t.live.Held(ctx, before, check, t.shown, part) {
			return true
		}
	}
	return len(t.proof.before) == 0
}

// whatIsMissing says why the steps are not yet a test, or returns "". If the app is meant to refuse, no effect needs to
// be shown.
func (p *proof) whatIsMissing(refusal bool) string {
	switch {
	case !p.checked:
		return "the last step must be a check"
	case p.unproved && !refusal:
		return "no check shows the last action's effect; add one that was false before it, or report the app as broken if it had none"
	}
	return ""
}

// act performs a step that is no check.
func (t *attempt) act(ctx context.Context, step plan.Step, part *outline.Part, later ...plan.Step) error {
	before, err := t.live.Snapshot(ctx)
	if err != nil {
		return err
	}
	erred, err := t.showsError(ctx, "")
	if err != nil {
		return err
	}
	if failure := t.do(ctx, step, later...); failure != nil {
		return failure
	}
	t.proof.erredBefore = erred
	t.proof.acted(step.Actions[0].Verb, part, before)
	return nil
}

// byPlace rewrites a check of a row to name the row by position, if that makes it prove something. After a sort, the
// row's text is not new, but its being in "the first row" is.
func (t *attempt) byPlace(ctx context.Context, check plan.Action, part *outline.Part) (plan.Step, bool) {
	if part == nil || check.Check.Of != plan.OfText || check.Check.Not {
		return plan.Step{}, false
	}
	for _, entry := range slices.Backward(t.shown.Lineage(part.Ref)) {
		if entry.IsRow() {
			step, err := t.live.StepByPlace(ctx, check, entry.Ref)
			return step, err == nil && t.proves(ctx, step.Actions[0], entry)
		}
	}
	return plan.Step{}, false
}

// check performs a check. It rejects one that was already true before the last action, unless the model marked it as
// unchanged.
func (t *attempt) check(ctx context.Context, step plan.Step, part *outline.Part, unchanged bool) error {
	proves := t.proves(ctx, step.Actions[0], part)
	if !proves && !unchanged {
		if placed, ok := t.byPlace(ctx, step.Actions[0], part); ok {
			step, proves = placed, true
		}
	}
	if !proves && !unchanged {
		holds, err := t.live.Holds(ctx, step.Actions[0])
		if err != nil {
			return err
		}
		if holds {
			return errors.New(`rejected: it held before the last action too, so it does not show that action's effect. ` +
				`Check something that changed, give the ref of the entry that you mean, or set "unchanged" if staying the same is the point`)
		}
	}
	if failure := t.do(ctx, step); failure != nil {
		return failure
	}
	t.proof.checked, t.proof.unproved = true, t.proof.unproved && !proves
	return nil
}
