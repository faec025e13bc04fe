package ui

import (
	"context"

	"github.com/darn/darn/internal/llm"
)

// Rehearse asks a model a small question with the schema of a real turn, which is the largest that darn sends. It fails
// if the provider or the model cannot follow that schema.
func Rehearse(ctx context.Context, model llm.Model) error {
	_, err := llm.Ask[reply](ctx, model, llm.Request{
		// This leaves room for reasoning, and stops a small model that never ends its answer.
		MaxTokens: 1024,
		System:    "You are a tester working in a browser. Answer with one JSON object.",
		Prompt:    `The page has: [1] button "Save". Give one action, in which "do" is "click" and "ref" is 1, and the status "done".`,
	})
	return err
}
