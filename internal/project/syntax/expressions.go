package syntax

import (
	"slices"
	"strings"
)

// ranks say how tightly each operator binds.
var ranks = map[string]int{
	"or": 1, "||": 1, "??": 1, "and": 2, "&&": 2,
	"==": 4, "!=": 4, "===": 4, "!==": 4, "is": 4, "in": 4, "not": 4, "<": 4, ">": 4, "<=": 4, ">=": 4, "instanceof": 4,
	"|": 5, "&": 5, "^": 5, "+": 6, "-": 6, "*": 7, "/": 7, "%": 7, "**": 7,
}

// notRank is that of Python's not, which binds less tightly than a comparison.
const notRank = 3

func (p *parser) expression() *Node {
	from := p.at
	if p.depth++; p.depth > deepest {
		p.at = p.limit
	}
	defer func() { p.depth-- }()
	if function := p.lambda(); function != nil {
		return function
	}
	value := p.binary(1)
	switch {
	case p.python() && p.take("if"):
		condition := p.binary(1)
		p.take("else")
		return p.node(from, Choice, "", condition, value, p.expression())
	case !p.python() && p.take("?"):
		then := p.expression()
		p.take(":")
		return p.node(from, Choice, "", value, then, p.expression())
	}
	return value
}

func (p *parser) binary(least int) *Node {
	from := p.at
	left := p.unary()
	for ranks[p.peek(0).Text] >= least {
		operator := p.skip()
		rank := ranks[operator]
		if operator == "is" && p.take("not") || operator == "not" && p.take("in") {
			operator = map[string]string{"is": "!=", "not": "not in"}[operator]
		}
		left = p.node(from, Binary, operator, left, p.binary(rank+1))
	}
	return left
}

func (p *parser) unary() *Node {
	from := p.at
	if p.depth++; p.depth > deepest {
		p.at = p.limit
	}
	defer func() { p.depth-- }()
	switch {
	case p.python() && p.take("not"):
		return p.node(from, Unary, "!", p.binary(notRank))
	case p.is("!", "-", "+", "~") || !p.python() && p.is("typeof", "delete"):
		return p.node(from, Unary, p.skip(), p.unary())
	case p.take("await"), !p.python() && p.take("new"):
		return p.unary()
	case p.java() && p.isCast():
		p.skip()
		return p.unary()
	}
	return p.postfix(from, p.primary())
}

func (p *parser) isCast() bool {
	if !p.is("(") {
		return false
	}
	next := p.peek(p.closer[p.at] + 1 - p.at)
	return next.IsWord && next.Text != "instanceof" || next.Text == "(" || next.Parts != nil
}

func (p *parser) postfix(from int, value *Node) *Node {
	for {
		switch {
		case p.take(".", "?.", "::"):
			if p.angles(); p.peek(0).IsWord {
				value = p.node(from, Attr, p.skip(), value)
			}
		case p.is("("):
			value = p.node(from, Call, "", append([]*Node{value}, p.items(p.argument)...)...)
		case p.is("["):
			if keys := p.items(p.expression); len(keys) == 1 {
				value = p.node(from, Index, "", value, keys[0])
			} else {
				value = p.node(from, Other, "", value)
			}
		case p.skipType():
		default:
			return value
		}
	}
}

// skipType consumes what follows a value only to give its type: type arguments, `as T`, `satisfies T` or `!`.
func (p *parser) skipType() bool {
	from := p.at
	switch {
	case p.python():
		return false
	case p.angles():
		if !p.is("(") {
			p.at = from
		}
	case p.java() || p.peek(0).Line != p.peek(-1).Line:
	case p.take("as", "satisfies"):
		p.typeName()
	default:
		p.take("!")
	}
	return p.at > from
}

func (p *parser) argument() *Node {
	from := p.at
	switch {
	case p.is("*", "**", "..."):
		return p.node(from, Spread, p.skip(), p.expression())
	case p.peek(0).IsWord && p.peek(1).Text == "=":
		name := p.skip()
		p.skip()
		return p.node(from, Keyword, name, p.expression())
	}
	return p.expression()
}

func (p *parser) primary() *Node {
	from, t := p.at, p.peek(0)
	switch {
	case t.Parts != nil:
		return p.text()
	case t.IsWord:
		return p.node(from, Name, p.skip())
	case p.is("("):
		end := p.closer[p.at]
		items := p.items(p.argument)
		if len(items) == 1 && p.tokens[end-1].Text != "," {
			return items[0]
		}
		return p.node(from, List, "", items...)
	case p.is("[") || p.is("{") && p.java():
		return p.node(from, List, "", p.items(p.argument)...)
	case p.is("{"):
		return p.node(from, Map, "", p.items(p.entry)...)
	case len(t.Text) > 2 && t.Text[0] == '/':
		if p.skip(); p.peek(0).IsWord && p.peek(0).Start == t.End {
			p.skip()
		}
		n := p.node(from, Regexp, "")
		n.Text = n.Source
		return n
	}
	return p.node(from, Other, "")
}

// entry reads an entry of a dictionary or an object.
func (p *parser) entry() *Node {
	from := p.at
	if p.is("**", "...") {
		return p.argument()
	}
	key := p.primary()
	switch named := key.Kind == String || key.Kind == Name && !p.python(); {
	case named && p.take(":"):
		return p.node(from, Keyword, key.Text, p.expression())
	case named && (p.is(",") || !p.more()):
		return p.node(from, Keyword, key.Text, key)
	}
	return p.node(from, Other, "", key)
}

// text reads a string, with those that Python joins to it.
func (p *parser) text() *Node {
	from, unparsed := p.at, false
	var pieces []*Node
	for p.peek(0).Parts != nil && (p.at == from || p.python()) {
		t := p.peek(0)
		for i, part := range t.Parts {
			if n := len(pieces) - 1; i == 0 && n >= 0 {
				pieces[n].Text += part
			} else {
				pieces = append(pieces, &Node{Kind: String, Text: part})
			}
			if i < len(t.Holes) {
				pieces = append(pieces, p.hole(t.Holes[i]))
			}
		}
		unparsed = unparsed || t.Unparsed
		p.skip()
	}
	switch {
	case unparsed:
		return p.node(from, Other, "")
	case len(pieces) == 1:
		return p.node(from, String, pieces[0].Text)
	}
	return p.node(from, Template, "", pieces...)
}

func (p *parser) hole(code string) *Node {
	inner := newParser(p.file, strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(code, "$"), "{"), "}"))
	inner.depth = p.depth + 1
	if value := inner.expression(); !inner.more() {
		return value
	}
	return &Node{}
}

// lambda reads a function that is a value, or returns nil.
func (p *parser) lambda() *Node {
	from, d := p.at, &Decl{Sort: Func}
	if p.python() {
		if !p.take("lambda") {
			return nil
		}
		for p.more() && !p.take(":") {
			if word := p.peek(0).IsWord; word {
				d.Params = append(d.Params, Param{Name: p.peek(0).Text})
			}
			p.skip()
		}
		d.Body = []*Node{p.node(from, Return, "", p.expression())}
		return p.declare(from, d)
	}
	if p.take("async"); !p.java() && p.take("function") {
		if !p.is("(") {
			d.Name = p.skip()
		}
		return p.function(from, d)
	}
	head := p.at
	if p.skip() == "(" && p.take(":") {
		p.typeName()
	}
	if !p.is("=>", "->") {
		p.at = from
		return nil
	}
	if p.at = head; p.is("(") {
		d.Params = p.params()
	} else {
		d.Params = []Param{{Name: p.skip()}}
	}
	if p.take(":") {
		d.Type = p.typeName()
	}
	if p.skip(); p.is("{") {
		d.Body = p.block().Kids
	} else {
		d.Body = []*Node{p.node(from, Return, "", p.expression())}
	}
	return p.declare(from, d)
}

// params reads a function's parameters, from its bracket.
func (p *parser) params() (all []Param) {
	byName := false
	p.items(func() *Node {
		param := p.param()
		if param.ByName = byName; param.Name != "" || param.Fields != nil {
			all = append(all, param)
		}
		byName = byName || param.Rest
		return nil
	})
	return all
}

func (p *parser) param() (param Param) {
	_, modifiers := p.modifiers()
	param.Kept = slices.ContainsFunc(modifiers, func(word string) bool { return word != "final" })
	if p.java() && p.peek(1).Text != "," && p.at+1 < p.limit {
		param.Type = p.typeName()
	}
	param.Rest = p.take("*", "**", "...")
	if p.is("{") {
		param.Fields = append([]Param{}, p.params()...)
	} else if p.peek(0).IsWord {
		param.Name = p.skip()
	}
	param.Optional = p.take("?")
	if p.take(":") {
		param.Type = p.typeName()
	}
	if p.take("=") {
		param.Default, param.Optional = p.expression(), true
	}
	return param
}
