package provider

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/darn/darn/internal/llm"
)

// largestReply bounds what is read from a server.
const largestReply = 16 << 20

// An Anthropic key that is not tied to one workspace must name one. The SDK reads the variable only when it signs in.
const workspaceVar, workspaceHeader = "ANTHROPIC_WORKSPACE_ID", "anthropic-workspace-id"

// transport turns every status but 2xx into a rejection, so that one piece of code reads the errors of all providers.
// That includes redirects, which could send the key to another host.
type transport struct{}

func (transport) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	response.Body = http.MaxBytesReader(nil, response.Body, largestReply)
	if response.StatusCode/100 == 2 {
		return response, nil
	}
	defer func() { _ = response.Body.Close() }()
	body, _ := io.ReadAll(response.Body) // the status says enough without it
	return nil, &rejection{response.StatusCode, response.Header, string(body)}
}

// rejection is a server's refusal of a request.
type rejection struct {
	status int
	header http.Header
	body   string
}

// Error gives the server's own words, which each provider wraps in its own way.
func (r *rejection) Error() string {
	var flat struct{ Error, Message string }
	var nested struct{ Error struct{ Message string } }
	_, _ = json.Unmarshal([]byte(r.body), &flat), json.Unmarshal([]byte(r.body), &nested)
	message := cmp.Or(nested.Error.Message, flat.Error, flat.Message, http.StatusText(r.status))
	return fmt.Sprintf("answered %d: %.500s", r.status, strings.Join(strings.Fields(message), " "))
}

var retryDelay = regexp.MustCompile(`"retryDelay":\s*"([\d.]+)s"`)

// wait is how long the server asks to be left alone, or zero.
func (r *rejection) wait() time.Duration {
	number := func(text string, unit time.Duration) time.Duration {
		n, _ := strconv.ParseFloat(text, 64)
		return max(0, time.Duration(min(n, 1e9)*float64(unit)))
	}
	wait := cmp.Or(number(r.header.Get("Retry-After-Ms"), time.Millisecond), number(r.header.Get("Retry-After"), time.Second))
	if at, err := http.ParseTime(r.header.Get("Retry-After")); wait == 0 && err == nil {
		return max(0, time.Until(at))
	}
	if m := retryDelay.FindStringSubmatch(r.body); wait == 0 && m != nil {
		return number(m[1], time.Second)
	}
	return wait
}

// fault describes a failed try.
type fault struct {
	cause, hint string
	// passing is true if another try may succeed, after wait if that is set.
	retryable bool
	wait      time.Duration
	// status is the server's, if it answered.
	status int
}

// unavailable is the fault after which darn gave up on a model.
type unavailable struct {
	model string
	fault
}

func (u *unavailable) Error() string {
	return strings.TrimSpace(fmt.Sprintf("%v: %s %s\n%s", llm.ErrUnavailable, u.model, u.cause, u.hint))
}

func (u *unavailable) Unwrap() error { return llm.ErrUnavailable }

func (c *Client) classify(err error) fault {
	if r, ok := errors.AsType[*rejection](err); ok {
		return c.rejected(r)
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		// Its text holds the whole address, and so any password in that.
		err = wrapped.Err
	}
	network, _ := errors.AsType[*net.OpError](err)
	switch {
	case errors.Is(err, context.DeadlineExceeded), network != nil && network.Timeout():
		return fault{cause: "did not answer in time", retryable: true}
	case network != nil && network.Op == "dial":
		f := fault{cause: "cannot be reached: " + network.Err.Error(), hint: "Check the network, and " + vendorOf(c.Provider).baseVar + " if it is set."}
		if c.Provider == Ollama {
			f.hint = "Start it with `ollama serve`, or set OLLAMA_HOST."
		}
		return f
	case network != nil, errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return fault{cause: "dropped the connection", retryable: true}
	}
	return fault{cause: fmt.Sprintf("failed: %.500s", err)}
}

func (c *Client) rejected(r *rejection) fault {
	f := fault{cause: r.Error(), wait: r.wait(), status: r.status}
	v := vendorOf(c.Provider)
	switch {
	case c.Provider == Anthropic && r.status/100 == 4 && strings.Contains(r.body, workspaceHeader):
		f.hint = "Set " + workspaceVar + " to the ID of a workspace that this key may use, in the environment or in .env."
	case r.status == http.StatusUnauthorized, r.status == http.StatusForbidden, strings.Contains(r.body, "API_KEY_INVALID"):
		f.hint = "Check the key in " + cmp.Or(v.keyVar, "--api-key") + "."
	case r.status == http.StatusNotFound && c.Provider == Ollama:
		f.hint = "Get the model with `ollama pull " + c.Model + "`."
	case r.status == http.StatusNotFound, r.status/100 == 3:
		f.hint = "Check the model's name, and " + v.baseVar + " if it is set."
	case strings.Contains(r.body, "insufficient_quota"):
		// It comes as a 429, but no wait will mend it.
	default:
		f.retryable = r.status >= 500 || r.status == http.StatusRequestTimeout || r.status == http.StatusConflict || r.status == http.StatusTooManyRequests
	}
	if told, err := strconv.ParseBool(r.header.Get("X-Should-Retry")); err == nil {
		f.retryable = told
	}
	return f
}
