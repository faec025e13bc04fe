package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/export"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/spec"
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
	API APIRequest
	// Goal has the instruction taken as a goal, even if the grammar reads it as steps.
	Goal bool
	// Explore is how many more pages to visit before a goal is broken into scenarios.
	Explore int
	// Pin replaces the instruction's Explore steps by the steps that they came to.
	Pin bool
}

// PlanAll plans instructions in turn, and gathers their results. It goes on after one
// that fails or cannot be read, and stops when the model or the environment does.
func (a *Workspace) PlanAll(ctx context.Context, requests []PlanRequest) (*Result, error) {
	if len(requests) == 1 {
		return a.Plan(ctx, requests[0])
	}
	all := NewResult()
	var faults []error
	for i, request := range requests {
		a.announce(fmt.Sprintf("Instruction %d of %d", i+1, len(requests)))
		one, err := a.Plan(ctx, request)
		all.add(one)
		var input *plan.InputError
		if errors.As(err, &input) {
			input.Message = fmt.Sprintf("instruction %d: %s", i+1, input.Message)
			faults = append(faults, input)
		} else if err = cmp.Or(err, ctx.Err()); err != nil {
			all.note("%d of the %d instructions were not begun.", len(requests)-i-1, len(requests))
			return all, errors.Join(append(faults, err)...)
		}
	}
	return all, errors.Join(faults...)
}

// add joins another instruction's result to this one.
func (r *Result) add(other *Result) {
	report := plan.NewReport(append(r.Tests, other.Tests...))
	report.URL, report.DurationMS, report.Interrupted = cmp.Or(r.URL, other.URL), r.DurationMS+other.DurationMS, other.Interrupted
	r.Report, r.Refused = report, r.Refused || other.Refused
	r.Triage, r.Notes = append(r.Triage, other.Triage...), append(r.Notes, other.Notes...)
	for _, path := range other.Written {
		if !slices.Contains(r.Written, path) {
			r.Written = append(r.Written, path)
		}
	}
	if r.Refused {
		r.OverallStatus = "FAIL"
	}
	if r.Code == nil || other.Code == nil {
		r.Code = cmp.Or(r.Code, other.Code)
		return
	}
	// All the code goes into one project, whose verdict is the worst of them.
	tests := append(r.Code.Tests, other.Code.Tests...)
	if r.Code.Status == export.Passed || other.Code.Status == export.Failed {
		r.Code = other.Code
	}
	r.Code.Tests = tests
}

// Plan performs an instruction, proves it by a replay, and saves it as a spec and
// its plan. A goal is first broken into scenarios. Nothing is saved that did not hold.
func (a *Workspace) Plan(ctx context.Context, request PlanRequest) (*Result, error) {
	if result, err := a.shareOut(ctx, request); result != nil {
		return result, err
	}
	result := NewResult()
	d, err := a.newDraft(request)
	if err != nil {
		return result, err
	}
	if d.goal != "" {
		return result, a.planGoal(ctx, d, request, result)
	}
	if slices.ContainsFunc(d.steps, func(line string) bool { return slices.ContainsFunc(actionsOf(line), isGuided) }) && a.Model != nil {
		if err := a.keepSecrets(d.secrets, result); err != nil {
			return result, err
		}
	}
	options := a.draftOptions(d)
	performed, err := a.place(d)
	if err != nil {
		return result, err
	}
	if err := result.take(a.pass(ctx, "Performing the steps", []*plan.Spec{performed}, options)); err != nil {
		return result, unsaved(err, performed.Path)
	}
	if result.ExitCode() != plan.ExitOK {
		a.triage(result)
		result.note("No spec was saved.")
		return result, nil
	}
	performed = withGrounded(performed, result.Tests)
	scenario := &performed.Scenarios[0]
	if len(d.unclear) > 0 || request.Pin {
		scenario.Steps = pinned(scenario.Steps, result.Tests[0].Results, func(step plan.Step) bool { return request.Pin || slices.Contains(d.unclear, step.Text) })
		d.steps = textsOf(*scenario)
	}
	for _, step := range d.unclear {
		result.note("The grammar cannot read “%s”, so the model worked out its steps.", strings.TrimPrefix(step, "Explore: "))
	}
	if err := d.hideTyped(performed); err != nil {
		return result, err
	}
	final, err := a.place(d)
	if err != nil {
		return result, err
	}
	if err := carry(performed, final); err != nil {
		return result, err
	}

	if request.Verify {
		first := result.Report
		options.Frozen = true
		if err := result.take(a.pass(ctx, "Replaying them in a fresh context", []*plan.Spec{final}, options)); err != nil {
			return result, err
		}
		if code := result.ExitCode(); code != plan.ExitOK {
			if code == plan.ExitFailed {
				a.explainRepeat([]*plan.Spec{final}, result)
			}
			result.note("The first pass held and its replay did not, so no spec was saved.")
			return result, nil
		}
		if len(first.Tests[0].Results) == len(result.Tests[0].Results) {
			keepNotes(first, result.Report)
		}
		result.DurationMS += first.DurationMS
	}
	if err := a.commit(d, final, result); err != nil {
		return result, err
	}
	return result, a.generateFor(ctx, d, final, request, result)
}

func (a *Workspace) draftOptions(d *draft) run.Options {
	options := a.Options
	options.URL, options.Retries, options.Select, options.Frozen = d.url, 0, nil, false
	options.KeepPageText = a.Model != nil
	options.Env = func(name string) (string, bool) { return d.env().Lookup(name) }
	return options
}

// generateFor makes the code for a spec that was just saved, if any was asked for.
func (a *Workspace) generateFor(ctx context.Context, d *draft, final *plan.Spec, request PlanRequest, result *Result) error {
	if request.Code == nil {
		return nil
	}
	if slices.ContainsFunc(final.Scenarios[0].Actions(), func(action *plan.Action) bool { return isGuided(*action) }) {
		result.note("No code was generated: Explore and Judge steps need a model, which only darn run has.")
		return nil
	}
	// Code is made from the files, so that it is what a later export would give.
	saved, err := a.read(final.Path)
	if err != nil {
		return err
	}
	return a.generate(ctx, []*plan.Spec{saved}, d.url, d.env(), *request.Code, result)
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

// unsaved takes the name of a file that does not exist out of an error.
func unsaved(err error, path string) error {
	var input *plan.InputError
	if errors.As(err, &input) && input.File == path {
		return &plan.InputError{Message: input.Message, Hint: input.Hint}
	}
	return err
}

// place reads a draft as the spec that it will be, at the first path that holds
// either nothing or this very spec.
func (a *Workspace) place(d *draft) (*plan.Spec, error) {
	if d.goal == "" {
		d.title = a.title(d.steps)
	}
	slug := spec.Slug(d.title)
	for n := 1; ; n++ {
		path := filepath.Join(a.path(specsDir), slug+".md")
		if n > 1 {
			path = filepath.Join(a.path(specsDir), fmt.Sprintf("%s-%d.md", slug, n))
		}
		if free, err := vacant(path, d.text()); err != nil {
			return nil, err
		} else if free {
			parsed, err := spec.Parse(path, d.text())
			return parsed, unsaved(err, path)
		}
	}
}

func vacant(path, text string) (bool, error) {
	existing, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		_, err := os.Lstat(plan.PathFor(path))
		return errors.Is(err, fs.ErrNotExist), nil
	}
	if err != nil {
		return false, err
	}
	decoded, err := disk.Decode(path, existing)
	return err == nil && decoded.String() == text, nil
}

// commit writes a draft's secrets, spec and plan.
func (a *Workspace) commit(d *draft, final *plan.Spec, result *Result) error {
	if err := a.makeStateDir(); err != nil {
		return err
	}
	unlock, err := disk.Lock(filepath.Join(a.path(stateDir), "planning"))
	if err != nil {
		return err
	}
	defer unlock()
	// Another darn may have taken the name while this one was in the browser.
	placed, err := a.place(d)
	if err != nil {
		return err
	}
	if err := carry(final, placed); err != nil {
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
	if err := a.keepSecrets(d.secrets, result); err != nil {
		return err
	}
	if err := disk.Write(final.Path, []byte(d.text()), 0o644); err != nil {
		return err
	}
	if err := plan.Save(final, final.Scenarios); err != nil {
		return err
	}
	result.Written = append([]string{final.Path, plan.PathFor(final.Path)}, result.Written...)
	a.rememberURL(final.Path, d.url, true)
	if a.Options.URL != "" && a.Options.URL != d.url {
		result.note("Your settings name %s, so a later run goes there unless you give --url %s.", a.Options.URL, d.url)
	}
	return nil
}
