package english

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/darn/darn/internal/plan"
)

var amountLike = regexp.MustCompile(`^-?\p{Sc}?-?\d[\d.,-]*[\p{Sc}%]?$`)

// figureIn reads one word as a number, an amount, a date or a variable.
func figureIn(ts words) (string, bool) {
	if day, ok := dateValue(ts); ok {
		return day, true
	}
	if len(ts) != 1 {
		return "", false
	}
	if n, ok := number(ts.key()); ok {
		return strconv.Itoa(n), true
	}
	return ts[0].text, amountLike.MatchString(ts[0].text) || isPlaceholder(ts[0].text)
}

// numeric reads the subject of a claim about a number.
func (p *parser) numeric(ts words) *subject {
	if len(ts) == 1 && isPlaceholder(ts[0].text) {
		return &subject{of: plan.OfNumber, target: &plan.Target{Kind: plan.KindValue, Name: ts[0].text}}
	}
	// "The number of places left" is a figure on the page, and "the number of rows" a count.
	if label, ok := ts.opt("the").dropPhrase("number of"); ok && p.counted(label, true) == nil {
		ts = label
	}
	s := p.subject(ts)
	if s == nil || s.target == nil || s.of == plan.OfAttribute {
		return nil
	}
	if s.of != plan.OfCount {
		s.of = plan.OfNumber
	}
	return s
}

// bounded reads "The total is greater than 100" and "…is between 5 and 9".
func (p *parser) bounded(c claim) []plan.Action {
	if limits, ok := c.rest.drop("between"); ok && !c.not {
		for cut := range limits.aroundWord("and") {
			return both(p.comparedToFigure(c, plan.AtLeast, cut.before), p.comparedToFigure(c, plan.AtMost, cut.after))
		}
	}
	bound, figure, ok := c.rest.take("bound")
	if !ok || bound == string(plan.Equals) {
		return nil
	}
	return p.comparedToFigure(c, plan.Op(bound), figure)
}

func (p *parser) exceeds(c claim) []plan.Action { return p.comparedToFigure(c, plan.MoreThan, c.rest) }

func (p *parser) comparedToFigure(c claim, op plan.Op, figure words) []plan.Action {
	s := p.numeric(c.subject)
	if s == nil {
		return nil
	}
	if s.of == plan.OfCount {
		if actions := p.countIs(*s, c.rest, c.not, plan.Equals); len(actions) > 0 {
			return actions
		}
	}
	if oneOf(figure.key(), "before", "it was", "it was before", "previously") && oneOf(op, plan.MoreThan, plan.LessThan) && !c.not {
		return one(s.check(map[plan.Op]plan.Op{plan.MoreThan: plan.Rises, plan.LessThan: plan.Falls}[op], false, ""))
	}
	reads, sum := p.sum(figure)
	if sum == "" {
		return nil
	}
	return append(reads, s.check(op, c.not, sum))
}

// equalsSum reads "The total is the subtotal plus shipping".
func (p *parser) equalsSum(s subject, value words, not bool) []plan.Action {
	if !value.holds("operator") && !value.mentions("sum") || s.target == nil || !oneOf(s.of, plan.OfText, plan.OfValue, plan.OfNumber) {
		if figure, ok := figureIn(value); ok && s.of == plan.OfNumber {
			return one(s.check(plan.Equals, not, figure))
		}
		return nil
	}
	reads, sum := p.sum(value)
	if !strings.Contains(sum, " ") || !strings.Contains(sum, "{") {
		return nil
	}
	s.of = plan.OfNumber
	return append(reads, s.check(plan.Equals, not, sum))
}

// sameAs reads "The total matches the amount due".
func (p *parser) sameAs(c claim) []plan.Action {
	if !c.subject.endsIn("figure") {
		return nil
	}
	return p.comparedToFigure(c, plan.Equals, c.rest)
}

// sum reads an expression such as "the subtotal plus 5". For each named figure it returns an action that reads it
// from the page into a variable, and the expression refers to those variables.
func (p *parser) sum(ts words) (reads []plan.Action, sum string) {
	if terms, ok := ts.opt("the").dropPhrase("sum of"); ok {
		ts = nil
		for i, term := range pieces(terms, "and") {
			ts = joined(ts, wordsOf(pick(i > 0, "+", "")), term)
		}
	}
	for cut := range ts.around("operator") {
		firstReads, first := p.term(cut.before)
		restReads, rest := p.sum(cut.after)
		if first == "" || rest == "" {
			return nil, ""
		}
		return append(firstReads, restReads...), first + " " + cut.meaning + " " + rest
	}
	return p.term(ts)
}

func (p *parser) term(ts words) ([]plan.Action, string) {
	if figure, ok := figureIn(ts); ok {
		return nil, figure
	}
	t := p.target(ts)
	if t == nil || t.Name == "" || ts.holds("unverifiable") || !isNounPhrase(ts) || len(ts) > 4 || !t.Quoted && (singular(ts.last().word) != "" && !ts.endsIn("figure") || unicode.IsDigit(rune(t.Name[0]))) {
		return nil, ""
	}
	// The prefix avoids a clash with the tester's own variables.
	variable := "shown." + strings.Join(strings.FieldsFunc(strings.ToLower(t.Name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "_")
	return one(plan.Action{Verb: plan.Remember, Target: t, Variable: variable, Check: &plan.Check{Of: plan.OfText}}), "{" + variable + "}"
}

// changing reads "The count goes up by one", "…drops to 4" and "The URL changes".
func changing(op plan.Op) claimFrame {
	return func(p *parser, c claim) []plan.Action {
		rest := c.rest.skipEnd("afterthought")
		s := p.changeable(c, op)
		if s == nil {
			return nil
		}
		if amount, by := rest.drop("by"); by && op != plan.Changes {
			figure, ok := figureIn(amount)
			if !ok {
				return nil
			}
			return one(s.check(op, c.not, figure))
		}
		if len(rest) > 2 && rest.at(0) == "from" {
			rest = rest[2:]
		}
		if end, to := rest.drop("to"); to && !c.not {
			c.rest = end
			return both(one(s.check(op, false, "")), p.compare(c, plan.Equals))
		}
		if len(rest) > 0 {
			return nil
		}
		return one(s.check(op, c.not, ""))
	}
}

// changeable reads the subject of a claim that something changes. It returns nil for "The profile is updated", which
// is about an action's success and not about a value on the page.
func (p *parser) changeable(c claim, op plan.Op) *subject {
	if op != plan.Changes {
		return p.numeric(c.subject)
	}
	if isPage(c.subject) && oneOf(c.subject.last().word, "text", "content") {
		return &subject{of: plan.OfText}
	}
	if isPage(c.subject) && oneOf(c.verb, "change", "changed") {
		return &subject{of: plan.OfURL}
	}
	s := p.subject(c.subject)
	if s == nil || s.each || len(c.subject) == 1 && startsVerb(c.subject) && !c.subject.is("figure") || !oneOf(s.of, plan.OfText, plan.OfNumber, plan.OfCount, plan.OfURL) {
		return nil
	}
	head := c.subject[:countedNoun(c.subject)+1]
	shown := !s.plain || head.endsIn("figure") || oneOf(head.last().word, "results", "status") || nounAtEnd(head) > 0 && kindOf(head.last().word) != plan.KindForm || c.subject.isQuotation()
	if !shown && (c.copula != "" || c.successfully) && c.verb != "same" {
		return nil
	}
	return s
}

func (p *parser) staysSame(c claim) []plan.Action {
	if rest := c.rest.optPhrase("as before"); c.verb != "unchanged" && rest.at(0) == "as" {
		return nil
	}
	c.not, c.verb, c.rest = !c.not, "same", c.rest.optPhrase("as before")
	return changing(plan.Changes)(p, c)
}

// isSorted reads "The plants are sorted by price, from low to high". With no direction, either will do.
func (p *parser) isSorted(c claim) []plan.Action {
	if actions := p.inOrder(c); len(actions) > 0 {
		return actions
	}
	rest := c.rest.skipEnd("afterthought")
	if len(c.subject) == 0 || !rest.holds("direction") && !c.whole.aside().holds("direction") && !oneOf(c.verb, "sorted", "ordered", "re-sorted", "arranged") {
		return nil
	}
	how, ok := orderingIn(joined(wordsOf("them"), rest))
	if !ok || len(how.things) > 1 || !isNounPhrase(c.subject) {
		return nil
	}
	s := subject{of: plan.OfText, each: true, target: p.sortKey(c.subject, how.by)}
	switch {
	case s.target == nil || how.direction == "" && c.not:
		return nil
	case how.direction == "":
		return anyOf([]plan.Action{s.check(plan.Ascending, false, ""), s.check(plan.Descending, false, "")})
	}
	return one(s.check(plan.Op(how.direction), c.not, ""))
}

// sortKey returns the target for the values whose order is checked, in the singular.
func (p *parser) sortKey(things, by words) *plan.Target {
	if len(by) > 0 {
		return p.target(inSingular(by, len(by)-1))
	}
	things = things.skip("quantifier").opt("the")
	if element, ok := things.dropPhrase("values of", "values in"); ok {
		return p.target(element)
	}
	if kindOf(things.last().word) == plan.KindColumn || things.isQuotation() {
		return p.target(joined(wordsOf("the"), things))
	}
	t := p.oneOfEach(things)
	if t != nil && oneOf(t.Kind, plan.KindList, plan.KindTable) {
		kind := map[plan.Kind]plan.Kind{plan.KindList: plan.KindItem, plan.KindTable: plan.KindRow}[t.Kind]
		return &plan.Target{Kind: kind, Noun: string(kind), Scope: inside(t)}
	}
	return t
}
