package openapi

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/darn/darn/internal/plan"
)

// style is how an array or object is spelled outside a JSON body.
type style struct {
	// name is OpenAPI's, or a Swagger 2.0 collectionFormat, or one of the two below.
	name    string
	explode bool
}

const (
	// asJSONText is for a parameter that is described by a JSON media type.
	asJSONText = "json"
	// asParts is for a form's member with no style: an array repeats its name, and an object is JSON.
	asParts = "parts"
	// formatKey carries a collectionFormat through the conversion to OpenAPI 3, which keeps only some.
	formatKey = "x-darn-collection-format"
)

var delimiters = map[string]string{openapi3.SerializationSpaceDelimited: " ", openapi3.SerializationPipeDelimited: "|", "ssv": " ", "tsv": "\t", "pipes": "|"}

// keepFormats marks each array parameter of a Swagger 2.0 document with its format, which is csv unless given.
func keepFormats(document map[string]any) {
	all := slices.Collect(maps.Values(members(document["parameters"])))
	for _, item := range members(document["paths"]) {
		for _, holder := range append(slices.Collect(maps.Values(members(item))), item) {
			parameters, _ := members(holder)["parameters"].([]any)
			all = append(all, parameters...)
		}
	}
	for _, one := range all {
		if p := members(one); p["type"] == "array" {
			format, _ := p["collectionFormat"].(string)
			p[formatKey] = cmp.Or(format, "csv")
		}
	}
}

func keptFormat(extensions map[string]any) (style, bool) {
	format, ok := extensions[formatKey].(string)
	return style{format, format == "multi"}, ok
}

func (o *Operation) styleOf(in, name string) style {
	if in == inBody {
		return o.memberStyle(name)
	}
	p := o.parameter(in, name)
	if p == nil {
		return style{}
	}
	if kept, ok := keptFormat(p.Extensions); ok {
		return kept
	}
	if slices.ContainsFunc(slices.Collect(maps.Keys(p.Content)), isJSON) {
		return style{name: asJSONText}
	}
	method, err := p.SerializationMethod()
	if err != nil {
		return style{}
	}
	return style{method.Style, method.Explode}
}

func (o *Operation) memberStyle(name string) style {
	if kept, ok := keptFormat(flat(o.body.Properties[name]).Extensions); ok {
		return kept
	}
	encoding := o.encodings[name]
	switch {
	case encoding == nil:
	case encoding.Style != "" || encoding.Explode != nil:
		method := encoding.SerializationMethod()
		return style{method.Style, method.Explode}
	case isJSON(encoding.ContentType):
		return style{name: asJSONText}
	}
	return style{asParts, true}
}

// spreads reports whether an object's members are sent as separate parameters, so that its own name is never sent.
func (s style) spreads() bool { return s.explode && s.name == openapi3.SerializationForm }

// pairs spells a value as names and values, for a query, a form or cookies.
func (s style) pairs(name string, value any) (all []plan.Field) {
	object, isObject := value.(map[string]any)
	items, isArray := value.([]any)
	switch deep := s.name == openapi3.SerializationDeepObject; {
	case isObject && (deep || s.spreads()):
		for _, key := range slices.Sorted(maps.Keys(object)) {
			all = append(all, s.pairs(map[bool]string{true: name + "[" + key + "]", false: key}[deep], object[key])...)
		}
	case isArray && (deep || s.explode):
		for _, item := range items {
			all = append(all, plan.Field{Name: plan.Escape(name), Value: plain(item)})
		}
	default:
		all = append(all, plan.Field{Name: plan.Escape(name), Value: s.text(value)})
	}
	return all
}

// text spells a value as one text, as a header takes it.
func (s style) text(value any) string {
	return strings.Join(s.pieces(value, func(text string) string { return text }), cmp.Or(delimiters[s.name], ","))
}

// pieces lists the escaped texts that a delimiter joins.
func (s style) pieces(value any, escape func(string) string) (all []string) {
	object, isObject := value.(map[string]any)
	items, isArray := value.([]any)
	switch {
	case s.name == asJSONText:
		return []string{escape(written(value))}
	case s.name == asParts || !isObject && !isArray:
		return []string{escape(plain(value))}
	}
	for _, item := range items {
		all = append(all, escape(plain(item)))
	}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if all = append(all, escape(plan.Escape(key))); s.explode {
			all[len(all)-1] += "=" + escape(plain(object[key]))
		} else {
			all = append(all, escape(plain(object[key])))
		}
	}
	return all
}

// segment spells a value as a part of a path.
func (s style) segment(name string, value any) string {
	lead, between := "", cmp.Or(url.PathEscape(delimiters[s.name]), ",")
	switch _, isObject := value.(map[string]any); {
	case s.name == openapi3.SerializationLabel:
		lead = "."
	case s.name == openapi3.SerializationMatrix && isObject && s.explode:
		lead = ";"
	case s.name == openapi3.SerializationMatrix:
		lead = ";" + url.PathEscape(name) + "="
	}
	if s.explode && lead != "" {
		between = lead
	}
	return lead + strings.Join(s.pieces(value, func(text string) string { return escapeLiterals(text, url.PathEscape) }), between)
}

// escapeLiterals escapes a template's own text, and leaves its references to be filled in.
func escapeLiterals(template string, escape func(string) string) string {
	var out strings.Builder
	for _, part := range plan.Parts(template) {
		out.WriteString([]string{plan.Literal: escape(part.Text), plan.Variable: "{" + part.Text + "}", plan.Secret: "${" + part.Text + "}"}[part.Kind])
	}
	return out.String()
}

// cookieEscapes encodes what would end a cookie's value.
var cookieEscapes = strings.NewReplacer(";", "%3B", " ", "%20", `"`, "%22", `\`, "%5C", "\t", "%09", "\n", "%0A", "\r", "%0D", "{", "%7B", "}", "%7D")

// cookieText joins cookies into the value of a Cookie header.
func cookieText(cookies []plan.Field) string {
	pairs := make([]string, len(cookies))
	for i, cookie := range cookies {
		pairs[i] = cookie.Name + "=" + escapeLiterals(cookie.Value, cookieEscapes.Replace)
	}
	return strings.Join(pairs, "; ")
}
