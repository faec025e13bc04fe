package english

import (
	"regexp"
	"slices"
	"strconv"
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

// exchange stands for "the request" and "the server", which are said to answer.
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

// responseIs reads a claim about a part of the last response.
func (p *parser) responseIs(c claim) []plan.Action {
	if c.subject.key() == "there" && c.copula != "" {
		what := c.rest
		if end := len(what) - 3; end > 0 && what[end:].key() == "in the response" {
			return p.responseHas(claim{rest: what[:end], verbGroup: c.verbGroup}, responsePart{of: plan.OfBody})
		}
		return p.hasPath(c)
	}
	if got, ok := c.rest.drop("receive", "receives", "get", "gets"); ok && isPerson(c.subject) && got.mentions("response", "status") {
		return statusIs(got.skip("article").optPhrase("response with").optEnd("response"), c.not)
	}
	if c.copula != "" && oneOf(c.rest.key(), "returned", "received") && c.subject.mentions("status") {
		return statusIs(c.subject.optEnd("code"), c.not)
	}
	if actions := p.everyItem(c); len(actions) > 0 {
		return actions
	}
	part := p.responsePart(c.subject)
	if part == nil || part.bare && !p.afterRequest && !isPlainlyOfResponse(*part, c) {
		return nil
	}
	return firstOf(
		func() []plan.Action { return p.responseStatus(c, *part) },
		func() []plan.Action { return p.responseTime(c, *part) },
		func() []plan.Action { return p.conforms(c, *part) },
		func() []plan.Action { return p.responseState(c, *part) },
		func() []plan.Action { return p.responseHas(c, *part) },
		func() []plan.Action { return p.responseCompares(c, *part) },
	)
}

// isPlainlyOfResponse reports whether a claim about "the status" or a header can only be about a response.
func isPlainlyOfResponse(part responsePart, c claim) bool {
	switch {
	case part.of == plan.OfStatus:
		return statusCode.MatchString(c.rest.opt("equals", "equal").optPhrase("one of").at(0))
	case part.of == plan.OfHeader && !c.subject.mentions("header"):
		return strings.Contains(c.rest.String(), "/")
	}
	return part.of == plan.OfHeader && c.subject.unquoted() && (strings.Contains(part.name, "-") || c.subject.opt("the").at(0) == "header" && inClass("known-header", strings.ToLower(part.name)))
}

func (p *parser) responseStatus(c claim, part responsePart) []plan.Action {
	whole := part.of == exchange || part.of == plan.OfBody && len(c.subject.opt("the")) == 1
	if status, ok := answered(c.rest); ok && whole {
		if len(status) == 0 && p.afterRequest && oneOf(c.rest.at(0), "rejected", "refused") {
			status = say("4xx")
		}
		return statusIs(status, c.not)
	}
	if oneOf(c.rest.key(), "succeeds", "succeed", "successful") && whole && (p.afterRequest || part.of != exchange) {
		return statusIs(say("2xx"), c.not)
	}
	status, equals := c.rest.drop("equals", "equal")
	if part.of != plan.OfStatus && c.subject.opt("the").key() != "response" || c.copula == "" && !equals {
		return nil
	}
	return statusIs(status.opt("to").optPhrase("one of"), c.not)
}

func (p *parser) responseTime(c claim, part responsePart) []plan.Action {
	rest, ok := c.rest, part.of == plan.OfDuration && c.copula != ""
	if !ok && (part.of == exchange || part.of == plan.OfBody && !part.bare) {
		rest, ok = c.rest.drop("takes", "take", "took", "arrives", "arrived", "comes", "came")
	}
	rest, bounded := rest.dropPhrase("less than", "under", "below", "at most", "no more than", "within", "in under", "in less than")
	if !ok || !bounded || c.not {
		return nil
	}
	limit, ok := p.duration(rest)
	if !ok {
		return nil
	}
	return one(tookAtMost(limit))
}

// conforms reads "The response matches its description" and `…the schema "order.json"`.
func (p *parser) conforms(c claim, part responsePart) []plan.Action {
	_, rest, ok := c.rest.take("conforming")
	if !ok || c.not || part.path() == "" {
		return nil
	}
	standard, ofAPI := rest.opt("the", "its").drop("api", "api's", "openapi", "swagger")
	if file, ok := standard.opt("json").drop("schema"); ok && !ofAPI && len(file.opt("in", "at")) == 1 {
		t := file.last()
		a := responseCheck(plan.OfSchema, plan.Matches, false, part.path(), t.text)
		if t.kind != quoted && jsonStart.MatchString(t.text) {
			if a.Value, a.API.As, ok = p.datum(t, false); !ok {
				return nil
			}
		}
		return one(a)
	}
	_, file, ok := standard.take("api-description")
	if name, placed := file.drop("in", "at"); ok && part.path() == "$" && (len(file) == 0 || placed && len(name) == 1) {
		return one(responseCheck(plan.OfDescription, plan.Matches, false, "", name.String()))
	}
	return nil
}

// responseState reads what a part is, short of a value: there, empty, JSON, of a type, or within a bound.
func (p *parser) responseState(c claim, part responsePart) []plan.Action {
	said := pick(c.rest.unquoted(), c.rest.key(), "")
	absent := oneOf(said, "absent", "missing")
	if oneOf(part.of, plan.OfHeader, plan.OfJSON) && (oneOf(said, "exists", "exist") || c.copula != "" && (absent || oneOf(said, "present", "set", "there", "sent", "returned"))) {
		return one(responseCheck(part.of, plan.Exists, c.not != absent, part.name, ""))
	}
	if c.copula == "" {
		return nil
	}
	if part.of == plan.OfLength {
		return sized(plan.OfLength, c.rest, c.not, part.name)
	}
	kind, typed := c.rest.optPhrase("a", "an", "of type").opt("json").whole("json-type")
	switch path := part.path(); {
	case path == "":
	case part.of == plan.OfBody && said == "empty":
		return one(responseCheck(plan.OfBody, plan.Exists, !c.not, "", ""))
	case part.of == plan.OfBody && said == "error-free":
		return one(responseCheck(plan.OfErrors, plan.Exists, !c.not, "", ""))
	case part.of == plan.OfBody && oneOf(said, "json", "valid json", "in json", "in json format"):
		return one(responseCheck(plan.OfJSON, plan.Exists, c.not, path, ""))
	case oneOf(said, "empty", "blank"):
		return one(responseCheck(plan.OfLength, plan.Equals, c.not, path, "0"))
	case oneOf(said, "an empty list", "an empty array"):
		return one(responseCheck(plan.OfItems, plan.Equals, c.not, path, "0"))
	case typed && len(c.rest) > 1:
		return one(responseCheck(plan.OfType, plan.Equals, c.not, path, kind))
	case c.rest.has(0, "bound"):
		actions := sized(plan.OfJSON, c.rest, c.not, path)
		for _, a := range actions {
			a.API.As = plan.AsJSON
		}
		return actions
	}
	return nil
}

// sized reads a number, perhaps bounded, as a check of a size.
func sized(of plan.Subject, ts words, not bool, path string) []plan.Action {
	bound, figure, bounded := ts.take("bound")
	text := figure.String()
	if n, ok := number(figure.key()); ok {
		text = strconv.Itoa(n)
	}
	if len(figure) != 1 || !jsonNumber.MatchString(text) && !isPlaceholder(text) {
		return nil
	}
	return one(responseCheck(of, plan.Op(pick(bounded, bound, string(plan.Equals))), not, path, text))
}

// responseHas reads what a response or a list holds, where that is not a text: items, a header, a member, errors.
func (p *parser) responseHas(c claim, part responsePart) []plan.Action {
	verb, _ := c.rest.tag(0, "predicate")
	if c.copula == "" {
		if !oneOf(verb.lemma, "have", "contain", "include", "list") && !oneOf(c.rest.at(0), "returns", "return") || part.path() == "" {
			return nil
		}
		c.rest = c.rest[1:]
	} else if len(c.subject) > 0 {
		return nil
	}
	if meaning, amount, ok := c.rest.takeEnd("json-items"); ok && len(amount) > 0 {
		of := map[string]plan.Subject{"": plan.OfItems, "length": plan.OfLength}[meaning]
		if actions := sized(of, say(pick(amount.key() == "no", "0", amount.String())), c.not, part.path()); len(actions) > 0 {
			return actions
		}
	}
	if amount, ok := c.rest.opt("a").drop("length"); ok {
		return sized(plan.OfLength, amount.opt("of"), c.not, part.path())
	}
	if part.of != plan.OfBody {
		return nil
	}
	return p.bodyHas(c)
}

func (p *parser) bodyHas(c claim) []plan.Action {
	what, no := c.rest.drop("no")
	noun, not := what.skip("article").opt("any"), c.not != no
	if name, ok := headerNamed(noun); ok {
		return one(responseCheck(plan.OfHeader, plan.Exists, not, name, ""))
	}
	if actions := p.hasPath(c); len(actions) > 0 {
		return actions
	}
	if oneOf(noun.key(), "error", "errors") && noun.unquoted() {
		return one(responseCheck(plan.OfErrors, plan.Exists, not, "", ""))
	}
	name := noun.skip("json-member").skipEnd("json-member")
	if len(name) == 0 || len(name) > 3 || len(name) == len(noun) && !name.unquoted() || len(name) == len(c.rest) || name.holds("join") || name.holds("relation") ||
		name.holds("unverifiable") || name.unquoted() && strings.ContainsAny(name.String(), "{[0123456789") {
		return nil
	}
	return one(responseCheck(plan.OfMember, plan.Exists, not, inSingular(name, len(name)-1).String(), ""))
}

// hasPath reads the end of "The response has no $.secret" and "There is a field id".
func (p *parser) hasPath(c claim) []plan.Action {
	what, no := c.rest.drop("no")
	path, member := what.skip("article").drop("field", "property", "key")
	switch {
	case len(path) != 1:
		return nil
	case isJSONPath(path[0]):
		return one(responseCheck(plan.OfJSON, plan.Exists, c.not != no, path[0].text, ""))
	case member && headerName.MatchString(path[0].text) && (p.afterRequest || c.subject.key() != "there"):
		return one(responseCheck(plan.OfJSON, plan.Exists, c.not != no, "$."+path[0].text, ""))
	}
	return nil
}

// everyItem reads `Every item in $.items has the status "paid"` and "Every item has an id".
func (p *parser) everyItem(c claim) []plan.Action {
	scope, noun, _ := c.subject.take("quantifier")
	_, list, ok := noun.opt("the").take("json-items")
	part := p.responsePart(list.opt("in", "of"))
	member, has := c.rest.drop("has", "have")
	member = member.skip("article")
	if scope != "each" || !ok || !has || c.not || part == nil || part.path() == "" || part.bare && !p.afterRequest || len(member) == 0 || !plainName.MatchString(member[0].text) {
		return nil
	}
	each := responsePart{of: plan.OfJSON, name: part.path() + "[*]." + member[0].text}
	if value := member[1:].skip("json-member").opt("of"); len(value) > 0 {
		return p.comparisons(each, plan.Equals, value, false)
	}
	return one(responseCheck(plan.OfJSON, plan.Exists, false, each.name, ""))
}

func (p *parser) responseCompares(c claim, part responsePart) []plan.Action {
	op, values, ok := comparisonIn(c)
	if !ok || len(values) == 0 || !oneOf(part.of, plan.OfBody, plan.OfHeader, plan.OfJSON) || part.of == plan.OfHeader && isAdjective(values) {
		return nil
	}
	if part.of == plan.OfBody {
		// A page shows things, and a response contains them.
		if oneOf(c.rest.at(0), "shows", "show", "displays", "display") && !c.subject.mentions("response") {
			return nil
		}
		values = values.optPhrase("the text")
	}
	return p.comparisons(part, op, values, c.not)
}

// comparisonIn reads the verb of a claim as a comparison, and gives the words after it.
func comparisonIn(c claim) (plan.Op, words, bool) {
	if c.copula != "" {
		return plan.Equals, c.rest.opt("exactly").optPhrase("equal to"), true
	}
	verb, rest, _ := c.rest.take("predicate")
	op := map[string]plan.Op{"show": plan.Contains, "say": plan.Contains, "equal": plan.Equals, "start": plan.StartsWith, "end": plan.EndsWith, "match": plan.Matches}[verb]
	if exact, ok := rest.drop("exactly"); ok && op == plan.Contains {
		return plan.Equals, exact, true
	}
	if op == plan.Matches {
		rest = rest.optPhrase("the pattern", "pattern", "the regex", "regex", "the regexp", "the regular expression")
	}
	return op, rest, op != ""
}

// comparisons builds a check for each value of a list: "a", "b" and "c".
func (p *parser) comparisons(part responsePart, op plan.Op, ts words, not bool) []plan.Action {
	list := pieces(ts, "and")
	if not {
		list = pieces(ts, "and", "or", "nor")
	}
	if len(list) > 1 && op != plan.Contains && !not || slices.ContainsFunc(list, func(item words) bool { return len(item) > 1 }) {
		return nil
	}
	return each(list, func(item words) []plan.Action {
		t := item[0]
		if t.kind == punctuation || t.kind != quoted && (len(list) > 1 || part.of == plan.OfBody) && !strings.ContainsAny(t.text, "{[0123456789") {
			return nil
		}
		return p.comparison(part, op, t, not)
	})
}

func (p *parser) comparison(part responsePart, op plan.Op, t token, not bool) []plan.Action {
	a := responseCheck(part.of, op, not, part.name, t.text)
	value, as, ok := p.datum(t, not)
	if part.of == plan.OfJSON && (op == plan.Equals || op == plan.Contains) {
		a.Value, a.API.As = value, as
	} else if part.of == plan.OfBody && as == plan.AsJSON && jsonStart.MatchString(value) {
		a.Check.Of, a.Value, a.API = plan.OfJSON, value, &plan.API{Name: "$", As: as}
		if op != plan.Equals {
			a.Check.Op = plan.Contains
		}
	}
	if ok && a.Value == "" && op != plan.Equals {
		return p.refuse("every text contains the empty text, so this check says nothing")
	}
	if !ok || a.Check.Op == plan.Matches && !p.isRegexp(a.Value) {
		return nil
	}
	return one(a)
}

// datum reads what a check on JSON expects.
func (p *parser) datum(t token, not bool) (string, plan.Reading, bool) {
	if t.kind == quoted {
		return t.text, plan.AsString, true
	}
	text, isJSON, reason := jsonIn(t)
	switch {
	case isJSON:
		return text, plan.AsJSON, true
	case reason != "":
		p.explain(strings.Split(reason, ";")[0])
		return "", "", false
	case jsonNumber.MatchString(t.text) || oneOf(t.text, "true", "false", "null"):
		return t.text, plan.AsJSON, true
	case not && !isMarked(t):
		// "is not blank" must not pass for want of the text "blank".
		p.explain("put the expected text in quotes")
		return "", "", false
	}
	return t.text, plan.AsEither, true
}
