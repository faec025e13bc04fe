package english

import (
	"github.com/darn/darn/internal/plan"
)

// sighting is a claim that some things are on the page, or are not.
type sighting struct {
	things words
	not    bool
	// container is the element that is said to show them, and scope where they are said to be.
	container *subject
	scope     *plan.Scope
	// counted is true where a number before any plural is a count, as after "there are".
	counted bool
}

// sees reads "I should see…".
func (p *parser) sees(c claim) []plan.Action {
	if len(c.subject) > 0 && !isPerson(c.subject) || len(c.rest) == 0 || c.copula != "" && len(c.subject) == 0 && c.verb != "see" {
		return nil
	}
	if inner, ok := c.rest.drop("that"); ok && !c.not {
		if r := p.claim(inner); r.ok() {
			return r.actions
		}
	}
	if actions := p.seen(c.rest.opt(":"), c.not); len(actions) > 0 || c.not {
		return actions
	}
	return p.claim(c.rest).actions // I see the button is disabled
}

// gets reads `I get "Saved"`. Anything but a message may come by other means than the page.
func (p *parser) gets(c claim) []plan.Action {
	head := c.rest[:countedNoun(c.rest)+1]
	if !isPerson(c.subject) || c.rest.mentions("by", "element") || c.rest.holds("elsewhere") && !head.holds("fault") || c.rest.unquoted() && !c.rest.holds("text-label") {
		return nil
	}
	return p.seen(c.rest, c.not)
}

func (p *parser) thereIs(c claim) []plan.Action {
	return p.sighted(sighting{things: c.rest, not: c.not, counted: true})
}

// seen reads some things, and any words after them that say where they are.
func (p *parser) seen(ts words, not bool) []plan.Action {
	return p.sighted(sighting{things: ts, not: not})
}

func (p *parser) sighted(s sighting) []plan.Action {
	ts := s.things
	if actions := pageFault(ts.skipEnd("afterthought"), s.not); len(actions) > 0 {
		return actions
	}
	if pattern, ok := ts.dropPhrase("text matching", "text that matches"); ok {
		return p.compared(&subject{of: plan.OfText}, plan.Matches, pattern, s.not)
	}
	if len(ts) > 2 && ts[0].kind == quoted && ts.at(1) == "as" && isLabel(ts[2:]) && !ts[2:].holds("state") && !ts[2:].holds("complement") && ts.at(2) == "the" && ordinal(ts.at(3)) == 0 {
		s.things, ts = ts[:1], ts[:1] // "Ann" as the user name
	}
	if _, marked := markedValue(ts); marked {
		return p.present(s)
	}
	for end := 1; end <= len(ts); end++ {
		tail := ts[end:].optPhrase("is", "are").skip("adverb")
		if said, rest, ok := tail.take("complement"); ok && said == "appear" && tail[0].lower() {
			tail = rest
		} else if len(tail) < len(ts)-end && !ts.has(end, "afterthought") {
			continue
		}
		if len(tail) > 0 && !tail.has(0, "afterthought") && !tail.has(0, "relation") && tail.at(0) != "at" {
			continue
		}
		s.things = ts[:end]
		if actions := p.sightedAt(s, tail, len(tail) == len(ts)-end); len(actions) > 0 {
			return actions
		}
	}
	return nil
}

// sightedAt reads things and the words that follow their verb. With adjoins, no verb stands between the two.
func (p *parser) sightedAt(s sighting, tail words, adjoins bool) []plan.Action {
	if tail = tail.skip("afterthought").skipEnd("afterthought"); len(tail) == 0 {
		return p.present(s)
	}
	if side := sideOf(tail); side != "" {
		return p.atSide(s, side)
	}
	_, n := relationAt(tail, 0)
	where := tail[n:]
	if read := pageReading(where); read != nil && tail.at(0) == "in" && where.opt("the").key() != "title" && s.container == nil {
		return p.compared(read, plan.Contains, s.things, s.not)
	}
	scope, ok := p.place(tail)
	if n == 0 || !ok || tail.at(0) == "of" && scope != nil || scope != nil && (!isSound(where) || s.container != nil) {
		return nil
	}
	if scope == nil {
		return p.onNamedPage(where, p.present(s))
	}
	// "Made in Italy" and "hidden for guests" name no part of the page.
	marked := where.at(0) == "the" || !where.unquoted() || tail.key() == "in it"
	if !marked && (adjoins && s.things.unquoted() && scope.Target.Kind == "" || scope.Relation != plan.In && where[0].lower() && !where.endsIn("field-name") && scope.Target.Kind == "") &&
		!s.things.holds("fault") {
		return nil
	}
	s.scope = scope
	actions := p.present(s)
	// One element and its scope are better read together: the row for "bob".
	if adjoins && len(actions) == 1 && actions[0].Check.Of == plan.OfState && (actions[0].Target.Noun != "" || !actions[0].Target.Quoted) && p.namesElement(s.things, false) {
		return nil
	}
	return actions
}

// atSide notes where on the screen things should be. That only helps to find them.
func (p *parser) atSide(s sighting, side string) []plan.Action {
	if s.not {
		return p.refuse("darn cannot check that something is absent from one side of the screen; name the section")
	}
	actions := p.present(s)
	for _, a := range actions {
		if a.Target != nil && a.Check.Of == plan.OfState {
			a.Target.Side, a.Target.Phrase = side, ""
		}
	}
	return actions
}

// onNamedPage first checks that the page is the one that a claim names, if it names one.
func (p *parser) onNamedPage(page words, checks []plan.Action) []plan.Action {
	if isPage(page) {
		return checks
	}
	return both(p.isOn(page, false), checks)
}

// present builds the checks for each of the things.
func (p *parser) present(s sighting) []plan.Action {
	read := func(item signed) []plan.Action {
		part := s
		part.things, part.not = item.words, item.not
		return p.thing(part)
	}
	if either := alternatives(s.things); either != nil && !s.not {
		return anyOf(each(either, func(ts words) []plan.Action {
			if actions := read(signed{ts, false}); len(actions) == 1 {
				return actions
			}
			return nil
		}))
	}
	return each(signedItems(s.things.optPhrase("the following :"), s.not), read)
}

// isThings reports whether a subject can be things to see.
func isThings(ts words) bool {
	if len(ts) == 0 || isPage(ts) || ts.is("pronoun") || ts.key() == "there" && ts.unquoted() || startsStep(ts) || ts.uses("modal") && ts.mentions("should", "must") {
		return false
	}
	// A sentence can be text to find only if a capital shows where it starts.
	return !ts.uses("finite") || ts[0].proper() && !ts.mentions("and", ",", "but") || !ts.unquoted() || ts.mentions("that", "which")
}

func (p *parser) appears(c claim) []plan.Action {
	if c.verb == "exist" && oneOf(c.subject.at(0), "a", "an") && nounAtEnd(c.subject[:countedNoun(c.subject)+1]) == 0 && (c.subject.unquoted() || c.subject.holds("naming")) {
		return p.refuse(noFixtures)
	}
	if isPage(c.subject) && !c.not && len(c.rest.skipEnd("afterthought")) == 0 {
		return p.loads(c)
	}
	if !isThings(c.subject) || isStatus(c.subject) && len(c.rest) == 0 && !c.subject.last().lower() || c.copula != "" && len(c.rest) == 0 && isStatus(c.subject) && oneOf(c.verb, "available", "present") {
		return nil
	}
	if c.verb == "available" && !c.subject.endsIn("noun") && !pluralNoun(c.subject) || c.verb == "populated" {
		return p.isPopulated(c)
	}
	rest := c.rest.skip("afterthought")
	return firstOf(
		func() []plan.Action { return p.appearsWithText(c, rest) },
		func() []plan.Action {
			return p.sightedAt(sighting{things: c.subject, not: c.not, counted: true}, c.rest, false)
		},
		func() []plan.Action { return p.appearsWith(c, rest) },
	)
}

func (p *parser) isPopulated(c claim) []plan.Action {
	if c.verb != "populated" {
		return nil
	}
	c.rest = joined(say("filled"), c.rest)
	return p.inState(c)
}

// appearsWithText reads `A toast appears with the text "Saved"`, and the same with the text in brackets or after a comma.
func (p *parser) appearsWithText(c claim, rest words) []plan.Action {
	if aside := c.whole.aside(); aside.isQuotation() && c.subject.unquoted() && len(rest) == 0 {
		rest = joined(say(":"), aside)
	}
	link, _ := rest.tag(0, "quoting")
	value := rest[link.size():].opt(",", ":", "-").skip("quoting").opt(":")
	if len(value) == len(rest) || len(value) == 0 || c.not {
		return nil
	}
	if _, native := nativeDialog(c.subject); native && len(c.subject) <= 3 && (link.lemma == "saying" || rest.at(0) == "with") && !value.unquoted() && isNative(c.subject) {
		return p.compared(&subject{of: plan.OfDialog}, plan.Contains, value, false)
	}
	text, quoted := quotedText(value)
	if _, named := pageName(c.subject); named {
		return nil
	}
	if link.lemma == "saying" || rest.at(0) == "with" {
		if _, marked := markedValue(value); marked || value[0].proper() && value.unquoted() && nounAtEnd(value) == 0 && !pluralNoun(value) {
			return p.compared(p.element(c.subject), plan.Contains, value, false)
		}
	}
	if !quoted || rest.at(0) == "with" && !c.subject.holds("text-label") {
		return nil
	}
	if link.lemma == "as" && !c.subject.holds("text-label") {
		return p.compared(p.subject(c.subject), plan.Contains, value, false)
	}
	return one(verify(plan.OfText, plan.Contains, false, nil, text))
}

func isNative(ts words) bool {
	rest, ok := nativeDialog(ts)
	return ok && len(rest) == 0
}

// appearsWith reads "The form is shown with a Save button".
func (p *parser) appearsWith(c claim, rest words) []plan.Action {
	if c.not {
		return nil
	}
	if rest.has(0, "concerning") && c.subject.holds("text-label") {
		return p.present(sighting{things: joined(c.subject, rest)})
	}
	parts, ok := rest.opt(",").drop("with", "showing", "containing", "displaying", "listing", "including")
	if !ok {
		return nil
	}
	return both(p.present(sighting{things: c.subject}), p.seen(parts, false))
}

func (p *parser) disappears(c claim) []plan.Action {
	if !isThings(c.subject) || isStatus(c.subject) {
		return nil
	}
	return p.sightedAt(sighting{things: c.subject, not: !c.not}, c.rest, false)
}

func (p *parser) isRemoved(c claim) []plan.Action {
	ts := c.subject
	if noun := ts.opt("the").opt("selected"); noun.ordinary() && (noun.is("listed") || noun.key() == "item") && c.rest.at(0) == "from" && !c.not {
		if list := p.target(c.rest[1:].skipEnd("afterthought")); list != nil {
			return one(verify(plan.OfCount, plan.Falls, false, &plan.Target{Kind: plan.KindItem, Noun: noun.key(), Scope: inside(list)}, ""))
		}
	}
	named := ts.first().capitalised() && !ts.has(0, "article") && !ts.endsIn("listed") && !ts.endsIn("account") && !ts.endsIn("person") && c.copula != "" || !ts.ordinary()
	if !named && nounAtEnd(ts) == 0 && !c.rest.has(0, "relation") && ts.key() != "it" || ts.ordinary() && (c.well || c.rest.mentions("successfully")) {
		return p.refuse("it does not say what should no longer be on the page")
	}
	return p.disappears(c)
}

// opens is about visibility for what pops up, and about expansion for what folds.
func (p *parser) opens(c claim) []plan.Action {
	opening := !oneOf(c.verb, "close", "closed", "collapse")
	if _, named := pageName(c.subject); opening && (named || isPage(c.subject) || isHome(c.subject)) {
		return p.loads(c)
	}
	if opening && len(c.rest) > 0 && c.rest.endsIn("page") && (p.isPlatform(c.subject) || nounAtEnd(c.subject) > 0) {
		return p.isOn(c.rest, c.not) // the link opens the help page
	}
	s := p.element(c.subject)
	if s == nil || s.each {
		return nil
	}
	var a plan.Action
	switch t := *s.target; {
	case oneOf(c.verb, "expand", "collapse"):
		a = stateCheck(t, plan.Expanded, opening == c.not)
	case oneOf(t.Kind, plan.KindDialog, plan.KindSidebar, plan.KindMessage, plan.KindForm), t.Kind == plan.KindMenu && t.Name == "":
		a = stateCheck(t, plan.Visible, opening == c.not)
	case oneOf(t.Kind, plan.KindMenu, plan.KindDropdown, plan.KindSection):
		a = stateCheck(t, plan.Expanded, opening == c.not)
	default:
		return nil
	}
	if rest := c.rest.skipEnd("afterthought"); len(rest) > 0 {
		return p.opensWith(c, a, rest)
	}
	return one(a)
}

func (p *parser) opensWith(c claim, opened plan.Action, rest words) []plan.Action {
	if actions := p.appearsWithText(c, rest); len(actions) > 0 || opened.Check.Not {
		return actions
	}
	if parts, ok := rest.opt(",").drop("with", "showing", "containing", "displaying", "listing"); ok {
		return both(one(opened), p.seen(parts, false))
	}
	return nil
}

// isPlaced reads `"Milk" is in the list` and `"Kettle" is above "Mug"`.
func (p *parser) isPlaced(c claim) []plan.Action {
	relation, n := relationAt(c.rest, 0)
	where := c.rest[n:]
	if n == 0 || len(where) == 0 || !isThings(c.subject) || oneOf(c.rest.at(0), "of", "from", "for", "against") || where.at(0) != "the" && where.unquoted() && c.subject.unquoted() && !isPage(where) {
		return nil
	}
	if _, isNumber := number(where.at(0)); isNumber {
		return nil
	}
	if oneOf(relation, plan.Above, plan.Below, plan.Left, plan.Right) && c.rest.at(0) != "under" {
		c.rest = where
		return positioned(relation)(p, c)
	}
	return p.sightedAt(sighting{things: c.subject, not: c.not}, c.rest, false)
}

func positioned(relation plan.Relation) claimFrame {
	return func(p *parser, c claim) []plan.Action {
		s, other := p.element(c.subject), p.target(c.rest)
		if s == nil || s.each || other == nil || !isSound(c.rest) {
			return nil
		}
		a := verify(plan.OfPosition, plan.Equals, c.not, s.target, string(relation))
		a.To = other
		return one(a)
	}
}

// shows reads "X shows V", where X may be the page, something read of it, or an element.
func (p *parser) shows(c claim) []plan.Action {
	c.rest = c.rest.opt(":")
	owns := oneOf(c.verb, "have", "contain", "list", "include", "hold")
	if len(c.rest) == 0 || c.rest.has(0, "relation") && c.subject.isQuotation() && c.rest.at(1) == "the" || c.rest.is("afterthought") {
		if oneOf(c.verb, "show", "display", "render") {
			return p.appears(c)
		}
		return nil
	}
	if exact, ok := c.rest.drop("exactly"); ok && (!exact.unquoted() || len(exact) == 1) {
		c.rest = exact
		return p.compare(c, plan.Equals)
	}
	_, named := pageName(c.subject)
	switch {
	case p.isPlatform(c.subject) || named && c.subject.last().lower():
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
	return p.holds(*s, c, owns)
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
		actions = p.seen(c.rest, c.not)
	}
	if named && !isPage(c.subject) {
		return p.onNamedPage(c.subject, actions)
	}
	return actions
}

// holds reads what an element shows: text, other elements, or a number of things.
func (p *parser) holds(s subject, c claim, owns bool) []plan.Action {
	things := c.rest.skipEnd("afterthought")
	if len(things) == 0 {
		return nil
	}
	if isMessageNoun(c.subject) && (things.at(0) == "that" || c.verb == "indicate") && things.unquoted() && !c.not {
		return p.present(sighting{things: joined(c.subject, say("saying"), things)})
	}
	if len(things) > 2 && things[0].kind == quoted && things.at(1) == "as" && things.at(2) == "the" && things[2:].unquoted() && ordinal(things.at(3)) == 0 && things.endsIn("content") {
		things = things[:1] // shows "Products" as the title
	}
	q, isCount := quantityIn(things)
	says := oneOf(c.verb, "say", "read", "state", "mention")
	switch {
	case isCount && len(q.things) > 0 && !says && (owns || oneOf(s.target.Kind, plan.KindList, plan.KindTable)):
	case c.verb == "have" && things.ordinary() && things[0].lower() && len(things) == 1 && singular(things.key()) == "" && !things.is("content"):
		return nil // "has loaded", "has changed"
	case isCount && q.op == plan.Equals && len(q.things) == 1 && !says && (s.target.Noun == "badge" || s.target.Noun == "icon"):
		return one(s.check(plan.Contains, c.not, q.value)) // a badge holds the number alone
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
	return p.present(sighting{things: things, not: c.not, container: &s})
}
