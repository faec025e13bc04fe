package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/steps"
)

// ownVerbs can be exported although the catalogue gives them no method of the base page.
var ownVerbs = []plan.Verb{plan.Remember, plan.Verify, plan.Send, plan.SetHeader, plan.Authorize}

// refusal says why an action, or one inside it, cannot be exported, or returns "".
func (t *testBuilder) refusal(action plan.Action) string {
	switch only := steps.SupportOf(action); {
	case only.HasExport(t.Target):
	case len(only.Exports) == 0:
		return "only darn itself can do this step"
	default:
		return "this step can be exported only to " + strings.Join(only.Exports, ", ")
	}
	if reason := unsupported(action); reason != "" {
		return reason
	}
	if _, exists := t.Accounts.Credential(action); !exists && action.Aim().Account != "" {
		return fmt.Sprintf("darn.toml has no account called %q", action.Aim().Account)
	}
	for _, inner := range innerChecks(action) {
		switch {
		case action.API != nil || inner.API != nil:
			return "an HTTP step with an alternative or a condition is not supported"
		case relative(action) && len(action.Or) > 0, relative(inner):
			return "a comparison with the past is not supported in an alternative or a condition"
		}
	}
	for _, inner := range slices.Concat(innerChecks(action), action.Fields) {
		if reason := t.refusal(inner); reason != "" {
			return reason
		}
	}
	if action.IsIntent() {
		return ""
	}
	return t.Refuse(action)
}

// innerChecks are the alternatives of a check, and the checks that decide whether an action is done.
func innerChecks(action plan.Action) (checks []plan.Action) {
	if action.Verb == plan.Verify {
		checks = slices.Clone(action.Or)
	}
	if action.Until != nil {
		checks = append(checks, *action.Until)
	}
	if action.If != nil && action.If.Claim != nil {
		checks = append(checks, *action.If.Claim)
	}
	return checks
}

// unsupported says why a Suite cannot represent an action, or returns "". A verb with no export name in the catalogue
// is refused, so that a newly added verb is never silently dropped.
func unsupported(action plan.Action) string {
	targets := []*plan.Target{action.Target, action.To}
	if action.If != nil {
		targets = append(targets, &action.If.Target)
	}
	if action.Check != nil {
		for i := range action.Check.Ignoring {
			targets = append(targets, &action.Check.Ignoring[i])
		}
	}
	switch verb, _ := steps.VerbOf(action.Verb); {
	case verb.Export == "" && !action.IsIntent() && !slices.Contains(ownVerbs, action.Verb):
		return fmt.Sprintf("the action %q is not supported", action.Verb)
	case action.API != nil && action.If != nil:
		return "an HTTP step with a condition is not supported"
	case action.Until != nil && (action.Verb == plan.Verify || action.Verb == plan.Remember || len(action.Fields) > 1):
		return "only a single action can be repeated until something holds"
	case slices.ContainsFunc(targets, inDialect):
		return "a selector in Playwright's dialect is not supported: write it as css=… or xpath=…"
	}
	return ""
}

func inDialect(target *plan.Target) bool {
	return target.InDialect() || target != nil && target.Scope != nil && inDialect(&target.Scope.Target)
}

// unsupportedIn says why a scenario's rules or interrupts cannot be exported, or returns "" if it has none.
func unsupportedIn(scenario plan.Scenario) string {
	switch {
	case len(scenario.Rules) > 0:
		return fmt.Sprintf("it has the rule %q, and rules are not supported", scenario.Rules[0].Name)
	case len(scenario.Interrupts) > 0:
		return fmt.Sprintf("it dismisses %s whenever that shows, and interrupts are not supported", scenario.Interrupts[0].String())
	}
	return ""
}

// refuseSteps fails for the first step that cannot be expressed. No recording would
// help such a step, so this comes before the advice to record one.
func (t *testBuilder) refuseSteps() {
	for _, step := range slices.Concat(t.scenario.Steps, t.scenario.Cleanup) {
		t.step = &step
		for _, action := range step.Actions {
			if reason := t.refusal(action); reason != "" {
				t.fail("%s", reason)
			}
		}
	}
	t.step = nil
}
