package robot

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// maxValue bounds a value, which variables that repeat each other can make huge.
const maxValue = 64 << 10

var (
	special = regexp.MustCompile(`\\(?:x[[:xdigit:]]{2}|u[[:xdigit:]]{4}|U[[:xdigit:]]{8}|(?s:.)|$)|[$%@&]\{[^{}]*\}|\$\{`)
	envName = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	numeral = regexp.MustCompile(`^-?\d+(?:\.\d+)?$`)

	builtIn = map[string]string{"empty": "", "space": " ", "true": "True", "false": "False", "none": "None", "/": string(filepath.Separator), `\n`: "\n"}
	escapes = map[string]string{"n": "\n", "t": "\t", "r": "\r"}
)

// template turns a cell into a template: escapes are undone, variables are filled
// in, and %{NAME} becomes the secret ${NAME}.
func (r *reader) template(cell string) string {
	var out, literal strings.Builder
	flush := func() {
		out.WriteString(plan.Escape(literal.String()))
		literal.Reset()
	}
	at := 0
	for _, m := range special.FindAllStringIndex(cell, -1) {
		literal.WriteString(cell[at:m[0]])
		token := cell[m[0]:m[1]]
		if at = m[1]; token[0] == '\\' {
			literal.WriteString(unescape(token[1:]))
			continue
		}
		for _, part := range plan.Parts(r.variable(token)) {
			if part.Kind == plan.Literal {
				literal.WriteString(part.Text)
				continue
			}
			flush()
			out.WriteString(map[plan.PartKind]string{plan.Secret: "$"}[part.Kind] + "{" + part.Text + "}")
		}
		if out.Len()+literal.Len() > maxValue {
			r.fault("", "a value is longer than the limit of %d KB", maxValue>>10)
			return ""
		}
	}
	literal.WriteString(cell[at:])
	flush()
	return out.String()
}

func unescape(code string) string {
	if len(code) > 2 && strings.IndexByte("xuU", code[0]) >= 0 {
		n, _ := strconv.ParseInt(code[1:], 16, 32) // past the range, it is the replacement character
		return string(rune(n))
	}
	if text, ok := escapes[code]; ok {
		return text
	}
	return code
}

func (r *reader) variable(token string) string {
	if token == "${" || token[0] == '@' || token[0] == '&' {
		r.fault(`Only plain ${NAME} and %{NAME} are read. Write \$ for the character itself.`, "lists, dictionaries, expressions and nested variables are not supported")
		return ""
	}
	name := token[2 : len(token)-1]
	if token[0] == '%' {
		name, fallback, hasDefault := strings.Cut(name, "=")
		if !envName.MatchString(name) {
			r.fault("", "%q cannot name an environment variable", name)
		}
		if hasDefault {
			r.spec.Settings.Defaults[name] = fallback
		}
		return "${" + name + "}"
	}
	key := normal(name)
	if value, ok := r.arguments[key]; ok {
		return value
	}
	if key == "baseurl" && !r.defining(key) {
		return r.baseURL
	}
	if _, defined := r.variables[key]; defined {
		return r.define(key)
	}
	if key == "curdir" {
		dir, _ := filepath.Abs(filepath.Dir(r.at.file)) // without a working folder, no file could have been read
		return plan.Escape(dir)
	}
	if value, ok := builtIn[key]; ok || numeral.MatchString(name) {
		return value + numeral.FindString(name)
	}
	r.fault("Define it under *** Variables ***, or write %{NAME} for one from the environment or .env.", "the variable %s is not defined", token)
	return ""
}

func (r *reader) defining(key string) bool { return slices.Contains(r.pending, key) }

// define works out a variable of the Variables table, once.
func (r *reader) define(key string) string {
	if value, ok := r.values[key]; ok {
		return value
	}
	definition := r.variables[key]
	if r.defining(key) {
		r.fault("", "the variable %s is defined by itself", definition.cells[0])
		return ""
	}
	at, arguments := r.at, r.arguments
	r.at, r.arguments, r.pending = definition, nil, append(r.pending, key)
	cells, separator := definition.cells[1:], " "
	if len(cells) > 0 && strings.HasPrefix(cells[0], "SEPARATOR=") {
		cells, separator = cells[1:], strings.TrimPrefix(cells[0], "SEPARATOR=")
	}
	r.values[key] = r.template(strings.Join(cells, separator))
	r.at, r.arguments, r.pending = at, arguments, r.pending[:len(r.pending)-1]
	return r.values[key]
}

// text expands a template that must be known before the run, such as a rule's name. A secret or
// run-time variable in it is an error.
func (r *reader) text(template string) string {
	return plan.Expand(template, func(part plan.Part) string {
		r.fault("", "%s has no value until the run, so it cannot be used here", part.Text)
		return ""
	})
}

func (r *reader) number(template string, most int) int {
	text := r.text(template)
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || n < 0 || n > most {
		r.fault("", "%s is not a whole number from 0 to %d", fmt.Sprintf("%q", text), most)
		return 0
	}
	return n
}
