package scenario

import (
	"context"
	"regexp"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// Guide decides the steps that ask for a model, in the attempt's own page and with its variables.
type Guide interface {
	// Explore works towards a goal, and returns the steps that it performed, even with an error.
	Explore(ctx context.Context, s *Attempt, goal string) ([]plan.Step, error)
	// Judge returns its reason if the claim is true of the page.
	Judge(ctx context.Context, s *Attempt, claim string) (reason string, err error)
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
	s := a.Attempt
	a.Result.ModelJudged = true
	named := []string{s.Origin()}
	for _, action := range s.Scenario.Actions() {
		if action.Verb == plan.Open || action.Verb == plan.Explore {
			// What a page made the scenario remember is not the user's word.
			named = append(named, Addresses(plan.Expand(action.Value, func(part plan.Part) string { return s.Options.Vars[part.Text] }))...)
		}
	}
	// Frozen is about the plan, which holds none of the steps that the guide will ground.
	s.frozen = false
	s.Origins.Set(named)
	defer func() {
		s.frozen = s.Frozen
		s.Origins.Set(nil)
	}()
	steps, err := s.Guide.Explore(ctx, s, a.Value)
	var texts []string
	for _, step := range steps {
		texts = append(texts, step.Text)
	}
	if a.Result.Explored = steps; len(texts) > 0 {
		a.Note("model-judged: %s", strings.Join(texts, "; "))
	}
	return err
}

// unguided describes an action that needs a model where there is none.
func (r *Runner) unguided(action plan.Action) (message, hint string) {
	name := map[plan.Verb]string{plan.Explore: "an Explore", plan.Judge: "a Judge"}[action.Verb]
	if name == "" || r.Guide != nil {
		return "", ""
	}
	return name + " step needs a model, and none is set up", "Set a provider's API key, or pass --provider and --model. Or write the step out in plain steps."
}
