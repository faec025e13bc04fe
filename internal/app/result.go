package app

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/darn/darn/internal/export"
	"github.com/darn/darn/internal/plan"
)

// Result is what an operation did. An operation that returns an error still returns what it had done by then.
type Result struct {
	// Report is that of the pass that decided the outcome.
	plan.Report
	// Written lists the specs, plans and other files that were saved.
	Written []string `json:"written,omitempty"`
	// Triage lists the bug reports.
	Triage []string `json:"triage,omitempty"`
	// HTMLReport is the path of the report for people.
	HTMLReport string `json:"report,omitempty"`
	// Changes are the repairs, as changes to files.
	Changes []plan.Change `json:"changes,omitempty"`
	// Pictures are those that were approved, or that wait for it.
	Pictures []plan.Picture `json:"pictures,omitempty"`
	// Code is the generated project.
	Code *Code `json:"code,omitempty"`
	// Audit is what came of breaking the app.
	Audit *plan.Audit `json:"audit,omitempty"`
	// Notes tell the user what was not done, and what to do about it.
	Notes []string `json:"notes,omitempty"`
	// Refused is true when the operation failed although no scenario did.
	Refused bool `json:"-"`
}

// NewResult returns the result of doing nothing.
func NewResult() *Result { return &Result{Report: plan.NewReport(nil)} }

// ExitCode is the report's, unless the operation failed for a reason of its own.
func (r *Result) ExitCode() int {
	code := r.Report.ExitCode()
	if r.Refused && code != plan.ExitInterrupted {
		return plan.ExitFailed
	}
	return code
}

func (r *Result) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

func (r *Result) refuse(format string, args ...any) {
	r.Refused, r.OverallStatus = true, "FAIL"
	r.note(format, args...)
}

// setReport makes a pass's report the result's, unless the pass never began. It returns err, so that a call to
// pass can be its argument.
func (r *Result) setReport(report plan.Report, err error) error {
	if report.Agent != "" {
		r.Report = report
		r.noteBaselines()
	}
	return err
}

// add joins another instruction's result to this one.
func (r *Result) add(other *Result) {
	report := plan.NewReport(append(r.Tests, other.Tests...))
	report.URL, report.DurationMS, report.Interrupted = cmp.Or(r.URL, other.URL), r.DurationMS+other.DurationMS, other.Interrupted
	r.Report, r.Refused = report, r.Refused || other.Refused
	r.Triage, r.Notes = append(r.Triage, other.Triage...), append(r.Notes, other.Notes...)
	r.wrote(other.Written...)
	if r.Refused {
		r.OverallStatus = "FAIL"
	}
	if r.Code == nil || other.Code == nil {
		r.Code = cmp.Or(r.Code, other.Code)
		return
	}
	// All the code goes into one project, which gets the worse of the two statuses.
	tests := append(r.Code.Tests, other.Code.Tests...)
	if r.Code.Status == export.Passed || other.Code.Status == export.Failed {
		r.Code = other.Code
	}
	r.Code.Tests = tests
}

// wrote notes files that were saved, each once.
func (r *Result) wrote(paths ...string) {
	for _, path := range paths {
		if !slices.Contains(r.Written, path) {
			r.Written = append(r.Written, path)
		}
	}
}
