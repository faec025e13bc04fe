package plan_test

import (
	"testing"

	"github.com/darn/darn/internal/plan"
)

func TestExpand(t *testing.T) {
	value := func(part plan.Part) string {
		if part.Kind == plan.Secret {
			return "secret " + part.Text
		}
		return "{again}"
	}
	for template, want := range map[string]string{"a {b} ${C}": "a {again} secret C", "{{b}}": "{b}", `{"b": 1}`: `{"b": 1}`, "{}": "{}"} {
		if got := plan.Expand(template, value); got != want {
			t.Errorf("%s became %s", template, got)
		}
		if got := plan.Expand(plan.Escape(template), value); got != template {
			t.Errorf("%s, escaped, became %s", template, got)
		}
	}
}

func TestBindQuotesArguments(t *testing.T) {
	for by, want := range map[string]string{"css": `[a='it\'s "$1"']`, "xpath": `[a=concat('it', "'", 's "$1"')]`} {
		locator := plan.Locator{By: by, Value: "[a=$1]", Args: []string{`it's "$1"`}}
		if got := locator.Bind(func(s string) string { return s }).Value; got != want {
			t.Errorf("%s: got %s", by, got)
		}
	}
}

func TestTheLowestExitCodeWins(t *testing.T) {
	tests := []plan.Test{{Status: plan.Healed}, {Status: plan.Blocked}, {Status: plan.Failed, Cause: plan.CauseEnvironment}, {Status: plan.Failed, Cause: plan.CauseGone}}
	for i, want := range []int{plan.ExitOK, plan.ExitBlocked, plan.ExitEnvironment, plan.ExitFailed} {
		if got := plan.NewReport(tests[:i+1]).ExitCode(); got != want {
			t.Errorf("with %d tests: got %d, want %d", i+1, got, want)
		}
	}
}
