package input

import (
	"context"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/locating"
)

// Tick ticks or unticks the action's target.
func (in *Actor) Tick(ctx context.Context) error {
	return in.tick(ctx, in.Find.Need(inpage.ForTick), in.Verb == plan.Tick)
}

// tick clicks a checkbox, once, if it is not as wanted, and then waits for it to be.
func (in *Actor) tick(ctx context.Context, n *locating.Need, want bool) error {
	var clicked *locating.Element
	return in.Wait.Until(ctx, func() (err error) {
		el := clicked
		if el == nil {
			n.Gesture = inpage.Click
			if el, err = in.Find.FindAndRecord(ctx, n); err != nil {
				return err
			}
		}
		reading, err := in.Find.Read(ctx, el)
		switch {
		case clicked != nil && err != nil:
			// The click took the box away, or drew it anew.
			return fault.AfterInput(err)
		case err != nil:
			return err
		case reading.States[plan.Checked] == want:
			return in.page().Flush(ctx, el.Frame)
		case clicked != nil:
			return fault.NotYet(plan.CauseApp, "%s did not change when it was clicked", in.Find.Name(n))
		}
		if clicked, err = in.ClickOnce(ctx, n); err != nil {
			return err
		}
		in.Restart()
		if reading, err = in.Find.Read(ctx, clicked); err != nil || reading.States[plan.Checked] == want {
			return fault.AfterInput(err)
		}
		return fault.NotYet(plan.CauseApp, "%s did not change when it was clicked", in.Find.Name(n))
	})
}
