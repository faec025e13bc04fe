package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/report"
	"github.com/darn/darn/internal/report/ci"
	"github.com/darn/darn/internal/report/html"
)

// The files under reports/.
const (
	pageFile     = "report.html"
	resultFile   = "test_report.json"
	recoveryFile = "failure_recovery_report.json"
	junitFile    = "junit.xml"
)

// ReportPath is where the HTML report is written.
func (a *Workspace) ReportPath() string { return a.reportPath(pageFile) }

// ResultPath is where the last run's result is written.
func (a *Workspace) ResultPath() string { return filepath.Join(a.path(reportsDir), resultFile) }

// Publish adds an operation's result to the history, writes its reports, and returns
// what they hold. failure is the operation's error. It works after an interrupt too.
// What cannot be written becomes a note, and never changes the verdict.
func (a *Workspace) Publish(ctx context.Context, result *Result, failure error) ci.Run {
	run := ci.Run{Report: result.Report, FinishedAt: time.Now(), Notes: append([]string{}, result.Notes...)}
	if shard := a.Options.Shard; shard.Count > 1 {
		run.Shard = [2]int{shard.Index, shard.Count}
	}
	if run.Interrupted = run.Interrupted || ctx.Err() != nil; failure != nil && !run.Interrupted {
		run.Notes = append(run.Notes, failure.Error())
	}
	if failure != nil || run.Interrupted || result.ExitCode() != plan.ExitOK {
		run.OverallStatus = "FAIL"
	}
	return a.writeReports(run, a.recordHistory(context.WithoutCancel(ctx), run, result), result)
}

// Merge joins the results of several runs, such as shards, and writes one set of reports.
func (a *Workspace) Merge(files []string) (*Result, ci.Run, error) {
	paths := make([]string, len(files))
	for i, file := range files {
		paths[i] = a.path(file)
	}
	run, err := ci.Merge(paths, a.path(reportsDir))
	if err != nil {
		return NewResult(), run, err
	}
	run.FinishedAt = time.Now()
	result := &Result{Report: run.Report, Notes: append([]string{}, run.Notes...), Refused: run.OverallStatus != "PASS" && run.FailedTests == 0}
	return result, a.writeReports(run, html.Trends{}, result), nil
}

func (a *Workspace) writeReports(run ci.Run, trends html.Trends, result *Result) ci.Run {
	// A secret such as "admin" can be part of a picture's path, which must still be read.
	unredacted := map[string]string{}
	redact := func(text string) string {
		redacted := a.Options.Redactor.Redact(text)
		if ext := filepath.Ext(text); ext == ".png" || ext == ".gz" {
			unredacted[redacted] = text
		}
		return redacted
	}
	run.Report = report.Rewrite(run.Report, redact)
	for i, note := range run.Notes {
		run.Notes[i] = redact(note)
	}
	page := html.Page{
		Report: run.Report, FinishedAt: run.FinishedAt, Notes: run.Notes, Trends: trends, Repaired: len(result.Changes) > 0 && len(result.Written) > 0,
		Picture: func(path string) ([]byte, error) { return os.ReadFile(unredacted[path]) },
	}
	for _, file := range []struct {
		name   string
		render func(ci.Run) ([]byte, error)
	}{
		{resultFile, ci.TestReport}, {recoveryFile, ci.RecoveryReport},
		{junitFile, func(run ci.Run) ([]byte, error) { return ci.JUnit(run, a.inCheckout) }},
		{pageFile, func(ci.Run) ([]byte, error) { return html.Render(page) }},
	} {
		data, err := file.render(run)
		if err = errors.Join(err, a.saveReport(file.name, data, result)); err != nil {
			result.note("%s could not be written: %v", filepath.Join(reportsDir, file.name), err)
		} else if file.name == pageFile {
			result.HTMLReport = a.ReportPath()
		}
	}
	return run
}

// inCheckout makes a path relative to the root of GitLab's checkout. Outside GitLab CI it returns the path
// unchanged.
func (a *Workspace) inCheckout(path string) string {
	absolute, _ := filepath.Abs(path) // without it there is no relative path either
	if relative, err := filepath.Rel(a.Env["CI_PROJECT_DIR"], absolute); err == nil && filepath.IsLocal(relative) {
		return filepath.ToSlash(relative)
	}
	return path
}

// RemoveJUnit removes the last run's JUnit file before a new run begins. Otherwise a run that stops early would
// leave the old verdict for a CI server to read.
func (a *Workspace) RemoveJUnit() {
	// If this fails, writing the new file will fail too, and that is reported.
	for _, path := range a.reportPlaces(junitFile) {
		_ = removeReport(path)
	}
}

// replaceReport writes a report. If data is nil or the write fails, it removes the old report, which could be
// mistaken for this run's.
func replaceReport(path string, data []byte) error {
	if data == nil {
		return removeReport(path)
	}
	if foreign(path) {
		return fmt.Errorf("darn did not write %s, and leaves it alone", filepath.Base(path))
	}
	err := disk.WriteUnsynced(path, data, 0o644)
	if err != nil {
		return errors.Join(err, removeReport(path))
	}
	return nil
}

// removeReport removes a report that darn wrote. If the folder is read-only, it empties the file instead.
func removeReport(path string) error {
	if info, err := os.Stat(path); err != nil || info.IsDir() || foreign(path) || os.Remove(path) == nil {
		return nil
	}
	if err := os.Truncate(path, 0); err != nil {
		return fmt.Errorf("the last run's is still there, so do not trust it: %w", err)
	}
	return nil
}
