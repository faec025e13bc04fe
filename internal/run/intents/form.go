package intents

import (
	"cmp"
	"context"
	"slices"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
)

// form holds the usable controls of a <form>. Controls that are in no <form> are grouped by frame: one group for the
// site's header, footer and navigation, and one for the rest.
type form struct{ fields, buttons []*control }

func formsOf(v *view) (all []*form) {
	type key struct {
		frame browser.Frame
		form  int
		outer bool
	}
	byKey := map[key]*form{}
	for _, c := range only(v.Controls, usable) {
		k := key{c.frame, c.Form, c.Form == 0 && c.inSiteLayout()}
		if byKey[k] == nil {
			byKey[k] = &form{}
			all = append(all, byKey[k])
		}
		if f := byKey[k]; c.Field != nil {
			f.fields = append(f.fields, c)
		} else {
			f.buttons = append(f.buttons, c)
		}
	}
	return slices.DeleteFunc(all, func(f *form) bool { return len(f.fields) == 0 })
}

// formWith returns the form that a field is in.
func formWith(v *view, c *control) *form {
	for _, f := range formsOf(v) {
		if slices.ContainsFunc(f.fields, c.is) {
			return f
		}
	}
	return &form{}
}

// button returns the control that sends the form: the one with a label, or else its only submit button. It may be nil.
func (f *form) button(labels ...string) *control {
	own := preferring(f.buttons, func(c *control) bool { return c.Kind != plan.KindLink })
	if labelled := (labelQuery{phrases: labels}).among(own); len(labelled) > 0 {
		return first(preferring(labelled, func(c *control) bool { return c.Submits }))
	}
	if submits := only(own, func(c *control) bool { return c.Submits }); len(submits) == 1 {
		return submits[0]
	}
	return nil
}

// send sends a form by its button or, with none, by Enter in a field.
func (w *Worker) send(ctx context.Context, button, in *control, next ...plan.Action) error {
	if button != nil {
		return w.press(ctx, button, next...)
	}
	return w.doTo(ctx, in, plan.Action{Verb: plan.Press, Value: "Enter"}, next...)
}

// isUnrelated reports whether a field is beside the form's purpose, such as a search box, a coupon code or a newsletter
// sign-up.
func isUnrelated(c *control) bool {
	return c.Field.Type == "search" || mentions(c.called(), known.Texts["aside"]...)
}

func isRequired(c *control) bool { return c.Field.Required }

// required returns the fields that a form marks as required. If it marks none, it returns all but the optional and
// unrelated fields, and of the checkboxes only those that give consent.
func required(fields []*control) []*control {
	if marked := only(fields, isRequired); len(marked) > 0 {
		return marked
	}
	return only(fields, func(c *control) bool {
		return !c.Field.Optional && !isUnrelated(c) && (c.Kind != plan.KindCheckbox || isConsent(c))
	})
}

func isConsent(c *control) bool {
	return c.Kind == plan.KindCheckbox && mentions(c.called(), known.Texts["consent"]...) && !isUnrelated(c)
}

// needed returns the fields to fill so that a form is accepted. Forms often require more than they mark, so it adds
// choices, consents, passwords and well-known text fields. The text fields are not added if the form marks three or
// more fields as required.
func needed(fields []*control) []*control {
	must, marked := required(fields), len(only(fields, isRequired)) > 2
	return only(fields, func(c *control) bool {
		plain := c.Kind == plan.KindRadio || c.Kind == kindSelect || isConsent(c) || isPassword(c) || isTextField(c) && !marked && sampleFor(c.Field.Blank) != ""
		return slices.Contains(must, c) || plain && !c.Field.Optional && !isUnrelated(c)
	})
}

func (w *Worker) fillForm(ctx context.Context) error {
	var area func() (browser.Frame, int, error)
	if w.Target != nil {
		need := w.Find.Need(inpage.ForArea)
		area = func() (browser.Frame, int, error) { return w.Find.Area(ctx, need) }
	}
	var spared []*control
	look := func() ([]*control, error) {
		v, err := w.lookAt(ctx, area)
		if err == nil && len(v.mainForm) == 0 {
			v, err = w.lookFor(ctx, func(v *view) bool { return len(v.mainForm) > 0 || area != nil })
			if err == nil && (len(v.mainForm) == 0 || area != nil) {
				err = missing("there is no form to fill")
			}
		}
		if err == nil && spared == nil {
			spared, err = w.spared(ctx, v)
		}
		if err != nil {
			return nil, err
		}
		fields := v.mainForm
		if w.Aim().Only == plan.RequiredFields {
			fields = required(fields)
		}
		return only(fields, func(c *control) bool { return !slices.ContainsFunc(spared, c.sameField) }), nil
	}
	if err := w.fill(ctx, look, w.Aim().Fit); err != nil {
		return err
	}
	if len(w.Fields) > 0 {
		return nil
	}
	if w.Aim().Fit != plan.Fitting {
		return missing("the form has no empty field whose rules darn could break")
	}
	w.Note("no field was left to fill")
	return nil
}

// spared returns the fields that the step says to leave, and those that an earlier step unticked.
func (w *Worker) spared(ctx context.Context, v *view) (all []*control, err error) {
	for _, target := range w.Aim().Except {
		named, err := w.controlsNamed(ctx, v, target, inpage.ForType)
		if err != nil || len(named) == 0 {
			return nil, cmp.Or[error](err, missing("the form has no field %s to leave out", target.Map(w.Vars.Expand)))
		}
		all = append(all, named...)
	}
	for _, earlier := range w.Earlier {
		if earlier.Verb == plan.Untick && earlier.Target != nil {
			named, err := w.controlsNamed(ctx, v, *earlier.Target, inpage.ForTick)
			if err != nil {
				return nil, err
			}
			all = append(all, named...)
		}
	}
	return all, nil
}

// sameField reports whether two controls are the same field, even if the page has re-rendered it, or are radio buttons
// of one group.
func (c *control) sameField(other *control) bool {
	switch {
	case c.is(other):
		return true
	case c.Field == nil || other.Field == nil || c.Kind != other.Kind:
		return false
	case c.Kind == plan.KindRadio:
		return c.Field.Group == other.Field.Group && (c.Field.Group != "" || c.Parent == other.Parent)
	}
	return c.name() != "" && c.name() == other.name() && c.Field.Hints == other.Field.Hints && c.Section == other.Section
}
