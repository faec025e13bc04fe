// Package python renders a suite as a Selenium project: page objects, the code
// that they stand on, and tests for each of the Python frameworks.
package python

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/template"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/vocabulary"
)

// The targets. They share page objects, so one folder can hold several.
const (
	Pytest   = "pytest"
	BDD      = "bdd"
	Unittest = "unittest"
)

var (
	// The patterns leave out whatever Python's tools cache beside the sources.
	//go:embed runtime/*.toml runtime/pages/*.py runtime/support/*.py
	runtime embed.FS
	//go:embed templates/*.tmpl
	templateFiles embed.FS

	templates = template.Must(template.New("").Funcs(template.FuncMap{"quote": quote, "docstring": docstring, "option": vocabulary.OptionName}).ParseFS(templateFiles, "templates/*.tmpl"))
)

// FingerprintsFile is where BasePage looks for what each recorded element was like.
const FingerprintsFile = "pages/fingerprints.json"

// TestFile is the path of the file that runs a feature.
func TestFile(feature *model.Feature) string {
	switch feature.Target {
	case BDD:
		return "step_definitions/test_" + feature.Name + "_steps.py"
	case Unittest:
		return "tests/test_" + feature.Name + "_case.py"
	}
	return "tests/test_" + feature.Name + ".py"
}

type projectView struct {
	URL      string
	Tags     string
	Secrets  []string
	Upgraded bool
	Flows    bool
	// Has tells which targets and parts the project has.
	Has map[string]bool
}

func viewProject(suite *model.Suite, has map[string]bool) projectView {
	var tags []string
	for _, feature := range suite.Features {
		for _, test := range feature.Tests {
			for _, tag := range test.Tags {
				tags = append(tags, quote(marker(tag)))
			}
		}
	}
	tags = slices.Compact(slices.Sorted(slices.Values(tags)))
	return projectView{URL: suite.URL(), Tags: tuple(tags), Secrets: suite.Secrets(), Upgraded: suite.Upgraded, Flows: len(suite.Flows) > 0, Has: has}
}

// project gathers files, and the errors met in making them.
type project struct {
	files map[string][]byte
	err   error
}

func (p *project) render(path, name string, view any) {
	var out bytes.Buffer
	p.err = errors.Join(p.err, templates.ExecuteTemplate(&out, name+".tmpl", view))
	if p.files[path] != nil {
		p.err = errors.Join(p.err, fmt.Errorf("two files would both be %s: rename one of the specs", path))
	}
	if p.files[path] = out.Bytes(); strings.HasSuffix(path, ".py") {
		p.files[path] = []byte(Format(out.String()))
	}
}

// Render returns the project's files by path. The suite must pass its Check.
func Render(suite *model.Suite) (map[string][]byte, error) {
	view := viewProject(suite, Parts(suite))
	p := support(suite, view)
	definitions := newSteps(suite)
	for _, feature := range suite.Features {
		if feature.Retained {
			definitions.retain(feature.Tests[0])
			continue
		}
		switch feature.Target {
		case Pytest:
			p.render(TestFile(feature), "pytest.py", viewPytest(suite, feature))
		case Unittest:
			p.render(TestFile(feature), "unittest.py", viewUnittest(suite, feature))
			p.files["tests/__init__.py"] = []byte(docstring("Browser tests") + "\n")
		case BDD:
			p.render("features/"+feature.Name+".feature", "feature", definitions.feature(feature))
			p.render(TestFile(feature), "scenarios.py", viewScenarios(suite, feature))
		}
	}
	if view.Has[BDD] {
		p.render("step_definitions/shared_steps.py", "steps.py", definitions.view())
	}
	for _, page := range suite.Pages {
		p.render("pages/"+page.Object()+".py", "page.py", viewPage(suite, page))
	}
	if view.Flows {
		p.render(flowsModule+".py", "functions.py", viewFlows(suite, view.Has[Unittest]))
	}
	p.files[FingerprintsFile] = suite.Fingerprints(func(page *model.Page, element *model.Element) string {
		return model.Pascal(page.Object()) + "." + model.UpperSnake(element.Name)
	})
	for _, name := range []string{"README.md", "requirements.txt"} {
		p.render(name, name, view)
	}
	p.render(".env.example", "env.example", view)
	if view.Has[Pytest] || view.Has[BDD] {
		p.render("conftest.py", "conftest.py", view)
		p.render("pytest.ini", "pytest.ini", view)
		if !suite.Upgraded {
			p.render("pages/fixtures.py", "functions.py", viewFixtures(suite, view.Has))
		}
	}
	return p.files, p.err
}
