package python

import (
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/vocabulary"
	"github.com/darn/darn/internal/steps"
)

var (
	number       = regexp.MustCompile(`[0-9]+`)
	plainInteger = regexp.MustCompile(`^(0|[1-9][0-9]*)$`)
)

// module writes the expressions and statements of one file, and notes what they import.
type module struct {
	suite   *model.Suite
	imports imports
	// needed are what the function being written has to be given: driver, api, request and page objects.
	needed []string
	// variable gives the expression for a variable's value.
	variable func(name string) string
	// asserted makes a statement of a check.
	asserted func(check string) string
	// driver is the expression for the browser. inSteps is true in pytest-bdd's step definitions, where each text is one
	// parameter of the step.
	driver  string
	inSteps bool
	// captured are the variables that may hold a part of a response.
	captured []string
	// flags are the variables that hold a truth value.
	flags []string
}

func newModule(suite *model.Suite) *module {
	return &module{
		suite: suite, imports: imports{}, driver: "driver",
		variable: func(name string) string { return name },
		asserted: func(check string) string { return "assert " + check },
	}
}

func (m *module) needs(name string) string {
	if !slices.Contains(m.needed, name) {
		m.needed = append(m.needed, name)
	}
	return name
}

func (m *module) browser() string {
	m.needs("driver")
	return m.driver
}

// object returns the name of a page's module and variable. With no page, it is the base page's.
func (m *module) object(page string) string {
	if page == "" {
		return "base_page"
	}
	return m.suite.Page(page).Object()
}

func (m *module) class(object string) string {
	return m.imports.add("pages."+object, model.Pascal(object))
}

// receiver is the expression for a page object. An upgraded project has no fixtures for them.
func (m *module) receiver(page string) string {
	if m.inSteps && m.suite.Upgraded {
		return call(m.class(m.object(page)), m.browser())
	}
	return m.needs(m.object(page))
}

// fixtures returns the parameters for everything in needed, and clears that for the next function.
func (m *module) fixtures() (params []string) {
	others := map[string]func() string{
		"request": func() string { return m.imports.add("pytest", "") + "pytest.FixtureRequest" },
		"driver":  func() string { return m.imports.add("selenium.webdriver.remote.webdriver", "WebDriver") },
		"api":     func() string { return m.imports.add("support.api", "Api") },
	}
	for _, name := range []string{"request", "driver", "api"} {
		if slices.Contains(m.needed, name) {
			params = append(params, name+": "+others[name]())
		}
	}
	for _, name := range m.needed {
		if others[name] == nil {
			params = append(params, name+": "+m.class(name))
		}
	}
	m.needed = nil
	return params
}

// construct writes the statements that make the page objects of some statements, in place of fixtures.
func (m *module) construct(statements []model.Statement) (lines []string) {
	for _, page := range vocabulary.Pages(m.suite, statements) {
		lines = append(lines, page.Object()+" = "+call(m.class(page.Object()), m.browser()))
		m.needed = slices.DeleteFunc(m.needed, func(name string) bool { return name == page.Object() })
	}
	return lines
}

func (m *module) assign(variable, value string) string {
	switch {
	case variable == "":
		return "_ = " + value
	case variable == vocabulary.Noted:
		return call("story.remember", quote(variable), value)
	case m.inSteps:
		return call("story.remember", variable, value)
	}
	return variable + " = " + value
}

func (m *module) text(text model.Text) string {
	if constant, ok := text.Constant(); ok {
		return quote(constant)
	}
	expression := func(part model.Part, mark string) string {
		if part.Secret != "" {
			return m.imports.add("support.settings", "secret") + "(" + mark + part.Secret + mark + ")"
		}
		return m.variable(part.Variable)
	}
	if len(text) == 1 {
		return expression(text[0], `"`)
	}
	var literals string
	for _, part := range text {
		literals += part.Literal
	}
	// As Ruff does, it takes the quotes that need fewer escapes, unless the values have quotes of their own.
	mark := quote(literals)[:1]
	if slices.ContainsFunc(text, func(part model.Part) bool { return part.Secret != "" }) {
		mark = `"`
	}
	out := "f" + mark
	for _, part := range text {
		if part.Literal != "" {
			out += strings.NewReplacer("{", "{{", "}", "}}").Replace(Escape(part.Literal, rune(mark[0])))
		} else {
			out += "{" + expression(part, `'`) + "}"
		}
	}
	return out + mark
}

func (m *module) texts(texts []model.Text) []string {
	var out []string
	for _, text := range texts {
		out = append(out, m.text(text))
	}
	return out
}

// statements writes a run of statements, with a gap after each run of checks to set the stages of a long test apart.
func (m *module) statements(statements []model.Statement) (lines []string) {
	for i := 0; i < len(statements); i++ {
		s := statements[i]
		if i > 0 && statements[i-1].Kind == model.Assert && s.Kind != model.Assert && s.Verb != model.Finish {
			lines = append(lines, "")
		}
		if s.If == nil {
			lines = append(lines, m.statement(s)...)
			continue
		}
		then, otherwise := model.Branches(statements[i:])
		lines = slices.Concat(lines, []string{branch(s.If, m.question(s))}, indented(m.statements(then)))
		if len(otherwise) > 0 {
			lines = slices.Concat(lines, []string{"else:"}, indented(m.statements(otherwise)))
		}
		i += len(then) + len(otherwise) - 1
	}
	return lines
}

func branch(guard *model.Guard, answer string) string {
	if guard.Not {
		return "if not " + answer + ":"
	}
	return "if " + answer + ":"
}

// question writes the expression that a statement's Guard asks.
func (m *module) question(s model.Statement) string {
	page := m.receiver(s.Page)
	if s.If.Claim != nil {
		return page + ".holds(" + m.deferred(page, *s.If.Claim) + ")"
	}
	return m.view(page, &s.If.Element) + ".is_showing()"
}

// statement writes one step with no Guard.
func (m *module) statement(s model.Statement) []string {
	until := s.Until
	if until == nil {
		return []string{m.simple(s)}
	}
	page := m.receiver(s.Page)
	return []string{"for _ in " + call(page+".until", m.deferred(page, *until)) + ":", "    " + m.simple(s)}
}

func (m *module) simple(s model.Statement) string {
	switch maker, sort := vocabulary.Maker(s); {
	case s.HTTP != nil:
		return m.http(s)
	case s.Kind == model.Run:
		m.imports.add(flowsModule, "")
		return call(flowsModule+"."+s.Method, append([]string{m.browser()}, m.arguments(s)...)...)
	case s.Verb == model.WatchEmails:
		return call(m.imports.add("support.mail", string(s.Verb)), m.browser())
	case s.Code:
		return m.assign(s.Variable, call(m.imports.add("support.codes", "code_for"), m.text(s.Value)))
	case s.Kind == model.Let && len(s.Value) == 1 && slices.Contains(m.captured, s.Value[0].Variable):
		return m.assign(s.Variable, call(m.imports.add(apiValues, "plain_text"), m.text(s.Value)))
	case maker != "":
		return m.assign(s.Variable, call(m.imports.add("support.data", maker), quote(sort)))
	case s.Kind == model.Let && s.Check == nil:
		return m.assign(s.Variable, m.text(s.Value))
	}
	page := m.receiver(s.Page)
	if s.TimeoutMS > 0 {
		page += ".within(" + vocabulary.Seconds(s.TimeoutMS) + ")"
	}
	switch s.Kind {
	case model.Let:
		return m.assign(s.Variable, m.reading(page, s)+"."+call(vocabulary.Fetch(s)))
	case model.Assert:
		callee, args := m.assertion(page, s)
		return m.asserted(call(callee, args...))
	case model.Do:
		name, args := m.general(s)
		return call(page+"."+name, args...)
	case model.World:
		return call(page+".world."+s.Method, vocabulary.WorldArguments(s, m.text)...)
	}
	return call(page+"."+s.Method, m.arguments(s)...)
}

func (m *module) arguments(s model.Statement) []string {
	args := m.texts(s.Args)
	for i, param := range vocabulary.Params(m.suite, s) {
		if param.Flag {
			args[i] = m.flag(s.Args[i])
		}
		if len(args) > 1 || param.Flag {
			args[i] = param.Name + "=" + args[i]
		}
	}
	return args
}

func (m *module) flag(value model.Text) string {
	switch {
	case value.Is(model.Yes):
		return "True"
	case value.Is(model.No):
		return "False"
	case m.inSteps:
		return call(m.imports.add("support.story", "is_yes"), m.text(value))
	case len(value) == 1 && slices.Contains(m.flags, value[0].Variable):
		return value[0].Variable
	}
	return m.text(value) + " == " + quote(model.Yes)
}

// general names the BasePage method for an action with no element.
func (m *module) general(s model.Statement) (string, []string) {
	name, args := vocabulary.General(s)
	if name == vocabulary.Pause {
		return name, []string{args[0][0].Literal}
	}
	return name, m.texts(args)
}

// deferred writes an assertion as a lambda, which the runtime can retry.
func (m *module) deferred(page string, s model.Statement) string {
	callee, args := m.assertion(page, s)
	return "lambda: " + callee + "(" + strings.Join(args, ", ") + ")"
}

func (m *module) assertion(page string, s model.Statement) (callee string, args []string) {
	if others := s.Or; len(others) > 0 {
		s.Or = nil
		for _, one := range append([]model.Statement{s}, others...) {
			args = append(args, m.deferred(m.receiver(s.Page), one))
		}
		return page + ".either", args
	}
	name, takesExpected := vocabulary.Predicate(s)
	callee = m.reading(page, s) + "." + name
	reader, _ := steps.ReaderOf(s.Check.Of)
	switch constant, _ := s.Value.Constant(); {
	case !takesExpected:
		return callee, nil
	case reader.Value.Type == steps.Number && plainInteger.MatchString(constant):
		return callee, []string{constant}
	}
	return callee, []string{m.text(s.Value)}
}

func (m *module) reading(page string, s model.Statement) string {
	if vocabulary.ReadsWorld(s.Check.Of) {
		page += ".world"
	}
	for _, member := range vocabulary.Chain(s) {
		var args []string
		for _, argument := range member.Args {
			if argument.Element != nil {
				args = append(args, m.view(m.receiver(s.Page), argument.Element))
			} else {
				args = append(args, m.text(argument.Text))
			}
		}
		if page += "." + member.Name; len(args) > 0 {
			page += "(" + strings.Join(args, ", ") + ")"
		}
	}
	return page
}

func (m *module) view(page string, use *model.Use) string {
	if len(use.Args) == 0 {
		return page + "." + use.Name
	}
	return page + "." + use.Name + "(" + strings.Join(m.texts(use.Args), ", ") + ")"
}
