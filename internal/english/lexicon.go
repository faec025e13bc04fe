package english

import (
	"cmp"
	"embed"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"
)

// The lexicon's files list words by class. A class begins with its name in brackets.
// Each line then holds phrases with commas between them, perhaps after the meaning
// that they share and a colon:
//
//	[relation]
//	near: next to, beside
//
// In a class whose name is followed by "verbs", the first word of each phrase (or the
// one marked with ^) also counts with the endings -s, -ed and -ing.
//
//go:embed lexicon/*.txt
var lexiconFiles embed.FS

// class is the name of a list in the lexicon.
type class string

// form is the ending that a verb has.
type form int

const (
	baseForm form = iota
	thirdForm
	pastForm
	gerundForm
)

// tag is one match of the lexicon: a phrase of some class that begins at a token.
type tag struct {
	class   class
	meaning string
	// phrase is the words as they stand, and lemma the same with any verb in its base form.
	phrase []string
	lemma  string
	form   form
}

func (t tag) size() int { return len(t.phrase) }

type lexicon struct {
	// byFirstWord holds the tags of the phrases that begin with a word, longest first.
	byFirstWord map[string][]tag
	// byClass holds each class's phrases in the order of the file, without endings.
	byClass map[class][]tag
}

var sharedLexicon = sync.OnceValue(func() *lexicon {
	l := &lexicon{byFirstWord: map[string][]tag{}, byClass: map[class][]tag{}}
	inflected := map[class]bool{}
	names, _ := fs.Glob(lexiconFiles, "lexicon/*.txt") // the pattern is valid
	for _, name := range names {
		text, _ := lexiconFiles.ReadFile(name) // it is embedded
		l.read(string(text), inflected)
	}
	for _, c := range slices.Sorted(maps.Keys(l.byClass)) {
		for _, entry := range l.byClass[c] {
			l.enter(entry, inflected[c])
		}
	}
	for _, tags := range l.byFirstWord {
		slices.SortStableFunc(tags, func(a, b tag) int { return cmp.Compare(b.size(), a.size()) })
	}
	return l
})

func (l *lexicon) read(text string, inflected map[class]bool) {
	var current class
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		if line[0] == '[' {
			name, verbs := strings.CutSuffix(strings.Trim(line, "[]"), " verbs")
			current = class(name)
			inflected[current] = verbs
			continue
		}
		meaning, list, ok := strings.Cut(line, ": ")
		if !ok {
			meaning, list = "", line
		}
		for phrase := range strings.SplitSeq(list, ", ") {
			phrase = strings.ReplaceAll(phrase, `\`, "")
			entry := tag{class: current, meaning: meaning, phrase: strings.Fields(phrase), lemma: strings.ReplaceAll(phrase, "^", "")}
			l.byClass[current] = append(l.byClass[current], entry)
		}
	}
}

func (l *lexicon) enter(entry tag, isVerb bool) {
	add := func(t tag) { l.byFirstWord[t.phrase[0]] = append(l.byFirstWord[t.phrase[0]], t) }
	at := max(0, slices.IndexFunc(entry.phrase, func(word string) bool { return word[0] == '^' }))
	entry.phrase = strings.Fields(entry.lemma)
	add(entry)
	if !isVerb {
		return
	}
	for ending, spellings := range l.endings(entry.phrase[at]) {
		for _, word := range spellings {
			variant := entry
			variant.phrase, variant.form = slices.Clone(entry.phrase), form(ending)
			variant.phrase[at] = word
			add(variant)
		}
	}
}

// endings spells a verb in each form. Whether a last consonant doubles ("tapped", "opened") depends on the stress, so
// both spellings are listed. The wrong one does no harm.
func (l *lexicon) endings(verb string) [gerundForm + 1][]string {
	stem, last := verb[:len(verb)-1], verb[len(verb)-1:]
	all := [gerundForm + 1][]string{
		thirdForm: {plural(verb)}, pastForm: {verb + "ed", verb + last + "ed"}, gerundForm: {verb + "ing", verb + last + "ing"},
	}
	switch {
	case verb == "have":
		all[thirdForm], all[pastForm], all[gerundForm] = []string{"has"}, []string{"had"}, []string{"having"}
	case last == "e":
		all[pastForm], all[gerundForm] = []string{verb + "d"}, []string{stem + "ing", verb + "ing"}
	case last == "o":
		all[thirdForm] = []string{verb + "es"}
	case strings.HasSuffix(plural(verb), "ies"):
		all[pastForm] = []string{stem + "ied"}
	}
	for _, irregular := range l.byClass["irregular"] {
		if irregular.meaning == verb {
			all[pastForm] = append(all[pastForm], irregular.lemma)
		}
	}
	return all
}

// tagged gives each token the tags of the phrases that begin with it. It first corrects the
// typos that the lexicon lists under [slip].
func tagged(ts words) words {
	index := sharedLexicon().byFirstWord
	for i := range ts {
		if tags := index[ts[i].word]; len(tags) == 1 && tags[0].class == "slip" && ts[i].lower() {
			ts[i].word = tags[0].meaning
		}
	}
	for i := range ts {
		ts[i].tags = tagsOf(ts[i:], index[ts[i].word])
	}
	return ts
}

// tagsOf keeps the candidates that the words begin with. Those of one word come last and
// always fit, so most tokens can share the lexicon's own list.
func tagsOf(ts words, candidates []tag) []tag {
	var longer []tag
	for len(candidates) > 0 && len(candidates[0].phrase) > 1 {
		if ts.beginsWith(candidates[0].phrase) {
			longer = append(longer, candidates[0])
		}
		candidates = candidates[1:]
	}
	if longer == nil {
		return candidates
	}
	return append(longer, candidates...)
}

// meaningIn looks a phrase up in one class.
func meaningIn(c class, phrase string) (string, bool) {
	first, _, _ := strings.Cut(phrase, " ")
	for _, t := range sharedLexicon().byFirstWord[first] {
		if t.class == c && t.form == baseForm && t.lemma == phrase {
			return t.meaning, true
		}
	}
	return "", false
}

func inClass(c class, phrase string) bool {
	_, ok := meaningIn(c, phrase)
	return ok
}
