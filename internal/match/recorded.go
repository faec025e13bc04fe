package match

import (
	"slices"

	"github.com/darn/darn/internal/plan"
)

// recorded is a fingerprint, prepared for comparison.
type recorded struct {
	profile
	reads bool
	// blind is true when the element's only name was the text that a check reads.
	blind bool
	// twins are the look-alikes of the same name, and neighbours the rest.
	twins, neighbours []profile
	// numbered is true when a look-alike differs only in what would otherwise
	// pass for a counter, as "Copy (1)" does from "Copy (2)".
	numbered bool
}

func recordedOf(f *plan.Fingerprint) *recorded {
	r := &recorded{reads: f.Reads, blind: f.Reads && f.Name == ""}
	r.profile = profileOf(&f.Traits, r.blind)
	for i := range f.LookAlikes {
		other := profileOf(&f.LookAlikes[i], r.blind)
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
		if r.blind || r.Icon == "" && !r.named() || c.Icon == "" && !c.named() {
			return wording{relation: unrelated}
		}
		a, b := r.label(), c.label()
		if a.plain == "" || b.plain == "" {
			return wording{relation: unrelated}
		}
		return compareNames(a, b)
	}
	w := compareNames(r.name, c.name)
	if w.relation == identical && r.name.plain != c.name.plain && (r.numbered || r.choosesNumber()) {
		return wording{relation: renumbered}
	}
	return w
}

// choosesNumber reports whether the element is a choice such as "2 bedrooms".
func (r *recorded) choosesNumber() bool {
	choice := r.family == radioFamily || r.family == tickFamily || r.Role == "option"
	return choice && r.named() && hasDigit(r.name.plain[:1])
}

// Same confirms, before an action, that the element which a locator found is
// still the recorded one: the same kind of control under the same name, and not
// in another row or dialog or in the place of a look-alike. New ids and classes,
// a move and a changed counter do not matter. It is strict, and when it says no,
// Heal may yet accept the element.
func Same(fingerprint plan.Fingerprint, live plan.Traits) bool {
	r := recordedOf(&fingerprint)
	c := profileOf(&live, r.blind)
	if r.family != c.family && max(r.family, c.family) > contentFamily {
		return false
	}
	if r.named() {
		if !c.named() || r.wordingOf(&c).relation != identical {
			return false
		}
	} else if !r.sameNameless(&c) {
		return false
	}
	if !r.keepsRow(&c) || r.otherDialog(&c, false) || r.otherSection(&c) {
		return false
	}
	return !slices.ContainsFunc(r.twins, func(twin profile) bool { return r.leaning(&twin, &c) == towardsOther })
}

func (r *recorded) sameNameless(c *profile) bool {
	if c.named() || clash(r.TestID, c.TestID) && stable(r.TestID) != "" || clash(stable(r.Field), c.Field) {
		return false
	}
	if clash(stable(r.page), c.page) || r.Row == "" && clash(r.Value, c.Value) && !r.reads {
		return false
	}
	// The icon of a message that a check reads may change with the message.
	return r.reads || r.Icon == c.Icon || r.wordingOf(c).relation >= equivalent
}
