package match

import (
	"slices"

	"github.com/darn/darn/internal/plan"
)

// Standing lists the candidates that a model may choose among after Heal has refused: those on its shortlist that
// lack only evidence of identity. It leaves out any with an objection or a twin, and is empty if the refusal was a
// tie.
func Standing(q Question) []int {
	verdict := Heal(q)
	if verdict.Accept || verdict.Ambiguous || verdict.Best < 0 {
		return nil
	}
	in := inquire(&q)
	open := slices.DeleteFunc(in.rank(&Fitted), func(c *candidate) bool { return c.objection != "" })
	var standing []int
	for _, i := range verdict.Shortlist {
		c := &in.candidates[i]
		twin := func(other *candidate) bool {
			return other != c && other.name.plain == c.name.plain && !other.nests(&c.profile) && in.competes(c, other)
		}
		if c.examined && c.objection == "" && in.arguable(c) && !slices.ContainsFunc(open, twin) {
			standing = append(standing, i)
		}
	}
	return standing
}

// arguable reports whether a model may judge a candidate: only the meaning of its name is in doubt, and a mistake
// would not be destructive.
func (in *inquiry) arguable(c *candidate) bool {
	if !c.named() || c.wording.relation <= contrasting {
		return false
	}
	// A wrong click on Delete or Pay cannot be taken back, and "Delete all" is not "Delete".
	if c.name.hasClass(graveAction) {
		return in.name.hasClass(graveAction) && c.wording.relation != extended
	}
	return c.family != plainFamily || in.family == plainFamily
}

// Acceptable reports whether a person could sensibly take an element for the recorded one
// after a refusal: it is the same kind of control, and its label is not blank or broken.
func Acceptable(target plan.Fingerprint, candidate plan.Traits) bool {
	in := inquiry{recorded: recordedOf(&target)}
	c := profileOf(&candidate, in.hideName)
	return (in.reads || in.family.becomes(c.family)) && in.labelFault(&c) == ""
}
