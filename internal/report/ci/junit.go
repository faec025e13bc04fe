package ci

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/report"
)

// These types use only what Jenkins's junit-10.xsd allows, the strictest of the common readers.

type counts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
	Time     string `xml:"time,attr"`
}

type suites struct {
	XMLName xml.Name `xml:"testsuites"`
	counts
	Suites []*suite `xml:"testsuite"`
}

type suite struct {
	counts
	Skipped   int        `xml:"skipped,attr"`
	Timestamp string     `xml:"timestamp,attr"`
	Cases     []testcase `xml:"testcase"`
	ms        int64
}

type testcase struct {
	Name      string   `xml:"name,attr"`
	Classname string   `xml:"classname,attr"`
	Time      string   `xml:"time,attr"`
	Skipped   *outcome `xml:"skipped"`
	Error     *outcome `xml:"error"`
	Failure   *outcome `xml:"failure"`
	Out       string   `xml:"system-out,omitempty"`
}

type outcome struct {
	Type    string `xml:"type,attr,omitempty"`
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// JUnit is the run as JUnit XML, with a suite for each spec. locate gives a picture's path as the CI server will look for it.
func JUnit(run Run, locate func(path string) string) ([]byte, error) {
	all := suites{counts: counts{Name: "darn", Time: seconds(run.DurationMS)}}
	began := run.FinishedAt.Add(-time.Duration(run.DurationMS) * time.Millisecond).UTC().Format("2006-01-02T15:04:05")
	bySpec, taken := map[string]*suite{}, map[[2]string]bool{}
	for _, test := range withVerdict(run) {
		s := bySpec[test.Spec]
		if s == nil {
			s = &suite{counts: counts{Name: test.Spec}, Timestamp: began}
			bySpec[test.Spec], all.Suites = s, append(all.Suites, s)
		}
		c := newCase(test, locate)
		// GitLab keeps one of the cases that share a name, which need not be the one that failed.
		for n := 2; taken[[2]string{c.Classname, c.Name}]; n++ {
			c.Name = fmt.Sprintf("%s (%d)", test.Name, n)
		}
		taken[[2]string{c.Classname, c.Name}] = true
		s.Cases, s.ms = append(s.Cases, c), s.ms+test.DurationMS
		s.Time = seconds(s.ms)
		s.add(c)
		all.add(c)
		if c.Skipped != nil {
			s.Skipped++
		}
	}
	data, err := xml.MarshalIndent(all, "", "  ")
	return []byte(xml.Header + string(data) + "\n"), err
}

// withVerdict adds a case for a run that failed although no scenario did, since a
// reader of the XML would otherwise call it a pass.
func withVerdict(run Run) []plan.Test {
	if run.OverallStatus == "PASS" || run.FailedTests > 0 {
		return run.Tests
	}
	message := cmp.Or(strings.Join(run.Notes, " "), "The run failed.")
	if run.Interrupted {
		message = "The run was interrupted."
	}
	verdict := plan.Test{Name: "The run as a whole", Spec: "darn", Status: plan.Failed, Failure: &plan.Failure{Message: message}}
	return append(run.Tests[:len(run.Tests):len(run.Tests)], verdict)
}

func (c *counts) add(test testcase) {
	c.Tests++
	if test.Failure != nil {
		c.Failures++
	} else if test.Error != nil {
		c.Errors++
	}
}

// className gives a spec as Jenkins reads a class: its folders are the package, and what follows the last dot is the name.
func className(spec string) string {
	parts := strings.FieldsFunc(strings.TrimSuffix(spec, filepath.Ext(spec)), func(r rune) bool { return r == '/' || r == filepath.Separator })
	for i, part := range parts {
		parts[i] = strings.ReplaceAll(part, ".", "_")
	}
	return strings.Join(parts, ".")
}

// attachment begins the line by which GitLab, and Jenkins's attachments plugin, show a file beside a case.
const attachment = "[[ATTACHMENT|"

func newCase(test plan.Test, locate func(string) string) testcase {
	c := testcase{Name: test.Name, Classname: className(test.Spec), Time: seconds(test.DurationMS)}
	var out strings.Builder
	for _, step := range test.Results {
		fmt.Fprintf(&out, "%s: %s\n", step.Status, report.Text(step.Step))
		for _, heal := range step.Heals {
			fmt.Fprintf(&out, "  %s\n", report.Text(healSentence(heal)))
		}
	}
	switch {
	case test.Status == plan.Skipped:
		c.Skipped = &outcome{Message: test.SkipReason, Text: test.SkipReason} // Jenkins shows the one, and GitLab the other
	case test.Status.Green():
		out.WriteString(report.Details(test))
	case test.Cause == plan.CauseApp || test.Cause == plan.CauseGone || test.Cause == plan.CauseAmbiguous:
		c.Failure = &outcome{string(test.Cause), messageOf(test), report.Details(test)}
	default:
		c.Error = &outcome{string(test.Cause), messageOf(test), report.Details(test)}
	}
	// The marker is broken up in text from a step or page, which could otherwise attach any file.
	c.Out = strings.ReplaceAll(out.String(), attachment, "[[ATTACHMENT |")
	if f := test.Failure; f != nil && f.Screenshot != "" && !test.Status.Green() {
		c.Out += attachment + locate(f.Screenshot) + "]]\n"
	}
	return c
}

func messageOf(test plan.Test) string {
	if test.Failure == nil {
		return string(test.Status)
	}
	return test.Failure.Message
}

func healSentence(heal plan.Heal) string {
	return fmt.Sprintf("%s was %s and is now %s", heal.Element, heal.OldLocator, heal.NewLocator)
}

func seconds(ms int64) string { return fmt.Sprintf("%.3f", float64(ms)/1000) }
