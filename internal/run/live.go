package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
)

// Live is one browser context in which steps are performed as they are thought of.
// The ordinary runner grounds and records each. Everything that it returns is
// redacted, except the recorded steps. It is not safe for concurrent use.
type Live struct {
	scene *scene
	end   func()
	steps []plan.Step
	// known are the elements that outlines have shown. A reference is an index, from 1.
	known   []known
	numbers map[place]int
}

// LiveOptions are what a live context needs beyond Options.
type LiveOptions struct {
	// Name is the scenario's, for events and screenshots.
	Name string
	// Settings are those of the spec that the steps are meant for.
	Settings plan.Settings
	// Origins, if there are any, are URLs whose origins are the only ones that the
	// context may visit, show or act on.
	Origins []string
	// Secrets are the names of those that a page may show before a step uses them.
	Secrets []string
}

// OpenLive opens a context on a blank page, after calling Reset. Unless the first
// step opens a page, the app's URL is opened before it. The error is a
// *plan.InputError, a *plan.Failure or that of Reset.
func OpenLive(ctx context.Context, options Options, own LiveOptions) (*Live, error) {
	r := &runner{Options: options}
	r.Timeout, r.Frozen = cmp.Or(r.Timeout, DefaultTimeout), false
	j := &job{spec: &plan.Spec{Settings: own.Settings}, scenario: &plan.Scenario{Name: own.Name}, url: cmp.Or(r.URL, own.Settings.URL)}
	if err := r.validate([]*job{j}); err != nil {
		return nil, err
	}
	s := r.newScene(j)
	for _, name := range own.Secrets {
		if message, hint := r.undefined(j, "${"+name+"}", nil); message != "" {
			return nil, &plan.InputError{Message: message, Hint: hint}
		}
		s.values.expand("${" + name + "}")
	}
	if r.Reset != nil {
		if err := r.Reset(ctx); err != nil {
			return nil, err
		}
	}
	s.fence.raise(own.Origins)
	end, err := s.start(ctx)
	if err != nil {
		end()
		return nil, asFailure(err)
	}
	return &Live{scene: s, end: end, numbers: map[place]int{}}, nil
}

// Close ends the context. The driver stays open.
func (l *Live) Close() { l.end() }

// Scenario returns the steps that have passed, grounded and ready for plan.Save.
func (l *Live) Scenario() plan.Scenario {
	return plan.Scenario{Name: l.scene.scenario.Name, Steps: plan.CloneSteps(l.steps)}
}

// Variables returns the given, remembered and generated values, by name.
func (l *Live) Variables() map[string]string {
	all := maps.Clone(l.scene.values.given)
	maps.Copy(all, l.scene.values.found)
	for name, value := range all {
		all[name] = l.scene.Redactor.Redact(value)
	}
	return all
}

// Do performs one step, and keeps it if it passes. A failure leaves the context
// usable. A native dialog must be answered while the step that opens it runs, so
// later may hold the steps that will follow: only their answers are read.
func (l *Live) Do(ctx context.Context, step plan.Step, later ...plan.Step) (plan.StepResult, *plan.Failure) {
	s := l.scene
	steps := plan.CloneSteps(append([]plan.Step{step}, later...))
	steps[0].Line = len(l.steps) + 1
	result := plan.StepResult{Step: step.Text, Line: steps[0].Line, Status: plan.Passed, Grounded: !step.Recorded}
	started := time.Now()
	failure := l.admit(ctx, steps[0])
	if failure == nil {
		failure = s.playStep(ctx, &steps[0], actionsAhead(steps)[0], &result)
		if slices.ContainsFunc(step.Actions, func(action plan.Action) bool { return action.Verb != plan.Verify }) {
			failure = cmp.Or(l.keepInside(ctx), failure)
		}
	}
	result.DurationMS = time.Since(started).Milliseconds()
	if failure == nil {
		steps[0].Recorded = true
		l.steps = append(l.steps, steps[0])
		return s.redactStep(result), nil
	}
	failure.Step = step.Text
	result.Status, result.Grounded, result.Error, result.Screenshot = statusOf(failure), false, failure.Message, failure.Screenshot
	return s.redactStep(result), l.redacted(failure)
}

func (l *Live) redacted(failure *plan.Failure) *plan.Failure {
	return l.scene.redactTest(plan.Test{Failure: failure}).Failure
}

// admit makes the checks that a run makes before it starts.
func (l *Live) admit(ctx context.Context, step plan.Step) *plan.Failure {
	s := l.scene
	remembered := map[string]bool{}
	for name := range l.Variables() {
		remembered[name] = true
	}
	// The URL only spares a step the complaint that there is none, when a page is open already.
	j := &job{spec: s.job.spec, scenario: &plan.Scenario{Steps: append(slices.Clip(l.steps), step)}, url: s.job.url}
	if !s.page.stirred.IsZero() {
		j.url = cmp.Or(j.url, "http://localhost")
	}
	// The earlier steps are there only to say whether a request has been sent.
	past := func(problem *plan.InputError) bool { return problem.Line != step.Line }
	if problems := slices.DeleteFunc(s.problemsOf(j, remembered), past); len(problems) > 0 {
		return &plan.Failure{Cause: plan.CauseInput, Message: problems[0].Message, Hint: problems[0].Hint}
	}
	for _, action := range step.Actions {
		if err := l.aside(action).mayOpen(ctx); err != nil {
			return asFailure(err)
		}
		if typesPassword(action) && isLiteral(action.Value) {
			s.values.typedPassword(action.Value)
		}
	}
	return nil
}

// aside is an action that is no step of the scenario.
func (l *Live) aside(action plan.Action) *act {
	return l.scene.newAct(&action, &plan.Step{Line: len(l.steps) + 1}, &plan.StepResult{})
}

// settle waits for the page to settle. One that never does is taken as it is.
func (l *Live) settle(ctx context.Context) error {
	a := l.aside(plan.Action{})
	if err := a.until(ctx, func() error { return a.settled(ctx) }); !isWaiting(err) {
		return err
	}
	return nil
}

// Holds asks a Verify action once, on the settled page, and records nothing. The
// error says why the question could not be put.
func (l *Live) Holds(ctx context.Context, check plan.Action) (bool, error) {
	if check.Verb != plan.Verify || check.Check == nil {
		return false, fail(plan.CauseInput, "only a check can be asked, and %q is none", check.Verb)
	}
	if failure := l.admit(ctx, plan.Step{Actions: []plan.Action{check}}); failure != nil {
		return false, l.redacted(failure)
	}
	if err := l.settle(ctx); err != nil {
		return false, l.redacted(asFailure(err))
	}
	// Asking must not use up a download.
	claimed := maps.Clone(l.scene.claimed)
	defer func() { l.scene.claimed = claimed }()
	a := l.aside(check)
	a.started = time.Now().Add(-a.limit)
	err := a.verify(ctx)
	if err != nil && !isWaiting(err) {
		return false, l.redacted(asFailure(err))
	}
	return err == nil, nil
}

// Screenshot returns a PNG of the window, with the secrets covered.
func (l *Live) Screenshot(ctx context.Context) ([]byte, error) {
	return l.aside(plan.Action{}).picture(ctx)
}

// Evidence is a failure with what the page now shows: its messages, failed
// requests, console errors and a screenshot.
func (l *Live) Evidence(ctx context.Context, cause plan.Cause, message string) *plan.Failure {
	return l.redacted(l.aside(plan.Action{}).explain(ctx, fail(cause, "%s", message)))
}

// Blanks lists the fields of the page's main form. Each Ref is a reference as outlines give them.
func (l *Live) Blanks(ctx context.Context) ([]inpage.Blank, error) {
	var blanks []inpage.Blank
	views, _, err := l.views(ctx)
	if err != nil {
		return nil, err
	}
	err = ask(ctx, l.scene.page, views, "blanks", args{"ref": 0}, func(v view, found []inpage.Blank) {
		if len(found) <= len(blanks) {
			return
		}
		blanks = found
		for i := range blanks {
			blanks[i].Ref, blanks[i].Name = l.number(place{v.frame, found[i].Ref}), l.shown()(found[i].Name)
		}
	})
	return blanks, err
}

// shown returns the function that makes page text fit to be shown: a template in
// which values stand as {name} and secrets as ${NAME}.
func (l *Live) shown() func(string) string {
	template := l.scene.values.templater("")
	return func(text string) string {
		var out strings.Builder
		for _, part := range plan.Parts(template(text)) {
			switch part.Kind {
			case plan.Literal:
				out.WriteString(plan.Escape(l.scene.Redactor.Redact(part.Text)))
			case plan.Secret:
				out.WriteString("${" + part.Text + "}")
			case plan.Variable:
				out.WriteString("{" + part.Text + "}")
			}
		}
		return out.String()
	}
}

// tabs describes the open tabs, if there are several.
func (l *Live) tabs(ctx context.Context) string {
	tabs, err := l.aside(plan.Action{}).openTabs(ctx)
	if err != nil || len(tabs) < 2 {
		return ""
	}
	return fmt.Sprintf("Tabs: %d are open, and this is tab %d", len(tabs), slices.Index(tabs, l.scene.page.tab)+1)
}

func isStale(err error) bool { return errors.Is(err, browser.ErrStale) }
