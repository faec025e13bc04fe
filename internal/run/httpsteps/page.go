package httpsteps

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/darn/darn/internal/api"
	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
)

// sharingCookies calls do with the browser's cookies loaded into the HTTP client, and then copies any changed cookies
// back to the browser. It first lets the page finish its last action, which may be setting a cookie.
func (s *Sender) sharingCookies(ctx context.Context, do func() error) error {
	if s.page() == nil {
		return do()
	}
	if err := s.awaitPage(ctx); err != nil {
		return err
	}
	jar := &s.Conversation.Client.Jar
	err := s.page().Do(ctx, func(ctx context.Context) error {
		cookies, err := s.Tabs.Session.Cookies(ctx)
		jar.Load(ToJar(cookies))
		return err
	})
	if err != nil {
		return err
	}
	err = do()
	if changed := jar.Changes(); len(changed) > 0 {
		err = cmp.Or(err, s.page().Do(ctx, func(ctx context.Context) error { return s.Tabs.Session.SetCookies(ctx, FromJar(changed)) }))
	}
	return err
}

func (s *Sender) awaitPage(ctx context.Context) error {
	// Restore the cookies of the scenario that this one starts from first, or they would overwrite newer ones.
	if err := s.RestoreParent(ctx); err != nil {
		return err
	}
	// A failed step may have left the page in any state, and clean-up must still run.
	if s.page().ActedAt.IsZero() || s.Result.Cleanup || s.API.Poll && s.Verb == plan.Verify {
		return nil
	}
	return s.Wait.Until(ctx, func() error {
		if !s.page().AfterInput {
			return nil
		}
		return s.Wait.Settled(ctx)
	})
}

var sameSites = map[http.SameSite]string{http.SameSiteLaxMode: "Lax", http.SameSiteStrictMode: "Strict", http.SameSiteNoneMode: "None"}

// ToJar converts a browser's cookies for an HTTP client.
func ToJar(cookies []browser.Cookie) []http.Cookie {
	all := make([]http.Cookie, len(cookies))
	for i, c := range cookies {
		value, quoted := c.Value, len(c.Value) > 1 && c.Value[0] == '"' && strings.HasSuffix(c.Value, `"`)
		if quoted {
			value = value[1 : len(value)-1]
		}
		all[i] = http.Cookie{Name: c.Name, Value: value, Quoted: quoted, Domain: c.Domain, Path: c.Path, Secure: c.Secure, HttpOnly: c.HTTPOnly, Expires: c.Expires} //nolint:gosec // the app chose these attributes
		for mode, name := range sameSites {
			if name == c.SameSite {
				all[i].SameSite = mode
			}
		}
	}
	return all
}

// FromJar converts an HTTP client's cookies for a browser.
func FromJar(cookies []http.Cookie) []browser.Cookie {
	all := make([]browser.Cookie, len(cookies))
	for i, c := range cookies {
		if c.Quoted {
			c.Value = `"` + c.Value + `"`
		}
		if !c.Expires.IsZero() && c.Expires.Unix() < 1 {
			c.Expires = time.Unix(1, 0) // a browser may read 0 as "with the session"
		}
		all[i] = browser.Cookie{Name: c.Name, Value: c.Value, Domain: c.Domain, Path: c.Path, Secure: c.Secure, HTTPOnly: c.HttpOnly, SameSite: sameSites[c.SameSite], Expires: c.Expires}
	}
	return all
}

// checkPageRequest looks among the requests that the page has made since the last step that acted on it.
func (s *Sender) checkPageRequest(ctx context.Context) error {
	want, values := s.API.Request, s.Conversation.Client.Values
	name := want.Method + " " + values.URL(want.URL)
	return s.Wait.Until(ctx, func() error {
		// Wait for the page to settle before saying that it sent no such request, since it may be about to.
		var unsettled error
		if s.Check.Not {
			unsettled = s.Wait.Settled(ctx)
		}
		made, err := s.pageRequests()
		if err != nil {
			return err
		}
		at := slices.IndexFunc(made, func(r browser.SentRequest) bool {
			return values.Fits(want, r.Method, r.URL, r.Body) && (s.Value == "" || r.Status > 0 && api.StatusIn(s.ExpandedValue(), r.Status))
		})
		f := fault.New(plan.CauseApp, "the page did not send %s as expected", name)
		switch {
		case at >= 0 && s.Check.Not:
			f.Message, f.Observed = "the page sent "+name, s.describeRequests(made[at:at+1])
			return f
		case at >= 0 || s.Check.Not:
			return unsettled
		}
		f.Expected, f.Observed = strings.TrimSpace(name+" "+values.JSON(want.Body)), s.describeRequests(made)
		if s.Value != "" {
			f.Expected += ": " + s.ExpandedValue()
		}
		return fault.Temporary{Failure: f}
	})
}

func (s *Sender) pageRequests() (made []browser.SentRequest, err error) {
	for _, p := range s.Tabs.Used {
		recorder, ok := p.Tab.(browser.Recorder)
		if !ok {
			return nil, fmt.Errorf("checking the page's requests: %w", browser.ErrUnsupported)
		}
		made = append(made, recorder.Requests()...)
	}
	return slices.DeleteFunc(made, func(r browser.SentRequest) bool { return r.Started.Before(s.Conversation.actedAt) }), nil
}

func (s *Sender) describeRequests(made []browser.SentRequest) string {
	var all []string
	for _, r := range made[:min(len(made), 8)] {
		body := r.Body
		if !strings.HasPrefix(body, "{") {
			body = "" // a form may hold a password under any name
		}
		outcome := cmp.Or(r.Error, "no answer yet")
		if r.Status > 0 {
			outcome = fmt.Sprint(r.Status)
		}
		all = append(all, strings.TrimSpace(r.Method+" "+r.URL+" "+s.Conversation.Client.Excerpt(body, "", s.Redactor))+": "+outcome)
	}
	return cmp.Or(strings.Join(all, "\n"), "no request")
}
