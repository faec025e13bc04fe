package java

import (
	"slices"
	"strings"

	"github.com/darn/darn/internal/export/braces"
	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/vocabulary"
	"github.com/darn/darn/internal/plan"
)

// http writes a statement for the HTTP client.
func (c *class) http(s model.Statement, assign func(string) string) []string {
	switch h := s.HTTP; h.Verb {
	case model.Share:
		return []string{"api.shareCookiesWith(app);"}
	case plan.Wait:
		return []string{"api.pause(" + s.Value[0].Literal + ");"}
	case plan.SetHeader:
		return call("api."+model.Camel(h.Clauses[0].Name), c.texts(h.Clauses[0].Args), ";")
	case plan.Authorize:
		if len(h.Clauses) == 0 {
			return []string{"api.forgetCredentials();"}
		}
		return []string{"api.authorize(" + c.credential(h.Clauses[0]) + ");"}
	case plan.Send:
		return c.request(h)
	case plan.Remember:
		line := c.response(h.Claims[0]) + map[bool]string{false: ".read();", true: ".readSecret();"}[h.Secret]
		if s.Variable != "" {
			line = assign(s.Variable) + line
		}
		return []string{line}
	}
	var checks []string
	for _, claim := range s.HTTP.Claims {
		reading := vocabulary.Read(claim)
		checks = append(checks, c.response(claim)+"."+braces.Should(reading.Predicate)+"("+c.formed(reading.Value, claim.Value)+");")
	}
	if !s.HTTP.Poll {
		return checks
	}
	tail := ");"
	if s.TimeoutMS > 0 {
		tail = ", " + vocabulary.Seconds(s.TimeoutMS) + tail
	}
	return block("api.eventually(() ->", checks, tail)
}

func (c *class) credential(clause model.Clause) string {
	return c.use("Auth") + "." + model.Camel(clause.Name) + "(" + strings.Join(c.texts(clause.Args), ", ") + ")"
}

func (c *class) request(h *model.HTTP) []string {
	head := "api.request(" + quote(h.Method) + ", " + c.template(h.URL) + ")"
	if name := vocabulary.Shorthand(h.Method); name != "" {
		head = "api." + name + "(" + c.template(h.URL) + ")"
	}
	var calls []string
	for _, clause := range h.Clauses {
		switch {
		case clause.IsCredential():
			calls = append(calls, ".auth("+c.credential(clause)+")")
		case clause.Name == "json":
			calls = append(calls, ".json("+c.template(clause.Args[0])+")")
		case clause.Name == "timeout":
			calls = append(calls, ".timeout("+clause.Args[0][0].Literal+")")
		default:
			calls = append(calls, "."+model.Camel(clause.Name)+"("+strings.Join(c.texts(clause.Args), ", ")+")")
		}
	}
	return []string{head + strings.Join(calls, "") + ".send();"}
}

func (c *class) template(text model.Text) string {
	if constant, ok := text.Constant(); ok {
		return quote(constant)
	}
	format, values := vocabulary.Format(text)
	args := []string{quote(format)}
	for _, value := range values {
		if value.Variable != "" {
			args = append(args, model.Camel(value.Variable))
		} else {
			args = append(args, c.text(model.Text{value}))
		}
	}
	return c.use("template") + "(" + strings.Join(args, ", ") + ")"
}

func (c *class) formed(form vocabulary.Form, text model.Text) string {
	switch form {
	case vocabulary.Absent:
		return ""
	case vocabulary.Integer:
		constant, _ := text.Constant()
		return constant
	case vocabulary.Template:
		return c.template(text)
	case vocabulary.JSON:
		return c.use("asJson") + "(" + c.template(text) + ")"
	case vocabulary.Loose:
		return c.use("loosely") + "(" + c.text(text) + ")"
	}
	return c.text(text)
}

func (c *class) response(claim model.Claim) string {
	reading := vocabulary.Read(claim)
	if reading.Name == vocabulary.Absent {
		return c.member("api", reading.Subject, nil)
	}
	return c.member("api", reading.Subject, []string{c.formed(reading.Name, claim.Name)})
}

// typeOf returns a variable's type: Value if it holds part of a response, and otherwise the given string type.
func (c *class) typeOf(variable, text string) string {
	if slices.Contains(c.captured, variable) {
		return c.use("Value")
	}
	return text
}
