package run

import (
	"cmp"
	"context"
	"errors"
	"strconv"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
)

var errEmpty = errors.New("empty")

func (a *act) remember(ctx context.Context) error {
	if a.Check == nil {
		a.values.found[a.Variable] = a.value()
		return nil
	}
	n := a.need(a.checkUse())
	return a.until(ctx, func() error {
		// A value read while the page is still at work may be its placeholder.
		if err := a.settled(ctx); err != nil {
			return err
		}
		value, err := a.observe(ctx, n)
		if errors.Is(err, errEmpty) {
			return waiting(plan.CauseApp, "%s is empty, so there is nothing to remember", a.name(n))
		}
		a.values.found[a.Variable] = value
		return err
	})
}

func (a *act) observe(ctx context.Context, n *need) (string, error) {
	switch a.Check.Of {
	case plan.OfURL, plan.OfTitle:
		where, err := a.page.where(ctx)
		return map[plan.Subject]string{plan.OfURL: where.URL, plan.OfTitle: where.Title}[a.Check.Of], err
	case plan.OfDialog:
		text, err := a.dialogText(ctx)
		return tidy(text.Text), err
	case plan.OfCount:
		total := 0
		query := inpage.Query{Target: n.target.Map(a.values.expand), Use: inpage.ForCount}
		err := askAll(ctx, a.page, "count", query, func(_ view, counted inpage.Counted) { total += counted.Count })
		return strconv.Itoa(total), err
	}
	el, err := a.look(ctx, n)
	if err != nil {
		return "", err
	}
	reading, err := a.read(ctx, el)
	value := withoutLabel(reading.Text.Text, el.Traits.Name)
	if a.Check.Of == plan.OfValue && reading.Entry != "none" {
		value = reading.Value
	} else if a.Check.Of == plan.OfAttribute && reading.Attribute != nil {
		value = *reading.Attribute
	}
	if err != nil || value == "" || a.Check.Of == plan.OfAttribute && reading.Attribute == nil {
		return "", cmp.Or(err, errEmpty)
	}
	if reading.Password {
		a.Redactor.Add(value)
	}
	// The value is known first, so that the record holds its name in place of it.
	a.values.found[a.Variable] = value
	return value, a.keep(ctx, n, el)
}
