package english

import (
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/darn/darn/internal/plan"
)

// maxDepth limits how deeply adjuncts may nest on one clause.
const maxDepth = 4

// clause reads one clause of a line, which may borrow its verb or subject from the one before.
func (p *parser) clause(ts words, s inherited) clause {
	p.referent, p.usedIt, p.given = s.it, false, s.given
	p.checking = s.previous != nil && isCheck(s.previous.actions[len(s.previous.actions)-1])
	if s.previous != nil {
		p.email = p.email.after(s.previous.actions)
		if ts = p.withoutSecondThat(ts, *s.previous); keepsScriptResult(*s.previous, ts) {
			return clause{}
		}
	}
	c := clause{reading: p.step(ts), tokens: ts}
	if c.ok() && s.previous != nil && s.join < joinThen && sharesPredicate(*s.previous, ts) && !checksLooks(s.previous.actions) {
		return clause{}
	}
	if s.previous != nil && s.join != joinStop && (!c.ok() || c.doubt > certain && mayContinue(ts, c.actions[0], *s.previous)) {
		if borrowed := p.borrowing(ts, s); borrowed.ok() && (!c.ok() || borrowed.doubt < c.doubt) {
			c, c.dependent = borrowed, true
		}
	}
	if !c.ok() && isProhibition(ts) {
		p.reason = "a step says what to do; leave out what is not to be done"
	}
	if c.ok() && s.previous != nil && typesInLocated(s.previous.tokens, s.it, c.actions[0]) {
		c.actions[0].Target, c.dependent = s.it, true
	}
	if c.ok() {
		c.actions = p.withBrackets(ts, c.actions)
	}
	if c.ok() && !c.dependent && p.dropsNegation(ts, c.actions) {
		p.reason = `it is unclear what the "not" denies`
		return clause{}
	}
	c.start = ts[0].start
	c.dependent = c.dependent || p.usedIt || s.when != nil || s.place != nil || p.email != noEmail && c.ok() && c.actions[0].UsesEmail()
	if !c.ok() || !p.inherit(&c, s) {
		return clause{}
	}
	return c
}

// typesInLocated reports whether an action with no field follows a clause such as "Find the Email field". It then
// means that field, which finding has not given the focus.
func typesInLocated(before words, field *plan.Target, a plan.Action) bool {
	before, _ = trimLeads(before)
	return oneOf(a.Verb, plan.Type, plan.Provide) && a.Target == nil && field != nil && (holdsValue(*field) || field.Noun == "label") && hasCommand(imperative(before), "locate")
}

// mayContinue reports whether words that can be read alone, though with some doubt, may instead continue the clause
// before: "…and does not contain B", "Click Settings, then Edit profile".
func mayContinue(ts words, own plan.Action, previous clause) bool {
	if isCheck(own) {
		return ts[0].lower() && !ts.has(0, "article") || !hasVerb(ts)
	}
	if !startsVerb(imperative(ts)) {
		return true
	}
	return previous.actions[0].Verb == plan.Click && ts[0].capitalised() && ts.unquoted() && !ts.holds("article")
}

// dropsNegation reports whether the clause reads the same with one of its "not"s removed. Frames skip some
// descriptive words, and this makes sure that a negation was not among them. A "not" in a remark, or in what a
// message is about, does not count.
func (p *parser) dropsNegation(ts words, actions []plan.Action) bool {
	for i := range ts {
		if isFreeText(ts, i) {
			return false
		}
		if oneOf(ts[i].word, "not", "never") && reflect.DeepEqual(p.step(joined(ts[:i], ts[i+1:])).actions, actions) {
			return true
		}
	}
	return false
}

// isFreeText reports whether the words from i on are the tester's own commentary.
func isFreeText(ts words, i int) bool {
	return ts.has(i, "remark") || ts.has(i, "concerning") && ts[:i].holds("text-label") || i > 0 && isProhibition(ts[i:])
}

// isProhibition reports whether the words say what not to do: "don't press Enter".
func isProhibition(ts words) bool {
	rest, ok := ts.dropPhrase("do not", "never", "without")
	_, isVerb := verbAt(rest)
	return ok && isVerb && (!rest.has(0, "predicate") || ts.at(0) == "without")
}

// step reads one clause that stands by itself.
func (p *parser) step(ts words) reading {
	ts, given := trimLeads(ts)
	if len(ts) == 0 || p.depth >= maxDepth || !p.spend(len(ts)) {
		return reading{}
	}
	outer := p.given
	p.depth, p.given = p.depth+1, given || outer && ts.at(0) != "then"
	defer func() { p.depth, p.given = p.depth-1, outer }()
	ts = slices.Clone(ts)
	ts[0].initial = true
	if ts.has(0, "question") {
		if asked := weigh(p.question(withoutQuestionMark(ts)), certain); asked.ok() {
			return asked
		}
	}
	// In "When the link is clicked, it should…", the click was made by an earlier step and is not repeated.
	if result, ok := ts.dropPhrase("the link is clicked", "the button is clicked", "it is clicked", "clicked"); ok && given && result.opt(",").at(0) == "it" {
		return p.claim(joined(wordsOf("the page"), result.opt(",")[1:]))
	}
	if own := weigh(p.emailOrFileStep(ts, p.email), certain); own.ok() {
		return own
	}
	if p.misreadsFile(ts) {
		return reading{}
	}
	if own := p.world(ts); own.ok() || p.refusedOutright {
		return own
	}
	best := p.rewordedCommand("commands", ts)
	if best.ok() {
		return best
	}
	for _, ts := range statements(ts) {
		if best.prefer(weigh(p.looksStep(ts), certain)) || best.prefer(p.withAdjunct(ts)) || best.prefer(p.scene(ts)) || best.prefer(p.command(ts)) || best.prefer(p.passive(ts)) || best.prefer(p.claim(ts)) {
			break
		}
	}
	if !best.ok() {
		best = weigh(p.emailOrFileStep(ts, emailCurrent), certain)
	}
	if !best.ok() {
		best = p.looselyPut(ts)
	}
	if p.mistakesStorageForPage(ts, best.actions) {
		return reading{}
	}
	return best
}

// looselyPut is the last resort for a clause that is not a plain command or claim. It tries notes with arrows or no
// verb, and the looser rewordings. Its readings carry extra doubt.
func (p *parser) looselyPut(ts words) reading {
	for _, read := range []func() reading{
		func() reading { return p.arrowed(ts) },
		func() reading { return p.rewordedCommand("other commands", ts) },
		func() reading { return weigh(p.verbless(ts), unusual) },
		func() reading { return p.withoutLooseWords(ts, p.step) },
		func() reading { return p.reworded("other claims", ts, p.statement) },
	} {
		if r := read(); r.ok() {
			r.doubt += unusual
			return r
		}
	}
	return reading{}
}

// sharesPredicate reports whether a cut separates two subjects of one verb, as in `Verify "A" | and "B" are gone`.
func sharesPredicate(previous clause, next words) bool {
	before, _ := trimLeads(previous.tokens)
	before, next = imperative(before), imperative(next)
	checks := hasCommand(before, "verify", "wait", "locate")
	return checks && !before[1:].holds("finite") && !before[1:].holds("modal") && !hasVerb(before[1:]) &&
		!next.has(0, "command") && !next.mentions("see", "sees") && previous.actions[0].Verb != plan.Wait
}

// borrowing reads a clause that leaves out a verb, predicate or subject, by taking it from the clause before.
func (p *parser) borrowing(ts words, s inherited) clause {
	if r := p.withBorrowedVerb(ts, s); r.ok() {
		return clause{reading: r, tokens: ts}
	}
	if r := p.withBorrowedPredicate(ts, *s.previous); r.ok() {
		return clause{reading: r, tokens: ts}
	}
	if s.join == joinComma && oneOf(ts.at(0), "starting", "beginning", "ending", "including", "listing") {
		return clause{} // these words describe a list in the clause before, and not its subject
	}
	c := p.withBorrowedSubject(ts, *s.previous)
	// "The Users page opens and shows…" need not check twice which page it is.
	if len(c.actions) > 1 && slices.ContainsFunc(s.previous.actions, func(a plan.Action) bool { return reflect.DeepEqual(a, c.actions[0]) }) {
		c.actions = c.actions[1:]
	}
	return c
}

// withBorrowedPredicate reads the second half of `"A" is listed and "B" is not`.
func (p *parser) withBorrowedPredicate(ts words, previous clause) reading {
	subject, not := ts.dropEnd("not")
	a := previous.actions[len(previous.actions)-1]
	name := entryName(subject.skipEnd("copula").skipEnd("modal"))
	if !not || name == nil || !isCheck(a) || a.Check.Of != plan.OfText || a.Check.Op != plan.Contains || a.Check.Not || a.Check.Each || len(a.Or) > 0 {
		return reading{}
	}
	return weigh(one(verify(plan.OfText, plan.Contains, true, a.Target, name[0].text)), certain)
}

// withBorrowedVerb reads the second half of `Tick "A" and "B"`.
func (p *parser) withBorrowedVerb(ts words, s inherited) reading {
	previous := s.previous
	if previous.verb == nil || ts.uses("finite") || ts[0].lower() && startsVerb(ts) && len(ts) > 1 && !oneOf(ts.at(1), "to", "with", "as") && !ts.has(0, "field-name") {
		return reading{}
	}
	r := p.step(joined(previous.verb, ts.opt("also")))
	if !r.ok() || !suitsBorrowedVerb(*previous, r.actions[0], ts, s.join) {
		return reading{}
	}
	if s.join == joinThen {
		r.doubt += unusual // the name may be the start of a claim
	}
	return r
}

// suitsBorrowedVerb reports whether an action that was read with the previous clause's verb is parallel to that
// clause's action. If not, the words are more likely the rest of a name or value.
func suitsBorrowedVerb(previous clause, now plan.Action, ts words, j join) bool {
	before := previous.actions[0]
	types := func(a plan.Action) bool { return oneOf(a.Verb, plan.Type, plan.Provide) }
	switch {
	case before.Verb != now.Verb && (!types(before) || !types(now)):
		return false
	case before.Verb == plan.Select && before.Target == nil:
		return now.Target == nil && ts.last().kind == quoted && !previous.tokens.unquoted()
	case before.Verb == plan.Press:
		return true
	case before.Target == nil || now.Target == nil:
		return false
	case now.Verb == plan.Provide && startsVerb(ts):
		return false
	case now.Verb == plan.Provide:
		// In "an invalid username and password" the adjective is meant for both.
		return ts.holds("fit") || ts.has(0, "article") || before.Verb == plan.Type && ts.holds("relation")
	case before.Value != "" || now.Value != "":
		// A tester who quotes one value quotes the next too, so unquoted words are the rest of a name.
		return previous.tokens.unquoted() || !ts.unquoted() || strings.Contains(now.Value, "{") || unicode.IsDigit([]rune(now.Value + " ")[0])
	case j == joinThen:
		return !ts[0].lower() || ts.has(0, "article")
	}
	// With nothing but a name on each side, "and" may be part of one name, and a
	// scope after the second may be meant for both.
	delimited := func(t *plan.Target) bool { return t.Quoted || t.Noun != "" || t.Selector != "" }
	return delimited(before.Target) && delimited(now.Target) && (before.Target.Scope == nil) == (now.Target.Scope == nil)
}

// withBorrowedSubject reads the second half of "Save is visible and enabled".
func (p *parser) withBorrowedSubject(ts words, previous clause) clause {
	verb := slices.IndexFunc(previous.tokens, func(t token) bool {
		return (inClass("finite", t.word) || oneOf(t.word, "will", "can", "lists", "am", "opens", "loads")) && !t.proper()
	})
	if verb < 0 {
		verb = slices.IndexFunc(previous.tokens, func(t token) bool { return t.word == "to" })
	}
	predicate := ts.skip("adverb")
	continues := slices.ContainsFunc([]class{"finite", "modal", "predicate", "state", "complement", "negation", "able"}, func(c class) bool { return predicate.has(0, c) })
	_, given := trimLeads(previous.tokens)
	given = given && oneOf(previous.actions[0].Verb, plan.LogIn, plan.GoTo, plan.Open)
	if verb < 1 || !given && !isCheck(previous.actions[len(previous.actions)-1]) || !continues {
		return clause{}
	}
	// In "is not A and B" it is unclear whether B is negated too.
	if !ts.has(0, "finite") && (previous.tokens.uses("negation") || previous.tokens.mentions("no")) {
		return clause{}
	}
	var best clause
	for end := verb; end < min(len(previous.tokens), verb+3); end++ {
		whole := joined(previous.tokens[:end], ts)
		r := p.step(whole)
		if r.ok() && (given || isCheck(r.actions[0])) && (!best.ok() || r.doubt < best.doubt) {
			best = clause{reading: r, tokens: whole}
		}
	}
	return best
}

// withoutSecondThat takes the "that" off the second half of "check that A and that B".
func (p *parser) withoutSecondThat(ts words, previous clause) words {
	if !isCheck(previous.actions[0]) || ts.at(0) != "that" || len(ts) < 2 || p.pointsAtEmail(ts) {
		return ts
	}
	if _, isValue := markedValue(ts[:2]); isValue {
		return ts
	}
	return ts[1:]
}

// withBrackets adds what a clause says in brackets: more to check after a check, and the expected result after an action.
func (p *parser) withBrackets(ts words, actions []plan.Action) []plan.Action {
	if isCheck(actions[len(actions)-1]) {
		return p.withAsides(ts, actions)
	}
	return p.withExpectation(ts, actions)
}
