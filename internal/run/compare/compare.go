// Package compare says whether two names are the same to a reader. Checks are compared by the engine in the page.
package compare

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

var typography = strings.NewReplacer(
	"‘", "'", "’", "'", "‚", "'", "ʼ", "'", "“", `"`, "”", `"`, "„", `"`, "…", "...", "‑", "-", "−", "-",
	"\u200b", "", "\u00ad", "", "\ufeff", "", "\u200e", "", "\u200f", "", "\u2060", "", "\u2068", "", "\u2069", "",
)

// Tidy normalises spaces, quotation marks and accents, which a reader does not tell apart.
func Tidy(text string) string {
	return strings.Join(strings.Fields(typography.Replace(norm.NFC.String(text))), " ")
}

// Fold is Tidy in lower case.
func Fold(text string) string { return strings.ToLower(Tidy(text)) }

// Lines returns the lines of a text that are not blank, tidied.
func Lines(text string) []string {
	var all []string
	for line := range strings.Lines(text) {
		if line = Tidy(line); line != "" {
			all = append(all, line)
		}
	}
	return all
}

var unspaced = []*unicode.RangeTable{unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Hangul}

func inWord(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)) && !unicode.In(r, unspaced...) && r != 'ー'
}

var (
	numberGoesOn  = regexp.MustCompile(`^[.,]\d`)
	numberStarted = regexp.MustCompile(`(\d[.,]|(^|\s)-)$`)
	amount        = regexp.MustCompile(`^\p{Sc}?\d`)
)

// ContainsWords reports whether part stands in whole at word boundaries. A number
// is one word, with its sign and decimals: "$30" is not in "$30.50" or "-$30".
func ContainsWords(whole, part string) bool {
	first, _ := utf8.DecodeRuneInString(part)
	last, _ := utf8.DecodeLastRuneInString(part)
	for from := 0; part != ""; {
		at := strings.Index(whole[from:], part)
		if at < 0 {
			return false
		}
		before, after := whole[:from+at], whole[from+at+len(part):]
		previous, _ := utf8.DecodeLastRuneInString(before)
		next, _ := utf8.DecodeRuneInString(after)
		joined := inWord(previous) && inWord(first) || inWord(last) && inWord(next) ||
			unicode.IsDigit(last) && numberGoesOn.MatchString(after[:min(len(after), 2)]) ||
			amount.MatchString(part) && numberStarted.MatchString(before[max(len(before)-2, 0):])
		if !joined {
			return true
		}
		from += at + 1
	}
	return true
}
