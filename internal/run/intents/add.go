package intents

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
)

// addLabel describes the control that adds a thing to a place, such as "Add to cart" or "Put in basket".
func addLabel(place string) labelQuery {
	var phrases []string
	for _, verb := range known.Controls["put"] {
		for _, name := range namesOfPage(place) {
			phrases = append(phrases, verb+" "+name)
		}
	}
	return labelQuery{phrases: phrases, least: byCode}
}

// add performs a step such as `Add "Mug" to the cart`. If the place is not a cart or a wish list, and the page has no
// control that adds the thing to it, the step is taken to mean creating a new thing.
func (w *Worker) add(ctx context.Context) error {
	place, k := w.Vars.Expand(w.Aim().Place), w.wantedThing()
	v, err := w.look(ctx)
	if err != nil {
		return err
	}
	if key, _ := pageCalled(place); key != "cart" && key != "wishlist" {
		existing, err := w.thingControls(ctx, v, addLabel(cmp.Or(place, "cart")))
		if err != nil {
			return err
		}
		if len(k.among(existing)) == 0 || place == "" && k.Name == "" && !slices.Contains(known.Vague, k.Noun) {
			return w.create(ctx, k)
		}
		place = cmp.Or(place, "cart")
	}
	if k.Name == "" {
		k.taken = w.added()
	}
	listPath := ""
	for n := 0; n < w.rounds(); n++ {
		o, err := w.findToAdd(ctx, k, place, &listPath)
		switch {
		case err != nil:
			return err
		case o == nil && n > 0 && w.Many == plan.All:
			return nil
		case o == nil:
			return missing("there is no way to add %s to the %s%s: darn looked for a control called %s in its row or card, and on its own page",
				k, place, after(n), quoted([]string{"add to " + place}))
		}
		done, err := w.addOne(ctx, o, place, k.Name != "" && w.Many > 1)
		if done || err != nil {
			return err
		}
		k.taken = append(k.taken, o.Title)
		if k.Ordinal > 0 {
			k.Ordinal = 0 // "the first two"
		}
		if k.Name != "" && w.Many == plan.All {
			break
		}
	}
	return nil
}

// after words, for a message, how many things had been dealt with before a failure.
func after(n int) string {
	if n == 0 {
		return ""
	}
	return ", after " + strconv.Itoa(n)
}

// added returns the names in the targets that earlier "add" steps clicked, the latest first. The names of the things
// that they added are among them.
func (w *Worker) added() (names []string) {
	for _, earlier := range slices.Backward(w.Earlier) {
		for _, action := range slices.Backward(earlier.Fields) {
			if earlier.Aim().Goal != plan.Add || action.Verb != plan.Click {
				continue
			}
			for target := action.Target; target != nil; target = scopeOf(target) {
				names = append(names, w.Vars.Expand(target.Name))
			}
		}
	}
	return names
}

func scopeOf(target *plan.Target) *plan.Target {
	if target.Scope == nil {
		return nil
	}
	return &target.Scope.Target
}

// addOne adds a thing, and keeps the checks that confirm it. If the step asks for several and the thing has a quantity
// field, it adds them all at once and returns true.
func (w *Worker) addOne(ctx context.Context, o *thingControl, place string, several bool) (all bool, err error) {
	v, err := w.chooseVariants(ctx, o)
	if err != nil {
		return false, err
	}
	quantity := first(only(v.Controls, usable, o.has, isTextField, func(c *control) bool { return mentions(c.called(), known.Texts["quantity"]...) }))
	if all = several && quantity != nil; all {
		if err := w.doTo(ctx, quantity, plan.Action{Verb: plan.Type, Value: strconv.Itoa(w.Many)}); err != nil {
			return false, err
		}
	}
	// Choosing a variant may have drawn the control anew.
	button := cmp.Or(v.again(o.control), first(addLabel(place).among(v.buttons())))
	if button == nil {
		return false, missing("the control that adds %q to the %s went away when its options were chosen", o.Title, place)
	}
	counter, err := w.counterOf(ctx, v, place)
	if err != nil {
		return false, err
	}
	if err := w.press(ctx, button, append(slices.Clone(counter), textChanges)...); err != nil {
		return false, err
	}
	return all, w.confirmAdded(ctx, o, place, effect{
		what: "add " + strconv.Quote(o.Title) + " to the " + place, before: v, sure: counter,
		likely: []plan.Action{succeeded}, words: append(namesOfPage(place), o.Title),
	})
}

// confirmAdded keeps a check that a thing was added. If the page shows no sign of that, it opens the place, checks that
// the thing is listed, and goes back.
func (w *Worker) confirmAdded(ctx context.Context, o *thingControl, place string, e effect) error {
	if shown, err := w.confirmEffect(ctx, e); shown || err != nil {
		return err
	}
	v, err := w.look(ctx)
	if err == nil {
		v, err = w.followLink(ctx, v, namesOfPage(place))
	}
	if err != nil {
		return err
	}
	if v == nil || o.Title == "" || v.Path == e.before.Path {
		return noEvidence(strconv.Quote(o.Title)+" was added", "a count on the "+place+", a message, and any other change in the page")
	}
	if err := w.do(ctx, shows(w.template(o.Title))); err != nil {
		return err
	}
	return w.do(ctx, plan.Action{Verb: plan.Back})
}

// counterOf returns a check that the text of the link to a place changes, as from "Cart (0)" to "Cart (1)". It returns
// none unless the page has exactly one such link.
func (w *Worker) counterOf(ctx context.Context, v *view, place string) ([]plan.Action, error) {
	for _, name := range namesOfPage(place) {
		for _, kind := range []plan.Kind{plan.KindLink, plan.KindButton} {
			target := plan.Target{Name: w.template(name), Kind: kind}
			found, err := w.controlsNamed(ctx, v, target, inpage.ForRead)
			if err != nil {
				return nil, err
			}
			if len(found) == 1 && addLabel(place).score(found[0]) == 0 && !mentions(found[0].called(), "add") {
				return []plan.Action{about(target, textChanges)}, nil
			}
		}
	}
	return nil, nil
}
