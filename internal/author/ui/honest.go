package ui

import (
	"context"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// A model that meets a bug may work around it, and so write a test that passes on the broken app. The rules in this
// file stop that, for a scenario that is meant to succeed.

// Fault is a step that failed because of the app, and has not passed since.
type Fault struct {
	step    plan.Step
	failure *plan.Failure
	result  plan.StepResult
}

// isAppFault reports whether a failed step must be put down to the app, so that the model may not drop it. A failed
// check of a message may be the model's wrong guess. One of a text that the user quoted, or that the model typed
// itself, is not.
func (t *attempt) isAppFault(step plan.Step, failure *plan.Failure) bool {
	action := step.Actions[0]
	if failure.Cause != plan.CauseApp || t.task.Expects == refusal || strings.Contains(failure.Hint, answerTheDialog) {
		return false
	}
	if action.Verb != plan.Verify {
		// A refused address or a dialog that never opened is a wrong guess too.
		return action.Target != nil
	}
	if action.Value == "" || action.Check.Of != plan.OfText && action.Check.Of != plan.OfValue {
		return false
	}
	performed := t.live.Scenario()
	return strings.Contains(t.task.Goal, `"`+action.Value+`"`) ||
		slices.ContainsFunc(performed.Actions(), func(done *plan.Action) bool { return done.Verb == plan.Type && done.Value == action.Value })
}

// isResolvedBy reports whether a step that passed makes up for the fault: it is the same action on the same element, or
// a check of the same text anywhere on the page.
func (f Fault) isResolvedBy(step plan.Step) bool {
	failed, passed := f.step.Actions[0], step.Actions[0]
	switch {
	case failed.Verb != passed.Verb:
		return false
	case failed.Verb == plan.Verify:
		return failed.Check.Not == passed.Check.Not && strings.Contains(passed.Value, failed.Value)
	}
	return passed.Target != nil && failed.Target.String() == passed.Target.String() && (failed.Value == "") == (passed.Value == "")
}

// survivesRestart reports whether the fault still counts after the model starts again. A field that did not keep its
// value does. A disabled or covered button does not, since the model may just have taken a wrong turn.
func (f Fault) survivesRestart() bool {
	return slices.Contains([]plan.Verb{plan.Type, plan.Select, plan.Tick, plan.Untick}, f.step.Actions[0].Verb)
}

// failWithFirstFault makes the first fault the attempt's failure.
func (t *attempt) failWithFirstFault() *plan.Failure {
	fault := t.faults[0]
	t.failed, t.failedResult = fault.failure, fault.result
	return new(*fault.failure)
}

// showsError asks the page whether it shows an error, with a text in it if one is given.
func (t *attempt) showsError(ctx context.Context, text string) (bool, error) {
	check := plan.Check{Of: plan.OfError, Op: plan.Exists}
	if text != "" {
		check.Op = plan.Contains
	}
	return t.live.Holds(ctx, plan.Action{Verb: plan.Verify, Check: &check, Value: text})
}

// endsOnError reports whether the last checks are about an error, or the last action brought one up and led nowhere.
func (t *attempt) endsOnError(ctx context.Context) (bool, error) {
	performed := t.live.Scenario()
	for _, action := range slices.Backward(performed.Actions()) {
		if action.Verb != plan.Verify {
			break
		}
		if action.Check.Of == plan.OfState && action.Value == plan.Invalid && !action.Check.Not {
			return true, nil
		}
		if action.Check.Of == plan.OfText && !action.Check.Not {
			if about, err := t.showsError(ctx, action.Value); about || err != nil {
				return about, err
			}
		}
	}
	now, err := t.live.Snapshot(ctx)
	if err != nil || t.proof.erredBefore || len(t.proof.before) == 0 || !now.SamePage(t.proof.before[len(t.proof.before)-1]) {
		return false, err
	}
	return t.showsError(ctx, "")
}

// accept decides whether the model is right that it is done. If a fault or an error stands in the way, the model is
// told once. The scenario fails if it says "done" again without resolving that.
func (t *attempt) accept(ctx context.Context) (ended bool, err error) {
	if missing := t.proof.whatIsMissing(t.task.Expects == refusal); missing != "" {
		t.memory.tell("Not accepted as done: %s.", missing)
		return false, nil
	}
	if t.task.Expects == refusal {
		return true, nil
	}
	erred, err := t.endsOnError(ctx)
	switch warned := t.warned; {
	case err != nil, len(t.faults) == 0 && !erred:
		return true, err
	case len(t.faults) > 0 && warned:
		return true, t.failWithFirstFault()
	case len(t.faults) > 0:
		t.memory.tell("Not accepted as done: the app failed the step %s, and the test may not leave it out. Make it pass, or report the app as broken.", escapePageTags(t.faults[0].step.Text))
	case warned:
		return true, t.live.Evidence(ctx, plan.CauseGone, "the scenario is meant to succeed, and the steps that the model found end on an error")
	default:
		t.memory.tell("Not accepted as done: the task is meant to succeed, and the page shows an error. Put your own mistake right, or send the check that should hold and report the app as broken.")
	}
	t.warned = true
	return false, nil
}
