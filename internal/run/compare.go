package run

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

// tidy normalises spaces, quotation marks and accents, which a reader does not tell apart.
func tidy(text string) string {
	return strings.Join(strings.Fields(typography.Replace(norm.NFC.String(text))), " ")
}

func foldName(text string) string { return strings.ToLower(tidy(text)) }

var unspaced = []*unicode.RangeTable{unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Hangul}

func inWord(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)) && !unicode.In(r, unspaced...) && r != 'ー'
}

var (
	numberGoesOn  = regexp.MustCompile(`^[.,]\d`)
	numberStarted = regexp.MustCompile(`(\d[.,]|(^|\s)-)$`)
	amount        = regexp.MustCompile(`^\p{Sc}?\d`)
)

// containsWords reports whether part stands in whole at word boundaries. A number
// is one word, with its sign and decimals: "$30" is not in "$30.50" or "-$30".
func containsWords(whole, part string) bool {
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

// compareText applies an operator to tidied texts.
func compareText(op plan.Op, got, want string) bool {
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
	return containsWords(got, want)
}

// textHolds decides a check on the forms of one text. Presence respects case, and absence ignores it.
func textHolds(check plan.Check, want string, forms ...string) bool {
	normal := tidy
	if check.Not && check.Op != plan.Matches {
		normal = foldName
	}
	if check.Op != plan.Matches {
		want = normal(want)
	}
	for i, form := range forms {
		if (i == 0 || form != "") && compareText(check.Op, normal(form), want) {
			return !check.Not
		}
	}
	return check.Not
}

// urlHolds compares addresses. A path is compared with as much of the address as it spells out.
func urlHolds(op plan.Op, got, want string) bool {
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
		return compareText(op, got, want)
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

var phrasings = map[plan.Op]string{
	plan.Contains: "containing ", plan.StartsWith: "starting with ", plan.EndsWith: "ending with ",
	plan.Includes: "containing ", plan.HasWord: "with ", plan.Matches: "matching ", plan.AtLeast: "at least ", plan.AtMost: "at most ",
}

// expectation words what a check wants, for a failure's message.
func expectation(check plan.Check, want string) string {
	if check.Of != plan.OfCount && check.Of != plan.OfState {
		want = `"` + want + `"`
	}
	if check.Op != plan.Contains || check.Of != plan.OfText || check.Not {
		want = phrasings[check.Op] + want
	}
	if check.Not {
		return "not " + want
	}
	return want
}
