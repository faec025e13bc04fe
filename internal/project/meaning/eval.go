package meaning

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/darn/darn/internal/project/syntax"
)

func (m *interpreter) eval(n *syntax.Node, s *scope) value {
	if m.steps++; m.steps > mostSteps {
		return m.giveUp()
	}
	switch n.Kind {
	case syntax.Name:
		return m.lookUp(n.Text, s)
	case syntax.String:
		return literal(n.Text)
	case syntax.Regexp:
		return pattern(n.Text)
	case syntax.Template:
		var text Text
		for _, piece := range n.Kids {
			text = join(text, textOf(m.eval(piece, s)))
		}
		return text
	case syntax.Attr:
		return m.attribute(m.eval(n.Kids[0], s), n.Text)
	case syntax.Index:
		return m.index(m.eval(n.Kids[0], s), m.eval(n.Kids[1], s))
	case syntax.Call:
		return m.invoke(n, s)
	case syntax.List:
		return list(m.arguments(n.Kids, s).list)
	case syntax.Map:
		return table(m.arguments(n.Kids, s).named)
	case syntax.Unary:
		return m.negate(n, m.eval(n.Kids[0], s))
	case syntax.Binary:
		return m.binary(n, s)
	case syntax.Choice:
		return m.choose(n, s)
	case syntax.Declare:
		return function{decls: []*syntax.Decl{n.Decl}, closure: s}
	}
	return m.giveUp()
}

func (m *interpreter) lookUp(name string, s *scope) value {
	for at := s; at != nil; at = at.parent {
		if v, found := at.vars[name]; found {
			return v
		}
	}
	switch {
	case strings.EqualFold(name, "true"), strings.EqualFold(name, "false"):
		return strings.EqualFold(name, "true")
	case name == "None" || name == "null" || name == "undefined":
		return none{}
	case name == "" || unicode.IsDigit(rune(name[0])):
		return number(name)
	case name == "this" && s.self != nil:
		return s.self
	case name == "super" && s.self != nil:
		return super{s.self, s.class}
	}
	// A member needs no "this" in Java, nor "self" in the body of a Python class.
	for class := s.class; class != nil && (s.file.Language == syntax.Java || s.vars == nil); class = class.Owner {
		if m.declarer(class, name) == nil {
			continue
		}
		if class == s.class && s.self != nil {
			return m.member(s.self, name)
		}
		return m.attribute(class, name)
	}
	return m.global(s.file, name)
}

func (m *interpreter) global(file *syntax.File, name string) value {
	switch d, module := m.Find(file, name); {
	case d != nil:
		return m.declared(d, nil)
	case module != nil:
		return module
	}
	for _, imported := range file.Imports {
		if imported.As == name && imported.Static {
			name = imported.From + "." + name
		} else if imported.As == name && imported.Name != "default" {
			name = imported.Name
		}
	}
	return &Setting{name: name}
}

// declared is the value of a declaration, for an object if it is a member.
func (m *interpreter) declared(d *syntax.Decl, self *object) value {
	if m.depth++; m.depth > deepest {
		m.depth--
		return m.giveUp()
	}
	defer func() { m.depth-- }()
	s := &scope{file: d.File, class: d.Owner, self: self}
	switch {
	case d.Sort == syntax.Class:
		return d
	case d.Sort == syntax.Func:
		return function{decls: []*syntax.Decl{d}, self: self}
	case strings.HasSuffix(d.Type, "WebDriver"):
		return driver{}
	case d.Mark("FindBy") != nil:
		return m.annotated(d, s)
	case d.Value == nil:
		return &Setting{keys: []string{d.Name}}
	}
	// The variable was initialised before the method ran, so code that is not understood there does not make the
	// method unsure.
	before := m.unsure
	defer func() { m.unsure = before }()
	return m.eval(d.Value, s)
}

func (m *interpreter) attribute(owner value, name string) value {
	switch o := owner.(type) {
	case *object:
		return m.member(o, name)
	case super:
		line := m.Lineage(o.self.class)
		return m.inherited(line[slices.Index(line, o.after)+1:], o.self, name)
	case *syntax.Decl:
		return m.inherited(m.Lineage(o), nil, name)
	case *syntax.File:
		return m.global(o, name)
	case table:
		return m.index(o, literal(name))
	case *Setting:
		return &Setting{name: o.name + "." + name, keys: append(slices.Clip(o.keys), name), owner: o}
	}
	return builtin{owner, name}
}

func (m *interpreter) member(o *object, name string) value {
	if v := o.fields[name]; v != nil {
		return v
	}
	return m.inherited(m.Lineage(o.class), o, name)
}

// inherited is the member of the first class that has it.
func (m *interpreter) inherited(line []*syntax.Decl, self *object, name string) value {
	for _, class := range line {
		switch d := class.Member(name); {
		case d == nil:
		case d.Sort != syntax.Func:
			return m.declared(d, self)
		case isGetter(d):
			return m.call(function{decls: []*syntax.Decl{d}, self: self}, arguments{})
		default:
			return function{decls: overloads(line, d), self: self}
		}
	}
	return &Setting{name: name, keys: []string{name}}
}

// overloads lists the methods that have d's name, nearest class first. Only Java can have several.
func overloads(line []*syntax.Decl, d *syntax.Decl) (all []*syntax.Decl) {
	if d.File.Language != syntax.Java {
		return []*syntax.Decl{d}
	}
	for _, class := range line {
		for _, member := range class.Members {
			if member.Sort == syntax.Func && member.Name == d.Name {
				all = append(all, member)
			}
		}
	}
	return all
}

func (m *interpreter) index(owner, key value) value {
	name, constant := constantOf(key)
	switch o := owner.(type) {
	case table:
		if v := o[name]; v != nil && constant {
			return v
		}
		return none{}
	case list:
		if at := slices.Index([]string{"0", "1", "2", "3"}, name); at >= 0 && at < len(o) {
			return o[at]
		}
	case Text:
		if part := fieldOf(o, "["+strconv.Quote(name)+"]"); constant && part != nil {
			return part
		}
	case *Setting:
		if constant {
			return &Setting{keys: append(slices.Clip(o.keys), name)}
		}
	}
	return m.giveUp()
}

func (m *interpreter) negate(n *syntax.Node, v value) value {
	if box, ok := v.(ticked); ok && n.Text == "!" && box.wanted == nil {
		return ticked{at: box.at, not: !box.not}
	}
	if holds, known := truth(v); known && n.Text == "!" {
		return !holds
	}
	return &Setting{}
}

func (m *interpreter) binary(n *syntax.Node, s *scope) value {
	left := m.eval(n.Kids[0], s)
	switch n.Text {
	case "or", "||", "??":
		return m.either(left, n.Kids[1], s)
	case "and", "&&":
		holds, known := truth(left)
		if !known {
			return m.either(&Setting{}, n.Kids[1], s)
		} else if !holds {
			return left
		}
		return m.eval(n.Kids[1], s)
	}
	right := m.eval(n.Kids[1], s)
	switch n.Text {
	case "+":
		return join(textOf(left), textOf(right))
	case "%":
		if items, ok := right.(list); ok {
			return format(left, arguments{list: items})
		}
		return format(left, arguments{list: list{right}})
	case "==", "===", "is":
		return equal(left, right, true)
	case "!=", "!==":
		return equal(left, right, false)
	}
	return &Setting{}
}

// either evaluates `first or second`.
func (m *interpreter) either(first value, second *syntax.Node, s *scope) value {
	switch holds, known := truth(first); {
	case known && holds:
		return first
	case known:
		return m.eval(second, s)
	}
	setting, isSetting := first.(*Setting)
	done := len(m.effects)
	fallback := m.eval(second, s)
	if !isSetting || len(m.effects) > done {
		return m.giveUp()
	}
	if _, known := m.Resolve(textOf(setting)); known {
		return setting
	}
	return &Setting{fallback: fallback}
}

func (m *interpreter) choose(n *syntax.Node, s *scope) value {
	switch holds, known := truth(m.eval(n.Kids[0], s)); {
	case !known:
		return m.giveUp()
	case holds:
		return m.eval(n.Kids[1], s)
	}
	return m.eval(n.Kids[2], s)
}

func equal(a, b value, wanted bool) value {
	if _, ok := b.(ticked); ok {
		a, b = b, a
	}
	if box, ok := a.(ticked); ok && !wanted && !box.not {
		return ticked{at: box.at, wanted: b}
	}
	_, aNone := a.(none)
	_, bNone := b.(none)
	_, aKnown := truth(a)
	_, bKnown := truth(b)
	aText, aConstant := constantOf(a)
	bText, bConstant := constantOf(b)
	switch {
	case aConstant && bConstant:
		return aText == bText == wanted
	case aKnown && bKnown && (aNone || bNone):
		return aNone == bNone == wanted
	}
	return &Setting{}
}

// arguments are what a function is given.
type arguments struct {
	list  []value
	named map[string]value
}

func (a *arguments) set(name string, v value) {
	if a.named == nil {
		a.named = map[string]value{}
	}
	a.named[name] = v
}

// at returns the argument at a position, or else the keyword argument with one of the names, or nil.
func (a arguments) at(place int, names ...string) value {
	if place < len(a.list) {
		return a.list[place]
	}
	for _, name := range names {
		if v := a.named[name]; v != nil {
			return v
		}
	}
	return nil
}

func (m *interpreter) arguments(nodes []*syntax.Node, s *scope) (a arguments) {
	a.named = map[string]value{}
	for _, n := range nodes {
		switch n.Kind {
		case syntax.Keyword:
			a.named[n.Text] = m.eval(n.Kids[0], s)
		case syntax.Spread:
			switch v := m.eval(n.Kids[0], s).(type) {
			case list:
				a.list = append(a.list, v...)
			case table:
				maps.Copy(a.named, v)
			default:
				m.giveUp()
			}
		default:
			a.list = append(a.list, m.eval(n, s))
		}
	}
	return a
}
