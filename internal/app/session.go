package app

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"

	"github.com/darn/darn/internal/author/draft"
	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/spec"
)

// Session is a scenario that a coding agent builds over MCP, a step at a time in a live page, and then saves. It
// is not safe for concurrent use.
type Session struct {
	// Live is for reading the page. Perform steps with Session.Do, so that they are kept.
	Live      *run.Live
	workspace *Workspace
	draft     *draft.Draft
	options   run.Options
	// cleanup is how many of the last steps are clean-up.
	cleanup int
}

// Specs reads the specs under paths, or under specs/, each with its plan.
func (a *Workspace) Specs(paths []string) ([]*plan.Spec, error) { return a.load(paths) }

// OpenSession opens a fresh context that stays on the origins of address and of
// others. The address may be a path of the configured URL. It returns the step that opens it.
func (a *Workspace) OpenSession(ctx context.Context, address string, others []string) (*Session, string, error) {
	base, err := url.Parse(a.Options.URL)
	if err != nil {
		return nil, "", err
	}
	start, err := base.Parse(address)
	if err != nil || !onTheWeb(start) {
		return nil, "", notOnTheWeb(address)
	}
	for _, other := range others {
		if parsed, err := url.Parse(other); err != nil || !onTheWeb(parsed) {
			return nil, "", notOnTheWeb(other)
		}
	}
	d, err := draft.New(a.project())
	if err != nil {
		return nil, "", err
	}
	d.URL = start.Scheme + "://" + start.Host
	d.LiftCredentials(start)
	if d.Settings.URL = d.URL; base.Scheme == start.Scheme && base.Host == start.Host {
		d.URL = a.Options.URL
	}
	s := &Session{workspace: a, draft: d, options: a.draftOptions(d)}
	s.Live, err = run.OpenLive(ctx, a.inProject(s.options), run.LiveOptions{Name: "Live page", Settings: d.Settings, Origins: append([]string{d.URL}, others...)})
	return s, english.Format(plan.Action{Verb: plan.Open, Value: plan.Escape(draft.PathOf(start))}), err
}

func onTheWeb(address *url.URL) bool {
	return (address.Scheme == "http" || address.Scheme == "https") && address.Host != ""
}

func notOnTheWeb(address string) error {
	return &plan.InputError{Message: fmt.Sprintf("%q is not an http or https address", address), Hint: "Write it whole, as in http://localhost:8000/login."}
}

// Use switches the session to another workspace, after the settings were read again.
func (s *Session) Use(a *Workspace) { s.workspace, s.draft.Project.Env = a, a.Env }

// Steps are the steps that have passed, as they would be saved.
func (s *Session) Steps() []string { return slices.Clone(s.draft.Steps) }

// Do performs lines of English in turn, until one fails, and keeps those that pass.
// If any cannot be read, none is performed.
func (s *Session) Do(ctx context.Context, lines []string, cleanup bool) ([]plan.StepResult, *plan.Failure, error) {
	if s.cleanup > 0 && !cleanup {
		return nil, nil, &plan.InputError{Message: "clean-up has begun, so only clean-up steps can follow", Hint: "Save the spec, or open the page again to start afresh."}
	}
	steps, err := s.read(lines)
	if err != nil {
		return nil, nil, err
	}
	var results []plan.StepResult
	for i, step := range steps {
		if step, err = s.prepare(ctx, step); err != nil {
			failure := &plan.Failure{Cause: plan.CauseInput, Message: err.Error()}
			if own, ok := err.(*plan.Failure); ok { //nolint:errorlint // prepare wraps nothing.
				failure = own
			}
			failure.Step = lines[i]
			return results, failure, nil
		}
		s.workspace.announce(s.options.Redactor.Redact(step.Text))
		result, failure := s.Live.Do(ctx, step, steps[i+1:]...)
		if failure != nil {
			return results, failure, ctx.Err()
		}
		s.draft.Steps, results = append(s.draft.Steps, step.Text), append(results, result)
		if cleanup {
			s.cleanup++
		}
	}
	return results, nil, nil
}

// prepare rewrites a step as it will be saved: each reference such as [12] becomes the element's name, and each
// password a ${NAME}.
func (s *Session) prepare(ctx context.Context, step plan.Step) (plan.Step, error) {
	step, err := s.name(ctx, step)
	if err != nil {
		return step, err
	}
	d := s.draft
	last := len(d.Steps)
	d.Steps = append(d.Steps, step.Text)
	defer func() { d.Steps = d.Steps[:last] }()
	for _, password := range english.Passwords(step.Text) {
		if err := d.Hide(last, password); err != nil {
			return step, err
		}
	}
	// A file that the step names is taken from the folder that the spec will be in.
	step = plan.Step{Text: d.Steps[last], Actions: draft.ActionsOf(d.Steps[last]), File: filepath.Join(s.workspace.path(specsDir), "unsaved.md")}
	all := append(s.Live.Scenario().Steps, step)
	english.InContext(all)
	return all[last], nil
}

// SaveRequest says how to save a session.
type SaveRequest struct {
	Name string
	Tags []string
	// Omit lists steps to leave out, by their numbers from 1.
	Omit []int
}

// Save replays the session's steps in a fresh context and, if they hold, writes them
// as a new spec with its plan. The session is left as it was.
func (s *Session) Save(ctx context.Context, request SaveRequest) (*Result, error) {
	a, result := s.workspace, NewResult()
	d, performed := new(*s.draft), s.Live.Scenario()
	d.Steps = s.Steps()
	if err := d.HideTyped(&plan.Spec{Scenarios: []plan.Scenario{performed}}); err != nil {
		return result, err
	}
	for _, number := range request.Omit {
		if number < 1 || number > len(d.Steps) {
			return result, &plan.InputError{Message: fmt.Sprintf("there is no step %d to omit: %d have passed", number, len(d.Steps))}
		}
	}
	written, kept := spec.Draft{Name: a.Options.Redactor.Redact(request.Name), Tags: request.Tags}, plan.Scenario{}
	for i, step := range performed.Steps {
		switch {
		case slices.Contains(request.Omit, i+1):
		case i < len(d.Steps)-s.cleanup:
			written.Steps, kept.Steps = append(written.Steps, d.Steps[i]), append(kept.Steps, step)
		default:
			written.Cleanup, kept.Cleanup = append(written.Cleanup, d.Steps[i]), append(kept.Cleanup, step)
		}
	}
	if !slices.ContainsFunc((&plan.Scenario{Steps: kept.Steps}).Actions(), func(action *plan.Action) bool { return action.Verb == plan.Verify }) {
		return result, &plan.InputError{Message: "the steps check nothing, so they are not yet a test", Hint: `Perform a check, such as: Verify that the page shows "Saved"`}
	}
	d.Title = cmp.Or(written.Name, d.TitleFor(written.Steps))
	d.Goal, d.Scenarios = d.Title, []spec.Draft{written}
	final, err := d.Place()
	if err != nil {
		return result, err
	}
	if err := plan.Carry(&plan.Spec{Scenarios: []plan.Scenario{kept}}, final); err != nil {
		return result, err
	}
	options := a.draftOptions(d)
	options.Frozen = true
	if err := result.setReport(a.pass(ctx, "Replaying the steps in a fresh context", []*plan.Spec{final}, options)); err != nil {
		return result, draft.Unsaved(err, final.Path)
	}
	if result.ExitCode() != plan.ExitOK {
		result.note("The replay did not hold, so no spec was saved.")
		return result, nil
	}
	return result, a.saveDraft(d, final, result)
}
