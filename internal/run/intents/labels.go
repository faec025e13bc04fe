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

// runOf finds the words that spell a phrase, however either is spaced. from is -1 if there are none.
func runOf(words, phrase []string) (from, to int) {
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
	return slices.ContainsFunc(phrases, func(phrase string) bool { from, _ := runOf(words, wordsOf(phrase)); return from >= 0 })
}

// besides returns the words that a label has besides a phrase. Others may stand within
// the phrase, as in "Add Mug to cart". It reports false if the label lacks the phrase.
func besides(label, phrase []string) (rest []string, ok bool) {
	if from, to := runOf(label, phrase); from >= 0 {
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
	// loosely: it has the phrase and a few other words, none of which turns the meaning.
	loosely
	// byCode: it shows no words, and its id, class or icon has the phrase.
	byCode
	// plainly: its other words are neutral, or are those of the thing that it acts on.
	plainly
	exactly
)

// mostOtherWords tells a label from a sentence that happens to have the phrase.
const mostOtherWords = 4

// wish is a label that is looked for.
type wish struct {
	phrases []string
	// about are other words that the label may have, such as the name of its row.
	about []string
	// least is the worst fit that will do.
	least fit
}

func (w wish) fitOf(label, phrase string) fit {
	rest, ok := besides(wordsOf(label), wordsOf(phrase))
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

// score orders controls by how well they fit, and then by which phrase they have. It is 0 for one that will not do.
func (w wish) score(c *control) (best int) {
	mute := !slices.ContainsFunc(c.Names, func(name string) bool { return strings.ContainsFunc(name, unicode.IsLetter) })
	for i, phrase := range w.phrases {
		found := unfit
		for _, name := range c.Names {
			found = max(found, w.fitOf(name, phrase))
		}
		if _, coded := besides(wordsOf(c.Code), wordsOf(phrase)); mute && coded {
			found = max(found, byCode)
		}
		if found >= max(w.least, loosely) {
			best = max(best, int(found)*1000-i)
		}
	}
	return best
}

// among returns the controls that fit best.
func (w wish) among(all []*control) []*control { return top(all, w.score) }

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

// pageCalled returns the usual page that goes by a name. Its key is "" if there is none.
func pageCalled(name string) (key string, page knownPage) {
	for key, page := range known.Pages {
		called := wish{phrases: page.Names, about: []string{"user", "new"}, least: plainly}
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
