package english

import (
	"slices"
	"strings"
	"unicode"

	"github.com/darn/darn/internal/plan"
)

// maxTargetWords is more than any description needs, and bounds the nesting of scopes.
const maxTargetWords = 40

func (m *match) target(slot string) *plan.Target {
	if m.failed || !m.has(slot) {
		return nil
	}
	t, ok := m.readTarget(m.get(slot))
	m.need(ok)
	return &t
}

// readTarget reads a description of an element: a head, then perhaps a scope.
func (p *parser) readTarget(ts words) (plan.Target, bool) {
	if p.work += 10 * len(ts); len(ts) == 0 || len(ts) > maxTargetWords || p.work > maxWork {
		return plan.Target{}, false
	}
	for i := 1; i < len(ts)-1; i++ {
		if _, n := relationAt(ts, i); n == 0 || ts[i].proper() && ts.unquoted() || phrasal[ts.at(i-1)+" "+ts.at(i)] && !articles[ts.at(i+1)] && ts[i+1].kind == plain {
			continue
		}
		head, ok := p.head(ts[:i])
		if !ok || !startsScope(head, ts[i:]) {
			continue
		}
		scope, ok := p.place(ts[i:])
		if !ok {
			return plan.Target{}, false
		}
		if scope == nil {
			return head, true
		}
		t := within(head, scope)
		if ts.unquoted() && ts.at(0) != "it" {
			t.Phrase = trimArticle(ts).String()
		}
		return t, true
	}
	return p.head(ts)
}

// phrasal are the verbs whose particle starts no scope.
var phrasal = map[string]bool{
	"log in": true, "sign in": true, "check in": true, "opt in": true, "zoom in": true, "clock in": true, "fill in": true,
	"logged in": true, "signed in": true, "built in": true, "log on": true, "sign on": true, "turn on": true, "add on": true,
}

var relations = []struct {
	words    string
	relation plan.Relation
}{
	{"to the left of", plan.Left}, {"on the left of", plan.Left}, {"left of", plan.Left},
	{"to the right of", plan.Right}, {"on the right of", plan.Right}, {"right of", plan.Right},
	{"next to", plan.Near}, {"adjacent to", plan.Near}, {"belonging to", plan.Near}, {"beside", plan.Near},
	{"near", plan.Near}, {"alongside", plan.Near}, {"for", plan.Near},
	{"inside of", plan.In}, {"inside", plan.In}, {"within", plan.In}, {"in", plan.In}, {"on", plan.In},
	{"of", plan.In}, {"from", plan.In},
	{"under", plan.Below}, {"underneath", plan.Below}, {"below", plan.Below}, {"beneath", plan.Below}, {"after", plan.Below},
	{"above", plan.Above}, {"before", plan.Above},
}

// relationAt reads the preposition at i, and gives its length in words or 0.
func relationAt(ts words, i int) (plan.Relation, int) {
next:
	for _, r := range relations {
		n := 0
		for word := range strings.SplitSeq(r.words, " ") {
			if ts.at(i+n) != word {
				continue next
			}
			n++
		}
		return r.relation, n
	}
	return "", 0
}

// startsScope tells "Edit for Ann" from "Reason for visit" and "Date of birth".
func startsScope(head plan.Target, ts words) bool {
	_, n := relationAt(ts, 0)
	rest := ts[n:]
	if len(rest) == 0 {
		return false
	}
	word := ts[0].word
	if oneOf(word, "for", "of") && head.Name == "" && head.Selector == "" && namedByContent(head.Kind) {
		// "The row for bob" is bob's row, but "the first row of the table" is in the table.
		return word == "of" && (head.Ordinal != 0 || nounAtEnd(rest) > 0)
	}
	marked := rest[0].word == "the" || !rest.unquoted() || head.Quoted || head.Selector != "" || rest.key() == "it"
	switch {
	case n > 1:
		return true
	case word == "for":
		return marked || head.Noun != "" || !rest[0].lower() && nounAtEnd(rest) == 0
	case oneOf(word, "of", "on", "from", "after", "before"):
		return marked || head.Noun != "" && head.Name == "" || isControl(head.Kind) || namedByContent(nouns[rest.last().word])
	}
	// In "the Items in stock link" the noun belongs to the whole name.
	return marked || !isControl(nouns[rest.last().word]) || head.Noun != "" || oneOf(nouns[rest.last().word], plan.KindMenu, plan.KindTab, plan.KindDropdown)
}

var (
	wholePage  = newPattern(`(on|in|of|from|within) $page`)
	positions  = newSet("top bottom left right corner middle centre center top-right top-left bottom-right bottom-left")
	pageNouns  = newSet("page screen homepage")
	eventNouns = newSet("reload refresh login logout click change update delay while")
)

// place reads a preposition and its target. The whole page gives a nil scope.
func (p *parser) place(ts words) (*plan.Scope, bool) {
	if p.is(wholePage, ts) {
		return nil, true
	}
	relation, n := relationAt(ts, 0)
	if n == 0 || n == len(ts) {
		return nil, false
	}
	switch last := ts.last(); {
	case pageNouns[last.word] && last.lower() && ts[n:].index(newSet("on in of")) < 0:
		p.explain("a page cannot be told by its name; leave it out, or check its URL or heading in a step of its own")
		return nil, false
	case positions[last.word] && last.lower():
		p.explain(noPositions)
		return nil, false
	}
	t, ok := p.readTarget(ts[n:])
	if oneOf(ts[0].word, "after", "before") && !t.Quoted && t.Kind == "" || eventNouns[t.Name] {
		return nil, false
	}
	return &plan.Scope{Relation: relation, Target: t}, ok
}

const noPositions = `elements are not found by their position on the screen; name a section or neighbour, or say "the first" or "the last"`

// within adds an outermost scope. A phrase would be looked for without it, so none is kept.
func within(t plan.Target, scope *plan.Scope) plan.Target {
	if scope == nil {
		return t
	}
	t.Phrase = ""
	if t.Scope != nil {
		scope = &plan.Scope{Relation: t.Scope.Relation, Target: within(t.Scope.Target, scope)}
	}
	t.Scope = scope
	return t
}

// trimArticle drops "the", unless it is part of a name: The Hobbit.
func trimArticle(ts words) words {
	if len(ts) > 1 && articles[ts[0].word] && (!ts[0].proper() || ts[1].kind == quoted || ts[0].word == "the" && isControl(nouns[ts.last().word])) {
		return ts[1:]
	}
	return ts
}

var (
	nounFirst = newPattern(`<noun> (labelled|labeled|named|called|titled|captioned|marked|saying|reading|containing|showing|` +
		`(that|which) (says|reads|contains|shows|has) [the text]|with [the] (text|label|name|title|placeholder|caption)|{content for|of|with}) <name>`)
	numbered = newPattern(`<noun> [number] <.position>`)
)

// head reads a description that has no scope.
func (p *parser) head(whole words) (t plan.Target, ok bool) {
	if whole.key() == "it" && whole.unquoted() && !whole[0].proper() {
		if p.it == nil {
			p.explain(`nothing earlier in this step says what "it" is`)
			return t, false
		}
		p.usedIt = true
		return *p.it, true
	}
	ts := trimArticle(whole)
	article := len(ts) < len(whole)
	rest := ts
	position := 0
	if n := ordinal(ts.at(0)); n != 0 && len(ts) > 1 && (!ts[0].proper() || ts[1].kind == quoted) && !oneOf(ts.at(1), "name", "names") &&
		(article || !ts[0].capitalised() || nounAtEnd(ts) > 0) {
		position, rest = n, ts[1:]
		if rest.at(0) == "last" || rest.at(0) == "to" {
			return t, false
		}
	}
	if t, ok = p.named(rest, article || position != 0, position != 0); !ok {
		return t, false
	}
	if position != 0 {
		t.Ordinal = position
	}
	if ts.unquoted() && (t.Noun != "" || t.Ordinal != 0) {
		t.Phrase = ts.String()
	}
	return t, true
}

// named reads a name and a noun, in either order. Either may be missing.
func (p *parser) named(ts words, article, counted bool) (t plan.Target, ok bool) {
	if p.fit(nounFirst, ts, func(m *match) bool {
		noun, name := m.get("noun"), m.get("name")
		t, ok = nounOnly(noun, name.isQuotation() && article)
		if !ok || m.has("content") && !namedByContent(t.Kind) && (t.Kind != "" || m.get("content").at(0) != "with") {
			return false
		}
		if len(name) > 1 && name.last().kind == quoted && len(trimArticle(name)) == 2 && m.has("content") {
			name = name[len(name)-1:] // the row for user "bob"
		}
		return p.setName(&t, name)
	}) {
		return t, true
	}
	if !ts.unquoted() {
		return p.quotedName(ts, article)
	}
	if p.fit(numbered, ts, func(m *match) bool {
		t, ok = nounOnly(m.get("noun"), false)
		t.Ordinal, _ = number(strings.TrimPrefix(m.get("position").key(), "#"))
		return ok && t.Ordinal > 0 && !ts[0].proper() && oneOf(t.Kind, plan.KindRow, plan.KindColumn, plan.KindCell)
	}) {
		return t, true
	}
	if t, ok = purposed(ts); ok {
		return t, true
	}
	t = plan.Target{}
	n := nounAtEnd(ts)
	name := ts[:len(ts)-n]
	kind := nouns[ts[len(name):].key()]
	switch {
	case counted && n == 0 && itemNouns[ts.last().word]:
		t.Kind, t.Noun, name = plan.KindItem, ts.last().word, ts[:len(ts)-1]
	case n == 0 && len(ts) > 1 && ts[0].lower() && isControl(nouns[ts[0].word]) && ts[1].capitalised():
		t.Kind, t.Noun, name = nouns[ts[0].word], ts[0].word, ts[1:] // the button Save
	case n == 0,
		len(name) == 0 && !counted && (kind == "" || ts[0].capitalised() && (!article || ts[0].proper())),
		len(name) > 0 && !article && !isControl(kind) && buttonVerbs[ts[0].word] && ts[0].proper(),
		len(name) > 0 && articles[name.last().word] && name.last().lower():
		name = ts
	default:
		t.Kind, t.Noun = kind, ts[len(name):].key()
	}
	return t, len(name) == 0 || p.setName(&t, name)
}

// purposed reads "the search box" and its like. A capital makes Username and Password labels.
func purposed(ts words) (plan.Target, bool) {
	if kind := purposes[ts.key()]; oneOf(kind, plan.KindUsername, plan.KindPassword) && ts[0].lower() {
		return plan.Target{Kind: kind, Phrase: ts.String()}, true
	}
	n := max(nounAtEnd(ts), 1)
	kind, noun := purposes[ts[:len(ts)-n].key()], ts[len(ts)-n:].key()
	fits := nouns[noun] == plan.KindField || kind == plan.KindSearch && noun == "bar"
	if kind == plan.KindSubmit {
		fits = nouns[noun] == plan.KindButton
	}
	return plan.Target{Kind: kind, Noun: noun}, kind != "" && fits && (ts[0].lower() || kind == plan.KindSearch)
}

func (p *parser) quotedName(ts words, article bool) (t plan.Target, ok bool) {
	name, noun := ts[:1], ts[1:]
	if ts[0].kind == plain {
		name, noun = ts[len(ts)-1:], ts[:len(ts)-1]
		if noun.last().word == ":" {
			noun = noun[:len(noun)-1]
		}
	}
	if name.unquoted() {
		return t, false
	}
	if len(noun) > 0 {
		if t, ok = nounOnly(noun, article); !ok {
			return t, false
		}
	}
	return t, p.setName(&t, name)
}

// notNouns may stand beside a quoted name, and say something that must not be lost.
var notNouns = newSet(`twice thrice again once first last next previous other same only not never no and or but to in on
	at now too here there above below up down off out away back all each every any is are was be red green blue grey gray
	big small disabled enabled hidden visible selected checked active wrong page screen times top bottom left right`)

// nounOnly reads words that are all noun. With anyWord, one unknown word will do.
func nounOnly(ts words, anyWord bool) (plan.Target, bool) {
	noun := ts.key()
	if !ts.unquoted() || len(ts) == 0 {
		return plan.Target{}, false
	}
	if kind, ok := nouns[noun]; ok {
		return plan.Target{Kind: kind, Noun: noun}, true
	}
	letters := !strings.ContainsFunc(noun, func(r rune) bool { return !unicode.IsLetter(r) && r != '-' })
	return plan.Target{Noun: noun}, (anyWord || itemNouns[noun]) && letters && !notNouns[noun] && !linkingVerbs[noun] && !strings.HasSuffix(noun, "ly")
}

func (p *parser) setName(t *plan.Target, ts words) bool {
	if len(ts) == 1 && ts[0].kind != plain && ts[0].kind != punctuation {
		text := ts[0].text
		if prefix := selectorPrefix.FindString(text); prefix != "" {
			t.Selector = strings.ToLower(prefix) + text[len(prefix):]
			return strings.TrimSpace(text[len(prefix):]) != ""
		}
		t.Name, t.Quoted = text, true
		return strings.TrimSpace(text) != ""
	}
	t.Name = ts.String()
	return p.plainName(ts)
}

var (
	quantifiers = newSet("all every each any both some either another")
	vagueNames  = newSet("this that them those these something anything everything nothing somewhere anywhere around one there on")
	dangling    = newSet("the a an and or of into with from for at")
)

// plainName reports whether unquoted words can be a name and nothing more.
func (p *parser) plainName(ts words) bool {
	if !ts.unquoted() || ts[0].kind == punctuation || ts.last().kind == punctuation && ts.last().word != ":" ||
		dangling[ts.last().word] && ts.last().lower() || ts.uses(subordinators) || len(ts) == 1 && vagueNames[ts[0].word] && ts[0].lower() {
		return false
	}
	if ts[0].lower() && quantifiers[ts[0].word] && len(ts) > 1 {
		p.explain("a step names one element at a time")
		return false
	}
	for i, t := range ts {
		if t.word == "at" && ts.at(i+1) == "the" && positions[ts.at(i+2)] {
			p.explain(noPositions)
			return false
		}
		// "…and frobnicate the widget" is a clause, though not one that is understood.
		if joins[t.word] != joinNone && i+2 < len(ts) && ts[i+1].lower() && oneOf(ts[i+2].word, "the", "it", "that", "a", "an") && ts.at(0) != "i" {
			return false
		}
	}
	return !slices.ContainsFunc(ts, func(t token) bool { return t.word == ";" || t.word == "." })
}
