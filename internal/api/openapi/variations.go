package openapi

import (
	"regexp"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
)

// variation changes one input of a valid request.
type variation struct {
	// words complete "when price is…".
	words string
	// value is nil to leave the input out.
	value   any
	allowed bool
}

// variationsOf lists the values of an input that the description clearly allows or forbids.
func variationsOf(in input) []variation {
	s := in.schema
	if len(s.AnyOf) > 0 || in.in == "path" {
		return nil
	}
	var all []variation
	if in.required {
		all = append(all, variation{words: "missing"})
	}
	if value := unlisted(s); value != nil {
		return append(all, variation{words: "not one of its choices", value: value})
	}
	if low, high := bounds(s); isNumeric(s) {
		if low != nil {
			all = append(all, variation{"below its minimum", jsonNumber(*low - step(s)), false}, variation{"at its minimum", jsonNumber(*low), true})
		}
		if high != nil {
			all = append(all, variation{"above its maximum", jsonNumber(*high + step(s)), false}, variation{"at its maximum", jsonNumber(*high), true})
		}
	}
	if isFreeText(s) && s.MinLength > 0 && s.MinLength <= longestText && (in.in == inBody || s.MinLength > 1) {
		all = append(all, variation{"too short", strings.Repeat("x", int(s.MinLength)-1), false})
	}
	if isFreeText(s) && s.MaxLength != nil && *s.MaxLength <= longestText {
		most := int(*s.MaxLength)
		all = append(all, variation{"too long", padded(most + 1), false}, variation{"as long as it may be", padded(most), true})
	}
	if value := outsidePattern(s); value != nil {
		all = append(all, variation{words: "not of its pattern", value: value})
	}
	if kindOf(s) == "array" && s.MinItems > 0 && in.in == inBody {
		all = append(all, variation{words: "empty", value: []any{}})
	}
	return all
}

// padded is a text of a given length, which differs from run to run if it has room to.
func padded(length int) string {
	if length < wordLength {
		return strings.Repeat("x", length)
	}
	return "{unique.word.long}" + strings.Repeat("x", length-wordLength)
}

// unlisted is a value outside an enum, or nil if there is none.
func unlisted(s *openapi3.Schema) any {
	switch {
	case len(s.Enum) == 0:
		return nil
	case isNumeric(s):
		return jsonNumber(987654321)
	case kindOf(s) == "string" && !slices.Contains(s.Enum, any("no-such-choice")):
		return "no-such-choice"
	}
	return nil
}

func outsidePattern(s *openapi3.Schema) any {
	pattern, err := regexp.Compile(s.Pattern)
	for _, text := range []string{"not valid!", "0"} {
		if err == nil && !pattern.MatchString(text) {
			return text
		}
	}
	return nil
}

// mistyped is a value that no lenient server could convert to the schema's type.
func mistyped(s *openapi3.Schema) any {
	if kindOf(s) == "string" {
		return map[string]any{"not": "a string"}
	}
	return "not " + map[bool]string{true: "an ", false: "a "}[strings.ContainsAny(kindOf(s)[:1], "aio")] + kindOf(s)
}

// unknownKey makes a key that no resource has.
func (b *builder) unknownKey(s *openapi3.Schema) any {
	if isNumeric(s) {
		return jsonNumber(within(s, 2147483647))
	}
	return b.text("key", s)
}
