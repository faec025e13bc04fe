package playwright

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"time"

	pw "github.com/mxschmitt/playwright-go"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/browser/script"
	"github.com/darn/darn/internal/inpage"
)

// session is a browser context.
type session struct {
	context pw.BrowserContext
	options browser.Options

	mu   sync.Mutex
	tabs []*tab
	err  error
	// landing is the latest response for a document. Playwright announces a popup only after its first response, so
	// addTab takes the status from here.
	landing   pw.Response
	downloads []browser.Download
	// emulation is what each new page is given, and granted are the permissions.
	emulation browser.Emulation
	granted   []string
}

func contextOptions(options browser.Options) (pw.BrowserNewContextOptions, error) {
	width, height := options.Viewport()
	settings := pw.BrowserNewContextOptions{
		Viewport: &pw.Size{Width: width, Height: height}, IgnoreHttpsErrors: &options.Insecure,
		Locale: optional(options.Locale), TimezoneId: optional(options.TimeZone), UserAgent: optional(options.UserAgent),
	}
	access, err := options.Access()
	if err != nil {
		return settings, err
	}
	if len(access.Headers) > 0 {
		return settings, fmt.Errorf("%w: Playwright would carry extra headers along a redirect to another site, so use --backend cdp or webdriver", browser.ErrUnsupported)
	}
	if access.Login != nil {
		password, _ := access.Login.Password()
		settings.HttpCredentials = &pw.HttpCredentials{Username: access.Login.Username(), Password: password, Origin: &access.Origin}
	}
	if access.Proxy != "" {
		password, _ := access.ProxyLogin.Password()
		settings.Proxy = &pw.Proxy{Server: access.Proxy, Username: optional(access.ProxyLogin.Username()), Password: optional(password)}
	}
	return settings, nil
}

func optional(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

func openSession(b pw.Browser, settings pw.BrowserNewContextOptions, options browser.Options) (browser.Session, error) {
	c, err := b.NewContext(settings)
	if err != nil {
		return nil, fmt.Errorf("open a browser context: %w", err)
	}
	s := &session{context: c, options: options, emulation: options.Emulation()}
	// Turn Playwright's timeouts off, since the runner has its own.
	c.SetDefaultTimeout(0)
	s.listen()
	// The page script goes first, to get at the functions that the probe replaces.
	if err = c.AddInitScript(pw.Script{Content: new("(" + script.Install() + ")();(" + script.ClosedRoots + ")();" + inpage.Probe)}); err == nil {
		_, err = c.NewPage()
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("open a tab: %w", err), c.Close())
	}
	return s, nil
}

// Tabs implements browser.Session.
func (s *session) Tabs(context.Context) ([]browser.Tab, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	tabs := make([]browser.Tab, len(s.tabs))
	for i, t := range s.tabs {
		tabs[i] = t
	}
	return tabs, s.err
}

// Cookies implements browser.Session.
func (s *session) Cookies(ctx context.Context) ([]browser.Cookie, error) {
	found, err := within(ctx, func() ([]pw.Cookie, error) { return s.context.Cookies() })
	if err != nil {
		return nil, fmt.Errorf("read the cookies: %w", err)
	}
	cookies := make([]browser.Cookie, len(found))
	for i, c := range found {
		cookies[i] = browser.Cookie{Name: c.Name, Value: c.Value, Domain: c.Domain, Path: c.Path, Secure: c.Secure, HTTPOnly: c.HttpOnly}
		if c.SameSite != nil && (c.Secure || *c.SameSite != *pw.SameSiteAttributeNone) {
			cookies[i].SameSite = string(*c.SameSite)
		}
		if c.Expires > 0 {
			cookies[i].Expires = time.Unix(int64(c.Expires), 0)
		}
	}
	return cookies, nil
}

// SetCookies implements browser.Session.
func (s *session) SetCookies(ctx context.Context, cookies []browser.Cookie) error {
	params := make([]pw.OptionalCookie, len(cookies))
	for i, c := range cookies {
		params[i] = pw.OptionalCookie{
			Name: c.Name, Value: c.Value, Domain: &c.Domain, Path: &c.Path, Secure: &c.Secure, HttpOnly: &c.HTTPOnly,
			SameSite: (*pw.SameSiteAttribute)(optional(c.SameSite)),
		}
		if !c.Expires.IsZero() {
			params[i].Expires = new(float64(c.Expires.Unix()))
		}
	}
	if len(params) == 0 {
		return nil
	}
	return do(ctx, func() error { return s.context.AddCookies(params) })
}

// Downloads implements browser.Session.
func (s *session) Downloads(context.Context) ([]browser.Download, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.downloads), s.err
}

// save waits for a download, and stores it under the unique name that Playwright gave it.
func (s *session) save(download pw.Download, began time.Time) {
	path, err := download.Path()
	if err == nil && s.options.DownloadDir != "" {
		path = filepath.Join(s.options.DownloadDir, filepath.Base(path))
		err = download.SaveAs(path)
	}
	if err == nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.downloads = append(s.downloads, browser.Download{Name: download.SuggestedFilename(), Path: path, Began: began})
	}
}

// Close implements browser.Session.
func (s *session) Close(ctx context.Context) error {
	s.end(browser.ErrClosed)
	return do(ctx, func() error { return s.context.Close() })
}

func (s *session) end(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, t := range s.tabs {
		t.Fail(err)
	}
	if s.tabs = nil; s.err == nil {
		s.err = err
	}
}
