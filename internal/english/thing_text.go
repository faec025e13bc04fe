package english

import (
	"fmt"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

func (p *parser) textSeen(s presence, text string) []plan.Action {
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
		if len(after) == 0 && label.endsIn("text-label") && isLabel(label) && label.at(0) != "only" && (len(label) == 1 || !isControl(kindOf(label.at(len(label)-2)))) {
			return ts[at].text, true
		}
	}
	return "", false
}

// unquotedMessage reads "the message: Invalid login" and "the status Paid", where a capital or a figure shows where the text starts.
func unquotedMessage(ts words) (string, bool) {
	at := slices.IndexFunc(ts, func(t token) bool { return t.proper() || amountLike.MatchString(t.text) })
	if at < 1 || !ts.unquoted() {
		return "", false
	}
	label := ts[:at].optEnd(":")
	ofValue := label.at(0) == "the" && (label.endsIn("choice-name") || label.endsIn("figure") || label.endsIn("field-name") || label.last().word == "result") && nounAtEnd(ts) == 0
	return ts[at:].String(), (oneOf(label.last().word, "message", "text") || ofValue) && isLabel(label) && !ts[at:].holds("relation")
}

// looselyQuoted takes the quotation for the text to find, where the other words only introduce it: `the new board name "Spring"`.
func looselyQuoted(ts words) (string, bool) {
	if ts.last().kind != quoted {
		return "", false
	}
	label := ts[:len(ts)-1].optEnd(":", ",").skipEnd("quoting")
	return ts.last().text, isLabel(label) && !label.holds("quantifier") && !label.holds("state") && !label.holds("colour") && !label.holds("unverifiable") &&
		!label.endsIn("complement") && (!label.has(0, "complement") || label.at(1) != "as") && !label.mentions("asks", "opens")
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
		p.noteReason(fmt.Sprintf("“%s” is not something that can be looked for; put the exact text in quotes", ts))
		return "", false
	}
	placed := false
	for i := 1; i < len(ts)-1; i++ {
		placed = placed || ts.has(i, "relation") && ts[i].lower()
	}
	if not && (placed || ts.uses("hedge") || ts.uses("finite") || ts[0].lower() && singular(ts.last().word) != "") {
		p.noteReason(fmt.Sprintf("put the text in quotes: a check that “%s” is absent would pass if that is not the exact text", ts))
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
	if refersToEarlierStep(ts) && len(ts) > 1 {
		return true
	}
	const longestLiteral = 4
	opening := ts.has(0, "hedge") || ts.has(0, "bound") || oneOf(ts[0].word, "at", "less", "fewer", "greater", "between", "in", "on", "about", "around", "roughly", "approximately")
	wordy := len(ts) > longestLiteral || len(ts) > 2 && ts[0].lower() && ts.ordinary() && !strings.ContainsAny(ts.String(), "0123456789{")
	return ts[0].lower() && (opening && len(ts) > 1 || ts.is("vague") || ts.is("negation") || ts.key() == "changed") || wordy ||
		ts.uses("afterthought") && ts.mentions("correctly", "properly", "expected") || ts.mentions("with", "without", "that", "which", "or", "and") && ts.last().lower()
}
