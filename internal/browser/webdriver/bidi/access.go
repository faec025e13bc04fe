package bidi

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/darn/darn/internal/browser"
)

type header struct {
	Name  string     `json:"name"`
	Value bytesValue `json:"value"`
}

// startIntercepting has the browser pause the requests that need headers or credentials. In Firefox it always takes
// authentication challenges, which would otherwise wait for a person.
func (s *session) startIntercepting(ctx context.Context) error {
	phases := []string{"authRequired"}
	if len(s.access.Headers) > 0 {
		phases = append(phases, "beforeRequestSent")
	} else if s.access.Login == nil && s.access.ProxyLogin == nil && s.browser.wire.Browser != "firefox" {
		return nil // Chromium would pause every request for it.
	}
	var added struct{ Intercept string }
	if err := s.browser.call(ctx, "network.addIntercept", object{"phases": phases}, &added); err != nil {
		return fmt.Errorf("prepare to add credentials and headers: %w", err)
	}
	s.intercept = added.Intercept
	return nil
}

// unblock lets a paused request go on. Only the app's origin gets its secrets.
func (s *session) unblock(name string, e *event) {
	params := object{"request": e.Request.ID}
	ours := browser.OriginOf(e.Request.URL) == s.access.Origin
	if name == "beforeRequestSent" {
		headers := slices.DeleteFunc(e.Request.Headers, func(h header) bool {
			value, replaced := s.access.Headers[http.CanonicalHeaderKey(h.Name)]
			// Firefox carries added headers along a redirect, even to another origin.
			return replaced && (ours || h.Value.Value == value)
		})
		if ours {
			for name, value := range s.access.Headers {
				headers = append(headers, header{name, bytesValue{"string", value}})
			}
		}
		if ours || len(headers) != len(e.Request.Headers) {
			params["headers"] = headers
		}
		go s.sendAndForget("network.continueRequest", params)
		return
	}
	login := s.access.ProxyLogin
	if e.Response.Status != http.StatusProxyAuthRequired {
		if login = nil; ours {
			login = s.access.Login
		}
	}
	params["action"] = "cancel"
	if key := fmt.Sprint(e.Response.Status, e.Request.ID); login != nil && !s.answered[key] {
		s.answered[key] = true
		password, _ := login.Password()
		params["action"], params["credentials"] = "provideCredentials", object{"type": "password", "username": login.Username(), "password": password}
	}
	go s.sendAndForget("network.continueWithAuth", params)
}
