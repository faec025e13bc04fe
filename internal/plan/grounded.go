package plan

import (
	"errors"
	"slices"
)

// AllSteps lists a scenario's steps and then its clean-up, so that they can be changed in place.
func (s *Scenario) AllSteps() []*Step {
	all := make([]*Step, 0, len(s.Steps)+len(s.Cleanup))
	for _, steps := range [][]Step{s.Steps, s.Cleanup} {
		for i := range steps {
			all = append(all, &steps[i])
		}
	}
	return all
}

// Texts returns the text of each step.
func Texts(steps []Step) (texts []string) {
	for _, step := range steps {
		texts = append(texts, step.Text)
	}
	return texts
}

// Recorded returns the scenarios whose steps have all been grounded, and so can be saved in the plan.
func (s *Spec) Recorded() []Scenario {
	return slices.DeleteFunc(slices.Clone(s.Scenarios), func(scenario Scenario) bool { return !scenario.Recorded() })
}

// TestsOf picks the results of one spec.
func (r Report) TestsOf(s *Spec) []Test {
	return slices.DeleteFunc(slices.Clone(r.Tests), func(test Test) bool { return test.Spec != s.Path })
}

// WithGrounded returns a copy of the spec in which new steps have the elements that the tests found for them.
func (s *Spec) WithGrounded(tests []Test) *Spec {
	out := *s
	out.Scenarios = slices.Clone(s.Scenarios)
	for i := range out.Scenarios {
		out.Scenarios[i] = out.Scenarios[i].Clone()
		for _, test := range tests {
			if test.Grounded == nil || test.Grounded.Name != out.Scenarios[i].Name {
				continue
			}
			fresh := test.Grounded.AllSteps()
			for j, step := range out.Scenarios[i].AllSteps() {
				if !step.Recorded {
					*step = *fresh[j]
				}
			}
		}
	}
	return &out
}

// Carry copies recorded elements from one reading of a spec to a later one. It fails unless both have the same number
// of scenarios, steps and actions.
func Carry(from, to *Spec) error {
	differs := errors.New("the spec no longer has the same steps")
	if len(from.Scenarios) != len(to.Scenarios) {
		return differs
	}
	for i := range to.Scenarios {
		to.Scenarios[i] = to.Scenarios[i].Clone()
		known, steps := from.Scenarios[i].AllSteps(), to.Scenarios[i].AllSteps()
		if len(known) != len(steps) {
			return differs
		}
		for j, step := range steps {
			if len(step.Actions) != len(known[j].Actions) {
				return differs
			}
			step.Recorded = known[j].Recorded
			for k, action := range known[j].Actions {
				step.Actions[k].Grounding = action.Grounding
				step.Actions[k].Fields = slices.Clone(action.Fields)
			}
		}
	}
	return nil
}
