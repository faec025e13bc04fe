package scenario

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/act"
	"github.com/darn/darn/internal/run/checking"
	"github.com/darn/darn/internal/run/evidence"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/httpsteps"
	"github.com/darn/darn/internal/run/input"
	"github.com/darn/darn/internal/run/locating"
	"github.com/darn/darn/internal/run/page"
	"github.com/darn/darn/internal/run/pictures"
	"github.com/darn/darn/internal/run/settling"
)

// Action is one action of an attempt, together with the helpers that perform it, one from each subpackage. Each helper
// is given only what it needs, and none imports this package.
type Action struct {
	*act.Act
	Attempt  *Attempt
	Tabs     *page.Tabs
	Wait     *settling.Waiter
	Find     *locating.Finder
	Input    *input.Actor
	Checks   *checking.Checker
	HTTP     *httpsteps.Sender
	Evidence *evidence.Collector
	Camera   *pictures.Camera

	// dismissals counts, for each of the scenario's interruptions, how often this action has clicked it away.
	dismissals []int
	// past holds the "before" values for checks such as "the total increases". partsPast holds those for the action's
	// parts: the explicit actions that an intent comes to.
	past, partsPast past
	// parent is the action that this one is a part of.
	parent *Action
	// failedPart is the part that last failed, with partError.
	failedPart *Action
	partError  error
}

// NewAction prepares an action, and starts its clock.
func (s *Attempt) NewAction(action *plan.Action, step *plan.Step, result *plan.StepResult) *Action {
	current := &act.Act{
		Action: action, Step: step, Result: result, File: cmp.Or(step.File, s.Job.Spec.Path),
		Clock:     act.Clock{Started: time.Now(), Limit: cmp.Or(time.Duration(action.TimeoutMS)*time.Millisecond, s.Timeout)},
		Recording: !step.Recorded, Frozen: s.frozen, Vars: s.Vars, Redactor: s.Redactor,
	}
	s.updateMail(action)
	a := &Action{Act: current, Attempt: s, past: s.past, partsPast: past{}}
	a.wire()
	return a
}

// wire builds the action's helpers, for the browser context of the current person.
func (a *Action) wire() {
	s, current := a.Attempt, a.Act
	a.Tabs = s.Tabs
	a.Wait = &settling.Waiter{Act: current, Tabs: s.Tabs, BetweenTries: a.betweenTries}
	a.Find = &locating.Finder{
		Act: current, Tabs: s.Tabs, Wait: a.Wait, Memory: s.located, Chooser: s.Chooser, CheckFollows: a.checkFollows,
		Open: a.openFor, Accept: s.Accept,
	}
	a.Input = &input.Actor{Act: current, Tabs: s.Tabs, Wait: a.Wait, Find: a.Find, AppURL: s.Job.URL}
	a.Checks = &checking.Checker{Act: current, Tabs: s.Tabs, Wait: a.Wait, Find: a.Find, Memory: &s.Checked, Kept: s}
	a.HTTP = &httpsteps.Sender{
		Act: current, Tabs: s.Tabs, Wait: a.Wait, Conversation: &s.http, Shared: &s.shared,
		Connect: s.httpClient, RestoreParent: a.restoreParent, MayRead: s.mayRead,
	}
	a.Evidence = &evidence.Collector{
		Act: current, Tabs: s.Tabs, Wait: a.Wait, Find: a.Find,
		ReportDir: s.ReportDir, KeepPageText: s.KeepPageText, SpecPath: s.Job.Spec.Path, ScenarioName: s.Scenario.Name,
	}
	a.Camera = &pictures.Camera{
		Act: current, Tabs: s.Tabs, Wait: a.Wait, Secrets: a.Evidence.Secrets, MayWrite: !s.Frozen && !s.KeepBaselines,
		ReportDir: s.ReportDir, SpecPath: s.Job.Spec.Path, ScenarioName: s.Scenario.Name,
	}
	a.Checks.Compare = a.Camera.Compare
}

// perform does the action. For one on a page, it first opens the first page, takes "before" values, decides the
// action's condition and prepares for dialogs. After the scenario's last action, it waits for that action's requests.
func (a *Action) perform(ctx context.Context) error {
	if a.Tabs.Current == nil || a.API != nil && !a.NeedsPage() {
		a.Attempt.checkTally.note(a)
		return a.dispatch(ctx)
	}
	a.Attempt.http.NotePageAction(a.Act)
	if err := a.openFirstPage(ctx); err != nil {
		return err
	}
	if err := a.notePast(ctx); err != nil {
		return err
	}
	if applies, err := a.applies(ctx); err != nil || !applies {
		return err
	}
	if a.Recording && a.Verb != plan.Open && !a.SetsScene() {
		a.Page = a.Find.PageName(ctx)
	}
	a.Input.ExpectDialogs()
	if err := a.dispatchInTime(ctx); err != nil {
		return err
	}
	if len(a.Later) == 0 && a.onPage() {
		a.Limit = a.Attempt.Timeout
		if err := a.Wait.Finish(ctx); err != nil {
			return err
		}
	}
	return a.Tabs.Dialogs.Unanswered()
}

// dispatchInTime dispatches the action, and notes it as done. A check with its own time limit, as in "within 1 second",
// is timed from the start of the action before it.
func (a *Action) dispatchInTime(ctx context.Context) error {
	s, p := a.Attempt, a.Tabs.Current
	actedAt := p.ActedAt
	timed := a.Verb == plan.Verify && a.TimeoutMS > 0 && s.justActed
	if timed {
		a.Started = actedAt
	}
	late := timed && a.Elapsed() > a.Limit
	if err := a.dispatch(ctx); err != nil {
		return err
	}
	s.justActed = p.ActedAt != actedAt
	s.checkTally.note(a)
	if a.parent == nil {
		s.done = append(s.done, *a.Action)
		s.cast.Note(*a.Action)
	}
	if late {
		return fault.New(plan.CauseApp, "the action before this check took %s, which is more than the %s allowed", time.Since(actedAt).Round(100*time.Millisecond), a.Limit)
	}
	return nil
}

// openFor performs and records a click that healing adds before this action.
func (a *Action) openFor(ctx context.Context, click *plan.Action) error {
	opener := a.Attempt.NewAction(click, &plan.Step{Line: a.Step.Line, File: a.Step.File}, &plan.StepResult{})
	click.Page = opener.Find.PageName(ctx)
	return opener.dispatch(ctx)
}

// checkFollows reports whether the scenario checks anything after this action.
func (a *Action) checkFollows() bool {
	later, reached, steps := slices.Clone(a.Later), false, a.Attempt.Scenario.Steps
	for i := range steps {
		if reached {
			later = append(later, steps[i].Actions...)
		}
		reached = reached || &steps[i] == a.Step
	}
	return slices.ContainsFunc(later, func(action plan.Action) bool { return action.Verb == plan.Verify })
}

// Explain turns the action's error into a failure, with evidence from the page or the HTTP exchange.
func (a *Action) Explain(ctx context.Context, err error) *plan.Failure {
	if a.failedPart != nil && errors.Is(err, a.partError) {
		return a.failedPart.Explain(ctx, err)
	}
	if a.Tabs.Current == nil || a.API != nil && (a.Check == nil || a.ReadsResponse()) {
		return a.HTTP.Explain(err)
	}
	return a.Evidence.Explain(ctx, err)
}
