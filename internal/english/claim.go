package english

import (
	"github.com/darn/darn/internal/plan"
)

// claim is a sentence about the page, cut at its verb: "The Save button | should not be | enabled".
type claim struct {
	whole, subject, rest words
	verbGroup
	// verb is the main verb, or the word after "is", in its base form.
	verb string
}

// verbGroup is what the small words around a verb say.
type verbGroup struct {
	not, still bool
	// well is true after "successfully", and able after "is able to".
	well, able bool
	// modal is the first word such as "should", and copula the last such as "is".
	modal, copula string
	perfect       bool
}

// bare reports whether nothing but the verb itself was said.
func (g verbGroup) bare() bool { return g.modal == "" && g.copula == "" && !g.perfect }

type claimFrame func(*parser, claim) []plan.Action

// predicateFrames and complementFrames hold the frame for each meaning in those lists of the lexicon.
var predicateFrames, complementFrames map[string]claimFrame

func init() {
	predicateFrames = map[string]claimFrame{
		"show": (*parser).shows, "say": (*parser).shows, "lack": (*parser).lacks, "see": (*parser).sees, "get": (*parser).gets,
		"appear": (*parser).appears, "disappear": (*parser).disappears, "open": (*parser).opens, "close": (*parser).opens,
		"equal": comparing(plan.Equals), "start": comparing(plan.StartsWith), "end": comparing(plan.EndsWith), "match": (*parser).matches,
		"default": (*parser).hasValue, "link": (*parser).linksTo, "exceed": (*parser).exceeds,
		"load": (*parser).loads, "arrive": (*parser).arrives, "bring": (*parser).brings, "download": (*parser).downloads, "begin": (*parser).downloadBegins,
		"change": changing(plan.Changes), "rise": changing(plan.Rises), "fall": changing(plan.Falls),
		"precede": positioned(plan.Above), "follow": positioned(plan.Below),
		"succeed": (*parser).succeeds, "fail": (*parser).fails, "reject": (*parser).rejects, "accept": (*parser).accepts,
	}
	complementFrames = map[string]claimFrame{
		"appear": (*parser).appears, "disappear": (*parser).disappears, "removed": (*parser).isRemoved, "open": (*parser).opens, "close": (*parser).opens,
		"see": (*parser).sees, "load": (*parser).loads, "arrive": (*parser).arrives, "leave": (*parser).leaves,
		"signed-in": session(true), "signed-out": session(false),
		"value": (*parser).hasValue, "equal": comparing(plan.Equals), "chosen": (*parser).isChosen, "titled": (*parser).isTitled, "sorted": (*parser).isSorted,
		"change": changing(plan.Changes), "same": (*parser).staysSame, "rise": changing(plan.Rises), "fall": changing(plan.Falls),
		"succeed": (*parser).succeeds, "fail": (*parser).fails, "download": (*parser).downloads,
	}
}

// claim reads a sentence as checks. It tries each word that can be its verb.
func (p *parser) claim(ts words) reading {
	best := p.reworded("claims", ts, p.statement)
	if best.ok() {
		return best
	}
	for i := range ts {
		if !canEndSubject(ts, i) || ts[i].kind != plain {
			continue
		}
		group, rest, ok := verbGroupAt(ts[i:])
		if !ok || !p.spend(len(ts)) {
			continue
		}
		r := p.predicate(claim{whole: ts, subject: ts[:i], rest: rest, verbGroup: group})
		if ts[i].proper() || i == 0 && !ts.mentions("see") {
			r.doubt += unusual
		}
		if best.prefer(r) {
			break
		}
	}
	return best
}

// canEndSubject reports whether the verb and its small words can begin at i, so that none of them is left in the subject.
func canEndSubject(ts words, i int) bool {
	if i == 0 {
		return true
	}
	if ts[:i].endsIn("negation") || oneOf(ts.at(i-1), "that", "which", "and", ",", "or") || ts.has(i-1, "article") && !ts[i-1].proper() {
		return false
	}
	small := ts.has(i-1, "modal") || ts.has(i-1, "copula") || ts.has(i-1, "auxiliary") || ts.has(i-1, "adverb") || ts[:i].endsIn("able")
	return !small || oneOf(ts.at(i), "is", "are") && !ts.has(i-1, "copula") || ts[i-1].proper() && ts.has(i, "finite")
}

// verbGroupAt takes the small words off the front of a predicate. It fails on a second negation.
func verbGroupAt(ts words) (g verbGroup, rest words, ok bool) {
	for len(ts) > 0 {
		rest, negates := g.absorb(ts)
		if len(rest) == len(ts) {
			break
		}
		if negates && g.not {
			return g, nil, false
		}
		ts, g.not = rest, g.not || negates
	}
	return g, ts, true
}

// absorb reads one small word, if the words begin with one.
func (g *verbGroup) absorb(ts words) (rest words, negates bool) {
	if _, rest, ok := ts.take("negation"); ok {
		return rest, true
	}
	if meaning, rest, ok := ts.take("adverb"); ok && len(rest) > 0 && (g.copula == "" || !ts[0].proper()) && (!g.bare() || !ts.has(0, "quantifier")) {
		g.still, g.well = g.still || meaning == "still", g.well || meaning == "well"
		return rest, false
	}
	if meaning, rest, ok := ts.take("able"); ok {
		g.able, g.copula = true, ""
		return rest, meaning == "not"
	}
	if modal, ok := ts.tag(0, "modal"); ok && g.copula == "" {
		g.modal = pick(g.modal == "", modal.lemma, g.modal)
		return ts[modal.size():], false
	}
	// "Gets" is a copula only before a participle, and "has" an auxiliary.
	past, _ := ts[1:].skip("negation", "adverb").tag(0, "predicate")
	participle := past.form == pastForm || ts[1:].skip("negation", "adverb").has(0, "complement") && ts[1].lower() && !oneOf(ts.at(1), "at", "in", "on")
	if meaning, rest, ok := ts.take("copula"); ok && (g.copula == "" || ts[0].word == "being") && (participle || rest.has(0, "state") || !oneOf(ts[0].word, "get", "gets", "got")) {
		g.copula, g.still = ts[0].word, g.still || meaning == "still"
		return rest, false
	}
	if ts.has(0, "auxiliary") && g.copula == "" && (participle && !oneOf(ts.at(1), "success", "same", "different", "login") || ts[1:].skip("negation", "adverb").has(0, "copula")) {
		g.perfect = true
		return ts[1:], false
	}
	return ts, false
}

// predicate tries each frame that the words after the small ones can call for.
func (p *parser) predicate(c claim) reading {
	if actions := p.isAccessible(c); len(actions) > 0 {
		return weigh(actions, certain)
	}
	if actions, ours := p.looks(c); ours {
		return weigh(actions, certain)
	}
	var best reading
	try := func(frame claimFrame, verb tag, more doubt) bool {
		said := c
		said.verb, said.rest = verb.lemma, c.rest[verb.size():]
		return !c.usesAsNoun(verb) && best.prefer(weigh(frame(p, said), more))
	}
	if c.able || c.modal == "can" && c.copula == "" {
		if best.prefer(weigh(p.isAble(c), certain)) {
			return best
		}
	}
	for complement := range c.rest.tagsAt(0, "complement") {
		if more, ok := c.takesComplement(complement); ok && try(complementFrames[complement.meaning], complement, more) {
			return best
		}
	}
	for verb := range c.rest.tagsAt(0, "predicate") {
		if more, ok := c.takesVerb(verb); ok && try(predicateFrames[verb.meaning], verb, more) {
			return best
		}
	}
	switch {
	case c.copula != "":
		best.prefer(weigh(p.is(c), certain))
	case c.rest.skipEnd("afterthought").is("state") && c.rest[0].lower() && (nounAtEnd(c.subject) > 0 || c.subject.isQuotation() || c.modal != "") && len(c.rest[0].word) > 3:
		best.prefer(weigh(p.inState(c), unusual)) // a hurried note: "Save button disabled"
	}
	return best
}

// takesComplement reports whether a word such as "visible" can follow these small words. Hurried notes leave out "is".
func (c claim) takesComplement(complement tag) (doubt, bool) {
	switch {
	case c.copula != "":
		return certain, true
	case len(c.subject) == 0 && !oneOf(complement.meaning, "arrive", "signed-in", "signed-out"), oneOf(complement.lemma, "on", "at", "in", "there", "found", "same", "success", "done", "reset", "login", "log in", "logout", "log out"):
		return certain, false
	case !c.bare():
		return certain, true
	}
	return unusual, !c.rest[0].proper() && complement.meaning != "value"
}

// takesVerb reports whether a verb in this form can follow these small words and this subject.
func (c claim) takesVerb(verb tag) (doubt, bool) {
	switch {
	case c.copula != "":
		// Writers in a second language say "should be redirect to".
		slip := verb.form == baseForm && (c.modal != "" || verb.lemma == "redirect to") && c.rest[0].lower() && oneOf(verb.meaning, "show", "arrive", "appear", "see", "disappear") && verb.lemma != "list"
		return certain, verb.form == gerundForm && c.rest[0].lower() || slip
	case verb.form == gerundForm:
		return certain, false
	case !c.bare():
		return certain, verb.form != pastForm || c.perfect
	case verb.form == thirdForm:
		return certain, true
	case verb.form == pastForm:
		return unusual, len(c.subject) > 0 && c.rest[0].lower() && !oneOf(verb.meaning, "show", "say", "bring", "see")
	}
	// "List" and "display" are nouns unless the subject is one that takes a verb with no ending.
	many := singular(c.subject.at(countedNoun(c.subject))) != "" || c.subject.mentions("and") || c.subject.has(0, "quantifier")
	if isPerson(c.subject) || many || c.not || len(c.subject) == 0 && verb.lemma == "see" {
		return certain, true
	}
	return unusual, len(c.subject) > 0 && c.rest[0].lower() && oneOf(verb.lemma, "contain", "include", "appear", "exist", "equal", "have", "say", "disappear", "redirect to", "start with", "end with", "change to") ||
		isPage(c.subject) && verb.meaning == "show"
}

// hasVerb reports whether the words hold a verb of a claim, other than in a name.
func hasVerb(ts words) bool {
	for i := range ts {
		verb, isVerb := ts.tag(i, "predicate")
		plainly := isVerb && (verb.form == thirdForm && !inClass("noun", verb.lemma) || oneOf(verb.meaning, "appear", "disappear", "see") || oneOf(verb.lemma, "show", "contain", "say", "include"))
		if !ts[i].proper() && (ts.has(i, "finite") || plainly || i > 0 && oneOf(ts[i].word, "visible", "displayed", "shown")) {
			return true
		}
	}
	return false
}

func verify(of plan.Subject, op plan.Op, not bool, target *plan.Target, value string) plan.Action {
	return plan.Action{Verb: plan.Verify, Target: target, Value: value, Check: &plan.Check{Of: of, Op: op, Not: not}}
}

func stateCheck(target plan.Target, state string, not bool) plan.Action {
	return verify(plan.OfState, plan.Equals, not, &target, state)
}

// usesAsNoun reports whether what looked like the claim's verb is the end of its subject: "the user list shows…", "the Users list opens".
func (c claim) usesAsNoun(verb tag) bool {
	rest := c.rest[verb.size():]
	if rest.has(0, "modal") && rest.at(0) != "to" || rest.has(0, "finite") && rest[0].lower() {
		return true
	}
	next, _ := rest.tag(0, "predicate")
	return verb.lemma == "list" && verb.form == baseForm && c.bare() && next.form == thirdForm && rest[0].lower()
}
