package match

import (
	"regexp"
	"strings"
)

var (
	bracketedCount = regexp.MustCompile(`^[(\[] ?\d{1,3}\+?( (new|unread|items?))? ?[)\]]$`)
	// countingNouns are the words, other than plurals, that a count may follow: "Cart 2", "Cart, 2 items".
	countingNouns = setOf("cart basket bag inbox unread closed star unstar fork watch unwatch like")
	// counted are the singular words that may follow a count: "3 Open", "1 item left".
	counted = setOf("open closed unread item comment result message notification")
	// measures are units. Their number is part of the name, not a counter: "30 days" is not "60 days".
	measures = setOf("seconds minutes hours days nights weeks months years stars dollars euros pounds credits points " +
		"miles seats guests adults rooms users licenses licences rows series windows")
)

// withoutCounter drops, from a plain name, a number that counts things rather
// than naming one: that of "Issues 3", but not that of "Issue 3".
func withoutCounter(name string) string {
	if !hasDigit(name) {
		return name
	}
	if at := strings.LastIndexAny(name, "(["); at > 0 && bracketedCount.MatchString(name[at:]) {
		return strings.TrimSpace(name[:at])
	}
	if first, after, ok := strings.Cut(name, " "); ok && isCount(first) && !strings.Contains(after, " per ") {
		if noun, _, _ := strings.Cut(after, " "); counted[noun] || isPlural(noun) {
			return singular(noun) + after[len(noun):]
		}
	}
	counting := strings.TrimSuffix(strings.TrimSuffix(name, " items"), " item")
	rest := strings.TrimRight(counting, "0123456789+")
	before := strings.TrimRight(rest, ":,· ")
	noun := before[strings.LastIndexByte(before, ' ')+1:]
	if isCount(counting[len(rest):]) && (countingNouns[noun] || isPlural(noun) && !hasDigit(noun)) {
		return before
	}
	return name
}

func isPlural(word string) bool { return singular(word) != word && !measures[word] }

func isCount(word string) bool {
	word = strings.TrimSuffix(word, "+")
	return word != "" && len(word) <= 3 && strings.Trim(word, "0123456789") == ""
}
