package english

import (
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// quantity is how many of some things there should be.
type quantity struct {
	op     plan.Op
	value  string
	none   bool
	things words
}

// quantityIn reads a number, perhaps bounded, and the words after it.
func quantityIn(ts words) (q quantity, ok bool) {
	if things, single := ts.dropPhrase("a single"); single {
		return quantity{op: plan.Equals, value: "1", things: things}, true
	}
	bound, rest, bounded := ts.opt("all").take("bound")
	if things, no := ts.drop("no"); no && !bounded {
		return quantity{plan.Equals, "0", true, things}, !ts[0].proper() && singular(things.at(countedNoun(things))) != ""
	}
	if len(rest) == 0 || rest[0].kind == quoted && (len(rest) < 2 || singular(rest.at(1)) == "") {
		return q, false
	}
	q = quantity{op: plan.Op(pick(bounded, bound, string(plan.Equals))), value: rest[0].text, things: rest[1:]}
	if after, things, ok := q.things.take("bound-after"); ok && !bounded {
		q.op, q.things = plan.Op(after), things
	}
	n, isNumber := number(strings.ToLower(q.value))
	switch {
	case oneOf(q.things.at(0), "or", "more", "fewer", "less"):
		return q, false
	case !isNumber:
		return q, isPlaceholder(q.value) && q.value[0] == '{'
	case q.op == plan.MoreThan:
		q.op, n = plan.AtLeast, n+1
	case q.op == plan.LessThan:
		q.op, n = plan.AtMost, n-1
	}
	q.value = strconv.Itoa(n)
	return q, n >= 0
}

// countedNoun returns the index of a phrase's head noun: the last word before any "in…", "with…" or "named…".
func countedNoun(ts words) int {
	for i := 1; i < len(ts); i++ {
		if ts.has(i, "relation") && !ts.has(i-1, "phrasal") || oneOf(ts[i].word, "with", "containing", "named", "called", "labelled", "labeled", "that", "matching", "related") {
			return i - 1
		}
	}
	return len(ts) - 1
}

// counted reads the things to count, such as "rows in the table". With anyPlural, a noun that darn does not know is
// taken to mean the items of a list.
func (p *parser) counted(ts words, anyPlural bool) *plan.Target {
	if len(ts) == 0 {
		return nil
	}
	ts = slices.Clone(trimArticle(ts))
	if end := countedNoun(ts) + 1; end > 1 && ts[0].lower() && isControl(kindOf(inSingular(ts, 0).at(0))) && (ts[1:end].isQuotation() || isTitle(ts[1:end])) {
		ts = joined(ts[1:end], ts[:1], ts[end:]) // 3 buttons "Approve"
	}
	at := countedNoun(ts)
	if oneOf(ts[at].word, "element", "elements") && at == len(ts)-1 && at > 0 && ts[at-1].kind == selector {
		return p.target(ts[:at])
	}
	noun, stand, ok := countableNoun(ts, at, anyPlural)
	if !ok {
		return nil
	}
	if ts[at].kind == plain {
		ts[at].text, ts[at].word = stand, stand
	}
	t := p.target(joined(wordsOf("the"), ts))
	if t == nil {
		return nil
	}
	if t.Kind == plan.KindRow && !t.Quoted && oneOf(t.Name, "data", "result", "body") {
		t.Name = ""
	}
	if t.Kind == plan.KindMessage && t.Noun == "message" && t.Name == "" {
		t.Kind = plan.KindItem // those of an inbox or a chat
	}
	if stand != noun {
		t.Noun = noun
	}
	// "Search results" and "recipe cards" need not say those words.
	if t.Kind == plan.KindItem && !t.Quoted && t.Name != "" && at > 0 && ts[:at].ordinary() {
		t.Hint, t.Name = pick(t.Name == "search", "", strings.ToLower(t.Name)), ""
	}
	if t.Phrase = ""; t.Ordinal != 0 || !isNounPhrase(ts) || !p.isSafeForAbsence(*t) || ts[:at].holds("unverifiable") || ts[:at].uses("hedge") || ts[:at].holds("state") && t.Hint != "" {
		return nil
	}
	return t
}

// countableNoun returns the singular of the noun at an index, and the lexicon's noun to use in
// its place: "item" for one such as "products".
func countableNoun(ts words, at int, anyPlural bool) (noun, stand string, ok bool) {
	if ts[at].kind != plain {
		return "", "", selectorPrefix.MatchString(ts[at].text)
	}
	noun = singular(ts[at].word)
	placed := noun != "" && at <= 1 && ts[at].lower() && (anyPlural || at == 0 && ts.at(1) == "in")
	if noun == "" {
		noun = ts[at].word
	}
	known := inClass("noun", noun)
	if !known || kindOf(noun) == "" && at == 0 {
		return noun, "item", known || placed || inClass("listed", noun)
	}
	return noun, noun, true
}

// countSeen reads "3 rows", "no rows" and "the buttons".
func (p *parser) countSeen(s presence) []plan.Action {
	ts := s.things
	count := func(op plan.Op, not bool, t *plan.Target, value string) []plan.Action {
		if t == nil {
			return nil
		}
		return one(strictAboutErrors(verify(plan.OfCount, op, not, new(within(*t, s.scope)), value)))
	}
	if q, ok := quantityIn(ts); ok && (!s.not || !q.none) {
		// A count of zero would always pass for a noun that darn does not recognise, so it
		// needs a known noun or a scope.
		anyPlural := s.scope != nil || !q.none && q.value != "0" && (s.counted || q.op != plan.Equals || ts.at(0) == "all")
		counted := count(q.op, s.not, p.counted(q.things, anyPlural), q.value)
		if len(counted) > 0 && !s.not && s.scope == nil && ts.at(0) == q.value && len(q.things) == 1 && p.counted(q.things, false) == nil {
			return anyOf(both(counted, p.textSeen(s, ts.String()))) // the page may show this very text, such as "3 results"
		}
		return counted
	}
	rest := ts[1:]
	switch {
	case len(rest) == 0 || ts[0].proper():
	case ts[0].word == "the" && ts.last().lower() && kindOf(singular(ts.last().word)) != "" && countedNoun(ts) == len(ts)-1:
		if s.not {
			return count(plan.Equals, false, p.counted(rest, false), "0")
		}
		return count(plan.AtLeast, false, p.counted(rest, false), "1")
	case ts[0].word == "any" && s.not:
		return count(plan.Equals, false, p.counted(rest, s.scope != nil), "0")
	}
	return nil
}

// countIs reads the end of "The number of rows is 3".
func (p *parser) countIs(s subject, value words, not bool, op plan.Op) []plan.Action {
	if value.isQuotation() {
		value = wordsOf(value[0].text)
	}
	q, ok := quantityIn(value)
	if !ok || len(q.things) > 0 || op != plan.Equals {
		return nil
	}
	return one(s.check(q.op, not, q.value))
}
