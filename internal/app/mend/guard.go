package mend

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/darn/darn/internal/plan"
)

// Guard returns an error unless a spec is the same test after a repair as before: the same scenarios, steps,
// order, verbs, values, scopes and expectations. Only an element's name and locators may differ.
//
// It compares everything except what it names, so a field that is added to the
// step model is guarded from the start.
func Guard(before, after *plan.Spec) error {
	if before.Title != after.Title || !reflect.DeepEqual(before.Settings, after.Settings) {
		return errors.New("it changes the spec's title or settings")
	}
	if len(before.Scenarios) != len(after.Scenarios) {
		return errors.New("it adds or removes a scenario")
	}
	for i, old := range before.Scenarios {
		now := after.Scenarios[i]
		if err := errors.Join(guardSteps(old.Steps, now.Steps), guardSteps(old.Cleanup, now.Cleanup)); err != nil {
			return err
		}
		old.Steps, old.Cleanup, now.Steps, now.Cleanup = nil, nil, nil, nil
		if old.Line = now.Line; !reflect.DeepEqual(old, now) {
			return fmt.Errorf("it changes the name, tags, examples or skipping of %q", old.Name)
		}
	}
	return nil
}

func guardSteps(before, after []plan.Step) error {
	if len(before) != len(after) {
		return errors.New("it adds or removes a step")
	}
	for i, step := range before {
		if err := guardActions(step.Actions, after[i].Actions); err != nil {
			return fmt.Errorf("on line %d, %w", step.Line, err)
		}
	}
	return nil
}

func guardActions(before, after []plan.Action) error {
	if len(before) != len(after) {
		return errors.New("it adds or removes an action")
	}
	for i, old := range before {
		now := after[i]
		if err := errors.Join(guardElements(old, now), guardActions(old.Fields, now.Fields)); err != nil {
			return err
		}
		// A step may call its target by a new name only if that target's element was repaired.
		if old.Element != now.Element && !expectsName(old) {
			if old.If != nil && now.If != nil && old.Target != nil && reflect.DeepEqual(old.If.Target, *old.Target) && now.Target != nil {
				old.If = &plan.Condition{Target: *now.Target, Not: old.If.Not}
			}
			old.Target, now.Target = unnamed(old.Target, old.Element), unnamed(now.Target, now.Element)
		}
		if old.ToElement != now.ToElement {
			old.To, now.To = unnamed(old.To, old.ToElement), unnamed(now.To, now.ToElement)
		}
		old.Grounding, now.Grounding = plan.Grounding{Option: old.Option}, plan.Grounding{Option: now.Option}
		if !reflect.DeepEqual(old, now) {
			return errors.New("it changes what the step does or expects")
		}
	}
	return nil
}

// guardElements refuses a repaired element that changes what is tested, such as another option or another expected
// name.
func guardElements(old, now plan.Action) error {
	for i, slot := range old.Elements() {
		was, is := *slot, *now.Elements()[i]
		switch {
		case reflect.DeepEqual(was, is):
		case was == nil || is == nil || len(is.Locators) == 0:
			return errors.New("it adds or removes an element")
		case old.Check != nil && (old.Check.Of == plan.OfCount || old.ChecksPresence() && old.Check.Not):
			return errors.New("it changes what a count or an absence check looks for")
		case plan.SameWords(was.Fingerprint.Name, is.Fingerprint.Name):
		case was == old.OptionElement:
			return fmt.Errorf("it chooses the option %q in place of %q", is.Fingerprint.Name, was.Fingerprint.Name)
		case expectsName(old):
			return fmt.Errorf("the step expects to see %q and the page now says %q; if that is intended, edit the step", old.Target.Name, is.Fingerprint.Name)
		}
	}
	return nil
}

// expectsName reports whether the name of an action's element is itself what is
// expected, as in: verify that the "Saved" message is visible.
func expectsName(action plan.Action) bool {
	return action.Target != nil && action.Target.Name != "" && action.Check != nil && (action.ChecksPresence() || action.Check.Of == plan.OfCount)
}

// unnamed returns a copy of a target without its name, so that the rest (kind, ordinal, selector and scope) can be
// compared.
func unnamed(target *plan.Target, element *plan.Element) *plan.Target {
	if target == nil {
		return nil
	}
	rest := *target
	if element != nil && target.Phrase != "" && plan.SameWords(target.Phrase, element.Fingerprint.Name) {
		// In "First name" and "Main menu", what looks like an ordinal or a noun is part of the name.
		rest.Kind, rest.Noun, rest.Ordinal = "", "", 0
	}
	rest.Name, rest.Phrase, rest.Quoted = "", "", false
	return &rest
}
