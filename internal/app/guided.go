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

// setUpModelSteps gives a pass the model for Explore and Judge steps, which use it even without --ai. It refuses a
// step that would send the model a password, or that needs --ai to be translated.
func (a *Workspace) setUpModelSteps(specs []*plan.Spec, options *run.Options) error {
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

// withModelHelp returns options under which the model, if there is one, is asked about refused heals and diagnoses
// each failure.
func (a *Workspace) withModelHelp(options run.Options) run.Options {
	if a.Model != nil {
		options.Chooser, options.KeepPageText = &author.Chooser{Model: a.Model}, true
	}
	return options
}

// ReportModelUse copies the model's calls, tokens and time so far into a report.
func (a *Workspace) ReportModelUse(report *plan.Report) {
	meter, metered := a.Model.(*llm.Meter)
	if !metered {
		return
	}
	if usage := meter.Usage(); usage.Calls > 0 {
		report.ModelCalls = usage.Calls
		report.ModelUse = plan.ModelUse{Model: meter.Name, Tokens: usage.Tokens(), TokensEstimated: usage.Estimated, ModelMS: usage.Time.Milliseconds()}
	}
}
