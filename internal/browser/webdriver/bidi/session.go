package bidi

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/browser/webdriver/wire"
)

// session is a user context.
type session struct {
	browser *Browser
	id      string
	options browser.Options
	access  browser.Access
	// intercept names the interception that adds credentials and headers, if any.
	intercept string
	// noDownloads says why downloads cannot be checked, if they cannot.
	noDownloads error
	stage       stage

	mu   sync.Mutex
	tabs []*tab
	err  error
	// answered holds the challenges that were given credentials, so that wrong ones are tried once.
	answered map[string]bool
	// downloading holds the downloads that have begun, by URL.
	downloading map[string]browser.Download
	downloads   []browser.Download
}

// NewSession opens a user context with one tab. The session before it must have been closed.
func (b *Browser) NewSession(ctx context.Context, options browser.Options) (browser.Session, error) {
	access, err := options.Access()
	if err != nil {
		return nil, err
	}
	params := object{"acceptInsecureCerts": options.Insecure}
	if access.Proxy != "" {
		params["proxy"] = b.proxy(access.Proxy)
	}
	var created struct{ UserContext string }
	if err := b.call(ctx, "browser.createUserContext", params, &created); err != nil {
		return nil, fmt.Errorf("open a browser context: %w", err)
	}
	s := &session{browser: b, id: created.UserContext, options: options, access: access, answered: map[string]bool{}, downloading: map[string]browser.Download{}}
	b.current.Store(s)
	if err := s.setUp(ctx); err != nil {
		return nil, err
	}
	return s, nil
}

func (b *Browser) proxy(address string) object {
	proxy := object{"proxyType": "manual"}
	if scheme, host, _ := strings.Cut(address, "://"); strings.HasPrefix(scheme, "socks") {
		proxy["socksProxy"], proxy["socksVersion"] = host, int(scheme[len(scheme)-1]-'0')
	} else {
		proxy["httpProxy"], proxy["sslProxy"] = host, host
	}
	if b.wire.Browser != "firefox" {
		// Loopback hosts bypass a proxy unless that rule is taken away.
		proxy["noProxy"] = []string{"<-loopback>"}
	}
	return proxy
}

func (s *session) setUp(ctx context.Context) error {
	width, height := s.options.Viewport()
	s.browser.fitWindow(ctx, width, height)
	for _, setting := range []struct {
		what, method, key string
		value             any
	}{
		{"the window's size", "browsingContext.setViewport", "viewport", object{"width": width, "height": height}},
		{"the locale", "emulation.setLocaleOverride", "locale", s.options.Locale},
		{"the time zone", "emulation.setTimezoneOverride", "timezone", s.options.TimeZone},
		{"the user agent", "emulation.setUserAgentOverride", "userAgent", s.options.UserAgent},
	} {
		if text, ok := setting.value.(string); ok && text == "" {
			continue
		}
		if err := s.configure(ctx, setting.what, setting.method, setting.key, setting.value); err != nil {
			return err
		}
	}
	behavior := object{"type": "denied"}
	if s.options.DownloadDir != "" && !s.browser.wire.Remote {
		behavior = object{"type": "allowed", "destinationFolder": s.options.DownloadDir}
	}
	s.noDownloads = s.configure(ctx, "the folder for downloads", "browser.setDownloadBehavior", "downloadBehavior", behavior)
	if s.browser.wire.Remote {
		s.noDownloads = fmt.Errorf("%w: a download stays on the Grid's node, where it cannot be checked", browser.ErrUnsupported)
	}
	if err := s.startIntercepting(ctx); err != nil {
		return err
	}
	var created struct{ Context string }
	if err := s.browser.call(ctx, "browsingContext.create", object{"type": "tab", "userContext": s.id}, &created); err != nil {
		return fmt.Errorf("open a tab: %w", err)
	}
	s.addTab(created.Context).Drop(created.Context)
	return nil
}

// windowMargin leaves room for a window's toolbars.
const windowMargin = 200

// fitWindow makes Firefox's window hold the page, since input reaches only what is
// inside it. Where the size cannot be set, a click out there fails its step.
func (b *Browser) fitWindow(ctx context.Context, width, height int) {
	if size := [2]int{width, height}; b.wire.Browser == "firefox" && b.fitted != size {
		b.fitted = size
		_ = b.wire.Post(ctx, "/window/rect", object{"width": width + windowMargin, "height": height + windowMargin}, nil)
	}
}

func (s *session) configure(ctx context.Context, what, method, key string, value any) error {
	err := s.browser.call(ctx, method, object{key: value, "userContexts": []string{s.id}}, nil)
	if wire.Refused(err, "unknown command", "unsupported operation") {
		return fmt.Errorf("%w: this version of the browser does not let WebDriver set %s", browser.ErrUnsupported, what)
	}
	if err != nil {
		return fmt.Errorf("set %s: %w", what, err)
	}
	return nil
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

// Downloads implements browser.Session.
func (s *session) Downloads(context.Context) ([]browser.Download, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.downloads), errors.Join(s.err, s.noDownloads)
}

// pulseLimit is how long a remote browser may take to answer a command that involves no page, before it counts as lost.
const pulseLimit = 4 * time.Second

// Close implements browser.Session. After an error the browser is not fit for another.
func (s *session) Close(ctx context.Context) error {
	b := s.browser
	s.end(browser.ErrClosed)
	defer b.current.CompareAndSwap(s, nil)
	if b.wire.Remote {
		// A machine that loses power or its network closes no socket.
		pulse, cancel := context.WithTimeout(ctx, pulseLimit)
		defer cancel()
		if err := b.call(pulse, "browser.getUserContexts", object{}, nil); errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
			return b.wire.Gone("its browser stopped answering")
		}
	}
	for _, undo := range s.stage.undo {
		if err := undo(ctx); err != nil {
			return err
		}
	}
	if s.intercept != "" {
		if err := b.call(ctx, "network.removeIntercept", object{"intercept": s.intercept}, nil); err != nil {
			return err
		}
	}
	return b.call(ctx, "browser.removeUserContext", object{"userContext": s.id}, nil)
}

func (s *session) end(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, t := range s.tabs {
		t.Fail(err)
	}
	s.tabs, s.err = nil, err
}

// bytesValue is how BiDi writes the value of a cookie or header.
type bytesValue struct {
	Type  string `json:"type"`
	Value string `json:"value"`
}

type cookie struct {
	Name     string     `json:"name"`
	Value    bytesValue `json:"value"`
	Domain   string     `json:"domain"`
	Path     string     `json:"path"`
	Secure   bool       `json:"secure"`
	HTTPOnly bool       `json:"httpOnly"`
	SameSite string     `json:"sameSite,omitempty"`
	Expiry   float64    `json:"expiry,omitempty"`
}

var sameSites = map[string]string{"strict": "Strict", "lax": "Lax", "none": "None"}

func (s *session) partition() object { return object{"type": "storageKey", "userContext": s.id} }

// Cookies implements browser.Session.
func (s *session) Cookies(ctx context.Context) ([]browser.Cookie, error) {
	var reply struct{ Cookies []cookie }
	if err := s.browser.call(ctx, "storage.getCookies", object{"partition": s.partition()}, &reply); err != nil {
		return nil, fmt.Errorf("read the cookies: %w", err)
	}
	cookies := make([]browser.Cookie, len(reply.Cookies))
	for i, c := range reply.Cookies {
		cookies[i] = browser.Cookie{
			Name: c.Name, Value: c.Value.Value, Domain: c.Domain, Path: c.Path,
			Secure: c.Secure, HTTPOnly: c.HTTPOnly, SameSite: sameSites[c.SameSite],
		}
		if c.SameSite == "none" && !c.Secure {
			cookies[i].SameSite = "" // It was never set, and a browser refuses the pair.
		}
		if c.Expiry > 0 {
			cookies[i].Expires = time.Unix(int64(c.Expiry), 0)
		}
	}
	return cookies, nil
}

// SetCookies implements browser.Session.
func (s *session) SetCookies(ctx context.Context, cookies []browser.Cookie) error {
	for _, c := range cookies {
		param := cookie{
			Name: c.Name, Value: bytesValue{"string", c.Value}, Domain: c.Domain, Path: c.Path,
			Secure: c.Secure, HTTPOnly: c.HTTPOnly, SameSite: strings.ToLower(c.SameSite),
		}
		if !c.Expires.IsZero() {
			param.Expiry = float64(c.Expires.Unix())
		}
		if err := s.browser.call(ctx, "storage.setCookie", object{"cookie": param, "partition": s.partition()}, nil); err != nil {
			return fmt.Errorf("set the cookie %s: %w", c.Name, err)
		}
	}
	return nil
}
