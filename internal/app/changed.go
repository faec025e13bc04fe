package app

import (
	"cmp"
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/settings"
)

// changedSince returns the specs whose file, plan or flows differ from a git commit. If darn.toml differs, it
// returns them all.
func (a *Workspace) changedSince(ctx context.Context, commit string, specs []*plan.Spec) ([]*plan.Spec, error) {
	top, err := a.git(ctx, "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, err
	}
	edited, err := a.git(ctx, "diff", "--name-only", "--no-relative", "-z", "--end-of-options", commit, "--")
	if err != nil {
		return nil, err
	}
	added, err := a.git(ctx, "ls-files", "--others", "--exclude-standard", "--full-name", "-z", ":/")
	if err != nil {
		return nil, err
	}
	changed := map[string]bool{}
	for name := range strings.SplitSeq(edited+added, "\x00") {
		changed[filepath.Join(strings.TrimSuffix(top, "\n"), name)] = true
	}
	differs := func(path string) bool {
		full, _ := filepath.Abs(path)
		resolved, _ := filepath.EvalSymlinks(full)
		return path != "" && changed[cmp.Or(resolved, full)]
	}
	return slices.DeleteFunc(specs, func(s *plan.Spec) bool {
		files := []string{s.Path, plan.PathFor(s.Path), a.path(settings.FileName)}
		for i := range s.Scenarios {
			for _, step := range s.Scenarios[i].AllSteps() {
				files = append(files, step.File)
			}
		}
		return !slices.ContainsFunc(slices.Compact(files), differs)
	}), nil
}

func (a *Workspace) git(ctx context.Context, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "git", args...)
	command.Dir = a.path(".")
	out, err := command.Output()
	if err == nil {
		return string(out), nil
	}
	why := err.Error()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		why, _, _ = strings.Cut(string(failed.Stderr), "\n")
	}
	return "", &plan.InputError{
		Message: "--changed could not ask git what has changed: " + why,
		Hint:    "Run it in a git repository that has the commit, as in --changed=origin/main.",
	}
}
