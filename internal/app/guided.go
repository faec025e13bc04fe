package app

import (
	"cmp"
	"errors"
	"slices"

	"github.com/darn/darn/internal/app/mend"
	"github.com/darn/darn/internal/author"
	"github.com/darn/darn/internal/author/draft"
	"github.com/darn/darn/internal/author/ui"
	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/llm"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/spec"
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

// loadSpec is spec.Load, except that under --ai a step which the grammar cannot
// read becomes an Explore step. The file stays as it is.
func (a *Workspace) loadSpec(path string) (*plan.Spec, error) {
	loaded, err := spec.Load(path)
	var input *plan.InputError
	if !a.AI || a.Model == nil || !errors.As(err, &input) {
		return loaded, err
	}
	edits := unclearSteps(path)
	if len(edits) == 0 {
		return nil, err
	}
	text, failed := mend.Rewritten(path, edits)
	if failed != nil {
		return nil, err
	}
	return spec.Parse(path, text.String())
}

// unclearSteps returns an Explore step for each line that fails to load and that the grammar refuses.
func unclearSteps(path string) map[int]string {
	texts, _ := spec.StepTexts(path)
	_, err := spec.Load(path)
	faults := []error{err}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		faults = joined.Unwrap()
	}
	edits := map[int]string{}
	for _, fault := range faults {
		input, ok := errors.AsType[*plan.InputError](fault)
		if !ok || input.File != path || texts[input.Line] == "" {
			continue
		}
		if _, err := english.Parse(texts[input.Line]); err != nil {
			edits[input.Line] = english.Format(plan.Action{Verb: plan.Explore, Value: texts[input.Line]})
		}
	}
	return edits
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
