package intents

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/compare"
	"github.com/darn/darn/internal/run/fault"
)

func check(of plan.Subject, op plan.Op, value string) plan.Action {
	return plan.Action{Verb: plan.Verify, Check: &plan.Check{Of: of, Op: op}, Value: value}
}

func not(action plan.Action) plan.Action {
	negated := *action.Check
	negated.Not, action.Check = true, &negated
	return action
}

func about(target plan.Target, action plan.Action) plan.Action {
	action.Target = &target
	return action
}

func shows(template string) plan.Action { return check(plan.OfText, plan.Contains, template) }

func isPage(template string) plan.Action { return check(plan.OfPage, plan.Equals, template) }

// The checks that take no value from the step.
var (
	succeeded   = check(plan.OfOutcome, plan.Equals, plan.Succeeded)
	rejected    = check(plan.OfOutcome, plan.Equals, plan.Rejected)
	loggedIn    = check(plan.OfSession, plan.Exists, "")
	loads       = check(plan.OfLoad, plan.Exists, "")
	noError     = not(check(plan.OfError, plan.Exists, ""))
	textChanges = check(plan.OfText, plan.Changes, "")
)

// keepFirst finds the first of the checks that is true now, and adds it to the plan, so that every replay must pass it
// too.
func (w *Worker) keepFirst(ctx context.Context, checks ...plan.Action) (kept bool, err error) {
	for _, candidate := range checks {
		if holds, err := w.Holds(ctx, candidate); err != nil {
			return false, err
		} else if holds {
			return true, w.do(ctx, candidate)
		}
	}
	return false, nil
}

// effect is what an action is expected to bring about.
type effect struct {
	// what completes "the page refused to …".
	what   string
	before *view
	// sure are checks that prove the effect, even if the page also shows an error.
	sure []plan.Action
	// likely are checks that count only if the page shows no error.
	likely []plan.Action
	// words, if there are any, allow a last resort: any change in the page's text counts as the effect. A new line that
	// contains one of the words is then kept as a check.
	words []string
	// mayEndAtLogin is true if the action may lead to a login form, as logging out does. Otherwise that counts as a
	// refusal.
	mayEndAtLogin bool
}

// confirmEffect waits briefly for an action's effect, and keeps the checks that show it. It returns false if nothing
// does. If the page refused the action, the step fails, unless the scenario expects that.
func (w *Worker) confirmEffect(ctx context.Context, e effect) (shown bool, err error) {
	if w.Aim().Try {
		return true, nil
	}
	err = w.briefly(ctx, func() (bool, error) {
		shown, err = w.confirmEffectOnce(ctx, e)
		return shown, err
	})
	return shown, err
}

func (w *Worker) confirmEffectOnce(ctx context.Context, e effect) (bool, error) {
	v, err := w.look(ctx)
	if err != nil {
		return false, err
	}
	if !e.mayEndAtLogin && loginForm(v) != nil && loginForm(e.before) == nil {
		return true, w.refusal(ctx, e.what, []string{"it asks to log in"})
	}
	if kept, err := w.keepFirst(ctx, e.sure...); kept || err != nil {
		return kept, err
	}
	if refused, err := w.Holds(ctx, rejected); refused || err != nil {
		return true, cmp.Or(err, w.refusal(ctx, e.what, v.Errors))
	}
	if kept, err := w.keepFirst(ctx, e.likely...); kept || err != nil {
		return kept, err
	}
	doubts := newSince(e.before, slices.Concat(v.Doubts, slices.DeleteFunc(slices.Clone(v.Lines), func(line string) bool { return !mentions(line, known.Texts["unavailable"]...) })))
	if len(doubts) > 0 {
		return true, w.refusal(ctx, e.what, doubts)
	}
	if len(e.words) == 0 {
		return false, nil
	}
	return w.keepChange(ctx, newSince(e.before, v.Lines), e.words)
}

// counted is a number with the word after it, both of which may differ on the next run: "1 item", "2 items".
var counted = regexp.MustCompile(`\S*\d\S*( \S+)?`)

// keepChange keeps the weakest evidence: a check that the page's text changed, and then either a piece of the fresh
// text that has one of the words, or a check that there is no error.
func (w *Worker) keepChange(ctx context.Context, fresh, words []string) (bool, error) {
	if kept, err := w.keepFirst(ctx, textChanges); !kept || err != nil {
		return false, err
	}
	// The lines are joined with something that counted matches, so that one split cuts at both line ends and numbers.
	var said []plan.Action
	for _, piece := range counted.Split(strings.Join(fresh, " 0 0 "), -1) {
		if piece = strings.TrimSpace(piece); mentions(piece, words...) && strings.Contains(piece, " ") {
			said = append(said, shows(w.template(piece)))
		}
	}
	_, err := w.keepFirst(ctx, append(said, noError)...)
	return true, err
}

// refusal returns the failure of an action that the app refused. It returns nil if the step only tries the action, or
// the next step checks for that error.
func (w *Worker) refusal(ctx context.Context, what string, reasons []string) error {
	said := strings.Join(reasons[:min(len(reasons), 3)], " | ")
	next := w.next()
	if w.Aim().Try {
		return nil
	}
	if next.Verb == plan.Verify && next.API == nil && !next.Check.Not {
		expected := w.Vars.Expand(next.Value)
		aboutError := next.Check.Of == plan.OfError || next.Check.Of == plan.OfOutcome && next.Value == plan.Rejected ||
			next.Target != nil && next.Target.Kind == plan.KindMessage && mentions(next.Target.Name+" "+next.Target.Noun, "error", "warning", "validation")
		if aboutError || next.Check.Of == plan.OfText && expected != "" && strings.Contains(compare.Fold(strings.Join(reasons, " ")), compare.Fold(expected)) {
			return nil
		}
	}
	if broke := w.Wait.ServerError(ctx); broke != nil {
		return broke
	}
	failure := fault.New(plan.CauseApp, "the page refused to %s", what)
	failure.Observed = said
	if slices.ContainsFunc(w.Fields, func(a plan.Action) bool {
		return a.Verb == plan.Type && a.Aim().Account == "" && a.Value != w.subject().Name
	}) {
		failure.Cause = plan.CauseAmbiguous
		failure.Doubt = "darn made up the values that it typed. Type any that the app is particular about in an earlier step."
	}
	return failure
}

// noEvidence is the failure of an action after which the page shows no sign of its effect.
func noEvidence(what, lookedFor string) error {
	return fault.New(plan.CauseApp, "nothing shows that %s: darn looked for %s", what, lookedFor)
}
