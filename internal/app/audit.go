package app

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/darn/darn/internal/audit"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/report"
	"github.com/darn/darn/internal/report/html"
)

// Audit runs specs, and then replays each scenario that passed against an app that is broken in one small way (a
// sabotage). It fails if a scenario still passes. It changes no spec, plan or history.
func (a *Workspace) Audit(ctx context.Context, paths []string) (*Result, error) {
	result, started := NewResult(), time.Now()
	specs, err := a.load(paths)
	if err != nil {
		return result, err
	}
	restores := "No reset command is set, so only clean-up steps put it back."
	if a.Reset != "" {
		restores = "The reset command runs before each replay."
	}
	a.announce("An audit replays each passing scenario many times, and each replay may change the app's data. " + restores)
	if err := result.setReport(a.pass(ctx, "Running the scenarios as they are", specs, a.Options)); err != nil || result.Interrupted {
		return result, err
	}
	bySpec := make([][]plan.AuditedScenario, len(specs))
	group, working := errgroup.WithContext(ctx)
	// With a reset command, specs take turns: one's reset would wipe the data that another is using.
	if group.SetLimit(max(a.Options.Workers, 1)); a.Reset != "" {
		group.SetLimit(1)
	}
	for i, s := range specs {
		group.Go(func() (err error) {
			bySpec[i], err = a.auditSpec(working, s, result.TestsOf(s))
			return err
		})
	}
	err = group.Wait()
	result.Audit = report.Rewrite(plan.NewAudit(slices.Concat(bySpec...)), a.Options.Redactor.Redact)
	result.DurationMS, result.Interrupted = time.Since(started).Milliseconds(), ctx.Err() != nil
	switch {
	case result.Audit.Survived > 0:
		result.Refused, result.OverallStatus = true, "FAIL"
	case result.Audit.Caught == 0 && err == nil && result.ExitCode() == plan.ExitOK:
		result.refuse("No sabotage could be judged, so the audit shows nothing.")
	}
	a.writeAudit(result)
	return result, err
}

// auditSpec audits one spec's scenarios. On an error it also returns those that it has finished.
func (a *Workspace) auditSpec(ctx context.Context, s *plan.Spec, tests []plan.Test) (all []plan.AuditedScenario, err error) {
	auditor := audit.Auditor{Spec: s.WithGrounded(tests), Options: a.inProject(a.Options), Announce: func(scenario string, sabotages int) {
		a.announce(fmt.Sprintf("Breaking the app in %s under: %s", report.Count(sabotages, "way"), scenario))
	}}
	for _, test := range tests {
		audited := plan.AuditedScenario{Name: test.Name, Spec: test.Spec, Line: test.Line, Sabotages: []plan.Sabotage{}, NotAudited: "It does not pass as it is."}
		at := slices.IndexFunc(s.Scenarios, func(scenario plan.Scenario) bool { return scenario.Name == test.Name })
		switch {
		case test.Status == plan.Skipped:
			audited.NotAudited = "It was skipped: " + cmp.Or(test.SkipReason, "no reason is given") + "."
		case test.Status.Green() && at >= 0:
			audited, err = auditor.Audit(ctx, &auditor.Spec.Scenarios[at])
		}
		if err != nil {
			audited.NotAudited = "The audit was cut short here."
			return append(all, audited), err
		}
		all = append(all, audited)
	}
	return all, nil
}

// writeAudit writes audit.json and audit.html. They are separate from a run's reports, since in an audit a
// scenario that passes is the bad outcome.
func (a *Workspace) writeAudit(result *Result) {
	data, dataErr := json.MarshalIndent(struct {
		Version int `json:"version"`
		*plan.Audit
	}{1, result.Audit}, "", "  ")
	page, pageErr := html.RenderAudit(html.AuditPage{Audit: *result.Audit, URL: result.URL, DurationMS: result.DurationMS, FinishedAt: time.Now()})
	if err := errors.Join(dataErr, pageErr, a.saveReport("audit.json", append(data, '\n'), result), a.saveReport("audit.html", page, result)); err != nil {
		result.note("The audit's reports could not be written: %v", err)
		return
	}
	result.HTMLReport = a.reportPath("audit.html")
}
