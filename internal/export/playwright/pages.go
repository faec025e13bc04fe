package playwright

import (
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/playwright/ts"
	"github.com/darn/darn/internal/export/vocabulary"
	"github.com/darn/darn/internal/plan"
)

const this ts.Name = "this"

func className(page *model.Page) string { return model.Pascal(page.Object()) }

func pageFile(page *model.Page) string { return "pages/" + dashed(page.Object()) }

// page writes a page object as Playwright's manual does. It needs nothing of the fixtures.
func (m *module) page(page *model.Page) []ts.Statement {
	var fields, assignments, members []ts.Statement
	for _, element := range page.Elements {
		name, locator := model.Camel(element.Name), string(m.use("type Locator"))
		if len(element.Params) == 0 {
			value, _ := m.locator(element, ts.Name("page"))
			fields, assignments = append(fields, ts.Raw("readonly "+name+": "+locator+";")), append(assignments, ts.Assign("this."+name, value))
			continue
		}
		value, params := m.locator(element, ts.Get(this, "page"))
		members = append(members, ts.Blank, ts.Function(name, params, ": "+locator, []ts.Statement{ts.Return(value)}))
	}
	for _, method := range page.Methods {
		members = append(members, ts.Blank, m.method(method, func(op model.Op) ts.Expr { return m.action(page, op) }))
	}
	constructor := ts.Function("constructor", []string{"readonly page: " + string(m.use("type Page"))}, "", assignments)
	return []ts.Statement{ts.Block("export class "+className(page), slices.Concat(fields, []ts.Statement{ts.Blank, constructor}, members))}
}

// locator writes an element's locator and its parameters. A parameter that only the fingerprint uses starts with "_".
func (m *module) locator(element *model.Element, page ts.Expr) (value ts.Expr, params []string) {
	w := locatorWriter{module: m, page: page, params: element.Params, taken: map[int]bool{}}
	if found := m.locators.of(element); found != nil {
		value = w.value(found)
	} else {
		value = ts.Call(m.use("getByWords"), page, w.value(description(element.Named, slotter(element))))
	}
	for i, param := range element.Params {
		params = append(params, map[bool]string{false: "_"}[w.taken[i]]+model.Camel(param)+": string")
	}
	return value, params
}

func (m *module) method(method *model.Method, action func(model.Op) ts.Expr) ts.Statement {
	m.inForm = m.takesForm(method)
	defer func() { m.inForm = false }()
	var body []ts.Statement
	for _, op := range method.Ops {
		body = append(body, ts.Do(ts.Await(action(op))))
	}
	head := "async " + model.Camel(method.Name)
	if m.inForm {
		return ts.FunctionOfObject(head, form, declared(method.Params), ": Promise<void>", body)
	}
	return ts.Function(head, declared(method.Params), ": Promise<void>", body)
}

// form is the parameter of a method that takes its values by name.
const form = "form"

// takesForm reports whether a method takes one object of named values, because positional ones would be hard to read.
func (m *module) takesForm(method *model.Method) bool {
	hasFlag := slices.ContainsFunc(method.Params, func(param model.Param) bool { return param.Flag })
	return !m.suite.Upgraded && (len(method.Params) > 2 || len(method.Params) == 2 && hasFlag)
}

func declared(params []model.Param) (all []string) {
	for _, param := range params {
		all = append(all, model.Camel(param.Name)+map[bool]string{false: ": string", true: ": boolean"}[param.Flag])
	}
	return all
}

// element writes a member of a page object that gives an element.
func (m *module) element(page ts.Expr, use *model.Use) ts.Expr {
	if len(use.Args) == 0 {
		return ts.Get(page, model.Camel(use.Name))
	}
	return ts.Method(page, model.Camel(use.Name), m.texts(use.Args)...)
}

// ownActions are the methods of a Locator, by the names that package vocabulary gives them.
var ownActions = map[string]string{
	"click": "click", "right_click": "click", "double_click": "dblclick", "hover": "hover", "focus": "focus", "type": "fill",
	"press": "press", "check": "check", "uncheck": "uncheck", "set_checked": "setChecked", "select_option": "selectOption",
	"upload": "setInputFiles", "drag_and_drop": "dragTo", "scroll_to": "scrollIntoViewIfNeeded",
}

// helperFor names the function for an action that Playwright's method would refuse on such an element, or returns "".
func helperFor(action string, was plan.Fingerprint) string {
	takesText := was.Tag == "textarea" || was.Tag == "input" && !slices.Contains([]string{"checkbox", "radio", "file"}, was.Type)
	ticks := slices.Contains([]string{"checkbox", "radio", "switch"}, was.Role) && (was.Markup == nil || !was.Markup.Unexposed)
	switch {
	case action == "upload" && was.Type != "file":
		return "upload"
	case was.Tag == "":
		return "" // Nothing is known against it.
	case action == "type" && !takesText:
		return "typeInto"
	case action == "select_option" && was.Tag != "select":
		return "pickOption"
	case strings.Contains(action, "check") && !ticks:
		return "setTicked"
	}
	return ""
}

// action writes a method of Playwright's where one does the same, and otherwise a function of support/actions.ts.
func (m *module) action(page *model.Page, op model.Op) ts.Expr {
	name, arguments := vocabulary.Operation(op)
	var args []ts.Expr
	for _, argument := range arguments {
		if argument.Element != nil {
			args = append(args, m.element(this, argument.Element))
		} else {
			args = append(args, m.text(argument.Text))
		}
	}
	var was plan.Fingerprint
	if op.Element != nil && page.Element(op.Element.Name).Identity != nil {
		was = page.Element(op.Element.Name).Identity.Is
	}
	if helper := helperFor(name, was); helper != "" {
		if name == "check" || name == "uncheck" {
			args = append(args, ts.Name(strconv.FormatBool(name == "check")))
		}
		return ts.Call(m.use(helper), args...)
	}
	switch {
	case op.Element == nil && op.Verb == plan.Press:
		return ts.Method(ts.Get(this, "page", "keyboard"), "press", args...)
	case op.Element == nil && op.Verb == plan.Submit:
		return ts.Call(m.use("submit"), ts.Get(this, "page"))
	case ownActions[name] == "":
		return ts.Call(m.use(model.Camel(name)), args...)
	case name == "press":
		slices.Reverse(args)
	case name == "right_click":
		args = append(args, ts.Object{{Key: "button", Value: ts.String("right")}})
	}
	return ts.Method(args[0], ownActions[name], args[1:]...)
}
