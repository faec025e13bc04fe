package intents

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/darn/darn/internal/plan"
)

// create makes new things: one with the step's name, or some with made-up values.
func (w *Worker) create(ctx context.Context, k *wantedThing) error {
	for n := range max(w.Many, 1) {
		name := w.subject().Name
		if k.Name == "" && w.Many > 1 {
			name = "{unique.word." + strconv.Itoa(n+3) + "}"
		} else if k.Name == "" {
			name = ""
		}
		if err := w.createOne(ctx, cmp.Or(k.Noun, "item"), name); err != nil {
			return err
		}
	}
	return nil
}

// newThingField returns the field in which a new thing is named, or nil.
func newThingField(v *view, noun string) *control {
	saves := labelQuery{phrases: slices.Concat(known.Controls["add"], known.Controls["save"]), about: []string{noun}}
	return first(top(only(v.Controls, usable, isTextField), func(c *control) int {
		f := formWith(v, c)
		texts := only(f.fields, isTextField, func(other *control) bool { return !isUnrelated(other) })
		switch {
		case isUnrelated(c) || len(only(f.fields, isPassword)) > 0 && !v.isTitled(known.Controls["add"]...) || mentions(c.called(), known.Controls["filter"]...):
			return 0
		case mentions(c.called(), noun) && !slices.Contains(known.Vague, noun) || mentions(c.called(), known.Texts["new_thing"]...):
			return 3
		case len(saves.among(f.buttons)) == 0 || c.Form == 0 && len(texts) > 1 && c.Area != "dialog":
			return 0
		case mentions(c.name(), "name", "title", "subject"):
			return 2
		}
		return 1
	}))
}

func (w *Worker) createOne(ctx context.Context, noun, name string) error {
	v, opened, err := w.openNewForm(ctx, noun)
	if err != nil {
		return err
	}
	if opened && name == "" && usesForm(w.next()) {
		return nil
	}
	field := newThingField(v, noun)
	if field == nil {
		return missing("there is no way to add a new %s: darn looked for a field for one, and for a control called %s", noun, quoted(known.Controls["add"]))
	}
	name = cmp.Or(name, valueFor(field.Field.Blank, w.Vars.Expand))
	if err := w.doTo(ctx, field, plan.Action{Verb: plan.Type, Value: name}); err != nil {
		return err
	}
	f, err := w.fillFormOf(ctx, field, func(fields []*control) []*control {
		if !opened {
			return only(fields, isRequired) // the other fields may be the list's own
		}
		return needed(fields)
	})
	if err != nil {
		return err
	}
	button := first(labelQuery{phrases: known.Controls["save"], about: []string{noun, "new"}, least: byCode}.among(f.buttons))
	if field.Form != 0 {
		button = cmp.Or(button, f.button())
	}
	if err := w.send(ctx, button, field); err != nil {
		return err
	}
	shown, err := w.confirmEffect(ctx, effect{what: "add the " + noun, before: v, likely: []plan.Action{shows(name), succeeded}})
	if !shown && err == nil {
		return noEvidence("the "+noun+" was added", "its name, a message and another page")
	}
	return err
}

// openNewForm returns the page with the form for a new thing, and says whether it had to open that.
func (w *Worker) openNewForm(ctx context.Context, noun string) (v *view, opened bool, err error) {
	if v, err = w.look(ctx); err != nil {
		return nil, false, err
	}
	var phrases []string
	for _, verb := range known.Controls["add"][:3] {
		phrases = append(phrases, verb+" "+noun)
	}
	field := newThingField(v, noun)
	openers := only(v.buttons(), func(c *control) bool { return field == nil || c.Href != "" && c.Href != v.Path })
	label := labelQuery{phrases: phrases, about: known.Controls["add"], least: byCode}
	opener := first(label.among(openers))
	if opener == nil && field == nil {
		opener, err = w.addLinkFor(ctx, v, noun)
	}
	if opener == nil && field == nil && err == nil {
		opener, err = w.reach(ctx, v, func(all []*control) *control { return first(label.among(only(all, pressable))) }, siteMenu)
	}
	if opener == nil || err != nil {
		return v, false, err
	}
	if err := w.press(ctx, opener); err != nil {
		return nil, false, err
	}
	v, err = w.look(ctx)
	return v, true, err
}

// addLinkFor returns a plain "Add" or "New": the only one, or that in the row of the noun.
func (w *Worker) addLinkFor(ctx context.Context, v *view, noun string) (*control, error) {
	least := map[bool]fit{true: loosely, false: byCode}[slices.Contains(known.Vague, noun)]
	label := labelQuery{phrases: known.Controls["add"], about: known.Controls["add"], least: least}
	fitting := only(v.buttons(), func(c *control) bool { return !c.Menu && label.score(c) > 0 })
	all := label.among(preferring(fitting, func(c *control) bool { return inContent(c) && c.Area != "sidebar" }))
	if len(all) < 2 {
		return first(all), nil
	}
	owned, err := w.owners(ctx, all)
	return first(controlsOf((&wantedThing{Target: plan.Target{Name: noun}}).among(owned))), err
}

// takesInput reports whether an action fills in a field, so that the step before it should leave a form to it.
func takesInput(action plan.Action) bool {
	return slices.Contains([]plan.Verb{plan.Type, plan.Select, plan.Tick, plan.FillForm, plan.Provide, plan.Upload}, action.Verb) &&
		(action.Target == nil || action.Target.Kind != plan.KindSearch)
}

// usesForm reports whether an action fills in or checks a form. If the next step does, "Add a customer" only opens the
// form.
func usesForm(action plan.Action) bool {
	if action.Verb != plan.Verify {
		return takesInput(action)
	}
	return action.Target != nil && !action.Check.Not && slices.Contains([]plan.Kind{plan.KindForm, plan.KindDialog, plan.KindField}, action.Target.Kind)
}

// fillFormOf fills in the form that a field is in. some picks which of its fields to fill. It returns the form as it is
// afterwards.
func (w *Worker) fillFormOf(ctx context.Context, field *control, some func([]*control) []*control) (f *form, err error) {
	err = w.fill(ctx, func() ([]*control, error) {
		v, err := w.look(ctx)
		if err != nil {
			return nil, err
		}
		f = formWith(v, cmp.Or(first(only(v.Controls, field.sameField)), field))
		return some(f.fields), nil
	}, plan.Fitting)
	return f, err
}
