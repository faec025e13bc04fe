package english

import (
	"reflect"
	"slices"
	"testing"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/steps"
)

func TestEachExampleInTheCatalogueReadsAsItsEntry(t *testing.T) {
	try := func(example string, is func(plan.Action) bool) {
		if example == "" {
			return
		}
		actions, err := Parse(example)
		if !slices.ContainsFunc(actions, is) {
			t.Errorf("%s: got %s, %v", example, show(actions), err)
		}
		for _, a := range actions {
			if again, err := Parse(Format(a)); !reflect.DeepEqual(again, one(a)) && show(again) != show(one(a)) {
				t.Errorf("%s\nbecame %s\nwhich is %s, %v", example, Format(a), show(again), err)
			}
		}
	}
	for _, verb := range steps.Verbs {
		try(verb.Example, func(a plan.Action) bool { return a.Verb == verb.Verb })
	}
	for _, goal := range steps.Goals {
		try(goal.Example, func(a plan.Action) bool { return a.Aim().Goal == goal.Goal })
	}
	for _, reader := range slices.Concat(steps.Readers, steps.ResponseReaders) {
		try(reader.Example, func(a plan.Action) bool { return isCheck(a) && a.Check.Of == reader.Of })
	}
	for _, comparison := range steps.Comparisons {
		try(comparison.Example, func(a plan.Action) bool { return isCheck(a) && a.Check.Op == comparison.Op })
	}
	for _, state := range steps.States {
		try(state.Example, func(a plan.Action) bool { return isCheck(a) && a.Value == state.Name })
	}
	for _, option := range steps.Options {
		try(option.Example, func(a plan.Action) bool { return isCheck(a) && a.Check.Has(option.Name) })
	}
}

func TestEveryCheckThatIsReadIsInTheCatalogue(t *testing.T) {
	readers := slices.Concat(steps.Readers, steps.ResponseReaders)
	for _, r := range corpus(t) {
		actions, _ := Parse(r.step)
		for _, a := range actions {
			listed := func(entry steps.Reader) bool { return entry.Of == a.Check.Of && slices.Contains(entry.Ops, a.Check.Op) }
			if isCheck(a) && a.Check.Of != plan.OfRequest && !slices.ContainsFunc(readers, listed) {
				t.Errorf("%s: the catalogue has no %s", r.step, show(one(a)))
			}
		}
	}
}
