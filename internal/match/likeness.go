package match

import (
	"math"
	"slices"
	"strings"
)

// bag is a set of words, as hashes, so that thousands can be compared quickly.
type bag []uint32

// bagOf splits texts into words at punctuation and at the capitals of camelCase.
func bagOf(texts ...string) bag {
	size := 0
	for _, text := range texts {
		size += len(text)
	}
	if size == 0 {
		return nil
	}
	words := make(bag, 0, size/4+1)
	for _, text := range texts {
		words = words.with(text)
	}
	return words
}

// with adds the words of a text.
func (b bag) with(text string) bag {
	const seed, prime = 2166136261, 16777619
	hash, afterLower := uint32(seed), false
	for i := 0; i <= len(text); i++ {
		var c byte
		if i < len(text) {
			c = text[i]
		}
		upper, lower := 'A' <= c && c <= 'Z', 'a' <= c && c <= 'z'
		inWord := upper || lower || '0' <= c && c <= '9' || c >= 0x80
		if hash != seed && (!inWord || upper && afterLower) {
			if !slices.Contains(b, hash) {
				b = append(b, hash)
			}
			hash = seed
		}
		if upper {
			c += 'a' - 'A'
		}
		if inWord {
			hash = (hash ^ uint32(c)) * prime
		}
		afterLower = lower
	}
	return b
}

func (b bag) common(other bag) int {
	n := 0
	for _, word := range b {
		if slices.Contains(other, word) {
			n++
		}
	}
	return n
}

// overlap is Dice's coefficient, and 0 when either bag is empty.
func (b bag) overlap(other bag) float64 {
	if len(b) == 0 || len(other) == 0 {
		return 0
	}
	return 2 * float64(b.common(other)) / float64(len(b)+len(other))
}

// distance is the gap between two boxes in pixels, by whichever of their corners
// and centres moved less. It is infinite when either box is unknown.
func distance(a, b [4]int) float64 {
	if a == [4]int{} || b == [4]int{} {
		return math.Inf(1)
	}
	dx, dy := float64(a[0]-b[0]), float64(a[1]-b[1])
	cx, cy := dx+float64(a[2]-b[2])/2, dy+float64(a[3]-b[3])/2
	return math.Sqrt(min(dx*dx+dy*dy, cx*cx+cy*cy))
}

// closeness falls from 1 to about a third over reach pixels.
func closeness(a, b [4]int, reach float64) float64 { return math.Exp(-distance(a, b) / reach) }

func sizeLikeness(a, b [4]int) float64 {
	ratio := func(x, y int) float64 { return float64(max(min(x, y), 0)) / float64(max(x, y, 1)) }
	return math.Sqrt(ratio(a[2], b[2]) * ratio(a[3], b[3]))
}

// pathLikeness is the length of two paths' common prefix and suffix, as a share of the longer path.
func pathLikeness(a, b string) float64 {
	shorter := min(len(a), len(b))
	head, tail := 0, 0
	for head < shorter && a[head] == b[head] {
		head++
	}
	for head+tail < shorter && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	return float64(head+tail) / float64(max(len(a), len(b), 1))
}

// destination splits a link's href into its page and its query, without tracking parameters. A route such as #/cart
// is part of the page. Both are empty for an href that a script handles, such as "#" or "javascript:".
func destination(href string) (page, query string) {
	if strings.HasPrefix(href, "javascript:") || strings.HasSuffix(href, "#") {
		return "", ""
	}
	href, fragment, _ := strings.Cut(href, "#")
	page, query, _ = strings.Cut(href, "?")
	if len(page) > 1 {
		page = strings.TrimSuffix(strings.TrimSuffix(page, "/"), ".html")
	}
	if strings.HasPrefix(fragment, "/") || strings.HasPrefix(fragment, "!") {
		return page + "#" + fragment, query
	}
	if fragment != "" {
		// A plain fragment is often a placeholder on a link that runs a script, so it says nothing of what the link
		// does.
		return "", ""
	}
	if !strings.Contains(query, "utm_") {
		return page, query
	}
	kept := slices.DeleteFunc(strings.Split(query, "&"), func(pair string) bool { return strings.HasPrefix(pair, "utm_") })
	return page, strings.Join(kept, "&")
}

// moved reports whether one address is the other under more folders, as
// /gifts is to /shop/gifts.
func moved(a, b string) bool {
	short, long := strings.Split(a, "/"), strings.Split(b, "/")
	if len(short) > len(long) {
		short, long = long, short
	}
	tail := len(long) - len(short) + 1
	return len(short) > 1 && len(short) < len(long) && short[1] != "" && short[0] == long[0] && slices.Equal(short[1:], long[tail:])
}

func truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// agree reports whether a trait is present and equal on both sides.
func agree(a, b string) bool { return a != "" && a == b }

// clash reports whether a trait is present on both sides and differs.
func clash(a, b string) bool { return a != "" && b != "" && a != b }
