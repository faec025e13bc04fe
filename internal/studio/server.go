package studio

import (
	"crypto/rand"
	"crypto/subtle"
	_ "embed"
	"fmt"
	"html/template"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/darn/darn/internal/report/html"
)

//go:generate go run ./bundle

var (
	//go:embed web/page.html.tmpl
	markup string
	//go:embed web/studio.css
	style string
	//go:embed dist/studio.js
	script string
)

var pageTemplate = sync.OnceValue(func() *template.Template { return template.Must(template.New("page").Parse(markup)) })

func newToken() string { return strings.ToLower(rand.Text()) }

// URL is the address to open, for a studio that listens at an address of this machine.
func (s *Studio) URL(listening net.Addr) string {
	return fmt.Sprintf("http://%s/?token=%s", listening, s.token)
}

// ServeHTTP serves the page, and the socket through which it does everything.
func (s *Studio) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	for name, value := range map[string]string{"Cache-Control": "no-store", "Referrer-Policy": "no-referrer", "X-Content-Type-Options": "nosniff"} {
		w.Header().Set(name, value)
	}
	switch why := s.refusal(r); {
	case why != "":
		http.Error(w, why, http.StatusForbidden)
	case r.Method != http.MethodGet:
		http.Error(w, "The studio takes only GET.", http.StatusMethodNotAllowed)
	case r.URL.Path == "/":
		servePage(w)
	case r.URL.Path == "/socket":
		s.serveSocket(w, r)
	default:
		http.NotFound(w, r)
	}
}

// refusal says why a request may not be served, or returns "". Any port is accepted, since it may be a forwarded one.
// The token is in the URL and not in a cookie, because browsers send cookies to every port of a host, including the
// app's.
func (s *Studio) refusal(r *http.Request) string {
	host, origin := (&url.URL{Host: r.Host}).Hostname(), r.Header.Get("Origin")
	switch {
	case !slices.Contains([]string{"localhost", "127.0.0.1", "::1"}, strings.ToLower(host)):
		return "The studio answers only at localhost and 127.0.0.1."
	case origin != "http://"+r.Host && (origin != "" || r.URL.Path == "/socket"):
		return "The studio answers only its own page."
	case subtle.ConstantTimeCompare([]byte(r.URL.Query().Get("token")), []byte(s.token)) != 1:
		return "Open the whole address that darn studio printed, with its token. Each start has a new one."
	}
	return ""
}

func servePage(w http.ResponseWriter) {
	nonce := newToken()
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", fmt.Sprintf("default-src 'none'; img-src data: blob:; connect-src 'self'; style-src 'nonce-%s'; "+
		"script-src 'nonce-%[1]s'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'", nonce))
	// The casts are of darn's own embedded files. An error means that the page has gone.
	_ = pageTemplate().Execute(w, map[string]any{"Nonce": nonce, "Style": template.CSS(html.Theme + style), "Script": template.JS(script)})
}
