package scheduling

import (
	"context"
	"errors"
	"fmt"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/plan"
)

// maxLostNodes stops a scenario that itself kills browsers from taking down a whole Grid.
const maxLostNodes = 2

// attemptOnLiveNode runs a scenario, and starts it again if the Selenium Grid node that it ran on died. That says
// nothing about the app, so it uses up no retry.
func (r *scheduler) attemptOnLiveNode(ctx context.Context, j *job) plan.Test {
	var warnings []string
	for {
		j.CloseErr = nil
		test := r.runner.Play(ctx, j.Job)
		lost := test.Status == plan.Failed && ctx.Err() == nil && errors.Is(j.CloseErr, browser.ErrNodeLost)
		if lost && len(warnings) < maxLostNodes {
			warnings = append(warnings, fmt.Sprintf("it was run again elsewhere, because %v", j.CloseErr))
			continue
		}
		if lost {
			test.Cause, test.Failure.Cause, test.Failure.Message = plan.CauseEnvironment, plan.CauseEnvironment, j.CloseErr.Error()
		}
		if len(warnings) > 0 {
			test.Attempts, test.Warnings = len(warnings)+1, append(warnings, test.Warnings...)
		}
		return test
	}
}
