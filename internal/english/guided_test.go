package english

import (
	"slices"
	"testing"

	"github.com/darn/darn/internal/plan"
)

func TestExploreAndJudgeTakeTheRestOfTheLine(t *testing.T) {
	for line, want := range map[string]plan.Action{
		`Explore: add a 5" nail, then click Pay`: {Verb: plan.Explore, Value: `add a 5" nail, then click Pay`},
		`**judge:** "the total is right"`:        {Verb: plan.Judge, Value: "the total is right"},
		`Type "a, judge: b" into Note`:           {Verb: plan.Type, Value: "a, judge: b"},
	} {
		got, err := Parse(line)
		if err != nil || len(got) != 1 || got[0].Verb != want.Verb || got[0].Value != want.Value {
			t.Errorf("%s: got %+v, %v", line, got, err)
		}
	}
	steps, err := Split("Open /cart, then judge: it is tidy, and empty")
	if want := []string{"Open /cart", "Judge: it is tidy, and empty"}; err != nil || !slices.Equal(steps, want) {
		t.Errorf("got %q, %v", steps, err)
	}
	if _, err := Parse("Judge:"); err == nil {
		t.Error("an empty claim was read")
	}
}
