package run

import (
	"context"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/scenario"
)

// Guide performs the steps that need a model. Goals and claims are passed as templates, with {name} and ${NAME}
// unexpanded. An error that is a *plan.Failure is the step's verdict. Any other error is blamed on the environment.
type Guide interface {
	// Explore performs steps towards a goal.
	Explore(ctx context.Context, live *Live, goal string) error
	// Judge returns its reason if the claim is true of the page.
	Judge(ctx context.Context, live *Live, claim string) (reason string, err error)
	// Reword writes a claim as checks that darn can make, without a look at the page. It returns none if there are none.
	Reword(ctx context.Context, claim string) ([]plan.Action, error)
}

// Addresses lists the URLs that a text names.
func Addresses(text string) []string { return scenario.Addresses(text) }

// liveGuide adapts a Guide to package scenario, which cannot import this one. It wraps the running attempt in a Live,
// so that the Guide works in the scenario's own page, with its cookies and variables.
type liveGuide struct{ guide Guide }

func (g liveGuide) Reword(ctx context.Context, claim string) ([]plan.Action, error) {
	return g.guide.Reword(ctx, claim)
}

func (g liveGuide) Explore(ctx context.Context, attempt *scenario.Attempt, goal string) ([]plan.Step, error) {
	live := newLive(attempt, func() {})
	err := g.guide.Explore(ctx, live, goal)
	return live.steps, err
}

func (g liveGuide) Judge(ctx context.Context, attempt *scenario.Attempt, claim string) (string, error) {
	return g.guide.Judge(ctx, newLive(attempt, func() {}), claim)
}

// SnapshotOf lets a hook read the settled page of the scenario that it is called for.
func SnapshotOf(ctx context.Context, attempt *scenario.Attempt) (*Snapshot, error) {
	return newLive(attempt, func() {}).Snapshot(ctx)
}
