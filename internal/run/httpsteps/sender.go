// Package httpsteps performs HTTP steps: it sends requests, checks their responses, shares
// cookies with the page, and checks the requests that the page made.
package httpsteps

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/darn/darn/internal/api"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/act"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/page"
	"github.com/darn/darn/internal/run/settling"
)

// Sender performs one HTTP action.
type Sender struct {
	*act.Act
	Tabs         *page.Tabs
	Wait         *settling.Waiter
	Conversation *Conversation
	Shared       *Shared
	// Connect returns the conversation's client, which it makes on first use.
	Connect func() (*api.Client, error)
	// RestoreParent gives the page the state of the scenario that this one starts from, if that is still due.
	RestoreParent func(context.Context) error
	// MayRead refuses a file that the step may not read.
	MayRead func(path string) error
}

func (s *Sender) page() *page.Page { return s.Tabs.Current }

// Conversation is the state that the HTTP steps of one scenario share: the client, and the last request and response.
type Conversation struct {
	Client *api.Client
	// call is the last request, and response its answer, if it got one.
	call     *api.Call
	response *api.Response
	// repeatable is true if the call may be sent again, and statusChecked once a step has checked its status.
	repeatable, statusChecked bool
	// failing is the lowest status that fails the call, or 0 if later checks judge any status.
	failing int
	// actedBy is the last step that acted on the page, and actedAt when it began to.
	actedBy *plan.Step
	actedAt time.Time
}

// NotePageAction must be called for each action on the page. It notes when the latest step that sent input or navigated
// began, since a check of the page's requests ignores those made earlier.
func (c *Conversation) NotePageAction(a *act.Act) {
	passive := slices.Contains([]plan.Verb{plan.Verify, plan.Remember, plan.Wait, plan.Screenshot, plan.Accept, plan.Dismiss}, a.Verb)
	if !passive && a.API == nil && c.actedBy != a.Step {
		c.actedBy, c.actedAt = a.Step, time.Now()
	}
}

// dir is the folder from which the step's files are taken.
func (s *Sender) dir() string { return filepath.Dir(s.File) }

// Following returns the checks on the response that the action gets or reads.
func (s *Sender) Following() []plan.Action {
	if end := slices.IndexFunc(s.Later, func(next plan.Action) bool { return !next.ReadsResponse() }); end >= 0 {
		return s.Later[:end]
	}
	return s.Later
}

// The pause between two requests of a poll starts short and doubles.
const shortestPoll, longestPoll = 50 * time.Millisecond, time.Second

// Perform sends a request, sets up later ones, or reads or checks a response.
func (s *Sender) Perform(ctx context.Context) error {
	if s.Result.Cleanup && s.unremembered() != "" {
		s.Note("{%s} was never remembered, so there is nothing to clean up", s.unremembered())
		s.Conversation.call, s.Conversation.response = nil, nil
		return nil
	}
	client, err := s.Connect()
	if err != nil {
		return err
	}
	for _, value := range client.Values.Secrets(*s.Action) {
		s.Redactor.Add(value)
	}
	switch {
	case s.Verb == plan.Send:
		return s.send(ctx)
	case s.Verb == plan.SetHeader:
		client.SetHeader(s.Vars.Expand(s.API.Name), s.ExpandedValue())
		return nil
	case s.Verb == plan.Authorize:
		return s.sharingCookies(ctx, func() error { client.Authorize(s.API.Auth); return nil })
	case s.Check.Of == plan.OfRequest:
		return s.checkPageRequest(ctx)
	case s.Conversation.response == nil && s.Result.Cleanup:
		return nil
	case s.Conversation.response == nil:
		return fault.New(plan.CauseInput, "no request has been sent, so there is no response to read")
	case s.Verb == plan.Remember:
		return s.capture()
	case s.API.Poll:
		return s.poll(ctx)
	}
	return s.checkResponse(ctx, *s.Action)
}

// unremembered returns a variable that the action uses and that has no value, or "". In a clean-up step, that means
// that the scenario failed before it created the thing to clean up.
func (s *Sender) unremembered() string {
	for _, part := range plan.Parts(strings.Join(s.Templates(), " ")) {
		if part.Kind == plan.Variable && s.Vars.ValueOf(part) == "{"+part.Text+"}" {
			return part.Text
		}
	}
	return ""
}

func (s *Sender) send(ctx context.Context) error {
	h := s.Conversation
	h.call, h.response = nil, nil
	call, err := h.Client.Prepare(s.API.Request, s.dir())
	if err != nil {
		return err
	}
	call.NoRedirects = call.NoRedirects || plan.ExpectsRedirect(s.Later)
	readers := plan.ReadersOf(s.Later)
	h.call, h.repeatable = call, call.Safe() || s.API.Poll
	h.statusChecked, h.failing = slices.ContainsFunc(readers, plan.Action.ChecksStatus), plan.FailingStatus(readers, s.Result.Cleanup)
	for _, next := range s.Following() {
		if allowed, err := time.ParseDuration(next.Value + "ms"); next.Check.Of == plan.OfDuration && err == nil {
			s.Limit = max(s.Limit, allowed+time.Second)
		} else if s.API.Poll {
			s.Limit = max(s.Limit, time.Duration(next.TimeoutMS)*time.Millisecond)
		}
	}
	for gap := shortestPoll; ; gap = min(2*gap, longestPoll) {
		if err = s.exchange(ctx); err == nil || !s.API.Poll || s.Elapsed() >= s.Limit || page.Pause(ctx, gap) != nil {
			break
		}
	}
	// A poll may get error statuses before it succeeds, so its own checks judge the status of each try.
	if err != nil || slices.ContainsFunc(readers, func(next plan.Action) bool { return next.API.Poll }) {
		return err
	}
	return h.unexpectedStatus()
}

// unexpectedStatus fails a 4xx or 5xx response, unless a later step checks that response's status or body.
func (c *Conversation) unexpectedStatus() error {
	if c.failing == 0 || c.response.Status < c.failing {
		return nil
	}
	f := fault.New(plan.CauseApp, "the server answered %s with status %d", c.call, c.response.Status)
	f.Hint = fmt.Sprintf(`If that is expected, say so: "Verify %s returns %d".`, c.call, c.response.Status)
	return f
}

// exchange sends the last request once.
func (s *Sender) exchange(ctx context.Context) error {
	h := s.Conversation
	err := s.sharingCookies(ctx, func() (err error) {
		h.response, err = h.Client.Do(ctx, h.call, s.Limit)
		return err
	})
	summary := h.Client.Summary(h.call, h.response, s.Redactor)
	if n := len(s.Result.Exchanges); n > 0 && s.API.Poll && s.Result.Exchanges[n-1].URL == summary.URL {
		summary.Tries = max(s.Result.Exchanges[n-1].Tries, 1) + 1
		s.Result.Exchanges = s.Result.Exchanges[:n-1]
	}
	s.Result.Exchanges = append(s.Result.Exchanges, summary)
	if err == nil && h.response.Withheld {
		s.Note("the redirect was not followed, since it would take the body to another origin")
	}
	return err
}

func (s *Sender) capture() error {
	h := s.Conversation
	value, err := h.response.Read(*s.Action, h.Client.Values)
	if err != nil {
		return err
	}
	text := api.TextOf(value)
	if plan.NamesCredential(s.Variable) || plan.NamesCredential(s.API.Name) {
		s.Redactor.Add(plan.WithoutScheme(text))
	}
	s.Vars.Found[s.Variable], h.Client.Values.Captured[s.Variable] = text, value
	return nil
}

func (s *Sender) checkResponse(ctx context.Context, check plan.Action) error {
	h := s.Conversation
	h.statusChecked = h.statusChecked || check.ChecksStatus()
	if err := h.unexpectedStatus(); err != nil && check.API.Poll {
		return err
	}
	// An absence check would pass on almost any error response, so the scenario must have checked the status.
	if check.Check.Not && !h.statusChecked && h.response.Status >= 400 {
		f := fault.New(plan.CauseApp, "the server answered %s with status %d, so what its response lacks proves nothing", h.call, h.response.Status)
		f.Hint = "If that status is expected, verify it first."
		return f
	}
	if check.Check.Of == plan.OfSchema || check.Check.Of == plan.OfDescription {
		return s.checkSchema(ctx, check)
	}
	return h.response.Check(check, h.Client.Values)
}

// poll sends the last request again until this check, and the step's polling checks after it, hold.
func (s *Sender) poll(ctx context.Context) error {
	h := s.Conversation
	if !h.repeatable {
		f := fault.New(plan.CauseInput, "waiting would send %s again, which may change data", h.call)
		f.Hint = `Wait on a GET, or ask for it: "Repeat ` + h.call.String() + ` until …".`
		return f
	}
	checks := []plan.Action{*s.Action}
	for i, next := range s.Following() {
		if !next.API.Poll || i >= s.LeftInStep {
			break
		}
		checks, s.Limit = append(checks, next), max(s.Limit, time.Duration(next.TimeoutMS)*time.Millisecond)
	}
	var err error
	for gap := shortestPoll; ; gap = min(2*gap, longestPoll) {
		for _, check := range checks {
			if err == nil {
				err = s.checkResponse(ctx, check)
			}
		}
		f, ok := errors.AsType[*plan.Failure](err)
		if !ok || f.Cause == plan.CauseInput {
			return err
		}
		if s.Elapsed() >= s.Limit {
			f.Message += " after " + s.Limit.String()
			return f
		}
		if err = page.Pause(ctx, min(gap, s.Limit-s.Elapsed())); err == nil {
			err = s.exchange(ctx)
		}
	}
}

// Explain adds the request and the response to a failure that is not about the page.
func (s *Sender) Explain(err error) *plan.Failure {
	f, h := fault.From(err), s.Conversation
	if s.API == nil || h.call == nil || s.Verb != plan.Send && !s.ReadsResponse() {
		return f
	}
	f.Curl = h.Client.Curl(h.call, s.Redactor)
	f.Expected, f.Observed = h.Client.Excerpt(f.Expected, "", s.Redactor), h.Client.Excerpt(f.Observed, s.ExpandedValue(), s.Redactor)
	if h.response != nil {
		if f.Response = h.Client.Describe(h.response, s.Redactor); f.Observed != "" && strings.HasSuffix(f.Response, ": "+f.Observed) {
			f.Response = strings.TrimSuffix(f.Response, ": "+f.Observed)
		}
	}
	return f
}
