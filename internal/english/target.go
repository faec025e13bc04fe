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
	quantified := whole[0].lower() && quantifiers[whole[0].word] || whole[0].initial && oneOf(whole[0].word, "every", "each", "none")
	if quantified && (len(whole) > 1 || whole[0].word == "none") {
		p.explain("a step names one element at a time")
		return t, false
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
		by := m.get("content").at(0)
		if !ok || by != "" && !namedByContent(t.Kind) && (by != "with" || t.Kind != "") && (by != "of" || !oneOf(t.Kind, plan.KindList, plan.KindTable)) {
			return false
		}
		if len(name) > 1 && name.last().kind == quoted && len(trimArticle(name)) == 2 && m.has("content") {
			if _, isNoun := nounOnly(trimArticle(name)[:1], true); isNoun {
				name = name[len(name)-1:] // the row for user "bob"
			}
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
		if name.key() == "search" {
			name = nil // a search result is a result, whatever it says
		}
	case n == 0 && len(ts) > 1 && ts[0].lower() && isControl(nouns[ts[0].word]) && ts[1].capitalised():
		t.Kind, t.Noun, name = nouns[ts[0].word], ts[0].word, ts[1:] // the button Save
	case n == 0,
		len(name) == 0 && !counted && (kind == "" || ts[0].capitalised() && (!article || ts[0].proper())),
		len(name) > 0 && !article && !isControl(kind) && buttonVerbs[ts[0].word] && ts[0].proper(),
		len(name) > 0 && !isControl(kind) && oneOf(name.last().word, "on", "of", "to", "by", "per", "as") && name.last().lower(),
		len(name) > 0 && articles[name.last().word] && name.last().lower():
		name = ts
	default:
		t.Kind, t.Noun = kind, ts[len(name):].key()
	}
	ok = len(name) == 0 || p.setName(&t, name)
	if namedByContent(t.Kind) {
		t.Name = strings.TrimSuffix(strings.TrimSuffix(t.Name, "'s"), "’s") // bob's row
	}
	return t, ok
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
	quantifiers = newSet("all every each any both some either another none only")
	vagueNames  = newSet("this that them those these something anything everything nothing somewhere anywhere around one there on")
	dangling    = newSet("the a an and or of into with from for at")
)

// plainName reports whether unquoted words can be a name and nothing more.
func (p *parser) plainName(ts words) bool {
	if !ts.unquoted() || ts[0].kind == punctuation || ts.last().kind == punctuation && ts.last().word != ":" ||
		dangling[ts.last().word] && ts.last().lower() || ts.uses(subordinators) || len(ts) == 1 && (vagueNames[ts[0].word] && ts[0].lower() || ts[0].word == "the") ||
		ts[0].lower() && (oneOf(ts[0].word, "of", "and", "or") || ts[0].word == "that" && articles[ts.at(1)]) {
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
