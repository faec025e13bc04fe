package source

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

// literal is a string as the source writes it.
type literal struct {
	prefix, quote string
	// parts are its text, split at each hole that is filled at run time.
	parts []string
	// holes are those, as the source writes them.
	holes    []string
	language language
	// unparsed is true of a string whose value is not worked out, such as Python's bytes or one with no closing
	// quote. It is never rewritten.
	unparsed bool
}

// maxNesting bounds the strings within holes within strings.
const maxNesting = 20

func (s *literal) raw() bool       { return strings.ContainsAny(s.prefix, "rR@") }
func (s *literal) formatted() bool { return strings.ContainsAny(s.prefix, "fFtT$") }
func (s *literal) verbatim() bool  { return strings.Contains(s.prefix, "@") }

// opensHole reports whether rest starts with an interpolation, such as {name} in an f-string.
func (s *literal) opensHole(rest string) bool {
	return s.formatted() && rest[0] == '{' || s.quote == "`" && strings.HasPrefix(rest, "${") || s.language == ruby && s.quote == `"` && strings.HasPrefix(rest, "#{")
}

// escape reads the backslash at the start of a text, and says how many bytes that took.
func (s *literal) escape(rest string) (value string, width int) {
	switch {
	case s.verbatim():
		return rest[:1], 1
	case s.raw(), s.language == ruby && s.quote == "'" && rest[1] != '\'' && rest[1] != '\\':
		return rest[:2], 2
	}
	return unescape(rest, s.language)
}

// literal reads the string whose opening quote is next.
func (l *lexer) literal(prefix string, depth int) *literal {
	s := &literal{prefix: prefix, quote: l.src[l.at : l.at+1], language: l.language}
	if triple := strings.Repeat(s.quote, 3); l.language != javascript && !s.verbatim() && strings.HasPrefix(l.src[l.at:], triple) {
		s.quote = triple
	}
	s.unparsed = strings.ContainsAny(prefix, "bB") || (l.language == java || l.language == csharp) && s.quote != `"`
	l.at += len(s.quote)
	var part strings.Builder
	for {
		switch rest := l.src[l.at:]; {
		case rest == "" || rest[0] == '\n' && len(s.quote) == 1 && s.quote != "`":
			s.parts, s.unparsed = append(s.parts, part.String()), true
			return s
		case s.verbatim() && strings.HasPrefix(rest, `""`):
			part.WriteByte('"')
			l.at += 2
		case strings.HasPrefix(rest, s.quote):
			l.at += len(s.quote)
			s.parts = append(s.parts, part.String())
			return s
		case rest[0] == '\\' && len(rest) > 1 && (!s.formatted() || rest[1] != '{'):
			value, width := s.escape(rest)
			part.WriteString(value)
			l.at += width
		case s.formatted() && (strings.HasPrefix(rest, "{{") || strings.HasPrefix(rest, "}}")):
			part.WriteByte(rest[0])
			l.at += 2
		case s.opensHole(rest):
			s.parts = append(s.parts, part.String())
			part.Reset()
			l.skipHole(depth)
			s.holes = append(s.holes, rest[:len(rest)-len(l.src[l.at:])])
		default:
			part.WriteByte(rest[0])
			l.at++
		}
	}
}

func (l *lexer) skipHole(depth int) {
	for braces := 0; l.at < len(l.src); {
		if l.atQuote() && depth < maxNesting {
			l.literal("", depth+1)
			continue
		}
		l.at++
		switch l.src[l.at-1] {
		case '{':
			braces++
		case '}':
			if braces--; braces == 0 {
				return
			}
		}
	}
}

// unescape reads the escape at the start of s, and says how many bytes it took.
func unescape(s string, lang language) (value string, width int) {
	number := func(from, digits, base int) (rune, bool) {
		n, err := strconv.ParseUint(s[min(from, len(s)):min(from+digits, len(s))], base, 21)
		return rune(n), err == nil && from+digits <= len(s)
	}
	switch c := s[1]; {
	case c == '\n':
		return "", 2
	case strings.IndexByte("ntrfbv", c) >= 0:
		return string("\n\t\r\f\b\v"[strings.IndexByte("ntrfbv", c)]), 2
	case c == 's' && lang == java:
		return " ", 2
	case '0' <= c && c <= '7':
		for digits := 3; digits > 0; digits-- {
			if r, ok := number(1, digits, 8); ok {
				return string(r), 1 + digits
			}
		}
	case lang == javascript && strings.HasPrefix(s, `\u{`):
		digits := strings.IndexByte(s[:min(len(s), 12)], '}') - 3
		if r, ok := number(3, max(digits, 0), 16); ok {
			return string(r), digits + 4
		}
	case c == 'x' || c == 'u' || c == 'U' && lang == python:
		digits := 2 << strings.IndexByte("xuU", c)
		if r, ok := number(2, digits, 16); ok {
			if low, ok := number(8, 4, 16); ok && utf16.IsSurrogate(r) && s[6:8] == `\u` {
				return string(utf16.DecodeRune(r, low)), 12
			}
			return string(r), 2 + digits
		}
	}
	if lang == python && strings.IndexByte(`\'"`, s[1]) < 0 {
		return s[:2], 2
	}
	return s[1:2], 2
}

// write spells a locator's value with this literal's prefix and quotes.
func (s *literal) write(l Locator) string {
	value, own, prefix := l.Value, s.quote[:1], s.prefix
	// Selectors take either quote, so the other one saves escaping.
	if other, ok := map[string]string{`"`: `'`, `'`: `"`}[own]; ok && (l.Using == ByCSS || l.Using == ByXPath) && !strings.ContainsAny(value, other+`\`) {
		value = strings.ReplaceAll(value, own, other)
	}
	if s.formatted() {
		value = strings.NewReplacer("{", "{{", "}", "}}").Replace(value)
	}
	if s.raw() {
		if !strings.Contains(value, own) && !strings.HasSuffix(value, `\`) && !strings.ContainsFunc(value, invisible) {
			return prefix + s.quote + value + s.quote
		}
		prefix = strings.NewReplacer("r", "", "R", "", "@", "").Replace(prefix)
	}
	var out strings.Builder
	for i, r := range value {
		switch {
		case r == '\\' || string(r) == own || own == "`" && strings.HasPrefix(value[i:], "${"),
			s.language == ruby && own == `"` && r == '#' && strings.IndexAny(value[i+1:], "{$@") == 0:
			out.WriteString(`\` + string(r))
		case r == '\n' || r == '\r':
			// Not \u000a, which Java would turn into a real line break before it reads the string.
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		case invisible(r):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	return prefix + s.quote + out.String() + s.quote
}

func invisible(r rune) bool { return r <= 0xffff && !unicode.IsPrint(r) }
