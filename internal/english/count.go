package english

import (
	"slices"
	"strconv"

	"github.com/darn/darn/internal/plan"
)

// amount is how many of some things there should be.
type amount struct {
	op     plan.Op
	value  string
	none   bool
	things words
}

func (a amount) check(t plan.Target, not bool) plan.Action {
	return verify(plan.OfCount, a.op, not, &t, a.value)
}

var quantityForm = newPattern(`([exactly|only|just] <.n>|{least at least|no fewer than|no less than|a minimum of} <.n>|` +
	`{most at most|no more than|up to|a maximum of} <.n>|{more more than|greater than|over} <.n>|{fewer fewer than|less than} <.n>|` +
	`<.n> {least or more}|<.n> {most or fewer|or less}|{single a single}|{none no}) [<things>]`)

// quantity reads a number, perhaps bounded, and the words after it.
func (p *parser) quantity(ts words) (a amount, ok bool) {
	ok = p.fit(quantityForm, ts, func(m *match) bool {
		n, isNumber := number(m.get("n").key())
		a = amount{op: plan.Equals, things: m.get("things"), none: m.has("none")}
		switch {
		case m.has("single"):
			n, isNumber = 1, true
		case m.has("none"):
			isNumber = !ts[0].proper() && singular(a.things.at(countedNoun(a.things))) != ""
		case m.has("least"):
			a.op = plan.AtLeast
		case m.has("most"):
			a.op = plan.AtMost
		case m.has("more"):
			a.op, n = plan.AtLeast, n+1
		case m.has("fewer"):
			a.op, n = plan.AtMost, n-1
		}
		a.value = strconv.Itoa(n)
		if parts := plan.Parts(m.get("n").String()); len(parts) == 1 && parts[0].Kind == plan.Variable && !m.has("more") && !m.has("fewer") {
			a.value, isNumber = m.get("n").String(), true
		}
		return isNumber && n >= 0 && m.get("n").unquoted() && !oneOf(a.things.at(0), "or", "more", "fewer", "less")
	})
	return a, ok
}

// countedNoun finds the last word before any scope or naming clause.
func countedNoun(ts words) int {
	for i := 1; i < len(ts); i++ {
		if _, n := relationAt(ts, i); n > 0 || oneOf(ts[i].word, "with", "containing", "named", "called", "labelled", "labeled", "that") {
			return i - 1
		}
	}
	return len(ts) - 1
}

// counted reads the things that a count is of. Inside a container any plural means its items.
func (p *parser) counted(ts words, contained bool) (plan.Target, bool) {
	if len(ts) == 0 {
		return plan.Target{}, false
	}
	ts = slices.Clone(trimArticle(ts))
	at := countedNoun(ts)
	if oneOf(ts[at].word, "element", "elements") && ts.at(at+1) == "" && at > 0 && ts[at-1].kind == selector {
		return p.readTarget(ts[:at])
	}
	noun := singular(ts[at].word)
	isPlural := noun != ""
	if !isPlural {
		noun = ts[at].word
	}
	_, known := nouns[noun]
	stand := noun
	if ts[at].kind == plain {
		placedPlural := isPlural && at == 0 && ts[0].lower() && (contained || at < len(ts)-1 && ts.at(1) == "in")
		if !known && !itemNouns[noun] && !placedPlural {
			return plan.Target{}, false
		}
		if !known || nouns[noun] == "" && at == 0 {
			stand = "item"
		}
		ts[at].text, ts[at].word = stand, stand
	} else if !selectorPrefix.MatchString(ts[at].text) {
		return plan.Target{}, false
	}
	t, ok := p.readTarget(slices.Concat(words{{text: "the", word: "the"}}, ts))
	if stand != noun {
		t.Noun = noun
		if oneOf(t.Name, "search", "todo") {
			t.Name = "" // "search results" are results, whatever they say
		}
	}
	t.Phrase = ""
	return t, ok && t.Ordinal == 0 && p.soundSubject(ts) && p.soundAbsence(t)
}

func countIs(m *match) []plan.Action {
	q, ok := m.quantity(m.get("amount"))
	t, counted := m.counted(m.get("things"), false)
	m.need(ok && counted && len(q.things) == 0)
	return one(q.check(t, m.has("not")))
}
