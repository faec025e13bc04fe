package report

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// Print writes the results of a run: each scenario (with its steps, when there is
// only one), then the heals and how to keep them, the failures, and a summary.
func Print(w io.Writer, report plan.Report, style Style) { printReport(w, report, style, true) }

// PrintRepairs is Print for a command that saves heals itself, and so has no
// need to tell how to keep them.
func PrintRepairs(w io.Writer, report plan.Report, style Style) {
	printReport(w, report, style, false)
}

func printReport(w io.Writer, report plan.Report, style Style, advise bool) {
	s := &sheet{Style: style}
	s.scenarios(report.Tests)
	for _, element := range healedElements(report.Tests) {
		s.heal(element)
	}
	if advise {
		s.healAdvice(report.Tests)
	}
	for _, test := range report.Tests {
		s.failure(test)
	}
	s.summary(report)
	fmt.Fprint(w, s.String())
}

func (s *sheet) scenarios(tests []plan.Test) {
	for i, test := range tests {
		if test.Spec != "" && (i == 0 || test.Spec != tests[i-1].Spec) {
			s.row(0, s.paint(bold, Text(test.Spec)))
		}
		s.row(2, s.mark(test.Status), Text(test.Name), s.paint(faint, aside(test)))
		if test.Example != "" {
			s.hang(4, "", faint, test.Example)
		}
		for _, step := range test.Results {
			s.step(test, step, len(tests) == 1)
		}
		for _, warning := range test.Warnings {
			s.hang(6, s.paint(yellow, "warning: "), plain, warning)
		}
	}
}

// aside returns the bracket after a scenario's name, such as "(flaky, 2 attempts, 1.5s)".
func aside(test plan.Test) string {
	var parts []string
	if test.Status != plan.Passed {
		parts = append(parts, string(test.Status))
	}
	if test.Attempts > 1 {
		parts = append(parts, Count(test.Attempts, "attempt"))
	}
	if test.Status != plan.Skipped {
		parts = append(parts, Duration(test.DurationMS))
	} else if test.SkipReason != "" {
		parts[0] += ": " + Text(test.SkipReason)
	}
	return "(" + strings.Join(parts, ", ") + ")"
}

// step writes a step. Unless all is true, it skips one with no note, action, screenshot or error of its own to
// show.
func (s *sheet) step(test plan.Test, step plan.StepResult, all bool) {
	// Only the first failure gets a block of its own; a clean-up step can add another.
	unexplained := step.Error != "" && !isFailureOf(test, step)
	screenshot := step.Screenshot != "" && (test.Failure == nil || step.Screenshot != test.Failure.Screenshot)
	if !all && !unexplained && !screenshot && len(step.Notes)+len(step.Actions) == 0 {
		return
	}
	look, lead := plain, s.mark(step.Status)+" "
	if step.Status == plan.Skipped {
		look = faint
	}
	if step.Cleanup {
		lead += s.paint(faint, "clean-up: ")
	}
	s.hang(4, lead, look, step.Step)
	for _, action := range step.Actions {
		s.hang(6, s.paint(faint, "- "), faint, action)
	}
	for _, note := range step.Notes {
		s.hang(6, s.paint(faint, "note: "), faint, note)
	}
	if screenshot {
		s.row(6, s.paint(faint, "screenshot:"), Text(step.Screenshot))
	}
	if unexplained {
		s.hang(6, s.paint(red, "error: "), plain, step.Error)
	}
}

func isFailureOf(test plan.Test, step plan.StepResult) bool {
	f := test.Failure
	return f != nil && f.Line == step.Line && location(test.Spec, f.File, 0) == location(test.Spec, step.File, 0)
}

// specLine writes a step with its file and line.
func (s *sheet) specLine(where, step string) {
	switch {
	case step == "" && where != "":
		s.row(2, s.paint(faint, where))
	case s.Terminal && len(where) > s.Width/2:
		s.row(2, s.paint(faint, where))
		s.hang(2, "› ", plain, step)
	case step != "":
		s.hang(2, s.paint(faint, where)+"  ", plain, step)
	}
}

var bareWord = regexp.MustCompile(`^[\pL\pN_./:@+=,-]*$`)

// shellWord quotes a path for a command that is meant to be pasted.
func shellWord(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	return quoteForShell(path)
}

func quoteForShell(word string) string {
	if bareWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

func (s *sheet) summary(report plan.Report) {
	verdict := s.paint(green.Bold(true), "PASS")
	switch {
	case report.Interrupted:
		verdict = s.paint(yellow.Bold(true), "INTERRUPTED")
	case report.OverallStatus != "PASS":
		verdict = s.paint(red.Bold(true), "FAIL")
	}
	facts := "in " + Duration(report.DurationMS)
	if report.URL != "" {
		facts += " on " + Text(report.URL)
	}
	if report.ModelCalls > 0 {
		facts += ", with " + Count(report.ModelCalls, "model call")
	}
	s.gap()
	s.row(0, verdict+" ", Totals(report.Tests), s.paint(faint, facts))
}

// tally counts scenarios by how they ended.
type tally map[plan.Status]int

func (t tally) String() string {
	list := func(statuses ...plan.Status) (parts []string) {
		for _, status := range statuses {
			if t[status] > 0 {
				parts = append(parts, fmt.Sprintf("%d %s", t[status], status))
			}
		}
		return parts
	}
	parts := list(plan.Failed, plan.Blocked)
	if n := t[plan.Passed] + t[plan.Healed] + t[plan.Flaky]; n > 0 {
		passed := fmt.Sprintf("%d passed", n)
		if among := list(plan.Healed, plan.Flaky); len(among) > 0 {
			passed += " (" + strings.Join(among, ", ") + ")"
		}
		parts = append(parts, passed)
	}
	if parts = append(parts, list(plan.Skipped)...); len(parts) == 0 {
		return "no scenarios"
	}
	return strings.Join(parts, ", ")
}
