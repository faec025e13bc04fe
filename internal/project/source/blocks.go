package source

import (
	"slices"
	"strings"
)

// block is a class, or a Python function.
type block struct {
	span
	name  string
	class bool
	// first is the index of its keyword among the file's tokens.
	first int
}

// blocks lists a file's classes and functions, outermost first.
func blocks(f *File) []block {
	var all []block
	// open holds the blocks that have not ended: by indentation in Python, by the opening brace elsewhere.
	type pending struct{ index, level int }
	var open []pending
	src, class := f.Text.String(), -1
	for i, t := range f.tokens {
		if f.language == python && t.statement == i {
			for len(open) > 0 && open[len(open)-1].level >= column(src, t.start) {
				all[open[len(open)-1].index].end, open = f.tokens[i-1].end, open[:len(open)-1]
			}
		}
		named := i+1 < len(f.tokens) && f.tokens[i+1].kind == word && (i == 0 || f.tokens[i-1].word != ".")
		switch {
		case named && (t.word == "class" || t.word == "def" && f.language == python):
			all, class = append(all, block{span{t.start, len(src)}, f.tokens[i+1].word, t.word == "class", i}), len(all)
			if f.language == python {
				open = append(open, pending{class, column(src, f.tokens[t.statement].start)})
			}
		case f.language == python:
		case t.word == "{" && class >= 0:
			open, class = append(open, pending{class, i}), -1
		case t.word == "}" && len(open) > 0 && open[len(open)-1].level == t.open:
			all[open[len(open)-1].index].end, open = t.end, open[:len(open)-1]
		}
	}
	return all
}

func column(src string, at int) int { return at - lineStart(src, at) }

func lineStart(src string, at int) int { return strings.LastIndexByte(src[:at], '\n') + 1 }

// lineEnd is the offset after the line's newline, if it has one.
func lineEnd(src string, at int) int {
	line, _, _ := strings.Cut(src[at:], "\n")
	return min(at+len(line)+1, len(src))
}

// Enclosing names the innermost class and the outermost function around an offset.
func (f *File) Enclosing(at int) (class, function string) {
	for _, b := range slices.Backward(f.blocks) {
		switch {
		case at < b.start || at >= b.end:
		case !b.class:
			function = b.name
		case class == "":
			class = b.name
		}
	}
	return class, function
}

// Function is a Python function, from its def to the end of its last line.
type Function struct {
	Name, Text string
	Start      int
}

// Same reports whether two functions are the same, byte for byte.
func (f Function) Same(other Function) bool { return f.Text == other.Text }

// Functions lists the file's Python functions.
func (f *File) Functions() []Function {
	var all []Function
	for _, b := range f.blocks {
		if src := f.Text.String(); !b.class {
			all = append(all, Function{b.name, src[b.start:lineEnd(src, b.end)], b.start})
		}
	}
	return all
}
