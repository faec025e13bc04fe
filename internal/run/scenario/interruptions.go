package scenario

import (
	"context"
	"slices"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/locating"
)

// dismissFirst is the hook that clicks away interruptions, such as a cookie banner, before an action or a rule's guard.
func dismissFirst(ctx context.Context, a *Action, perform func() error) error {
	if (!a.isCheck() || a.Attempt.rules.guarding) && a.Verb != plan.Open {
		if err := a.dismissInterruptions(ctx); err != nil {
			return err
		}
	}
	return perform()
}

// mostDismissals is how often one action clicks at the same interruption, which may never go away.
const mostDismissals = 2

// dismissInterruptions clicks away the interruptions that are on show. It waits for none, since
// it is called again whenever the action has to wait.
func (a *Action) dismissInterruptions(ctx context.Context) error {
	targets := a.Attempt.Scenario.Interrupts
	if rule := a.Attempt.rules.rule; rule != nil && rule.OwnInterrupts {
		targets = rule.Interrupts
	}
	if len(targets) == 0 || a.Tabs.Current == nil || a.Tabs.Current.CheckNotNavigating() != nil {
		return nil
	}
	if a.dismissals == nil {
		a.dismissals = make([]int, len(targets))
	}
	for i, target := range targets {
		if a.dismissals[i] == mostDismissals {
			continue
		}
		closer := a.Attempt.NewAction(&plan.Action{Verb: plan.Click, Target: &target}, &plan.Step{Recorded: true}, &plan.StepResult{})
		closer.Started = a.Started
		n := closer.Find.Need(inpage.ForClick)
		matches, err := closer.Find.Matching(ctx, n)
		if at := slices.IndexFunc(matches, func(m *locating.Element) bool { return m.Fit == inpage.Exact && m.Usable }); at >= 0 {
			n.Fixed = matches[at]
			if err = closer.Input.ClickOnce(ctx, n); err == nil {
				a.dismissals[i]++
				a.Note("dismissed %s", a.spelled(target))
				a.Attempt.log(plan.Dismissed, plan.Walk{Target: a.spelled(target)})
			}
		}
		if fault.AfterInput(err) != nil && !fault.IsTemporary(err) {
			return err
		}
	}
	return nil
}
