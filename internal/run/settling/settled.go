package settling

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/page"
)

const (
	// quiet is how long a settled page has had no mutation, request or input.
	quiet = 100 * time.Millisecond
	// revealGap spaces the slow search for closed shadow roots.
	revealGap = time.Second
)

// ShortWait is how long an action waits for what may never stop: mutations,
// animations, timers and images.
func (w *Waiter) ShortWait() time.Duration { return min(2*time.Second, w.Limit/2) }

// longWait is how long an action waits for what should stop: a request or a loading indicator.
func (w *Waiter) longWait() time.Duration { return min(8*time.Second, w.Limit*9/10) }

var (
	scripts  = []browser.RequestKind{browser.ScriptRequest}
	contents = []browser.RequestKind{browser.ScriptRequest, browser.DataRequest, browser.DocumentRequest}
)

func stillLoading(request *browser.Request) error {
	return fault.NotYet(plan.CauseEnvironment, "the page is still waiting for %s %s", request.Method, request.URL)
}

// Ready says whether input would be heard: the document has loaded, its scripts
// have come, and what the last step asked the server for has arrived.
func (w *Waiter) Ready(state string) error {
	p := w.page()
	if err := p.CheckNotNavigating(); err != nil {
		return err
	}
	pending := p.Tab.Activity().Pending
	if request := p.Traffic.Awaited(pending, scripts, w.longWait(), w.longWait()); request != nil {
		return stillLoading(request)
	}
	if err := w.loaded(state); err != nil {
		return err
	}
	if request := p.Traffic.Awaited(pending, contents, w.ShortWait(), w.longWait()); request != nil && w.Elapsed() < w.ShortWait() {
		return stillLoading(request)
	}
	return nil
}

// loaded waits for the load event, but not for ever behind a slow image or advert.
func (w *Waiter) loaded(state string) error {
	switch {
	case state == "complete" || w.page().GivenUp[state]:
		return nil
	case w.Elapsed() < w.longWait() && (state == "loading" || w.Elapsed() < w.ShortWait()):
		return fault.NotYet(plan.CauseEnvironment, "the page did not finish loading")
	}
	w.page().GivenUp[state] = true
	return nil
}

// Settled says whether the page has shown all that it is going to, so that what is
// not there now can be called absent.
func (w *Waiter) Settled(ctx context.Context) error {
	p := w.page()
	if request := p.Traffic.Awaited(p.Tab.Activity().Pending, contents, w.longWait(), w.longWait()); request != nil {
		return stillLoading(request)
	}
	var frames []inpage.Calm
	if err := page.AskAll(ctx, p, "calm", nil, func(_ page.View, calm inpage.Calm) { frames = append(frames, calm) }); err != nil {
		return err
	}
	// The replies bring news of any request that began meanwhile.
	activity := p.Tab.Activity()
	if request := p.Traffic.Awaited(activity.Pending, contents, w.longWait(), w.longWait()); request != nil {
		return stillLoading(request)
	}
	restless := time.Since(activity.LastTraffic) < quiet
	for _, calm := range frames {
		if err := cmp.Or(p.CheckNotNavigating(), w.loaded(calm.Ready), w.notBusy(calm, activity)); err != nil {
			return err
		}
		restless = restless || calm.Timers || calm.Animating || calm.QuietMS < int(quiet.Milliseconds())
	}
	if time.Since(p.ActedAt) < quiet || restless && w.Elapsed() < w.ShortWait() {
		return fault.NotYet(plan.CauseApp, "the page keeps changing")
	}
	if w.revealed.IsZero() && frames[0].Blank {
		// All of the content may be in a closed shadow root.
		return cmp.Or(w.OpenShadowRoots(ctx), browser.ErrStale)
	}
	if frames[0].Blank && (frames[0].Busy != "" || !p.AfterInput) {
		return fault.NotYet(plan.CauseApp, "the page is still blank or loading")
	}
	return w.OpenShadowRoots(ctx)
}

// notBusy waits for a loading indicator to go. One that outlasts a step with no
// request behind it is taken for decoration.
func (w *Waiter) notBusy(calm inpage.Calm, activity browser.Activity) error {
	if calm.Busy == "" {
		return nil
	}
	unanswered := slices.ContainsFunc(activity.Pending, func(r browser.Request) bool { return r.Kind == browser.DataRequest && r.Status == 0 })
	if w.Elapsed() >= w.longWait() && !unanswered {
		w.page().GivenUp[calm.Busy] = true
	}
	if w.page().GivenUp[calm.Busy] {
		return nil
	}
	return fault.NotYet(plan.CauseApp, "the page is still loading: it shows %s", calm.Busy)
}

// OpenShadowRoots lets the page script into closed shadow roots.
func (w *Waiter) OpenShadowRoots(ctx context.Context) error {
	if time.Since(w.revealed) < revealGap {
		return nil
	}
	frames, err := w.page().Frames(ctx)
	for _, frame := range frames {
		if failed := w.page().Do(ctx, frame.RevealClosedRoots); !errors.Is(failed, browser.ErrUnsupported) && !errors.Is(failed, browser.ErrStale) {
			err = cmp.Or(err, failed)
		}
	}
	w.revealed = time.Now()
	return err
}

// AwaitRequests gives the requests that the last input started their time to end, since
// leaving the page would cancel them.
func (w *Waiter) AwaitRequests(ctx context.Context) error {
	if !w.page().AfterInput {
		return nil
	}
	err := w.Until(ctx, func() error {
		pending := slices.DeleteFunc(slices.Clone(w.page().Tab.Activity().Pending), func(r browser.Request) bool {
			return r.Started.Before(w.page().ActedAt) || r.Method == "GET" && time.Since(r.Started) > w.ShortWait()
		})
		if request := w.page().Traffic.Awaited(pending, contents, w.longWait(), w.longWait()); request != nil {
			return stillLoading(request)
		}
		return nil
	})
	w.Restart()
	return err
}

// AwaitLastAction follows a scenario's last action to its end, since no later step will.
func (w *Waiter) AwaitLastAction(ctx context.Context) error {
	w.Restart()
	if err := w.AwaitRequests(ctx); err != nil {
		return fault.AfterInput(err)
	}
	return w.ServerError()
}

// ServerError fails if the page, or a request to the app since the last input, met an error of the server's.
func (w *Waiter) ServerError() error {
	activity := w.page().Tab.Activity()
	if activity.LoadError != "" {
		return fault.New(plan.CauseEnvironment, "the page could not be loaded: %s", activity.LoadError)
	}
	if activity.Status >= 500 {
		return fault.New(plan.CauseApp, "the server answered with status %d", activity.Status)
	}
	app, _ := url.Parse(w.AppOrigin())
	for _, request := range activity.Failed {
		u, err := url.Parse(request.URL)
		if err == nil && u.Hostname() == app.Hostname() && request.Kind == browser.DataRequest && request.Status >= 500 && request.Started.After(w.page().ActedAt) {
			return fault.New(plan.CauseApp, "the server answered %s %s with status %d", request.Method, u.Path, request.Status)
		}
	}
	return nil
}

// JustActed asks to wait if the last input or navigation is too recent for the page to have settled.
func (w *Waiter) JustActed() error {
	if time.Since(w.page().ActedAt) < quiet {
		return browser.ErrStale
	}
	return nil
}
