package run

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/darn/darn/internal/plan"
)

// patientFactor stretches the step timeout for the observations of a patient rule.
const patientFactor = 3

// walking is where a scenario stands among its rules.
type walking struct {
	rule *plan.Rule
	// guarding is true while the rule's guards are checked.
	guarding bool
	deadline time.Time
	// failed is the kind of the latest failure, as the logs name it.
	failed string
	shell  *shellResult
}

// playRules performs the steps that belong to no rule, and then each rule whose parents passed.
func (s *scene) playRules(ctx context.Context, test *plan.Test) {
	defer func() { s.walking = walking{} }()
	s.aborted.CompareAndDelete(s.job.spec, s.job)
	steps := s.scenario.Steps
	take := func(name string) []plan.Step {
		n := 0
		for n < len(steps) && steps[n].Rule == name {
			n++
		}
		own := steps[:n]
		steps = steps[n:]
		return own
	}
	if len(s.scenario.Rules) == 0 {
		s.walking.rule = &plan.Rule{Name: cmp.Or(s.scenario.Alias, s.scenario.Name)}
		s.tell(plan.RuleEntered, plan.Walk{})
	}
	began := time.Now()
	s.playSteps(ctx, test, take(""), false)
	stop := ""
	if test.Failure != nil {
		stop = "the steps before the rules failed"
	}
	if len(s.scenario.Rules) == 0 || test.Failure != nil {
		s.endRule(test.Failure, began)
	}
	passed := map[string]bool{}
	for i := range s.scenario.Rules {
		rule := &s.scenario.Rules[i]
		s.walking = walking{rule: rule, shell: s.walking.shell}
		good := slices.DeleteFunc(slices.Clone(rule.Parents), func(parent string) bool { return !passed[parent] })
		s.tell(plan.RuleEntered, plan.Walk{Parents: rule.Parents, ParentsPassed: good})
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
		case rule.Abort && s.walking.failed == "guard":
			stop = fmt.Sprintf("a guard of the rule %q failed, and its policy is to abort", rule.Name)
			s.aborted.Store(s.job.spec, s.job)
		}
		if failure != nil && test.Failure != nil {
			test.Warnings = append(test.Warnings, fmt.Sprintf("the rule %q failed too, on line %d: %s", rule.Name, failure.Line, failure.Message))
		}
		test.Failure = cmp.Or(test.Failure, failure)
	}
}

// abortedBy says why a scenario is not to run, if a guard has ended its spec.
func (r *runner) abortedBy(j *job) string {
	if culprit, ok := r.aborted.Load(j.spec); ok && culprit != j {
		return fmt.Sprintf("a guard in %q failed, and its policy is to abort", culprit.(*job).scenario.Name)
	}
	return ""
}

func (s *scene) skipRule(test *plan.Test, steps []plan.Step, why string) {
	test.Results = append(test.Results, skipped(steps, "not run: "+why)...)
	test.Warnings = append(test.Warnings, fmt.Sprintf("the rule %q did not run: %s", s.walking.rule.Name, why))
	s.tell(plan.RuleEnded, plan.Walk{FailureKind: "parent_failed", Reason: why})
}

func skipped(steps []plan.Step, notes ...string) []plan.StepResult {
	var results []plan.StepResult
	for _, step := range steps {
		results = append(results, plan.StepResult{Step: step.Text, File: step.File, Line: step.Line, Rule: step.Rule, Status: plan.Skipped, Notes: notes})
	}
	return results
}

func (s *scene) endRule(failure *plan.Failure, began time.Time) {
	walk := plan.Walk{OK: failure == nil, DurationMS: time.Since(began).Milliseconds()}
	if failure != nil {
		walk.FailureKind, walk.Step, walk.Reason = cmp.Or(s.walking.failed, "action"), failure.Step, failure.Message
		walk.Expected, walk.Observed = failure.Expected, cmp.Or(failure.Observed, failure.Message)
	}
	s.tell(plan.RuleEnded, walk)
}

// playRule checks a rule's guards and performs its body. A failed guard may be
// answered by performing the body first, which is then not performed again.
func (s *scene) playRule(ctx context.Context, test *plan.Test, steps []plan.Step) *plan.Failure {
	rule := s.walking.rule
	n := 0
	for n < len(steps) && steps[n].Checks() {
		n++
	}
	guards, body := steps[:n], steps[n:]
	play := func(steps []plan.Step, guarding, afresh bool) (outcome plan.Test) {
		if s.walking.guarding = guarding; afresh && rule.TimeoutMS > 0 {
			s.walking.deadline = time.Now().Add(time.Duration(rule.TimeoutMS) * time.Millisecond)
		}
		s.playSteps(ctx, &outcome, steps, false)
		return outcome
	}
	picture := s.pictureOnEnter(ctx, steps)
	guarded := play(guards, true, true)
	var done []plan.StepResult
	for attempt := 1; attempt <= rule.Retries && mayRedo(guarded.Failure) && ctx.Err() == nil; attempt++ {
		s.tell(plan.Retried, plan.Walk{Attempt: attempt, Reason: guarded.Failure.Message})
		if pause(ctx, time.Duration(rule.RetryDelayMS)*time.Millisecond) != nil {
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

// mayRedo rules out the failures that no repetition mends, and bot walls, which are never retried.
func mayRedo(failure *plan.Failure) bool {
	return failure != nil && failure.Cause != plan.CauseBlocked && failure.Cause != plan.CauseInput
}

func (s *scene) pictureOnEnter(ctx context.Context, steps []plan.Step) string {
	if !s.walking.rule.ShotOnEnter || len(steps) == 0 {
		return ""
	}
	name := "on_enter_" + snake(s.walking.rule.Name, 12)
	a := s.newAct(&plan.Action{Verb: plan.Screenshot, Value: plan.Escape(name)}, &steps[0], &plan.StepResult{})
	// A page that cannot be pictured fails the rule's first step, which says why.
	if a.begin(ctx) == nil {
		_ = a.takeScreenshot(ctx)
	}
	return a.result.Screenshot
}
