package source

import "path"

// Token is a word, a mark or a string of source code.
type Token struct {
	Start, End, Line int
	// Text is the token's source, except for a string, where it is empty.
	Text string
	// IsWord is true for a name, a keyword or a number.
	IsWord bool
	// Parts are set for a string: its text, split at the Holes that are filled at run time.
	Parts, Holes []string
	// Unparsed is true of a string whose value is not worked out.
	Unparsed bool
	// First is true for the first token of a Python statement.
	First bool
}

// Tokens splits Python or Java, by the file's name, and reads any other as JavaScript. It accepts any text.
func Tokens(file, src string) []Token {
	lang := javascript
	switch path.Ext(file) {
	case ".py":
		lang = python
	case ".java":
		lang = java
	}
	tokens, _ := lex(src, lang)
	all := make([]Token, len(tokens))
	for i, t := range tokens {
		all[i] = Token{Start: t.start, End: t.end, Line: t.line, Text: t.word, IsWord: t.kind == word, First: t.statement == i}
		if t.literal != nil {
			all[i].Parts, all[i].Holes, all[i].Unparsed = t.literal.parts, t.literal.holes, t.literal.unparsed
		}
	}
	return all
}
