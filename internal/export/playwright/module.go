package playwright

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/playwright/ts"
)

const playwrightTest = "@playwright/test"

// supportNames are what generated code imports, by where each comes from.
var supportNames = map[string]string{
	playwrightTest:        "Locator Page mergeExpects",
	"fixtures":            "test expect",
	"pages/base-page":     "BasePage",
	"support/actions":     "typeInto setTicked append tryToType tryToAppend submit expand collapse scroll pickOption choose upload",
	"support/api/client":  "Api",
	"support/api/request": "Auth",
	"support/api/values":  "Value template asJson loosely",
	"support/app":         "appOf",
	"support/browsing":    "Browsing",
	"support/checks":      "ElementView",
	"support/claims":      "read peek isShown holds either repeatUntil",
	"support/codes":       "codeFor",
	"support/data":        "unique dateOf",
	"support/guard":       "guarded guardedPage",
	"support/locators":    "css xpath named frame shadow",
	"support/logins":      "reuseLogin",
	"support/mail":        "watchForEmails",
	"support/settings":    "secret",
	"support/words":       "getByWords inCss inXPath",
	"support/world":       "World",
}

// module writes one file.
type module struct {
	*project
	// path has no extension.
	path string
	// imports has the names that the file takes from each other one.
	imports map[string][]string
	// captured are the variables that hold part of a response. They keep its JSON type, and so are not strings.
	captured []string
	// needs are the fixtures that the function at hand has used, and checks is true once it has checked something.
	needs  []string
	checks bool
	// lazy are the columns of examples whose values are functions, so that a secret is read only by a test that runs.
	lazy []string
	// inForm is true in a method whose parameters are members of one object.
	inForm bool
}

func (p *project) module(path string) *module {
	return &module{project: p, path: path, imports: map[string][]string{}}
}

// use imports a name of the support code, which may start with "type ".
func (m *module) use(name string) ts.Name {
	return m.from(m.supportModules[strings.TrimPrefix(name, "type ")], name)
}

func (m *module) from(origin, name string) ts.Name {
	if m.imported[origin] = true; origin != m.path && !slices.Contains(m.imports[origin], name) {
		m.imports[origin] = append(m.imports[origin], name)
	}
	return ts.Name(strings.TrimPrefix(name, "type "))
}

// need notes that the function at hand uses a fixture.
func (m *module) need(fixture string) ts.Name {
	if !slices.Contains(m.needs, fixture) {
		m.needs = append(m.needs, fixture)
	}
	return ts.Name(fixture)
}

// save adds the file to the project.
func (m *module) save(code []ts.Statement) {
	var imports []ts.Statement
	if names := m.imports[playwrightTest]; names != nil {
		imports = append(imports, ts.Import(byName(names), playwrightTest), ts.Blank)
	}
	byPath := func(a, b string) int { return cmp.Compare(m.relative(a), m.relative(b)) }
	for _, origin := range slices.SortedFunc(maps.Keys(m.imports), byPath) {
		if origin != playwrightTest {
			imports = append(imports, ts.Import(byName(m.imports[origin]), m.relative(origin)))
		}
	}
	m.Add(m.path+".ts", ts.File(imports, []ts.Statement{ts.Blank}, code))
}

func byName(names []string) []string {
	key := func(name string) string { return strings.ToLower(strings.TrimPrefix(name, "type ")) }
	return slices.SortedFunc(slices.Values(names), func(a, b string) int { return cmp.Compare(key(a), key(b)) })
}

func (m *module) relative(origin string) string {
	switch folder := path.Dir(m.path); folder {
	case ".":
		return "./" + origin
	case path.Dir(origin):
		return "./" + path.Base(origin)
	}
	return "../" + origin
}

// text writes a string expression.
func (m *module) text(text model.Text) ts.Expr {
	var parts []ts.Expr
	for _, part := range text {
		switch {
		case part.Secret != "":
			parts = append(parts, ts.Call(m.use("secret"), ts.String(part.Secret)))
		case slices.Contains(m.captured, part.Variable):
			parts = append(parts, ts.Get(ts.Name(model.Camel(part.Variable)), "text"))
		case slices.Contains(m.lazy, part.Variable):
			parts = append(parts, ts.Call(ts.Name(model.Camel(part.Variable))))
		case part.Variable != "" && m.inForm:
			parts = append(parts, ts.Get(ts.Name(form), model.Camel(part.Variable)))
		case part.Variable != "":
			parts = append(parts, ts.Name(model.Camel(part.Variable)))
		default:
			parts = append(parts, ts.String(part.Literal))
		}
	}
	return ts.Concat(parts...)
}

func (m *module) texts(texts []model.Text) (out []ts.Expr) {
	for _, text := range texts {
		out = append(out, m.text(text))
	}
	return out
}

// arguments writes the arguments for a call of a method or flow.
func (m *module) arguments(params []model.Param, texts []model.Text) []ts.Expr {
	args := m.texts(texts)
	for i, param := range params {
		if _, constant := texts[i].Constant(); param.Flag && constant {
			args[i] = ts.Name(map[bool]string{true: "true", false: "false"}[texts[i].Is(model.Yes)])
		}
	}
	return args
}
