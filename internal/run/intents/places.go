package intents

import (
	"cmp"
	"context"

	"github.com/darn/darn/internal/inpage"
)

// visit opens a place for the checks in the rest of the step, unless the element of the last is on show.
func (w *Worker) visit(ctx context.Context) error {
	if _, err := w.look(ctx); err != nil {
		return err
	}
	here := false
	if last := w.Later[:w.LeftInStep]; len(last) > 0 && last[len(last)-1].Target != nil {
		found, err := w.matching(ctx, *last[len(last)-1].Target, inpage.ForState)
		if err != nil {
			return err
		}
		here = len(found) > 0 && found[0].Traits.Role == "button"
	}
	if !here {
		if _, err := w.enterPlace(ctx, w.Vars.Expand(w.Aim().Place)); err != nil {
			return err
		}
	}
	return w.do(ctx, loads)
}

// enterPlace opens a place such as the cart, unless it is on show. A list that has no link to it is taken to be on this page.
func (w *Worker) enterPlace(ctx context.Context, place string) (*view, error) {
	v, err := w.look(ctx)
	key, _ := pageCalled(place)
	if err != nil || key != "cart" && key != "wishlist" {
		return v, err
	}
	names := namesOfPage(place)
	here := len(only(v.buttons(), func(c *control) bool {
		return wish{phrases: known.Controls["remove"], about: c.Names}.score(c) > 0 && mentions(c.Section+" "+c.name()+" "+v.Dialog, names...)
	})) > 0
	if here || v.isTitled(names...) {
		return v, nil
	}
	if v, err = w.closeDialog(ctx, v, true); err != nil {
		return nil, err
	}
	link, err := w.linkTo(ctx, v, names)
	if link == nil || link.Href == v.Path {
		return v, err
	}
	if err := w.press(ctx, link); err != nil {
		return nil, err
	}
	if v, err = w.look(ctx); err != nil || link.Href != "" || len(wish{phrases: known.Controls["remove"]}.among(v.buttons())) > 0 {
		return v, err
	}
	// That opened a small cart, which has the link to the whole.
	whole, err := w.pressOne(ctx, &view{Controls: only(v.Controls, func(c *control) bool { return c.Href != "" })}, names)
	return cmp.Or(whole, v), err
}
