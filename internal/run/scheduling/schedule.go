// Package scheduling decides which scenarios run, in what order, on how many workers and how often.
package scheduling

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"
	"time"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/scenario"
)

// Options are those of a run that bear on the suite as a whole. run.Options describes each.
type Options struct {
	URL        string
	RunTimeout time.Duration
	Workers    int
	Parallel   bool
	Shard      Shard
	Retries    int
	KeepGoing  bool
	Select     func(*plan.Spec, *plan.Scenario) bool
	Reset      func(context.Context) error
	Expect     func(spec, scenario string) time.Duration
}

type scheduler struct {
	Options
	runner *scenario.Runner
}

// job is a scenario in the queue.
type job struct {
	*scenario.Job
	// parent is the scenario that this one starts from, or nil.
	parent *job
	// done is closed once test is set.
	done chan struct{}
	test plan.Test
}

// Run runs the scenarios of specs, which must have their plans attached. It
// writes no plan. An error is a *plan.InputError found before any browser
// started, or the failure of Reset.
func Run(ctx context.Context, runner *scenario.Runner, specs []*plan.Spec, options Options) (plan.Report, error) {
	started := time.Now()
	r := &scheduler{Options: options, runner: runner}
	jobs, queues := r.queue(specs)
	all := make([]*scenario.Job, len(jobs))
	for i, j := range jobs {
		all[i] = j.Job
	}
	if err := runner.Validate(all); err != nil && !r.KeepGoing {
		return plan.NewReport(nil), err
	}
	jobs, queues = r.Shard.keep(jobs, queues)
	limited := ctx
	if r.RunTimeout > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeoutCause(ctx, r.RunTimeout, fault.ErrRunTimeout)
		defer cancel()
	}
	if r.Reset != nil && len(jobs) > 0 {
		if err := r.Reset(limited); err != nil {
			return plan.NewReport(nil), err
		}
	}
	r.work(limited, r.slowestFirst(queues))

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
func (r *scheduler) queue(specs []*plan.Spec) (jobs []*job, queues [][]*job) {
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
			one := &spec.Scenarios[i]
			if !chosen[one.Name] {
				continue
			}
			j := &job{Job: &scenario.Job{Spec: spec, Scenario: one, URL: cmp.Or(r.URL, spec.Settings.URL)}, done: make(chan struct{})}
			if j.parent = byName[one.StartFrom]; j.parent != nil {
				j.Parent, j.parent.HasChildren = j.parent.Job, true
			}
			byName[one.Name] = j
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

func (r *scheduler) workers() int { return cmp.Or(r.Workers, min(runtime.NumCPU(), 8)) }

// work hands out the queues in order, so that a job's parent has always started before it.
func (r *scheduler) work(ctx context.Context, queues [][]*job) {
	next := make(chan []*job, len(queues))
	for _, queue := range queues {
		next <- queue
	}
	close(next)
	var workers sync.WaitGroup
	for range min(r.workers(), len(queues)) {
		workers.Go(func() {
			for queue := range next {
				for i, j := range queue {
					j.MoreFollow = i+1 < len(queue) || len(next) > 0
					r.runJob(ctx, j)
				}
			}
		})
	}
	workers.Wait()
}

func (r *scheduler) runJob(ctx context.Context, j *job) {
	defer close(j.done)
	if j.parent != nil {
		<-j.parent.done
	}
	r.runner.Emit(j.Job, plan.Event{Kind: plan.TestStarted})
	started := time.Now()
	var test plan.Test
	switch {
	case j.Scenario.Skip != "":
		test = scenario.NotRun(j.Job, j.Scenario.Skip)
	case j.Problem != nil:
		test = scenario.Refused(j.Job)
	case ctx.Err() != nil:
		test = scenario.NotRun(j.Job, "")
		scenario.MarkStopped(ctx, &test)
	case r.runner.AbortedBy(j.Job) != "":
		test = scenario.NotRun(j.Job, r.runner.AbortedBy(j.Job))
	case j.parent != nil && !j.parent.CanBeContinued():
		test = scenario.NotRun(j.Job, fmt.Sprintf("it starts from %q, which did not pass", j.Scenario.StartFrom))
	default:
		test = r.withRetries(ctx, j)
	}
	test.Name, test.Spec, test.Line, test.Tags = j.Scenario.Name, j.Spec.Path, j.Scenario.Line, j.Scenario.Tags
	test.URL, test.DurationMS = j.URL, time.Since(started).Milliseconds()
	j.test = r.runner.Redact().Test(test)
	r.runner.Emit(j.Job, plan.Event{Kind: plan.TestEnded, Test: &j.test})
}

func (r *scheduler) withRetries(ctx context.Context, j *job) plan.Test {
	var earlier plan.Test
	for attempt := 1; ; attempt++ {
		test := r.attemptOnLiveNode(ctx, j)
		if attempt > 1 {
			test.Attempts = attempt
		}
		if test.Status.Green() && earlier.Failure != nil {
			test.Status, test.Failure, test.Trace = plan.Flaky, earlier.Failure, earlier.Trace
		}
		if test.Status != plan.Failed || test.Cause == plan.CauseInput || attempt > r.Retries || ctx.Err() != nil {
			return test
		}
		earlier = test
	}
}
