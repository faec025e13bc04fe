package scenario

import (
	"cmp"
	"context"
	"time"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
)

// logsRules reports whether the observer wants the finer events, from which a Robot suite's logs are written.
func (s *Attempt) logsRules() bool { return s.LogRules && s.Observe != nil }

// logAction is the hook that tells the observer of each action and check.
func logAction(_ context.Context, a *Action, perform func() error) error {
	detail := a.detail()
	announced := !a.isCheck() && a.Verb != plan.Emit && !a.Step.Checks()
	if announced {
		a.Attempt.log(plan.ActionStarted, detail)
	}
	began := time.Now()
	err := perform()
	detail.OK, detail.DurationMS, detail.Observed = err == nil, time.Since(began).Milliseconds(), a.Observed
	if err != nil {
		failure := fault.From(err)
		detail.Observed = cmp.Or(failure.Observed, failure.Message)
	}
	if a.isCheck() || err != nil && a.Step.Checks() {
		a.Attempt.log(plan.CheckEnded, detail)
	} else if announced {
		a.Attempt.log(plan.ActionEnded, detail)
	}
	return err
}

// detail describes the action for the logs. What is typed is left out.
func (a *Action) detail() plan.Walk {
	detail := plan.Walk{Verb: a.Verb, Check: a.Check, Guard: a.Attempt.rules.guarding}
	if a.isCheck() == a.Step.Checks() {
		detail.Keyword = a.Step.Keyword
	}
	switch {
	case a.Target != nil:
		detail.Target = a.spelled(*a.Target)
	case a.Verb == plan.Open || a.Verb == plan.AddParams || a.Verb == plan.PickDate:
		detail.Target = a.ExpandedValue()
	}
	if a.isCheck() {
		detail.Expected = a.ExpandedValue()
	}
	return detail
}

func (a *Action) spelled(target plan.Target) string {
	if target = target.Map(a.Vars.Expand); target.InDialect() {
		return target.Selector[len(plan.Dialect):]
	}
	return target.String()
}

// log sends one of the finer events, if they are wanted.
func (s *Attempt) log(kind plan.EventKind, walk plan.Walk) {
	if !s.logsRules() {
		return
	}
	walk.Suite, walk.Scenario, walk.Rule = s.Job.Spec.Title, cmp.Or(s.Scenario.Alias, s.Scenario.Name), "(outside rules)"
	if s.rules.rule != nil {
		walk.Rule = s.rules.rule.Name
	}
	s.Redact().Texts(&walk.Suite, &walk.Scenario, &walk.Rule, &walk.Target, &walk.Expected, &walk.Observed, &walk.Step, &walk.Reason, &walk.Name, &walk.URL)
	walk.Parents, walk.ParentsPassed = s.Redact().List(walk.Parents), s.Redact().List(walk.ParentsPassed)
	s.Emit(s.Job, plan.Event{Kind: kind, Walk: &walk})
}
