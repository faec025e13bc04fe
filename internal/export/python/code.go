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
	// These give the expressions for a page object, for a variable's value and for where it is kept.
	receiver           func(page string) string
	variable, assigned func(name string) string
	// assertTrue writes assertions as unittest does.
	assertTrue bool
	// driver is the expression for the browser. With inSteps, each text is one parameter of a step.
	driver  string
	inSteps bool
	// captured are the variables that may hold a part of a response.
	captured []string
}

func newModule(suite *model.Suite) *module {
	return &module{
		suite: suite, imports: imports{}, driver: "driver",
		receiver: func(page string) string { return page + "_page" },
		variable: func(name string) string { return name },
		assigned: func(name string) string { return name },
	}
}

func (m *module) pageClass(page string) string {
	return m.imports.add("pages."+page+"_page", className(page, "Page"))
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
	out := `f"`
	for _, part := range text {
		if part.Literal != "" {
			out += strings.NewReplacer("{", "{{", "}", "}}").Replace(escape(part.Literal, '"'))
		} else {
			out += "{" + expression(part, `'`) + "}"
		}
	}
	return out + `"`
}

func (m *module) texts(texts []model.Text) []string {
	var out []string
	for _, text := range texts {
		out = append(out, m.text(text))
	}
	return out
}

// statements writes a run of statements, with a gap after each run of checks to set the stages of a long test apart.
func (m *module) statements(statements []model.Statement, indent int) (lines []string) {
	for i := 0; i < len(statements); i++ {
		s := statements[i]
		if i > 0 && statements[i-1].Kind == model.Assert && s.Kind != model.Assert && s.Verb != model.Finish {
			lines = append(lines, "")
		}
		if s.If == nil {
			lines = append(lines, m.statement(s, indent)...)
			continue
		}
		then, otherwise := model.Branches(statements[i:])
		lines = slices.Concat(lines, []string{branch(s.If, m.question(s))}, indented(m.statements(then, indent+1)))
		if len(otherwise) > 0 {
			lines = slices.Concat(lines, []string{"else:"}, indented(m.statements(otherwise, indent+1)))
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

// statement writes one step with no Guard, at an indentation that it only needs for wrapping.
func (m *module) statement(s model.Statement, indent int) []string {
	if until := s.Until; until != nil {
		s.Until = nil
		page := m.receiver(s.Page)
		return append(wrap(indent, "for _ in "+page+".until", []string{m.deferred(page, *until)}, ":"), indented(m.statement(s, indent+1))...)
	}
	target := "_ = "
	if s.Variable != "" {
		target = m.assigned(s.Variable) + " = "
	}
	switch maker, sort := vocabulary.Maker(s); {
	case s.HTTP != nil:
		return m.http(s, target, indent)
	case s.Verb == model.WatchEmails:
		return wrap(indent, m.imports.add("support.mail", string(s.Verb)), []string{m.driver}, "")
	case s.Code:
		return wrap(indent, target+m.imports.add("support.codes", "code_for"), []string{m.text(s.Value)}, "")
	case s.Kind == model.Let && len(s.Value) == 1 && slices.Contains(m.captured, s.Value[0].Variable):
		return []string{target + m.text(s.Value) + "[:]  # A copy is plain text, with no JSON type."}
	case maker != "":
		return wrap(indent, target+m.imports.add("support.data", maker), []string{quote(sort)}, "")
	case s.Kind == model.Let && s.Check == nil:
		return []string{target + m.text(s.Value)}
	}
	page := m.receiver(s.Page)
	if s.TimeoutMS > 0 {
		page += ".within(" + vocabulary.Seconds(s.TimeoutMS) + ")"
	}
	var callee string
	var args []string
	switch s.Kind {
	case model.Let:
		callee = target + m.reading(page, s) + "." + vocabulary.Fetch(s)
	case model.Assert:
		callee, args = m.assertion(page, s)
		return m.asserted(callee, args, indent)
	case model.Do:
		callee, args = m.general(s)
		callee = page + "." + callee
	case model.World:
		callee, args = page+".world."+s.Method, vocabulary.WorldArguments(s, m.text)
	case model.Call:
		callee, args = page+"."+s.Method, m.arguments(m.suite.Page(s.Page).Method(s.Method), s.Args)
	}
	return wrap(indent, callee, args, "")
}

func (m *module) asserted(callee string, args []string, indent int) []string {
	if m.assertTrue {
		return wrap(indent, "self.assertTrue", []string{callee + "(" + strings.Join(args, ", ") + ")"}, "")
	}
	return wrap(indent, "assert "+callee, args, "")
}

func (m *module) arguments(method *model.Method, values []model.Text) []string {
	args := m.texts(values)
	for i, param := range method.Params {
		if param.Flag {
			args[i] = m.flag(values[i])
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

// deferred writes an assertion as a function, for the page to ask as often as it needs.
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
