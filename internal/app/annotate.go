package app

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"os"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/report"
	"github.com/darn/darn/internal/run"
)

// annotate fills in the fields of each result that the runner does not know: its edition, its example row, the
// rerunCommand that repeats it, and the steps of the scenarios that it started from.
func (a *Workspace) annotate(tests []plan.Test, specs []*plan.Spec, options run.Options) {
	type key struct{ spec, name string }
	scenarios, results := map[key]*plan.Scenario{}, map[key]*plan.Test{}
	for _, s := range specs {
		for i := range s.Scenarios {
			scenarios[key{s.Path, s.Scenarios[i].Name}] = &s.Scenarios[i]
		}
	}
	for i := range tests {
		test := &tests[i]
		scenario := scenarios[key{test.Spec, test.Name}]
		results[key{test.Spec, test.Name}] = test
		test.Edition = edition(*test, scenario, options.Vars)
		test.Example = describeExample(*test, scenario, options.Redactor)
		if test.Failure != nil {
			test.Again = options.Redactor.Redact(a.rerunCommand(*test))
		}
		// A scenario comes after the one that it starts from.
		if parent := results[key{test.Spec, scenario.StartFrom}]; parent != nil && scenario.StartFrom != "" {
			test.StartedFrom = slices.Clone(parent.StartedFrom)
			for _, step := range parent.Results {
				if step.Status.Green() && !step.Cleanup {
					test.StartedFrom = append(test.StartedFrom, step.Step)
				}
			}
		}
	}
}

// edition is a hash of a scenario's steps, variables and URL. When it changes, the history forgets the scenario's
// earlier verdicts, so that an edited test does not look flaky.
func edition(test plan.Test, scenario *plan.Scenario, vars map[string]string) string {
	used := map[string]string{}
	var steps []string
	for _, step := range test.Results {
		// The results' texts are used because they hold no secrets. Clean-up is left out, since not every run
		// reaches it.
		if !step.Cleanup {
			steps = append(steps, step.Step)
		}
	}
	for _, action := range scenario.Actions() {
		for _, name := range variablesIn(action.Templates()...) {
			used[name] = cmp.Or(scenario.Vars[name], vars[name])
		}
	}
	data, _ := json.Marshal([]any{test.URL, steps, used}) // texts cannot fail
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:4])
}

// rerunCommand returns the darn command that repeats one scenario, or "" if its spec was never saved.
func (a *Workspace) rerunCommand(test plan.Test) string {
	if _, err := os.Stat(test.Spec); err != nil {
		return ""
	}
	// --test cannot escape a quotation mark. It matches part of a name, so the longest part without one will do.
	name := slices.MaxFunc(strings.Split(test.Name, `"`), func(a, b string) int { return len(a) - len(b) })
	args := []string{"--test", `"` + name + `"`}
	if test.URL != "" {
		args = append(args, "--url", test.URL)
	}
	return report.Command("run", test.Spec, append(args, a.Flags...)...)
}
