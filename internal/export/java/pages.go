package java

import (
	"fmt"
	"strings"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/vocabulary"
)

func (c *class) page(page *model.Page) []string {
	name := model.Pascal(page.Object())
	var lines []string
	for _, element := range page.Elements {
		kind, value := c.constant(page, element)
		lines = append(lines, "private static final "+c.use(kind)+" "+model.UpperSnake(element.Name)+" = "+value+";")
	}
	member := func(head string, params, body []string) {
		if lines != nil {
			lines = append(lines, "")
		}
		lines = append(lines, block("public "+head+"("+strings.Join(params, ", ")+")", body, "")...)
	}
	member(name, []string{c.use("App") + " app"}, []string{"super(app);"})
	for _, element := range page.Elements {
		var params []string
		for _, param := range element.Params {
			params = append(params, "String "+model.Camel(param))
		}
		if element.Read {
			member(c.use("ElementView")+" "+model.Camel(element.Name), params, c.accessor(element))
		}
	}
	for _, method := range page.Methods {
		member("void "+model.Camel(method.Name), declared(method.Params), c.method(page, method))
	}
	doc := "/** The " + model.Words(page.Object()) + map[bool]string{true: ", which several pages have"}[page.Component] + ". */"
	return append([]string{doc}, block("public final class "+name+" extends BasePage<"+name+">", lines, "")...)
}

func declared(params []model.Param) (all []string) {
	for _, param := range params {
		all = append(all, map[bool]string{false: "String ", true: "boolean "}[param.Flag]+model.Camel(param.Name))
	}
	return all
}

// flows writes the class that has a method for each flow.
func (c *class) flows() []string {
	lines := []string{"private Flows() {}"}
	for _, flow := range c.suite.Flows {
		c.flags = nil
		for _, param := range flow.Params {
			if param.Flag {
				c.flags = append(c.flags, param.Name)
			}
		}
		params := append([]string{c.use("App") + " app"}, declared(flow.Params)...)
		head := "public static void " + model.Camel(flow.Name) + "(" + strings.Join(params, ", ") + ")"
		var made []string
		for _, page := range vocabulary.Pages(c.suite, flow.Steps) {
			class := c.use(model.Pascal(page.Object()))
			made = append(made, class+" "+model.Camel(page.Object())+" = new "+class+"(app);")
		}
		lines = paragraphs(lines, block(head, paragraphs(made, c.statements(flow.Steps, nil)), ""))
	}
	return append([]string{"/** Steps that several tests share. */"}, block("public final class Flows", lines, "")...)
}

func (c *class) constant(page *model.Page, element *model.Element) (kind, value string) {
	if element.Named != nil {
		return "Named", c.named(element.Named)
	}
	return "Selector", c.selector(page, element)
}

func (c *class) named(named *model.Named) string {
	expression := c.use("named") + "(" + quote(named.Name) + ")"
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
