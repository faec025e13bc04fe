// Package export turns recorded specs into a test project that runs with nothing
// of darn installed. Specs become a language-neutral model (package model), and
// a target renders that model from templates.
//
// A caller runs Generate, then Write, then Verify if it wants proof.
package export

import (
	"errors"

	"github.com/darn/darn/internal/plan"
)

// Options say what to generate.
type Options struct {
	// Target is one of Targets; empty means pytest.
	Target string
	// Dir is the folder that the project will be written to. Generate reads what
	// earlier exports left there and builds on it, so a caller passes only the
	// specs that it wants to add or refresh. Empty starts from nothing.
	Dir string
	// BaseURL is the URL that the specs were recorded on, and the project's
	// default. Without it, a spec's own setting or first absolute URL serves.
	BaseURL string
	// Vars are the values of {name} that come from flags and settings.
	Vars map[string]string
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
}

// Targets lists the values of Options.Target.
func Targets() []string { return []string{"pytest"} }

// Generate builds the project. The same input gives the same bytes. A step that
// is not recorded, or that the target cannot express, is a *plan.InputError.
func Generate(specs []*plan.Spec, opts Options) (*Project, error) {
	return nil, errors.New("export: no target is built in yet")
}
