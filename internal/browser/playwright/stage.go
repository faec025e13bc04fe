package playwright

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	pw "github.com/mxschmitt/playwright-go"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/browser/script"
)

var _ browser.Stage = (*session)(nil)

// Route implements browser.Stage. Playwright answers preflights itself, and lets other origins read a reply.
func (s *session) Route(ctx context.Context, decide func(browser.Request) browser.Fate) error {
	return do(ctx, func() error {
		return s.context.Route("**/*", func(route pw.Route) {
			request := route.Request()
			fate := decide(browser.Request{Kind: requestKinds[request.ResourceType()], Method: request.Method(), URL: request.URL()})
			// This fails only if the request has been cancelled meanwhile.
			time.AfterFunc(fate.Delay, func() { _ = settle(route, fate) })
		})
	})
}

func settle(route pw.Route, fate browser.Fate) error {
	switch reply := fate.Reply; {
	case fate.Fail:
		return route.Abort()
	case reply != nil:
		return route.Fulfill(pw.RouteFulfillOptions{Status: &reply.Status, Headers: maps.Clone(reply.Headers), Body: []byte(reply.Body)})
	}
	return route.Continue()
}

// Emulate implements browser.Stage. Playwright takes a device only for a new context, so that is left out.
func (s *session) Emulate(ctx context.Context, now browser.Emulation) error {
	s.mu.Lock()
	was := s.emulation
	s.emulation = now
	s.mu.Unlock()
	return do(ctx, func() (err error) {
		if at := now.Location; at != was.Location {
			err = s.context.SetGeolocation(&pw.Geolocation{Latitude: at.Latitude, Longitude: at.Longitude})
		}
		if now.Offline != was.Offline {
			err = errors.Join(err, s.context.SetOffline(now.Offline))
		}
		for _, page := range s.context.Pages() {
			err = errors.Join(err, emulateIn(page, now))
		}
		return err
	})
}

// emulateIn sets what Playwright keeps for each page.
func emulateIn(page pw.Page, e browser.Emulation) error {
	media := pw.PageEmulateMediaOptions{ColorScheme: (*pw.ColorScheme)(optional(e.ColorScheme))}
	if e.ReducedMotion {
		media.ReducedMotion = pw.ReducedMotionReduce
	}
	if err := cmp.Or(page.SetViewportSize(e.Width, e.Height), page.EmulateMedia(media)); !errors.Is(err, pw.ErrTargetClosed) {
		return err
	}
	return nil
}

// Permit implements browser.Stage. Playwright denies whatever it has not granted.
func (s *session) Permit(ctx context.Context, name string, granted bool) error {
	if s.granted = slices.DeleteFunc(s.granted, func(other string) bool { return other == name }); granted {
		s.granted = append(s.granted, name)
	}
	all := append([]string{}, s.granted...)
	err := do(ctx, func() error { return cmp.Or(s.context.ClearPermissions(), s.context.GrantPermissions(all)) })
	if err != nil || name != "notifications" {
		return err
	}
	return s.Inject(ctx, script.Notifications(granted))
}

// Inject implements browser.Stage.
func (s *session) Inject(ctx context.Context, source string) error {
	return do(ctx, func() error {
		err := s.context.AddInitScript(pw.Script{Content: &source})
		for _, page := range s.context.Pages() {
			for _, f := range page.Frames() {
				// A frame with no address yet cannot run a script, and one that is leaving gets it in its next document.
				if f.URL() != "" {
					_, _ = f.Evaluate("() => {" + source + "\n}")
				}
			}
		}
		return err
	})
}

// Evaluate implements browser.Evaluator.
func (t *tab) Evaluate(ctx context.Context, expression string) (string, error) {
	main := &frame{tab: t, frame: t.page.MainFrame()}
	value, err := inDocument(ctx, main, func() (any, error) { return main.frame.Evaluate(expression) })
	text, _ := value.(string)
	return text, err
}
