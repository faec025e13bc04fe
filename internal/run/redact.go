package run

import (
	"slices"

	"github.com/darn/darn/internal/plan"
)

func (r *runner) redactTexts(texts ...*string) {
	for _, text := range texts {
		*text = r.Redactor.Redact(*text)
	}
}

func (r *runner) redactList(list []string) []string {
	list = slices.Clone(list)
	for i := range list {
		r.redactTexts(&list[i])
	}
	return list
}

func (r *runner) redactStep(step plan.StepResult) plan.StepResult {
	r.redactTexts(&step.Step, &step.Error)
	step.Notes, step.Heals = r.redactList(step.Notes), slices.Clone(step.Heals)
	step.Exchanges = r.redactExchanges(step.Exchanges)
	for i := range step.Heals {
		heal := &step.Heals[i]
		r.redactTexts(&heal.OldLocator, &heal.NewLocator, &heal.OldName, &heal.NewName)
		heal.Reasons = r.redactList(heal.Reasons)
	}
	return step
}

func (r *runner) redactTest(test plan.Test) plan.Test {
	r.redactTexts(&test.URL, &test.SkipReason)
	test.Warnings = r.redactList(test.Warnings)
	for i, step := range test.Results {
		test.Results[i] = r.redactStep(step)
	}
	if test.Failure != nil {
		f := *test.Failure
		r.redactTexts(&f.Message, &f.Step, &f.Expected, &f.Observed, &f.Proposal, &f.Hint, &f.URL, &f.Curl, &f.Response)
		f.Candidates, f.Messages = r.redactList(f.Candidates), r.redactList(f.Messages)
		f.Requests, f.Console = r.redactList(f.Requests), r.redactList(f.Console)
		test.Failure = &f
	}
	return test
}
