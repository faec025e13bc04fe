package run

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/plan"
)

// startLimit bounds the start of a browser and of a context in it, which a busy
// machine can make far slower than a step.
const startLimit = 60 * time.Second

// scene is one run of one scenario, in a browser context of its own.
type scene struct {
	*runner
	job      *job
	scenario plan.Scenario
	values   *values
	session  browser.Session
	page     *page
	dialogs  dialogs
	fence    fence
	decided  decision
	http     conversation
	walking  walking
	// tabs are those that steps have used, the current one last.
	tabs []*page
	// repairs are the elements healed so far, by Ref.
	repairs map[string]plan.Heal
	// fullNames holds what a partial name came to, so that a later absence check means the same element.
	fullNames map[string]string
	// claimed marks the downloads that a check has already counted.
	claimed map[int]bool
}

func (r *runner) newScene(j *job) *scene {
	return &scene{runner: r, job: j, scenario: j.scenario.Clone(), values: r.newValues(j), repairs: map[string]plan.Heal{}, fullNames: map[string]string{}, claimed: map[int]bool{}}
}

func (r *runner) attempt(ctx context.Context, j *job) plan.Test {
	s := r.newScene(j)
	closeSession, err := s.startIfNeeded(ctx)
	defer closeSession()
	test := plan.Test{Status: plan.Passed, Results: []plan.StepResult{}}
	if err != nil {
		test = notRun(j, "")
		test.Failure = asFailure(err)
	} else {
		s.play(ctx, &test)
	}
	switch {
	case ctx.Err() != nil && test.Failure != nil:
		stopped(ctx, &test)
	case test.Failure != nil:
		test.Status, test.Cause = statusOf(test.Failure), test.Failure.Cause
	default:
		if len(test.Heals()) > 0 {
			test.Status = plan.Healed
		}
		if !r.Frozen && !j.scenario.Recorded() {
			test.Grounded = &s.scenario
		}
	}
	if !test.Status.Green() {
		j.state = nil
	}
	if !slices.ContainsFunc(s.scenario.Actions(), isCheck) {
		test.Warnings = append(test.Warnings, "the scenario checks nothing")
	}
	return test
}

func statusOf(failure *plan.Failure) plan.Status {
	if failure.Cause == plan.CauseBlocked {
		return plan.Blocked
	}
	return plan.Failed
}

// start opens the scenario's context. The function that it returns closes it.
func (s *scene) start(ctx context.Context) (func(), error) {
	options := browser.Options{Profile: s.profileOf(s.job.spec), Origin: s.origin(), OnDialog: s.dialogs.answer, MayVisit: s.gate()}
	options.BasicAuth = s.values.expand(options.BasicAuth)
	if _, password, ok := strings.Cut(options.BasicAuth, ":"); ok {
		s.Redactor.Add(password)
	}
	for name, template := range options.Headers {
		options.Headers[name] = s.values.expand(template)
	}
	if slices.ContainsFunc(s.scenario.Actions(), func(a *plan.Action) bool { return a.Check != nil && a.Check.Of == plan.OfDownload }) {
		var err error
		if options.DownloadDir, err = os.MkdirTemp("", "darn-downloads-"); err != nil {
			return func() {}, err
		}
	}
	end := func() {
		if s.session != nil {
			closing, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
			defer cancel()
			// A context that will not close goes with its browser.
			s.job.closeErr = s.session.Close(closing)
		}
		if options.DownloadDir != "" {
			_ = os.RemoveAll(options.DownloadDir)
		}
	}
	starting, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	session, err := s.Driver.NewSession(starting, options)
	if err != nil {
		return end, err
	}
	s.session = session
	tabs, err := session.Tabs(starting)
	if err != nil || len(tabs) == 0 {
		return end, cmp.Or(err, browser.ErrClosed)
	}
	s.use(tabs[0])
	return end, nil
}

// origin is the app's: that of the run's URL, or else of the first page that the scenario opens.
func (s *scene) origin() string {
	address := s.job.url
	for _, action := range s.scenario.Actions() {
		if address == "" && action.Verb == plan.Open {
			address = s.values.expand(action.Value)
		}
	}
	if u, err := url.Parse(address); err == nil && u.Host != "" {
		return u.Scheme + "://" + u.Host
	}
	return ""
}

func (s *scene) play(ctx context.Context, test *plan.Test) {
	s.playRules(ctx, test)
	if test.Failure == nil && s.job.leads {
		if err := s.saveState(ctx); err != nil {
			test.Failure = asFailure(err)
		}
	}
	// Clean-up runs after an interrupt too; a second one ends the process.
	s.playSteps(context.WithoutCancel(ctx), test, s.scenario.Cleanup, true)
}

// playSteps performs steps until one fails, and reports the rest as skipped.
func (s *scene) playSteps(ctx context.Context, test *plan.Test, steps []plan.Step, cleanup bool) {
	failed, ahead := false, actionsAhead(steps)
	for i := range steps {
		step := &steps[i]
		result := plan.StepResult{Step: step.Text, File: step.File, Line: step.Line, Cleanup: cleanup}
		if failed {
			result.Status = plan.Skipped
			test.Results = append(test.Results, result)
			continue
		}
		s.emit(s.job, plan.Event{Kind: plan.StepStarted, Step: &result})
		started := time.Now()
		failure := s.playStep(ctx, step, ahead[i], &result)
		result.DurationMS = time.Since(started).Milliseconds()
		switch failed = failure != nil; {
		case failed:
			failure.Step, failure.File, failure.Line = step.Text, cmp.Or(step.File, s.job.spec.Path), step.Line
			result.Status, result.Error, result.Screenshot = statusOf(failure), failure.Message, failure.Screenshot
			if ctx.Err() != nil && !errors.Is(context.Cause(ctx), errRunTimeout) {
				result.Status, result.Error = plan.Skipped, ""
			}
			test.Failure = cmp.Or(test.Failure, failure)
		case len(result.Heals) > 0:
			result.Status = plan.Healed
		default:
			result.Status = plan.Passed
		}
		if !failed {
			result.Trace = s.traceStep(ctx, step, len(test.Results)+1)
		}
		if !failed && !step.Recorded && !s.Frozen {
			step.Recorded, result.Grounded = true, true
		}
		test.Results = append(test.Results, result)
		s.emit(s.job, plan.Event{Kind: plan.StepEnded, Step: &result})
	}
}

// actionsAhead returns, for each step, its actions and those of the next few.
func actionsAhead(steps []plan.Step) [][]plan.Action {
	lists, starts := make([][]plan.Action, len(steps)), make([]int, len(steps)+1)
	for i, step := range steps {
		lists[i], starts[i+1] = step.Actions, starts[i]+len(step.Actions)
	}
	all := slices.Concat(lists...)
	for i := range steps {
		lists[i] = all[starts[i]:starts[min(i+lookAhead, len(steps))]]
	}
	return lists
}

// playStep performs a step. It looks at the actions ahead for the answers to dialogs.
func (s *scene) playStep(ctx context.Context, step *plan.Step, ahead []plan.Action, result *plan.StepResult) *plan.Failure {
	for i := range step.Actions {
		a := s.newAct(&step.Actions[i], step, result)
		a.later, a.leftInStep = ahead[i+1:], len(step.Actions)-i-1
		if err := a.confined(); err != nil {
			return asFailure(err)
		}
		if err := a.walk(ctx); err != nil {
			return a.explain(ctx, err)
		}
	}
	return nil
}

// use makes a tab the one that steps act in.
func (s *scene) use(tab browser.Tab) {
	p := newPage(tab, s.Timeout)
	if i := slices.IndexFunc(s.tabs, func(p *page) bool { return p.tab == tab }); i >= 0 {
		p = s.tabs[i]
		s.tabs = slices.Delete(s.tabs, i, i+1)
	}
	s.page, s.tabs = p, append(s.tabs, p)
}
