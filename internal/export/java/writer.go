package java

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/darn/darn/internal/export/braces"
	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/vocabulary"
)

// class writes the code of one file.
type class struct {
	suite *model.Suite
	// captured are the variables that hold part of a response. They keep its JSON type, and so are not strings.
	captured []string
	// flags are the variables that hold a truth value.
	flags []string
	used  map[string]bool
}

// use notes that the file needs a name imported, and returns it.
func (c *class) use(name string) string {
	if c.used == nil {
		c.used = map[string]bool{}
	}
	c.used[name] = true
	return name
}

// imported lists the names that were passed to use, sorted.
func (c *class) imported() []string { return slices.Sorted(maps.Keys(c.used)) }

// text writes a string expression.
func (c *class) text(text model.Text) string {
	if constant, ok := text.Constant(); ok {
		return quote(constant)
	}
	var parts []string
	for _, part := range text {
		switch {
		case part.Secret != "":
			parts = append(parts, c.use("secret")+"("+quote(part.Secret)+")")
		case slices.Contains(c.captured, part.Variable):
			parts = append(parts, c.member(model.Camel(part.Variable), "text", nil))
		case part.Variable != "":
			parts = append(parts, model.Camel(part.Variable))
		default:
			parts = append(parts, quote(part.Literal))
		}
	}
	return strings.Join(parts, " + ")
}

func (c *class) texts(texts []model.Text) []string {
	var out []string
	for _, text := range texts {
		out = append(out, c.text(text))
	}
	return out
}

// block writes head { lines } tail.
func block(head string, lines []string, tail string) []string {
	return slices.Concat([]string{head + " {"}, moved(lines, 2), []string{"}" + tail})
}

// call writes the line head(args)tail. Format wraps it later, if it is long.
func call(head string, args []string, tail string) []string {
	return []string{head + "(" + strings.Join(args, ", ") + ")" + tail}
}

// selector writes the constant for an element that has a locator.
func (c *class) selector(page *model.Page, element *model.Element) string {
	by, value := vocabulary.Strategy(c.suite, element)
	if by != element.By {
		by = "by_" + by // A page may have a member called id or name, which would hide the import.
	}
	expression := c.use(model.Camel(by)) + "(" + quote(value) + ")"
	if element.Text != "" {
		expression += ".withText(" + quote(element.Text) + ")"
	}
	var hops []string
	for _, one := range element.Via {
		hops = append(hops, fmt.Sprintf("%s(%s, %d)", c.use(strings.TrimPrefix(one.Into, "closed-")), quote(one.CSS), one.Index))
	}
	if len(hops) > 0 {
		expression += ".via(" + strings.Join(hops, ", ") + ")"
	}
	if element.Identity != nil {
		expression += ".recorded(" + quote(braces.FingerprintKey(page, element)) + ")"
	}
	return expression
}

func (c *class) locator(element *model.Element, args []string) string {
	expression, text := model.UpperSnake(element.Name), ""
	if element.TextParam {
		args, text = args[:len(args)-1], ".withText("+args[len(args)-1]+")"
	}
	if len(args) > 0 {
		expression += ".bind(" + strings.Join(args, ", ") + ")"
	}
	return expression + text
}

// accessor writes the body of the member that gives tests an element.
func (c *class) accessor(element *model.Element) []string {
	var args []string
	for _, param := range element.Params {
		args = append(args, model.Camel(param))
	}
	return call("return element", []string{c.locator(element, args)}, ";")
}

// method writes the body of a page object's method.
func (c *class) method(page *model.Page, method *model.Method) (lines []string) {
	for _, op := range method.Ops {
		name, arguments := vocabulary.Operation(op)
		var args []string
		for _, argument := range arguments {
			if use := argument.Element; use != nil {
				args = append(args, c.locator(page.Element(use.Name), c.texts(use.Args)))
			} else {
				args = append(args, c.text(argument.Text))
			}
		}
		lines = append(lines, call(model.Camel(name), args, ";")...)
	}
	return lines
}

func (c *class) member(owner, name string, args []string) string {
	return owner + "." + model.Camel(name) + "(" + strings.Join(args, ", ") + ")"
}
