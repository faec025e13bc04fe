package api

import (
	"bytes"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/secret"
)

const (
	// longestExcerpt is the most bytes of a body that a report quotes.
	longestExcerpt = 1000
	// margin is how much is redacted on each side of an excerpt before it is cut, since half a secret would not be
	// recognised.
	margin = 4000
	// shortestSession is the length below which a cookie is a preference, not a credential.
	shortestSession = 12
)

func textOf(body []byte) string {
	head := body[:min(len(body), longestExcerpt)]
	if bytes.IndexByte(head, 0) >= 0 || bytes.Count([]byte(strings.ToValidUTF8(string(head), "\x00")), []byte{0}) > len(head)/10+1 {
		return fmt.Sprintf("(%d bytes that are not text)", len(body))
	}
	return string(body)
}

// Text is the body, or a remark in its place if it is not text.
func (r *Response) Text() string { return textOf(r.Body) }

// Excerpt cuts a text to the part around a word, or to its start. It hides what
// the redactor knows, the client's cookies, and members named like credentials.
func (c *Client) Excerpt(text, around string, redactor *secret.Redactor) string {
	find := func() int {
		if around == "" || len(text) <= longestExcerpt {
			return 0
		}
		return min(max(strings.Index(strings.ToLower(text), strings.ToLower(around))-longestExcerpt/10, 0), len(text))
	}
	at := find()
	text = text[max(at-margin, 0):min(len(text), at+longestExcerpt+margin)]
	for _, value := range plan.JSONCredentials(text) {
		if value != "" {
			text = strings.ReplaceAll(text, `"`+value+`"`, `"`+secret.Mask+`"`)
		}
	}
	for _, cookie := range c.Jar.all {
		if len(cookie.Value) >= shortestSession {
			text = strings.ReplaceAll(text, cookie.Value, secret.Mask)
		}
	}
	if len(text) <= longestExcerpt {
		return strings.TrimSpace(text) // the runner redacts all that it reports
	}
	text = redactor.Redact(text)
	if at = find(); at > 0 {
		text = "…" + text[at:]
	}
	if len(text) > longestExcerpt {
		// Cut between words. A token may become a secret in a later step, and only a whole one could then be
		// redacted.
		end := strings.LastIndexAny(text[:longestExcerpt], "\", &<\n")
		text = text[:max(end, longestExcerpt/2)] + "…"
	}
	return strings.ToValidUTF8(text, "")
}

// Summary describes a call for reports. The response is nil if there was none.
func (c *Client) Summary(call *Call, r *Response, redactor *secret.Redactor) plan.Exchange {
	e := plan.Exchange{Method: call.Method, URL: call.URL.String()}
	if len(call.Body) > 0 && len(call.files) == 0 {
		e.RequestBody = c.Excerpt(textOf(call.Body), "", redactor)
	}
	if r != nil {
		e.Status, e.DurationMS, e.ContentType = r.Status, r.Duration.Milliseconds(), r.Header.Get("Content-Type")
		e.ResponseBody = c.Excerpt(textOf(r.Body[:min(len(r.Body), longestExcerpt+margin)]), "", redactor)
	}
	return e
}

// Describe gives a response's status and the start of its body.
func (c *Client) Describe(r *Response, redactor *secret.Redactor) string {
	text := statusLine(r.Status)
	if r.URL != r.Call.URL {
		text += " from " + r.URL.String()
	}
	if len(r.Body) > 0 {
		text += ": " + c.Excerpt(r.Text(), "", redactor)
	}
	return text
}

// Curl writes a call as a command for a POSIX shell, with a mask for each credential.
func (c *Client) Curl(call *Call, redactor *secret.Redactor) string {
	words := []string{"curl", "-i"}
	add := func(flag, value string) { words = append(words, flag, shellWord(redactor.Redact(value))) }
	switch {
	case call.Method == http.MethodHead:
		words[1] = "-I"
	case call.Method != http.MethodGet || len(call.Body) > 0:
		add("-X", call.Method)
	}
	if strings.ContainsAny(call.URL.String(), "[]{}") {
		words = append(words, "-g")
	}
	words = append(words, shellWord(redactor.Redact(call.URL.String())))
	multipart := len(call.form)+len(call.files) > 0
	for _, name := range slices.Sorted(maps.Keys(call.Header)) {
		switch value := call.Header[name][0]; {
		case name == "User-Agent" && value == "darn", name == "Content-Type" && multipart:
		case plan.NamesCredential(name):
			add("-H", name+": "+strings.TrimSuffix(value, plan.WithoutScheme(value))+secret.Mask)
		default:
			add("-H", name+": "+value)
		}
	}
	if cookies := c.Jar.cookies(call.URL); len(cookies) > 0 && !call.cookieless {
		pairs := make([]string, len(cookies))
		for i, cookie := range cookies {
			pairs[i] = cookie.Name + "=" + secret.Mask
		}
		add("-b", strings.Join(pairs, "; "))
	}
	for _, field := range call.form {
		add("--form-string", field.Name+"="+field.Value)
	}
	for _, file := range call.files {
		add("-F", file.Name+`=@"`+strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(file.Value)+`"`)
	}
	if len(call.Body) > 0 && !multipart {
		body := string(call.Body)
		if len(body) > 20*longestExcerpt || !utf8.ValidString(body) {
			body = c.Excerpt(body, "", redactor)
		}
		add("--data-raw", body)
	}
	return strings.Join(words, " ")
}

func shellWord(text string) string {
	if text != "" && strings.Trim(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./:-") == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
