package english

import (
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

func (p *parser) responseCompares(c claim, part responsePart) []plan.Action {
	op, values, ok := comparisonIn(c)
	if !ok || len(values) == 0 || !oneOf(part.of, plan.OfBody, plan.OfHeader, plan.OfJSON) || part.of == plan.OfHeader && isAdjective(values) {
		return nil
	}
	if part.of == plan.OfBody {
		// A page shows things, and a response contains them.
		if oneOf(c.rest.at(0), "shows", "show", "displays", "display") && !c.subject.mentions("response") {
			return nil
		}
		values = values.optPhrase("the text")
	}
	return p.comparisons(part, op, values, c.not)
}

// comparisonIn reads the verb of a claim as a comparison, and gives the words after it.
func comparisonIn(c claim) (plan.Op, words, bool) {
	if c.copula != "" {
		return plan.Equals, c.rest.opt("exactly").optPhrase("equal to"), true
	}
	verb, rest, _ := c.rest.take("predicate")
	op := map[string]plan.Op{"show": plan.Contains, "say": plan.Contains, "equal": plan.Equals, "start": plan.StartsWith, "end": plan.EndsWith, "match": plan.Matches}[verb]
	if exact, ok := rest.drop("exactly"); ok && op == plan.Contains {
		return plan.Equals, exact, true
	}
	if op == plan.Matches {
		rest = rest.optPhrase("the pattern", "pattern", "the regex", "regex", "the regexp", "the regular expression")
	}
	return op, rest, op != ""
}

// comparisons builds a check for each value of a list: "a", "b" and "c".
func (p *parser) comparisons(part responsePart, op plan.Op, ts words, not bool) []plan.Action {
	list := pieces(ts, "and")
	if not {
		list = pieces(ts, "and", "or", "nor")
	}
	if len(list) > 1 && op != plan.Contains && !not || slices.ContainsFunc(list, func(item words) bool { return len(item) > 1 }) {
		return nil
	}
	return each(list, func(item words) []plan.Action {
		t := item[0]
		if t.kind == punctuation || t.kind != quoted && (len(list) > 1 || part.of == plan.OfBody) && !strings.ContainsAny(t.text, "{[0123456789") {
			return nil
		}
		return p.comparison(part, op, t, not)
	})
}

func (p *parser) comparison(part responsePart, op plan.Op, t token, not bool) []plan.Action {
	a := responseCheck(part.of, op, not, part.name, t.text)
	value, as, ok := p.datum(t, not)
	if part.of == plan.OfJSON && (op == plan.Equals || op == plan.Contains) {
		a.Value, a.API.As = value, as
	} else if part.of == plan.OfBody && as == plan.AsJSON && jsonStart.MatchString(value) {
		a.Check.Of, a.Value, a.API = plan.OfJSON, value, &plan.API{Name: "$", As: as}
		if op != plan.Equals {
			a.Check.Op = plan.Contains
		}
	}
	if ok && a.Value == "" && op != plan.Equals {
		return p.refuse("every text contains the empty text, so this check says nothing")
	}
	if !ok || a.Check.Op == plan.Matches && !p.isRegexp(a.Value) {
		return nil
	}
	return one(a)
}

// datum reads the expected value of a check on JSON, and says how it is to be compared.
func (p *parser) datum(t token, not bool) (string, plan.Reading, bool) {
	if t.kind == quoted {
		return t.text, plan.AsString, true
	}
	text, isJSON, reason := jsonIn(t)
	switch {
	case isJSON:
		return text, plan.AsJSON, true
	case reason != "":
		p.noteReason(strings.Split(reason, ";")[0])
		return "", "", false
	case jsonNumber.MatchString(t.text) || oneOf(t.text, "true", "false", "null"):
		return t.text, plan.AsJSON, true
	case not && !isMarked(t):
		// Read as text, "is not blank" would pass whenever the value is anything but the word "blank".
		p.noteReason("put the expected text in quotes")
		return "", "", false
	}
	return t.text, plan.AsEither, true
}
