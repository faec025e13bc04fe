package english

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/darn/darn/internal/plan"
)

var variableName = regexp.MustCompile(`^[\pL_][\pL\pN_.-]*$`)

// value reads text to type or to expect, as a template. Unquoted words are text only when they can be nothing else.
func (p *parser) value(ts words) (string, bool) {
	if text, ok := markedValue(ts); ok {
		return text, true
	}
	if len(ts) == 0 || !ts.unquoted() || ts[0].kind == punctuation || ts.last().kind == punctuation {
		return "", false
	}
	if describesValue(ts) {
		p.noteReason(fmt.Sprintf("“%s” describes a value without giving it; put the exact text in quotes", ts))
		return "", false
	}
	for i := range ts {
		if endsValue(ts, i) {
			p.noteReason(fmt.Sprintf("it is unclear where the value ends in “%s”; put it in quotes", ts))
			return "", false
		}
	}
	return ts.String(), true
}

// describesValue tells "some text" and "product name" from words that are the value.
func describesValue(ts words) bool {
	if !ts[0].lower() {
		return false
	}
	if len(ts) == 1 {
		return oneOf(ts[0].word, "it", "them", "something", "anything", "any", "that", "this", "below", "following", "text", "keyword", "value", "data")
	}
	return ts.has(0, "describer") || len(ts) > 2 && ts.mentions("field", "fields") || ts.last().lower() && (ts.endsIn("field-name") && ts.last().word != "message" || ts.endsIn("data") || ts.endsIn("credentials"))
}

// endsValue reports whether the word at i begins another clause or a place.
func endsValue(ts words, i int) bool {
	t, next := ts[i], ts[i+1:]
	if joinAt(ts, i) == joinStop || ts.has(i, "arrow") && t.word != ">" || t.lower() && ts.has(i, "subordinator") {
		return true
	}
	if ts.has(i, "join") && len(next) > 0 {
		return next[0].lower() && (startsVerb(next) || next.has(0, "article")) || next.uses("finite") || next[0].word == "i" ||
			next[:min(len(next), 3)].mentions(":", "=")
	}
	_, n := relationAt(ts, i)
	marked := ts.at(i+n) == "the" && (!oneOf(t.word, "of", "for") || nounAtEnd(ts) > 0)
	inField := i+n < len(ts) && oneOf(t.word, "in", "on") && holdsValue(plan.Target{Kind: kindOf(ts.last().word)})
	return i > 0 && t.lower() && (t.word == "into" || n > 0 && (marked || inField))
}

// markedValue reads a value whose start and end are unambiguous: a quotation, "nothing", a
// stored value or "a unique email".
func markedValue(ts words) (string, bool) {
	switch {
	case len(ts) == 0:
		return "", false
	case ts.isQuotation():
		return ts[0].text, true
	case ts.is("nothing") && ts[0].lower():
		return "", true
	case ts.last().kind == quoted:
		return labelledValue(ts)
	case len(ts) == 1 && ts[0].text[0] == '%' && percentNamed.MatchString(ts[0].text):
		return "{" + strings.Trim(ts[0].text, "%") + "}", true
	case ts[0].proper() || !ts.unquoted():
		return "", false
	}
	if name, ok := ts.drop("the"); ok && name.has(0, "stored") {
		variable := variableIn(name[1:])
		return "{" + variable + "}", variable != ""
	}
	return uniqueValue(ts)
}

// labelledValue reads `the text "hi"` and `the stored value "code"`.
func labelledValue(ts words) (string, bool) {
	label, text := ts[:len(ts)-1].skip("article").optEnd("of", ":", "from"), ts.last().text
	if label.has(0, "stored") && label[1:].key() == "value" {
		return "{" + text + "}", variableName.MatchString(text)
	}
	return text, label.opt("following").is("value-label")
}

// uniqueValue reads "a unique email", "the same email" and "another email".
func uniqueValue(ts words) (string, bool) {
	sort, before, ok := ts.takeEnd("sort")
	if !ok || len(before) == 0 || !slices.Contains(plan.UniqueSorts, sort) {
		return "", false
	}
	adjectives, second := before.dropPhrase("another", "a different", "a second")
	adjectives, again := adjectives.dropPhrase("the same", "that same", "that")
	adjectives, indefinite := adjectives.drop("a", "an", "some")
	unique := false
	for adjectives = adjectives.opt("the"); len(adjectives) > 0; adjectives = adjectives[1:].opt(",", "and") {
		fit, _ := adjectives[:1].whole("fit")
		if fit != "unique" && adjectives[0].word != "valid" {
			return "", false
		}
		unique = unique || fit == "unique" && (indefinite || adjectives[0].word != "new")
	}
	return "{" + plan.UniquePrefix + sort + pick(second, ".2}", "}"), unique || second || again
}

// dateValue reads a day that is counted from the day of the run: "today's date", "3 days from now", "next Friday".
func dateValue(ts words) (string, bool) {
	variable, ok := ts.whole("day")
	if len(ts) == 2 && oneOf(ts.at(0), "next", "last") && ts.has(1, "weekday") {
		variable, ok = ts.at(0)+"_"+ts.at(1), true
	}
	rest, ahead := ts.optPhrase("a date", "the date").drop("in")
	n, isNumber := number(pick(oneOf(rest.at(0), "a", "an"), "1", rest.at(0)))
	if period, isPeriod := rest.tag(1, "period"); isNumber && isPeriod && n < 10_000 {
		span := strconv.Itoa(n) + "_" + period.meaning + pick(n == 1, "", "s")
		switch when := rest[2:].key(); {
		case oneOf(when, "ago", "in the past", "before today"):
			variable, ok = span+"_ago", true
		case ahead && when == "" || oneOf(when, "from now", "from today", "ahead", "later", "in the future", "after today"):
			variable, ok = "in_"+span, true
		}
	}
	return "{" + plan.DatePrefix + variable + "}", ok && !ts[0].proper()
}

// variableIn reads a name to remember something by, or gives "". Several words are joined by underscores.
func variableIn(ts words) string {
	ts = trimArticle(ts)
	name := strings.ReplaceAll(ts.String(), " ", "_")
	if strings.HasPrefix(name, "{") && strings.HasSuffix(name, "}") {
		name = name[1 : len(name)-1]
	}
	return pick(len(ts) <= 3 && !ts.mentions("and", "or", ",") && variableName.MatchString(name), name, "")
}

func isPlaceholder(text string) bool {
	parts := plan.Parts(text)
	return len(parts) == 1 && parts[0].Kind != plan.Literal
}

var amountAndUnit = regexp.MustCompile(`^(\d+(?:\.\d+)?)([a-z]+)$`)

// duration reads words that are a length of time and nothing more: "2 seconds", "500ms".
func (p *parser) duration(ts words) (time.Duration, bool) {
	ts = ts.opt("about", "approximately", "around")
	if len(ts) == 0 || len(ts) > 2 {
		return 0, false
	}
	amount := ts.at(0)
	if n, ok := number(pick(amount == "a", "1", amount)); ok {
		amount = strconv.Itoa(n)
	}
	parts := amountAndUnit.FindStringSubmatch(amount + ts.at(1))
	if parts == nil {
		return 0, false
	}
	unit, _ := meaningIn("unit", parts[2])
	size, err := time.ParseDuration(unit)
	if err != nil {
		return 0, false
	}
	n, _ := strconv.ParseFloat(parts[1], 64) // the pattern allows only a number
	if length := n * float64(size); length < float64(time.Millisecond) || length > float64(time.Hour) {
		p.noteReason("a time must be between a millisecond and an hour")
		return 0, false
	}
	return time.Duration(n * float64(size)).Round(time.Millisecond), true
}

// takeDuration reads a length of time off the front.
func (p *parser) takeDuration(ts words) (time.Duration, words, bool) {
	for n := min(2, len(ts)); n > 0; n-- {
		if length, ok := p.duration(ts[:n]); ok {
			return length, ts[n:], true
		}
	}
	return 0, ts, false
}
