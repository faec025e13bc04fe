package proxy

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strconv"

	"github.com/darn/darn/internal/inpage"
)

// The keys under which WebDriver sends references.
const (
	elementKey = "element-6066-11e4-a52e-4f735466cecf"
	shadowKey  = "shadow-6066-11e4-a52e-4f735466cecf"
)

// reference is an element or shadow root on the wire. A nil one is the document.
type reference map[string]string

func (r reference) id() string { return r[elementKey] + r[shadowKey] }

// reply is a WebDriver response, from the driver or from the proxy itself.
type reply struct {
	status int
	header http.Header
	body   []byte
}

func respond(status int, value any) reply {
	body, _ := json.Marshal(map[string]any{"value": value})
	return reply{status, http.Header{"Content-Type": {"application/json; charset=utf-8"}, "Cache-Control": {"no-cache"}}, body}
}

func success(value any) reply { return respond(http.StatusOK, value) }

func failure(status int, code, message string) reply {
	return respond(status, map[string]string{"error": code, "message": message, "stacktrace": ""})
}

func (r reply) write(w http.ResponseWriter) {
	maps.Copy(w.Header(), r.header)
	w.Header().Del("Connection")
	w.Header().Set("Content-Length", strconv.Itoa(len(r.body)))
	w.WriteHeader(r.status)
	_, _ = w.Write(r.body)
}

// driverError is a reply that is not a success.
type driverError struct {
	reply
	Code    string `json:"error"`
	Message string `json:"message"`
}

func (e *driverError) Error() string {
	return fmt.Sprintf("%s (status %d): %s", e.Code, e.status, e.Message)
}

func hasCode(err error, code string) (*driverError, bool) {
	fault, ok := errors.AsType[*driverError](err)
	return fault, ok && fault.Code == code
}

func (r reply) decode(value any) error {
	if r.status == http.StatusOK {
		return json.Unmarshal(r.body, &struct{ Value any }{value})
	}
	fault := &driverError{reply: r}
	// A gateway's error page has no code, and is still an error.
	_ = json.Unmarshal(r.body, &struct{ Value any }{fault})
	return fault
}

func authorize(r *http.Request, upstream *url.URL) {
	if password, _ := upstream.User.Password(); upstream.User != nil {
		r.SetBasicAuth(upstream.User.Username(), password)
	}
}

// send makes a request whose answer the proxy reads.
func (s *Server) send(ctx context.Context, upstream *url.URL, method, path string, header http.Header, body []byte) reply {
	address := *upstream
	address.User, address.Path = nil, upstream.Path+path
	request, err := http.NewRequestWithContext(ctx, method, address.String(), bytes.NewReader(body))
	if err != nil {
		return s.unreachable(upstream, err)
	}
	maps.Copy(request.Header, header)
	for _, name := range []string{"Accept-Encoding", "Connection", "Expect", "Upgrade", "Http2-Settings"} {
		request.Header.Del(name)
	}
	request.Header.Set("Content-Type", "application/json; charset=utf-8")
	authorize(request, upstream)
	response, err := s.wire.RoundTrip(request)
	if err != nil {
		return s.unreachable(upstream, err)
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err != nil {
		return s.unreachable(upstream, err)
	}
	return reply{response.StatusCode, response.Header, answer}
}

func (s *Server) unreachable(upstream *url.URL, err error) reply {
	return failure(http.StatusBadGateway, "unknown error", s.config.Redactor.Redact(fmt.Sprintf("darn cannot reach the driver at %s: %v", upstream.Host, err)))
}

func (s *session) post(ctx context.Context, path string, body []byte) reply {
	return s.server.send(ctx, s.upstream, http.MethodPost, "/session/"+s.id+path, s.header, body)
}

func (s *session) execute(ctx context.Context, script string, result any, args ...any) error {
	body, err := json.Marshal(map[string]any{"script": script, "args": args})
	if err != nil {
		return err
	}
	return s.post(ctx, "/execute/sync", body).decode(result)
}

var glanceScript = "var darnGlance;\n" + inpage.Glance + "return darnGlance(...arguments);"

// callScript calls the page script. It returns the result in a list, which is empty if the document lacks that
// script.
const callScript = "var call = document[Symbol.for('darn')]; return call ? [call(...arguments)] : [];"

// call runs a function of the page script, which it sends only to a document that lacks it.
func (f *find) call(ctx context.Context, name string, argument, result any) error {
	var results []json.RawMessage
	if f.injected == f.view.Document {
		if err := f.pageAccess.execute(ctx, callScript, &results, name, f.context, argument); err != nil {
			return err
		}
	}
	if len(results) == 0 {
		script := "if (!document[Symbol.for('darn')]) {\n" + inpage.Selenium + "}\n" + callScript
		if err := f.pageAccess.execute(ctx, script, &results, name, f.context, argument); err != nil {
			return err
		}
		f.injected = f.view.Document
	}
	if len(results) == 0 {
		return errors.New("the page does not take darn's script")
	}
	return json.Unmarshal(results[0], result)
}
