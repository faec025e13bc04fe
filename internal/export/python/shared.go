package python

import (
	"slices"
	"strings"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/vocabulary"
)

// flowsModule has a function for each flow.
const flowsModule = "flows"

// functionsView is a module of functions.
type functionsView struct {
	Doc, Imports, Prelude string
	Functions             []string
}

// viewFlows writes the flows module. With unittest in the project, checks call require(), because only pytest explains
// a failed assert.
func viewFlows(suite *model.Suite, unittest bool) functionsView {
	m := newModule(suite)
	if unittest {
		m.asserted = func(check string) string { return call(m.imports.add("support.checks", "require"), check) }
	}
	view := functionsView{Doc: docstring("Steps that several tests share")}
	for _, flow := range suite.Flows {
		m.flags = nil
		for _, param := range flow.Params {
			if param.Flag {
				m.flags = append(m.flags, param.Name)
			}
		}
		m.browser()
		steps := m.statements(flow.Steps)
		body := paragraphs(m.construct(flow.Steps), steps)
		view.Functions = append(view.Functions, signature(flow.Name, m.fixtures(), declared(flow.Params))+"\n"+block(1, body))
	}
	view.Imports = m.imports.String()
	return view
}

// viewFixtures gives the page objects a module of their own, so that a new page needs no change to conftest.py.
func viewFixtures(suite *model.Suite, has map[string]bool) functionsView {
	m := newModule(suite)
	view := functionsView{Doc: docstring("A fixture for each page object")}
	if len(suite.Flows) > 0 {
		m.imports.add("pytest", "")
		view.Prelude = call("pytest.register_assert_rewrite", quote(flowsModule))
	}
	var objects []string
	if has[BDD] || len(suite.Pages) == 0 {
		objects = []string{m.object("")}
	}
	for _, page := range suite.Pages {
		objects = append(objects, page.Object())
	}
	for _, object := range objects {
		m.imports.add("pytest", "")
		class, driver := m.class(object), m.browser()
		view.Functions = append(view.Functions, block(0, []string{
			"@pytest.fixture", call("def "+object, m.fixtures()...) + " -> " + class + ":", "    return " + call(class, driver),
		}))
	}
	view.Imports = m.imports.String()
	return view
}

func columnParams(examples *model.Examples) (params []string) {
	if examples != nil {
		for _, column := range examples.Columns {
			params = append(params, column+": str")
		}
	}
	return params
}

func exampleValues(examples *model.Examples, row model.Example) (values []string) {
	for _, text := range vocabulary.Row(examples, row) {
		values = append(values, quote(text))
	}
	return values
}

// secretColumns writes the statements that replace each ${NAME} in an example row with its value.
func (m *module) secretColumns(examples *model.Examples) (lines []string) {
	if examples == nil {
		return nil
	}
	for i, column := range examples.Columns {
		if vocabulary.HasSecret(examples, i) {
			lines = append(lines, column+" = "+call(m.imports.add("support.settings", "with_secrets"), column))
		}
	}
	if lines != nil {
		lines = slices.Insert(lines, 0, "# A ${NAME} in a row is read from the environment when that row runs.")
	}
	return lines
}

// parametrize returns the decorator that gives a pytest function its rows.
func parametrize(examples *model.Examples) []string {
	if examples == nil {
		return nil
	}
	var names, rows []string
	for _, column := range examples.Columns {
		names = append(names, quote(column))
	}
	if len(names) > 1 {
		names = []string{tuple(names)}
	}
	for _, row := range examples.Rows {
		rows = append(rows, call("pytest.param", append(exampleValues(examples, row), "id="+quote(row.Title))...))
	}
	return slices.Concat([]string{"@pytest.mark.parametrize(", "    " + names[0] + ","}, indented(listed("[", rows, "],")), []string{")"})
}

// subTests returns the decorator that gives a unittest method its rows.
func (m *module) subTests(examples *model.Examples) []string {
	if examples == nil {
		return nil
	}
	var rows []string
	for _, row := range examples.Rows {
		values := exampleValues(examples, row)
		for i, column := range examples.Columns {
			values[i] = quote(column) + ": " + values[i]
		}
		rows = append(rows, tuple([]string{quote(row.Title), "{" + strings.Join(values, ", ") + "}"}))
	}
	return listed("@"+m.imports.add("support.case", "examples")+"(", rows, ")")
}
