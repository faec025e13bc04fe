package run

import (
	"cmp"
	"context"
	"regexp"
	"slices"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
)

// mostFields bounds a form that adds a field for each one filled.
const mostFields = 200

// fillForm gives every empty field a value that fits it. Grounding writes the
// actions, and replay performs them.
func (a *act) fillForm(ctx context.Context) error {
	if !a.grounding {
		for i := range a.Fields {
			if err := a.newAct(&a.Fields[i], a.step, a.result).dispatch(ctx); err != nil {
				return err
			}
		}
		return nil
	}
	if a.Frozen {
		_, err := a.look(ctx, a.need(inpage.ForArea))
		return err
	}
	a.Fields = nil
	n := a.need(inpage.ForArea)
	done := map[any]bool{}
	// The form is read again after each field, since a choice may bring in others.
	for range mostFields {
		frame, blanks, err := a.newAct(a.Action, a.step, a.result).blanks(ctx, n)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(blanks, func(b inpage.Blank) bool { return !done[b.Ref] && !done[identity(b)] })
		if i < 0 {
			break
		}
		done[blanks[i].Ref], done[identity(blanks[i])] = true, true
		if err := a.fillBlank(ctx, frame, blanks[i]); err != nil {
			return err
		}
	}
	return nil
}

// identity is what stays of a field that is drawn anew. The buttons of a radio group share one.
func identity(blank inpage.Blank) any {
	switch {
	case blank.Type == "radio" && blank.Group != "":
		return blank.Group
	case blank.Name == "":
		return blank.Ref
	}
	return blank.Name + "\n" + blank.Hints
}

func (a *act) blanks(ctx context.Context, n *need) (frame browser.Frame, blanks []inpage.Blank, err error) {
	err = a.until(ctx, func() error {
		main, ref, err := a.area(ctx, n)
		views := []view{{frame: main}}
		if err == nil && ref == 0 {
			views, err = a.page.views(ctx)
		}
		if err != nil {
			return err
		}
		err = ask(ctx, a.page, views, "blanks", args{"ref": ref}, func(v view, found []inpage.Blank) {
			if len(found) > len(blanks) {
				frame, blanks = v.frame, found
			}
		})
		if err == nil && len(blanks) == 0 {
			return waiting(plan.CauseGone, "there is no form to fill")
		}
		return err
	})
	return frame, blanks, err
}

var prompting = regexp.MustCompile(`(?i)^\W*(select|choose|pick|please|none)?\b\W*(an? \w+|one|\w+\.{3}|\w+…)?\W*$`)

func (a *act) fillBlank(ctx context.Context, frame browser.Frame, blank inpage.Blank) error {
	el := &live{Match: inpage.Match{Ref: blank.Ref, Fit: inpage.Exact}, frame: frame, fresh: true}
	reading, err := a.read(ctx, el)
	if err != nil {
		return err
	}
	action := plan.Action{Verb: plan.Type, Grounding: plan.Grounding{Page: a.Page}}
	use := inpage.ForType
	switch {
	case reading.Entry == inpage.ByToggle:
		action.Verb, use = plan.Tick, inpage.ForTick
	case !reading.States[plan.Empty]:
		return nil
	case reading.Entry == inpage.BySelect:
		i := slices.IndexFunc(reading.Options, func(o inpage.Option) bool { return o.Value != "" && !o.Disabled && !prompting.MatchString(o.Text) })
		if i < 0 {
			return nil
		}
		action.Verb, action.Value, use = plan.Select, plan.Escape(reading.Options[i].Text), inpage.ForSelect
	case reading.Entry == inpage.ByDropdown || blank.Type == "combobox":
		a.note("left %q alone: choose its option in a step of its own", blank.Name)
		return nil
	default:
		action.Value = valueFor(blank, a.values.expand)
	}
	field := a.newAct(&action, a.step, a.result)
	action.Target = &plan.Target{Name: cmp.Or(plan.Escape(blank.Name), blank.Group), Quoted: true, Noun: "field"}
	n := field.need(use)
	n.fixed = el
	switch action.Verb {
	case plan.Tick:
		err = field.tick(ctx, n, true)
	case plan.Select:
		err = field.chooseIn(ctx, n)
	default:
		err = field.fill(ctx, n)
	}
	a.Fields = append(a.Fields, action)
	return err
}
