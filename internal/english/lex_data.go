package english

import (
	"encoding/json"
	"regexp"
	"strings"

	"github.com/darn/darn/internal/plan"
)

var (
	jsonStart = regexp.MustCompile(`^(?:\{\s*["“'}]|\{\s*\w+\s*:|\[)`)
	pathStart = regexp.MustCompile(`^\$(?:\[|\.[\pL_*.{])`)
	curly     = strings.NewReplacer("“", `"`, "”", `"`)
)

// dataAt returns the length of the JSON or JSONPath that s begins with, or 0. It becomes one token, whatever spaces
// and quotation marks it holds.
func dataAt(s string) int {
	isPath := s[0] == '$' && pathStart.MatchString(s)
	if !isPath && (s[0] != '{' && s[0] != '[' || !jsonStart.MatchString(s)) {
		return 0
	}
	depth := 0
	quoting := quoteState{singleQuotes: isPath}
	for i, r := range s {
		switch {
		case quoting.absorbs(r):
		case r == '[' || r == '{' || r == '(':
			depth++
		case r == ']' || r == '}' || r == ')':
			if depth--; depth == 0 && !isPath {
				return jsonEnd(s, i+1)
			}
		case depth <= 0 && isSpace(r):
			return len(strings.TrimRight(s[:i], ".,;:"))
		}
	}
	if isPath && depth == 0 {
		return len(strings.TrimRight(s, ".,;:"))
	}
	return 0
}

// jsonEnd returns end if s[:end] looks like JSON, and otherwise 0. A square bracket may also begin a Markdown link,
// or a name such as "[draft] Notes".
func jsonEnd(s string, end int) int {
	if s[0] == '[' && !strings.Contains(s[:end], `"`) && !validJSON(s[:end]) || !endsQuotation.MatchString(s[end:]) {
		return 0
	}
	return end
}

// quoteState follows the strings inside JSON or a JSONPath.
type quoteState struct {
	singleQuotes, escaped bool
	closer                rune
}

// absorbs reports whether a character is part of a string.
func (q *quoteState) absorbs(r rune) bool {
	switch {
	case q.escaped:
		q.escaped = false
	case q.closer != 0:
		if q.escaped = r == '\\'; r == q.closer {
			q.closer = 0
		}
	case r == '"' || r == '\'' && q.singleQuotes:
		q.closer = r
	case r == '“':
		q.closer = '”'
	default:
		return false
	}
	return true
}

// validJSON reports whether a template is JSON whatever its values are.
func validJSON(template string) bool {
	return json.Valid([]byte(plan.Expand(template, func(plan.Part) string { return "1" })))
}

// jsonIn reads a token as a JSON object or array. reason is set if it starts like one but is not valid.
func jsonIn(t token) (text string, ok bool, reason string) {
	if !jsonStart.MatchString(t.text) {
		return "", false, ""
	}
	for _, text := range []string{t.text, curly.Replace(t.text)} {
		if validJSON(text) {
			return text, true, ""
		}
	}
	err := json.Unmarshal([]byte(plan.Expand(t.text, func(plan.Part) string { return "1" })), new(any))
	return "", false, "the JSON is not valid (" + err.Error() + `); to send it all the same, write with the text "…" as "application/json"`
}
