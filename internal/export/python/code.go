package python

import (
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/vocabulary"
	"github.com/darn/darn/internal/plan"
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

// statement writes one line of a test, at an indentation that it only needs for wrapping.
func (m *module) statement(s model.Statement, indent int) []string {
	if guard := s.If; guard != nil {
		s.If = nil
		head := "if "
		if guard.Not {
			head = "if not "
		}
		return append([]string{head + m.view(m.receiver(s.Page), &guard.Element) + ".is_showing():"}, indented(m.statement(s, indent+1))...)
	}
	target := "_ = "
	if s.Variable != "" {
		target = m.assigned(s.Variable) + " = "
	}
	switch {
	case s.HTTP != nil:
		return m.http(s, target, indent)
	case s.Kind == model.Let && len(s.Value) == 1 && slices.Contains(m.captured, s.Value[0].Variable):
		return []string{target + m.text(s.Value) + "[:]  # A copy is plain text, with no JSON type."}
	case s.Kind == model.Let && s.Unique != "":
		return wrap(indent, target+m.imports.add("support.data", "unique"), []string{quote(s.Unique)}, "")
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
		callee = target + m.reading(page, s) + ".read"
	case model.Assert:
		callee, args = m.assertion(page, s)
		return m.asserted(callee, args, indent)
	case model.Do:
		callee, args = m.general(s)
		callee = page + "." + callee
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

func (m *module) assertion(page string, s model.Statement) (string, []string) {
	page = m.reading(page, s)
	name, takesExpected := vocabulary.Predicate(s)
	if !takesExpected {
		return page + "." + name, nil
	}
	if constant, _ := s.Value.Constant(); s.Check.Of == plan.OfCount && plainInteger.MatchString(constant) {
		return page + "." + name, []string{constant}
	}
	return page + "." + name, []string{m.text(s.Value)}
}

func (m *module) reading(page string, s model.Statement) string {
	expression := m.view(page, s.Element)
	name, argument := vocabulary.Subject(s)
	if name != "" {
		expression += "." + name
	}
	if argument != "" {
		expression += "(" + quote(argument) + ")"
	}
	return expression
}

func (m *module) view(page string, use *model.Use) string {
	switch {
	case use == nil:
		return page
	case len(use.Args) == 0:
		return page + "." + use.Name
	}
	return page + "." + use.Name + "(" + strings.Join(m.texts(use.Args), ", ") + ")"
}
