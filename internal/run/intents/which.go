package intents

import (
	"cmp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
)

// which is the thing that a step means.
type which struct {
	plan.Target
	// taken are the titles of the things that the step has dealt with already.
	taken []string
}

func (w *Worker) which() *which {
	t := w.subject().Map(w.Vars.Expand)
	if t.Name == "" && t.Scope != nil && t.Scope.Relation == plan.Near {
		t.Name = t.Scope.Target.Name // "the order for Ann"
	}
	if !t.Quoted && slices.Contains(known.Vague, strings.Join(wordsOf(t.Name), " ")) {
		t.Name, t.Noun = "", t.Name
	}
	return &which{Target: t}
}

func (k *which) String() string {
	if k.Name != "" {
		return `"` + k.Name + `"`
	}
	return map[bool]string{true: "any ", false: "the "}[k.Ordinal == 0] + cmp.Or(k.Noun, "item")
}

// fit is 3 for a thing that has just the name, and less for one that has it among other words.
func (k *which) fit(o offer) int {
	names := slices.DeleteFunc([]string{k.Name, k.Phrase}, func(name string) bool { return name == "" })
	if k.Noun != "" {
		names = append(names, k.Name+" "+k.Noun)
	}
	exact := func(text string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return sameWords(text, name) })
	}
	switch {
	case slices.ContainsFunc(o.Texts, exact):
		return 3
	case mentions(o.Title, k.Name):
		return 2
	case o.says(k.Name) || o.control != nil && mentions(strings.Join(o.control.Names, " | "), k.Name):
		return 1
	}
	return 0
}

// among returns the offers that the step may mean, in page order.
func (k *which) among(all []offer) []offer {
	all = slices.DeleteFunc(slices.Clone(all), func(o offer) bool { return !k.qualifies(o) })
	if k.Name != "" {
		return top(all, k.fit)
	}
	if k.Ordinal != 0 {
		return all
	}
	all = slices.DeleteFunc(all, func(o offer) bool { return o.Title != "" && slices.Contains(k.taken, o.Title) })
	// Any will do, so one that can be had is better, and then one that has the tester's noun.
	return top(all, func(o offer) int {
		points := 1
		if (o.control == nil || !o.control.Disabled) && !o.says(known.Texts["unavailable"]...) {
			points += 2
		}
		if k.Noun != "" && !slices.Contains(known.Vague, k.Noun) && o.says(k.Noun) {
			points++
		}
		return points
	})
}

func (k *which) qualifies(o offer) bool {
	has := func(quality string) bool {
		if quality == plan.Enabled {
			return (o.control == nil || !o.control.Disabled) && !o.says(known.Texts["unavailable"]...)
		}
		return o.says(quality)
	}
	return (k.Having == "" || has(k.Having)) && (k.Lacking == "" || !has(k.Lacking))
}

// pick returns the one offer that the step means, or nil. With many, things of the same name are taken in turn.
func (k *which) pick(all []offer, many bool) (*offer, error) {
	all = k.among(all)
	switch {
	case len(all) == 0 || k.Ordinal > len(all):
		return nil, nil
	case k.Ordinal < 0:
		return &all[len(all)-1], nil
	case k.Ordinal > 0:
		return &all[k.Ordinal-1], nil
	}
	rival := func(o offer) bool { return o.Title != all[0].Title || !slices.Equal(o.Texts, all[0].Texts) }
	if k.Name == "" || many || !slices.ContainsFunc(all, rival) {
		return &all[0], nil
	}
	failure := fault.New(plan.CauseAmbiguous, "%d things on the page fit %s equally", len(all), k)
	failure.Hint = `Give its whole name, or say "the first".`
	for _, o := range all[:min(len(all), 6)] {
		failure.Candidates = append(failure.Candidates, strings.Join(o.Texts[:min(len(o.Texts), 3)], ", "))
	}
	return nil, failure
}
