package intents

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/plan"
)

// thing is a row, a card, or what a whole page is about. It is the twin of Thing in inpage/src/intents/things.ts.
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

// offer is a control with the thing that it acts on.
type offer struct {
	*thing
	control *control
}

// owners pairs each of some rival controls with its thing.
func (w *Worker) owners(ctx context.Context, rivals []*control) (all []offer, err error) {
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
			all = append(all, offer{t, here[i]})
		}
	}
	return all, nil
}

// offers returns the controls, on show or not, whose label is wished for, apart from the words of their own thing.
func (w *Worker) offers(ctx context.Context, v *view, label wish) ([]offer, error) {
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
	score := func(o offer) int {
		own := label
		own.about = slices.Concat(label.about, o.Texts)
		return own.score(o.control)
	}
	all = slices.DeleteFunc(all, func(o offer) bool { return score(o) == 0 })
	if err != nil || len(all) == len(rivals) {
		return all, err
	}
	// With the false rivals gone, each control may own more of the page.
	return w.owners(ctx, controlsOf(all))
}

func controlsOf(offers []offer) (all []*control) {
	for _, o := range offers {
		all = append(all, o.control)
	}
	return all
}

// offerFor finds the control for a thing in its row or card, and makes it show. It returns nil if the page has none.
func (w *Worker) offerFor(ctx context.Context, v *view, k *which, label wish) (*offer, error) {
	all, err := w.offers(ctx, v, label)
	if err != nil {
		return nil, err
	}
	o, err := k.pick(all, w.Many != 0)
	switch {
	case err != nil:
		return nil, err
	case o == nil:
		return w.offerInMenu(ctx, v, k, label)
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

// offerInMenu looks for the control in the menu of the thing's row.
func (w *Worker) offerInMenu(ctx context.Context, v *view, k *which, label wish) (*offer, error) {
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
func (w *Worker) listed(ctx context.Context, v *view, noun string) (all []offer, err error) {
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
		own := only(v.buttons(), t.has, leads, func(c *control) bool { return !c.Menu })
		titled := wish{phrases: []string{t.Title}, least: plainly}.among(own)
		details := wish{phrases: []string{"view", "details", "select options", "choose options", "more"}}.among(own)
		all = append(all, offer{t, cmp.Or(first(titled), first(details))})
	}
	return all, nil
}

// linkToOwnPage returns the link to a thing's own page, or nil.
func (w *Worker) linkToOwnPage(ctx context.Context, v *view, k *which) (*offer, error) {
	all, err := w.listed(ctx, v, k.Noun)
	if err != nil {
		return nil, err
	}
	all = slices.DeleteFunc(all, func(o offer) bool { return o.control == nil })
	if k.Name != "" && !slices.ContainsFunc(all, func(o offer) bool { return k.fit(o) == 3 }) {
		for _, link := range only(v.buttons(), inContent, leads, func(c *control) bool { return mentions(c.name(), k.Name) && c.Href != "" }) {
			if !slices.ContainsFunc(all, func(o offer) bool { return o.control.Href == link.Href }) {
				all = append(all, offer{&thing{Title: link.name(), Texts: link.Names}, link})
			}
		}
	}
	o, err := k.pick(all, w.Many != 0)
	if o != nil && k.Name != "" && k.fit(*o) < 3 {
		w.Note("took %s to mean %q", k, o.Title)
	}
	return o, err
}

// offerOnOwnPage finds the control for a thing on the thing's own page, which it opens.
func (w *Worker) offerOnOwnPage(ctx context.Context, v *view, k *which, label wish) (*offer, error) {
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
	all, err := w.offers(ctx, own, label)
	if err != nil {
		return nil, err
	}
	// The controls of other things, such as related products, belong to their own cards.
	all = slices.DeleteFunc(all, func(o offer) bool { return !o.Whole && len(all) > 1 && (k.Name == "" || k.fit(o) < 2) })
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
