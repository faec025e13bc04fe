// Package author is darn's work with a model: it plans scenarios for a goal, gives a second
// opinion on a heal, and diagnoses failures. It reads and writes no file of the project's.
package author

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/darn/darn/internal/author/draft"
	"github.com/darn/darn/internal/author/ui"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
)

const (
	// attempts is how often one scenario may be begun, after a restart or a failed replay.
	attempts = 3
	// formSearch is how many pages are visited in search of a form, if the user gave no number.
	formSearch = 4
)

// Planner turns one goal into verified scenarios.
type Planner struct {
	// Draft holds the goal. Planning gives it a title.
	Draft *draft.Draft
	// Specialist may have no model, if the goal is a form.
	Specialist *ui.Specialist
	// Explore is how many more pages to visit before the goal is broken into scenarios.
	Explore int
	// Options open each fresh context.
	Options run.Options
	// Replay proves a spec by running it. If it is nil, a scenario is accepted once it has passed during planning.
	Replay   func(context.Context, *plan.Spec) (plan.Report, error)
	Announce func(title string, urls ...string)

	// Verified are the scenarios to be saved, grounded. They are kept even if the model then fails.
	Verified []plan.Scenario
	// Unrepeatable are the scenarios that passed during planning, but failed in every replay.
	Unrepeatable []plan.Scenario
	pages        []string
}

func (p *Planner) open(ctx context.Context, name string) (*run.Live, error) {
	d := p.Draft
	return run.OpenLive(ctx, p.Options, run.LiveOptions{Name: name, Settings: d.Settings, Origins: d.Origins, Secrets: ui.Secrets(d.Goal)})
}

// Plan breaks the goal into scenarios, and works each out in a browser.
func (p *Planner) Plan(ctx context.Context) (tests []plan.Test, err error) {
	breakdown, err := p.breakDown(ctx)
	if failure, ok := errors.AsType[*plan.Failure](err); ok && ctx.Err() == nil {
		return []plan.Test{p.failed(p.Draft.CleanTitle(p.Draft.Goal), failure, nil)}, nil
	} else if err != nil {
		return nil, err
	}
	p.Draft.Title = cmp.Or(p.Draft.CleanTitle(breakdown.Title), p.Draft.CleanTitle(p.Draft.Goal))
	halted := ""
	for i, scenario := range breakdown.Scenarios {
		scenario.Name = cmp.Or(p.Draft.CleanTitle(scenario.Name), fmt.Sprintf("Scenario %d", i+1))
		if halted != "" {
			tests = append(tests, skipped(scenario.Name, halted))
			continue
		}
		var test plan.Test
		switch test, err = p.scenario(ctx, scenario); {
		case ctx.Err() != nil:
			return tests, ctx.Err()
		case err != nil:
			return append(tests, p.failed(scenario.Name, &plan.Failure{Cause: plan.CauseEnvironment, Message: err.Error()}, nil)), err
		case test.Status != plan.Failed && test.Status != plan.Blocked:
		case i == 0:
			halted = "the main path did not hold"
		case test.Cause == plan.CauseGone || test.Cause == plan.CauseAmbiguous || test.Cause == plan.CauseInput:
			// This is an extra case that the model thought of, and its failure is not the app's fault. So skip it.
			test = skipped(scenario.Name, test.Failure.Message)
		}
		tests = append(tests, test)
	}
	return tests, nil
}

func skipped(name, reason string) plan.Test {
	return plan.Test{Name: name, Status: plan.Skipped, SkipReason: reason, Results: []plan.StepResult{}}
}

func (p *Planner) failed(name string, failure *plan.Failure, results []plan.StepResult) plan.Test {
	failure.Message = p.Options.Redactor.Redact(failure.Message)
	test := plan.Test{Name: name, Status: plan.Failed, Cause: failure.Cause, Failure: failure, URL: p.Draft.URL, Results: append([]plan.StepResult{}, results...)}
	if failure.Cause == plan.CauseBlocked {
		test.Status = plan.Blocked
	}
	return test
}

// breakDown looks at the app and decides on the scenarios.
func (p *Planner) breakDown(ctx context.Context) (none ui.Breakdown, err error) {
	d := p.Draft
	p.Announce("Looking at the app", d.URL)
	live, err := p.open(ctx, "Looking at the app")
	if err != nil {
		return none, err
	}
	defer live.Close()
	if _, failure := live.Do(ctx, ui.OpenStep(d.Start)); failure != nil {
		return none, failure
	}
	pages, err := ui.Survey(ctx, live, d.Goal, p.Explore)
	if err != nil {
		return none, err
	}
	if p.Specialist.Model != nil {
		p.pages = ui.Describe(pages[1:])
		return p.Specialist.Break(ctx, d.Goal, pages)
	}
	name := ui.FormName(d.Goal)
	if !ui.ShowsForm(name, pages[0]) && p.Explore == 0 {
		if pages, err = ui.Survey(ctx, live, name, formSearch); err != nil {
			return none, err
		}
	}
	page := ui.FormPage(name, pages)
	if page == nil {
		return none, &plan.Failure{Cause: plan.CauseGone, Message: fmt.Sprintf("no %s was found on the %d pages visited", name, len(pages)), Hint: "Give the form's own address with --url."}
	}
	if page != pages[0] {
		d.Start = ui.Path(page)
	}
	if _, failure := live.Do(ctx, ui.OpenStep(d.Start)); failure != nil {
		return none, failure
	}
	blanks, err := live.Blanks(ctx)
	return ui.FormScenarios(name, d.Goal, blanks), err
}

// scenario works a story out and proves it by a replay. If that fails, the specialist is told why and tries again.
func (p *Planner) scenario(ctx context.Context, scenario ui.Scenario) (test plan.Test, err error) {
	task := ui.Task{Scenario: scenario, Goal: p.Draft.Goal, Start: new(ui.OpenStep(p.Draft.Start)), Pages: p.pages}
	if len(p.Verified) > 0 {
		task.Known = p.Verified[0].Steps
	}
	for attempt := 1; ; attempt++ {
		p.Announce("Working out: " + scenario.Name)
		outcome, performed, err := p.work(ctx, task)
		if err != nil {
			return test, err
		}
		switch {
		case outcome.Failure != nil:
			test, task.Setback = p.failed(scenario.Name, outcome.Failure, outcome.Results), outcome.Failure.Message
		case slices.ContainsFunc(p.Verified, func(earlier plan.Scenario) bool {
			return slices.Equal(plan.Texts(earlier.Steps), plan.Texts(performed.Steps))
		}):
			return skipped(scenario.Name, "it came to the same steps as an earlier scenario"), nil
		default:
			if test, err = p.replay(ctx, performed, outcome.Results); err != nil {
				return test, err
			}
			if test.Status.Green() {
				p.Verified = append(p.Verified, performed)
				return test, nil
			}
			task.Setback = setback(performed, test)
		}
		again := outcome.Restart || outcome.Failure == nil && test.Cause == plan.CauseGone
		if task.TurnsUsed, task.Faults = outcome.Turns, outcome.Faults; again && p.Specialist.Model != nil && attempt < attempts && outcome.Turns < cmp.Or(p.Specialist.Turns, ui.DefaultTurns) {
			continue
		}
		if outcome.Failure == nil && test.Cause == plan.CauseGone {
			p.Unrepeatable = append(p.Unrepeatable, performed)
		}
		return test, nil
	}
}

func (p *Planner) work(ctx context.Context, task ui.Task) (ui.Outcome, plan.Scenario, error) {
	live, err := p.open(ctx, task.Name)
	if err != nil {
		return ui.Outcome{}, plan.Scenario{}, err
	}
	defer live.Close()
	outcome, err := p.Specialist.Work(ctx, live, task)
	return outcome, live.Scenario(), err
}

// replay runs the steps as they will be saved, from their English, in a fresh context.
func (p *Planner) replay(ctx context.Context, performed plan.Scenario, results []plan.StepResult) (plan.Test, error) {
	composed, err := p.Draft.Compose([]plan.Scenario{performed})
	if err != nil || p.Replay == nil {
		return plan.Test{Name: performed.Name, Status: plan.Passed, URL: p.Draft.URL, Results: results}, err
	}
	report, err := p.Replay(ctx, composed)
	if err != nil {
		return plan.Test{}, err
	}
	test := report.Tests[0]
	test.Spec = ""
	if failure := test.Failure; test.Status == plan.Failed && test.Cause != plan.CauseEnvironment {
		// The app has just done all this once, so the likelier fault is the test's.
		test.Cause, failure.Cause, failure.File, failure.Hint = plan.CauseGone, plan.CauseGone, "", ""
		failure.Message = "the steps held once, but in their replay " + failure.Message
	}
	return test, nil
}

func setback(performed plan.Scenario, test plan.Test) string {
	if test.Failure == nil {
		return ""
	}
	return fmt.Sprintf("Its steps were %q. At %q, %s (messages on the page: %q). Use unique values, and check nothing that differs between runs.",
		plan.Texts(performed.Steps), test.Failure.Step, test.Failure.Message, test.Failure.Messages)
}
