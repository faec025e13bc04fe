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
	m.imports.add("pages.base_page", "BasePage")
	view := pageView{Doc: docstring("The " + model.Words(page.Name) + " page"), Class: className(page.Name, "Page")}
	var constants []string
	for _, element := range page.Elements {
		constants = append(constants, m.constant(element)...)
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

func (m *module) constant(element *model.Element) []string {
	head := ConstantName(element.Name) + " = "
	if element.Named != nil {
		return wrap(1, head+m.imports.add("support.locators", "Named"), namedArguments(element.Named), "")
	}
	m.imports.add("selenium.webdriver.common.by", "By")
	args := []string{map[string]string{"css": "By.CSS_SELECTOR", "xpath": "By.XPATH"}[element.By], quote(element.Value)}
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
		head += m.imports.add("support.locators", "Locator")
	}
	return wrap(1, head, args, "")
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
	expression, text := "self."+ConstantName(element.Name), ""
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
	return slices.Concat(lines,
		wrap(1, "def "+element.Name, params, " -> "+m.imports.add("support.views", "ElementView")+":"),
		indented(wrap(2, "return self.element", []string{locator(element, element.Params)}, "")))
}

func (m *module) method(page *model.Page, method *model.Method) []string {
	params := []string{"self"}
	for _, param := range method.Params {
		if param.Flag {
			params = append(params, param.Name+": bool")
		} else {
			params = append(params, param.Name+": str")
		}
	}
	lines := wrap(1, "def "+method.Name, params, " -> None:")
	for _, op := range method.Ops {
		name, args := m.op(page, op)
		lines = append(lines, indented(wrap(2, "self."+name, args, ""))...)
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
