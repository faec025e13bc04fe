package python

import (
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/vocabulary"
)

type pageView struct {
	Doc, Imports, Class string
	Constants           string
	Members             []string
}

func viewPage(suite *model.Suite, page *model.Page) pageView {
	m := newModule(suite)
	m.class("base_page")
	view := pageView{Doc: docstring("The " + model.Words(page.Object())), Class: model.Pascal(page.Object())}
	if page.Component {
		view.Doc = docstring("The " + model.Words(page.Object()) + ", which several pages have")
	}
	var constants []string
	for _, element := range page.Elements {
		constants = append(constants, model.UpperSnake(element.Name)+" = "+m.constant(element))
		if element.Read {
			view.Members = append(view.Members, block(1, m.accessor(element)))
		}
	}
	for _, method := range page.Methods {
		view.Members = append(view.Members, block(1, m.method(page, method)))
	}
	view.Constants, view.Imports = block(1, constants), m.imports.String()
	return view
}

func (m *module) constant(element *model.Element) string {
	if element.Named != nil {
		return call(m.imports.add("support.locators", "Named"), namedArguments(element.Named)...)
	}
	by, value := vocabulary.Strategy(m.suite, element)
	if by == "css" {
		by = "css_selector"
	}
	args := []string{m.imports.add("selenium.webdriver.common.by", "By") + "." + strings.ToUpper(by), quote(value)}
	if element.Text != "" {
		args = append(args, "text="+quote(element.Text))
	}
	var hops []string
	for _, hop := range element.Via {
		class, index := "Shadow", ""
		if hop.Into == "frame" {
			class = "Frame"
		}
		if hop.Index > 0 {
			index = ", " + strconv.Itoa(hop.Index)
		}
		hops = append(hops, m.imports.add("support.locators", class)+"("+quote(hop.CSS)+index+")")
	}
	if len(hops) > 0 {
		args = append(args, "via="+tuple(hops))
	}
	if len(args) > 2 || len(element.Params) > 0 {
		return call(m.imports.add("support.locators", "Locator"), args...)
	}
	return tuple(args)
}

func tuple(items []string) string {
	if len(items) == 1 {
		return "(" + items[0] + ",)"
	}
	return "(" + strings.Join(items, ", ") + ")"
}

func namedArguments(named *model.Named) []string {
	var args []string
	if named.Name != "" {
		args = append(args, quote(named.Name))
	}
	if named.Unquoted {
		args = append(args, "quoted=False")
	}
	for _, word := range named.Words() {
		args = append(args, word.Field+"="+quote(word.Text))
	}
	if named.Ordinal != 0 {
		args = append(args, "ordinal="+strconv.Itoa(named.Ordinal))
	}
	if named.Anchor != nil {
		args = append(args, "relation="+quote(string(named.Relation)), "anchor=Named("+strings.Join(namedArguments(named.Anchor), ", ")+")")
	}
	return args
}

// locator is the expression for an element inside its class.
func locator(element *model.Element, args []string) string {
	expression, text := "self."+model.UpperSnake(element.Name), ""
	if element.TextParam && len(args) > 0 {
		args, text = args[:len(args)-1], ".with_text("+args[len(args)-1]+")"
	}
	if len(args) > 0 {
		expression += ".bind(" + strings.Join(args, ", ") + ")"
	}
	return expression + text
}

func (m *module) accessor(element *model.Element) []string {
	var lines []string
	if len(element.Params) == 0 {
		lines = []string{"@property"}
	}
	params := []string{"self"}
	for _, name := range element.Params {
		params = append(params, name+": str")
	}
	return append(lines,
		call("def "+element.Name, params...)+" -> "+m.imports.add("support.views", "ElementView")+":",
		"    return "+call("self.element", locator(element, element.Params)))
}

func declared(params []model.Param) (all []string) {
	for _, param := range params {
		if param.Flag {
			all = append(all, param.Name+": bool")
		} else {
			all = append(all, param.Name+": str")
		}
	}
	return all
}

// signature begins a function that returns nothing.
func signature(name string, params ...[]string) string {
	return call("def "+name, slices.Concat(params...)...) + " -> None:"
}

func (m *module) method(page *model.Page, method *model.Method) []string {
	lines := []string{signature(method.Name, []string{"self"}, declared(method.Params))}
	for _, op := range method.Ops {
		name, args := m.op(page, op)
		lines = append(lines, "    "+call("self."+name, args...))
	}
	return lines
}

// op names the BasePage method for an action, with its arguments.
func (m *module) op(page *model.Page, op model.Op) (string, []string) {
	name, arguments := vocabulary.Operation(op)
	var args []string
	for _, argument := range arguments {
		if use := argument.Element; use != nil {
			args = append(args, locator(page.Element(use.Name), m.texts(use.Args)))
		} else {
			args = append(args, m.text(argument.Text))
		}
	}
	switch {
	case name == "append":
		return "type", append(args, "clear_first=False")
	case name == "select_option":
		return "select_by_text", append(args, "exact=True")
	case name == "choose" && len(op.Value) > 0:
		args[len(args)-1] = "search=" + args[len(args)-1]
	case name == "upload":
		args[1] = "*" + args[1] + ".splitlines()"
	}
	return name, args
}
