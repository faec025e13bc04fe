package run

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/page"
	"github.com/darn/darn/internal/run/scenario"
)

// Live is one browser context in which steps are performed one at a time, with no spec written in advance: a person
// types them, or a model chooses them. The ordinary runner grounds and records each. Everything that it returns is
// redacted, except the recorded steps. It is not safe for concurrent use.
type Live struct {
	attempt *scenario.Attempt
	end     func()
	steps   []plan.Step
	// known are the elements that outlines have shown. The reference [n] in an outline means known[n-1], and numbers
	// gives the reference of each element.
	known   []known
	numbers map[place]int
}

// LiveOptions are what a live context needs beyond Options.
type LiveOptions struct {
	// Name is the scenario's, for events and screenshots.
	Name string
	// Path and Settings are those of the spec that the steps are meant for.
	Path     string
	Settings plan.Settings
	// Origins, if there are any, are URLs whose origins are the only ones that the
	// context may visit, show or act on.
	Origins []string
	// Secrets names the ${NAME}s to look up at once, since a page may show one before any step uses it.
	Secrets []string
	// Scenario, if set, is the one whose steps will be performed. It brings its example row and its interruptions.
	Scenario *plan.Scenario
}

func newLive(attempt *scenario.Attempt, end func()) *Live {
	return &Live{attempt: attempt, end: end, numbers: map[place]int{}}
}

// OpenLive opens a context on a blank page, after calling Reset. Unless the first
// step opens a page, the app's URL is opened before it. The error is a
// *plan.InputError, a *plan.Failure or that of Reset.
func OpenLive(ctx context.Context, options Options, own LiveOptions) (*Live, error) {
	options.Frozen = false
	r := options.runner()
	j := &scenario.Job{Spec: &plan.Spec{Path: own.Path, Settings: own.Settings}, Scenario: &plan.Scenario{Name: own.Name}, URL: cmp.Or(options.URL, own.Settings.URL)}
	if err := r.Validate([]*scenario.Job{j}); err != nil {
		return nil, err
	}
	j.Scenario = cmp.Or(own.Scenario, j.Scenario)
	s := r.NewAttempt(j)
	for _, name := range own.Secrets {
		if err := s.UseSecret(name); err != nil {
			return nil, err
		}
	}
	release, err := r.OpenInbox()
	if err != nil {
		return nil, err
	}
	if options.Reset != nil {
		if err := options.Reset(ctx); err != nil {
			release()
			return nil, err
		}
	}
	s.Origins.Set(own.Origins)
	closeSession, err := s.Start(ctx)
	end := func() { closeSession(); release() }
	if err != nil {
		end()
		return nil, fault.From(err)
	}
	return newLive(s, end), nil
}

// Close ends the context. The driver stays open.
func (l *Live) Close() { l.end() }

// Hurry sets whether a step that cannot pass fails as soon as the page has settled, without waiting for its timeout.
func (l *Live) Hurry(on bool) { l.attempt.Hasty = on }

// Context is the browser context that steps act in. Unlike the Live, it may be used from any goroutine.
func (l *Live) Context() browser.Session { return l.attempt.Tabs.Session }

// ForgetDialogs forgets any native dialog that a person opened by using the page. It would otherwise count as
// unanswered, and fail the next step.
func (l *Live) ForgetDialogs() { _ = l.attempt.Tabs.Dialogs.Unanswered() }

// Scenario returns the steps that have passed, grounded and ready for plan.Save.
func (l *Live) Scenario() plan.Scenario {
	return plan.Scenario{Name: l.attempt.Scenario.Name, Steps: plan.CloneSteps(l.steps)}
}

// Variables returns the given, remembered and generated values, by name.
func (l *Live) Variables() map[string]string {
	all := maps.Clone(l.attempt.Vars.Given)
	maps.Copy(all, l.attempt.Vars.Found)
	for name, value := range all {
		all[name] = l.attempt.Redactor.Redact(value)
	}
	return all
}

// Do performs one step, and keeps it if it passes. A failure leaves the context
// usable. A native dialog must be answered while the step that opens it runs, so
// later may hold the steps that will follow: only their answers are read.
func (l *Live) Do(ctx context.Context, step plan.Step, later ...plan.Step) (plan.StepResult, *plan.Failure) {
	s := l.attempt
	steps := plan.CloneSteps(append([]plan.Step{step}, later...))
	steps[0].Line = len(l.steps) + 1
	result := plan.StepResult{Step: step.Text, Line: steps[0].Line, Status: plan.Passed, Grounded: !step.Recorded}
	started := time.Now()
	failure := l.attempt.ValidateStep(ctx, l.steps, steps[0])
	if failure == nil {
		failure = s.PlayStep(ctx, &steps[0], scenario.ActionsAhead(steps)[0], &result)
		if slices.ContainsFunc(step.Actions, func(action plan.Action) bool { return action.Verb != plan.Verify }) {
			failure = cmp.Or(l.undoStraying(ctx), failure)
		}
	}
	result.DurationMS = time.Since(started).Milliseconds()
	if failure == nil {
		steps[0].Recorded = true
		l.steps = append(l.steps, steps[0])
		return s.Redact().Step(result), nil
	}
	failure.Step = step.Text
	result.Status, result.Grounded, result.Error, result.Screenshot = scenario.StatusOf(failure), false, failure.Message, failure.Screenshot
	return s.Redact().Step(result), l.redacted(failure)
}

func (l *Live) redacted(failure *plan.Failure) *plan.Failure {
	return l.attempt.Redact().Test(plan.Test{Failure: failure}).Failure
}

// looseAction prepares an action that belongs to no step. It gives access to the runner's waiting, finding and
// evidence, and nothing that it does is recorded.
func (l *Live) looseAction(action plan.Action) *scenario.Action {
	return l.attempt.NewAction(&action, &plan.Step{Line: len(l.steps) + 1}, &plan.StepResult{})
}

// settle waits for the page to settle. One that never does is taken as it is.
func (l *Live) settle(ctx context.Context) error {
	a := l.looseAction(plan.Action{})
	if err := a.Wait.UntilSettled(ctx); !fault.IsTemporary(err) {
		return err
	}
	return nil
}

// Holds reports whether a check is true of the settled page now. It does not wait for the check to become true, and
// records nothing. An error means that the check could not be made.
func (l *Live) Holds(ctx context.Context, check plan.Action) (bool, error) {
	if check.Verb != plan.Verify || check.Check == nil {
		return false, fault.New(plan.CauseInput, "only a check can be asked, and %q is none", check.Verb)
	}
	if failure := l.attempt.ValidateStep(ctx, l.steps, plan.Step{Actions: []plan.Action{check}}); failure != nil {
		return false, l.redacted(failure)
	}
	if err := l.settle(ctx); err != nil {
		return false, l.redacted(fault.From(err))
	}
	// A check that passes marks its download as seen. Restore that afterwards, so that a real step can still check it.
	memory := l.attempt.Tabs.Memory
	defer func() { l.attempt.Tabs.Memory = memory }()
	a := l.looseAction(check)
	a.Started = time.Now().Add(-a.Limit)
	err := a.Checks.Verify(ctx)
	if err != nil && !fault.IsTemporary(err) {
		return false, l.redacted(fault.From(err))
	}
	return err == nil, nil
}

// Screenshot returns a PNG of the window, with the secrets covered.
func (l *Live) Screenshot(ctx context.Context) ([]byte, error) {
	return l.looseAction(plan.Action{}).Evidence.Picture(ctx)
}

// Evidence makes a failure, and attaches what the page now shows: its messages, failed requests, console errors and a
// screenshot.
func (l *Live) Evidence(ctx context.Context, cause plan.Cause, message string) *plan.Failure {
	return l.redacted(l.looseAction(plan.Action{}).Explain(ctx, fault.New(cause, "%s", message)))
}

// Blanks lists the fields of the page's main form. Each Ref is a reference as outlines give them.
func (l *Live) Blanks(ctx context.Context) ([]inpage.Blank, error) {
	var blanks []inpage.Blank
	views, _, err := l.views(ctx)
	if err != nil {
		return nil, err
	}
	err = page.Ask(ctx, l.attempt.Tabs.Current, views, "blanks", nil, func(v page.View, found []inpage.Blank) {
		if len(found) <= len(blanks) {
			return
		}
		blanks = found
		for i := range blanks {
			blanks[i].Ref, blanks[i].Name = l.number(place{v.Frame, found[i].Ref}), l.shown()(found[i].Name)
		}
	})
	return blanks, err
}

// shown returns the function that makes page text fit to be shown: a template in
// which values stand as {name} and secrets as ${NAME}.
func (l *Live) shown() func(string) string {
	template := l.attempt.Vars.Templater("")
	return func(text string) string {
		var out strings.Builder
		for _, part := range plan.Parts(template(text)) {
			switch part.Kind {
			case plan.Literal:
				out.WriteString(plan.Escape(l.attempt.Redactor.Redact(part.Text)))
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
	tabs, err := l.attempt.Tabs.All(ctx)
	if err != nil || len(tabs) < 2 {
		return ""
	}
	return fmt.Sprintf("Tabs: %d are open, and this is tab %d", len(tabs), slices.Index(tabs, l.attempt.Tabs.Current.Tab)+1)
}
