package playwright

import (
	"slices"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/playwright/ts"
	"github.com/darn/darn/internal/plan"
)

// once is the suffix of a login flow's second function, such as logInOnce, which reuses stored state where it can.
const once = "Once"

func flowFile(flow *model.Flow) string { return "flows/" + dashed(flow.Name) }

func (m *module) flow(flow *model.Flow) []ts.Statement {
	name := model.Camel(flow.Name)
	params := append([]string{"page: " + string(m.use("type Page"))}, declared(flow.Params)...)
	steps := scope{module: m}.statements(flow.Steps)
	code := []ts.Statement{ts.Function("export async function "+name, params, ": Promise<void>", slices.Concat(m.madeFromPage(), steps))}
	if !m.storedLogins[flow] {
		return code
	}
	var args []ts.Expr
	for _, param := range flow.Params {
		args = append(args, ts.Name(model.Camel(param.Name)))
	}
	logIn := ts.Arrow{Result: ts.Call(ts.Name(name), append([]ts.Expr{ts.Name("page")}, args...)...)}
	reuse := ts.Call(m.use("reuseLogin"), ts.Name("page"), append(ts.Array{ts.String(name)}, args...), logIn)
	return append(code, ts.Blank,
		ts.Raw("/** For a test that only has to be logged in. It starts from stored state, if this worker has made the same login before. */"),
		ts.Function("export async function "+name+once, params, ": Promise<void>", waitFor(reuse)))
}

// madeFromPage declares the fixtures that a plain function has used, making each from its page parameter.
func (m *module) madeFromPage() (lines []ts.Statement) {
	for _, name := range m.needs {
		if value := m.fixture(name); value != nil {
			lines = append(lines, ts.Assign("const "+name, value))
		}
	}
	return append(lines, ts.Blank)
}

// fixture writes the expression that makes a fixture from the page. It is nil for those that the support code provides.
func (m *module) fixture(name string) ts.Expr {
	page := ts.Name("page")
	app := func() ts.Expr { return ts.Call(m.use("appOf"), page) }
	switch name {
	case "app":
		return app()
	case "browsing":
		return ts.New(m.use("Browsing"), app())
	case "world":
		return ts.Method(m.use("World"), "of", app())
	}
	at := slices.IndexFunc(m.suite.Pages, func(p *model.Page) bool { return model.Camel(p.Object()) == name })
	if at < 0 {
		return nil
	}
	class := m.from(pageFile(m.suite.Pages[at]), className(m.suite.Pages[at]))
	if m.suite.Upgraded {
		return ts.New(class, app())
	}
	return ts.Call(m.use("guarded"), class, page)
}

// reusesLogin reports whether a test can start from a stored login. It must begin with a login to an account that is
// the same on every run, go on to do something else, and not check how the login itself went.
func (m *module) reusesLogin(test *model.Test) bool {
	if len(test.Steps) == 0 || test.StartFrom != "" || test.Requests || test.Steps[0].Kind != model.Run || !m.suite.Flow(test.Steps[0].Method).LogsIn {
		return false
	}
	login := &model.Test{Steps: test.Steps[:1]}
	if slices.ContainsFunc(test.Data, func(let model.Statement) bool { return let.Unique != "" && login.Mentions(let.Variable) }) {
		return false
	}
	rest := m.suite.Reached(test.Steps[1:])
	next := slices.IndexFunc(rest, func(s model.Statement) bool { return acts(s) && s.Kind != model.Run })
	ofLogin := func(s model.Statement) bool {
		return s.Check != nil && slices.Contains([]plan.Subject{plan.OfOutcome, plan.OfDialog, plan.OfFailures, plan.OfConsole}, s.Check.Of)
	}
	return next >= 0 && !slices.ContainsFunc(rest[:next], ofLogin) && !mayGoBackToLogin(rest)
}

// mayGoBackToLogin reports whether steps might go back in the history to the login page, which a stored login never
// visited. Going back is safe only after an action that may have left the page.
func mayGoBackToLogin(steps []model.Statement) bool {
	moved := false
	for _, s := range steps {
		if s.Verb == plan.Back && !moved {
			return true
		}
		moved = s.Verb != plan.Back && (moved || s.Kind == model.Call || s.Verb == plan.Open)
	}
	return false
}
