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

// site is the address that a cookie or a stored value is for: the open page's, or before there is one the app's.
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
	// One that the app has set keeps its path and domain, or the page would get both.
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

// Cookies implements checking.Keeper. In the user's own profile, those of other sites than the app's are none of a test's business.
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

// visitOrigin goes where the app's storage can be written, and does not count as opening a page.
// The app itself does not run there, so its first load finds the values.
func (a *Action) visitOrigin(ctx context.Context) error {
	site, err := a.site(ctx)
	if err != nil {
		return err
	}
	p := a.Attempt.person()
	// Where a request cannot be answered in the server's place, a file that most apps have, and none runs on, must do.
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

// openClipboard prepares to read the clipboard. A scenario's own steps find it empty.
func (s *Attempt) openClipboard(ctx context.Context, empty bool) error {
	if s.borrowsProfile() {
		return fault.New(plan.CauseInput, "darn does not read the clipboard of your own profile")
	}
	starting, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	return s.clipboard.Open(starting, s.Driver, s.Timeout, empty)
}

// Clipboard implements checking.Keeper.
func (s *Attempt) Clipboard(ctx context.Context) (string, error) {
	if !s.clipboard.IsOpen() {
		if err := s.openClipboard(ctx, false); err != nil {
			return "", err
		}
	}
	return s.clipboard.Read(ctx)
}
