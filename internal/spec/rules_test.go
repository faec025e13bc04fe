package spec_test

import (
	"slices"
	"testing"

	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/spec"
)

// underScope reads a step in a rule whose parent is scoped to the "Cart" section.
func underScope(t *testing.T, step string) []plan.Action {
	t.Helper()
	read, err := spec.Parse("rules.md", "# Shop\n\n## Buy\n\n### Rule: cart\nScope: the \"Cart\" section\n\n1. Open /\n\n### Rule: pay\nParents: cart\n\n1. "+step+"\n")
	if err != nil {
		t.Fatal(err)
	}
	return read.Scenarios[0].Steps[1].Actions
}

func TestScopeCoversEveryElementOfAStep(t *testing.T) {
	const in = ` in the "Cart" section`
	for step, want := range map[string]string{
		`If the "Pay" button is enabled, click "Pay"`:                              `If the "Pay" button` + in + ` is enabled, click "Pay"` + in,
		`Verify that the "Pay" button is enabled or the "Retry" button is enabled`: `Verify that the "Pay" button` + in + ` is enabled or the "Retry" button` + in + ` is enabled`,
		`Click "More" until the "Pay" button is enabled`:                           `Click "More"` + in + ` until the "Pay" button` + in + ` is enabled`,
	} {
		if got := english.Explain(underScope(t, step)); !slices.Equal(got, []string{want}) {
			t.Errorf("%s\n got %s\nwant %s", step, got, want)
		}
	}
}

func TestScopeKeepsOtherwise(t *testing.T) {
	actions := underScope(t, `If "Pay" is visible, click "Pay", otherwise click "Back"`)
	if len(actions) != 2 || actions[0].If.Otherwise || !actions[1].If.Otherwise {
		t.Errorf("the second branch no longer depends on the first: %+v", actions[len(actions)-1].If)
	}
}
