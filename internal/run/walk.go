package run

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
)

// walk performs an action under its rule's settings, and tells observers of it.
func (a *act) walk(ctx context.Context) error {
	w, checks := &a.walking, a.Verb == plan.Verify || a.Verb == plan.Judge
	if !w.deadline.IsZero() && a.Action == &a.step.Actions[0] && time.Now().After(w.deadline) {
		w.failed = "rule_timeout"
		return fail(plan.CauseApp, "the rule %q took longer than its timeout of %d ms", w.rule.Name, w.rule.TimeoutMS)
	}
	if a.Verb == plan.Verify && a.TimeoutMS == 0 && w.rule != nil {
		if w.rule.TimeoutMS > 0 {
			a.limit = time.Duration(w.rule.TimeoutMS) * time.Millisecond
		} else if w.rule.Patient && !w.guarding {
			a.limit *= patientFactor
		}
	}
	detail := a.detail()
	if (!checks || w.guarding) && a.Verb != plan.Open {
		if err := a.dismiss(ctx); err != nil {
			return err
		}
	}
	announced := !checks && a.Verb != plan.Emit && !a.step.Checks()
	if announced {
		a.tell(plan.ActionStarted, detail)
	}
	began := time.Now()
	a.started = began
	err := a.perform(ctx)
	detail.OK, detail.DurationMS, detail.Observed = err == nil, time.Since(began).Milliseconds(), a.observed
	if err != nil {
		failure := asFailure(err)
		detail.Observed, w.failed = cmp.Or(failure.Observed, failure.Message), a.failureKind(ctx, checks || a.step.Checks())
	}
	if checks || err != nil && a.step.Checks() {
		a.tell(plan.CheckEnded, detail)
	} else if announced {
		a.tell(plan.ActionEnded, detail)
	}
	return err
}

func (a *act) failureKind(ctx context.Context, checks bool) string {
	switch {
	case errors.Is(context.Cause(ctx), errRunTimeout):
		return "run_timeout"
	case checks && a.walking.guarding:
		return "guard"
	case checks:
		return "observation_or_assertion"
	case a.Verb == plan.Explore:
		return "explore_blocked"
	}
	return "action"
}

// detail describes the action for the logs. What is typed is left out.
func (a *act) detail() plan.Walk {
	detail := plan.Walk{Verb: a.Verb, Check: a.Check, Guard: a.walking.guarding}
	if a.Observe == nil {
		return detail
	}
	if (a.Verb == plan.Verify || a.Verb == plan.Judge) == a.step.Checks() {
		detail.Keyword = a.step.Keyword
	}
	switch {
	case a.Target != nil:
		detail.Target = a.spelled(*a.Target)
	case a.Verb == plan.Open || a.Verb == plan.AddParams || a.Verb == plan.PickDate:
		detail.Target = a.value()
	}
	if a.Verb == plan.Verify || a.Verb == plan.Judge {
		detail.Expected = a.value()
	}
	return detail
}

func (a *act) spelled(target plan.Target) string {
	if target = target.Map(a.values.expand); target.InDialect() {
		return target.Selector[len(plan.Dialect):]
	}
	return target.String()
}

// tell sends one of the finer events.
func (s *scene) tell(kind plan.EventKind, walk plan.Walk) {
	if s.Observe == nil {
		return
	}
	walk.Suite, walk.Scenario, walk.Rule = s.job.spec.Title, cmp.Or(s.scenario.Alias, s.scenario.Name), "(outside rules)"
	if s.walking.rule != nil {
		walk.Rule = s.walking.rule.Name
	}
	s.redactTexts(&walk.Suite, &walk.Scenario, &walk.Rule, &walk.Target, &walk.Expected, &walk.Observed, &walk.Step, &walk.Reason, &walk.Name, &walk.URL)
	walk.Parents, walk.ParentsPassed = s.redactList(walk.Parents), s.redactList(walk.ParentsPassed)
	s.emit(s.job, plan.Event{Kind: kind, Walk: &walk})
}

// mostDismissals is how often one action clicks at the same interruption, which may never go away.
const mostDismissals = 2

// dismiss clicks away the interruptions that are on show. It waits for none, since
// it is called again whenever the action has to wait.
func (a *act) dismiss(ctx context.Context) error {
	targets := a.scenario.Interrupts
	if rule := a.walking.rule; rule != nil && rule.OwnInterrupts {
		targets = rule.Interrupts
	}
	if len(targets) == 0 || a.page == nil || a.page.steady() != nil {
		return nil
	}
	if a.dismissals == nil {
		a.dismissals = make([]int, len(targets))
	}
	for i, target := range targets {
		if a.dismissals[i] == mostDismissals {
			continue
		}
		closer := a.newAct(&plan.Action{Verb: plan.Click, Target: &target}, &plan.Step{Recorded: true}, &plan.StepResult{})
		closer.started = a.started
		n := closer.need(inpage.ForClick)
		matches, err := closer.describe(ctx, n)
		if at := slices.IndexFunc(matches, func(m *live) bool { return m.Fit == inpage.Exact && m.Usable }); at >= 0 {
			n.fixed = matches[at]
			if _, err = closer.clickOnce(ctx, n); err == nil {
				a.dismissals[i]++
				a.note("dismissed %s", a.spelled(target))
				a.tell(plan.Dismissed, plan.Walk{Target: a.spelled(target)})
			}
		}
		if sent(err) != nil && !isWaiting(err) {
			return err
		}
	}
	return nil
}

// builtIn returns the variables that every scenario has.
func (r *runner) builtIn(j *job) map[string]string {
	all := map[string]string{plan.APIAuthorization: ""}
	if token, _ := r.Env("AITESTER_API_TOKEN"); token != "" {
		r.Redactor.Add(token)
		all[plan.APIAuthorization] = "Bearer " + token
	}
	if j.url != "" {
		all[plan.BaseURL] = strings.TrimSuffix(j.url, "/")
	}
	if api, _ := r.Env("AITESTER_API_BASE_URL"); api != "" || j.url != "" {
		all[plan.APIBaseURL] = strings.TrimSuffix(cmp.Or(api, j.url), "/")
	}
	return all
}

// envOf looks up a ${NAME}, and then the spec's default for it.
func (r *runner) envOf(j *job) func(string) (string, bool) {
	return func(name string) (string, bool) {
		if value, ok := r.Env(name); ok {
			return value, true
		}
		value, ok := j.spec.Settings.Defaults[name]
		return value, ok
	}
}
