package match

import (
	"slices"

	"github.com/darn/darn/internal/plan"
)

// recorded is a fingerprint, prepared for comparison.
type recorded struct {
	profile
	// reads is true if a check reads the element, and no step acts on it.
	reads bool
	// hideName is true when the element's only name was the text that a check reads. Names are then not compared.
	hideName bool
	// twins are the look-alikes of the same name, and neighbours the rest.
	twins, neighbours []profile
	// numbered is true when a look-alike's name differs only in a number, as "Copy (1)" does from "Copy (2)". That
	// number is then part of the name, and not a counter that may change.
	numbered bool
	// spoken holds the scenario's own words for the element, as plainName writes them. A number in them may not
	// change.
	spoken string
}

func recordedOf(f *plan.Fingerprint) *recorded {
	r := &recorded{reads: f.Reads, hideName: f.Reads && f.Name == ""}
	r.profile = profileOf(&f.Traits, r.hideName)
	for i := range f.LookAlikes {
		other := profileOf(&f.LookAlikes[i], r.hideName)
		if other.name.plain == r.name.plain {
			r.twins = append(r.twins, other)
			continue
		}
		r.neighbours = append(r.neighbours, other)
		r.numbered = r.numbered || other.name.uncounted == r.name.uncounted
	}
	return r
}

// wordingOf compares the recorded name with an element's. Two nameless
// elements, or a nameless and a named one, are compared by their icons.
func (r *recorded) wordingOf(c *profile) wording {
	if !r.named() || !c.named() {
		if r.hideName || r.Icon == "" && !r.named() || c.Icon == "" && !c.named() {
			return wording{relation: unrelated}
		}
		a, b := r.label(), c.label()
		if a.plain == "" || b.plain == "" {
			return wording{relation: unrelated}
		}
		return compareNames(a, b)
	}
	w := compareNames(r.name, c.name)
	if w.relation == identical && r.name.plain != c.name.plain && (r.numbered || r.choosesNumber() || r.losesSpokenNumber(c)) {
		return wording{relation: renumbered}
	}
	return w
}

// losesSpokenNumber reports whether the step mentions a number in the recorded name, as in `Click "Delete (1)"`, and
// the candidate's name lacks it.
func (r *recorded) losesSpokenNumber(c *profile) bool {
	return slices.ContainsFunc(numbersIn(r.Name), func(number string) bool {
		return slices.Contains(numbersIn(r.spoken), number) && !slices.Contains(numbersIn(c.Name), number)
	})
}

// choosesNumber reports whether the element is a choice such as "2 bedrooms".
func (r *recorded) choosesNumber() bool {
	choice := r.family == radioFamily || r.family == tickFamily || r.Role == "option"
	return choice && r.named() && hasDigit(r.name.plain[:1])
}
