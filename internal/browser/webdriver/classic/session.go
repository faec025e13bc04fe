// Package classic drives a browser whose endpoint has no BiDi, such as Safari. There
// are no events, so a script in the page watches its requests, and dialogs are found
// when they get in a command's way. A browser serves one session and is then ended.
package classic

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/browser/webdriver/wire"
)

type object = wire.Object

// session serialises its commands, since each goes to whichever frame was last switched to.
type session struct {
	wire    *wire.Session
	options browser.Options

	mu   sync.Mutex
	tabs []*tab
	// window and frame are where commands go, or nil if that is not known.
	window *tab
	frame  *frame
}

func unsupported(what string) error {
	return fmt.Errorf("%w: a WebDriver endpoint without BiDi cannot %s", browser.ErrUnsupported, what)
}

// NewSession takes over a browser that has just started.
func NewSession(ctx context.Context, w *wire.Session, options browser.Options) (browser.Session, error) {
	switch {
	case options.BasicAuth != "" || len(options.Headers) > 0:
		return nil, unsupported("add credentials or headers to requests")
	case options.Locale != "" || options.TimeZone != "" || options.UserAgent != "":
		return nil, unsupported("set the locale, time zone or user agent")
	case options.Proxy != "" || options.Insecure:
		return nil, unsupported("take --proxy or --insecure: pass proxy or acceptInsecureCerts in --capabilities")
	}
	s := &session{wire: w, options: options}
	var edges [2]int
	err := s.post(ctx, "/execute/sync", object{"script": "return [outerWidth - innerWidth, outerHeight - innerHeight]", "args": []any{}}, &edges)
	if err != nil {
		return nil, err
	}
	width, height := options.Viewport()
	err = s.post(ctx, "/window/rect", object{"width": width + max(edges[0], 0), "height": height + max(edges[1], 0)}, nil)
	// A phone has one size, which matters only if another was asked for.
	if err != nil && (options.Width != 0 || !wire.Refused(err, "unsupported operation")) {
		return nil, fmt.Errorf("set the window's size: %w", err)
	}
	return s, nil
}

func (s *session) post(ctx context.Context, path string, params object, result any) error {
	return s.command(ctx, func() error { return s.wire.Post(ctx, path, params, result) })
}

func (s *session) get(ctx context.Context, path string, result any) error {
	return s.command(ctx, func() error { return s.wire.Get(ctx, path, result) })
}

// command sends a command. If an open dialog blocks it, it answers the dialog and sends the command again.
func (s *session) command(ctx context.Context, send func() error) error {
	err := send()
	for wire.Refused(err, "unexpected alert open") && s.answerDialog(ctx) {
		err = send()
	}
	return s.explain(err)
}

func (s *session) explain(err error) error {
	switch {
	case wire.Refused(err, "no such window"):
		s.window, s.frame = nil, nil
		return browser.ErrClosed
	case wire.Refused(err, "no such frame", "stale element reference", "no such element", "javascript error", "script timeout", "timeout", "aborted by navigation", "unexpected alert open"):
		s.frame = nil
		return fmt.Errorf("%w: %w", browser.ErrStale, err)
	case wire.Refused(err, "invalid session id") || errors.Is(err, wire.ErrNoAnswer):
		return s.wire.Gone(err.Error())
	}
	return err
}

// answerDialog answers an open dialog, and reports whether there was one. The protocol does not give the dialog's type,
// so each is treated as a confirm. That may wrongly fail a test, but cannot wrongly pass one.
func (s *session) answerDialog(ctx context.Context) bool {
	dialog := browser.Dialog{Type: "confirm"}
	if s.wire.Get(ctx, "/alert/text", &dialog.Message) != nil {
		return false
	}
	answer, path := s.options.Answer(dialog), "/alert/dismiss"
	if answer.Accept {
		path = "/alert/accept"
	}
	if answer.Text != "" {
		_ = s.wire.Post(ctx, "/alert/text", object{"text": answer.Text}, nil) // Only a prompt takes text.
	}
	return s.wire.Post(ctx, path, nil, nil) == nil
}

// Tabs implements browser.Session.
func (s *session) Tabs(ctx context.Context) ([]browser.Tab, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var handles []string
	if err := s.get(ctx, "/window/handles", &handles); err != nil {
		return nil, err
	}
	s.tabs = slices.DeleteFunc(s.tabs, func(t *tab) bool { return !slices.Contains(handles, t.handle) })
	for _, handle := range handles {
		if !slices.ContainsFunc(s.tabs, func(t *tab) bool { return t.handle == handle }) {
			t := &tab{session: s, handle: handle}
			t.main = &frame{tab: t}
			s.tabs = append(s.tabs, t)
		}
	}
	tabs := make([]browser.Tab, len(s.tabs))
	for i, t := range s.tabs {
		tabs[i] = t
	}
	return tabs, nil
}

// Cookies implements browser.Session, for the current page's site only.
func (s *session) Cookies(ctx context.Context) ([]browser.Cookie, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var reply []struct {
		browser.Cookie
		Expiry float64
	}
	err := s.get(ctx, "/cookie", &reply)
	cookies := make([]browser.Cookie, len(reply))
	for i, c := range reply {
		if cookies[i] = c.Cookie; c.Expiry > 0 {
			cookies[i].Expires = time.Unix(int64(c.Expiry), 0)
		}
	}
	return cookies, err
}

// SetCookies implements browser.Session.
func (s *session) SetCookies(_ context.Context, cookies []browser.Cookie) error {
	if len(cookies) == 0 {
		return nil
	}
	return unsupported("set cookies before a page is open, as starting from another scenario needs")
}

// Downloads implements browser.Session.
func (s *session) Downloads(context.Context) ([]browser.Download, error) {
	return nil, unsupported("see downloads")
}

// Close implements browser.Session. The browser's owner ends it, so this only tells
// whether a remote one was still there.
func (s *session) Close(ctx context.Context) error {
	if !s.wire.Remote {
		return nil
	}
	err := s.wire.Get(ctx, "/timeouts", nil)
	if err != nil && ctx.Err() == nil {
		return s.wire.Gone(err.Error())
	}
	return err
}
