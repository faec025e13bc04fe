// Package export turns recorded specs into a test project that runs without darn. Specs become a language-neutral suite
// (package model), which a target's renderer writes as code.
//
// A caller runs Generate, then Write, and then Verify if it wants to run the tests.
package export

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/python"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/secret"
)

// Options say what to generate.
type Options struct {
	// Target is one of Targets; empty means pytest.
	Target string
	// Dir is the folder that the project will be written to. Generate reads what
	// earlier exports left there and builds on it, so a caller passes only the
	// specs that it wants to add or refresh. Empty starts from nothing.
	Dir string
	// Existing says that Dir is a test project of the user's own, whose conventions the code follows.
	Existing bool
	// BaseURL is the URL that the specs were recorded on, and the project's
	// default. Without it, a spec's own setting or first absolute URL serves.
	BaseURL string
	// Vars are the values of {name} that come from flags and settings.
	Vars map[string]string
	// Accounts are those that steps such as "Log in" use.
	Accounts plan.Accounts
	// Env looks up ${NAME}. The values are kept out of the code and handed to Verify.
	Env func(string) (string, bool)
}

// File is one file of a project.
type File struct {
	// Path is relative to the project's folder, with forward slashes.
	Path string
	Data []byte
}

// Project is generated code that has not been written yet.
type Project struct {
	Target string
	// Files are sorted by path. They hold no secret.
	Files []File
	// Tests are the paths of the test files for the specs given to Generate.
	Tests []string
	// Secrets are the environment variables that those tests read.
	Secrets []string

	specs []*plan.Spec
	opts  Options
	built *model.Result
	adoption
}

// Generate builds the project. The same input gives the same bytes. A step that
// is not recorded, or that the target cannot express, is a *plan.InputError.
func Generate(specs []*plan.Spec, opts Options) (*Project, error) {
	earlier, err := readFolder(opts.Dir)
	if err != nil {
		return nil, err
	}
	return generate(specs, opts, earlier)
}

func generate(specs []*plan.Spec, opts Options, earlier *folder) (*Project, error) {
	opts.Target = cmp.Or(opts.Target, python.Pytest)
	if opts.Env == nil {
		opts.Env = func(string) (string, bool) { return "", false }
	}
	to, known := targets[opts.Target]
	if !known {
		return nil, &plan.InputError{Message: fmt.Sprintf("there is no export target %q", opts.Target), Hint: "Use one of: " + strings.Join(Targets(), ", ") + "."}
	}
	if len(specs) == 0 {
		return nil, &plan.InputError{Message: "there is no spec to export"}
	}
	for _, feature := range earlier.remainingSuite().Features {
		if targets[feature.Target].family != to.family {
			return nil, &plan.InputError{
				File: opts.Dir, Message: fmt.Sprintf("this folder holds %s tests, which cannot share it with %s ones", feature.Target, opts.Target),
				Hint: "Choose another folder with --output-dir.",
			}
		}
	}
	how := to.language()
	how.Target, how.Dir, how.BaseURL, how.Vars, how.Env = opts.Target, opts.Dir, opts.BaseURL, opts.Vars, opts.Env
	how.Earlier, how.Stored, how.Accounts = earlier.remainingSuite(), earlier.stored, opts.Accounts
	var adopted adoption
	if err := adopted.adopt(&to, &how, opts, earlier); err != nil {
		return nil, err
	}
	built, err := model.Build(specs, how)
	if err != nil {
		return nil, err
	}
	own := earlier.ownCode()
	built.Suite.Retain(how.Earlier, own.mentions)
	if steps := own.stepsToRetain(&earlier.Suite, built.Suite, to.family); steps != nil && !opts.Existing {
		built.Suite.RetainSteps(how.Earlier, steps)
	}
	adopted.result = built
	files, err := to.render(built.Suite)
	if err != nil {
		return nil, &plan.InputError{File: opts.Dir, Message: err.Error()}
	}
	maps.Copy(files, built.Uploads)

	project := &Project{Target: opts.Target, specs: specs, opts: opts, built: built, adoption: adopted}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		project.Files = append(project.Files, File{path, files[path]})
	}
	for _, feature := range built.Features {
		project.Tests = append(project.Tests, to.testFile(feature))
		project.Secrets = append(project.Secrets, feature.Secrets...)
	}
	slices.Sort(project.Secrets)
	project.Secrets = slices.Compact(project.Secrets)
	return project, nil
}

// secretValues returns the values of the project's Secrets, where they are known.
func (p *Project) secretValues() map[string]string {
	values := maps.Clone(p.built.Passwords)
	for _, name := range p.Secrets {
		if _, literal := values[name]; !literal {
			if value, ok := p.opts.Env(name); ok {
				values[name] = value
			}
		}
	}
	return values
}

func (p *Project) redactor() *secret.Redactor {
	redactor := &secret.Redactor{}
	for _, value := range p.secretValues() {
		redactor.Add(value)
	}
	return redactor
}
