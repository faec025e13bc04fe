package playwright

import (
	"slices"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/playwright/ts"
	"github.com/darn/darn/internal/export/vocabulary"
	"github.com/darn/darn/internal/plan"
)

// scope writes statements that share their variables.
type scope struct {
	*module
	// hoisted are the variables that are declared apart from where they get a value.
	hoisted []string
}

func (s scope) statements(all []model.Statement) (lines []ts.Statement) {
	for i := 0; i < len(all); i++ {
		if all[i].If == nil {
			lines = append(lines, s.statement(all[i])...)
			continue
		}
		then, otherwise := model.Branches(all[i:])
		lines = append(lines, ts.If(s.condition(all[i]), s.statements(then), s.statements(otherwise)))
		i += len(then) + len(otherwise) - 1
	}
	return lines
}

func (s scope) condition(one model.Statement) (answer ts.Expr) {
	if claim := one.If.Claim; claim != nil {
		answer = ts.Call(s.use("holds"), s.need("page"), s.deferred(one.Page, *claim))
	} else {
		answer = ts.Call(s.use("isShown"), s.element(s.object(one.Page), &one.If.Element))
	}
	if one.If.Not {
		return ts.Not(ts.Await(answer))
	}
	return ts.Await(answer)
}

func waitFor(e ts.Expr) []ts.Statement { return []ts.Statement{ts.Do(ts.Await(e))} }

func (s scope) statement(one model.Statement) []ts.Statement {
	switch {
	case one.HTTP != nil:
		return s.http(one)
	case one.Until != nil:
		until := s.deferred(one.Page, *one.Until)
		one.Until = nil
		return waitFor(ts.Call(s.use("repeatUntil"), s.need("page"), until, ts.Arrow{Async: true, Body: s.statement(one)}))
	case one.Kind == model.Let:
		return s.let(one)
	case one.Kind == model.Assert && len(one.Or) == 0:
		return waitFor(s.assertion(one.Page, one))
	}
	return waitFor(s.timed(one, s.call(one)))
}

// timed gives a step its own timeout, if it has one.
func (s scope) timed(one model.Statement, step ts.Expr) ts.Expr {
	if one.TimeoutMS == 0 {
		return step
	}
	return ts.Method(s.need("app"), "within", ts.Name(vocabulary.Seconds(one.TimeoutMS)), ts.Arrow{Result: step})
}

func (s scope) call(one model.Statement) ts.Expr {
	switch one.Kind {
	case model.Assert:
		return s.assertion(one.Page, one)
	case model.Run:
		return s.run(one, "")
	case model.World:
		args := s.texts(one.Args)
		for _, at := range one.Numbers {
			args[at] = ts.Name(one.Args[at][0].Literal)
		}
		return ts.Method(s.need("world"), model.Camel(one.Method), args...)
	case model.Do:
		return s.general(one)
	}
	method := s.suite.Page(one.Page).Method(one.Method)
	args := s.arguments(method.Params, one.Args)
	if s.takesForm(method) {
		var values ts.Object
		for i, param := range method.Params {
			values = append(values, ts.Field{Key: model.Camel(param.Name), Value: args[i]})
		}
		args = []ts.Expr{values}
	}
	return ts.Method(s.object(one.Page), model.Camel(method.Name), args...)
}

// run calls a flow's function, or another of its file whose name has a suffix.
func (s scope) run(one model.Statement, suffix string) ts.Expr {
	flow := s.suite.Flow(one.Method)
	s.checks = s.checks || suffix == "" && hasCheck(flow.Steps)
	function := s.from(flowFile(flow), model.Camel(flow.Name)+suffix)
	return ts.Call(function, append([]ts.Expr{s.need("page")}, s.arguments(flow.Params, one.Args)...)...)
}

var navigations = map[plan.Verb]string{plan.Reload: "reload", plan.Back: "goBack", plan.Forward: "goForward"}

// general writes an action that has no element.
func (s scope) general(one model.Statement) ts.Expr {
	name, values := vocabulary.General(one)
	args := s.texts(values)
	switch {
	case one.Verb == plan.Open:
		return ts.Method(s.need("page"), "goto", s.text(one.Value))
	case navigations[one.Verb] != "":
		return ts.Method(s.need("page"), navigations[one.Verb])
	case one.Verb == plan.Press:
		return ts.Method(ts.Get(s.need("page"), "keyboard"), "press", args...)
	case one.Verb == model.WatchEmails:
		return ts.Call(s.use("watchForEmails"), s.need("app"))
	case name == vocabulary.Pause:
		args[0] = ts.Name(values[0][0].Literal)
	}
	return ts.Method(s.need("browsing"), model.Camel(name), args...)
}

func (s scope) let(one model.Statement) []ts.Statement {
	var value ts.Expr
	switch maker, sort := vocabulary.Maker(one); {
	case one.Check != nil:
		value = ts.Await(s.timed(one, s.reading(one)))
	case one.Variable == "":
		return nil // Nothing needs the value, and making it does nothing.
	case one.Code:
		value = ts.Await(ts.Call(s.use("codeFor"), s.text(one.Value)))
	case maker != "":
		value = ts.Call(s.use(model.Camel(maker)), ts.String(sort))
	default:
		value = s.text(one.Value)
	}
	return s.assign(one.Variable, s.typed(one.Variable, value))
}

// typed wraps a string in a Value if its variable holds part of a response elsewhere.
func (m *module) typed(variable string, text ts.Expr) ts.Expr {
	if slices.Contains(m.captured, variable) {
		return ts.New(m.use("Value"), text)
	}
	return text
}

func (s scope) assign(variable string, value ts.Expr) []ts.Statement {
	switch {
	case variable == "":
		return []ts.Statement{ts.Do(value)}
	case slices.Contains(s.hoisted, variable):
		return []ts.Statement{ts.Assign(model.Camel(variable), value)}
	}
	return []ts.Statement{ts.Assign("const "+model.Camel(variable), value)}
}

func isCheck(s model.Statement) bool {
	return s.Kind == model.Assert || s.HTTP != nil && s.HTTP.Verb == plan.Verify
}

// hasCheck reports whether any of the statements comes to an expect.
func hasCheck(all []model.Statement) bool {
	return slices.ContainsFunc(all, func(s model.Statement) bool { return slices.ContainsFunc(s.Parts(), isCheck) })
}
