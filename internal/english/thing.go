package english

import (
	"fmt"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// thing builds the check that one thing is there: some text, an element, a number of elements, an error or content of a sort.
func (p *parser) thing(s presence) []plan.Action {
	if s.container != nil {
		if s.container.each {
			return p.inEach(s)
		}
		s.scope = inside(s.container.target)
	}
	for _, read := range []func(presence) []plan.Action{p.faultSeen, p.pageSeen, p.errorSeen, p.countSeen, p.resultsFor, p.inStateSeen} {
		if actions := read(s); len(actions) > 0 {
			return actions
		}
	}
	s, ok := withoutNo(s)
	if !ok {
		return nil
	}
	if text, ok := quotedText(s.things); ok {
		return p.textSeen(s, text)
	}
	if text, ok := unquotedMessage(s.things); ok {
		return p.textSeen(s, text)
	}
	if text, ok := valueAfterLabel(s.things); ok && showsValue(s) {
		return p.textSeen(s, text)
	}
	if actions := p.withParts(s); len(actions) > 0 {
		return actions
	}
	if s.things.unquoted() && isDescription(s, p.waiting) {
		return p.describedOrSaid(s)
	}
	if p.namesElement(s.things, s.container != nil) {
		if actions := p.elementSeen(s); len(actions) > 0 || s.things.unquoted() {
			return actions
		}
		text, ok := looselyQuoted(s.things)
		if !ok {
			return nil
		}
		return p.textSeen(s, text)
	}
	if isGeneric(s.things) {
		return p.someItem(s)
	}
	text, ok := p.expected(s.things, s.not)
	if !ok {
		return nil
	}
	return p.textSeen(s, text)
}

// showsValue reports whether words such as `the code "A1"` give a text that is shown, and not an element's name.
func showsValue(s presence) bool {
	if s.container != nil && oneOf(s.container.target.Kind, plan.KindRow, plan.KindItem) {
		return true
	}
	label := s.things[:len(s.things)-1]
	return s.things.last().kind == quoted && !s.not && (s.container == nil || !s.container.target.Quoted) && (s.scope == nil || s.scope.Relation == plan.In) &&
		label.last().lower() && nounAtEnd(label) == 0 && (label.endsIn("content") || label.endsIn("field-name")) && label.last().word != "title"
}

// inStateSeen reads "a disabled Save button" and "an empty cart".
func (p *parser) inStateSeen(s presence) []plan.Action {
	ts := s.things.skip("article")
	if len(ts) < 2 || len(ts) == len(s.things) || !ts[0].lower() || !oneOf(ts[0].word, "disabled", "enabled", "empty", "checked", "unchecked") || s.not || s.scope != nil || ts.endsIn("text-label") {
		return nil
	}
	return p.inState(claim{subject: joined(wordsOf("the"), ts[1:]), rest: ts[:1]})
}

// withParts reads "a table with 3 rows".
func (p *parser) withParts(s presence) []plan.Action {
	for cut := range s.things.aroundWord("with") {
		whole := p.target(cut.before)
		if s.not || whole == nil || !isRegion(whole.Kind) && whole.Kind != plan.KindSection || p.target(s.things) != nil {
			return nil
		}
		container := &subject{of: plan.OfText, target: new(within(*whole, s.scope))}
		return p.present(presence{things: cut.after, container: container})
	}
	return nil
}

// withoutNo moves the "no" of "no Delete button" and the "any" of "not any Delete button" into the claim.
func withoutNo(s presence) (presence, bool) {
	rest, no := s.things.drop("no")
	if !no && s.not {
		rest, _ = s.things.drop("any")
	}
	if len(rest) == len(s.things) || len(rest) == 0 || s.things[0].proper() || rest.unquoted() && nounAtEnd(rest[:countedNoun(rest)+1]) == 0 {
		return s, true
	}
	// "No results message" is more likely a message that says so.
	if sort := rest[:max(0, len(rest)-1)]; no && (s.not || rest.last().word == "message" && rest.unquoted() && len(sort) > 0 && !sort.holds("success") && !sort.holds("fault") && !sort.is("noun") && sort.key() != "welcome") {
		return s, false
	}
	if s.not, s.things = true, rest; !rest.isQuotation() {
		s.things = joined(wordsOf("the"), rest)
	}
	return s, true
}

// namesElement tells "the logo" and "Save button" from the text "Site administration".
func (p *parser) namesElement(ts words, contained bool) bool {
	if !ts.unquoted() || len(trimArticle(ts)) < len(ts) || ts.key() == "it" {
		return true
	}
	t := p.target(ts)
	if t == nil {
		return false
	}
	last := ts.last()
	if contained {
		return last.lower() && (isControl(t.Kind) || t.Kind == plan.KindImage)
	}
	if t.Scope != nil {
		return t.Kind != "" || t.Scope.Target.Kind != ""
	}
	return t.Kind != "" && last.lower() || isControl(t.Kind) || nounAtEnd(ts) > 0 && (ts[0].lower() || ts[0].initial && (ts.endsIn("transient") || last.lower())) ||
		(ts.endsIn("graphic") || ts.is("collection")) && !last.proper() || len(ts) == 1 && ts[0].initial && ts.is("noun") && kindOf(ts.key()) != ""
}

func (p *parser) elementSeen(s presence) []plan.Action {
	t := p.target(s.things)
	if t == nil || !isNounPhrase(s.things) || s.things.endsIn("page") && s.things.last().lower() && !s.things.holds("relation") || s.not && !p.isSafeForAbsence(*t) {
		return nil
	}
	if oneOf(t.Kind, plan.KindUsername, plan.KindPassword) && t.Noun == "" {
		return p.refuse(`it is unclear whether this is the field or its text; add "field", or put the text in quotes`)
	}
	if s.things.ordinary() && s.things.endsIn("conduct") {
		return p.refuse(noGoals)
	}
	if s.things.ordinary() && isUnnamed(*t) || isSomeItem(within(*t, s.scope)) {
		return p.someItem(s)
	}
	if s.container != nil && t.Quoted && t.Noun == "" && t.Scope != nil {
		if column := *s.container.target; column.Kind == plan.KindColumn { // the Status column shows "Paid" for "Order 1"
			row := t.Scope.Target
			if row.Kind == "" {
				row.Kind, row.Noun, row.Phrase = plan.KindRow, "row", ""
			}
			return one(verify(plan.OfText, plan.Contains, s.not, new(within(column, inside(&row))), t.Name))
		}
		if column := t.Scope.Target; column.Kind == plan.KindColumn && s.container.target.Kind == plan.KindRow && t.Scope.Relation == plan.In {
			return one(verify(plan.OfText, plan.Contains, s.not, new(within(column, s.scope)), t.Name))
		}
		// In `A shows "B" in C`, either of A and C may be inside the other.
		if t.Scope.Relation == plan.In && s.not {
			return nil
		}
	}
	return one(strictAboutErrors(stateCheck(within(*t, s.scope), plan.Visible, s.not)))
}

// someItem reads "the product is in the cart" as a check for at least one item. A cart starts empty, so any item in
// it is the one that was added. For other places it refuses.
func (p *parser) someItem(s presence) []plan.Action {
	if s.not || s.scope == nil || !inClass("collection", strings.ToLower(s.scope.Target.Name)) {
		return p.refuse("it does not say which one; put its name in quotes")
	}
	return one(verify(plan.OfCount, plan.AtLeast, false, &plan.Target{Kind: plan.KindItem, Noun: "item", Scope: s.scope}, "1"))
}

// isUnnamed reports whether a target's name is only a description: "the new row",
// "an appropriate message", "the post".
func isUnnamed(t plan.Target) bool {
	name := wordsOf(strings.ToLower(t.Name))
	return t.Name == "new" && oneOf(t.Kind, plan.KindItem, plan.KindRow) || name.is("descriptive") && t.Kind == plan.KindMessage ||
		t.Noun == "" && name.opt("new").is("listed") && t.Name != "result"
}

// isSomeItem reports whether a target is "the product in the cart": one of a list, called by no name of its own.
func isSomeItem(t plan.Target) bool {
	name := wordsOf(strings.ToLower(t.Name)).opt("new")
	if t.Scope == nil || t.Quoted || t.Noun != "" || t.Ordinal != 0 || len(name) != 1 || name.is("content") || name.is("figure") || name.is("graphic") {
		return false
	}
	list := t.Scope.Target
	generic := name.is("listed") || name.key() == "item" || name.is("person") || t.Name == strings.ToLower(t.Name)
	return generic && (oneOf(list.Kind, plan.KindList, plan.KindTable) || inClass("collection", strings.ToLower(list.Name)))
}

// isSafeForAbsence reports whether a target can be used in a check that it is absent. An unquoted name that sounds
// like a description matches no element, so the check would always pass.
func (p *parser) isSafeForAbsence(t plan.Target) bool {
	if !t.Quoted && t.Name != "" {
		ts, err := lex(t.Name)
		if err != nil || ts.uses("hedge") || ts.uses("unverifiable") || slices.ContainsFunc(ts, func(t token) bool { return t.lower() && oneOf(t.word, "with", "about", "for", "to", "at", "you", "i") }) {
			p.noteReason(fmt.Sprintf("put the name in quotes: a check that “%s” is absent would pass if that is not its exact name", t.Name))
			return false
		}
	}
	return t.Scope == nil || p.isSafeForAbsence(t.Scope.Target)
}
