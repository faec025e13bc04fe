package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/darn/darn/internal/app/mend"
	"github.com/darn/darn/internal/author/draft"
	"github.com/darn/darn/internal/author/requests"
	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
)

// PlanRequest says what to plan.
type PlanRequest struct {
	Instruction string
	// URL, if set, wins over one in the instruction, which wins over Options.URL.
	URL string
	// Verify replays the steps in a fresh context before they are saved.
	Verify bool
	// Code, if set, asks for a generated project too.
	Code *CodeRequest
	// API is for the parts of the instruction that are about HTTP requests.
	API requests.Limits
	// Goal treats the instruction as a goal, even if the grammar can read it as steps.
	Goal bool
	// Explore is how many more pages to visit before a goal is broken into scenarios.
	Explore int
	// Pin replaces the instruction's Explore steps by the steps that the model performed for them.
	Pin bool
}

// PlanAll plans instructions in turn, and gathers their results. It goes on after one
// that fails or cannot be read, and stops when the model or the environment does.
func (a *Workspace) PlanAll(ctx context.Context, each []PlanRequest) (*Result, error) {
	if len(each) == 1 {
		return a.Plan(ctx, each[0])
	}
	all := NewResult()
	var faults []error
	for i, request := range each {
		a.announce(fmt.Sprintf("Instruction %d of %d", i+1, len(each)))
		one, err := a.Plan(ctx, request)
		all.add(one)
		var input *plan.InputError
		if errors.As(err, &input) {
			input.Message = fmt.Sprintf("instruction %d: %s", i+1, input.Message)
			faults = append(faults, input)
		} else if err = cmp.Or(err, ctx.Err()); err != nil {
			all.note("%d of the %d instructions were not begun.", len(each)-i-1, len(each))
			return all, errors.Join(append(faults, err)...)
		}
	}
	return all, errors.Join(faults...)
}

// Plan performs an instruction, confirms it by a replay, and saves it as a spec and its plan. A goal is first
// broken into scenarios. The parts of an instruction that are about HTTP requests go to PlanAPI.
func (a *Workspace) Plan(ctx context.Context, request PlanRequest) (*Result, error) {
	pages, http, whole := request, request, false
	switch http.Instruction, pages.Instruction, whole = requests.Share(request.Instruction, request.API); {
	case whole:
		return a.PlanAPI(ctx, request)
	case http.Instruction == "":
		return a.planPages(ctx, request)
	}
	result, pagesErr := a.Plan(ctx, pages)
	http.URL = cmp.Or(http.URL, result.URL)
	other, err := a.PlanAPI(ctx, http)
	result.add(other)
	return result, errors.Join(pagesErr, err)
}

func (a *Workspace) planPages(ctx context.Context, request PlanRequest) (*Result, error) {
	result := NewResult()
	d, err := draft.Read(a.project(), draft.Request{Instruction: request.Instruction, URL: request.URL, Goal: request.Goal, HasModel: a.Model != nil})
	if err != nil {
		return result, err
	}
	if d.Goal != "" {
		return result, a.planGoal(ctx, d, request, result)
	}
	final, err := a.perform(ctx, d, request.Pin, result)
	if err == nil && final != nil && request.Verify {
		err = a.replay(ctx, d, final, result)
	}
	if err != nil || result.ExitCode() != plan.ExitOK {
		return result, err
	}
	if err := a.saveDraft(d, final, result); err != nil {
		return result, err
	}
	return result, a.generateFor(ctx, d, final, request, result)
}

// perform runs a draft's steps for the first time. It returns the grounded spec to save, or nil if they failed.
func (a *Workspace) perform(ctx context.Context, d *draft.Draft, pin bool, result *Result) (*plan.Spec, error) {
	needsModel := func(line string) bool { return slices.ContainsFunc(draft.ActionsOf(line), plan.Action.NeedsModel) }
	if a.Model != nil && slices.ContainsFunc(d.Steps, needsModel) {
		if err := a.keepSecrets(d.Secrets, result); err != nil {
			return nil, err
		}
	}
	performed, err := d.Place()
	if err != nil {
		return nil, err
	}
	if err := result.setReport(a.pass(ctx, "Performing the steps", []*plan.Spec{performed}, a.draftOptions(d))); err != nil {
		return nil, draft.Unsaved(err, performed.Path)
	}
	if result.ExitCode() != plan.ExitOK {
		a.triage(result)
		result.note("No spec was saved.")
		return nil, nil
	}
	performed = performed.WithGrounded(result.Tests)
	if scenario := &performed.Scenarios[0]; len(d.Unclear) > 0 || pin {
		scenario.Steps = mend.Pinned(scenario.Steps, result.Tests[0].Results, func(step plan.Step) bool { return pin || slices.Contains(d.Unclear, step.Text) })
		d.Steps = plan.Texts(scenario.Steps)
	}
	for _, step := range d.Unclear {
		result.note("The grammar cannot read “%s”, so the model worked out its steps.", strings.TrimPrefix(step, "Explore: "))
	}
	if err := d.HideTyped(performed); err != nil {
		return nil, err
	}
	final, err := d.Place()
	if err != nil {
		return nil, err
	}
	return final, plan.Carry(performed, final)
}

// replay runs the grounded steps again with healing off. Its report replaces the first pass's in the result.
func (a *Workspace) replay(ctx context.Context, d *draft.Draft, final *plan.Spec, result *Result) error {
	first, options := result.Report, a.draftOptions(d)
	options.Frozen = true
	if err := result.setReport(a.pass(ctx, "Replaying them in a fresh context", []*plan.Spec{final}, options)); err != nil {
		return err
	}
	if code := result.ExitCode(); code != plan.ExitOK {
		if code == plan.ExitFailed {
			a.explainRepeat([]*plan.Spec{final}, result)
		}
		result.note("The first pass held and its replay did not, so no spec was saved.")
		return nil
	}
	if len(first.Tests[0].Results) == len(result.Tests[0].Results) {
		keepNotes(first, result.Report)
	}
	result.DurationMS += first.DurationMS
	return nil
}

func (a *Workspace) draftOptions(d *draft.Draft) run.Options {
	options := a.Options
	options.URL, options.Retries, options.Select, options.Frozen = d.URL, 0, nil, false
	options.KeepPageText = a.Model != nil
	options.Env = func(name string) (string, bool) { return d.Env().Lookup(name) }
	return options
}

// generateFor makes the code for a spec that was just saved, if any was asked for.
func (a *Workspace) generateFor(ctx context.Context, d *draft.Draft, final *plan.Spec, request PlanRequest, result *Result) error {
	if request.Code == nil {
		return nil
	}
	if slices.ContainsFunc(final.Scenarios[0].Actions(), func(action *plan.Action) bool { return action.NeedsModel() }) {
		result.note("No code was generated: Explore and Judge steps need a model, which only darn run has.")
		return nil
	}
	// Code is made from the files, so that it is what a later export would give.
	saved, err := a.read(final.Path)
	if err != nil {
		return err
	}
	return a.generate(ctx, []*plan.Spec{saved}, d.URL, d.Env(), *request.Code, result)
}

// keepNotes copies what grounding had to say about its choices to the replay's report.
func keepNotes(first, replay plan.Report) {
	for i := range min(len(first.Tests), len(replay.Tests)) {
		from, to := first.Tests[i].Results, replay.Tests[i].Results
		for j := range min(len(from), len(to)) {
			if len(to[j].Notes) == 0 {
				to[j].Notes = from[j].Notes
			}
		}
	}
}

// saveDraft writes a draft's secrets, spec and plan, and updates the result with the spec's final path and lines.
func (a *Workspace) saveDraft(d *draft.Draft, final *plan.Spec, result *Result) error {
	unlock, err := a.State().Lock("planning")
	if err != nil {
		return err
	}
	defer unlock()
	// Another darn may have taken the name while this one was in the browser.
	placed, err := d.Place()
	if err != nil {
		return err
	}
	if err := plan.Carry(final, placed); err != nil {
		return err
	}
	*final = *placed
	saved := final.Scenarios
	for i := range result.Tests {
		if test := &result.Tests[i]; test.Status.Green() && len(saved) > 0 {
			test.Spec, test.Name, test.Line = final.Path, saved[0].Name, saved[0].Line
			for j := range min(len(test.Results), len(saved[0].Steps)) {
				test.Results[j].Line = saved[0].Steps[j].Line
			}
			saved = saved[1:]
		}
	}
	if err := a.keepSecrets(d.Secrets, result); err != nil {
		return err
	}
	if err := disk.Write(final.Path, []byte(d.Text()), 0o644); err != nil {
		return err
	}
	if err := plan.Save(final, final.Scenarios); err != nil {
		return err
	}
	result.Written = append([]string{final.Path, plan.PathFor(final.Path)}, result.Written...)
	a.State().RememberURL(final.Path, d.URL, true)
	if a.Options.URL != "" && a.Options.URL != d.URL {
		result.note("Your settings name %s, so a later run goes there unless you give --url %s.", a.Options.URL, d.URL)
	}
	return nil
}
