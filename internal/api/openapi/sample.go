package openapi

import (
	"cmp"
	"encoding/json"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/brianvoe/gofakeit/v7"
	"github.com/getkin/kin-openapi/openapi3"

	"github.com/darn/darn/internal/api"
	"github.com/darn/darn/internal/plan"
)

const (
	// maxDepth ends the descent into a schema that contains itself.
	maxDepth = 6
	// longestText and mostItems keep a step readable.
	longestText, mostItems = 300, 10
	// wordLength is that of {unique.word}.
	wordLength = 10
)

// A sample is a JSON value whose strings are templates.

// remembered is a sample that is a variable in place of a whole JSON value, such as {product_id}. It is written
// without quotes.
type remembered string

// flat merges a schema's allOf, and the first choice of its oneOf or anyOf.
func flat(ref *openapi3.SchemaRef) *openapi3.Schema { return flatten(ref, 0) }

func flatten(ref *openapi3.SchemaRef, depth int) *openapi3.Schema {
	if ref == nil || ref.Value == nil || depth > maxDepth {
		return &openapi3.Schema{}
	}
	s := *ref.Value
	parts := slices.Clone(s.AllOf)
	choices := slices.DeleteFunc(slices.Concat(s.OneOf, s.AnyOf), func(c *openapi3.SchemaRef) bool { return c == nil || c.Value == nil || c.Value.Type.Is("null") })
	if len(choices) > 0 {
		parts = append(parts, choices[0])
	}
	// AnyOf is kept only for several real choices. It then marks the schema as one for which darn cannot make an
	// invalid value.
	if s.OneOf, s.AnyOf = nil, nil; len(choices) > 1 {
		s.AnyOf = choices
	}
	for _, ref := range parts {
		part := flatten(ref, depth+1)
		properties := openapi3.Schemas{}
		maps.Copy(properties, part.Properties)
		maps.Copy(properties, s.Properties)
		s.Properties, s.Required, s.AnyOf = properties, slices.Concat(s.Required, part.Required), slices.Concat(s.AnyOf, part.AnyOf)
		s.Type, s.Items, s.Format, s.Pattern = cmp.Or(s.Type, part.Type), cmp.Or(s.Items, part.Items), cmp.Or(s.Format, part.Format), cmp.Or(s.Pattern, part.Pattern)
		s.Min, s.Max, s.MinLength, s.MaxLength = cmp.Or(s.Min, part.Min), cmp.Or(s.Max, part.Max), max(s.MinLength, part.MinLength), cmp.Or(s.MaxLength, part.MaxLength)
		s.ExclusiveMin, s.ExclusiveMax = cmp.Or(s.ExclusiveMin, part.ExclusiveMin), cmp.Or(s.ExclusiveMax, part.ExclusiveMax)
		s.MinItems, s.MaxItems, s.MultipleOf = max(s.MinItems, part.MinItems), cmp.Or(s.MaxItems, part.MaxItems), cmp.Or(s.MultipleOf, part.MultipleOf)
		if len(s.Enum) == 0 {
			s.Enum = part.Enum
		}
	}
	return &s
}

func schemaOf(p *openapi3.Parameter) *openapi3.Schema {
	s := flat(p.Schema)
	// A parameter has either a schema or one media type.
	for _, media := range p.Content {
		if media != nil {
			s = flat(media.Schema)
		}
	}
	if p.Example != nil {
		s.Example = p.Example
	}
	return s
}

func kindOf(s *openapi3.Schema) string {
	for _, kind := range s.Type.Slice() {
		if kind != "null" {
			return kind
		}
	}
	switch {
	case len(s.Properties) > 0:
		return "object"
	case s.Items != nil:
		return "array"
	}
	return "string"
}

func isNumeric(s *openapi3.Schema) bool { return kindOf(s) == "integer" || kindOf(s) == "number" }

// literal turns a value from the description into a sample.
func literal(value any) any {
	switch value := value.(type) {
	case string:
		return plan.Escape(value)
	case []any:
		out := make([]any, len(value))
		for i, item := range value {
			out[i] = literal(item)
		}
		return out
	case map[string]any:
		out := map[string]any{}
		for name, item := range value {
			out[name] = literal(item)
		}
		return out
	}
	return value
}

// declaredValue returns a constant, example, default or enum value of the schema that the schema itself allows.
func declaredValue(s *openapi3.Schema) (any, bool) {
	for _, value := range slices.Concat([]any{s.Const, s.Example}, s.Examples, []any{s.Default}, s.Enum) {
		if value != nil && value != "" && s.VisitJSON(value, openapi3.VisitAsRequest()) == nil {
			return literal(value), true
		}
	}
	return nil, false
}

var (
	// identifying matches the names of members that may have to be unique, and so differ from run to run.
	identifying = regexp.MustCompile(`(?i)(?:name|title|slug|login|e-?mail)$`)
	// proseMember matches the names of members that take any text.
	proseMember = regexp.MustCompile(`(?i)^(?:name|title|description|body|text|summary|message|comment|note|notes|content)$`)
	formats     = map[string]string{
		"date": "2035-06-15", "date-time": "2035-06-15T10:30:00Z", "time": "10:30:00Z", "duration": "PT1H", "byte": "ZGFybg==",
		"uuid": "3f2b8c1e-7d4a-4e9b-8a65-0c1d2e3f4a5b", "ipv4": "192.0.2.1", "ipv6": "2001:db8::1",
		// A server may fetch the addresses that it is given, so use a domain that can never exist.
		"uri": "https://example.invalid/", "url": "https://example.invalid/", "hostname": "example.invalid",
	}
)

func (b *builder) unique(sort string) string {
	if b.made[sort]++; b.made[sort] > 1 {
		sort += "." + strconv.Itoa(b.made[sort])
	}
	return "{" + plan.UniquePrefix + sort + "}"
}

// sample makes a value that a schema allows.
func (b *builder) sample(name string, s *openapi3.Schema, depth int) any {
	free := kindOf(s) == "string" && s.Pattern == "" && len(s.Enum) == 0 && s.Const == nil && identifying.MatchString(name)
	if value, ok := declaredValue(s); ok && !free && (kindOf(s) != "object" || len(s.Properties) == 0) {
		return value
	}
	switch kindOf(s) {
	case "boolean":
		return true
	case "integer", "number":
		return jsonNumber(within(s, 1))
	case "array":
		items := []any{}
		for range min(max(s.MinItems, 1), mostItems) {
			if depth < maxDepth && (s.MaxItems == nil || *s.MaxItems > 0) {
				items = append(items, b.sample(name, flat(s.Items), depth+1))
			}
		}
		return items
	case "object":
		return b.object(s, depth)
	}
	return b.text(name, s)
}

func (b *builder) object(s *openapi3.Schema, depth int) map[string]any {
	object := map[string]any{}
	for _, name := range slices.Sorted(slices.Values(s.Required)) {
		member := flat(s.Properties[name])
		if _, done := object[name]; done || member.ReadOnly || depth >= maxDepth || b.work > mostWork {
			continue
		}
		b.work++
		if value, ok := b.reference(name); ok {
			object[name] = value
		} else {
			object[name] = b.sample(name, member, depth+1)
		}
	}
	return object
}

func (b *builder) text(name string, s *openapi3.Schema) string {
	least, most := int(min(s.MinLength, longestText)), int(min(*cmp.Or(s.MaxLength, new(uint64(longestText))), longestText))
	if pattern, err := regexp.Compile(s.Pattern); s.Pattern != "" && err == nil {
		if least <= wordLength && most >= wordLength && pattern.FindString("testqzxkwj") == "testqzxkwj" && pattern.MatchString("testabmnoy") {
			return b.unique("word")
		}
		faker := gofakeit.New(1)
		for range 200 {
			if text := faker.Regex(s.Pattern); len(text) >= least && len(text) <= most && pattern.MatchString(text) {
				return plan.Escape(text)
			}
		}
	}
	switch lower := strings.ToLower(name); {
	case formats[s.Format] != "":
		return formats[s.Format]
	case s.Format == "email" || strings.HasSuffix(lower, "email"):
		return b.unique("email")
	case strings.HasSuffix(lower, "url"):
		return formats["url"]
	case (s.Format == "password" || strings.Contains(lower, "password")) && least <= 16 && most >= 16:
		return "{" + plan.UniquePrefix + "password}"
	case most < wordLength:
		return strings.Repeat("x", most)
	}
	return b.unique("word") + strings.Repeat("x", max(least-wordLength, 0))
}

// bounds are the least and the greatest number that a schema allows, where it says.
func bounds(s *openapi3.Schema) (low, high *float64) {
	edge := func(limit *float64, exclusive openapi3.ExclusiveBound, direction float64) *float64 {
		if limit = cmp.Or(exclusive.Value, limit); limit == nil || math.Abs(*limit) >= 1<<53 {
			return nil // beyond that the library has rounded it
		}
		value, unit := *limit, step(s)
		if kindOf(s) == "integer" || s.MultipleOf != nil {
			value = direction * math.Ceil(direction*value/unit-1e-9) * unit
		}
		if (exclusive.Value != nil || exclusive.IsTrue()) && math.Abs(value-*limit) < 1e-9 {
			value += direction * unit
		}
		return &value
	}
	return edge(s.Min, s.ExclusiveMin, 1), edge(s.Max, s.ExclusiveMax, -1)
}

func step(s *openapi3.Schema) float64 {
	switch {
	case s.MultipleOf != nil && *s.MultipleOf > 0:
		return *s.MultipleOf
	case kindOf(s) == "number":
		return 0.01
	}
	return 1
}

// within is the allowed number nearest to the wanted one.
func within(s *openapi3.Schema, wanted float64) float64 {
	low, high := bounds(s)
	wanted = math.Ceil(wanted/step(s)-1e-9) * step(s)
	return max(min(wanted, *cmp.Or(high, &wanted)), *cmp.Or(low, new(math.Inf(-1))))
}

func jsonNumber(n float64) json.Number {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(n, 'f', 9, 64), 64) // it has just been written
	return json.Number(strconv.FormatFloat(rounded+0, 'f', -1, 64))
}

// written is a sample as JSON, spaced as a person would.
func written(value any) string {
	var parts []string
	switch value := value.(type) {
	case remembered:
		return string(value)
	case []any:
		for _, item := range value {
			parts = append(parts, written(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			parts = append(parts, api.Encode(plan.Escape(name))+": "+written(value[name]))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	// A spec would read this as the start of a comment.
	return strings.ReplaceAll(api.Encode(value), "<!--", `\u003c!--`)
}

// plain is a sample as the text of a parameter or field.
func plain(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	return written(value)
}
