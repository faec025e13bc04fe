// Package compare says whether two texts or addresses are the same to a reader.
package compare

import (
	"net/url"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/darn/darn/internal/plan"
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

// Text applies an operator to tidied texts.
func Text(op plan.Op, got, want string) bool {
	switch op {
	case plan.Equals:
		return got == want
	case plan.Includes:
		return strings.Contains(got, want)
	case plan.HasWord:
		return strings.Contains(" "+got+" ", " "+want+" ")
	case plan.StartsWith:
		return strings.HasPrefix(got, want)
	case plan.EndsWith:
		return strings.HasSuffix(got, want)
	case plan.Matches:
		matched, err := regexp.MatchString(want, got)
		return err == nil && matched
	}
	return ContainsWords(got, want)
}

// TextHolds decides a check on the forms of one text. Presence respects case, and absence ignores it.
func TextHolds(check plan.Check, want string, forms ...string) bool {
	normal := Tidy
	if check.Not && check.Op != plan.Matches {
		normal = Fold
	}
	if check.Op != plan.Matches {
		want = normal(want)
	}
	for i, form := range forms {
		if (i == 0 || form != "") && Text(check.Op, normal(form), want) {
			return !check.Not
		}
	}
	return check.Not
}

// URLHolds compares addresses. A path is compared with as much of the address as it spells out.
func URLHolds(op plan.Op, got, want string) bool {
	decoded, err := url.PathUnescape(got)
	if err != nil {
		decoded = got
	}
	bare := func(address string) string { return strings.TrimSuffix(address, "/") }
	switch op {
	case plan.Contains:
		return strings.Contains(got, want) || strings.Contains(decoded, want) || strings.Contains(strings.ReplaceAll(decoded, "+", " "), want)
	case plan.EndsWith:
		return strings.HasSuffix(bare(got), bare(want)) && (want != "/" || strings.HasSuffix(got, "/")) || strings.HasSuffix(decoded, want)
	case plan.Matches:
		return Text(op, got, want)
	}
	g, gotErr := url.Parse(got)
	w, wantErr := url.Parse(want)
	if gotErr != nil || wantErr != nil || w.Host != "" && (w.Host != g.Host || w.Scheme != g.Scheme) {
		return false
	}
	path := "/" + strings.TrimPrefix(w.Path, "/")
	if op == plan.StartsWith {
		return strings.HasPrefix(g.RequestURI(), path)
	}
	return bare(g.Path) == bare(path) && (w.RawQuery == "" || w.Query().Encode() == g.Query().Encode()) && (w.Fragment == "" || w.Fragment == g.Fragment)
}
