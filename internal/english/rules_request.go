package english

import (
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

var (
	methods      = newSet("get post put patch delete head options trace")
	otherMethod  = regexp.MustCompile(`^(?:QUERY|PROPFIND|PROPPATCH|MKCOL|COPY|MOVE|LOCK|UNLOCK|REPORT|SEARCH|PURGE|LINK|UNLINK)$`)
	rootedURL    = regexp.MustCompile(`(?i)^(?:/|https?://)`)
	headerName   = regexp.MustCompile("^[\\w!#$%&'*+.^`|~{}-]+$")
	requestForm  = newPattern(`[$who] [{verb $send} [$a] [http]] <.method> [{noun request|requests|call}] [to|on|for] <.url> [<options>]`)
	requestOpens = newPattern(`[$verify|wait until|poll|$send] [that|if|whether] [$a] <.method> [request] [to] <.url> [<rest>]`)
)

func isMethod(t token) bool {
	return methods[t.word] || t.kind == plain && otherMethod.MatchString(t.text)
}

// plainlyRequest reports whether words begin as nothing but a request does.
func (p *parser) plainlyRequest(ts words) bool {
	return p.fit(requestOpens, ts, func(m *match) bool {
		method := m.get("method")[0]
		return isMethod(method) && method.text == strings.ToUpper(method.text) && rootedURL.MatchString(m.get("url")[0].text)
	})
}

// request reads a method, a URL and what goes with them.
func (p *parser) request(ts words) (r *plan.Request, ok bool) {
	ok = p.fit(requestForm, ts, func(m *match) bool {
		method, address := m.get("method")[0], m.get("url")[0]
		shouted := method.text == strings.ToUpper(method.text)
		// "Delete {name}" and `DELETE "Mug"` are about things on a page.
		evident := rootedURL.MatchString(address.text) || m.has("noun") && m.has("verb") ||
			shouted && (strings.ContainsAny(address.text, "/{") || address.lower() && nouns[address.word] == "")
		if !isMethod(method) || !evident || address.text == "" {
			return false
		}
		r = &plan.Request{Method: strings.ToUpper(method.text), URL: address.text}
		return p.options(r, m.get("options"))
	})
	return r, ok
}

// option is one way to add to a request.
type option struct {
	pattern *pattern
	apply   func(*match, *plan.Request)
}

func requestOptions() []option {
	const rest = ` [[,] [and] <rest>]`
	of := func(source string, apply func(*match, *plan.Request)) option {
		return option{newPattern(source + rest), apply}
	}
	return []option{
		of(`(without|with no) [$a|any] (auth|authentication|authorization|credentials|token|login|logging in|signing in|[api] key|bearer token)`, anonymous),
		of(`(anonymously|unauthenticated)`, anonymous),
		of(`(without following|not following|without|with no) (redirects|the redirect)`, func(_ *match, r *plan.Request) { r.NoRedirects = true }),
		of(`[with] [$a] [json] [body|payload|data] [:] <.json>`, func(m *match, r *plan.Request) {
			text, ok, reason := jsonIn(m.get("json")[0])
			if reason != "" {
				m.refuse(reason)
			}
			m.need(ok && r.BodyType == "")
			r.Body, r.BodyType = text, plan.BodyJSON
		}),
		of(`[with] [$a] json [body] <.json>`, func(m *match, r *plan.Request) {
			r.Body, r.BodyType = m.get("json")[0].text, plan.BodyJSON
			m.need(validJSON(r.Body))
		}),
		of(`[with] [$a] [raw|plain] (text|body|text body|{xml xml} [body]) <.text> [as <.type>]`, func(m *match, r *plan.Request) {
			m.need(r.BodyType == "")
			r.Body, r.BodyType = m.marked("text"), pick(m.has("xml"), "application/xml", "text/plain; charset=utf-8")
			if m.has("type") {
				r.BodyType = m.get("type")[0].text
				m.need(strings.Contains(r.BodyType, "/"))
			}
		}),
		of(`[with] [$a] (query [string|parameter|parameters]|parameter|parameters|param|params) <fields>`, func(m *match, r *plan.Request) {
			r.Query = append(slices.Clip(r.Query), m.fields()...)
		}),
		of(`[with] [$a] (form [data|field|fields|body]|{multipart multipart} [form] [data|field|fields|body]) <fields>`, func(m *match, r *plan.Request) {
			r.Form, r.Multipart = append(slices.Clip(r.Form), m.fields()...), r.Multipart || m.has("multipart")
		}),
		of(`[with] [$a] file <.path> [(as|in) [the field] <.name>]`, func(m *match, r *plan.Request) {
			name := "file"
			if m.has("name") {
				name = m.get("name")[0].text
			}
			r.Files, r.Multipart = append(slices.Clip(r.Files), plan.Field{Name: name, Value: m.get("path")[0].text}), true
		}),
		of(`[with|using] <credential>`, func(m *match, r *plan.Request) {
			m.need(r.Auth == nil)
			r.Auth = m.auth()
		}),
		of(`[with] [$a] (header|headers) <fields>`, func(m *match, r *plan.Request) {
			for _, field := range m.fields() {
				m.need(headerName.MatchString(field.Name))
				r.Headers = append(slices.Clip(r.Headers), field)
			}
		}),
		of(`[with] [$a] <.name> header [set to|of|:] <.value>`, func(m *match, r *plan.Request) {
			r.Headers = append(slices.Clip(r.Headers), plan.Field{Name: m.header(), Value: m.get("value")[0].text})
		}),
	}
}

func anonymous(_ *match, r *plan.Request) { r.Anonymous = true }

func (p *parser) options(r *plan.Request, ts words) bool {
	if len(ts) == 0 {
		if r.BodyType != "" && len(r.Form)+len(r.Files) > 0 {
			p.explain("a request has one body: JSON, text or a form")
			return false
		}
		return true
	}
	for _, o := range p.grammar.options {
		if p.fit(o.pattern, ts, func(m *match) bool {
			next := *r
			if o.apply(m, &next); m.failed || !p.options(&next, m.get("rest")) {
				return false
			}
			*r = next
			return true
		}) {
			return true
		}
	}
	return false
}

// marked reads a value that cannot be mistaken for a word of the step.
func (m *match) marked(slot string) string {
	t := m.get(slot)[0]
	m.need(t.kind == quoted || strings.ContainsAny(t.text, "{0123456789"))
	return t.text
}

func (m *match) header() string {
	t := m.get("name")[0]
	m.need(headerName.MatchString(t.text) && !articles[t.word] && t.word != "no")
	return t.text
}

var fieldForm = newPattern(`(<.name> (=|:|set to|to|is|of) <.value>|<.pair>|<.name> <"value>) [(,|and|, and|&) <rest>]`)

// fields reads name=value, name: "value" and name set to "value".
func (m *match) fields() []plan.Field {
	var all []plan.Field
	for ts := m.get("fields"); len(ts) > 0 && !m.failed; {
		m.need(m.fit(fieldForm, ts, func(f *match) bool {
			var field plan.Field
			if pair := f.get("pair"); len(pair) > 0 {
				at := strings.IndexAny(pair[0].text, "=:")
				if at < 1 || jsonStart.MatchString(pair[0].text) {
					return false
				}
				field = plan.Field{Name: pair[0].text[:at], Value: strings.TrimSpace(pair[0].text[at+1:])}
			} else {
				name := f.get("name")[0]
				if field = (plan.Field{Name: name.text, Value: f.get("value")[0].text}); name.kind == plain && strings.Contains(name.text, "=") ||
					oneOf(name.word, "with", "header", "file", "text", "token", "body") && ts[1].kind == quoted {
					return false
				}
			}
			all, ts = append(all, field), f.get("rest")
			return true
		}))
	}
	return all
}

var credentialForm = newPattern(`[$a] ((bearer [token]|[access|auth] token) <.bearer>|` +
	`[basic (auth|authentication)] (as [user]|user|username) <.user> (with|and) [the] password <.secret>|` +
	`basic (auth|authentication) <.user> (and|/|:) <.secret>|basic (auth|authentication) <.both>|` +
	`[api] key <.secret> [(in|as) [the] (header <.name>|<.name> header|{query query [parameter]|parameter} <.name>)])`)

func (m *match) auth() (auth *plan.Auth) {
	m.need(m.fit(credentialForm, m.get("credential"), func(c *match) bool {
		text := func(slot string) string { return c.get(slot).String() }
		switch {
		case c.has("bearer"):
			auth = &plan.Auth{Kind: plan.Bearer, Secret: c.marked("bearer")}
		case c.has("user"):
			auth = &plan.Auth{Kind: plan.Basic, Name: text("user"), Secret: text("secret")}
		case c.has("both"):
			user, password, ok := strings.Cut(text("both"), ":")
			auth = &plan.Auth{Kind: plan.Basic, Name: user, Secret: password}
			return ok
		case c.has("query"):
			auth = &plan.Auth{Kind: plan.QueryKey, Name: text("name"), Secret: c.marked("secret")}
		case c.has("name"):
			auth = &plan.Auth{Kind: plan.HeaderKey, Name: c.header(), Secret: c.marked("secret")}
		default:
			auth = &plan.Auth{Kind: plan.HeaderKey, Name: "X-API-Key", Secret: c.marked("secret")}
		}
		return true
	}))
	return auth
}

func send(r *plan.Request) plan.Action {
	return plan.Action{Verb: plan.Send, API: &plan.API{Request: r}}
}

// requestRules send requests and say what goes with the later ones.
func requestRules() []rule {
	setHeader := func(m *match) []plan.Action {
		// On a page, "the Title header" may be a field.
		m.need(!m.has("after") || strings.Contains(m.get("name").String(), "-") || oneOf(m.get("name").key(), "authorization", "accept", "cookie", "origin", "referer"))
		return one(plan.Action{Verb: plan.SetHeader, Value: m.get("value").String(), API: &plan.API{Name: m.header()}})
	}
	const header = `[$a] ([request|http] header <.name>|<.name> {after [request|http] header})`
	return []rule{
		form(`<request>`, func(m *match) []plan.Action {
			r, ok := m.request(m.get("request"))
			m.need(ok)
			return one(send(r))
		}),
		form(`(set|add|send|use) `+header+` (to|=|:|as|with [the] value) <.value>`, setHeader),
		form(`(remove|unset|drop|stop sending) `+header, setHeader),
		form(`(use|send|authenticate (with|using)|authorize with) <credential>`, func(m *match) []plan.Action {
			return one(plan.Action{Verb: plan.Authorize, API: &plan.API{Auth: m.auth()}})
		}),
		form(`(forget|stop sending|drop) [the|all] credentials`, func(*match) []plan.Action {
			return one(plan.Action{Verb: plan.Authorize, API: &plan.API{}})
		}),
	}
}
