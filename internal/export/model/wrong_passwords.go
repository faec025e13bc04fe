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

// wrongPasswords returns the passwords that are wrong on purpose, and so may stand in the code. Every use of one must
// show two things: the value, the step or the scenario's name says that it is wrong, and the browser stays on the same
// page. An account's password is never among them.
func wrongPasswords(specs []*plan.Spec, accounts plan.Accounts) map[string]bool {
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

// rowValue returns the literal text of a template, or of the scenario's variable if the template is just that. It is ""
// if the text has a variable or secret in it.
func rowValue(scenario *plan.Scenario, template string) string {
	if parts := plan.Parts(template); len(parts) == 1 && parts[0].Kind == plan.Variable {
		template = scenario.Vars[parts[0].Text]
	}
	if hasPlaceholder(template) {
		return ""
	}
	return plainWords(template)
}

// staysOnPage reports whether a check follows the first action, with no other page reached up to and including the next
// action after the checks. Opening another address does not count as reaching a page.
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
