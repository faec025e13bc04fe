package playwright

import (
	"slices"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/playwright/ts"
	"github.com/darn/darn/internal/export/vocabulary"
	"github.com/darn/darn/internal/plan"
)

// http writes a statement for the HTTP client. Only calls that use the network or the browser are awaited.
func (s scope) http(one model.Statement) []ts.Statement {
	h, api := one.HTTP, s.need("api")
	switch h.Verb {
	case model.Share:
		return waitFor(ts.Method(api, "shareCookiesWith", s.need("app")))
	case plan.Wait:
		return waitFor(ts.Method(api, "pause", ts.Name(one.Value[0].Literal)))
	case plan.SetHeader:
		return []ts.Statement{ts.Do(ts.Method(api, model.Camel(h.Clauses[0].Name), s.texts(h.Clauses[0].Args)...))}
	case plan.Authorize:
		if len(h.Clauses) == 0 {
			return waitFor(ts.Method(api, "forgetCredentials"))
		}
		return []ts.Statement{ts.Do(ts.Method(api, "authorize", s.credential(h.Clauses[0])))}
	case plan.Send:
		return waitFor(s.request(h))
	case plan.Remember:
		return s.assign(one.Variable, ts.Method(s.response(h.Claims[0]), map[bool]string{false: "read", true: "readSecret"}[h.Secret]))
	}
	var checks []ts.Statement
	for _, claim := range h.Claims {
		checks = append(checks, ts.Do(s.claim(claim)))
	}
	if !h.Poll {
		return checks
	}
	args := []ts.Expr{ts.Arrow{Body: checks}}
	if one.TimeoutMS > 0 {
		args = append(args, ts.Name(vocabulary.Seconds(one.TimeoutMS)))
	}
	return waitFor(ts.Method(api, "eventually", args...))
}

func (m *module) credential(clause model.Clause) ts.Expr {
	return ts.Method(m.use("Auth"), model.Camel(clause.Name), m.texts(clause.Args)...)
}

func (m *module) request(h *model.HTTP) ts.Expr {
	chain := ts.Method(m.need("api"), "request", ts.String(h.Method), m.template(h.URL))
	if name := vocabulary.Shorthand(h.Method); name != "" {
		chain = ts.Method(m.need("api"), name, m.template(h.URL))
	}
	for _, clause := range h.Clauses {
		switch {
		case clause.IsCredential():
			chain = ts.Method(chain, "auth", m.credential(clause))
		case clause.Name == "json":
			chain = ts.Method(chain, "json", m.template(clause.Args[0]))
		case clause.Name == "timeout":
			chain = ts.Method(chain, "timeout", ts.Name(clause.Args[0][0].Literal))
		default:
			chain = ts.Method(chain, model.Camel(clause.Name), m.texts(clause.Args)...)
		}
	}
	return ts.Method(chain, "send")
}

func (m *module) template(text model.Text) ts.Expr {
	if constant, ok := text.Constant(); ok {
		return ts.String(constant)
	}
	format, values := vocabulary.Format(text)
	args := []ts.Expr{ts.String(format)}
	for _, value := range values {
		if value.Variable != "" && !slices.Contains(m.lazy, value.Variable) {
			args = append(args, ts.Name(model.Camel(value.Variable)))
		} else {
			args = append(args, m.text(model.Text{value}))
		}
	}
	return ts.Call(m.use("template"), args...)
}

// formed writes a text in the given form. The result has one argument, or none for Absent.
func (m *module) formed(form vocabulary.Form, text model.Text) []ts.Expr {
	switch form {
	case vocabulary.Absent:
		return nil
	case vocabulary.Integer:
		constant, _ := text.Constant()
		return []ts.Expr{ts.Name(constant)}
	case vocabulary.Template:
		return []ts.Expr{m.template(text)}
	case vocabulary.JSON:
		return []ts.Expr{ts.Call(m.use("asJson"), m.template(text))}
	case vocabulary.Loose:
		return []ts.Expr{ts.Call(m.use("loosely"), m.text(text))}
	}
	return []ts.Expr{m.text(text)}
}

func (m *module) response(claim model.Claim) ts.Expr {
	reading := vocabulary.Read(claim)
	if reading.Name == vocabulary.Absent {
		return ts.Get(m.need("api"), model.Camel(reading.Subject))
	}
	return ts.Method(m.need("api"), model.Camel(reading.Subject), m.formed(reading.Name, claim.Name)...)
}

func (m *module) claim(claim model.Claim) ts.Expr {
	reading := vocabulary.Read(claim)
	expected := m.formed(reading.Value, claim.Value)
	if expected != nil && claim.Op != plan.Equals {
		expected[0] = ts.Object{{Key: comparisonName(claim.Op), Value: expected[0]}}
	}
	args := append(m.formed(reading.Name, claim.Name), expected...)
	return ts.Method(m.expect(m.need("api"), claim.Not), "toHave"+model.Pascal(reading.Subject), args...)
}
