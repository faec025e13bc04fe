package scenario

import (
	"context"
	"fmt"
	"strings"
	"unicode"

	"github.com/darn/darn/internal/plan"
)

// doubt changes a failure's cause from "app" to "ambiguous" if darn had to guess what the step meant. It leaves alone a
// step that has passed before, and a failure that a server error explains.
func (a *Action) doubt(ctx context.Context, failure *plan.Failure) {
	if !a.Recording || failure.Cause != plan.CauseApp || a.API != nil || a.Tabs.Current == nil || a.Wait.ServerError(ctx) != nil {
		return
	}
	if failure.Doubt = guessMadeIn(*a.Action, a.Step.Text); failure.Doubt != "" {
		failure.Cause = plan.CauseAmbiguous
	}
}

// guessMadeIn says what darn had to guess to perform an action, if anything.
func guessMadeIn(action plan.Action, text string) string {
	if action.Target != nil && action.Target.Name != "" && action.Element != nil {
		asked, found := letters(action.Target.Name), letters(action.Element.Fingerprint.Name)
		if asked != found && strings.Contains(found, asked) && !action.Element.Fingerprint.Reads {
			return fmt.Sprintf("%s was taken to mean the %s. Give its whole name if that is right.", action.Target, action.Element.Fingerprint.Describe())
		}
	}
	looksFor := action.Check != nil && action.Check.Of == plan.OfText && action.Target == nil && !action.Check.Not
	if looksFor && describes(action.Value, text) {
		return fmt.Sprintf("the words “%s” were taken for text on the page. Put them in quotes if that is right.", action.Value)
	}
	return ""
}

// describes reports whether a value may describe a message and not quote it, as in "the page shows a thank you note".
// It looks for lower-case words that the step did not put in quotes.
func describes(value, step string) bool {
	plain := !strings.ContainsFunc(value, func(r rune) bool { return !unicode.IsLower(r) && r != ' ' && r != '-' })
	before, _, written := strings.Cut(step, value)
	return plain && written && strings.HasSuffix(before, " ")
}

func letters(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), " ")
}
