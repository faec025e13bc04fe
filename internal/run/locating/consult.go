package locating

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/match"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
)

// Chooser gives a second opinion where the matcher has refused to heal.
type Chooser interface {
	// Choose may be called by several scenarios at once. An error fails the step as the environment's fault.
	Choose(ctx context.Context, choice Choice) (Opinion, error)
}

// Choice asks which of a few elements, if any, is a recorded one.
type Choice struct {
	Step     string
	Recorded plan.Traits
	// Candidates are the elements that the matcher has not ruled out.
	Candidates []plan.Traits
}

// Opinion is the answer to a Choice.
type Opinion struct {
	// Chosen is true if Candidate, an index, is the element.
	Chosen    bool
	Candidate int
	Reason    string
}

// mayConsult reports whether the Chooser may be asked now. It is asked once, when
// the real element has had all its time to appear.
func (f *Finder) mayConsult(n *Need) bool {
	return f.Chooser != nil && !n.consulted && f.Elapsed() >= f.Limit
}

// opinionCounts reports whether the Chooser may heal this action. It may never choose an option, or the element that a
// check reads. The scenario must also have a later check, which can catch a wrong choice.
func (f *Finder) opinionCounts(n *Need) bool {
	if f.Verb == plan.Verify || f.Verb == plan.Remember || (*n.Slot).Fingerprint.Reads || n.Use == inpage.ForOption {
		return false
	}
	return f.CheckFollows()
}

// consult returns the element that the Chooser takes for the recorded one, or nil.
func (f *Finder) consult(ctx context.Context, n *Need, question match.Question, all []*Element) (*Element, error) {
	ask := f.mayConsult(n)
	if !ask && n.opinions == nil {
		return nil, nil
	}
	n.consulted = true
	standing := slices.DeleteFunc(match.Standing(question), func(i int) bool { return !all[i].Usable })
	if len(standing) == 0 || !f.opinionCounts(n) {
		return nil, nil
	}
	choice, state := Choice{Step: f.Step.Text, Recorded: question.Target.Traits}, ""
	for _, i := range standing {
		choice.Candidates = append(choice.Candidates, question.Candidates[i])
		state += question.Candidates[i].Describe() + "\n"
	}
	if ask {
		opinion, err := f.Chooser.Choose(ctx, choice)
		if err != nil {
			return nil, fault.New(plan.CauseEnvironment, "%s is not on the page, and no second opinion could be had: %v", f.Name(n), err)
		}
		if !opinion.Chosen || opinion.Candidate < 0 || opinion.Candidate >= len(standing) {
			f.Note("%s", opinion.Reason)
			return nil, nil
		}
		// The answer took a while. It holds only if the page still offers the same choice.
		n.opinions, n.refusedAt, f.Started = map[string]Opinion{state: opinion}, time.Time{}, time.Now()
		return nil, fault.NotYet(plan.CauseGone, "%s is not on the page", f.Name(n))
	}
	opinion, known := n.opinions[state]
	if !known {
		return nil, nil
	}
	best := standing[opinion.Candidate]
	all[best].Verdict = &match.Verdict{Best: best, Accept: true, Reasons: []string{fmt.Sprintf("a model chose it after the matcher refused: %s", opinion.Reason)}}
	return all[best], nil
}
