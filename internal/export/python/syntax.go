package python

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// lineWidth is where the common formatters wrap.
const lineWidth = 88

// escape makes text safe between the given quotes.
func escape(text string, quote rune) string {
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
		return `'` + escape(text, '\'') + `'`
	}
	return `"` + escape(text, '"') + `"`
}

// docstring returns prose as a docstring of one line.
func docstring(prose string) string {
	prose = strings.Join(strings.Fields(prose), " ")
	if !strings.HasSuffix(prose, ".") && !strings.HasSuffix(prose, "?") && !strings.HasSuffix(prose, "!") {
		prose += "."
	}
	body := escape(prose, 0)
	if strings.Contains(body, `"""`) || strings.HasPrefix(body, `"`) {
		body = escape(prose, '"')
	}
	if strings.Contains(body, `\`) && !strings.ContainsFunc(prose, func(r rune) bool { return r == '"' || !unicode.IsPrint(r) }) {
		return `r"""` + prose + `"""`
	}
	return `"""` + body + `"""`
}

// wrap lays out head(args)tail at an indentation, one argument a line if it is too long.
func wrap(indent int, head string, args []string, tail string) []string {
	line := head + "(" + strings.Join(args, ", ") + ")" + tail
	if len(args) == 0 || indent*4+columns(line) <= lineWidth {
		return []string{line}
	}
	lines := []string{head + "("}
	for _, arg := range args {
		lines = append(lines, "    "+arg+",")
	}
	return append(lines, ")"+tail)
}

func columns(line string) int {
	n := 0
	for _, r := range line {
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			n++
		}
		n++
	}
	return n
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

func className(name, suffix string) string {
	var out strings.Builder
	for word := range strings.SplitSeq(name, "_") {
		if runes := []rune(word); len(runes) > 0 {
			out.WriteString(string(unicode.ToUpper(runes[0])) + string(runes[1:]))
		}
	}
	return out.String() + suffix
}

// ConstantName is the name of an element's locator in its class.
func ConstantName(name string) string {
	if upper := strings.ToUpper(name); upper != name {
		return upper
	}
	// A script with no capitals would give the constant its accessor's name.
	return name + "_LOCATOR"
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
	var plain, foreign, own []string
	standard := ""
	for _, module := range slices.SortedFunc(maps.Keys(i), naturally) {
		names := slices.Sorted(slices.Values(i[module]))
		if names[0] == "" {
			if names = names[1:]; module == "unittest" {
				standard = "import unittest\n\n"
			} else {
				plain = append(plain, "import "+module)
			}
		}
		if len(names) == 0 {
			continue
		}
		lines := []string{"from " + module + " import " + strings.Join(names, ", ")}
		if columns(lines[0]) > lineWidth {
			lines = wrap(lineWidth, "from "+module+" import ", names, "")
		}
		if strings.HasPrefix(module, "pages.") || strings.HasPrefix(module, "support.") {
			own = append(own, lines...)
		} else {
			foreign = append(foreign, lines...)
		}
	}
	return standard + strings.TrimSpace(block(0, append(plain, foreign...))+"\n\n"+block(0, own))
}

// naturally orders page_2 before page_10.
func naturally(a, b string) int {
	pad := func(digits string) string { return strings.Repeat("0", max(20-len(digits), 0)) + digits }
	return strings.Compare(number.ReplaceAllStringFunc(a, pad), number.ReplaceAllStringFunc(b, pad))
}
