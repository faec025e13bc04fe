package input

import (
	"cmp"
	"context"
	"slices"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/locating"
	"github.com/darn/darn/internal/run/page"
)

// Press sends a key to the named element, or to whatever has the focus.
func (in *Actor) Press(ctx context.Context) error {
	n := in.Find.Need(inpage.ForState)
	var frame browser.Frame
	err := in.Wait.Until(ctx, func() (err error) {
		var ref int
		if frame, ref, err = in.Find.Area(ctx, n); err != nil || ref == 0 {
			return err
		}
		return in.focus(ctx, n, frame, ref)
	})
	if err != nil || in.Verb == plan.Focus {
		return err
	}
	return in.sendKey(ctx, frame, in.ExpandedValue())
}

func (in *Actor) focus(ctx context.Context, n *locating.Need, frame browser.Frame, ref int) error {
	var entered inpage.Entered
	if err := in.page().Call(ctx, frame, "enter", page.Args{"ref": ref, "append": true}, &entered); err != nil || entered.Focused {
		return err
	}
	return fault.NotYet(plan.CauseApp, "%s does not take the focus", in.Find.Name(n))
}

func (in *Actor) sendKey(ctx context.Context, frame browser.Frame, key string) error {
	if err := fault.AfterInput(in.page().Keys(ctx, key)); err != nil {
		return err
	}
	return in.page().Flush(ctx, frame)
}

// Submit sends a form as a person would: by its button, or else by Enter in a field.
func (in *Actor) Submit(ctx context.Context) error {
	button := &locating.Need{Use: inpage.ForClick, Slot: &in.Element}
	form := in.Find.Need(inpage.ForArea)
	form.Slot = new(*plan.Element)
	return in.Wait.Until(ctx, func() error {
		if in.Recording && !in.Frozen {
			frame, ref, err := in.Find.Area(ctx, form)
			var found *inpage.Match
			if err == nil {
				err = in.page().Call(ctx, frame, "submitter", page.Args{"ref": ref}, &found)
			}
			if err != nil || found == nil {
				return cmp.Or(err, fault.NotYet(plan.CauseGone, "there is no form to submit"))
			}
			button.Fixed = &locating.Element{Match: *found, Frame: frame, Described: true}
		}
		el, err := in.Find.FindAndRecord(ctx, button)
		if err != nil {
			return err
		}
		if !slices.Contains([]string{"textbox", "searchbox", "combobox", "spinbutton"}, el.Traits.Role) {
			_, err = in.ClickOnce(ctx, button)
			return err
		}
		if err := in.focus(ctx, button, el.Frame, el.Ref); err != nil {
			return err
		}
		return in.sendKey(ctx, el.Frame, "Enter")
	})
}
