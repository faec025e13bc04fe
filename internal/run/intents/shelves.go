package intents

import (
	"context"
	"slices"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
)

// findToAdd finds the control that adds a thing: here, back on the shelf where the last one was, or where the app lists its goods.
func (w *Worker) findToAdd(ctx context.Context, k *which, place string, shelf *string) (*offer, error) {
	moves := []func(*view) (*view, error){
		func(v *view) (*view, error) { return w.closeDialog(ctx, v, *shelf != "" || len(w.added()) > 0) },
		func(v *view) (*view, error) { return w.backTo(ctx, v, *shelf) },
		func(v *view) (*view, error) {
			return w.pressOne(ctx, v, slices.Concat(known.Controls["close"][:2], known.Pages["shop"].Names))
		},
		func(v *view) (*view, error) { return w.searchFor(ctx, v, k.Name) },
		func(v *view) (*view, error) { return w.returnHome(ctx, v) },
	}
	for _, move := range moves {
		v, err := w.look(ctx)
		if err == nil {
			v, err = move(v)
		}
		if err != nil {
			return nil, err
		}
		if v == nil {
			continue
		}
		if o, err := w.offerToAdd(ctx, v, k, place); o != nil || err != nil {
			*shelf = v.Path
			return o, err
		}
	}
	return nil, nil
}

func (w *Worker) offerToAdd(ctx context.Context, v *view, k *which, place string) (*offer, error) {
	label := addLabel(place)
	if key, _ := pageCalled(place); key == "cart" {
		// A shop with one place to add to may not name it.
		label.phrases = append(label.phrases, known.Controls["buy"][:1]...)
	} else {
		label.phrases = append(label.phrases, namesOfPage(place)...)
	}
	if o, err := w.offerFor(ctx, withoutSiteFrame(v), k, label); o != nil || err != nil {
		return o, err
	}
	// What the place itself lists has been added already, and the last thing's page lists no more.
	if v.isTitled(namesOfPage(place)...) || k.Name == "" && slices.ContainsFunc(k.taken, func(title string) bool { return v.isTitled(title) }) {
		return nil, nil
	}
	forget := w.checkpoint()
	o, err := w.offerOnOwnPage(ctx, v, k, label)
	if k.Name != "" || !fault.IsGone(err) {
		return o, err
	}
	// Those were no goods, but categories or articles, say.
	if there, err := w.look(ctx); err == nil {
		if o, err := w.offerOnOwnPage(ctx, there, k, label); o != nil || !fault.IsGone(err) && err != nil {
			return o, err
		}
	}
	defer forget()
	_, err = w.open(ctx, v.Path)
	return nil, err
}

func withoutSiteFrame(v *view) *view {
	inner := *v
	inner.Controls = only(v.Controls, inContent)
	return &inner
}

// closeDialog closes the dialog or drawer that the last addition opened.
func (w *Worker) closeDialog(ctx context.Context, v *view, afterAdding bool) (*view, error) {
	if v.Dialog == "" || !afterAdding {
		return v, nil
	}
	c := first(wish{phrases: known.Controls["close"]}.among(only(v.buttons(), func(c *control) bool { return c.Area == "dialog" })))
	if c == nil {
		return v, nil
	}
	if err := w.press(ctx, c); err != nil {
		return nil, err
	}
	return w.look(ctx)
}

// backTo returns to an earlier page by a link or the browser's history if it can. Opening it anew loses what a page holds only in its memory.
func (w *Worker) backTo(ctx context.Context, v *view, path string) (_ *view, err error) {
	if path == "" || v.Path == path {
		return nil, nil
	}
	if link := first(only(v.buttons(), func(c *control) bool { return c.Href == path })); link != nil {
		if err := w.press(ctx, link); err != nil {
			return nil, err
		}
		return w.look(ctx)
	}
	forget := w.checkpoint()
	if err := w.do(ctx, plan.Action{Verb: plan.Back}); err != nil {
		return nil, err
	}
	if v, err = w.look(ctx); err != nil || v.Path == path {
		return v, err
	}
	forget()
	return w.open(ctx, path)
}

// pressOne follows the link with one of some names, and returns the page after that. It returns nil if there is none.
func (w *Worker) pressOne(ctx context.Context, v *view, names []string) (*view, error) {
	link := first(wish{phrases: names, least: plainly}.among(only(v.buttons(), leads, func(c *control) bool { return c.Href != v.Path })))
	if link == nil {
		return nil, nil
	}
	if err := w.press(ctx, link); err != nil {
		return nil, err
	}
	return w.look(ctx)
}

func (w *Worker) searchFor(ctx context.Context, v *view, name string) (*view, error) {
	box := first(only(v.Controls, usable, func(c *control) bool {
		return c.Field != nil && c.Kind != kindSelect && (c.Field.Type == "search" || mentions(c.called(), known.Controls["search"]...))
	}))
	if name == "" || box == nil {
		return nil, nil
	}
	if err := w.doTo(ctx, box, plan.Action{Verb: plan.Type, Value: w.template(name)}); err != nil {
		return nil, err
	}
	if err := w.do(ctx, plan.Action{Verb: plan.Press, Value: "Enter"}); err != nil {
		return nil, err
	}
	return w.look(ctx)
}

func (w *Worker) returnHome(ctx context.Context, v *view) (*view, error) {
	if v.Path == w.homePath() {
		return nil, nil
	}
	if err := w.toHome(ctx, v); err != nil {
		return nil, err
	}
	return w.look(ctx)
}
