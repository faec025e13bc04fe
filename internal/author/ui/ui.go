// Package ui writes scenarios for web pages with a model. The model reads outlines and proposes typed actions. This
// package decides which are allowed, performs them in a run.Live, and decides whether they proved anything.
package ui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/darn/darn/internal/llm"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
)

const (
	// DefaultTurns is how often the model may be asked for one scenario.
	DefaultTurns = 20
	// idleTurns is how many turns in a row may pass with no step performed.
	idleTurns = 5
	// longestBatch bounds the actions of one turn.
	longestBatch = 30
	// refusal is what a scenario Expects when the app is meant to decline.
	refusal = "refusal"
	// noPictures answers a request for a screenshot from a model that cannot see images.
	noPictures = "There is no screenshot, since you cannot be shown pictures. Go by the outline."
)

// Specialist works on pages with a model's help.
type Specialist struct {
	Model llm.Model
	// Turns bounds the turns of one scenario. Zero means DefaultTurns.
	Turns int
	// Observe, if set, is told of each step that was tried.
	Observe func(plan.StepResult)
}

// Scenario is one story to be turned into steps.
type Scenario struct {
	Name    string `json:"name"`
	Story   string `json:"story"`
	Expects string `json:"expects" enum:"effect,refusal"`
	// script, if set, chooses the actions in the model's place.
	script func(context.Context, *attempt) error
}

// Task is a scenario with all that is known about it.
type Task struct {
	Scenario
	// Goal is the user's own instruction. The only secrets that may be used are those that it names.
	Goal string
	// Start, if set, is performed first.
	Start *plan.Step
	// Known are the steps of a verified scenario, whose beginning may be reused.
	Known []plan.Step
	// Pages are the paths and titles of other pages of the app.
	Pages []string
	// Setback says why an earlier attempt was dropped.
	Setback string
	// TurnsUsed counts the turns of earlier attempts.
	TurnsUsed int
	// Faults are the steps that the app failed in an earlier attempt. They must pass in this one.
	Faults []Fault
}

// Outcome is how an attempt ended. The steps themselves are in the run.Live.
type Outcome struct {
	// Failure is nil if the steps end in a check that held. Its cause is "app" only
	// if a step really failed, and "gone" if the specialist could not find a way.
	Failure *plan.Failure
	// Restart is true when the model asked to begin again.
	Restart bool
	// Results are those of the steps that passed, and of the one that shows the failure.
	Results []plan.StepResult
	// Turns includes the task's TurnsUsed.
	Turns int
	// Faults are the failed steps that another attempt must make pass.
	Faults []Fault
}

// reply is the model's answer in one turn.
type reply struct {
	Note    string   `json:"note,omitempty"`
	Actions []action `json:"actions"`
	Status  string   `json:"status" enum:"continue,done,broken,stuck,restart"`
	Reason  string   `json:"reason,omitempty"`
}

// Work performs a task in a live context. The error is the model's or the context's.
func (s *Specialist) Work(ctx context.Context, live *run.Live, task Task) (Outcome, error) {
	t := &attempt{Specialist: s, live: live, task: task, faults: slices.Clone(task.Faults), outcome: Outcome{Turns: task.TurnsUsed}}
	err := t.work(ctx)
	if failure, ok := errors.AsType[*plan.Failure](err); ok && ctx.Err() == nil {
		t.outcome.Failure, err = failure, nil
		if t.failed != nil && t.failed.Step == failure.Step {
			t.outcome.Results = append(t.outcome.Results, t.failedResult)
		}
	}
	t.outcome.Faults = slices.DeleteFunc(t.faults, func(f Fault) bool { return !f.survivesRestart() })
	return t.outcome, cmp.Or(ctx.Err(), err)
}

// attempt is one try at a task.
type attempt struct {
	*Specialist
	live    *run.Live
	task    Task
	outcome Outcome
	proof   proof
	// shown is the page that the current actions were chosen on.
	shown *run.Snapshot
	// failed is the last step that failed on the page, unless one has passed since. It is what the model means if it
	// says "broken".
	failed       *plan.Failure
	failedResult plan.StepResult
	memory       memory
	// faults must pass before the task is done. warned is true once the model has been told of one, or of an error.
	faults []Fault
	warned bool
}

func (t *attempt) work(ctx context.Context) (err error) {
	if t.task.Start != nil {
		if failure := t.do(ctx, *t.task.Start); failure != nil {
			return failure
		}
		t.proof.opened()
	}
	if t.shown, err = t.live.Snapshot(ctx); err != nil {
		return err
	}
	if t.task.script != nil {
		return t.task.script(ctx, t)
	}
	limit := cmp.Or(t.Turns, DefaultTurns)
	for idle := 0; t.outcome.Turns < limit; idle++ {
		if idle == idleTurns {
			return stuck("the model performed no step in %d turns", idleTurns)
		}
		t.outcome.Turns++
		answer, err := t.ask(ctx, limit)
		if err != nil {
			return err
		}
		done := len(t.outcome.Results)
		if ended, err := t.turn(ctx, answer); ended || err != nil {
			return err
		}
		if len(t.outcome.Results) > done {
			idle = -1
		}
	}
	failure := stuck("the model did not finish in %d turns", limit)
	failure.Hint = "Raise --max-steps, or say more about the way in the instruction."
	return failure
}

// ask puts a turn to the model, and again without its picture if that is refused.
func (t *attempt) ask(ctx context.Context, limit int) (reply, error) {
	answer, err := llm.Ask[reply](ctx, t.Model, t.request(ctx, limit))
	if !errors.Is(err, llm.ErrNoPictures) {
		return answer, err
	}
	t.memory.images = nil
	t.memory.tell(noPictures)
	return llm.Ask[reply](ctx, t.Model, t.request(ctx, limit))
}

func stuck(format string, args ...any) *plan.Failure {
	return &plan.Failure{Cause: plan.CauseGone, Message: fmt.Sprintf(format, args...)}
}

// turn performs a reply's actions and weighs its status.
func (t *attempt) turn(ctx context.Context, answer reply) (ended bool, err error) {
	t.memory.begin(answer.Note)
	if answer.Status == "restart" && t.task.Start != nil {
		t.outcome.Restart = true
		return true, stuck("the model began again: %s", cmp.Or(answer.Reason, answer.Note))
	}
	complete, err := t.batch(ctx, answer.Actions)
	if err != nil {
		return true, err
	}
	switch {
	case answer.Status == "stuck":
		return true, stuck("the model found no way: %s", cmp.Or(answer.Reason, answer.Note))
	case answer.Status == "broken" && t.failed != nil:
		failure := *t.failed
		if failure.Cause = plan.CauseApp; answer.Reason != "" {
			failure.Message += ". The model's reading: " + answer.Reason
		}
		return true, &failure
	case answer.Status == "broken" && len(t.faults) > 0:
		return true, t.failWithFirstFault()
	case answer.Status == "broken":
		t.memory.tell("Not accepted as broken: no step has failed. Send the check that should hold and does not.")
	case answer.Status == "done" && complete:
		if ended, err := t.accept(ctx); ended {
			return true, err
		}
	}
	now, err := t.live.Snapshot(ctx)
	if err != nil {
		return true, err
	}
	t.memory.compare(t.shown, now)
	t.shown = now
	return false, nil
}

// batch performs actions until one fails. Its error ends the attempt.
func (t *attempt) batch(ctx context.Context, actions []action) (complete bool, err error) {
	if len(actions) > longestBatch {
		t.memory.tell("Nothing was done: a turn may have at most %d actions.", longestBatch)
		return false, nil
	}
	// Naming the later elements now lets them be found again if the page draws them anew.
	for _, later := range actions[min(len(actions), 1):] {
		if planned, err := t.plan(later); err == nil && later.Ref != 0 {
			_, _ = t.live.Step(ctx, planned, later.Ref, 0)
		}
	}
	for i, a := range actions {
		err := t.perform(ctx, a, actions[i+1:])
		if err == nil {
			continue
		}
		failure, isFailure := errors.AsType[*plan.Failure](err)
		if ctx.Err() != nil || isFailure && (failure.Cause == plan.CauseBlocked || failure.Cause == plan.CauseEnvironment) {
			return false, err
		}
		t.memory.fail(a, err, len(actions)-i-1)
		return false, nil
	}
	return true, nil
}

// do performs a step and keeps its result.
func (t *attempt) do(ctx context.Context, step plan.Step, later ...plan.Step) *plan.Failure {
	result, failure := t.live.Do(ctx, step, later...)
	if t.Observe != nil {
		t.Observe(result)
	}
	switch {
	case failure == nil:
		t.outcome.Results, t.failed = append(t.outcome.Results, result), nil
		t.faults = slices.DeleteFunc(t.faults, func(f Fault) bool { return f.isResolvedBy(step) })
	case t.isAppFault(step, failure):
		t.failed, t.failedResult, t.faults = failure, result, append(t.faults, Fault{step, failure, result})
	case failure.Cause != plan.CauseInput && (failure.Cause != plan.CauseAmbiguous || failure.Doubt != ""):
		t.failed, t.failedResult = failure, result
	}
	return failure
}

// asFailure turns any error into a failure that ends a scripted attempt.
func asFailure(err error) *plan.Failure {
	if failure, ok := errors.AsType[*plan.Failure](err); ok {
		return failure
	}
	return stuck("%v", err)
}
