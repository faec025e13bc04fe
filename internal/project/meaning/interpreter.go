package meaning

import (
	"regexp"
	"slices"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/project/syntax"
)

// These bound the work on code that calls itself.
const (
	deepest   = 24
	mostSteps = 20_000
)

// value is what an expression comes to: a Text, a bool, a *Setting, a class's *syntax.Decl, a
// module's *syntax.File, one of the types below, or one of those in browser.go.
type value any

type (
	none   struct{}
	number string
	list   []value
	table  map[string]value
	// super is an object whose members are looked up in the classes that follow after in its lineage.
	super struct {
		self  *object
		after *syntax.Decl
	}
)

// object is an instance of one of the project's classes.
type object struct {
	class  *syntax.Decl
	fields map[string]value
	// order lists the fields as they were set, and assigned has the statements that set them.
	order    []string
	assigned map[string]*syntax.Node
}

func (o *object) set(name string, v value, by *syntax.Node) {
	if o.fields[name] == nil {
		o.order, o.assigned[name] = append(o.order, name), by
	}
	o.fields[name] = v
}

// scope is where names are looked up.
type scope struct {
	vars   map[string]value
	parent *scope
	file   *syntax.File
	class  *syntax.Decl
	self   *object
	// body runs where a context manager yields.
	body func()
}

// interpreter follows one run of some code, and records what it would do in the browser. unsure is set once it meets
// code that it has no rule for.
type interpreter struct {
	*Program
	fixtures     map[string]*syntax.Decl
	effects      []Effect
	unsure       bool
	steps, depth int
}

func (p *Program) interpreter() *interpreter { return &interpreter{Program: p} }

// giveUp notes that the code does something for which there is no rule.
func (m *interpreter) giveUp() value {
	m.unsure = true
	return &Setting{}
}

func (m *interpreter) scopeOf(class *syntax.Decl, self *object) *scope {
	s := &scope{vars: map[string]value{}, file: class.File, class: class, self: self}
	if self != nil && class.File.Language == syntax.Python {
		s.vars["self"] = self
	}
	return s
}

// run follows statements, and returns what they return, or nil if they reach their end.
func (m *interpreter) run(statements []*syntax.Node, s *scope) value {
	for _, statement := range statements {
		if result := m.statement(statement, s); result != nil || m.unsure {
			return result
		}
	}
	return nil
}

// leniently follows set-up code, such as a constructor or a fixture, without giving up. A statement that is not
// understood is recorded as a Wait, since it may read the page.
func (m *interpreter) leniently(statements []*syntax.Node, s *scope) value {
	before := m.unsure
	defer func() { m.unsure = before }()
	for _, statement := range statements {
		m.unsure = false
		if statement.Kind == syntax.Yield && len(statement.Kids) > 0 {
			return m.eval(statement.Kids[0], s)
		}
		if result := m.statement(statement, s); result != nil {
			return result
		}
		if m.unsure {
			m.effects = append(m.effects, Effect{Verb: plan.Wait})
		}
	}
	return none{}
}

// harmless matches the calls that change nothing in the app: logging, sleeping and setting up.
var harmless = regexp.MustCompile(`(?i)^(?:(?:self|this|cls)\.)?(?:_*(?:log|logger|logging|console|allure|reporter)\b|print$|system\.(?:out|err)\.|` +
	`(?:\w+\.)?sleep$|pagefactory\.|object\.freeze$)|\.implicitly_?wait$`)

func (m *interpreter) statement(n *syntax.Node, s *scope) value {
	switch n.Kind {
	case syntax.Block:
		return m.run(n.Kids, s)
	case syntax.Return:
		if len(n.Kids) == 0 {
			return none{}
		}
		return m.eval(n.Kids[0], s)
	case syntax.Assign:
		v := m.eval(n.Kids[1], s)
		if m.assign(n, v, s); n.Decl != nil && !m.isLookUp(v) {
			m.giveUp()
		}
	case syntax.Declare:
		s.vars[n.Decl.Name] = m.eval(n, s)
	case syntax.If:
		return m.branch(n, s)
	case syntax.Try:
		return m.try(n, s)
	case syntax.With:
		return m.with(n, s)
	case syntax.Yield:
		if s.body == nil {
			return m.giveUp()
		}
		s.body()
	case syntax.String, syntax.Name:
	case syntax.Call:
		if harmless.MatchString(n.Kids[0].Source) {
			return nil
		}
		if outcome, outside := m.eval(n, s).(*Setting); outside && outcome.called {
			m.giveUp()
		}
	default:
		m.giveUp()
	}
	return nil
}

// isLookUp reports whether getting a value is known to have had no side effect. It is false for the result of a
// library call, unless that is a setting that can be resolved.
func (m *interpreter) isLookUp(v value) bool {
	outcome, outside := v.(*Setting)
	if !outside || !outcome.called {
		return true
	}
	_, known := m.Resolve(textOf(outcome))
	return known
}

func (m *interpreter) assign(n *syntax.Node, v value, s *scope) {
	switch target := n.Kids[0]; target.Kind {
	case syntax.Name:
		if _, local := s.vars[target.Text]; !local && n.Decl == nil && s.self != nil && s.file.Language == syntax.Java {
			s.self.set(target.Text, v, n)
		} else {
			s.vars[target.Text] = v
		}
	case syntax.Attr:
		if owner, ok := m.eval(target.Kids[0], s).(*object); ok {
			owner.set(target.Text, v, n)
		} else {
			m.giveUp()
		}
	case syntax.List:
		items, _ := v.(list)
		if len(items) != len(target.Kids) {
			m.giveUp()
			return
		}
		for i, name := range target.Kids {
			m.assign(&syntax.Node{Kids: []*syntax.Node{name}}, items[i], s)
		}
	default:
		m.giveUp()
	}
}

func (m *interpreter) branch(n *syntax.Node, s *scope) value {
	condition := m.eval(n.Kids[0], s)
	if box, ok := condition.(ticked); ok {
		m.toggle(box, n, s)
		return nil
	}
	switch holds, known := truth(condition); {
	case !known:
		return m.giveUp()
	case holds:
		return m.statement(n.Kids[1], s)
	}
	return m.statement(n.Kids[2], s)
}

// try follows a try statement only if every handler raises again. One that swallows an error could hide a failed
// action.
func (m *interpreter) try(n *syntax.Node, s *scope) value {
	for _, handler := range n.Kids[2:] {
		throws := len(handler.Kids) > 0 && handler.Kids[len(handler.Kids)-1].Kind == syntax.Raise
		if !throws || slices.ContainsFunc(handler.Kids, func(statement *syntax.Node) bool { return statement.Kind == syntax.If }) {
			return m.giveUp()
		}
	}
	result := m.statement(n.Kids[0], s)
	if m.statement(n.Kids[1], s) != nil {
		return m.giveUp()
	}
	return result
}

func (m *interpreter) with(n *syntax.Node, s *scope) (result value) {
	context := n.Kids[0]
	if context.Kind != syntax.Call {
		return m.giveUp()
	}
	if harmless.MatchString(context.Kids[0].Source) {
		return m.statement(n.Kids[1], s)
	}
	manager, ok := m.eval(context.Kids[0], s).(function)
	if !ok || manager.decls[0].Mark("contextmanager") == nil {
		return m.giveUp()
	}
	manager.body = func() { result = m.statement(n.Kids[1], s) }
	m.call(manager, m.arguments(context.Kids[1:], s))
	return result
}

// truth says whether a value counts as true, and whether that is known. A parameter that is given counts as not
// empty.
func truth(v value) (holds, known bool) {
	switch v := v.(type) {
	case bool:
		return v, true
	case none:
		return false, true
	case number:
		return v != "0", true
	case Text:
		return len(v) > 0, len(v) == 0 || slices.ContainsFunc(v, func(part Part) bool { return part.Setting == nil })
	case list:
		return len(v) > 0, true
	case *Setting:
		return true, v == BaseURL
	case ticked:
		return false, false
	}
	return true, true
}
