// Package app holds darn's operations: running, planning, healing and exporting.
// Each returns what happened as data, so that any front end can offer it.
package app

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/darn/darn/internal/app/state"
	"github.com/darn/darn/internal/author"
	"github.com/darn/darn/internal/author/draft"
	"github.com/darn/darn/internal/llm"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/settings"
	"github.com/darn/darn/internal/spec"
)

// The folders of a project.
const (
	specsDir   = spec.DefaultFolder
	reportsDir = "reports"
	triageDir  = "triage"
)

// Workspace works on one project.
type Workspace struct {
	// Dir is the project's folder, against which relative paths are resolved.
	Dir string
	// Env is the environment, with the project's .env beneath it.
	Env settings.Env
	// Options apply to every pass. The workspace sets their Env, Reset and ReportDir itself.
	Options run.Options
	// Reset is a shell command that puts the app's data back before each pass.
	Reset string
	// ResetDir is where Reset runs, if not in Dir.
	ResetDir string
	// Project is the folder of the user's own test project. Code for that folder follows its conventions.
	Project string
	// Headed shows the browser of generated code.
	Headed bool
	// Model is nil when none is configured. It connects on first use, and a plain run never uses it.
	Model llm.Model
	// AI lets a run use the model, for steps that the grammar cannot read, heals and diagnoses.
	AI bool
	// NoDiagnosis keeps the model from being asked why a scenario failed.
	NoDiagnosis bool
	// MaxSteps bounds the model's turns for one scenario or Explore step. Zero means 20.
	MaxSteps int
	// Flags are the command-line flags to repeat in the command that a report gives for running a scenario again.
	Flags []string
	// Announce, if set, is told of each stage as it begins.
	Announce func(Stage)
}

// Stage is one part of an operation, such as a pass over the scenarios.
type Stage struct {
	Title string
	// URLs are the apps that it works on.
	URLs []string
}

func (a *Workspace) announce(title string, urls ...string) {
	if a.Announce != nil {
		a.Announce(Stage{title, urls})
	}
}

func (a *Workspace) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(a.Dir, name)
}

// selected reports whether the user asked for a scenario.
func selected(options run.Options, s *plan.Spec, scenario *plan.Scenario) bool {
	return options.Select == nil || options.Select(s, scenario)
}

// inProject gives options the project's environment, reset command and folder of reports.
func (a *Workspace) inProject(options run.Options) run.Options {
	if options.Env == nil {
		options.Env = a.Env.Lookup
	}
	if a.Reset != "" {
		options.Reset = a.reset
	}
	options.ReportDir = a.path(reportsDir)
	return options
}

// State is what darn remembers of the project on this machine.
func (a *Workspace) State() state.Store {
	return state.Store{Project: a.Dir, Redactor: a.Options.Redactor}
}

// project returns what package draft needs to know of the workspace.
func (a *Workspace) project() draft.Project {
	return draft.Project{Dir: a.Dir, SpecsDir: a.path(specsDir), URL: a.Options.URL, Env: a.Env, Redactor: a.Options.Redactor}
}

// pass performs the chosen scenarios once.
func (a *Workspace) pass(ctx context.Context, title string, specs []*plan.Spec, options run.Options) (plan.Report, error) {
	var urls []string
	chosen := false
	for _, s := range specs {
		for i := range s.Scenarios {
			if !selected(options, s, &s.Scenarios[i]) {
				continue
			}
			chosen = true
			if url := appURL(options.URL, s); url != "" && !slices.Contains(urls, url) {
				urls = append(urls, url)
			}
		}
	}
	if !chosen {
		return plan.NewReport(nil), &plan.InputError{Message: "no scenario matches --test and --tag", Hint: "Leave them out to run every scenario."}
	}
	options = a.inProject(options)
	if err := a.setUpModelSteps(specs, &options); err != nil {
		return plan.NewReport(nil), err
	}
	a.announce(title, urls...)
	if a.AI && options.Chooser == nil {
		options = a.withModelHelp(options)
	}
	report, err := run.Specs(ctx, specs, options)
	a.annotate(report.Tests, specs, options)
	if options.KeepPageText && !a.NoDiagnosis && err == nil && !report.Interrupted {
		author.Diagnoser{Model: a.Model, Redactor: options.Redactor, Announce: a.announce, Observe: options.Observe}.Diagnose(ctx, report.Tests)
	}
	a.ReportModelUse(&report)
	return report, err
}

// appURL is the URL that a spec runs on.
func appURL(given string, s *plan.Spec) string {
	if given != "" {
		return given
	}
	return s.Settings.URL
}
