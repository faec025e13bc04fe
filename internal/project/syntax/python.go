package syntax

// column is that of the next token.
func (p *parser) column() int {
	start := p.peek(0).Start
	return start - p.file.LineStart(start)
}

// suite reads the Python statements that are indented further than the column outer.
func (p *parser) suite(outer int) (all []*Node) {
	if p.depth++; p.depth > deepest {
		p.at = p.limit
	}
	defer func() { p.depth-- }()
	for top := outer < 0; p.more() && p.column() > outer; {
		imports := len(p.file.Imports)
		node := p.pythonStatement()
		if top = top && node.Kind != Declare; top && (len(p.file.Imports) > imports || len(all) == 0 && node.Kind == String) {
			p.file.Preamble = p.file.LineEnd(node.End)
		}
		all = append(all, node)
	}
	return all
}

// lineEnd is the index after the logical line that the next token is in.
func (p *parser) lineEnd() int {
	end := min(p.at+1, p.limit)
	for end < p.limit && !p.tokens[end].First {
		end++
	}
	return end
}

// clause reads a header such as "if x:" and the statements under it.
func (p *parser) clause(header func()) *Node {
	column, end := p.column(), p.lineEnd()
	var inline []*Node
	p.upTo(end, func() {
		for header(); p.more() && !p.take(":"); {
			p.skip()
		}
		if p.more() {
			inline = append(inline, p.simple())
		}
	})
	from := p.at
	return p.node(from, Block, "", append(inline, p.suite(column)...)...)
}

// continues reports whether a statement that began in a column goes on with one of these words.
func (p *parser) continues(column int, words ...string) bool {
	return p.is(words...) && p.column() == column
}

func (p *parser) pythonStatement() *Node {
	from, column, d := p.at, p.column(), &Decl{}
	for p.is("@") {
		p.upTo(p.lineEnd(), func() { p.skip(); d.Marks = append(d.Marks, p.expression()) })
	}
	word := p.peek(0).Text
	if word == "async" {
		word = p.peek(1).Text
	}
	var head *Node
	switch word {
	case "def", "class":
		d.Body = p.clause(func() { p.signature(d) }).Kids
		return p.declare(from, d)
	case "if", "elif":
		then := p.clause(func() { p.skip(); head = p.expression() })
		otherwise := &Node{Kind: Block}
		if p.continues(column, "elif") && p.depth < deepest {
			otherwise = p.pythonStatement()
		} else if p.continues(column, "else") {
			otherwise = p.clause(func() {})
		}
		return p.node(from, If, "", orOther(head), then, otherwise)
	case "try":
		return p.pythonTry(from, column)
	case "with":
		body := p.clause(func() {
			if p.skip(); p.more() {
				head = p.expression()
			}
			if p.is(",") {
				head = nil
			}
		})
		return p.node(from, With, "", orOther(head), body)
	case "for", "while", "else":
		return p.node(from, Other, "", p.clause(func() {}))
	}
	p.upTo(p.lineEnd(), func() { head = p.simple() })
	if under := p.suite(column); len(under) > 0 {
		return p.node(from, Other, "", under...)
	}
	return orOther(head)
}

func orOther(n *Node) *Node {
	if n == nil {
		return &Node{}
	}
	return n
}

func (p *parser) signature(d *Decl) {
	p.take("async")
	d.Sort = map[string]Sort{"def": Func, "class": Class}[p.skip()]
	if d.Name = p.skip(); p.is("[") {
		p.skip()
	}
	if d.Sort == Func {
		if d.Params = p.params(); p.take("->") {
			d.Type = p.typeName()
		}
		return
	}
	for _, base := range p.items(p.argument) {
		if base.Kind == Index {
			base = base.Kids[0]
		}
		d.Bases = append(d.Bases, base.Source)
	}
}

func (p *parser) pythonTry(from, column int) *Node {
	blocks := []*Node{p.clause(func() {}), {Kind: Block}}
	for p.continues(column, "except", "else", "finally") {
		switch word, block := p.peek(0).Text, p.clause(func() {}); word {
		case "except":
			blocks = append(blocks, block)
		case "else":
			blocks[0].Kids = append(blocks[0].Kids, block.Kids...)
		default:
			blocks[1] = block
		}
	}
	return p.node(from, Try, "", blocks...)
}

// simple reads a statement that fills the rest of the line.
func (p *parser) simple() *Node {
	from := p.at
	var node *Node
	switch {
	case p.is("import", "from"):
		p.pythonImport()
		node = p.node(from, Block, "")
	case p.take("pass", "..."):
		node = p.node(from, Block, "")
	case p.take("raise"):
		p.at = p.limit
		node = p.node(from, Raise, "")
	case p.is("return", "yield"):
		kind := map[string]Kind{"return": Return, "yield": Yield}[p.skip()]
		if node = p.node(from, kind, ""); p.more() {
			node = p.node(from, kind, "", p.values())
		}
	case p.take("assert", "del", "global", "nonlocal", "break", "continue"):
		node = p.node(from, Other, "", p.values())
	default:
		node = p.pythonAssignment()
	}
	if p.more() {
		p.at = p.limit
		return p.node(from, Other, "", node)
	}
	return node
}

func (p *parser) pythonAssignment() *Node {
	from := p.at
	target, d := p.values(), &Decl{Sort: Var}
	if p.take(":") {
		d.Type = p.typeName()
	}
	if p.take("=") {
		d.Value = p.values()
	}
	switch {
	case d.Value == nil && d.Type == "":
		return target
	case target.Kind == Name:
		d.Name = target.Text
		return p.assign(from, d)
	}
	return p.node(from, Assign, "", target, orOther(d.Value))
}

// values reads an expression, or a tuple with no brackets.
func (p *parser) values() *Node {
	from := p.at
	all := []*Node{p.expression()}
	if !p.is(",") {
		return all[0]
	}
	for p.take(",") && p.more() {
		all = append(all, p.expression())
	}
	return p.node(from, List, "", all...)
}

func (p *parser) pythonImport() {
	from := ""
	if p.take("from") {
		from = p.dotted()
	}
	names := func() {
		for again := true; again && p.more(); again = p.take(",") {
			one := Import{From: from, Name: p.dotted()}
			if one.As = one.Name; p.take("as") {
				one.As = p.skip()
			}
			p.imported(one)
		}
	}
	if p.take("import"); p.is("(") {
		p.inside(names)
	} else {
		names()
	}
}
