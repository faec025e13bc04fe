// Package api performs HTTP steps: it builds requests from templates, sends them, and decides checks on the
// responses. OpenAPI descriptions and schemas are handled by package openapi.
package api

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/darn/darn/internal/plan"
)

const (
	// MaxBody bounds a response, after decompression, and the files of a request.
	MaxBody      = 32 << 20
	maxRedirects = 10
)

// NewTransport returns a transport for HTTP steps. If proxy is empty, the environment's is used.
func NewTransport(proxy string, insecure bool) (*http.Transport, error) {
	t := &http.Transport{
		Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true, MaxIdleConnsPerHost: 8,
		// A request that changes data is never sent twice, so it must not meet a connection that the server is closing.
		IdleConnTimeout: time.Second, MaxResponseHeaderBytes: 1 << 20,
		TLSClientConfig: &tls.Config{InsecureSkipVerify: insecure}, //nolint:gosec // the user asked for it with --insecure
	}
	if proxy == "" {
		return t, nil
	}
	if !strings.Contains(proxy, "://") {
		proxy = "http://" + proxy
	}
	address, err := url.Parse(proxy)
	if err != nil {
		return nil, failure(plan.CauseInput, "the proxy's address is not a URL")
	}
	t.Proxy = http.ProxyURL(address)
	return t, nil
}

// Client is the HTTP side of one scenario.
type Client struct {
	Transport http.RoundTripper
	// Base is the app's URL. If it is nil, the first request gives it.
	Base *url.URL
	// Profile has its templates expanded. Its headers and credentials go to Base's origin only.
	Profile plan.Profile
	Values  Values
	Jar     Jar
	// Headers and Auth are what earlier steps have set, expanded.
	Headers http.Header
	Auth    *plan.Auth
}

// Response is what a server answered, whole.
type Response struct {
	// Call was sent, and URL answered it after any redirects.
	Call     *Call
	URL      *url.URL
	Status   int
	Header   http.Header
	Body     []byte
	Duration time.Duration
	// Withheld is true for a redirect that was not followed, because it would have sent the body to another origin.
	Withheld bool

	decoded bool
	value   any
	invalid error
}

func failure(cause plan.Cause, format string, args ...any) *plan.Failure {
	return &plan.Failure{Cause: cause, Message: fmt.Sprintf(format, args...)}
}

// Do sends a call once, within the limit, and follows its redirects.
func (c *Client) Do(ctx context.Context, call *Call, limit time.Duration) (*Response, error) {
	bounded, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	started, hop := time.Now(), *call
	for range maxRedirects {
		response, err := c.exchange(bounded, &hop)
		if err != nil {
			return nil, explain(ctx, bounded, call, limit, err)
		}
		response.Call, response.Duration = call, time.Since(started)
		if !hop.redirect(response) {
			return response, nil
		}
	}
	return nil, failure(plan.CauseApp, "%s was redirected more than %d times", call, maxRedirects)
}

func (c *Client) exchange(ctx context.Context, call *Call) (*Response, error) {
	request := (&http.Request{Method: call.Method, URL: call.URL, Header: call.Header, Host: call.Header.Get("Host")}).WithContext(ctx)
	if len(call.Body) > 0 {
		request.Body, request.ContentLength = io.NopCloser(bytes.NewReader(call.Body)), int64(len(call.Body))
	}
	if cookies := c.Jar.cookies(call.URL); len(cookies) > 0 && !call.cookieless {
		request.Header = call.Header.Clone()
		for _, cookie := range cookies {
			request.AddCookie(cookie)
		}
	}
	reply, err := c.Transport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = reply.Body.Close() }()
	if !call.cookieless {
		c.Jar.receive(call.URL, reply.Cookies())
	}
	body, err := io.ReadAll(io.LimitReader(reply.Body, MaxBody+1))
	if len(body) > MaxBody {
		return nil, failure(plan.CauseApp, "the response to %s is larger than the limit of %d MB", call, MaxBody>>20)
	}
	return &Response{URL: call.URL, Status: reply.StatusCode, Header: reply.Header, Body: body}, err
}

// redirect turns a call into the one that the response asks for, if that is to be followed.
func (c *Call) redirect(response *Response) bool {
	keepsBody := response.Status == http.StatusTemporaryRedirect || response.Status == http.StatusPermanentRedirect
	moved := keepsBody || response.Status >= http.StatusMovedPermanently && response.Status <= http.StatusSeeOther
	if !moved || c.NoRedirects || response.Header.Get("Location") == "" {
		return false
	}
	// Following this redirect would turn a PUT or DELETE into a GET, whose success would look like the change's.
	if !keepsBody && response.Status != http.StatusSeeOther && c.Method != http.MethodPost && !c.Safe() {
		return false
	}
	next, err := c.URL.Parse(response.Header.Get("Location"))
	if err != nil || next.Scheme != "http" && next.Scheme != "https" {
		return false
	}
	c.Header = c.Header.Clone()
	if !keepsBody && c.Method != http.MethodHead {
		c.Method, c.Body = http.MethodGet, nil
		c.Header.Del("Content-Type")
	}
	if Origin(next) != Origin(c.URL) {
		if response.Withheld = len(c.Body) > 0; response.Withheld {
			return false
		}
		c.Header, c.cookieless = http.Header{"Accept": c.Header["Accept"], "User-Agent": c.Header["User-Agent"]}, true
	}
	c.URL = next
	return true
}

// Origin is a URL's scheme, host and port, in one spelling.
func Origin(u *url.URL) string {
	host := strings.ToLower(u.Host)
	if u.Scheme == "https" {
		return "https://" + strings.TrimSuffix(host, ":443")
	}
	return u.Scheme + "://" + strings.TrimSuffix(host, ":80")
}

func explain(ctx, bounded context.Context, call *Call, limit time.Duration, err error) error {
	if known, ok := errors.AsType[*plan.Failure](err); ok {
		return known
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if bounded.Err() != nil {
		f := failure(plan.CauseEnvironment, "the server did not answer %s within %s", call, limit)
		f.Hint = `If it needs longer, end the step with "with a timeout of 30 seconds".`
		return f
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		f := failure(plan.CauseEnvironment, "%s was not sent: %v", call, err)
		f.Hint = "To accept a self-signed certificate, pass --insecure."
		return f
	}
	if op, ok := errors.AsType[*net.OpError](err); ok && op.Op != "read" && op.Op != "write" {
		f := failure(plan.CauseEnvironment, "the app is unreachable: %v", err)
		f.Hint = "Is the app running at that address?"
		return f
	}
	return failure(plan.CauseApp, "the server broke off its answer to %s: %v", call, err)
}
