package english

import (
	"regexp"
	"strings"
)

var (
	selectorPrefix = regexp.MustCompile(`^(?i:css|xpath)=`)
	// selectorGoesOn tells a descendant or combinator from the English after a selector.
	selectorGoesOn = regexp.MustCompile(`^ +(?:[>+~|*]|[.#\[:/][\w\[/-]|[a-z][\w-]*[.#\[:][\w-]|(?:a|p|b|i|ul|ol|li|tr|td|th|h[1-6]|div|span|img|svg|nav|form|main|input|label|table|thead|tbody|button|select|option|header|footer|section|article|textarea|strong)(?:$|[ ,.;]))`)
)

// selectorAt reads the css=… or xpath=… that s begins with.
func selectorAt(s string) (text string, length int) {
	if !strings.Contains(s[:min(len(s), len("xpath="))], "=") {
		return "", 0
	}
	prefix := strings.ToLower(selectorPrefix.FindString(s[:min(len(s), len("xpath="))]))
	if prefix == "" {
		return "", 0
	}
	if inner, n := quotation(s[len(prefix):]); n > 0 {
		return prefix + inner, len(prefix) + n
	}
	end, closed := selectorEnd(s)
	if !closed {
		return "", 0
	}
	body := strings.TrimRight(s[len(prefix):end], ",; ")
	if !strings.HasSuffix(body, "/..") {
		body = strings.TrimSuffix(body, ".")
	}
	return prefix + body, len(prefix) + len(body)
}

// selectorEnd finds where the English resumes, and reports whether the brackets before it are closed.
func selectorEnd(s string) (int, bool) {
	depth := 0
	var inside rune
	for i, r := range s {
		switch {
		case inside != 0:
			if r == inside {
				inside = 0
			}
		case depth > 0 && (r == '"' || r == '\''):
			inside = r
		case r == '[' || r == '(':
			depth++
		case r == ']' || r == ')':
			depth--
		case depth <= 0 && isSpace(r) && !strings.ContainsAny(s[i-1:i], ">+~|"):
			if strings.ContainsAny(s[i-1:i], ",;.") || !selectorGoesOn.MatchString(s[i:]) {
				return i, depth == 0
			}
		}
	}
	return len(s), depth == 0
}
