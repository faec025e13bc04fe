package robot

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/darn/darn/internal/export/model"
)

const (
	separator = "    "
	// lineWidth is where Robocop wraps.
	lineWidth = 120
)

// row joins cells.
func row(cells ...string) string { return strings.Join(cells, separator) }

// rows writes a line of a test or keyword. If it is too long, each argument gets a line.
func rows(cells ...string) []string {
	if len(separator)+utf8.RuneCountInString(row(cells...)) < lineWidth {
		return []string{row(cells...)}
	}
	head := 1
	if strings.HasSuffix(cells[0], "} =") || strings.HasPrefix(cells[0], "[") {
		head = 2
	}
	lines := []string{row(cells[:head]...)}
	for _, cell := range cells[head:] {
		lines = append(lines, row("...", cell))
	}
	return lines
}

// escape keeps text from being read as a separator, a variable, an item of the
// variable before it, a comment or a continuation. The runes in also are escaped too.
func escape(text, also string) string {
	var out strings.Builder
	runes := []rune(text)
	for i, r := range runes {
		first, last := i == 0, i == len(runes)-1
		switch at := strings.IndexRune("\n\r\t", r); {
		case at >= 0:
			out.WriteString(`\` + "nrt"[at:at+1])
		case r == '"' && strings.ContainsRune(also, r), r == ' ' && (first || last || runes[i-1] == ' ' || runes[i-1] == '\n'):
			fmt.Fprintf(&out, `\x%02x`, r)
		case r == '\\', strings.ContainsRune(also, r), first && strings.ContainsRune("#[", r), first && text == "...",
			strings.ContainsRune("$@&%", r) && !last && runes[i+1] == '{':
			out.WriteString(`\` + string(r))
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

func interpolate(text model.Text, also string) string {
	out, pending := "", ""
	for _, part := range text {
		if pending += part.Literal; part.Literal != "" {
			continue
		}
		variable := "${" + part.Variable + "}"
		if part.Secret != "" {
			variable = "%{" + part.Secret + "}"
		}
		out, pending = join(out, pending, variable, also), ""
	}
	return join(out, pending, "", also)
}

// join puts text between finished pieces. A space next to one is not at the edge of the cell, and needs no escape.
func join(before, text, after, also string) string {
	escaped := escape(text, also)
	if rest, found := strings.CutPrefix(escaped, `\x20`); found && before != "" {
		escaped = " " + rest
	}
	if after != "" && strings.HasSuffix(text, " ") && !strings.HasSuffix(text, "  ") && !strings.HasSuffix(text, "\n ") && text != " " {
		escaped = strings.TrimSuffix(escaped, `\x20`) + " "
	}
	return before + escaped + after
}

// capitalised writes a sentence as a name.
func capitalised(sentence string) string {
	_, size := utf8.DecodeRuneInString(sentence)
	return strings.ToUpper(sentence[:size]) + sentence[size:]
}

// cell writes a positional argument. It escapes "=", so that the text cannot be read as a named argument.
func cell(text model.Text) string {
	if len(text) == 0 {
		return "${EMPTY}"
	}
	return interpolate(text, "=")
}

// named writes an argument that is given by name.
func named(name string, text model.Text) string {
	if len(text) == 0 {
		return name + "=${EMPTY}"
	}
	return name + "=" + interpolate(text, "")
}

func literal(text string) string { return cell(model.Literal(text)) }

// heading writes prose as the name of a test, which has one line and begins no section.
func heading(prose string) string {
	name := escape(strings.Join(strings.Fields(prose), " "), "")
	if strings.HasPrefix(name, "*") || strings.HasPrefix(name, "|") {
		return `\` + name
	}
	return name
}

// normal returns a name as Robot Framework compares it: without case, spaces or underscores.
func normal(name string) string {
	return strings.ToLower(strings.NewReplacer(" ", "", "_", "").Replace(name))
}

// keyword writes the name of a method of the library.
func keyword(method string) string {
	words := strings.Split(method, "_")
	for i, word := range words {
		words[i] = strings.ToUpper(word[:1]) + word[1:]
	}
	return "Page." + strings.Join(words, " ")
}
