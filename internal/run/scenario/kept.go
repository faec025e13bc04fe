package scenario

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/publicsuffix"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/page"
)

// site returns the address that a cookie or a stored value belongs to: the open page's or, if none is open yet, the
// app's.
func (a *Action) site(ctx context.Context) (*url.URL, error) {
	address := a.Attempt.Origin()
	if a.onPage() {
		err := a.Wait.Until(ctx, func() error {
			where, err := a.Tabs.Current.Where(ctx)
			if page.IsWebURL(where.URL) {
				address = where.URL
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	if !page.IsWebURL(address) {
		return nil, fault.New(plan.CauseInput, "it is not known which site this is for: give --url, or open a page first")
	}
	return url.Parse(address)
}

func (a *Action) setCookie(ctx context.Context) error {
	site, err := a.site(ctx)
	if err != nil {
		return err
	}
	name, value := a.Vars.Expand(a.About().Name), a.ExpandedValue()
	if strings.ContainsAny(name, "=; \t\r\n") || strings.ContainsAny(value, ";\r\n") {
		return fault.New(plan.CauseInput, "a cookie can hold no semicolon or line break, and its name no space or equals sign")
	}
	// If the app has set this cookie, reuse its path and domain. Otherwise the browser would keep both.
	cookies, err := a.Attempt.Cookies(ctx)
	if err != nil {
		return err
	}
	cookies = slices.DeleteFunc(cookies, func(c browser.Cookie) bool {
		return c.Name != name || !strings.HasSuffix("."+site.Hostname(), "."+strings.TrimPrefix(c.Domain, "."))
	})
	if len(cookies) == 0 {
		cookies = []browser.Cookie{{Name: name, Domain: site.Hostname(), Path: "/", Secure: site.Scheme == "https" || strings.HasPrefix(name, "__Host-") || strings.HasPrefix(name, "__Secure-")}}
	}
	for i := range cookies {
		cookies[i].Value = value
	}
	return a.Tabs.Current.Do(ctx, func(ctx context.Context) error { return a.Tabs.Session.SetCookies(ctx, cookies) })
}

func (a *Action) clearCookies(ctx context.Context) error {
	cookies, err := a.Attempt.Cookies(ctx)
	if err != nil {
		return err
	}
	name := a.Vars.Expand(a.About().Name)
	if cookies = slices.DeleteFunc(cookies, func(c browser.Cookie) bool { return name != "" && c.Name != name }); len(cookies) == 0 && name != "" {
		a.Note("there was no cookie %q", name)
	}
	for i := range cookies {
		cookies[i].Expires = time.Unix(1, 0)
	}
	return a.Tabs.Current.Do(ctx, func(ctx context.Context) error { return a.Tabs.Session.SetCookies(ctx, cookies) })
}

// Cookies implements checking.BrowserState. When darn works in the user's own profile, it returns only the cookies of
// the app's site.
func (s *Attempt) Cookies(ctx context.Context) (cookies []browser.Cookie, err error) {
	err = s.Tabs.Current.Do(ctx, func(ctx context.Context) error {
		cookies, err = s.Tabs.Session.Cookies(ctx)
		return err
	})
	if !s.borrowsProfile() {
		return cookies, err
	}
	siteOf := func(host string) string {
		site, _ := publicsuffix.EffectiveTLDPlusOne(host) // a host such as localhost is its own site
		return cmp.Or(site, host)
	}
	app, _ := url.Parse(s.Origin()) // Origin has read it
	return slices.DeleteFunc(cookies, func(c browser.Cookie) bool {
		return siteOf(strings.TrimPrefix(c.Domain, ".")) != siteOf(app.Hostname())
	}), err
}

func (a *Action) store(ctx context.Context) error {
	change := page.Args{"sort": strings.TrimPrefix(strings.TrimPrefix(string(a.Verb), "set_"), "clear_"), "key": a.Vars.Expand(a.About().Name)}
	if a.Verb == plan.SetLocalStorage || a.Verb == plan.SetSessionStorage {
		change["value"] = a.ExpandedValue()
	}
	if !a.onPage() {
		if err := a.visitOrigin(ctx); err != nil {
			return err
		}
	}
	return a.Wait.Until(ctx, func() error { return a.Tabs.Current.CallMain(ctx, "store", change, nil) })
}

// visitOrigin loads an empty page on the app's origin, so that storage can be written before the app first runs. It
// does not count as opening a page.
func (a *Action) visitOrigin(ctx context.Context) error {
	site, err := a.site(ctx)
	if err != nil {
		return err
	}
	p := a.Attempt.person()
	// Mock the response if the back end can. If not, the real robots.txt will do: most apps have one, and it runs no
	// script.
	if _, can := a.Tabs.Session.(browser.Stage); can {
		p.blank.Store(true)
		defer p.blank.Store(false)
		if err := a.Attempt.routeAll(ctx); err != nil {
			return err
		}
	}
	return a.Tabs.Current.Do(ctx, func(ctx context.Context) error {
		return a.Tabs.Current.Tab.Navigate(ctx, site.JoinPath("robots.txt").String())
	})
}

func readsClipboard(a plan.Action) bool { return a.Check != nil && a.Check.Of == plan.OfClipboard }

// openClipboard prepares to read the clipboard. With empty, it also clears it.
func (s *Attempt) openClipboard(ctx context.Context, empty bool) error {
	if s.borrowsProfile() {
		return fault.New(plan.CauseInput, "darn does not read the clipboard of your own profile")
	}
	starting, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	return s.clipboard.Open(starting, s.Driver, s.Timeout, empty)
}

// Clipboard implements checking.BrowserState.
func (s *Attempt) Clipboard(ctx context.Context) (string, error) {
	if !s.clipboard.IsOpen() {
		if err := s.openClipboard(ctx, false); err != nil {
			return "", err
		}
	}
	return s.clipboard.Read(ctx)
}
