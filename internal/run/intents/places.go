package intents

import (
	"cmp"
	"context"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
)

// findEmpty checks that a place such as the cart is empty. It opens the place first, unless the element that the next
// step is about is already on this page.
func (w *Worker) findEmpty(ctx context.Context) error {
	place := w.Vars.Expand(w.Aim().Place)
	v, err := w.look(ctx)
	var here []*control
	if next := w.next(); err == nil && next.Target != nil {
		here, err = w.controlsNamed(ctx, v, *next.Target, inpage.ForState)
	}
	if err == nil && len(only(here, inContent)) == 0 {
		v, err = w.enterPlace(ctx, place)
	}
	if err != nil {
		return err
	}
	var signs []plan.Action
	if said := firstPhraseIn(v.Lines, known.Texts["empty"]); said != "" {
		signs = append(signs, shows(w.template(said)))
	}
	isEmpty := check(plan.OfState, plan.Equals, plan.Empty)
	for _, name := range namesOfPage(place) {
		signs = append(signs, about(plan.Target{Name: w.template(name)}, isEmpty))
	}
	if kept, err := w.keepFirst(ctx, signs...); kept || err != nil {
		return err
	}
	return missing("nothing shows that the %s is empty: darn looked for words that say so, and for a count of 0", place)
}

// enterPlace opens the cart or the wish list, unless that is showing already. Any other place, and one that the page
// has no link to, is taken to be on this page.
func (w *Worker) enterPlace(ctx context.Context, place string) (*view, error) {
	v, err := w.look(ctx)
	key, _ := pageCalled(place)
	if err != nil || key != "cart" && key != "wishlist" {
		return v, err
	}
	names := namesOfPage(place)
	here := len(only(v.buttons(), func(c *control) bool {
		return labelQuery{phrases: known.Controls["remove"], about: c.Names}.score(c) > 0 && mentions(c.Section+" "+c.name()+" "+v.Dialog, names...)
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
	if v, err = w.look(ctx); err != nil || link.Href != "" || len(labelQuery{phrases: known.Controls["remove"]}.among(v.buttons())) > 0 {
		return v, err
	}
	// The click only opened a mini cart, so follow its link to the full one.
	whole, err := w.followLink(ctx, &view{Controls: only(v.Controls, func(c *control) bool { return c.Href != "" })}, names)
	return cmp.Or(whole, v), err
}
