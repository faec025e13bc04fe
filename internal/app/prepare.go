package app

import "context"

// Prepare readies the project for a pass that another runner performs: it
// announces the pass, makes .darn/ and puts the app's data back.
func (a *Workspace) Prepare(ctx context.Context, title string) error {
	a.announce(title)
	// A project that cannot be written to can still be run.
	_ = a.makeStateDir()
	if a.Reset == "" {
		return nil
	}
	return a.reset(ctx)
}
