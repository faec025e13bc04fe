package english

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind int

const (
	plain tokenKind = iota
	quoted
	selector
	punctuation
)

type token struct {
	kind tokenKind
	// text is the token as written, without its quotes. word is what the grammar compares: it is in lower case, and
	// empty for a quotation or selector.
	text, word string
	// start and end are byte offsets in the line, quotes included.
	start, end int
	// glued is true when no space came before.
	glued bool
	// initial is true for the first word of a clause, where a capital letter does not mark a name.
	initial bool
	// aside is a remark in round brackets after the token, and through is the offset at which the brackets end.
	aside   string
	through int
	tags    []tag
}

func (t token) capitalised() bool {
	r, _ := utf8.DecodeRuneInString(t.text)
	return t.kind == plain && unicode.IsUpper(r)
}

// proper reports whether the word looks like part of a proper name: it is capitalised, and is not the clause's first.
func (t token) proper() bool { return t.capitalised() && !t.initial }

// lower reports whether the token is an unquoted word that starts with a small letter.
func (t token) lower() bool {
	r, _ := utf8.DecodeRuneInString(t.text)
	return t.kind == plain && unicode.IsLower(r)
}

// quotes pairs each opening mark with the marks that may close it. Editors curl
// quotes unevenly, so straight and curly ones close each other.
var quotes = []struct {
	open  string
	close []string
}{
	{`"`, []string{`"`, "”"}}, {"“", []string{"”", `"`, "“"}}, {"”", []string{"”"}}, {"„", []string{"“", "”"}},
	{"'", []string{"'", "’"}}, {"‘", []string{"’", "'"}}, {"`", []string{"`"}}, {"**", []string{"**"}},
	{"«", []string{"»"}}, {"″", []string{"″"}}, {"「", []string{"」"}},
}

func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' }

func lex(line string) (words, *Error) { return lexWith(line, isAside) }

// lexWith cuts a line into tagged tokens. apart reports whether some text in brackets is a
// remark, and not part of a name.
func lexWith(line string, apart func(before words, inside string) bool) (words, *Error) {
	out := make(words, 0, min(strings.Count(line, " ")+2, maxTokens))
	for at := 0; len(out) <= maxTokens; {
		start := len(line) - len(strings.TrimLeftFunc(line[at:], isSpace))
		if start == len(line) {
			break
		}
		if n := bracketed(line[start:]); n > 0 && len(out) > 0 && apart(out, line[start+1:start+n-1]) {
			at = start + n
			out[len(out)-1].aside, out[len(out)-1].through = line[start+1:at-1], at
			continue
		}
		next := lexOne(line, start)
		if next == nil {
			return nil, &Error{Clause: strings.TrimSpace(line), Reason: `a quotation mark has no partner; write \" for one inside quotes`}
		}
		next[0].glued = start == at && at > 0
		out = append(out, next...)
		at = next.last().end
	}
	return tagged(out), nil
}

// lexOne reads the quotation, selector or word at start, or gives nil for a stray quote.
func lexOne(line string, start int) words {
	rest := line[start:]
	if text, length := quotation(rest); length > 0 {
		return words{{kind: quoted, text: text, start: start, end: start + length}}
	}
	if text, length := markedName(rest); length > 0 {
		return words{{kind: quoted, text: text, start: start, end: start + length}}
	}
	if text, length := selectorAt(rest); length > 0 {
		return words{{kind: selector, text: text, start: start, end: start + length}}
	}
	if length := dataAt(rest); length > 0 {
		return words{{text: rest[:length], word: strings.ToLower(rest[:length]), start: start, end: start + length}}
	}
	length := strings.IndexFunc(rest, isSpace)
	if length < 0 {
		length = len(rest)
	}
	if n := beforeArrow(rest[:length]); n > 0 {
		return splitWord(rest[:n], start, false)
	}
	// In Name="Ann" and "a","b" a quotation follows with no space.
	if mark := strings.IndexAny(rest[:length], `"“`); mark >= 0 {
		if mark == 0 || !strings.Contains("=:,/", rest[mark-1:mark]) {
			return nil
		}
		length = mark
	}
	if strings.Contains(rest[:length], "”") {
		return nil
	}
	return splitWord(rest[:length], start, length < len(rest) && strings.IndexAny(rest[length:], `"“`) == 0)
}

// quotation reads the quoted text that s begins with. Backslashes are ordinary
// except before a closing mark, where each pair is one and an odd one escapes it.
func quotation(s string) (text string, length int) {
	for _, q := range quotes {
		if !strings.HasPrefix(s, q.open) {
			continue
		}
		var out strings.Builder
		for i := len(q.open); i < len(s); {
			slashes := len(s[i:]) - len(strings.TrimLeft(s[i:], `\`))
			after := s[i+slashes:]
			mark := slices.IndexFunc(q.close, func(c string) bool { return strings.HasPrefix(after, c) })
			if mark < 0 {
				step := max(slashes, 1)
				out.WriteString(s[i : i+step])
				i += step
				continue
			}
			out.WriteString(s[i : i+slashes/2])
			i += slashes + len(q.close[mark])
			if slashes%2 == 0 && endsQuotation.MatchString(s[i:min(len(s), i+8)]) {
				return unwrap(q.open, out.String()), i
			}
			out.WriteString(q.close[mark])
		}
	}
	return "", 0
}

var endsQuotation = regexp.MustCompile(`^(?:[.,;:!?]*(?:$|[\s\pZ\x{200b}\x{feff}])|[,/=]["“]|-?>|→)`)

// unwrap drops the second pair of marks in **"Save"** and the padding in « Save ».
func unwrap(open, text string) string {
	switch open {
	case "**":
		if inner, length := quotation(text); length > 0 && length == len(text) {
			return inner
		}
	case "«":
		return strings.TrimFunc(text, isSpace)
	}
	return text
}

// unbold blanks the bold marks around a line's opening words.
func unbold(line string) string {
	if !strings.HasPrefix(strings.TrimLeftFunc(line, isSpace), "**") {
		return line
	}
	return strings.Replace(line, "**", "  ", 2)
}

var abbreviations = strings.Fields("mr. mrs. ms. dr. st. jr. sr. prof. inc. ltd. co. no. vs. etc. e.g. i.e. a.m. p.m.")

// splitWord separates a word from the punctuation after it, and splits a contraction such as "isn't" into two tokens.
func splitWord(text string, start int, beforeQuote bool) words {
	if strings.Trim(text, "!") == "" {
		return words{{kind: punctuation, text: text, word: ".", start: start, end: start + len(text)}}
	}
	body := strings.TrimRight(text, ",;:")
	switch {
	case beforeQuote && body == text:
		body = text[:len(text)-1]
	case strings.HasSuffix(body, ".") && !strings.HasSuffix(body, "..") && (body == "No." || body == "ms." || !slices.Contains(abbreviations, strings.ToLower(body))):
		body = body[:len(body)-1]
	}
	var out words
	add := func(kind tokenKind, text, word string) {
		out = append(out, token{kind: kind, text: text, word: word, start: start, end: start + len(text), glued: true})
		start += len(text)
	}
	if m := contractionIn(body); m != nil {
		head, tail := m[1]+m[3]+m[5], m[2]+m[4]+m[6]
		for _, part := range []string{head, tail} {
			word := strings.ToLower(strings.ReplaceAll(part, "’", "'"))
			if full, ok := contracted[word]; ok {
				word = full
			}
			add(plain, part, word)
		}
	} else if body != "" {
		add(plain, body, strings.ToLower(body))
	}
	for _, mark := range text[len(body):] {
		add(punctuation, string(mark), string(mark))
	}
	return out
}

// contractionIn matches a word against contraction, after a cheap test that rules most words out.
func contractionIn(word string) []string {
	if len(word) < 3 || !strings.ContainsAny(word, "'’") && !strings.ContainsAny(word[len(word)-1:], "tT") {
		return nil
	}
	return contraction.FindStringSubmatch(word)
}

var (
	contraction = regexp.MustCompile(`(?i)^(?:(is|are|was|were|do|does|did|has|have|should|must|ca|wo)(n['’]?t)|(can)(not)|(i|it|there|we|you)(['’](?:m|s|ve|re|ll)))$`)
	contracted  = map[string]string{"n't": "not", "nt": "not", "ca": "can", "wo": "will", "'m": "am", "'s": "is", "'ve": "have", "'re": "are", "'ll": "will"}
)
