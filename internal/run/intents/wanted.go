package intents

import (
	"cmp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
)

// wantedThing is the thing that a step names, such as "Mug" or "the first product".
type wantedThing struct {
	plan.Target
	// taken are the titles of the things that the step has dealt with already.
	taken []string
}

func (w *Worker) wantedThing() *wantedThing {
	t := w.subject().Map(w.Vars.Expand)
	if t.Name == "" && t.Scope != nil && t.Scope.Relation == plan.Near {
		t.Name = t.Scope.Target.Name // "the order for Ann"
	}
	if !t.Quoted && slices.Contains(known.Vague, strings.Join(wordsOf(t.Name), " ")) {
		t.Name, t.Noun = "", t.Name
	}
	return &wantedThing{Target: t}
}

func (k *wantedThing) String() string {
	if k.Name != "" {
		return `"` + k.Name + `"`
	}
	return map[bool]string{true: "any ", false: "the "}[k.Ordinal == 0] + cmp.Or(k.Noun, "item")
}

// fit rates how well a thing matches the wanted name: 3 if one of its texts is exactly the name, 2 if its title
// contains it, 1 if any other text does, and otherwise 0.
func (k *wantedThing) fit(o thingControl) int {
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

// among returns those that the step may mean, in page order.
func (k *wantedThing) among(all []thingControl) []thingControl {
	all = slices.DeleteFunc(slices.Clone(all), func(o thingControl) bool { return !k.qualifies(o) })
	if k.Name != "" {
		return top(all, k.fit)
	}
	if k.Ordinal != 0 {
		return all
	}
	all = slices.DeleteFunc(all, func(o thingControl) bool { return o.Title != "" && slices.Contains(k.taken, o.Title) })
	// The step names no particular thing. Prefer one that is available, and then one whose text has the step's noun.
	return top(all, func(o thingControl) int {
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

func (k *wantedThing) qualifies(o thingControl) bool {
	has := func(quality string) bool {
		if quality == plan.Enabled {
			return (o.control == nil || !o.control.Disabled) && !o.says(known.Texts["unavailable"]...)
		}
		return o.says(quality)
	}
	return (k.Having == "" || has(k.Having)) && (k.Lacking == "" || !has(k.Lacking))
}

// pick returns the one that the step means, or nil. It fails if different things fit the name equally, unless the step
// is about many.
func (k *wantedThing) pick(all []thingControl, many bool) (*thingControl, error) {
	all = k.among(all)
	switch {
	case len(all) == 0 || k.Ordinal > len(all):
		return nil, nil
	case k.Ordinal < 0:
		return &all[len(all)-1], nil
	case k.Ordinal > 0:
		return &all[k.Ordinal-1], nil
	}
	rival := func(o thingControl) bool { return o.Title != all[0].Title || !slices.Equal(o.Texts, all[0].Texts) }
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
