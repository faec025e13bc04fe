package input

import (
	"cmp"
	"context"
	"errors"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/locating"
	"github.com/darn/darn/internal/run/page"
)

// answer handles an "ask" order from the engine. A question that looks for one of the action's own elements goes to
// package locating, which records and heals them. Any other is put to the engine itself.
func (f *follower) answer(ctx context.Context, question inpage.Question) (answer inpage.Answer, err error) {
	if sought := question.Subject; sought != nil && sought.Slot != "" {
		answer.Element, err = f.find(ctx, sought, question.Gesture)
	} else {
		answer, err = f.Wait.AskForInput(ctx, question)
	}
	f.answered, answer.Outcome, answer.Memory = err, "pass", nil
	if waiting, ok := errors.AsType[fault.Temporary](err); ok {
		answer.Outcome, answer.Cause, answer.Message, err = "wait", waiting.Cause, waiting.Message, nil
	}
	return answer, err
}

// sought describes one of the action's elements to the engine. The engine asks for it later by its slot.
func (f *follower) sought(slot inpage.Slot) *inpage.Sought {
	sought := f.Find.Described(f.needs[slot])
	if sought.Slot = slot; f.typesBlindly() {
		sought.Use = inpage.ForValue
	}
	return sought
}

// typesBlindly reports whether the action types into whichever field has the focus.
func (f *follower) typesBlindly() bool {
	return (f.action.Verb == plan.Type || f.action.Verb == plan.Append) && f.Target == nil
}

// find looks for the element that the engine asked for, and aims at it if a gesture is given. If the element is there
// but cannot be used yet, as when it is covered, both it and a temporary error are returned.
func (f *follower) find(ctx context.Context, sought *inpage.Sought, gesture inpage.Gesture) (*inpage.Placed, error) {
	n, err := f.needFor(ctx, sought)
	if err != nil {
		return nil, err
	}
	n.Use, n.Gesture = cmp.Or(n.Use, sought.Use), gesture
	el, err := f.Find.FindAndRecord(ctx, n)
	if err != nil {
		return nil, err
	}
	if sought.Slot == inpage.OptionSlot && f.Recording {
		if f.Option = f.Value; el.Fit != inpage.Exact {
			f.Option = f.Find.Templater(n.Target)(el.Traits.Name)
		}
	}
	placed := &inpage.Placed{Match: el.Match, Aim: el.Aim}
	if placed.Frames, err = f.page().PathTo(ctx, el.Frame); err != nil || gesture == "" {
		return placed, err
	}
	if placed.Aim == nil {
		if err := f.page().Call(ctx, el.Frame, "aim", page.Args{"ref": el.Ref, "gesture": gesture}, &placed.Aim); err != nil {
			return nil, err
		}
	}
	if placed.Aim.Problem != "" {
		return placed, fault.NotYet(plan.CauseApp, "%s %s", f.Find.Name(n), placed.Aim.Problem)
	}
	return placed, nil
}

func (f *follower) needFor(ctx context.Context, sought *inpage.Sought) (*locating.Need, error) {
	if sought.Slot == inpage.OptionSlot {
		return f.optionNeed(ctx, sought)
	}
	n := f.needs[sought.Slot]
	if f.action.Verb == plan.Scroll {
		n.Strict = sought.Strict || f.Find.NeverHeals()
	}
	if f.typesBlindly() {
		return n, f.Find.FindFocused(ctx, n)
	}
	return n, nil
}

// optionNeed describes the option to choose. When the step names a dropdown, the option is always found by its text,
// and its record is ignored.
func (f *follower) optionNeed(ctx context.Context, sought *inpage.Sought) (*locating.Need, error) {
	n := f.needs[inpage.OptionSlot]
	if n == nil {
		n = &locating.Need{Slot: &f.OptionElement, ByName: f.action.Subject != nil}
		f.needs[inpage.OptionSlot] = n
	}
	n.Target, n.Within = sought.Target.Map(plan.Escape), nil
	n.Target.Name = f.option()
	if sought.Among == nil {
		return n, nil
	}
	frame, err := f.page().FrameAt(ctx, sought.Among.Frames)
	n.Within = &locating.Element{Match: inpage.Match{Ref: sought.Among.Ref}, Frame: frame}
	return n, err
}

// findUnnamed finds the element to record for a step that names none: the submit button for "Submit the form", or the
// only <select> with that option for `Select "Blue"`.
func (f *follower) findUnnamed(ctx context.Context) error {
	switch {
	case !f.Recording || f.Frozen || f.begun:
		return nil
	case f.Verb == plan.Submit:
		return f.findSubmitter(ctx)
	case f.Verb != plan.Select || f.Target != nil:
		return nil
	}
	var selects []*locating.Element
	err := page.AskAll(ctx, f.page(), "selectsWith", f.ExpandedValue(), func(v page.View, found []inpage.Match) {
		selects = append(selects, locating.ElementsIn(v, found)...)
	})
	if len(selects) == 1 {
		f.needs[inpage.SubjectSlot].Fixed, selects[0].Described = selects[0], true
		f.action.Subject, f.notes, f.reply = f.sought(inpage.SubjectSlot), nil, nil
	}
	return err
}

func (f *follower) findSubmitter(ctx context.Context) error {
	form := f.Find.Need(inpage.ForArea)
	form.Slot = new(*plan.Element)
	frame, ref, err := f.Find.Area(ctx, form)
	var found *inpage.Match
	if err == nil {
		err = f.page().Call(ctx, frame, "submitter", page.Args{"ref": ref}, &found)
	}
	if err != nil || found == nil {
		return cmp.Or(err, fault.NotYet(plan.CauseGone, "there is no form to submit"))
	}
	f.needs[inpage.SubjectSlot].Fixed = &locating.Element{Match: *found, Frame: frame, Described: true}
	return nil
}
