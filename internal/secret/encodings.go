package secret

import (
	"encoding/base64"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf16"
)

// Pattern is a regular expression for a value however it is escaped. Each character
// may be escaped or not, since every encoder leaves different ones alone.
func Pattern(value string) string {
	var out strings.Builder
	for _, r := range value {
		if isAlphanumeric(r) {
			out.WriteRune(r)
		} else {
			out.WriteString("(?:" + strings.Join(escapes(r), "|") + ")")
		}
	}
	if Distinctive(value) {
		// Pages also echo a value in capitals.
		return "(?i:" + out.String() + ")"
	}
	return out.String()
}

var ownEscapes = map[rune]string{
	'&': "&(?:amp;)+", '<': "&(?:amp;)*lt;", '>': "&(?:amp;)*gt;", '"': "&(?:amp;)*quot;", '\'': "&(?:amp;)*apos;",
	' ': `\+|%(?:25)*2[bB]|\x{a0}|&nbsp;`, '\n': `\\+n`, '\r': `\\+r`, '\t': `\\+t`,
}

// escapes are the ways to write a character in a URL, in HTML and in JSON. Each
// may have been applied again, as when a JSON body is logged inside JSON.
func escapes(r rune) []string {
	var percent, unicode string
	for _, b := range []byte(string(r)) {
		percent += fmt.Sprintf("%%(?:25)*%02x", b)
	}
	for _, unit := range utf16.AppendRune(nil, r) {
		unicode += fmt.Sprintf(`\\+u%04x`, unit)
	}
	forms := []string{fmt.Sprintf("(?i:%s|%s|&(?:amp;)*#(?:0*%d|x0*%x);)", percent, unicode, r, r)}
	if own, has := ownEscapes[r]; has {
		forms = append(forms, own)
	}
	return append(forms, `\\*`+regexp.QuoteMeta(string(r)))
}

var (
	base64Run  = regexp.MustCompile(`(?:[A-Za-z0-9+/_-]|\\+/|%2[BbFf]){7,}(?:=|%3[Dd]){0,2}`)
	toStandard = strings.NewReplacer("-", "+", "_", "/", `\`, "", "%2B", "+", "%2b", "+", "%2F", "/", "%2f", "/", "=", "", "%3D", "", "%3d", "")
)

func base64Runs(text string) [][]int { return base64Run.FindAllStringIndex(text, -1) }

// decodings decodes a run of Base64 characters four times, skipping 0 to 3 of them, since the encoded part may
// begin anywhere in the run. A secret can be anywhere in the result, as in user:password.
func decodings(run string) (all []string) {
	run = toStandard.Replace(run)
	for start := range min(4, len(run)) {
		rest := run[start:]
		if len(rest)%4 == 1 {
			rest = rest[:len(rest)-1]
		}
		if decoded, err := base64.RawStdEncoding.DecodeString(rest); err == nil {
			all = append(all, string(decoded))
		}
	}
	return all
}
