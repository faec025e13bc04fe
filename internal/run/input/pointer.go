package input

import (
	"cmp"
	"context"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/locating"
	"github.com/darn/darn/internal/run/page"
)

// Click clicks, double-clicks or right-clicks the action's target.
func (in *Actor) Click(ctx context.Context) error {
	if in.answeredNativeDialog() {
		return nil
	}
	n := in.Find.Need(inpage.ForClick)
	if in.Verb == plan.DoubleClick || in.Verb == plan.RightClick {
		n.Use = inpage.ForPoint
	}
	return in.Wait.Until(ctx, func() error {
		_, err := in.ClickOnce(ctx, n)
		return err
	})
}

// ClickOnce clicks if it can. It asks to wait only when no click was delivered.
func (in *Actor) ClickOnce(ctx context.Context, n *locating.Need) (*locating.Element, error) {
	el, aim, err := in.findAndAim(ctx, n, inpage.Click)
	if err != nil {
		return nil, err
	}
	if aim.Deaf && in.Elapsed() < in.Wait.ShortWait() {
		if err := in.Wait.Settled(ctx); err != nil {
			return nil, err
		}
	}
	at := browser.Mouse{X: aim.X, Y: aim.Y, Right: in.Verb == plan.RightClick}
	events := []browser.Mouse{{X: aim.X, Y: aim.Y}, withButton(at, browser.Down, 1), withButton(at, browser.Up, 1)}
	if in.Verb == plan.DoubleClick {
		events = append(events, withButton(at, browser.Down, 2), withButton(at, browser.Up, 2))
	}
	if err := in.page().Mouse(ctx, events...); err != nil || in.page().Tab.Activity().Navigating {
		return el, fault.AfterInput(err)
	}
	delivered := true
	if err := fault.AfterInput(in.page().Call(ctx, el.Frame, "delivered", nil, &delivered)); err != nil || delivered {
		return el, err
	}
	return nil, fault.NotYet(plan.CauseApp, "%s moved or was replaced each time that it was clicked", in.Find.Name(n))
}

// findAndAim finds an element, records it if it is new, and returns a point of the
// window at which the pointer would land on it.
func (in *Actor) findAndAim(ctx context.Context, n *locating.Need, gesture inpage.Gesture) (*locating.Element, inpage.Aim, error) {
	n.Gesture = gesture
	el, err := in.Find.FindAndRecord(ctx, n)
	if err != nil {
		return nil, inpage.Aim{}, err
	}
	aim, err := in.aim(ctx, n, el)
	return el, aim, err
}

func (in *Actor) aim(ctx context.Context, n *locating.Need, el *locating.Element) (inpage.Aim, error) {
	var aim inpage.Aim
	if el.Aim != nil {
		aim, el.Aim = *el.Aim, nil
	} else if err := in.page().Call(ctx, el.Frame, "aim", page.Args{"ref": el.Ref, "gesture": n.Gesture}, &aim); err != nil {
		return aim, err
	}
	for frame := el.Frame; aim.Problem == "" || aim.Faint; {
		parent, ref, err := in.page().Owner(ctx, frame)
		if err != nil {
			return aim, err
		}
		if parent == nil {
			break
		}
		var outer inpage.Aim
		if err := in.page().Call(ctx, parent, "throughFrame", page.Args{"ref": ref, "x": aim.X, "y": aim.Y}, &outer); err != nil {
			return aim, err
		}
		aim.X, aim.Y, aim.Problem, aim.Faint = outer.X, outer.Y, cmp.Or(outer.Problem, aim.Problem), aim.Faint && outer.Problem == ""
		frame = parent
	}
	if aim.Faint {
		if err := in.page().Mouse(ctx, browser.Mouse{X: aim.X, Y: aim.Y}); err != nil {
			return aim, err
		}
	}
	if aim.Problem != "" {
		return aim, fault.NotYet(plan.CauseApp, "%s %s", in.Find.Name(n), aim.Problem)
	}
	return aim, nil
}

func withButton(at browser.Mouse, action browser.MouseAction, clicks int) browser.Mouse {
	at.Action, at.Clicks = action, clicks
	return at
}

// Hover moves the pointer onto the action's target.
func (in *Actor) Hover(ctx context.Context) error {
	n := in.Find.Need(inpage.ForPoint)
	return in.Wait.Until(ctx, func() error {
		el, aim, err := in.findAndAim(ctx, n, inpage.Hover)
		if err != nil {
			return err
		}
		return cmp.Or(fault.AfterInput(in.page().Mouse(ctx, browser.Mouse{X: aim.X, Y: aim.Y})), in.page().Flush(ctx, el.Frame))
	})
}

const (
	// dragSteps is how many moves a drag makes. Libraries that sort as the pointer passes need several.
	dragSteps = 8
	// dragPause gives such a library a frame or two to answer a move.
	dragPause = 25 * time.Millisecond
)

// Drag drags the action's target onto its destination.
func (in *Actor) Drag(ctx context.Context) error {
	source, destination := in.Find.Need(inpage.ForPoint), &locating.Need{Target: *in.To, Use: inpage.ForArea, Slot: &in.ToElement}
	var from, to inpage.Aim
	var onto *locating.Element
	err := in.Wait.Until(ctx, func() (err error) {
		if onto, to, err = in.findAndAim(ctx, destination, inpage.Hover); err == nil {
			_, from, err = in.findAndAim(ctx, source, inpage.Hover)
		}
		return err
	})
	if err != nil {
		return err
	}
	start := browser.Mouse{X: from.X, Y: from.Y}
	if err := in.page().Mouse(ctx, start, withButton(start, browser.Down, 1), browser.Mouse{X: from.X + 6, Y: from.Y + 6}); err != nil {
		return err
	}
	// Reaching the source may have scrolled the destination away.
	if again, err := in.aim(ctx, destination, onto); err == nil {
		to = again
	}
	for i := 1; i <= dragSteps+1; i++ {
		part := min(float64(i)/dragSteps, 1)
		move := browser.Mouse{X: from.X + (to.X-from.X)*part, Y: from.Y + (to.Y-from.Y)*part}
		if err := cmp.Or(in.page().Mouse(ctx, move), page.Pause(ctx, dragPause)); err != nil {
			return err
		}
	}
	return cmp.Or(fault.AfterInput(in.page().Mouse(ctx, browser.Mouse{Action: browser.Up, X: to.X, Y: to.Y, Clicks: 1})), in.page().Flush(ctx, onto.Frame))
}
