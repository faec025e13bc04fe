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
		lines = append(lines, "static readonly "+braces.Constant(element.Name)+" = "+m.constant(page, element)+";")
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

func (m module) constant(page *model.Page, element *model.Element) string {
	if element.Named != nil {
		return m.Use("named") + "(" + description(element.Named) + ")"
	}
	return m.Selector(page, element, func(into, css string, index int) string {
		if index > 0 {
			css += ", " + strconv.Itoa(index)
		}
		return into + "(" + css + ")"
	})
}

func description(named *model.Named) string {
	var fields []string
	for _, word := range slices.Concat([]model.Word{{Field: "name", Text: named.Name}}, named.Words(), []model.Word{{Field: "relation", Text: string(named.Relation)}}) {
		if word.Text != "" {
			fields = append(fields, word.Field+": "+quote(word.Text))
		}
	}
	if named.Ordinal != 0 {
		fields = append(fields, "ordinal: "+strconv.Itoa(named.Ordinal))
	}
	if named.Unquoted {
		fields = append(fields, "unquoted: true")
	}
	if named.Anchor != nil {
		fields = append(fields, "anchor: "+description(named.Anchor))
	}
	return object(fields)
}

func object(fields []string) string { return "{ " + strings.Join(fields, ", ") + " }" }
