package intents

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/pelletier/go-toml/v2"
)

//go:embed labels.toml
var labelsFile []byte

type knownPage struct{ Names, Paths []string }

// known is labels.toml.
var known = func() (all struct {
	Neutral, Turning, Vague                     []string
	Pages                                       map[string]knownPage
	Controls, Verbs, Sorting, Directions, Texts map[string][]string
	Postcodes                                   map[string]string
}) {
	if err := toml.Unmarshal(labelsFile, &all); err != nil {
		panic(err) // the file is part of the program
	}
	return all
}()

var (
	word  = regexp.MustCompile(`[\pL\pM]+|\pN+|[×+↑↓]`)
	marks = strings.NewReplacer("✕", "×", "✖", "×", "✗", "×", "❌", "×", "🗑", " trash ", "🛒", " cart ", "✎", " edit ", "✏", " edit ", "▲", "↑", "▼", "↓", "&", " and ")
)

// wordsOf returns the words of a text, in lower case and in the singular.
func wordsOf(texts ...string) []string {
	all := word.FindAllString(marks.Replace(strings.ToLower(strings.Join(texts, " "))), -1)
	for i, w := range all {
		if stem, plural := strings.CutSuffix(w, "ies"); plural && len(stem) > 2 {
			all[i] = stem + "y"
		} else if len(w) > 3 && !strings.HasSuffix(w, "ss") {
			all[i] = strings.TrimSuffix(w, "s")
		}
	}
	return all
}

func sameWords(a, b string) bool {
	joined := strings.Join(wordsOf(a), "")
	return joined != "" && joined == strings.Join(wordsOf(b), "")
}

// findPhrase returns the range of words that spells a phrase, ignoring spaces, so that "log in" finds "login". from is
// -1 if there is none.
func findPhrase(words, phrase []string) (from, to int) {
	wanted := strings.Join(phrase, "")
	for from := range words {
		spelt := ""
		for to := from; to < len(words) && len(spelt) < len(wanted); to++ {
			if spelt += words[to]; spelt == wanted {
				return from, to + 1
			}
		}
	}
	return -1, -1
}

// mentions reports whether a text has one of the phrases.
func mentions(text string, phrases ...string) bool {
	words := wordsOf(text)
	return slices.ContainsFunc(phrases, func(phrase string) bool { from, _ := findPhrase(words, wordsOf(phrase)); return from >= 0 })
}

// otherWords returns the words of a label that are not part of a phrase. They may stand inside the phrase, as "Mug"
// does in "Add Mug to cart". It reports false if the label lacks the phrase.
func otherWords(label, phrase []string) (rest []string, ok bool) {
	if from, to := findPhrase(label, phrase); from >= 0 {
		return slices.Concat(label[:from], label[to:]), true
	}
	for _, w := range label {
		if len(phrase) > 0 && w == phrase[0] {
			phrase = phrase[1:]
		} else {
			rest = append(rest, w)
		}
	}
	return rest, len(phrase) == 0 && len(rest) < len(label)
}

// fit is how well a control's label says what is wanted, the best last.
type fit int

const (
	unfit fit = iota
	// loosely: it has the phrase and a few other words, none of which changes the meaning as "all" or "not" would.
	loosely
	// byCode: it shows no words, and its id, class or icon has the phrase.
	byCode
	// plainly: its other words are neutral, or are those of the thing that it acts on.
	plainly
	exactly
)

// mostOtherWords tells a label from a sentence that happens to have the phrase.
const mostOtherWords = 4

// labelQuery describes the label of a control to look for.
type labelQuery struct {
	// phrases are the wordings that will do, best first.
	phrases []string
	// about are other words that the label may have, such as the name of its row.
	about []string
	// least is the worst fit that will do.
	least fit
}

func (w labelQuery) fitOf(label, phrase string) fit {
	rest, ok := otherWords(wordsOf(label), wordsOf(phrase))
	if !ok {
		return unfit
	}
	if len(rest) == 0 {
		return exactly
	}
	about := wordsOf(w.about...)
	rest = slices.DeleteFunc(rest, func(other string) bool {
		return slices.Contains(known.Neutral, other) || slices.Contains(about, other) || !strings.ContainsFunc(other, unicode.IsLetter)
	})
	switch {
	case len(rest) == 0:
		return plainly
	case len(rest) > mostOtherWords || slices.ContainsFunc(rest, func(other string) bool { return slices.Contains(known.Turning, other) }):
		return unfit
	}
	return loosely
}

// score rates a control by how well its label fits, and then by how early its phrase is in the list. It is 0 if the
// label does not fit well enough.
func (w labelQuery) score(c *control) (best int) {
	mute := !slices.ContainsFunc(c.Names, func(name string) bool { return strings.ContainsFunc(name, unicode.IsLetter) })
	for i, phrase := range w.phrases {
		found := unfit
		for _, name := range c.Names {
			found = max(found, w.fitOf(name, phrase))
		}
		if _, coded := otherWords(wordsOf(c.Code), wordsOf(phrase)); mute && coded {
			found = max(found, byCode)
		}
		if found >= max(w.least, loosely) {
			best = max(best, int(found)*1000-i)
		}
	}
	return best
}

// among returns the controls that fit best.
func (w labelQuery) among(all []*control) []*control { return top(all, w.score) }

// top returns those with the highest score above 0.
func top[T any](all []T, score func(T) int) (best []T) {
	most := 1
	for _, one := range all {
		switch points := score(one); {
		case points > most:
			best, most = []T{one}, points
		case points == most:
			best = append(best, one)
		}
	}
	return best
}

// pageCalled looks a page's name up in labels.toml, so that "basket" gives the key "cart". The key is "" for an unknown
// page.
func pageCalled(name string) (key string, page knownPage) {
	for key, page := range known.Pages {
		called := labelQuery{phrases: page.Names, about: []string{"user", "new"}, least: plainly}
		if called.score(&control{Names: []string{name}}) > 0 {
			return key, page
		}
	}
	return "", knownPage{}
}

// namesOfPage returns a page's name, and then its synonyms.
func namesOfPage(name string) []string {
	_, page := pageCalled(name)
	return append([]string{name}, slices.DeleteFunc(slices.Clone(page.Names), func(other string) bool { return sameWords(other, name) })...)
}

// quoted lists the first few phrases for a message.
func quoted(phrases []string) string {
	return `"` + strings.Join(phrases[:min(len(phrases), 4)], `", "`) + `"`
}
