package english

import (
	"strings"

	"github.com/darn/darn/internal/plan"
)

// subject is what a claim is about, or what is remembered: "the URL", "the value of Email", "every row".
type subject struct {
	of        plan.Subject
	attribute string
	target    *plan.Target
	// plain is true for an element with no words such as "the text of".
	plain bool
	// each is true after "every", "all" and "no". none is also true after "no", which negates
	// the claim for each element.
	each, none bool
}

func (s subject) check(op plan.Op, not bool, value string) plan.Action {
	a := verify(s.of, op, not != s.none, s.target, value)
	a.Check.Attribute, a.Check.Each = s.attribute, s.each
	return a
}

func (p *parser) subject(ts words) *subject {
	if len(ts) == 0 {
		return nil
	}
	if s := pageReading(ts); s != nil {
		return s
	}
	if s := p.partOf(ts); s != nil {
		return s
	}
	if s := p.partAfter(ts); s != nil {
		return s
	}
	s := p.element(ts)
	if s != nil {
		s.plain = true
	}
	return s
}

// pageReading reads a subject that is a property of the whole page, such as "the URL" or "the page title".
func pageReading(ts words) *subject {
	ts = ts.opt("the")
	for cut := range ts.aroundWord("of", "in") {
		if _, named := pageName(cut.after); (named || cut.after.opt("the").is("page-reading") || cut.after.opt("the").is("browser")) && cut.before.is("page-reading") {
			ts = cut.before // the URL of the basket page
		}
	}
	if page, ok := ts.dropEnd("title", "url"); ok && len(page) > 0 && (page.is("home") || page.endsIn("page") && len(page) <= 3) {
		ts = joined(wordsOf("page"), ts[len(page):]) // the login page title
	}
	of, ok := ts.whole("page-reading")
	switch {
	case !ok, of == "bare title" && ts[0].proper(): // "the Title" is an element of that name
		return nil
	case of == "bare title":
		of = string(plan.OfTitle)
	}
	return &subject{of: plan.Subject(of)}
}

// partOf reads "the text of X" and its like.
func (p *parser) partOf(ts words) *subject {
	for cut := range ts.aroundWord("of", "in", "on", "from", "for") {
		part, owner := cut.before.opt("the"), cut.after
		of, attribute := partNamed(part, cut.word.word)
		if of == "" || part.first().proper() && len(part) == 1 {
			continue
		}
		if of == plan.OfCount {
			if t := p.counted(owner, true); t != nil {
				return &subject{of: of, target: t}
			}
			continue
		}
		if s := p.element(owner); s != nil {
			s.of, s.attribute = of, attribute
			return s
		}
	}
	return nil
}

func partNamed(part words, preposition string) (of plan.Subject, attribute string) {
	name := part.key()
	switch {
	case len(part) == 2 && part.at(1) == "attribute":
		return plan.OfAttribute, part[:1].key()
	case len(part) == 2 && part.at(0) == "attribute":
		return plan.OfAttribute, part[1:].key()
	case !part.unquoted():
	case oneOf(name, "href", "src", "placeholder", "placeholder text"):
		return plan.OfAttribute, part.at(0)
	case name == "value" && preposition == "for":
		return plan.OfText, ""
	case oneOf(name, "value", "selected value", "selected option", "current value", "default value") && preposition != "on", name == "option" && oneOf(preposition, "of", "in"):
		return plan.OfValue, ""
	case oneOf(name, "text", "content", "contents", "label", "caption", "text content") && preposition != "for":
		return plan.OfText, ""
	case oneOf(name, "number", "count", "total number") && preposition == "of":
		return plan.OfCount, ""
	case name == "number" && preposition == "in":
		return plan.OfNumber, ""
	}
	return "", ""
}

// partAfter reads "the Email field value", "the button text" and "the row count".
func (p *parser) partAfter(ts words) *subject {
	if end := len(ts) - 2; end > 0 && ts.at(end) == "attribute" && ts.last().kind == quoted {
		return p.partOf(joined(ts[end:], wordsOf("of"), ts[:end]))
	}
	owner, part := ts[:len(ts)-1], ts.last().word
	element := nounAtEnd(owner) > 0 && !owner.last().proper()
	var s *subject
	switch {
	case len(owner) == 0:
	case part == "count" && oneOf(owner.last().word, "row", "column"):
		if t := p.counted(owner, false); t != nil {
			s = &subject{of: plan.OfCount, target: t}
		}
	case part == "value" && (nounAtEnd(owner) > 0 || !owner.unquoted()):
		if s = p.element(owner); s != nil && !showsOnly(*s.target) {
			s.of = plan.OfValue
		}
	case oneOf(part, "placeholder", "href") && element, part == "type" && element && kindOf(owner.last().word) == plan.KindField:
		if s = p.element(owner); s != nil {
			s.of, s.attribute = plan.OfAttribute, part
		}
	case oneOf(part, "text", "label", "caption") && element && kindOf(owner.last().word) != "":
		s = p.element(owner)
	}
	return s
}

// showsOnly reports whether an element has text but no value, even if the step speaks of its "value".
func showsOnly(t plan.Target) bool { return t.Kind == plan.KindItem || t.Noun == "badge" }

// element reads the element that a claim is about, or each of a sort.
func (p *parser) element(ts words) *subject {
	s := &subject{of: plan.OfText}
	scope, rest, _ := ts.take("quantifier")
	if ts.at(0) == "no" && ts[1:].ordinary() && nounAtEnd(inSingular(ts, countedNoun(ts))[:countedNoun(ts)+1]) > 0 {
		scope, rest = "none", ts[1:]
	}
	if scope != "" && !ts[0].proper() && len(rest) > 0 {
		s.each, s.none = true, scope == "none"
		s.target = p.oneOfEach(rest.opt("the"))
	} else if isElementSubject(ts) {
		s.target = asCell(p.target(ts), ts)
	}
	if s.target == nil {
		return nil
	}
	return s
}

// oneOfEach reads the plural after "all" as one of its kind.
func (p *parser) oneOfEach(ts words) *plan.Target {
	set, ts, _ := ts.skip("located", "descriptive").take("field-set")
	if len(ts) == 0 || !isNounPhrase(ts) || set == string(plan.EmptyFields) {
		return nil
	}
	ts = inSingular(ts, countedNoun(ts))
	head := ts[:countedNoun(ts)+1]
	t := p.target(joined(wordsOf("the"), ts))
	if t == nil {
		return nil
	}
	if t.Kind == "" && t.Noun == "" && head.ordinary() && !head.endsIn("figure") && !head.endsIn("field-name") || head.ordinary() && head.endsIn("listed") {
		t.Kind, t.Noun, t.Name = plan.KindItem, head.last().word, ""
	}
	if oneOf(t.Kind, plan.KindItem, plan.KindRow) && !t.Quoted && head.ordinary() && len(head) > 1 && t.Name != "" {
		t.Hint, t.Name = strings.ToLower(t.Name), "" // an event card need not say "event"
	}
	if t.Kind == plan.KindField && !t.Quoted && oneOf(t.Name, "form", "input") {
		t.Name = ""
	}
	if t.Phrase = ""; set != "" {
		t.Having = plan.Required
	}
	return t
}

// asCell reads `the Status of "Order 7"` as the cell under that heading in that row.
func asCell(t *plan.Target, ts words) *plan.Target {
	if t == nil || t.Scope == nil || t.Noun != "" || len(ts) < 4 || ts.at(len(ts)-2) != "of" || ts.at(0) != "the" || ts[1].lower() {
		return t
	}
	if row := t.Scope.Target; row.Quoted && row.Noun == "" {
		row.Kind, row.Noun = plan.KindRow, "row"
		t.Scope = inside(&row)
	}
	return t
}

func isElementSubject(ts words) bool {
	styled := ts.last().lower() && ts.endsIn("style") && len(ts.opt("the")) > 1 && (kindOf(ts.at(len(ts)-2)) != "" || ts.last().word == "format")
	secret := len(ts) == 1 && ts[0].kind == plain && strings.HasPrefix(ts[0].text, "${")
	return isNounPhrase(ts) && !styled && !secret && !isPage(ts) && !ts.is("pronoun") && ts.skip("article").key() != "user" && !startsStep(ts) &&
		!oneOf(ts.key(), "there", "nothing", "everything") && (ts.at(0) != "no" || ts[0].proper())
}

// isNounPhrase reports whether the words can all belong to a name or description. It is false if they include a part
// of the sentence around it, such as a verb or a "not", which means that the clause was split in the wrong place.
func isNounPhrase(ts words) bool {
	for i, t := range ts {
		if !t.proper() && t.kind == plain && belongsToSentence(ts, i) || t.word == "," && ts[i+1:].first().lower() {
			return false
		}
	}
	return !ts.endsIn("negation") && !oneOf(ts.last().word, "to", "no", "do") && (len(ts) < 2 || ts.last().text != "only" || nounAtEnd(ts[:len(ts)-1]) == 0)
}

// belongsToSentence reports whether the word at i is a part of the sentence, and cannot be a part of a name.
func belongsToSentence(ts words, i int) bool {
	relative := oneOf(ts.at(i-1), "that", "which")
	switch word := ts[i].word; {
	case oneOf(word, "not", "never", "nor", "neither"):
		return (i == 0 || !ts[i-1].proper()) && !oneOf(ts.at(i-2), "that", "which")
	case ts.has(i, "finite"):
		return !relative && (word != "be" || i+1 >= len(ts))
	case i > 0 && oneOf(word, "opens", "asks", "loads", "closes") && i+1 < len(ts) && (ts.has(i+1, "article") || ts.has(i+1, "quoting") || ts[i+1].kind == quoted):
		return !relative
	case word == "that":
		verb, _ := ts.tag(i-1, "predicate")
		return verb.form == thirdForm && !pluralNoun(ts[:i])
	case oneOf(word, "and", "or", "but"):
		return ts.has(i+1, "article") || i+1 < len(ts) && ts[i+1].kind == quoted
	default:
		return oneOf(word, "can", "will", "longer", "when", "whose", "where", "fails", "fail", "ceases", "refuses", "unable", "used", "stops", "there")
	}
}

// startsStep reports whether the words begin with a command, and so are not a subject.
func startsStep(ts words) bool {
	if len(ts) < 2 || ts[0].proper() {
		return false
	}
	verb, strong := ts.tag(0, "strong")
	return strong && verb.form != thirdForm && verb.form != pastForm && ts[0].word != "tick" || oneOf(ts[0].word, "if", "unless", "make", "after", "before", "upon") ||
		ts[0].word == "check" && !oneOf(ts.at(1), "in", "out", "box") || startsVerb(ts) && !ts.has(0, "noun") && (ts[1].kind == quoted || oneOf(ts[1].word, "the", "that", "a", "an"))
}

// isStatus reports whether a subject is a status. In "The status is disabled", "disabled" is
// then text and not a state.
func isStatus(ts words) bool {
	return oneOf(ts.last().word, "status", "state") && ts.last().text != "State"
}

// isApp reports whether a subject is the app itself, or is left out: "Redirects to the front page".
func (p *parser) isApp(ts words) bool {
	return len(ts) == 0 || isPage(ts) || ts.key() == "it" && p.referent == nil
}
