// Package match decides which element of a page a description or a recorded
// fingerprint stands for, or refuses to. Its functions are pure.
package match

import (
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// Question asks which of today's elements is a recorded one.
type Question struct {
	Target     plan.Fingerprint
	Candidates []plan.Traits
	Described  []int
	Scoped     bool
}

// Verdict is the answer to a Question.
type Verdict struct {
	Best              int
	Accept, Ambiguous bool
	Confidence        float64
	Reasons           []string
	Shortlist         []int
}

// Same confirms that a live element is the recorded one.
func Same(recorded plan.Fingerprint, live plan.Traits) bool {
	return (recorded.Reads || strings.EqualFold(recorded.Name, live.Name)) && recorded.Row == live.Row
}

// Heal picks the candidate that is the recorded element, or refuses.
func Heal(q Question) Verdict {
	v := Verdict{Best: min(0, len(q.Candidates)-1), Reasons: []string{"nothing has the same name"}}
	for i, c := range q.Candidates {
		if c.Role == q.Target.Role && Same(q.Target, c) || slices.Contains(q.Described, i) {
			v.Shortlist = append(v.Shortlist, i)
		}
	}
	if len(v.Shortlist) > 0 {
		v.Best, v.Accept, v.Ambiguous = v.Shortlist[0], len(v.Shortlist) == 1, len(v.Shortlist) > 1
		v.Confidence, v.Reasons = 1/float64(len(v.Shortlist)), []string{"same name"}
	}
	return v
}

// LookAlikes picks the elements to record with a target.
func LookAlikes(target plan.Traits, others []plan.Traits) []plan.Traits {
	var alike []plan.Traits
	for _, other := range others {
		if other.Name == target.Name && other.Role == target.Role && len(alike) < 6 {
			alike = append(alike, other)
		}
	}
	return alike
}

// Reworded finds the line that looks like a rewording of an expected text.
func Reworded(expected string, lines []string) (string, bool) {
	for _, line := range lines {
		if line != expected && strings.EqualFold(line, expected) {
			return line, true
		}
	}
	return "", false
}
