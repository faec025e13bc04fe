package checking

import (
	"cmp"
	"context"
	"errors"
	"strconv"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/compare"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/locating"
	"github.com/darn/darn/internal/run/page"
)

var errEmpty = errors.New("empty")

// Remember stores what the action reads in its variable.
func (c *Checker) Remember(ctx context.Context) error {
	if c.Check == nil {
		c.Vars.Found[c.Variable] = c.ExpandedValue()
		return nil
	}
	n := c.Find.Need(Use(c.Action))
	return c.Wait.Until(ctx, func() error {
		// A value read while the page is still at work may be its placeholder.
		if err := c.Wait.Settled(ctx); err != nil {
			return err
		}
		value, err := c.readValue(ctx, n)
		if errors.Is(err, errEmpty) {
			return fault.NotYet(plan.CauseApp, "%s is empty, so there is nothing to remember", c.Find.Name(n))
		}
		c.Vars.Found[c.Variable] = value
		return err
	})
}

func (c *Checker) readValue(ctx context.Context, n *locating.Need) (string, error) {
	switch c.Check.Of {
	case plan.OfURL, plan.OfTitle:
		where, err := c.page().Where(ctx)
		return map[plan.Subject]string{plan.OfURL: where.URL, plan.OfTitle: where.Title}[c.Check.Of], err
	case plan.OfDialog:
		text, err := c.dialogText(ctx)
		return compare.Tidy(text.Text), err
	case plan.OfCount:
		total := 0
		query := inpage.Query{Target: n.Target.Map(c.Vars.Expand), Use: inpage.ForCount}
		err := page.AskAll(ctx, c.page(), "count", query, func(_ page.View, counted inpage.Counted) { total += counted.Count })
		return strconv.Itoa(total), err
	}
	el, err := c.Find.Find(ctx, n)
	if err != nil {
		return "", err
	}
	reading, err := c.Find.Read(ctx, el)
	value := withoutLabel(reading.Text.Text, el.Traits.Name)
	if c.Check.Of == plan.OfValue && reading.Entry != "none" {
		value = reading.Value
	} else if c.Check.Of == plan.OfAttribute && reading.Attribute != nil {
		value = *reading.Attribute
	}
	if err != nil || value == "" || c.Check.Of == plan.OfAttribute && reading.Attribute == nil {
		return "", cmp.Or(err, errEmpty)
	}
	if reading.Password {
		c.Redactor.Add(value)
	}
	// The value is known first, so that the record holds its name in place of it.
	c.Vars.Found[c.Variable] = value
	return value, c.Find.Record(ctx, n, el)
}
