package run

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/darn/darn/internal/api"
	"github.com/darn/darn/internal/plan"
)

// The pause between two requests of a poll starts short and doubles.
const shortestPoll, longestPoll = 50 * time.Millisecond, time.Second

// conversation is the HTTP side of a scene.
type conversation struct {
	client *api.Client
	// call is the last request, and response its answer, if it got one.
	call     *api.Call
	response *api.Response
	// repeatable is true if the call may be sent again, and vetted once a step has checked its status.
	repeatable, vetted bool
	// stirredBy is the last step that acted on the page, and stirredAt when it began to.
	stirredBy *plan.Step
	stirredAt time.Time
}

// startIfNeeded leaves the browser alone unless a step is about a page.
func (s *scene) startIfNeeded(ctx context.Context) (func(), error) {
	if !slices.ContainsFunc(s.scenario.Actions(), (*plan.Action).NeedsPage) {
		return func() {}, nil
	}
	return s.start(ctx)
}

// offPage reports whether the action is performed without the page.
func (a *act) offPage() bool {
	if a.page == nil || a.API != nil && !a.NeedsPage() {
		return true
	}
	passive := slices.Contains([]plan.Verb{plan.Verify, plan.Remember, plan.Wait, plan.Screenshot, plan.Accept, plan.Dismiss}, a.Verb)
	if !passive && a.API == nil && a.http.stirredBy != a.step {
		a.http.stirredBy, a.http.stirredAt = a.step, time.Now()
	}
	return false
}

func (a *act) performHTTP(ctx context.Context) error {
	switch {
	case a.API == nil:
		return a.dispatch(ctx)
	case a.result.Cleanup && a.unremembered() != "":
		a.note("{%s} was never remembered, so there is nothing to clean up", a.unremembered())
		a.http.call, a.http.response = nil, nil
		return nil
	}
	client, err := a.httpClient()
	if err != nil {
		return err
	}
	for _, value := range client.Values.Secrets(*a.Action) {
		a.Redactor.Add(value)
	}
	switch {
	case a.Verb == plan.Send:
		return a.send(ctx)
	case a.Verb == plan.SetHeader:
		client.SetHeader(a.values.expand(a.API.Name), a.value())
		return nil
	case a.Verb == plan.Authorize:
		return a.sharingCookies(ctx, func() error { client.Authorize(a.API.Auth); return nil })
	case a.Check.Of == plan.OfRequest:
		return a.checkPageRequest(ctx)
	case a.http.response == nil && a.result.Cleanup:
		return nil
	case a.http.response == nil:
		return fail(plan.CauseInput, "no request has been sent, so there is no response to read")
	case a.Verb == plan.Remember:
		return a.capture()
	case a.API.Poll:
		return a.poll(ctx)
	}
	return a.checkResponse(ctx, *a.Action)
}

// unremembered names a variable that a failed scenario did not get as far as setting.
func (a *act) unremembered() string {
	for _, part := range plan.Parts(strings.Join(a.Templates(), " ")) {
		if part.Kind == plan.Variable && a.values.valueOf(part) == "{"+part.Text+"}" {
			return part.Text
		}
	}
	return ""
}

func (s *scene) httpClient() (*api.Client, error) {
	if s.http.client != nil {
		return s.http.client, nil
	}
	profile := s.profileOf(s.job.spec)
	profile.BasicAuth = s.values.expand(profile.BasicAuth)
	if _, password, ok := strings.Cut(profile.BasicAuth, ":"); ok {
		s.Redactor.Add(password)
	}
	for name, template := range profile.Headers {
		if profile.Headers[name] = s.values.expand(template); plan.NamesCredential(name) {
			s.Redactor.Add(plan.WithoutScheme(profile.Headers[name]))
		}
	}
	transport, err := s.shared.transport(profile)
	if err != nil {
		return nil, err
	}
	client := &api.Client{Transport: transport, Profile: profile, Values: api.Values{Lookup: s.values.valueOf, Captured: map[string]any{}}}
	if address := cmp.Or(s.job.url, s.origin()); address != "" {
		client.Base, _ = url.Parse(address) // validate has read it
	}
	if s.job.parent != nil {
		state := s.job.parent.state
		client.Jar.Load(toJar(state.cookies))
		if earlier := state.client; earlier != nil {
			client.Base, client.Headers, client.Auth = earlier.Base, earlier.Headers.Clone(), earlier.Auth
			maps.Copy(client.Values.Captured, earlier.Values.Captured)
		}
	}
	s.http.client = client
	return client, nil
}

// dir is the folder from which the step's files are taken.
func (a *act) dir() string { return filepath.Dir(cmp.Or(a.step.File, a.job.spec.Path)) }

// following are the checks on the response that the action gets or reads.
func (a *act) following() []plan.Action {
	if end := slices.IndexFunc(a.later, func(next plan.Action) bool { return !next.ReadsResponse() }); end >= 0 {
		return a.later[:end]
	}
	return a.later
}

func checksStatus(a plan.Action) bool { return a.Check.Of == plan.OfStatus }

func (a *act) send(ctx context.Context) error {
	h := &a.http
	h.call, h.response = nil, nil
	call, err := h.client.Prepare(a.API.Request, a.dir())
	if err != nil {
		return err
	}
	call.NoRedirects = call.NoRedirects || plan.ExpectsRedirect(a.later)
	h.call, h.repeatable, h.vetted = call, call.Safe() || a.API.Poll, slices.ContainsFunc(a.following(), checksStatus)
	for _, next := range a.following() {
		if allowed, err := time.ParseDuration(next.Value + "ms"); next.Check.Of == plan.OfDuration && err == nil {
			a.limit = max(a.limit, allowed+time.Second)
		} else if a.API.Poll {
			a.limit = max(a.limit, time.Duration(next.TimeoutMS)*time.Millisecond)
		}
	}
	for gap := shortestPoll; ; gap = min(2*gap, longestPoll) {
		if err = a.exchange(ctx); err == nil || !a.API.Poll || time.Since(a.started) >= a.limit || pause(ctx, gap) != nil {
			break
		}
	}
	if err != nil || h.vetted {
		return err
	}
	switch status := h.response.Status; {
	case status >= 500 && !slices.ContainsFunc(a.following(), func(next plan.Action) bool { return next.API.Poll }):
		return fail(plan.CauseApp, "the server answered %s with status %d", call, status)
	case status >= 400 && !a.result.Cleanup:
		a.note("the server answered with status %d", status)
	}
	return nil
}

// exchange sends the last request once.
func (a *act) exchange(ctx context.Context) error {
	h := &a.http
	err := a.sharingCookies(ctx, func() (err error) {
		h.response, err = h.client.Do(ctx, h.call, a.limit)
		return err
	})
	summary := h.client.Summary(h.call, h.response, a.Redactor)
	if n := len(a.result.Exchanges); n > 0 && a.API.Poll && a.result.Exchanges[n-1].URL == summary.URL {
		summary.Tries = max(a.result.Exchanges[n-1].Tries, 1) + 1
		a.result.Exchanges = a.result.Exchanges[:n-1]
	}
	a.result.Exchanges = append(a.result.Exchanges, summary)
	if err == nil && h.response.Withheld {
		a.note("the redirect was not followed, since it would take the body to another origin")
	}
	return err
}

func (a *act) capture() error {
	h := &a.http
	value, err := h.response.Read(*a.Action, h.client.Values)
	if err != nil {
		return err
	}
	text := api.TextOf(value)
	if plan.NamesCredential(a.Variable) || plan.NamesCredential(a.API.Name) {
		a.Redactor.Add(plan.WithoutScheme(text))
	}
	a.values.found[a.Variable], h.client.Values.Captured[a.Variable] = text, value
	return nil
}

func (a *act) checkResponse(ctx context.Context, check plan.Action) error {
	h := &a.http
	h.vetted = h.vetted || checksStatus(check)
	// An error page lacks nearly everything.
	if check.Check.Not && !h.vetted && h.response.Status >= 400 {
		f := fail(plan.CauseApp, "the server answered %s with status %d, so what its response lacks proves nothing", h.call, h.response.Status)
		f.Hint = "If that status is expected, verify it first."
		return f
	}
	if check.Check.Of == plan.OfSchema || check.Check.Of == plan.OfDescription {
		return a.checkSchema(ctx, check)
	}
	return h.response.Check(check, h.client.Values)
}

// poll sends the last request again until this check, and the step's polling checks after it, hold.
func (a *act) poll(ctx context.Context) error {
	h := &a.http
	if !h.repeatable {
		f := fail(plan.CauseInput, "waiting would send %s again, which may change data", h.call)
		f.Hint = `Wait on a GET, or ask for it: "Repeat ` + h.call.String() + ` until …".`
		return f
	}
	checks := []plan.Action{*a.Action}
	for i, next := range a.following() {
		if !next.API.Poll || i >= a.leftInStep {
			break
		}
		checks, a.limit = append(checks, next), max(a.limit, time.Duration(next.TimeoutMS)*time.Millisecond)
	}
	var err error
	for gap := shortestPoll; ; gap = min(2*gap, longestPoll) {
		for _, check := range checks {
			if err == nil {
				err = a.checkResponse(ctx, check)
			}
		}
		f, ok := errors.AsType[*plan.Failure](err)
		if !ok || f.Cause == plan.CauseInput {
			return err
		}
		if time.Since(a.started) >= a.limit {
			f.Message += " after " + a.limit.String()
			return f
		}
		if err = pause(ctx, min(gap, a.limit-time.Since(a.started))); err == nil {
			err = a.exchange(ctx)
		}
	}
}

// explainHTTP adds the request and the response to a failure that is not about the page.
func (a *act) explainHTTP(err error) *plan.Failure {
	f, h := asFailure(err), &a.http
	if a.API == nil || h.call == nil || a.Verb != plan.Send && !a.ReadsResponse() {
		return f
	}
	f.Curl = h.client.Curl(h.call, a.Redactor)
	f.Expected, f.Observed = h.client.Excerpt(f.Expected, "", a.Redactor), h.client.Excerpt(f.Observed, a.value(), a.Redactor)
	if h.response != nil {
		if f.Response = h.client.Describe(h.response, a.Redactor); f.Observed != "" && strings.HasSuffix(f.Response, ": "+f.Observed) {
			f.Response = strings.TrimSuffix(f.Response, ": "+f.Observed)
		}
	}
	return f
}

func (r *runner) redactExchanges(exchanges []plan.Exchange) []plan.Exchange {
	exchanges = slices.Clone(exchanges)
	for i := range exchanges {
		e := &exchanges[i]
		r.redactTexts(&e.URL, &e.ContentType, &e.RequestBody, &e.ResponseBody)
	}
	return exchanges
}
