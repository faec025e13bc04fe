package scenario

import (
	"context"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"time"

	"github.com/darn/darn/internal/plan"
)

// noteStep adds a finished step to the trace. Its DOM is saved only if a screenshot was just taken, for the trace or
// for a failure, since that shows that the page still responds.
func (s *Attempt) noteStep(ctx context.Context, result plan.StepResult, started time.Time) {
	s.trace.Step(result, started)
	if result.Trace != "" || result.Error != "" && result.Screenshot != "" {
		s.trace.Snapshot(ctx, s.Tabs.Current)
	}
}

// saveTrace writes the trace of a scenario that failed, or of any under Options.Trace.
func (s *Attempt) saveTrace(test *plan.Test) {
	if s.ReportDir == "" || s.Tabs.Current == nil || !s.Trace && test.Failure == nil {
		return
	}
	// The outcome is part of the name, so that a retry which passes does not overwrite the trace of the failure.
	digest := sha256.Sum256(fmt.Appendln(nil, s.Job.Spec.Path, s.Scenario.Name, test.Failure == nil))
	path := filepath.Join(s.ReportDir, "trace", fmt.Sprintf("%x.json.gz", digest[:6]))
	if err := s.trace.Save(path, s.Tabs.Used, s.Redactor); err != nil {
		test.Warnings = append(test.Warnings, "the trace could not be written: "+err.Error())
		return
	}
	test.Trace = path
}
