package app

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/report/ci"
	"github.com/darn/darn/internal/report/html"
	"github.com/darn/darn/internal/secret"
)

func writeAllReports(a *Workspace) *Result {
	result := NewResult()
	result.Report, result.Audit = plan.NewReport([]plan.Test{{Name: "A", Status: plan.Flaky, Attempts: 2}}), &plan.Audit{}
	a.RemoveJUnit()
	a.writeAudit(result)
	a.writeReports(ci.Run{Report: result.Report}, html.Trends{}, result)
	return result
}

func TestReportsReplaceOnlyTheirOwn(t *testing.T) {
	a := &Workspace{Dir: t.TempDir()}
	a.Options.Redactor = &secret.Redactor{}
	names := []string{pageFile, resultFile, recoveryFile, junitFile, "audit.html", "audit.json"}
	writeAllReports(a)
	if result := writeAllReports(a); len(result.Notes) > 0 {
		t.Fatalf("darn did not know its own reports: %q", result.Notes)
	}
	for _, name := range names {
		if err := disk.Write(a.reportPlaces(name)[0], []byte("the suite's own"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	result := writeAllReports(a)
	for _, name := range names {
		theirs, _ := os.ReadFile(a.reportPlaces(name)[0])
		ours, _ := os.ReadFile(a.reportPlaces(name)[1])
		if string(theirs) != "the suite's own" || !signature.Match(ours) || !strings.Contains(strings.Join(result.Notes, "\n"), "darn-"+name) {
			t.Errorf("%s holds %.40q, and darn's holds %.40q. Notes: %q", name, theirs, ours, result.Notes)
		}
	}
	if filepath.Base(result.HTMLReport) != "darn-report.html" || a.ReportPath() != result.HTMLReport {
		t.Errorf("the report is said to be in %s and %s", result.HTMLReport, a.ReportPath())
	}

	second := a.reportPlaces(junitFile)[1]
	if err := disk.Write(second, []byte("taken too"), 0o644); err != nil {
		t.Fatal(err)
	}
	notes := strings.Join(writeAllReports(a).Notes, "\n")
	if data, _ := os.ReadFile(second); string(data) != "taken too" || !strings.Contains(notes, "could not be written") {
		t.Errorf("the second place holds %.40q. Notes: %s", data, notes)
	}
}
