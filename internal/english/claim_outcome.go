package english

import (
	"github.com/darn/darn/internal/plan"
)

func outcome(how string, field *plan.Target) plan.Action {
	return verify(plan.OfOutcome, plan.Equals, false, field, how)
}

// outcomeOf returns the check that an event succeeded or was rejected. A successful login, and a logout, are checked
// by whether someone is logged in.
func outcomeOf(event words, succeeded bool) []plan.Action {
	event = event.skip("article", "person").optEnd("attempt", "process", "request")
	switch {
	case succeeded && hasCommand(event, "log-in") || succeeded && event.key() == "authentication":
		return one(verify(plan.OfSession, plan.Exists, false, nil, ""))
	case hasCommand(event, "log-out"):
		return one(verify(plan.OfSession, plan.Exists, succeeded, nil, ""))
	}
	return one(outcome(pick(succeeded, plan.Succeeded, plan.Rejected), nil))
}

// isEvent reports whether a subject can name the purpose of the last action, such as "the booking" or "login".
func isEvent(ts words) bool {
	noun := ts.skip("article", "possessive")
	const longest = 4
	beyond := noun.endsIn("elsewhere") && noun.ordinary()
	return len(noun) > 0 && len(noun) <= longest && isNounPhrase(ts) && !startsStep(ts) && !beyond && !isStatus(ts) && !ts.holds("join") && !ts.has(0, "quantifier") &&
		!ts.is("pronoun") && !ts.is("vague") && !isPage(ts) && !ts.endsIn("figure") && !isControl(kindOf(ts.last().word)) && ts.key() != "it"
}

// succeeds reads "The booking is saved successfully" and "Login succeeds".
func (p *parser) succeeds(c claim) []plan.Action {
	ts, no := c.subject.drop("no")
	rest := c.rest.skip("afterthought").skipEnd("afterthought")
	if actions := p.downloadBegins(c); len(actions) > 0 {
		return actions
	}
	if c.verb == "registered" && isPerson(ts) {
		ts = wordsOf("registration")
	}
	if c.verb == "accepted" && len(rest) == 0 && !c.not && !no && ts.ordinary() && ts.endsIn("field-name") {
		return p.inState(claim{subject: joined(wordsOf("the"), ts.skip("article", "fit"), wordsOf("field")), rest: wordsOf("valid")})
	}
	if !isEvent(ts) || no || c.copula != "" && c.rest.first().kind == quoted || c.verbIsText() {
		return nil
	}
	// "The item is removed" is about the item. It is about the action's outcome only with a
	// word such as "successfully".
	if oneOf(c.verb, "removed", "deleted", "changed", "reset", "applied") && !c.successfully && len(c.rest) == 0 || c.subject.holds("relation") && !c.successfully && len(c.rest) == len(rest) {
		return nil
	}
	if len(rest) == 0 {
		if !c.successfully && len(c.rest) == 0 && (p.waiting && c.verb != "successful" || c.copula == "" && oneOf(c.verb, "save", "submit", "pass") && c.modal == "") {
			return nil
		}
		return outcomeOf(ts, !c.not)
	}
	return p.isAddedTo(c, rest)
}

// verbIsText reports whether the word after "is" has a capital, and so is the element's text: "Payment is Completed".
func (c claim) verbIsText() bool {
	at := len(c.whole) - len(c.rest) - 1
	return at >= 0 && c.whole[at].proper()
}

// isAddedTo reads `"Mug" is added to the cart`.
func (p *parser) isAddedTo(c claim, rest words) []plan.Action {
	where, ok := rest.drop("to", "in", "into", "from")
	ok = ok && oneOf(c.verb, "added", "saved", "uploaded", "posted", "stored", "created", "registered", "submitted") && len(where) <= 4
	t := p.target(where)
	if !ok || t == nil || where.holds("elsewhere") {
		return nil
	}
	if noun := c.subject.skip("article").opt("new"); c.verb == "added" && !c.not && oneOf(t.Kind, plan.KindList, plan.KindTable) && len(noun) == 1 && noun.ordinary() {
		kind := map[plan.Kind]plan.Kind{plan.KindList: plan.KindItem, plan.KindTable: plan.KindRow}[t.Kind]
		return one(verify(plan.OfCount, plan.Rises, false, &plan.Target{Kind: kind, Noun: string(kind), Scope: inside(t)}, "1"))
	}
	if text, isText := looselyQuoted(joined(wordsOf("the text"), c.subject[len(c.subject)-1:])); isText && oneOf(t.Kind, plan.KindList, plan.KindTable) && rest.at(0) != "from" {
		return one(verify(plan.OfText, plan.Contains, c.not, t, text))
	}
	if where.skip("article", "possessive").is("collection") && !c.not {
		held := p.presenceAt(presence{things: c.subject}, joined(wordsOf("in"), where), false)
		if !isGeneric(c.subject) {
			return held
		}
		// The cart may not be visible on this page, so a sign of success will do as well.
		return anyOf(both(held, outcomeOf(c.subject, true)))
	}
	if !c.successfully && len(c.rest) == len(rest) {
		return nil
	}
	return outcomeOf(c.subject, !c.not)
}

// fails reads "The login fails" and "The booking is rejected".
func (p *parser) fails(c claim) []plan.Action {
	rest := c.rest.skipEnd("afterthought")
	if isPerson(c.subject) && (oneOf(rest.at(0), "from", "access") || rest.at(0) == "to" && c.verb != "fail") {
		return outcomeOf(rest[1:], c.not)
	}
	if !isEvent(c.subject) && !isPerson(c.subject) || c.verbIsText() {
		return nil
	}
	if details, with := rest.drop("with"); with && !c.not {
		return both(outcomeOf(c.subject, false), p.seen(details, false))
	}
	if field := p.fieldIn(rest); rest.at(0) == "for" && field != nil && !c.not && (field.Quoted || holdsValue(*field)) {
		return one(outcome(plan.Rejected, field))
	}
	if len(rest) > 0 && (!oneOf(rest.at(0), "for", "due", "by") || !rest.unquoted()) && (rest.at(0) != "to" || !isPerson(c.subject)) {
		return nil
	}
	return outcomeOf(c.subject, c.not)
}

// rejects reads "The form refuses a past date".
func (p *parser) rejects(c claim) []plan.Action {
	judge := c.subject.skip("article")
	field := p.element(c.subject)
	isField := field != nil && !field.each && holdsValue(*field.target)
	if len(c.rest) == 0 || !isField && !p.isApp(c.subject) && !judge.endsIn("site") && !oneOf(judge.last().word, "form", "validation") || c.rest.uses("finite") {
		return nil
	}
	switch {
	case c.not:
		return nil
	case c.rest.at(0) == "with" && !c.rest.unquoted():
		return both(one(outcome(plan.Rejected, nil)), p.seen(c.rest[1:], false))
	case isField:
		return one(outcome(plan.Rejected, field.target))
	}
	for cut := range c.rest.aroundWord("in", "for") {
		return one(outcome(plan.Rejected, p.fieldIn(joined(wordsOf("for"), cut.after))))
	}
	return one(outcome(plan.Rejected, nil))
}

// accepts reads "The form does not accept letters" as a rejection. "The field accepts the input" checks that the
// field is filled and valid, since the form may not have been submitted yet.
func (p *parser) accepts(c claim) []plan.Action {
	if c.not {
		c.not = false
		return p.rejects(c)
	}
	s := p.element(c.subject)
	if s == nil || !holdsValue(*s.target) || len(c.rest) == 0 || c.rest.holds("quantifier") || c.rest.holds("bound") {
		return nil
	}
	s.of = plan.OfState
	return []plan.Action{s.check(plan.Equals, true, plan.Empty), s.check(plan.Equals, true, plan.Invalid)}
}

// session returns the frame for "The user is logged in" or, if in is false, "…logged out".
func session(in bool) claimFrame {
	return func(p *parser, c claim) []plan.Action {
		rest := c.rest.skip("afterthought").skipEnd("afterthought")
		if len(c.subject) > 0 && !isPerson(c.subject) {
			return nil
		}
		check := one(verify(plan.OfSession, plan.Exists, in == c.not, nil, ""))
		if who, as := rest.drop("as"); as && in && !c.not && who.isQuotation() {
			return both(check, p.seen(who, false))
		}
		if site := rest.opt("to", "into", "of", "from", "on"); len(rest) > 0 && !isHome(site) && !site.endsIn("account") {
			return nil
		}
		return check
	}
}

// isAble reads "The user should be able to save", and its negation, as a check of the last action's outcome.
func (p *parser) isAble(c claim) []plan.Action {
	if !isPerson(c.subject) || !c.not && !c.able {
		return nil
	}
	c.rest = c.rest.skip("adverb").skipEnd("afterthought")
	verb, ok := verbAt(c.rest)
	switch {
	case !ok || len(c.rest) > 6 || c.rest.holds("join"):
		return nil
	case verb.lemma == "click":
		return p.inState(claim{subject: c.rest[1:].opt("on"), rest: wordsOf("enabled"), verbGroup: verbGroup{not: c.not}})
	case hasCommand(c.rest, "go") && c.rest.endsIn("page"):
		return p.isOn(c.rest[verb.size():], c.not)
	case hasCommand(c.rest, "log-in", "log-out"), hasCommand(c.rest, "register", "submit", "check-out"), oneOf(verb.lemma, "save", "proceed", "continue", "complete", "place", "proceed to"):
		return outcomeOf(c.rest, !c.not)
	}
	return nil
}
