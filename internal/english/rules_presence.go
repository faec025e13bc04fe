package english

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/darn/darn/internal/plan"
)

// presenceClaims say that text or elements are on the page, or how many are.
func presenceClaims() []rule {
	const tail = ` [anywhere|somewhere] [<place>] [$again]`
	const tailFirst = ` ([anywhere|somewhere] [$again]|[anywhere|somewhere] <place> $again|[anywhere|somewhere] <place>)`
	opposite := func(m *match) []plan.Action {
		if m.has("removed") && m.get("things").unquoted() && nounAtEnd(m.get("things")) == 0 && !m.has("place") && !m.get("things")[0].capitalised() && m.get("things").key() != "it" {
			return m.refuse("it does not say what should no longer be on the page")
		}
		return m.presence(!m.has("not"), nil)
	}
	const see = `[$who] ($do [be able to|expect to|expects to] (see|sees)|$be shown|$do (get|gets|receive|receives))`
	return []rule{
		form(see+` that <claim>`, func(m *match) []plan.Action {
			m.need(!m.has("not"))
			return claimed(m)
		}),
		form(see+` [:] <things>`+tailFirst, sees),
		form(`to see <things>`+tailFirst, sees),
		form(`$page ($do $shows|$be (showing|displaying)) [:] <things>`+tailFirst, sees),
		form(`there $be <things> [$shown]`+tailFirst, sees),
		form(`[the] (number|count) of <things> ($be [equal to]|$do (equals|equal)) <amount>`, countIs),
		form(`[the] {things <words> } count ($be [equal to]|$do (equals|equal)) <amount>`, func(m *match) []plan.Action {
			m.need(oneOf(m.get("things").last().word, "row", "column"))
			return countIs(m)
		}),
		form(`<things> [$be] $shown (with [the] [text|message]|saying) <value>`, func(m *match) []plan.Action {
			m.need(!m.has("not"))
			return m.compared(plan.OfText, plan.Contains, m.subject("things"))
		}),
		form(`<things> $do (appears|appear) (with [the] [text|message]|saying) <value>`, func(m *match) []plan.Action {
			m.need(!m.has("not"))
			return m.compared(plan.OfText, plan.Contains, m.subject("things"))
		}),
		form(`<things> ($be [successfully|correctly] $shown|$do (appears|appear|exists|exist|shows up|show up|pops up|pop up)|(has|have) [$not] appeared)`+tailFirst, seesSubject),
		form(`<things> ($be $gone|$do (disappears|disappear|vanishes|vanish|goes away|go away)|(has|have) [$not] (disappeared|vanished|gone))`+tailFirst, func(m *match) []plan.Action {
			m.need(!isStatus(m.get("things")))
			return opposite(m)
		}),
		form(`<things> $be {place (in|on|inside|within|under|below|above|next to|beside) <where>} [$again]`, func(m *match) []plan.Action {
			m.need(m.get("where").at(0) == "the" || !m.get("where").unquoted() || !m.get("things").unquoted() || m.is(wholePage, m.get("place")))
			return seesSubject(m)
		}),
		form(`<things> ($do (shows|show)|[$not] (visible|displayed|shown|present))`+tail, func(m *match) []plan.Action {
			m.need(!m.has("place") || m.get("things").isQuotation() && m.get("place").at(1) == "the")
			return seesSubject(m)
		}),
	}
}

func sees(m *match) []plan.Action { return m.presence(m.has("not"), nil) }

// seesSubject is sees for things that come before the verb.
func seesSubject(m *match) []plan.Action {
	ts := m.get("things")
	m.need(!isStatus(ts) || m.tokens.last().lower())
	m.need(!m.is(thePage, ts) && !pronouns[ts.key()] && ts.key() != "there" && !negations[ts.last().word] && !linkingVerbs[ts.last().word] && !startsStep(ts))
	m.need(!ts.uses(newSet("should must")) && !(ts.uses(linkingVerbs) && ts.index(newSet("and , but")) >= 0 && ts.unquoted()))
	return sees(m)
}

// presence builds the checks for the things slot, inside container or the place slot.
func (m *match) presence(not bool, container *plan.Target) []plan.Action {
	if m.failed {
		return nil
	}
	var scope *plan.Scope
	if container != nil {
		scope = &plan.Scope{Relation: plan.In, Target: *container}
	}
	if m.has("place") {
		place := m.get("place")
		_, n := relationAt(place, 0)
		if n == 0 || place.at(0) == "of" && !m.is(wholePage, place) {
			return nil
		}
		var ok bool
		if scope, ok = m.place(place); !ok || scope != nil && !m.soundSubject(place[n:]) {
			return nil
		}
	}
	var actions []plan.Action
	for _, item := range m.signedItems(m.get("things"), not) {
		a, ok := m.thing(item, scope, container != nil)
		if !ok {
			return nil
		}
		actions = append(actions, a)
	}
	return actions
}

// signed is one item of a list, and whether the claim denies it.
type signed struct {
	words
	not bool
}

// signedItems reads `"A" and "B"`, `"A" but not "B"`, and after a negation `"A" or "B"`.
func (m *match) signedItems(ts words, not bool) []signed {
	conjunctions := []string{"and", "but"}
	if ts.at(0) == "neither" && !not && len(ts) > 1 {
		ts, not = ts[1:], true
	} else if oneOf(ts.at(0), "both", "either") && !ts.unquoted() {
		ts = ts[1:]
	}
	if not {
		conjunctions = []string{"and", "or", "nor"}
	}
	var all []signed
	for i, item := range items(ts, conjunctions...) {
		if i > 0 && item.at(0) == "not" && len(item) > 1 && !not {
			all = append(all, signed{item[1:], true})
			continue
		}
		// In `"A" but not "B" and "C"` the reach of the "not" is unclear.
		m.need(i == 0 || all[i-1].not == not)
		all = append(all, signed{item, not})
	}
	return all
}

var messageText = newPattern(`[$a] [error|success|warning|confirmation|validation|status|welcome|info|flash|toast|following] ` +
	`(text|message|words|word|phrase|string|error|warning|notice|notification|toast|confirmation|banner) ` +
	`[saying|reading|containing|of|that (says|reads|contains)|with [the] (text|message)] [:] <"text>|` +
	`[$a] <"text> ([error|success|warning|confirmation|validation] (text|message)|error|warning)`)

// thing builds the check that one thing is there: some text, an element, or a number of elements.
func (p *parser) thing(item signed, scope *plan.Scope, contained bool) (plan.Action, bool) {
	ts, not := item.words, item.not
	if q, ok := p.quantity(ts); ok {
		if t, ok := p.counted(q.things, scope != nil); ok {
			if not && q.none {
				return plan.Action{}, false
			}
			return q.check(within(t, scope), not), true
		}
	}
	switch rest := ts[1:]; {
	case len(rest) == 0 || ts[0].proper():
	case ts[0].word == "no" && (!rest.unquoted() || nounAtEnd(rest) > 0):
		if not {
			return plan.Action{}, false
		}
		ts, not = slices.Concat(words{{text: "the", word: "the"}}, rest), true
		if rest.isQuotation() {
			ts = rest
		}
	case ts[0].word == "any" && not:
		if t, ok := p.counted(rest, scope != nil); ok {
			return verify(plan.OfCount, plan.Equals, false, new(within(t, scope)), "0"), true
		}
		if !rest.unquoted() || nounAtEnd(rest) > 0 {
			ts = slices.Concat(words{{text: "the", word: "the"}}, rest)
		}
	}
	text, isText := p.markedValue(ts)
	isText = isText && !selectorPrefix.MatchString(text) && ts.index(set{"option": true}) < 0 || p.fit(messageText, ts, func(m *match) bool {
		text = m.get("text").String()
		return true
	})
	if !isText && p.namesElement(ts, contained) {
		t, ok := p.readTarget(ts)
		if ok && pageNouns[trimArticle(ts).last().word] && t.Scope == nil && !p.is(wholePage, ts[max(len(ts)-3, 0):]) {
			p.explain("a page cannot be told by its name; check its URL, its title or some text on it")
			return plan.Action{}, false
		}
		ok = ok && p.soundSubject(ts) && (!not || p.soundAbsence(t))
		return stateCheck(within(t, scope), plan.Visible, not), ok
	}
	if !isText {
		if text, isText = p.expected(ts, not); !isText {
			return plan.Action{}, false
		}
	}
	a := verify(plan.OfText, plan.Contains, not, nil, text)
	if text == "" {
		p.explain("every page contains the empty text, so this check says nothing")
		return a, false
	}
	return a, scope == nil || placeAction(&a, *scope)
}

// namesElement tells "the logo" and "Save button" from the text "Site administration".
func (p *parser) namesElement(ts words, contained bool) bool {
	if !ts.unquoted() || len(trimArticle(ts)) < len(ts) || ts.key() == "it" {
		return true
	}
	if contained {
		return false
	}
	t, ok := p.readTarget(ts)
	if ok && t.Scope != nil {
		return t.Kind != "" || t.Scope.Target.Kind != ""
	}
	return ok && (t.Kind != "" && ts.last().lower() || isControl(t.Kind) || ts[0].lower() && nounAtEnd(ts) > 0 ||
		ts[0].initial && nounAtEnd(ts) > 0 && oneOf(ts.last().word, "spinner", "loader", "modal", "dialog", "popup", "tooltip", "toast") || pageNouns[ts.last().word] && ts.last().lower())
}

// soundAbsence refuses a name that holds more than a name: nothing would ever bear it.
func (p *parser) soundAbsence(t plan.Target) bool {
	if !t.Quoted && t.Name != "" {
		if ts, err := lex(t.Name); err != nil || ts.uses(hedges) || ts.uses(newSet("with about for to at")) {
			p.explain(fmt.Sprintf("put the name in quotes: a check that “%s” is absent would pass if that is not its exact name", t.Name))
			return false
		}
	}
	return t.Scope == nil || p.soundAbsence(t.Scope.Target)
}

// expected reads the text that a check looks for.
func (p *parser) expected(ts words, not bool) (text string, ok bool) {
	if text, ok := p.markedValue(ts); ok {
		return text, true
	}
	if p.fit(messageText, ts, func(m *match) bool {
		text = m.get("text").String()
		return true
	}) {
		return text, true
	}
	if !ts.unquoted() {
		return "", false
	}
	if ts[0].lower() && (hedges[ts[0].word] || oneOf(ts[0].word, "at", "less", "fewer", "greater", "between", "in", "on")) && len(ts) > 1 ||
		vagueNames[ts.key()] || ts.uses(newSet("correctly properly successfully expected")) && ts[0].lower() && len(ts) < 3 {
		p.explain(fmt.Sprintf("“%s” is not something that can be looked for; put the exact text in quotes", ts))
		return "", false
	}
	for i := range ts {
		if _, n := relationAt(ts, i); not && (n > 0 && i > 0 && i+n < len(ts) && ts[i].lower() || ts.uses(hedges) || ts.uses(linkingVerbs) || ts[0].lower() && singular(ts.last().word) != "") {
			p.explain(fmt.Sprintf("put the text in quotes: a check that “%s” is absent would pass if that is not the exact text", ts))
			return "", false
		}
	}
	return p.readValue(ts)
}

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
		if !known && !itemNouns[noun] && !(isPlural && at == 0 && ts[0].lower() && (contained || at < len(ts)-1 && ts.at(1) == "in")) {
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
