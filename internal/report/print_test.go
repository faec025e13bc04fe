package report

import (
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"github.com/darn/darn/internal/plan"
)

func printed(report plan.Report, style Style) string {
	var out strings.Builder
	Print(&out, report, style)
	return out.String()
}

func only(test plan.Test) plan.Report { return plan.NewReport([]plan.Test{test}) }

func TestPrint(t *testing.T) {
	golden(t, "mixed.txt", printed(mixedReport(), Style{}))
	golden(t, "narrow.txt", printed(only(failedTest()), Style{Terminal: true, Width: 56}))
	golden(t, "colour.txt", printed(only(healedTest()), Style{Terminal: true, Color: true, Width: 100}))
}

func TestColourChangesNoWords(t *testing.T) {
	coloured := printed(mixedReport(), Style{Terminal: true, Color: true, Width: 60})
	if want := printed(mixedReport(), Style{Terminal: true, Width: 60}); ansi.Strip(coloured) != want {
		t.Errorf("got\n%s\nwant\n%s", ansi.Strip(coloured), want)
	}
}

func TestSummary(t *testing.T) {
	interrupted, strict := plan.NewReport(nil), only(healedTest())
	interrupted.Interrupted, strict.OverallStatus = true, "FAIL"
	for want, report := range map[string]plan.Report{
		"INTERRUPTED  no scenarios in 0ms\n": interrupted,
		"FAIL  1 passed (1 healed) in 0ms\n": strict,
	} {
		if got := printed(report, Style{}); !strings.HasSuffix(got, want) {
			t.Errorf("want it to end in %q:\n%s", want, got)
		}
	}
}

func TestHealIsAdvisedOnlyWhereItHelps(t *testing.T) {
	failed := healedTest()
	failed.Status = plan.Failed
	var repairs strings.Builder
	PrintRepairs(&repairs, only(healedTest()), Style{})
	for _, got := range []string{printed(only(failed), Style{}), repairs.String()} {
		if !strings.Contains(got, "id=login") || strings.Contains(got, "darn heal") {
			t.Errorf("want the heal without the advice:\n%s", got)
		}
	}
}

func TestLongEvidenceIsCut(t *testing.T) {
	test := failedTest()
	test.Failure.Observed = strings.Repeat("é", maxValue+30)
	test.Failure.Console = slices.Repeat([]string{"again"}, maxItems+4)
	got := printed(only(test), Style{})
	if !strings.Contains(got, "é… (30 characters more)") || !strings.Contains(got, "and 4 more") {
		t.Errorf("got\n%s", got)
	}
}

func TestPageTextCannotDriveTheTerminal(t *testing.T) {
	const text = "a\x1b[2J\a\r\b\x00\x7f\u009b\x9b\u202e\u2028\nPASS"
	test := withText(text)
	var out strings.Builder
	Print(&out, only(test), Style{})
	Print(&out, only(test), Style{Terminal: true, Width: 200})
	Diff(&out, text, "", text, Style{})
	piped := NewProgress(&out, Style{})
	piped.Observe(plan.Event{Kind: plan.TestEnded, Spec: text, Scenario: text, Test: &test})
	piped.Close()
	live := &Progress{running: []*activity{{spec: text, name: text, step: text, done: test.Results}}}
	out.WriteString(strings.Join(live.frame(maxLiveRows), "\n"))

	got := out.String()
	if strings.ContainsAny(got, "\x1b\a\r\b\x00\x7f\u009b\u202e\u2028\ufffd") {
		t.Errorf("a control character got through: %q", got)
	}
	if !strings.Contains(got, `a\x1b[2J\a\r\b\x00\x7f\u009b\x9b\u202e\u2028`) {
		t.Errorf("the text is not spelled out: %q", got)
	}
	for line := range strings.Lines(got) {
		if strings.TrimSpace(line) == "PASS" {
			t.Errorf("page text got a line to itself:\n%s", got)
		}
	}
}

func TestOrdinaryTextIsUntouched(t *testing.T) {
	const text = `C:\new "Größe" 注文 שלום 👩‍🚀`
	if got := Text(text); got != text {
		t.Errorf("got %q", got)
	}
}

func TestDiff(t *testing.T) {
	const before = "# Login\r\n\tindented\r\n1. Click \"Log in\"\r\n-- end"
	var out strings.Builder
	if Diff(&out, "specs/login.md", before, before, Style{}); out.Len() > 0 {
		t.Errorf("no change gave %q", out.String())
	}
	Diff(&out, "specs/login.md", before, strings.Replace(before, "Log in", "Sign in", 1), Style{Color: true})
	want := "--- a/specs/login.md\n+++ b/specs/login.md\n@@ -1,4 +1,4 @@\n # Login\r\n \tindented\r\n" +
		"-1. Click \"Log in\"\r\n+1. Click \"Sign in\"\r\n -- end\n\\ No newline at end of file\n"
	if got := out.String(); ansi.Strip(got) != want || !strings.Contains(got, "\x1b[32m+1. Click") {
		t.Errorf("got  %q\nwant %q in colour", got, want)
	}
}

func TestAnElementThatManyScenariosHealedIsShownOnce(t *testing.T) {
	elsewhere, otherwise := healedTest(), healedTest()
	elsewhere.Results[0].Line, elsewhere.Results[0].Heals[0].Confidence = 9, 0.71
	otherwise.Results[0].Heals[0].NewLocator = "id=enter"
	got := printed(plan.NewReport([]plan.Test{healedTest(), healedTest(), elsewhere, otherwise}), Style{})
	for text, want := range map[string]int{
		"Healed: login.log_in (in 3 scenarios)\n": 1, "Healed: login.log_in\n": 1, "specs/shared.md:4": 2, "specs/shared.md:9": 1, "71%": 1, "id=enter": 1,
	} {
		if strings.Count(got, text) != want {
			t.Errorf("want %q %d times:\n%s", text, want, got)
		}
	}
}
