// Package robot renders a suite for Robot Framework: Given/When/Then tests, a
// resource file for each page, and a library over the Python runtime.
package robot

import (
	"embed"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/python"
	"github.com/darn/darn/internal/export/tree"
)

// Target is the name of this target.
const Target = "robot"

//go:embed runtime/*.py runtime/*.txt runtime/*.toml templates/*.tmpl
var source embed.FS

// builtIn are Robot Framework's own variables, and those that generated keywords use.
var builtIn = strings.Fields(`empty space true false none null curdir tempdir execdir options loglevel logfile outputdir outputfile
	reportfile debugfile suitename suitesource suitestatus suitemessage suitemetadata suitedocumentation keywordstatus keywordmessage
	prevtestname prevteststatus prevtestmessage showing locator claim locator1 locator2 locator3 locator4 claim1 claim2 claim3 claim4`)

// Language is what the model has to know of Robot Framework.
func Language() model.Options {
	return model.Options{
		ReservedMember: func(string) bool { return false },
		ReservedLocal:  func(name string) bool { return slices.Contains(builtIn, normal(name)) },
		Refuse:         python.Refuse,
	}
}

// TestFile is the path of the file that runs a feature.
func TestFile(feature *model.Feature) string { return "tests/" + feature.Name + ".robot" }

// block is a test or a keyword.
type block struct {
	Name  string
	Lines []string
}

type resourceView struct {
	Doc                string
	Imports, Variables []string
	Keywords           []block
}

// Render returns the project's files by path. The suite must pass its Check.
func Render(suite *model.Suite) (map[string][]byte, error) {
	support, err := python.Support(suite)
	project := tree.New(source, support)
	project.Copy(func(path string) string { return path })
	project.Files["Page.py"] = tree.Prune(project.Files["Page.py"], python.Parts(suite))
	project.Files[python.FingerprintsFile] = suite.Fingerprints(func(page *model.Page, element *model.Element) string { return constantName(page, element.Name) })
	k := &keywords{suite: suite, byPage: map[string][]block{}, bodies: map[string]string{}}
	for _, feature := range suite.Features {
		if feature.Retained {
			k.plain(feature.Tests[0].Statements())
		} else {
			project.Render(TestFile(feature), "suite.robot", k.feature(feature))
		}
	}
	if !suite.SendsRequests() {
		delete(project.Files, "Api.py")
		project.Cut("requirements.txt", `(?m)^(requests|jsonpath-rfc9535)\b.*\n`)
	}
	for name, view := range k.resources() {
		project.Render("resources/"+name+".resource", "resource", view)
	}
	project.Render("README.md", "README.md", suite)
	project.Render(".env.example", "env.example", suite)
	return project.Files, errors.Join(err, project.Err)
}

// setting writes a line of the Settings section. Each value after the first gets a line of its own.
func setting(name string, values ...string) string {
	return fmt.Sprintf("%-17s", name) + strings.Join(values, fmt.Sprintf("\n%-21s", "..."))
}

// resources returns the resource files by name. A suite imports app, which imports the rest.
func (k *keywords) resources() map[string]resourceView {
	libraries := []string{
		setting("Library", row("SeleniumLibrary", "run_on_failure=NONE")),
		setting("Library", append([]string{"../Page.py"}, k.suite.Secrets()...)...),
	}
	if k.suite.SendsRequests() {
		libraries = append(libraries, setting("Library", "../Api.py"))
	}
	all := map[string]resourceView{}
	app := resourceView{Doc: "The libraries, the pages, and the steps that any page can do.", Keywords: k.byPage[""], Imports: libraries}
	var base []string
	if !k.suite.Upgraded {
		base = []string{setting("Resource", "common.resource")}
		all["common"] = resourceView{Doc: "The libraries, and the steps that any page can do.", Keywords: app.Keywords, Imports: libraries}
		app = resourceView{Doc: "All the steps that a test can use.", Imports: slices.Clone(base)}
	}
	for _, page := range k.suite.Pages {
		view := resourceView{Doc: "The " + model.Words(page.Object()) + ".", Imports: base, Keywords: k.byPage[page.Name], Variables: variables(k.suite, page)}
		if view.Variables != nil {
			all[page.Object()], app.Imports = view, append(app.Imports, setting("Resource", page.Object()+".resource"))
		} else {
			app.Keywords = append(app.Keywords, view.Keywords...)
		}
	}
	// A flow has steps of many pages, and only this file imports them all.
	app.Keywords = append(app.Keywords, k.byPage[flows]...)
	all["app"] = app
	return all
}
