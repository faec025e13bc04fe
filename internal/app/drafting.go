package app

import (
	"context"

	"github.com/darn/darn/internal/author/draft"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
)

// Drafting is a spec that a person is writing on a live page. It gives package app/live the few parts of the
// Workspace that it needs.
type Drafting struct {
	*draft.Draft
	workspace *Workspace
}

// NewDrafting begins an empty draft for the app at the workspace's URL.
func NewDrafting(a *Workspace) (*Drafting, error) {
	d, err := draft.New(a.project())
	d.URL = a.Options.URL
	return &Drafting{d, a}, err
}

// Path resolves a path against the project's folder.
func (d *Drafting) Path(name string) string { return d.workspace.path(name) }

// Options returns the options for performing the draft's steps. Their Env also finds secrets that are added to the
// draft later.
func (d *Drafting) Options() run.Options {
	return d.workspace.inProject(d.workspace.draftOptions(d.Draft))
}

// KeepSecrets adds the draft's secrets to the project's .env.
func (d *Drafting) KeepSecrets(result *Result) error {
	return d.workspace.keepSecrets(d.Secrets, result)
}

// Replay performs a saved spec in a fresh context, and saves its plan if it passes. A failure
// files no bug report, since the steps are new.
func (d *Drafting) Replay(ctx context.Context, saved *plan.Spec, result *Result) error {
	a, specs := d.workspace, []*plan.Spec{saved}
	if err := result.setReport(a.pass(ctx, "Replaying the steps in a fresh context", specs, a.draftOptions(d.Draft))); err != nil {
		return err
	}
	if result.ExitCode() == plan.ExitFailed {
		a.explainRepeat(specs, result)
	}
	return a.save(saved, result)
}
