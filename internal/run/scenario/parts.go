package scenario

import (
	"context"
	"slices"

	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/intents"
	"github.com/darn/darn/internal/run/vars"
)

// unknownNext is a placeholder in a part's Later, for the actions that its intent has not chosen yet. With it, the part
// is not taken for the scenario's last action, and it prepares for a check that may follow. It is a Wait, because the
// look-ahead for a dialog's answer skips those.
var unknownNext = []plan.Action{{Verb: plan.Wait}}

// performIntent performs the explicit actions that the plan kept for an intent, or works them out on the live page.
func (a *Action) performIntent(ctx context.Context) (err error) {
	done := 0
	switch {
	// An optional step that did not apply when it was recorded has no actions yet.
	case !a.Recording && (len(a.Fields) > 0 || a.Verb == plan.FillForm && a.If == nil):
		done, err = a.replayParts(ctx)
	case a.Frozen:
		failure := fault.New(plan.CauseInput, "the plan does not say what this step comes to, and --frozen forbids working it out")
		failure.Hint = "Run once without --frozen, and commit the plan."
		return failure
	case a.Verb == plan.Translate:
		a.Recording = true
		err = a.translate(ctx)
		done = len(a.Fields)
	default:
		a.Recording = true
		worker := intents.Worker{
			Act: a.Act, Performer: recorder{a}, Tabs: a.Tabs, Wait: a.Wait, Find: a.Find,
			Accounts: a.accounts(), AppURL: a.Attempt.Job.URL, Earlier: a.Attempt.done,
		}
		err = worker.Work(ctx)
		done = len(a.Fields)
	}
	if a.parent == nil {
		for _, part := range a.Fields[:done] {
			a.Result.Actions = append(a.Result.Actions, english.Format(part))
		}
	}
	return err
}

// replayParts performs the action's Fields, and says how many it began.
func (a *Action) replayParts(ctx context.Context) (int, error) {
	for i := range a.Fields {
		part := a.part(&a.Fields[i], a.Fields[i+1:], a.Later, unknownNext)
		part.Recording = false
		if err := a.performPart(ctx, part); err != nil {
			return i + 1, err
		}
	}
	return len(a.Fields), nil
}

// part prepares an action that is done on behalf of this one. It has its own clock, and reports into
// the same step. siblings are the parts after it, and beyond is what comes after those.
func (a *Action) part(action *plan.Action, siblings []plan.Action, beyond ...[]plan.Action) *Action {
	part := a.Attempt.NewAction(action, a.Step, a.Result)
	part.Later, part.LeftInStep = slices.Concat(siblings, slices.Concat(beyond...)), len(siblings)
	part.parent, part.past, part.Limit, part.Recording = a, a.partsPast, a.Limit, a.Recording
	return part
}

// performPart performs a part. One that types an account's username or password takes that from the settings, and the plan never sees it.
func (a *Action) performPart(ctx context.Context, part *Action) (err error) {
	if kept := part.Value; part.Aim().Account != "" {
		defer func() { part.Value = kept }()
		part.Value, err = a.credential(*part.Action)
	}
	if err == nil {
		err = part.perform(ctx)
	}
	if err != nil {
		a.failedPart, a.partError = part, err
	}
	return err
}

func (a *Action) credential(action plan.Action) (string, error) {
	template, exists := a.Attempt.Accounts.Credential(action)
	if !exists {
		return "", fault.New(plan.CauseInput, "darn.toml has no account called %q, which this step logs in with", action.Aim().Account)
	}
	if message, hint := a.Attempt.undefined(a.Attempt.Job, template, nil); message != "" {
		return "", &plan.Failure{Cause: plan.CauseInput, Message: message, Hint: hint}
	}
	if action.Aim().Sort == "password" && vars.IsLiteral(template) {
		a.Vars.AddPassword(template)
	}
	return template, nil
}

// recorder performs what an intent comes to, as it is worked out.
type recorder struct{ intent *Action }

func (r recorder) Record(ctx context.Context, action *plan.Action, next []plan.Action) error {
	part := r.intent.part(action, next, unknownNext, r.intent.Later)
	defer r.intent.Restart()
	return r.intent.performPart(ctx, part)
}

func (r recorder) Holds(ctx context.Context, check plan.Action) (bool, error) {
	holds, err := r.intent.holds(ctx, check)
	// A check that cannot pass on this page is only no evidence.
	if fault.HasCause(err, plan.CauseApp) || fault.HasCause(err, plan.CauseAmbiguous) || fault.IsGone(err) {
		return false, nil
	}
	return holds, err
}
