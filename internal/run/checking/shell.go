package checking

import (
	"context"
	"strconv"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
)

// ShellResult is how a shell command ended.
type ShellResult struct {
	Exit           int
	Output, Errors string
}

func readsShell(of plan.Subject) bool {
	return of == plan.OfShellExit || of == plan.OfShellOutput || of == plan.OfShellErrors
}

// verifyShell has the engine compare a command's result. A mismatch is final, since the command has ended.
func (c *Checker) verifyShell(ctx context.Context) error {
	result := c.Memory.Shell
	if result == nil {
		return fault.New(plan.CauseInput, "no shell command has run yet")
	}
	text := map[plan.Subject]string{
		plan.OfShellExit: strconv.Itoa(result.Exit), plan.OfShellOutput: result.Output, plan.OfShellErrors: result.Errors,
	}[c.Check.Of]
	question := inpage.Question{
		Ask: inpage.AskCheck, Check: &plan.Check{Of: plan.OfText, Op: c.Check.Op, Not: c.Check.Not}, Expected: c.ExpandedValue(),
		Subject: &inpage.Sought{Name: "the command's result", Target: &plan.Target{Kind: plan.KindValue, Name: text}},
	}
	return c.Wait.Until(ctx, func() error {
		answer, err := c.Wait.Ask(ctx, question)
		if c.Observed = c.shorten(answer.Observed); answer.Outcome == "wait" {
			return fault.From(c.explain(answer, err))
		}
		return err
	})
}
