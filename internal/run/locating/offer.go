package locating

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/match"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
)

// mostOffers is how many candidates of a refusal a person may accept.
const mostOffers = 3

// offers returns, by candidate index, the codes that a person can give to darn heal --accept. A code is a hash of the
// recorded element and the candidate, so it matches nothing if the page changes again.
func (f *Finder) offers(n *Need, verdict match.Verdict, all []*Element) map[int]string {
	// No other element may stand in for an option, or for one whose presence is checked: that would change what is
	// tested.
	if n.Use == inpage.ForOption || f.Check != nil && f.ChecksPresence() {
		return nil
	}
	codes, template := map[int]string{}, f.Templater(n.Target)
	for _, i := range verdict.Shortlist[:min(len(verdict.Shortlist), mostOffers)] {
		if traits := all[i].Traits.Map(template); all[i].Usable && match.Acceptable((*n.Slot).Fingerprint, traits) {
			sum := sha256.Sum256([]byte((*n.Slot).Ref() + "\n" + traits.Describe() + "\n" + traits.Path))
			codes[i] = fmt.Sprintf("%x", sum[:3])
		}
	}
	return codes
}

// accepted returns the candidate whose code a person has given, or nil.
func (f *Finder) accepted(n *Need, verdict match.Verdict, all []*Element) *Element {
	for i, code := range f.offers(n, verdict, all) {
		if slices.Contains(f.Accept, code) {
			all[i].Verdict, all[i].code = &match.Verdict{Best: i, Accept: true, Reasons: []string{"it was chosen with --accept"}}, code
			return all[i]
		}
	}
	return nil
}

func (f *Finder) refusal(n *Need, verdict match.Verdict, all []*Element) error {
	failure := fault.New(plan.CauseGone, "%s is not on the page", f.Name(n))
	if verdict.Ambiguous {
		failure = fault.New(plan.CauseAmbiguous, "several elements could be %s", f.Name(n))
	}
	failure.Expected = (*n.Slot).Fingerprint.Describe()
	codes := f.offers(n, verdict, all)
	for _, i := range verdict.Shortlist {
		text := all[i].Traits.Describe()
		if i == verdict.Best && len(verdict.Reasons) > 0 {
			text += ": " + strings.TrimPrefix(strings.Join(verdict.Reasons, "; "), text+" ")
		}
		if code, ok := codes[i]; ok {
			text += " [" + code + "]"
		}
		failure.Candidates = append(failure.Candidates, text)
	}
	failure.Hint = "If the app changed on purpose, edit this step, and the next run will ground it again."
	if len(codes) > 0 {
		failure.Hint = "If one of these is the element, give its code in brackets to darn heal --accept CODE, which proves and saves it. Or edit this step."
	}
	return fault.Temporary{Failure: failure}
}
