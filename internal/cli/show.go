package cli

import (
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/export"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/report"
)

// printer is report.Print or one like it.
type printer func(io.Writer, plan.Report, report.Style)

// show prints a result for people. Under --json it prints only the notes, since the object has the rest.
func (in *invocation) show(result *app.Result, printReport printer) {
	out := in.out
	if !in.json {
		if len(result.Tests) > 0 {
			shown := result.Report
			if result.Code != nil {
				// Code exists only if the steps passed. Whether the code passed is shown separately below.
				shown.OverallStatus = "PASS"
			}
			printReport(out, shown, out.style)
		}
		for _, change := range result.Changes {
			out.line()
			report.Diff(out, change.Path, out.redactor.Redact(change.Before), out.redactor.Redact(change.After), out.style)
		}
		if len(result.Changes) > 0 {
			out.line()
		}
		for _, path := range result.Written {
			out.line(out.paint(faint, "Saved"), out.safe(path))
		}
		for _, path := range result.Triage {
			out.line(out.paint(faint, "Bug report:"), out.safe(path))
		}
		if result.HTMLReport != "" {
			out.line(out.paint(faint, "Report:"), out.safe(result.HTMLReport))
		}
		if result.Code != nil {
			showCode(out, result.Code)
		}
		showModelUse(out, result.Report)
	}
	for _, note := range result.Notes {
		out.block("", note)
	}
}

func showCode(out *stream, code *app.Code) {
	out.line(out.paint(faint, "Generated"), out.safe(strings.Join(code.Tests, ", ")))
	if len(code.Reused) > 0 {
		out.line(out.paint(faint, "It calls your"), out.safe(strings.Join(code.Reused, ", ")))
	}
	for _, kept := range code.Kept {
		out.line(out.paint(yellow, "Kept"), out.safe(kept.Path), "as you edited it. darn would have changed it like this:")
		out.block("  ", kept.Diff)
	}
	switch {
	case code.Status == export.Passed:
		out.line(out.paint(green, "✓"), "The generated code passes under", code.Target, out.paint(faint, "("+code.Summary+")"))
	case code.Status == export.Failed:
		out.block("  ", code.Output)
		out.line(out.paint(red, "✗"), "The generated code failed:", out.safe(code.Summary))
	case code.Summary != "":
		out.line(out.paint(yellow, "!"), "The generated code is unverified:", out.safe(code.Summary))
	default:
		out.line(out.paint(faint, "The generated code is unverified: it was not run."))
		out.line("To have darn run it, export it with --verify." + out.safe(readmeAdvice(code.Dir)))
	}
	if code.Hint != "" {
		out.block("  ", code.Hint)
	}
}

// readmeAdvice points to the generated project's README. Code that went into the user's own project may have none.
func readmeAdvice(dir string) string {
	path := filepath.Join(dir, "README.md")
	if _, err := os.Stat(path); err != nil {
		return ""
	}
	return " To run it yourself, see " + path + "."
}
