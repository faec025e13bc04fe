package intents

import (
	"context"
	"slices"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
)

// findToAdd finds the control that adds a thing. It tries this page, then the page where the last thing was found, the
// shop's product list, a search and the home page. It sets listPath to the page where it succeeded.
func (w *Worker) findToAdd(ctx context.Context, k *wantedThing, place string, listPath *string) (*thingControl, error) {
	moves := []func(*view) (*view, error){
		func(v *view) (*view, error) { return w.closeDialog(ctx, v, *listPath != "" || len(w.added()) > 0) },
		func(v *view) (*view, error) { return w.backTo(ctx, v, *listPath) },
		func(v *view) (*view, error) {
			return w.followLink(ctx, v, slices.Concat(known.Controls["close"][:2], known.Pages["shop"].Names))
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
		if o, err := w.controlToAdd(ctx, v, k, place); o != nil || err != nil {
			*listPath = v.Path
			return o, err
		}
	}
	return nil, nil
}

func (w *Worker) controlToAdd(ctx context.Context, v *view, k *wantedThing, place string) (*thingControl, error) {
	label := addLabel(place)
	if key, _ := pageCalled(place); key == "cart" {
		// A shop with one place to add to may not name it.
		label.phrases = append(label.phrases, known.Controls["buy"][:1]...)
	} else {
		label.phrases = append(label.phrases, namesOfPage(place)...)
	}
	if o, err := w.controlFor(ctx, contentOnly(v), k, label); o != nil || err != nil {
		return o, err
	}
	// Do not open items from here if this is the cart itself, or the page of a thing that has just been added.
	if v.isTitled(namesOfPage(place)...) || k.Name == "" && slices.ContainsFunc(k.taken, func(title string) bool { return v.isTitled(title) }) {
		return nil, nil
	}
	forget := w.checkpoint()
	o, err := w.controlOnOwnPage(ctx, v, k, label)
	if k.Name != "" || !fault.IsGone(err) {
		return o, err
	}
	// The link led to a page with no such control, so it may have been a category. Try one level deeper, and else go
	// back.
	if there, err := w.look(ctx); err == nil {
		if o, err := w.controlOnOwnPage(ctx, there, k, label); o != nil || !fault.IsGone(err) && err != nil {
			return o, err
		}
	}
	defer forget()
	_, err = w.open(ctx, v.Path)
	return nil, err
}

func contentOnly(v *view) *view {
	inner := *v
	inner.Controls = only(v.Controls, inContent)
	return &inner
}

// closeDialog closes the dialog or drawer that the last addition opened.
func (w *Worker) closeDialog(ctx context.Context, v *view, afterAdding bool) (*view, error) {
	if v.Dialog == "" || !afterAdding {
		return v, nil
	}
	c := first(labelQuery{phrases: known.Controls["close"]}.among(only(v.buttons(), func(c *control) bool { return c.Area == "dialog" })))
	if c == nil {
		return v, nil
	}
	if err := w.press(ctx, c); err != nil {
		return nil, err
	}
	return w.look(ctx)
}

// backTo returns to an earlier page, by a link or the browser's history if it can. Loading the address would lose what
// a single-page app keeps in memory.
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

// followLink follows the link with one of some names, and returns the page after that. It returns nil if there is none.
func (w *Worker) followLink(ctx context.Context, v *view, names []string) (*view, error) {
	link := first(labelQuery{phrases: names, least: plainly}.among(only(v.buttons(), mayNavigate, func(c *control) bool { return c.Href != v.Path })))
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
