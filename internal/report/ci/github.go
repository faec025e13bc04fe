package ci

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/report"
)

// GitHub shows 50 annotations for a job and takes 1 MiB of summary.
const (
	mostAnnotations = 50
	mostRows        = 50
	longestCell     = 300
)

var (
	escapeData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// finding is something in a run that deserves a look.
type finding struct {
	status       plan.Status
	scenario     string
	file         string
	line         int
	says, detail string
}

// findings lists the failures, and then what passed only by a retry or a heal. A heal in a step that several scenarios
// share is listed once.
func findings(tests []plan.Test) []finding {
	var failures, warnings []finding
	listed := map[finding]bool{}
	for _, test := range tests {
		if f := test.Failure; f != nil {
			found := finding{test.Status, test.Name, cmp.Or(f.File, test.Spec), cmp.Or(f.Line, test.Line), f.Message, ""}
			for _, fact := range [][2]string{{"Step", f.Step}, {"Expected", f.Expected}, {"Observed", f.Observed}, {"Hint", f.Hint}} {
				if fact[1] != "" {
					found.detail += "\n" + fact[0] + ": " + short(fact[1])
				}
			}
			if test.Status.Green() {
				warnings = append(warnings, found)
			} else {
				failures = append(failures, found)
			}
		}
		for _, step := range test.Results {
			for _, heal := range step.Heals {
				found := finding{status: plan.Healed, file: cmp.Or(step.File, test.Spec), line: step.Line, says: healSentence(heal)}
				if listed[found] {
					continue
				}
				listed[found] = true
				found.scenario, found.detail = test.Name, "\nTo keep this repair: "+report.Command("heal", test.Spec)
				warnings = append(warnings, found)
			}
		}
	}
	return append(failures, warnings...)
}

func short(text string) string {
	if runes := []rune(text); len(runes) > longestCell {
		text = string(runes[:longestCell]) + "…"
	}
	return report.Text(text)
}

// Annotations are the workflow commands that put findings on their lines, one command
// a line. locate gives a file's path from the root of the repository.
func Annotations(run Run, locate func(string) string) string {
	var out strings.Builder
	all := findings(run.Tests)
	for _, f := range all[:min(len(all), mostAnnotations)] {
		level := "error"
		if f.status.Green() {
			level = "warning"
		}
		out.WriteString(Annotation(level, locate(f.file), f.line, fmt.Sprintf("%s (%s)", short(f.scenario), f.status), short(f.says)+f.detail))
	}
	return out.String()
}

// Annotation is one workflow command, at the level "error" or "warning".
func Annotation(level, file string, line int, title, message string) string {
	return fmt.Sprintf("::%s file=%s,line=%d,title=%s::%s\n", level, escapeProperty.Replace(file), max(line, 1), escapeProperty.Replace(title), escapeData.Replace(message))
}

// Summary is the job summary, in Markdown. Whatever came from a spec or a page is code in it.
func Summary(run Run) string {
	verdict := run.OverallStatus
	if run.Interrupted {
		verdict = "INTERRUPTED"
	}
	var out strings.Builder
	fmt.Fprintf(&out, "\n## darn: %s\n\n%s in %s.\n\n", verdict, report.Totals(run.Tests), report.Duration(run.DurationMS))
	all := findings(run.Tests)
	for _, f := range all[:min(len(all), mostRows)] {
		fmt.Fprintf(&out, "- **%s** %s at %s\\\n  %s\n", f.status, report.CodeSpan(short(f.scenario)), report.CodeSpan(fmt.Sprintf("%s:%d", f.file, f.line)), report.CodeSpan(short(f.says)))
	}
	if len(all) > mostRows {
		fmt.Fprintf(&out, "\nThe HTML report has %d more.\n", len(all)-mostRows)
	}
	for _, note := range run.Notes[:min(len(run.Notes), mostRows)] {
		fmt.Fprintf(&out, "\nNote: %s\n", report.CodeSpan(short(note)))
	}
	return out.String()
}
