package scenario

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
)

func (s *Attempt) play(ctx context.Context, test *plan.Test) {
	s.playRules(ctx, test)
	s.requireMocksUsed(ctx, test)
	s.resetForCleanup(context.WithoutCancel(ctx))
	if test.Failure == nil && s.checkTally.provesNothing() {
		test.Warnings = append(test.Warnings, heldBeforeWarning)
	}
	if test.Failure == nil && s.Job.HasChildren {
		if err := s.saveState(ctx); err != nil {
			test.Failure = fault.From(err)
		}
	}
	// Clean-up runs after an interrupt too; a second one ends the process.
	s.playSteps(context.WithoutCancel(ctx), test, s.Scenario.Cleanup, true)
	s.saveTrace(test)
}

// playSteps performs steps until one fails, and reports the rest as skipped.
func (s *Attempt) playSteps(ctx context.Context, test *plan.Test, steps []plan.Step, cleanup bool) {
	failed, ahead := false, ActionsAhead(steps)
	for i := range steps {
		step := &steps[i]
		result := plan.StepResult{Step: step.Text, File: step.File, Line: step.Line, Cleanup: cleanup}
		if failed {
			result.Status = plan.Skipped
			test.Results = append(test.Results, result)
			continue
		}
		s.Emit(s.Job, plan.Event{Kind: plan.StepStarted, Step: &result})
		started := time.Now()
		failure := s.PlayStep(ctx, step, ahead[i], &result)
		result.DurationMS = time.Since(started).Milliseconds()
		switch failed = failure != nil; {
		case failed:
			failure.Step, failure.File, failure.Line = step.Text, cmp.Or(step.File, s.Job.Spec.Path), step.Line
			result.Status, result.Error, result.Screenshot = StatusOf(failure), failure.Message, failure.Screenshot
			if ctx.Err() != nil && !errors.Is(context.Cause(ctx), fault.ErrRunTimeout) {
				result.Status, result.Error = plan.Skipped, ""
			}
			test.Failure = cmp.Or(test.Failure, failure)
		case len(result.Heals) > 0:
			result.Status = plan.Healed
		default:
			result.Status = plan.Passed
		}
		if !failed {
			s.afterStep(ctx, step, &result, len(test.Results)+1)
		}
		s.noteStep(ctx, result, started)
		if !failed && !step.Recorded && !s.frozen {
			step.Recorded, result.Grounded = true, true
		}
		test.Results = append(test.Results, result)
		s.Emit(s.Job, plan.Event{Kind: plan.StepEnded, Step: &result})
	}
}

// ActionsAhead returns, for each step, its actions and those of the steps after it.
func ActionsAhead(steps []plan.Step) [][]plan.Action {
	lists, starts := make([][]plan.Action, len(steps)), make([]int, len(steps)+1)
	for i, step := range steps {
		lists[i], starts[i+1] = step.Actions, starts[i]+len(step.Actions)
	}
	all := slices.Concat(lists...)
	for i := range steps {
		lists[i] = all[starts[i]:]
	}
	return lists
}

// PlayStep performs a step. ahead lists the step's own actions and then all later ones, as ActionsAhead returns them.
// Actions look ahead in it for the answers to dialogs and the checks on a response.
func (s *Attempt) PlayStep(ctx context.Context, step *plan.Step, ahead []plan.Action, result *plan.StepResult) *plan.Failure {
	for i := range step.Actions {
		a := s.NewAction(&step.Actions[i], step, result)
		a.Later, a.LeftInStep = ahead[i+1:], len(step.Actions)-i-1
		if err := a.checkFileAccess(); err != nil {
			return fault.From(err)
		}
		if err := a.performThrough(ctx, s.hooks); err != nil {
			failure := a.Explain(ctx, err)
			a.doubt(ctx, failure)
			return failure
		}
	}
	return nil
}
