package english

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/darn/darn/internal/plan"
)

// testdata/released.jsonl holds steps with the actions that the first release read them as. It never changes:
// people's saved plans hold those actions, and a step that reads otherwise loses its recorded elements.
func TestReleasedStepsKeepTheirMeaningAndTheirPlans(t *testing.T) {
	data, err := os.ReadFile("testdata/released.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		var released struct {
			Step    string
			Actions []plan.Action
		}
		if err := json.Unmarshal([]byte(line), &released); err != nil {
			t.Fatal(err)
		}
		actions, _ := Parse(released.Step)
		if reflect.DeepEqual(actions, released.Actions) {
			continue
		}
		if !slices.ContainsFunc(actions, isSaferForm) || !staysAttached(t, released.Step, released.Actions, actions) {
			t.Errorf("%s\n got %s\nwant %s", released.Step, show(actions), show(released.Actions))
		}
	}
}

// isSaferForm reports whether an action does what the release's did, and makes sure of more.
func isSaferForm(a plan.Action) bool {
	return oneOf(a.Verb, plan.GoTo, plan.LogIn, plan.LogOut, plan.Unfold, plan.Fold) ||
		isCheck(a) && (oneOf(a.Check.Of, plan.OfError, plan.OfPosition, plan.OfItems) || a.Check.Of == plan.OfBody && a.Check.Op == plan.Exists)
}

func staysAttached(t *testing.T, text string, before, after []plan.Action) bool {
	path := filepath.Join(t.TempDir(), "spec.md")
	spec := func(actions []plan.Action) *plan.Spec {
		return &plan.Spec{Path: path, Scenarios: []plan.Scenario{{Name: "s", Steps: []plan.Step{{Text: text, Actions: actions}}}}}
	}
	if err := plan.Save(spec(before), spec(before).Scenarios); err != nil {
		t.Fatal(err)
	}
	now := spec(after)
	if err := plan.Attach(now); err != nil {
		t.Fatal(err)
	}
	return now.Scenarios[0].Recorded()
}
