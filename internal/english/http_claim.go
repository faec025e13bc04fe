package english

import (
	"regexp"
	"strings"

	"github.com/darn/darn/internal/plan"
)

var (
	statusCode = regexp.MustCompile(`^[1-5](?:\d\d|xx)$`)
	jsonNumber = regexp.MustCompile(`^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$`)
)

func responseCheck(of plan.Subject, op plan.Op, not bool, name, value string) plan.Action {
	a := verify(of, op, not, nil, value)
	a.API = &plan.API{Name: name}
	return a
}

// httpClaim reads a claim about a request or its response. It tries each word that can be its verb.
func (p *parser) httpClaim(ts words) []plan.Action {
	for i := range ts {
		group, rest, ok := verbGroupAt(ts[i:])
		if !ok || ts[i].kind != plain || !canEndSubject(ts, i) || !p.spend(len(ts)) {
			continue
		}
		c := claim{whole: ts, subject: ts[:i], rest: rest, verbGroup: group}
		if actions := firstOf(
			func() []plan.Action { return p.pageSent(c) },
			func() []plan.Action { return p.requestAnswers(c) },
			func() []plan.Action { return p.responseIs(c) },
		); len(actions) > 0 {
			return actions
		}
	}
	return nil
}

// pageSent reads "The page sent POST /cart" and "No POST /orders was sent".
func (p *parser) pageSent(c claim) []plan.Action {
	var request, rest words
	switch verb, _ := c.rest.tag(0, "sending"); {
	case !oneOf(verb.lemma, "send", "make", "call", "request"):
		return nil
	case c.copula != "":
		request, rest = c.subject.optEnd("request"), c.rest[1:]
	case oneOf(c.subject.opt("the", "this", "that").key(), "page", "app", "browser", "click", "form", "ui", "it"):
		request = c.rest[1:]
		for i := 2; i < len(request) && rest == nil; i++ {
			if statusGot(request[i:]) != "" {
				request, rest = request[:i], request[i:]
			}
		}
	}
	request, none := request.drop("no")
	r := p.request(request.skip("article").opt("request"))
	if r == nil || r.Auth != nil || r.Anonymous || r.NoRedirects || len(r.Headers)+len(r.Files) > 0 || r.Multipart || len(rest) > 0 && statusGot(rest) == "" {
		return nil
	}
	a := responseCheck(plan.OfRequest, plan.Exists, c.not != none, "", statusGot(rest))
	a.API.Request = r
	return one(a)
}

// statusGot reads "and got 201".
func statusGot(ts words) string {
	ts = ts.opt(",").opt("and", "which", "that")
	status, ok := ts.dropPhrase("got", "gets", "received", "receives", "with the status", "with status")
	if !ok {
		status, ok = answered(ts)
	}
	return pick(ok, statusesIn(status), "")
}

// answered takes "returns" or "responds with" off the front.
func answered(ts words) (words, bool) {
	_, rest, ok := ts.take("answering")
	if !ok {
		rest, ok = ts.drop("rejected", "refused")
	}
	return rest.opt("with"), ok
}

// requestAnswers reads "GET /orders returns 200" and `GET /orders contains "x"`.
func (p *parser) requestAnswers(c claim) []plan.Action {
	status, answers := answered(c.rest)
	if !answers && !oneOf(c.rest.at(0), "contains", "contain", "includes", "include") {
		return nil
	}
	sent := p.send(c.subject.skip("article"))
	switch {
	case len(sent) == 0:
		return nil
	case !answers:
		return both(sent, p.aboutResponse(c.whole[len(c.subject):]))
	case len(status) < 3 || !oneOf(status.at(len(status)-2), "with", "containing") || c.not:
		return both(sent, statusIs(status, c.not))
	case !isMarked(status.last()):
		return nil
	}
	more := responseCheck(plan.OfBody, plan.Contains, false, "", status.last().text)
	if value, as, ok := p.datum(status.last(), false); !ok {
		return nil
	} else if as == plan.AsJSON && jsonStart.MatchString(value) {
		more.Check.Of, more.Value, more.API = plan.OfJSON, value, &plan.API{Name: "$", As: as}
	}
	return both(both(sent, statusIs(status[:len(status)-2], false)), one(more))
}

func statusIs(ts words, not bool) []plan.Action {
	codes := statusesIn(ts)
	if codes == "" {
		return nil
	}
	return one(responseCheck(plan.OfStatus, plan.Equals, not, "", codes))
}

// statusesIn reads "200", "404 Not Found", "400 or 422" and "a client error", or gives "".
func statusesIn(ts words) string {
	var codes []string
	for _, item := range pieces(ts, "or") {
		item = item.skip("article").opt("http", "response").opt("status").opt("code").opt("of")
		code, rest, isClass := item.take("status-class")
		if !isClass && len(item) > 0 {
			code, rest = item[0].text, item[1:].skip("status-reason")
		}
		if !isPlaceholder(code) {
			code = strings.ToLower(code)
		}
		if !statusCode.MatchString(code) && !isPlaceholder(code) || len(rest.optPhrase("status code", "status", "response", "error")) > 0 {
			return ""
		}
		codes = append(codes, code)
	}
	return strings.Join(codes, ",")
}

func isJSONPath(t token) bool {
	return strings.HasPrefix(t.text, "$") && (t.text == "$" || pathStart.MatchString(t.text))
}

// responsePart is what a claim about a response reads.
type responsePart struct {
	of plan.Subject
	// name is a header's name or a JSONPath.
	name string
	// bare is true for words that could as well be about a page: "the status", "the body".
	bare bool
}

// exchange is the subject for "the request" and "the server", as in "the request returns 200".
// It is never put in a check.
const exchange plan.Subject = "exchange"

func (p *parser) responsePart(ts words) *responsePart {
	ts = ts.opt("the")
	switch meaning, _ := ts.whole("response-part"); meaning {
	case "":
	case "content type":
		return &responsePart{of: plan.OfHeader, name: "Content-Type", bare: true}
	default:
		of, bare := strings.CutPrefix(meaning, "bare ")
		return &responsePart{of: plan.Subject(of), bare: bare}
	}
	if len(ts) == 0 {
		return &responsePart{of: plan.OfBody, bare: true}
	}
	if rest, ok := ts.dropPhrase("length of", "size of", "number of", "count of"); ok {
		if part := p.responsePart(rest); part != nil && len(rest) > 0 && part.path() != "" {
			return &responsePart{of: plan.OfLength, name: part.path(), bare: part.bare}
		}
	}
	if name, ok := headerNamed(ts); ok {
		return &responsePart{of: plan.OfHeader, name: name, bare: !ts.mentions("response")}
	}
	return jsonPart(ts)
}

func jsonPart(ts words) *responsePart {
	path := ts.optPhrase("value at", "value of", "json path", "jsonpath")
	if at, ok := ts.dropPhrase("response body at", "response at", "body at"); ok && len(at) == 1 {
		if path = at; !isJSONPath(at[0]) && plainName.MatchString(at[0].text) {
			return &responsePart{of: plan.OfJSON, name: "$." + at[0].text}
		}
	}
	if end := len(path) - 3; end > 0 && path[end:].key() == "in the response" {
		path = path[:end]
	}
	if member, ok := ts.drop("response", "json"); ok && member.has(0, "json-member") && len(member) == 2 {
		if path = member[1:]; !isJSONPath(path[0]) && headerName.MatchString(path[0].text) {
			return &responsePart{of: plan.OfJSON, name: "$." + path[0].text}
		}
	}
	if len(path) != 1 || !isJSONPath(path[0]) {
		return nil
	}
	return &responsePart{of: plan.OfJSON, name: path[0].text}
}

// path gives the JSONPath of a part that is JSON, or "".
func (r responsePart) path() string {
	return pick(r.of == plan.OfBody, "$", pick(r.of == plan.OfJSON, r.name, ""))
}

func headerNamed(ts words) (string, bool) {
	name, ok := ts.opt("response").drop("header")
	if !ok {
		name, ok = ts.dropEnd("header")
		name = name.optEnd("response")
	}
	return name.String(), ok && len(name) == 1 && isHeaderName(name[0])
}

// isHeaderOfResponse tells "the Location header" from the header of a page.
func isHeaderOfResponse(name string, ts words) bool {
	return ts.unquoted() && (strings.Contains(name, "-") || oneOf(strings.ToLower(name), "location", "etag"))
}
