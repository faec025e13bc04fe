package match

import (
	_ "embed"
	"strings"
	"sync"
)

//go:embed lexicon.txt
var lexiconText string

// wordClass is the part that a word plays in a name. lexicon.txt explains each.
type wordClass uint8

const (
	unknownWord wordClass = iota
	fillerWord
	// mildAction only leads somewhere, as "view" does.
	mildAction
	plainAction
	// graveAction destroys something or spends money.
	graveAction
	stateWord // an action in its -ed or -ing form: "Following" is not "Follow"
	extentWord
	qualifierWord
	vagueWord
	thingWord
	numberWord
)

var sectionClasses = map[string]wordClass{
	"[fillers]": fillerWord, "[mild]": mildAction, "[actions]": plainAction, "[grave]": graveAction,
	"[extents]": extentWord, "[qualifiers]": qualifierWord, "[vague]": vagueWord, "[things]": thingWord,
}

// term is a word or set phrase, reduced to the concept that it stands for.
type term struct {
	concept string
	class   wordClass
	plural  bool
	foreign bool
}

func (t term) acts() bool {
	return t.class == mildAction || t.class == plainAction || t.class == graveAction
}

type vocabulary struct {
	terms map[string]term
	// longest is the most words in any phrase that starts with the key.
	longest map[string]int
	akin    map[[2]string]bool
}

var lexicon = sync.OnceValue(func() *vocabulary {
	v := &vocabulary{terms: map[string]term{}, longest: map[string]int{}, akin: map[[2]string]bool{}}
	var section string
	for line := range strings.Lines(lexiconText) {
		line = strings.TrimSpace(line)
		switch {
		case line == "" || line[0] == '#':
		case line[0] == '[':
			section = line
		case section == "[akin]":
			for _, a := range spellings(line) {
				for _, b := range spellings(line) {
					v.akin[[2]string{a, b}] = true
				}
			}
		default:
			v.define(line, sectionClasses[section])
		}
	}
	return v
})

func spellings(list string) []string {
	if list = strings.TrimSpace(list); list == "" {
		return nil
	}
	return strings.Split(list, ", ")
}

func (v *vocabulary) define(line string, class wordClass) {
	english, foreign, _ := strings.Cut(line, "|")
	native := spellings(english)
	all := append(native, spellings(foreign)...)
	for i, spelling := range all {
		v.terms[spelling] = term{concept: all[0], class: class, foreign: i >= len(native)}
		if words := strings.Fields(spelling); len(words) > 1 {
			v.longest[words[0]] = max(v.longest[words[0]], len(words))
		}
	}
}

// next reads the longest known phrase at the start of words, and returns how many words it took. A phrase may have a
// determiner in the middle, as in "Place your order".
func (v *vocabulary) next(words []string) (term, int) {
	if most := v.longest[words[0]]; most > 0 {
		for n := min(most, len(words)); n > 1; n-- {
			if t, ok := v.terms[strings.Join(words[:n], " ")]; ok {
				return t, n
			}
		}
		if len(words) > 2 && determiners[words[1]] {
			if t, ok := v.terms[words[0]+" "+words[2]]; ok {
				return t, 3
			}
		}
	}
	t := v.word(words[0])
	if t.class == unknownWord || t.class == stateWord {
		// "Signed in" is the state that "sign in" leads to.
		if stem, ok := strings.CutSuffix(words[0], "ed"); ok && len(words) > 1 {
			for _, verb := range verbStems(stem) {
				if phrase := v.terms[verb+" "+words[1]]; phrase.acts() {
					return term{concept: phrase.concept + "+ed", class: stateWord}, 2
				}
			}
		}
	}
	return t, 1
}

var determiners = setOf("a an the my your this me")

func (v *vocabulary) word(word string) term {
	if t, ok := v.terms[word]; ok {
		return t
	}
	if hasDigit(word) {
		return term{concept: word, class: numberWord}
	}
	if one := singular(word); one != word {
		if t := v.terms[one]; t.class == thingWord || t.class == vagueWord {
			t.plural = true
			return t
		} else if t.class == qualifierWord {
			return term{concept: t.concept, class: qualifierWord, plural: true}
		}
		// The plural of an action is a noun: "Downloads" does not download.
		return term{concept: one + "+s", plural: true}
	}
	for _, ending := range [...]string{"ed", "ing"} {
		if stem, ok := strings.CutSuffix(word, ending); ok && len(stem) > 1 {
			for _, verb := range verbStems(stem) {
				if t := v.terms[verb]; t.acts() {
					return term{concept: t.concept + "+" + ending, class: stateWord}
				}
			}
		}
	}
	return term{concept: word}
}

// verbStems lists the verbs that a stem, cut from before -ed or -ing, may come from: "sav" from "save", "stopp" from
// "stop", "copi" from "copy".
func verbStems(stem string) [4]string {
	short := stem[:max(len(stem)-1, 0)]
	doubled, withY := stem, stem
	if short != "" && short[len(short)-1] == stem[len(stem)-1] {
		doubled = short
	}
	if strings.HasSuffix(stem, "i") {
		withY = short + "y"
	}
	return [4]string{stem, stem + "e", doubled, withY}
}

func singular(word string) string {
	n := len(word)
	if n < 4 || word[n-1] != 's' {
		return word
	}
	switch {
	case strings.HasSuffix(word, "ss"), strings.HasSuffix(word, "us"), strings.HasSuffix(word, "is"):
		return word
	case strings.HasSuffix(word, "ies"):
		return word[:n-3] + "y"
	case strings.HasSuffix(word, "sses"), strings.HasSuffix(word, "xes"), strings.HasSuffix(word, "ches"), strings.HasSuffix(word, "shes"):
		return word[:n-2]
	}
	return word[:n-1]
}

func hasDigit(text string) bool {
	for i := range len(text) {
		if '0' <= text[i] && text[i] <= '9' {
			return true
		}
	}
	return false
}

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
