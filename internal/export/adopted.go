package export

import (
	"cmp"
	"fmt"
	"maps"
	"os/exec"
	"slices"
	"strings"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/export/adopt"
	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/project/conventions"
	"github.com/darn/darn/internal/project/syntax"
)

// adoption is what generating into someone's own project adds to a Project.
type adoption struct {
	// Reused names the project's own methods that the tests call.
	Reused []string

	// theirs is nil for a project of darn's own.
	theirs *conventions.Project
	// result is the suite, once it is built.
	result *model.Result
	// amended are the user's files with lines added. They stay the user's, so the manifest keeps no digest of them.
	amended []File
	support string
	// dotenv has the secrets that the tests read from .env.
	dotenv map[string]string
}

// adopt changes a target and the model's options to write into the user's own project, if opts.Existing is set.
func (a *adoption) adopt(to *target, how *model.Options, opts Options, earlier *folder) (err error) {
	for _, feature := range how.Earlier.Features {
		if (feature.File != "") != opts.Existing {
			return &plan.InputError{
				File: opts.Dir, Message: "tests were generated here with --project and without it, and the two cannot share a folder",
				Hint: "Give this folder as before: with --project if it is your own project, and with --output-dir if darn made it.",
			}
		}
	}
	if !opts.Existing {
		return nil
	}
	if a.theirs, err = conventions.Scan(opts.Dir); err != nil {
		return err
	}
	if !a.theirs.Takes(opts.Target) {
		return &plan.InputError{
			File: opts.Dir, Message: fmt.Sprintf("this is a %s project, which cannot hold %s tests", a.theirs.Framework, opts.Target),
			Hint: "Leave out --to and --mode, or export with --output-dir.",
		}
	}
	reserved, refuse, before := how.ReservedLocal, how.Refuse, how.Earlier.Features
	how.Plain = true
	how.ReservedLocal = func(name string) bool { return reserved(name) || adopt.Reserved(a.theirs, name) }
	how.Refuse = func(action plan.Action) string { return cmp.Or(refuseInProject(action), refuse(action)) }
	to.testFile = func(feature *model.Feature) string { return feature.File }
	to.render = func(suite *model.Suite) (map[string][]byte, error) {
		for _, feature := range a.result.Features {
			if at := slices.IndexFunc(before, func(f *model.Feature) bool { return f.Target == feature.Target && f.Spec == feature.Spec }); at >= 0 {
				feature.File = before[at].File
			}
		}
		return a.render(suite, opts, earlier)
	}
	return nil
}

func refuseInProject(action plan.Action) string {
	switch {
	case action.API != nil:
		return "HTTP steps are not supported with --project: use --output-dir"
	case action.UsesEmail() || action.Reads(plan.OfOneTimeCode):
		return "emails and one-time codes are not supported with --project: use --output-dir"
	}
	return ""
}

func (a *adoption) render(suite *model.Suite, opts Options, earlier *folder) (map[string][]byte, error) {
	secrets := maps.Clone(a.result.Passwords)
	for _, name := range suite.Secrets() {
		if value, set := opts.Env(name); set && secrets[name] == "" {
			secrets[name] = value
		}
	}
	result, err := adopt.Render(suite, a.theirs, adopt.Options{
		Features: a.result.Features, Secrets: secrets, Ours: func(path string) bool { return earlier.Files[path] != "" },
	})
	if err != nil {
		return nil, err
	}
	for _, path := range slices.Sorted(maps.Keys(result.Amended)) {
		a.amended = append(a.amended, File{path, result.Amended[path]})
	}
	// The user's test command will not have darn's environment, so each secret that the tests need goes into .env.
	maps.DeleteFunc(secrets, func(name, value string) bool {
		set, _ := earlier.stored(name, value)
		return set || !slices.Contains(result.Secrets, name)
	})
	if len(secrets) > 0 && exec.Command("git", "-C", opts.Dir, "ls-files", "--error-unmatch", ".env").Run() == nil {
		return nil, fmt.Errorf("the tests need %s, and .env is in version control: set it there yourself, or take .env out of git",
			strings.Join(slices.Sorted(maps.Keys(secrets)), " and "))
	}
	a.Reused, a.support, a.dotenv = result.Reused, result.Support, secrets
	return result.Files, nil
}

// toStore returns the secrets that Write puts in .env.
func (p *Project) toStore() map[string]string {
	if p.theirs != nil {
		return p.dotenv
	}
	return p.built.Passwords
}

// keeps reports whether a file of an earlier export stays, though this one did not generate it.
func (a *adoption) keeps(path string) bool {
	return a.theirs != nil && !strings.HasPrefix(path, a.support+"/")
}

// testFileOf is where a feature of an earlier export was written.
func testFileOf(to target, feature *model.Feature) string {
	return cmp.Or(feature.File, to.testFile(feature))
}

// checkable returns the files for the syntax check. In a user's project only Python is checked, since the bracket check
// for other languages understands only what darn writes.
func (p *Project) checkable() []File {
	if p.theirs != nil && p.theirs.Language != syntax.Python {
		return nil
	}
	files := slices.Clone(p.Files)
	for _, file := range p.amended {
		if text, err := disk.Decode(file.Path, file.Data); err == nil {
			files = append(files, File{file.Path, []byte(text.String())})
		}
	}
	return files
}

func (w *writer) amend() error {
	for _, file := range w.project.amended {
		if err := disk.Write(w.folder.path(file.Path), file.Data, 0o644); err != nil {
			return err
		}
		delete(w.digests, file.Path)
		w.Amended = append(w.Amended, file.Path)
	}
	return nil
}
