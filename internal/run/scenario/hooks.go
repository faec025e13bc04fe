package scenario

import (
	"context"
	"slices"

	"github.com/darn/darn/internal/plan"
)

// A Hook takes part in the steps of a scenario. Either function may be nil. Scenarios
// that run side by side call the same hook at once.
type Hook struct {
	// AroundAction is called in place of each action of a step, and perform does the action.
	// A hook may look at the page or change it first, leave the action out by not calling
	// perform, or change its error. The action's clock starts when perform is called.
	AroundAction func(ctx context.Context, a *Action, perform func() error) error
	// AfterStep is called when the scenario's nth step has passed, and may add to its result.
	AfterStep func(ctx context.Context, s *Attempt, step *plan.Step, result *plan.StepResult, n int)
}

// chooseHooks lists the hooks that this attempt needs, the outermost first. A plain scenario has none.
func (s *Attempt) chooseHooks() (hooks []Hook) {
	hasRules := len(s.Scenario.Rules) > 0
	if hasRules {
		hooks = append(hooks, Hook{AroundAction: applyRuleLimits})
	}
	if hasRules || len(s.Scenario.Interrupts) > 0 {
		hooks = append(hooks, Hook{AroundAction: dismissFirst})
	}
	if hasRules || s.logsRules() {
		hooks = append(hooks, Hook{AroundAction: noteFailureKind})
	}
	if s.logsRules() {
		hooks = append(hooks, Hook{AroundAction: logAction})
	}
	if s.Trace && s.ReportDir != "" {
		hooks = append(hooks, Hook{AfterStep: traceStep})
	}
	return append(hooks, s.Hooks...)
}

// performThrough performs the action inside the hooks.
func (a *Action) performThrough(ctx context.Context, hooks []Hook) error {
	for i, hook := range hooks {
		if hook.AroundAction != nil {
			return hook.AroundAction(ctx, a, func() error { return a.performThrough(ctx, hooks[i+1:]) })
		}
	}
	a.Restart()
	return a.perform(ctx)
}

func (s *Attempt) afterStep(ctx context.Context, step *plan.Step, result *plan.StepResult, n int) {
	for _, hook := range s.hooks {
		if hook.AfterStep != nil {
			hook.AfterStep(ctx, s, step, result, n)
		}
	}
}

// traceStep keeps a picture of the page with each step that is about the page.
func traceStep(ctx context.Context, s *Attempt, step *plan.Step, result *plan.StepResult, n int) {
	if s.Tabs.Current != nil && slices.ContainsFunc(step.Actions, plan.Action.NeedsPage) {
		result.Trace = s.NewAction(&plan.Action{Verb: plan.Screenshot}, step, &plan.StepResult{}).Evidence.Trace(ctx, n)
	}
}
