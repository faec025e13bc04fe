package conformance_test

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strings"
	"sync"
	"time"
)

type route struct {
	Body    string
	Status  int
	Delay   float64
	Linger  float64
	Headers map[string]any
}

// The handlers leave the markup once it is parsed, so that they give the finder no hints.
const prelude = `<!doctype html><script>
function hit(name) { const r = new XMLHttpRequest(); r.open('POST', '/__hit', false); r.send(name) }
function ask(path, what) { const r = new XMLHttpRequest(); r.open('POST', path, false); r.send(JSON.stringify(what)); return r.responseText }
function mail(to, subject, body, kind) { ask('/__mail.json', { to, subject, body, kind }) }
function isCode(key, code) { return ask('/__code.json', { key, code }) === 'true' }
function say(text) { document.body.appendChild(document.createElement('p')).textContent = text }
addEventListener('DOMContentLoaded', () => document.querySelectorAll('*').forEach(el => {
  for (const on of el.getAttributeNames().filter(a => a.startsWith('on'))) {
    const handler = el[on]; el.removeAttribute(on); el[on] = handler
  }
}))
</script>`

var contentTypes = map[string]string{".json": "application/json", ".js": "text/javascript", ".csv": "text/csv", ".css": "text/css", ".svg": "image/svg+xml"}

// A site serves a visit's pages, and keeps what they report.
type site struct {
	*httptest.Server
	mu    sync.Mutex
	visit visit
	hits  []string
	// smtpPort is where its emails go.
	smtpPort string
}

func serve(v visit) *site {
	s := &site{visit: v}
	s.Server = httptest.NewServer(s)
	return s
}

// show changes to another visit's pages, with nothing reported yet.
func (s *site) show(v visit) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.visit, s.hits = v, nil
}

func (s *site) reported() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.hits)
}

func (s *site) reply(r *http.Request) route {
	sent, _ := io.ReadAll(r.Body)
	s.mu.Lock()
	defer s.mu.Unlock()
	if reply, known := s.visit.Routes[r.URL.Path]; known {
		return reply
	}
	switch r.URL.Path {
	case "/":
		return route{Body: s.visit.Page}
	case "/__hit":
		s.hits = append(s.hits, string(sent))
		return route{}
	case "/__mail.json":
		return s.sendEmail(sent)
	case "/__code.json":
		return judgeCode(sent)
	case "/favicon.ico":
		return route{}
	}
	return route{Status: http.StatusNotFound, Body: "Not found"}
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	reply := s.reply(r)
	holdUp(r, reply.Delay)
	kind := cmp.Or(contentTypes[path.Ext(r.URL.Path)], "text/html")
	body := strings.ReplaceAll(reply.Body, "%OTHER%", "http://"+strings.Replace(r.Host, "127.0.0.1", "localhost", 1))
	if kind == "text/html" && body != "" {
		body = prelude + body
	}
	w.Header().Set("Content-Type", kind+"; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	for name, value := range reply.Headers {
		w.Header().Set(name, fmt.Sprint(value))
	}
	w.WriteHeader(cmp.Or(reply.Status, http.StatusOK))
	_, _ = io.WriteString(w, body)
	if reply.Linger > 0 {
		_ = http.NewResponseController(w).Flush()
		holdUp(r, reply.Linger)
		_, _ = io.WriteString(w, "\n")
	}
}

// holdUp waits for some seconds, or until the browser gives up on the request.
func holdUp(r *http.Request, seconds float64) {
	select {
	case <-time.After(time.Duration(seconds * float64(time.Second))):
	case <-r.Context().Done():
	}
}
