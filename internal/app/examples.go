package app

import (
	"maps"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/secret"
)

// longestExampleValue is how many characters of a value are shown.
const longestExampleValue = 40

// describeExample lists the values of a scenario's example row, in the order that its steps
// use them: user "ann", city "Oslo". It leaves out any value that is or may be a password.
func describeExample(test plan.Test, scenario *plan.Scenario, redactor *secret.Redactor) string {
	if scenario.Outline == "" {
		return ""
	}
	var columns []string
	hidden := map[string]bool{}
	if test.Grounded != nil {
		scenario = test.Grounded
	}
	for i, step := range scenario.AllSteps() {
		// Only the page can tell that a field takes a password, so a step that has never passed may type one.
		fieldsKnown := step.Recorded || i < len(test.Results) && test.Results[i].Status.Green()
		for _, name := range variablesIn(passwordsIn(step)...) {
			hidden[name] = true
		}
		for _, action := range (&plan.Scenario{Steps: []plan.Step{*step}}).Actions() {
			columns = append(columns, variablesIn(action.Templates()...)...)
			for _, name := range variablesIn(action.Value) {
				hidden[name] = hidden[name] || action.Password || !fieldsKnown && action.Verb != plan.Verify
			}
		}
	}
	var shown []string
	for _, name := range append(columns, slices.Sorted(maps.Keys(scenario.Vars))...) {
		value, isColumn := scenario.Vars[name]
		if !isColumn || hidden[name] || plan.NamesCredential(name) {
			continue
		}
		if runes := []rune(redactor.Redact(value)); len(runes) > longestExampleValue {
			value = string(runes[:longestExampleValue]) + "…"
		} else {
			value = string(runes)
		}
		shown, hidden[name] = append(shown, name+` "`+value+`"`), true
	}
	return strings.Join(shown, ", ")
}

// variablesIn lists the {name}s in some templates.
func variablesIn(templates ...string) (names []string) {
	for _, template := range templates {
		for _, part := range plan.Parts(template) {
			if part.Kind == plan.Variable {
				names = append(names, part.Text)
			}
		}
	}
	return names
}

// countExamples gives the number of example rows of each scenario that has some, by its Outline.
func countExamples(s *plan.Spec) map[string]int {
	counts, seen := map[string]int{}, map[int]bool{}
	for _, scenario := range s.Scenarios {
		// A row that runs on several devices is several scenarios with the same line.
		if scenario.Outline != "" && !seen[scenario.Line] {
			seen[scenario.Line] = true
			counts[scenario.Outline]++
		}
	}
	return counts
}
