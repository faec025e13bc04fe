package intents

import (
	"context"
	"slices"

	"github.com/darn/darn/internal/plan"
)

const (
	// deepestMenu is how many menus, one inside another, are opened to reach a control.
	deepestMenu = 3
	// mostMenus is how many menus are looked into for a control that is drawn only once its menu opens.
	mostMenus = 8
)

// A chooser picks the wanted control among some, or returns nil.
type chooser func([]*control) *control

// reach returns the control that choose picks, after making it visible, or nil if the page has none. If the control is
// in the page but hidden, it opens the menus around it. Failing that, it opens each closed menu that passes mayHold,
// and looks inside.
func (w *Worker) reach(ctx context.Context, v *view, choose chooser, mayHold func(*control) bool) (*control, error) {
	if c := choose(only(v.Controls, usable)); c != nil {
		return c, nil
	}
	if hidden := choose(only(v.Controls, func(c *control) bool { return !c.Seen })); hidden != nil {
		if c, err := w.uncover(ctx, v, hidden); c != nil || err != nil {
			return c, err
		}
	}
	menus := only(v.Controls, usable, func(c *control) bool { return c.Menu && !c.Disabled && c.Href == "" }, mayHold)
	for _, menu := range menus[:min(len(menus), mostMenus)] {
		if c, err := w.lookInto(ctx, menu, choose); c != nil || err != nil {
			return c, err
		}
	}
	return nil, nil
}

func anyMenu(*control) bool { return true }

// siteMenu reports whether a menu may lead to other pages, which is so if it is outside the main content and any form.
func siteMenu(c *control) bool { return c.Form == 0 && c.Area != "main" }

// lookInto opens a menu, and closes it again if the wanted control is not there.
func (w *Worker) lookInto(ctx context.Context, menu *control, choose chooser) (*control, error) {
	forget := w.checkpoint()
	v, err := w.look(ctx)
	if err != nil {
		return nil, err
	}
	if menu = v.again(menu); menu == nil || !menu.Usable {
		return nil, nil
	}
	if err := w.press(ctx, menu); err != nil {
		return nil, err
	}
	if v, err = w.look(ctx); err != nil {
		return nil, err
	}
	if c, err := w.reach(ctx, v, choose, func(*control) bool { return false }); c != nil || err != nil {
		return c, err
	}
	defer forget()
	if err := w.do(ctx, plan.Action{Verb: plan.Press, Value: "Escape"}); err != nil {
		return nil, err
	}
	after, err := w.look(ctx)
	if err == nil && after.again(menu) != nil && after.again(menu).Usable && slices.Equal(after.Lines, v.Lines) {
		err = w.press(ctx, menu)
	}
	return nil, err
}

// uncover makes a hidden control visible by hovering over or clicking the menus around it. It returns nil if that does
// not work.
func (w *Worker) uncover(ctx context.Context, v *view, hidden *control) (*control, error) {
	forgetAll := w.checkpoint()
	for range deepestMenu {
		after, err := w.openTowards(ctx, v, hidden)
		if err != nil {
			return nil, err
		}
		if after == nil {
			break
		}
		if v, hidden = after, after.again(hidden); hidden.Seen {
			return hidden, nil
		}
	}
	forgetAll()
	return nil, nil
}

// openTowards opens the outermost menu around a hidden control. It returns the page after that, or nil if nothing opened.
func (w *Worker) openTowards(ctx context.Context, v *view, hidden *control) (*view, error) {
	opener := v.again(&control{Ref: hidden.Opener, frame: hidden.frame})
	var tries []plan.Verb
	switch {
	case opener != nil && opener.Menu && opener.Href == "":
		tries = []plan.Verb{plan.Click}
	case opener != nil && opener.Href == "" && !opener.Submits:
		tries = []plan.Verb{plan.Hover, plan.Click}
	case opener != nil:
		tries = []plan.Verb{plan.Hover}
	case hidden.Holder != 0:
		opener, tries = &control{Ref: hidden.Holder, Usable: v.Dialog == "", frame: hidden.frame}, []plan.Verb{plan.Hover}
	}
	for _, verb := range tries {
		if !opener.Usable {
			break
		}
		forget := w.checkpoint()
		if err := w.doTo(ctx, opener, plan.Action{Verb: verb}); err != nil {
			return nil, err
		}
		after, err := w.look(ctx)
		if err != nil {
			return nil, err
		}
		if now := after.again(hidden); now != nil && (now.Seen || now.Opener != hidden.Opener || now.Holder != hidden.Holder) {
			return after, nil
		}
		forget()
	}
	return nil, nil
}
