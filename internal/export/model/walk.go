package model

import (
	"iter"

	"github.com/darn/darn/internal/plan"
)

// eachScenario yields the scenarios of some specs, in order.
func eachScenario(specs ...*plan.Spec) iter.Seq[*plan.Scenario] {
	return func(yield func(*plan.Scenario) bool) {
		for _, spec := range specs {
			for i := range spec.Scenarios {
				if !yield(&spec.Scenarios[i]) {
					return
				}
			}
		}
	}
}

// eachAction yields the actions of some specs in order, including clean-up and those inside an intent step.
func eachAction(specs ...*plan.Spec) iter.Seq[*plan.Action] {
	return func(yield func(*plan.Action) bool) {
		for scenario := range eachScenario(specs...) {
			for _, action := range scenario.Actions() {
				if !yield(action) {
					return
				}
			}
		}
	}
}
