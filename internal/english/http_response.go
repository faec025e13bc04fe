package english

import (
	"strconv"
	"strings"

	"github.com/darn/darn/internal/plan"
)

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
			status = wordsOf("4xx")
		}
		return statusIs(status, c.not)
	}
	if oneOf(c.rest.key(), "succeeds", "succeed", "successful") && whole && (p.afterRequest || part.of != exchange) {
		return statusIs(wordsOf("2xx"), c.not)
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

// responseState reads a claim that gives no exact value: that a part exists, is empty, is JSON,
// has a type, or is within a bound.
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
		if actions := sized(of, wordsOf(pick(amount.key() == "no", "0", amount.String())), c.not, part.path()); len(actions) > 0 {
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
