package english

import (
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// kindOf gives the kind of element that a noun names, if it names one.
func kindOf(noun string) plan.Kind {
	kind, _ := meaningIn("noun", noun)
	return plan.Kind(kind)
}

// purposeTarget returns the target for an element that is found by its purpose, such as "the password field".
func purposeTarget(kind plan.Kind) *plan.Target {
	noun := pick(kind == plan.KindSubmit, "button", "field")
	return &plan.Target{Kind: kind, Noun: noun, Phrase: string(kind) + " " + noun}
}

func isControl(kind plan.Kind) bool {
	return oneOf(kind, plan.KindButton, plan.KindLink, plan.KindField, plan.KindCheckbox, plan.KindRadio,
		plan.KindDropdown, plan.KindOption, plan.KindTab, plan.KindMenu)
}

// isRegion reports whether a kind's noun, such as "table" or "footer", is unlikely to be the element's own label.
func isRegion(kind plan.Kind) bool {
	return oneOf(kind, plan.KindHeading, plan.KindTable, plan.KindList, plan.KindDialog, plan.KindForm, plan.KindHeader, plan.KindFooter, plan.KindNav, plan.KindSidebar, plan.KindButton)
}

// namedByContent reports whether "the row for X" gives the thing's own name.
func namedByContent(kind plan.Kind) bool {
	return oneOf(kind, plan.KindRow, plan.KindItem, plan.KindSection, plan.KindDialog)
}

func holdsValue(t plan.Target) bool {
	return oneOf(t.Kind, plan.KindField, plan.KindDropdown, plan.KindUsername, plan.KindPassword, plan.KindSearch)
}

// nounAtEnd gives the length of the longest noun that ends the words.
func nounAtEnd(ts words) int {
	for n := min(3, len(ts)); n > 0; n-- {
		tail := ts[len(ts)-n:]
		// In "the Menu link" a capital marks the name.
		named := n > 1 && tail[0].proper() && tail.last().lower() && isControl(kindOf(tail.last().word)) && n == len(ts)
		if tail.is("noun") && !named {
			return n
		}
	}
	return 0
}

// nounWords returns a noun as the lexicon spells it, which corrects a listed typo.
func nounWords(ts words) string {
	if t, ok := ts.tag(0, "noun"); ok && t.size() == len(ts) {
		return t.lemma
	}
	return ts.key()
}

// pluralNoun reports whether the words end in the plural of a noun for elements.
func pluralNoun(ts words) bool { return inClass("noun", singular(ts.last().word)) }

// singular gives the singular of a plural word, or "".
func singular(word string) string {
	switch {
	case strings.HasSuffix(word, "ies") && len(word) > 4:
		return word[:len(word)-3] + pick(oneOf(word, "movies", "cookies"), "ie", "y")
	case strings.HasSuffix(word, "xes"), strings.HasSuffix(word, "ches"), strings.HasSuffix(word, "sses"), strings.HasSuffix(word, "shes"):
		return word[:len(word)-2]
	case len(word) > 2 && word[len(word)-1] == 's' && !oneOf(word[len(word)-2:], "ss", "us", "is", "'s"), word == "menus":
		return word[:len(word)-1]
	}
	return ""
}

func plural(noun string) string {
	end := len(noun) - 1
	switch {
	case end > 0 && noun[end] == 'y' && !strings.Contains("aeiou", noun[end-1:end]):
		return noun[:end] + "ies"
	case strings.HasSuffix(noun, "x"), strings.HasSuffix(noun, "ch"), strings.HasSuffix(noun, "ss"), strings.HasSuffix(noun, "sh"):
		return noun + "es"
	}
	return noun + "s"
}

// inSingular puts the word at i in the singular, if it is a plural.
func inSingular(ts words, i int) words {
	word := singular(ts.at(i))
	if word == "" {
		return ts
	}
	ts = slices.Clone(ts)
	ts[i].text, ts[i].word = pick(ts[i].capitalised(), capitalise(word), word), word
	return tagged(ts)
}

var (
	cardinalWords = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve")
	ordinalWords  = strings.Fields("last first second third fourth fifth sixth seventh eighth ninth tenth")
)

func number(word string) (int, bool) {
	if word == "" || word[0] > '9' {
		n := slices.Index(cardinalWords, word)
		return max(n, 0), n >= 0
	}
	n, err := strconv.ParseUint(word, 10, 30)
	return int(n), err == nil
}

// ordinal gives the position that the word names, -1 for the last, or 0.
func ordinal(word string) int {
	if word == "last" {
		return -1
	}
	if n := slices.Index(ordinalWords, word); n > 0 {
		return n
	}
	if end := len(word) - 2; end > 0 && word[0] <= '9' && oneOf(word[end:], "st", "nd", "rd", "th") {
		n, _ := number(word[:end])
		return n
	}
	return 0
}

// isPage reports whether the words mean the page as a whole: "the current page", "the app".
func isPage(ts words) bool {
	_, rest, ok := ts.opt("the", "this").opt("current", "web", "whole", "same").take("whole-page")
	return ok && len(rest.opt("text", "content", "body")) == 0
}

// person takes whoever does a step off its front: "I", "the user", "a registered customer".
func person(ts words) (rest words, ok bool) {
	if ts.has(0, "pronoun") {
		return ts[1:], true
	}
	rest = ts.skip("article", "possessive")
	// A word or two may describe them, though not a verb: "Delete user" is a command.
	for i := 0; i < min(3, len(rest)); i++ {
		if first, _, slashed := strings.Cut(rest[i].word, "/"); rest.has(i, "person") || slashed && inClass("person", first) {
			return rest[i+1:].opt("user"), true
		}
		if rest[i].kind != plain || rest[i].proper() || startsVerb(rest[i:]) && rest[i].word != "logged" || rest.has(i, "finite") || rest.has(i, "article") || rest.has(i, "negation") || rest.has(i, "join") {
			break
		}
	}
	return ts, false
}

func isPerson(ts words) bool {
	rest, ok := person(ts)
	return ok && len(rest) == 0
}
