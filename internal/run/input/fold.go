package input

import (
	"context"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/locating"
	"github.com/darn/darn/internal/run/page"
)

// Fold expands or collapses the action's target: it clicks it, once, if it is not as wanted, and then waits for it to be.
func (in *Actor) Fold(ctx context.Context) error {
	n, open := in.Find.Need(inpage.ForClick), in.Verb == plan.Unfold
	var clicked *locating.Element
	var reading inpage.Reading
	var before string
	err := in.Wait.Until(ctx, func() error {
		n.Gesture = inpage.Click
		el, err := in.Find.FindAndRecord(ctx, n)
		if err == nil {
			reading, err = in.Find.Read(ctx, el)
		}
		if err != nil || reading.States["foldable"] && reading.States[plan.Expanded] == open {
			return err
		}
		if before, err = in.pageText(ctx); err == nil {
			clicked, err = in.ClickOnce(ctx, n)
		}
		return err
	})
	if err != nil || clicked == nil {
		return err
	}
	in.Restart()
	if !reading.States["foldable"] {
		return in.awaitFolding(ctx, n, before, len(reading.Text.Text))
	}
	effect := map[bool]inpage.Effect{true: inpage.Expanded, false: inpage.Collapsed}[open]
	return in.Wait.Until(ctx, func() error { return fault.AfterInput(in.Find.Confirm(ctx, n, clicked, effect, "")) })
}

// awaitFolding judges a control that does not say whether it is open by the page's text, which grows
// when something opens. The control's own label, of the given length, may change either way.
func (in *Actor) awaitFolding(ctx context.Context, n *locating.Need, before string, label int) error {
	return in.Wait.Until(ctx, func() error {
		now, err := in.pageText(ctx)
		growth, verb := len(now)-len(before), "open"
		if in.Verb == plan.Fold {
			growth, verb = -growth, "close"
		}
		if err != nil || now != before && growth > -label {
			return fault.AfterInput(err)
		}
		return fault.NotYet(plan.CauseApp, "%s did not %s", in.Find.Name(n), verb)
	})
}

func (in *Actor) pageText(ctx context.Context) (all string, err error) {
	err = page.AskAll(ctx, in.page(), "text", nil, func(_ page.View, text inpage.Text) { all += text.Text })
	return all, err
}
