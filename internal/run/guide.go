package run

import (
	"context"
	"regexp"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// Guide decides the steps that ask for a model. The texts are templates. An error
// that is a *plan.Failure is the step's verdict, and any other is the environment's.
type Guide interface {
	// Explore performs steps towards a goal.
	Explore(ctx context.Context, live *Live, goal string) error
	// Judge returns its reason if the claim is true of the page.
	Judge(ctx context.Context, live *Live, claim string) (reason string, err error)
}

var webAddress = regexp.MustCompile(`https?://[^\s"'“”‘’<>,;()]*[^\s"'“”‘’<>,;().:!?]`)

// Addresses lists the URLs that a text names.
func Addresses(text string) []string { return webAddress.FindAllString(text, -1) }

// guided lends the scenario's own page, cookies and variables to the guide.
func (a *act) guided(ctx context.Context) error {
	a.result.ModelJudged = true
	live := &Live{scene: a.scene, end: func() {}, numbers: map[place]int{}}
	if a.Verb == plan.Judge {
		reason, err := a.Guide.Judge(ctx, live, a.Value)
		if err == nil {
			a.note("model-judged: %s", reason)
		}
		return err
	}
	named := []string{a.origin()}
	for _, action := range a.scenario.Actions() {
		if action.Verb == plan.Open || action.Verb == plan.Explore {
			// What a page made the scenario remember is not the user's word.
			named = append(named, Addresses(plan.Expand(action.Value, func(part plan.Part) string { return a.Vars[part.Text] }))...)
		}
	}
	// Frozen is about the plan, which holds none of the steps that the guide will ground.
	shared := a.runner
	a.runner = &runner{Options: shared.Options}
	a.Frozen = false
	a.fence.raise(named)
	defer func() {
		a.runner = shared
		a.fence.raise(nil)
	}()
	err := a.Guide.Explore(ctx, live, a.Value)
	var texts []string
	for _, step := range live.steps {
		texts = append(texts, step.Text)
	}
	if a.result.Explored = live.steps; len(texts) > 0 {
		a.note("model-judged: %s", strings.Join(texts, "; "))
	}
	return err
}

// unguided describes an action that needs a model where there is none.
func (r *runner) unguided(action plan.Action) (message, hint string) {
	name := map[plan.Verb]string{plan.Explore: "an Explore", plan.Judge: "a Judge"}[action.Verb]
	if name == "" || r.Guide != nil {
		return "", ""
	}
	return name + " step needs a model, and none is set up", "Set a provider's API key, or pass --provider and --model. Or write the step out in plain steps."
}

func isCheck(action *plan.Action) bool {
	return action.Verb == plan.Verify || action.Verb == plan.Judge || action.Verb == plan.Explore
}
