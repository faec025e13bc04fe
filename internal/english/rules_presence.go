package english

import (
	"strings"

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
	const see = `[$who] ($do [be able to|expect to|expects to] (see|sees)|$be (shown|told))`
	return []rule{
		form(see+` that <claim>`, func(m *match) []plan.Action {
			m.need(!m.has("not"))
			return claimed(m)
		}),
		form(see+` [:] <things>`+tailFirst, sees),
		form(`$who $do (get|gets|receive|receives) <things>`, func(m *match) []plan.Action {
			m.need(!m.get("things").unquoted() || nouns[m.get("things").last().word] == plan.KindMessage)
			return sees(m)
		}),
		form(`it $do $shows <things>`, func(m *match) []plan.Action {
			m.need(m.it == nil)
			return sees(m)
		}),
		form(`<things> (to (load|be loaded|finish loading)|loads|(is|are|has|have) loaded)`, func(m *match) []plan.Action {
			m.need(m.waiting && m.get("things").at(0) == "the")
			return seesSubject(m)
		}),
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
	m.need(!ts.uses(newSet("should must")) && (!ts.uses(linkingVerbs) || ts.index(newSet("and , but")) < 0 || !ts.unquoted()))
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
	adjoins := m.has("place") && m.find("place").start == m.find("things").end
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
		// "Made in Italy" and "hidden for guests" name no part of the page.
		marked := scope == nil || place.at(n) == "the" || !place.unquoted() || place.key() == "in it"
		if !marked && (adjoins && m.get("things").unquoted() && scope.Target.Kind == "" || scope.Relation != plan.In && place[n].lower()) {
			return nil
		}
	}
	var actions []plan.Action
	for _, item := range m.signedItems(m.get("things"), not) {
		a, ok := m.thing(item, scope, container != nil)
		if !ok {
			return nil
		}
		// One element and its scope are better read together: the row for "bob".
		if adjoins && len(item.words) == len(m.get("things")) && a.Check.Of == plan.OfState && (a.Target.Noun != "" || !a.Target.Quoted) && m.namesElement(item.words, false) {
			return nil
		}
		actions = append(actions, cautious(a))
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

// cautious reads "an error" and "no error message" so that doubt fails the check.
// Pages seldom call their errors that, so one that must be there has to be known
// as an error, while any message counts against one that must not.
func cautious(a plan.Action) plan.Action {
	if a.Target == nil || a.Target.Kind != plan.KindMessage || a.Target.Quoted || !oneOf(a.Check.Of, plan.OfState, plan.OfCount) {
		return a
	}
	t := *a.Target
	sort := strings.ToLower(pick(t.Name == "", t.Noun, t.Name))
	if !oneOf(sort, "error", "warning") {
		return a
	}
	if absent := a.Check.Not != (a.Value == "0" || a.Check.Op == plan.AtMost); absent {
		t.Name, t.Noun, t.Phrase = "", sort, ""
	} else if t.Name == "" {
		t.Name, t.Noun = sort, "message"
	}
	a.Target = &t
	return a
}
