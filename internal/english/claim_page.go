package english

import (
	"regexp"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// isOn checks which page is open, by its address or its name.
func (p *parser) isOn(ts words, not bool) []plan.Action {
	if part, ok := ts.skip("article").dropPhrase("url containing", "url that contains"); ok && len(part) == 1 {
		return one(verify(plan.OfURL, plan.Contains, not, nil, part[0].text))
	}
	if address := addressIn(ts, true); address != "" {
		return one(verify(plan.OfURL, plan.Equals, not, nil, address))
	}
	if home := ts.skip("article", "possessive"); isHome(home) && !home.endsIn("site") {
		return one(verify(plan.OfURL, plan.Equals, not, nil, "/"))
	}
	name, ok := pageName(ts)
	if !ok {
		return nil
	}
	return pageCalled(name, not)
}

// pageCalled checks that the open page has a name. "Login/Sign in" and "Login or Sign in" allow either.
func pageCalled(name words, not bool) []plan.Action {
	names := []string{name.String()}
	if name.unquoted() && strings.Contains(" "+names[0], " /") {
		return nil
	}
	if name.unquoted() {
		names = strings.Split(strings.ReplaceAll(name.String(), " or ", "/"), "/")
	}
	checks := each(names, func(name string) []plan.Action {
		if name = strings.TrimSpace(name); name == "" {
			return nil
		}
		return one(verify(plan.OfPage, plan.Equals, not, nil, name))
	})
	if not {
		return checks
	}
	return anyOf(checks)
}

// pageSeen reads "the Orders page" as something to see.
func (p *parser) pageSeen(s presence) []plan.Action {
	ts := s.things
	if s.scope != nil || ts.at(0) == "no" || ts.endsIn("page-name") && !ts.has(0, "article") && !ts.has(0, "possessive") && !ts.last().lower() ||
		ts.last().proper() && !ts.has(0, "article") && !ts.endsIn("page") || ts.last().kind == quoted && !ts.skip("article").has(0, "page") {
		return nil
	}
	if _, named := pageName(ts); !named {
		return nil
	}
	return p.isOn(ts, s.not)
}

// arrives reads "I am on the Orders page" and "The user is redirected to /home".
func (p *parser) arrives(c claim) []plan.Action {
	placed := oneOf(c.verb, "on", "at", "in")
	moved := p.isApp(c.subject) || isPerson(c.subject) || c.subject.opt("the").key() == "url"
	if !moved && (placed || nounAtEnd(c.subject) == 0 && !c.subject.endsIn("page") || !oneOf(c.verb, "redirect to", "navigate to", "lead to", "go to")) {
		return nil
	}
	// "I proceed to checkout" is something to do.
	if isPerson(c.subject) && c.bare() && oneOf(c.verb, "proceed to", "continue to", "move on to", "advance to") {
		return nil
	}
	where := c.rest.skipEnd("afterthought")
	if where.opt("the").key() == "same page" {
		return one(verify(plan.OfURL, plan.Changes, !c.not, nil, ""))
	}
	if oneOf(where.skip("article").key(), "new page", "next page", "another page", "different page") {
		return one(verify(plan.OfURL, plan.Changes, c.not, nil, ""))
	}
	if actions := p.destinationOf(where, c.not, placed); len(actions) > 0 || c.not {
		return actions
	}
	for cut := range where.aroundWord("with", "showing", "displaying", "where") {
		more := p.seen(cut.after, false)
		if cut.word.word == "where" {
			more = p.claim(cut.after).actions
		}
		return both(p.destinationOf(cut.before.optEnd(","), false, placed), more)
	}
	return nil
}

// destinationOf reads the place in "I am on X" or "I am taken to X". placed is true for the first kind. For the
// second, any short name is taken for that of a page.
func (p *parser) destinationOf(where words, not, placed bool) []plan.Action {
	if actions := p.isOn(where, not); len(actions) > 0 {
		return actions
	}
	if end := len(where) - 2; end > 1 && where.last().kind == quoted && oneOf(where.at(end), "for", "of") && where[:end].endsIn("page") && !not {
		return both(p.isOn(where[:end], false), p.seen(where[end+1:], false))
	}
	name := where.skip("article", "possessive")
	if things, ok := name.dropPhrase("list of"); ok && len(things) == 1 {
		return pageCalled(things, not)
	}
	if end := len(name) - 1; end > 0 && name.last().lower() && name[end-1].proper() && oneOf(kindOf(name.last().word), plan.KindTable, plan.KindList) {
		name = name[:end] // the Users grid
	}
	if t := p.target(where); t != nil && t.Name != "" && oneOf(t.Kind, plan.KindForm, plan.KindSection, plan.KindDialog, plan.KindTab) {
		return one(stateCheck(*t, pick(t.Kind == plan.KindTab, plan.Selected, plan.Visible), not))
	}
	if placed && name.ordinary() && !name.is("collection") && where.at(0) != "the" || len(name) == 0 || len(name) > 3 || name.holds("unverifiable") || name.holds("relation") || name.holds("join") ||
		name.mentions("with", "new", "page") || name.is("site") || !name.isQuotation() && !isPlainName(name) {
		return nil
	}
	return pageCalled(name.optEnd("step", "view", "route"), not)
}

// brings reads "The app takes the user to the Orders page".
func (p *parser) brings(c claim) []plan.Action {
	rest, ok := c.rest.drop("me", "us", "them", "you")
	if !ok {
		rest, ok = person(c.rest)
	}
	where, to := rest.opt("back").drop("to")
	if !ok || !to {
		return nil
	}
	c.verb, c.rest = "redirect to", where
	return p.arrives(c)
}

// leaves reads "The user is redirected" with no destination, and "…redirected from the Cart page".
func (p *parser) leaves(c claim) []plan.Action {
	if !p.isApp(c.subject) && !isPerson(c.subject) {
		return nil
	}
	if page, from := c.rest.drop("from"); from {
		return p.isOn(page, !c.not)
	}
	if len(c.rest.skipEnd("afterthought")) > 0 {
		return nil
	}
	return one(verify(plan.OfURL, plan.Changes, c.not, nil, ""))
}

// loads reads "The timetable page loads without errors".
func (p *parser) loads(c claim) []plan.Action {
	if isPage(c.subject) && (c.rest.endsIn("page") || c.rest.endsIn("home")) && !c.rest.holds("relation") {
		return p.isOn(c.rest, c.not) // the browser loads the Orders page
	}
	_, named := pageName(c.subject)
	if !named && !isPage(c.subject) && !isHome(c.subject) {
		if rest := c.rest.skipEnd("afterthought"); p.waiting && len(rest) == 0 && c.subject.at(0) == "the" {
			return p.elementSeen(presence{things: c.subject, not: c.not})
		}
		if c.not || c.verb == "accessible" || !c.subject.ordinary() {
			return nil
		}
		return p.appears(c)
	}
	if c.not || c.verb == "reload" {
		return nil
	}
	actions := one(verify(plan.OfLoad, plan.Exists, false, nil, ""))
	if named && !isPage(c.subject) && !isHome(c.subject) {
		actions = both(p.isOn(c.subject, false), actions)
	} else if c.subject.endsIn("home") {
		actions = both(pageCalled(wordsOf("home"), false), actions)
	}
	rest := c.rest.skip("afterthought").skipEnd("afterthought")
	if len(rest) == 0 {
		return actions
	}
	if address, at := rest.drop("at"); at {
		return both(actions, p.isOn(address, false))
	}
	parts, with := rest.opt(",").drop("with", "showing", "displaying")
	if status := pageStatus(parts, false); !with || len(status) > 0 {
		return both(actions, status)
	}
	return both(actions, p.seen(parts, false))
}

var fileName = regexp.MustCompile(`\.\w+$|\}$`)

func (p *parser) downloads(c claim) []plan.Action {
	if sort := c.subject.skip("article").optEnd("file"); len(sort) == 1 && sort.is("file-type") && len(c.rest.skipEnd("afterthought")) == 0 {
		return one(verify(plan.OfDownload, plan.Equals, c.not, nil, "*."+sort.key()))
	}
	name, isFile := c.subject.skip("article").drop("file")
	name = name.opt("named", "called").optEnd("file")
	if len(c.rest.skipEnd("afterthought")) > 0 || len(name) > 1 || len(name) == 0 && !isFile || len(name) == 1 && name.unquoted() && !fileName.MatchString(name.String()) {
		return nil
	}
	return one(verify(plan.OfDownload, plan.Equals, c.not, nil, name.String()))
}

func (p *parser) downloadBegins(c claim) []plan.Action {
	if !oneOf(c.subject.skip("article").key(), "download", "file download") || len(c.rest.skipEnd("afterthought")) > 0 {
		return nil
	}
	return one(verify(plan.OfDownload, plan.Equals, c.not, nil, ""))
}
