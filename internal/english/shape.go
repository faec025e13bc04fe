package english

import (
	"regexp"
	"strings"
	"sync"
)

// A shape is a pattern for a step that has a fixed wording and names no element.
//
//	(set|change) [the] cookie <name> to <value…>
//
// (a|b) is a choice and [a|b] an optional one. <name> matches one token, and <value…> one or
// more, as few as possible.
type shape func() *regexp.Regexp

var shapePart = regexp.MustCompile(`<\w+…?>|[()\[\]|]|[^\s()\[\]|]+`)

func newShape(wording string) shape {
	return sync.OnceValue(func() *regexp.Regexp {
		var pattern strings.Builder
		for _, part := range shapePart.FindAllString(wording, -1) {
			name, several := strings.CutSuffix(strings.Trim(part, "<>"), "…")
			switch mark, isMark := map[string]string{"(": "(?:", ")": ")", "[": "(?:", "]": ")?", "|": "|"}[part]; {
			case isMark:
				pattern.WriteString(mark)
			case part[0] == '<':
				pattern.WriteString("(?P<" + name + ">" + pick(several, `(?:\S+ )+?`, `\S+ `) + ")")
			default:
				pattern.WriteString(regexp.QuoteMeta(part) + " ")
			}
		}
		return regexp.MustCompile("^(?:" + pattern.String() + ")$")
	})
}

// slots holds the words that a shape's slots took, by name.
type slots map[string]words

// fit reads words as a shape.
func (s shape) fit(ts words) (slots, bool) {
	var line strings.Builder
	for _, t := range ts {
		// A quotation or a piece of JSON is written as ", so that it is one token and matches no word of the shape.
		line.WriteString(pick(t.word == "" || strings.ContainsFunc(t.word, isSpace), `"`, t.word) + " ")
	}
	text := line.String()
	m := s().FindStringSubmatchIndex(text)
	if m == nil {
		return nil, false
	}
	found := slots{}
	for i, name := range s().SubexpNames() {
		if name != "" && m[2*i] >= 0 {
			found[name] = ts[strings.Count(text[:m[2*i]], " "):strings.Count(text[:m[2*i+1]], " ")]
		}
	}
	return found, true
}
