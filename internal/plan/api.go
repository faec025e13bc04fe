package plan

import (
	"slices"
	"strings"
)

// An action with an API is an HTTP step. It has no Target and records no element.
// Send makes a request, whose response is then the one that Verify and Remember
// read. SetHeader and Authorize change the requests that follow in the scenario.
//
//	POST /login with {"user": "ann"}    Send       API.Request
//	Verify that the status is 200       Verify     Check.Of: OfStatus, Value: 200
//	Remember $.token as token           Remember   Check.Of: OfJSON, API.Name: $.token
//	Set the header X-Trace to "1"       SetHeader  API.Name, Value
//	Use the bearer token {token}        Authorize  API.Auth
//
// "Verify GET /orders returns 401" is two actions, a Send and a Verify.
const (
	Send      Verb = "send"       // API.Request; TimeoutMS bounds the exchange
	SetHeader Verb = "set_header" // API.Name takes Value; an empty Value removes the header
	Authorize Verb = "authorize"  // API.Auth replaces the last one; nil forgets it, credential headers and cookies
)

// What an HTTP step checks or remembers. A check on something that the response
// lacks fails, negated or not, unless its Op is Exists.
const (
	// OfStatus uses Equals. Value lists codes and classes, any of which will do: "200", "400,422", "2xx".
	OfStatus Subject = "status"
	// OfHeader reads the header API.Name, its values joined by ", ". Equals on
	// Content-Type ignores the parameters unless Value has some.
	OfHeader Subject = "header"
	// OfBody reads the body as text. Contains looks for a substring, also with the
	// escapes of a JSON body undone; negated, it ignores case. Exists means that it is
	// not empty: neither blank nor [], {}, null or "".
	OfBody Subject = "body"
	// OfJSON reads the RFC 9535 path API.Name, and compares as API.As says. Where
	// the path can select several values, Contains needs one of them to be Value, and
	// the other comparisons must hold of them all: there must be at least one, and in
	// $.items[*].id no item may lack an id. Otherwise Contains means a substring
	// of a string, an item of an array, or members of an object. An expected
	// object is contained in one that has more members.
	OfJSON Subject = "json"
	// OfLength reads the length of the array, object or string at API.Name or,
	// where the path can select several values, how many it does.
	OfLength Subject = "length"
	// OfItems is OfLength for a step that counts items. A string has none, and fails it. So does
	// a whole response that is an object, since {"items": []} would otherwise have one.
	OfItems Subject = "items"
	// OfMember uses Exists. It looks at every depth of a JSON body for a member that API.Name
	// describes in words, as in "the response contains a token". To be present, the member's
	// name must end with those words (accessToken) and it must have a value. To be absent, no
	// name may have them anywhere (password_hash).
	OfMember Subject = "member"
	// OfErrors uses Exists: "the response has an error" and, negated, "has no errors". An
	// error is a status of 400 or more, a member such as "errors" or "errorMessage" that holds
	// something, or a body that says "success": false, "ok": false or "status": "error".
	// A body that is not JSON is free of errors only if it does not use the word.
	OfErrors Subject = "errors"
	// OfType uses Equals. Value is string, number, integer, boolean, array, object or null.
	OfType Subject = "type"
	// OfSchema uses Matches. Value is a JSON Schema if API.As is AsJSON, and
	// otherwise the path of one, from the spec's folder. It holds for the value at API.Name.
	OfSchema Subject = "schema"
	// OfDescription uses Matches: the operation's OpenAPI description must list the
	// status and allow the body. Value is its file or URL; empty looks at the usual paths.
	OfDescription Subject = "description"
	// OfDuration uses AtMost. Value is the milliseconds from sending to the body's end.
	OfDuration Subject = "duration"
	// OfRequest uses Exists. It asks whether the page has made API.Request since the
	// last click, key or navigation began. A * in the URL's path stands for any one
	// segment. The query and a body need only be contained in what was sent.
	// Value, if set, is the status that it got, as for OfStatus.
	OfRequest Subject = "request"
)

// Reading says how the expected Value of a JSON check is to be read: as a string, as JSON, or as either.
type Reading string

// The readings. Numbers compare exactly and by value, so 1.0 is 1.
const (
	// AsString was in quotes: "7" is not 7.
	AsString Reading = ""
	// AsJSON is JSON text, filled in as Request.Body is.
	AsJSON Reading = "json"
	// AsEither was a bare {name} or word: it equals a string, number or boolean with that text.
	AsEither Reading = "either"
)

// API is the part of an action that is about HTTP. Its strings are templates.
type API struct {
	Request *Request `json:"request,omitempty"`
	Auth    *Auth    `json:"auth,omitempty"`
	// Name is a header's name or a JSONPath.
	Name string  `json:"name,omitempty"`
	As   Reading `json:"as,omitempty"`
	// Poll on a check sends the last request again until the check passes or time is up. Polling checks that follow
	// it in the same step must pass on the same response. A request is only repeated if it is Safe, or if its Send
	// has Poll too, as in "Poll POST /jobs". Such a Send also waits for a server that does not answer yet.
	Poll bool `json:"poll,omitempty"`
}

// Request is an HTTP request. It has at most one of Body, Form and Files with Form.
type Request struct {
	// Method is in capitals.
	Method string `json:"method"`
	// URL is resolved against the app's URL, as a link would be. A variable in it is escaped as a path segment or
	// query value, unless the URL begins with that variable.
	URL     string  `json:"url"`
	Query   []Field `json:"query,omitempty"`
	Headers []Field `json:"headers,omitempty"`
	// Body is JSON if BodyType is BodyJSON. A variable inside a JSON string is then escaped. One outside a string
	// becomes a whole JSON value: of the type that it was remembered with, else a number, true, false or null if it
	// reads as one, else a string. With any other BodyType, Body is sent as it is under that Content-Type.
	Body     string `json:"body,omitempty"`
	BodyType string `json:"body_type,omitempty"`
	// Form is URL-encoded unless Multipart is set, as it is when there are Files.
	Form []Field `json:"form,omitempty"`
	// Files hold paths from the spec's folder.
	Files     []Field `json:"files,omitempty"`
	Multipart bool    `json:"multipart,omitempty"`
	// Auth replaces the scenario's credentials for this request.
	Auth *Auth `json:"auth,omitempty"`
	// Anonymous leaves out the scenario's credentials, credential headers and cookies.
	Anonymous bool `json:"anonymous,omitempty"`
	// NoRedirects returns a redirect as the response, without following it. That also happens
	// when this step or the next checks for a 3xx status. A redirect to another origin is
	// followed without the scenario's credentials and headers.
	NoRedirects bool `json:"no_redirects,omitempty"`
}

// BodyJSON is the BodyType of a body that is filled in as JSON.
const BodyJSON = "json"

// Field is a name and its value.
type Field struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// AuthKind is a way of presenting a credential.
type AuthKind string

// The kinds of credential.
const (
	Basic     AuthKind = "basic"  // Name is the user
	Bearer    AuthKind = "bearer" //
	HeaderKey AuthKind = "header" // Name is the header
	QueryKey  AuthKind = "query"  // Name is the parameter
)

// Auth is a credential. Secret is a template, and its expanded value is a secret.
type Auth struct {
	Kind   AuthKind `json:"kind"`
	Name   string   `json:"name,omitempty"`
	Secret string   `json:"secret"`
}

// Exchange sums up a request and its response, for reports. It holds no secret.
type Exchange struct {
	Method string `json:"method"`
	URL    string `json:"url"`
	// Status is 0 when there was no response.
	Status     int   `json:"status,omitempty"`
	DurationMS int64 `json:"duration_ms"`
	// Tries is set when polling sent the request more than once.
	Tries       int    `json:"tries,omitempty"`
	ContentType string `json:"content_type,omitempty"`
	// RequestBody and ResponseBody are cut short, and left out if they are not text.
	RequestBody  string `json:"request_body,omitempty"`
	ResponseBody string `json:"response_body,omitempty"`
}

// Safe reports whether the method only reads.
func (r Request) Safe() bool {
	return slices.Contains([]string{"GET", "HEAD", "OPTIONS"}, r.Method)
}

// NeedsPage reports whether an action takes a browser to perform.
func (a Action) NeedsPage() bool {
	switch {
	case a.If != nil:
		return true
	case a.API != nil:
		return a.Check != nil && a.Check.Of == OfRequest
	}
	return (a.Verb != Remember || a.Check != nil && !a.Reads(OfOneTimeCode)) && (a.Verb != Wait || a.Value == "")
}

// ReadsResponse reports whether an action needs an earlier Send.
func (a Action) ReadsResponse() bool {
	return a.API != nil && a.Check != nil && a.Check.Of != OfRequest
}

// ExpectsRedirect reports whether the actions that follow a Send check for a 3xx status.
func ExpectsRedirect(later []Action) bool {
	for _, a := range later {
		if !a.ReadsResponse() {
			break
		}
		if a.Verb == Verify && a.Check.Of == OfStatus && strings.Contains(","+a.Value, ",3") {
			return true
		}
	}
	return false
}

// Map returns a copy in which change has rewritten every template. It returns nil for nil.
func (p *API) Map(change func(string) string) *API {
	if p == nil {
		return nil
	}
	out := *p
	out.Name, out.Auth = change(p.Name), p.Auth.mapped(change)
	if p.Request != nil {
		r := *p.Request
		r.URL, r.Body, r.Auth = change(r.URL), change(r.Body), r.Auth.mapped(change)
		for _, fields := range []*[]Field{&r.Query, &r.Headers, &r.Form, &r.Files} {
			*fields = slices.Clone(*fields)
			for i, field := range *fields {
				(*fields)[i] = Field{change(field.Name), change(field.Value)}
			}
		}
		out.Request = &r
	}
	return &out
}

func (a *Auth) mapped(change func(string) string) *Auth {
	if a == nil {
		return nil
	}
	return &Auth{a.Kind, change(a.Name), change(a.Secret)}
}
