package english

import (
	"regexp"
	"slices"
	"strings"
)

// bracketed returns the length of the text in round brackets that s begins with, brackets included, or 0.
func bracketed(s string) int {
	if s[0] != '(' {
		return 0
	}
	depth := 0
	for i, r := range s {
		switch r {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}

var asideOpening = regexp.MustCompile("(?i)^(?:e\\.?g\\b|(?:at |in |on )?(?:the )?(?:top|bottom|upper|lower)[ -]|expect(?:ed)?\\b|should |the one |it is |this is |i\\.e\\.|for example|such as|like |if |optional|not |do not |don.t |without |https?:|/)|[\"“`]")

// isAside tells the remark in `Type "12ab" (not a postcode)` from the brackets of "Python 3 (kernel)".
// After unquoted words that may be a name, brackets are taken for more of the name.
func isAside(before words, inside string) bool {
	last := before.last()
	if last.kind != plain || asideOpening.MatchString(inside) || addressLike.MatchString(last.text) {
		return true
	}
	if !last.lower() && last.word != "page" {
		return false
	}
	if len(inside) == 1 {
		return true // the close (X) button
	}
	if inside == strings.ToLower(inside) && !strings.Contains(inside, " ") && len(before) > 1 && before[len(before)-2].word == "the" {
		return true // the edit (pencil) icon
	}
	end := tagged(slices.Clone(before[len(before)-1:]))
	return pluralNoun(end) || slices.ContainsFunc([]class{"noun", "page", "complement", "state", "data", "predicate", "home", "sort", "credentials"}, end.is)
}

func alwaysAside(words, string) bool { return true }

var (
	// Test cases often write a name as *Save* or [Save]. In "[draft] Notes" the brackets are part of one.
	starred      = regexp.MustCompile(`^(\*(\pL[^*]*[^*\s])\*)[.,;:]?(?:\s|$)`)
	squared      = regexp.MustCompile(`^(\[(\p{Lu}[^\[\]"]*)\])(?:[.,;:]?$|[.,;:]\s|\s+\p{Ll})`)
	gluedArrow   = regexp.MustCompile(`-{0,2}>+|→`)
	percentNamed = regexp.MustCompile(`^%([A-Za-z_]\w+)%$`)
)

// markedName reads a name that is written as *Save* or [Save].
func markedName(s string) (text string, length int) {
	var m []string
	switch s[0] {
	case '*':
		m = starred.FindStringSubmatch(s)
	case '[':
		m = squared.FindStringSubmatch(s)
	}
	if m == nil {
		return "", 0
	}
	return m[2], len(m[1])
}

// beforeArrow returns the length of the first token in a path with no spaces, such as Admin>Users. That is a name or
// an arrow. For any other word it returns 0.
func beforeArrow(word string) int {
	if !strings.ContainsAny(word, ">→") || strings.ContainsAny(word, "<=") {
		return 0
	}
	switch at := gluedArrow.FindStringIndex(word); {
	case strings.ContainsAny(word[:at[0]], `"“`) || at[1] == len(word) && at[0] == 0:
		return 0
	case at[0] == 0:
		return at[1]
	default:
		return at[0]
	}
}
