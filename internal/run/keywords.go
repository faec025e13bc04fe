package run

import (
	"cmp"
	"context"
	"maps"
	"net/url"
	"time"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
)

func (a *act) addParams(ctx context.Context) error {
	added, err := url.ParseQuery(a.value())
	if err != nil {
		return fail(plan.CauseInput, "%q is not a query such as page=2&sort=name", a.value())
	}
	if err := a.drain(ctx); err != nil {
		return err
	}
	var where inpage.Where
	if err := a.until(ctx, func() (err error) { where, err = a.page.where(ctx); return err }); err != nil {
		return err
	}
	address, err := url.Parse(where.URL)
	if err != nil {
		return err
	}
	query := address.Query()
	maps.Copy(query, added)
	address.RawQuery = query.Encode()
	return a.navigate(ctx, address.String())
}

// evaluate runs a suite's own script once, on a page that is ready for it.
func (a *act) evaluate(ctx context.Context, source string) (any, error) {
	if err := a.until(ctx, func() error { return a.ready(a.readyState(ctx)) }); err != nil {
		return nil, err
	}
	var reply struct {
		Value any
		Error string
	}
	a.page.stir(true)
	if err := sent(a.page.callMain(ctx, "evaluateScript", source, &reply)); err != nil {
		return nil, err
	}
	if reply.Error != "" {
		return nil, fail(plan.CauseApp, "the script failed: %s", reply.Error)
	}
	return reply.Value, sent(a.page.callMain(ctx, "turn", nil, nil))
}

const nextMonth = `[aria-label*="next month" i] | [aria-label*="forward" i] | [aria-label="next" i] | [title^="next" i]`

// pickDate turns an open date picker's pages until the day shows, and clicks it.
func (a *act) pickDate(ctx context.Context) error {
	date, calendar := a.value(), *a.Calendar
	if _, err := time.Parse(time.DateOnly, date); err != nil {
		return fail(plan.CauseInput, "%q is not a date such as 2030-06-15", date)
	}
	// Which elements it takes depends on today's date, so none is recorded.
	a.grounding = false
	day := &need{target: plan.Target{Name: plan.Escape(date), Noun: "day"}, use: inpage.ForClick, slot: new(*plan.Element)}
	forward := &need{target: plan.Target{Selector: plan.Dialect + cmp.Or(calendar.Forward, nextMonth)}, use: inpage.ForClick, slot: new(*plan.Element)}
	turns := 0
	return a.until(ctx, func() error {
		var found *inpage.Match
		main, err := a.page.main(ctx)
		if err = cmp.Or(err, a.settled(ctx)); err == nil {
			err = a.page.call(ctx, main, "dayOf", args{"date": date, "heading": a.values.expand(calendar.Heading)}, &found)
		}
		switch {
		case err != nil:
			return err
		case found != nil:
			day.fixed = &live{Match: *found, frame: main}
			_, err = a.clickOnce(ctx, day)
			return err
		case turns == calendar.MaxClicks:
			return fail(plan.CauseGone, "the date picker does not offer %s after %d pages", date, turns)
		}
		if _, err := a.clickOnce(ctx, forward); err != nil {
			return err
		}
		turns, a.started = turns+1, time.Now()
		return waiting(plan.CauseGone, "the date picker does not offer %s", date)
	})
}

// emitRecord tells observers of values read from the page. It never fails: a field
// that cannot be read is null, and the step notes why.
func (a *act) emitRecord(ctx context.Context) error {
	_ = a.until(ctx, func() error { return a.settled(ctx) })
	data := map[string]any{}
	for _, field := range a.Emissions {
		value, err := a.emission(ctx, field)
		if err != nil {
			value = nil
			a.note("could not read %q: %s", field.Name, asFailure(err).Message)
		}
		data[field.Name] = plan.MapStrings(value, a.Redactor.Redact)
	}
	where, _ := a.page.where(ctx)
	a.tell(plan.Emitted, plan.Walk{Name: a.value(), URL: where.URL, Data: data, DurationMS: time.Since(a.started).Milliseconds()})
	return ctx.Err()
}

func (a *act) emission(ctx context.Context, field plan.Emission) (any, error) {
	switch field.Source {
	case "given":
		return a.values.expand(field.Value), nil
	case "js":
		return a.evaluate(ctx, a.values.expand(field.Value))
	case "class":
		field.Attribute = "class"
	}
	found, err := a.inspect(ctx, field.Selector, args{"attribute": a.values.expand(field.Attribute), "html": field.Source == "html"})
	switch {
	case err != nil:
		return nil, err
	case field.Source == "count":
		return found.Count, nil
	case field.Source == "is_visible":
		return found.Seen > 0, nil
	case found.Count == 0:
		return nil, fail(plan.CauseGone, "nothing matches its locator")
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
		"text": tidy(reading.Text.Text), "attr": attribute, "class": attribute, "html": found.HTML, "value": cmp.Or(reading.Code, reading.Value),
		"is_enabled": reading.States[plan.Enabled], "is_checked": reading.States[plan.Checked],
	}[field.Source], nil
}
