package report

import "github.com/darn/darn/internal/plan"

const proposalAdvice = "If the flow gained this step on purpose, add it before the failed one. darn never adds a step."

// Blame says whom a model's diagnosis blames, and why.
func Blame(d *plan.Diagnosis) string {
	switch d.Blame {
	case "app":
		return "A model blames the app. " + d.Why
	case "test":
		return "A model blames the test. " + d.Why
	}
	return "A model cannot tell whether the app or the test is at fault. " + d.Why
}

func (s *sheet) diagnosis(d *plan.Diagnosis) {
	if d == nil {
		return
	}
	s.field(2, "Diagnosis", plain, Blame(d), d.Advice)
	if d.ProposedStep != "" {
		s.field(2, "New step?", yellow, d.ProposedStep)
		s.field(2, "", faint, proposalAdvice)
	}
}

func (m *markdown) diagnosis(d *plan.Diagnosis) {
	if d == nil {
		return
	}
	m.section("Diagnosis", Blame(d), d.Advice)
	if d.ProposedStep != "" {
		m.section("Proposed step", d.ProposedStep)
		m.paragraph(proposalAdvice)
	}
}
