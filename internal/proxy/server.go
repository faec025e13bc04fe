package proxy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/secret"
	"github.com/darn/darn/internal/settings"
)

// Server is a running proxy.
type Server struct {
	config   Config
	env      settings.Env
	upstream *url.URL
	url      string
	front    *http.Server
	wire     *http.Transport
	ledger   *ledger
	stop     func() bool
	closing  sync.Once

	mu       sync.Mutex
	sessions map[string]*session
	opened   int
	warned   map[string]bool
	// standIns is the folder of the programs that Env puts on PATH.
	standIns string
}

// Start listens on loopback until Close, or until ctx ends.
func Start(ctx context.Context, config Config) (*Server, error) {
	config.Mode = cmp.Or(config.Mode, Healing)
	if !slices.Contains([]Mode{Healing, ReportOnly, Learn, Off}, config.Mode) {
		return nil, &plan.InputError{Message: fmt.Sprintf("the proxy has no mode %q", config.Mode), Hint: "Use heal, report-only, learn or off."}
	}
	if config.Redactor == nil {
		config.Redactor = &secret.Redactor{}
	}
	if config.Environ == nil {
		config.Environ = os.Environ()
	}
	s := &Server{config: config, env: settings.NewEnv(config.Environ), sessions: map[string]*session{}, warned: map[string]bool{}}
	if config.Upstream != "" {
		var err error
		if s.upstream, err = s.parseUpstream(config.Upstream); err != nil {
			return nil, err
		}
	}
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(config.Port)))
	if err != nil {
		return nil, fmt.Errorf("the proxy cannot listen on port %d: %w", config.Port, err)
	}
	s.url = "http://" + listener.Addr().String()
	if s.upstream != nil && isLoopback(s.upstream.Host) && strings.HasSuffix(s.url, ":"+s.upstream.Port()) {
		_ = listener.Close()
		return nil, &plan.InputError{Message: "the upstream is the proxy's own address", Hint: "Give the proxy another --port."}
	}
	s.wire = &http.Transport{Proxy: http.ProxyFromEnvironment, MaxIdleConnsPerHost: 64, IdleConnTimeout: 20 * time.Second, DisableCompression: true}
	s.ledger = newLedger(config, s.warn)
	s.front = s.serve(listener, s.upstream)
	s.stop = context.AfterFunc(ctx, func() { _ = s.shut() })
	return s, nil
}

func (s *Server) parseUpstream(text string) (*url.URL, error) {
	upstream, err := url.Parse(text)
	if err != nil || upstream.Hostname() == "" || upstream.Scheme != "http" && upstream.Scheme != "https" {
		return nil, &plan.InputError{Message: "the upstream must be the URL of a driver or a Grid", Hint: "For example: --upstream http://localhost:4444"}
	}
	if password, ok := upstream.User.Password(); ok {
		s.config.Redactor.Add(password)
	}
	upstream.Path, upstream.RawPath = strings.TrimRight(upstream.Path, "/"), ""
	return upstream, nil
}

// serve answers on a listener. New sessions go to upstream, or if it is nil to drivers of the proxy's own.
func (s *Server) serve(listener net.Listener, upstream *url.URL) *http.Server {
	server := &http.Server{Handler: &front{Server: s, target: upstream}, ReadHeaderTimeout: time.Minute, ErrorLog: log.New(io.Discard, "", 0)}
	go func() { _ = server.Serve(listener) }()
	return server
}

// URL is the WebDriver endpoint.
func (s *Server) URL() string { return s.url }

// Sessions counts the browser sessions that were opened.
func (s *Server) Sessions() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.opened
}

// Heals lists the heals of this run, in a stable order.
func (s *Server) Heals() []Heal { return s.ledger.listHeals() }

// Refusals lists the locators that seemed broken in this run, and were never healed or found.
// Read them once the suite has ended, since a wait that is still open counts as a miss.
func (s *Server) Refusals() []Refusal {
	s.flush()
	return s.ledger.listRefusals()
}

// Searches lists the locators of this run in plain form, each with whether it ever matched without healing.
func (s *Server) Searches() map[Locator]bool {
	s.flush()
	return s.ledger.listSearches()
}

// Accepted lists the codes of Config.Accept that named a candidate in this run.
func (s *Server) Accepted() []string {
	s.ledger.mu.Lock()
	defer s.ledger.mu.Unlock()
	return slices.Clone(s.ledger.accepted)
}

func (s *Server) flush() {
	for _, open := range s.openSessions() {
		open.flush()
	}
}

// Commit ends a run. What a green one saw, with its misses, becomes history. Either
// way the next run starts with no heals or refusals, so read those first.
func (s *Server) Commit(green bool) error {
	s.flush()
	defer s.ledger.newRun()
	if !green {
		return nil
	}
	return s.ledger.commit(true)
}

// Close stops the proxy and the drivers that it started.
func (s *Server) Close() error {
	s.stop()
	return s.shut()
}

func (s *Server) shut() (err error) {
	s.closing.Do(func() {
		err = s.front.Close()
		var ending sync.WaitGroup
		for _, open := range s.openSessions() {
			ending.Go(func() { s.end(open) })
		}
		ending.Wait()
		s.wire.CloseIdleConnections()
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.standIns != "" {
			err = errors.Join(err, os.RemoveAll(s.standIns))
		}
	})
	return err
}

func (s *Server) openSessions() (open []*session) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, session := range s.sessions {
		open = append(open, session)
	}
	return open
}

// session returns the session with an id. One that was not opened through the proxy is adopted, if there is an
// upstream that may know it.
func (s *Server) session(id string, upstream *url.URL) *session {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.sessions[id] == nil && upstream != nil {
		s.sessions[id] = newSession(s, id, upstream)
	}
	return s.sessions[id]
}

func (s *Server) end(ended *session) {
	s.mu.Lock()
	delete(s.sessions, ended.id)
	s.mu.Unlock()
	if ended.driver != nil {
		ended.driver.stop()
	}
	ended.flush()
	if s.config.Continuous {
		if err := s.ledger.commit(s.config.Mode == Learn); err != nil {
			s.warn(err.Error())
		}
	}
}

func (s *Server) warn(message string) {
	message = s.config.Redactor.Redact(message)
	s.mu.Lock()
	again := s.warned[message]
	s.warned[message] = true
	s.mu.Unlock()
	if !again && s.config.Warn != nil {
		s.config.Warn(message)
	}
}

func (s *Server) heals() bool { return s.config.Mode == Healing || s.config.Mode == ReportOnly }

func (s *Server) ignores(wire Locator) bool {
	return slices.ContainsFunc(s.config.Ignore, func(l Locator) bool { return l.covers(wire) })
}
