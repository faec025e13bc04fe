package agent

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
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
}

// Plan performs an instruction, proves it by a replay, and saves it as a spec and
// its plan. Nothing is saved of an instruction that did not hold.
func (a *Agent) Plan(ctx context.Context, request PlanRequest) (*Result, error) {
	result := NewResult()
	d, err := a.newDraft(request)
	if err != nil {
		return result, err
	}
	options := a.Options
	options.URL, options.Retries, options.Select, options.Frozen = d.url, 0, nil, false
	options.Env = func(name string) (string, bool) { return d.env().Lookup(name) }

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
		keepNotes(first, result.Report)
		result.DurationMS += first.DurationMS
	}
	if err := a.commit(d, final, result); err != nil || request.Code == nil {
		return result, err
	}
	// Code is made from the files, so that it is what a later export would give.
	saved, err := a.read(final.Path)
	if err != nil {
		return result, err
	}
	return result, a.generate(ctx, []*plan.Spec{saved}, d.url, d.env(), *request.Code, result)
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
func (a *Agent) place(d *draft) (*plan.Spec, error) {
	d.title = a.title(d.steps)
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
func (a *Agent) commit(d *draft, final *plan.Spec, result *Result) error {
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
	for i := range result.Tests {
		result.Tests[i].Spec, result.Tests[i].Name = final.Path, d.title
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
