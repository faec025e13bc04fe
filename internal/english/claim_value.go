package english

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// is reads "X is Y" where Y is not one of the lexicon's complements. Y may be a state, a place, a number or a value.
func (p *parser) is(c claim) []plan.Action {
	if c.subject.key() == "there" && c.subject.unquoted() {
		return p.thereIs(c)
	}
	if isPage(c.subject) && c.rest.endsIn("page") {
		return p.isOn(c.rest, c.not)
	}
	return firstOf(
		func() []plan.Action { return p.inState(c) },
		func() []plan.Action { return p.isFocus(c) },
		func() []plan.Action { return p.inOrder(c) },
		func() []plan.Action { return p.isSorted(c) },
		func() []plan.Action { return p.isPlaced(c) },
		func() []plan.Action { return p.isAtPosition(c) },
		func() []plan.Action { return p.bounded(c) },
		func() []plan.Action {
			c.rest = c.rest.optPhrase("back to", "back at", "down to").opt("exactly").optPhrase("equal to", "equals to", "the same as", "same as")
			return p.compare(c, plan.Equals)
		},
	)
}

// isAtPosition reads `"Buy milk" is the first item in the list`.
func (p *parser) isAtPosition(c claim) []plan.Action {
	if !c.subject.isQuotation() || c.rest.at(0) != "the" || ordinal(c.rest.at(1)) == 0 || len(c.rest) < 3 {
		return nil
	}
	return p.compared(p.element(c.rest), plan.Contains, c.subject, c.not)
}

func comparing(op plan.Op) claimFrame {
	return func(p *parser, c claim) []plan.Action {
		if c.rest = c.rest.opt("to"); strings.HasSuffix(c.verb, " to") && pageReading(c.subject) == nil {
			if actions := p.inState(c); len(actions) > 0 {
				return actions
			}
		}
		return p.compare(c, op)
	}
}

func (p *parser) matches(c claim) []plan.Action {
	pattern, called := c.rest.opt("the").dropPhrase("pattern", "regex", "regexp", "regular expression")
	if !called {
		pattern = c.rest
	}
	if _, marked := markedValue(pattern); !marked && len(pattern) > 1 && !strings.HasPrefix(pattern[0].text, "/") {
		c.rest = pattern
		return p.sameAs(c)
	}
	c.rest = pattern
	return p.compare(c, plan.Matches)
}

// compare reads a comparison of the subject with the value that follows the verb.
func (p *parser) compare(c claim, op plan.Op) []plan.Action {
	value := c.rest.opt(":")
	if len(value) > 1 && (value[0].kind == quoted || startsWithFigure(value[0]) && value[1:].is("afterthought")) {
		value = value.skipEnd("afterthought")
	}
	if len(value) == 0 {
		return nil
	}
	if isDialogText(c.subject) && value.isQuotation() {
		return p.compared(&subject{of: plan.OfDialog}, op, value, c.not)
	}
	s := p.subject(c.subject)
	switch {
	case s == nil:
		return nil
	case s.of == plan.OfCount:
		return p.countIs(*s, value, c.not, op)
	case s.of == plan.OfPageStatus:
		return pageStatus(value, c.not)
	case s.of == plan.OfDownload:
		value = value.opt("named", "called")
	case s.of == plan.OfURL && len(value) > 1 && addressIn(value, false) != "":
		value = words{{kind: quoted, text: addressIn(value, false)}}
	}
	if op != plan.Equals {
		return p.compared(s, op, value, c.not)
	}
	if s.of == plan.OfText && s.target != nil && s.target.Quoted && oneOf(s.target.Noun, "count", "counter") && value.unquoted() {
		s.of = plan.OfNumber // it may stand beside its label, in brackets
	}
	if actions := p.equalsSum(*s, value, c.not); len(actions) > 0 {
		return actions
	}
	return p.equalsText(*s, c, value)
}

func isDialogText(ts words) bool {
	if rest, ok := nativeDialog(ts); ok && oneOf(rest.key(), "text", "message") {
		return true
	}
	rest, native := ts.opt("the", "an").drop("browser", "native")
	return rest.key() == "alert" || native && rest.key() == "dialog"
}

func pageStatus(value words, not bool) []plan.Action {
	if codes := statusesIn(value); codes != "" {
		return one(verify(plan.OfPageStatus, plan.Equals, not, nil, codes))
	}
	return nil
}

// equalsText reads "The status is Open". An unquoted lower-case word is taken for the expected text only if the
// subject could show such a word, as a status does. "The results are relevant" is refused.
func (p *parser) equalsText(s subject, c claim, value words) []plan.Action {
	if _, marked := markedValue(value); marked || !value.unquoted() || !value[0].lower() || isFigureLike(value) || s.of != plan.OfText && !isAdjective(value) {
		return p.compared(&s, plan.Equals, value, c.not)
	}
	if n, ok := number(value.key()); ok {
		s.of = plan.OfNumber
		return one(s.check(plan.Equals, c.not, fmt.Sprint(n)))
	}
	if day, ok := dateValue(value); ok {
		s.of = plan.OfNumber
		return one(s.check(plan.Equals, c.not, day))
	}
	if value.has(0, "judgement") || c.subject.mentions("can", "able") {
		return p.refuse(noGoals)
	}
	status := s.of == plan.OfText && (isStatus(c.subject) || holdsValue(*s.target) && !value.is("complement"))
	participle := strings.HasSuffix(value[0].word, "ed") || strings.HasSuffix(value[0].word, "ble") || strings.HasSuffix(value[0].word, "ing")
	// The subject must name an element, and not just describe content.
	named := status || p.waiting || !c.subject.ordinary() || c.subject.endsIn("field-name") || c.subject.endsIn("choice-name") || c.subject.endsIn("content") && c.copula != "are" || nounAtEnd(c.subject) > 0 && !c.subject.holds("fault")
	// A field may hold any word. But as text, "is not truncated" would pass whatever the field held.
	status = status && (isStatus(c.subject) || !participle && !c.not)
	if len(value) > 1 || s.of != plan.OfText || !named || isMisspeltState(value[0].word) || !status && (isAdjective(value) || !p.waiting && (participle || c.not)) {
		return p.refuse(fmt.Sprintf("“%s” is not a state that can be checked; if it is text on the page, put it in quotes", value))
	}
	if p.waiting {
		return p.compared(&s, plan.Contains, value, c.not)
	}
	return p.compared(&s, plan.Equals, value, c.not)
}

// isFigureLike reports whether lower-case words hold an address or a number, and so are no adjective.
func isFigureLike(ts words) bool {
	return strings.ContainsAny(ts.String(), pick(len(ts) == 1, "@./0123456789", "@0123456789")) && !ts.has(0, "complement")
}

// isMisspeltState reports whether a word is one typo away from a state, such as "disbled". It
// must not be taken for text.
func isMisspeltState(word string) bool {
	const shortest = 6
	return len(word) >= shortest && slices.ContainsFunc(sharedLexicon().byClass["state"], func(state tag) bool { return oneTypoApart(word, state.lemma) })
}

func isAdjective(ts words) bool {
	said, _ := ts.tag(0, "complement")
	return ts.unquoted() && ts.first().lower() && (ts.is("state") || ts.has(0, "judgement") || oneOf(said.meaning, "appear", "disappear"))
}

// compared builds a check for each of the expected values.
func (p *parser) compared(s *subject, op plan.Op, values words, not bool) []plan.Action {
	if s == nil || len(values) == 0 {
		return nil
	}
	build := func(item listItem) []plan.Action {
		text, ok := p.expected(item.words, item.not)
		if op == plan.Matches {
			text, ok = p.pattern(item.words)
		}
		switch {
		case !ok:
			return nil
		case text == "" && op != plan.Equals:
			return p.refuse("every text contains the empty text, so this check says nothing")
		}
		return one(s.check(op, item.not, text))
	}
	if either := alternatives(values); either != nil && !not {
		return anyOf(each(either, func(ts words) []plan.Action { return build(listItem{ts, false}) }))
	}
	return each(claimedItems(values, not), build)
}

var slashed = regexp.MustCompile(`^/(.+)/(i?)$`)

// pattern reads a regular expression, which may stand between slashes.
func (p *parser) pattern(ts words) (string, bool) {
	text, ok := p.value(ts)
	if m := slashed.FindStringSubmatch(ts.String()); m != nil && (ts.isQuotation() || ts.unquoted()) {
		text, ok = pick(m[2] == "", "", "(?i)")+m[1], true
	}
	return text, ok && p.isRegexp(text)
}

func (p *parser) isRegexp(template string) bool {
	_, err := regexp.Compile(plan.Expand(template, func(plan.Part) string { return "x" }))
	if err != nil {
		p.noteReason("the pattern is not a valid regular expression: " + err.Error())
	}
	return err == nil
}
