package bidi

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/darn/darn/internal/browser"
)

// stage is what a test has set up in a session.
type stage struct {
	decide atomic.Pointer[func(browser.Request) browser.Fate]
	// undo reverses the settings that belong to the whole browser, and would otherwise reach its next session.
	undo []func(context.Context) error
}

var _ browser.Stage = (*session)(nil)

// Route implements browser.Stage.
func (s *session) Route(ctx context.Context, decide func(browser.Request) browser.Fate) error {
	s.stage.decide.Store(&decide)
	caching := func(ctx context.Context, how string) error {
		return s.browser.call(ctx, "network.setCacheBehavior", object{"cacheBehavior": how}, nil)
	}
	s.stage.undo = append(s.stage.undo, func(ctx context.Context) error { return caching(ctx, "default") })
	if err := caching(ctx, "bypass"); err != nil || len(s.access.Headers) > 0 {
		return err
	}
	return s.addUntilClose(ctx, "network.addIntercept", object{"phases": []string{"beforeRequestSent"}}, "network.removeIntercept", "intercept")
}

// addUntilClose sends the command add, and arranges for Close to send remove with the id that add returned under key.
func (s *session) addUntilClose(ctx context.Context, add string, params object, remove, key string) error {
	var added object
	if err := s.browser.call(ctx, add, params, &added); err != nil {
		return err
	}
	s.stage.undo = append(s.stage.undo, func(ctx context.Context) error { return s.browser.call(ctx, remove, object{key: added[key]}, nil) })
	return nil
}

// route delays, mocks, fails or continues a paused request, as the function given to Route decides.
func (s *session) route(name string, e *event) {
	decide := s.stage.decide.Load()
	if decide == nil || name != "beforeRequestSent" {
		s.unblock(name, e)
		return
	}
	sent := http.Header{}
	for _, h := range e.Request.Headers {
		sent.Add(h.Name, h.Value.Value)
	}
	address, _, _ := strings.Cut(e.Request.URL, "#")
	request := browser.Request{Kind: requestKinds[e.Request.Destination], Method: e.Request.Method, URL: address}
	if asked := sent.Get("Access-Control-Request-Method"); asked != "" {
		request.Kind, request.Method = browser.Preflight, asked
	}
	fate, paused := (*decide)(request), *e
	time.AfterFunc(fate.Delay, func() {
		switch {
		case fate.Fail:
			s.sendAndForget("network.failRequest", object{"request": paused.Request.ID})
		case fate.Reply != nil:
			s.provide(paused.Request.ID, fate.Reply.To(sent))
		default:
			s.unblock(name, &paused)
		}
	})
}

func (s *session) provide(request string, reply browser.Reply) {
	var headers []header
	for name, value := range reply.Headers {
		headers = append(headers, header{name, bytesValue{"string", value}})
	}
	s.sendAndForget("network.provideResponse", object{
		"request": request, "statusCode": reply.Status, "reasonPhrase": cmp.Or(http.StatusText(reply.Status), "Mocked"), "headers": headers,
		"body": bytesValue{"base64", base64.StdEncoding.EncodeToString([]byte(reply.Body))},
	})
}

// Emulate implements browser.Stage, for the size alone.
func (s *session) Emulate(ctx context.Context, now browser.Emulation) error {
	rest := s.options.Emulation()
	if rest.Width, rest.Height = now.Width, now.Height; rest != now {
		return browser.ErrUnsupported
	}
	s.browser.fitWindow(ctx, now.Width, now.Height)
	return s.configure(ctx, "the window's size", "browsingContext.setViewport", "viewport", object{"width": now.Width, "height": now.Height})
}

// Permit implements browser.Stage. WebDriver sets a permission for one origin at a time, and a test may not know them all.
func (s *session) Permit(context.Context, string, bool) error { return browser.ErrUnsupported }

// Inject implements browser.Stage.
func (s *session) Inject(ctx context.Context, source string) error {
	params := object{"functionDeclaration": "() => {" + source + "\n}", "userContexts": []string{s.id}}
	if err := s.addUntilClose(ctx, "script.addPreloadScript", params, "script.removePreloadScript", "script"); err != nil {
		return err
	}
	tabs, err := s.Tabs(ctx)
	for _, t := range tabs {
		frames, _ := t.Frames(ctx) // a tab that has closed has none
		for _, one := range frames {
			if f, ok := one.(*frame); ok {
				if _, failed := f.inPage(ctx, source); !errors.Is(failed, browser.ErrStale) && !errors.Is(failed, browser.ErrClosed) {
					err = cmp.Or(err, failed)
				}
			}
		}
	}
	return err
}

// inPage awaits an expression where the page's globals are.
func (f *frame) inPage(ctx context.Context, expression string) (string, error) {
	var reply struct {
		Result           struct{ Value any }
		ExceptionDetails *struct{ Text string }
	}
	err := f.command(ctx, "script.evaluate", object{"expression": expression, "awaitPromise": true, "target": object{"context": f.id}}, &reply)
	if err == nil && reply.ExceptionDetails != nil {
		err = fmt.Errorf("run a script in the page: %s", reply.ExceptionDetails.Text)
	}
	text, _ := reply.Result.Value.(string)
	return text, err
}

// Evaluate implements browser.Evaluator.
func (t *tab) Evaluate(ctx context.Context, expression string) (string, error) {
	return (&frame{tab: t, id: t.id}).inPage(ctx, expression)
}
