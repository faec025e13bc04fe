package english

import (
	"github.com/darn/darn/internal/plan"
)

// canBeSeen reports whether a subject can be text or elements on the page, as opposed to the page itself or a person.
func canBeSeen(ts words) bool {
	if len(ts) == 0 || isPage(ts) || ts.is("pronoun") || ts.unquoted() && !ts[0].proper() && oneOf(ts.key(), "nothing", "everything") || ts.key() == "there" && ts.unquoted() || startsStep(ts) || ts.uses("modal") && ts.mentions("should", "must") {
		return false
	}
	// Words with a verb in them are text to look for only if a capital or quotes show where that text starts.
	return !ts.uses("finite") || ts[0].proper() && !ts.mentions("and", ",", "but") || !ts.unquoted() || ts.mentions("that", "which")
}

// appears reads "X is displayed", "X appears" and "X exists".
func (p *parser) appears(c claim) []plan.Action {
	if c.verb == "exist" && oneOf(c.subject.at(0), "a", "an") && nounAtEnd(c.subject[:countedNoun(c.subject)+1]) == 0 && (c.subject.unquoted() || c.subject.holds("naming")) {
		return p.refuse(noFixtures)
	}
	if isPage(c.subject) && !c.not && len(c.rest.skipEnd("afterthought")) == 0 {
		return p.loads(c)
	}
	if !canBeSeen(c.subject) || isStatus(c.subject) && len(c.rest) == 0 && !c.subject.last().lower() || c.copula != "" && len(c.rest) == 0 && isStatus(c.subject) && oneOf(c.verb, "available", "present") {
		return nil
	}
	if c.verb == "available" && !c.subject.endsIn("noun") && !pluralNoun(c.subject) || c.verb == "populated" {
		return p.isPopulated(c)
	}
	if name := c.subject; len(name) == 1 && name[0].capitalised() && singular(name.key()) != "" && (c.copula == "is" || c.whole.at(1) == "appears") {
		c.subject = words{{kind: quoted, text: name[0].text}} // in "Orders is shown", the singular verb shows that "Orders" is a name
	}
	rest := c.rest.skip("afterthought")
	return firstOf(
		func() []plan.Action { return p.appearsTimes(c, rest) },
		func() []plan.Action { return p.appearsWithText(c, rest) },
		func() []plan.Action {
			return p.presenceAt(presence{things: c.subject, not: c.not, counted: true}, c.rest, false)
		},
		func() []plan.Action { return p.appearsWith(c, rest) },
	)
}

func (p *parser) isPopulated(c claim) []plan.Action {
	if c.verb != "populated" {
		return nil
	}
	c.rest = joined(wordsOf("filled"), c.rest)
	return p.inState(c)
}

// appearsWithText reads `A toast appears with the text "Saved"`, and the same with the text in brackets or after a comma.
func (p *parser) appearsWithText(c claim, rest words) []plan.Action {
	if aside := c.whole.aside(); aside.isQuotation() && c.subject.unquoted() && len(rest) == 0 {
		rest = joined(wordsOf(":"), aside)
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
	shown := one(verify(plan.OfText, plan.Contains, false, nil, text))
	if _, counted := quantityIn(c.subject); counted {
		return both(p.present(presence{things: c.subject, counted: true}), shown)
	}
	return shown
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
		return p.present(presence{things: joined(c.subject, rest)})
	}
	parts, ok := rest.opt(",").drop("with", "showing", "containing", "displaying", "listing", "including")
	if !ok {
		return nil
	}
	return both(p.present(presence{things: c.subject, counted: true}), p.seen(parts, false))
}

func (p *parser) disappears(c claim) []plan.Action {
	if !canBeSeen(c.subject) || isStatus(c.subject) {
		return nil
	}
	return p.presenceAt(presence{things: c.subject, not: !c.not}, c.rest, false)
}

// isRemoved reads `"Mug" is removed from the cart`.
func (p *parser) isRemoved(c claim) []plan.Action {
	ts := c.subject
	if noun := ts.opt("the").opt("selected"); noun.ordinary() && (noun.is("listed") || noun.key() == "item") && c.rest.at(0) == "from" && !c.not {
		if list := p.target(c.rest[1:].skipEnd("afterthought")); list != nil {
			return one(verify(plan.OfCount, plan.Falls, false, &plan.Target{Kind: plan.KindItem, Noun: noun.key(), Scope: inside(list)}, ""))
		}
	}
	named := ts.first().capitalised() && !ts.has(0, "article") && !ts.endsIn("listed") && !ts.endsIn("account") && !ts.endsIn("person") && c.copula != "" || !ts.ordinary()
	if !named && nounAtEnd(ts) == 0 && !c.rest.has(0, "relation") && ts.key() != "it" || ts.ordinary() && (c.successfully || c.rest.mentions("successfully")) {
		return p.refuse("it does not say what should no longer be on the page")
	}
	return p.disappears(c)
}

// opens reads "X opens" and "X is closed". For a dialog it checks visibility, and for a menu or
// section whether it is expanded.
func (p *parser) opens(c claim) []plan.Action {
	opening := !oneOf(c.verb, "close", "closed", "collapse")
	if _, named := pageName(c.subject); opening && (named || isPage(c.subject) || isHome(c.subject)) {
		return p.loads(c)
	}
	if opening && len(c.rest) > 0 && c.rest.endsIn("page") && (p.isApp(c.subject) || nounAtEnd(c.subject) > 0) {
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
	if n == 0 || len(where) == 0 || !canBeSeen(c.subject) || oneOf(c.rest.at(0), "of", "from", "for", "against") || where.at(0) != "the" && where.unquoted() && c.subject.unquoted() && !isPage(where) && !isRegion(kindOf(where.key())) {
		return nil
	}
	if _, isNumber := number(where.at(0)); isNumber {
		return nil
	}
	if oneOf(relation, plan.Above, plan.Below, plan.Left, plan.Right) && c.rest.at(0) != "under" {
		c.rest = where
		return positioned(relation)(p, c)
	}
	return p.presenceAt(presence{things: c.subject, not: c.not}, c.rest, false)
}

// positioned returns the frame for a claim that one element is above, below or beside another.
func positioned(relation plan.Relation) claimFrame {
	return func(p *parser, c claim) []plan.Action {
		s, other := p.element(c.subject), p.target(c.rest)
		if s == nil || s.each || other == nil || !isNounPhrase(c.rest) {
			return nil
		}
		a := verify(plan.OfPosition, plan.Equals, c.not, s.target, string(relation))
		a.To = other
		return one(a)
	}
}
