package run

import (
	"context"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
)

// traceStep saves a picture of the page after the scenario's nth step, and returns its
// path. A picture that cannot be had is left out: it has no bearing on the verdict.
func (s *scene) traceStep(ctx context.Context, step *plan.Step, n int) string {
	if !s.Trace || s.ReportDir == "" || s.page == nil || !slices.ContainsFunc(step.Actions, plan.Action.NeedsPage) {
		return ""
	}
	a := s.newAct(&plan.Action{Verb: plan.Screenshot}, step, &plan.StepResult{})
	a.limit = evidenceLimit
	// Secrets are covered in one document, so a page that is being left must not be pictured.
	if a.until(ctx, func() error { _, _, err := a.area(ctx, nil); return err }) != nil {
		return ""
	}
	before, _ := a.page.where(ctx)
	picture, err := a.picture(ctx)
	if after, _ := a.page.where(ctx); err != nil || after.URL != before.URL || a.page.tab.Activity().Navigating {
		return ""
	}
	digest := sha256.Sum256([]byte(s.job.spec.Path + "\n" + s.scenario.Name))
	path := filepath.Join(s.ReportDir, "trace", fmt.Sprintf("%x-%d.png", digest[:6], n))
	if disk.WriteUnsynced(path, picture, 0o644) != nil {
		return ""
	}
	return path
}
