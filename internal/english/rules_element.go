package english

import (
	"fmt"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// state is what an adjective says of an element.
type state struct {
	name string
	not  bool
}

var states = map[string]state{
	"enabled": {plan.Enabled, false}, "clickable": {plan.Enabled, false}, "disabled": {plan.Enabled, true},
	"greyed out": {plan.Enabled, true}, "grayed out": {plan.Enabled, true}, "greyed-out": {plan.Enabled, true}, "grayed-out": {plan.Enabled, true},
	"checked": {plan.Checked, false}, "ticked": {plan.Checked, false}, "unchecked": {plan.Checked, true}, "unticked": {plan.Checked, true},
	"on": {plan.Checked, false}, "switched on": {plan.Checked, false}, "turned on": {plan.Checked, false},
	"off": {plan.Checked, true}, "switched off": {plan.Checked, true}, "turned off": {plan.Checked, true},
	"focused": {plan.Focused, false}, "focussed": {plan.Focused, false}, "in focus": {plan.Focused, false},
	"empty": {plan.Empty, false}, "blank": {plan.Empty, false}, "cleared": {plan.Empty, false}, "filled in": {plan.Empty, true}, "filled": {plan.Empty, true},
	"selected": {plan.Selected, false}, "unselected": {plan.Selected, true}, "deselected": {plan.Selected, true},
	"expanded": {plan.Expanded, false}, "collapsed": {plan.Expanded, true},
	"required": {plan.Required, false}, "mandatory": {plan.Required, false}, "optional": {plan.Required, true},
	"editable": {plan.Editable, false}, "read-only": {plan.Editable, true}, "readonly": {plan.Editable, true}, "read only": {plan.Editable, true},
	"invalid": {plan.Invalid, false}, "valid": {plan.Invalid, true},
}

// elementClaims are about one element's state, value, attributes or text.
func elementClaims() []rule {
	valueIs := func(m *match) []plan.Action {
		m.need(m.op() != plan.Equals || !m.isAdjective(m.get("value")))
		return m.compared(plan.OfValue, m.op(), m.subject("subject"))
	}
	return []rule{
		form(`<value> $be (selected|chosen) (in|from|for) <subject>`, func(m *match) []plan.Action {
			m.need(m.get("value").isQuotation() || m.get("value").unquoted())
			return valueIs(m)
		}),
		form(`<subject> $be [marked [as]] <state> [$again]`, stateIs),
		form(`[the] value (of|in) <subject> $be <state>`, stateIs),
		form(`<subject> can [$not] be clicked`, func(m *match) []plan.Action { return m.eachSubject(states["clickable"]) }),
		form(`<subject> $have [the] focus|[the] (focus|cursor) $be (on|in) <subject>`, func(m *match) []plan.Action {
			return m.eachSubject(state{plan.Focused, false})
		}),
		form(`<subject> ($be ({open open|opened}|closed)|$do ({open opens|open}|closes|close)|has ({open opened}|closed))`, openOrClosed),

		form(`([the] (<.attribute> attribute|attribute <.attribute>|{attribute href|src|placeholder}) (of|on) <subject> $compare|`+
			`<subject> $have [$a] (<.attribute> attribute|attribute <.attribute>|{attribute href|src|placeholder}) [of|=|set to|equal to|with [the] value|{contains containing}]) <value>`, attributeIs),
		form(`<subject> $do (links|link|points|point) to <.value>`, attributeIs),

		form(`[the] [selected] (value|option) (of|in) <subject> $compare <value>`, valueIs),
		form(`<subject> ($have [the|a] value [of]|$be (set to|filled [in] with|prefilled with|pre-filled with|populated with)) <value>`, valueIs),
		form(`<subject> $have <value> selected`, valueIs),
		form(`<subject> value $compare <value>`, func(m *match) []plan.Action {
			m.need(nounAtEnd(m.get("subject")) > 0 || !m.get("subject").unquoted())
			return valueIs(m)
		}),

		form(`<"value> $be {subject the <.position> <rest>}`, func(m *match) []plan.Action {
			m.need(ordinal(m.get("position").key()) != 0)
			return m.compared(plan.OfText, plan.Contains, m.subject("subject"))
		}),
		form(`<subject> {part text|label|caption} $compare <value>`, func(m *match) []plan.Action {
			m.need(nouns[m.get("subject").last().word] != "" && !m.get("subject").last().proper())
			return textIs(m)
		}),
		form(`[the] (text|content|contents|label|caption) (of|in|on) <subject> $compare [:] <value>`, textIs),
		form(`<subject> $do {verb $shows} [:] <things> [$again]`, holds),
		form(`<subject> $have the exact text <value>`, textIs),
		form(`<subject> $compare [:] <value>`, textIs),
	}
}

// subject reads the element that a claim is about.
func (m *match) subject(slot string) *plan.Target {
	ts := m.get(slot)
	m.need(len(ts) > 0 && !m.failed && m.soundSubject(ts) && !m.is(thePage, ts) && !m.is(someone, ts) && !startsStep(ts) && !oneOf(ts.key(), "there", "nothing", "everything"))
	m.need(ts.at(0) != "no" || ts[0].proper())
	return m.target(slot)
}

var someone = newPattern(`i|we|you|he|she|they|(the|a) user`)

// soundSubject refuses a name that has swallowed part of the claim around it.
func (p *parser) soundSubject(ts words) bool {
	for i, t := range ts {
		if t.proper() || t.kind != plain {
			continue
		}
		relative := oneOf(ts.at(i-1), "that", "which")
		if negations[t.word] && (i <= 0 || !ts[i-1].proper()) || linkingVerbs[t.word] && !relative && (t.word != "be" || i+1 >= len(ts)) ||
			oneOf(t.word, "can", "will", "longer", "when", "whose", "where", "fails", "fail", "ceases", "refuses", "unable", "used") ||
			oneOf(t.word, "and", "or", "but") && (articles[ts.at(i+1)] || i+1 < len(ts) && ts[i+1].kind == quoted) {
			return false
		}
	}
	return !negations[ts.last().word] && !oneOf(ts.last().word, "to", "no", "do")
}

// startsStep reports whether the words begin with a command, and so are not a subject.
func startsStep(ts words) bool {
	return len(ts) > 1 && !ts[0].proper() && (strongVerbs[ts[0].word] && ts[0].word != "tick" || oneOf(ts[0].word, "if", "unless", "make") ||
		ts[0].word == "check" && ts.at(1) != "in" && ts.at(1) != "out" || stepVerbs[ts[0].word] && (ts[1].kind == quoted || oneOf(ts[1].word, "the", "that")))
}

// isStatus reports whether "X is disabled" speaks of X's text.
func isStatus(ts words) bool {
	return oneOf(ts.last().word, "status", "state") && ts.last().text != "State"
}

func (m *match) isAdjective(ts words) bool {
	_, isState := states[ts.key()]
	return ts.unquoted() && len(ts) > 0 && ts[0].lower() && (isState || judgements[ts[0].word] || claimEndings[ts[0].word])
}

func stateIs(m *match) []plan.Action {
	s, ok := states[m.get("state").key()]
	m.need(ok && m.get("state").unquoted() && (!isStatus(m.get("subject")) || s.name == plan.Empty))
	return m.eachSubject(s)
}

func (m *match) eachSubject(s state) []plan.Action {
	if m.failed {
		return nil
	}
	var actions []plan.Action
	for _, item := range items(m.get("subject"), "and") {
		part := match{parser: m.parser, tokens: item, captures: []capture{{"subject", 0, len(item)}}}
		t := part.subject("subject")
		if part.failed {
			return nil
		}
		if s.name == plan.Checked {
			*t = tickable(*t)
		}
		actions = append(actions, stateCheck(*t, s.name, s.not != m.has("not")))
	}
	return actions
}

// openOrClosed is about visibility for what pops up, and about expansion for what folds.
func openOrClosed(m *match) []plan.Action {
	t := m.subject("subject")
	switch {
	case m.failed:
		return nil
	case oneOf(t.Kind, plan.KindDialog, plan.KindSidebar, plan.KindMessage, plan.KindForm), t.Kind == plan.KindMenu && t.Name == "":
		return one(stateCheck(*t, plan.Visible, m.has("open") == m.has("not")))
	case oneOf(t.Kind, plan.KindMenu, plan.KindDropdown, plan.KindSection):
		return one(stateCheck(*t, plan.Expanded, m.has("open") == m.has("not")))
	}
	return nil
}

func attributeIs(m *match) []plan.Action {
	name := m.get("attribute").key()
	if !m.has("attribute") {
		name = "href"
	}
	actions := m.compared(plan.OfAttribute, m.op(), m.subject("subject"))
	for _, a := range actions {
		a.Check.Attribute = name
	}
	return actions
}

// holds reads "X shows V", where V may be text, an element or a number of things.
func holds(m *match) []plan.Action {
	things := m.get("things")
	m.need(things.at(0) != "exactly" || things.unquoted() && len(things) > 2)
	m.need(things.index(set{"exact": true}) != 1)
	t := m.subject("subject")
	if m.failed {
		return nil
	}
	verb := m.get("verb").at(0)
	// "List" and "display" are nouns unless an auxiliary or a plural says otherwise.
	if before := m.tokens[m.find("verb").start-1].word; oneOf(verb, "list", "display", "show", "read") && m.find("subject").end == m.find("verb").start && singular(before) == "" {
		return nil
	}
	owns := oneOf(verb, "has", "have", "contains", "contain", "lists", "list", "includes", "include")
	q, isCount := m.quantity(things)
	if isCount && len(q.things) > 0 && !m.has("says") && (owns || oneOf(t.Kind, plan.KindList, plan.KindTable)) {
		return m.presence(m.has("not"), t)
	}
	if oneOf(verb, "has", "have") && things.unquoted() && nounAtEnd(things) == 0 && things[0].lower() {
		return nil // "has loaded", "has changed"
	}
	if isCount || m.has("says") {
		var actions []plan.Action
		for _, item := range m.signedItems(things, m.has("not")) {
			text, ok := m.expected(item.words, item.not)
			m.need(ok && text != "")
			actions = append(actions, verify(plan.OfText, plan.Contains, item.not, t, text))
		}
		return actions
	}
	return m.presence(m.has("not"), t)
}

// judgements are what a person may find true of a page, but are not its text.
var judgements = newSet(`correct right wrong ok okay fine good bad successful unsuccessful working broken functional usable
	accessible responsive fast slow nice secure possible able unable available unavailable accurate consistent proper
	different same unchanged greater less higher lower larger smaller bigger red green blue yellow bold highlighted sent`)

func textIs(m *match) []plan.Action {
	ts, op := m.get("value"), m.op()
	m.need(op != plan.Contains || m.find("subject").start > 0 || m.has("part") || oneOf(m.get("contains").at(0), "showing", "displaying"))
	t := m.subject("subject")
	if m.failed {
		return nil
	}
	if _, marked := m.markedValue(ts); op == plan.Equals && !marked && ts.unquoted() && ts[0].lower() && !strings.ContainsAny(ts.String(), "@./0123456789") {
		// A plain adjective is the element's text only when it could be a status.
		word := ts[0].word
		status := isStatus(m.get("subject")) || holdsValue(*t)
		doubtful := len(ts) > 1 || judgements[word] || !status && (m.isAdjective(ts) || strings.HasSuffix(word, "ed") && !m.waiting || m.has("not") && !m.waiting)
		if doubtful && !judgements[word] && m.tokens.index(goalWords) < 0 {
			return m.refuse(fmt.Sprintf("“%s” is not a state that can be checked; if it is text on the page, put it in quotes", ts))
		}
		if doubtful {
			return m.refuse(noGoals)
		}
		if m.waiting {
			op = plan.Contains
		}
	}
	return m.compared(plan.OfText, op, t)
}
