package audit

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/scenario"
)

// longestReply is the most that is read of an answer to find a list in it.
const longestReply = 8 << 20

// reply is how the healthy app answers an HTTP step.
type reply struct {
	status int
	// list is the JSONPath of the first list with entries in the body, or empty if there is none.
	list string
}

// route answers a request, by asking the server or not.
type route func(request *http.Request, server http.RoundTripper) (*http.Response, error)

type routed struct {
	route  route
	server http.RoundTripper
}

func (r routed) RoundTrip(request *http.Request) (*http.Response, error) {
	return r.route(request, r.server)
}

// routeThrough sends an HTTP step's requests through a route until undo is called.
func routeThrough(a *scenario.Action, through route) (undo func()) {
	client, err := a.HTTP.Connect()
	if err != nil {
		// The step itself will meet this error, and report it.
		return func() {}
	}
	server := client.Transport
	client.Transport = routed{through, server}
	return func() { client.Transport = server }
}

// decoded reads a JSON body, and leaves it to be read again. It gives nil for any other.
func decoded(response *http.Response) (body any) {
	if !strings.Contains(response.Header.Get("Content-Type"), "json") {
		return nil
	}
	start, _ := io.ReadAll(io.LimitReader(response.Body, longestReply))
	response.Body = struct {
		io.Reader
		io.Closer
	}{io.MultiReader(bytes.NewReader(start), response.Body), response.Body}
	decoder := json.NewDecoder(bytes.NewReader(start))
	decoder.UseNumber()
	if decoder.Decode(&body) != nil {
		return nil
	}
	return body
}

var plainMember = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// emptied returns a body without the entries of its first list, and the path of that list.
func emptied(body any) (rest any, path string) {
	switch body := body.(type) {
	case []any:
		if len(body) > 0 {
			return []any{}, "$"
		}
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(body)) {
			if inner, path := emptied(body[name]); path != "" && plainMember.MatchString(name) {
				body[name] = inner
				return body, "$." + name + path[1:]
			}
		}
	}
	return body, ""
}

func (e *effect) noteReply(response *http.Response, err error) (*http.Response, error) {
	if err == nil {
		e.reply = &reply{status: response.StatusCode}
		_, e.reply.list = emptied(decoded(response))
	}
	return response, err
}

// ofHTTPStep returns the sabotage for an HTTP step: a 500 for a request that changes data, or else an empty list in
// its answer.
func ofHTTPStep(e effect) []sabotage {
	if e.reply == nil || e.action.API == nil || e.action.API.Request == nil {
		return nil
	}
	request := e.action.API.Request
	name := request.Method + " " + pathOf(request.URL)
	switch {
	case !request.Safe() && e.reply.status != http.StatusInternalServerError:
		return []sabotage{{kind: plan.RequestRefused, what: "the server answers " + name + " with 500", at: e.at, cause: e}}
	case e.reply.list != "" && e.reply.status < http.StatusBadRequest:
		return []sabotage{{kind: plan.ListEmptied, what: fmt.Sprintf("the list %s in the answer to %s is empty", e.reply.list, name), at: e.at, cause: e}}
	}
	return nil
}

// answerStep is the route of a sabotaged HTTP step.
func (t *trial) answerStep(request *http.Request, server http.RoundTripper) (*http.Response, error) {
	if t.kind == plan.RequestRefused {
		t.made.Store(true)
		return &http.Response{StatusCode: http.StatusInternalServerError, Header: http.Header{}, Body: io.NopCloser(strings.NewReader(serverError)), Request: request}, nil
	}
	response, err := server.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	rest, path := emptied(decoded(response))
	if path == "" {
		return response, nil
	}
	body, err := json.Marshal(rest)
	_ = response.Body.Close()
	response.Body, response.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	t.made.Store(true)
	return response, err
}
