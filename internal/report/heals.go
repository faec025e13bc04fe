package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// healedElement is one change to one element, however many scenarios met it.
type healedElement struct {
	// Heal is the least confident of the heals that found it.
	plan.Heal
	steps     []stepAt
	scenarios map[int]bool
}

// stepAt is a step's text and its file:line.
type stepAt struct{ where, text string }

// healedElements groups the heals of a run, in the order that they happened.
func healedElements(tests []plan.Test) (all []*healedElement) {
	byChange := map[[5]string]*healedElement{}
	for i, test := range tests {
		for _, step := range test.Results {
			for _, heal := range step.Heals {
				change := [5]string{heal.Element, heal.OldLocator, heal.NewLocator, heal.OldName, heal.NewName}
				element := byChange[change]
				if element == nil {
					element = &healedElement{Heal: heal, scenarios: map[int]bool{}}
					byChange[change], all = element, append(all, element)
				}
				element.add(i, stepAt{location(test.Spec, step.File, step.Line), step.Step}, heal)
			}
		}
	}
	return all
}

func (e *healedElement) add(scenario int, step stepAt, heal plan.Heal) {
	if heal.Confidence < e.Confidence {
		e.Heal = heal
	}
	if !slices.ContainsFunc(e.steps, func(other stepAt) bool { return other.where == step.where }) {
		e.steps = append(e.steps, step)
	}
	e.scenarios[scenario] = true
}

func (s *sheet) heal(element *healedElement) {
	usedBy := ""
	if n := len(element.scenarios); n > 1 {
		usedBy = fmt.Sprintf("(in %d scenarios)", n)
	}
	s.gap()
	s.row(0, s.paint(cyan.Bold(true), "↻ Healed:"), s.paint(bold, Text(element.Element)), s.paint(faint, usedBy))
	for _, step := range element.steps[:min(len(element.steps), maxItems)] {
		s.specLine(step.where, step.text)
	}
	if more := len(element.steps) - maxItems; more > 0 {
		s.row(2, s.paint(faint, "and "+Count(more, "more step")))
	}
	s.field(2, "Was", red, element.OldLocator)
	s.field(2, "Now", green, element.NewLocator)
	if element.NewName != "" && element.NewName != element.OldName {
		s.field(2, "Renamed", plain, fmt.Sprintf("%q → %q", element.OldName, element.NewName))
	}
	if element.Confidence > 0 {
		s.field(2, "Confidence", plain, fmt.Sprintf("%.0f%%", element.Confidence*100))
	}
	s.field(2, "Reasons", plain, strings.Join(element.Reasons, "; "))
}

// healAdvice writes the darn heal command that saves the heals. It names only specs in which a healed scenario
// passed, since other heals cannot be saved.
func (s *sheet) healAdvice(tests []plan.Test) {
	var specs []string
	for _, test := range tests {
		spec := shellWord(Text(test.Spec))
		if test.Status.Green() && len(test.Heals()) > 0 && !slices.Contains(specs, spec) {
			specs = append(specs, spec)
		}
	}
	if len(specs) > 0 {
		s.gap()
		s.row(0, "Heals last for one run. To make them permanent:")
		s.row(2, s.paint(cyan, "darn heal "+strings.Join(specs, " ")))
	}
}
