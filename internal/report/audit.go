package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// PrintAudit writes each scenario with the sabotages that it survived, and then the score.
func PrintAudit(w io.Writer, audit plan.Audit, style Style) {
	s := &sheet{Style: style}
	for i, scenario := range audit.Scenarios {
		if i == 0 || scenario.Spec != audit.Scenarios[i-1].Spec {
			s.row(0, s.paint(bold, Text(scenario.Spec)))
		}
		s.row(2, s.mark(AuditStatus(scenario)), Text(scenario.Name), s.paint(faint, "("+AuditTally(scenario)+")"))
		if scenario.NotAudited != "" {
			s.hang(6, "", faint, scenario.NotAudited)
		}
		for _, sabotage := range scenario.Sabotages {
			s.sabotage(scenario.Spec, sabotage)
		}
	}
	s.gap()
	look := green
	if audit.Survived > 0 || audit.Caught == 0 {
		look = red
	}
	s.row(0, s.paint(look.Bold(true), fmt.Sprintf("Score %d%%", audit.Score)), AuditTotals(audit))
	fmt.Fprint(w, s.String())
}

func (s *sheet) sabotage(spec string, sabotage plan.Sabotage) {
	lead := s.paint(faint, Text(location(spec, sabotage.File, sabotage.Line))) + " "
	switch sabotage.Status {
	case plan.Unclear:
		s.hang(6, lead, yellow, "could not be judged when "+sabotage.What)
		s.hang(8, "", faint, sabotage.Failure)
	case plan.Survived:
		s.hang(6, lead, red, "still passes when "+sabotage.What)
		if advice := sabotage.Advice; len(advice.Steps) == 0 {
			s.hang(8, "", faint, advice.Note)
		} else {
			s.row(8, s.paint(faint, fmt.Sprintf("To catch it, add after line %d:", advice.AfterLine)))
		}
		for _, step := range sabotage.Advice.Steps {
			s.hang(10, "", green, step)
		}
	}
}

// AuditStatus gives an audited scenario the look of a test's status.
func AuditStatus(scenario plan.AuditedScenario) plan.Status {
	switch {
	case scenario.Count(plan.Survived) > 0:
		return plan.Failed
	case scenario.NotAudited != "":
		return plan.Skipped
	case scenario.Count(plan.Unclear) > 0:
		return plan.Flaky
	}
	return plan.Passed
}

// AuditTally counts one scenario's sabotages, as in "caught 3 of 4".
func AuditTally(scenario plan.AuditedScenario) string {
	if len(scenario.Sabotages) == 0 {
		return "not audited"
	}
	return fmt.Sprintf("caught %d of %d", scenario.Count(plan.Caught), len(scenario.Sabotages))
}

// AuditTotals counts all the sabotages, as in "12 sabotages: 10 caught, 2 survived".
func AuditTotals(audit plan.Audit) string {
	parts := []string{fmt.Sprint(audit.Caught, " caught"), fmt.Sprint(audit.Survived, " survived")}
	if audit.Unclear > 0 {
		parts = append(parts, fmt.Sprint(audit.Unclear, " unclear"))
	}
	return Count(audit.Sabotages, "sabotage") + ": " + strings.Join(parts, ", ")
}
