package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"

	"github.com/darn/darn/internal/plan"
)

// job is one scenario's place in a run.
type job struct {
	spec     *plan.Spec
	scenario *plan.Scenario
	url      string
	// parent is the job that this one starts from, and leads says that others start from this one.
	parent *job
	leads  bool

	done  chan struct{}
	test  plan.Test
	state *savedState
	// closeErr is what the latest attempt's session said as it closed.
	closeErr error
}

// runner is what the scenarios of one run share.
type runner struct {
	Options
	events sync.Mutex
	shared sharedHTTP
	// aborted holds, by spec, the job whose guard ended it.
	aborted sync.Map
}

var errRunTimeout = errors.New("the run's time limit was reached")

// Specs runs the scenarios of specs, which must have their plans attached. It
// writes no plan. An error is a *plan.InputError found before any browser
// started, or the failure of Reset.
func Specs(ctx context.Context, specs []*plan.Spec, options Options) (plan.Report, error) {
	started := time.Now()
	r := &runner{Options: options}
	r.Timeout = cmp.Or(r.Timeout, DefaultTimeout)
	jobs, queues := r.queue(specs)
	if err := r.validate(jobs); err != nil {
		return plan.NewReport(nil), err
	}
	jobs, queues = r.Shard.keep(jobs, queues)
	limited := ctx
	if r.RunTimeout > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeoutCause(ctx, r.RunTimeout, errRunTimeout)
		defer cancel()
	}
	if r.Reset != nil && len(jobs) > 0 {
		if err := r.Reset(limited); err != nil {
			return plan.NewReport(nil), err
		}
	}
	r.work(limited, r.slowestFirst(queues))
	r.shared.close()

	tests := make([]plan.Test, len(jobs))
	for i, j := range jobs {
		tests[i] = j.test
	}
	report := plan.NewReport(tests)
	if len(jobs) > 0 {
		report.URL = jobs[0].test.URL
	}
	if report.Interrupted = ctx.Err() != nil; report.Interrupted {
		report.OverallStatus = "FAIL"
	}
	report.DurationMS = time.Since(started).Milliseconds()
	return report, nil
}

// queue lists the chosen scenarios, and groups those that must run in order.
func (r *runner) queue(specs []*plan.Spec) (jobs []*job, queues [][]*job) {
	for _, spec := range specs {
		chosen := map[string]bool{}
		for i := len(spec.Scenarios) - 1; i >= 0; i-- {
			if scenario := &spec.Scenarios[i]; chosen[scenario.Name] || r.Select == nil || r.Select(spec, scenario) {
				chosen[scenario.Name], chosen[scenario.StartFrom] = true, true
			}
		}
		byName := map[string]*job{}
		var own []*job
		for i := range spec.Scenarios {
			scenario := &spec.Scenarios[i]
			if !chosen[scenario.Name] {
				continue
			}
			j := &job{spec: spec, scenario: scenario, url: cmp.Or(r.URL, spec.Settings.URL), done: make(chan struct{})}
			if j.parent = byName[scenario.StartFrom]; j.parent != nil {
				j.parent.leads = true
			}
			byName[scenario.Name] = j
			own = append(own, j)
		}
		jobs = append(jobs, own...)
		if !r.Parallel && !spec.Settings.Parallel {
			queues = append(queues, own)
			continue
		}
		for _, j := range own {
			queues = append(queues, []*job{j})
		}
	}
	return jobs, queues
}

// work hands out the queues in order, so that a job's parent has always started before it.
func (r *runner) work(ctx context.Context, queues [][]*job) {
	next := make(chan []*job, len(queues))
	for _, queue := range queues {
		next <- queue
	}
	close(next)
	var workers sync.WaitGroup
	for range min(cmp.Or(r.Workers, min(runtime.NumCPU(), 8)), len(queues)) {
		workers.Go(func() {
			for queue := range next {
				for _, j := range queue {
					r.runJob(ctx, j)
				}
			}
		})
	}
	workers.Wait()
}

func (r *runner) runJob(ctx context.Context, j *job) {
	defer close(j.done)
	if j.parent != nil {
		<-j.parent.done
	}
	r.emit(j, plan.Event{Kind: plan.TestStarted})
	started := time.Now()
	var test plan.Test
	switch {
	case j.scenario.Skip != "":
		test = notRun(j, j.scenario.Skip)
	case ctx.Err() != nil:
		test = notRun(j, "")
		stopped(ctx, &test)
	case r.abortedBy(j) != "":
		test = notRun(j, r.abortedBy(j))
	case j.parent != nil && j.parent.state == nil:
		test = notRun(j, fmt.Sprintf("it starts from %q, which did not pass", j.scenario.StartFrom))
	default:
		test = r.withRetries(ctx, j)
	}
	test.Name, test.Spec, test.Line, test.Tags = j.scenario.Name, j.spec.Path, j.scenario.Line, j.scenario.Tags
	test.URL, test.DurationMS = j.url, time.Since(started).Milliseconds()
	j.test = r.redactTest(test)
	r.emit(j, plan.Event{Kind: plan.TestEnded, Test: &j.test})
}

func (r *runner) withRetries(ctx context.Context, j *job) plan.Test {
	var earlier *plan.Failure
	for attempt := 1; ; attempt++ {
		test := r.attemptOnLiveNode(ctx, j)
		if attempt > 1 {
			test.Attempts = attempt
		}
		if test.Status.Green() && earlier != nil {
			test.Status, test.Failure = plan.Flaky, earlier
		}
		if test.Status != plan.Failed || test.Cause == plan.CauseInput || attempt > r.Retries || ctx.Err() != nil {
			return test
		}
		earlier = test.Failure
	}
}

func notRun(j *job, reason string) plan.Test {
	test := plan.Test{Status: plan.Skipped, SkipReason: reason, Results: []plan.StepResult{}}
	for _, step := range j.scenario.Steps {
		test.Results = append(test.Results, plan.StepResult{Step: step.Text, File: step.File, Line: step.Line, Status: plan.Skipped})
	}
	return test
}

// stopped gives its verdict to a test that the end of the run cut short.
func stopped(ctx context.Context, test *plan.Test) {
	if errors.Is(context.Cause(ctx), errRunTimeout) {
		test.Status, test.Cause = plan.Failed, plan.CauseEnvironment
		test.Failure = &plan.Failure{Cause: test.Cause, Message: errRunTimeout.Error(), Hint: "Raise --run-timeout if the run needs longer."}
		return
	}
	test.Status, test.Cause, test.Failure, test.SkipReason = plan.Skipped, "", nil, "the run was interrupted"
}

func (r *runner) emit(j *job, event plan.Event) {
	if r.Observe == nil {
		return
	}
	event.Spec, event.Scenario = j.spec.Path, r.Redactor.Redact(j.scenario.Name)
	if event.Step != nil {
		step := r.redactStep(*event.Step)
		event.Step = &step
	}
	r.events.Lock()
	defer r.events.Unlock()
	r.Observe(event)
}
