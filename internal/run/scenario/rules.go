package scenario

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/locating"
	"github.com/darn/darn/internal/run/page"
)

// ruleState tracks the rule that is being performed. Rules come from Robot suites: each is a named group of steps, with
// guards (checks that come first) and parents (rules that must have passed).
type ruleState struct {
	rule *plan.Rule
	// guarding is true while the rule's guards are checked.
	guarding bool
	deadline time.Time
	// failed is the kind of the latest failure, as the logs name it.
	failed string
}

// patientFactor multiplies the timeout of the checks in the body of a rule that is marked Patient.
const patientFactor = 3

// playRules performs the steps that belong to no rule, and then each rule whose parents passed.
func (s *Attempt) playRules(ctx context.Context, test *plan.Test) {
	defer func() { s.rules, s.Checked.Shell = ruleState{}, nil }()
	s.aborted.CompareAndDelete(s.Job.Spec, s.Job)
	steps := s.Scenario.Steps
	take := func(name string) []plan.Step {
		n := 0
		for n < len(steps) && steps[n].Rule == name {
			n++
		}
		own := steps[:n]
		steps = steps[n:]
		return own
	}
	if len(s.Scenario.Rules) == 0 {
		s.rules.rule = &plan.Rule{Name: cmp.Or(s.Scenario.Alias, s.Scenario.Name)}
		s.log(plan.RuleEntered, plan.Walk{})
	}
	began := time.Now()
	s.playSteps(ctx, test, take(""), false)
	stop := ""
	if test.Failure != nil {
		stop = "the steps before the rules failed"
	}
	if len(s.Scenario.Rules) == 0 || test.Failure != nil {
		s.endRule(test.Failure, began)
	}
	passed := map[string]bool{}
	for i := range s.Scenario.Rules {
		rule := &s.Scenario.Rules[i]
		s.rules = ruleState{rule: rule}
		good := slices.DeleteFunc(slices.Clone(rule.Parents), func(parent string) bool { return !passed[parent] })
		s.log(plan.RuleEntered, plan.Walk{Parents: rule.Parents, ParentsPassed: good})
		why := stop
		if at := slices.IndexFunc(rule.Parents, func(parent string) bool { return !passed[parent] }); at >= 0 && why == "" {
			why = fmt.Sprintf("its parent %q did not pass", rule.Parents[at])
		}
		if why != "" {
			s.skipRule(test, take(rule.Name), why)
			continue
		}
		began = time.Now()
		failure := s.playRule(ctx, test, take(rule.Name))
		s.endRule(failure, began)
		switch passed[rule.Name] = failure == nil; {
		case failure == nil:
		case ctx.Err() != nil || failure.Cause == plan.CauseBlocked:
			stop = fmt.Sprintf("the run stopped at the rule %q", rule.Name)
		case rule.Abort && s.rules.failed == "guard":
			stop = fmt.Sprintf("a guard of the rule %q failed, and its policy is to abort", rule.Name)
			s.aborted.Store(s.Job.Spec, s.Job)
		}
		if failure != nil && test.Failure != nil {
			test.Warnings = append(test.Warnings, fmt.Sprintf("the rule %q failed too, on line %d: %s", rule.Name, failure.Line, failure.Message))
		}
		test.Failure = cmp.Or(test.Failure, failure)
	}
}

// AbortedBy says why a scenario is not to run, if a guard has ended its spec.
func (r *Runner) AbortedBy(j *Job) string {
	if culprit, ok := r.aborted.Load(j.Spec); ok && culprit != j {
		return fmt.Sprintf("a guard in %q failed, and its policy is to abort", culprit.(*Job).Scenario.Name)
	}
	return ""
}

func (s *Attempt) skipRule(test *plan.Test, steps []plan.Step, why string) {
	test.Results = append(test.Results, skipped(steps, "not run: "+why)...)
	test.Warnings = append(test.Warnings, fmt.Sprintf("the rule %q did not run: %s", s.rules.rule.Name, why))
	s.log(plan.RuleEnded, plan.Walk{FailureKind: "parent_failed", Reason: why})
}

func skipped(steps []plan.Step, notes ...string) []plan.StepResult {
	var results []plan.StepResult
	for _, step := range steps {
		results = append(results, plan.StepResult{Step: step.Text, File: step.File, Line: step.Line, Rule: step.Rule, Status: plan.Skipped, Notes: notes})
	}
	return results
}

func (s *Attempt) endRule(failure *plan.Failure, began time.Time) {
	walk := plan.Walk{OK: failure == nil, DurationMS: time.Since(began).Milliseconds()}
	if failure != nil {
		walk.FailureKind, walk.Step, walk.Reason = cmp.Or(s.rules.failed, "action"), failure.Step, failure.Message
		walk.Expected, walk.Observed = failure.Expected, cmp.Or(failure.Observed, failure.Message)
	}
	s.log(plan.RuleEnded, walk)
}

// playRule checks a rule's guards, and then performs its body. If a guard fails and the rule allows retries, the body
// is performed and the guards are checked again. The steps that passed in that retry are not repeated afterwards.
func (s *Attempt) playRule(ctx context.Context, test *plan.Test, steps []plan.Step) *plan.Failure {
	rule := s.rules.rule
	n := 0
	for n < len(steps) && steps[n].Checks() {
		n++
	}
	guards, body := steps[:n], steps[n:]
	play := func(steps []plan.Step, guarding, afresh bool) (outcome plan.Test) {
		if s.rules.guarding = guarding; afresh && rule.TimeoutMS > 0 {
			s.rules.deadline = time.Now().Add(time.Duration(rule.TimeoutMS) * time.Millisecond)
		}
		s.playSteps(ctx, &outcome, steps, false)
		return outcome
	}
	picture := s.pictureOnEnter(ctx, steps)
	guarded := play(guards, true, true)
	var done []plan.StepResult
	for attempt := 1; attempt <= rule.Retries && mayRedo(guarded.Failure) && ctx.Err() == nil; attempt++ {
		s.log(plan.Retried, plan.Walk{Attempt: attempt, Reason: guarded.Failure.Message})
		if page.Pause(ctx, time.Duration(rule.RetryDelayMS)*time.Millisecond) != nil {
			break
		}
		done = slices.DeleteFunc(play(body, false, true).Results, func(result plan.StepResult) bool { return !result.Status.Green() })
		guarded = play(guards, true, true)
		guarded.Results[0].Notes = append(guarded.Results[0].Notes, fmt.Sprintf("checked again after redo %d of %d", attempt, rule.Retries))
	}
	rest := plan.Test{Failure: guarded.Failure, Results: skipped(body[len(done):])}
	if guarded.Failure == nil {
		rest = play(body[len(done):], false, false)
	}
	results := slices.Concat(guarded.Results, done, rest.Results)
	for i := range results {
		results[i].Rule = rule.Name
	}
	if len(results) > 0 {
		results[0].Screenshot = cmp.Or(results[0].Screenshot, picture)
	}
	test.Results = append(test.Results, results...)
	return rest.Failure
}

// mayRedo reports whether a failed guard is worth a retry. Bad input would fail again, and a bot wall is never retried.
func mayRedo(failure *plan.Failure) bool {
	return failure != nil && failure.Cause != plan.CauseBlocked && failure.Cause != plan.CauseInput
}

func (s *Attempt) pictureOnEnter(ctx context.Context, steps []plan.Step) string {
	if !s.rules.rule.ShotOnEnter || len(steps) == 0 {
		return ""
	}
	name := "on_enter_" + locating.Snake(s.rules.rule.Name, 12)
	a := s.NewAction(&plan.Action{Verb: plan.Screenshot, Value: plan.Escape(name)}, &steps[0], &plan.StepResult{})
	// A page that cannot be pictured fails the rule's first step, which says why.
	if a.openFirstPage(ctx) == nil {
		_ = a.Evidence.TakeScreenshot(ctx)
	}
	return a.Result.Screenshot
}

func (a *Action) isCheck() bool { return a.Verb == plan.Verify || a.Verb == plan.Judge }

// applyRuleLimits is the hook that holds an action to its rule's timeout.
func applyRuleLimits(_ context.Context, a *Action, perform func() error) error {
	state := &a.Attempt.rules
	if !state.deadline.IsZero() && a.Action == &a.Step.Actions[0] && time.Now().After(state.deadline) {
		state.failed = "rule_timeout"
		return fault.New(plan.CauseApp, "the rule %q took longer than its timeout of %d ms", state.rule.Name, state.rule.TimeoutMS)
	}
	if a.Verb == plan.Verify && a.TimeoutMS == 0 && state.rule != nil {
		if state.rule.TimeoutMS > 0 {
			a.Limit = time.Duration(state.rule.TimeoutMS) * time.Millisecond
		} else if state.rule.Patient && !state.guarding {
			a.Limit *= patientFactor
		}
	}
	return perform()
}

// noteFailureKind is the hook that classifies a failure. The logs show the kind, and a rule that aborts its spec does
// so only for a failed guard.
func noteFailureKind(ctx context.Context, a *Action, perform func() error) error {
	err := perform()
	state, checks := &a.Attempt.rules, a.isCheck() || a.Step.Checks()
	switch {
	case err == nil:
	case errors.Is(context.Cause(ctx), fault.ErrRunTimeout):
		state.failed = "run_timeout"
	case checks && state.guarding:
		state.failed = "guard"
	case checks:
		state.failed = "observation_or_assertion"
	case a.Verb == plan.Explore:
		state.failed = "explore_blocked"
	default:
		state.failed = "action"
	}
	return err
}
