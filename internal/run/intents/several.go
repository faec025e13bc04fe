package intents

import (
	"cmp"
	"context"
	"strings"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/page"
	"github.com/darn/darn/internal/steps"
)

// bare returns an action without its condition, its repeats and what was recorded for it.
func bare(action plan.Action) plan.Action {
	action.If, action.Until, action.Or, action.Implied, action.Grounding = nil, nil, nil, false, plan.Grounding{}
	return action
}

// firstPossible does the first of an action and its alternatives whose element is on the settled page.
func (w *Worker) firstPossible(ctx context.Context) error {
	all := append([]plan.Action{bare(*w.Action)}, w.Or...)
	var chosen plan.Action
	err := w.Wait.Until(ctx, func() error {
		if err := w.Wait.Settled(ctx); err != nil {
			return err
		}
		var names []string
		// A whole name comes before a part of one, so that "Buy" does not take "Buy later" from "Place order".
		for _, least := range []inpage.Fit{inpage.Exact, inpage.Hint} {
			names = nil
			for _, chosen = range all {
				if possible, err := w.isPossible(ctx, chosen, least); possible || err != nil {
					return err
				}
				names = append(names, cmp.Or(chosen.Target, &plan.Target{Name: chosen.Value}).Map(w.Vars.Expand).String())
			}
		}
		return fault.NotYet(plan.CauseGone, "none of %s is on the page", strings.Join(names, " and "))
	})
	if err != nil {
		return err
	}
	return w.do(ctx, chosen)
}

func (w *Worker) isPossible(ctx context.Context, action plan.Action, least inpage.Fit) (bool, error) {
	target, use := action.Target, cmp.Or(steps.UseOf(action), inpage.ForClick)
	switch {
	case action.Verb == plan.Select:
		return w.offersOption(ctx, action)
	case target == nil:
		// An action with no element, such as a key press, is always possible. So it is taken only after the exact names
		// have been tried.
		return least != inpage.Exact, nil
	}
	found, err := w.matching(ctx, *target, use)
	return len(found) > 0 && found[0].Fit >= least && found[0].Usable, err
}

// offersOption reports whether the option of a Select may be there. For a custom dropdown that is closed, it assumes
// so.
func (w *Worker) offersOption(ctx context.Context, action plan.Action) (bool, error) {
	v, err := w.look(ctx)
	if err != nil {
		return false, err
	}
	candidates := only(v.Controls, usable)
	if action.Target != nil {
		named, err := w.controlsNamed(ctx, v, *action.Target, inpage.ForSelect)
		if err != nil || len(named) > 0 && named[0].Kind != kindSelect {
			return err == nil, err
		}
		if len(named) > 0 {
			candidates = named
		}
	}
	label := labelQuery{phrases: []string{w.Vars.Expand(action.Value)}, least: plainly}
	return len(only(candidates, func(c *control) bool { return filterScore(c, label, "", false) > 0 })) > 0, nil
}

// toEach does an explicit action to the first few matches of its target, or to all.
func (w *Worker) toEach(ctx context.Context) error {
	single := bare(*w.Action)
	if single.Many = 0; w.Target == nil {
		return fault.New(plan.CauseInput, "the step does not say what to %s", w.Verb)
	}
	if w.Verb == plan.Select && w.Value == "" {
		if done, err := w.selectSeveral(ctx); done || err != nil {
			return err
		}
		single.Verb = plan.Click
	}
	var all []*control
	err := w.Wait.Until(ctx, func() (err error) {
		if all, err = w.members(ctx, single); err == nil && len(all) < max(w.Many, 1) {
			return fault.NotYet(plan.CauseGone, "the page has %d of %s, and the step needs %d", len(all), w.subject().Map(w.Vars.Expand), max(w.Many, 1))
		}
		return err
	})
	total, rounds := len(all), map[bool]int{true: len(all), false: w.Many}[w.Many == plan.All]
	for n := 0; err == nil && n < rounds; n++ {
		// If the action removes its element, as deleting does, the remaining ones move up the list.
		i := max(0, n-max(0, total-len(all)))
		if i >= len(all) {
			return fault.New(plan.CauseGone, "only %d of the %d were still there", n, rounds)
		}
		if single.Verb == plan.Click && w.Verb == plan.Select {
			err = w.press(ctx, all[i])
		} else {
			err = w.doTo(ctx, all[i], single)
		}
		if err == nil && n+1 < rounds {
			all, err = w.members(ctx, single)
		}
	}
	return err
}

// members returns every element that the action's target names, on the settled page.
func (w *Worker) members(ctx context.Context, action plan.Action) (all []*control, err error) {
	started := w.Started
	v, err := w.look(ctx)
	if w.Started = started; err != nil {
		return nil, err
	}
	query := inpage.Query{Target: w.Target.Map(w.Vars.Expand), Use: steps.UseOf(action)}
	err = page.AskAll(ctx, w.page(), "members", query, func(in page.View, refs []int) {
		for _, ref := range refs {
			element := &control{Ref: ref, frame: in.Frame}
			if c := cmp.Or(v.again(element), element); !c.Disabled {
				all = append(all, c)
			}
		}
	})
	return all, err
}

// selectSeveral chooses the first options of a native list. It reports false if the target is none.
func (w *Worker) selectSeveral(ctx context.Context) (bool, error) {
	v, err := w.look(ctx)
	if err != nil {
		return false, err
	}
	named, err := w.controlsNamed(ctx, v, *w.Target, inpage.ForSelect)
	if err != nil || len(named) != 1 || named[0].Kind != kindSelect {
		return false, err
	}
	options := realOptions(named[0])
	if len(options) < max(w.Many, 1) {
		return true, missing("%q has only %d options to choose", named[0].name(), len(options))
	}
	if w.Many != plan.All {
		options = options[:w.Many]
	}
	if len(options) > 1 && !named[0].Field.Multiple {
		return true, fault.New(plan.CauseInput, "%q takes only one option at a time", named[0].name())
	}
	for _, option := range options {
		if err := w.do(ctx, plan.Action{Verb: plan.Select, Target: w.Target, Value: w.template(option.Text)}); err != nil {
			return true, err
		}
	}
	return true, nil
}
