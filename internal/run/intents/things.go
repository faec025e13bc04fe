package intents

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/plan"
)

// thing is a row, a card, or the subject of a whole page, such as a product. It mirrors Thing in
// inpage/src/intents/things.ts.
type thing struct {
	Title    string
	Texts    []string
	Controls []int
	Whole    bool
	frame    browser.Frame
}

func (t *thing) has(c *control) bool { return c.frame == t.frame && slices.Contains(t.Controls, c.Ref) }

func (t *thing) says(phrases ...string) bool {
	return mentions(strings.Join(t.Texts, " | "), phrases...)
}

// thingControl is a control together with the thing that it acts on, such as a "Remove" button and its row.
type thingControl struct {
	*thing
	control *control
}

// owners pairs each of several similar controls with its thing: its row or card, or else the largest area that holds
// none of the others.
func (w *Worker) owners(ctx context.Context, rivals []*control) (all []thingControl, err error) {
	for len(rivals) > 0 {
		frame := rivals[0].frame
		here := only(rivals, func(c *control) bool { return c.frame == frame })
		rivals = only(rivals, func(c *control) bool { return c.frame != frame })
		refs := make([]int, len(here))
		for i, c := range here {
			refs[i] = c.Ref
		}
		var things []*thing
		if err := w.page().Call(ctx, frame, "owners", refs, &things); err != nil {
			return nil, err
		}
		for i, t := range things {
			t.frame = frame
			all = append(all, thingControl{t, here[i]})
		}
	}
	return all, nil
}

// thingControls returns the controls whose label fits, each with its thing. A label may also have its thing's words, as
// in "Remove Mug". Hidden controls are included, since a row may show them only on hover.
func (w *Worker) thingControls(ctx context.Context, v *view, label labelQuery) ([]thingControl, error) {
	roughly := func(c *control) bool {
		open := label
		open.about = c.Names
		return open.score(c) > 0 && (c.Usable || !c.Seen && v.Dialog == "" && c.Holder != 0)
	}
	rivals := only(v.Controls, pressable, roughly)
	// A row may have the same control twice, for narrow and wide screens.
	rivals = only(rivals, func(c *control) bool {
		return c.Seen || !slices.ContainsFunc(rivals, func(other *control) bool { return other.Seen && other.Parent == c.Holder })
	})
	all, err := w.owners(ctx, rivals)
	score := func(o thingControl) int {
		own := label
		own.about = slices.Concat(label.about, o.Texts)
		return own.score(o.control)
	}
	all = slices.DeleteFunc(all, func(o thingControl) bool { return score(o) == 0 })
	if err != nil || len(all) == len(rivals) {
		return all, err
	}
	// Ask again without the controls that were dropped, since each remaining one may now get a larger area.
	return w.owners(ctx, controlsOf(all))
}

func controlsOf(pairs []thingControl) (all []*control) {
	for _, o := range pairs {
		all = append(all, o.control)
	}
	return all
}

// controlFor finds the control for a thing in its row or card, and makes it show. It returns nil if the page has none.
func (w *Worker) controlFor(ctx context.Context, v *view, k *wantedThing, label labelQuery) (*thingControl, error) {
	all, err := w.thingControls(ctx, v, label)
	if err != nil {
		return nil, err
	}
	o, err := k.pick(all, w.Many != 0)
	switch {
	case err != nil:
		return nil, err
	case o == nil:
		return w.controlInMenu(ctx, v, k, label)
	case !o.control.Seen:
		if o.control, err = w.uncover(ctx, v, o.control); o.control == nil {
			return nil, err
		}
	}
	if k.Name != "" && k.fit(*o) < 3 && o.Title != "" && !mentions(o.control.name(), k.Name) {
		w.Note("took %s to mean %q", k, o.Title)
	}
	return o, nil
}

// controlInMenu looks for the control in the menu of the thing's row.
func (w *Worker) controlInMenu(ctx context.Context, v *view, k *wantedThing, label labelQuery) (*thingControl, error) {
	menus, err := w.owners(ctx, only(v.buttons(), inContent, func(c *control) bool { return c.Menu && c.Href == "" }))
	if err != nil {
		return nil, err
	}
	o, err := k.pick(menus, w.Many != 0)
	if o == nil {
		return nil, err
	}
	label.about = slices.Concat(label.about, o.Texts)
	o.control, err = w.lookInto(ctx, o.control, func(all []*control) *control {
		return first(label.among(only(all, pressable, usable, func(c *control) bool { was := v.again(c); return was == nil || !was.Seen })))
	})
	if o.control == nil {
		return nil, err
	}
	return o, nil
}

// listed returns the things that the page lists, each with the link to its own page, if it has one.
func (w *Worker) listed(ctx context.Context, v *view, noun string) (all []thingControl, err error) {
	main, err := w.page().Main(ctx)
	if err != nil {
		return nil, err
	}
	var things []*thing
	if err := w.page().Call(ctx, main, "things", cmp.Or(noun, "item"), &things); err != nil {
		return nil, err
	}
	for _, t := range things {
		t.frame = main
		own := only(v.buttons(), t.has, mayNavigate, func(c *control) bool { return !c.Menu })
		titled := labelQuery{phrases: []string{t.Title}, least: plainly}.among(own)
		details := labelQuery{phrases: []string{"view", "details", "select options", "choose options", "more"}}.among(own)
		all = append(all, thingControl{t, cmp.Or(first(titled), first(details))})
	}
	return all, nil
}

// linkToOwnPage returns the link to a thing's own page, or nil.
func (w *Worker) linkToOwnPage(ctx context.Context, v *view, k *wantedThing) (*thingControl, error) {
	all, err := w.listed(ctx, v, k.Noun)
	if err != nil {
		return nil, err
	}
	all = slices.DeleteFunc(all, func(o thingControl) bool { return o.control == nil })
	if k.Name != "" && !slices.ContainsFunc(all, func(o thingControl) bool { return k.fit(o) == 3 }) {
		for _, link := range only(v.buttons(), inContent, mayNavigate, func(c *control) bool { return mentions(c.name(), k.Name) && c.Href != "" }) {
			if !slices.ContainsFunc(all, func(o thingControl) bool { return o.control.Href == link.Href }) {
				all = append(all, thingControl{&thing{Title: link.name(), Texts: link.Names}, link})
			}
		}
	}
	o, err := k.pick(all, w.Many != 0)
	if o != nil && k.Name != "" && k.fit(*o) < 3 {
		w.Note("took %s to mean %q", k, o.Title)
	}
	return o, err
}

// controlOnOwnPage finds the control for a thing on the thing's own page, which it opens.
func (w *Worker) controlOnOwnPage(ctx context.Context, v *view, k *wantedThing, label labelQuery) (*thingControl, error) {
	link, err := w.linkToOwnPage(ctx, v, k)
	if link == nil {
		return nil, err
	}
	if err := w.press(ctx, link.control); err != nil {
		return nil, err
	}
	own, err := w.look(ctx)
	if err != nil {
		return nil, err
	}
	label.about = slices.Concat(label.about, own.Headings)
	all, err := w.thingControls(ctx, own, label)
	if err != nil {
		return nil, err
	}
	// The controls of other things, such as related products, belong to their own cards.
	all = slices.DeleteFunc(all, func(o thingControl) bool { return !o.Whole && len(all) > 1 && (k.Name == "" || k.fit(o) < 2) })
	if len(all) == 0 {
		return nil, missing("the page of %s has no control called %s", k, quoted(label.phrases))
	}
	if all[0].Title = link.Title; !all[0].control.Seen {
		if all[0].control, err = w.uncover(ctx, own, all[0].control); all[0].control == nil {
			return nil, err
		}
	}
	return &all[0], nil
}

// rounds is how many things the step is about. For All, it is as many as there may be.
func (w *Worker) rounds() int {
	if w.Many == plan.All {
		return plan.MaxRounds
	}
	return max(w.Many, 1)
}
