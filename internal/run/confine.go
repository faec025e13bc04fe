package run

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/darn/darn/internal/api"
	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
)

// confined refuses an action that names a file which it may not read.
func (a *act) confined() error {
	if a.Confine == "" {
		return nil
	}
	// A poll also decides the checks that follow it, whose paths it knows by then.
	actions := []plan.Action{*a.Action}
	if a.API != nil && a.API.Poll {
		actions = append(actions, a.following()...)
	}
	for _, action := range actions {
		for _, path := range a.filesOf(action) {
			if err := a.mayRead(path); err != nil {
				return err
			}
		}
	}
	return nil
}

// mayRead refuses a file outside Options.Confine. Hidden files are refused inside
// it too: that is where .env and .git keep credentials.
func (r *runner) mayRead(path string) error {
	if r.Confine == "" {
		return nil
	}
	relative, inside := disk.Inside(r.Confine, path)
	if inside && !strings.Contains("/"+filepath.ToSlash(relative), "/.") {
		return nil
	}
	failure := fail(plan.CauseInput, "%s is outside the project or hidden, so this step may not read it", filepath.Base(path))
	failure.Hint = "Put the file beside the spec. Its path is taken from the spec's folder."
	return failure
}

// filesOf lists the files that an action reads, with its variables filled in.
func (a *act) filesOf(action plan.Action) (paths []string) {
	value := func() string { return a.values.expand(action.Value) }
	switch {
	case action.Verb == plan.Upload:
		return uploadPaths(value(), cmp.Or(a.step.File, a.job.spec.Path))
	case action.Verb == plan.Send:
		for _, file := range action.API.Request.Files {
			paths = append(paths, api.Resolve(a.dir(), a.values.expand(file.Value)))
		}
	case !action.ReadsResponse():
	case action.Check.Of == plan.OfSchema && action.API.As != plan.AsJSON,
		action.Check.Of == plan.OfDescription && action.Value != "" && !isWebURL(value()):
		paths = append(paths, api.Resolve(a.dir(), value()))
	}
	return paths
}
