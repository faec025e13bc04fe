package run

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
)

// sharingCookies does something with the page's cookies in the jar, once the page
// has finished what it was asked to do, and gives the page those that changed.
func (a *act) sharingCookies(ctx context.Context, do func() error) error {
	if a.page == nil {
		return do()
	}
	if err := a.awaitPage(ctx); err != nil {
		return err
	}
	jar := &a.http.client.Jar
	err := a.page.do(ctx, func(ctx context.Context) error {
		cookies, err := a.session.Cookies(ctx)
		jar.Load(toJar(cookies))
		return err
	})
	if err != nil {
		return err
	}
	err = do()
	if changed := jar.Changes(); len(changed) > 0 {
		err = cmp.Or(err, a.page.do(ctx, func(ctx context.Context) error { return a.session.SetCookies(ctx, fromJar(changed)) }))
	}
	return err
}

func (a *act) awaitPage(ctx context.Context) error {
	if a.job.parent != nil {
		// The parent's cookies must arrive before any that this scenario gets.
		if err := a.begin(ctx); err != nil {
			return err
		}
	}
	// A failed step may have left the page in any state, and clean-up must still run.
	if a.page.stirred.IsZero() || a.result.Cleanup || a.API.Poll && a.Verb == plan.Verify {
		return nil
	}
	return a.until(ctx, func() error {
		if !a.page.touched {
			return nil
		}
		return a.settled(ctx)
	})
}

var sameSites = map[http.SameSite]string{http.SameSiteLaxMode: "Lax", http.SameSiteStrictMode: "Strict", http.SameSiteNoneMode: "None"}

func toJar(cookies []browser.Cookie) []http.Cookie {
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

func fromJar(cookies []http.Cookie) []browser.Cookie {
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

// saveConversation is saveState for a scenario that had no browser.
func (s *scene) saveConversation() error {
	client, err := s.httpClient()
	if err != nil {
		return err
	}
	state := savedState{url: cmp.Or(s.job.url, "about:blank")}
	if s.job.parent != nil {
		state = *s.job.parent.state
	}
	state.values, state.client, state.cookies = s.values, client, fromJar(client.Jar.All())
	s.job.state = &state
	return nil
}

// checkPageRequest looks among the requests that the page has made since the last step that acted on it.
func (a *act) checkPageRequest(ctx context.Context) error {
	want, values := a.API.Request, a.http.client.Values
	name := want.Method + " " + values.URL(want.URL)
	return a.until(ctx, func() error {
		// A request that has not been made yet may still be.
		var unsettled error
		if a.Check.Not {
			unsettled = a.settled(ctx)
		}
		made, err := a.pageRequests()
		if err != nil {
			return err
		}
		at := slices.IndexFunc(made, func(r browser.SentRequest) bool {
			return values.Fits(want, r.Method, r.URL, r.Body) && (a.Value == "" || r.Status > 0 && api.StatusIn(a.value(), r.Status))
		})
		f := fail(plan.CauseApp, "the page did not send %s as expected", name)
		switch {
		case at >= 0 && a.Check.Not:
			f.Message, f.Observed = "the page sent "+name, a.describeRequests(made[at:at+1])
			return f
		case at >= 0 || a.Check.Not:
			return unsettled
		}
		f.Expected, f.Observed = strings.TrimSpace(name+" "+values.JSON(want.Body)), a.describeRequests(made)
		if a.Value != "" {
			f.Expected += ": " + a.value()
		}
		return notYet{f}
	})
}

func (a *act) pageRequests() (made []browser.SentRequest, err error) {
	for _, p := range a.tabs {
		recorder, ok := p.tab.(browser.Recorder)
		if !ok {
			return nil, fmt.Errorf("checking the page's requests: %w", browser.ErrUnsupported)
		}
		made = append(made, recorder.Requests()...)
	}
	return slices.DeleteFunc(made, func(r browser.SentRequest) bool { return r.Started.Before(a.http.stirredAt) }), nil
}

func (a *act) describeRequests(made []browser.SentRequest) string {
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
		all = append(all, strings.TrimSpace(r.Method+" "+r.URL+" "+a.http.client.Excerpt(body, "", a.Redactor))+": "+outcome)
	}
	return cmp.Or(strings.Join(all, "\n"), "no request")
}
