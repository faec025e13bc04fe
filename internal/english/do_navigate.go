package english

import (
	"strconv"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// destination reads an address, the home page or a page by its name.
func (p *parser) destination(ts words, travelling bool) []plan.Action {
	if text := ts.first().text; ts.isQuotation() && travelling && strings.HasPrefix(text, "the ") && strings.HasSuffix(text, " page") {
		ts = wordsOf(text)
	}
	if address := addressIn(ts, travelling); address != "" {
		return actionIf(true, plan.Open, address)
	}
	if isHome(ts) {
		return actionIf(true, plan.Open, "/")
	}
	for cut := range ts.aroundWord("page", "screen") {
		// The site's name may follow: "the signup page of Petworld".
		if site := cut.after.opt("of", "on", "in"); cut.word.lower() && (isHome(site) || len(site) == 1 && site[0].proper()) {
			ts = ts[:len(cut.before)+1]
			break
		}
	}
	name, ok := pageName(ts)
	if !ok || name.holds("arrow") || name.first().kind == selector {
		return nil
	}
	return actionOn(plan.GoTo, &plan.Target{Name: name.String(), Quoted: name.isQuotation()})
}

func (p *parser) goTo(o commandWords) []plan.Action {
	if o.rest.skip("article").key() == "previous page" {
		return actionIf(true, plan.Back, "")
	}
	if oneOf(o.verb, "go", "navigate", "browse") && (o.rest.has(0, "relation") || oneOf(o.rest.at(0), "to", "back", "forward", "away", "through", "up", "down", "over")) {
		return nil
	}
	if actions := p.switchTo(o); len(actions) > 0 {
		return actions
	}
	return firstOf(
		func() []plan.Action { return p.goVia(o.rest) },
		func() []plan.Action { return p.destination(o.rest, true) },
		func() []plan.Action { return p.path(o.rest) },
		func() []plan.Action { return p.goToName(o) },
	)
}

// goToName reads "Go to X" where X has no word such as "page". A capitalised or quoted name is clicked, and
// lower-case words are taken for the name of a page.
func (p *parser) goToName(o commandWords) []plan.Action {
	if oneOf(o.verb, "go", "start at", "start on", "start from", "reset to") && !o.rest.ordinary() {
		return nil
	}
	ts := o.rest
	if ts.has(0, "possessive") && ts.has(1, "collection") {
		ts = ts[1:]
	}
	if ts.has(0, "possessive") && ts.ordinary() && !ts.endsIn("account") && singular(ts.last().word) == "" && nounAtEnd(ts) == 0 {
		return p.refuse("it does not say which one; put its name in quotes")
	}
	if name := ts.opt("the"); ts.ordinary() && oneOf(name.last().word, "list", "listing") && len(name) <= 3 {
		return actionOn(plan.GoTo, &plan.Target{Name: name.String()})
	}
	actions := p.follow(commandWords{rest: ts})
	if len(actions) == 1 && ts.ordinary() && *actions[0].Target == (plan.Target{Name: actions[0].Target.Name}) {
		actions[0].Verb = plan.GoTo
	}
	return actions
}

// goVia reads `Go to "Saved Trips" via the Account menu`.
func (p *parser) goVia(ts words) []plan.Action {
	for cut := range ts.aroundWord("via", "through", "using", "from") {
		name, named := pageName(cut.before)
		if !named {
			name = cut.before
		}
		if way := p.target(cut.after); name.holds("arrow") && way != nil && way.Name == "" {
			return p.path(name)
		}
		way, goal := p.target(cut.after), p.target(name)
		switch {
		case way == nil || goal == nil || !cut.word.lower() || cut.word.word == "from" && !named:
		case way.Kind == plan.KindMenu && way.Name != "":
			return both(actionOn(plan.Click, way), actionOn(plan.Click, goal))
		case oneOf(way.Kind, plan.KindLink, plan.KindButton, plan.KindImage):
			return actionOn(plan.Click, way)
		case way.Kind != "":
			return actionOn(plan.Click, new(within(*goal, inside(way))))
		}
	}
	return nil
}

func (p *parser) open(o commandWords) []plan.Action {
	ts := o.rest
	if _, rest, ok := ts.skip("article").take("browser"); ok {
		if address, at := rest.drop("at", "to", "on", "with"); at {
			return p.destination(address, true)
		}
		// darn opens the browser by itself.
		return actionIf(len(rest) == 0, plan.Wait, "")
	}
	if rest, ok := ts.dropPhrase("the context menu"); ok && oneOf(rest.at(0), "of", "on", "for") {
		return actionOn(plan.RightClick, p.target(rest[1:]))
	}
	if actions := firstOf(
		func() []plan.Action { return p.goVia(ts) },
		func() []plan.Action { return p.destination(ts, false) },
		func() []plan.Action { return p.path(ts) },
	); len(actions) > 0 || oneOf(o.verb, "load", "launch") {
		return actions
	}
	if o.verb == "view" {
		return p.view(o)
	}
	return p.follow(o)
}

// view reads "View the cart" as going there, "View the table" as a check that it is visible,
// and anything else as a click on a View control.
func (p *parser) view(o commandWords) []plan.Action {
	if o.rest.skip("article", "possessive").is("collection") {
		return actionOn(plan.GoTo, &plan.Target{Name: o.rest.skip("article", "possessive").String()})
	}
	if t := p.target(o.rest); t != nil && t.Kind != "" && t.Kind != plan.KindItem {
		return p.locate(o)
	}
	return p.useControl(o)
}

// follow reads the verbs that reach something by clicking it.
func (p *parser) follow(o commandWords) []plan.Action {
	ts := o.rest
	last := ts.last()
	if len(ts) == 0 || ts.endsIn("tool") && (last.lower() || last.word == "postman") || oneOf(last.word, "browser", "window") && last.lower() || ts[0].kind == plain && addressLike.MatchString(ts[0].text) ||
		ts.at(len(ts)-2) == "new" && last.word == "tab" && (ts.mentions("in") || ts.at(0) == "a") || ts.endsIn("page") && last.lower() && !ts.holds("relation") {
		return p.refuse("it needs a URL, or the name of something to click")
	}
	return p.toEach(plan.Click, ts)
}

// historyFrame returns the frame for "Go back" or "Go forward".
func historyFrame(verb plan.Verb) frame {
	return func(_ *parser, o commandWords) []plan.Action {
		rest := o.rest.optPhrase("a page", "one page", "to the previous page", "to previous page")
		return actionIf(len(rest.optPhrase("in the browser", "in browser", "in history", "using the browser back button")) == 0, verb, "")
	}
}

func (p *parser) reload(o commandWords) []plan.Action {
	_, named := pageName(o.rest)
	return actionIf(len(o.rest) == 0 || isPage(o.rest) || named || o.rest.opt("the").is("window") || o.rest.key() == "the browser page", plan.Reload, "")
}

// switchTo reads a move to another browser tab. "Switch to the Issues tab" is a click.
func (p *parser) switchTo(o commandWords) []plan.Action {
	ts := o.rest.opt("the")
	if oneOf(ts.last().word, "frame", "iframe") || oneOf(ts.at(0), "frame", "iframe") && ts[0].lower() || ts.key() == "default content" {
		return p.refuse("there is no need to switch: elements are found inside frames")
	}
	if tab := p.browserTab(ts); tab != "" {
		return actionIf(true, plan.SwitchTab, tab)
	}
	if oneOf(o.verb, "switch to", "switch back to", "switch over to", "move to", "move back to", "pass to") {
		return firstOf(func() []plan.Action { return p.destination(o.rest, false) }, func() []plan.Action { return p.follow(o) })
	}
	return nil
}

// browserTab returns the Value of a SwitchTab action, or "" if the words do not name a browser tab.
func (p *parser) browserTab(ts words) string {
	if _, rest, ok := ts.take("window"); ok && len(rest) > 0 {
		if n, ok := number(rest.opt("number").key()); ok && n > 0 {
			return strconv.Itoa(n)
		}
		title, ok := rest.dropPhrase("titled", "named", "called", "at", "containing", "with the title", "with title", "with the url", "with url",
			"whose title is", "whose title contains", "whose url is", "whose url contains")
		text, isValue := p.value(title)
		return pick(ok && isValue, text, "")
	}
	_, which, ok := ts.takeEnd("window")
	switch word := which.key(); {
	case oneOf(ts.opt("new").optEnd("window").key(), "popup", "pop-up") && ts.unquoted():
		return "new"
	case !ok:
		return ""
	case which.isQuotation():
		return pick(ts[1:].key() != "tab", which[0].text, "")
	case oneOf(word, "new", "newly opened", "newest", "latest", "last", "other", "opened", "child"):
		return pick(!which[0].proper() || ts.last().capitalised(), "new", "")
	case oneOf(word, "previous", "old"):
		return "previous"
	case oneOf(word, "first", "original", "main", "initial", "parent"):
		return "first"
	}
	return pick(ordinal(which.key()) > 0, strconv.Itoa(ordinal(which.key())), "")
}

func (p *parser) switchBack(o commandWords) []plan.Action {
	return actionIf(len(o.rest) == 0, plan.SwitchTab, "previous")
}

func (p *parser) close(o commandWords) []plan.Action {
	switch ts := o.rest.opt("the", "this"); {
	case ts.opt("current", "new").is("window"):
		return actionIf(true, plan.CloseTab, "")
	case ts.key() == "page":
		return actionIf(true, plan.CloseTab, "")
	case ts.is("browser") || len(ts) == 2 && ts.at(1) == "browser":
		return actionIf(true, plan.Wait, "") // darn closes the browser by itself
	case ts.key() == "alert":
		return nil
	}
	return p.closeByButton(o.rest)
}

func (p *parser) closeByButton(ts words) []plan.Action {
	t := p.target(ts)
	if t != nil && oneOf(t.Kind, plan.KindMenu, plan.KindDropdown) && t.Name != "" {
		return actionOn(plan.Fold, t)
	}
	if t == nil || !oneOf(t.Kind, plan.KindDialog, plan.KindMessage, plan.KindSection, plan.KindSidebar) {
		return nil
	}
	return actionOn(plan.Click, &plan.Target{Name: "Close", Scope: inside(t)})
}
