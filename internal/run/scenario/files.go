package scenario

import (
	"path/filepath"
	"strings"

	"github.com/darn/darn/internal/api"
	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/input"
	"github.com/darn/darn/internal/run/page"
)

// checkFileAccess refuses an action that names a file which it may not read.
func (a *Action) checkFileAccess() error {
	if a.Attempt.ReadableDir == "" {
		return nil
	}
	// A poll also decides the checks that follow it, whose paths it knows by then.
	actions := []plan.Action{*a.Action}
	if a.API != nil && a.API.Poll {
		actions = append(actions, a.HTTP.Following()...)
	}
	for _, action := range actions {
		for _, path := range a.filesOf(action) {
			if err := a.Attempt.mayRead(path); err != nil {
				return err
			}
		}
	}
	return nil
}

// mayRead refuses a file outside Options.ReadableDir. Hidden files are refused inside
// it too: that is where .env and .git keep credentials.
func (r *Runner) mayRead(path string) error {
	if r.ReadableDir == "" {
		return nil
	}
	relative, inside := disk.Inside(r.ReadableDir, path)
	if inside && !strings.Contains("/"+filepath.ToSlash(relative), "/.") {
		return nil
	}
	failure := fault.New(plan.CauseInput, "%s is outside the project or hidden, so this step may not read it", filepath.Base(path))
	failure.Hint = "Put the file beside the spec. Its path is taken from the spec's folder."
	return failure
}

// filesOf lists the files that an action reads, with its variables filled in.
func (a *Action) filesOf(action plan.Action) (paths []string) {
	value := func() string { return a.Vars.Expand(action.Value) }
	switch {
	case action.Verb == plan.Upload:
		return input.UploadPaths(value(), a.File)
	case action.About().File != "":
		paths = append(paths, a.worldFile(action))
	case action.Verb == plan.Send:
		for _, file := range action.API.Request.Files {
			paths = append(paths, api.Resolve(filepath.Dir(a.File), a.Vars.Expand(file.Value)))
		}
	case !action.ReadsResponse():
	case action.Check.Of == plan.OfSchema && action.API.As != plan.AsJSON,
		action.Check.Of == plan.OfDescription && action.Value != "" && !page.IsWebURL(value()):
		paths = append(paths, api.Resolve(filepath.Dir(a.File), value()))
	}
	return paths
}
