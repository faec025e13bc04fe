package scenario

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/input"
)

// past holds the values that were read before the last action, for checks such as "the total increases". The key is
// from pastKey.
type past map[string]string

func pastKey(check plan.Action) string {
	key, _ := json.Marshal([]any{check.Check.Of, check.Check.Attribute, check.Target}) // strings and numbers always encode
	return string(key)
}

func comparesWithPast(action plan.Action) bool {
	return action.Verb == plan.Verify && action.API == nil && slices.Contains([]plan.Op{plan.Rises, plan.Falls, plan.Changes}, action.Check.Op)
}

// leavesPageAlone reports whether an action sends no new input to the page. The answer to a dialog counts as such,
// since it only completes the action before it.
func leavesPageAlone(action plan.Action) bool {
	return action.Verb == plan.Verify || action.Verb == plan.Remember || input.ConcernsDialog(&action)
}

// notePast runs before an action. If a check such as "the total increases" follows, it reads the value to compare with.
func (a *Action) notePast(ctx context.Context) error {
	later := a.Later
	if a.parent != nil {
		later = later[:a.LeftInStep]
	}
	if leavesPageAlone(*a.Action) || a.Tabs.Current.ActedAt.IsZero() {
		return nil
	}
	for _, next := range later {
		if !leavesPageAlone(next) {
			break
		}
		for _, check := range append([]plan.Action{next}, next.Or...) {
			if !comparesWithPast(check) {
				continue
			}
			value, err := a.probe(check).Checks.Peek(ctx)
			if err != nil {
				return err
			}
			a.past[pastKey(check)] = value
			a.Restart()
		}
	}
	return nil
}

// probe prepares a check that is asked on the side, such as a condition. It records no element, and adds nothing to the
// step's result.
func (a *Action) probe(check plan.Action) *Action {
	asked := a.Attempt.NewAction(&check, a.Step, &plan.StepResult{})
	asked.Recording, asked.Frozen, asked.Limit, asked.Later = check.Element == nil, a.Frozen && check.Element != nil, a.Limit, unknownNext
	asked.Camera.MayWrite = false
	for _, read := range []past{a.past, a.partsPast} {
		asked.recall(read)
	}
	return asked
}

// recall gives a check its "before" value, if it needs one.
func (a *Action) recall(read past) {
	if !comparesWithPast(*a.Action) {
		return
	}
	if before, ok := read[pastKey(*a.Action)]; ok {
		a.Checks.Before = &before
	}
}

// askOnce tries a check one time. Its error is temporary if the check may still become true.
func (a *Action) askOnce(ctx context.Context) error {
	if a.API == nil {
		return a.Checks.VerifyOnce(ctx)
	}
	err := a.performHTTP(ctx)
	if fault.HasCause(err, plan.CauseApp) {
		return fault.Temporary{Failure: fault.From(err)}
	}
	return err
}

// holds asks a check, with its alternatives, once on the settled page.
func (a *Action) holds(ctx context.Context, check plan.Action) (holds bool, err error) {
	defer a.Restart()
	for _, one := range append([]plan.Action{check}, check.Or...) {
		asked := a.probe(one)
		look := func() error {
			err := asked.askOnce(ctx)
			if holds = err == nil; errors.As(err, &fault.Temporary{}) && !fault.HasCause(err, plan.CauseAmbiguous) {
				return nil
			}
			return err
		}
		if a.Tabs.Current == nil || one.API != nil {
			err = look()
		} else if err = asked.Wait.UntilSettled(ctx); err == nil {
			asked.Limit = asked.Elapsed()
			err = asked.Wait.Until(ctx, look)
		}
		if holds || err != nil {
			break
		}
	}
	return holds, err
}

func (a *Action) verify(ctx context.Context) error {
	a.recall(a.past)
	switch {
	case len(a.Or) > 0:
		return a.verifyAny(ctx)
	case a.API != nil:
		return a.performHTTP(ctx)
	}
	return a.Checks.Verify(ctx)
}

// verifyAny waits until a check or one of its alternatives holds.
func (a *Action) verifyAny(ctx context.Context) error {
	var all []*Action
	for _, check := range append([]plan.Action{*a.Action}, a.Or...) {
		all = append(all, a.probe(check))
	}
	try := func() error {
		var complaints []string
		var failure *plan.Failure
		mayHold := false
		for _, one := range all {
			err := one.askOnce(ctx)
			if err == nil || fault.IsStale(err) || fault.HasCause(err, plan.CauseInput) {
				a.Checks.HeldBefore = one.Checks.HeldBefore
				return err
			}
			failure, mayHold = fault.From(err), mayHold || fault.IsTemporary(err)
			complaints = append(complaints, english.Format(plan.Action{Verb: plan.Verify, Check: one.Check, Target: one.Target, To: one.To, Value: one.Value, API: one.API}))
		}
		if failure.Expected = strings.Join(complaints, ", or "); failure.Cause != plan.CauseEnvironment && failure.Cause != plan.CauseBlocked {
			failure.Message = "none of the alternatives holds"
		}
		if mayHold {
			return fault.Temporary{Failure: failure}
		}
		return failure
	}
	if a.API != nil {
		return try()
	}
	return a.Wait.Until(ctx, try)
}

// repeat does an action until its check holds.
func (a *Action) repeat(ctx context.Context) error {
	for round := 0; ; round++ {
		if over, err := a.holds(ctx, *a.Until); over || err != nil {
			if err == nil && round == 0 {
				a.Note("that was so already, so nothing was done")
			}
			return err
		}
		if round == plan.MaxRounds {
			return fault.New(plan.CauseApp, "the step was done %d times, and what it waits for is still not so", round)
		}
		if err := a.performRound(ctx, round); err != nil {
			// The control may be gone because the last round is only now having its effect.
			if over, _ := a.holds(ctx, *a.Until); over && round > 0 && fault.IsGone(err) {
				return nil
			}
			return err
		}
	}
}

// performRound does one round of a repeated action. The first round records the element, and later rounds reuse that
// record. A target such as "the first row" is looked up afresh each time.
func (a *Action) performRound(ctx context.Context, round int) error {
	if round == 0 {
		return a.dispatchOnce(ctx)
	}
	action := *a.Action
	action.If, action.Until = nil, nil
	part := a.part(&action, nil, unknownNext, a.Later)
	if part.Recording = action.Target != nil && action.Target.Ordinal != 0 && !action.IsIntent(); part.Recording {
		part.Frozen = false
	}
	return a.performPart(ctx, part)
}
