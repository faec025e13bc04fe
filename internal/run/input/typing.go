package input

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/compare"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/locating"
	"github.com/darn/darn/internal/run/page"
)

const (
	// longestKeyed is the most characters that are typed key by key. Longer text is inserted, as by pasting.
	longestKeyed = 120
	// slowKey is the gap between keys for a field that lost some at full speed.
	slowKey = 25 * time.Millisecond
)

// Type puts the action's value into its target, or into the field that has the focus.
func (in *Actor) Type(ctx context.Context) error {
	n := in.Find.Need(inpage.ForType)
	if in.Target == nil {
		n.Use = inpage.ForValue
	}
	return in.fill(ctx, n)
}

// fill puts the action's value into a field in whichever way the field takes one.
func (in *Actor) fill(ctx context.Context, n *locating.Need) error {
	var before inpage.Reading
	typings := 0
	err := in.Wait.Until(ctx, func() error {
		if n.Use == inpage.ForValue {
			if err := in.Find.FindFocused(ctx, n); err != nil {
				return err
			}
		}
		n.Gesture = inpage.Keys
		el, err := in.Find.FindAndRecord(ctx, n)
		if err != nil {
			return err
		}
		if typings == 0 {
			if before, err = in.Find.Read(ctx, el); err != nil {
				return err
			}
		}
		if before.Entry != inpage.ByKeys && before.Entry != inpage.ByEditor && before.Entry != inpage.BySetting {
			return nil
		}
		if before.Password {
			in.Password = in.Value != ""
			in.Vars.AddPassword(in.Value)
		}
		aim, err := in.aim(ctx, n, el)
		if err != nil {
			return err
		}
		if !before.States[plan.Editable] {
			return fault.NotYet(plan.CauseApp, "%s is read-only", in.Find.Name(n))
		}
		typings++
		return in.enter(ctx, n, el, aim, before, typings)
	})
	if err != nil || typings > 0 {
		return err
	}
	return in.fillWithoutTyping(ctx, n, before)
}

// fillWithoutTyping gives the action's value to a dropdown, a file field or a checkbox.
func (in *Actor) fillWithoutTyping(ctx context.Context, n *locating.Need, field inpage.Reading) error {
	switch field.Entry {
	case inpage.BySelect, inpage.ByDropdown, inpage.ByGroup:
		return in.chooseIn(ctx, n)
	case inpage.ByFile:
		return in.upload(ctx, n)
	case inpage.ByToggle:
		if on, ok := switchWords[strings.ToLower(in.ExpandedValue())]; ok {
			return in.tick(ctx, n, on)
		}
		return fault.New(plan.CauseInput, "%s is a checkbox, which cannot hold %q", in.Find.Name(n), in.ExpandedValue())
	}
	return fault.New(plan.CauseGone, "%s takes no text", in.Find.Name(n))
}

var switchWords = map[string]bool{"yes": true, "on": true, "true": true, "checked": true, "no": false, "off": false, "false": false, "unchecked": false}

// enter types the value and reads it back. Each further try is gentler than the
// last, and since each replaces the whole content, none repeats a key's effect.
func (in *Actor) enter(ctx context.Context, n *locating.Need, el *locating.Element, aim inpage.Aim, before inpage.Reading, try int) error {
	text := in.textFor(el, before)
	want := text
	appending := in.Verb == plan.Append
	if appending {
		if want = before.Value + text; try > 1 {
			text, appending = want, false
		}
	}
	if before.Entry == inpage.BySetting {
		want = isoValue(want, before.Type)
		in.page().MarkAction(true)
		if err := in.page().Call(ctx, el.Frame, "setValue", page.Args{"ref": el.Ref, "value": want}, nil); err != nil {
			return err
		}
	} else if err := in.sendText(ctx, n, el, aim, before, text, appending, try); err != nil {
		return err
	}
	lost := in.Find.Confirm(ctx, n, el, inpage.Typed, want)
	// A controlled field may take a moment to show what it was given.
	for looks := 0; looks < 3 && fault.HasCause(lost, plan.CauseApp); looks++ {
		lost = cmp.Or(in.page().AwaitChange(ctx), in.Find.Confirm(ctx, n, el, inpage.Typed, want))
	}
	if !fault.HasCause(lost, plan.CauseApp) {
		return arrived(lost)
	}
	after, err := in.Find.Read(ctx, el)
	movedOn := !after.States[plan.Focused] && after.Value != "" && strings.HasPrefix(want, after.Value) && before.Entry == inpage.ByKeys
	if err != nil || movedOn {
		return fault.AfterInput(err)
	}
	if mayChange := in.Aim().Fit != plan.Fitting || in.checksValueNext(); mayChange && (after.Value != before.Value || try > 1) {
		in.Note("the field holds %q", after.Value)
		return nil
	}
	failure := fault.From(lost)
	if try < 3 && before.Entry != inpage.BySetting {
		return fault.Temporary{Failure: failure}
	}
	return failure
}

func (in *Actor) sendText(ctx context.Context, n *locating.Need, el *locating.Element, aim inpage.Aim, field inpage.Reading, text string, appending bool, try int) error {
	p, editor := in.page(), field.Entry == inpage.ByEditor
	if editor {
		// An editor keeps its own caret, which only real input moves.
		at := browser.Mouse{X: aim.X, Y: aim.Y}
		if err := p.Mouse(ctx, at, withButton(at, browser.Down, 1), withButton(at, browser.Up, 1)); err != nil {
			return err
		}
	}
	var entered inpage.Entered
	if err := p.Call(ctx, el.Frame, "enter", page.Args{"ref": el.Ref, "append": appending}, &entered); err != nil {
		return err
	}
	if !entered.Focused {
		return fault.NotYet(plan.CauseApp, "%s does not take the focus", in.Find.Name(n))
	}
	var keys []string
	switch {
	case editor && appending:
		keys = []string{"ControlOrMeta+End"}
	case editor && strings.TrimSpace(field.Value) != "" || editor && try > 1:
		keys = []string{"ControlOrMeta+a"}
	}
	if !appending && (text == "" || try > 1) {
		keys = append(keys, "Backspace")
	}
	chars := strings.Split(text, "")
	// Keys would make an editor close brackets, and a line break would send a form.
	// A field to which nothing listens cannot tell one way from the other, and keys are slower.
	if editor || try == 3 || try == 1 && entered.Deaf || len(chars) > longestKeyed || strings.ContainsFunc(text, unicode.IsControl) {
		if err := p.Keys(ctx, keys...); err != nil || text == "" {
			return err
		}
		return fault.AfterInput(p.Input(ctx, func(ctx context.Context) error { return p.Tab.Insert(ctx, text) }))
	}
	if try == 1 {
		return fault.AfterInput(p.Keys(ctx, append(keys, chars...)...))
	}
	for _, key := range append(keys, chars...) {
		if err := cmp.Or(p.Keys(ctx, key), page.Pause(ctx, slowKey)); err != nil {
			return fault.AfterInput(err)
		}
	}
	return nil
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

// arrived filters the error of asking about an input's effect. A page that has begun to leave has taken the input.
func arrived(err error) error {
	if fault.IsTemporary(err) {
		return nil
	}
	return fault.AfterInput(err)
}
