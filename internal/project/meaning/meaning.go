// Package meaning works out what a test project's code does, without running it: which
// elements a page object knows, which actions each method performs, and what a setting holds.
//
// It follows calls through helpers and base classes, down to Selenium and Playwright. Whatever
// it has no rule for makes a method unsure, and an unsure method is reported as doing nothing known.
package meaning

import (
	"cmp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/project/syntax"
)

// Text is a string of which some parts are known only when the code runs.
type Text []Part

// Part is a piece of a Text. It is a Literal, a Param or a Setting.
type Part struct {
	Literal string
	// Param is the number of one of the method's parameters, from 1. Field is set too if the text is a field of that
	// parameter: .name, ["name"] or .name().
	Param   int
	Field   string
	Setting *Setting
}

// Setting is a value that comes from outside the project's code, such as a library or a file.
type Setting struct {
	// name is the chain of names that led to it, such as By.ID, and keys are those that it was looked up by.
	name string
	keys []string
	// owner is what it is a member of, if anything.
	owner *Setting
	// fallback serves when nothing is stored under the keys.
	fallback value
	// called is true for the result of a function outside the project, which may have had side effects.
	called bool
}

// The strategies of a Locator, beside those of package source.
const (
	ByRole        = "role"
	ByLabel       = "label"
	ByText        = "text"
	ByPlaceholder = "placeholder"
	ByTestID      = "testid"
	ByTitle       = "title"
	ByAlt         = "alttext"
)

// Locator is how some code finds an element.
type Locator struct {
	Using string
	Value Text
	// Role is set for ByRole, whose Value is the name. Pattern stands for Value where that is a regular expression.
	Role, Pattern string
	Exact         bool
	// Within is the element in which it is sought.
	Within *Locator
}

// Effect is one thing that a method does in the browser.
type Effect struct {
	// Verb is Append for keys sent to a field that was not cleared, and Wait for something that has to come true.
	Verb plan.Verb
	At   *Locator
	// Text is what is typed, chosen, pressed or opened. For Tick it may be a parameter that says whether to tick or
	// untick.
	Text Text
}

// Method is what a page object's method does when it is called with Params. One with optional parameters has a
// Method for each number of arguments.
type Method struct {
	Decl *syntax.Decl
	// Params are those that are given. They count as not empty.
	Params  []syntax.Param
	Effects []Effect
	// Gives is the class of the page object that it returns, or else its own.
	Gives *syntax.Decl
}

// Known is a locator that the page object's code has a name for.
type Known struct {
	// Code refers to it from a method of the page.
	Code    string
	Locator *Locator
	// Found is true if Code gives an element that is already found, and not a locator or a @FindBy field.
	Found bool
	// Holder is the code for the class or module that declares it, such as LoginLocators. It is empty for the page
	// itself.
	Holder string
	// Decl declares it, and Assigned is the statement that gives it its value in a constructor. Either may be nil.
	Decl     *syntax.Decl
	Assigned *syntax.Node
}

// Page is what a page object can do.
type Page struct {
	Methods  []Method
	Locators []Known
	// Eager is true if the page's constructor uses the browser at all, and Acts if it does more than wait.
	Eager, Acts bool
}

// BaseURL stands in a Text for the address that a page object was given.
var BaseURL = &Setting{name: "base URL"}

// Page works out what a class does. Methods that it is unsure of are left out.
func (p *Program) Page(class *syntax.Decl) *Page {
	m := p.interpreter()
	self := m.instance(class)
	page := &Page{Eager: len(m.effects) > 0, Acts: slices.ContainsFunc(m.effects, func(e Effect) bool { return e.Verb != plan.Wait })}
	seen := map[string]bool{}
	for _, owner := range p.Lineage(class) {
		for _, member := range owner.Members {
			if callable(member) && (!seen[member.Name] || class.File.Language == syntax.Java) {
				page.Methods = append(page.Methods, p.variants(class, member)...)
			}
			seen[member.Name] = true
		}
	}
	page.Locators = m.known(self)
	return page
}

// callable reports whether a test in another file can call a member.
func callable(member *syntax.Decl) bool {
	hidden := member.Is("private") || member.Is("protected") || member.Is("static") || strings.ContainsAny(member.Name[:min(1, len(member.Name))], "_#")
	return member.Sort == syntax.Func && !member.IsConstructor() && !isGetter(member) && !hidden &&
		(member.File.Language != syntax.Java || member.Is("public"))
}

func isGetter(d *syntax.Decl) bool {
	return d.Is("get") || d.Mark("property", "cached_property") != nil
}

// variants follows a method with its required parameters alone, and then with each further one.
func (p *Program) variants(class, method *syntax.Decl) (all []Method) {
	params := method.Params
	if method.File.Language == syntax.Python && len(params) > 0 {
		params = params[1:]
	}
	for n := 0; n <= len(params); n++ {
		if slices.ContainsFunc(params[n:], func(param syntax.Param) bool { return !param.Optional && !param.Rest }) {
			continue
		}
		if n > 0 && params[n-1].Rest {
			break
		}
		m, given := p.interpreter(), arguments{named: map[string]value{}}
		for i, param := range params[:n] {
			given.named[param.Name] = Text{{Param: i + 1}}
		}
		self := m.instance(class)
		m.effects = nil
		result, _ := m.call(function{decls: []*syntax.Decl{method}, self: self}, given).(*object)
		if !m.unsure && len(m.effects) > 0 {
			all = append(all, Method{Decl: method, Params: params[:n], Effects: m.effects, Gives: cmp.Or(result, self).class})
		}
	}
	return all
}

// Constructor returns the parameters with which a class is made, less Python's self. Of several constructors it takes the shortest.
func (p *Program) Constructor(class *syntax.Decl) []syntax.Param {
	_, all := p.constructors(p.Lineage(class))
	if len(all) == 0 {
		return nil
	}
	params := slices.MinFunc(all, func(a, b *syntax.Decl) int { return len(a.Params) - len(b.Params) }).Params
	if class.File.Language == syntax.Python && len(params) > 0 {
		return params[1:]
	}
	return params
}

// IsAddress reports whether a parameter takes the app's address.
func IsAddress(param syntax.Param) bool {
	return strings.Contains(strings.ToLower(param.Name), "url")
}

// instance makes a page object as a test would.
func (m *interpreter) instance(class *syntax.Decl) *object {
	var given arguments
	for i, param := range m.Constructor(class) {
		switch {
		case param.Rest:
		case i == 0:
			given.list = append(given.list, driver{})
		case IsAddress(param):
			given.set(param.Name, BaseURL)
		case !param.Optional:
			given.set(param.Name, &Setting{})
		}
	}
	return m.construct(class, given)
}

// known lists the locators that a page has, and those of the classes and modules from which its methods take some.
func (m *interpreter) known(self *object) (all []Known) {
	add := func(known Known, v value) {
		_, isElement := v.(element)
		m.unsure, m.steps, known.Found = false, 0, isElement && (known.Decl == nil || known.Decl.Mark("FindBy") == nil)
		if known.Locator = locatorOf(v); known.Locator != nil && !slices.ContainsFunc(all, func(k Known) bool { return k.Code == known.Code }) {
			all = append(all, known)
		}
	}
	own := map[syntax.Language]string{syntax.Python: "self.", syntax.JavaScript: "this."}[self.class.File.Language]
	for i, class := range m.Lineage(self.class) {
		for _, member := range class.Members {
			if (member.Sort == syntax.Var || isGetter(member)) && (i == 0 || !member.Is("private")) && (own != "this." || !member.Is("static")) {
				add(Known{Code: own + member.Name, Decl: member, Assigned: self.assigned[member.Name]}, m.member(self, member.Name))
			}
		}
	}
	for _, name := range self.order {
		if class := m.declarer(self.class, name); class == nil || class == self.class || !class.Member(name).Is("private") {
			add(Known{Code: own + name, Assigned: self.assigned[name]}, self.fields[name])
		}
	}
	holders := map[string]bool{}
	syntax.Walk(self.class.Body, self.class, func(node *syntax.Node, _ *syntax.Decl) {
		if node.Kind != syntax.Attr || holders[node.Kids[0].Source] || strings.Contains(node.Source, "(") {
			return
		}
		holders[node.Kids[0].Source] = true
		holder := m.eval(node.Kids[0], m.scopeOf(self.class, self))
		for _, member := range m.membersOf(holder, self) {
			add(Known{Code: node.Kids[0].Source + "." + member.Name, Holder: node.Kids[0].Source, Decl: member}, m.attribute(holder, member.Name))
		}
	})
	return all
}

// membersOf lists the variables of a class or a module that is not the page itself.
func (m *interpreter) membersOf(holder value, self *object) []*syntax.Decl {
	var members []*syntax.Decl
	switch h := holder.(type) {
	case *syntax.File:
		members = h.Decls
	case *syntax.Decl:
		members = h.Members
	case *object:
		if h != self && len(h.fields) == 0 {
			members = h.class.Members
		}
	}
	return slices.DeleteFunc(slices.Clone(members), func(d *syntax.Decl) bool { return d.Sort != syntax.Var || d.Is("private") })
}

// Value returns the string that an expression evaluates to, in a function or at the top of a file. fixtures holds a
// Python project's pytest fixtures and behave hooks by name, which give parameters their values.
func (p *Program) Value(node *syntax.Node, file *syntax.File, within *syntax.Decl, fixtures map[string]*syntax.Decl) (text string, known bool) {
	m := p.interpreter()
	m.fixtures = fixtures
	s := &scope{file: file, vars: map[string]value{}}
	if within != nil && within.Owner != nil {
		s = m.scopeOf(within.Owner, m.prepared(within.Owner))
	}
	if within != nil {
		m.inject(within, s)
	}
	return p.Resolve(textOf(m.eval(node, s)))
}

// prepared is a test case after the methods that set it up.
func (m *interpreter) prepared(class *syntax.Decl) *object {
	self := m.construct(class, arguments{})
	for _, owner := range slices.Backward(m.Lineage(class)) {
		for _, member := range owner.Members {
			marked := slices.ContainsFunc(member.Marks, func(mark *syntax.Node) bool { return strings.HasPrefix(mark.LastName(), "Before") })
			if member.Sort == syntax.Func && (marked || strings.HasPrefix(strings.ToLower(member.Name), "setup")) {
				s := m.scopeOf(owner, self)
				s.vars["cls"] = self
				m.leniently(member.Body, s)
			}
		}
	}
	return self
}

// inject gives a function's parameters the values of the fixtures of their names.
func (m *interpreter) inject(d *syntax.Decl, s *scope) {
	for _, param := range d.Params {
		fixture := m.fixtures[param.Name]
		if param.Name == "context" {
			s.vars[param.Name] = m.context(d.File)
		} else if fixture == nil && param.Name == "base_url" {
			s.vars[param.Name] = &Setting{keys: []string{param.Name}} // It is pytest-base-url's.
		}
		if fixture == nil || fixture == d || m.depth >= deepest {
			continue
		}
		inner := &scope{file: fixture.File, vars: map[string]value{}}
		m.depth++
		m.inject(fixture, inner)
		m.depth--
		s.vars[param.Name] = m.leniently(fixture.Body, inner)
	}
}

// context returns behave's context object, as its hooks set it up.
func (m *interpreter) context(file *syntax.File) *object {
	context := m.construct(&syntax.Decl{Sort: syntax.Class, File: file}, arguments{})
	for _, name := range []string{"before_all", "before_feature", "before_scenario"} {
		if hook := m.fixtures[name]; hook != nil && len(hook.Params) > 0 {
			m.leniently(hook.Body, &scope{file: hook.File, vars: map[string]value{hook.Params[0].Name: context}})
		}
	}
	return context
}

// Resolve fills in a text's settings from the project's files and the environment. It reports false if any part is
// unknown.
func (p *Program) Resolve(text Text) (string, bool) {
	var out strings.Builder
	for _, part := range text {
		piece, known := part.Literal, part.Param == 0
		if part.Setting != nil {
			if piece, known = p.stored(part.Setting.keys); !known && part.Setting.fallback != nil {
				piece, known = p.Resolve(textOf(part.Setting.fallback))
			}
		}
		if !known {
			return "", false
		}
		out.WriteString(piece)
	}
	return out.String(), true
}
