package english

import (
	"fmt"
	"slices"

	"github.com/darn/darn/internal/plan"
)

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
	case ts[0].word == "no" && (!rest.unquoted() || nounAtEnd(rest[:countedNoun(rest)+1]) > 0):
		if not {
			return plan.Action{}, false
		}
		ts, not = slices.Concat(words{{text: "the", word: "the"}}, rest), true
		if rest.isQuotation() {
			ts = rest
		}
	case ts[0].word == "the" && ts.last().lower() && nouns[singular(ts.last().word)] != "" && countedNoun(ts) == len(ts)-1:
		t, ok := p.counted(rest, false)
		if not {
			return verify(plan.OfCount, plan.Equals, false, new(within(t, scope)), "0"), ok
		}
		return verify(plan.OfCount, plan.AtLeast, false, new(within(t, scope)), "1"), ok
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
		if ok && contained && t.Quoted && t.Noun == "" && t.Scope != nil {
			if scope.Target.Kind == plan.KindColumn { // the Status column shows "Paid" for "Order 1"
				row := t.Scope.Target
				if row.Kind == "" {
					row.Kind, row.Noun, row.Phrase = plan.KindRow, "row", ""
				}
				return verify(plan.OfText, plan.Contains, not, new(within(scope.Target, &plan.Scope{Relation: plan.In, Target: row})), t.Name), true
			}
			// In `A shows "B" in C`, either of A and C may be inside the other.
			ok = t.Scope.Relation != plan.In || !not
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
		if ts, err := lex(t.Name); err != nil || ts.uses(hedges) || ts.uses(newSet("with about for to at old previous former deleted removed right wrong correct")) {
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
	if ts[0].lower() && (hedges[ts[0].word] || oneOf(ts[0].word, "at", "less", "fewer", "greater", "between", "in", "on", "about", "around", "roughly", "approximately", "over", "under", "above", "below")) && len(ts) > 1 ||
		(vagueNames[ts.key()] || negations[ts.key()] || ts.key() == "changed") && ts[0].lower() || ts.uses(newSet("correctly properly successfully expected")) && ts[0].lower() && len(ts) < 3 {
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
