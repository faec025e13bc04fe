package scenario

import (
	"context"
	"reflect"
	"slices"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/locating"
)

// decision caches the answer to a step's condition, so that all the step's actions get the same one. In `If "Sale" is
// visible, close it and click "Shop"`, the first action makes the condition false.
type decision struct {
	step      *plan.Step
	condition *plan.Condition
	applies   bool
}

// applies reports whether an action is to be performed, which it always is if it has no condition.
func (a *Action) applies(ctx context.Context) (bool, error) {
	s := a.Attempt
	switch {
	case a.If == nil:
		return true, nil
	case a.Implied && !a.Recording:
		return a.Element != nil || len(a.Fields) > 0, nil
	case s.decided.step == a.Step && !a.Implied && reflect.DeepEqual(s.decided.condition, a.If):
		return s.decided.applies, nil
	case a.If.Otherwise && s.tookBranch != nil:
		return !*s.tookBranch, nil
	}
	ask := a.conditionShows
	if a.If.Claim != nil {
		ask = func(ctx context.Context) (bool, error) { return a.holds(ctx, *a.If.Claim) }
	}
	held, err := ask(ctx)
	applies := held != a.If.Not
	if !a.Implied {
		s.decided, s.tookBranch = decision{a.Step, a.If, applies}, &applies
	}
	if err != nil || applies {
		a.Restart()
		return applies, err
	}
	hasOtherwise := slices.ContainsFunc(a.Later[:min(a.LeftInStep, len(a.Later))], func(later plan.Action) bool { return later.If != nil && later.If.Otherwise })
	if !a.Implied && !hasOtherwise {
		a.Note("the condition did not hold, so nothing was done")
	}
	return false, nil
}

// conditionShows reports whether the condition's element is visible. It says yes as soon as the element appears, and no
// only once the page has settled.
func (a *Action) conditionShows(ctx context.Context) (bool, error) {
	present := false
	err := a.Wait.Until(ctx, func() error {
		unsettled := a.Wait.Settled(ctx)
		matches, err := a.Find.Matching(ctx, &locating.Need{Target: a.If.Target, Use: inpage.ForState})
		if err != nil {
			return err
		}
		present = len(matches) > 0 && matches[0].Fit == inpage.Exact
		if !present && len(matches) > 0 && a.If.Target.Name != "" {
			// A partial name counts once grounding has said which element it means.
			known := a.Element != nil && a.Vars.Expand(a.Element.Fingerprint.Name) == matches[0].Traits.Name
			present = known || a.Recording && len(matches) == 1 && unsettled == nil
		}
		if present {
			return nil
		}
		return unsettled
	})
	return present, err
}
