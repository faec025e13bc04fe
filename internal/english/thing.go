package english

import (
	"fmt"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// thing builds the check that one thing is there: some text, an element, a number of elements, an error or content of a sort.
func (p *parser) thing(s sighting) []plan.Action {
	if s.container != nil {
		if s.container.each {
			return p.inEach(s)
		}
		s.scope = inside(s.container.target)
	}
	for _, read := range []func(sighting) []plan.Action{p.faultSeen, p.pageSeen, p.errorSeen, p.countSeen, p.resultsFor, p.inStateSeen} {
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
	if actions := p.withParts(s); len(actions) > 0 {
		return actions
	}
	if s.things.unquoted() && isDescription(s, p.waiting) {
		return p.described(s)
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

// inStateSeen reads "a disabled Save button" and "an empty cart".
func (p *parser) inStateSeen(s sighting) []plan.Action {
	ts := s.things.skip("article")
	if len(ts) < 2 || len(ts) == len(s.things) || !ts[0].lower() || !oneOf(ts[0].word, "disabled", "enabled", "empty", "checked", "unchecked") || s.not || s.scope != nil || ts.endsIn("text-label") {
		return nil
	}
	return p.inState(claim{subject: joined(say("the"), ts[1:]), rest: ts[:1]})
}

// withParts reads "a table with 3 rows".
func (p *parser) withParts(s sighting) []plan.Action {
	for cut := range s.things.aroundWord("with") {
		whole := p.target(cut.before)
		if s.not || whole == nil || !isRegion(whole.Kind) && whole.Kind != plan.KindSection || p.target(s.things) != nil {
			return nil
		}
		container := &subject{of: plan.OfText, target: new(within(*whole, s.scope))}
		return p.present(sighting{things: cut.after, container: container})
	}
	return nil
}

// withoutNo moves the "no" of "no Delete button" and the "any" of "not any Delete button" into the claim.
func withoutNo(s sighting) (sighting, bool) {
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
		s.things = joined(say("the"), rest)
	}
	return s, true
}

func (p *parser) textSeen(s sighting, text string) []plan.Action {
	a := verify(plan.OfText, plan.Contains, s.not, nil, text)
	if text == "" {
		return p.refuse("every page contains the empty text, so this check says nothing")
	}
	if s.scope != nil && !placeAction(&a, *s.scope) {
		return nil
	}
	return one(a)
}

// quotedText reads a text that is given, with any words that only say what sort of text it is: `the error message "Bad"`.
func quotedText(ts words) (string, bool) {
	if text, ok := markedValue(ts); ok {
		return text, !selectorPrefix.MatchString(text) && !ts.mentions("option")
	}
	at := ts.quotationAt()
	if at < 0 || ts[at].kind != quoted {
		return "", false
	}
	before, after := ts[:at].skip("article").optEnd(":", ",", "-"), ts[at+1:]
	if len(before) == 0 {
		// `"Saved" banner` is an element of that name.
		label := oneOf(after.last().word, "text", "message", "error", "warning", "msg")
		return ts[at].text, label && isLabel(after.opt("as")) && (len(after) == 1 || !after.is("noun"))
	}
	for _, label := range []words{before, before.skipEnd("quoting")} {
		if len(after) == 0 && label.endsIn("text-label") && isLabel(label) && (len(label) == 1 || !isControl(kindOf(label.at(len(label)-2)))) {
			return ts[at].text, true
		}
	}
	return "", false
}

// unquotedMessage reads "the message: Invalid login", where a capital shows where the text starts.
func unquotedMessage(ts words) (string, bool) {
	at := slices.IndexFunc(ts, token.proper)
	if at < 1 || !ts.unquoted() {
		return "", false
	}
	label := ts[:at].optEnd(":")
	return ts[at:].String(), oneOf(label.last().word, "message", "text") && isLabel(label) && !ts[at:].holds("relation")
}

// looselyQuoted takes the quotation for the text to find, where the other words only introduce it: `the new board name "Spring"`.
func looselyQuoted(ts words) (string, bool) {
	if ts.last().kind != quoted {
		return "", false
	}
	label := ts[:len(ts)-1].optEnd(":", ",").skipEnd("quoting")
	return ts.last().text, isLabel(label) && !label.holds("quantifier") && !label.holds("state") && !label.holds("colour") && !label.holds("unverifiable")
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

func (p *parser) elementSeen(s sighting) []plan.Action {
	t := p.target(s.things)
	if t == nil || !isSound(s.things) || s.things.endsIn("page") && s.things.last().lower() && !s.things.holds("relation") || s.not && !p.isSoundAbsence(*t) {
		return nil
	}
	if oneOf(t.Kind, plan.KindUsername, plan.KindPassword) && t.Noun == "" {
		return p.refuse(`it is unclear whether this is the field or its text; add "field", or put the text in quotes`)
	}
	if name := say(strings.ToLower(t.Name)); !t.Quoted && s.things.ordinary() &&
		(t.Name == "new" && oneOf(t.Kind, plan.KindItem, plan.KindRow) || name.is("descriptive") && t.Kind == plan.KindMessage || t.Noun == "" && name.opt("new").is("listed") && t.Name != "result") {
		return p.someItem(s)
	}
	if s.things.ordinary() && s.things.endsIn("conduct") {
		return p.refuse(noGoals)
	}
	if isSomeItem(within(*t, s.scope)) {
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
		// In `A shows "B" in C`, either of A and C may be inside the other.
		if t.Scope.Relation == plan.In && s.not {
			return nil
		}
	}
	return one(cautious(stateCheck(within(*t, s.scope), plan.Visible, s.not)))
}

// someItem reads "the product is in the cart". A cart starts empty, so any item in it is the one that was added.
func (p *parser) someItem(s sighting) []plan.Action {
	if s.not || s.scope == nil || !inClass("collection", strings.ToLower(s.scope.Target.Name)) {
		return p.refuse("it does not say which one; put its name in quotes")
	}
	return one(verify(plan.OfCount, plan.AtLeast, false, &plan.Target{Kind: plan.KindItem, Noun: "item", Scope: s.scope}, "1"))
}

// isSomeItem reports whether a target is "the product in the cart": one of a list, called by no name of its own.
func isSomeItem(t plan.Target) bool {
	name := say(strings.ToLower(t.Name)).opt("new")
	if t.Scope == nil || t.Quoted || t.Noun != "" || t.Ordinal != 0 || len(name) != 1 || name.is("content") || name.is("figure") || name.is("graphic") {
		return false
	}
	list := t.Scope.Target
	generic := name.is("listed") || name.key() == "item" || name.is("person") || t.Name == strings.ToLower(t.Name)
	return generic && (oneOf(list.Kind, plan.KindList, plan.KindTable) || inClass("collection", strings.ToLower(list.Name)))
}

// isSoundAbsence refuses a name that holds more than a name: nothing would ever bear it.
func (p *parser) isSoundAbsence(t plan.Target) bool {
	if !t.Quoted && t.Name != "" {
		ts, err := lex(t.Name)
		if err != nil || ts.uses("hedge") || ts.uses("unverifiable") || slices.ContainsFunc(ts, func(t token) bool { return t.lower() && oneOf(t.word, "with", "about", "for", "to", "at", "you", "i") }) {
			p.explain(fmt.Sprintf("put the name in quotes: a check that “%s” is absent would pass if that is not its exact name", t.Name))
			return false
		}
	}
	return t.Scope == nil || p.isSoundAbsence(t.Scope.Target)
}

// isDescription reports whether unquoted words describe content, and are neither its text nor an element's name.
func isDescription(s sighting, waiting bool) bool {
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
	owned := noun[0].lower() && isOwning(noun[0].word) && noun.endsIn("content") || noun.ordinary() && ts.opt("the").beginsWith([]string{"number", "of"})
	judged := noun.has(0, "unverifiable") && (noun[0].lower() || len(noun) > 1 && ts[0].initial && !noun.last().proper())
	return owned || judged || ts.has(0, "several") || ts.has(0, "quantifier")
}

// described reads a description of content. It is never searched for, and its absence cannot be told.
func (p *parser) described(s sighting) []plan.Action {
	ts := s.things
	several := ts.has(0, "several") && !ts.mentions("of") && ts.at(0) != "one"
	noun := ts.skip("article", "several", "possessive", "descriptive")
	if s.not || ts.at(0) == "no" {
		return p.refuse(fmt.Sprintf("put the text in quotes: a check that “%s” is absent would pass whatever the page shows", ts))
	}
	if refersBack(noun) || isGeneric(noun) && s.scope == nil && singular(noun.last().word) == "" {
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
func (p *parser) resultsFor(s sighting) []plan.Action {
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
func (p *parser) inEach(s sighting) []plan.Action {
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
	if _, isCount := quantityIn(ts); part == nil || isCount || ts.holds("unverifiable") || !isSound(ts) || s.not != owner.none && !part.Quoted || !part.Quoted && len(ts) > 4 {
		return nil
	}
	owner.of = plan.OfPart
	a := owner.check(plan.Exists, s.not, "")
	a.To = part
	return one(a)
}

// expected reads the text that a check looks for.
func (p *parser) expected(ts words, not bool) (string, bool) {
	if text, ok := quotedText(ts); ok || ts.isQuotation() {
		return text, true
	}
	if !ts.unquoted() {
		return looselyQuoted(ts)
	}
	if isUnsearchable(ts) {
		p.explain(fmt.Sprintf("“%s” is not something that can be looked for; put the exact text in quotes", ts))
		return "", false
	}
	placed := false
	for i := 1; i < len(ts)-1; i++ {
		placed = placed || ts.has(i, "relation") && ts[i].lower()
	}
	if not && (placed || ts.uses("hedge") || ts.uses("finite") || ts[0].lower() && singular(ts.last().word) != "") {
		p.explain(fmt.Sprintf("put the text in quotes: a check that “%s” is absent would pass if that is not the exact text", ts))
		return "", false
	}
	return p.value(ts)
}

// isUnsearchable reports whether unquoted words are more likely about the page than on it.
func isUnsearchable(ts words) bool {
	if len(ts) == 0 {
		return true
	}
	if ts.uses("doubtful") || ts.last().lower() && len(ts) > 2 && oneOf(ts.last().word, "window", "page", "screen") || ts.mentions("using") && ts.holds("noun") {
		return true
	}
	if ts[0].proper() || ts[0].word[0] <= '9' && !ts.uses("hedge") {
		return false
	}
	if refersBack(ts) && len(ts) > 1 {
		return true
	}
	const longestLiteral = 4
	opening := ts.has(0, "hedge") || ts.has(0, "bound") || oneOf(ts[0].word, "at", "less", "fewer", "greater", "between", "in", "on", "about", "around", "roughly", "approximately")
	wordy := len(ts) > longestLiteral || len(ts) > 2 && ts[0].lower() && ts.ordinary() && !strings.ContainsAny(ts.String(), "0123456789{")
	return ts[0].lower() && (opening && len(ts) > 1 || ts.is("vague") || ts.is("negation") || ts.key() == "changed") || wordy ||
		ts.uses("afterthought") && ts.mentions("correctly", "properly", "expected") || ts.mentions("with", "without", "that", "which", "or", "and") && ts.last().lower()
}
