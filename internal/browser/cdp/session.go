package cdp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/target"

	"github.com/darn/darn/internal/browser"
)

// session is a browser context or, with no id, a set of tabs in the user's own profile.
type session struct {
	client  *client
	id      proto.BrowserContextID
	options browser.Options
	access  access
	stage   stage

	// witness is set while a person's actions are being recorded.
	witness *watching

	tabs []*tab
	// tabIDs keeps the closed ones too, because a download can outlive its tab.
	tabIDs map[proto.FrameID]bool
	// setUp holds the replies to the first tab's set-up.
	setUp []*reply
	// opening is the URL that the next popup is meant for.
	opening     string
	downloading map[string]browser.Download
	downloads   []browser.Download
	err         error
}

func openSession(ctx context.Context, c *client, options browser.Options, defaultDownloads string, own bool) (*session, error) {
	allowed, err := options.Access()
	if err != nil {
		return nil, err
	}
	checksDownloads := options.DownloadDir != ""
	if options.DownloadDir, err = filepath.Abs(cmp.Or(options.DownloadDir, defaultDownloads)); err != nil {
		return nil, fmt.Errorf("find the folder for downloads: %w", err)
	}
	if info, err := os.Stat(options.DownloadDir); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("cannot save downloads in %s: it is not a folder", options.DownloadDir)
	}
	s := &session{
		client: c, options: options, access: access{allowed, map[string]bool{}}, stage: stage{emulation: options.Emulation()},
		tabIDs: map[proto.FrameID]bool{}, downloading: map[string]browser.Download{},
	}
	if own {
		err = s.enterProfile(ctx)
	} else {
		err = s.createContext(ctx)
	}
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	c.sessions[s.id] = s
	c.mu.Unlock()
	if err := s.openFirstTab(ctx, checksDownloads || !own); err != nil {
		s.dispose()
		return nil, fmt.Errorf("open a tab: %w", err)
	}
	return s, nil
}

func (s *session) createContext(ctx context.Context) error {
	params := target.CreateBrowserContextParams{DisposeOnDetach: new(true)}
	if s.access.Proxy != "" {
		// Loopback hosts bypass a proxy unless that rule is taken away.
		params.ProxyServer, params.ProxyBypassList = s.access.Proxy, "<-loopback>"
	}
	created, err := call(ctx, s.client.root, target.CreateBrowserContext, params)
	if err != nil {
		return fmt.Errorf("open a browser context: %w", err)
	}
	s.id = created.BrowserContextID
	return nil
}

func (s *session) openFirstTab(ctx context.Context, takeDownloads bool) error {
	root := s.client.root
	// A person's click on a Copy button needs no permission, but a headless browser would refuse it. One that lacks this command works without it.
	send(root, cdpbrowser.SetPermission, cdpbrowser.SetPermissionParams{
		Permission: &cdpbrowser.PermissionDescriptor{Name: "clipboard-write"}, Setting: cdpbrowser.PermissionSettingGranted, BrowserContextID: s.id,
	})
	var opening []*reply
	if takeDownloads {
		opening = append(opening, send(root, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{
			Behavior: cdpbrowser.SetDownloadBehaviorBehaviorAllowAndName, BrowserContextID: s.id,
			DownloadPath: s.options.DownloadDir, EventsEnabled: new(true),
		}))
	}
	opening = append(opening, send(root, target.CreateTarget, target.CreateTargetParams{URL: "about:blank", BrowserContextID: s.id}))
	if err := waitAll(ctx, opening); err != nil {
		return err
	}
	// The browser attaches to a target before it answers the command that made it.
	s.client.mu.Lock()
	replies := s.setUp
	s.client.mu.Unlock()
	if replies == nil {
		return errors.New("the browser did not attach to it")
	}
	switch err := waitAll(ctx, replies); {
	case refused(err, "timezone"):
		return fmt.Errorf("unknown time zone %q: use a name such as Europe/Paris", s.options.TimeZone)
	case refused(err, "locale"):
		return fmt.Errorf("unknown locale %q: use a tag such as fr-FR", s.options.Locale)
	default:
		return err
	}
}

// Tabs implements browser.Session.
func (s *session) Tabs(context.Context) ([]browser.Tab, error) {
	s.client.mu.Lock()
	defer s.client.mu.Unlock()
	if s.err != nil {
		return nil, s.err
	}
	tabs := make([]browser.Tab, len(s.tabs))
	for i, t := range s.tabs {
		tabs[i] = t
	}
	return tabs, nil
}

// Close implements browser.Session. The context goes even if ctx has ended.
func (s *session) Close(ctx context.Context) error {
	r := s.dispose()
	if r == nil {
		return nil
	}
	if err := r.wait(ctx, nil); !errors.Is(err, browser.ErrCrashed) {
		return err
	}
	return nil
}

// dispose returns nil if the session has ended already.
func (s *session) dispose() *reply {
	s.client.mu.Lock()
	defer s.client.mu.Unlock()
	if s.err != nil {
		return nil
	}
	if s.id == "" {
		return s.leaveProfile()
	}
	s.end(browser.ErrClosed)
	return send(s.client.root, target.DisposeBrowserContext, target.DisposeBrowserContextParams{BrowserContextID: s.id})
}

func (s *session) end(err error) {
	s.err = err
	delete(s.client.sessions, s.id)
	for _, t := range slices.Clone(s.tabs) {
		t.remove(err)
	}
}

// check returns why the session has ended, if it has.
func (s *session) check() error {
	s.client.mu.Lock()
	defer s.client.mu.Unlock()
	return s.err
}
