package intents

import (
	"context"
	"regexp"
	"slices"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
)

// mostFields bounds a form that adds a field for each one filled.
const mostFields = 200

// fill gives a value to each field from look that is empty and that no step has touched. It calls look again after
// each, since one choice may reveal more fields.
func (w *Worker) fill(ctx context.Context, look func() ([]*control, error), fit plan.Fit) error {
	var done []*control
	for range mostFields {
		fields, err := look()
		if err != nil {
			return err
		}
		c := first(only(fields, func(c *control) bool { return !slices.ContainsFunc(done, c.sameField) && needsValue(c, fields) }))
		if c == nil {
			break
		}
		done = append(done, c)
		if err := w.fillField(ctx, c, fields, fit); err != nil {
			return err
		}
	}
	return nil
}

// needsValue reports whether a field is enabled, untouched and still empty. A dropdown that shows a prompt such as
// "Please select" counts as empty.
func needsValue(c *control, fields []*control) bool {
	switch {
	case c.Disabled || c.Field.Touched:
		return false
	case c.Kind == plan.KindCheckbox || c.Kind == plan.KindRadio:
		return !slices.ContainsFunc(fields, func(other *control) bool { return other.On && other.sameField(c) })
	case c.Kind == kindSelect:
		return c.Field.Empty || prompting.MatchString(c.Field.Value)
	}
	return c.Field.Empty || c.Kind == plan.KindDropdown && c.Field.Value != "" && prompting.MatchString(c.Field.Value)
}

var prompting = regexp.MustCompile(`(?i)^\W*((please )?(select|choose|pick)\b.*|please|none)?\W*$`)

func (w *Worker) fillField(ctx context.Context, c *control, fields []*control, fit plan.Fit) error {
	switch {
	case isTextField(c) && fit != plan.Fitting:
		if value, ok := unfitValue(c.Field.Blank, plan.Intent{Fit: fit}, true); ok {
			return w.doTo(ctx, c, plan.Action{Verb: plan.Type, Value: value, Intent: &plan.Intent{Fit: fit}})
		}
		fallthrough
	case isTextField(c):
		return w.doTo(ctx, c, plan.Action{Verb: plan.Type, Value: w.fittingValue(c, fields)})
	case c.Kind == plan.KindRadio:
		// Another way of paying may lead to another site.
		group := only(fields, c.sameField, func(other *control) bool { return !other.Disabled })
		return w.press(ctx, preferring(group, func(other *control) bool { return mentions(other.name(), known.Texts["offline_payment"]...) })[0])
	case c.Kind == plan.KindCheckbox:
		return w.press(ctx, c)
	}
	_, err := w.chooseAny(ctx, c)
	return err
}

// fittingValue makes up a valid value for a field. A field such as "Confirm password" gets the value that an earlier
// step typed into the original.
func (w *Worker) fittingValue(c *control, fields []*control) string {
	if mentions(c.called(), "confirm", "confirmation", "repeat", "again", "retype") || isPassword(c) && !only(fields, isPassword)[0].is(c) {
		for _, earlier := range slices.Backward(w.Earlier) {
			for _, action := range append([]plan.Action{earlier}, earlier.Fields...) {
				repeats := action.Password && isPassword(c) || action.Target != nil && mentions(action.Target.Name, "email") && mentions(c.called(), "email")
				if action.Verb == plan.Type && repeats && action.Page == w.Page && action.Value != "" {
					return action.Value
				}
			}
		}
	}
	value := valueFor(c.Field.Blank, w.Vars.Expand)
	for country, postcode := range known.Postcodes {
		if value == usualPostcode && mentions(countryIn(fields), country) {
			return postcode
		}
	}
	return value
}

// countryIn returns the country that a form's dropdown shows, or that darn will choose in it.
func countryIn(fields []*control) string {
	c := first(only(fields, func(c *control) bool { return c.Kind == kindSelect && mentions(c.called(), "country") }))
	switch {
	case c == nil:
		return ""
	case !needsValue(c, fields):
		return c.Field.Value
	}
	return anyOption(c)
}

// anyOption returns the option to choose in a native dropdown, or "". It prefers "United States" and "New York", to
// match the address that darn makes up. For a card's expiry it takes the last option, which is in the future.
func anyOption(c *control) string {
	options := realOptions(c)
	switch {
	case len(options) == 0:
		return ""
	case mentions(c.called(), "expiry", "expiration", "exp"):
		return options[len(options)-1].Text
	}
	return options[max(0, slices.IndexFunc(options, func(o inpage.Option) bool { return mentions(o.Text, known.Texts["usual_option"]...) }))].Text
}

// realOptions are the options of a native dropdown that can be chosen, without its prompt.
func realOptions(c *control) []inpage.Option {
	return slices.DeleteFunc(slices.Clone(c.Field.Options), func(o inpage.Option) bool {
		return o.Value == "" || o.Disabled || prompting.MatchString(o.Text) || mentions(o.Text, known.Texts["unavailable"]...)
	})
}

// chooseAny chooses an option of a dropdown, and reports whether it has one.
func (w *Worker) chooseAny(ctx context.Context, c *control) (bool, error) {
	if c.Kind == kindSelect {
		if anyOption(c) == "" {
			return false, nil
		}
		return true, w.doTo(ctx, c, plan.Action{Verb: plan.Select, Value: w.template(anyOption(c))})
	}
	forget := w.checkpoint()
	if err := w.press(ctx, c); err != nil {
		return false, err
	}
	v, err := w.look(ctx)
	if err != nil {
		return false, err
	}
	option := first(only(v.buttons(), func(o *control) bool {
		return o.Kind == plan.KindOption && !o.Disabled && !prompting.MatchString(o.name())
	}))
	if option != nil {
		return true, w.press(ctx, option)
	}
	err = w.do(ctx, plan.Action{Verb: plan.Press, Value: "Escape"})
	forget()
	w.Note("left %q alone: choose its option in a step of its own", c.name())
	return false, err
}
