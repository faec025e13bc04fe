package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
)

// act is one action being performed.
type act struct {
	*scene
	*plan.Action
	step   *plan.Step
	result *plan.StepResult
	// later are the next few actions of the scenario.
	later []plan.Action
	// leftInStep is how many of those belong to the same step.
	leftInStep int
	// grounding is true when the action's elements are to be found by description and recorded.
	grounding bool
	started   time.Time
	limit     time.Duration
	// revealed is when closed shadow roots were last looked for.
	revealed time.Time
	// wanted is the element that the action last looked for.
	wanted *need
	// observed is what a check last read, for the logs. dismissals counts the clicks at each interruption.
	observed   string
	dismissals []int
}

func (s *scene) newAct(action *plan.Action, step *plan.Step, result *plan.StepResult) *act {
	limit := cmp.Or(time.Duration(action.TimeoutMS)*time.Millisecond, s.Timeout)
	return &act{scene: s, Action: action, step: step, result: result, grounding: !step.Recorded, started: time.Now(), limit: limit}
}

func (a *act) perform(ctx context.Context) error {
	if a.offPage() {
		return a.performHTTP(ctx)
	}
	if err := a.begin(ctx); err != nil {
		return err
	}
	if applies, err := a.applies(ctx); err != nil || !applies {
		return err
	}
	if a.grounding && a.Verb != plan.Open {
		a.Page = a.pageName(ctx)
	}
	a.expectDialogs()
	if err := a.dispatch(ctx); err != nil {
		return err
	}
	if len(a.later) == 0 && a.Verb != plan.Verify {
		if err := a.finish(ctx); err != nil {
			return err
		}
	}
	return a.dialogs.unanswered()
}

func (a *act) dispatch(ctx context.Context) error {
	if a.API != nil {
		return a.performHTTP(ctx)
	}
	switch a.Verb {
	case plan.Open:
		return a.open(ctx)
	case plan.Reload, plan.Back, plan.Forward:
		return a.travel(ctx)
	case plan.Click, plan.DoubleClick, plan.RightClick:
		if a.dialogs.tookClick(a.Action) {
			return nil
		}
		return a.click(ctx, a.need(inpage.ForClick))
	case plan.Hover:
		return a.hover(ctx)
	case plan.Drag:
		return a.drag(ctx)
	case plan.Scroll:
		return a.scroll(ctx)
	case plan.Type, plan.Append:
		return a.typeValue(ctx)
	case plan.Focus, plan.Press:
		return a.press(ctx)
	case plan.Select:
		return a.selectOption(ctx)
	case plan.Tick, plan.Untick:
		return a.tick(ctx, a.need(inpage.ForTick), a.Verb == plan.Tick)
	case plan.Submit:
		return a.submit(ctx)
	case plan.FillForm:
		return a.fillForm(ctx)
	case plan.Upload:
		return a.upload(ctx, a.need(inpage.ForUpload))
	case plan.SwitchTab:
		return a.switchTab(ctx)
	case plan.CloseTab:
		return a.closeTab(ctx)
	case plan.Accept, plan.Dismiss:
		return a.answerDialog(ctx)
	case plan.Remember:
		return a.remember(ctx)
	case plan.Emit:
		return a.emitRecord(ctx)
	case plan.AddParams:
		return a.addParams(ctx)
	case plan.PickDate:
		return a.pickDate(ctx)
	case plan.Script:
		_, err := a.evaluate(ctx, a.value())
		return err
	case plan.Shell:
		return a.shell(ctx)
	case plan.Screenshot:
		return a.takeScreenshot(ctx)
	case plan.Wait:
		return a.wait(ctx)
	case plan.Verify:
		return a.verify(ctx)
	case plan.Explore, plan.Judge:
		return a.guided(ctx)
	}
	return fail(plan.CauseInput, "this version of darn cannot %q", a.Verb)
}

// decision is the answer to a step's condition, which holds for all the step's
// actions: the first may well remove what the condition saw.
type decision struct {
	step      *plan.Step
	condition *plan.Condition
	applies   bool
}

// applies decides an optional action, on the settled page unless its element shows sooner.
func (a *act) applies(ctx context.Context) (bool, error) {
	if a.If == nil {
		return true, nil
	}
	if a.Implied && !a.grounding {
		return a.Element != nil, nil
	}
	if earlier := a.decided; earlier.step == a.step && !a.Implied && reflect.DeepEqual(earlier.condition, a.If) {
		return earlier.applies, nil
	}
	present := false
	err := a.until(ctx, func() error {
		unsettled := a.settled(ctx)
		matches, err := a.describe(ctx, &need{target: a.If.Target, use: inpage.ForState})
		if err != nil {
			return err
		}
		present = len(matches) > 0 && matches[0].Fit == inpage.Exact
		if !present && len(matches) > 0 && a.If.Target.Name != "" {
			// A partial name counts once grounding has said which element it means.
			known := a.Element != nil && a.values.expand(a.Element.Fingerprint.Name) == matches[0].Traits.Name
			present = known || a.grounding && len(matches) == 1 && unsettled == nil
		}
		if present {
			return nil
		}
		return unsettled
	})
	a.decided = decision{a.step, a.If, present != a.If.Not}
	if err != nil || a.decided.applies {
		a.started = time.Now()
		return a.decided.applies, err
	}
	if !a.Implied {
		a.note("the condition did not hold, so nothing was done")
	}
	return false, nil
}

func (a *act) note(format string, args ...any) {
	note := fmt.Sprintf(format, args...)
	if n := len(a.result.Notes); n == 0 || a.result.Notes[n-1] != note {
		a.result.Notes = append(a.result.Notes, note)
	}
}

func (a *act) value() string { return a.values.expand(a.Value) }

// notYet is a failure that waiting may mend.
type notYet struct{ *plan.Failure }

func (n notYet) Unwrap() error { return n.Failure }

func fail(cause plan.Cause, format string, args ...any) *plan.Failure {
	return &plan.Failure{Cause: cause, Message: fmt.Sprintf(format, args...)}
}

func waiting(cause plan.Cause, format string, args ...any) error {
	return notYet{fail(cause, format, args...)}
}

func isWaiting(err error) bool {
	return errors.As(err, &notYet{}) || errors.Is(err, browser.ErrStale)
}

// graceTries is how many looks an action gets however late they are, so that a
// starved machine does not fail a step that it has hardly tried.
const graceTries = 3

// until calls try whenever the page may have changed, until it succeeds, fails for
// good, or the action's time is up.
func (a *act) until(ctx context.Context, try func() error) error {
	var last error
	for tries := 1; ; tries++ {
		late := time.Since(a.started) >= a.limit
		err := a.page.steady()
		if err == nil {
			err = try()
		}
		if errors.Is(err, browser.ErrClosed) && a.leaveClosedTab(ctx) {
			continue
		}
		if !isWaiting(err) {
			return err
		}
		if last == nil || !errors.Is(err, browser.ErrStale) {
			last = err
		}
		if err := cmp.Or(ctx.Err(), a.dialogs.unanswered()); err != nil {
			return err
		}
		// A try may have started the clock again.
		if late && tries >= graceTries && time.Since(a.started) >= a.limit {
			return last
		}
		if err := cmp.Or(a.dismiss(ctx), a.page.changed(ctx)); err != nil {
			return err
		}
	}
}

func (a *act) wait(ctx context.Context) error {
	if a.Value == "" {
		return a.until(ctx, func() error { return a.settled(ctx) })
	}
	duration, err := time.ParseDuration(a.value())
	if err != nil {
		return fail(plan.CauseInput, "%q is not a length of time", a.value())
	}
	return pause(ctx, duration)
}

func pause(ctx context.Context, duration time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(duration):
		return nil
	}
}

func hasCause(err error, cause plan.Cause) bool {
	failure, ok := errors.AsType[*plan.Failure](err)
	return ok && failure.Cause == cause
}

func isGone(err error) bool { return hasCause(err, plan.CauseGone) }
