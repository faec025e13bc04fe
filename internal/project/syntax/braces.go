package syntax

import "strings"

var modifierWords = strings.Fields(`public private protected static final abstract synchronized volatile transient
	readonly override declare async get set export default`)

// statements reads Java or JavaScript, up to the limit.
func (p *parser) statements() (all []*Node) {
	for top := p.depth == 0; p.more(); {
		imports, pkg := len(p.file.Imports), p.file.Package
		node := p.statement()
		if top = top && node.Kind != Declare; top && (len(p.file.Imports) > imports || p.file.Package != pkg) {
			p.file.Preamble = p.file.LineEnd(node.End)
		}
		all = append(all, node)
	}
	return all
}

// block reads the statements in braces, or a single one.
func (p *parser) block() *Node {
	from := p.at
	var all []*Node
	if p.is("{") {
		p.inside(func() { all = p.statements() })
	} else if p.more() {
		all = append(all, p.statement())
	}
	return p.node(from, Block, "", all...)
}

func (p *parser) statement() *Node {
	from := p.at
	if p.depth++; p.depth > deepest {
		p.at = p.limit
	}
	defer func() { p.depth-- }()
	switch {
	case p.take(";"):
		return p.node(from, Block, "")
	case p.is("{"):
		return p.block()
	case p.take("if"):
		condition, then, otherwise := p.primary(), p.block(), &Node{Kind: Block}
		if p.take("else") {
			otherwise = p.block()
		}
		return p.node(from, If, "", condition, then, otherwise)
	case p.take("try"):
		return p.try(from)
	case p.take("for", "while", "switch", "do"):
		if p.take("await"); p.is("(") {
			p.skip()
		}
		return p.node(from, Other, "", p.block())
	case p.is("import") && p.peek(1).Text != "(", p.java() && p.is("package"):
		p.bracesImport()
		return p.end(from, p.node(from, Block, ""))
	case p.take("throw"):
		p.expression()
		return p.end(from, p.node(from, Raise, ""))
	case p.take("return"):
		if p.is(";") || !p.more() || !p.java() && p.peek(0).Line > p.peek(-1).Line {
			return p.end(from, p.node(from, Return, ""))
		}
		return p.end(from, p.node(from, Return, "", p.expression()))
	}
	return p.declaration(from)
}

// end consumes the end of a statement. If more tokens come before it, the statement was not understood, and becomes
// Other.
func (p *parser) end(from int, node *Node) *Node {
	ended := func() bool { return p.at > from && (!p.more() || !p.java() && p.peek(0).Line > p.peek(-1).Line) }
	if p.take(";") {
		if node.Kind != Call {
			node.End = p.peek(-1).End
		}
		if node.Decl != nil {
			node.Decl.End = node.End
		}
		return node
	}
	if ended() {
		return node
	}
	for p.more() && !ended() && p.skip() != ";" {
		continue
	}
	return p.node(from, Other, "", node)
}

func (p *parser) try(from int) *Node {
	kind := Try
	if p.is("(") {
		kind = Other
		p.skip()
	}
	blocks := []*Node{p.block(), {Kind: Block}}
	for p.take("catch") {
		if p.is("(") {
			p.skip()
		}
		blocks = append(blocks, p.block())
	}
	if p.take("finally") {
		blocks[1] = p.block()
	}
	return p.node(from, kind, "", blocks...)
}

// modifiers reads the annotations and the words that stand before a declaration.
func (p *parser) modifiers() (marks []*Node, words []string) {
	for !p.python() {
		switch next := p.peek(1); {
		case p.take("@"):
			from := p.at
			marks = append(marks, p.postfix(from, p.primary()))
		case p.is(modifierWords...) && (next.IsWord || next.Text == "@" || next.Text == "{" || p.java() && next.Text == "<"):
			words = append(words, p.skip())
		default:
			return marks, words
		}
	}
	return nil, nil
}

// declaration reads a statement that may declare something.
func (p *parser) declaration(from int) *Node {
	d := &Decl{Sort: Var}
	d.Marks, d.Modifiers = p.modifiers()
	switch named := p.peek(1).IsWord; {
	case named && p.is("class", "interface", "enum", "record"):
		return p.class(from, d)
	case !p.java() && p.take("function"):
		d.Sort, d.Name = Func, p.skip()
		return p.function(from, d)
	case !p.java() && p.take("const", "let", "var"):
		return p.variable(from, d)
	case p.java() && p.peek(0).IsWord && !p.is("new", "assert"):
		head := p.at
		if d.Type = p.typeName(); p.peek(0).IsWord {
			return p.variable(from, d)
		}
		p.at = head
	}
	value := p.expression()
	if p.take("=") {
		value = p.node(from, Assign, "", value, p.expression())
	}
	return p.end(from, value)
}

// variable reads from a variable's name to the end of its statement.
func (p *parser) variable(from int, d *Decl) *Node {
	target := p.primary()
	if p.take("?", "!"); p.take(":") {
		d.Type = p.typeName()
	}
	if p.take("=") {
		d.Value = p.expression()
	}
	if p.required(target, d.Value) {
		return p.end(from, p.node(from, Block, ""))
	}
	if target.Kind != Name {
		return p.end(from, p.node(from, Assign, "", target, orOther(d.Value)))
	}
	d.Name = target.Text
	return p.end(from, p.assign(from, d))
}

// required records `const x = require("y")` as an import, and reports whether the variable is one.
func (p *parser) required(target, value *Node) bool {
	if value == nil || value.Kind != Call || len(value.Kids) != 2 || value.Kids[0].Source != "require" || value.Kids[1].Kind != String {
		return false
	}
	module := value.Kids[1].Text
	if target.Kind == Name {
		p.imported(Import{From: module, Name: "default", As: target.Text, Required: true})
	}
	for _, entry := range target.Kids {
		if entry.Kind == Keyword {
			p.imported(Import{From: module, Name: entry.Text, As: entry.Kids[0].Text, Required: true})
		}
	}
	return true
}

// function reads from a function's parameters to the end of its body, if it has one.
func (p *parser) function(from int, d *Decl) *Node {
	p.angles()
	if d.Params = p.params(); p.take(":") {
		d.Type = p.typeName()
	}
	for d.Throws = p.take("throws"); d.Throws && p.more() && !p.is("{", ";"); {
		p.skip()
	}
	if p.is("{") {
		d.Body = p.block().Kids
	} else {
		d.Body = []*Node{{}}
		p.take(";")
	}
	return p.declare(from, d)
}

func (p *parser) class(from int, d *Decl) *Node {
	d.Sort, d.Type, d.Name = Class, p.skip(), p.skip()
	if p.angles(); p.is("(") {
		d.Params = p.params()
	}
	if p.take("extends") {
		d.Bases = append(d.Bases, p.dotted())
		p.angles()
	}
	for p.more() && !p.is("{") {
		p.skip()
	}
	p.inside(func() {
		for d.Type == "enum" && p.more() && !p.take(";") {
			d.Body = append(d.Body, p.constant(d))
		}
		for p.more() {
			d.Body = append(d.Body, p.member())
		}
	})
	return p.declare(from, d)
}

// constant reads a constant of an enum, as a variable.
func (p *parser) constant(enum *Decl) *Node {
	from := p.at
	d := &Decl{Sort: Var, Modifiers: []string{"public", "static"}, Name: p.skip()}
	if p.take("=") {
		d.Value = p.expression()
	} else {
		d.Value = &Node{Kind: Call, Kids: append([]*Node{{Kind: Name, Text: enum.Name}}, p.items(p.argument)...)}
	}
	defer p.take(",")
	return p.assign(from, d)
}

func (p *parser) member() *Node {
	from, d := p.at, &Decl{Sort: Var}
	d.Marks, d.Modifiers = p.modifiers()
	switch {
	case p.is("{", ";"):
		return p.statement()
	case p.peek(1).IsWord && p.is("class", "interface", "enum", "record"):
		return p.class(from, d)
	}
	if p.angles(); p.java() && p.peek(1).Text != "(" {
		d.Type = p.typeName()
	}
	if next := p.peek(1).Text; next == "(" || next == "<" {
		d.Sort, d.Name = Func, p.skip()
		return p.function(from, d)
	}
	return p.variable(from, d)
}

func (p *parser) bracesImport() {
	switch word := p.skip(); {
	case word == "package":
		p.file.Package = p.dotted()
	case p.java():
		static, full := p.take("static"), p.dotted()
		dot := strings.LastIndex(full, ".")
		p.imported(Import{From: full[:max(dot, 0)], Name: full[dot+1:], As: full[dot+1:], Static: static})
	default:
		p.scriptImport()
	}
}

func (p *parser) scriptImport() {
	var names []Import
	read := func(name string) {
		one := Import{Name: name, As: p.skip()}
		if name == "" {
			one.Name = one.As
		}
		if p.take("as") {
			one.As = p.skip()
		}
		names = append(names, one)
	}
	for p.take("type"); p.more() && p.peek(0).Parts == nil && !p.take("from"); p.take(",") {
		switch {
		case p.is("{"):
			p.items(func() *Node { p.take("type"); read(""); return nil })
		case p.is("*"):
			read("")
		default:
			read("default")
		}
	}
	module := p.primary().Text
	if p.take("with", "assert") {
		p.skip()
	}
	for _, one := range names {
		one.From = module
		p.imported(one)
	}
}
