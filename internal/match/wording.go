package match

import (
	"slices"
	"strings"
	"unicode"
)

// relation is how close two names are in meaning, from the furthest to the closest.
type relation uint8

const (
	opposed     relation = iota // another action, a negation or another extent: Save, Delete
	renumbered                  // another number, state or qualifier: Order 1001, Order 1002
	contrasting                 // another known thing: Delete user, Delete group
	unrelated                   // no word in common
	overlapping                 // some words in common, and others on both sides
	extended                    // one is the other with more words: Send, Send invoice
	akin                        // words that often replace each other: Save, Update
	equivalent                  // the same concepts: Log in, Sign in
	identical
)

// wording is the comparison of two names.
type wording struct {
	relation relation
	// overlap is the share of their concepts that the names have in common.
	overlap float64
	// gained and lost are the concepts, other than neutral ones, that an extended name has added and dropped.
	gained, lost []term
	// unread is true when the names may differ only by words outside the lexicon.
	unread bool
}

func compareNames(a, b phrase) wording {
	if a.uncounted == b.uncounted {
		return wording{relation: identical, overlap: 1}
	}
	onlyA, onlyB := termsNotIn(a, b), termsNotIn(b, a)
	shared := len(a.terms) - len(onlyA)
	if negates(onlyA, onlyB) || negates(onlyB, onlyA) || shared > 0 && reverses(a, b) {
		return wording{relation: opposed}
	}
	if len(onlyA)+len(onlyB) == 0 && shared > 0 {
		if slices.ContainsFunc(a.terms, isPluralTerm) != slices.ContainsFunc(b.terms, isPluralTerm) {
			if a.commands() {
				return wording{relation: renumbered, overlap: 0.5}
			}
			return wording{relation: akin, overlap: 1}
		}
		return wording{relation: equivalent, overlap: 1}
	}
	onlyA, onlyB, pairs := withoutAkin(onlyA, onlyB)
	onlyA, onlyB = withoutRepeatedAction(onlyA, a, b), withoutRepeatedAction(onlyB, b, a)
	w := wording{overlap: (2*float64(shared) + 1.5*float64(pairs)) / float64(max(len(a.terms)+len(b.terms), 1))}
	w.relation = relate(onlyA, onlyB, shared+pairs > 0)
	w.unread = anyOfClass(onlyB, unknownWord) && !anyOfClass(onlyB, mildAction, plainAction, graveAction, numberWord) && !anyOfClass(onlyA, numberWord)
	if w.relation == extended && (changesAction(a, b) || changesAction(b, a)) {
		w.relation = renumbered
	}
	if w.relation == extended {
		w.gained = significant(onlyB)
		if w.lost = significant(onlyA); len(w.gained)+len(w.lost) == 0 {
			w.relation = akin
			w.overlap = max(w.overlap, 0.75)
		}
	}
	if w.relation <= renumbered {
		w.overlap /= 2
	}
	return w
}

// significant drops the terms that are neutral, as "changes" is in "Save changes".
func significant(terms []term) []term {
	return slices.DeleteFunc(terms, func(t term) bool { return t.class == mildAction || t.class == vagueWord })
}

func isPluralTerm(t term) bool { return t.plural }

// relate finds the relation of two names from the concepts that only one of them has. related is true if they also
// have a concept in common.
func relate(onlyA, onlyB []term, related bool) relation {
	both := func(classes ...wordClass) bool { return anyOfClass(onlyA, classes...) && anyOfClass(onlyB, classes...) }
	either := func(classes ...wordClass) bool { return anyOfClass(onlyA, classes...) || anyOfClass(onlyB, classes...) }
	switch {
	case both(mildAction, plainAction, graveAction, stateWord, extentWord), either(graveAction),
		related && either(plainAction, extentWord):
		return opposed
	case both(numberWord), both(qualifierWord), related && (either(qualifierWord) || isDone(onlyA) || isDone(onlyB)):
		return renumbered
	case both(thingWord), both(vagueWord), both(thingWord, vagueWord) && !standsForAny(onlyA) && !standsForAny(onlyB):
		return contrasting
	case !related:
		return unrelated
	case len(onlyA) == 0 || len(onlyB) == 0:
		return extended
	case !either(thingWord, numberWord) && len(onlyA)+len(onlyB) == 2 && either(vagueWord), standsForAny(onlyA), standsForAny(onlyB):
		return extended
	}
	return overlapping
}

// isDone reports whether a term says that something has happened. An -ing form
// beside other words is more often a noun, as in "Order tracking".
func isDone(terms []term) bool {
	return slices.ContainsFunc(terms, func(t term) bool { return strings.HasSuffix(t.concept, "+ed") })
}

// standsForAny reports whether the terms name no object in particular.
func standsForAny(terms []term) bool {
	return len(terms) == 1 && (terms[0].concept == "item" || terms[0].concept == "changes" || terms[0].class == mildAction)
}

func termsNotIn(p, other phrase) []term {
	var only []term
	for _, t := range p.terms {
		if !other.has(t) {
			only = append(only, t)
		}
	}
	return only
}

func withoutAkin(a, b []term) (restA, restB []term, pairs int) {
	restA = a[:0]
	for _, t := range a {
		at := slices.IndexFunc(b, func(u term) bool { return areAkin(t, u) })
		if at < 0 {
			restA = append(restA, t)
			continue
		}
		b = slices.Delete(b, at, at+1)
		pairs++
	}
	return restA, b, pairs
}

// withoutRepeatedAction drops, from the terms that only one name has, an action that merely repeats one which both
// names have. So "Yes, confirm" matches "Confirm", and "Publish post" matches "Publish".
func withoutRepeatedAction(only []term, own, other phrase) []term {
	return slices.DeleteFunc(only, func(t term) bool {
		return t.class == plainAction && !slices.Contains(own.words, "and") &&
			slices.ContainsFunc(own.terms, func(u term) bool { return areAkin(t, u) && other.has(u) })
	})
}

func areAkin(a, b term) bool {
	if a.class == unknownWord || b.class == unknownWord || (a.class == stateWord) != (b.class == stateWord) {
		return false
	}
	verbA, formA, _ := strings.Cut(a.concept, "+")
	verbB, formB, _ := strings.Cut(b.concept, "+")
	return formA == formB && lexicon().akin[[2]string{verbA, verbB}]
}

var negatingPrefixes = [...]string{"un", "de", "dis", "non", "in", "im", "ir", "anti", "re"}

// negates reports whether a word of a is a word of b with a prefix that changes its meaning: "unfollow" and
// "follow".
func negates(a, b []term) bool {
	for _, t := range a {
		for _, prefix := range negatingPrefixes {
			rest, ok := strings.CutPrefix(t.root(), prefix)
			if ok && len(rest) > 2 && len(b) > 0 && slices.ContainsFunc(b, lexicon().word(rest).is) {
				return true
			}
		}
	}
	return false
}

// reverses reports whether the names run in opposite directions: "Copy to" and
// "Copy from", or "Low to high" and "High to low".
func reverses(a, b phrase) bool {
	toA, toB := slices.Index(a.words, "to"), slices.Index(b.words, "to")
	fromA, fromB := slices.Contains(a.words, "from"), slices.Contains(b.words, "from")
	if (toA >= 0) != (toB >= 0) {
		return fromA != fromB && fromA == (toA < 0)
	}
	if toA < 0 {
		return false
	}
	crosses := func(before, after []string) bool {
		return slices.ContainsFunc(before, func(word string) bool {
			return lexicon().word(word).class != fillerWord && slices.Contains(after, word)
		})
	}
	return crosses(a.words[:toA], b.words[toB+1:]) && crosses(b.words[:toB], a.words[toA+1:])
}

// joiners start a clause that says how, or what else, an action is done.
var joiners = setOf("with via using as for and then")

// changesAction reports whether the extra words of the longer name make it another action, as they do in "Sign in
// with Acme", "Share publicly", "Add 10" and "Cancel order".
func changesAction(short, long phrase) bool {
	if !short.commands() {
		return false
	}
	verb := short.terms[0]
	for _, word := range long.words {
		searchesFor := word == "for" && verb.concept == "search"
		manner := joiners[word] && !searchesFor || isCount(word) && !strings.ContainsFunc(long.plain, isCurrency) ||
			len(word) > 5 && strings.HasSuffix(word, "ly") && lexicon().word(word).class == unknownWord
		if manner && !slices.Contains(short.words, word) {
			return true
		}
	}
	return len(short.terms) == 1 && slices.ContainsFunc(long.terms, func(t term) bool {
		switch verb.concept {
		case "cancel", "close":
			return t.class == thingWord && t.concept != "menu" && t.concept != "notification"
		case "disable", "lock":
			return t.concept == "account"
		}
		return verb.class == graveAction && t.plural
	})
}

func isCurrency(r rune) bool { return unicode.Is(unicode.Sc, r) }
