package input

import (
	"context"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
)

// Evaluate runs a suite's own script once, on a page that is ready for it.
func (in *Actor) Evaluate(ctx context.Context, source string) (any, error) {
	if err := in.Wait.Until(ctx, func() error { return in.Wait.Ready(ctx, nil, "") }); err != nil {
		return nil, err
	}
	var reply struct {
		Value any
		Error string
	}
	in.page().MarkAction(true)
	if err := fault.AfterInput(in.page().CallMain(ctx, "evaluateScript", source, &reply)); err != nil {
		return nil, err
	}
	if reply.Error != "" {
		return nil, fault.New(plan.CauseApp, "the script failed: %s", reply.Error)
	}
	return reply.Value, fault.AfterInput(in.page().CallMain(ctx, "turn", nil, nil))
}
