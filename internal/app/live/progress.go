package live

import (
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/secret"
)

// Progress is how far a Player has come. It is a value, which later steps do not change.
type Progress struct {
	// Path is the spec's, as it was given. It is empty until a scenario is begun.
	Path, Scenario string
	// Running is true while a step is being performed.
	Running bool
	// ByHand is true once a person has used the page between two steps.
	ByHand bool
	// done are the steps that have passed, and failed the one after them if it has not.
	done   []played
	failed *played
}

// played is a step's text and its result. A step that was recorded from a person has the status Recorded.
type played struct {
	text string
	Answer
}

// The statuses that a line can have in addition to those of a step.
const (
	Recorded plan.Status = "recorded"
	Next     plan.Status = "next"
	Running  plan.Status = "running"
)

// LineState is the status and result of one line of a spec.
type LineState struct {
	Line int `json:"line"`
	// Status is a step's, or Recorded, Next or Running.
	Status  plan.Status   `json:"status"`
	Notes   []string      `json:"notes,omitempty"`
	Heals   []plan.Heal   `json:"heals,omitempty"`
	Failure *plan.Failure `json:"failure,omitempty"`
}

// Standing is a Progress matched to the lines of the spec as it is now, for the editor to show.
type Standing struct {
	Scenario string      `json:"scenario"`
	Lines    []LineState `json:"lines"`
	// Done counts the steps that have been performed, of Total.
	Done  int `json:"done"`
	Total int `json:"total"`
	// Stale is true if a step has changed since it was performed. The scenario then starts again.
	Stale  bool `json:"stale"`
	ByHand bool `json:"by_hand"`
}

// Against matches the progress to a spec that may have been edited since. It returns nil if the spec no longer has the
// scenario.
func (p Progress) Against(whole *plan.Spec) *Standing {
	scenario := named(whole, p.Scenario)
	if scenario == nil {
		return nil
	}
	steps := stepsOf(whole, scenario)
	done := p.shared(steps)
	standing := &Standing{Scenario: p.Scenario, Lines: []LineState{}, Done: done, Total: len(steps), Stale: done < len(p.done), ByHand: p.ByHand}
	for i := range done {
		standing.add(steps[i], p.done[i].Answer)
	}
	switch {
	case standing.Stale || done == len(steps):
	case p.Running:
		standing.add(steps[done], Answer{StepResult: plan.StepResult{Status: Running}})
	case p.failed != nil && p.failed.text == steps[done].Text:
		standing.add(steps[done], p.failed.Answer)
	default:
		standing.add(steps[done], Answer{StepResult: plan.StepResult{Status: Next}})
	}
	return standing
}

// add appends a step's result. All the steps of a flow are merged into the line that calls it.
func (s *Standing) add(step plan.Step, answer Answer) {
	if n := len(s.Lines); n == 0 || s.Lines[n-1].Line != lineOf(step) {
		s.Lines = append(s.Lines, LineState{Line: lineOf(step)})
	}
	line := &s.Lines[len(s.Lines)-1]
	line.Notes, line.Heals = slices.Concat(line.Notes, answer.Actions, answer.Notes), slices.Concat(line.Heals, answer.Heals)
	if line.Status, line.Failure = answer.Status, forLine(step, answer.Failure); line.Status == plan.Passed && len(line.Heals) > 0 {
		line.Status = plan.Healed
	}
}

// forLine keeps only those of a failure's suggestions that could take the place of the step's line.
func forLine(step plan.Step, failure *plan.Failure) *plan.Failure {
	if failure == nil {
		return nil
	}
	shown := *failure
	shown.Suggestions = slices.DeleteFunc(slices.Clone(shown.Suggestions), func(text string) bool { return step.Origin != nil || strings.Contains(text, secret.Mask) })
	if step.Origin == nil {
		shown.Step = ""
	}
	return &shown
}

// shared counts how many of the leading steps still have the text with which they were performed.
func (p Progress) shared(steps []plan.Step) (n int) {
	for n < min(len(steps), len(p.done)) && steps[n].Text == p.done[n].text {
		n++
	}
	return n
}

func named(whole *plan.Spec, name string) *plan.Scenario {
	if at := slices.IndexFunc(whole.Scenarios, func(s plan.Scenario) bool { return s.Name == name }); at >= 0 {
		return &whole.Scenarios[at]
	}
	return nil
}
