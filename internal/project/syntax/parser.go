package syntax

import (
	"slices"
	"strings"

	"github.com/darn/darn/internal/project/source"
)

// deepest bounds the nesting of brackets, operators and blocks.
const deepest = 100

// parser reads the tokens from at up to limit.
type parser struct {
	file   *File
	src    string
	tokens []source.Token
	// closer has, for each opening bracket, the index of the one that closes it.
	closer           []int
	at, limit, depth int
}

// pairs are the operators that the lexer gives as two marks.
var pairs = strings.Fields("&& || ?? ?. -> :: ** .. ... ++ -- -= *= /= |= :=")

func newParser(f *File, src string) *parser {
	p := &parser{file: f, src: src}
	for _, t := range source.Tokens(f.Path, src) {
		if n := len(p.tokens) - 1; n >= 0 && p.tokens[n].End == t.Start && joins(p.tokens[n], t) {
			p.tokens[n].Text, p.tokens[n].End, p.tokens[n].IsWord = p.tokens[n].Text+t.Text, t.End, t.IsWord
		} else {
			p.tokens = append(p.tokens, t)
		}
	}
	p.limit, p.closer = len(p.tokens), make([]int, len(p.tokens))
	var open []int
	for i, t := range p.tokens {
		switch t.Text {
		case "(", "[", "{":
			p.closer[i], open = len(p.tokens), append(open, i)
		case ")", "]", "}":
			if n := len(open) - 1; n >= 0 {
				p.closer[open[n]], open = i, open[:n]
			}
		}
	}
	return p
}

func joins(a, b source.Token) bool {
	return a.Text != "" && b.Text != "" && slices.Contains(pairs, a.Text+b.Text) || a.Text == "#" && b.IsWord
}

func (p *parser) more() bool { return p.at < p.limit }

func (p *parser) peek(ahead int) source.Token {
	if at := p.at + ahead; at >= 0 && at < p.limit {
		return p.tokens[at]
	}
	return source.Token{}
}

// is reports whether the next token is one of these.
func (p *parser) is(texts ...string) bool { return slices.Contains(texts, p.peek(0).Text) }

// take consumes the next token if it is one of these.
func (p *parser) take(texts ...string) bool {
	found := p.is(texts...)
	if found {
		p.at++
	}
	return found
}

// skip consumes a token, or a bracket with all that is in it, and returns the token's text.
func (p *parser) skip() string {
	text := p.peek(0).Text
	if p.is("(", "[", "{") {
		p.at = p.closer[p.at]
	}
	p.at = min(p.at+1, p.limit)
	return text
}

// upTo calls read with the tokens limited to the index end, and then moves to end.
func (p *parser) upTo(end int, read func()) {
	limit := p.limit
	p.limit = min(end, limit)
	if p.depth++; p.depth < deepest {
		read()
	}
	p.at, p.limit, p.depth = p.limit, limit, p.depth-1
}

// inside reads what is in the bracket that comes next.
func (p *parser) inside(read func()) {
	if !p.is("(", "[", "{") {
		return
	}
	end := p.closer[p.at]
	p.at++
	p.upTo(end, read)
	p.at = min(p.at+1, p.limit)
}

// items reads what is between commas in the next bracket. An item that is not read to its end is Other.
func (p *parser) items(read func() *Node) (all []*Node) {
	p.inside(func() {
		for p.more() {
			from := p.at
			item := read()
			if p.more() && !p.is(",") {
				for p.more() && !p.is(",") {
					p.skip()
				}
				item = p.node(from, Other, "", item)
			}
			all = append(all, item)
			p.take(",")
		}
	})
	return all
}

// node makes a node of the tokens from an index to here.
func (p *parser) node(from int, kind Kind, text string, kids ...*Node) *Node {
	n := &Node{Kind: kind, Text: text, Kids: slices.DeleteFunc(kids, func(kid *Node) bool { return kid == nil })}
	if from < p.at {
		n.Start, n.End = p.tokens[from].Start, p.tokens[p.at-1].End
		n.Source = p.src[n.Start:n.End]
	}
	return n
}

// declare makes a node for a declaration that started at an index.
func (p *parser) declare(from int, d *Decl) *Node {
	n := p.node(from, Declare, "")
	d.File, d.Start, d.End, n.Decl = p.file, n.Start, n.End, d
	if d.Sort == Class {
		d.Members = declarations(d.Body, d)
	}
	return n
}

// assign makes the node for a variable that is declared, and which may have no value.
func (p *parser) assign(from int, d *Decl) *Node {
	n := p.declare(from, d)
	value := d.Value
	if value == nil {
		value = &Node{Kind: Name, Text: "null"}
	}
	n.Kind, n.Kids = Assign, []*Node{{Kind: Name, Text: d.Name}, value}
	return n
}

func (p *parser) python() bool { return p.file.Language == Python }
func (p *parser) java() bool   { return p.file.Language == Java }

// dotted reads a name such as a.b.c, or a.b.*.
func (p *parser) dotted() string {
	name := ""
	for p.is(".", "..", "...") {
		name += p.skip()
	}
	for (p.peek(0).IsWord || p.is("*")) && !p.is("import") {
		if name += p.skip(); !p.take(".") {
			break
		}
		name += "."
	}
	return name
}

// angles consumes a list of type arguments, such as <String>, if one comes next.
func (p *parser) angles() bool {
	from, depth := p.at, 0
	for p.is("<") || depth > 0 && p.more() && p.at < from+deepest && !p.is(";", "&&", "||", "=", "+") {
		switch p.skip() {
		case "<":
			depth++
		case ">":
			if depth--; depth == 0 {
				return true
			}
		}
	}
	p.at = from
	return false
}

// typeName consumes a type, and returns it as written.
func (p *parser) typeName() string {
	from := p.at
	for again := true; again && p.more(); again = p.take("|", "&") {
		p.take("typeof", "keyof", "readonly", "|")
		isFunction := p.is("(")
		for p.skip(); p.take("."); {
			p.skip()
		}
		for p.angles(); p.is("[") && p.peek(0).Line == p.peek(-1).Line; {
			p.skip()
		}
		if isFunction && p.take("=>") {
			p.skip()
			p.angles()
		}
	}
	return p.node(from, Other, "").Source
}

// imported notes a file's import, which has just been read.
func (p *parser) imported(imports ...Import) {
	p.file.Imports = append(p.file.Imports, imports...)
}
