// Package secret keeps secrets out of everything that darn writes.
package secret

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// Mask stands where a secret was.
const Mask = "•••"

// shortest is the length below which hiding a value would garble unrelated text
// and, by the gaps, give the value away.
const shortest = 3

// Redactor hides the secrets that it has been told of. The zero value is ready,
// and it is safe for concurrent use.
type Redactor struct {
	mu     sync.RWMutex
	values map[string]bool
	index  index
	// phrases are the secrets of several words, for RedactCut.
	phrases []string
}

// Add makes a value secret from now on.
func (r *Redactor) Add(value string) {
	if utf8.RuneCountInString(strings.TrimSpace(value)) < shortest || !utf8.ValidString(value) {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.values[value] {
		return
	}
	if r.values == nil {
		r.values = map[string]bool{}
	}
	r.values[value] = true
	r.index.add(value)
	if words := strings.Fields(value); len(words) > 1 {
		r.phrases = append(r.phrases, strings.Join(words, " "))
		for _, start := range prefixes(words) {
			r.index.add(start)
		}
	}
}

// prefixes returns a passphrase's first two words, first three and so on, where they are too long to turn up by
// chance. They are hidden too, in case a text shows only the start.
func prefixes(words []string) (starts []string) {
	const mostWords = 24
	for n := 2; n < min(len(words), mostWords); n++ {
		if start := strings.Join(words[:n], " "); len(start) >= distinctiveLength {
			starts = append(starts, start)
		}
	}
	return starts
}

// Values lists the secrets, longest first.
func (r *Redactor) Values() []string {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return slices.SortedFunc(maps.Keys(r.values), func(a, b string) int { return cmp.Or(cmp.Compare(len(b), len(a)), cmp.Compare(a, b)) })
}

// Redact replaces every secret: plain, escaped for a URL, HTML or JSON, or anywhere inside Base64.
func (r *Redactor) Redact(text string) string {
	return masked(text, r.spans(text))
}

// Found returns the parts of a text that Redact would hide.
func (r *Redactor) Found(text string) (parts []string) {
	for _, span := range r.spans(text) {
		parts = append(parts, text[span[0]:span[1]])
	}
	return parts
}

func (r *Redactor) spans(text string) [][]int {
	r.mu.RLock()
	defer r.mu.RUnlock()
	if len(r.values) == 0 {
		return nil
	}
	spans := r.index.find(text)
	for _, run := range base64Runs(text) {
		if slices.ContainsFunc(decodings(text[run[0]:run[1]]), func(decoded string) bool { return len(r.index.find(decoded)) > 0 }) {
			spans = append(spans, run)
		}
	}
	return spans
}

// masked puts one mask in place of each group of spans that overlap.
func masked(text string, spans [][]int) string {
	if len(spans) == 0 {
		return text
	}
	slices.SortFunc(spans, func(a, b []int) int { return a[0] - b[0] })
	var out strings.Builder
	at := 0
	for _, span := range spans {
		if span[0] >= at {
			out.WriteString(text[at:span[0]] + Mask)
		}
		at = max(at, span[1])
	}
	return out.String() + text[at:]
}

// RedactCut hides what is left of a passphrase in text that the page script shortened at a space: "correct horse"
// from "correct horse battery". length is the shortest limit that it cuts to. The text may be several shortened
// pieces joined, so both the end of the first piece and the very end are examined.
func (r *Redactor) RedactCut(text string, length int) string {
	r.mu.RLock()
	defer r.mu.RUnlock()
	for _, phrase := range r.phrases {
		words := strings.Fields(phrase)
		for n := len(words) - 1; n > 0; n-- {
			text = maskCut(text, strings.Join(words[:n], " "), " "+words[n], length)
		}
	}
	return text
}

// maskCut hides start where it looks cut off: the next word is missing, and would have made the text longer than
// length.
func maskCut(text, start, next string, length int) string {
	var spans [][]int
	for end := len(start); end <= len(text); end++ {
		if !strings.HasSuffix(text[:end], start) || strings.HasPrefix(text[end:], next) {
			continue
		}
		size, inWord := utf8.RuneCountInString(text[:end]), end > len(start) && isAlphanumeric(rune(text[end-len(start)-1]))
		endsPiece := end == len(text) || text[end] == ' ' && size <= length
		if endsPiece && !inWord && size+utf8.RuneCountInString(next) > length {
			spans = append(spans, []int{end - len(start), end})
		}
	}
	return masked(text, spans)
}

// distinctiveLength is the length from which a value of plain letters is unlikely to turn up by chance.
const distinctiveLength = 12

// Distinctive reports whether a value is unlikely to turn up in a text by chance,
// as a plain word such as "admin" or "password" would.
func Distinctive(value string) bool {
	plainWord := !strings.ContainsFunc(value, func(r rune) bool { return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') })
	return len(value) >= distinctiveLength || len(value) >= 6 && !plainWord
}
