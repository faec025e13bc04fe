package braces

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
)

// Escape makes text safe inside a string literal that is enclosed in mark. A line break is never written
// as \u000a, because Java expands that before it reads strings.
func Escape(text, mark string) string {
	var out strings.Builder
	for _, r := range text {
		switch at := strings.IndexRune("\n\r\t", r); {
		case r == '\\' || string(r) == mark:
			out.WriteString(`\` + string(r))
		case at >= 0:
			out.WriteString(`\` + "nrt"[at:at+1])
		case unicode.IsPrint(r):
			out.WriteRune(r)
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&out, `\u%04x`, unit)
			}
		}
	}
	return out.String()
}
