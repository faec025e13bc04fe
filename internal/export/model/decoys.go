package model

import (
	"regexp"
	"slices"

	"github.com/darn/darn/internal/plan"
)

var (
	saysWrong       = regexp.MustCompile(`(?i)wrong|invalid|incorrect|(^|[^a-z])(bad|not|nope|fake)([^a-z]|pass|$)`)
	ofWrongPassword = regexp.MustCompile(`(?i)(wrong|invalid|incorrect|bad) password`)
)

// decoys returns the passwords that are wrong on purpose, and so are no secrets. Wherever the specs type
// one, it or its scenario's name says that it is wrong, and the next step finds the browser on the same page.
func decoys(specs []*plan.Spec, accounts plan.Accounts) map[string]bool {
	wrong := map[string]bool{}
	for scenario := range eachScenario(specs...) {
		actions := slices.DeleteFunc(scenario.Actions(), func(action *plan.Action) bool { return action.IsIntent() })
		for at, action := range actions {
			if action.Password && action.Verb == plan.Type {
				value := rowValue(scenario, action.Value)
				said := saysWrong.MatchString(value) || ofWrongPassword.MatchString(scenario.Name) || action.Aim().Fit != plan.Fitting
				soFar, seen := wrong[value]
				wrong[value] = (soFar || !seen) && said && staysOnPage(actions[at:])
			}
		}
	}
	for _, account := range accounts {
		delete(wrong, account.Password)
	}
	return wrong
}

// rowValue returns a template with the values of its scenario's example in it.
func rowValue(scenario *plan.Scenario, template string) string {
	if parts := plan.Parts(template); len(parts) == 1 && parts[0].Kind == plan.Variable {
		template = scenario.Vars[parts[0].Text]
	}
	if hasPlaceholder(template) {
		return ""
	}
	return plainWords(template)
}

// staysOnPage reports whether the first action's form is sent and checked, with no other page reached up to the next action.
func staysOnPage(actions []*plan.Action) bool {
	checked := false
	for _, action := range actions[1:] {
		if checked && action.Verb == plan.Open {
			break
		}
		if action.Page != "" && action.Page != actions[0].Page {
			return false
		}
		if checked && action.Verb != plan.Verify {
			break
		}
		checked = checked || action.Verb == plan.Verify
	}
	return checked
}
