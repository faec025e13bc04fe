package intents

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// labelsFor returns a step's verb, and then the labels that do the same.
func labelsFor(way, noun string) []string {
	for _, said := range []string{way + " " + noun, way} {
		for verb, labels := range known.Verbs {
			if sameWords(said, verb) {
				return append([]string{verb}, slices.DeleteFunc(slices.Clone(labels), func(label string) bool { return label == verb })...)
			}
		}
	}
	return []string{way}
}

// use clicks the control that a step's verb names, as in `Approve the request from "Ann"`.
func (w *Worker) use(ctx context.Context) error {
	way, k := w.Vars.Expand(w.Aim().Way), w.wantedThing()
	if k.Name == "" && k.Noun != "" && slices.Contains([]string{"add", "create"}, way) {
		// After the scenario has filled in the form itself, this only sends it.
		if v, err := w.look(ctx); err != nil {
			return err
		} else if k.Noun = strings.TrimPrefix(k.Noun, "new "); !hasTyped(v) {
			return w.create(ctx, k)
		}
	}
	label := labelQuery{phrases: labelsFor(way, k.Noun), about: []string{k.Name, k.Noun, k.Hint}, least: byCode}
	for n := 0; n < w.rounds(); n++ {
		var o *thingControl
		err := w.briefly(ctx, func() (found bool, err error) {
			o, err = w.controlToUse(ctx, k, label)
			return o != nil || n > 0, err
		})
		if o == nil && err == nil && n == 0 {
			o, err = w.controlElsewhere(ctx, k, label)
		}
		switch {
		case err != nil:
			return err
		case o == nil && n > 0 && w.Many == plan.All:
			return nil
		case o == nil && k.Name == "" && k.Ordinal == 0 && n == 0:
			return missing("there is no control to %s: darn looked for one called %s", strings.TrimSpace(way+" "+k.Noun), quoted(label.phrases))
		case o == nil:
			return missing("there is no control to %s %s%s: darn looked for one called %s", way, k, after(n), quoted(label.phrases))
		}
		if _, err := w.pressAndConfirm(ctx, o.control, label.phrases); err != nil {
			return err
		}
		if k.taken, k.Ordinal = append(k.taken, o.Title), 0; o.Title == "" || k.Name != "" {
			if w.Many > n+1 {
				return missing("only %d of %d could be found to %s", n+1, w.Many, way)
			}
			break
		}
	}
	return nil
}

func (w *Worker) controlToUse(ctx context.Context, k *wantedThing, label labelQuery) (*thingControl, error) {
	v, err := w.look(ctx)
	if err != nil {
		return nil, err
	}
	// Of the verb's synonyms, only the best that the page has is meant: "Approve" before "Accept".
	best := preferring(preferring(label.among(v.buttons()), inContent), func(c *control) bool { return v.Dialog == "" || c.Area == "dialog" })
	if k.Name == "" && k.Ordinal == 0 && k.Having+k.Lacking == "" && w.Many == 0 && len(best) > 0 {
		return w.soleControl(ctx, best)
	}
	if yes := onlyYes(v); yes != nil && label.phrases[0] == "confirm" {
		return &thingControl{&thing{}, yes}, nil
	}
	for _, phrase := range label.phrases {
		one := label
		one.phrases = []string{phrase}
		all, err := w.thingControls(ctx, v, one)
		if err != nil {
			return nil, err
		}
		if len(k.among(all)) > 0 {
			return w.controlFor(ctx, v, k, one)
		}
	}
	if !mentions(label.phrases[0], known.Texts["ticked_off"]...) {
		return nil, nil
	}
	boxes, err := w.owners(ctx, only(v.Controls, usable, func(c *control) bool { return c.Kind == plan.KindCheckbox && !mentions(c.called(), "all") }))
	if err != nil {
		return nil, err
	}
	for _, box := range boxes {
		box.Texts = append(box.Texts, box.control.Names...)
	}
	return k.pick(boxes, w.Many != 0)
}

// soleControl returns the control for a step that names no particular thing, as in "Approve the request". It fails as
// ambiguous if several rows each have one.
func (w *Worker) soleControl(ctx context.Context, best []*control) (*thingControl, error) {
	all, err := w.owners(ctx, best)
	if err != nil {
		return nil, err
	}
	if w.Target == nil && slices.ContainsFunc(all, func(o thingControl) bool { return !o.Whole && !all[0].Whole && o.Title != all[0].Title }) {
		return nil, ambiguous(best, "controls are called %q", best[0].name())
	}
	return &top(all, func(o thingControl) int { return map[bool]int{true: 1, false: 2}[o.control.Disabled] })[0], nil
}

// controlElsewhere looks in the thing's menu and on its own page or, with no thing named, in the page's menus and for a longer label.
func (w *Worker) controlElsewhere(ctx context.Context, k *wantedThing, label labelQuery) (*thingControl, error) {
	v, err := w.look(ctx)
	if err != nil {
		return nil, err
	}
	if k.Name != "" || k.Ordinal != 0 {
		if o, err := w.controlInMenu(ctx, v, k, label); o != nil || err != nil {
			return o, err
		}
		// The link to a thing's own page is the usual way to view it, and on many admin pages to edit it.
		if mentions(label.phrases[0], "view", "open", "edit") {
			return w.openToUse(ctx, v, k, label)
		}
		return w.controlOnOwnPage(ctx, v, k, label)
	}
	c, err := w.reach(ctx, v, func(all []*control) *control { return first(label.among(only(all, pressable))) }, anyMenu)
	own := labelQuery{phrases: label.phrases[:1]}
	if longer := own.among(v.buttons()); len(longer) == 1 && k.Noun == "" {
		c = cmp.Or(c, longer[0])
	}
	if c == nil {
		return nil, err
	}
	return &thingControl{&thing{}, c}, err
}

func (w *Worker) openToUse(ctx context.Context, v *view, k *wantedThing, label labelQuery) (*thingControl, error) {
	link, err := w.linkToOwnPage(ctx, v, k)
	if link == nil || !mentions(label.phrases[0], "edit") || mentions(link.control.Href, label.phrases...) {
		return link, err
	}
	return w.controlOnOwnPage(ctx, v, k, label)
}
