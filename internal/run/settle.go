package run

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
)

const (
	// quiet is how long a settled page has had no mutation, request or input.
	quiet = 100 * time.Millisecond
	// streamAge is when a response that has begun but not ended counts as a stream.
	streamAge = 1500 * time.Millisecond
	// pollRepeats is how often a request comes again, with no input between, to count as polling.
	pollRepeats = 3
	// revealGap spaces the slow search for closed shadow roots.
	revealGap = time.Second
)

// patience is how long an action waits out what may never stop: mutations,
// animations, timers and images.
func (a *act) patience() time.Duration { return min(2*time.Second, a.limit/2) }

// endurance is how long it waits out what should stop: a request or a loading indicator.
func (a *act) endurance() time.Duration { return min(8*time.Second, a.limit*9/10) }

// traffic tells a page's requests for its content from its streams and polls.
type traffic struct {
	repeats    map[string][]time.Time
	background map[string]bool
}

var digits = regexp.MustCompile(`\d{6,}|0\.\d+`)

// awaited returns a pending request that the page's content depends on, if there
// is one younger than oldest. Long polls are older than endurance.
func (t *traffic) awaited(pending []browser.Request, kinds []browser.RequestKind, oldest, endurance time.Duration) *browser.Request {
	if t.repeats == nil {
		t.repeats, t.background = map[string][]time.Time{}, map[string]bool{}
	}
	for i, request := range pending {
		path, _, _ := strings.Cut(request.URL, "?")
		key, age := request.Method+digits.ReplaceAllString(request.URL, ""), time.Since(request.Started)
		if request.Kind == browser.DataRequest {
			if seen := t.repeats[key]; len(seen) == 0 || request.Started.Sub(seen[len(seen)-1]) > 20*time.Millisecond {
				t.repeats[key] = append(seen, request.Started)
			}
			if age > endurance && request.Method == "GET" {
				t.background[path] = true
			}
			if t.background[path] || len(t.repeats[key]) >= pollRepeats || request.Status != 0 && age > streamAge {
				continue
			}
		}
		if age < oldest && slices.Contains(kinds, request.Kind) {
			return &pending[i]
		}
	}
	return nil
}

var (
	scripts  = []browser.RequestKind{browser.ScriptRequest}
	contents = []browser.RequestKind{browser.ScriptRequest, browser.DataRequest, browser.DocumentRequest}
)

func stillLoading(request *browser.Request) error {
	return waiting(plan.CauseEnvironment, "the page is still waiting for %s %s", request.Method, request.URL)
}

// steady fails while the tab is between documents: what it shows then is the old page.
func (p *page) steady() error {
	activity := p.tab.Activity()
	if !activity.Navigating {
		return nil
	}
	for _, request := range activity.Pending {
		if request.Kind == browser.DocumentRequest {
			return waiting(plan.CauseEnvironment, "the server did not answer %s %s in time", request.Method, request.URL)
		}
	}
	return waiting(plan.CauseEnvironment, "the server did not answer in time")
}

// ready says whether input would be heard: the document has loaded, its scripts
// have come, and what the last step asked the server for has arrived.
func (a *act) ready(state string) error {
	p := a.page
	if err := p.steady(); err != nil {
		return err
	}
	pending := p.tab.Activity().Pending
	if request := p.traffic.awaited(pending, scripts, a.endurance(), a.endurance()); request != nil {
		return stillLoading(request)
	}
	if err := a.loaded(state); err != nil {
		return err
	}
	if request := p.traffic.awaited(pending, contents, a.patience(), a.endurance()); request != nil && time.Since(a.started) < a.patience() {
		return stillLoading(request)
	}
	return nil
}

// loaded waits for the load event, but not for ever behind a slow image or advert.
func (a *act) loaded(state string) error {
	switch {
	case state == "complete" || a.page.excused[state]:
		return nil
	case time.Since(a.started) < a.endurance() && (state == "loading" || time.Since(a.started) < a.patience()):
		return waiting(plan.CauseEnvironment, "the page did not finish loading")
	}
	a.page.excused[state] = true
	return nil
}

// settled says whether the page has shown all that it is going to, so that what is
// not there now can be called absent.
func (a *act) settled(ctx context.Context) error {
	p := a.page
	if request := p.traffic.awaited(p.tab.Activity().Pending, contents, a.endurance(), a.endurance()); request != nil {
		return stillLoading(request)
	}
	var frames []inpage.Calm
	if err := askAll(ctx, p, "calm", nil, func(_ view, calm inpage.Calm) { frames = append(frames, calm) }); err != nil {
		return err
	}
	// The replies bring news of any request that began meanwhile.
	activity := p.tab.Activity()
	if request := p.traffic.awaited(activity.Pending, contents, a.endurance(), a.endurance()); request != nil {
		return stillLoading(request)
	}
	restless := time.Since(activity.LastTraffic) < quiet
	for _, calm := range frames {
		if err := cmp.Or(p.steady(), a.loaded(calm.Ready), a.notBusy(calm, activity)); err != nil {
			return err
		}
		restless = restless || calm.Timers || calm.Animating || calm.QuietMS < int(quiet.Milliseconds())
	}
	if time.Since(p.stirred) < quiet || restless && time.Since(a.started) < a.patience() {
		return waiting(plan.CauseApp, "the page keeps changing")
	}
	if a.revealed.IsZero() && frames[0].Blank {
		// All of the content may be in a closed shadow root.
		return cmp.Or(a.reveal(ctx), browser.ErrStale)
	}
	if frames[0].Blank && (frames[0].Busy != "" || !p.touched) {
		return waiting(plan.CauseApp, "the page is still blank or loading")
	}
	return a.reveal(ctx)
}

// notBusy waits for a loading indicator to go. One that outlasts a step with no
// request behind it is taken for decoration.
func (a *act) notBusy(calm inpage.Calm, activity browser.Activity) error {
	if calm.Busy == "" {
		return nil
	}
	unanswered := slices.ContainsFunc(activity.Pending, func(r browser.Request) bool { return r.Kind == browser.DataRequest && r.Status == 0 })
	if time.Since(a.started) >= a.endurance() && !unanswered {
		a.page.excused[calm.Busy] = true
	}
	if a.page.excused[calm.Busy] {
		return nil
	}
	return waiting(plan.CauseApp, "the page is still loading: it shows %s", calm.Busy)
}

// reveal lets the page script into closed shadow roots.
func (a *act) reveal(ctx context.Context) error {
	if time.Since(a.revealed) < revealGap {
		return nil
	}
	frames, err := a.page.allFrames(ctx)
	for _, frame := range frames {
		if failed := a.page.do(ctx, frame.RevealClosedRoots); !errors.Is(failed, browser.ErrUnsupported) && !errors.Is(failed, browser.ErrStale) {
			err = cmp.Or(err, failed)
		}
	}
	a.revealed = time.Now()
	return err
}

// drain gives the requests that the last input started their time to end, since
// leaving the page would cancel them.
func (a *act) drain(ctx context.Context) error {
	if !a.page.touched {
		return nil
	}
	err := a.until(ctx, func() error {
		pending := slices.DeleteFunc(slices.Clone(a.page.tab.Activity().Pending), func(r browser.Request) bool {
			return r.Started.Before(a.page.stirred) || r.Method == "GET" && time.Since(r.Started) > a.patience()
		})
		if request := a.page.traffic.awaited(pending, contents, a.endurance(), a.endurance()); request != nil {
			return stillLoading(request)
		}
		return nil
	})
	a.started = time.Now()
	return err
}

// finish follows a scenario's last action to its end, since no later step will.
func (a *act) finish(ctx context.Context) error {
	a.started = time.Now()
	if err := a.drain(ctx); err != nil {
		return sent(err)
	}
	return a.serverError()
}

// serverError fails if the page, or a request to the app since the last input, met an error of the server's.
func (a *act) serverError() error {
	activity := a.page.tab.Activity()
	if activity.LoadError != "" {
		return fail(plan.CauseEnvironment, "the page could not be loaded: %s", activity.LoadError)
	}
	if activity.Status >= 500 {
		return fail(plan.CauseApp, "the server answered with status %d", activity.Status)
	}
	app, _ := url.Parse(a.origin())
	for _, request := range activity.Failed {
		u, err := url.Parse(request.URL)
		if err == nil && u.Hostname() == app.Hostname() && request.Kind == browser.DataRequest && request.Status >= 500 && request.Started.After(a.page.stirred) {
			return fail(plan.CauseApp, "the server answered %s %s with status %d", request.Method, u.Path, request.Status)
		}
	}
	return nil
}
