package ui

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/darn/darn/internal/llm"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/run/outline"
)

// mostScenarios bounds what one goal is broken into.
const mostScenarios = 4

// Breakdown is a goal as scenarios, the main path first.
type Breakdown struct {
	Title     string     `json:"title"`
	Scenarios []Scenario `json:"scenarios"`
}

// Validate is called by llm.Ask, which asks again if it fails.
func (b Breakdown) Validate() error {
	if len(b.Scenarios) == 0 || slices.ContainsFunc(b.Scenarios, func(s Scenario) bool { return strings.TrimSpace(s.Story) == "" }) {
		return errors.New("there must be at least one scenario, and each needs a story")
	}
	return nil
}

// Break asks the model for a goal's scenarios, given the first page and any others.
func (s *Specialist) Break(ctx context.Context, goal string, pages []*run.Snapshot) (Breakdown, error) {
	var p prompt
	p.section("The user's goal", goal)
	p.section("The first page", fromPage(pages[0].Render(outline.Options{Tokens: pageTokens / 2})))
	for _, page := range pages[1:] {
		// However many were visited, together they take no more than two pages' room.
		p.section("Another page", fromPage(page.Render(outline.Options{Tokens: min(surveyTokens, 2*pageTokens/(len(pages)-1))})))
	}
	breakdown, err := llm.Ask[Breakdown](ctx, s.Model, llm.Request{System: scenariosPrompt, Prompt: p.String() + "What are the scenarios?"})
	breakdown.Scenarios = breakdown.Scenarios[:min(len(breakdown.Scenarios), mostScenarios)]
	return breakdown, err
}
