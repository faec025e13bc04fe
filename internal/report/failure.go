package report

import "github.com/darn/darn/internal/plan"

// explainCause puts a cause into words. The word in brackets is the one in the JSON result and the manual.
func explainCause(cause plan.Cause) string {
	words, known := map[plan.Cause]string{
		plan.CauseApp:         "The app did not do what the test expects",
		plan.CauseGone:        "The element is gone, and nothing can safely stand for it",
		plan.CauseAmbiguous:   "Several elements fit equally well",
		plan.CauseEnvironment: "The test could not be carried out here",
		plan.CauseBlocked:     "A CAPTCHA or bot wall stopped the test",
		plan.CauseInput:       "The step cannot run as it is written",
	}[cause]
	if !known {
		return string(cause)
	}
	return words + " (" + string(cause) + ")"
}

// Explain puts a failure's cause into words. If darn had to guess at the step, it says that instead.
func Explain(f *plan.Failure) string {
	if f.Doubt != "" {
		return "darn may have misunderstood this step: " + f.Doubt
	}
	return explainCause(f.Cause)
}

func (s *sheet) failure(test plan.Test) {
	f := test.Failure
	if f == nil {
		return
	}
	heading := s.paint(red.Bold(true), "✗ Failed:")
	switch {
	case test.Status == plan.Blocked:
		heading = s.paint(yellow.Bold(true), "⊘ Blocked:")
	case test.Status.Green():
		heading = s.paint(yellow.Bold(true), "~ Failed before it passed:")
	}
	s.gap()
	s.row(0, heading, s.paint(bold, Text(test.Name)))
	s.specLine(failureLocation(test), f.Step)
	s.gap()
	s.field(2, "Example", plain, test.Example)
	s.field(2, "Problem", bold, f.Message)
	s.field(2, "Cause", plain, Explain(f))
	s.field(2, "Expected", green, f.Expected)
	s.field(2, "Observed", red, f.Observed)
	s.field(2, "Details", plain, f.Details...)
	if f.Proposal != "" {
		s.field(2, "Proposal", yellow, f.Proposal)
		s.field(2, "", faint, "If this rewording is intended, edit the step. darn never changes what a test expects.")
	}
	s.field(2, "Nearest", plain, f.Candidates...)
	s.field(2, "Try", plain, f.Suggestions...)
	s.field(2, "URL", plain, f.URL)
	s.field(2, "Response", plain, f.Response)
	width := s.Width
	s.Width = 0 // a command that is wrapped cannot be pasted
	s.field(2, "Request", plain, f.Curl)
	s.Width = width
	s.field(2, "Page says", plain, f.Messages...)
	s.field(2, "Requests", plain, f.Requests...)
	s.field(2, "Console", plain, f.Console...)
	s.field(2, "Screenshot", plain, f.Screenshot)
	s.field(2, "Hint", cyan, f.Hint)
	s.diagnosis(f.Diagnosis)
}

// failureLocation falls back on the scenario's heading when no step is at fault.
func failureLocation(test plan.Test) string {
	if f := test.Failure; f.Line > 0 {
		return location(test.Spec, f.File, f.Line)
	}
	return location(test.Spec, "", test.Line)
}
