package intents

import (
	"context"
	"slices"
	"strings"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/compare"
	"github.com/darn/darn/internal/run/input"
)

// pressAndConfirm clicks a control, and answers yes if the app then asks "Are you sure?" in a native dialog, a modal or
// a new page. verbs are more labels that the yes button may have, such as "Delete". It returns false, without
// answering, if the scenario's next step deals with the question.
func (w *Worker) pressAndConfirm(ctx context.Context, c *control, verbs []string, next ...plan.Action) (finished bool, err error) {
	if input.ConcernsDialog(new(w.next())) {
		return false, w.press(ctx, c)
	}
	before, err := w.look(ctx)
	if err != nil {
		return false, err
	}
	var v *view
	asked := w.Tabs.Dialogs.AgreeOnce()
	if err = w.press(ctx, c, next...); err == nil {
		v, err = w.look(ctx)
	}
	if asked() {
		w.Fields = append(w.Fields, plan.Action{Verb: plan.Accept})
		return true, err
	}
	if err != nil {
		return false, err
	}
	answer := answerTo(before, v, verbs)
	if answer == nil {
		return true, nil
	}
	if takes, err := w.nextStepAnswers(ctx, before, v); takes || err != nil {
		return false, err
	}
	return true, w.press(ctx, answer, next...)
}

// answerTo returns the control that says yes to a question that has just appeared, or nil.
func answerTo(before, v *view, verbs []string) *control {
	asked := slices.ContainsFunc(newSince(before, v.Lines), func(line string) bool { return mentions(line, known.Texts["question"]...) })
	offered := only(v.buttons(), inContent)
	if v.Dialog != "" && v.Dialog != before.Dialog {
		inDialog := func(c *control) bool { return c.Area == "dialog" }
		// A dialog with a field in it is a form, as for editing, and no question.
		asked = asked || len(only(v.Controls, usable, inDialog, isTextField)) == 0 && strings.Contains(v.Dialog, "?") || mentions(v.Dialog, "confirm")
		offered = only(offered, inDialog)
	} else if v.Path == before.Path {
		offered = only(offered, func(c *control) bool { was := before.again(c); return was == nil || !was.Seen })
	}
	if !asked {
		return nil
	}
	yes := labelQuery{phrases: slices.Concat(known.Controls["yes"][:2], verbs, known.Controls["yes"][2:]), about: verbs}
	return first(yes.among(offered))
}

// onlyYes returns the one button of an open dialog that does not back out of it, such as Delete beside Cancel.
func onlyYes(v *view) *control {
	backsOut := slices.Concat(known.Verbs["cancel"], known.Verbs["close"], []string{"back", "keep", "not", "don't", "never"})
	answers := only(v.buttons(), func(c *control) bool { return c.Area == "dialog" && c.name() != "" })
	if yes := only(answers, func(c *control) bool { return c.name() != "×" && !mentions(c.called(), backsOut...) }); len(yes) == 1 && len(answers) > 1 {
		return yes[0]
	}
	return nil
}

// nextStepAnswers reports whether the next step is about the question that the page has just asked.
func (w *Worker) nextStepAnswers(ctx context.Context, before, v *view) (bool, error) {
	next := w.next()
	switch {
	case next.Verb == plan.Achieve:
		return next.Aim().Goal == plan.Use && mentions(next.Aim().Way, "confirm", "cancel", "dismiss", "close"), nil
	case next.Verb == plan.Verify && next.Target == nil:
		// The question often repeats the thing's name, which says nothing of what a check is about.
		text := compare.Fold(w.Vars.Expand(next.Value))
		has := func(line string) bool { return strings.Contains(compare.Fold(line), text) }
		return next.Check.Of == plan.OfText && !next.Check.Not && slices.ContainsFunc(v.Lines, has) && !slices.ContainsFunc(before.Lines, has), nil
	case next.Verb == plan.Verify:
		return !next.Check.Not && (next.Target.Kind == plan.KindDialog || mentions(next.Target.Name, "confirmation") && next.Target.Kind != plan.KindMessage), nil
	case next.Verb != plan.Click:
		return false, nil
	}
	found, err := w.controlsNamed(ctx, v, *next.Target, inpage.ForClick)
	return len(only(found, usable, inContent, func(c *control) bool { return v.Dialog == "" || c.Area == "dialog" })) > 0, err
}

// passCookieWall answers a dialog about cookies that keeps the rest of the page from being used.
func (w *Worker) passCookieWall(ctx context.Context) error {
	v, err := w.look(ctx)
	if err != nil || !mentions(v.Dialog, "cookies") || slices.ContainsFunc(v.buttons(), func(c *control) bool { return c.Area != "dialog" }) {
		return err
	}
	if c := first(labelQuery{phrases: slices.Concat(known.Verbs["reject cookies"], known.Verbs["accept cookies"]), least: plainly}.among(v.buttons())); c != nil {
		return w.press(ctx, c)
	}
	return nil
}
