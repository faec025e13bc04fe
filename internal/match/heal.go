// Package match decides which element of a page is the one that a fingerprint or a description stands for, or
// refuses to. Its functions are pure.
//
// Healing has three parts:
//
//   - Weighted features rank the candidates against each other, and against the answer that the element is gone.
//   - Objections rule a candidate out whatever its score: its name means something else, it is in another row, or
//     it was already on the page as another element.
//   - The winner must have evidence of identity, such as the same name or a rewording of it.
//
// A mark is an attribute by which the page's author identifies an element: its id, test id, name attribute or link
// target. A look-alike is an element that was recorded with the target because the two could be confused. It is a
// twin if it has the same name, like the Edit buttons of a table, and otherwise a neighbour.
package match

import (
	"cmp"
	"math"
	"slices"

	"github.com/darn/darn/internal/plan"
)

// Question asks which of today's elements is a recorded one.
type Question struct {
	// Target is the recorded element, with its variables and secrets filled in.
	Target plan.Fingerprint
	// Candidates are the visible elements of the settled page.
	Candidates []plan.Traits
	// Described are the candidates that the step's own words name exactly.
	Described []int
	// Scoped means that the step names a row, section, neighbour or ordinal, and that Candidates holds only the
	// elements in that scope. A candidate may then be in another row or section than the recorded one.
	Scoped bool
	// Words are the step's words for the element and its place. If they are given, a date or generated id that they
	// do not mention may differ from the recorded one, and a count that they do mention may not.
	Words string
}

// Verdict is the answer to a Question.
type Verdict struct {
	// Best is the likeliest candidate, even in a refusal, or -1 if there are none.
	Best int
	// Accept allows the heal. Ambiguous marks a refusal because several elements fit.
	Accept, Ambiguous bool
	// Confidence is Best's share of the odds, against the others and "gone". It is
	// 0 when a rule forbids Best.
	Confidence float64
	// Reasons are short phrases for people, the most important first.
	Reasons []string
	// Shortlist is the few likeliest candidates, Best first. When Ambiguous it is those that tie.
	Shortlist []int
}

const (
	shortlistSize = 5
	// maxExamined bounds the work on a long page. Candidates that rank lower are
	// not examined for objections, so they count as rivals and cannot win.
	maxExamined = 60
	// Nearby is the distance, in pixels, within which two elements count as being in the same part of the page.
	Nearby = 150
)

// Heal picks the candidate that is the recorded element, or refuses.
func Heal(q Question) Verdict { return HealWith(&Fitted, q) }

// HealWith is Heal under other weights, for validating a fit.
func HealWith(weights *Vector, q Question) Verdict {
	if len(q.Candidates) == 0 {
		return Verdict{Best: -1, Reasons: []string{"there is no element to consider"}}
	}
	in := inquire(&q)
	ranked := in.rank(weights)
	standing := slices.DeleteFunc(slices.Clone(ranked), func(c *candidate) bool { return c.objection != "" })
	if len(standing) == 0 {
		return in.refusal(ranked)
	}
	best, proof := in.winner(standing)
	if proof == "" {
		return in.refusal(ranked)
	}

	gone, proven := weights[Gone], in.proven(best)
	if proven {
		gone = min(gone, best.score-provenLead)
	}
	own, others := 0.0, math.Exp(gone-best.score)
	tied := []int{best.index}
	for _, c := range standing {
		if c == best || c.nests(&best.profile) {
			own += math.Exp(c.score - best.score)
			continue
		}
		if !in.competes(best, c) || proven && (!c.examined || in.identity(c) == "") {
			continue
		}
		others += math.Exp(c.score - best.score)
		if c.examined && len(tied) < shortlistSize && in.ties(best, c) {
			tied = append(tied, c.index)
		}
	}
	if len(tied) == 1 {
		tied = append(tied, in.splitInto(best, ranked)...)
	}
	v := Verdict{Best: best.index, Confidence: own / (own + others), Shortlist: shortlist(best, ranked)}
	switch {
	case len(tied) > 1:
		v.Ambiguous, v.Shortlist = true, tied
		v.Reasons = []string{"several elements fit equally well"}
	case v.Confidence < minConfidence:
		v.Reasons = []string{best.Describe() + " is the closest, but too much about it has changed"}
	default:
		v.Accept, v.Reasons = true, append([]string{proof}, in.agreements(best)...)
	}
	return v
}

// rank scores the candidates, sorts them, and examines the leaders for objections.
func (in *inquiry) rank(weights *Vector) []*candidate {
	ranked := make([]*candidate, len(in.candidates))
	for i := range in.candidates {
		c := &in.candidates[i]
		c.score = weights.Dot(&c.features) + in.bonus(c)
		ranked[i] = c
	}
	slices.SortFunc(ranked, func(a, b *candidate) int { return cmp.Or(cmp.Compare(b.score, a.score), a.index-b.index) })
	byRow := !in.scoped && in.knownByRow() && slices.ContainsFunc(ranked, func(c *candidate) bool { return c.Row == in.Row })
	for i, c := range ranked {
		if c.examined = i < maxExamined || c.described && in.described == 1; c.examined {
			c.objection = in.objectionTo(c)
		} else if byRow && c.Row != in.Row {
			c.objection = "is in another row"
		}
	}
	return ranked
}

// winner returns the leading candidate and its evidence of identity, which is "" if it has none. A proven runner-up
// wins instead if the step names it, or if the leader has an unrelated name and has merely taken over the old id and
// position.
func (in *inquiry) winner(standing []*candidate) (*candidate, string) {
	leader := standing[0]
	for i, c := range standing {
		if !c.examined || i >= shortlistSize && !c.described {
			continue
		}
		overtakes := c.nests(&leader.profile) || in.proven(c) && (c.described || leader.wording.relation <= unrelated)
		if proof := in.identity(c); proof != "" && (i == 0 || overtakes) {
			return c, proof
		}
	}
	return leader, ""
}

// proven reports whether a candidate's evidence of identity is so strong that it is the target, however much else
// has changed.
func (in *inquiry) proven(c *candidate) bool {
	p := &c.profile
	switch {
	case c.described && in.described == 1:
		return true
	case in.page != "":
		// A page often links to one address several times, so the position must agree too.
		return in.sameDestination(p) && in.hasOwnMark(p) && distance(in.Box, c.Box) < Nearby
	case in.hasOwnMark(p):
		return in.reads || c.wording.relation >= equivalent || in.family.takesValue() && in.sameField(p)
	}
	// A button or field seldom shares its name with another. If this one did, a twin would have been recorded.
	return c.wording.relation == identical && in.named() && len(in.twins) == 0 && in.family >= pressFamily && in.Tag != "a" && in.Tag == c.Tag
}

// competes reports whether another candidate is a real alternative to the best. Plain text with a control's name is
// not, and nor is a second link with the same name and address.
func (in *inquiry) competes(best, other *candidate) bool {
	if !best.named() || other.name.plain != best.name.plain {
		return true
	}
	mereText := other.family == plainFamily && in.family >= pressFamily && best.family == in.family && !other.described
	return !mereText && !best.sameDestination(&other.profile)
}

// ties reports whether a rival fits so nearly as well as the best that the heal is ambiguous.
func (in *inquiry) ties(best, rival *candidate) bool {
	if in.identity(rival) == "" {
		return false
	}
	if best.score-rival.score < minLead {
		return true
	}
	// If the element was unique and now has a twin, a higher score is not enough: its marks or surroundings must
	// tell the two apart.
	if len(in.twins) > 0 || !best.named() || rival.name.plain != best.name.plain || rival.described != best.described {
		return false
	}
	twin := recorded{profile: best.profile}
	return twin.leaning(&rival.profile, &in.profile) != towardsTarget && (rival.described || distance(best.Box, rival.Box) < Nearby)
}

// splitInto lists the other controls that the recorded one may have been split into, as "Export" may become "Export
// CSV" and "Export PDF". They are new, lie near the best candidate, and have every word of the old name. It returns
// nil if the best candidate has kept that name.
func (in *inquiry) splitInto(best *candidate, ranked []*candidate) []int {
	if !in.named() || best.wording.relation >= equivalent || in.sameDestination(&best.profile) {
		return nil
	}
	var found []int
	for _, c := range ranked[:min(len(ranked), maxExamined)] {
		grew := len(in.name.terms) > 0 && len(termsNotIn(in.name, c.name)) == 0
		known := slices.ContainsFunc(in.neighbours, func(other profile) bool { return other.name.plain == c.name.plain })
		if grew && !known && c != best && c.family == best.family && c.Row == best.Row && distance(best.Box, c.Box) < 2*Nearby && len(found) < shortlistSize-1 {
			found = append(found, c.index)
		}
	}
	return found
}

// refusal explains what is wrong with the candidate that came closest.
func (in *inquiry) refusal(ranked []*candidate) Verdict {
	closest := ranked[0]
	reason := closest.objection
	switch {
	case reason != "":
	case in.named() && closest.named() && closest.wording.relation == extended:
		reason = "says more or less than " + in.title() + ", in words that did not stand around it"
	case in.named() && closest.named() && closest.wording.relation > extended:
		reason = "has a similar name, but nothing else shows that it is " + in.title()
	case in.named() && closest.named():
		reason = "does not mean the same as " + in.title()
	default:
		reason = "has nothing to show that it is the recorded element"
	}
	return Verdict{Best: closest.index, Reasons: []string{closest.Describe() + " " + reason}, Shortlist: shortlist(closest, ranked)}
}

func shortlist(best *candidate, ranked []*candidate) []int {
	list := []int{best.index}
	for _, c := range ranked {
		if len(list) == shortlistSize {
			break
		}
		if c != best && !c.nests(&best.profile) {
			list = append(list, c.index)
		}
	}
	return list
}
