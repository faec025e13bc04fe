package app

import (
	"context"
	"slices"

	"github.com/darn/darn/internal/app/mend"
	"github.com/darn/darn/internal/plan"
)

// HealRequest says what to heal.
type HealRequest struct {
	// Paths are specs and folders of them; none means specs/.
	Paths []string
	// DryRun finds and proves the repairs, and changes no spec or plan.
	DryRun bool
	// Verify proves the repairs before they are written.
	Verify bool
	// Accept are the codes given to --accept. Each picks a candidate that a refused heal listed.
	Accept []string
}

// Heal runs specs and makes their heals permanent. Each spec is mended whole or
// not at all: if any of its scenarios fails, in the run or in the proof, its
// files stay as they were.
func (a *Workspace) Heal(ctx context.Context, request HealRequest) (*Result, error) {
	result := NewResult()
	specs, err := a.load(request.Paths)
	if err != nil {
		return result, err
	}
	options := a.withModelHelp(a.Options)
	options.Retries, options.Accept, options.KeepBaselines = 0, request.Accept, true
	if err := result.setReport(a.pass(ctx, "Looking for what has changed", specs, options)); err != nil || result.Interrupted {
		return result, err
	}
	noteUnusedCodes(request.Accept, result)
	mendings, err := a.mendAll(specs, request.DryRun, result)
	if err != nil {
		return result, err
	}
	if request.Verify && len(mendings) > 0 {
		if mendings, err = a.prove(ctx, mendings, result); err != nil || result.Interrupted {
			return result, err
		}
	}
	for _, m := range mendings {
		if err := a.keepRepairs(m, request.DryRun, result); err != nil {
			return result, err
		}
	}
	if !request.DryRun {
		a.triage(result)
	}
	switch {
	case len(mendings) == 0 && result.ExitCode() == plan.ExitOK:
		result.note("Nothing needed healing.")
	case len(mendings) > 0 && request.DryRun:
		result.note("Nothing was written. Leave out --dry-run to keep these repairs.")
	case len(mendings) > 0 && !request.Verify:
		result.note("These repairs were not proved by a re-run.")
	}
	return result, nil
}

// mendAll works out the repairs of each spec that passed with heals. A spec that passed without any only has its
// plan saved.
func (a *Workspace) mendAll(specs []*plan.Spec, dryRun bool, result *Result) (mendings []*mend.Mending, err error) {
	for _, s := range specs {
		tests := result.TestsOf(s)
		healed := slices.ContainsFunc(tests, func(test plan.Test) bool { return len(test.Heals()) > 0 })
		switch {
		case slices.ContainsFunc(tests, didNotPass):
			if healed {
				result.note("%s was left as it was: a repair is written only when the spec's scenarios pass. To repair only some, choose them with --test.", s.Path)
			}
		case healed:
			if m, err := mend.New(s, tests); err != nil {
				result.refuse("The repair of %s was refused: %v.", s.Path, err)
			} else {
				mendings = append(mendings, m)
			}
		case !dryRun:
			if err := a.save(s, result); err != nil {
				return nil, err
			}
		}
	}
	return mendings, nil
}

// keepRepairs reports a spec's repairs and, unless this is a dry run, writes them.
func (a *Workspace) keepRepairs(m *mend.Mending, dryRun bool, result *Result) error {
	changes, err := m.Changes()
	if err != nil {
		return err
	}
	if result.Changes, result.Notes = append(result.Changes, changes...), append(result.Notes, m.Notes...); dryRun {
		return nil
	}
	if err := m.Write(); err != nil {
		return err
	}
	for _, change := range changes {
		result.wrote(change.Path)
	}
	a.State().RememberURL(m.After.Path, appURL(a.Options.URL, m.After), true)
	return nil
}

func noteUnusedCodes(codes []string, result *Result) {
	for _, code := range codes {
		used := func(test plan.Test) bool {
			return slices.ContainsFunc(test.Heals(), func(heal plan.Heal) bool { return heal.Accepted == code })
		}
		if !slices.ContainsFunc(result.Tests, used) {
			result.note("No candidate has the code %q. A code is shown in brackets when a heal is refused, and lasts while the page stays as it is.", code)
		}
	}
}

func didNotPass(test plan.Test) bool { return !test.Status.Green() && test.Status != plan.Skipped }

// prove replays, with healing off, every scenario that uses a repaired element, even one that --test left out. It
// returns the mendings whose scenarios all passed.
func (a *Workspace) prove(ctx context.Context, mendings []*mend.Mending, result *Result) ([]*mend.Mending, error) {
	var specs []*plan.Spec
	affected := map[[2]string]bool{}
	for _, m := range mendings {
		specs = append(specs, m.After)
		for _, name := range m.Affected {
			affected[[2]string{m.After.Path, name}] = true
		}
	}
	options := a.Options
	options.Frozen, options.Retries = true, 0
	options.Select = func(s *plan.Spec, scenario *plan.Scenario) bool { return affected[[2]string{s.Path, scenario.Name}] }
	proof, err := a.pass(ctx, "Proving the repairs", specs, options)
	if result.Interrupted = proof.Interrupted; err != nil || proof.Interrupted {
		return nil, err
	}
	var held []*mend.Mending
	var failed []*plan.Spec
	tests := slices.Clone(result.Tests)
	for _, m := range mendings {
		proved := proof.TestsOf(m.After)
		if len(proved) >= len(m.Affected) && !slices.ContainsFunc(proved, didNotPass) {
			held = append(held, m)
			continue
		}
		failed = append(failed, m.After)
		result.note("%s was left as it was: its repairs did not hold in a clean re-run.", m.After.Path)
		for _, test := range proved {
			at := slices.IndexFunc(tests, func(first plan.Test) bool { return first.Spec == test.Spec && first.Name == test.Name })
			if at < 0 {
				tests = append(tests, test)
			} else if didNotPass(test) {
				tests[at] = test
			}
		}
	}
	report := plan.NewReport(tests)
	report.URL, report.DurationMS = result.URL, result.DurationMS+proof.DurationMS
	result.Report = report
	if len(failed) > 0 && report.ExitCode() == plan.ExitOK {
		result.refuse("Not every scenario that uses a repaired element was run again.")
	}
	a.explainRepeat(failed, result)
	return held, nil
}
