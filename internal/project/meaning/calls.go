package meaning

import (
	"slices"
	"strings"

	"github.com/darn/darn/internal/project/syntax"
)

// function is a function of the project's, with its object or the scope that it was defined in.
type function struct {
	// decls are more than one where Java overloads a name.
	decls   []*syntax.Decl
	self    *object
	closure *scope
	body    func()
}

// builtin is a member of a string, or of a value from Selenium or Playwright.
type builtin struct {
	owner value
	name  string
}

func (m *interpreter) invoke(n *syntax.Node, s *scope) value {
	callee, given := m.eval(n.Kids[0], s), m.arguments(n.Kids[1:], s)
	switch c := callee.(type) {
	case function:
		return m.call(c, given)
	case *syntax.Decl:
		return m.construct(c, given)
	case super:
		if s.file.Language == syntax.Python {
			return c
		}
		line := m.Lineage(c.self.class)
		m.initialise(c.self, line[slices.Index(line, c.after)+1:], given)
		return none{}
	case *object:
		// Java's this(…).
		m.initialise(c, m.Lineage(s.class), given)
		return none{}
	case builtin:
		return m.builtin(c, given)
	case *Setting:
		return m.libraryCall(c, given)
	case Text:
		// An accessor of a Java record, such as user.name().
		return c
	}
	return m.giveUp()
}

// harmlessDecorators are those that do not change what a function does.
var harmlessDecorators = strings.Fields("property cached_property staticmethod classmethod contextmanager step override abstractmethod")

func (m *interpreter) call(f function, given arguments) value {
	d := choose(f.decls, given)
	switch {
	case d == nil || m.depth >= deepest:
		return m.giveUp()
	case strings.HasSuffix(d.Type, "WebDriver"):
		return driver{}
	case d.File.Language != syntax.Java && slices.ContainsFunc(d.Marks, func(mark *syntax.Node) bool { return !slices.Contains(harmlessDecorators, mark.LastName()) }):
		m.giveUp()
	}
	m.depth++
	defer func() { m.depth-- }()
	s := m.enter(f, d, given)
	if d.IsConstructor() {
		return m.leniently(d.Body, s)
	}
	before, done := m.unsure, len(m.effects)
	result := m.run(d.Body, s)
	if m.unsure && len(m.effects) == done && !reachesBrowser(f.self) && !slices.ContainsFunc(given.list, reachesBrowser) && f.closure == nil {
		// It cannot have used the browser, so treat it like a library function that looks up a setting.
		m.unsure = before
		return m.lookedUp(&Setting{name: d.Name}, given)
	}
	if result == nil {
		return none{}
	}
	return result
}

// reachesBrowser reports whether code that is given a value could use the browser through it.
func reachesBrowser(v value) bool {
	switch v := v.(type) {
	case driver, element, dropdown, waiter, function:
		return true
	case *object:
		return v != nil && (len(v.class.Bases) > 0 || slices.ContainsFunc(v.order, func(name string) bool { return v.fields[name] == driver{} }))
	}
	return false
}

// choose picks among Java's overloads by the number of arguments, and by which of them are elements.
func choose(decls []*syntax.Decl, given arguments) *syntax.Decl {
	if len(decls) == 1 {
		return decls[0]
	}
	for _, d := range decls {
		fits := len(d.Params) == len(given.list)
		for i := 0; fits && i < len(d.Params); i++ {
			_, isElement := given.list[i].(element)
			_, isLocator := given.list[i].(*Locator)
			fits = isElement == (d.Params[i].Type == "WebElement") && isLocator == (d.Params[i].Type == "By")
		}
		if fits {
			return d
		}
	}
	return nil
}

// enter makes the scope of a call.
func (m *interpreter) enter(f function, d *syntax.Decl, given arguments) *scope {
	s := &scope{vars: map[string]value{}, parent: f.closure, file: d.File, class: d.Owner, self: f.self, body: f.body}
	if f.closure != nil {
		s.class, s.self = f.closure.class, f.closure.self
	}
	rest := given.list
	if d.File.Language == syntax.Python && d.Owner != nil && d.Mark("staticmethod") == nil {
		switch {
		case f.self != nil:
			rest = append(list{f.self}, rest...)
		case d.Mark("classmethod") != nil:
			rest = append(list{d.Owner}, rest...)
		case len(rest) > 0:
			s.self, _ = rest[0].(*object)
		}
	}
	for _, param := range d.Params {
		var v value
		switch {
		case param.Rest && param.ByName, param.Rest && strings.Contains(param.Name, "kw"):
			v = table{}
		case param.Rest:
			v, rest = list(rest), nil
		case len(rest) > 0:
			v, rest = rest[0], rest[1:]
		default:
			v = given.named[param.Name]
		}
		m.bind(param, v, s)
	}
	return s
}

func (m *interpreter) bind(param syntax.Param, v value, s *scope) {
	switch {
	case v != nil:
	case param.Default != nil:
		v = m.eval(param.Default, s)
	default:
		v = none{}
	}
	s.vars[param.Name] = v
	if param.Kept && s.self != nil {
		s.self.set(param.Name, v, nil)
	}
	for _, field := range param.Fields {
		options, ok := v.(table)
		if part := fieldOf(v, "."+field.Name); part != nil && !field.Optional {
			options = table{field.Name: part}
		} else if !ok {
			m.giveUp()
		}
		m.bind(field, options[field.Name], s)
	}
}

func (m *interpreter) construct(class *syntax.Decl, given arguments) *object {
	self := &object{class: class, fields: map[string]value{}, assigned: map[string]*syntax.Node{}}
	m.initialise(self, m.Lineage(class), given)
	return self
}

// constructors returns the first class of a lineage that has constructors, and those constructors.
func (p *Program) constructors(line []*syntax.Decl) (*syntax.Decl, []*syntax.Decl) {
	for _, class := range line {
		if all := slices.DeleteFunc(slices.Clone(class.Members), func(d *syntax.Decl) bool { return !d.IsConstructor() }); len(all) > 0 {
			return class, all
		}
	}
	return nil, nil
}

func (m *interpreter) initialise(self *object, line []*syntax.Decl, given arguments) {
	class, all := m.constructors(line)
	if class == nil {
		fill(self, line, given)
		return
	}
	d := choose(all, given)
	if d != nil && d.File.Language == syntax.Java && (len(d.Body) == 0 || !slices.Contains([]string{"super", "this"}, d.Body[0].LastName())) {
		m.initialise(self, line[slices.Index(line, class)+1:], arguments{})
	}
	m.call(function{decls: all, self: self}, given)
}

// fill sets the fields of a data class or a record, which has no constructor to read.
func fill(self *object, line []*syntax.Decl, given arguments) {
	if len(line) == 0 {
		return
	}
	var names []string
	for _, param := range line[0].Params {
		names = append(names, param.Name)
	}
	for _, member := range line[0].Members {
		if member.Sort == syntax.Var && member.Type != "" {
			names = append(names, member.Name)
		}
	}
	for i, name := range names {
		if v := given.at(i, name); v != nil {
			self.set(name, v, nil)
		}
	}
}

// lookedUp returns the result of a call that is not followed, as a Setting. It assumes the form get(key, default),
// or get(section, key) if an .ini file has that.
func (m *interpreter) lookedUp(callee *Setting, given arguments) value {
	result := &Setting{name: callee.name, keys: callee.keys[:max(len(callee.keys)-1, 0)], called: true}
	key, constant := constantOf(given.at(0))
	if !constant {
		return result
	}
	result.keys, result.fallback = append(slices.Clip(result.keys), key), given.at(1, "default", "fallback")
	if inner, constant := constantOf(given.at(1)); constant {
		// It is a section and its key, as for an .ini file.
		if _, found := m.stored([]string{key, inner}); found && slices.ContainsFunc(m.entries, func(e entry) bool { return e.keys[0] == normalised(key) && len(e.keys) > 1 }) {
			result.keys, result.fallback = []string{key, inner}, nil
		}
	}
	if strings.HasSuffix(callee.name, ".getoption") || strings.HasSuffix(callee.name, ".getini") {
		result.fallback = m.option(key)
	}
	return result
}
