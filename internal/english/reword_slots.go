package english

import (
	"slices"
	"strings"
)

// slot is a gap in a rewording's pattern. It gives the words to carry over, or nil if these do not fit.
type slot func(words) words

// slotCalled gives the slots that rewordings.txt describes, and nil for any other word.
func slotCalled(name string) slot {
	switch name {
	case "ENTRY":
		return entryName
	case "ENTRIES":
		return entryNames
	}
	fits := map[string]func(words) bool{
		"WORDS":   func(ts words) bool { return ts[0].kind != punctuation && ts.last().kind != punctuation },
		"TEXT":    words.isQuotation,
		"TEXTS":   isQuotations,
		"NUMBER":  func(ts words) bool { _, ok := number(ts.key()); return ok },
		"NTH":     func(ts words) bool { return ts.unquoted() && ordinal(ts.key()) != 0 },
		"NOUN":    func(ts words) bool { return isShort(ts) && ts.ordinary() && !ts.uses("hedge") && !startsStep(ts) },
		"WORD":    func(ts words) bool { return len(ts) == 1 && ts[0].lower() && len(ts[0].tags) == 0 },
		"ITEMS":   func(ts words) bool { return isEntryNoun(ts) || inSingular(ts, 0).key() == "message" },
		"LABEL":   func(ts words) bool { return ts.isQuotation() || isShort(ts) && !startsVerb(ts) },
		"VALUE":   func(ts words) bool { return ts.isQuotation() || isShort(ts) },
		"THING":   isThing,
		"MESSAGE": isSomeMessage,
		"PLACE": func(ts words) bool {
			return (ts.has(0, "relation") || ts.at(0) == "at") && ts.at(0) != "of" && len(ts) > 1 && isPhrase(ts)
		},
		"CLAIM": func(ts words) bool {
			return len(ts) > 1 && ts.last().kind != punctuation && !startsStep(ts) && (hasVerb(ts) || ts[1:].holds("predicate") || ts[1:].holds("copula") || ts.last().lower() && ts.endsIn("complement"))
		},
		"STEP":    func(ts words) bool { return startsVerb(ts) && !readsAsClaim(ts) },
		"SOMEONE": isPerson,
		"BE":      func(ts words) bool { g, rest, ok := verbGroupAt(ts); return ok && len(rest) == 0 && g.copula != "" },
		"DOES":    func(ts words) bool { return len(ts.skip("modal", "negation", "adverb")) == 0 },
		"SHOWN":   isShown,
		"PAST": func(ts words) bool {
			verb, _ := ts.tag(0, "command")
			return verb.form == pastForm && ts.has(0, "strong") && len(ts) > 1
		},
	}[name]
	if fits == nil {
		return nil
	}
	return func(ts words) words {
		if !fits(ts) {
			return nil
		}
		return ts
	}
}

// isPhrase reports whether words hold no verb of a claim, and no second clause.
func isPhrase(ts words) bool {
	return ts[0].kind != punctuation && ts.last().kind != punctuation && !ts.uses("finite") && !ts.mentions("should", "must", "will", "can") && !ts.uses("negation") && !ts.holds("arrow") && !ts.mentions(",", ":", "=")
}

// isShort reports whether the words are at most three, unquoted, and include no article,
// preposition, pronoun or the like.
func isShort(ts words) bool {
	small := slices.ContainsFunc([]class{"article", "relation", "join", "pronoun", "quantifier", "negation", "adverb"}, ts.uses)
	return len(ts) <= 3 && ts.unquoted() && isPhrase(ts) && !small && !ts.mentions("with", "no", "as", "it", "there", "+")
}

func isThing(ts words) bool {
	return isPhrase(ts) && !startsStep(ts) && (!startsVerb(ts) || !ts.mentions("it")) && !ts.has(0, "pronoun") && !ts.has(0, "relation") && !ts.endsIn("adverb") && !oneOf(ts.at(0), "no", "there") &&
		!oneOf(ts.skip("article").key(), "new tab", "new window", "new browser tab")
}

func isQuotations(ts words) bool {
	list := pieces(ts, "and", "then")
	return len(list) > 0 && !slices.ContainsFunc(list, func(item words) bool { return !item.isQuotation() })
}

// isSomeMessage reports whether words only say what sort of message it is: "a green banner".
func isSomeMessage(ts words) bool {
	noun := ts.skip("article")
	return len(noun) > 0 && isShort(noun) && noun.ordinary() && !hasCommand(noun, "type", "fill", "remove", "clear", "open", "submit", "add") && (isMessageNoun(noun) || kindOf(noun.last().word) == "message" || noun.key() == "confirmation")
}

// isShown reports whether words say that their subject is on the page, or is not: "should be listed", "appears".
func isShown(ts words) bool {
	g, rest, ok := verbGroupAt(ts)
	rest = rest.skipEnd("afterthought")
	said, _ := rest.whole("complement")
	does, _ := rest.whole("predicate")
	return ok && (said == "appear" || g.copula == "" && (does == "appear" || oneOf(rest.key(), "shows", "show")) || len(rest) == 0 && g.still && g.copula != "")
}

// entryName reads one entry of a list, and gives its name as a quotation: `the new user "bob"`, `the "Mug" row`, Mug.
func entryName(ts words) words {
	at := ts.quotationAt()
	if len(ts) > 1 && isTitle(ts) && (nounAtEnd(ts) == 0 || len(ts) > 3) && !ts.endsIn("page") {
		return words{{kind: quoted, text: ts.String()}}
	}
	if at < 0 {
		name := ts.skip("article")
		if len(name) > 1 && name[0].lower() && name[1].proper() && isEntryNoun(name[:1]) {
			name = name[1:]
		}
		if len(name) == 0 || !isShort(name) || !name[0].proper() && !isOwnWord(name[0]) || nounAtEnd(name) > 0 || name.endsIn("page") || name.endsIn("page-name") {
			return nil
		}
		if name.is("field-name") || name.is("choice-name") || name.is("figure") {
			return nil // the Name, the Status
		}
		return words{{kind: quoted, text: name.String()}}
	}
	label := slices.Concat(ts[:at].skip("article").skipEnd("naming"), ts[at+1:])
	if ts[at].kind != quoted || len(label) > 0 && !isEntryNoun(label) {
		return nil
	}
	return ts[at : at+1]
}

// isOwnWord reports whether a word can only be a name: acme-dates, {order}, or a capitalised
// word that is not in the lexicon.
func isOwnWord(t token) bool {
	return strings.ContainsAny(t.text, "{@_") || len(t.tags) == 0 && (t.capitalised() && singular(t.word) == "" || t.lower() && strings.ContainsAny(t.text, "-.:/"))
}

// isEntryNoun reports whether the words can be a noun for the entries of a list, such as "users" or "rows".
func isEntryNoun(ts words) bool {
	ts = inSingular(ts, len(ts)-1)
	kind := kindOf(ts[len(ts)-nounAtEnd(ts):].key())
	return isShort(ts) && ts.ordinary() && oneOf(kind, "", "row", "item") && !ts.holds("text-label") && !ts.endsIn("page") && !ts.holds("state") && !ts.uses("hedge") && ordinal(ts.at(0)) == 0 &&
		!ts.has(0, "strong") && !ts.holds("complement") && !ts.has(0, "naming") && !ts.has(0, "example")
}

// entryNames reads a list of entries, and gives their names with "and" between them.
func entryNames(ts words) (names words) {
	list := titles(ts, "and")
	if list == nil {
		list = pieces(ts, "and")
	}
	for i, item := range list {
		var detail string
		if end := item.last().text; len(item) > 1 && item.unquoted() && end[0] == '(' && bracketed(end) == len(end) {
			item, detail = item[:len(item)-1], end[1:len(end)-1]
		}
		name := slices.Clone(entryName(item))
		if name == nil {
			return nil
		}
		if detail != "" {
			name[0].aside = detail
		}
		names = slices.Concat(names, wordsOf(pick(i > 0, "and", "")), name)
	}
	return names
}
