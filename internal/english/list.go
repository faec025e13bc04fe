package english

import (
	"slices"

	"github.com/darn/darn/internal/plan"
)

// items splits a list at its commas and conjunctions, but only if it clearly is a list: for example, each item has
// quotes or an article. Otherwise it returns the words as one item, as for "Terms and Conditions".
func items(ts words, conjunctions ...string) []words {
	all := pieces(ts, conjunctions...)
	if len(all) < 2 {
		return []words{ts}
	}
	if shared := shareNoun(all); shared != nil {
		return shared
	}
	if names := titles(ts, conjunctions...); names != nil {
		return names
	}
	// "Mary Shelley, born 1797" is a name and something about it.
	if about := all[1]; len(all) == 2 && ts.mentions(",") && isTitle(all[0]) && len(about) == 2 && about[0].lower() && (about[1].proper() || startsWithFigure(about[1])) {
		return all
	}
	if !slices.ContainsFunc(all, isUnmarked) || !slices.ContainsFunc(all, lacksNoun) {
		return all
	}
	// Commas and then a conjunction make a list of any words: "Aurora, Baltica and Condor".
	if len(all) > 2 && ts.mentions(",") && (ts.mentions(conjunctions...) || !ts.unquoted() || ts.ordinary()) && !ts.uses("finite") && !slices.ContainsFunc(all, isLong) {
		return all
	}
	return []words{ts}
}

// pieces splits at every comma and conjunction, with no test of whether the words are a list. It returns nil if one
// of those comes first or last.
func pieces(ts words, conjunctions ...string) []words {
	var all []words
	start := 0
	for i := 0; i <= len(ts); i++ {
		if i < len(ts) && ts[i].word != "," && !slices.Contains(conjunctions, ts[i].word) {
			continue
		}
		if i > start {
			all = append(all, ts[start:i])
		} else if i == 0 || i == len(ts) {
			return nil
		}
		start = i + 1
	}
	return all
}

func isUnmarked(item words) bool {
	described := (item.has(0, "article") || oneOf(item[0].word, "no", "not")) && !item[0].proper()
	_, isNumber := number(item.key())
	return item.unquoted() && !described && !isNumber
}

func lacksNoun(item words) bool {
	return item.unquoted() && (!item.last().lower() || nounAtEnd(item) == 0 && !item.endsIn("content") && !item.endsIn("field-name") && !item.endsIn("graphic"))
}

func isLong(item words) bool { return len(item) > 4 }

// shareNoun copies a plural noun to each item that it covers: "the Save and Cancel buttons" becomes "the Save button"
// and "the Cancel button". It also reads `the links "A" and "B"`, and returns nil for any other list.
func shareNoun(all []words) []words {
	// In `"Ann" and the Help and Account menus` the noun is only for those after "the".
	if from := slices.IndexFunc(all, func(item words) bool { return item[0].text == "the" }); from > 0 && from < len(all)-1 && all[0].isQuotation() && all[from].unquoted() {
		if shared := shareNoun(all[from:]); shared != nil {
			return slices.Concat(all[:from], shared)
		}
	}
	if names := afterPlural(all); names != nil {
		return names
	}
	all = slices.Clone(all)
	first, last := all[0].skip("article").opt("following"), all[len(all)-1]
	var noun words
	switch at := first.quotationAt(); {
	case pluralNoun(last) && last.last().lower() && len(last) > 1:
		last = inSingular(last, len(last)-1)
		n := max(nounAtEnd(last), 1)
		noun, last = last[len(last)-n:], last[:len(last)-n]
		for len(last) > 1 && last.last().lower() && !last[0].lower() && len(last) > len(first) {
			last = last[:len(last)-1] // "Fiction and Travel genre links"
		}
		all[0], all[len(all)-1] = first, last
	case at > 0 && pluralNoun(first[:1]) && len(first[1:at].skip("naming").opt("for", "to").opt(":")) == 0:
		noun, all[0] = inSingular(first[:1], 0), first[at:]
	case len(first) > 1 && pluralNoun(first[:1]) && first[0].lower() && first[1].proper():
		noun, all[0] = inSingular(first[:1], 0), first[1:]
	case len(first) > 2 && pluralNoun(first[:1]) && oneOf(first.at(1), ":", "for"):
		noun, all[0] = inSingular(first[:1], 0), first[2:]
	default:
		return nil
	}
	for i, item := range all {
		if len(item) == 0 || isLong(item) || item.uses("finite") || item.unquoted() && pluralNoun(item) && item.last().lower() {
			return nil
		}
		item = slices.Clone(item.opt("the"))
		if len(item) > 0 {
			item[0].initial, item[0].glued = false, false
		}
		all[i] = joined(wordsOf("the"), item, noun)
	}
	return all
}

// afterPlural reads names in small letters after the word for what they are: "the tables authors, books and loans".
func afterPlural(all []words) (names []words) {
	first := all[0].opt("the")
	if len(first) != 2 || !first[0].lower() || singular(first.at(0)) == "" || !first[1].lower() || len(first) == len(all[0]) && !pluralNoun(first[:1]) || len(all) < 3 && !pluralNoun(first[:1]) {
		return nil
	}
	noun := inSingular(first[:1], 0)
	for _, item := range slices.Concat([]words{first[1:]}, all[1:]) {
		if len(item) != 1 || item[0].kind != plain || item.is("pronoun") || item.is("finite") {
			return nil
		}
		name := words{{kind: quoted, text: item[0].text}}
		if kind := kindOf(noun.key()); isControl(kind) || kind == plan.KindColumn {
			name = joined(wordsOf("the"), name, noun)
		}
		names = append(names, name)
	}
	return names
}

// listItem is one item of a list in a claim, and whether it is negated.
type listItem struct {
	words
	not bool
}

// claimedItems reads `"A" and "B"`, `"A" but not "B"`, and after a negation `"A" or "B"`. It returns nil if it is
// unclear which items are negated.
func claimedItems(ts words, not bool) []listItem {
	conjunctions := []string{"and", "but", "&"}
	if ts.at(0) == "neither" && not {
		return nil
	}
	if ts.at(0) == "neither" && len(ts) > 1 {
		ts, not = ts[1:], true
	} else if oneOf(ts.at(0), "both", "either") && len(items(ts[1:], "and", "or")) > 1 {
		ts = ts[1:]
	}
	if not {
		conjunctions = []string{"and", "or", "nor"}
	}
	var all []listItem
	for i, item := range items(ts, conjunctions...) {
		switch {
		case len(item) == 0:
			return nil
		case i > 0 && item.at(0) == "not" && len(item) > 1 && !not:
			all = append(all, listItem{item[1:], true})
		case i > 0 && all[i-1].not != not:
			return nil // in `"A" but not "B" and "C"`, it is unclear whether C is negated
		default:
			all = append(all, listItem{item, not})
		}
	}
	return all
}

// alternatives splits `either "A" or "B"`. It gives nil for anything else.
func alternatives(ts words) []words {
	if !ts.mentions("or") || ts.mentions("and") {
		return nil
	}
	if all := items(ts.opt("either"), "or"); len(all) > 1 {
		return all
	}
	return nil
}
