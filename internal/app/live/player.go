package live

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/page"
	"github.com/darn/darn/internal/spec"
)

// Player performs one scenario of a spec in parts, on a page that stays open between them. It reads the file each time,
// and resumes where it stopped if the steps before that point are unchanged. It writes no plan. Only Progress, Pause
// and UsedByHand may be called while another method runs.
type Player struct {
	// Workspace gives the project with its settings as they are now.
	Workspace func() (*app.Workspace, error)
	// Changed is called when the progress has changed. It gets the context and the tab that steps act in, or nil if there is none.
	Changed func(browser.Session, browser.Tab)
	// Warn is told of a clean-up step that failed.
	Warn func(string)

	// address is the app's, for a spec and a project that give none.
	address string
	session *Session
	setting setting
	cleanup []plan.Step

	mu       sync.Mutex
	progress Progress
	pausing  bool
}

// Goal says how far to play: to the end, for one line, or up to a given line. A step that fails stops it sooner.
type Goal string

// The values of Goal.
const (
	ToEnd   Goal = "end"
	OneLine Goal = "step"
	ToLine  Goal = "line"
)

// Progress returns how far the scenario has come.
func (p *Player) Progress() Progress {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.progress
}

func (p *Player) update(change func(*Progress)) {
	p.mu.Lock()
	change(&p.progress)
	p.mu.Unlock()
	if p.session == nil {
		p.Changed(nil, nil)
	} else {
		p.Changed(p.session.page.Context(), p.session.page.Tab())
	}
}

// Pause says whether playing is to stop before the next step.
func (p *Player) Pause(on bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.pausing = on
}

func (p *Player) paused() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.pausing
}

// UsedByHand notes that a person has used the page, so that its state no longer comes from the steps alone.
func (p *Player) UsedByHand() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.progress.ByHand = true
}

// Session returns the session of the open page, or nil if there is none.
func (p *Player) Session() *Session { return p.session }

// Play performs steps of the scenario at a line of a file. A step that fails is no error: the progress has it.
func (p *Player) Play(ctx context.Context, path string, at int, goal Goal) error {
	workspace, whole, err := p.load(path, func(text string) string { return text })
	if err != nil {
		return err
	}
	scenario := p.scenarioFor(path, whole, at)
	steps := stepsOf(whole, scenario)
	from, end := p.resumeAt(workspace, path, whole, scenario, steps), len(steps)
	switch {
	case goal == ToLine:
		end = countBefore(steps, scenario, at)
	case goal == OneLine:
		end = endOfLine(steps, max(from, 0))
	case from == end:
		from = -1
	}
	if from < 0 || from > end {
		if err := p.begin(ctx, workspace, path, whole, scenario); err != nil {
			return err
		}
	}
	// When stepping one line at a time, fail as soon as the page has settled: the person is watching, and can try
	// again.
	return p.advance(ctx, whole, scenario, steps, end, goal == OneLine)
}

// load reads a spec with its plan, after a change to its text.
func (p *Player) load(path string, change func(string) string) (*app.Workspace, *plan.Spec, error) {
	workspace, err := p.Workspace()
	if err != nil {
		return nil, nil, err
	}
	path = filepath.Join(workspace.Dir, path)
	text, err := disk.ReadText(path, spec.MaxBytes)
	if err != nil {
		return nil, nil, err
	}
	whole, err := (&spec.Loader{KeepRefused: true}).Parse(path, change(text.String()))
	if err != nil {
		return nil, nil, err
	}
	whole.Settings.URL = cmp.Or(whole.Settings.URL, p.address)
	return workspace, whole, plan.Attach(whole)
}

// scenarioFor returns the scenario for a line. A set-up line belongs to every scenario, so it prefers the one that is
// being played.
func (p *Player) scenarioFor(path string, whole *plan.Spec, at int) *plan.Scenario {
	progress, onLine := p.Progress(), func(step plan.Step) bool { return lineOf(step) == at }
	if current := named(whole, progress.Scenario); progress.Path == path && current != nil && slices.ContainsFunc(stepsOf(whole, current), onLine) {
		return current
	}
	return scenarioAt(whole, at)
}

// resumeAt is the index of the next step, or -1 if the page is not where these steps and settings would have led.
func (p *Player) resumeAt(workspace *app.Workspace, path string, whole *plan.Spec, scenario *plan.Scenario, steps []plan.Step) int {
	progress := p.Progress()
	if progress.Path != path || len(progress.done) == 0 || progress.shared(steps) < len(progress.done) || !reflect.DeepEqual(p.setting, settingOf(whole, scenario)) {
		return -1
	}
	// Take the environment afresh: the step may have failed for lack of a secret that the user has added since.
	p.session.draft.Project.Env = workspace.Env
	return len(progress.done)
}

// setting is everything that a scenario's browser context depends on. If it changes, the scenario must start again.
type setting struct {
	plan.Settings
	scenario plan.Scenario
}

func settingOf(whole *plan.Spec, scenario *plan.Scenario) setting {
	s := setting{whole.Settings, *scenario}
	s.scenario.Line, s.scenario.Steps, s.scenario.Cleanup = 0, nil, nil
	return s
}

// endOfLine is the index after the last step on the line of the one at from.
func endOfLine(steps []plan.Step, from int) int {
	end := from
	for end < len(steps) && lineOf(steps[end]) == lineOf(steps[from]) {
		end++
	}
	return end
}

// begin ends what was being played, and opens a fresh context for a scenario.
func (p *Player) begin(ctx context.Context, workspace *app.Workspace, path string, whole *plan.Spec, scenario *plan.Scenario) error {
	if len(scenario.Rules) > 0 {
		return &plan.InputError{Message: "a scenario with rules cannot be run a step at a time", Hint: "Run it whole."}
	}
	p.End(ctx)
	session, err := New(workspace, path)
	if err != nil {
		return err
	}
	session.follow(whole, scenario)
	if err := session.open(ctx); err != nil {
		return err
	}
	p.session, p.setting = session, settingOf(whole, scenario)
	p.update(func(progress *Progress) { *progress = Progress{Path: path, Scenario: scenario.Name} })
	return nil
}

// advance performs the steps up to end, unless one fails or it is paused.
func (p *Player) advance(ctx context.Context, whole *plan.Spec, scenario *plan.Scenario, steps []plan.Step, end int, hasty bool) error {
	s := p.session
	defer p.update(func(progress *Progress) { progress.Running = false })
	s.page.ForgetDialogs()
	for i := len(p.Progress().done); i < end && !p.paused(); i++ {
		p.update(func(progress *Progress) { progress.Running, progress.failed = true, nil })
		p.cleanup, s.Patient = stepsOf(whole, &plan.Scenario{Steps: scenario.Cleanup}), !hasty
		step := played{steps[i].Text, s.performOne(ctx, steps[i:])}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if step.Failure != nil {
			p.update(func(progress *Progress) { progress.failed = &step })
			return nil
		}
		p.update(func(progress *Progress) { progress.done = append(slices.Clip(progress.done), step) })
	}
	return nil
}

// performOne performs the first of some steps, and keeps it if it works.
func (s *Session) performOne(ctx context.Context, steps []plan.Step) Answer {
	if refusal := steps[0].Refusal; refusal != nil {
		failure := AsFailure(refusal)
		failure.Message = s.draft.Project.Redactor.Redact(failure.Message)
		return Answer{StepResult: plan.StepResult{Status: plan.Failed}, Failure: failure}
	}
	s.hurry(steps[0].Text)
	answer := s.perform(ctx, steps[:1], steps[1:])
	if answer.Failure == nil {
		s.lines = append(s.lines, line{steps[0].Text, steps[:1]})
	}
	return answer
}

// End performs the scenario's clean-up steps, if any of its others were tried, and closes the page.
func (p *Player) End(ctx context.Context) {
	if p.session == nil {
		return
	}
	p.session.Patient = true
	for i, step := range p.cleanup {
		if failure := p.session.performOne(context.WithoutCancel(ctx), p.cleanup[i:]).Failure; failure != nil {
			p.Warn(fmt.Sprintf("The clean-up step on line %d failed: %s", lineOf(step), failure.Message))
			break
		}
	}
	ended := p.session
	p.session, p.cleanup = nil, nil
	p.update(func(progress *Progress) { *progress = Progress{} })
	ended.Close()
}

// Visit sends the page to an address, or to a path of the app, and opens a page if there is none.
// The first whole address becomes the app's, for the specs that name none.
func (p *Player) Visit(ctx context.Context, address string) error {
	workspace, err := p.Workspace()
	if err != nil {
		return err
	}
	base := cmp.Or(workspace.Options.URL, p.address)
	if p.session != nil {
		base = cmp.Or(p.session.draft.URL, base)
	}
	if address, err = Address(base, address); err != nil {
		return err
	}
	if p.session == nil {
		if err := p.begin(ctx, workspace, "", &plan.Spec{Settings: plan.Settings{URL: cmp.Or(base, address)}}, &plan.Scenario{}); err != nil {
			return err
		}
	}
	p.UsedByHand()
	if failure := p.session.page.Visit(ctx, address); failure != nil {
		return failure
	}
	p.address = cmp.Or(p.address, address)
	return nil
}

// Address reads what is typed into an address bar. A path is taken from the origin of base.
func Address(base, typed string) (string, error) {
	address := typed
	if from, err := url.Parse(base); err == nil && from.Host != "" && strings.HasPrefix(typed, "/") {
		address = (&url.URL{Scheme: from.Scheme, User: from.User, Host: from.Host}).String() + typed
	} else if !strings.Contains(typed, "://") {
		address = "http://" + typed
	}
	if !page.IsWebURL(address) {
		return "", &plan.InputError{Message: fmt.Sprintf("%q is not the address of a web page", typed), Hint: "Write it as in http://localhost:8000."}
	}
	return address, nil
}

// AppURL is the app's address, if Visit has given one.
func (p *Player) AppURL() string { return p.address }
