package model

import (
	"fmt"
	"slices"

	"github.com/darn/darn/internal/plan"
)

// pageVerbs are those that need no page object of their own. The rest are in verbPhrases.
var pageVerbs = []plan.Verb{
	plan.Open, plan.Reload, plan.Back, plan.Forward, plan.FillForm, plan.SwitchTab, plan.CloseTab, plan.Accept, plan.Dismiss,
	plan.Remember, plan.Screenshot, plan.Wait, plan.Verify, plan.Send, plan.SetHeader, plan.Authorize,
}

// unsupported says why the model has no place for an action, or returns "". A verb
// that it has not been taught is refused, so a new one is never dropped.
func unsupported(action plan.Action) string {
	if _, known := verbPhrases[action.Verb]; !known && !slices.Contains(pageVerbs, action.Verb) {
		return fmt.Sprintf("the action %q is not supported", action.Verb)
	}
	if action.API != nil && action.If != nil {
		return "an HTTP step with a condition is not supported"
	}
	targets := []*plan.Target{action.Target, action.To}
	if action.If != nil {
		targets = append(targets, &action.If.Target)
	}
	if slices.ContainsFunc(targets, inDialect) {
		return "a selector in Playwright's dialect is not supported: write it as css=… or xpath=…"
	}
	return ""
}

func inDialect(target *plan.Target) bool {
	return target.InDialect() || target != nil && target.Scope != nil && inDialect(&target.Scope.Target)
}

// unsupportedIn names what a scenario has, apart from its steps, that code would lack.
func unsupportedIn(scenario plan.Scenario) string {
	switch {
	case len(scenario.Rules) > 0:
		return fmt.Sprintf("it has the rule %q, and rules are not supported", scenario.Rules[0].Name)
	case len(scenario.Interrupts) > 0:
		return fmt.Sprintf("it dismisses %s whenever that shows, and interrupts are not supported", scenario.Interrupts[0].String())
	}
	return ""
}
