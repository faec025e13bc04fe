package steps

import (
	"regexp"
	"strings"
)

var (
	optionalPart = regexp.MustCompile(`\[[^\]]*\]`)
	negatedPart  = regexp.MustCompile(`<([^|>]*)\|([^>]*)>`)
	slot         = regexp.MustCompile(`\{\w+\}`)
)

// Fill expands the Sentence, Phrase or Claim of a catalogue entry. {name} is replaced by parts["name"], text in
// [brackets] is left out if a part in it is empty, and <is|is not> gives the plain and the negated wording. The parts
// are inserted as they are, and not expanded again.
//
//	Fill("type {value}[ into {target}]", false, {"value": `"Ann"`})  →  type "Ann"
func Fill(sentence string, negated bool, parts map[string]string) string {
	part := func(name string) string { return parts[strings.Trim(name, "{}")] }
	sentence = negatedPart.ReplaceAllString(sentence, Pair{"$1", "$2"}.Pick(negated))
	sentence = optionalPart.ReplaceAllStringFunc(sentence, func(optional string) string {
		for _, name := range slot.FindAllString(optional, -1) {
			if part(name) == "" {
				return ""
			}
		}
		return strings.Trim(optional, "[]")
	})
	return slot.ReplaceAllStringFunc(sentence, part)
}
