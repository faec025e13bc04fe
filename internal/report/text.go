package report

import (
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"charm.land/lipgloss/v2"
)

// Text makes untrusted text safe to print on one line. Whatever a terminal would
// obey instead of showing (control characters, escape sequences, overrides of
// the writing direction) is spelled out.
func Text(text string) string { return spellOut(text, "") }

// spellOut is Text, but leaves the control characters in keep as they are.
func spellOut(text, keep string) string {
	var out strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&out, `\x%02x`, text[0])
		case isControl(r) && !strings.ContainsRune(keep, r):
			out.WriteString(strings.Trim(fmt.Sprintf("%+q", r), "'"))
		default:
			out.WriteRune(r)
		}
		text = text[size:]
	}
	return out.String()
}

func isControl(r rune) bool {
	return unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// lines splits untrusted text at its line breaks and makes each line safe.
func lines(text string) []string {
	text = strings.NewReplacer("\r\n", "\n", "\t", "  ").Replace(text)
	all := strings.Split(strings.TrimRight(text, "\n"), "\n")
	for i, line := range all {
		all[i] = Text(line)
	}
	return all
}

// clip shortens text to limit characters and says how much it left out.
func clip(text string, limit int) string {
	runes := []rune(text)
	if len(runes) <= limit {
		return text
	}
	return fmt.Sprintf("%s… (%s more)", string(runes[:limit]), Count(len(runes)-limit, "character"))
}

// wrap breaks a line at spaces only, so that a URL, path or flag can still be
// clicked and copied.
func wrap(line string, width int) []string {
	words := strings.Split(line, " ")
	rows := []string{words[0]}
	for _, word := range words[1:] {
		last := len(rows) - 1
		if word != "" && lipgloss.Width(rows[last])+1+lipgloss.Width(word) > width {
			rows = append(rows, word)
		} else {
			rows[last] += " " + word
		}
	}
	return rows
}

// Count writes a number with its noun, as in "1 step" or "2 steps".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// Duration writes milliseconds for people, as in "640ms" or "1.5s".
func Duration(ms int64) string {
	switch {
	case ms < 1000:
		return fmt.Sprintf("%dms", ms)
	case ms < 60_000:
		return fmt.Sprintf("%.1fs", float64(ms)/1000)
	}
	return (time.Duration(ms) * time.Millisecond).Round(time.Second).String()
}

// location is file:line as editors link it. A step that was included from
// another file names that file; any other is in the spec.
func location(spec, file string, line int) string {
	if file == "" {
		file = spec
	}
	if line > 0 {
		file = fmt.Sprintf("%s:%d", file, line)
	}
	return Text(file)
}
