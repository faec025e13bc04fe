package intents

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
)

// addLabel is the wish for the control that puts a thing into a place.
func addLabel(place string) wish {
	var phrases []string
	for _, verb := range known.Controls["put"] {
		for _, name := range namesOfPage(place) {
			phrases = append(phrases, verb+" "+name)
		}
	}
	return wish{phrases: phrases, least: byCode}
}

func (w *Worker) add(ctx context.Context) error {
	place, k := w.Vars.Expand(w.Aim().Place), w.which()
	v, err := w.look(ctx)
	if err != nil {
		return err
	}
	if key, _ := pageCalled(place); key != "cart" && key != "wishlist" {
		existing, err := w.offers(ctx, v, addLabel(cmp.Or(place, "cart")))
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
	shelf := ""
	for n := 0; n < w.rounds(); n++ {
		o, err := w.findToAdd(ctx, k, place, &shelf)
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

func after(n int) string {
	if n == 0 {
		return ""
	}
	return ", after " + strconv.Itoa(n)
}

// added returns the names in the actions by which the scenario has added things, the latest first.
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

// addOne adds a thing, and keeps the checks that show it. It reports true if that was all that the step asks for.
func (w *Worker) addOne(ctx context.Context, o *offer, place string, several bool) (all bool, err error) {
	v, err := w.chooseVariants(ctx, o)
	if err != nil {
		return false, err
	}
	quantity := first(only(v.Controls, usable, o.has, typed, func(c *control) bool { return mentions(c.called(), known.Texts["quantity"]...) }))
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
	return all, w.showAdded(ctx, o, place, effect{
		what: "add " + strconv.Quote(o.Title) + " to the " + place, before: v, sure: counter,
		likely: []plan.Action{succeeded}, words: append(namesOfPage(place), o.Title),
	})
}

// showAdded keeps the evidence that a thing was added. If the page says nothing, it looks into the place.
func (w *Worker) showAdded(ctx context.Context, o *offer, place string, e effect) error {
	if shown, err := w.conclude(ctx, e); shown || err != nil {
		return err
	}
	v, err := w.look(ctx)
	if err == nil {
		v, err = w.pressOne(ctx, v, namesOfPage(place))
	}
	if err != nil {
		return err
	}
	if v == nil || o.Title == "" || v.Path == e.before.Path {
		return unshown(strconv.Quote(o.Title)+" was added", "a count on the "+place+", a message, and any other change in the page")
	}
	if err := w.do(ctx, shows(w.template(o.Title))); err != nil {
		return err
	}
	return w.do(ctx, plan.Action{Verb: plan.Back})
}

// counterOf returns the check that the link to a place changes, as its count does, if the page has one such link.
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
