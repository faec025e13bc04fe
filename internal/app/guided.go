package app

import (
	"cmp"
	"slices"

	"github.com/darn/darn/internal/author"
	"github.com/darn/darn/internal/author/draft"
	"github.com/darn/darn/internal/author/ui"
	"github.com/darn/darn/internal/llm"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
)

func (a *Workspace) specialist() *ui.Specialist {
	return &ui.Specialist{Model: a.Model, Turns: a.MaxSteps, Observe: func(step plan.StepResult) {
		if step.Error != "" {
			step.Step += " (" + step.Error + ")"
		}
		a.announce("  " + step.Step)
	}}
}

// guide gives a pass the model for its Explore and Judge steps, which ask for it by themselves.
func (a *Workspace) guide(specs []*plan.Spec, options *run.Options) error {
	if a.Model != nil {
		options.Guide = &ui.Specialist{Model: a.Model, Turns: a.MaxSteps}
	}
	for _, s := range specs {
		for i := range s.Scenarios {
			for _, step := range s.Scenarios[i].AllSteps() {
				at := slices.IndexFunc(step.Actions, plan.Action.NeedsModel)
				if at < 0 || !selected(*options, s, &s.Scenarios[i]) {
					continue
				}
				if !a.AI && step.Actions[at].Verb == plan.Translate {
					return &plan.InputError{
						File: cmp.Or(step.File, s.Path), Line: step.Line,
						Message: "the plan has no translation of “" + step.Actions[at].Value + "” for this scenario", Hint: "Run once with --ai, or reword the step.",
					}
				}
				if password, ok := draft.Password(step.Actions[at].Value); ok {
					options.Redactor.Add(password)
					return &plan.InputError{
						File: cmp.Or(step.File, s.Path), Line: step.Line,
						Message: "this step goes to a model, and seems to spell out a password", Hint: "Write ${NAME} in its place, and set NAME in .env.",
					}
				}
			}
		}
	}
	return nil
}

// assisted returns options under which the model, if there is one, gives a second
// opinion on heals and a diagnosis of each failure.
func (a *Workspace) assisted(options run.Options) run.Options {
	if a.Model != nil {
		options.Chooser, options.KeepPageText = &author.Chooser{Model: a.Model}, true
	}
	return options
}

// Account writes into a report what the model has been used for so far.
func (a *Workspace) Account(report *plan.Report) {
	meter, metered := a.Model.(*llm.Meter)
	if !metered {
		return
	}
	if usage := meter.Usage(); usage.Calls > 0 {
		report.ModelCalls = usage.Calls
		report.ModelUse = plan.ModelUse{Model: meter.Name, Tokens: usage.Tokens(), TokensEstimated: usage.Estimated, ModelMS: usage.Time.Milliseconds()}
	}
}
