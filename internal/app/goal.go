package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/darn/darn/internal/author/ui"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/spec"
)

const (
	// attempts is how often one scenario may be begun, after a restart or a failed replay.
	attempts = 3
	// formSearch is how many pages are visited in search of a form, if the user gave no number.
	formSearch = 4
)

// planner turns one goal into verified scenarios.
type planner struct {
	*Workspace
	draft      *draft
	request    PlanRequest
	options    run.Options
	specialist *ui.Specialist
	result     *Result
	pages      []string
	// verified are the scenarios to be saved, grounded.
	verified []plan.Scenario
}

// planGoal breaks a goal into scenarios, works each out in a browser, and saves
// those that held. What was verified is kept even if the model then fails.
func (a *Workspace) planGoal(ctx context.Context, d *draft, request PlanRequest, result *Result) error {
	started := time.Now()
	// From here on the passwords are known only by name, so they must not be lost.
	if err := a.keepSecrets(d.secrets, result); err != nil {
		return err
	}
	p := &planner{Workspace: a, draft: d, request: request, options: a.draftOptions(d), specialist: a.specialist(), result: result}
	tests, err := p.scenarios(ctx)
	result.Report = plan.NewReport(tests)
	result.URL, result.DurationMS = d.url, time.Since(started).Milliseconds()
	a.triage(result)
	if len(p.verified) == 0 {
		result.note("No spec was saved.")
		return err
	}
	final, failed := p.compose(p.verified)
	if failed == nil {
		failed = a.commit(d, final, result)
	}
	if a.Model == nil {
		result.note("With no model, the checks come from the form's structure and from what the app did just now. Read them over.")
	}
	if err = cmp.Or(err, failed); err != nil || result.ExitCode() != plan.ExitOK {
		return err
	}
	return a.generateFor(ctx, d, final, request, result)
}

func (p *planner) scenarios(ctx context.Context) (tests []plan.Test, err error) {
	breakdown, err := p.breakDown(ctx)
	if failure, ok := errors.AsType[*plan.Failure](err); ok && ctx.Err() == nil {
		return []plan.Test{p.failed(p.cleanTitle(p.draft.goal), failure, nil)}, nil
	} else if err != nil {
		return nil, err
	}
	p.draft.title = cmp.Or(p.cleanTitle(breakdown.Title), p.cleanTitle(p.draft.goal))
	halted := ""
	for i, scenario := range breakdown.Scenarios {
		scenario.Name = cmp.Or(p.cleanTitle(scenario.Name), fmt.Sprintf("Scenario %d", i+1))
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
			// The user did not ask for this case, and it shows no fault of the app's.
			test = skipped(scenario.Name, test.Failure.Message)
		}
		tests = append(tests, test)
	}
	return tests, nil
}

func skipped(name, reason string) plan.Test {
	return plan.Test{Name: name, Status: plan.Skipped, SkipReason: reason, Results: []plan.StepResult{}}
}

func (p *planner) failed(name string, failure *plan.Failure, results []plan.StepResult) plan.Test {
	failure.Message = p.Options.Redactor.Redact(failure.Message)
	test := plan.Test{Name: name, Status: plan.Failed, Cause: failure.Cause, Failure: failure, URL: p.draft.url, Results: append([]plan.StepResult{}, results...)}
	if failure.Cause == plan.CauseBlocked {
		test.Status = plan.Blocked
	}
	return test
}

func (p *planner) open(ctx context.Context, name string) (*run.Live, error) {
	options := p.options
	if options.ReportDir = p.path(reportsDir); p.Reset != "" {
		options.Reset = p.reset
	}
	d := p.draft
	return run.OpenLive(ctx, options, run.LiveOptions{Name: name, Settings: d.settings, Origins: d.origins, Secrets: ui.Secrets(d.goal)})
}

// breakDown looks at the app and decides on the scenarios.
func (p *planner) breakDown(ctx context.Context) (none ui.Breakdown, err error) {
	d := p.draft
	p.announce("Looking at the app", d.url)
	live, err := p.open(ctx, "Looking at the app")
	if err != nil {
		return none, err
	}
	defer live.Close()
	if _, failure := live.Do(ctx, ui.OpenStep(d.start)); failure != nil {
		return none, failure
	}
	pages, err := ui.Survey(ctx, live, d.goal, p.request.Explore)
	if err != nil {
		return none, err
	}
	if p.Model != nil {
		p.pages = ui.Describe(pages[1:])
		return p.specialist.Break(ctx, d.goal, pages)
	}
	name := ui.FormName(d.goal)
	if !ui.ShowsForm(name, pages[0]) && p.request.Explore == 0 {
		if pages, err = ui.Survey(ctx, live, name, formSearch); err != nil {
			return none, err
		}
	}
	page := ui.FormPage(name, pages)
	if page == nil {
		return none, &plan.Failure{Cause: plan.CauseGone, Message: fmt.Sprintf("no %s was found on the %d pages visited", name, len(pages)), Hint: "Give the form's own address with --url."}
	}
	if page != pages[0] {
		d.start = ui.Path(page)
	}
	if _, failure := live.Do(ctx, ui.OpenStep(d.start)); failure != nil {
		return none, failure
	}
	blanks, err := live.Blanks(ctx)
	return ui.FormScenarios(name, d.goal, blanks), err
}

// scenario works a story out and proves it by a replay. If that fails, the specialist is told why and tries again.
func (p *planner) scenario(ctx context.Context, scenario ui.Scenario) (test plan.Test, err error) {
	task := ui.Task{Scenario: scenario, Goal: p.draft.goal, Start: new(ui.OpenStep(p.draft.start)), Pages: p.pages}
	if len(p.verified) > 0 {
		task.Known = p.verified[0].Steps
	}
	for attempt := 1; ; attempt++ {
		p.announce("Working out: " + scenario.Name)
		outcome, performed, err := p.work(ctx, task)
		if err != nil {
			return test, err
		}
		switch {
		case outcome.Failure != nil:
			test, task.Setback = p.failed(scenario.Name, outcome.Failure, outcome.Results), outcome.Failure.Message
		case slices.ContainsFunc(p.verified, func(earlier plan.Scenario) bool { return slices.Equal(textsOf(earlier), textsOf(performed)) }):
			return skipped(scenario.Name, "it came to the same steps as an earlier scenario"), nil
		default:
			if test, err = p.replay(ctx, performed, outcome.Results); err != nil {
				return test, err
			}
			if test.Status.Green() {
				p.verified = append(p.verified, performed)
				return test, nil
			}
			task.Setback = setback(performed, test)
		}
		again := outcome.Restart || outcome.Failure == nil && test.Cause == plan.CauseGone
		if task.TurnsUsed = outcome.Turns; again && p.Model != nil && attempt < attempts && outcome.Turns < cmp.Or(p.MaxSteps, ui.DefaultTurns) {
			continue
		}
		if outcome.Failure == nil && test.Cause == plan.CauseGone {
			p.explainRepeat([]*plan.Spec{{Scenarios: []plan.Scenario{performed}}}, p.result)
		}
		return test, nil
	}
}

func (p *planner) work(ctx context.Context, task ui.Task) (ui.Outcome, plan.Scenario, error) {
	live, err := p.open(ctx, task.Name)
	if err != nil {
		return ui.Outcome{}, plan.Scenario{}, err
	}
	defer live.Close()
	outcome, err := p.specialist.Work(ctx, live, task)
	return outcome, live.Scenario(), err
}

// replay runs the steps as they will be saved, from their English, in a fresh context.
func (p *planner) replay(ctx context.Context, performed plan.Scenario, results []plan.StepResult) (plan.Test, error) {
	composed, err := p.compose([]plan.Scenario{performed})
	if err != nil || !p.request.Verify {
		return plan.Test{Name: performed.Name, Status: plan.Passed, URL: p.draft.url, Results: results}, err
	}
	options := p.options
	options.Frozen = true
	report, err := p.pass(ctx, "Replaying it in a fresh context", []*plan.Spec{composed}, options)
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
		textsOf(performed), test.Failure.Step, test.Failure.Message, test.Failure.Messages)
}

func textsOf(scenario plan.Scenario) (texts []string) {
	for _, step := range scenario.Steps {
		texts = append(texts, step.Text)
	}
	return texts
}

// compose writes scenarios as the draft's spec, and reads that back with their elements.
func (p *planner) compose(scenarios []plan.Scenario) (*plan.Spec, error) {
	p.draft.scenarios = nil
	for _, scenario := range scenarios {
		p.draft.scenarios = append(p.draft.scenarios, spec.Draft{Name: scenario.Name, Steps: textsOf(scenario)})
	}
	composed, err := p.place(p.draft)
	if err != nil {
		return nil, err
	}
	return composed, carry(&plan.Spec{Scenarios: scenarios}, composed)
}
