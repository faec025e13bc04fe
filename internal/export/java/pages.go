package java

import (
	"fmt"
	"slices"

	"github.com/darn/darn/internal/export/braces"
	"github.com/darn/darn/internal/export/model"
)

func (c class) page(page *model.Page) []string {
	name := braces.Pascal(page.Name) + "Page"
	var lines []string
	for _, element := range page.Elements {
		kind, value := c.constant(page, element)
		lines = append(lines, "private static final "+c.Use(kind)+" "+braces.Constant(element.Name)+" = "+value+";")
	}
	member := func(head string, params, body []string) {
		if lines != nil {
			lines = append(lines, "")
		}
		signature := c.Call("public "+head, params, "")
		last := len(signature) - 1
		lines = slices.Concat(lines, signature[:last], c.Block(signature[last], body, ""))
	}
	member(name, []string{c.Use("App") + " app"}, []string{"super(app);"})
	for _, element := range page.Elements {
		var params []string
		for _, param := range element.Params {
			params = append(params, "String "+braces.Camel(param))
		}
		if element.Read {
			member(c.Use("ElementView")+" "+braces.Camel(element.Name), params, c.Accessor(page, element))
		}
	}
	for _, method := range page.Methods {
		var params []string
		for _, param := range method.Params {
			params = append(params, map[bool]string{false: "String ", true: "boolean "}[param.Flag]+braces.Camel(param.Name))
		}
		member("void "+braces.Camel(method.Name), params, c.Method(page, method))
	}
	return c.Block("public final class "+name+" extends BasePage<"+name+">", lines, "")
}

func (c class) constant(page *model.Page, element *model.Element) (kind, value string) {
	if element.Named != nil {
		return "Named", c.named(element.Named)
	}
	return "Selector", c.Selector(page, element, func(into, css string, index int) string { return fmt.Sprintf("%s(%s, %d)", into, css, index) })
}

func (c class) named(named *model.Named) string {
	expression := c.Use("named") + "(" + quote(named.Name) + ")"
	for _, word := range named.Words() {
		expression += "." + word.Field + "(" + quote(word.Text) + ")"
	}
	if named.Ordinal != 0 {
		expression += fmt.Sprintf(".ordinal(%d)", named.Ordinal)
	}
	if named.Unquoted {
		expression += ".unquoted()"
	}
	if named.Anchor != nil {
		expression += ".scope(" + quote(string(named.Relation)) + ", " + c.named(named.Anchor) + ")"
	}
	return expression
}
