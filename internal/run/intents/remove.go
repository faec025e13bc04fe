package intents

import (
	"context"
	"slices"
	"strconv"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
)

func (w *Worker) remove(ctx context.Context) error {
	k, place := w.wantedThing(), w.Vars.Expand(w.Aim().Place)
	for _, earlier := range w.Earlier {
		if w.Aim().Place == "" && earlier.Aim().Goal == plan.Add && k.Name == "" {
			place = w.Vars.Expand(earlier.Aim().Place)
		}
	}
	label := labelQuery{phrases: known.Controls["remove"], about: append(namesOfPage(place), k.Noun, "row", "line"), least: byCode}
	for n := 0; n < w.rounds(); n++ {
		v, err := w.enterPlace(ctx, place)
		if err != nil {
			return err
		}
		o, err := w.controlToRemove(ctx, v, k, label, n == 0 || w.Many != plan.All)
		switch {
		case err != nil:
			return err
		case o == nil && n > 0 && w.Many == plan.All:
			return nil
		case o == nil:
			return missing("there is no way to remove %s%s: darn looked for a control called %s in its row or card, and on its own page", k, after(n), quoted(label.phrases))
		}
		if err := w.removeOne(ctx, o, label); err != nil {
			return err
		}
	}
	if w.Many == plan.All {
		return fault.New(plan.CauseApp, "there was still more to remove after %d", plan.MaxRounds)
	}
	return nil
}

func (w *Worker) controlToRemove(ctx context.Context, v *view, k *wantedThing, label labelQuery, mayOpen bool) (*thingControl, error) {
	// The cross that closes a banner or a dialog removes no thing.
	rows := *v
	rows.Controls = only(v.Controls, func(c *control) bool { return !mentions(c.called(), "close", "dismiss") })
	if k.Name == "" && k.Ordinal == 0 {
		for _, name := range w.added() {
			all, err := w.thingControls(ctx, &rows, label)
			if err != nil {
				return nil, err
			}
			if own := (&wantedThing{Target: plan.Target{Name: name, Ordinal: 1}}); slices.ContainsFunc(all, func(o thingControl) bool { return own.fit(o) == 3 }) {
				return w.controlFor(ctx, &rows, own, label)
			}
		}
	}
	if o, err := w.controlFor(ctx, &rows, k, label); o != nil || err != nil || !mayOpen || w.Aim().Place != "" && k.Name == "" {
		return o, err
	}
	return w.controlOnOwnPage(ctx, v, k, label)
}

// removeOne removes a thing, and keeps the checks that show it.
func (w *Worker) removeOne(ctx context.Context, o *thingControl, label labelQuery) error {
	before, err := w.look(ctx)
	if err != nil {
		return err
	}
	if finished, err := w.pressAndConfirm(ctx, o.control, append(slices.Clone(label.phrases), o.Title), textChanges); !finished || err != nil {
		return err
	}
	e := effect{what: "remove " + strconv.Quote(o.Title), before: before, likely: []plan.Action{succeeded}, words: []string{"removed", "deleted"}}
	if o.Title != "" {
		e.sure = []plan.Action{not(shows(w.template(o.Title)))}
	}
	shown, err := w.confirmEffect(ctx, e)
	switch {
	case err != nil:
		return err
	case !shown:
		return noEvidence(strconv.Quote(o.Title)+" was removed", "its name to go, a message, and any other change in the page")
	}
	v, err := w.look(ctx)
	if err != nil || w.Aim().Try || len(v.Errors) > 0 {
		return err
	}
	// A page may say "Removed" and keep the thing.
	if still := v.again(o.control); still != nil && still.Seen && still.name() == o.control.name() && len(newSince(v, before.Lines)) == 0 {
		return fault.New(plan.CauseApp, "%q is still there after a click on %q", o.Title, o.control.name())
	}
	return nil
}
