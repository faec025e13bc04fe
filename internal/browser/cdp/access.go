package cdp

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/fetch"

	"github.com/darn/darn/internal/browser"
)

// access is what a session needs to reach its app: a proxy, credentials and headers.
type access struct {
	// origin alone receives headers and login.
	origin     string
	headers    map[string]string
	login      *url.Userinfo
	proxy      string
	proxyLogin *url.Userinfo
	// answered holds the challenges that were given credentials, so that wrong ones are tried once.
	answered map[string]bool
}

var headerName = regexp.MustCompile("^[\\w!#$%&'*+.^`|~-]+$")

// newAccess quotes no value in its errors, since any may be a secret.
func newAccess(options browser.Options) (access, error) {
	a := access{origin: originOf(options.Origin), headers: map[string]string{}, answered: map[string]bool{}}
	for name, value := range options.Headers {
		if !headerName.MatchString(name) || strings.ContainsAny(value, "\r\n\x00") {
			return a, fmt.Errorf("the header %q has a character that HTTP does not allow", name)
		}
		a.headers[http.CanonicalHeaderKey(name)] = value
	}
	if options.BasicAuth != "" {
		user, password, ok := strings.Cut(options.BasicAuth, ":")
		if !ok {
			return a, errors.New("basic auth must have the form user:password")
		}
		a.login = url.UserPassword(user, password)
	}
	if a.origin == "" && (a.login != nil || len(a.headers) > 0) {
		return a, errors.New("basic auth and extra headers go to the app's origin only, so they need its URL")
	}
	if address := options.Proxy; address != "" {
		if !strings.Contains(address, "://") {
			address = "http://" + address
		}
		u, err := url.Parse(address)
		if err != nil || u.Hostname() == "" || !slices.Contains([]string{"http", "https", "socks4", "socks5"}, u.Scheme) {
			return a, errors.New("the proxy must be a URL such as http://host:3128")
		}
		a.proxy, a.proxyLogin = u.Scheme+"://"+u.Host, u.User
	}
	return a, nil
}

// originOf spells an origin as the browser does, or returns "" if address has none.
func originOf(address string) string {
	// Browsers allow characters in a path that url.Parse does not.
	scheme, rest, _ := strings.Cut(address, "://")
	if end := strings.IndexAny(rest, "/?#"); end >= 0 {
		rest = rest[:end]
	}
	u, err := url.Parse(scheme + "://" + rest)
	if err != nil || u.Host == "" {
		return ""
	}
	host := strings.ToLower(u.Host)
	switch u.Scheme {
	case "http":
		return "http://" + strings.TrimSuffix(host, ":80")
	case "https":
		return "https://" + strings.TrimSuffix(host, ":443")
	}
	return ""
}

func (a *access) intercepts() bool {
	return a.login != nil || a.proxyLogin != nil || len(a.headers) > 0
}

// intercept pauses the requests that need something added. The simpler
// Network.setExtraHTTPHeaders would send secrets to every origin.
func (h *host) intercept() []*reply {
	a := &h.tab.session.access
	if !a.intercepts() {
		return nil
	}
	pattern := a.origin + "/*"
	if a.proxyLogin != nil {
		pattern = "*"
	}
	return []*reply{send(h, fetch.Enable, fetch.EnableParams{
		Patterns: []*fetch.RequestPattern{{URLPattern: pattern}}, HandleAuthRequests: new(true),
	})}
}

type pausedEvent struct {
	ID      fetch.RequestID `json:"requestId"`
	Request struct {
		URL     string            `json:"url"`
		Headers map[string]string `json:"headers"`
	} `json:"request"`
	Challenge struct {
		Source string `json:"source"`
		Origin string `json:"origin"`
	} `json:"authChallenge"`
}

func (h *host) onRequestPaused(e *pausedEvent) {
	params := fetch.ContinueRequestParams{RequestID: e.ID}
	if a := &h.tab.session.access; len(a.headers) > 0 && originOf(e.Request.URL) == a.origin {
		params.Headers = a.addHeaders(e.Request.Headers)
	}
	sendThen(h, fetch.ContinueRequest, params, func(r *reply) {
		if refused(r.err, "header") {
			// The browser keeps some headers to itself, and the request would stay paused.
			h.tab.log("The browser does not allow one of the extra headers: " + r.err.Error())
			send(h, fetch.FailRequest, fetch.FailRequestParams{RequestID: e.ID, ErrorReason: "BlockedByClient"})
		}
	})
}

func (a *access) addHeaders(own map[string]string) []*fetch.HeaderEntry {
	headers := map[string]string{}
	for name, value := range own {
		headers[http.CanonicalHeaderKey(name)] = value
	}
	maps.Copy(headers, a.headers)
	var entries []*fetch.HeaderEntry
	for _, name := range slices.Sorted(maps.Keys(headers)) {
		entries = append(entries, &fetch.HeaderEntry{Name: name, Value: headers[name]})
	}
	return entries
}

// onAuthRequired logs in when asked, as a person would. The browser then remembers
// the login for that origin, even for sockets, which cannot be intercepted.
func (h *host) onAuthRequired(e *pausedEvent) {
	a := &h.tab.session.access
	var login *url.Userinfo
	if e.Challenge.Source == "Proxy" {
		login = a.proxyLogin
	} else if originOf(e.Challenge.Origin) == a.origin {
		login = a.login
	}
	answer := &fetch.AuthChallengeResponse{Response: fetch.AuthChallengeResponseResponseCancelAuth}
	if key := e.Challenge.Source + string(e.ID); login != nil && !a.answered[key] {
		a.answered[key] = true
		answer.Response, answer.Username = fetch.AuthChallengeResponseResponseProvideCredentials, login.Username()
		answer.Password, _ = login.Password()
	}
	send(h, fetch.ContinueWithAuth, fetch.ContinueWithAuthParams{RequestID: e.ID, AuthChallengeResponse: answer})
}
