// Package ci writes a run's results for machines: the JSON reports, JUnit XML and
// GitHub's annotations and job summary. It also joins the results of shards.
// The reports that it is given must already be redacted.
package ci

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/report"
)

// Format is the version of the JSON reports.
const Format = 1

// Run is a report with the extra fields that the report files hold.
type Run struct {
	plan.Report
	FinishedAt time.Time `json:"finished_at"`
	// Shard is the part of the suite that ran, as a number from 1 and how many parts there are.
	Shard [2]int `json:"shard,omitzero"`
	// Notes say why the run failed although no scenario did, among other remarks.
	Notes []string `json:"notes,omitempty"`
}

type document struct {
	Format int `json:"format"`
	Run
	Tests []entry `json:"tests"`
}

// entry is a scenario, with the fields that readers of the Autonomous Web Testing Agent's report expect.
type entry struct {
	plan.Test
	Requirement *string  `json:"requirement,omitempty"`
	TestPlan    testPlan `json:"test_plan"`
	Results     []result `json:"results"`
	Summary     summary  `json:"summary"`
	// Analysis is a double pointer so that it can be left out (nil) or written as null (a pointer to nil).
	Analysis **analysis `json:"ai_failure_analysis,omitempty"`
}

type testPlan struct {
	TestName string   `json:"test_name"`
	Steps    []action `json:"steps"`
}

type action struct {
	Action string `json:"action"`
}

type result struct {
	action
	plan.StepResult
}

type summary struct {
	TestNumber  int    `json:"test_number"`
	TestName    string `json:"test_name"`
	Status      string `json:"status"`
	PassedSteps int    `json:"passed_steps"`
	FailedSteps int    `json:"failed_steps"`
}

type analysis struct {
	FailureReason   string `json:"failure_reason"`
	SuggestedAction string `json:"suggested_action"`
}

// TestReport is the content of test_report.json.
func TestReport(run Run) ([]byte, error) { return encode(run, true) }

// RecoveryReport is the content of failure_recovery_report.json, or nil if nothing was retried or healed.
func RecoveryReport(run Run) ([]byte, error) {
	if !slices.ContainsFunc(run.Tests, func(test plan.Test) bool { return test.Attempts > 1 || len(test.Heals()) > 0 }) {
		return nil, nil
	}
	return encode(run, false)
}

func encode(run Run, full bool) ([]byte, error) {
	run.FinishedAt = run.FinishedAt.UTC().Truncate(time.Second)
	doc := document{Format: Format, Run: run, Tests: make([]entry, len(run.Tests))}
	for i, test := range run.Tests {
		doc.Tests[i] = newEntry(i+1, test, full)
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(doc)
	return out.Bytes(), err
}

func newEntry(number int, test plan.Test, full bool) entry {
	e := entry{Test: test, TestPlan: testPlan{test.Name, []action{}}, Results: []result{}, Summary: summary{TestNumber: number, TestName: test.Name, Status: "FAIL"}}
	if test.Status.Green() {
		e.Summary.Status = "PASS"
	} else if test.Status == plan.Skipped {
		e.Summary.Status = "SKIP"
	}
	var steps []string
	for _, step := range test.Results {
		steps = append(steps, step.Step)
		e.TestPlan.Steps = append(e.TestPlan.Steps, action{step.Step})
		e.Results = append(e.Results, result{action{step.Step}, step})
		if step.Status.Green() {
			e.Summary.PassedSteps++
		} else if step.Status != plan.Skipped {
			e.Summary.FailedSteps++
		}
	}
	if full {
		e.Requirement, e.Analysis = new(strings.Join(steps, "\n")), new(analyse(test))
	}
	return e
}

// analyse gives a model's diagnosis where there is one, and else darn's own account.
func analyse(test plan.Test) *analysis {
	switch f := test.Failure; {
	case f == nil || test.Status.Green():
		return nil
	case f.Diagnosis != nil:
		return &analysis{report.Blame(f.Diagnosis), f.Diagnosis.Advice}
	case f.Hint != "":
		return &analysis{f.Message, f.Hint}
	default:
		return &analysis{f.Message, report.Explain(f) + ". See the step's evidence in the HTML report."}
	}
}
