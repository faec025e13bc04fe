package ui

import (
	"context"
	_ "embed" // for the prompt
	"slices"
	"strings"

	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/llm"
	"github.com/darn/darn/internal/plan"
)

//go:embed prompts/reword.md
var rewordPrompt string

type rewording struct {
	Checks []string `json:"checks"`
}

// Reword implements run.Guide. It takes the model's answer whole or not at all, since a part would check less than the claim says.
func (s *Specialist) Reword(ctx context.Context, claim string) (checks []plan.Action, err error) {
	answer, err := llm.Ask[rewording](ctx, s.Model, llm.Request{System: rewordPrompt, Prompt: "The claim: " + claim})
	if err != nil {
		return nil, err
	}
	for _, line := range answer.Checks {
		actions, unread := english.Parse(line)
		if unread != nil || slices.ContainsFunc(actions, func(action plan.Action) bool { return !keepsTo(claim, action) }) {
			return nil, nil
		}
		checks = append(checks, actions...)
	}
	return checks, nil
}

// keepsTo reports whether an action is a plain check of the page, and all its texts, names and variables come from the
// claim. Otherwise the model could check for the absence of words that it made up, which would always pass.
func keepsTo(claim string, action plan.Action) bool {
	if action.Verb != plan.Verify || action.API != nil || action.If != nil || len(action.Or) > 0 {
		return false
	}
	given := func(text string) bool { return strings.Contains(strings.ToLower(claim), strings.ToLower(text)) }
	for _, part := range plan.Parts(strings.Join(action.Templates(), " ")) {
		if part.Kind != plan.Literal && !given("{"+part.Text+"}") {
			return false
		}
	}
	return given(action.About().Name) && (action.Check.Of != plan.OfText || given(action.Value)) && (action.Target == nil || given(action.Target.Name))
}
