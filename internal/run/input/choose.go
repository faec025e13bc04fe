package input

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/compare"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/locating"
	"github.com/darn/darn/internal/run/page"
	"github.com/darn/darn/internal/run/vars"
)

// option is the text to choose: on replay the recorded one, in full.
func (in *Actor) option() string {
	if !in.Recording && in.Option != "" && vars.IsLiteral(in.Value) {
		return in.Option
	}
	return in.Value
}

func (in *Actor) optionNeed(dropdown *locating.Element) *locating.Need {
	return &locating.Need{Target: plan.Target{Name: in.option(), Quoted: true}, Use: inpage.ForOption, Slot: &in.OptionElement, Within: dropdown, ByName: true}
}

// Select chooses the option that the action names.
func (in *Actor) Select(ctx context.Context) error {
	n := in.Find.Need(inpage.ForSelect)
	if in.Target != nil || !in.Recording && in.Element != nil {
		return in.chooseIn(ctx, n)
	}
	// With no dropdown named, the option is on show already, or in the one select that has it.
	option := in.optionNeed(nil)
	option.ByName = false
	err := in.Wait.Until(ctx, func() error {
		var selects []*locating.Element
		if in.Recording && !in.Frozen {
			err := page.AskAll(ctx, in.page(), "selectsWith", in.ExpandedValue(), func(v page.View, found []inpage.Match) { selects = append(selects, locating.ElementsIn(v, found)...) })
			if err != nil {
				return err
			}
		}
		if len(selects) == 1 {
			n.Fixed, selects[0].Described = selects[0], true
			return nil
		}
		return in.pickOnce(ctx, option)
	})
	if err != nil || n.Fixed == nil {
		return err
	}
	return in.chooseIn(ctx, n)
}

// chooseIn chooses the action's value in a select, a group of buttons or a custom dropdown.
func (in *Actor) chooseIn(ctx context.Context, n *locating.Need) error {
	opened, filtered := false, false
	var dropdown *locating.Element
	option := in.optionNeed(nil)
	return in.Wait.Until(ctx, func() (err error) {
		if !opened {
			n.Gesture = inpage.Keys
			if dropdown, err = in.Find.FindAndRecord(ctx, n); err != nil {
				return err
			}
		}
		reading, err := in.Find.Read(ctx, dropdown)
		if opened && errors.Is(err, browser.ErrStale) {
			// Opening it drew the dropdown anew.
			option.Within = nil
			return in.pickOnce(ctx, option)
		}
		if err != nil {
			return err
		}
		if reading.Entry == inpage.BySelect || reading.Entry == inpage.ByKeys && len(reading.Options) > 0 {
			return in.chooseListed(ctx, n, dropdown, reading)
		}
		if !opened && reading.Entry != inpage.ByGroup && !reading.States[plan.Expanded] && dropdown.Traits.Role != "listbox" {
			if dropdown, err = in.ClickOnce(ctx, n); err != nil {
				return err
			}
			in.Restart()
		}
		opened, option.Within = true, dropdown
		return in.pickFromOpen(ctx, n.Target, option, reading.Entry == inpage.ByGroup, &filtered)
	})
}

// pickFromOpen clicks an option of an open dropdown or of a group. If the option is missing, it makes
// more of them show for the next try: first by typing, which sets filtered, and then by scrolling.
func (in *Actor) pickFromOpen(ctx context.Context, control plan.Target, option *locating.Need, group bool, filtered *bool) error {
	err := in.pickOnce(ctx, option)
	if fault.HasCause(err, plan.CauseAmbiguous) && group && control.Name != "" {
		// Questions that share a container are each followed by their own answers.
		answer := in.optionNeed(nil)
		answer.Target.Scope = &plan.Scope{Relation: plan.Below, Target: plan.Target{Name: control.Name, Quoted: true}}
		return in.pickOnce(ctx, answer)
	}
	if !fault.IsGone(err) || in.Wait.Settled(ctx) != nil {
		return err
	}
	if *filtered {
		// A long list may draw only the options that are scrolled to.
		_, _ = in.scrollAll(ctx, "down")
		return err
	}
	*filtered = true
	return cmp.Or(in.filterOptions(ctx, option.Within), err)
}

// filterOptions types the wanted text into a dropdown that lists its options only then.
func (in *Actor) filterOptions(ctx context.Context, dropdown *locating.Element) error {
	var field *inpage.Match
	if err := in.page().Call(ctx, dropdown.Frame, "focusedField", nil, &field); err != nil || field == nil || field.Traits.Tag != "input" {
		return err
	}
	if err := in.page().Call(ctx, dropdown.Frame, "enter", page.Args{"ref": field.Ref}, nil); err != nil {
		return err
	}
	in.Restart()
	return in.page().Keys(ctx, strings.Split(in.ExpandedValue(), "")...)
}

// pickOnce clicks an option, unless it is a checkbox or radio button that is on already.
func (in *Actor) pickOnce(ctx context.Context, n *locating.Need) error {
	n.Gesture = inpage.Click
	el, err := in.Find.FindAndRecord(ctx, n)
	if err != nil {
		return err
	}
	reading, err := in.Find.Read(ctx, el)
	if err != nil {
		return err
	}
	if in.Recording {
		if in.Option = in.Value; el.Fit != inpage.Exact {
			in.Option = in.Find.Templater(n.Target)(el.Traits.Name)
		}
	}
	if reading.Checkable && reading.States[plan.Checked] {
		return nil
	}
	_, err = in.ClickOnce(ctx, n)
	return err
}

// listedOption returns the place of the action's value among the options of a usable control.
func (in *Actor) listedOption(ctx context.Context, n *locating.Need, el *locating.Element, reading inpage.Reading) (int, error) {
	if _, err := in.aim(ctx, n, el); err != nil {
		return 0, err
	}
	wanted := in.Vars.Expand(in.option())
	fitting := func(fits func(inpage.Option) bool) []int {
		var found []int
		for i, option := range reading.Options {
			if fits(option) {
				found = append(found, i)
			}
		}
		return found
	}
	found := fitting(func(o inpage.Option) bool { return compare.Tidy(o.Text) == compare.Tidy(wanted) })
	if len(found) == 0 {
		found = fitting(func(o inpage.Option) bool { return compare.Fold(o.Text) == compare.Fold(wanted) })
	}
	exact := len(found) > 0
	if !exact && (in.Recording || !vars.IsLiteral(in.Value)) {
		found = fitting(func(o inpage.Option) bool { return o.Value == wanted })
	}
	if len(found) == 0 && in.Recording && in.Wait.Settled(ctx) == nil {
		found = fitting(func(o inpage.Option) (names bool) {
			holds := compare.ContainsWords(compare.Fold(o.Text), compare.Fold(wanted))
			return holds && in.page().CallMain(ctx, "namesOption", page.Args{"option": o.Text, "part": wanted}, &names) == nil && names
		})
	}
	if len(found) == 0 || len(found) > 1 && !exact {
		return 0, in.noOption(n, wanted, reading.Options, found)
	}
	chosen := reading.Options[found[0]]
	if chosen.Disabled {
		return 0, fault.NotYet(plan.CauseApp, "the option %q is disabled", chosen.Text)
	}
	if in.Recording {
		if in.Option = in.Find.Templater(plan.Target{Name: in.Value})(chosen.Text); !exact {
			in.Note("took %q to mean the option %q", wanted, chosen.Text)
		}
	}
	return found[0], nil
}

func (in *Actor) noOption(n *locating.Need, wanted string, options []inpage.Option, rivals []int) error {
	failure := fault.New(plan.CauseGone, "%s has no option %q", in.Find.Name(n), wanted)
	if len(rivals) > 0 {
		failure = fault.New(plan.CauseAmbiguous, "%d options of %s fit %q", len(rivals), in.Find.Name(n), wanted)
	}
	for i, option := range options {
		if option.Text != "" && len(failure.Candidates) < 12 && (len(rivals) == 0 || slices.Contains(rivals, i)) {
			failure.Candidates = append(failure.Candidates, `option "`+option.Text+`"`)
		}
	}
	return fault.Temporary{Failure: failure}
}

// chooseListed takes an option of a select or of a field's datalist. The browser draws
// both lists outside the page, where no click can reach.
func (in *Actor) chooseListed(ctx context.Context, n *locating.Need, el *locating.Element, reading inpage.Reading) error {
	index, err := in.listedOption(ctx, n, el, reading)
	if err != nil {
		return err
	}
	function, args := "choose", page.Args{"ref": el.Ref, "index": index}
	if reading.Entry != inpage.BySelect {
		function, args = "setValue", page.Args{"ref": el.Ref, "value": reading.Options[index].Value}
	}
	in.page().MarkAction(true)
	if err := in.page().Call(ctx, el.Frame, function, args, nil); err != nil {
		return fault.AfterInput(err)
	}
	if err := in.page().Flush(ctx, el.Frame); err != nil || reading.Entry != inpage.BySelect {
		return err
	}
	// The choice is not made again: the page has heard it, and may only be slow to show it.
	in.Restart()
	lost := in.Wait.Until(ctx, func() error { return in.Find.Confirm(ctx, n, el, inpage.Chosen, reading.Options[index].Text) })
	if fault.HasCause(lost, plan.CauseApp) {
		return fault.From(lost)
	}
	return arrived(lost)
}
