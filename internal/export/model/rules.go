package model

import (
	"slices"

	"github.com/darn/darn/internal/plan"
)

// refuseRules fails for the steps that only darn's runner performs. It comes before
// the advice to record a step, which would not help.
func (t *testBuilder) refuseRules() {
	for _, step := range slices.Concat(t.scenario.Steps, t.scenario.Cleanup) {
		t.step = &step
		for _, action := range step.Actions {
			switch {
			case slices.Contains([]plan.Verb{plan.Emit, plan.AddParams, plan.PickDate, plan.Script, plan.Shell}, action.Verb):
				t.fail("generated code has no %s step", action.Verb)
			case action.Target.InDialect() || action.If != nil && action.If.Target.InDialect():
				t.fail("generated code cannot evaluate Playwright's selector dialect")
			case action.Check != nil && action.Check.Op == plan.Includes:
				t.fail("generated code compares whole words, and this check does not")
			}
		}
	}
	t.step = nil
}
