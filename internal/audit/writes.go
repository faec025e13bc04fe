package audit

import (
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"time"

	"golang.org/x/net/publicsuffix"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/scenario"
)

const serverError = "Internal Server Error"

// write is a request by which a page changes data, and which the healthy app accepts.
type write struct {
	// route is its method and path, with * for record ids: "POST /orders/*/cancel".
	route  string
	status int
	// form is true when the answer replaces the page, and next is where it redirects to, if anywhere.
	form bool
	next string
}

// recordID matches a part of a path with a digit in it, other than a version.
var recordID = regexp.MustCompile(`/(?:\d|[^/v][^/]*\d|v[^/]*[^/\d][^/]*\d)[^/]*`)

func routeOf(request browser.Request) string {
	address, err := url.Parse(request.URL)
	if err != nil {
		return ""
	}
	return request.Method + " " + recordID.ReplaceAllString(address.Path, "/*")
}

// siteOf gives app.example.com and api.example.com the same answer.
func siteOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	if site, err := publicsuffix.EffectiveTLDPlusOne(parsed.Hostname()); err == nil {
		return site
	}
	return parsed.Hostname()
}

// writesSince lists the writes to the app's own site. What goes elsewhere, such as analytics, is not the scenario's to check.
func writesSince(a *scenario.Action, since time.Time) (all []write) {
	if a.Tabs.Current == nil {
		return nil
	}
	recorder, records := a.Tabs.Current.Tab.(browser.Recorder)
	if !records {
		return nil
	}
	sent := recorder.Requests()
	for i, request := range sent {
		accepted := request.Status >= http.StatusOK && request.Status < http.StatusBadRequest
		if request.Started.Before(since) || (plan.Request{Method: request.Method}).Safe() || !accepted || a.Attempt.Mocked(request.Request) || siteOf(request.URL) != siteOf(a.Attempt.Origin()) {
			continue
		}
		w := write{route: routeOf(request.Request), status: request.Status, form: request.Kind == browser.DocumentRequest}
		if next := slices.IndexFunc(sent[i+1:], func(later browser.SentRequest) bool { return later.Kind == request.Kind }); next >= 0 && w.status >= http.StatusMultipleChoices {
			w.next = sent[i+1+next].URL
		}
		if !slices.ContainsFunc(all, func(other write) bool { return other.route == w.route }) {
			all = append(all, w)
		}
	}
	return all
}

// pretendedSuccess is the answer of a server that says yes and stores nothing.
func (w write) pretendedSuccess() *browser.Reply {
	switch {
	case w.next != "":
		return &browser.Reply{Status: http.StatusSeeOther, Headers: map[string]string{"Location": w.next}}
	case w.form, w.status >= http.StatusNoContent:
		return &browser.Reply{Status: http.StatusNoContent}
	}
	return &browser.Reply{Status: w.status, Headers: map[string]string{"Content-Type": "application/json"}, Body: "{}"}
}
