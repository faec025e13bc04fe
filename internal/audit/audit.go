// Package audit shows that a scenario can fail. It replays the scenario against an app that
// is broken in one small way each time, and reports each break that the scenario survives.
// The app itself is not changed: a hook of the runner breaks what reaches it, or what it shows.
package audit

import (
	"context"
	"fmt"
	"slices"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
)

// Auditor audits the scenarios of one spec, one at a time.
type Auditor struct {
	// Spec has its steps recorded.
	Spec *plan.Spec
	// Options are those of an ordinary run. Their Reset is called before each replay.
	Options run.Options
	// Announce is told how many sabotages a scenario has coming.
	Announce func(scenario string, sabotages int)
}

const needsReset = "Put the data back with --reset COMMAND or clean-up steps, or use {unique.word} names."

// Audit breaks the app under a scenario that has just passed. Its error is the reset command's or the context's.
func (a Auditor) Audit(ctx context.Context, scenario *plan.Scenario) (plan.AuditedScenario, error) {
	audited := plan.AuditedScenario{Name: scenario.Name, Spec: a.Spec.Path, Line: scenario.Line, Sabotages: []plan.Sabotage{}}
	if slices.ContainsFunc(scenario.Actions(), (*plan.Action).NeedsModel) {
		audited.NotAudited = "A model decides one of its steps, so its replays may differ by themselves."
		return audited, nil
	}
	// Two healthy replays tell what the app always does from what differs each time, such as a date.
	var healthy baseline
	for i := range healthy {
		healthy[i] = &survey{scenario: scenario.Name}
		test, err := a.replay(ctx, scenario, a.Options, healthy[i].hook())
		if err != nil {
			return audited, err
		}
		if !test.Status.Green() {
			audited.NotAudited = "It fails when it is repeated by itself, so a failure would prove nothing: " + failureOf(test) + ". " + needsReset
			return audited, nil
		}
	}
	planned := healthy.sabotages()
	a.Announce(scenario.Name, len(planned))
	for _, s := range planned {
		result, made, err := a.try(ctx, scenario, s, healthy)
		if err != nil {
			return audited, err
		}
		if made {
			audited.Sabotages = append(audited.Sabotages, result)
		}
	}
	if len(audited.Sabotages) == 0 {
		audited.NotAudited = "It has no action, request, value or list that could be broken."
		return audited, nil
	}
	return audited, a.confirm(ctx, scenario, audited.Sabotages)
}

// try replays a scenario under one sabotage. made is false if the page gave no occasion for it.
func (a Auditor) try(ctx context.Context, scenario *plan.Scenario, s sabotage, healthy baseline) (result plan.Sabotage, made bool, err error) {
	t := &trial{sabotage: s, scenario: scenario.Name, limit: healthy.stepLimit()}
	options := a.Options
	options.Driver = interceptingDriver{options.Driver, t.intercept}
	test, err := a.replay(ctx, scenario, options, t.hook())
	step := scenario.Steps[s.at.step]
	result = plan.Sabotage{Kind: s.kind, Step: step.Text, File: step.File, Line: step.Line, What: s.what, Status: plan.Unclear, Failure: failureOf(test)}
	switch {
	case err != nil, test.Status.Green() && !t.made.Load():
		return result, false, err
	case test.Status.Green():
		result.Status, result.Advice = plan.Survived, advise(scenario, s, healthy, t.end)
	case t.made.Load() && test.Status == plan.Failed && test.Cause != plan.CauseEnvironment:
		result.Status = plan.Caught
	}
	return result, true, nil
}

// confirm replays the scenario once more with no sabotage. If it now fails, leftover data may have caused the
// earlier failures too, so they no longer count as caught.
func (a Auditor) confirm(ctx context.Context, scenario *plan.Scenario, sabotages []plan.Sabotage) error {
	test, err := a.replay(ctx, scenario, a.Options)
	if err != nil || test.Status.Green() {
		return err
	}
	for i := range sabotages {
		if s := &sabotages[i]; s.Status == plan.Caught {
			s.Status, s.Failure = plan.Unclear, "afterwards it failed with no sabotage too. "+needsReset
		}
	}
	return nil
}

// replay runs one scenario, after any that it starts from, and leaves no trace in the reports.
func (a Auditor) replay(ctx context.Context, scenario *plan.Scenario, options run.Options, hooks ...run.Hook) (plan.Test, error) {
	options.Select = func(_ *plan.Spec, other *plan.Scenario) bool { return other.Name == scenario.Name }
	options.Hooks, options.Retries, options.ReportDir, options.Observe, options.Chooser = hooks, 0, "", nil, nil
	options.KeepBaselines = true
	report, err := run.Specs(ctx, []*plan.Spec{a.Spec}, options)
	if err != nil {
		return plan.Test{}, err
	}
	return report.Tests[len(report.Tests)-1], ctx.Err()
}

func failureOf(test plan.Test) string {
	if test.Failure == nil {
		return test.SkipReason
	}
	return fmt.Sprintf("line %d: %s", test.Failure.Line, test.Failure.Message)
}
