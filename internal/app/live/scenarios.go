package live

import (
	"cmp"
	"slices"

	"github.com/darn/darn/internal/plan"
)

// scenarioAt returns the scenario that a line of a spec belongs to, or else the first. The spec must have one.
func scenarioAt(whole *plan.Spec, at int) *plan.Scenario {
	found := &whole.Scenarios[0]
	for i := range whole.Scenarios {
		// The scenarios made from an example table all have the same line, so this takes the first.
		if scenario := &whole.Scenarios[i]; scenario.Line <= at && scenario.Line > found.Line {
			found = scenario
		}
	}
	return found
}

// stepsOf lists a scenario's steps, after those of the scenarios that it starts from.
func stepsOf(whole *plan.Spec, scenario *plan.Scenario) (steps []plan.Step) {
	parent := slices.IndexFunc(whole.Scenarios, func(other plan.Scenario) bool { return other.Name == scenario.StartFrom })
	if scenario.StartFrom != "" && parent >= 0 {
		steps = stepsOf(whole, &whole.Scenarios[parent])
	}
	for _, step := range plan.CloneSteps(scenario.Steps) {
		step.File = cmp.Or(step.File, whole.Path)
		steps = append(steps, step)
	}
	return steps
}

// countBefore counts the steps that run before the one on a line, or before a new one there.
// Set-up steps run first wherever in the file they stand.
func countBefore(steps []plan.Step, scenario *plan.Scenario, at int) int {
	if on := slices.IndexFunc(steps, func(step plan.Step) bool { return lineOf(step) == at }); on >= 0 {
		return on
	}
	count := len(steps)
	for count > 0 && lineOf(steps[count-1]) > max(at, scenario.Line) {
		count--
	}
	return count
}
