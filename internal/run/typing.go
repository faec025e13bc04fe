package run

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/match"
	"github.com/darn/darn/internal/plan"
)

const (
	// longestKeyed is the most characters that are typed key by key. Longer text is inserted, as by pasting.
	longestKeyed = 120
	// slowKey is the gap between keys for a field that lost some at full speed.
	slowKey = 25 * time.Millisecond
)

func (a *act) typeValue(ctx context.Context) error {
	n := a.need(inpage.ForType)
	if a.Target == nil {
		n.use = inpage.ForValue
	}
	return a.fill(ctx, n)
}

// fill puts the action's value into a field in whichever way the field takes one.
func (a *act) fill(ctx context.Context, n *need) error {
	var before inpage.Reading
	typings := 0
	err := a.until(ctx, func() error {
		if n.use == inpage.ForValue {
			if err := a.findFocused(ctx, n); err != nil {
				return err
			}
		}
		n.gesture = inpage.Keys
		el, err := a.usable(ctx, n)
		if err != nil {
			return err
		}
		if typings == 0 {
			if before, err = a.read(ctx, el); err != nil {
				return err
			}
		}
		if before.Entry != inpage.ByKeys && before.Entry != inpage.ByEditor && before.Entry != inpage.BySetting {
			return nil
		}
		if before.Password {
			a.Password = a.Value != ""
			a.values.typedPassword(a.Value)
		}
		aim, err := a.aim(ctx, n, el)
		if err != nil {
			return err
		}
		if !before.States[plan.Editable] {
			return waiting(plan.CauseApp, "%s is read-only", a.name(n))
		}
		typings++
		return a.enter(ctx, n, el, aim, before, typings)
	})
	if err != nil || typings > 0 {
		return err
	}
	switch before.Entry {
	case inpage.BySelect, inpage.ByDropdown, inpage.ByGroup:
		return a.chooseIn(ctx, n)
	case inpage.ByFile:
		return a.upload(ctx, n)
	case inpage.ByToggle:
		if on, ok := switchWords[strings.ToLower(a.value())]; ok {
			return a.tick(ctx, n, on)
		}
		return fail(plan.CauseInput, "%s is a checkbox, which cannot hold %q", a.name(n), a.value())
	}
	return fail(plan.CauseGone, "%s takes no text", a.name(n))
}

var switchWords = map[string]bool{"yes": true, "on": true, "true": true, "checked": true, "no": false, "off": false, "false": false, "unchecked": false}

// findFocused fixes the need on the field that has the focus, which on replay must be the recorded one.
func (a *act) findFocused(ctx context.Context, n *need) error {
	n.fixed = nil
	err := askAll(ctx, a.page, "focusedField", nil, func(v view, m *inpage.Match) {
		if m != nil {
			n.fixed = &live{Match: *m, frame: v.frame, fresh: true}
		}
	})
	if err != nil || n.fixed == nil {
		return cmp.Or(err, waiting(plan.CauseGone, "no field has the focus"))
	}
	recorded := *n.slot
	if a.grounding || recorded == nil {
		return nil
	}
	// The step names no field, so the row that is being edited may differ from run to run.
	fingerprint, traits := recorded.Fingerprint.Map(a.values.expand), n.fixed.Traits.Map(a.values.hide)
	fingerprint.Row, fingerprint.LookAlikes = traits.Row, nil
	if match.Same(fingerprint, traits) {
		return nil
	}
	verdict := match.Heal(match.Question{Target: recorded.Fingerprint.Map(a.values.expand), Candidates: []plan.Traits{traits}, Described: []int{0}})
	if unsettled := a.settled(ctx); unsettled != nil || a.Frozen || !verdict.Accept {
		return waiting(plan.CauseGone, "the focus is on the %s, not on %s", traits.Describe(), a.name(n))
	}
	n.fixed.verdict = &verdict
	return nil
}

// enter types the value and reads it back. Each further try is gentler than the
// last, and since each replaces the whole content, none repeats a key's effect.
func (a *act) enter(ctx context.Context, n *need, el *live, aim inpage.Aim, before inpage.Reading, try int) error {
	text, want := a.value(), a.value()
	appending := a.Verb == plan.Append
	if appending {
		if want = before.Value + text; try > 1 {
			text, appending = want, false
		}
	}
	if before.Entry == inpage.BySetting {
		want = isoValue(want, before.Type)
		a.page.stir(true)
		if err := a.page.call(ctx, el.frame, "setValue", args{"ref": el.Ref, "value": want}, nil); err != nil {
			return err
		}
	} else if err := a.sendText(ctx, n, el, aim, before, text, appending, try); err != nil {
		return err
	}
	after, err := a.read(ctx, el)
	for range 3 {
		// A controlled field may take a moment to show what it was given.
		if err != nil || holdsTyped(after, want) {
			break
		}
		if err = a.page.changed(ctx); err == nil {
			after, err = a.read(ctx, el)
		}
	}
	movedOn := !after.States[plan.Focused] && after.Value != "" && strings.HasPrefix(want, after.Value) && before.Entry == inpage.ByKeys
	if err != nil || holdsTyped(after, want) || movedOn {
		return sent(err)
	}
	if a.checksValueNext() && after.Value != before.Value || a.checksValueNext() && try > 1 {
		a.note("the field holds %q", after.Value)
		return nil
	}
	failure := fail(plan.CauseApp, "%s did not keep what was typed", a.name(n))
	failure.Expected, failure.Observed = want, after.Value
	if before.Password {
		failure.Expected, failure.Observed = "", ""
	}
	if try < 3 && before.Entry != inpage.BySetting {
		return notYet{failure}
	}
	return failure
}

func (a *act) sendText(ctx context.Context, n *need, el *live, aim inpage.Aim, field inpage.Reading, text string, appending bool, try int) error {
	p, editor := a.page, field.Entry == inpage.ByEditor
	if editor {
		// An editor keeps its own caret, which only real input moves.
		at := browser.Mouse{X: aim.X, Y: aim.Y}
		if err := p.mouse(ctx, at, with(at, browser.Down, 1), with(at, browser.Up, 1)); err != nil {
			return err
		}
	}
	var entered inpage.Entered
	if err := p.call(ctx, el.frame, "enter", args{"ref": el.Ref, "append": appending}, &entered); err != nil {
		return err
	}
	if !entered.Focused {
		return waiting(plan.CauseApp, "%s does not take the focus", a.name(n))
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
		if err := p.keys(ctx, keys...); err != nil || text == "" {
			return err
		}
		return sent(p.input(ctx, func(ctx context.Context) error { return p.tab.Insert(ctx, text) }))
	}
	if try == 1 {
		return sent(p.keys(ctx, append(keys, chars...)...))
	}
	for _, key := range append(keys, chars...) {
		if err := cmp.Or(p.keys(ctx, key), pause(ctx, slowKey)); err != nil {
			return sent(err)
		}
	}
	return nil
}

// checksValueNext reports whether the next action checks a field's content, as a
// test of a length limit or a digits-only field does.
func (a *act) checksValueNext() bool {
	if len(a.later) == 0 || a.later[0].Verb != plan.Verify || a.later[0].Target == nil || a.Target == nil {
		return false
	}
	return foldName(a.later[0].Target.Name) == foldName(a.Target.Name)
}

// holdsTyped allows for a mask's punctuation and capitals, and for an editor's line numbers.
func holdsTyped(field inpage.Reading, want string) bool {
	if field.Value == want || field.Password {
		return field.Value == want
	}
	got, wanted := lettersAndDigits(field.Value), lettersAndDigits(want)
	if field.Entry == inpage.ByEditor {
		lines := strings.FieldsFunc(want, func(r rune) bool { return r == '\n' })
		shown := func(line string) bool { return strings.Contains(got, lettersAndDigits(line)) }
		return !slices.ContainsFunc(lines, func(line string) bool { return !shown(line) })
	}
	if wanted == "" {
		return got == "" && (want == "" || tidy(field.Value) == tidy(want))
	}
	// A mask may add a country code or the cents.
	masked := len(got) != len(field.Value) && len(got)-len(wanted) <= 3 && (strings.HasPrefix(field.Value, "+") && strings.HasSuffix(got, wanted) || got == wanted+"00")
	return got == wanted || masked
}

func lettersAndDigits(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// isoValue rewrites a date or time that can mean only one thing as its input expects it.
func isoValue(value, inputType string) string {
	layout, ok := layouts[inputType]
	if !ok {
		return value
	}
	var readings []string
	for _, written := range []string{"2 January 2006", "January 2, 2006", "2 Jan 2006", "Jan 2, 2006", "January 2006", "2/1/2006", "1/2/2006", "2.1.2006", "2006/1/2", "2006-01-02 15:04", "3:04 PM", "3:04PM", "3 PM", "3PM", "15:04"} {
		if t, err := time.Parse(written, strings.ToUpper(value)); err == nil {
			readings = append(readings, t.Format(layout))
		}
	}
	if readings = slices.Compact(readings); len(readings) == 1 {
		return readings[0]
	}
	return value
}
