package proxy

import (
	"bytes"
	"encoding/json"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"regexp"
	"strings"
)

// front handles the requests to one port of the proxy. target is the driver behind that port, or nil if the proxy
// starts one for each session.
type front struct {
	*Server
	target *url.URL
}

var (
	sessionPath = regexp.MustCompile(`^/session/([^/]+)(/.*)?$`)
	findPath    = regexp.MustCompile(`^(?:/(element|shadow)/([^/]+))?/(elements?)$`)
)

func (f *front) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if why := refusedRequest(r); why != "" {
		failure(http.StatusForbidden, "unknown error", "darn refuses this request: "+why).write(w)
		return
	}
	if rest, ok := strings.CutPrefix(r.URL.Path, "/wd/hub"); ok && (rest == "" || rest[0] == '/') {
		r.URL.Path, r.URL.RawPath = rest, strings.TrimPrefix(r.URL.RawPath, "/wd/hub")
	}
	path, post := strings.TrimRight(r.URL.Path, "/"), r.Method == http.MethodPost
	parts := sessionPath.FindStringSubmatch(path)
	switch {
	case post && path == attachPath:
		f.attach(w, r)
	case post && path == libraryPath:
		f.findForLibrary(r).write(w)
	case post && path == "/session":
		f.open(r).write(w)
	case parts != nil:
		f.command(w, r, parts[1], parts[2])
	case f.target != nil:
		f.pass(w, r, f.target)
	case path == "/status":
		success(map[string]any{"ready": true, "message": "darn starts a local driver for each session"}).write(w)
	default:
		failure(http.StatusNotFound, "unknown command", "darn has no upstream to pass "+r.Method+" "+path+" to").write(w)
	}
}

// refusedRequest says why a request seems to come from a web page, or returns "". Those are refused, because any
// page can reach loopback, and whoever drives a browser can read files through it.
func refusedRequest(r *http.Request) string {
	origin := r.Header.Get("Origin")
	switch {
	case !isLoopback(r.Host):
		return "its Host is not a loopback address"
	// Node's fetch sends Sec-Fetch-Mode too. Only browsers send these.
	case r.Header.Get("Sec-Fetch-Site") != "" || r.Header.Get("Sec-Fetch-Dest") != "":
		return "a browser made it"
	// WebSocket libraries name the server itself as their origin, and it serves no page.
	case origin != "" && (r.Header.Get("Upgrade") == "" || origin != "http://"+r.Host):
		return "it has an Origin, so a web page made it"
	}
	return ""
}

func isLoopback(address string) bool {
	host := (&url.URL{Host: address}).Hostname()
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}

// pass streams a request and its answer, or joins a WebSocket.
func (f *front) pass(w http.ResponseWriter, r *http.Request, upstream *url.URL) {
	relay := httputil.ReverseProxy{
		Transport: f.wire, ErrorLog: log.New(io.Discard, "", 0),
		Rewrite: func(p *httputil.ProxyRequest) {
			p.SetURL(upstream)
			p.Out.Header.Del("Origin")
			authorize(p.Out, upstream)
		},
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, err error) { f.unreachable(upstream, err).write(w) },
	}
	relay.ServeHTTP(w, r)
}

func (f *front) open(r *http.Request) reply {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return failure(http.StatusBadRequest, "invalid argument", err.Error())
	}
	upstream := f.target
	var own *driver
	if f.needsDriver(body) {
		if own, body, err = f.startDriver(r.Context(), body); err != nil {
			f.warn(err.Error())
			return failure(http.StatusInternalServerError, "session not created", "darn: "+err.Error())
		}
		upstream = own.url
	}
	answer := f.send(r.Context(), upstream, http.MethodPost, "/session", r.Header, body)
	var created struct {
		ID           string `json:"sessionId"`
		Capabilities struct{ Timeouts timeouts }
	}
	if answer.decode(&created) != nil || created.ID == "" {
		if own != nil {
			own.stop()
		}
		return answer
	}
	opened := newSession(f.Server, created.ID, upstream)
	opened.driver = own
	opened.noteTimeouts(created.Capabilities.Timeouts)
	f.mu.Lock()
	defer f.mu.Unlock()
	f.sessions[created.ID] = opened
	f.opened++
	return answer
}

func (f *front) command(w http.ResponseWriter, r *http.Request, id, path string) {
	s := f.session(id, f.target)
	switch {
	case s == nil:
		failure(http.StatusNotFound, "invalid session id", "darn knows no session "+id).write(w)
		return
	case r.Method == http.MethodDelete && path == "":
		answer := f.send(r.Context(), s.upstream, r.Method, "/session/"+id, r.Header, nil)
		f.end(s)
		answer.write(w)
		return
	// Java's client offers an upgrade to HTTP/2 with every ordinary command.
	case f.config.Mode == Off || strings.EqualFold(r.Header.Get("Upgrade"), "websocket"):
		f.pass(w, r, s.upstream)
		return
	}
	body, err := io.ReadAll(r.Body)
	if err != nil {
		failure(http.StatusBadRequest, "invalid argument", err.Error()).write(w)
		return
	}
	if answer, answered := s.intercept(r, path, body); answered {
		answer.write(w)
		return
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	f.pass(w, r, s.upstream)
}

// intercept answers the commands that find elements, and takes note of the others.
func (s *session) intercept(r *http.Request, path string, body []byte) (reply, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.header = r.Header.Clone()
	var wire Locator
	if parts := findPath.FindStringSubmatch(path); parts != nil && r.Method == http.MethodPost && json.Unmarshal(body, &wire) == nil {
		f := s.newFind(wire, parts[1], parts[2])
		f.path, f.body = path, body
		if parts[3] == "elements" {
			return f.all(r.Context()), true
		}
		return f.one(r.Context()), true
	}
	return s.note(r.Context(), r.Method, path, body)
}
