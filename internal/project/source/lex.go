package source

import (
	"strings"
	"unicode/utf8"
)

type language int

const (
	python language = iota + 1
	java
	javascript
	robot
	csharp
	ruby
	// data is YAML, JSON or a properties file.
	data
)

type kind int

const (
	none kind = iota
	word
	text
	mark
)

type token struct {
	span
	kind kind
	// word is the token's source, except for a string, where it is empty.
	word    string
	literal *literal
	line    int
	// open is the index of the innermost bracket around the token, or -1. A closing bracket is inside its own pair.
	open int
	// statement is the index of the first token of its Python statement.
	statement int
}

type comment struct {
	text  string
	alone bool
}

// lexer splits source code. It accepts any text: what is malformed becomes tokens that match no form.
type lexer struct {
	src      string
	language language
	at, line int
	tokens   []token
	comments map[int]comment
}

func lex(src string, lang language) ([]token, map[int]comment) {
	l := &lexer{src: src, language: lang, line: 1, comments: map[int]comment{}}
	open, statement, fresh := -1, 0, true
	for l.at < len(src) {
		start, rest := l.at, src[l.at:]
		switch {
		case rest[0] == '\n':
			fresh = fresh || open < 0
			l.at++
		case rest[0] == ' ' || rest[0] == '\t' || rest[0] == '\f':
			l.at++
		case strings.HasPrefix(rest, "\\\n"):
			l.at += 2
		case l.skipComment():
			alone := len(l.tokens) == 0 || l.tokens[len(l.tokens)-1].line < l.line
			l.comments[l.line] = comment{l.comments[l.line].text + src[start:l.at], alone}
		default:
			if fresh {
				statement, fresh = len(l.tokens), false
			}
			t := l.token()
			t.open, t.statement = open, statement
			l.tokens = append(l.tokens, t)
			switch t.word {
			case "(", "[", "{":
				open = len(l.tokens) - 1
			case ")", "]", "}":
				if open >= 0 {
					open = l.tokens[open].open
				}
			}
		}
		l.line += strings.Count(src[start:l.at], "\n")
	}
	return l.tokens, l.comments
}

func (l *lexer) skipComment() bool {
	rest := l.src[l.at:]
	switch hashes := l.language == python || l.language == ruby; {
	case hashes && rest[0] == '#', !hashes && strings.HasPrefix(rest, "//"):
		line, _, _ := strings.Cut(rest, "\n")
		l.at += len(line)
	case !hashes && strings.HasPrefix(rest, "/*"):
		body, _, _ := strings.Cut(rest[2:], "*/")
		l.at = min(l.at+len(body)+4, len(l.src))
	default:
		return false
	}
	return true
}

func wordByte(b byte) bool {
	return b == '_' || b == '$' || b >= utf8.RuneSelf || '0' <= b && b <= '9' || 'a' <= b|0x20 && b|0x20 <= 'z'
}

func (l *lexer) token() token {
	t := token{span: span{start: l.at}, kind: mark, line: l.line}
	if l.language == csharp {
		if opening := csharpPrefix.FindString(l.src[l.at:]); opening != "" {
			l.at += len(opening) - 1
			t.kind, t.literal = text, l.literal(opening[:len(opening)-1], 0)
			t.end = l.at
			return t
		}
	}
	for l.at < len(l.src) && wordByte(l.src[l.at]) {
		l.at++
	}
	prefix := l.src[t.start:l.at]
	switch {
	case l.atQuote() && (prefix == "" || l.language == python && len(prefix) <= 2 && strings.Trim(prefix, "rRbBuUfFtT") == ""):
		t.kind, t.literal = text, l.literal(prefix, 0)
	case prefix != "":
		t.kind = word
	case l.skipRegexp():
	default:
		// Comparisons and arrows are one token, so that a lone = is always an assignment.
		first := l.src[l.at]
		l.at++
		for strings.IndexByte("=!<>+", first) >= 0 && l.at < len(l.src) && (l.src[l.at] == '=' || first == '=' && l.src[l.at] == '>') {
			l.at++
		}
	}
	if t.end = l.at; t.kind != text {
		t.word = l.src[t.start:t.end]
	}
	return t
}

func (l *lexer) atQuote() bool {
	return l.at < len(l.src) && (l.src[l.at] == '"' || l.src[l.at] == '\'' || l.src[l.at] == '`' && l.language == javascript)
}

// skipRegexp passes a regular expression of JavaScript or Ruby, in which quotes open no string.
func (l *lexer) skipRegexp() bool {
	if l.language != javascript && l.language != ruby || l.src[l.at] != '/' {
		return false
	}
	if len(l.tokens) > 0 {
		last := l.tokens[len(l.tokens)-1]
		if last.kind == text || last.kind == word && last.word != "return" && last.word != "case" || last.kind == mark && strings.Contains(")]}<", last.word) {
			return false
		}
	}
	inClass := false
	for i := l.at + 1; i < len(l.src) && l.src[i] != '\n'; i++ {
		switch c := l.src[i]; {
		case c == '\\':
			i++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			l.at = i + 1
			return true
		}
	}
	return false
}
