package scenario

import (
	"context"
	"reflect"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/locating"
)

// decision is the answer to a step's condition, which holds for all the step's
// actions: the first may well remove what the condition saw.
type decision struct {
	step      *plan.Step
	condition *plan.Condition
	applies   bool
}

// applies decides an optional action, on the settled page unless its element shows sooner.
func (a *Action) applies(ctx context.Context) (bool, error) {
	if a.If == nil {
		return true, nil
	}
	if a.Implied && !a.Recording {
		return a.Element != nil, nil
	}
	if earlier := a.Attempt.decided; earlier.step == a.Step && !a.Implied && reflect.DeepEqual(earlier.condition, a.If) {
		return earlier.applies, nil
	}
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
	a.Attempt.decided = decision{a.Step, a.If, present != a.If.Not}
	if err != nil || a.Attempt.decided.applies {
		a.Restart()
		return a.Attempt.decided.applies, err
	}
	if !a.Implied {
		a.Note("the condition did not hold, so nothing was done")
	}
	return false, nil
}
