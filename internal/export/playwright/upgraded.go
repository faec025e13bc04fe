package playwright

import (
	"strconv"
	"strings"

	"github.com/darn/darn/internal/export/braces"
	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/playwright/ts"
	"github.com/darn/darn/internal/export/vocabulary"
)

// onBasePage writes a page object for an upgraded project, as a subclass of BasePage. The user's code may call any of
// its members, or may have replaced the whole file. Tests are written the same way for both kinds of page object.
func (m *module) onBasePage(page *model.Page) []ts.Statement {
	var body []ts.Statement
	for _, element := range page.Elements {
		body = append(body, ts.Assign("static readonly "+model.UpperSnake(element.Name), m.constant(page, element)))
	}
	for _, element := range page.Elements {
		if element.Read {
			body = append(body, ts.Blank, m.accessor(page, element))
		}
	}
	for _, method := range page.Methods {
		body = append(body, ts.Blank, m.method(method, func(op model.Op) ts.Expr { return m.baseAction(page, op) }))
	}
	return []ts.Statement{ts.Block("export class "+className(page)+" extends "+string(m.use("BasePage")), body)}
}

func (m *module) constant(page *model.Page, element *model.Element) ts.Expr {
	if element.Named != nil {
		words := description(element.Named, slotter(&model.Element{}))
		return ts.Call(m.use("named"), locatorWriter{module: m}.value(words))
	}
	selector := ts.Call(m.use(element.By), ts.String(element.Value))
	if element.Text != "" {
		selector = ts.Method(selector, "withText", ts.String(element.Text))
	}
	var hops []ts.Expr
	for _, hop := range element.Via {
		args := []ts.Expr{ts.String(hop.CSS)}
		if hop.Index > 0 {
			args = append(args, ts.Name(strconv.Itoa(hop.Index)))
		}
		hops = append(hops, ts.Call(m.use(strings.TrimPrefix(hop.Into, "closed-")), args...))
	}
	if hops != nil {
		selector = ts.Method(selector, "via", hops...)
	}
	if element.Identity != nil {
		selector = ts.Method(selector, "recorded", ts.String(braces.FingerprintKey(page, element)))
	}
	return selector
}

// bound writes an element's constant with the values of its parameters.
func bound(page *model.Page, element *model.Element, args []ts.Expr) ts.Expr {
	selector, values := ts.Get(ts.Name(className(page)), model.UpperSnake(element.Name)), args
	if element.TextParam {
		values = args[:len(args)-1]
	}
	if len(values) > 0 {
		selector = ts.Method(selector, "bind", values...)
	}
	if element.TextParam {
		selector = ts.Method(selector, "withText", args[len(args)-1])
	}
	return selector
}

func (m *module) accessor(page *model.Page, element *model.Element) ts.Statement {
	head := model.Camel(element.Name)
	var params []string
	var args []ts.Expr
	for _, param := range element.Params {
		params, args = append(params, model.Camel(param)+": string"), append(args, ts.Name(model.Camel(param)))
	}
	if params == nil {
		head = "get " + head
	}
	body := ts.Return(ts.Method(this, "element", bound(page, element, args)))
	return ts.Function(head, params, ": "+string(m.use("type ElementView")), []ts.Statement{body})
}

func (m *module) baseAction(page *model.Page, op model.Op) ts.Expr {
	name, arguments := vocabulary.Operation(op)
	args := make([]ts.Expr, 0, len(arguments))
	for _, argument := range arguments {
		if use := argument.Element; use != nil {
			args = append(args, bound(page, page.Element(use.Name), m.texts(use.Args)))
		} else {
			args = append(args, m.text(argument.Text))
		}
	}
	return ts.Method(this, model.Camel(name), args...)
}
