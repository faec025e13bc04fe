package english

import (
	"iter"
	"slices"
	"strings"
)

// words is a run of tokens. The grammar takes words off either end of one, or cuts it in two, and never changes the
// tokens. Its methods are in two families:
//
//   - These compare literal words: at, mentions, drop, opt, their End and Phrase variants, and aroundWord.
//   - These look up a class of the lexicon: has, is, endsIn, holds, uses, take, whole, skip, find and around.
type words []token

// wordsOf makes tokens from a text, for words that a step implies but does not contain.
func wordsOf(text string) words {
	var ts words
	for word := range strings.FieldsSeq(text) {
		ts = append(ts, token{text: word, word: word})
	}
	return tagged(ts)
}

// joined concatenates runs and tags the result again, since a phrase may now span two of them.
func joined(runs ...words) words { return tagged(slices.Concat(runs...)) }

// String gives the words as written, with single spaces.
func (ws words) String() string {
	if len(ws) == 1 {
		return ws[0].text
	}
	var out strings.Builder
	for i, t := range ws {
		if i > 0 && !t.glued {
			out.WriteByte(' ')
		}
		out.WriteString(t.text)
	}
	return out.String()
}

// key returns the words in lower case, for comparing.
func (ws words) key() string {
	if len(ws) == 1 && ws[0].kind == plain {
		return ws[0].word
	}
	return strings.ToLower(ws.String())
}

// at is the word at i, or "" outside the run.
func (ws words) at(i int) string {
	if i < 0 || i >= len(ws) {
		return ""
	}
	return ws[i].word
}

// first and last give the zero token for an empty run.
func (ws words) first() token {
	if len(ws) == 0 {
		return token{}
	}
	return ws[0]
}

func (ws words) last() token {
	if len(ws) == 0 {
		return token{}
	}
	return ws[len(ws)-1]
}

// isQuotation reports whether the run is one quotation and nothing else.
func (ws words) isQuotation() bool { return len(ws) == 1 && ws[0].kind == quoted }

// unquoted reports whether the run has no quotation and no selector.
func (ws words) unquoted() bool { return ws.quotationAt() < 0 }

// quotationAt finds the first quotation or selector, or gives -1.
func (ws words) quotationAt() int {
	for i := range ws {
		if ws[i].kind == quoted || ws[i].kind == selector {
			return i
		}
	}
	return -1
}

// ordinary reports whether the words are unquoted and have no capital that marks a name.
func (ws words) ordinary() bool {
	return len(ws) > 0 && ws.unquoted() && !slices.ContainsFunc(ws, token.proper)
}

func (ws words) beginsWith(phrase []string) bool {
	for i, word := range phrase {
		if ws.at(i) != word {
			return false
		}
	}
	return true
}

// mentions reports whether one of these words is in the run.
func (ws words) mentions(among ...string) bool {
	for i := range ws {
		if slices.Contains(among, ws[i].word) {
			return true
		}
	}
	return false
}

// drop takes the first word off if it is one of these.
func (ws words) drop(among ...string) (words, bool) {
	if len(ws) > 0 && slices.Contains(among, ws[0].word) {
		return ws[1:], true
	}
	return ws, false
}

// opt is drop for an optional word: it returns only the rest.
func (ws words) opt(among ...string) words {
	rest, _ := ws.drop(among...)
	return rest
}

// dropEnd takes the last word off if it is one of these.
func (ws words) dropEnd(among ...string) (words, bool) {
	if len(ws) > 0 && slices.Contains(among, ws[len(ws)-1].word) {
		return ws[:len(ws)-1], true
	}
	return ws, false
}

func (ws words) optEnd(among ...string) words {
	rest, _ := ws.dropEnd(among...)
	return rest
}

// dropPhrase takes off the first of these phrases that the run begins with.
func (ws words) dropPhrase(phrases ...string) (words, bool) {
	for _, phrase := range phrases {
		if !strings.HasPrefix(phrase, ws.at(0)) {
			continue
		}
		if parts := strings.Fields(phrase); ws.beginsWith(parts) {
			return ws[len(parts):], true
		}
	}
	return ws, false
}

func (ws words) optPhrase(phrases ...string) words {
	rest, _ := ws.dropPhrase(phrases...)
	return rest
}

// tagsAt lists the phrases of a class that begin at i, longest first.
func (ws words) tagsAt(i int, c class) iter.Seq[tag] {
	return func(yield func(tag) bool) {
		if i < 0 || i >= len(ws) {
			return
		}
		for j := range ws[i].tags {
			if t := &ws[i].tags[j]; t.class == c && i+t.size() <= len(ws) && !yield(*t) {
				return
			}
		}
	}
}

// tag gives the longest phrase of a class that begins at i.
func (ws words) tag(i int, c class) (tag, bool) {
	for t := range ws.tagsAt(i, c) {
		return t, true
	}
	return tag{}, false
}

// has reports whether a phrase of the class begins at i.
func (ws words) has(i int, c class) bool {
	_, ok := ws.tag(i, c)
	return ok
}

// take reads a phrase of a class off the front, and gives its meaning.
func (ws words) take(c class) (meaning string, rest words, ok bool) {
	t, ok := ws.tag(0, c)
	return t.meaning, ws[t.size():], ok
}

// takeEnd reads the longest phrase of a class off the end.
func (ws words) takeEnd(c class) (meaning string, rest words, ok bool) {
	const longestPhrase = 6
	for i := max(0, len(ws)-longestPhrase); i < len(ws); i++ {
		if meaning, ok := ws[i:].whole(c); ok {
			return meaning, ws[:i], true
		}
	}
	return "", ws, false
}

// whole gives the meaning of words that are one phrase of a class and nothing more.
func (ws words) whole(c class) (string, bool) {
	t, ok := ws.tag(0, c)
	if !ok || t.size() != len(ws) {
		return "", false
	}
	return t.meaning, true
}

// is reports whether the whole run is one phrase of the class.
func (ws words) is(c class) bool {
	_, ok := ws.whole(c)
	return ok
}

func (ws words) endsIn(c class) bool {
	_, _, ok := ws.takeEnd(c)
	return ok
}

// skip takes any phrases of these classes off the front.
func (ws words) skip(classes ...class) words {
	for _, c := range classes {
		if _, rest, ok := ws.take(c); ok {
			return rest.skip(classes...)
		}
	}
	return ws
}

func (ws words) skipEnd(c class) words {
	if _, rest, ok := ws.takeEnd(c); ok {
		return rest.optEnd(",").skipEnd(c)
	}
	return ws
}

// find gives the place of the first phrase of a class, or -1.
func (ws words) find(c class) int {
	for i := range ws {
		if ws.has(i, c) {
			return i
		}
	}
	return -1
}

// holds reports whether a phrase of the class occurs anywhere in the run.
func (ws words) holds(c class) bool { return ws.find(c) >= 0 }

// uses is like holds, but ignores capitalised words, which may be part of a name.
func (ws words) uses(c class) bool {
	for i := range ws {
		if ws.has(i, c) && !ws[i].proper() {
			return true
		}
	}
	return false
}

// halves is a run cut in two at a phrase, which belongs to neither half.
type halves struct {
	before, after words
	// word is the phrase's first token, and meaning its meaning in the lexicon.
	word    token
	meaning string
}

// around cuts the run at each phrase of a class that has words on both sides, from the left.
func (ws words) around(c class) iter.Seq[halves] {
	return func(yield func(halves) bool) {
		for i := 1; i < len(ws)-1; i++ {
			if t, ok := ws.tag(i, c); ok && i+t.size() < len(ws) && !yield(halves{ws[:i], ws[i+t.size():], ws[i], t.meaning}) {
				return
			}
		}
	}
}

// aroundWord cuts the run at each of these words that has others on both sides, from the left.
func (ws words) aroundWord(among ...string) iter.Seq[halves] {
	return func(yield func(halves) bool) {
		for i := 1; i < len(ws)-1; i++ {
			if slices.Contains(among, ws[i].word) && !yield(halves{before: ws[:i], after: ws[i+1:], word: ws[i]}) {
				return
			}
		}
	}
}

// aside gives the words of the last aside in brackets, less any "e.g.".
func (ws words) aside() words {
	for _, t := range slices.Backward(ws) {
		if t.aside != "" {
			inner, _ := lex(t.aside)
			return inner.skip("example").opt(",", ":")
		}
	}
	return nil
}

func oneOf[T comparable](value T, among ...T) bool { return slices.Contains(among, value) }

// pick returns a if first is true, and otherwise b.
func pick(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}
