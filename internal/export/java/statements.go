package java

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/export/braces"
	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/vocabulary"
	"github.com/darn/darn/internal/plan"
)

// statements writes a run of steps. The function assign gives what goes before a variable's new value.
func (c *class) statements(all []model.Statement, assign func(variable string) string) (lines []string) {
	for i := 0; i < len(all); i++ {
		s := all[i]
		// A gap after each run of checks sets the stages of a long test apart.
		if i > 0 && all[i-1].Kind == model.Assert && s.Kind != model.Assert && s.Verb != model.Finish {
			lines = append(lines, "")
		}
		if s.If == nil {
			lines = append(lines, c.statement(s, assign)...)
			continue
		}
		then, otherwise := model.Branches(all[i:])
		branches := block("if ("+c.condition(s)+")", c.statements(then, assign), "")
		if len(otherwise) > 0 {
			branches = append(branches[:len(branches)-1], block("} else", c.statements(otherwise, assign), "")...)
		}
		lines, i = append(lines, branches...), i+len(then)+len(otherwise)-1
	}
	return lines
}

func (c *class) condition(s model.Statement) string {
	page, guard := c.pageOf(s), s.If
	answer := c.member(page, guard.Element.Name, c.texts(guard.Element.Args)) + ".isShowing()"
	if guard.Claim != nil {
		answer = c.whole(page) + ".holds(" + c.deferred(page, *guard.Claim) + ")"
	}
	if guard.Not {
		return "!" + answer
	}
	return answer
}

func (c *class) pageOf(s model.Statement) string {
	if page := c.suite.Page(s.Page); page != nil {
		return model.Camel(page.Object())
	}
	return ""
}

// whole writes the call of wholePage(), which holds most checks of a page. They are not members of the base page
// because each new member could clash with a name in a page object that was exported earlier.
func (c *class) whole(page string) string { return c.member(page, "whole_page", nil) }

var onBasePage = []plan.Subject{plan.OfText, plan.OfTitle, plan.OfURL, plan.OfDialog, plan.OfDownload}

func (c *class) statement(s model.Statement, assign func(string) string) []string {
	if s.HTTP != nil {
		return c.http(s, assign)
	}
	page := c.pageOf(s)
	if until := s.Until; until != nil {
		s.Until = nil
		return block(c.whole(page)+".repeatUntil("+c.deferred(page, *until)+", () ->", c.statement(s, assign), ");")
	}
	if s.TimeoutMS > 0 {
		page += ".within(" + vocabulary.Seconds(s.TimeoutMS) + ")"
	}
	switch s.Kind {
	case model.Let:
		return c.let(page, s, assign)
	case model.Assert:
		callee, args := c.assertion(page, s)
		return call(callee, args, ";")
	case model.Do:
		return c.general(page, s)
	}
	args := c.texts(s.Args)
	for i, param := range vocabulary.Params(c.suite, s) {
		if param.Flag {
			args[i] = c.flag(s.Args[i])
		}
	}
	if s.Kind == model.Run {
		page, args = c.use("Flows"), slices.Insert(args, 0, "app")
	}
	return call(page+"."+model.Camel(s.Method), args, ";")
}

func (c *class) flag(value model.Text) string {
	if constant, ok := value.Constant(); ok {
		return strconv.FormatBool(constant == model.Yes)
	}
	if slices.Contains(c.flags, value[0].Variable) {
		return c.text(value)
	}
	return quote(model.Yes) + ".equals(" + c.text(value) + ")"
}

func (c *class) general(page string, s model.Statement) []string {
	name, values := vocabulary.General(s)
	args := c.texts(values)
	if name == vocabulary.Pause {
		args[0] = values[0][0].Literal
	}
	if s.Verb == model.Finish {
		page = "app"
	}
	return call(page+"."+model.Camel(name), args, ";")
}

func (c *class) let(page string, s model.Statement, assign func(string) string) []string {
	target, end := "", ";"
	if s.Variable != "" {
		target = assign(s.Variable)
	}
	if slices.Contains(c.captured, s.Variable) {
		target, end = target+"new "+c.use("Value")+"(", ");"
	}
	switch maker, sort := vocabulary.Maker(s); {
	case s.Check != nil:
		return []string{target + c.reading(page, s) + "." + vocabulary.Fetch(s) + "()" + end}
	case target == "":
		return nil // Nothing needs the value, and making it does nothing.
	case maker != "":
		return []string{target + c.use(model.Camel(maker)) + "(" + quote(sort) + ")" + end}
	}
	return []string{target + c.text(s.Value) + end}
}

func (c *class) reading(page string, s model.Statement) string {
	chain := page
	if s.Element == nil && !slices.Contains(onBasePage, s.Check.Of) {
		chain = c.whole(page)
	}
	for _, member := range vocabulary.Chain(s) {
		var args []string
		for _, argument := range member.Args {
			if use := argument.Element; use != nil {
				args = append(args, c.member(page, use.Name, c.texts(use.Args)))
			} else {
				args = append(args, c.text(argument.Text))
			}
		}
		chain = c.member(chain, member.Name, args)
	}
	return chain
}

// deferred writes an assertion as a lambda, which the runtime can retry.
func (c *class) deferred(page string, s model.Statement) string {
	callee, args := c.assertion(page, s)
	return "() -> " + callee + "(" + strings.Join(args, ", ") + ")"
}

var plainInteger = regexp.MustCompile(`^(0|[1-9][0-9]{0,8})$`)

func (c *class) assertion(page string, s model.Statement) (callee string, args []string) {
	if others := s.Or; len(others) > 0 {
		s.Or = nil
		for _, one := range append([]model.Statement{s}, others...) {
			args = append(args, c.deferred(c.pageOf(s), one))
		}
		return c.whole(page) + ".either", args
	}
	constant, _ := s.Value.Constant()
	if s.Check.Of == plan.OfState {
		return c.reading(page, s) + map[bool]string{false: ".shouldBe", true: ".shouldNotBe"}[s.Check.Not], []string{c.use("State") + "." + strings.ToUpper(constant)}
	}
	name, takesExpected := vocabulary.Predicate(s)
	callee = c.reading(page, s) + "." + braces.Should(name)
	switch {
	case !takesExpected:
		return callee, nil
	case s.Check.Of == plan.OfCount && plainInteger.MatchString(constant):
		return callee, []string{constant}
	}
	return callee, []string{c.text(s.Value)}
}

// steps writes a test's data, clean-up and steps. The function assign gives what goes before a variable's new value.
func (c *class) steps(test *model.Test, assign func(variable string) string) []string {
	lines := c.statements(test.Data, assign)
	if len(test.Cleanup) > 0 {
		owner := map[bool]string{false: "app", true: "api"}[test.NoBrowser]
		lines = paragraphs(lines, block(owner+".afterwards(() ->", c.statements(test.Cleanup, assign), ");"))
	}
	return paragraphs(lines, c.statements(vocabulary.Steps(c.suite, test), assign))
}

// paragraphs joins two runs of lines, with a gap between them.
func paragraphs(first, second []string) []string {
	if len(first) == 0 || len(second) == 0 {
		return slices.Concat(first, second)
	}
	return slices.Concat(first, []string{""}, second)
}
