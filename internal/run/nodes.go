package run

import (
	"context"
	"errors"
	"fmt"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/plan"
)

// maxLostNodes stops a scenario that itself kills browsers from taking down a whole Grid.
const maxLostNodes = 2

// attemptOnLiveNode runs a scenario, and again from its start if its node died
// under it. Such a try says nothing of the app, so it uses up no retry.
func (r *runner) attemptOnLiveNode(ctx context.Context, j *job) plan.Test {
	var warnings []string
	for {
		j.closeErr = nil
		test := r.attempt(ctx, j)
		lost := test.Status == plan.Failed && ctx.Err() == nil && errors.Is(j.closeErr, browser.ErrNodeLost)
		if lost && len(warnings) < maxLostNodes {
			warnings = append(warnings, fmt.Sprintf("it was run again elsewhere, because %v", j.closeErr))
			continue
		}
		if lost {
			test.Cause, test.Failure.Cause, test.Failure.Message = plan.CauseEnvironment, plan.CauseEnvironment, j.closeErr.Error()
		}
		if len(warnings) > 0 {
			test.Attempts, test.Warnings = len(warnings)+1, append(warnings, test.Warnings...)
		}
		return test
	}
}
