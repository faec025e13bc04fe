package app

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"

	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/settings"
	"github.com/darn/darn/internal/spec"
)

// Session is a scenario that a caller works out a step at a time in a live page,
// and then saves. It is not safe for concurrent use.
type Session struct {
	// Live reads the page. Steps go through Do.
	Live    *run.Live
	agent   *Workspace
	draft   *draft
	options run.Options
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
	d := &draft{secrets: settings.Env{}, known: a.Env, redactor: a.Options.Redactor, url: start.Scheme + "://" + start.Host}
	if d.stored, err = settings.ReadEnv(a.Dir); err != nil {
		return nil, "", err
	}
	d.liftCredentials(start)
	if d.settings.URL = d.url; base.Scheme == start.Scheme && base.Host == start.Host {
		d.url = a.Options.URL
	}
	s := &Session{agent: a, draft: d, options: a.draftOptions(d)}
	options := s.options
	if options.ReportDir = a.path(reportsDir); a.Reset != "" {
		options.Reset = a.reset
	}
	s.Live, err = run.OpenLive(ctx, options, run.LiveOptions{Name: "Live page", Settings: d.settings, Origins: append([]string{d.url}, others...)})
	return s, english.Format(plan.Action{Verb: plan.Open, Value: plan.Escape(pathOf(start))}), err
}

func onTheWeb(address *url.URL) bool {
	return (address.Scheme == "http" || address.Scheme == "https") && address.Host != ""
}

func notOnTheWeb(address string) error {
	return &plan.InputError{Message: fmt.Sprintf("%q is not an http or https address", address), Hint: "Write it whole, as in http://localhost:8000/login."}
}

// Use has the session go on with an agent whose settings were read again.
func (s *Session) Use(a *Workspace) { s.agent, s.draft.known = a, a.Env }

// Steps are the steps that have passed, as they would be saved.
func (s *Session) Steps() []string { return slices.Clone(s.draft.steps) }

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
		s.agent.announce(s.options.Redactor.Redact(step.Text))
		result, failure := s.Live.Do(ctx, step, steps[i+1:]...)
		if failure != nil {
			return results, failure, ctx.Err()
		}
		s.draft.steps, results = append(s.draft.steps, step.Text), append(results, result)
		if cleanup {
			s.cleanup++
		}
	}
	return results, nil, nil
}

// prepare words a step as it will be saved: with names for its references, and with no password.
func (s *Session) prepare(ctx context.Context, step plan.Step) (plan.Step, error) {
	step, err := s.name(ctx, step)
	if err != nil {
		return step, err
	}
	d := s.draft
	last := len(d.steps)
	d.steps = append(d.steps, step.Text)
	defer func() { d.steps = d.steps[:last] }()
	for _, password := range english.Passwords(step.Text) {
		if err := d.hide(last, password); err != nil {
			return step, err
		}
	}
	// A file that the step names is taken from the folder that the spec will be in.
	step = plan.Step{Text: d.steps[last], Actions: actionsOf(d.steps[last]), File: filepath.Join(s.agent.path(specsDir), "unsaved.md")}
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
	a, result := s.agent, NewResult()
	d, performed := new(*s.draft), s.Live.Scenario()
	d.steps = s.Steps()
	if err := d.hideTyped(&plan.Spec{Scenarios: []plan.Scenario{performed}}); err != nil {
		return result, err
	}
	for _, number := range request.Omit {
		if number < 1 || number > len(d.steps) {
			return result, &plan.InputError{Message: fmt.Sprintf("there is no step %d to omit: %d have passed", number, len(d.steps))}
		}
	}
	written, kept := spec.Draft{Name: a.Options.Redactor.Redact(request.Name), Tags: request.Tags}, plan.Scenario{}
	for i, step := range performed.Steps {
		switch {
		case slices.Contains(request.Omit, i+1):
		case i < len(d.steps)-s.cleanup:
			written.Steps, kept.Steps = append(written.Steps, d.steps[i]), append(kept.Steps, step)
		default:
			written.Cleanup, kept.Cleanup = append(written.Cleanup, d.steps[i]), append(kept.Cleanup, step)
		}
	}
	if !slices.ContainsFunc((&plan.Scenario{Steps: kept.Steps}).Actions(), func(action *plan.Action) bool { return action.Verb == plan.Verify }) {
		return result, &plan.InputError{Message: "the steps check nothing, so they are not yet a test", Hint: `Perform a check, such as: Verify that the page shows "Saved"`}
	}
	d.title = cmp.Or(written.Name, a.title(written.Steps))
	d.goal, d.scenarios = d.title, []spec.Draft{written}
	final, err := a.place(d)
	if err != nil {
		return result, err
	}
	if err := carry(&plan.Spec{Scenarios: []plan.Scenario{kept}}, final); err != nil {
		return result, err
	}
	options := a.draftOptions(d)
	options.Frozen = true
	if err := result.take(a.pass(ctx, "Replaying the steps in a fresh context", []*plan.Spec{final}, options)); err != nil {
		return result, unsaved(err, final.Path)
	}
	if result.ExitCode() != plan.ExitOK {
		result.note("The replay did not hold, so no spec was saved.")
		return result, nil
	}
	return result, a.commit(d, final, result)
}
