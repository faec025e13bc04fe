package mend

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/spec"
)

// collectOpenings notes, by line, the clicks with which healing opened a menu, tab or disclosure before a step.
func (m *Mending) collectOpenings(tests []plan.Test, written map[int]string) error {
	for i := range m.before.Scenarios {
		scenario := &m.before.Scenarios[i]
		at := slices.IndexFunc(tests, func(test plan.Test) bool { return test.Name == scenario.Name })
		if at < 0 {
			continue
		}
		steps, results := scenario.AllSteps(), tests[at].Results
		for j, step := range steps[:min(len(steps), len(results))] {
			for _, heal := range results[j].Heals {
				if len(heal.Opened) == 0 {
					continue
				}
				first := step.Actions[0].Element
				if step.File != "" || written[step.Line] != step.Text || first == nil || first.Ref() != heal.Element {
					return fmt.Errorf("the step %q needs %q before its element can be used, and darn cannot add that there; add it yourself", step.Text, heal.Opened[0].Text)
				}
				m.openings[step.Line] = heal.Opened
			}
		}
	}
	return nil
}

// withOpenings returns the spec as it must read once the clicks are added, with nothing else changed.
func (m *Mending) withOpenings() *plan.Spec {
	add := func(steps []plan.Step) (longer []plan.Step) {
		for _, step := range steps {
			if step.File == "" {
				longer = append(longer, m.openings[step.Line]...)
			}
			longer = append(longer, step)
		}
		return longer
	}
	expected := *m.before
	expected.Scenarios = slices.Clone(m.before.Scenarios)
	for i := range expected.Scenarios {
		scenario := &expected.Scenarios[i]
		scenario.Steps, scenario.Cleanup = add(scenario.Steps), add(scenario.Cleanup)
	}
	return &expected
}

// rewritten returns the spec's file with new words for some steps, and with the clicks added.
func (m *Mending) rewritten(renames map[int]string) ([]byte, error) {
	if len(m.openings) == 0 {
		return spec.Rewrite(m.before.Path, renames)
	}
	written, err := spec.StepTexts(m.before.Path)
	if err != nil {
		return nil, err
	}
	lines := map[int][]string{}
	for line, text := range written {
		if renames[line] != "" || len(m.openings[line]) > 0 {
			lines[line] = append(plan.Texts(m.openings[line]), cmp.Or(renames[line], text))
		}
	}
	return spliced(m.before.Path, lines)
}
