package app

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/report"
)

// Result is what an operation did. It is worth showing even beside an error.
type Result struct {
	// Report is that of the pass that decided the outcome.
	plan.Report
	// Written lists the specs, plans and other files that were saved.
	Written []string `json:"written,omitempty"`
	// Triage lists the bug reports.
	Triage []string `json:"triage,omitempty"`
	// HTMLReport is the path of the report for people.
	HTMLReport string `json:"report,omitempty"`
	// Changes are the repairs, as changes to files.
	Changes []Change `json:"changes,omitempty"`
	// Code is the generated project.
	Code *Code `json:"code,omitempty"`
	// Notes tell the user what was not done, and what to do about it.
	Notes []string `json:"notes,omitempty"`
	// Refused is true when the operation failed although no scenario did.
	Refused bool `json:"-"`
}

// NewResult returns the result of doing nothing.
func NewResult() *Result { return &Result{Report: plan.NewReport(nil)} }

// ExitCode is the report's, unless the operation failed for a reason of its own.
func (r *Result) ExitCode() int {
	code := r.Report.ExitCode()
	if r.Refused && code != plan.ExitInterrupted {
		return plan.ExitFailed
	}
	return code
}

func (r *Result) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

func (r *Result) refuse(format string, args ...any) {
	r.Refused, r.OverallStatus = true, "FAIL"
	r.note(format, args...)
}

// take makes a pass the deciding one, and passes on its error.
func (r *Result) take(report plan.Report, err error) error {
	if report.Agent != "" {
		r.Report = report
	}
	return err
}

// RunRequest says what to run.
type RunRequest struct {
	// Paths are specs and folders of them; none means specs/.
	Paths []string
	// FailOnHeal makes any heal a failure of the run.
	FailOnHeal bool
	// LastFailed runs only the scenarios that failed when they last ran.
	LastFailed bool
	// Pin writes what Explore steps came to into their specs.
	Pin bool
}

// Run performs specs, saves the steps that it grounded in scenarios that passed,
// and writes a bug report for each failure of the app.
func (a *Workspace) Run(ctx context.Context, request RunRequest) (*Result, error) {
	result := NewResult()
	specs, err := a.load(request.Paths)
	if err != nil {
		return result, err
	}
	options, err := a.informed(ctx, specs, request.LastFailed, result)
	if err != nil {
		return result, err
	}
	if err := result.take(a.pass(ctx, "Running", specs, options)); err != nil {
		return result, err
	}
	if request.FailOnHeal && result.HealedTests > 0 {
		result.refuse("A scenario passed only by healing, which --fail-on-heal forbids.")
	}
	a.triage(result)
	a.authorExplored(specs, result)
	if a.Options.Frozen {
		return result, nil
	}
	var failures []error
	for _, s := range specs {
		if failures = append(failures, a.save(s, result)); request.Pin {
			failures = append(failures, a.pin(s, result))
		}
	}
	return result, errors.Join(failures...)
}

// save brings a spec's plan up to date with the scenarios that passed, and notes
// the URL that they passed on.
func (a *Workspace) save(s *plan.Spec, result *Result) error {
	var passed []plan.Scenario
	grounded := false
	for _, test := range testsOf(result.Report, s) {
		at := slices.IndexFunc(s.Scenarios, func(scenario plan.Scenario) bool { return scenario.Name == test.Name })
		switch {
		case test.Grounded != nil:
			passed, grounded = append(passed, *test.Grounded), true
		case test.Status.Green() && at >= 0 && s.Scenarios[at].Recorded():
			// Nothing is new, but a step may have been deleted.
			passed = append(passed, s.Scenarios[at])
		}
	}
	if len(passed) == 0 {
		return nil
	}
	path := plan.PathFor(s.Path)
	before, _ := os.ReadFile(path)
	if err := plan.Save(s, passed); err != nil {
		return err
	}
	if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
		result.Written = append(result.Written, path)
	}
	a.rememberURL(s.Path, appURL(a.Options.URL, s), grounded)
	return nil
}

// triage writes a bug report for each failure that is the app's.
func (a *Workspace) triage(result *Result) {
	for _, test := range result.Tests {
		if test.Status != plan.Failed || test.Cause != plan.CauseApp {
			continue
		}
		if path, err := report.Triage(a.path(triageDir), test); err != nil {
			result.note("The bug report for %q could not be written: %v", test.Name, err)
		} else {
			result.Triage = append(result.Triage, path)
		}
	}
}
