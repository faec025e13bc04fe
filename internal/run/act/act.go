// Package act describes the action that is being performed. It is the data that
// locating, input, checking and HTTP steps all read.
package act

import (
	"fmt"
	"time"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/vars"
	"github.com/darn/darn/internal/secret"
)

// Act is one action of a step, while it is performed.
type Act struct {
	*plan.Action
	Clock
	Step   *plan.Step
	Result *plan.StepResult
	// File is where the step is written. The paths that it names start from that folder.
	File string
	// Later are the actions that follow this one in the scenario. The first LeftInStep of them belong to the same step.
	Later      []plan.Action
	LeftInStep int
	// Recording is true when the action's elements are to be found by description and written into the plan.
	Recording bool
	// Frozen forbids recording and healing.
	Frozen   bool
	Vars     *vars.Store
	Redactor *secret.Redactor
	// Observed is what a check last read, for hooks.
	Observed string
}

// ExpandedValue is the action's value with its variables and secrets filled in.
func (a *Act) ExpandedValue() string { return a.Vars.Expand(a.Value) }

// Note adds a remark to the step's result, unless it repeats the last one.
func (a *Act) Note(format string, args ...any) {
	note := fmt.Sprintf(format, args...)
	if n := len(a.Result.Notes); n == 0 || a.Result.Notes[n-1] != note {
		a.Result.Notes = append(a.Result.Notes, note)
	}
}

// Clock is an action's time limit, and when it started to run.
type Clock struct {
	Started time.Time
	Limit   time.Duration
}

// Elapsed is how much of the time has been used.
func (c *Clock) Elapsed() time.Duration { return time.Since(c.Started) }

// Restart gives the action its whole time again, as when it has made progress.
func (c *Clock) Restart() { c.Started = time.Now() }
