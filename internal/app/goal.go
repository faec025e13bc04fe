package app

import (
	"cmp"
	"context"
	"time"

	"github.com/darn/darn/internal/author"
	"github.com/darn/darn/internal/author/draft"
	"github.com/darn/darn/internal/plan"
)

// planGoal has the planner turn a goal into scenarios, and saves those that passed.
func (a *Workspace) planGoal(ctx context.Context, d *draft.Draft, request PlanRequest, result *Result) error {
	started := time.Now()
	// The goal now has ${NAME} in place of each password, so .env gets them before anything can fail.
	if err := a.keepSecrets(d.Secrets, result); err != nil {
		return err
	}
	options := a.draftOptions(d)
	planner := &author.Planner{Draft: d, Specialist: a.specialist(), Explore: request.Explore, Options: a.inProject(options), Announce: a.announce}
	if options.Frozen = true; request.Verify {
		planner.Replay = func(ctx context.Context, s *plan.Spec) (plan.Report, error) {
			return a.pass(ctx, "Replaying it in a fresh context", []*plan.Spec{s}, options)
		}
	}
	tests, err := planner.Plan(ctx)
	result.Report = plan.NewReport(tests)
	result.URL, result.DurationMS = d.URL, time.Since(started).Milliseconds()
	a.explainRepeat([]*plan.Spec{{Scenarios: planner.Unrepeatable}}, result)
	a.triage(result)
	if len(planner.Verified) == 0 {
		result.note("No spec was saved.")
		return err
	}
	final, failed := d.Compose(planner.Verified)
	if failed == nil {
		failed = a.saveDraft(d, final, result)
	}
	if a.Model == nil {
		result.note("With no model, the checks come from the form's structure and from what the app did just now. Read them over.")
	}
	if err = cmp.Or(err, failed); err != nil || result.ExitCode() != plan.ExitOK {
		return err
	}
	return a.generateFor(ctx, d, final, request, result)
}
