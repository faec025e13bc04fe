package cdp

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/browser/script"
)

// stage is what a test has set up in a session: request mocks, emulation and injected scripts. Each new host is given
// all of it.
type stage struct {
	decide    func(browser.Request) browser.Fate
	emulation browser.Emulation
	scripts   []string
	// permitted is true once a permission is set, which the user's own profile must not keep.
	permitted bool
}

var _ browser.Stage = (*session)(nil)

// BorrowsProfile implements browser.Borrower.
func (d *Driver) BorrowsProfile() bool { return d.config.OwnProfile || d.config.UserDataDir != "" }

// restage calls change, and then tell for each of the session's hosts, to send it the change. A host that goes away
// meanwhile is no error.
func (s *session) restage(ctx context.Context, change func(), tell func(*host) []*reply) error {
	s.client.mu.Lock()
	change()
	var replies []*reply
	for _, h := range s.client.hosts {
		if h.tab.session == s && h.top != nil {
			replies = append(replies, tell(h)...)
		}
	}
	s.client.mu.Unlock()
	for _, r := range replies {
		if err := markStale(r.wait(ctx, nil)); err != nil && !errors.Is(err, browser.ErrStale) && !errors.Is(err, browser.ErrClosed) {
			return err
		}
	}
	return s.check()
}

// Route implements browser.Stage.
func (s *session) Route(ctx context.Context, decide func(browser.Request) browser.Fate) error {
	return s.restage(ctx, func() { s.stage.decide = decide }, (*host).intercept)
}

// Emulate implements browser.Stage.
func (s *session) Emulate(ctx context.Context, now browser.Emulation) error {
	var was browser.Emulation
	return s.restage(ctx, func() { was, s.stage.emulation = s.stage.emulation, now }, func(h *host) []*reply { return h.emulateSince(was) })
}

// Inject implements browser.Stage.
func (s *session) Inject(ctx context.Context, source string) error {
	return s.restage(ctx, func() { s.stage.scripts = append(s.stage.scripts, source) }, func(h *host) []*reply { return []*reply{h.inject(source)} })
}

func (h *host) inject(source string) *reply {
	return send(h, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: source, RunImmediately: new(true)})
}

// Permit implements browser.Stage.
func (s *session) Permit(ctx context.Context, name string, granted bool) error {
	s.client.mu.Lock()
	s.stage.permitted = true
	s.client.mu.Unlock()
	setting := cdpbrowser.PermissionSettingDenied
	if granted {
		setting = cdpbrowser.PermissionSettingGranted
	}
	_, err := call(ctx, s.client.root, cdpbrowser.SetPermission, cdpbrowser.SetPermissionParams{
		Permission: &cdpbrowser.PermissionDescriptor{Name: name}, Setting: setting, BrowserContextID: s.id,
	})
	if err != nil || name != "notifications" {
		return err
	}
	return s.Inject(ctx, script.Notifications(granted))
}

// emulateSince sends what differs between the session's emulation and the one that the host has.
func (h *host) emulateSince(was browser.Emulation) (replies []*reply) {
	now, locale := h.tab.session.stage.emulation, h.tab.session.options.Locale
	isNew := was == browser.Emulation{}
	if h.top == h.tab.main && (now.Width != was.Width || now.Height != was.Height || now.Scale != was.Scale || now.Mobile != was.Mobile) {
		width, height := int64(now.Width), int64(now.Height)
		replies = append(replies, send(h, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{
			Width: width, Height: height, ScreenWidth: width, ScreenHeight: height, DeviceScaleFactor: now.Scale, Mobile: now.Mobile,
		}))
	}
	if now.Mobile != was.Mobile {
		replies = append(replies, send(h, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: now.Mobile, MaxTouchPoints: 5}))
	}
	if now.UserAgent != was.UserAgent || isNew && locale != "" {
		replies = append(replies, send(h, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{UserAgent: now.UserAgent, AcceptLanguage: locale}))
	}
	if now.ColorScheme != was.ColorScheme || now.ReducedMotion != was.ReducedMotion {
		features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: now.ColorScheme}}
		if now.ReducedMotion {
			features = append(features, &emulation.MediaFeature{Name: "prefers-reduced-motion", Value: "reduce"})
		}
		replies = append(replies, send(h, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features}))
	}
	if at := now.Location; at != was.Location && at != nil {
		replies = append(replies, send(h, emulation.SetGeolocationOverride, emulation.SetGeolocationOverrideParams{Latitude: &at.Latitude, Longitude: &at.Longitude, Accuracy: new(10.0)}))
	}
	if now.Offline != was.Offline {
		// This command is deprecated, but only the newest browsers have its replacements.
		replies = append(replies, h.send("Network.emulateNetworkConditions", network.OverrideNetworkStateParams{Offline: now.Offline, DownloadThroughput: -1, UploadThroughput: -1}, nil))
	}
	return replies
}

// route asks the test's mocks what to do with a paused request: fail it, answer it or send it on, perhaps after a
// delay.
func (h *host) route(e *pausedEvent) {
	decide := h.tab.session.stage.decide
	if decide == nil {
		h.sendOn(e)
		return
	}
	request := browser.Request{Kind: requestKinds[e.Type], Method: e.Request.Method, URL: e.Request.URL}
	if asked := e.Request.Headers["Access-Control-Request-Method"]; asked != "" && request.Method == http.MethodOptions {
		request.Kind, request.Method = browser.Preflight, asked
	}
	fate := decide(request)
	settle := func() {
		switch {
		case fate.Fail:
			reason := network.ErrorReasonFailed
			if h.tab.session.stage.emulation.Offline {
				reason = network.ErrorReasonInternetDisconnected
			}
			send(h, fetch.FailRequest, fetch.FailRequestParams{RequestID: e.ID, ErrorReason: reason})
		case fate.Reply != nil:
			h.fulfil(e, fate.Reply)
		default:
			h.sendOn(e)
		}
	}
	if fate.Delay == 0 {
		settle()
		return
	}
	time.AfterFunc(fate.Delay, func() {
		h.client.mu.Lock()
		defer h.client.mu.Unlock()
		settle()
	})
}

// Evaluate implements browser.Evaluator.
func (t *tab) Evaluate(ctx context.Context, expression string) (string, error) {
	var e evaluation
	r := send(t.host, runtime.Evaluate, runtime.EvaluateParams{Expression: expression, AwaitPromise: new(true), AllowUnsafeEvalBlockedByCSP: new(true)})
	if err := t.main.wait(ctx, world{}, r, &e); err != nil {
		return "", err
	}
	if e.Exception != nil {
		return "", fmt.Errorf("run a script in the page: %s", e.Exception.Thrown)
	}
	return e.Result.String(), nil
}
