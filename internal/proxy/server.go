package proxy

import (
	"context"
	"errors"
)

// Server is a running proxy.
type Server struct{}

// Start listens on loopback until Close.
func Start(context.Context, Config) (*Server, error) {
	return nil, errors.New("the proxy is not built yet")
}

// StandIn runs this process as a browser's driver, if Env put it in that place.
func StandIn(context.Context, []string) (code int, was bool) { return 0, false }

// URL is the WebDriver endpoint.
func (s *Server) URL() string { return "" }

// Env returns NAME=VALUE entries to append to a suite's environment, so that its drivers go through the proxy.
func (s *Server) Env() []string { return nil }

// Sessions counts the browser sessions that were opened.
func (s *Server) Sessions() int { return 0 }

// Heals lists the heals so far, in a stable order.
func (s *Server) Heals() []Heal { return nil }

// Refusals lists the locators that seemed broken and were never healed or found.
func (s *Server) Refusals() []Refusal { return nil }

// Commit ends a run. What a green one saw, with its misses, becomes history.
func (s *Server) Commit(green bool) error { return nil }

// Close stops the proxy and the drivers that it started.
func (s *Server) Close() error { return nil }
