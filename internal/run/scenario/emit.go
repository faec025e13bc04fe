package scenario

import (
	"cmp"
	"context"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/compare"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/page"
)

// emitRecord tells observers of values read from the page. It never fails: a field
// that cannot be read is null, and the step notes why.
func (a *Action) emitRecord(ctx context.Context) error {
	_ = a.Wait.UntilSettled(ctx)
	data := map[string]any{}
	for _, field := range a.Emissions {
		value, err := a.emission(ctx, field)
		if err != nil {
			value = nil
			a.Note("could not read %q: %s", field.Name, fault.From(err).Message)
		}
		data[field.Name] = plan.MapStrings(value, a.Redactor.Redact)
	}
	where, _ := a.Tabs.Current.Where(ctx)
	a.Attempt.log(plan.Emitted, plan.Walk{Name: a.ExpandedValue(), URL: where.URL, Data: data, DurationMS: a.Elapsed().Milliseconds()})
	return ctx.Err()
}

func (a *Action) emission(ctx context.Context, field plan.Emission) (any, error) {
	switch field.Source {
	case "given":
		return a.Vars.Expand(field.Value), nil
	case "js":
		return a.Input.Evaluate(ctx, a.Vars.Expand(field.Value))
	case "class":
		field.Attribute = "class"
	}
	found, err := a.Find.Inspect(ctx, field.Selector, page.Args{"attribute": a.Vars.Expand(field.Attribute), "html": field.Source == "html"})
	switch {
	case err != nil:
		return nil, err
	case field.Source == "count":
		return found.Count, nil
	case field.Source == "is_visible":
		return found.Seen > 0, nil
	case found.Count == 0:
		return nil, fault.New(plan.CauseGone, "nothing matches its locator")
	}
	reading := found.Readings[0]
	if reading.Password {
		a.Redactor.Add(reading.Value)
	}
	var attribute any
	if reading.Attribute != nil {
		attribute = *reading.Attribute
	}
	return map[string]any{
		"text": compare.Tidy(reading.Text.Text), "attr": attribute, "class": attribute, "html": found.HTML, "value": cmp.Or(reading.Code, reading.Value),
		"is_enabled": reading.States[plan.Enabled], "is_checked": reading.States[plan.Checked],
	}[field.Source], nil
}
