// Package robot renders a suite for Robot Framework: Given/When/Then tests, a
// resource file for each page, and a library over the Python runtime.
package robot

import (
	"embed"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/python"
	"github.com/darn/darn/internal/export/tree"
	"github.com/darn/darn/internal/plan"
)

// Target is the name of this target.
const Target = "robot"

//go:embed runtime/*.py runtime/*.txt templates/*.tmpl
var source embed.FS

// builtIn are Robot Framework's own variables, and those that generated keywords use.
var builtIn = strings.Fields(`empty space true false none null curdir tempdir execdir options loglevel logfile outputdir outputfile
	reportfile debugfile suitename suitesource suitestatus suitemessage suitemetadata suitedocumentation keywordstatus keywordmessage
	prevtestname prevteststatus prevtestmessage showing locator1 locator2 locator3 locator4 claim1 claim2 claim3 claim4`)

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

type suiteView struct {
	Title, Setup    string
	Tests, CleanUps []block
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
	project.Files[python.FingerprintsFile] = suite.Fingerprints(func(page *model.Page, element *model.Element) string { return constantName(page, element.Name) })
	k := &keywords{suite: suite, byPage: map[string][]block{}, bodies: map[string]string{}}
	for _, feature := range suite.Features {
		project.Render(TestFile(feature), "suite.robot", k.feature(feature))
	}
	app := resourceView{Doc: "The libraries, the pages, and the steps that any page can do.", Keywords: k.byPage[""], Imports: []string{
		"Library             SeleniumLibrary    run_on_failure=NONE",
		"Library             " + row(append([]string{"../Page.py"}, suite.Secrets()...)...),
	}}
	if suite.SendsRequests() {
		app.Imports = append(app.Imports, "Library             ../Api.py")
	} else {
		delete(project.Files, "Api.py")
		project.Cut("requirements.txt", `(?m)^(requests|jsonpath-rfc9535)\b.*\n`)
	}
	for _, page := range suite.Pages {
		view := resourceView{Doc: "The " + model.Words(page.Name) + " page.", Keywords: k.byPage[page.Name], Variables: variables(page)}
		if view.Variables != nil {
			project.Render("resources/"+page.Name+"_page.resource", "resource", view)
			app.Imports = append(app.Imports, "Resource            "+page.Name+"_page.resource")
		} else {
			app.Keywords = append(app.Keywords, view.Keywords...)
		}
	}
	project.Render("resources/app.resource", "resource", app)
	project.Render("README.md", "README.md", suite)
	project.Render(".env.example", "env.example", suite)
	return project.Files, errors.Join(err, project.Err)
}

func (k *keywords) feature(feature *model.Feature) suiteView {
	settings := setUp(feature.Profile, k.suite.URL())
	view := suiteView{Title: heading(feature.Title), Setup: strings.Join(append([]string{"Page.Start Browser"}, settings...), "\n...                     ")}
	for _, test := range feature.Tests {
		one := block{Name: heading(test.Title)}
		for n := 2; slices.ContainsFunc(view.Tests, func(other block) bool { return normal(other.Name) == normal(one.Name) }); n++ {
			one.Name = heading(test.Title) + " " + strconv.Itoa(n)
		}
		if len(test.Tags) > 0 {
			one.Lines = append(one.Lines, row(append([]string{"[Tags]"}, test.Tags...)...))
		}
		if test.Skip != "" {
			one.Lines = append(one.Lines, row("[Setup]", "Skip", literal(test.Skip)))
		} else if test.NoBrowser {
			one.Lines = append(one.Lines, row(append([]string{"[Setup]", "Api.Start Client"}, settings...)...))
		}
		// A test stands alone, so it repeats those that it starts from.
		flat := feature.Flattened(test)
		steps, cleanUp := slices.Concat(flat.Data, flat.Steps), flat.Cleanup
		if one.Lines = append(one.Lines, k.scenario(steps)...); len(steps) == 0 {
			one.Lines = append(one.Lines, "No Operation")
		}
		if len(cleanUp) > 0 {
			after := block{Name: "Clean up after " + model.Words(test.Name)}
			for _, statement := range cleanUp {
				after.Lines = append(after.Lines, capitalised(k.step(statement)))
			}
			teardown := row("[Teardown]", "Page.Stop Browser", after.Name)
			if test.NoBrowser && test.Skip == "" {
				teardown = row("[Teardown]", after.Name)
			}
			one.Lines, view.CleanUps = append(one.Lines, teardown), append(view.CleanUps, after)
		}
		view.Tests = append(view.Tests, one)
	}
	return view
}

func (k *keywords) scenario(statements []model.Statement) (lines []string) {
	previous := "Given"
	for i, statement := range statements {
		prefix := "When"
		if statement.Kind == model.Assert || statement.Verb == model.Finish {
			prefix = "Then"
		} else if sends := statement.HTTP != nil && statement.HTTP.Verb == plan.Send; statement.Kind != model.Call && !sends && previous == "Given" {
			prefix = "Given"
		}
		if i > 0 && prefix == previous {
			lines = append(lines, "And "+k.step(statement))
		} else {
			lines = append(lines, prefix+" "+k.step(statement))
		}
		previous = prefix
	}
	return lines
}

// setUp returns the arguments that give a browser or an HTTP client its settings.
func setUp(profile model.Profile, defaultURL string) (rows []string) {
	add := func(argument string, wanted bool) {
		if wanted {
			rows = append(rows, argument)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(profile.Headers)) {
		add(literal(name+":")+cell(profile.Headers[name]), true)
	}
	add("url="+literal(profile.URL), profile.URL != defaultURL)
	add(fmt.Sprint("width=", profile.Width), profile.Width > 0)
	add(fmt.Sprint("height=", profile.Height), profile.Height > 0)
	add("locale="+literal(profile.Locale), profile.Locale != "")
	add("time_zone="+literal(profile.TimeZone), profile.TimeZone != "")
	add("user_agent="+literal(profile.UserAgent), profile.UserAgent != "")
	add("proxy="+literal(profile.Proxy), profile.Proxy != "")
	add("insecure=True", profile.Insecure)
	add("basic_auth="+cell(profile.BasicAuth), len(profile.BasicAuth) > 0)
	return rows
}
