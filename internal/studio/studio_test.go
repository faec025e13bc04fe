package studio_test

import (
	"os"
	"testing"
	"time"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/secret"
	"github.com/darn/darn/internal/spec"
)

func TestTheStudioInABrowser(t *testing.T) {
	whole, err := spec.Load("testdata/studio.md")
	check(t, err)
	for _, scenario := range whole.Scenarios {
		t.Run(scenario.Name, func(t *testing.T) {
			p := newProject(t)
			report, err := run.Specs(t.Context(), []*plan.Spec{whole}, run.Options{
				Driver: driver, URL: p.appURL, Env: os.LookupEnv, Redactor: &secret.Redactor{}, Timeout: 40 * time.Second,
				Vars:   map[string]string{"studio": p.studioURL, "app": p.appURL, "outside": p.appURL + "/outside"},
				Select: func(_ *plan.Spec, other *plan.Scenario) bool { return other.Name == scenario.Name },
			})
			check(t, err)
			if test := report.Tests[0]; test.Status != plan.Passed {
				t.Errorf("%s: %#v", test.Status, test.Failure)
			}
		})
	}
}
