package python

import (
	"slices"
	"strings"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/vocabulary"
	"github.com/darn/darn/internal/plan"
)

// http writes a statement for the HTTP client.
func (m *module) http(s model.Statement) string {
	m.needs("api")
	switch h := s.HTTP; h.Verb {
	case model.Share:
		return call("api.share_cookies_with", m.browser())
	case plan.Wait:
		return call("api.pause", s.Value[0].Literal)
	case plan.SetHeader:
		return call("api."+h.Clauses[0].Name, m.texts(h.Clauses[0].Args)...)
	case plan.Authorize:
		if len(h.Clauses) == 0 {
			return "api.forget_credentials()"
		}
		return call("api.authorize", m.credential(h.Clauses[0]))
	case plan.Send:
		args := append([]string{m.template(h.URL)}, m.options(h.Clauses)...)
		if name := vocabulary.Shorthand(h.Method); name != "" {
			return call("api."+name, args...)
		}
		return call("api.send", append([]string{quote(h.Method)}, args...)...)
	case plan.Remember:
		if h.Secret {
			return m.assign(s.Variable, m.response(h.Claims[0])+".read_secret()")
		}
		return m.assign(s.Variable, m.response(h.Claims[0])+".read()")
	}
	callee, args := m.claim(s.HTTP.Claims[0])
	if s.HTTP.Poll {
		callee, args = "api.eventually", nil
		for _, claim := range s.HTTP.Claims {
			check, expected := m.claim(claim)
			args = append(args, "lambda: "+check+"("+strings.Join(expected, "")+")")
		}
		if s.TimeoutMS > 0 {
			args = append(args, "timeout="+vocabulary.Seconds(s.TimeoutMS))
		}
	}
	return m.asserted(call(callee, args...))
}

func (m *module) credential(clause model.Clause) string {
	return m.imports.add("support.api", "Auth") + "." + clause.Name + "(" + strings.Join(m.texts(clause.Args), ", ") + ")"
}

var fieldOptions = map[string]string{"query": "query", "header": "headers", "form": "form", "file": "files"}

// options writes the keyword arguments of a request. Clauses of one name are neighbours.
func (m *module) options(clauses []model.Clause) (args []string) {
	for len(clauses) > 0 {
		clause, n := clauses[0], 1
		for n < len(clauses) && clauses[n].Name == clause.Name {
			n++
		}
		option := clause.Name + "=True"
		switch {
		case fieldOptions[clause.Name] != "":
			option = fieldOptions[clause.Name] + "=" + m.fields(clauses[:n])
		case clause.IsCredential():
			option = "auth=" + m.credential(clause)
		case clause.Name == "json":
			option = "json=" + m.template(clause.Args[0])
		case clause.Name == "text":
			option = "text=(" + strings.Join(m.texts(clause.Args), ", ") + ")"
		case clause.Name == "timeout":
			option = "timeout=" + clause.Args[0][0].Literal
		case clause.Name == "no_redirects":
			option = "follow_redirects=False"
		}
		args, clauses = append(args, option), clauses[n:]
	}
	return args
}

// fields writes a dictionary or, where a name may come twice, a list of pairs.
func (m *module) fields(clauses []model.Clause) string {
	var names, entries, pairs []string
	distinct := true
	for _, clause := range clauses {
		name, value := m.text(clause.Args[0]), m.text(clause.Args[1])
		_, constant := clause.Args[0].Constant()
		distinct = distinct && (constant || len(clauses) == 1) && !slices.Contains(names, name)
		names, entries, pairs = append(names, name), append(entries, name+": "+value), append(pairs, "("+name+", "+value+")")
	}
	if distinct {
		return "{" + strings.Join(entries, ", ") + "}"
	}
	return "[" + strings.Join(pairs, ", ") + "]"
}

const apiValues = "support.api_values"

func (m *module) template(text model.Text) string {
	if constant, ok := text.Constant(); ok {
		return quote(constant)
	}
	if m.inSteps {
		return m.imports.add(apiValues, "Template") + "(*story.split(" + text[0].Variable + "))"
	}
	format, values := vocabulary.Format(text)
	args := []string{quote(format)}
	for _, value := range values {
		args = append(args, m.text(model.Text{value}))
	}
	return m.imports.add(apiValues, "template") + "(" + strings.Join(args, ", ") + ")"
}

func (m *module) formed(form vocabulary.Form, text model.Text) []string {
	switch form {
	case vocabulary.Absent:
		return nil
	case vocabulary.Integer:
		constant, _ := text.Constant()
		return []string{constant}
	case vocabulary.Template:
		return []string{m.template(text)}
	case vocabulary.JSON:
		return []string{m.imports.add(apiValues, "as_json") + "(" + m.template(text) + ")"}
	case vocabulary.Loose:
		return []string{m.imports.add(apiValues, "loosely") + "(" + m.text(text) + ")"}
	}
	return []string{m.text(text)}
}

func (m *module) response(claim model.Claim) string {
	reading := vocabulary.Read(claim)
	if name := m.formed(reading.Name, claim.Name); name != nil {
		return "api." + reading.Subject + "(" + name[0] + ")"
	}
	return "api." + reading.Subject
}

func (m *module) claim(claim model.Claim) (callee string, args []string) {
	reading := vocabulary.Read(claim)
	return m.response(claim) + "." + reading.Predicate, m.formed(reading.Value, claim.Value)
}

// standalone makes a test with requests repeat the steps of the tests that it starts from, since an HTTP client's
// credentials cannot be handed over. It returns any other test unchanged.
func standalone(feature *model.Feature, test *model.Test) *model.Test {
	if !test.Requests {
		return test
	}
	flat := feature.Flattened(test)
	for _, statements := range [][]model.Statement{flat.Cleanup, flat.Steps, flat.Data} {
		for i, statement := range slices.Backward(statements) {
			if !flat.Mentions(statement.Variable) {
				statements[i].Variable = ""
			}
		}
	}
	return flat
}
