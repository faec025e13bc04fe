package run

import (
	"cmp"
	"context"
	"slices"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
)

// press sends a key to the named element, or to whatever has the focus.
func (a *act) press(ctx context.Context) error {
	n := a.need(inpage.ForState)
	var frame browser.Frame
	err := a.until(ctx, func() (err error) {
		var ref int
		if frame, ref, err = a.area(ctx, n); err != nil || ref == 0 {
			return err
		}
		return a.focus(ctx, n, frame, ref)
	})
	if err != nil || a.Verb == plan.Focus {
		return err
	}
	return a.sendKey(ctx, frame, a.value())
}

func (a *act) focus(ctx context.Context, n *need, frame browser.Frame, ref int) error {
	var entered inpage.Entered
	if err := a.page.call(ctx, frame, "enter", args{"ref": ref, "append": true}, &entered); err != nil || entered.Focused {
		return err
	}
	return waiting(plan.CauseApp, "%s does not take the focus", a.name(n))
}

func (a *act) sendKey(ctx context.Context, frame browser.Frame, key string) error {
	if err := sent(a.page.keys(ctx, key)); err != nil {
		return err
	}
	return a.page.turn(ctx, frame)
}

// submit sends a form as a person would: by its button, or else by Enter in a field.
func (a *act) submit(ctx context.Context) error {
	button := &need{use: inpage.ForClick, slot: &a.Element}
	form := a.need(inpage.ForArea)
	form.slot = new(*plan.Element)
	return a.until(ctx, func() error {
		if a.grounding && !a.Frozen {
			frame, ref, err := a.area(ctx, form)
			var found *inpage.Match
			if err == nil {
				err = a.page.call(ctx, frame, "submitter", args{"ref": ref}, &found)
			}
			if err != nil || found == nil {
				return cmp.Or(err, waiting(plan.CauseGone, "there is no form to submit"))
			}
			button.fixed = &live{Match: *found, frame: frame, fresh: true}
		}
		el, err := a.usable(ctx, button)
		if err != nil {
			return err
		}
		if !slices.Contains([]string{"textbox", "searchbox", "combobox", "spinbutton"}, el.Traits.Role) {
			_, err = a.clickOnce(ctx, button)
			return err
		}
		if err := a.focus(ctx, button, el.frame, el.Ref); err != nil {
			return err
		}
		return a.sendKey(ctx, el.frame, "Enter")
	})
}
