package english

import (
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

var (
	rootedURL  = regexp.MustCompile(`(?i)^(?:/|https?://)`)
	headerName = regexp.MustCompile("^[\\w!#$%&'*+.^`|~{}-]+$")
)

func isMethod(t token) bool {
	return words{t}.is("method") || t.kind == quoted && oneOf(t.text, "GET", "POST", "PUT", "PATCH", "DELETE") ||
		t.kind == plain && oneOf(t.text, "QUERY", "PROPFIND", "PROPPATCH", "MKCOL", "COPY", "MOVE", "LOCK", "UNLOCK", "REPORT", "SEARCH", "PURGE", "LINK", "UNLINK")
}

func isUpperCase(t token) bool { return t.text == strings.ToUpper(t.text) }

func (p *parser) send(ts words) []plan.Action {
	r := p.request(ts)
	if r == nil {
		return nil
	}
	return one(plan.Action{Verb: plan.Send, API: &plan.API{Request: r}})
}

// request reads a method, a URL and what goes with them.
func (p *parser) request(ts words) *plan.Request {
	ts, _ = person(ts)
	_, ts, sends := ts.take("sending")
	if sends {
		ts = ts.skip("article").opt("http")
	}
	if len(ts) < 2 || !isMethod(ts[0]) {
		return nil
	}
	method := ts[0]
	rest, called := ts[1:].drop("request", "requests", "call")
	if rest = rest.opt("to", "on", "for"); len(rest) == 0 || rest[0].kind == punctuation || rest[0].text == "" {
		return nil
	}
	// "Delete {name}" and `DELETE "Mug"` are about things on a page.
	address := rest[0]
	if method.kind == quoted && !called {
		return nil
	}
	evident := rootedURL.MatchString(address.text) || called && sends ||
		isUpperCase(method) && (strings.ContainsAny(address.text, "/{") || address.lower() && kindOf(address.word) == "")
	r := &plan.Request{Method: strings.ToUpper(method.text), URL: address.text}
	if !evident || !p.readOptions(r, rest[1:].opt("endpoint")) {
		return nil
	}
	return r
}

// option reads one part of a request, such as its body or a header, off the front of the words, and returns the rest.
type option func(p *parser, r *plan.Request, ts words) (rest words, ok bool)

func (p *parser) readOptions(r *plan.Request, ts words) bool {
	if len(ts) == 0 {
		if r.BodyType != "" && len(r.Form)+len(r.Files) > 0 {
			p.noteReason("a request has one body: JSON, text or a form")
			return false
		}
		return true
	}
	for _, read := range []option{leftOut, jsonBody, textBody, queryOrForm, fileOption, credentialOption, headerOption} {
		next := *r
		rest, ok := read(p, &next, ts)
		if more := rest.opt(",").opt("and"); ok && (len(more) > 0 || len(rest) == 0) && p.spend(len(ts)) && p.readOptions(&next, more) {
			*r = next
			return true
		}
	}
	return false
}

func leftOut(_ *parser, r *plan.Request, ts words) (words, bool) {
	if rest, ok := ts.drop("anonymously", "unauthenticated"); ok {
		r.Anonymous = true
		return rest, true
	}
	what, ok := ts.dropPhrase("without following", "not following", "without", "with no")
	if rest, redirects := what.dropPhrase("redirects", "the redirect"); ok && redirects {
		r.NoRedirects = true
		return rest, true
	}
	_, rest, proof := what.skip("article").opt("any").take("login-proof")
	r.Anonymous = true
	return rest, ok && proof
}

func withA(ts words) words { return ts.opt("with").skip("article") }

func jsonBody(p *parser, r *plan.Request, ts words) (words, bool) {
	ts, called := withA(ts).drop("json")
	if ts = ts.opt("body", "payload", "data").opt(":"); len(ts) == 0 || r.BodyType != "" {
		return nil, false
	}
	text, ok, reason := jsonIn(ts[0])
	if !ok && called && validJSON(ts[0].text) {
		text, ok = ts[0].text, true
	}
	if !ok && reason != "" {
		p.noteReason(reason)
	}
	r.Body, r.BodyType = text, plan.BodyJSON
	return ts[1:], ok
}

func textBody(_ *parser, r *plan.Request, ts words) (words, bool) {
	ts = withA(ts).opt("raw", "plain")
	rest, ok := ts.dropPhrase("text body", "xml body", "text", "body", "xml")
	if !ok || len(rest) == 0 || !isMarked(rest[0]) || r.BodyType != "" {
		return nil, false
	}
	r.Body, r.BodyType = rest[0].text, pick(ts.at(0) == "xml", "application/xml", "text/plain; charset=utf-8")
	if len(rest) > 2 && rest.at(1) == "as" && strings.Contains(rest[2].text, "/") {
		r.BodyType = rest[2].text
		return rest[3:], true
	}
	return rest[1:], true
}

func queryOrForm(_ *parser, r *plan.Request, ts words) (words, bool) {
	ts = withA(ts)
	if _, list, ok := ts.take("query"); ok {
		fields, rest := fieldsIn(list)
		r.Query = slices.Concat(r.Query, fields)
		return rest, len(fields) > 0
	}
	list, multipart := ts.drop("multipart")
	list, form := list.drop("form")
	fields, rest := fieldsIn(list.opt("data", "field", "fields", "body"))
	r.Form, r.Multipart = slices.Concat(r.Form, fields), r.Multipart || multipart
	return rest, (form || multipart) && len(fields) > 0
}

func fileOption(_ *parser, r *plan.Request, ts words) (words, bool) {
	ts, ok := withA(ts).drop("file")
	if !ok || len(ts) == 0 {
		return nil, false
	}
	file, rest := plan.Field{Name: "file", Value: ts[0].text}, ts[1:]
	if name, as := rest.drop("as", "in"); as && len(name.optPhrase("the field")) > 0 {
		name = name.optPhrase("the field")
		file.Name, rest = name[0].text, name[1:]
	}
	r.Files, r.Multipart = append(slices.Clip(r.Files), file), true
	return rest, true
}

func credentialOption(_ *parser, r *plan.Request, ts words) (words, bool) {
	auth, rest := authIn(ts.opt("with", "using"))
	ok := auth != nil && r.Auth == nil
	r.Auth = auth
	return rest, ok
}

func headerOption(_ *parser, r *plan.Request, ts words) (words, bool) {
	ts = withA(ts)
	var fields []plan.Field
	var rest words
	if list, ok := ts.drop("header", "headers"); ok {
		fields, rest = fieldsIn(list)
	} else if value := ts[min(2, len(ts)):].optPhrase("set to", "of", ":"); ts.at(1) == "header" && len(value) > 0 && isHeaderName(ts[0]) {
		fields, rest = []plan.Field{{Name: ts[0].text, Value: value[0].text}}, value[1:]
	}
	r.Headers = slices.Concat(r.Headers, fields)
	return rest, len(fields) > 0 && !slices.ContainsFunc(fields, func(f plan.Field) bool { return !headerName.MatchString(f.Name) })
}

// isMarked reports whether a token is plainly a value: it is quoted, or has a digit or a variable in it.
func isMarked(t token) bool { return t.kind == quoted || strings.ContainsAny(t.text, "{0123456789") }

func isHeaderName(t token) bool {
	return headerName.MatchString(t.text) && !inClass("article", t.word) && t.word != "no"
}

// fieldsIn reads a list of name=value, name: "value" and name set to "value" off the front.
func fieldsIn(ts words) (all []plan.Field, rest words) {
	rest = ts
	for {
		field, after, ok := fieldAt(ts)
		if !ok {
			return all, rest
		}
		all, rest = append(all, field), after
		if ts = after.opt(",").opt("and", "&"); len(ts) == len(after) {
			return all, rest
		}
	}
}

func fieldAt(ts words) (field plan.Field, rest words, ok bool) {
	if len(ts) == 0 || ts[0].kind == punctuation {
		return field, nil, false
	}
	name := ts[0]
	value, linked := ts[1:].dropPhrase("=", ":", "set to", "to", "is", "of")
	reserved := !linked && oneOf(name.word, "with", "header", "file", "text", "token", "body", "json", "xml", "key")
	if len(value) > 0 && value[0].kind != punctuation && (linked || value[0].kind == quoted) && !reserved && (name.kind != plain || !strings.Contains(name.text, "=")) {
		return plan.Field{Name: name.text, Value: value[0].text}, value[1:], true
	}
	at := strings.IndexAny(name.text, "=:")
	if at < 1 || jsonStart.MatchString(name.text) {
		return field, nil, false
	}
	return plan.Field{Name: name.text[:at], Value: strings.TrimSpace(name.text[at+1:])}, ts[1:], true
}

// authIn reads a credential off the front.
func authIn(ts words) (*plan.Auth, words) {
	ts = ts.skip("article")
	if token, ok := ts.dropPhrase("bearer token", "bearer", "access token", "auth token", "token"); ok && len(token) > 0 && isMarked(token[0]) {
		return &plan.Auth{Kind: plan.Bearer, Secret: token[0].text}, token[1:]
	}
	if key, ok := ts.opt("api").drop("key"); ok && len(key) > 0 && isMarked(key[0]) {
		return apiKey(key[0].text, key[1:])
	}
	_, ts, basic := ts.take("basic-auth")
	if user, ok := ts.dropPhrase("as user", "as", "user", "username"); ok && len(user) > 3 && oneOf(user.at(1), "with", "and") {
		if secret, ok := user[2:].opt("the").drop("password"); ok && len(secret) > 0 {
			return &plan.Auth{Kind: plan.Basic, Name: user[0].text, Secret: secret[0].text}, secret[1:]
		}
	}
	if !basic || len(ts) == 0 {
		return nil, nil
	}
	if user, password, ok := strings.Cut(ts[0].text, ":"); ok {
		return &plan.Auth{Kind: plan.Basic, Name: user, Secret: password}, ts[1:]
	}
	if len(ts) > 2 && oneOf(ts.at(1), "and", "/", ":") {
		return &plan.Auth{Kind: plan.Basic, Name: ts[0].text, Secret: ts[2].text}, ts[3:]
	}
	return nil, nil
}

func apiKey(secret string, ts words) (*plan.Auth, words) {
	auth := &plan.Auth{Kind: plan.HeaderKey, Name: "X-API-Key", Secret: secret}
	where, placed := ts.drop("in", "as")
	if !placed {
		return auth, ts
	}
	where = where.opt("the")
	name, inQuery := where.dropPhrase("query parameter", "query", "parameter")
	switch {
	case inQuery && len(name) > 0:
		auth.Kind, auth.Name = plan.QueryKey, name[0].text
		return auth, name[1:]
	case len(where) > 1 && where.at(0) == "header" && isHeaderName(where[1]):
		auth.Name = where[1].text
	case where.at(1) == "header" && isHeaderName(where[0]):
		auth.Name = where[0].text
	default:
		return nil, nil
	}
	return auth, where[2:]
}

// forLaterRequests reads the steps that say what goes with the requests that follow.
func (p *parser) forLaterRequests(ts words) []plan.Action {
	if credential, ok := ts.dropPhrase("use", "send", "authenticate with", "authenticate using", "authorize with"); ok {
		if auth, rest := authIn(credential); auth != nil && len(rest) == 0 {
			return one(plan.Action{Verb: plan.Authorize, API: &plan.API{Auth: auth}})
		}
	}
	if what, ok := ts.dropPhrase("forget", "stop sending", "drop"); ok && what.opt("the", "all").key() == "credentials" {
		return one(plan.Action{Verb: plan.Authorize, API: &plan.API{}})
	}
	rest, sets := ts.drop("set", "add", "send", "use")
	if !sets {
		if rest = ts.optPhrase("remove", "unset", "drop", "stop sending"); len(rest) == len(ts) {
			return nil
		}
	}
	name, rest := requestHeader(rest.skip("article"))
	value, linked := rest.dropPhrase("to", "=", ":", "as", "with the value", "with value")
	if name == "" || sets && (!linked || len(value) != 1) || !sets && len(rest) > 0 {
		return nil
	}
	return one(plan.Action{Verb: plan.SetHeader, Value: value.String(), API: &plan.API{Name: name}})
}

func requestHeader(ts words) (name string, rest words) {
	if after, ok := ts.opt("request", "http").drop("header"); ok && len(after) > 0 && isHeaderName(after[0]) {
		return after[0].text, after[1:]
	}
	if len(ts) < 2 {
		return "", nil
	}
	// On a page, "the Title header" may be a field.
	rest, ok := ts[1:].opt("request", "http").drop("header")
	known := strings.Contains(ts[0].text, "-") || inClass("known-header", ts[:1].key()) && ts[:1].key() != "location"
	return pick(ok && known && isHeaderName(ts[0]), ts[0].text, ""), rest
}
