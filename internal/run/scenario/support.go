package scenario

import (
	"fmt"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/steps"
)

// backendProblem says so if the run's back end cannot perform an action, or one that is nested in it.
func (r *Runner) backendProblem(step plan.Step, action plan.Action) (message, hint string) {
	if only := steps.SupportOf(action); only.Backends != nil && !only.HasBackend(r.Driver.Backend()) {
		return fmt.Sprintf("the %s back end cannot do “%s”", r.Driver.Backend(), r.Redactor.Redact(step.Text)),
			fmt.Sprintf("Run it with --backend %s.", strings.Join(only.Backends, " or "))
	}
	inner := slices.Concat(action.Or, action.Fields)
	if action.Until != nil {
		inner = append(inner, *action.Until)
	}
	if action.If != nil && action.If.Claim != nil {
		inner = append(inner, *action.If.Claim)
	}
	for _, one := range inner {
		if message, hint = r.backendProblem(step, one); message != "" {
			break
		}
	}
	return message, hint
}
