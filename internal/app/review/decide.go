package review

import (
	"context"
	"fmt"
	"slices"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/spec"
)

// Accept makes an item's change permanent, as darn heal and darn approve do. code is that of the
// chosen candidate, for a refusal. If nothing was written, the error says why.
func Accept(ctx context.Context, workspace *app.Workspace, item Item, code string) (*app.Result, error) {
	chosen := code != "" && slices.ContainsFunc(item.Candidates, func(c Candidate) bool { return c.Code == code })
	if !item.Acceptable && !chosen {
		return nil, &plan.InputError{Message: "this cannot be accepted as it is", Hint: "Edit the step."}
	}
	if _, inside := disk.Inside(workspace.Dir, item.File); !inside {
		return nil, &plan.InputError{File: item.File, Message: "it is outside this project"}
	}
	switch item.Kind {
	case Picture:
		return workspace.Approve(app.ApproveRequest{Which: []string{item.File}})
	case Text:
		return &app.Result{Written: []string{item.File}}, rewrite(item)
	}
	request, only := app.HealRequest{Paths: []string{item.spec}, Verify: true}, *workspace
	if chosen {
		request.Accept = []string{code}
	}
	only.Options.Select = func(_ *plan.Spec, scenario *plan.Scenario) bool { return scenario.Name == item.Title }
	result, err := only.Heal(ctx, request)
	if err != nil || len(result.Changes) > 0 || result.ExitCode() == plan.ExitOK {
		return result, err
	}
	for _, test := range result.Tests {
		if f := test.Failure; f != nil {
			return result, fmt.Errorf("nothing was saved, because %q failed on line %d: %s", test.Name, f.Line, f.Message)
		}
	}
	return result, fmt.Errorf("nothing was saved: %s", append(result.Notes, "the run was stopped")[0])
}

// rewrite puts the reworded step into its spec, unless that step has changed since it was listed.
func rewrite(item Item) error {
	unlock, err := disk.Lock(item.File)
	if err != nil {
		return err
	}
	defer unlock()
	if written, err := spec.StepTexts(item.File); err != nil || written[item.Line] != item.written {
		return &plan.InputError{File: item.File, Message: "it has just changed, so nothing was written"}
	}
	data, err := spec.Rewrite(item.File, map[int]string{item.Line: item.reworded})
	if err != nil {
		return err
	}
	return disk.Write(item.File, data, 0o644)
}

// Reject discards a picture that waits for approval. For any other item there is nothing to undo.
func Reject(workspace *app.Workspace, item Item) error {
	if item.Kind != Picture {
		return nil
	}
	return workspace.Decline(item.File)
}
