package input

import (
	"cmp"
	"context"
	"time"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/locating"
	"github.com/darn/darn/internal/run/page"
)

const nextMonth = `[aria-label*="next month" i] | [aria-label*="forward" i] | [aria-label="next" i] | [title^="next" i]`

// PickDate turns an open date picker's pages until the day shows, and clicks it.
func (in *Actor) PickDate(ctx context.Context) error {
	date, calendar := in.ExpandedValue(), *in.Calendar
	if _, err := time.Parse(time.DateOnly, date); err != nil {
		return fault.New(plan.CauseInput, "%q is not a date such as 2030-06-15", date)
	}
	// Which elements it takes depends on today's date, so none is recorded.
	in.Recording = false
	day := &locating.Need{Target: plan.Target{Name: plan.Escape(date), Noun: "day"}, Use: inpage.ForClick, Slot: new(*plan.Element)}
	forward := &locating.Need{Target: plan.Target{Selector: plan.Dialect + cmp.Or(calendar.Forward, nextMonth)}, Use: inpage.ForClick, Slot: new(*plan.Element)}
	turns := 0
	return in.Wait.Until(ctx, func() error {
		var found *inpage.Match
		main, err := in.page().Main(ctx)
		if err = cmp.Or(err, in.Wait.Settled(ctx)); err == nil {
			err = in.page().Call(ctx, main, "dayOf", page.Args{"date": date, "heading": in.Vars.Expand(calendar.Heading)}, &found)
		}
		switch {
		case err != nil:
			return err
		case found != nil:
			day.Fixed = &locating.Element{Match: *found, Frame: main}
			return in.ClickOnce(ctx, day)
		case turns == calendar.MaxClicks:
			return fault.New(plan.CauseGone, "the date picker does not offer %s after %d pages", date, turns)
		}
		if err := in.ClickOnce(ctx, forward); err != nil {
			return err
		}
		turns, in.Started = turns+1, time.Now()
		return fault.NotYet(plan.CauseGone, "the date picker does not offer %s", date)
	})
}
