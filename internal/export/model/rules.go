package model

import (
	"slices"

	"github.com/darn/darn/internal/plan"
)

// refuseRules fails for what only darn's runner does, so that no export quietly goes without it.
func (t *testBuilder) refuseRules() {
	switch s := t.scenario; {
	case len(s.Rules) > 0:
		t.fail("cannot export %q to %s: generated code has no rules, and it has the rule %q", s.Name, t.Target, s.Rules[0].Name)
	case len(s.Interrupts) > 0:
		t.fail("cannot export %q to %s: generated code does not dismiss interruptions such as %s", s.Name, t.Target, s.Interrupts[0])
	}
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
