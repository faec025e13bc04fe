package english

import (
	"slices"
	"strings"
	"unicode"

	"github.com/darn/darn/internal/plan"
)

// maxDepth bounds the modifiers on one clause.
const maxDepth = 4

func (p *parser) clause(ts words, s setting) (clause, bool) {
	p.it, p.usedIt = s.it, false
	if s.previous != nil && isCheck(s.previous.actions[0]) && ts.at(0) == "that" && len(ts) > 1 {
		if _, isValue := p.markedValue(ts[:2]); !isValue {
			ts = ts[1:] // check that A and that B
		}
	}
	c, ok := p.step(ts)
	if ok && s.previous != nil && s.join < joinThen && sharesPredicate(*s.previous, ts) {
		return clause{}, false
	}
	if !ok && s.previous != nil && s.join != joinStop {
		if c, ok = p.withBorrowedVerb(ts, s); !ok {
			c, ok = p.withBorrowedSubject(ts, *s.previous)
		}
		c.leans = true
	}
	if c.tokens == nil {
		c.tokens = ts
	}
	if !ok && oneOf(ts.at(0), "do", "never") && (negations[ts.at(0)] || negations[ts.at(1)]) {
		p.reason = "a step says what to do; leave out what is not to be done"
	}
	c.start = ts[0].start
	c.leans = c.leans || p.usedIt || s.when != nil || s.place != nil
	return c, ok && p.inherit(&c, s)
}

var checkVerbs = newSet("verify check assert ensure confirm validate expect make wait observe")

// sharesPredicate spots the wrong cut in `Verify "A" and "B" are gone`.
func sharesPredicate(previous clause, next words) bool {
	before, _ := trimLeads(previous.tokens)
	before, next = imperative(before), imperative(next)
	return checkVerbs[before.at(0)] && before.index(predicateWords) < 0 && before.at(1) != "to" &&
		!stepVerbs[next.at(0)] && next.index(newSet("see sees")) < 0 && previous.actions[0].Verb != plan.Wait
}

var predicateWords = func() set {
	all := newSet("to see can will do show contain say read display include list lists appear disappear exist starts ends")
	for word := range linkingVerbs {
		all[word] = true
	}
	return all
}()

// withBorrowedVerb reads the second half of `Tick "A" and "B"`.
func (p *parser) withBorrowedVerb(ts words, s setting) (clause, bool) {
	previous := s.previous
	if previous.rule == nil || ts.uses(linkingVerbs) || ts[0].lower() && (stepVerbs[ts[0].word] || otherVerbs[ts[0].word]) && len(ts) > 1 && ts.at(1) != "to" && ts.at(1) != "with" {
		return clause{}, false
	}
	c, ok := p.first(previous.rule, slices.Concat(previous.verb, ts))
	if !ok {
		return c, false
	}
	before, now := previous.actions[0], c.actions[0]
	switch {
	case before.Verb != now.Verb:
		return c, false
	case before.Verb == plan.Select && before.Target == nil:
		return c, ts.isQuotation() && !previous.tokens.unquoted()
	case before.Verb == plan.Press:
		return c, true
	case before.Value != "" || now.Value != "":
		// One who quotes a value quotes the next, so bare words are the rest of a name.
		return c, previous.tokens.unquoted() || !ts.unquoted() || strings.Contains(now.Value, "{") || unicode.IsDigit([]rune(now.Value + " ")[0])
	case before.Target == nil || now.Target == nil:
		return c, false
	}
	// With nothing but a name on each side, "and" may be part of one name, and a
	// scope after the second may be meant for both.
	if s.join == joinThen {
		return c, !ts[0].lower() || articles[ts[0].word]
	}
	delimited := func(t *plan.Target) bool { return t.Quoted || t.Noun != "" || t.Selector != "" }
	return c, delimited(before.Target) && delimited(now.Target) && (before.Target.Scope == nil) == (now.Target.Scope == nil)
}

var finiteVerbs = newSet("is are has should must does shows contains says reads displays includes")

// withBorrowedSubject reads the second half of "Save is visible and enabled".
func (p *parser) withBorrowedSubject(ts words, previous clause) (clause, bool) {
	verb := slices.IndexFunc(previous.tokens, func(t token) bool {
		return linkingVerbs[t.word] && !t.proper() || oneOf(t.word, "will", "can", "lists")
	})
	if verb < 0 {
		verb = previous.tokens.index(set{"to": true})
	}
	_, isState := states[ts.at(0)]
	if verb < 1 || !isCheck(previous.actions[0]) || (!predicateWords[ts.at(0)] && !isState && ts.at(0) != "not" && ts.at(0) != "visible") {
		return clause{}, false
	}
	// Whether "is not A and B" denies B cannot be told.
	if !finiteVerbs[ts.at(0)] && (previous.tokens.uses(negations) || previous.tokens.uses(newSet("no"))) {
		return clause{}, false
	}
	for end := verb; end < min(len(previous.tokens), verb+3); end++ {
		whole := slices.Concat(previous.tokens[:end], ts)
		if c, ok := p.step(whole); ok && isCheck(c.actions[0]) {
			c.tokens = whole
			return c, true
		}
	}
	return clause{}, false
}

// step reads one clause that stands by itself.
func (p *parser) step(ts words) (clause, bool) {
	ts, given := trimLeads(ts)
	if len(ts) == 0 || p.depth >= maxDepth {
		return clause{}, false
	}
	p.depth++
	defer func() { p.depth-- }()
	ts = slices.Clone(ts)
	ts[0].initial = true
	command := imperative(ts)
	for _, attempt := range []struct {
		rules  []rule
		tokens words
		apply  bool
	}{
		{p.grammar.modifiers, ts, true},
		{p.grammar.givens, ts, given},
		{p.grammar.checks, command, true},
		{p.grammar.actions, command, !readsAsClaim(command)},
		{p.grammar.passives, ts, true},
		{p.grammar.claims, ts, true},
	} {
		if !attempt.apply {
			continue
		}
		if c, ok := p.first(attempt.rules, attempt.tokens); ok {
			return c, true
		}
	}
	return clause{}, false
}

var (
	leads = newSet("given when then and but please kindly finally lastly afterwards once")
	// weakLeads are also the first words of names: First name, Next button.
	weakLeads = newSet("first next now also second third just simply again")
)

// trimLeads drops the words that only tie a step to its neighbours, and reports
// whether they set the scene as Gherkin's Given does.
func trimLeads(ts words) (rest words, given bool) {
	for len(ts) > 1 {
		word := ts[0].word
		next := imperative(ts[1:])
		opens := ts[1].word == "," || ts[1].word == "i" || stepVerbs[next.at(0)] && (next[0].lower() || len(next) > 1 && ts.index(linkingVerbs) < 0)
		if !leads[word] && (!weakLeads[word] || !opens) && word != "," && word != ":" {
			break
		}
		given = given || word == "given" || word == "when"
		ts = ts[1:]
	}
	return ts, given
}

var (
	pronouns = newSet("i we you he she they")
	people   = newSet("user admin administrator customer visitor tester shopper guest")
	fillers  = newSet("then now also have has will please first finally")
	// irregular holds the verb forms that no ending explains.
	irregular = map[string]string{"went": "go", "chose": "choose", "chosen": "choose", "wrote": "write", "took": "take", "made": "make"}
)

// imperative turns "the user clicks" and "I have clicked" into "click". Other words come back as they are.
func imperative(ts words) words {
	at := 0
	switch {
	case pronouns[ts.at(0)] || people[ts.at(0)]:
		at = 1
	case articles[ts.at(0)] && people[ts.at(1)]:
		at = 2
	}
	for at > 0 && fillers[ts.at(at)] {
		at++
	}
	verbAt := at
	if ts.at(at) == "double" || ts.at(at) == "right" {
		verbAt++
	}
	verb := baseForm(ts.at(verbAt), at > 0)
	if verb == "" {
		return ts
	}
	if verb == ts[verbAt].word {
		return ts[at:]
	}
	out := slices.Clone(ts[at:])
	out[verbAt-at].word = verb
	return out
}

// baseForm gives the step verb that the word is a form of, or "". With no subject,
// a past form is more likely an adjective: "Selected items".
func baseForm(word string, past bool) string {
	forms := []string{word, strings.TrimSuffix(word, "s"), strings.TrimSuffix(word, "es")}
	if stem, ok := strings.CutSuffix(word, "ies"); ok {
		forms = append(forms, stem+"y")
	}
	if stem, ok := strings.CutSuffix(word, "ed"); ok && past && stem != "" {
		forms = append(forms, stem, stem+"e", stem[:len(stem)-1])
	}
	if past {
		forms = append(forms, irregular[word])
	}
	for _, form := range forms {
		if stepVerbs[form] {
			return form
		}
	}
	return ""
}

var claimEndings = newSet("visible displayed shown present listed hidden gone appears disappears exists")

// readsAsClaim tells "Search results are shown" from a command to search.
func readsAsClaim(ts words) bool {
	if ts.at(0) == "scroll" {
		return false
	}
	for i := 1; i < len(ts); i++ {
		if !linkingVerbs[ts[i].word] || ts[i].proper() || ts.at(i-1) == "that" || ts.at(i-1) == "which" {
			continue
		}
		next := i + 1
		for ts.at(next) == "not" || ts.at(next) == "no" || ts.at(next) == "longer" || ts.at(next) == "now" || ts.at(next) == "still" {
			next++
		}
		_, isState := states[ts.at(next)]
		_, isNumber := number(ts.at(next))
		if i == 1 || isState || isNumber || ts[i].word == "should" || ts[i].word == "must" || ts[i].word == "does" || claimEndings[ts[i].word] ||
			claimEndings[ts.at(next)] || !ts[next:].unquoted() && ts[:i].unquoted() && ts[:i].index(newSet("into in with to")) < 0 {
			return true
		}
	}
	return false
}
