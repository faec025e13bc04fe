package app

import (
	"bytes"
	"context"
	"errors"
	"os"
	"slices"

	"github.com/darn/darn/internal/app/mend"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/report"
)

// RunRequest says what to run.
type RunRequest struct {
	// Paths are specs and folders of them; none means specs/.
	Paths []string
	// FailOnHeal makes any heal a failure of the run.
	FailOnHeal bool
	// LastFailed runs only the scenarios that failed when they last ran.
	LastFailed bool
	// ChangedSince, a git commit, runs only the specs that differ from it.
	ChangedSince string
	// Pin replaces Explore steps in their specs by the steps that the model performed for them.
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
	if since := request.ChangedSince; since != "" {
		if specs, err = a.changedSince(ctx, since, specs); err != nil {
			return result, err
		} else if len(specs) == 0 {
			result.note("No spec has changed since %s, so nothing was run.", since)
			return result, nil
		}
	}
	for _, s := range specs {
		result.Notes = append(result.Notes, s.Notes...)
	}
	options, err := a.optionsFromHistory(ctx, specs, request.LastFailed, result)
	if err != nil {
		return result, err
	}
	if chosen := options.Select; chosen != nil {
		options.Select = func(s *plan.Spec, scenario *plan.Scenario) bool { return isUnreadable(scenario) || chosen(s, scenario) }
	}
	if err := result.setReport(a.pass(ctx, "Running", specs, options)); err != nil {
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
			failures = append(failures, pin(s, result))
		}
	}
	return result, errors.Join(failures...)
}

// save brings a spec's plan up to date with the scenarios that passed, and notes
// the URL that they passed on.
func (a *Workspace) save(s *plan.Spec, result *Result) error {
	var passed []plan.Scenario
	grounded := false
	for _, test := range result.TestsOf(s) {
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
	a.State().RememberURL(s.Path, appURL(a.Options.URL, s), grounded)
	return nil
}

// pin calls mend.Pin, and adds what it changed to the result.
func pin(s *plan.Spec, result *Result) error {
	pinning, err := mend.Pin(s, result.TestsOf(s))
	result.Changes, result.Notes = append(result.Changes, pinning.Changes...), append(result.Notes, pinning.Notes...)
	if len(pinning.Changes) > 0 {
		result.wrote(s.Path, plan.PathFor(s.Path))
	}
	return err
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
