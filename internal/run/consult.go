package run

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/match"
	"github.com/darn/darn/internal/plan"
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
	// Candidates have no objection against them.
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
func (a *act) mayConsult(n *need) bool {
	return a.Chooser != nil && !n.consulted && time.Since(a.started) >= a.limit
}

// opinionCounts reports whether an opinion may heal this action. It may not pick what
// a check reads, nor a value, and a later check must be there to show it wrong.
func (a *act) opinionCounts(n *need) bool {
	if a.Verb == plan.Verify || a.Verb == plan.Remember || (*n.slot).Fingerprint.Reads || n.use == inpage.ForOption {
		return false
	}
	later, reached := slices.Clone(a.later), false
	for i := range a.scenario.Steps {
		if reached {
			later = append(later, a.scenario.Steps[i].Actions...)
		}
		reached = reached || &a.scenario.Steps[i] == a.step
	}
	return slices.ContainsFunc(later, func(action plan.Action) bool { return action.Verb == plan.Verify })
}

// consult returns the element that the Chooser takes for the recorded one, or nil.
func (a *act) consult(ctx context.Context, n *need, question match.Question, all []*live) (*live, error) {
	ask := a.mayConsult(n)
	if !ask && n.opinions == nil {
		return nil, nil
	}
	n.consulted = true
	standing := slices.DeleteFunc(match.Standing(question), func(i int) bool { return !all[i].Usable })
	if len(standing) == 0 || !a.opinionCounts(n) {
		return nil, nil
	}
	choice, state := Choice{Step: a.step.Text, Recorded: question.Target.Traits}, ""
	for _, i := range standing {
		choice.Candidates = append(choice.Candidates, question.Candidates[i])
		state += question.Candidates[i].Describe() + "\n"
	}
	if ask {
		opinion, err := a.Chooser.Choose(ctx, choice)
		if err != nil {
			return nil, fail(plan.CauseEnvironment, "%s is not on the page, and no second opinion could be had: %v", a.name(n), err)
		}
		if !opinion.Chosen || opinion.Candidate < 0 || opinion.Candidate >= len(standing) {
			a.note("%s", opinion.Reason)
			return nil, nil
		}
		// The answer took a while. It holds only if the page still offers the same choice.
		n.opinions, n.refusedAt, a.started = map[string]Opinion{state: opinion}, time.Time{}, time.Now()
		return nil, waiting(plan.CauseGone, "%s is not on the page", a.name(n))
	}
	opinion, known := n.opinions[state]
	if !known {
		return nil, nil
	}
	best := standing[opinion.Candidate]
	all[best].verdict = &match.Verdict{Best: best, Accept: true, Reasons: []string{fmt.Sprintf("a model chose it after the matcher refused: %s", opinion.Reason)}}
	return all[best], nil
}

// longestPageText is the most characters of a page that a failure keeps.
const longestPageText = 4000

// pageText returns the visible text, for a diagnosis. It is redacted before it is
// cut, since half a secret would not be recognised.
func (a *act) pageText(ctx context.Context) string {
	if !a.KeepPageText {
		return ""
	}
	var all []string
	_ = askAll(ctx, a.page, "text", nil, func(_ view, text inpage.Text) { all = append(all, lines(a.Redactor.Redact(text.Text))...) })
	text := []rune(strings.Join(all, "\n"))
	if len(text) <= longestPageText {
		return string(text)
	}
	// Dialogs and messages are often added at the end.
	const head, tail = longestPageText * 3 / 4, longestPageText / 4
	return fmt.Sprintf("%s\n[%d characters left out]\n%s", string(text[:head]), len(text)-longestPageText, string(text[len(text)-tail:]))
}
