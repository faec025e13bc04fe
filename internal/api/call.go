package api

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"net/textproto"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// Call is a request with its values filled in.
type Call struct {
	Method      string
	URL         *url.URL
	Header      http.Header
	Body        []byte
	NoRedirects bool
	// form and files are what a multipart Body was made of.
	form, files []plan.Field
	cookieless  bool
}

func (c *Call) String() string { return c.Method + " " + cmp.Or(c.URL.EscapedPath(), "/") }

// Safe reports whether the call only reads.
func (c *Call) Safe() bool { return plan.Request{Method: c.Method}.Safe() }

// Prepare fills in a request. The paths of its files are taken from dir.
func (c *Client) Prepare(r *plan.Request, dir string) (*Call, error) {
	address, err := c.address(r)
	if err != nil {
		return nil, err
	}
	call := &Call{Method: r.Method, URL: address, NoRedirects: r.NoRedirects, cookieless: r.Anonymous}
	call.Header = http.Header{"Accept": {"application/json, */*"}, "User-Agent": {cmp.Or(c.Profile.UserAgent, "darn")}}
	if err := c.fillBody(call, r, dir); err != nil {
		return nil, err
	}
	own := address.Host == c.Base.Host && address.Scheme == c.Base.Scheme || Origin(address) == Origin(c.Base)
	if own {
		c.addProfile(call, r.Anonymous)
	}
	// If a response chose the host, treat it like a redirect to another origin: it gets none of the scenario's
	// headers or cookies.
	if own || !c.Values.fromServer(r.URL) {
		for name, values := range c.Headers {
			if !r.Anonymous || !plan.NamesCredential(name) {
				call.Header[name] = values
			}
		}
		if !r.Anonymous && r.Auth == nil {
			call.authorize(c.Auth)
		}
	} else {
		call.cookieless = true
	}
	if password, ok := address.User.Password(); ok {
		call.authorize(&plan.Auth{Kind: plan.Basic, Name: address.User.Username(), Secret: password})
	}
	address.User = nil
	call.authorize(c.Values.Auth(r.Auth))
	for _, field := range c.Values.fields(r.Headers) {
		call.Header.Set(field.Name, field.Value)
	}
	return call, call.checkHeaders()
}

func (c *Client) addProfile(call *Call, anonymous bool) {
	for name, value := range c.Profile.Headers {
		if !anonymous || !plan.NamesCredential(name) {
			call.Header.Set(name, value)
		}
	}
	if c.Profile.Locale != "" {
		call.Header.Set("Accept-Language", c.Profile.Locale)
	}
	if user, password, ok := strings.Cut(c.Profile.BasicAuth, ":"); ok && !anonymous {
		call.authorize(&plan.Auth{Kind: plan.Basic, Name: user, Secret: password})
	}
}

func (c *Call) checkHeaders() error {
	for name, values := range c.Header {
		if strings.ContainsFunc(name+values[0], func(r rune) bool { return r < ' ' && r != '\t' || r == 0x7f }) || strings.ContainsAny(name, " :") {
			return failure(plan.CauseInput, "the header %q cannot hold a line break or another control character", name)
		}
		// Go resends a request with such a header when a connection breaks, and darn never sends one twice. Go looks
		// only for the canonical spelling.
		if name == "Idempotency-Key" || name == "X-Idempotency-Key" {
			delete(c.Header, name)
			c.Header[strings.ToLower(name)] = values
		}
	}
	return nil
}

func (c *Call) authorize(auth *plan.Auth) {
	if auth == nil {
		return
	}
	switch auth.Kind {
	case plan.Basic:
		c.Header.Set("Authorization", "Basic "+basic(auth.Name, auth.Secret))
	case plan.Bearer:
		c.Header.Set("Authorization", "Bearer "+auth.Secret)
	case plan.HeaderKey:
		c.Header.Set(auth.Name, auth.Secret)
	case plan.QueryKey:
		addQuery(c.URL, []plan.Field{{Name: auth.Name, Value: auth.Secret}})
	}
}

func basic(user, password string) string {
	return base64.StdEncoding.EncodeToString([]byte(user + ":" + password))
}

func (c *Client) address(r *plan.Request) (*url.URL, error) {
	text := c.Values.URL(r.URL)
	address, err := url.Parse(text)
	if err == nil && c.Base != nil {
		address = c.Base.ResolveReference(address)
	}
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Host == "" {
		return nil, failure(plan.CauseInput, "%q is not an http or https address", text)
	}
	if c.Base == nil {
		c.Base = &url.URL{Scheme: address.Scheme, Host: address.Host, Path: "/"}
	}
	address.RawQuery, address.Fragment = strings.ReplaceAll(address.RawQuery, " ", "%20"), ""
	addQuery(address, c.Values.fields(r.Query))
	return address, nil
}

func addQuery(address *url.URL, fields []plan.Field) {
	if len(fields) > 0 {
		address.RawQuery = strings.TrimPrefix(address.RawQuery+"&"+encode(fields), "&")
	}
}

// encode keeps the fields in the order in which they were written.
func encode(fields []plan.Field) string {
	pairs := make([]string, len(fields))
	for i, field := range fields {
		pairs[i] = url.QueryEscape(field.Name) + "=" + url.QueryEscape(field.Value)
	}
	return strings.Join(pairs, "&")
}

func (c *Client) fillBody(call *Call, r *plan.Request, dir string) error {
	switch {
	case r.BodyType == plan.BodyJSON:
		call.Body = []byte(c.Values.JSON(r.Body))
		call.Header.Set("Content-Type", "application/json")
	case r.BodyType != "":
		call.Body = []byte(c.Values.Text(r.Body))
		call.Header.Set("Content-Type", r.BodyType)
	case r.Multipart:
		call.form, call.files = c.Values.fields(r.Form), c.Values.fields(r.Files)
		for i, file := range call.files {
			call.files[i].Value = Resolve(dir, file.Value)
		}
		return call.writeParts()
	case len(r.Form) > 0:
		call.Body = []byte(encode(c.Values.fields(r.Form)))
		call.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	return nil
}

// Resolve takes a file's path from a spec's folder.
func Resolve(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

func (c *Call) writeParts() error {
	var body bytes.Buffer
	parts := multipart.NewWriter(&body)
	for _, field := range c.form {
		_ = parts.WriteField(field.Name, field.Value) // a buffer takes every write
	}
	for _, file := range c.files {
		part, _ := parts.CreatePart(textproto.MIMEHeader{
			"Content-Disposition": {multipart.FileContentDisposition(file.Name, filepath.Base(file.Value))},
			"Content-Type":        {cmp.Or(mime.TypeByExtension(filepath.Ext(file.Value)), "application/octet-stream")},
		})
		if err := copyFile(part, file.Value); err != nil {
			return failure(plan.CauseInput, "cannot send the file: %v", err)
		}
		if body.Len() > MaxBody {
			return failure(plan.CauseInput, "the files are larger than the limit of %d MB", MaxBody>>20)
		}
	}
	err := parts.Close()
	c.Body = body.Bytes()
	c.Header.Set("Content-Type", parts.FormDataContentType())
	return err
}

func copyFile(to io.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	_, err = io.Copy(to, io.LimitReader(file, MaxBody+1))
	return err
}

// SetHeader adds a header to the later requests, or removes it if the value is empty.
func (c *Client) SetHeader(name, value string) {
	if c.Headers == nil {
		c.Headers = http.Header{}
	}
	if c.Headers.Set(name, value); value == "" {
		c.Headers.Del(name)
	}
	if c.Auth != nil && strings.EqualFold(name, "Authorization") && slices.Contains([]plan.AuthKind{plan.Basic, plan.Bearer}, c.Auth.Kind) {
		c.Auth = nil
	}
}

// Authorize gives the later requests a credential. With nil they have none, and no cookie.
func (c *Client) Authorize(auth *plan.Auth) {
	if c.Auth = c.Values.Auth(auth); auth != nil {
		return
	}
	c.Jar.clear()
	c.Profile.BasicAuth = ""
	for name := range c.Headers {
		if plan.NamesCredential(name) {
			delete(c.Headers, name)
		}
	}
	for name := range c.Profile.Headers {
		if plan.NamesCredential(name) {
			delete(c.Profile.Headers, name)
		}
	}
}
