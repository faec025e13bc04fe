package plan

import (
	"encoding/json"
	"slices"
	"strings"
	"unicode"
)

// key identifies a masked step for comparison with the plan. Two steps with equal keys can use
// the same recorded elements.
func (s storedStep) key() string {
	shapes := make([]Action, len(s.Actions))
	for i, action := range s.Actions {
		shapes[i] = groundingKey(action.Action)
	}
	data, _ := json.Marshal([]any{normalText(s.Text), s.Vars, shapes}) // strings and numbers always encode
	return string(data)
}

// groundingKey keeps only the parts of an action that decide which elements grounding finds.
func groundingKey(a Action) Action {
	a = legacyForm(a)
	out := Action{Verb: a.Verb, Target: a.Target, To: a.To, Check: a.Check, If: a.If, Implied: a.Implied, Many: a.Many, Or: a.Or}
	if a.Verb == Achieve {
		out.Intent = a.Intent
	}
	if a.Verb == Select || a.Verb == Achieve {
		out.Value = normalText(a.Value)
	}
	return mapTargets(out, normalText)
}

// normalText collapses spaces, drops invisible characters, and turns every quotation mark and ** into ".
func normalText(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case isQuote(r):
			return '"'
		case unicode.Is(unicode.Cf, r):
			return -1
		}
		return r
	}, strings.ReplaceAll(strings.Join(strings.Fields(text), " "), "**", `"`))
}

// align matches a scenario's current steps to its stored ones, as a diff would. It returns, for each current step,
// the index of the equal stored step, or -1. Order is kept, so two identical lines keep their own entries.
func align(current, stored []int) []int {
	found := slices.Repeat([]int{-1}, len(current))
	if slices.Equal(current, stored) {
		for i := range found {
			found[i] = i
		}
		return found
	}
	// An equal pair is worth more than all unequal pairs together, so the alignment with the most equal steps wins.
	// Unequal pairs break ties: a line was more likely edited in place than deleted here and inserted elsewhere.
	worth := func(i, j int) int32 {
		if current[i] == stored[j] {
			return int32(len(current) + 1)
		}
		return 1
	}
	width := len(stored) + 1
	best := make([]int32, (len(current)+1)*width)
	for i := len(current) - 1; i >= 0; i-- {
		for j := len(stored) - 1; j >= 0; j-- {
			best[i*width+j] = max(best[(i+1)*width+j+1]+worth(i, j), best[(i+1)*width+j], best[i*width+j+1])
		}
	}
	for i, j := 0, 0; i < len(current) && j < len(stored); {
		switch best[i*width+j] {
		case best[(i+1)*width+j+1] + worth(i, j):
			if current[i] == stored[j] {
				found[i] = j
			}
			i, j = i+1, j+1
		case best[(i+1)*width+j]:
			i++
		default:
			j++
		}
	}
	return found
}

// numberedScenario is a scenario with each step replaced by a number. Equal steps have equal numbers.
type numberedScenario struct {
	name  string
	steps []int
}

// pair returns, for each current scenario, the index of its stored one, or -1.
func pair(current, stored []numberedScenario) []int {
	found := slices.Repeat([]int{-1}, len(current))
	taken := make([]bool, len(stored))
	when := func(holds bool) int {
		if holds {
			return 1
		}
		return 0
	}
	// Equal steps count for more than an equal name. Example rows are named by their position, so inserting one
	// renames all the rows after it.
	for _, score := range []func(a, b numberedScenario) int{
		func(a, b numberedScenario) int { return when(a.name == b.name && slices.Equal(a.steps, b.steps)) },
		func(a, b numberedScenario) int { return when(slices.Equal(a.steps, b.steps)) },
		func(a, b numberedScenario) int { return when(a.name == b.name) },
		mostlyShared,
	} {
		for i, scenario := range current {
			if found[i] >= 0 {
				continue
			}
			best := 0
			for j, candidate := range stored {
				if taken[j] {
					continue
				}
				if s := score(scenario, candidate); s > best {
					best, found[i] = s, j
				}
			}
			if best > 0 {
				taken[found[i]] = true
			}
		}
	}
	return found
}

// mostlyShared counts the steps that two scenarios have in common, or returns 0 if that is no more than half.
func mostlyShared(a, b numberedScenario) int {
	left := map[int]int{}
	for _, step := range a.steps {
		left[step]++
	}
	shared := 0
	for _, step := range b.steps {
		if left[step] > 0 {
			left[step]--
			shared++
		}
	}
	if 2*shared <= max(len(a.steps), len(b.steps)) {
		return 0
	}
	return shared
}
