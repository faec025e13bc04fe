package plan

import (
	"regexp"
	"strings"
)

// PartKind tells the pieces of a template apart.
type PartKind int

// The pieces of a template.
const (
	Literal  PartKind = iota
	Variable          // {name}
	Secret            // ${NAME}
)

// Part is literal text, or the name of a variable or secret.
type Part struct {
	Kind PartKind
	Text string
}

// UniquePrefix starts the variables that are made afresh for each run of a
// scenario: {unique.email}. A further suffix, as in {unique.email.2}, gives
// another value of the same sort.
const UniquePrefix = "unique."

// UniqueSorts are the words that may follow UniquePrefix.
var UniqueSorts = []string{"email", "username", "password", "name", "first_name", "last_name", "phone", "number", "word"}

const namePattern = `[\pL_][\pL\pN_.-]*`

var (
	placeholder = regexp.MustCompile(`\{\{(` + namePattern + `)\}\}|\$\{([A-Za-z_][A-Za-z0-9_]*)\}|\{(` + namePattern + `)\}`)
	braced      = regexp.MustCompile(`\{` + namePattern + `\}`)
)

// Parts splits a template. {{name}} is the literal text {name}, and braces
// around anything but a name, as in JSON, are literal too.
func Parts(template string) []Part {
	if template != "" && !strings.Contains(template, "{") {
		return []Part{{Literal, template}}
	}
	var parts []Part
	literal := func(text string) {
		if last := len(parts) - 1; last >= 0 && parts[last].Kind == Literal {
			parts[last].Text += text
		} else if text != "" {
			parts = append(parts, Part{Literal, text})
		}
	}
	at := 0
	for _, m := range placeholder.FindAllStringSubmatchIndex(template, -1) {
		literal(template[at:m[0]])
		switch {
		case m[2] >= 0:
			literal(template[m[0]+1 : m[1]-1])
		case m[4] >= 0:
			parts = append(parts, Part{Secret, template[m[4]:m[5]]})
		default:
			parts = append(parts, Part{Variable, template[m[6]:m[7]]})
		}
		at = m[1]
	}
	literal(template[at:])
	return parts
}

// Escape returns the template that stands for exactly this text.
func Escape(text string) string {
	if !strings.Contains(text, "{") {
		return text
	}
	return braced.ReplaceAllString(text, "{$0}")
}

// Expand fills in a template. What value returns is never expanded again.
func Expand(template string, value func(Part) string) string {
	if !strings.Contains(template, "{") {
		return template
	}
	var out strings.Builder
	for _, part := range Parts(template) {
		if part.Kind == Literal {
			out.WriteString(part.Text)
		} else {
			out.WriteString(value(part))
		}
	}
	return out.String()
}

// Templates lists every template that the tester wrote in an action.
func (a Action) Templates() []string {
	all := []string{a.Value}
	collect := func(template string) string {
		all = append(all, template)
		return template
	}
	for _, target := range []*Target{a.Target, a.To} {
		if target != nil {
			target.Map(collect)
		}
	}
	a.API.Map(collect)
	mapInner(a, collect)
	if a.If != nil {
		a.If.Target.Map(collect)
	}
	for _, field := range a.Emissions {
		all = append(all, field.Selector, field.Attribute, field.Value)
	}
	return all
}
