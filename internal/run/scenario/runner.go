// Package scenario performs one scenario: it opens a browser context, goes through the
// steps, and hands each action to the performer of its verb.
package scenario

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/mail"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/evidence"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/httpsteps"
	"github.com/darn/darn/internal/run/locating"
	"github.com/darn/darn/internal/secret"
)

// Options are those of a run that bear on a single scenario. run.Options describes each.
type Options struct {
	Driver       browser.Driver
	Timeout      time.Duration
	AllowShell   bool
	ReadableDir  string
	Frozen       bool
	Profile      plan.Profile
	Vars         map[string]string
	Env          func(name string) (string, bool)
	Accounts     plan.Accounts
	Inbox        mail.Inbox
	Redactor     *secret.Redactor
	Chooser      locating.Chooser
	Accept       []string
	KeepPageText bool
	ReportDir    string
	Trace        bool
	Guide        Guide
	Observe      func(plan.Event)
	LogRules     bool
	Hooks        []Hook

	KeepBaselines bool
}

// Runner is what the scenarios of one run share. Several may use it at once.
type Runner struct {
	Options
	events sync.Mutex
	shared httpsteps.Shared
	// aborted holds, by spec, the job whose guard ended it.
	aborted sync.Map
	turns   sync.RWMutex
}

// Job is one scenario's place in a run.
type Job struct {
	Spec     *plan.Spec
	Scenario *plan.Scenario
	URL      string
	// Parent is the job that this one starts from. HasChildren says that others start from this one.
	Parent      *Job
	HasChildren bool
	// MoreFollow is true if another scenario is waiting to run, so that the browser can open its context early.
	MoreFollow bool
	// CloseErr is the error from closing the latest attempt's browser contexts.
	CloseErr error

	state *savedState

	// Problem is the first thing that Validate found wrong with it.
	Problem *plan.InputError
}

// CanBeContinued reports whether the job passed and left a state for others to start from.
func (j *Job) CanBeContinued() bool { return j.state != nil }

// Close ends the connections that HTTP steps left open.
func (r *Runner) Close() { r.shared.Close() }

// Redact takes the run's secrets out of results.
func (r *Runner) Redact() evidence.Redaction { return evidence.Redaction{Redactor: r.Redactor} }

// Play makes one attempt at a job's scenario, from a new browser context to its verdict.
func (r *Runner) Play(ctx context.Context, j *Job) plan.Test {
	defer r.takeTurn(j)()
	s := r.NewAttempt(j)
	closeSession, err := s.startIfNeeded(ctx)
	defer closeSession()
	test := plan.Test{Status: plan.Passed, Results: []plan.StepResult{}}
	if err != nil {
		test = NotRun(j, "")
		test.Failure = fault.From(err)
	} else {
		s.play(ctx, &test)
	}
	switch {
	case ctx.Err() != nil && test.Failure != nil:
		MarkStopped(ctx, &test)
	case test.Failure != nil:
		test.Status, test.Cause = StatusOf(test.Failure), test.Failure.Cause
	default:
		if len(test.Heals()) > 0 {
			test.Status = plan.Healed
		}
		if !r.Frozen && !j.Scenario.Recorded() {
			test.Grounded = &s.Scenario
		}
	}
	if !test.Status.Green() {
		j.state = nil
	}
	if !slices.ContainsFunc(s.Scenario.Actions(), isCheck) {
		test.Warnings = append(test.Warnings, "the scenario checks nothing")
	}
	return test
}

// StatusOf is the status of a step or a test that ended with this failure.
func StatusOf(failure *plan.Failure) plan.Status {
	if failure.Cause == plan.CauseBlocked {
		return plan.Blocked
	}
	return plan.Failed
}

// NotRun is the result of a scenario that was skipped.
func NotRun(j *Job, reason string) plan.Test {
	test := plan.Test{Status: plan.Skipped, SkipReason: reason, Results: []plan.StepResult{}}
	for _, step := range j.Scenario.Steps {
		test.Results = append(test.Results, plan.StepResult{Step: step.Text, File: step.File, Line: step.Line, Status: plan.Skipped})
	}
	return test
}

// MarkStopped gives its verdict to a test that the end of the run cut short.
func MarkStopped(ctx context.Context, test *plan.Test) {
	if errors.Is(context.Cause(ctx), fault.ErrRunTimeout) {
		test.Status, test.Cause = plan.Failed, plan.CauseEnvironment
		test.Failure = &plan.Failure{Cause: test.Cause, Message: fault.ErrRunTimeout.Error(), Hint: "Raise --run-timeout if the run needs longer."}
		return
	}
	test.Status, test.Cause, test.Failure, test.SkipReason = plan.Skipped, "", nil, "the run was interrupted"
}

// Emit tells the observer of an event, redacted. Events of parallel scenarios take turns.
func (r *Runner) Emit(j *Job, event plan.Event) {
	if r.Observe == nil {
		return
	}
	event.Spec, event.Scenario = j.Spec.Path, r.Redactor.Redact(j.Scenario.Name)
	if event.Step != nil {
		step := r.Redact().Step(*event.Step)
		event.Step = &step
	}
	r.events.Lock()
	defer r.events.Unlock()
	r.Observe(event)
}

func isCheck(action *plan.Action) bool {
	return action.Verb == plan.Verify || action.Verb == plan.Judge || action.Verb == plan.Explore
}
