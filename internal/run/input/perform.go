package input

import (
	"context"
	"slices"
	"strings"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/compare"
	"github.com/darn/darn/internal/run/locating"
	"github.com/darn/darn/internal/run/vars"
)

// Perform clicks, types, chooses, drags or scrolls, as the action's verb says. The engine in
// the page decides each move, just as it does for an export.
func (in *Actor) Perform(ctx context.Context) error {
	if in.Verb == plan.Click && in.answeredNativeDialog() {
		return nil
	}
	// The engine says what the element is wanted for.
	n := in.Find.Need("")
	if in.Verb == plan.Submit {
		// The step may name the form, but the plan holds its button.
		n = &locating.Need{Use: inpage.ForClick, Slot: &in.Element}
	}
	f := in.follow(inpage.Action{
		Verb: in.Verb, Value: in.ExpandedValue(), Option: in.Vars.Expand(in.option()), Grounding: in.Recording,
		Lenient: in.Aim().Fit != plan.Fitting || in.checksValueNext(), Day: strings.HasPrefix(in.Value, "{"+plan.DatePrefix),
	}, n)
	if in.hasSubject() {
		f.action.Subject = f.sought(inpage.SubjectSlot)
	}
	if in.To != nil {
		f.needs[inpage.OtherSlot] = &locating.Need{Target: *in.To, Slot: &in.ToElement}
		f.action.Other = f.sought(inpage.OtherSlot)
	}
	return in.Wait.Until(ctx, func() error {
		if err := f.findUnnamed(ctx); err != nil {
			return err
		}
		return f.attempt(ctx)
	})
}

// hasSubject reports whether the action is given to an element, which the step may leave unnamed.
func (in *Actor) hasSubject() bool {
	switch {
	case slices.Contains([]plan.Verb{plan.Type, plan.Append, plan.Upload, plan.Submit}, in.Verb):
		return true
	case in.Recording:
		return in.Target != nil
	}
	// An option that was on show by itself was recorded with no dropdown.
	return in.Element != nil || in.Target != nil && in.OptionElement == nil
}

// ClickOnce clicks if it can. It asks to wait only when no click was delivered.
func (in *Actor) ClickOnce(ctx context.Context, n *locating.Need) error {
	f := in.follow(inpage.Action{Verb: plan.Click}, n)
	// The subject has no Target, so the engine only delivers the click, and does not wait for any effect.
	f.action.Subject = &inpage.Sought{Name: in.Find.Name(n), Slot: inpage.SubjectSlot}
	return f.attempt(ctx)
}

// option returns the text of the option to choose. A replay uses the full text that was recorded, since the step may
// give only part of it.
func (in *Actor) option() string {
	if !in.Recording && in.Option != "" && vars.IsLiteral(in.Value) {
		return in.Option
	}
	return in.Value
}

// checksValueNext reports whether the next action checks a field's content, as a
// test of a length limit or a digits-only field does.
func (in *Actor) checksValueNext() bool {
	i := slices.IndexFunc(in.Later, func(later plan.Action) bool { return later.Verb != plan.Wait })
	if i < 0 || in.Later[i].Verb != plan.Verify || in.Later[i].Target == nil || in.Target == nil {
		return false
	}
	return compare.Fold(in.Later[i].Target.Name) == compare.Fold(in.Target.Name)
}
