package api

import (
	"encoding/json"
	"net/url"
	"regexp"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// Values fill in templates, each escaped for the place that it goes into.
type Values struct {
	// Lookup gives the text of a variable or secret.
	Lookup func(plan.Part) string
	// Captured holds what was remembered from responses, by variable.
	Captured map[string]any
}

// Text fills in a template as it is.
func (v Values) Text(template string) string { return plan.Expand(template, v.Lookup) }

// Pattern fills in a regular expression, in which a value stands for itself.
func (v Values) Pattern(template string) string {
	return plan.Expand(template, func(part plan.Part) string { return regexp.QuoteMeta(v.Lookup(part)) })
}

// Auth fills in a credential, and keeps nil.
func (v Values) Auth(auth *plan.Auth) *plan.Auth {
	if auth == nil {
		return nil
	}
	return &plan.Auth{Kind: auth.Kind, Name: v.Text(auth.Name), Secret: v.Text(auth.Secret)}
}

func (v Values) fields(fields []plan.Field) []plan.Field {
	if len(fields) == 0 {
		return nil
	}
	out := make([]plan.Field, len(fields))
	for i, field := range fields {
		out[i] = plan.Field{Name: v.Text(field.Name), Value: v.Text(field.Value)}
	}
	return out
}

// fill expands a template. value is given the text so far, so that it can escape each part for its context.
func (v Values) fill(template string, value func(before string, part plan.Part) string) string {
	if !strings.Contains(template, "{") {
		return template
	}
	var out strings.Builder
	for _, part := range plan.Parts(template) {
		if part.Kind == plan.Literal {
			out.WriteString(part.Text)
		} else {
			out.WriteString(value(out.String(), part))
		}
	}
	return out.String()
}

// URL fills in an address.
func (v Values) URL(template string) string {
	return v.fill(template, func(before string, part plan.Part) string {
		value := v.Lookup(part)
		_, rest, absolute := strings.Cut(before, "://")
		switch {
		case before == "":
			return value
		case strings.Contains(before, "?"):
			return url.QueryEscape(value)
		case absolute && !strings.Contains(rest, "/") && !strings.ContainsAny(value, "/@?#"):
			return value // a host or port
		case value == "." || value == "..":
			return strings.Repeat("%2E", len(value))
		}
		return url.PathEscape(value)
	})
}

// fromServer reports whether a response chose the host of an address.
func (v Values) fromServer(template string) bool {
	before := ""
	for _, part := range plan.Parts(template) {
		if _, ok := v.Captured[part.Text]; ok && part.Kind == plan.Variable && strings.Count(before, "/") < 3 {
			return true
		}
		before += part.Text
	}
	return false
}

// openQuote returns the quotation mark of the string that text ends in, or 0.
func openQuote(text, marks string) byte {
	var open byte
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case open != 0 && c == '\\':
			i++
		case c == open:
			open = 0
		case open == 0 && strings.IndexByte(marks, c) >= 0:
			open = c
		}
	}
	return open
}

// JSON fills in JSON text.
func (v Values) JSON(template string) string {
	return v.fill(template, func(before string, part plan.Part) string {
		if openQuote(before, `"`) != 0 {
			return inString(v.Lookup(part))
		}
		return v.whole(part)
	})
}

// Path fills in a JSONPath.
func (v Values) Path(template string) string {
	return v.fill(template, func(before string, part plan.Part) string {
		switch value := v.Lookup(part); {
		case openQuote(before, `"'`) == '"':
			return inString(value)
		case openQuote(before, `"'`) == '\'':
			return strings.NewReplacer(`\"`, `"`, `'`, `\'`, `\\`, `\\`).Replace(inString(value))
		case strings.HasSuffix(before, ".") && memberName().MatchString(value):
			return value
		}
		return v.whole(part)
	})
}

func inString(text string) string {
	quoted := Encode(text)
	return quoted[1 : len(quoted)-1]
}

// whole writes a part as a complete JSON value. A remembered value keeps its type, and text that is a number,
// boolean or null is not quoted.
func (v Values) whole(part plan.Part) string {
	text := v.Lookup(part)
	if value, ok := v.Captured[part.Text]; ok && part.Kind == plan.Variable && TextOf(value) == text {
		return Encode(value)
	}
	if text != "" && !strings.ContainsAny(text, "{[\" \t\r\n") && json.Valid([]byte(text)) {
		return text
	}
	return Encode(text)
}

// Secrets lists the credentials that an action would send, in each form that they travel in.
func (v Values) Secrets(action plan.Action) []string {
	var all []string
	for _, template := range action.Credentials() {
		text := v.Text(template)
		all = append(all, text, plan.WithoutScheme(text))
		if unescaped := ""; json.Unmarshal([]byte(`"`+text+`"`), &unescaped) == nil {
			all = append(all, unescaped)
		}
	}
	auth := action.API.Auth
	if action.API.Request != nil {
		auth = action.API.Request.Auth
	}
	if auth != nil && auth.Kind == plan.Basic {
		all = append(all, basic(v.Text(auth.Name), v.Text(auth.Secret)))
	}
	return all
}
