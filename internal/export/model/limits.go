package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// pageVerbs are those that need no page object of their own. The rest are in verbPhrases.
var pageVerbs = []plan.Verb{
	plan.Open, plan.Reload, plan.Back, plan.Forward, plan.FillForm, plan.SwitchTab, plan.CloseTab, plan.Accept, plan.Dismiss,
	plan.Remember, plan.Screenshot, plan.Wait, plan.Verify,
}

// unsupported says why the model has no place for an action, or returns "". A verb
// that it has not been taught is refused, so a new one is never dropped.
func unsupported(action plan.Action) string {
	if action.Verb == plan.Explore {
		return "an Explore step needs a model, and generated code has none: turn it into recorded steps with darn run --pin"
	}
	if action.Verb == plan.Judge {
		return "a Judge step needs a model, and generated code has none: write it as a Verify step"
	}
	if _, known := verbPhrases[action.Verb]; !known && !slices.Contains(pageVerbs, action.Verb) {
		return fmt.Sprintf("the action %q is not supported", action.Verb)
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
	return target != nil && (strings.HasPrefix(target.Selector, "selector=") || target.Scope != nil && inDialect(&target.Scope.Target))
}

// unsupportedIn names what a scenario has, apart from its steps, that code would lack.
func unsupportedIn(plan.Scenario) string { return "" }
