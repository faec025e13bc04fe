package scenario

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/httpsteps"
	"github.com/darn/darn/internal/run/input"
	"github.com/darn/darn/internal/run/page"
	"github.com/darn/darn/internal/run/vars"
)

// Validate finds, before any browser starts, the problems that would stop a scenario: a step that is not understood, a
// missing value or file, and the like. It also tells the redactor of the secrets that are known by now.
func (r *Runner) Validate(jobs []*Job) error {
	var problems []error
	said := map[string]bool{}
	known := map[*Job]map[string]bool{}
	for _, j := range jobs {
		known[j] = map[string]bool{}
		maps.Copy(known[j], known[j.Parent])
		if j.Scenario.Skip != "" {
			continue
		}
		for _, problem := range slices.Concat(refusalsOf(j), r.problemsOf(j, known[j])) {
			j.Problem = cmp.Or(j.Problem, problem)
			if !said[problem.Message] {
				said[problem.Message] = true
				problems = append(problems, problem)
			}
		}
	}
	return errors.Join(problems...)
}

func refusalsOf(j *Job) (all []*plan.InputError) {
	for _, step := range j.Scenario.AllSteps() {
		if step.Refusal != nil {
			all = append(all, step.Refusal)
		}
	}
	return all
}

// Refused is the result of a job that has a Problem. None of its steps is performed.
func Refused(j *Job) plan.Test {
	test, problem := NotRun(j, ""), j.Problem
	test.Status, test.Cause = plan.Failed, plan.CauseInput
	test.Failure = &plan.Failure{Cause: test.Cause, Message: problem.Message, Hint: problem.Hint, File: problem.File, Line: problem.Line}
	for i, step := range j.Scenario.Steps {
		here := step.Line == problem.Line && cmp.Or(step.File, j.Spec.Path) == problem.File && test.Failure.Step == ""
		if step.Refusal != nil || here && len(refusalsOf(j)) == 0 {
			test.Results[i].Status, test.Results[i].Error = plan.Failed, cmp.Or(step.Refusal, problem).Message
			test.Failure.Step = cmp.Or(test.Failure.Step, step.Text)
		}
	}
	return test
}

func (r *Runner) problemsOf(j *Job, remembered map[string]bool) []*plan.InputError {
	var problems []*plan.InputError
	at := plan.Step{Line: j.Scenario.Line}
	report := func(message, hint string) {
		if message != "" {
			problems = append(problems, &plan.InputError{File: cmp.Or(at.File, j.Spec.Path), Line: at.Line, Message: message, Hint: hint})
		}
	}
	if j.URL != "" && !page.IsWebURL(j.URL) {
		report(fmt.Sprintf("%q is not a URL", j.URL), "Write it with its scheme, as in http://localhost:8000.")
	}
	profile := r.profileOf(j)
	for _, action := range profile.Emulations() {
		report(r.backendProblem(plan.Step{Text: english.Format(action)}, action))
	}
	for _, template := range slices.Concat(slices.Collect(maps.Values(profile.Headers)), slices.Collect(maps.Values(j.Scenario.Vars)), []string{profile.BasicAuth}) {
		report(r.undefined(j, template, remembered))
	}
	var order httpsteps.Order
	var emailFound bool
	opened := j.URL != "" || j.Parent != nil
	for _, step := range slices.Concat(j.Scenario.Steps, j.Scenario.Cleanup) {
		at = step
		for _, action := range step.Actions {
			for _, template := range action.Templates() {
				report(r.undefined(j, template, remembered))
			}
			opened = opened || opensWholeAddress(action)
			report(httpsteps.Problem(action, &order, cmp.Or(step.File, j.Spec.Path), r.Redactor))
			if !opened && !action.SetsScene() && order.NeedsURL(action) {
				report("there is no URL to run against", "Give one with --url, or with a line \"URL: http://…\" under the spec's title.")
			}
			if action.Variable != "" {
				remembered[action.Variable] = true
			}
			if vars.TypesPassword(action) && vars.IsLiteral(action.Value) {
				r.Redactor.Add(plan.Expand(action.Value, nil))
			}
			report(r.modelProblem(action))
			report(r.backendProblem(step, action))
			report(r.emailProblem(action, &emailFound))
			report(r.forbiddenShell(action))
			report(missingFile(action, cmp.Or(step.File, j.Spec.Path)))
			report(badValue(action, cmp.Or(step.File, j.Spec.Path)))
		}
	}
	return problems
}

// opensWholeAddress reports whether an action opens a page without the app's URL. A variable may hold a whole address.
func opensWholeAddress(action plan.Action) bool {
	return action.Verb == plan.Open && (page.IsWebURL(action.Value) || strings.HasPrefix(strings.TrimPrefix(action.Value, "$"), "{"))
}

// undefined describes the first secret or variable in a template that has no value.
func (r *Runner) undefined(j *Job, template string, remembered map[string]bool) (message, hint string) {
	for _, part := range plan.Parts(template) {
		_, given := r.Vars[part.Text]
		if !given && part.Kind == plan.Variable {
			_, given = r.builtIn(j)[part.Text]
		}
		_, inRow := j.Scenario.Vars[part.Text]
		_, isDay := plan.Date(part.Text, time.Time{})
		switch {
		case part.Kind == plan.Secret:
			value, ok := r.envOf(j)(part.Text)
			if !ok {
				return fmt.Sprintf("${%s} is not set", part.Text), fmt.Sprintf("Set %s in the environment or in .env.", part.Text)
			}
			r.Redactor.Add(value)
		case part.Kind == plan.Literal || given || inRow || isDay || remembered[part.Text] || vars.UniqueSort(part.Text) != "":
		case part.Text == plan.BaseURL || part.Text == plan.APIBaseURL:
			return "there is no URL to run against", "Give one with --url, or define ${BASE_URL} in a Robot suite."
		case strings.HasPrefix(part.Text, plan.UniquePrefix):
			return fmt.Sprintf("{%s} is not a value that darn can make", part.Text), "After \"unique.\" write one of: " + strings.Join(plan.UniqueSorts, ", ") + "."
		default:
			return fmt.Sprintf("{%s} has no value", part.Text),
				fmt.Sprintf("Remember it in an earlier step, pass --var %[1]s=…, or write {{%[1]s}} for the text itself.", part.Text)
		}
	}
	return "", ""
}

func badValue(action plan.Action, file string) (message, hint string) {
	if !vars.IsLiteral(action.Value) || action.API != nil {
		return "", ""
	}
	value := plan.Expand(action.Value, nil)
	if action.Check != nil && action.Check.Op == plan.Matches {
		if _, err := regexp.Compile(value); err != nil {
			return err.Error(), ""
		}
	}
	if action.Verb == plan.Upload {
		for _, path := range input.UploadPaths(value, file) {
			if _, err := os.Stat(path); err != nil {
				return fmt.Sprintf("there is no file %s to upload", path), "Its path is taken from the spec's folder."
			}
		}
	}
	return "", ""
}

// UseSecret looks up a secret before any step does, since a page may show it.
func (s *Attempt) UseSecret(name string) error {
	if message, hint := s.undefined(s.Job, "${"+name+"}", nil); message != "" {
		return &plan.InputError{Message: message, Hint: hint}
	}
	s.Vars.Expand("${" + name + "}")
	return nil
}

// ValidateStep is Validate for one step of a live session. earlier are the steps that have been performed.
func (s *Attempt) ValidateStep(ctx context.Context, earlier []plan.Step, step plan.Step) *plan.Failure {
	remembered := map[string]bool{}
	for _, known := range []map[string]string{s.Vars.Given, s.Vars.Found} {
		for name := range known {
			remembered[name] = true
		}
	}
	// Once a page is open, no URL is needed. This dummy only keeps problemsOf from asking for one.
	j := &Job{Spec: s.Job.Spec, Scenario: &plan.Scenario{Steps: append(slices.Clip(earlier), step)}, URL: s.Job.URL}
	if !s.Tabs.Current.ActedAt.IsZero() {
		j.URL = cmp.Or(j.URL, "http://localhost")
	}
	// The earlier steps are there only to say whether a request has been sent.
	past := func(problem *plan.InputError) bool { return problem.Line != step.Line }
	if problems := slices.DeleteFunc(s.problemsOf(j, remembered), past); len(problems) > 0 {
		return &plan.Failure{Cause: plan.CauseInput, Message: problems[0].Message, Hint: problems[0].Hint}
	}
	for _, action := range step.Actions {
		if err := s.NewAction(&action, &plan.Step{}, &plan.StepResult{}).mayOpen(ctx); err != nil {
			return fault.From(err)
		}
		if vars.TypesPassword(action) && vars.IsLiteral(action.Value) {
			s.Vars.AddPassword(action.Value)
		}
	}
	return nil
}
