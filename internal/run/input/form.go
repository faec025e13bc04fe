package input

import (
	"cmp"
	"context"
	"regexp"
	"slices"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/locating"
	"github.com/darn/darn/internal/run/page"
)

// mostFields bounds a form that adds a field for each one filled.
const mostFields = 200

// FillForm gives every empty field a value that fits it, and records what it did in the
// action's Fields. actorFor returns the actor for one of those actions.
func (in *Actor) FillForm(ctx context.Context, actorFor func(*plan.Action) *Actor) error {
	n := in.Find.Need(inpage.ForArea)
	if in.Frozen {
		_, err := in.Find.Find(ctx, n)
		return err
	}
	in.Fields = nil
	done := map[any]bool{}
	// The form is read again after each field, since a choice may bring in others.
	for range mostFields {
		frame, blanks, err := actorFor(in.Action).blanks(ctx, n)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(blanks, func(b inpage.Blank) bool { return !done[b.Ref] && !done[identity(b)] })
		if i < 0 {
			break
		}
		done[blanks[i].Ref], done[identity(blanks[i])] = true, true
		if err := in.fillBlank(ctx, frame, blanks[i], actorFor); err != nil {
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

func (in *Actor) blanks(ctx context.Context, n *locating.Need) (frame browser.Frame, blanks []inpage.Blank, err error) {
	err = in.Wait.Until(ctx, func() error {
		main, ref, err := in.Find.Area(ctx, n)
		views := []page.View{{Frame: main}}
		if err == nil && ref == 0 {
			views, err = in.page().Views(ctx)
		}
		if err != nil {
			return err
		}
		err = page.Ask(ctx, in.page(), views, "blanks", page.Args{"ref": ref}, func(v page.View, found []inpage.Blank) {
			if len(found) > len(blanks) {
				frame, blanks = v.Frame, found
			}
		})
		if err == nil && len(blanks) == 0 {
			return fault.NotYet(plan.CauseGone, "there is no form to fill")
		}
		return err
	})
	return frame, blanks, err
}

var prompting = regexp.MustCompile(`(?i)^\W*(select|choose|pick|please|none)?\b\W*(an? \w+|one|\w+\.{3}|\w+…)?\W*$`)

func (in *Actor) fillBlank(ctx context.Context, frame browser.Frame, blank inpage.Blank, actorFor func(*plan.Action) *Actor) error {
	el := &locating.Element{Match: inpage.Match{Ref: blank.Ref, Fit: inpage.Exact}, Frame: frame, Described: true}
	reading, err := in.Find.Read(ctx, el)
	if err != nil {
		return err
	}
	action := plan.Action{Verb: plan.Type, Grounding: plan.Grounding{Page: in.Page}}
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
		in.Note("left %q alone: choose its option in a step of its own", blank.Name)
		return nil
	default:
		action.Value = valueFor(blank, in.Vars.Expand)
	}
	field := actorFor(&action)
	action.Target = &plan.Target{Name: cmp.Or(plan.Escape(blank.Name), blank.Group), Quoted: true, Noun: "field"}
	n := field.Find.Need(use)
	n.Fixed = el
	switch action.Verb {
	case plan.Tick:
		err = field.tick(ctx, n, true)
	case plan.Select:
		err = field.chooseIn(ctx, n)
	default:
		err = field.fill(ctx, n)
	}
	in.Fields = append(in.Fields, action)
	return err
}
