package intents

import (
	"cmp"
	"context"
	"slices"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/locating"
	"github.com/darn/darn/internal/run/page"
)

// provide gives a field a value that the step only describes, as in "Enter a valid email".
func (w *Worker) provide(ctx context.Context) error {
	el, err := w.fieldToProvide(ctx)
	if err != nil {
		return err
	}
	v, err := w.look(ctx)
	if err != nil {
		return err
	}
	c := v.again(&control{Ref: el.Ref, frame: el.Frame})
	if c == nil || !isTextField(c) {
		return w.provideChoice(ctx, v, el, c)
	}
	action, err := w.typing(v, c)
	if err != nil {
		return err
	}
	if w.Target == nil || el.Fit == inpage.NoFit {
		return w.doTo(ctx, c, action)
	}
	action.Target = w.Target
	return w.do(ctx, action)
}

func (w *Worker) fieldToProvide(ctx context.Context) (el *locating.Element, err error) {
	err = w.Wait.Until(ctx, func() error {
		need := &locating.Need{Target: w.subject(), Use: inpage.ForType, Slot: new(*plan.Element)}
		if w.Target == nil {
			if err := w.Find.FindFocused(ctx, need); err != nil {
				return err
			}
		}
		if el, err = w.Find.Find(ctx, need); !fault.IsGone(err) {
			return err
		}
		if other, failed := w.substituteField(ctx); other != nil || failed != nil {
			el, err = other, failed
		}
		return err
	})
	return el, err
}

// substituteField is tried when no text field has the step's name. It finds a group of options with that name or, for
// "email" or "username", the login form's user field, whatever the page calls it. The result's Fit is NoFit.
func (w *Worker) substituteField(ctx context.Context) (*locating.Element, error) {
	if w.Target == nil {
		return nil, nil
	}
	target, use := *w.Target, inpage.ForSelect
	if sort := w.Aim().Sort; sort == username || sort == "email" {
		target, use = plan.Target{Kind: plan.KindUsername}, inpage.ForType
	}
	found, err := w.matching(ctx, target, use)
	if err != nil || len(found) != 1 || w.Wait.Settled(ctx) != nil {
		return nil, err
	}
	found[0].Fit = inpage.NoFit
	return found[0], nil
}

// typing returns the action that types the described value. On a login form, a fitting value is the account's.
func (w *Worker) typing(v *view, c *control) (plan.Action, error) {
	aim := w.Aim()
	f := loginForm(v)
	logsIn := f != nil && slices.ContainsFunc(f.fields, c.is) && (isPassword(c) || f.username() != nil && f.username().is(c))
	if logsIn && aim.Length == 0 && plainSorts[aim.Sort] == "" {
		account, exists := w.account("")
		switch {
		case aim.Fit == plan.Fitting && !exists:
			return plan.Action{}, noAccount("")
		case aim.Fit == plan.Fitting && isPassword(c):
			return credential(account, password), nil
		case aim.Fit == plan.Fitting:
			return credential(account, username), nil
		case aim.Fit == plan.Unfit && cmp.Or(aim.Sort, sortOf(c.Field.Blank)) != "email":
			aim.Fit = plan.Wrong
		}
	}
	value, ok := describedValue(c.Field.Blank, aim, w.Vars.Expand)
	if !ok {
		return plan.Action{}, fault.New(plan.CauseInput, "the field %q lets no invalid value be entered, and states no limit to go beyond", c.name())
	}
	action := plan.Action{Verb: plan.Type, Value: value}
	// Such a value is not meant to fit, so the field may cut it short or refuse it.
	if aim.Fit != plan.Fitting && aim.Fit != plan.Wrong || plainSorts[aim.Sort] != "" && malformed[aim.Sort] == "" || c.Field.MaxLength > 0 && aim.Length > c.Field.MaxLength {
		action.Intent = &plan.Intent{Fit: cmp.Or(aim.Fit, plan.Unfit)}
	}
	return action, nil
}

// provideChoice chooses any option of a dropdown or a group.
func (w *Worker) provideChoice(ctx context.Context, v *view, el *locating.Element, c *control) error {
	name := cmp.Or(el.Traits.Name, w.pageName())
	if w.Aim().Fit != plan.Fitting {
		return fault.New(plan.CauseInput, "%q offers only its own options, so darn cannot give it an invalid value", name)
	}
	if c != nil && (c.Kind == kindSelect || c.Kind == plan.KindDropdown) {
		if chosen, err := w.chooseAny(ctx, c); chosen || err != nil {
			return err
		}
		return missing("%q has no option to choose", name)
	}
	var inside struct{ Form []int }
	if err := w.page().Call(ctx, el.Frame, "survey", page.Args{"ref": el.Ref}, &inside); err != nil {
		return err
	}
	choice := first(only(v.Controls, usable, func(other *control) bool {
		return other.frame == el.Frame && slices.Contains(inside.Form, other.Ref) && !isTextField(other) && other.Kind != kindSelect
	}))
	if choice == nil {
		return missing("%q has no option to choose", name)
	}
	return w.press(ctx, choice)
}
