package model

import (
	"slices"

	"github.com/darn/darn/internal/plan"
)

// withAccounts returns a copy of a spec in which each step that uses an account has that account's current username or
// password from the settings. The plan stores only the account's name.
func withAccounts(spec *plan.Spec, accounts plan.Accounts) *plan.Spec {
	own := *spec
	own.Scenarios = slices.Clone(spec.Scenarios)
	for i := range own.Scenarios {
		scenario := &own.Scenarios[i]
		scenario.Steps, scenario.Cleanup = plan.CloneSteps(scenario.Steps), plan.CloneSteps(scenario.Cleanup)
		for _, action := range scenario.Actions() {
			if template, ok := accounts.Credential(*action); ok {
				action.Value, action.Password = template, action.Password || action.Aim().Sort == "password"
			}
		}
	}
	return &own
}
