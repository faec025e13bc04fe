package plan

// EventKind says what the runner is reporting.
type EventKind int

// The events, in the order that one scenario sends them.
const (
	TestStarted EventKind = iota
	StepStarted
	StepEnded
	TestEnded
	// Diagnosed is sent after all scenarios have run, once for each failure that a model explained.
	Diagnosed
)

// The detailed events, which occur between those above and carry a Walk. A scenario without rules counts as one rule.
const (
	RuleEntered EventKind = iota + 100
	ActionStarted
	ActionEnded
	CheckEnded
	Dismissed
	Emitted
	Retried
	RuleEnded
)

// Event tells an observer how a run is going. Events arrive one at a time and
// already redacted, but those of parallel scenarios interleave.
type Event struct {
	Kind     EventKind
	Spec     string
	Scenario string
	// Step is set for StepStarted, with no status yet, and for StepEnded.
	Step *StepResult
	// Test is set for TestEnded and Diagnosed.
	Test *Test
	// Walk is set for the detailed events.
	Walk *Walk
}
