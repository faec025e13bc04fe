package cdp

import (
	"cmp"
	"maps"
	"net/http"
	"net/url"
	"slices"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"github.com/darn/darn/internal/browser"
)

// access is the credentials and extra headers that a session adds to its requests.
type access struct {
	browser.Access
	// answered holds the challenges that were given credentials, so that wrong ones are tried once.
	answered map[string]bool
}

func (a *access) intercepts() bool {
	return a.Login != nil || a.ProxyLogin != nil || len(a.Headers) > 0
}

// intercept pauses the requests that need something added. The simpler
// Network.setExtraHTTPHeaders would send secrets to every origin.
func (h *host) intercept() []*reply {
	a := &h.tab.session.access
	var patterns []*fetch.RequestPattern
	switch {
	case a.ProxyLogin != nil || h.tab.session.stage.decide != nil:
		patterns = append(patterns, &fetch.RequestPattern{URLPattern: "*"})
	case a.intercepts():
		patterns = append(patterns, &fetch.RequestPattern{URLPattern: a.Origin + "/*"})
	}
	if h.tab.session.options.MayVisit != nil {
		patterns = append(patterns, &fetch.RequestPattern{URLPattern: "*", ResourceType: "Document"})
	}
	if h.tab.session.options.Intercept != nil {
		for _, resource := range []network.ResourceType{"Document", "Fetch", "XHR"} {
			patterns = append(patterns, &fetch.RequestPattern{URLPattern: "*", ResourceType: resource})
		}
	}
	if len(patterns) == 0 {
		return nil
	}
	replies := []*reply{send(h, fetch.Enable, fetch.EnableParams{Patterns: patterns, HandleAuthRequests: new(true)})}
	if h.tab.session.stage.decide != nil {
		replies = append(replies, send(h, network.SetCacheDisabled, network.SetCacheDisabledParams{CacheDisabled: true}))
	}
	return replies
}

type pausedEvent struct {
	ID      fetch.RequestID `json:"requestId"`
	Frame   string          `json:"frameId"`
	Type    string          `json:"resourceType"`
	Request struct {
		URL     string            `json:"url"`
		Method  string            `json:"method"`
		Headers map[string]string `json:"headers"`
	} `json:"request"`
	Challenge struct {
		Source string `json:"source"`
		Origin string `json:"origin"`
	} `json:"authChallenge"`
}

func (h *host) onRequestPaused(e *pausedEvent) {
	if may := h.tab.session.options.MayVisit; may != nil && e.Type == "Document" && e.Frame == string(h.tab.main.id) && !may(e.Request.URL) {
		// Any other reason would replace the page with an error page.
		send(h, fetch.FailRequest, fetch.FailRequestParams{RequestID: e.ID, ErrorReason: "Aborted"})
		return
	}
	h.route(e)
}

// sendOn lets a paused request go, with the app's headers if it is to the app.
func (h *host) sendOn(e *pausedEvent) {
	if intercept := h.tab.session.options.Intercept; intercept != nil {
		if answer := intercept(browser.Request{Kind: requestKinds[e.Type], Method: e.Request.Method, URL: e.Request.URL}); answer != nil {
			h.fulfil(e, answer)
			return
		}
	}
	params := fetch.ContinueRequestParams{RequestID: e.ID}
	if a := &h.tab.session.access; len(a.Headers) > 0 && browser.OriginOf(e.Request.URL) == a.Origin {
		params.Headers = a.addHeaders(e.Request.Headers)
	}
	sendThen(h, fetch.ContinueRequest, params, func(r *reply) {
		if refused(r.err, "header") {
			// The browser forbids setting some headers. The request would stay paused unless it is failed here.
			h.tab.log("error", "The browser does not allow one of the extra headers: "+r.err.Error())
			send(h, fetch.FailRequest, fetch.FailRequestParams{RequestID: e.ID, ErrorReason: "BlockedByClient"})
		}
	})
}

// fulfil answers a request in the server's place, in a way that a page of another origin may read too.
func (h *host) fulfil(e *pausedEvent, reply *browser.Reply) {
	sent := http.Header{}
	for name, value := range e.Request.Headers {
		sent.Set(name, value)
	}
	answer := reply.To(sent)
	var headers []*fetch.HeaderEntry
	for name, value := range answer.Headers {
		headers = append(headers, &fetch.HeaderEntry{Name: name, Value: value})
	}
	send(h, fetch.FulfillRequest, fetch.FulfillRequestParams{RequestID: e.ID, ResponseCode: int64(answer.Status), ResponsePhrase: cmp.Or(http.StatusText(answer.Status), "Mocked"), ResponseHeaders: headers, Body: []byte(answer.Body)})
}

func (a *access) addHeaders(own map[string]string) []*fetch.HeaderEntry {
	headers := map[string]string{}
	for name, value := range own {
		headers[http.CanonicalHeaderKey(name)] = value
	}
	maps.Copy(headers, a.Headers)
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
		login = a.ProxyLogin
	} else if browser.OriginOf(e.Challenge.Origin) == a.Origin {
		login = a.Login
	}
	answer := &fetch.AuthChallengeResponse{Response: fetch.AuthChallengeResponseResponseCancelAuth}
	if key := e.Challenge.Source + string(e.ID); login != nil && !a.answered[key] {
		a.answered[key] = true
		answer.Response, answer.Username = fetch.AuthChallengeResponseResponseProvideCredentials, login.Username()
		answer.Password, _ = login.Password()
	}
	send(h, fetch.ContinueWithAuth, fetch.ContinueWithAuthParams{RequestID: e.ID, AuthChallengeResponse: answer})
}
