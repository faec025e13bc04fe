package audit

import (
	"context"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/run/page"
	"github.com/darn/darn/internal/run/scenario"
)

// trial is one replay under one sabotage. Unlike a survey it does not wait for the page after each action, so that a
// check which reads too early is found out.
type trial struct {
	sabotage
	scenario string
	// limit bounds each step once the sabotage is made.
	limit time.Duration
	// armed is true while the page's request is being waited for. made is true once the app has been broken.
	armed, made atomic.Bool
	// end is the page after the last step, if the scenario got that far.
	end view
}

func (t *trial) hook() run.Hook { return run.Hook{AroundAction: t.around, AfterStep: t.afterStep} }

func (t *trial) around(ctx context.Context, a *scenario.Action, perform func() error) error {
	at, own := placeOf(a, t.scenario)
	if !own {
		t.armed.Store(false)
		return perform()
	}
	if at == t.at || t.made.Load() {
		a.Limit = min(a.Limit, t.limit)
	}
	switch {
	case t.kind == plan.ValueAltered && at == t.cause.at && at != t.at:
		callEachFrame(ctx, a, "alterNew", page.Args{"text": a.Vars.Expand(t.value)})
	case at != t.at:
		// Keep intercepting during the checks that follow, since the page may retry. A later action's request is let
		// through.
		if t.made.Load() && a.Verb != plan.Verify {
			t.armed.Store(false)
		}
	case t.kind == plan.ActionSwallowed:
		t.made.Store(true)
		if len(a.Fields) < 2 {
			return nil
		}
		// For an intent step, drop only its last input, and keep the checks that confirm it.
		last := lastInput(a.Fields)
		a.Fields = slices.Concat(a.Fields[:last], a.Fields[last+1:])
	case a.Verb == plan.Send:
		defer routeThrough(a, t.answerStep)()
	case t.write != nil:
		t.armed.Store(true)
	case t.kind == plan.ValueAltered:
		defer callEachFrame(ctx, a, "alterNew", page.Args{"text": ""})
		t.changePage(ctx, a, func() int {
			return callEachFrame(ctx, a, "alterShown", page.Args{"text": a.Vars.Expand(t.value), "everywhere": a.Target != nil || a.Check.Of != plan.OfText})
		})
	case t.kind == plan.ListEmptied:
		t.changePage(ctx, a, func() (entries int) {
			_ = a.Tabs.Current.CallMain(ctx, "emptyList", page.Args{"index": t.list}, &entries)
			return entries
		})
	}
	return perform()
}

// changePage applies a change to the settled page, as soon as there is something to change.
// If there never is, the sabotage is not made, and the replay does not count.
func (t *trial) changePage(ctx context.Context, a *scenario.Action, change func() (places int)) {
	a.Restart()
	_ = a.Wait.UntilSettled(ctx)
	for a.Restart(); ctx.Err() == nil && a.Elapsed() < a.Limit; {
		if change() > 0 {
			t.made.Store(true)
			return
		}
		if a.Tabs.Current.AwaitChange(ctx) != nil {
			return
		}
	}
}

// callEachFrame adds up what a function of the page script returns. A frame that cannot be reached is not broken.
func callEachFrame(ctx context.Context, a *scenario.Action, function string, argument page.Args) (sum int) {
	if a.Tabs.Current != nil {
		_ = page.AskAll(ctx, a.Tabs.Current, function, argument, func(_ page.View, n int) { sum += n })
	}
	return sum
}

func (t *trial) afterStep(ctx context.Context, s *scenario.Attempt, step *plan.Step, _ *plan.StepResult, _ int) {
	if steps := s.Scenario.Steps; s.Scenario.Name == t.scenario && step == &steps[len(steps)-1] {
		t.end = look(ctx, s)
	}
}

// intercept answers the page's request in the server's place.
func (t *trial) intercept(request browser.Request) *browser.Reply {
	if !t.armed.Load() || routeOf(request) != t.write.route {
		return nil
	}
	t.made.Store(true)
	if t.kind == plan.RequestRefused {
		return &browser.Reply{Status: http.StatusInternalServerError, Headers: map[string]string{"Content-Type": "text/plain"}, Body: serverError}
	}
	return t.write.pretendedSuccess()
}

// interceptingDriver opens contexts whose requests may be answered in the server's place.
type interceptingDriver struct {
	browser.Driver
	intercept func(browser.Request) *browser.Reply
}

func (d interceptingDriver) NewSession(ctx context.Context, options browser.Options) (browser.Session, error) {
	options.Intercept = d.intercept
	return d.Driver.NewSession(ctx, options)
}
