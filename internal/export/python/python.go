// Package python renders a suite as a Selenium project: page objects, the code
// that they stand on, and tests for each of the Python frameworks.
package python

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"text/template"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/vocabulary"
	"github.com/darn/darn/internal/inpage"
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

// only lists the runtime files that just some targets need.
var only = map[string][]string{
	"support/case.py":  {Unittest},
	"support/story.py": {BDD},
}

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
	URL         string
	Tags        string
	Secrets     []string
	Pytest, BDD bool
	Unittest    bool
	Requests    bool
	Pictures    bool
	Emails      bool
	Codes       bool
}

// Support returns BasePage and all that it stands on, for a project that has no Python tests.
func Support(suite *model.Suite) (map[string][]byte, error) {
	files, err := runtimeFiles(suite, func(string) bool { return false })
	var profile bytes.Buffer
	err = errors.Join(err, templates.ExecuteTemplate(&profile, "profile.py.tmpl", projectView{URL: suite.URL(), Tags: "TAGS: tuple[str, ...] = ()"}))
	files["support/profile.py"] = profile.Bytes()
	return files, err
}

func runtimeFiles(suite *model.Suite, uses func(target string) bool) (map[string][]byte, error) {
	var catalogue bytes.Buffer
	if err := templates.ExecuteTemplate(&catalogue, "catalogue.py.tmpl", viewCatalogue()); err != nil {
		return map[string][]byte{}, err
	}
	files := map[string][]byte{"support/engine.js": []byte(inpage.Engine), "support/catalogue.py": catalogue.Bytes()}
	maps.Copy(files, suite.EngineFiles("support"))
	maps.Copy(files, vocabulary.WorldScripts(suite, "support/"))
	return files, fs.WalkDir(runtime, "runtime", func(path string, entry fs.DirEntry, err error) error {
		name := strings.TrimPrefix(path, "runtime/")
		if unneeded(suite, name) {
			return err
		}
		if err == nil && !entry.IsDir() && (only[name] == nil || slices.ContainsFunc(only[name], uses)) {
			files[name], err = runtime.ReadFile(path)
		}
		return err
	})
}

// unneeded reports whether a runtime file stands on libraries that no test needs.
func unneeded(suite *model.Suite, name string) bool {
	return strings.HasPrefix(name, "support/api") && !suite.SendsRequests() || strings.HasPrefix(name, "support/mail") && !suite.ReadsEmails() ||
		name == "support/codes.py" && !suite.MakesCodes()
}

// Render returns the project's files by path. The suite must pass its Check.
func Render(suite *model.Suite) (map[string][]byte, error) {
	uses := func(target string) bool {
		return slices.ContainsFunc(suite.Features, func(f *model.Feature) bool { return f.Target == target })
	}
	files, failure := runtimeFiles(suite, uses)
	render := func(path, name string, view any) {
		var out bytes.Buffer
		failure = errors.Join(failure, templates.ExecuteTemplate(&out, name+".tmpl", view))
		if files[path] != nil {
			failure = errors.Join(failure, fmt.Errorf("two files would both be %s: rename one of the specs", path))
		}
		files[path] = out.Bytes()
	}

	project := projectView{URL: suite.URL(), Pytest: uses(Pytest) || uses(BDD), BDD: uses(BDD), Unittest: uses(Unittest), Requests: suite.SendsRequests(), Pictures: suite.TakesPictures()}
	project.Emails, project.Codes = suite.ReadsEmails(), suite.MakesCodes()
	var tags []string
	book := newSteps(suite)
	for _, feature := range suite.Features {
		project.Secrets = append(project.Secrets, feature.Secrets...)
		for _, test := range feature.Tests {
			for _, tag := range test.Tags {
				tags = append(tags, quote(marker(tag)))
			}
		}
		switch feature.Target {
		case Pytest:
			render(TestFile(feature), "pytest.py", viewPytest(suite, feature))
		case Unittest:
			render(TestFile(feature), "unittest.py", viewUnittest(suite, feature))
			files["tests/__init__.py"] = []byte(docstring("Browser tests") + "\n")
		case BDD:
			render("features/"+feature.Name+".feature", "feature", book.feature(feature))
			render(TestFile(feature), "scenarios.py", viewScenarios(suite, feature))
		}
	}
	if project.BDD {
		render("step_definitions/shared_steps.py", "steps.py", book.view())
	}
	for _, page := range suite.Pages {
		render("pages/"+page.Name+"_page.py", "page.py", viewPage(suite, page))
	}
	files[FingerprintsFile] = suite.Fingerprints(func(page *model.Page, element *model.Element) string {
		return className(page.Name, "Page") + "." + ConstantName(element.Name)
	})
	project.Secrets, tags = slices.Compact(slices.Sorted(slices.Values(project.Secrets))), slices.Compact(slices.Sorted(slices.Values(tags)))
	project.Tags = block(0, wrap(0, "TAGS: tuple[str, ...] = ", tags, ""))
	if len(tags) == 1 {
		project.Tags = "TAGS: tuple[str, ...] = " + tuple(tags)
	}
	render("support/profile.py", "profile.py", project)
	for _, name := range []string{"README.md", "requirements.txt"} {
		render(name, name, project)
	}
	render(".env.example", "env.example", project)
	if project.Pytest {
		render("conftest.py", "conftest.py", project)
		render("pytest.ini", "pytest.ini", project)
	}
	return files, failure
}
