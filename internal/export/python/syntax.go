package python

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// Escape makes text safe between the given quotes.
func Escape(text string, quote rune) string {
	var out strings.Builder
	for _, r := range text {
		switch at := strings.IndexRune("\n\r\t", r); {
		case r == '\\' || r == quote:
			out.WriteString(`\` + string(r))
		case at >= 0:
			out.WriteString(`\` + "nrt"[at:at+1])
		case unicode.IsPrint(r):
			out.WriteRune(r)
		case r > 0xffff:
			fmt.Fprintf(&out, `\U%08x`, r)
		default:
			fmt.Fprintf(&out, `\u%04x`, r)
		}
	}
	return out.String()
}

// quote returns a string literal, in the quotes that need fewer escapes.
func quote(text string) string {
	if strings.Count(text, `"`) > strings.Count(text, `'`) {
		return `'` + Escape(text, '\'') + `'`
	}
	return `"` + Escape(text, '"') + `"`
}

// docstring returns prose as a docstring of one line.
func docstring(prose string) string {
	prose = strings.Join(strings.Fields(prose), " ")
	if !strings.HasSuffix(prose, ".") && !strings.HasSuffix(prose, "?") && !strings.HasSuffix(prose, "!") {
		prose += "."
	}
	body := Escape(prose, 0)
	if strings.Contains(body, `"""`) || strings.HasPrefix(body, `"`) {
		body = Escape(prose, '"')
	}
	if strings.Contains(body, `\`) && !strings.ContainsFunc(prose, func(r rune) bool { return r == '"' || !unicode.IsPrint(r) }) {
		return `r"""` + prose + `"""`
	}
	return `"""` + body + `"""`
}

// call writes head(args). Format wraps it later, if it is long.
func call(head string, args ...string) string { return head + "(" + strings.Join(args, ", ") + ")" }

// listed writes items between brackets, one a line.
func listed(head string, items []string, tail string) []string {
	lines := []string{head}
	for _, item := range items {
		lines = append(lines, "    "+item+",")
	}
	return append(lines, tail)
}

func indented(lines []string) []string {
	out := make([]string, len(lines))
	for i, line := range lines {
		if line != "" {
			out[i] = "    " + line
		}
	}
	return out
}

// block joins lines at an indentation, for a template.
func block(indent int, lines []string) string {
	for range indent {
		lines = indented(lines)
	}
	return strings.Join(lines, "\n")
}

// imports are the names that a module takes from others. An empty name imports the module.
type imports map[string][]string

func (i imports) add(module, name string) string {
	if !slices.Contains(i[module], name) {
		i[module] = append(i[module], name)
	}
	return name
}

// String lists the imports as isort would.
func (i imports) String() string {
	// Each of the three sections has its plain imports, and then those with from.
	var plain, from [3][]string
	for _, module := range slices.SortedFunc(maps.Keys(i), naturally) {
		section := 1
		switch top, _, _ := strings.Cut(module, "."); top {
		case "collections", "unittest":
			section = 0
		case flowsModule, "pages", "support":
			section = 2
		}
		names := slices.Sorted(slices.Values(i[module]))
		if names[0] == "" {
			names, plain[section] = names[1:], append(plain[section], "import "+module)
		}
		if line := "from " + module + " import " + strings.Join(names, ", "); columns(line) > lineWidth && len(names) > 0 {
			from[section] = append(from[section], listed("from "+module+" import (", names, ")")...)
		} else if len(names) > 0 {
			from[section] = append(from[section], line)
		}
	}
	var sections []string
	for section := range plain {
		if lines := append(plain[section], from[section]...); lines != nil {
			sections = append(sections, block(0, lines))
		}
	}
	return strings.Join(sections, "\n\n")
}

// naturally orders page_2 before page_10.
func naturally(a, b string) int {
	pad := func(digits string) string { return strings.Repeat("0", max(20-len(digits), 0)) + digits }
	return strings.Compare(number.ReplaceAllStringFunc(a, pad), number.ReplaceAllStringFunc(b, pad))
}
