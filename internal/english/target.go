package english

import (
	"strconv"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// maxTargetWords is more than any description needs, and bounds the nesting of scopes.
const maxTargetWords = 40

// target reads a description of an element, such as `the "Edit" link in the first row`. That is a head (name, noun
// and ordinal), perhaps followed by a scope. It returns nil for any other words.
func (p *parser) target(ts words) *plan.Target {
	if !p.spend(len(ts)) || len(ts) == 0 || len(ts) > maxTargetWords {
		return nil
	}
	if t := p.withSide(ts); t != nil {
		return t
	}
	if t := p.withProperty(ts); t != nil {
		return t
	}
	for i := 1; i < len(ts)-1; i++ {
		if !startsPlace(ts, i) {
			continue
		}
		head := p.head(withoutLocated(ts[:i]))
		if head == nil || !startsScope(*head, ts[i:]) {
			continue
		}
		scope, ok := p.place(ts[i:])
		if !ok {
			return nil
		}
		if scope != nil && head.Ordinal != 0 && oneOf(scope.Target.Kind, plan.KindList, plan.KindTable) && !inClass("field-name", head.Name) && !inClass("content", head.Name) && !inClass("figure", head.Name) {
			*head = asContainer(*head, plan.In) // the first user in the list
		}
		t := within(*head, scope)
		if scope != nil && ts.unquoted() && ts.at(0) != "it" {
			t.Phrase = trimArticle(ts).String()
		}
		return &t
	}
	return p.head(ts)
}

// startsPlace reports whether the word at i is a preposition, and not part of a name such as "Sign in".
func startsPlace(ts words, i int) bool {
	particle := ts.has(i-1, "phrasal") && !ts.has(i+1, "article") && ts[i+1].kind == plain
	return ts.has(i, "relation") && !particle && (!ts[i].proper() || !ts.unquoted())
}

// withoutLocated drops the last word of "the Save button located…".
func withoutLocated(ts words) words {
	_, rest, ok := ts.takeEnd("located")
	if rest = rest.optEnd("is").optEnd("that", "which"); ok && ts.last().lower() && (nounAtEnd(rest) > 0 || rest.last().kind == quoted) {
		return rest
	}
	return ts
}

// withProperty reads "the first seat that is not taken".
func (p *parser) withProperty(ts words) *plan.Target {
	for cut := range ts.aroundWord("that", "which") {
		property, ok := cut.after.drop("is", "are")
		property, not := property.drop("not")
		property = property.opt("marked").opt("as")
		if !ok || !cut.word.lower() || len(property) == 0 || len(property) > 3 || property.holds("relation") || !cut.before.has(0, "article") {
			continue
		}
		t := p.oneOfMany(cut.before)
		if t == nil {
			return nil
		}
		text := property.String()
		if state, negated, isState := stateOf(property); isState {
			text, not = state, not != negated
		} else if oneOf(property.key(), "available", "free") {
			text = plan.Enabled
		}
		t.Having, t.Lacking, t.Phrase = pick(not, "", text), pick(not, text, ""), ""
		return t
	}
	return nil
}

// oneOfMany reads words for one item of a list, with any noun: "any project", "the top result".
func (p *parser) oneOfMany(ts words) *plan.Target {
	rest, whichever := ts.drop("a", "an", "any", "some", "one")
	rest, _ = rest.dropPhrase("one of the", "of the", "of", "random", "existing")
	rest = rest.opt("displayed", "listed", "visible")
	if after, top := rest.opt("the").drop("top"); top {
		rest = joined(wordsOf("first"), after)
	}
	rest, free := rest.drop("available", "free")
	if len(rest) == 0 || rest.uses("negation") || rest.uses("earlier") {
		return nil
	}
	t := p.target(joined(wordsOf("the"), inSingular(rest.opt("the"), countedNoun(rest.opt("the")))))
	if t == nil {
		return nil
	}
	if t.Kind == "" && t.Noun == "" && !t.Quoted && t.Name == strings.ToLower(t.Name) && t.Selector == "" {
		t.Kind, t.Noun, t.Name, t.Phrase = plan.KindItem, t.Name[strings.LastIndex(t.Name, " ")+1:], "", ""
	}
	if whichever && t.Ordinal == 0 {
		t.Ordinal, t.Phrase = 1, ""
	}
	if free {
		t.Having = plan.Enabled
	}
	return t
}

// trimArticle drops "the", unless it is part of a name: The Hobbit.
func trimArticle(ts words) words {
	if len(ts) > 1 && ts.has(0, "article") && (!ts[0].proper() || ts[1].kind == quoted || ts[0].word == "the" && isControl(kindOf(ts.last().word))) {
		return ts[1:]
	}
	return ts
}

// it gives what the pronoun refers to: an element of this step, or else of an earlier one.
func (p *parser) it() *plan.Target {
	p.usedIt = true
	if p.referent == nil {
		return &plan.Target{Earlier: true}
	}
	return new(*p.referent)
}

// head reads a description that has no scope.
func (p *parser) head(whole words) *plan.Target {
	switch {
	case len(whole) == 0:
		return nil
	case whole.key() == "it" && whole.unquoted() && !whole[0].proper():
		return p.it()
	case whole.at(0) == "its" && whole[0].lower():
		if t := p.head(joined(wordsOf("the"), whole[1:])); t != nil {
			return new(within(*t, &plan.Scope{Relation: plan.In, Target: *p.it()}))
		}
		return nil
	case isQuantified(whole):
		p.noteReason("here a step names one element at a time")
		return nil
	}
	if t, owned := p.withOwner(whole); owned {
		return t
	}
	if len(whole) > 1 && whole[0].text == "that" && isControl(kindOf(whole[1:].key())) {
		whole = joined(wordsOf("the"), whole[1:])
	}
	if len(whole) == 2 && oneOf(whole[0].text, "that", "this") && (whole.has(1, "noun") && !isControl(kindOf(whole.at(1))) || whole.has(1, "graphic") || whole.has(1, "listed")) {
		return &plan.Target{Earlier: true, Kind: kindOf(whole.at(1)), Noun: whole.at(1)}
	}
	return p.positioned(whole)
}

// positioned reads an element's name with the place in a list that may come before it: "the second Edit link".
func (p *parser) positioned(whole words) *plan.Target {
	ts := trimArticle(whole.optPhrase("the page's"))
	article := len(ts) < len(whole)
	position, rest := positionIn(ts, article)
	if position != 0 && oneOf(rest.at(0), "last", "to") {
		return nil
	}
	if position != 0 && rest.at(0) == "available" && rest[0].lower() && len(rest) > 1 {
		t := p.oneOfMany(rest)
		if t != nil {
			t.Ordinal = position
		}
		return t
	}
	t := p.named(rest, article || position != 0, position != 0)
	if t == nil {
		return nil
	}
	if position != 0 {
		t.Ordinal = position
	}
	if position != 0 && t.Noun == "message" && t.Name == "" {
		t.Kind = plan.KindItem // one of an inbox or a chat
	}
	if ts.unquoted() && (t.Noun != "" || t.Ordinal != 0) {
		t.Phrase = ts.String()
	}
	return t
}

// withOwner reads "the banner's close button" as the button in the banner.
func (p *parser) withOwner(ts words) (t *plan.Target, owned bool) {
	for i := 0; i < len(ts)-1; i++ {
		noun, ok := strings.CutSuffix(strings.ReplaceAll(ts[i].word, "’", "'"), "'s")
		if !ok || !ts[i].lower() || !inClass("noun", noun) && !inClass("listed", noun) && !inClass("collection", noun) {
			continue
		}
		owner, part := p.head(joined(ts[:i], wordsOf(noun))), p.head(joined(wordsOf("the"), ts[i+1:]))
		switch {
		case owner == nil || part == nil:
			return nil, true
		case oneOf(ts[i+1:].key(), "value", "text", "content"):
			return owner, true
		}
		return new(within(*part, inside(owner))), true
	}
	return nil, false
}

func isQuantified(ts words) bool {
	quantified := ts[0].lower() && ts.has(0, "quantifier") || ts[0].initial && oneOf(ts[0].word, "every", "each", "none")
	return quantified && (len(ts) > 1 || ts[0].word == "none")
}

// positionIn reads the ordinal in "the second link", but not in "First name".
func positionIn(ts words, article bool) (int, words) {
	n := ordinal(ts.at(0))
	if ts.at(0) == "top" && len(ts) == 2 && article && (ts.has(1, "listed") || oneOf(kindOf(ts.at(1)), plan.KindRow, plan.KindItem)) {
		n = 1
	}
	if n != 0 && len(ts) > 1 && (!ts[0].proper() || ts[1].kind == quoted || article && ts[1].proper() && oneOf(ts[1:].key(), "option", "item", "row", "result", "product")) && !oneOf(ts.at(1), "name", "names", "name,") &&
		(article || !ts[0].capitalised() || nounAtEnd(ts) > 0) {
		return n, ts[1:]
	}
	return 0, ts
}

// named reads a name and a noun, in either order. Either may be missing. article is true if "the" or an ordinal came
// before them, and counted if an ordinal did.
func (p *parser) named(ts words, article, counted bool) *plan.Target {
	if t := p.nounThenName(ts, article); t != nil {
		return t
	}
	if !ts.unquoted() {
		return p.quotedName(ts, article)
	}
	if field, ok := ts.drop("empty", "blank"); ok && ts[0].lower() && field.is("noun") && kindOf(field.key()) == plan.KindField {
		ts = field
	}
	if t := numbered(ts); t != nil {
		return t
	}
	if t := byPurpose(ts); t != nil {
		return t
	}
	t, name := partNoun(ts, article, counted)
	if len(name) > 0 && !p.setName(&t, name) {
		return nil
	}
	if namedByContent(t.Kind) {
		t.Name = strings.TrimSuffix(strings.TrimSuffix(t.Name, "'s"), "’s") // bob's row
	}
	return &t
}

// partNoun takes the noun out of unquoted words, and leaves the name.
func partNoun(ts words, article, counted bool) (t plan.Target, name words) {
	n := nounAtEnd(ts)
	name, noun := ts[:len(ts)-n], nounWords(ts[len(ts)-n:])
	kind := kindOf(noun)
	switch {
	case counted && n == 0 && ts.endsIn("listed"):
		t, name = plan.Target{Kind: plan.KindItem, Noun: ts.last().word}, ts[:len(ts)-1]
		if name.key() == "search" {
			name = nil // a search result is a result, whatever it says
		}
		return t, name
	case len(ts) > 2 && ts.last().text == "window" && ts[len(ts)-2].capitalised() && n == 0:
		return plan.Target{Kind: plan.KindDialog, Noun: "dialog"}, ts[:len(ts)-1]
	case n == 0 && len(ts) > 1 && ts[0].lower() && isControl(kindOf(ts[0].word)) && (ts[1].capitalised() || ts[0].word == "button" && startsVerb(ts[1:])):
		return plan.Target{Kind: kindOf(ts[0].word), Noun: ts[0].word}, ts[1:] // the button Save
	case n == 0, len(name) == 0 && !counted && (kind == "" || isOwnName(ts, kind, article)):
		return t, ts
	case len(name) > 0 && nounIsPartOfName(name, kind, article):
		return t, ts
	}
	return plan.Target{Kind: kind, Noun: noun}, name
}

// isOwnName reports whether a noun with a capital is the name of an element, as "Menu" is, and not its kind.
func isOwnName(noun words, kind plan.Kind, article bool) bool {
	return noun[0].capitalised() && (!article || noun[0].proper()) && (!noun[0].initial || !isRegion(kind) && len(noun) == 1)
}

// nounIsPartOfName keeps "Send message" and "Name on card" whole.
func nounIsPartOfName(name words, kind plan.Kind, article bool) bool {
	last := name.last()
	if last.lower() && inClass("article", last.word) {
		return true
	}
	return !isControl(kind) && (!article && name.has(0, "label-verb") && name[0].proper() || last.lower() && oneOf(last.word, "on", "of", "to", "by", "per", "as"))
}

// nounThenName reads "the button labelled Save" and "the row for Ann".
func (p *parser) nounThenName(ts words, article bool) *plan.Target {
	if t := bySelector(ts); t != nil {
		return t
	}
	if name, ok := ts.dropPhrase("link to"); ok && name.isQuotation() && !addressLike.MatchString(name[0].text) {
		ts = joined(wordsOf("link named"), name)
	}
	for cut := range ts.around("naming") {
		name := cut.after.optPhrase("the text").opt(":")
		t := nounOnly(cut.before, name.isQuotation() && article)
		if t == nil || len(name) == 0 || cut.meaning == "content" && !namesByContent(cut.word.word, t.Kind, name) {
			continue
		}
		if label := trimArticle(name); cut.meaning == "content" && len(label) == 2 && label[1].kind == quoted && nounOnly(label[:1], true) != nil {
			name = label[1:] // the row for user "bob"
		}
		if p.setName(t, name) {
			return t
		}
	}
	return nil
}

// bySelector reads `the button with id "save"`.
func bySelector(ts words) *plan.Target {
	for cut := range ts.aroundWord("with", "having") {
		how := cut.after.opt("the")
		if len(how) != 2 || how[1].kind != quoted || how[1].text == "" || !cut.before.is("noun") {
			continue
		}
		switch by := how.at(0); by {
		case "css", "xpath":
			return &plan.Target{Selector: by + "=" + how[1].text}
		case "id", "href":
			return &plan.Target{Selector: "css=[" + by + "=" + strconv.Quote(how[1].text) + "]"}
		}
	}
	return nil
}

func namesByContent(preposition string, kind plan.Kind, name words) bool {
	return namedByContent(kind) || preposition == "with" && (kind == "" || name.isQuotation()) ||
		preposition == "of" && oneOf(kind, plan.KindList, plan.KindTable)
}

// numbered reads "row 2".
func numbered(ts words) *plan.Target {
	n, _ := number(strings.TrimPrefix(ts.last().word, "#"))
	if n == 0 || ts[0].proper() {
		return nil
	}
	t := nounOnly(ts[:len(ts)-1].optEnd("number"), false)
	if t == nil || !oneOf(t.Kind, plan.KindRow, plan.KindColumn, plan.KindCell) {
		return nil
	}
	t.Ordinal = n
	return t
}

// byPurpose reads an element that is named by its purpose, such as "the search box". With a capital, "Username" and
// "Password" are ordinary labels.
func byPurpose(ts words) *plan.Target {
	purpose, noun, ok := ts.take("purposed")
	kind := plan.Kind(purpose)
	if !ok || !ts[0].lower() && kind != plan.KindSearch {
		return nil
	}
	if len(noun) == 0 && oneOf(kind, plan.KindUsername, plan.KindPassword) {
		return &plan.Target{Kind: kind, Phrase: ts.String()}
	}
	wanted := pick(kind == plan.KindSubmit, string(plan.KindButton), string(plan.KindField))
	if said, _ := noun.whole("noun"); said != wanted && (kind != plan.KindSearch || noun.key() != "bar") {
		return nil
	}
	return &plan.Target{Kind: kind, Noun: nounWords(noun)}
}
