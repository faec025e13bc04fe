// Package live holds the operations behind darn try, darn record and darn studio: steps
// tried one at a time, what a person does written down as steps, and a spec played a step
// at a time. Each step is performed by run.Live, and so by the runner of darn run.
package live

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/author/draft"
	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/spec"
)

// Session is one live page, and the lines that have worked on it. It is not safe for concurrent use.
type Session struct {
	// Patient makes a step that cannot succeed wait out its timeout, as it does in a run.
	Patient bool

	workspace *app.Workspace
	draft     *app.Drafting
	// file is the spec that the lines are meant for. Flows and uploads are found from its folder.
	file     string
	scenario *plan.Scenario
	page     *run.Live
	lines    []line
}

// line is one line of the spec, with its steps. A call of a flow has several, and a recorded line has none until it is
// replayed.
type line struct {
	text  string
	steps []plan.Step
}

// New prepares a session whose lines are meant for a file, or for specs/ if that is empty. It starts no browser.
func New(workspace *app.Workspace, file string) (*Session, error) {
	d, err := app.NewDrafting(workspace)
	if err != nil {
		return nil, err
	}
	d.Settings.URL = d.URL
	if address, err := url.Parse(d.URL); err == nil && address.User != nil {
		d.LiftCredentials(address)
		d.Settings.URL = address.String()
	}
	return &Session{workspace: workspace, draft: d, file: d.Path(cmp.Or(file, filepath.Join(spec.DefaultFolder, "unsaved.md")))}, nil
}

// open starts a fresh browser context, unless there is one.
func (s *Session) open(ctx context.Context) (err error) {
	if s.page == nil {
		s.page, err = run.OpenLive(ctx, s.draft.Options(), run.LiveOptions{Name: "Live page", Path: s.file, Settings: s.draft.Settings, Scenario: s.scenario})
	}
	return err
}

// Close ends the browser context. The next step starts a fresh one.
func (s *Session) Close() {
	if s.page != nil {
		s.page.Close()
		s.page = nil
	}
}

// Workspace is the project that the session works in.
func (s *Session) Workspace() *app.Workspace { return s.workspace }

// Page is the live page, or nil while there is none.
func (s *Session) Page() *run.Live { return s.page }

// Lines are those that have worked, as they would be saved.
func (s *Session) Lines() []string {
	texts := make([]string, len(s.lines))
	for i, kept := range s.lines {
		texts[i] = kept.text
	}
	return texts
}

// Opening is the step that opens the app, or "" if its address is not known.
func (s *Session) Opening() string {
	address, err := url.Parse(s.draft.URL)
	if s.draft.URL == "" || err != nil {
		return ""
	}
	return english.Format(plan.Action{Verb: plan.Open, Value: plan.Escape(draft.PathOf(address))})
}

// Answer is the result of trying one line.
type Answer struct {
	plan.StepResult
	// Reading says what the line was taken to mean, a sentence for each action.
	Reading []string
	// Failure is nil if the line worked. Its Suggestions are lines to try in its place.
	Failure *plan.Failure
}

// Try performs a line, and keeps it if it works. later are the lines that are known to follow:
// one of them may answer a dialog that this one opens. The error is a *plan.InputError if the
// line is not understood.
func (s *Session) Try(ctx context.Context, text string, later ...string) (Answer, error) {
	text, err := s.withoutPasswords(text)
	if err != nil {
		return Answer{}, err
	}
	steps, ahead, err := s.read(text, later)
	if err != nil {
		return Answer{}, err
	}
	if err := s.open(ctx); err != nil {
		return Answer{}, err
	}
	s.hurry(text)
	answer := s.perform(ctx, steps, ahead)
	if answer.Step = text; answer.Failure != nil {
		answer.Failure.Step = text
		return answer, ctx.Err()
	}
	answer.Step, err = s.keep(text, steps)
	answer.Line = len(s.lines)
	return answer, err
}

// hurry lets a line fail as soon as the page has settled, unless the session is Patient. A line that starts with "wait"
// gets its whole timeout, since its author knows that the page is slow.
func (s *Session) hurry(text string) {
	s.page.Hurry(!s.Patient && !strings.HasPrefix(strings.ToLower(text), "wait"))
}

// perform does steps in turn until one fails, and writes the elements that it records back into them.
func (s *Session) perform(ctx context.Context, steps, ahead []plan.Step) Answer {
	answer := Answer{StepResult: plan.StepResult{Status: plan.Passed}}
	for i, step := range steps {
		result, failure := s.page.Do(ctx, step, slices.Concat(steps[i+1:], ahead)...)
		answer.Reading = append(answer.Reading, english.Explain(step.Actions)...)
		answer.Actions, answer.Notes = append(answer.Actions, result.Actions...), append(answer.Notes, result.Notes...)
		answer.Heals, answer.Exchanges = append(answer.Heals, result.Heals...), append(answer.Exchanges, result.Exchanges...)
		answer.DurationMS, answer.Screenshot = answer.DurationMS+result.DurationMS, result.Screenshot
		if failure != nil {
			answer.Status, answer.Error, answer.Failure = result.Status, result.Error, failure
			s.offerAnswers(step, failure)
			return answer
		}
		done := s.page.Scenario().Steps
		steps[i].Actions, steps[i].Recorded = done[len(done)-1].Actions, true
	}
	if len(answer.Heals) > 0 {
		answer.Status = plan.Healed
	}
	return answer
}

// offerAnswers handles a step that failed because it opened a native dialog. It suggests the same step with an answer
// added. A separate step would come too late, since the dialog blocks the step that opens it.
func (s *Session) offerAnswers(step plan.Step, failure *plan.Failure) {
	if len(failure.Suggestions) == 0 && failure.Cause == plan.CauseApp && s.page.WasAsked() {
		failure.Suggestions, failure.Hint = []string{step.Text + " and accept the dialog", step.Text + " and dismiss the dialog"}, ""
	}
}

// read parses a line together with the earlier ones and the project's flows. ahead are the steps of the later lines.
func (s *Session) read(text string, later []string) (steps, ahead []plan.Step, err error) {
	all, err := (&spec.Loader{KeepRefused: true}).Steps(filepath.Dir(s.file), slices.Concat(s.Lines(), []string{text}, later))
	if err != nil {
		return nil, nil, err
	}
	for _, step := range all {
		step.File = cmp.Or(step.File, s.file)
		switch at := lineOf(step) - len(s.lines); {
		case at > 1 && step.Refusal == nil:
			ahead = append(ahead, step)
		case at != 1:
		case step.Refusal != nil:
			return nil, nil, &plan.InputError{Message: step.Refusal.Message, Hint: step.Refusal.Hint}
		case slices.ContainsFunc(step.Actions, plan.Action.NeedsModel):
			return nil, nil, &plan.InputError{Message: "Explore and Judge steps need a model, which only darn run has"}
		default:
			steps = append(steps, step)
		}
	}
	if len(steps) == 0 {
		return nil, nil, &plan.InputError{Message: "the line has no step in it"}
	}
	return steps, ahead, nil
}

// lineOf returns a step's line in its spec. For a step of a flow, that is the line that calls the flow.
func lineOf(step plan.Step) int {
	if step.Origin != nil {
		return step.Origin.Line
	}
	return step.Line
}

// withoutPasswords moves the passwords that a line spells out to the draft's secrets.
func (s *Session) withoutPasswords(text string) (string, error) {
	d, last := s.draft, len(s.lines)
	d.Steps = append(s.Lines(), strings.TrimSpace(text))
	passwords := english.Passwords(text)
	if _, refused := english.Parse(text); refused != nil {
		if password, ok := draft.Password(text); ok {
			d.Project.Redactor.Add(password)
		}
	}
	for _, password := range passwords {
		if err := d.Hide(last, password); err != nil {
			return "", err
		}
	}
	return d.Steps[last], nil
}

// keep adds a line that has worked, and returns it as it will be saved.
func (s *Session) keep(text string, steps []plan.Step) (string, error) {
	if s.replacesOpening(steps) {
		s.lines = nil
	}
	s.lines = append(s.lines, line{text, steps})
	// Performing the line may have shown that one of its values went into a password field. Hide that one too.
	performed := plan.Scenario{Steps: make([]plan.Step, len(s.lines))}
	performed.Steps[len(s.lines)-1].Actions = steps[0].Actions
	s.draft.Steps = s.Lines()
	err := s.draft.HideTyped(&plan.Spec{Scenarios: []plan.Scenario{performed}})
	for i, hidden := range s.draft.Steps {
		s.lines[i].text = hidden
	}
	return s.lines[len(s.lines)-1].text, err
}

// replacesOpening reports whether steps open a page when nothing but the app has been opened so far.
func (s *Session) replacesOpening(steps []plan.Step) bool {
	first := steps[0].Actions[0]
	whole := strings.HasPrefix(first.Value, "/") || strings.Contains(first.Value, "://")
	return len(s.lines) == 1 && s.lines[0].text == s.Opening() && first.Verb == plan.Open && first.If == nil && whole
}

// NeedsOpening reports whether the app must be opened before this line is tried.
func (s *Session) NeedsOpening(text string) bool {
	if len(s.lines) > 0 || s.Opening() == "" {
		return false
	}
	steps, _, err := s.read(text, nil)
	return err == nil && steps[0].Actions[0].Verb != plan.Open && steps[0].Actions[0].NeedsPage()
}

// Undo forgets the last line, and returns it. Unless that only checked something, the page
// is put back by performing the other lines again in a fresh context. A failure says which
// of those did not work this time. They are all kept.
func (s *Session) Undo(ctx context.Context) (string, *plan.Failure, error) {
	if len(s.lines) == 0 {
		return "", nil, &plan.InputError{Message: "there is no step to undo"}
	}
	last := s.lines[len(s.lines)-1]
	s.lines = s.lines[:len(s.lines)-1]
	acts := func(action *plan.Action) bool { return action.Verb != plan.Verify }
	if !slices.ContainsFunc((&plan.Scenario{Steps: last.steps}).Actions(), acts) {
		return last.text, nil, nil
	}
	s.Close()
	if err := s.open(ctx); err != nil {
		return last.text, nil, err
	}
	return last.text, s.perform(ctx, s.steps(), nil).Failure, ctx.Err()
}

// steps are those of all the lines.
func (s *Session) steps() (all []plan.Step) {
	for _, kept := range s.lines {
		all = append(all, kept.steps...)
	}
	return all
}

// From performs the steps that come before a line of a spec, as if they had been tried here.
// A line of 0 stands for the end of its first scenario. Each answer is passed to report.
func (s *Session) From(ctx context.Context, path string, at int, report func(Answer)) error {
	specs, err := s.workspace.Specs([]string{path})
	if err != nil {
		return err
	}
	if len(specs) != 1 {
		return &plan.InputError{Message: fmt.Sprintf("%s is not one spec", path)}
	}
	scenario := scenarioAt(specs[0], at)
	s.follow(specs[0], scenario)
	if err := s.open(ctx); err != nil {
		return err
	}
	steps := stepsOf(specs[0], scenario)
	end := len(steps)
	if at > 0 {
		end = countBefore(steps, scenario, at)
	}
	for i := range end {
		answer := s.perform(ctx, steps[i:i+1], steps[i+1:end])
		if answer.Step, answer.Line = steps[i].Text, len(s.lines)+1; answer.Failure == nil {
			s.lines = append(s.lines, line{steps[i].Text, steps[i : i+1]})
		}
		if report(answer); answer.Failure != nil {
			break
		}
	}
	return ctx.Err()
}

// follow takes over the settings of a spec and its scenario, for the next browser context that is opened.
func (s *Session) follow(whole *plan.Spec, scenario *plan.Scenario) {
	s.scenario, s.draft.Settings = scenario, whole.Settings
	s.draft.URL = cmp.Or(s.workspace.Options.URL, whole.Settings.URL)
	s.draft.Settings.URL = cmp.Or(whole.Settings.URL, s.draft.Project.Redactor.Redact(s.draft.URL))
}

// AsFailure gives any error of a session the shape of a step's failure.
func AsFailure(err error) *plan.Failure {
	if input, ok := errors.AsType[*plan.InputError](err); ok {
		return &plan.Failure{Cause: plan.CauseInput, Message: input.Message, Hint: input.Hint}
	}
	if failure, ok := errors.AsType[*plan.Failure](err); ok {
		return failure
	}
	return &plan.Failure{Cause: plan.CauseEnvironment, Message: err.Error()}
}
