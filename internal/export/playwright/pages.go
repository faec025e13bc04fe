package playwright

import (
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/export/braces"
	"github.com/darn/darn/internal/export/model"
)

func (m module) page(page *model.Page) []string {
	var lines []string
	for _, element := range page.Elements {
		lines = append(lines, "static readonly "+braces.Constant(element.Name)+" = "+m.constant(element)+";")
	}
	member := func(head string, params []string, result string, body []string) {
		signature := m.Call(head, params, ": "+result)
		last := len(signature) - 1
		lines = slices.Concat(lines, []string{""}, signature[:last], m.Block(signature[last], body, ""))
	}
	for _, element := range page.Elements {
		if !element.Read {
			continue
		}
		head := braces.Camel(element.Name)
		var params []string
		for _, name := range element.Params {
			params = append(params, braces.Camel(name)+": string")
		}
		if params == nil {
			head = "get " + head
		}
		m.Use("type ElementView")
		member(head, params, "ElementView", m.Accessor(page, element))
	}
	for _, method := range page.Methods {
		var params []string
		for _, param := range method.Params {
			params = append(params, braces.Camel(param.Name)+map[bool]string{false: ": string", true: ": boolean"}[param.Flag])
		}
		member("async "+braces.Camel(method.Name), params, "Promise<void>", m.Method(page, method))
	}
	head := "export class " + braces.Pascal(page.Name) + "Page extends " + m.Use("BasePage")
	if lines == nil {
		return []string{head + " {}"}
	}
	return m.Block(head, lines, "")
}

func (m module) constant(element *model.Element) string {
	if element.Named != nil {
		return m.Use("named") + "(" + description(element.Named) + ")"
	}
	return m.Selector(element, func(into, css string, index int) string {
		if index > 0 {
			css += ", " + strconv.Itoa(index)
		}
		return into + "(" + css + ")"
	})
}

func description(named *model.Named) string {
	var fields []string
	for _, field := range [][2]string{
		{"name", named.Name}, {"phrase", named.Phrase}, {"selector", named.Selector}, {"kind", named.Kind}, {"relation", string(named.Relation)},
	} {
		if field[1] != "" {
			fields = append(fields, field[0]+": "+quote(field[1]))
		}
	}
	if named.Ordinal != 0 {
		fields = append(fields, "ordinal: "+strconv.Itoa(named.Ordinal))
	}
	if named.Partial {
		fields = append(fields, "partial: true")
	}
	if named.Anchor != nil {
		fields = append(fields, "anchor: "+description(named.Anchor))
	}
	return object(fields)
}

func object(fields []string) string { return "{ " + strings.Join(fields, ", ") + " }" }
