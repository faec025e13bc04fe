package english

import (
	"regexp"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// shows reads "X shows V", where X may be the page, something read of it, or an element.
func (p *parser) shows(c claim) []plan.Action {
	c.rest = c.rest.opt(":")
	if next := c.rest.opt("now", "again", "still", "also", "already"); len(next) > 0 && c.rest[0].lower() && (!next[0].lower() || next.has(0, "article") || next.has(0, "bound")) {
		c.rest = next // it has now 3 rows
	}
	owns := oneOf(c.verb, "have", "contain", "list", "include", "hold", "offer")
	if len(c.rest) == 0 || c.rest.has(0, "relation") && c.subject.isQuotation() && c.rest.at(1) == "the" || c.rest.is("afterthought") {
		if oneOf(c.verb, "show", "display", "render") {
			return p.appears(c)
		}
		return nil
	}
	if exact, ok := c.rest.drop("exactly"); ok && (!exact.unquoted() && exact[0].kind == quoted || len(exact) == 1) {
		c.rest = exact
		return p.compare(c, plan.Equals)
	}
	_, named := pageName(c.subject)
	switch {
	case p.isApp(c.subject) || named && c.subject.last().lower():
		return p.pageShows(c, named)
	case isNative(c.subject) && oneOf(c.verb, "say", "read"), isDialogText(c.subject) && c.rest.isQuotation():
		return p.compared(&subject{of: plan.OfDialog}, plan.Contains, c.rest, c.not)
	case isPerson(c.subject) && c.verb == "have" && c.rest.holds("relation") && !c.subject.last().proper() && !p.given:
		return p.seen(c.rest, c.not) // I have 2 items in my cart
	case owns || c.rest.last().word == "selected":
		if actions := p.hasProperty(c); len(actions) > 0 {
			return actions
		}
	}
	s := p.subject(c.subject)
	if s == nil || s.of == plan.OfCount {
		return nil
	}
	if !s.plain {
		return p.compare(c, plan.Contains)
	}
	return p.elementShows(*s, c, owns)
}

func (p *parser) pageShows(c claim, named bool) []plan.Action {
	var actions []plan.Action
	title, isTitle := c.rest.skip("article").drop("title")
	switch inner, that := c.rest.drop("that"); {
	case isTitle && c.verb == "have":
		actions = p.compared(&subject{of: plan.OfTitle}, plan.Equals, title.opt("of", ":"), c.not)
	case that && !c.not:
		actions = p.claim(inner).actions
	case len(c.subject) == 0 && c.verb == "have":
	default:
		actions = p.presenceChecks(presence{things: c.rest, not: c.not, counted: named && c.subject.endsIn("page-name")})
	}
	if named && !isPage(c.subject) {
		return p.onNamedPage(c.subject, actions)
	}
	return actions
}

// elementShows reads what an element shows: text, other elements, or a number of things. owns
// is true for a verb such as "has" or "contains".
func (p *parser) elementShows(s subject, c claim, owns bool) []plan.Action {
	things := c.rest.skipEnd("afterthought")
	if len(things) == 0 {
		return nil
	}
	if isMessageNoun(c.subject) && (things.at(0) == "that" || c.verb == "indicate") && things.unquoted() && !c.not {
		return p.present(presence{things: joined(c.subject, wordsOf("saying"), things)})
	}
	things = withoutRole(things)
	if only := p.onlySeen(presence{things: things, not: c.not, container: &s}); len(only) > 0 {
		return only
	}
	if crumbs := breadcrumbsIn(things); len(crumbs) > 1 && !c.not && strings.Contains(c.subject.key(), "breadcrumb") {
		return each(crumbs, func(crumb string) []plan.Action { return one(s.check(plan.Contains, false, strings.TrimSpace(crumb))) })
	}
	q, isCount := quantityIn(things)
	says := oneOf(c.verb, "say", "read", "state", "mention")
	switch {
	case isCount && len(q.things) > 0 && !says && (owns || oneOf(s.target.Kind, plan.KindList, plan.KindTable) || s.target.Kind == plan.KindForm && pluralNoun(things)):
	case c.verb == "have" && things.ordinary() && things[0].lower() && len(things) == 1 && singular(things.key()) == "" && !things.is("content"):
		return nil // "has loaded", "has changed"
	case isCount && q.op == plan.Equals && len(q.things) == 1 && !says && (s.target.Noun == "badge" || s.target.Noun == "icon"):
		return one(s.check(plan.Contains, c.not, q.value)) // a badge holds the number alone
	case says && !c.not && isLiteralText(things):
		a := s.check(plan.Contains, false, things.String())
		a.Check.Options = []plan.Option{"ignoring_case"}
		return one(a)
	case isCount && !q.none || says:
		return p.compared(&s, plan.Contains, things, c.not)
	}
	head := c.subject[:countedNoun(c.subject)+1]
	if !s.each && head.last().lower() && singular(head.last().word) != "" && things.unquoted() && !things.first().proper() && !isCount || pluralNoun(head) && head.last().lower() && !s.each && !c.not && c.subject.at(0) != "the" {
		// "The results show prices" is said of each result.
		if s.target, s.each = p.oneOfEach(c.subject.opt("the")), true; s.target == nil {
			return nil
		}
	}
	return p.present(presence{things: things, not: c.not, container: &s})
}

// lacks reads `The results exclude "Mug"`.
func (p *parser) lacks(c claim) []plan.Action {
	if c.rest.unquoted() {
		return nil
	}
	c.verb, c.not = "show", !c.not
	return p.shows(c)
}

var betweenCrumbs = regexp.MustCompile(` [>/›»→] `)

// breadcrumbsIn splits "Home > Shop > Mugs" into its names. Each is checked alone, since pages
// usually draw the separators with CSS.
func breadcrumbsIn(ts words) []string {
	if !ts.isQuotation() && (!ts.unquoted() || !ts[0].capitalised()) {
		return nil
	}
	return betweenCrumbs.Split(ts.String(), -1)
}

// isLiteralText reports whether a few lower-case words after "says" are the text itself ("no items found"), and not a
// description of it ("why it failed").
func isLiteralText(ts words) bool {
	return len(ts) > 2 && len(ts) <= 5 && ts.ordinary() && ts[0].lower() && !ts.holds("join") && !ts.holds("article") && !ts.holds("pronoun") && !ts.holds("vague") &&
		!ts.mentions("it", "there", "how", "why", "what", "about") && !ts.holds("unverifiable") && !strings.ContainsAny(ts.String(), "0123456789{")
}

// withoutRole reduces `"Products" as the title` to the quotation.
func withoutRole(things words) words {
	if len(things) > 2 && things[0].kind == quoted && things.at(1) == "as" && things.at(2) == "the" && things[2:].unquoted() && ordinal(things.at(3)) == 0 && things.endsIn("content") {
		return things[:1]
	}
	return things
}
