package live

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/spec"
)

// CheckNewFile refuses a file name that a new spec cannot be saved under, and creates its folder. Call it first, so
// that the person hears of a problem before doing any work.
func (s *Session) CheckNewFile(file string) error {
	path := s.draft.Path(file)
	if filepath.Ext(path) != ".md" {
		return &plan.InputError{Message: file + " is not a Markdown file", Hint: "Give a name that ends in .md, such as specs/checkout.md."}
	}
	if isTaken(path) {
		return &plan.InputError{Message: file + " or its plan is there already", Hint: "Give another name. To add to a spec, open it in darn studio."}
	}
	return os.MkdirAll(filepath.Dir(path), 0o755)
}

func isTaken(path string) bool {
	return slices.ContainsFunc([]string{path, plan.PathFor(path)}, func(one string) bool {
		_, err := os.Lstat(one)
		return err == nil
	})
}

// Save writes the lines that have worked as a new spec, with their plan and their secrets.
func (s *Session) Save(file string) (*app.Result, error) {
	result := app.NewResult()
	saved, err := s.write(file, result)
	if saved == nil {
		return result, err
	}
	if plan.Carry(&plan.Spec{Scenarios: []plan.Scenario{{Steps: s.steps()}}}, saved) != nil {
		result.Notes = append(result.Notes, "The next darn run will write its plan.")
		return result, nil
	}
	if err := plan.Save(saved, saved.Scenarios); err != nil {
		return result, err
	}
	s.workspace.State().RememberURL(saved.Path, s.draft.URL, true)
	result.Written = append(result.Written, plan.PathFor(saved.Path))
	return result, nil
}

// SaveRecorded writes the lines as a new spec and then, if asked to, replays them, which
// writes the plan. The spec comes first so that it stays whatever becomes of the replay.
func (s *Session) SaveRecorded(ctx context.Context, file string, replay bool) (*app.Result, error) {
	result := app.NewResult()
	saved, err := s.write(file, result)
	if saved == nil {
		return result, err
	}
	if !replay {
		result.Notes = append(result.Notes, "The steps were not replayed. The next darn run will do that, and write their plan.")
		return result, nil
	}
	s.Close()
	if err = s.draft.Replay(ctx, saved, result); err != nil || result.ExitCode() != plan.ExitOK {
		result.Notes = append(result.Notes, fmt.Sprintf("The replay did not pass, but every step is saved. Edit %s, and try it with darn run.", saved.Path))
	}
	return result, err
}

// write saves the spec and its secrets, and reads it back. With no lines it returns no spec.
func (s *Session) write(file string, result *app.Result) (*plan.Spec, error) {
	if len(s.lines) == 0 {
		result.Notes = append(result.Notes, "There are no steps, so nothing was saved.")
		return nil, nil
	}
	d := s.draft
	d.Steps = s.Lines()
	d.LiftOrigin()
	// Take the title from the file's name, which the person chose.
	name := strings.NewReplacer("-", " ", "_", " ").Replace(strings.TrimSuffix(filepath.Base(file), ".md"))
	d.Title = cmp.Or(d.CleanTitle(name), d.TitleFor(d.Steps))
	text := d.Text()
	// If a file of that name has appeared since CheckNewFile, add a number, so that nothing is overwritten.
	path := d.Path(file)
	for n := 2; isTaken(path); n++ {
		path = fmt.Sprintf("%s-%d.md", strings.TrimSuffix(d.Path(file), ".md"), n)
	}
	if err := disk.Write(path, []byte(text), 0o644); err != nil {
		return nil, fmt.Errorf("%w\nThe spec would have been:\n\n%s", err, text)
	}
	result.Written = append(result.Written, path)
	if err := s.KeepSecretsOf(text, result); err != nil {
		return nil, err
	}
	saved, err := spec.Parse(path, text)
	if err != nil {
		return nil, err
	}
	return saved, nil
}

// KeepSecretsOf adds to .env those of the session's secrets that a text refers to. One
// from a line that failed or was undone is left out.
func (s *Session) KeepSecretsOf(text string, result *app.Result) error {
	all := s.draft.Secrets
	defer func() { s.draft.Secrets = all }()
	s.draft.Secrets = maps.Clone(all)
	maps.DeleteFunc(s.draft.Secrets, func(name, _ string) bool { return !strings.Contains(text, "${"+name+"}") })
	return s.draft.KeepSecrets(result)
}
