package run

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
)

// reach finds an element, records it if it is new, and returns a point of the
// window at which the pointer would land on it.
func (a *act) reach(ctx context.Context, n *need, gesture inpage.Gesture) (*live, inpage.Aim, error) {
	n.gesture = gesture
	el, err := a.usable(ctx, n)
	if err != nil {
		return nil, inpage.Aim{}, err
	}
	aim, err := a.aim(ctx, n, el)
	return el, aim, err
}

// usable finds an element on a page that is ready for input, and records it if it is new.
func (a *act) usable(ctx context.Context, n *need) (*live, error) {
	el, err := a.look(ctx, n)
	if err != nil {
		return nil, err
	}
	if el.ready == "" {
		var where inpage.Where
		if err := a.page.call(ctx, el.frame, "where", nil, &where); err != nil {
			return nil, err
		}
		el.ready = where.Ready
	}
	ready := el.ready
	el.ready = ""
	if err := a.ready(ready); err != nil {
		return nil, err
	}
	return el, a.keep(ctx, n, el)
}

func (a *act) aim(ctx context.Context, n *need, el *live) (inpage.Aim, error) {
	var aim inpage.Aim
	if el.aim != nil {
		aim, el.aim = *el.aim, nil
	} else if err := a.page.call(ctx, el.frame, "aim", args{"ref": el.Ref, "gesture": n.gesture}, &aim); err != nil {
		return aim, err
	}
	for frame := el.frame; aim.Problem == "" || aim.Faint; {
		parent, ref, err := a.page.owner(ctx, frame)
		if err != nil {
			return aim, err
		}
		if parent == nil {
			break
		}
		var outer inpage.Aim
		if err := a.page.call(ctx, parent, "throughFrame", args{"ref": ref, "x": aim.X, "y": aim.Y}, &outer); err != nil {
			return aim, err
		}
		aim.X, aim.Y, aim.Problem, aim.Faint = outer.X, outer.Y, cmp.Or(outer.Problem, aim.Problem), aim.Faint && outer.Problem == ""
		frame = parent
	}
	if aim.Faint {
		if err := a.page.mouse(ctx, browser.Mouse{X: aim.X, Y: aim.Y}); err != nil {
			return aim, err
		}
	}
	if aim.Problem != "" {
		return aim, waiting(plan.CauseApp, "%s %s", a.name(n), aim.Problem)
	}
	return aim, nil
}

func (a *act) click(ctx context.Context, n *need) error {
	if a.Verb == plan.DoubleClick || a.Verb == plan.RightClick {
		n.use = inpage.ForPoint
	}
	return a.until(ctx, func() error {
		_, err := a.clickOnce(ctx, n)
		return err
	})
}

// clickOnce clicks if it can. It asks to wait only when no click was delivered.
func (a *act) clickOnce(ctx context.Context, n *need) (*live, error) {
	el, aim, err := a.reach(ctx, n, inpage.Click)
	if err != nil {
		return nil, err
	}
	if aim.Deaf && time.Since(a.started) < a.patience() {
		if err := a.settled(ctx); err != nil {
			return nil, err
		}
	}
	at := browser.Mouse{X: aim.X, Y: aim.Y, Right: a.Verb == plan.RightClick}
	events := []browser.Mouse{{X: aim.X, Y: aim.Y}, with(at, browser.Down, 1), with(at, browser.Up, 1)}
	if a.Verb == plan.DoubleClick {
		events = append(events, with(at, browser.Down, 2), with(at, browser.Up, 2))
	}
	if err := a.page.mouse(ctx, events...); err != nil || a.page.tab.Activity().Navigating {
		return el, sent(err)
	}
	delivered := true
	if err := sent(a.page.call(ctx, el.frame, "delivered", nil, &delivered)); err != nil || delivered {
		return el, err
	}
	return nil, waiting(plan.CauseApp, "%s moved or was replaced each time that it was clicked", a.name(n))
}

func with(at browser.Mouse, action browser.MouseAction, clicks int) browser.Mouse {
	at.Action, at.Clicks = action, clicks
	return at
}

func (a *act) hover(ctx context.Context) error {
	n := a.need(inpage.ForPoint)
	return a.until(ctx, func() error {
		el, aim, err := a.reach(ctx, n, inpage.Hover)
		if err != nil {
			return err
		}
		return cmp.Or(sent(a.page.mouse(ctx, browser.Mouse{X: aim.X, Y: aim.Y})), a.page.turn(ctx, el.frame))
	})
}

const (
	// dragSteps is how many moves a drag makes. Libraries that sort as the pointer passes need several.
	dragSteps = 8
	// dragPause gives such a library a frame or two to answer a move.
	dragPause = 25 * time.Millisecond
)

func (a *act) drag(ctx context.Context) error {
	source, destination := a.need(inpage.ForPoint), &need{target: *a.To, use: inpage.ForArea, slot: &a.ToElement}
	var from, to inpage.Aim
	var onto *live
	err := a.until(ctx, func() (err error) {
		if onto, to, err = a.reach(ctx, destination, inpage.Hover); err == nil {
			_, from, err = a.reach(ctx, source, inpage.Hover)
		}
		return err
	})
	if err != nil {
		return err
	}
	start := browser.Mouse{X: from.X, Y: from.Y}
	if err := a.page.mouse(ctx, start, with(start, browser.Down, 1), browser.Mouse{X: from.X + 6, Y: from.Y + 6}); err != nil {
		return err
	}
	// Reaching the source may have scrolled the destination away.
	if again, err := a.aim(ctx, destination, onto); err == nil {
		to = again
	}
	for i := 1; i <= dragSteps+1; i++ {
		part := min(float64(i)/dragSteps, 1)
		move := browser.Mouse{X: from.X + (to.X-from.X)*part, Y: from.Y + (to.Y-from.Y)*part}
		if err := cmp.Or(a.page.mouse(ctx, move), pause(ctx, dragPause)); err != nil {
			return err
		}
	}
	return cmp.Or(sent(a.page.mouse(ctx, browser.Mouse{Action: browser.Up, X: to.X, Y: to.Y, Clicks: 1})), a.page.turn(ctx, onto.frame))
}

// scrollStretch is how many timeouts a search may take while the page keeps scrolling.
const scrollStretch = 6

func (a *act) scroll(ctx context.Context) error {
	if a.Value != "" {
		return a.scrollPane(ctx)
	}
	n := a.need(inpage.ForPoint)
	n.strict = true
	began, rewound := time.Now(), false
	return a.until(ctx, func() error {
		for {
			el, err := a.usable(ctx, n)
			if err == nil {
				return a.page.call(ctx, el.frame, "show", args{"ref": el.Ref}, nil)
			}
			failure, ok := errors.AsType[*plan.Failure](err)
			if !ok || failure.Cause != plan.CauseGone || !n.strict || time.Since(began) > scrollStretch*a.limit {
				return err
			}
			moved, scrollErr := a.scrollAll(ctx, "down")
			if scrollErr != nil {
				return scrollErr
			}
			if !moved {
				// The end of a feed may be about to load more.
				if a.settled(ctx) != nil {
					return err
				}
				if moved, _ = a.scrollAll(ctx, "down"); !moved && rewound {
					n.strict = false
				} else if !moved {
					_, _ = a.scrollAll(ctx, "top")
					rewound = true
				}
			}
			a.started = time.Now()
		}
	})
}

func (a *act) scrollAll(ctx context.Context, way string) (moved bool, err error) {
	a.page.stir(true)
	err = askAll(ctx, a.page, "scroll", args{"way": way, "all": true}, func(_ view, one bool) { moved = moved || one })
	return moved, err
}

func (a *act) scrollPane(ctx context.Context) error {
	n := a.need(inpage.ForArea)
	return a.until(ctx, func() error {
		frame, ref, err := a.area(ctx, n)
		if err != nil {
			return err
		}
		a.page.stir(true)
		return a.page.call(ctx, frame, "scroll", args{"way": a.Value, "ref": ref}, nil)
	})
}

// area returns the part of the page that an action names or, if it names none, the main frame once that is ready.
func (a *act) area(ctx context.Context, n *need) (browser.Frame, int, error) {
	if a.Target != nil {
		el, err := a.usable(ctx, n)
		if err != nil {
			return nil, 0, err
		}
		return el.frame, el.Ref, nil
	}
	where, err := a.page.where(ctx)
	if err = cmp.Or(err, a.ready(where.Ready)); err != nil {
		return nil, 0, err
	}
	frame, err := a.page.main(ctx)
	return frame, 0, err
}
