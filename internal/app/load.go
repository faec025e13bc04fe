package app

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/darn/darn/internal/author/draft"
	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/spec"
)

// discover lists the test files under paths, or under specs/.
func (a *Workspace) discover(paths []string) ([]string, error) {
	if len(paths) == 0 {
		if _, err := os.Stat(a.path(specsDir)); err != nil {
			return nil, noTest("there is no " + specsDir + " folder here")
		}
		paths = []string{specsDir}
	}
	resolved := make([]string, len(paths))
	for i, path := range paths {
		resolved[i] = a.path(path)
	}
	return spec.Discover(resolved)
}

// load reads the specs under paths, each with its plan.
func (a *Workspace) load(paths []string) ([]*plan.Spec, error) {
	files, err := a.discover(paths)
	if err != nil {
		return nil, err
	}
	var specs []*plan.Spec
	var faults []error
	loader := a.loader()
	for _, file := range files {
		switch loaded, err := readWith(loader, file); {
		case err != nil && a.Options.KeepGoing:
			specs = append(specs, unreadable(file, err))
		case err != nil:
			faults = append(faults, err)
		case len(loaded.Scenarios) > 0:
			specs = append(specs, loaded)
		}
	}
	if len(faults) > 0 {
		return nil, errors.Join(faults...)
	}
	if len(specs) == 0 {
		return nil, noTest("there is no scenario in " + strings.Join(files, ", "))
	}
	if a.Options.KeepGoing {
		a.hidePasswords(specs...)
	}
	return specs, nil
}

func noTest(why string) error {
	return &plan.InputError{
		Message: "no test found: " + why,
		Hint:    `Name a spec, or write one: darn "Go to http://localhost:8000 and check that Welcome is shown"`,
	}
}

// loader returns the spec loader that the options call for. Under --ai, it keeps a clause that the grammar cannot
// read for the model to translate during the run.
func (a *Workspace) loader() *spec.Loader {
	return &spec.Loader{KeepRefused: a.Options.KeepGoing, Translate: a.AI && a.Model != nil}
}

// read loads one spec with its plan.
func (a *Workspace) read(path string) (*plan.Spec, error) { return readWith(a.loader(), path) }

func readWith(loader *spec.Loader, path string) (*plan.Spec, error) {
	loaded, err := loader.Load(path)
	if err != nil {
		return nil, err
	}
	return loaded, plan.Attach(loaded)
}

// unreadable returns a placeholder spec for a file that cannot be read, so that it shows up as a failed test. It
// has one scenario, with a refused step for each error.
func unreadable(path string, err error) *plan.Spec {
	all := []error{err}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		all = joined.Unwrap()
	}
	scenario := plan.Scenario{Name: filepath.Base(path), Line: 1}
	for _, one := range all {
		fault, ok := errors.AsType[*plan.InputError](one)
		if !ok {
			fault = &plan.InputError{File: path, Message: one.Error()}
		}
		scenario.Steps = append(scenario.Steps, plan.Step{Text: readFile, File: fault.File, Line: fault.Line, Refusal: fault})
	}
	return &plan.Spec{Path: path, Scenarios: []plan.Scenario{scenario}}
}

const readFile = "Read the file"

// isUnreadable reports whether a scenario is the placeholder that unreadable makes. Filters must keep it, since
// the file may hold tests that they would select.
func isUnreadable(scenario *plan.Scenario) bool {
	return len(scenario.Steps) > 0 && scenario.Steps[0].Refusal != nil && scenario.Steps[0].Text == readFile
}

// hidePasswords tells the redactor of the passwords that are written out in steps, refused steps included.
func (a *Workspace) hidePasswords(specs ...*plan.Spec) {
	for _, s := range specs {
		for i := range s.Scenarios {
			for _, step := range s.Scenarios[i].AllSteps() {
				for _, template := range passwordsIn(step) {
					if parts := plan.Parts(template); len(parts) == 1 && parts[0].Kind == plan.Literal {
						a.Options.Redactor.Add(parts[0].Text)
					}
				}
			}
		}
	}
}

// passwordsIn returns the templates that a step uses as passwords or other credentials.
func passwordsIn(step *plan.Step) (found []string) {
	if step.Refusal != nil {
		if password, ok := draft.Password(step.Text); ok {
			return []string{password}
		}
		return nil
	}
	for _, action := range step.Actions {
		found = append(found, action.Credentials()...)
		if t := action.Target; action.Verb == plan.Type && t != nil && (t.Kind == plan.KindPassword || plan.NamesCredential(t.Name)) {
			found = append(found, action.Value)
		}
	}
	// The step's text still has "<password>" where its actions have the example's {password}.
	return slices.Concat(found, slices.DeleteFunc(english.Passwords(step.Text), func(text string) bool {
		return len(variablesIn(found...)) > 0 && strings.HasPrefix(text, "<") && strings.HasSuffix(text, ">")
	}))
}
