package run

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
)

// option is the text to choose: on replay the recorded one, in full.
func (a *act) option() string {
	if !a.grounding && a.Option != "" && isLiteral(a.Value) {
		return a.Option
	}
	return a.Value
}

func (a *act) optionNeed(dropdown *live) *need {
	return &need{target: plan.Target{Name: a.option(), Quoted: true}, use: inpage.ForOption, slot: &a.OptionElement, within: dropdown, byName: true}
}

func (a *act) selectOption(ctx context.Context) error {
	n := a.need(inpage.ForSelect)
	if a.Target != nil || !a.grounding && a.Element != nil {
		return a.chooseIn(ctx, n)
	}
	// With no dropdown named, the option is on show already, or in the one select that has it.
	option := a.optionNeed(nil)
	option.byName = false
	err := a.until(ctx, func() error {
		var selects []*live
		if a.grounding && !a.Frozen {
			err := askAll(ctx, a.page, "selectsWith", a.value(), func(v view, found []inpage.Match) { selects = append(selects, liveIn(v, found)...) })
			if err != nil {
				return err
			}
		}
		if len(selects) == 1 {
			n.fixed, selects[0].fresh = selects[0], true
			return nil
		}
		return a.pickOnce(ctx, option)
	})
	if err != nil || n.fixed == nil {
		return err
	}
	return a.chooseIn(ctx, n)
}

// chooseIn chooses the action's value in a select, a group of buttons or a custom dropdown.
func (a *act) chooseIn(ctx context.Context, n *need) error {
	opened, typed := false, false
	var dropdown *live
	option := a.optionNeed(nil)
	return a.until(ctx, func() (err error) {
		if !opened {
			n.gesture = inpage.Keys
			if dropdown, err = a.usable(ctx, n); err != nil {
				return err
			}
		}
		reading, err := a.read(ctx, dropdown)
		if opened && errors.Is(err, browser.ErrStale) {
			// Opening it drew the dropdown anew.
			option.within = nil
			return a.pickOnce(ctx, option)
		}
		if err != nil {
			return err
		}
		if reading.Entry == inpage.BySelect {
			return a.chooseNative(ctx, n, dropdown, reading)
		}
		if reading.Entry == inpage.ByKeys && len(reading.Options) > 0 {
			return a.chooseSuggestion(ctx, n, dropdown, reading)
		}
		if !opened && reading.Entry != inpage.ByGroup && !reading.States[plan.Expanded] && dropdown.Traits.Role != "listbox" {
			if dropdown, err = a.clickOnce(ctx, n); err != nil {
				return err
			}
			a.started = time.Now()
		}
		opened, option.within = true, dropdown
		err = a.pickOnce(ctx, option)
		if hasCause(err, plan.CauseAmbiguous) && reading.Entry == inpage.ByGroup && n.target.Name != "" {
			// Questions that share a container are each followed by their own answers.
			answer := a.optionNeed(nil)
			answer.target.Scope = &plan.Scope{Relation: plan.Below, Target: plan.Target{Name: n.target.Name, Quoted: true}}
			return a.pickOnce(ctx, answer)
		}
		if !isGone(err) || a.settled(ctx) != nil {
			return err
		}
		if typed {
			// A long list may draw only the options that are scrolled to.
			_, _ = a.scrollAll(ctx, "down")
			return err
		}
		typed = true
		return cmp.Or(a.filterOptions(ctx, dropdown), err)
	})
}

// filterOptions types the wanted text into a dropdown that lists its options only then.
func (a *act) filterOptions(ctx context.Context, dropdown *live) error {
	var field *inpage.Match
	if err := a.page.call(ctx, dropdown.frame, "focusedField", nil, &field); err != nil || field == nil || field.Traits.Tag != "input" {
		return err
	}
	if err := a.page.call(ctx, dropdown.frame, "enter", args{"ref": field.Ref}, nil); err != nil {
		return err
	}
	a.started = time.Now()
	return a.page.keys(ctx, strings.Split(a.value(), "")...)
}

// pickOnce clicks an option, unless it is a checkbox or radio button that is on already.
func (a *act) pickOnce(ctx context.Context, n *need) error {
	n.gesture = inpage.Click
	el, err := a.usable(ctx, n)
	if err != nil {
		return err
	}
	reading, err := a.read(ctx, el)
	if err != nil {
		return err
	}
	if a.grounding {
		if a.Option = a.Value; el.Fit != inpage.Exact {
			a.Option = a.templater(n.target)(el.Traits.Name)
		}
	}
	if reading.Checkable && reading.States[plan.Checked] {
		return nil
	}
	_, err = a.clickOnce(ctx, n)
	return err
}

func (a *act) chooseNative(ctx context.Context, n *need, el *live, reading inpage.Reading) error {
	index, err := a.listedOption(ctx, n, el, reading)
	if err != nil {
		return err
	}
	a.page.stir(true)
	if err := a.page.call(ctx, el.frame, "choose", args{"ref": el.Ref, "index": index}, nil); err != nil {
		return sent(err)
	}
	return a.page.turn(ctx, el.frame)
}

// chooseSuggestion takes an entry of a field's datalist, which the browser draws outside the page.
func (a *act) chooseSuggestion(ctx context.Context, n *need, el *live, reading inpage.Reading) error {
	index, err := a.listedOption(ctx, n, el, reading)
	if err != nil {
		return err
	}
	a.page.stir(true)
	if err := a.page.call(ctx, el.frame, "setValue", args{"ref": el.Ref, "value": reading.Options[index].Value}, nil); err != nil {
		return sent(err)
	}
	return a.page.turn(ctx, el.frame)
}

// listedOption returns the place of the action's value among the options of a usable control.
func (a *act) listedOption(ctx context.Context, n *need, el *live, reading inpage.Reading) (int, error) {
	if _, err := a.aim(ctx, n, el); err != nil {
		return 0, err
	}
	wanted := a.values.expand(a.option())
	fitting := func(fits func(inpage.Option) bool) []int {
		var found []int
		for i, option := range reading.Options {
			if fits(option) {
				found = append(found, i)
			}
		}
		return found
	}
	found := fitting(func(o inpage.Option) bool { return tidy(o.Text) == tidy(wanted) })
	if len(found) == 0 {
		found = fitting(func(o inpage.Option) bool { return foldName(o.Text) == foldName(wanted) })
	}
	exact := len(found) > 0
	if !exact && (a.grounding || !isLiteral(a.Value)) {
		found = fitting(func(o inpage.Option) bool { return o.Value == wanted })
	}
	if len(found) == 0 && a.grounding && a.settled(ctx) == nil {
		found = fitting(func(o inpage.Option) bool { return containsWords(foldName(o.Text), foldName(wanted)) })
	}
	if len(found) == 0 || len(found) > 1 && !exact {
		return 0, a.noOption(n, wanted, reading.Options, found)
	}
	chosen := reading.Options[found[0]]
	if chosen.Disabled {
		return 0, waiting(plan.CauseApp, "the option %q is disabled", chosen.Text)
	}
	if a.grounding {
		if a.Option = a.templater(plan.Target{Name: a.Value})(chosen.Text); !exact {
			a.note("took %q to mean the option %q", wanted, chosen.Text)
		}
	}
	return found[0], nil
}

func (a *act) noOption(n *need, wanted string, options []inpage.Option, rivals []int) error {
	failure := fail(plan.CauseGone, "%s has no option %q", a.name(n), wanted)
	if len(rivals) > 0 {
		failure = fail(plan.CauseAmbiguous, "%d options of %s fit %q", len(rivals), a.name(n), wanted)
	}
	for i, option := range options {
		if option.Text != "" && len(failure.Candidates) < 12 && (len(rivals) == 0 || slices.Contains(rivals, i)) {
			failure.Candidates = append(failure.Candidates, `option "`+option.Text+`"`)
		}
	}
	return notYet{failure}
}

// tick clicks a checkbox, once, if it is not as wanted, and then waits for it to be.
func (a *act) tick(ctx context.Context, n *need, want bool) error {
	var clicked *live
	return a.until(ctx, func() (err error) {
		el := clicked
		if el == nil {
			n.gesture = inpage.Click
			if el, err = a.usable(ctx, n); err != nil {
				return err
			}
		}
		reading, err := a.read(ctx, el)
		switch {
		case clicked != nil && err != nil:
			// The click took the box away, or drew it anew.
			return sent(err)
		case err != nil:
			return err
		case reading.States[plan.Checked] == want:
			return a.page.turn(ctx, el.frame)
		case clicked != nil:
			return waiting(plan.CauseApp, "%s did not change when it was clicked", a.name(n))
		}
		if clicked, err = a.clickOnce(ctx, n); err != nil {
			return err
		}
		a.started = time.Now()
		if reading, err = a.read(ctx, clicked); err != nil || reading.States[plan.Checked] == want {
			return sent(err)
		}
		return waiting(plan.CauseApp, "%s did not change when it was clicked", a.name(n))
	})
}
