package live

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/plan"
)

// Record plays the scenario up to and including the line after, and then records what a person does. It returns nil if
// one of those steps failed, or playing was paused. The caller writes the new lines into the file.
func (p *Player) Record(ctx context.Context, path string, after int, listener Listener) (*Recording, error) {
	marker, known := map[string]string{".md": "1. ", ".markdown": "1. ", ".feature": "* "}[strings.ToLower(filepath.Ext(path))]
	if !known {
		return nil, &plan.InputError{Message: "steps can be recorded only into a Markdown or Gherkin file"}
	}
	// Parse the file with a dummy step inserted there. That shows which scenario the position is in, even one with no
	// steps yet.
	workspace, whole, err := p.load(path, func(text string) string {
		lines := strings.Split(text, "\n")
		return strings.Join(slices.Insert(lines, min(max(after, 0), len(lines)), marker+"Reload the page"), "\n")
	})
	if err != nil {
		return nil, err
	}
	scenario := p.scenarioFor(path, whole, after+1)
	steps := stepsOf(whole, scenario)
	end := slices.IndexFunc(steps, func(step plan.Step) bool { return lineOf(step) == after+1 })
	if end < 0 {
		return nil, &plan.InputError{Message: "the cursor is not among a scenario's steps", Hint: "Put it on the step or the heading that the new steps should follow."}
	}
	if end == 0 && workspace.Options.URL == "" && whole.Settings.URL == "" {
		return nil, &plan.InputError{Message: "the app's address is not known", Hint: `Type it into the address bar, or add a line such as "URL: http://localhost:8000" under the spec's title.`}
	}
	if from := p.resumeAt(workspace, path, whole, scenario, steps); from < 0 || from > end {
		if err := p.begin(ctx, workspace, path, whole, scenario); err != nil {
			return nil, err
		}
	}
	if err := p.advance(ctx, whole, scenario, slices.Delete(steps, end, end+1), end, false); err != nil || len(p.Progress().done) < end {
		return nil, err
	}
	p.update(func(progress *Progress) { progress.failed = nil })
	recording, err := p.session.Record(ctx, listener)
	if err != nil || end > 0 {
		return recording, err
	}
	// Open the app while recording, so that it becomes the first step, as if the person had typed its address.
	var failure *plan.Failure
	if recording.do(func(context.Context) { failure = p.session.page.Visit(ctx, p.session.draft.URL) }); failure != nil {
		recording.Stop()
		return nil, failure
	}
	return recording, nil
}

// Keep ends a recording. Its lines count as performed, and its passwords go to .env.
func (p *Player) Keep(recording *Recording) ([]string, *app.Result, error) {
	lines, result := recording.Stop(), app.NewResult()
	p.update(func(progress *Progress) {
		for _, text := range lines {
			progress.done = append(slices.Clip(progress.done), played{text, Answer{StepResult: plan.StepResult{Status: Recorded}}})
		}
	})
	return lines, result, p.session.KeepSecretsOf(strings.Join(lines, "\n"), result)
}
