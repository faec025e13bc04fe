package english

import (
	"fmt"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// isDescription reports whether unquoted words describe content, and are neither its text nor an element's name.
func isDescription(s presence, waiting bool) bool {
	ts := s.things
	head := ts[:countedNoun(ts)+1]
	noun := head.skip("article", "possessive")
	if len(noun) == 0 || ts[0].proper() || noun[0].kind == plain && noun[0].word[0] <= '9' || strings.ContainsAny(head.String(), "{@/") || ts[0].initial && ts.at(0) == "no" && len(ts) > 2 {
		return false
	}
	if startsDescription(ts, noun) {
		return true
	}
	if head.last().proper() || nounAtEnd(head) > 0 || head.endsIn("graphic") {
		return false
	}
	sort, _, isContent := head.takeEnd("content")
	switch isPlural := singular(head.last().word) != "" && (len(noun) > 1 || noun[0].lower() || s.counted); {
	case ts.at(0) == "the" && (s.not || !isPlural || len(noun) == 1 && (waiting || noun.is("content"))):
		return false
	case isPlural || oneOf(ts.at(0), "a", "an") && noun.ordinary() || ts.has(0, "possessive") || noun.has(0, "descriptive") && len(noun) > 1:
		return true
	}
	return isContent && (sort != "heading" || s.not || ts[0].lower())
}

// startsDescription reports whether the first words show a description by themselves: "several…", "the correct…", "the user's name".
func startsDescription(ts, noun words) bool {
	owned := noun[0].lower() && isPossessive(noun[0].word) && noun.endsIn("content") || noun.ordinary() && ts.opt("the").beginsWith([]string{"number", "of"})
	judged := noun.has(0, "unverifiable") && (noun[0].lower() || len(noun) > 1 && ts[0].initial && !noun.last().proper())
	return owned || judged || ts.has(0, "several") || ts.has(0, "quantifier")
}

// described reads a description of content, such as "a booking reference". The words are never searched for as text.
// A check that such content is absent is refused, since it could not fail.
func (p *parser) described(s presence) []plan.Action {
	ts := s.things
	several := ts.has(0, "several") && !ts.mentions("of") && ts.at(0) != "one"
	noun := ts.skip("article", "several", "possessive", "descriptive")
	if s.not || ts.at(0) == "no" {
		return p.refuse(fmt.Sprintf("put the text in quotes: a check that “%s” is absent would pass whatever the page shows", ts))
	}
	if refersToEarlierStep(noun) || isGeneric(noun) && s.scope == nil && singular(noun.last().word) == "" {
		return p.refuse("it does not say which one; put its name in quotes")
	}
	if noun.holds("unverifiable") || noun.holds("quantifier") || noun.holds("judgement") || noun.holds("elsewhere") && len(noun) > 1 && !noun.endsIn("content") {
		return p.refuse(fmt.Sprintf("the page alone cannot show what “%s” should be; put the text to look for in quotes", ts))
	}
	if t := inRegion(p.counted(noun, false)); t != nil && pluralNoun(noun[:countedNoun(noun)+1]) && (t.Name == "" || !noun.ordinary()) && kindOf(t.Noun) != "" {
		return one(verify(plan.OfCount, plan.AtLeast, false, new(within(*t, s.scope)), pick(several, "2", "1")))
	}
	for cut := range noun.aroundWord("matching", "related", "relevant", "for") {
		if singular(cut.before.last().word) != "" {
			noun = cut.before // which ones they are is not checked
		}
		break
	}
	if noun.endsIn("success") && noun.last().word == "confirmation" {
		return one(outcome(plan.Succeeded, nil))
	}
	if len(noun) == 0 || len(noun) > 3 || noun.holds("relation") || noun.holds("hedge") || noun.holds("naming") || noun.holds("finite") || noun.holds("doubtful") || noun.holds("modal") || s.scope != nil && s.scope.Relation != plan.In {
		return p.refuse(fmt.Sprintf("“%s” describes what to look for; put the exact text in quotes", ts))
	}
	a := verify(plan.OfContent, plan.Exists, false, nil, noun.key())
	if s.scope != nil {
		a.Target = &s.scope.Target
	}
	return one(a)
}

// describedOrSaid is described for words that may also be the page's own text, as in
// "Order number is shown". Either will then pass.
func (p *parser) describedOrSaid(s presence) []plan.Action {
	checks, first := p.described(s), s.things[0]
	if len(checks) == 1 && checks[0].Check.Of == plan.OfContent && first.capitalised() && checks[0].Value == s.things.key() && singular(s.things.last().word) == "" {
		return anyOf(both(checks, p.textSeen(s, s.things.String())))
	}
	return checks
}

// inRegion reads "footer links" as the links in the footer.
func inRegion(t *plan.Target) *plan.Target {
	if t == nil || t.Quoted {
		return t
	}
	region := strings.ToLower(t.Name)
	if kind := kindOf(region); oneOf(kind, plan.KindHeader, plan.KindFooter, plan.KindNav, plan.KindSidebar, plan.KindMenu, plan.KindTable, plan.KindForm) {
		t.Name = ""
		return new(within(*t, inside(&plan.Target{Kind: kind, Noun: region})))
	}
	return t
}

// resultsFor reads `search results for "mug"`. Results need not repeat the words that found them, unless they are said to contain them.
func (p *parser) resultsFor(s presence) []plan.Action {
	ts := s.things
	if list := ts.skip("several"); len(list) < len(ts) {
		ts = list
	}
	head := ts[:countedNoun(ts)+1].optEnd("related", "relevant").skip("article", "descriptive")
	if ts.last().kind != quoted || s.not || !head.ordinary() || singular(head.last().word) == "" || pluralNoun(head) && len(ts) == len(s.things) || len(head) > 2 || !ts.mentions("for", "matching", "containing", "related") && (!head.endsIn("content") || !ts.mentions("of")) {
		return nil
	}
	s.things = head
	if ts.mentions("containing", "of") {
		return both(p.described(s), p.textSeen(s, ts.last().text))
	}
	return p.described(s)
}

// inEach reads what every one of some elements shows: a text, or a part such as "a price".
func (p *parser) inEach(s presence) []plan.Action {
	owner := *s.container
	ts := s.things
	text, isText := quotedText(ts)
	if !isText && ts[0].proper() && nounAtEnd(ts) == 0 && !ts.endsIn("content") {
		text, isText = p.expected(ts, s.not)
	}
	if isText {
		return p.compared(&owner, plan.Contains, words{{kind: quoted, text: text}}, s.not)
	}
	if message := ts.skip("article"); isMessageNoun(message) && message.holds("fault") && holdsValue(*owner.target) {
		owner.of = plan.OfError
		return one(owner.check(plan.Exists, s.not, ""))
	}
	ts = ts.skip("possessive").opt("its")
	part := p.target(inSingular(ts, len(ts)-1))
	if _, isCount := quantityIn(ts); part == nil || isCount || ts.holds("unverifiable") || !isNounPhrase(ts) || s.not != owner.none && !part.Quoted || !part.Quoted && len(ts) > 4 {
		return nil
	}
	owner.of = plan.OfPart
	a := owner.check(plan.Exists, s.not, "")
	a.To = part
	return one(a)
}
