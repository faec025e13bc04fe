package english

import (
	"slices"
	"strings"
	"unicode"
)

// isTitle reports whether unquoted words are one name by their capitals: Ann Lee, The Hound of the Baskervilles.
func isTitle(ts words) bool {
	const longest = 8
	if len(ts) == 0 || len(ts) > longest || !ts.unquoted() || !ts[0].proper() || ts.last().lower() {
		return false
	}
	return !slices.ContainsFunc(ts, func(t token) bool {
		return t.kind == punctuation || t.lower() && !oneOf(t.word, "and", "of", "the", "in", "a", "to", "on", "de", "van", "von")
	}) && !ts.holds("arrow") && !ts.holds("dash")
}

// titles splits a list of unquoted, capitalised names: "Ann Lee and Bob Ray". It returns nil
// for anything else, and for what may be one name, such as "Terms and Conditions". If a list
// has several "and"s, two single words around one of them stay together.
func titles(ts words, conjunctions ...string) (all []words) {
	list := pieces(ts, conjunctions...)
	if len(list) < 2 || slices.ContainsFunc(list, func(item words) bool { return !isTitle(item) }) {
		return nil
	}
	ands := len(ts) - len(slices.DeleteFunc(slices.Clone(ts), func(t token) bool { return t.word == "and" }))
	for at := 0; len(list) > 0; list = list[1:] {
		item := list[0]
		at += slices.IndexFunc(ts[at:], func(t token) bool { return t.start == item[0].start && t.text == item[0].text })
		if len(list) > 1 && len(item) == 1 && len(list[1]) == 1 && ts.at(at+1) == "and" && ands > 1 {
			item, list, ands = ts[at:at+3], list[1:], ands-1
		}
		all, at = append(all, item), at+len(item)
	}
	if len(all) == 2 && !ts.mentions("nor") && (len(all[0]) == 1 && !all[1].has(0, "article") || len(all[1]) == 1) {
		return nil
	}
	return all
}

// startsWithFigure reports whether a word is a number, an amount or a code such as 12-B.
func startsWithFigure(t token) bool {
	return t.kind == plain && (amountLike.MatchString(t.text) || unicode.IsDigit(rune(t.text[0])))
}

// valueAfterLabel reads what a row is said to show under a label: "the city Rome", "a price of 18.99", `status "Paid"`.
func valueAfterLabel(ts words) (string, bool) {
	at := slices.IndexFunc(ts, func(t token) bool { return t.kind == quoted || t.proper() || startsWithFigure(t) })
	if at < 1 {
		return "", false
	}
	label, value := ts[:at].skip("article").optEnd("of", ":", "="), ts[at:]
	kind := kindOf(label[len(label)-nounAtEnd(label):].key())
	plainLabel := len(label) > 0 && isShort(label) && (kind == "" || label.key() == "group") && !label.holds("bound") && !label.holds("colour") && !label.holds("state") && !label.uses("hedge")
	marked := ts.has(0, "article") || value.isQuotation() || label.is("choice-name") || label.is("field-name") && value[0].proper()
	return value.String(), plainLabel && marked && (len(value) == 1 && value[0].kind != selector || isTitle(value)) && strings.TrimSpace(value.String()) != ""
}
