package mcp

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/plan"
)

const mostReported = 10

// outcome is an operation's result, with nothing about the scenarios that simply passed.
type outcome struct {
	Status   string        `json:"status" jsonschema:"PASS or FAIL"`
	Passed   int           `json:"passed"`
	Failed   int           `json:"failed"`
	Healed   int           `json:"healed,omitempty" jsonschema:"how many of those that passed needed a heal"`
	Skipped  int           `json:"skipped,omitempty"`
	Failures []failed      `json:"failures,omitempty" jsonschema:"the first 10; read_failure has them all"`
	Heals    []string      `json:"heals,omitempty"`
	Changes  []plan.Change `json:"changes,omitempty" jsonschema:"the changes to the specs' words"`
	Written  []string      `json:"written,omitempty"`
	Triage   []string      `json:"bug_reports,omitempty"`
	Report   string        `json:"html_report,omitempty"`
	Code     *app.Code     `json:"code,omitempty"`
	Notes    []string      `json:"notes,omitempty"`
}

type failed struct {
	Number  int      `json:"number"`
	Spec    string   `json:"spec"`
	Name    string   `json:"name"`
	Failure *failure `json:"failure,omitempty"`
}

func failuresOf(result *app.Result) []plan.Test {
	return slices.DeleteFunc(slices.Clone(result.Tests), func(test plan.Test) bool { return test.Failure == nil || test.Status.Green() })
}

// publish writes the reports and the history, as the command line does.
func (s *server) publish(ctx context.Context, c *call, result *app.Result, err error) (outcome, error) {
	if len(result.Tests) > 0 {
		c.Publish(ctx, result, err)
	}
	return s.conclude(ctx, result, err)
}

// conclude keeps a result's failures for read_failure. A run that was cut short has no verdict.
func (s *server) conclude(ctx context.Context, result *app.Result, err error) (outcome, error) {
	s.failed = failuresOf(result)
	return summarise(result), cmp.Or(err, ctx.Err())
}

func summarise(result *app.Result) outcome {
	out := outcome{
		Status: result.OverallStatus, Passed: result.PassedTests, Failed: result.FailedTests, Healed: result.HealedTests, Skipped: result.SkippedTests,
		Written: firstFew(result.Written, mostReported), Triage: firstFew(result.Triage, mostReported), Report: result.HTMLReport, Code: result.Code, Notes: result.Notes,
	}
	failures := failuresOf(result)
	for i, test := range failures[:min(len(failures), mostReported)] {
		out.Failures = append(out.Failures, failed{i + 1, test.Spec, test.Name, brief(test.Failure)})
	}
	for _, test := range result.Tests {
		for _, heal := range test.Heals() {
			line := fmt.Sprintf("%s: %s is now %s (%s)", heal.Element, heal.OldLocator, heal.NewLocator, strings.Join(heal.Reasons, "; "))
			if !slices.Contains(out.Heals, line) {
				out.Heals = append(out.Heals, line)
			}
		}
		for _, warning := range test.Warnings {
			out.Notes = append(out.Notes, test.Name+": "+warning)
		}
		if test.Status == plan.Flaky {
			out.Notes = append(out.Notes, test.Name+": passed only on a retry")
		}
	}
	// A plan's diff is long, and the heals say the same.
	for _, change := range result.Changes {
		if !strings.HasSuffix(change.Path, ".json") && len(out.Changes) < mostReported {
			out.Changes = append(out.Changes, change)
		}
	}
	out.Heals, out.Notes = firstFew(out.Heals, mostReported), firstFew(out.Notes, mostReported)
	return out
}
