package java

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// node is an expression of the few forms that darn writes.
type node struct {
	// source is all of it, as it was written.
	source string
	// prefix is "!" or "() ->", before its one operand. With no prefix, operands are those of +.
	prefix   string
	operands []*node
	// links are the names and calls of a chain.
	links []link
	block []string
}

type link struct {
	name, source string
	isCall       bool
	args         []*node
}

// blockMark stands in a statement for the block of a lambda.
const blockMark = "{}"

var atom = regexp.MustCompile(`^(?:"(?:\\.|[^"\\])*"|-?\d[\d.]*|(?:new )?[\pL\pM\pN_$]+)`)

type parser struct {
	rest   string
	block  []string
	failed bool
	// longest is how long a string may be before it is written in pieces, or 0.
	longest int
}

func (p *parser) takes(text string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, text)
	return found
}

func (p *parser) since(start string) string { return start[:len(start)-len(p.rest)] }

func (p *parser) expression() *node {
	start, n := p.rest, &node{}
	switch {
	case p.takes("() -> "):
		n.prefix, n.operands = "() ->", []*node{p.expression()}
	case p.takes("!"):
		n.prefix, n.operands = "!", []*node{p.expression()}
	case p.takes(blockMark):
		n.block = p.block
	default:
		for more := true; more; more = p.takes(" + ") {
			n.operands = append(n.operands, p.chain().inPieces(p.longest)...)
		}
		if len(n.operands) == 1 {
			return n.operands[0]
		}
	}
	n.source = p.since(start)
	return n
}

func (p *parser) chain() *node {
	start, n := p.rest, &node{}
	for more := true; more && !p.failed; more = p.takes(".") {
		one := link{name: atom.FindString(p.rest)}
		p.rest, p.failed = p.rest[len(one.name):], one.name == ""
		if one.isCall = p.takes("("); one.isCall && !p.takes(")") {
			for more := true; more && !p.failed; more = p.takes(", ") {
				one.args = append(one.args, p.expression())
			}
			p.failed = p.failed || !p.takes(")")
		}
		one.source = p.since(start)
		n.links = append(n.links, one)
	}
	n.source = p.since(start)
	return n
}

var (
	stringAlone = regexp.MustCompile(`^"(?:\\.|[^"\\])*"$`)
	character   = regexp.MustCompile(`(?:\\u[0-9a-f]{4})+|\\.|.`)
)

// inPieces cuts a long string before its spaces, and inside a word only where that alone is too long.
func (n *node) inPieces(longest int) (pieces []*node) {
	if longest == 0 || width(n.source) <= longest || !stringAlone.MatchString(n.source) || !strings.Contains(n.source, " ") && !strings.Contains(n.source, `\n`) {
		return []*node{n}
	}
	add := func(text string) {
		text = `"` + text + `"`
		pieces = append(pieces, &node{source: text, links: []link{{name: text}}})
	}
	text := ""
	for _, next := range character.FindAllString(n.source[1:len(n.source)-1], -1) {
		if text != "" && width(text+next)+len(`""`) > longest {
			cut := strings.LastIndex(text+next, " ")
			if cut <= 0 {
				cut = len(text)
			}
			add(text[:cut])
			text = text[cut:]
		}
		text += next
	}
	add(text)
	return pieces
}

// allShort reports whether items are so short that several share each line.
func allShort(items []*node) bool {
	return !slices.ContainsFunc(items, func(n *node) bool { return width(n.source) >= 10 || strings.HasSuffix(n.source, blockMark) })
}

func (l *layout) expression(n *node) {
	switch {
	case n.block != nil:
		l.add(&part{block: n.block})
	case n.prefix == "!":
		l.text("!")
		l.expression(n.operands[0])
	case n.prefix != "" && n.operands[0].block != nil:
		l.text(n.prefix + " ")
		l.expression(n.operands[0])
	case n.prefix != "":
		l.text(n.prefix)
		l.begin(continuation, nil)
		l.gap(" ", false)
		l.expression(n.operands[0])
		l.end()
	case n.operands != nil:
		l.begin(continuation, nil)
		for i, operand := range n.operands {
			if i > 0 {
				l.gap(" ", allShort(n.operands))
				l.text("+ ")
			}
			l.expression(operand)
		}
		l.end()
	default:
		l.chain(n.links)
	}
}

// prefixOf returns the index of the last link that google-java-format keeps on a chain's first line: the member after a
// class name, or the only call. It is 0 if there is no such rule.
func prefixOf(links []link) int {
	calls := slices.DeleteFunc(slices.Clone(links[1:]), func(one link) bool { return !one.isCall })
	switch first := links[0]; {
	case first.isCall || len(links) == 1 || strings.HasPrefix(first.name, `"`):
		return 0
	case unicode.IsUpper([]rune(first.name)[0]) && strings.ToUpper(first.name) != first.name:
		return 1
	case len(calls) == 1:
		return slices.IndexFunc(links, func(one link) bool { return one.isCall })
	}
	return 0
}

func (l *layout) chain(links []link) {
	l.begin(continuation, nil)
	defer l.end()
	if prefix := prefixOf(links); prefix > 0 {
		l.prefixed(links, prefix)
		return
	}
	for i, one := range links {
		if i > 0 {
			// A very short start keeps the next link on its line.
			if width(links[i-1].source) > continuation || strings.HasPrefix(links[0].name, `"`) {
				l.gap("", false)
			}
			l.text(".")
		}
		l.text(one.name)
		switch {
		case i == 0 && len(links) > 1 && len(one.args) == 1 && width(one.name) <= continuation:
			l.begin(0, nil)
			l.text("(")
			l.expression(one.args[0])
			l.end()
			l.text(")")
		case len(links) > 1 && !strings.HasPrefix(one.name, "new "):
			l.arguments(one, continuation, nil)
		default:
			l.arguments(one, 0, nil)
		}
	}
}

func (l *layout) prefixed(links []link, prefix int) {
	var broke *bool
	l.begin(0, nil)
	for i, one := range links {
		if i > 0 {
			broke = l.gap("", i <= prefix).taken
			l.text(".")
		}
		if l.text(one.name); i == prefix {
			l.end()
		}
		if prefix < len(links)-1 {
			l.arguments(one, continuation, nil)
		} else {
			l.arguments(one, 0, broke)
		}
	}
}

var formatString = regexp.MustCompile(`%|\{\d\}`)

func isFormat(n *node) bool {
	pieces := n.operands
	if pieces == nil || n.prefix != "" {
		pieces = []*node{n}
	}
	return formatString.MatchString(n.source) && !slices.ContainsFunc(pieces, func(one *node) bool { return !stringAlone.MatchString(one.source) })
}

func (l *layout) arguments(call link, indent int, after *bool) {
	if !call.isCall {
		return
	}
	l.begin(indent, after)
	l.text("(")
	if args := call.args; len(args) > 1 && isFormat(args[0]) {
		l.gap("", false)
		l.begin(0, nil)
		l.expression(args[0])
		l.text(",")
		l.gap(" ", false)
		l.list(args[1:])
		l.end()
	} else if len(args) > 0 {
		l.gap("", false)
		l.list(args)
	}
	l.text(")")
	l.end()
}

func (l *layout) list(items []*node) {
	l.begin(0, nil)
	for i, item := range items {
		if i > 0 {
			l.text(",")
			l.gap(" ", allShort(items))
		}
		l.expression(item)
	}
	l.end()
}
