package match

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// phrase is a name, parsed into words and concepts so that it can be compared by meaning.
type phrase struct {
	// plain is the name without its case, spacing and trailing marks.
	plain string
	// uncounted is plain without a counter: "cart" for "Cart (2)".
	uncounted string
	words     []string
	// terms are the concepts in order, once each, without fillers.
	terms []term
}

func readPhrase(name string) phrase {
	if name == "" {
		return phrase{}
	}
	spaced := plainName(name)
	bare := withoutCounter(spaced)
	p := phrase{plain: strings.ReplaceAll(spaced, " ", ""), words: splitWords(bare)}
	p.uncounted = p.plain
	if bare != spaced {
		p.uncounted = strings.ReplaceAll(bare, " ", "")
	}
	p.terms = make([]term, 0, len(p.words))
	for rest, v := p.words, lexicon(); len(rest) > 0; {
		t, n := v.next(rest)
		// A filler can be the point of a name: the "A" of "Plan A", or a field labelled "To".
		if t.class == fillerWord && (len(p.words) == 1 || len(rest) == 1 && rest[0] == "a") {
			t = term{concept: rest[0]}
		}
		// "Export as PDF" says no more than "Export PDF".
		linking := n == 1 && rest[0] == "as" && len(rest) > 1
		if t.class != fillerWord && !linking && !p.has(t) {
			p.terms = append(p.terms, t)
		}
		rest = rest[n:]
	}
	return p
}

// root is the concept of a term, without the ending that marks a plural.
func (t term) root() string { return strings.TrimSuffix(t.concept, "+s") }

func (t term) is(other term) bool {
	return t.concept == other.concept || t.class == other.class && t.root() == other.root()
}

func (p phrase) has(t term) bool { return slices.ContainsFunc(p.terms, t.is) }

func (p phrase) hasClass(classes ...wordClass) bool { return anyOfClass(p.terms, classes...) }

func anyOfClass(terms []term, classes ...wordClass) bool {
	for _, t := range terms {
		if slices.Contains(classes, t.class) {
			return true
		}
	}
	return false
}

// commands reports whether the name says that its control does something.
func (p phrase) commands() bool { return p.hasClass(plainAction, graveAction) }

// searches reports whether the name is that of a search box, whose other words are only examples.
func (p phrase) searches() bool { return len(p.terms) > 0 && p.terms[0].concept == "search" }

// english reports whether any word is one that only English interfaces use.
func (p phrase) english() bool {
	return slices.ContainsFunc(p.terms, func(t term) bool {
		return t.class != unknownWord && t.class != numberWord && !t.foreign && !borrowed[t.concept]
	})
}

// foreign reports whether the name has a foreign word of the lexicon, or a letter outside ASCII.
func (p phrase) foreign() bool {
	return slices.ContainsFunc(p.terms, func(t term) bool { return t.foreign }) ||
		strings.ContainsFunc(p.plain, func(r rune) bool { return r >= utf8.RuneSelf && unicode.IsLetter(r) })
}

// borrowed are the concepts that other languages spell as English does.
var borrowed = setOf("email name ok status code in menu info total password home shop team test tag video website account")

var quoteMarks = strings.NewReplacer("’", "'", "‘", "'", "“", `"`, "”", `"`, "…", "...", "\u200b", "", "\u00ad", "")

func plainName(name string) string {
	if !isASCII(name) {
		name = quoteMarks.Replace(norm.NFC.String(name))
	}
	name = strings.Join(strings.Fields(strings.ToLower(name)), " ")
	if trimmed := strings.TrimRight(name, ":*： "); trimmed != "" {
		return trimmed
	}
	return name
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// signs maps the symbols that can be a whole name, such as ✕, to their spelling in the lexicon.
var signs = map[string]string{
	"-": "−", "–": "−", "−": "−", "x": "×", "✕": "×", "✖": "×", "×": "×",
	">": "›", "›": "›", "→": "›", "<": "‹", "‹": "‹", "←": "‹",
}

// splitWords cuts a lower-case text into words without accents. A number stays whole, with its sign and separators.
// A currency symbol, +, # or % is a word of its own.
func splitWords(text string) []string {
	if sign, ok := signs[text]; ok {
		return []string{sign}
	}
	if !isASCII(text) {
		text = strings.Map(func(r rune) rune {
			if 0x300 <= r && r <= 0x36f {
				return -1
			}
			return r
		}, norm.NFD.String(text))
	}
	text = strings.ReplaceAll(text, "n't", "nt")
	words := make([]string, 0, 4)
	start := -1
	for i, r := range text {
		beforeDigit := i+1 < len(text) && hasDigit(text[i+1:i+2])
		inNumber := beforeDigit && (r == '-' && start < 0 || (r == '.' || r == ',') && start >= 0)
		if unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || inNumber {
			if start < 0 {
				start = i
			}
			continue
		}
		if start >= 0 {
			words, start = append(words, text[start:i]), -1
		}
		if r == '+' || r == '#' || r == '%' || unicode.Is(unicode.Sc, r) {
			words = append(words, string(r))
		}
	}
	if start >= 0 {
		words = append(words, text[start:])
	}
	if len(words) == 0 && text != "" {
		return []string{text}
	}
	return words
}
