package run_test

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"testing"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/run/scenario"
)

func TestAHookMayLeaveOutAnActionOrChangeThePage(t *testing.T) {
	const steps = "\n1. Open /\n2. Click Save\n3. Verify that the page shows \"Stored\" within 2 seconds\n"
	serve := func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<button onclick="out.textContent = 'Stored'">Save</button><p id=out></p>`)
	}
	var passed []string
	hook := run.Hook{
		AroundAction: func(ctx context.Context, a *scenario.Action, perform func() error) error {
			switch name := a.Attempt.Scenario.Name; {
			case name == "skipped" && a.Verb == plan.Click:
				return nil
			case name == "changed" && a.Verb == plan.Verify:
				if _, err := a.Input.Evaluate(ctx, `document.getElementById("out").remove()`); err != nil {
					t.Error(err)
				}
			}
			return perform()
		},
		AfterStep: func(_ context.Context, s *scenario.Attempt, _ *plan.Step, _ *plan.StepResult, n int) {
			passed = append(passed, fmt.Sprint(s.Scenario.Name, " ", n))
		},
	}
	report := runSpecText(t.Context(), t, "## plain"+steps+"## skipped"+steps+"## changed"+steps, serve, run.Options{Hooks: []run.Hook{hook}})
	wantVerdicts(t, report, plan.ExitFailed, "passed", "failed app", "failed app")
	if want := []string{"plain 1", "plain 2", "plain 3", "skipped 1", "skipped 2", "changed 1", "changed 2"}; !slices.Equal(passed, want) {
		t.Errorf("got %q, want %q", passed, want)
	}
}

func TestTheFinerEventsAreSentOnlyOnRequest(t *testing.T) {
	for _, logRules := range []bool{false, true} {
		got := false
		runSpecText(t.Context(), t, "## a\n1. GET /\n", func(http.ResponseWriter, *http.Request) {}, run.Options{
			LogRules: logRules, Observe: func(event plan.Event) { got = got || event.Walk != nil },
		})
		if got != logRules {
			t.Errorf("LogRules %v: finer events sent: %v", logRules, got)
		}
	}
}
