package evidence

import (
	"slices"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/secret"
)

// Redaction takes the secrets out of results.
type Redaction struct{ Redactor *secret.Redactor }

// Texts redacts each text in place.
func (r Redaction) Texts(texts ...*string) {
	for _, text := range texts {
		*text = r.Redactor.Redact(*text)
	}
}

// List returns a redacted copy of a list.
func (r Redaction) List(list []string) []string {
	list = slices.Clone(list)
	for i := range list {
		r.Texts(&list[i])
	}
	return list
}

// Step returns a redacted copy of a step's result.
func (r Redaction) Step(step plan.StepResult) plan.StepResult {
	r.Texts(&step.Step, &step.Error)
	step.Notes, step.Heals = r.List(step.Notes), slices.Clone(step.Heals)
	step.Actions, step.Exchanges = r.List(step.Actions), r.exchanges(step.Exchanges)
	step.Pictures = slices.Clone(step.Pictures)
	for i := range step.Pictures {
		r.Texts(&step.Pictures[i].Name)
		step.Pictures[i].Changes = r.List(step.Pictures[i].Changes)
	}
	for i := range step.Heals {
		heal := &step.Heals[i]
		r.Texts(&heal.OldLocator, &heal.NewLocator, &heal.OldName, &heal.NewName)
		heal.Reasons = r.List(heal.Reasons)
	}
	return step
}

// Test returns a test's result, redacted.
func (r Redaction) Test(test plan.Test) plan.Test {
	r.Texts(&test.URL, &test.SkipReason)
	test.Warnings = r.List(test.Warnings)
	for i, step := range test.Results {
		test.Results[i] = r.Step(step)
	}
	if test.Failure != nil {
		f := *test.Failure
		r.Texts(&f.Message, &f.Step, &f.Expected, &f.Observed, &f.Doubt, &f.Proposal, &f.Hint, &f.URL, &f.Curl, &f.Response)
		f.Candidates, f.Suggestions, f.Messages = r.List(f.Candidates), r.List(f.Suggestions), r.List(f.Messages)
		f.Requests, f.Console, f.Details = r.List(f.Requests), r.List(f.Console), r.List(f.Details)
		test.Failure = &f
	}
	return test
}

func (r Redaction) exchanges(exchanges []plan.Exchange) []plan.Exchange {
	exchanges = slices.Clone(exchanges)
	for i := range exchanges {
		e := &exchanges[i]
		r.Texts(&e.URL, &e.ContentType, &e.RequestBody, &e.ResponseBody)
	}
	return exchanges
}
