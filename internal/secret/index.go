package secret

import (
	"iter"
	"regexp"
	"sync"
)

// anchor is four letters or digits in a row from a secret, in lower case. Escaping never changes those, so a text
// without the anchor cannot hold the secret.
type anchor [4]byte

type entry struct{ pattern func() *regexp.Regexp }

// index finds secrets in time that depends on the text, and hardly on how many there
// are. A suite may have a token for each of thousands of scenarios.
type index struct {
	anchored map[anchor][]*entry
	// loose are the secrets that have no anchor, which are looked for in every text.
	loose []*entry
}

func anchors(text string) iter.Seq[anchor] {
	return func(yield func(anchor) bool) {
		var last anchor
		length := 0
		for i := range len(text) {
			if !isAlphanumeric(rune(text[i])) {
				length = 0
				continue
			}
			const lowerCase = 0x20 // a bit that digits have already
			last = anchor{last[1], last[2], last[3], text[i] | lowerCase}
			if length++; length >= len(last) && !yield(last) {
				return
			}
		}
	}
}

func isAlphanumeric(r rune) bool {
	return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9'
}

// add indexes a value under whichever of its anchors has the fewest secrets, since tokens often begin alike.
func (x *index) add(value string) {
	e := &entry{sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(Pattern(value)) })}
	var rarest *anchor
	for a := range anchors(value) {
		if rarest == nil || len(x.anchored[a]) <= len(x.anchored[*rarest]) {
			rarest = &a
		}
	}
	if rarest == nil {
		x.loose = append(x.loose, e)
		return
	}
	if x.anchored == nil {
		x.anchored = map[anchor][]*entry{}
	}
	x.anchored[*rarest] = append(x.anchored[*rarest], e)
}

// suspects are the secrets that a text may hold.
func (x *index) suspects(text string) map[*entry]bool {
	found := map[*entry]bool{}
	for _, e := range x.loose {
		found[e] = true
	}
	for a := range anchors(text) {
		for _, e := range x.anchored[a] {
			found[e] = true
		}
	}
	return found
}

// find returns the start and end of each secret in a text, in no order.
func (x *index) find(text string) (spans [][]int) {
	for e := range x.suspects(text) {
		spans = append(spans, e.pattern().FindAllStringIndex(text, -1)...)
	}
	return spans
}
