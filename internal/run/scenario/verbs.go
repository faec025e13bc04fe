package scenario

import (
	"context"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/checking"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/input"
	"github.com/darn/darn/internal/run/page"
)

// A performer does what one verb means.
type performer func(*Action, context.Context) error

// performers maps each verb to its function. It is filled in init, since some performers refer back to it, which Go
// does not allow in an initialiser.
var performers map[plan.Verb]performer

func init() {
	performers = map[plan.Verb]performer{
		plan.Open:        byInput((*input.Actor).Open),
		plan.Reload:      byInput((*input.Actor).Travel),
		plan.Back:        byInput((*input.Actor).Travel),
		plan.Forward:     byInput((*input.Actor).Travel),
		plan.AddParams:   byInput((*input.Actor).AddParams),
		plan.Click:       byInput((*input.Actor).Perform),
		plan.DoubleClick: byInput((*input.Actor).Perform),
		plan.RightClick:  byInput((*input.Actor).Perform),
		plan.Hover:       byInput((*input.Actor).Perform),
		plan.Drag:        byInput((*input.Actor).Perform),
		plan.Scroll:      byInput((*input.Actor).Perform),
		plan.Type:        byInput((*input.Actor).Perform),
		plan.Append:      byInput((*input.Actor).Perform),
		plan.Focus:       byInput((*input.Actor).Perform),
		plan.Press:       byInput((*input.Actor).Perform),
		plan.Select:      byInput((*input.Actor).Perform),
		plan.Tick:        byInput((*input.Actor).Perform),
		plan.Untick:      byInput((*input.Actor).Perform),
		plan.Submit:      byInput((*input.Actor).Perform),
		plan.Upload:      byInput((*input.Actor).Perform),
		plan.PickDate:    byInput((*input.Actor).PickDate),
		plan.SwitchTab:   byInput((*input.Actor).SwitchTab),
		plan.CloseTab:    byInput((*input.Actor).CloseTab),
		plan.Accept:      byInput((*input.Actor).AnswerDialog),
		plan.Dismiss:     byInput((*input.Actor).AnswerDialog),
		plan.Verify:      (*Action).verify,
		plan.Remember:    (*Action).remember,
		plan.Send:        (*Action).performHTTP,
		plan.SetHeader:   (*Action).performHTTP,
		plan.Authorize:   (*Action).performHTTP,
		plan.FillForm:    (*Action).performIntent,
		plan.Translate:   (*Action).performIntent,
		plan.GoTo:        (*Action).performIntent,
		plan.LogIn:       (*Action).performIntent,
		plan.LogOut:      (*Action).performIntent,
		plan.Achieve:     (*Action).performIntent,
		plan.Provide:     (*Action).performIntent,
		plan.TestPage:    (*Action).performIntent,
		plan.Unfold:      byInput((*input.Actor).Perform),
		plan.Fold:        byInput((*input.Actor).Perform),
		plan.Wait:        (*Action).wait,
		plan.Screenshot:  (*Action).screenshot,
		plan.Script:      (*Action).script,
		plan.Shell:       (*Action).shell,
		plan.Emit:        (*Action).emitRecord,
		plan.Explore:     (*Action).explore,
		plan.Judge:       (*Action).judge,

		plan.OpenEmailLink: (*Action).openEmailLink,
	}
	maps.Copy(performers, worldPerformers())
}

// Verbs lists the verbs that can be performed, in alphabetical order.
func Verbs() []plan.Verb { return slices.Sorted(maps.Keys(performers)) }

func (a *Action) dispatch(ctx context.Context) error {
	if a.Until != nil {
		return a.repeat(ctx)
	}
	return a.dispatchOnce(ctx)
}

func (a *Action) dispatchOnce(ctx context.Context) error {
	if a.IsIntent() {
		return a.performIntent(ctx)
	}
	perform, known := performers[a.Verb]
	if !known {
		return fault.New(plan.CauseInput, "this version of darn cannot %q", a.Verb)
	}
	return perform(a, ctx)
}

func byInput(do func(*input.Actor, context.Context) error) performer {
	return func(a *Action, ctx context.Context) error { return do(a.Input, ctx) }
}

// byReading is for a verb that reads the page or, in an HTTP step, a response.
func byReading(do func(*checking.Checker, context.Context) error) performer {
	return func(a *Action, ctx context.Context) error {
		if a.API != nil {
			return a.performHTTP(ctx)
		}
		return do(a.Checks, ctx)
	}
}

func (a *Action) performHTTP(ctx context.Context) error {
	if a.API == nil {
		return fault.New(plan.CauseInput, "the step %q has no HTTP part", a.Verb)
	}
	if a.Verb == plan.Send && !slices.Contains([]string{http.MethodGet, http.MethodHead}, a.API.Request.Method) {
		a.Attempt.Checked.Mail.Acted = time.Now()
	}
	return a.HTTP.Perform(ctx)
}

func (a *Action) screenshot(ctx context.Context) error { return a.Evidence.TakeScreenshot(ctx) }

func (a *Action) script(ctx context.Context) error {
	_, err := a.Input.Evaluate(ctx, a.ExpandedValue())
	return err
}

func (a *Action) wait(ctx context.Context) error {
	if a.Value == "" {
		return a.Wait.UntilSettled(ctx)
	}
	duration, err := time.ParseDuration(a.ExpandedValue())
	if err != nil {
		return fault.New(plan.CauseInput, "%q is not a length of time", a.ExpandedValue())
	}
	return page.Pause(ctx, duration)
}
