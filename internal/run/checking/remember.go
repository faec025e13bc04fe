package checking

import (
	"context"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/steps"
)

// Remember stores what the action reads in its variable.
func (c *Checker) Remember(ctx context.Context) error {
	if c.Check == nil {
		c.Vars.Found[c.Variable] = c.ExpandedValue()
		return nil
	}
	n := c.Find.Need(steps.UseOf(*c.Action))
	return c.Wait.Until(ctx, func() error {
		subject, el, err := c.subject(ctx, n)
		if err != nil {
			return err
		}
		answer, err := c.ask(ctx, inpage.AskRead, subject)
		if err != nil {
			return err
		}
		if answer.Secret {
			c.Redactor.Add(answer.Value)
		}
		// Set the variable before recording the element, so that the plan holds {name} and not this run's value.
		c.Vars.Found[c.Variable] = answer.Value
		if el == nil {
			return nil
		}
		return c.Find.Record(ctx, n, el)
	})
}

// Peek returns what the action's check reads on the settled page, or "" if its element is empty or not there. It takes
// the "before" value for a check such as "the total increases", and records nothing.
func (c *Checker) Peek(ctx context.Context) (value string, err error) {
	n := c.Find.Need(steps.UseOf(*c.Action))
	err = c.Wait.Until(ctx, func() error {
		if err := c.Wait.Settled(ctx); err != nil {
			return err
		}
		var answer inpage.Answer
		subject, _, err := c.subject(ctx, n)
		if err == nil {
			answer, err = c.ask(ctx, inpage.AskRead, subject)
		}
		if value = answer.Value; fault.IsGone(err) || answer.Empty {
			return nil
		}
		return err
	})
	return value, err
}
