package intents

import (
	"context"
	"slices"

	"github.com/darn/darn/internal/plan"
)

// chooseVariants chooses a size, colour or the like, wherever the thing has such a choice above its button and none is
// made yet.
func (w *Worker) chooseVariants(ctx context.Context, o *thingControl) (*view, error) {
	var done []*control
	for {
		v, err := w.look(ctx)
		if err != nil {
			return nil, err
		}
		before := v.Controls[:max(0, slices.IndexFunc(v.Controls, o.control.is))]
		own := only(before, usable, o.has, func(c *control) bool { return c.Form == o.control.Form || c.Form == 0 })
		c := first(only(own, func(c *control) bool {
			return !slices.ContainsFunc(done, func(other *control) bool { return sameChoice(c, other) }) && isUnchosenVariant(c, own)
		}))
		if c == nil {
			return v, nil
		}
		if done = append(done, c); c.Kind == kindSelect || c.Kind == plan.KindDropdown {
			_, err = w.chooseAny(ctx, c)
		} else {
			err = w.press(ctx, c)
		}
		if err != nil {
			return nil, err
		}
	}
}

func sameChoice(a, b *control) bool {
	return a.sameField(b) || a.Field == nil && b.Field == nil && a.Group == b.Group
}

func isUnchosenVariant(c *control, all []*control) bool {
	switch {
	case c.Disabled || mentions(c.called(), known.Texts["unavailable"]...):
		return false
	case c.Field != nil:
		return !isTextField(c) && c.Kind != plan.KindCheckbox && !c.Field.Optional && needsValue(c, all)
	}
	peers := only(all, func(other *control) bool { return sameChoice(c, other) })
	return c.Href == "" && len(peers) > 1 && mentions(c.Group+" "+c.Code, known.Texts["variant"]...) && !mentions(c.name(), "guide", "chart") &&
		!slices.ContainsFunc(peers, func(other *control) bool { return other.On })
}
