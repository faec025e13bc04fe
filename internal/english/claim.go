package english

import (
	"github.com/darn/darn/internal/plan"
)

// claim is a statement to check, cut into its subject, its verb group and the rest:
// "The Save button | should not be | enabled".
type claim struct {
	whole, subject, rest words
	verbGroup
	// verb is the main verb, or the word after "is", in its base form.
	verb string
}

// verbGroup sums up the auxiliary words before a claim's main verb, such as "should not be".
type verbGroup struct {
	not, still bool
	// successfully is true after that word or a synonym, and able after "is able to".
	successfully, able bool
	// modal is the first word such as "should", and copula the last such as "is".
	modal, copula string
	perfect       bool
}

// bare reports whether the verb has no modal, no form of "be" and no "has" before it.
func (g verbGroup) bare() bool { return g.modal == "" && g.copula == "" && !g.perfect }

type claimFrame func(*parser, claim) []plan.Action

// predicateFrames and complementFrames map each meaning in the lexicon's [predicate] and [complement] lists to its
// frame. A predicate is a main verb, such as "contains". A complement follows "is", such as "displayed".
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

// canEndSubject reports whether the verb group can begin at i. It cannot if that would leave a word such as "should"
// or "not" at the end of the subject.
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

// verbGroupAt takes the auxiliary words off the front of a predicate. It fails on a double negation.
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

// absorb adds the first word to the group if it is an auxiliary one, and returns the rest.
func (g *verbGroup) absorb(ts words) (rest words, negates bool) {
	if _, rest, ok := ts.take("negation"); ok {
		return rest, true
	}
	if meaning, rest, ok := ts.take("adverb"); ok && len(rest) > 0 && (g.copula == "" || !ts[0].proper()) && (!g.bare() || !ts.has(0, "quantifier")) {
		g.still, g.successfully = g.still || meaning == "still", g.successfully || meaning == "well"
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

// predicate reads a claim by each frame that fits the word after its verb group, and returns the best reading.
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
		best.prefer(weigh(p.inState(c), unusual)) // a short note with no verb: "Save button disabled"
	}
	return best
}

// takesComplement reports whether a word such as "visible" can follow this verb group, and with
// how much doubt. Short notes leave out "is".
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

// takesVerb reports whether a verb in this form can follow this subject and verb group, and with how much doubt.
func (c claim) takesVerb(verb tag) (doubt, bool) {
	switch {
	case c.copula != "":
		// Accept a common mistake: "should be redirect to".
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
	// "List" and "display" are taken for verbs only after a subject that agrees with them, such as "I" or a plural.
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
