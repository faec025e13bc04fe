package scenario

import (
	"context"
	"regexp"
	"strings"

	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
)

// Guide decides the steps that ask for a model, in the attempt's own page and with its variables.
type Guide interface {
	// Explore works towards a goal, and returns the steps that it performed, even with an error.
	Explore(ctx context.Context, s *Attempt, goal string) ([]plan.Step, error)
	// Judge returns its reason if the claim is true of the page.
	Judge(ctx context.Context, s *Attempt, claim string) (reason string, err error)
	// Reword writes a claim as checks that darn can make, without a look at the page. It returns none if there are none.
	Reword(ctx context.Context, claim string) ([]plan.Action, error)
}

var webAddress = regexp.MustCompile(`https?://[^\s"'“”‘’<>,;()]*[^\s"'“”‘’<>,;().:!?]`)

// Addresses lists the URLs that a text names.
func Addresses(text string) []string { return webAddress.FindAllString(text, -1) }

func (a *Action) judge(ctx context.Context) error {
	a.Result.ModelJudged = true
	reason, err := a.Attempt.Guide.Judge(ctx, a.Attempt, a.Value)
	if err == nil {
		a.Note("model-judged: %s", reason)
	}
	return err
}

func (a *Action) explore(ctx context.Context) error {
	a.Result.ModelJudged = true
	steps, err := a.workTowards(ctx)
	if a.Result.Explored = steps; len(steps) > 0 {
		a.Note("model-judged: %s", strings.Join(plan.Texts(steps), "; "))
	}
	return err
}

// translate has the model work out a clause that the grammar cannot read, into the action's Fields.
func (a *Action) translate(ctx context.Context) error {
	if a.Attempt.Guide == nil {
		return fault.New(plan.CauseInput, "“%s” needs a model to translate it, and none is set up", a.Value)
	}
	a.Fields = nil
	a.Note("a model translated “%s”", a.Value)
	if a.Aim().Expected {
		return a.translateClaim(ctx)
	}
	steps, err := a.workTowards(ctx)
	a.Result.Explored = steps
	for _, step := range steps {
		for _, action := range step.Actions {
			a.Fields = append(a.Fields, action.Explicit()...)
		}
	}
	if err == nil && len(a.Fields) == 0 {
		return fault.New(plan.CauseGone, "the model found nothing to do for “%s”", a.Value)
	}
	return err
}

// translateClaim has the model rewrite a claim as ordinary checks. The model is not shown the page, or it could choose
// whichever check passes. If no check can express the claim, the model judges it on every run.
func (a *Action) translateClaim(ctx context.Context) error {
	checks, err := a.Attempt.Guide.Reword(ctx, a.Value)
	if err != nil {
		return err
	}
	if len(checks) == 0 {
		checks = []plan.Action{{Verb: plan.Judge, Value: a.Value}}
	}
	for _, check := range checks {
		err := recorder{a}.Record(ctx, &check, nil)
		if a.Fields = append(a.Fields, check); err != nil {
			return err
		}
		if check.Verb != plan.Judge {
			a.Result.Explored = append(a.Result.Explored, plan.Step{Text: english.Format(check), Actions: []plan.Action{check}, Recorded: true})
		}
	}
	return nil
}

// workTowards has the guide work towards the action's value as a goal, on the origins that the scenario names.
func (a *Action) workTowards(ctx context.Context) ([]plan.Step, error) {
	s := a.Attempt
	named := []string{s.Origin()}
	for _, action := range s.Scenario.Actions() {
		if action.Verb == plan.Open || isGoal(action) {
			// Expand only the variables that the user gave. A remembered value came from a page, and must not add an
			// origin.
			named = append(named, Addresses(plan.Expand(action.Value, func(part plan.Part) string { return s.Options.Vars[part.Text] }))...)
		}
	}
	// --frozen protects the plan. The steps that the guide chooses are not in the plan, so they may be grounded.
	s.frozen = false
	s.Origins.Set(named)
	defer func() {
		s.frozen = s.Frozen
		s.Origins.Set(nil)
	}()
	return s.Guide.Explore(ctx, s, a.Value)
}

// modelProblem says so if an action needs a model and none is set up.
func (r *Runner) modelProblem(action plan.Action) (message, hint string) {
	name := map[plan.Verb]string{plan.Explore: "an Explore", plan.Judge: "a Judge"}[action.Verb]
	if name == "" || r.Guide != nil {
		return "", ""
	}
	return name + " step needs a model, and none is set up", "Set a provider's API key, or pass --provider and --model. Or write the step out in plain steps."
}
