package adopt

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/python"
	"github.com/darn/darn/internal/project/conventions"
	"github.com/darn/darn/internal/project/source"
)

var (
	// onPage is a member of a page object: one in a variable, or in a step definition a new one.
	onPage       = regexp.MustCompile(`(` + name + `_page|` + name + `Page\(driver\))(?:\.within\(([\d.]+)\))?\.(` + name + `)`)
	construction = regexp.MustCompile(`(?m)^ +` + name + `_page = ` + name + `Page\(.*\)\n`)
	driverName   = regexp.MustCompile(`(?:self\.)?\bdriver\b`)
	startFrom    = regexp.MustCompile(`self\.start_from\(\s*(self\.` + name + `),?\s*\)`)
	classHead    = regexp.MustCompile(`class ` + name + `\(BrowserTestCase\)`)
	assertTrue   = regexp.MustCompile(`(?m)self\.assertTrue\(\s*(.*?),?\s*\)$`)
	scenariosOf  = regexp.MustCompile(`(?m)^pytest_plugins = .*\n\nscenarios\(.*\)`)
)

// ownFixture stands in where a project has no fixture that starts a browser.
const ownFixture = `

@pytest.fixture
def driver() -> Iterator[WebDriver]:
    with browser_for(Profile()) as browser:
        yield browser
`

// module starts a file of tests or steps, with all that it might import.
func (a *adoption) module(file, generated string) *draft {
	relative := a.project.TestImports == conventions.Relative
	d := a.draft(file, generated, relative)
	d.offer("", "pytest")
	d.offer("collections.abc", "Iterator")
	d.offer("selenium.webdriver.remote.webdriver", "WebDriver")
	d.offer(a.supportPath(file, "driver_factory", relative), "browser_for")
	d.offer(a.supportPath(file, "profile", relative), "Profile")
	d.offer(a.supportPath(file, "handover", relative), "start_from")
	for _, p := range a.pages {
		d.imports = append(d.imports, conventions.Import{From: a.importPath(file, p.file, relative), Name: p.class, As: a.localName(p)})
	}
	if theirs := a.project.Case; theirs != nil {
		d.offer(a.classPath(file, theirs, relative), theirs.Name)
	}
	return d
}

// localName is what a test calls a page's class: its name, unless another page's has that too.
func (a *adoption) localName(p *page) string {
	if slices.ContainsFunc(a.pages, func(other *page) bool { return other != p && other.class == p.class }) {
		return p.generated
	}
	return p.class
}

func (a *adoption) newPage(p *page, driver string) string {
	return a.localName(p) + "(" + driver + strings.ReplaceAll(p.arguments, "%[1]s", driver) + ")"
}

// calls points each use of a page object at the member's new name, or at general if it is not the page's own.
func (a *adoption) calls(code, general string) string {
	return rewrite(code, onPage, func(found []string) string {
		receiver, seconds, member := found[1], found[2], found[3]
		for _, p := range a.pages {
			if own := p.members[member]; own != "" && (receiver == p.Name+"_page" || receiver == p.generated+"(driver)") {
				if strings.HasSuffix(receiver, ")") {
					receiver = a.newPage(p, "driver")
				}
				if seconds != "" {
					receiver = "within(" + receiver + ", " + seconds + ")"
				}
				return receiver + "." + own
			}
		}
		return general + strings.TrimPrefix(found[0], receiver)
	})
}

// scenario is the expression that runs a feature's steps on the project's browser.
func (a *adoption) scenario(feature *model.Feature, driver string) string {
	if feature.Profile.URL != a.suite.URL() {
		driver += ", " + strconv.Quote(feature.Profile.URL)
	}
	fixture, class := a.project.Fixture, a.project.Case
	if feature.Target == python.Unittest && class != nil && class.Shared || feature.Target != python.Unittest && fixture != nil && fixture.Scope != "function" {
		driver += ", shared=True"
	}
	return "scenario(" + driver + ")"
}

func (a *adoption) fixtureName() string {
	if a.project.Fixture == nil || a.project.Fixture.Attribute != "" {
		return "driver"
	}
	return a.project.Fixture.Name
}

func (a *adoption) writeTests(feature, plain *model.Feature) {
	generated := string(a.rendered[python.TestFile(plain)])
	if feature.Target == python.BDD {
		a.writeFeature(feature, generated)
		return
	}
	if feature.File == "" {
		feature.File = a.free(a.project.Tests, a.project.TestFile, feature.Name)
	}
	d := a.module(feature.File, generated)
	driver, class := a.fixtureName(), "class "+conventions.Fill(a.project.TestClass, feature.Name)
	switch {
	case feature.Target == python.Unittest && a.project.Case != nil:
		driver, class = "self."+a.project.Case.Driver, class+"("+a.project.Case.Name+")"
	case feature.Target == python.Unittest:
		driver, class = "self.driver", class+"(BrowserTestCase)"
	case plain.Target == python.Unittest:
		driver, class = "self."+a.project.Fixture.Attribute, fmt.Sprintf("@pytest.mark.usefixtures(%q)\n%s", a.project.Fixture.Name, class)
		d.body = rewrite(d.body, assertTrue, func(found []string) string { return "assert " + found[1] })
	case a.project.Fixture == nil:
		d.body = ownFixture + d.body
	}
	d.body = rewrite(d.body, startFrom, func(found []string) string { return fmt.Sprintf("start_from(driver, %[1]s, call=%[1]s)", found[1]) })
	d.body = replace(a.calls(replace(d.body, construction, ""), "page"), driverName, driver)
	for _, block := range outline(d.body).Blocks {
		for _, test := range append(block.Members, block) {
			if test.Kind == "def" && strings.HasPrefix(test.Name, "test_") {
				d.body = strings.Replace(d.body, test.Source, a.enclose(test, feature, driver), 1)
			}
		}
	}
	d.body = replace(d.body, classHead, class)
	a.Files[feature.File] = d.bytes()
}

// enclose puts a test's steps in its scenario. A page object is made just before
// its first use, since a project's constructor may expect its page to be open.
func (a *adoption) enclose(test *conventions.Block, feature *model.Feature, driver string) string {
	var statements []string
	at := 0
	for line := range strings.Lines(test.Code) {
		statements, at = append(statements, test.Source[at:at+len(line)]), at+len(line)
	}
	first := 1 + slices.IndexFunc(statements, func(code string) bool { return strings.HasPrefix(strings.TrimSpace(source.Skeleton(code)), `"`) })
	if first == len(statements) {
		return test.Source
	}
	doc := statements[first-1]
	indent := doc[:len(doc)-len(strings.TrimLeft(doc, " "))]
	// A statement with the lines under it is one unit. Clean-up is a function, which makes its own page objects.
	units := regexp.MustCompile(`(?m)^` + indent + `(?:@.*\n` + indent + `)?\S.*\n(?:` + indent + ` .*\n|\n)*`)
	made := map[*page]bool{}
	body := rewrite(strings.TrimLeft(strings.Join(statements[first:], ""), "\n"), units, func(found []string) string {
		unit := found[0]
		for _, p := range a.pages {
			variable := p.Name + "_page"
			line := indent + variable + " = " + a.newPage(p, driver) + "\n"
			if strings.HasPrefix(found[0], indent+"@") {
				unit = rewrite(unit, regexp.MustCompile(`(^|[^\pL\pM\pN_.])`+variable+`\b`), func(use []string) string { return use[1] + a.newPage(p, driver) })
			} else if !made[p] && mentions(unit, variable) {
				unit, made[p] = line+unit, true
			}
		}
		return unit
	})
	with := indent + "with " + a.scenario(feature, driver)
	if mentions(body, "page") {
		with += " as page"
	}
	return strings.Join(statements[:first], "") + with + ":\n" + regexp.MustCompile(`(?m)^ `).ReplaceAllString(body, "     ")
}

var assertion = regexp.MustCompile(`(?m)^( +)assert (.*\((?:\n.*,)+\n +\)|.*)$`)

// writeFeature imports the shared steps into the feature's own module, where they
// neither replace nor give way to the project's steps of the same wording.
func (a *adoption) writeFeature(feature *model.Feature, generated string) {
	project, driver := a.project, a.fixtureName()
	feature.File = cmp.Or(feature.File, a.free(project.Steps, project.StepsFile, feature.Name))
	gherkin := a.free(project.Features, "{name}.feature", feature.Name)
	a.Files[gherkin] = a.rendered["features/"+feature.Name+".feature"]

	if shared := a.rendered["step_definitions/shared_steps.py"]; a.Files[a.stepsFile()] == nil {
		d := a.module(a.stepsFile(), string(shared))
		d.body = replace(a.calls(d.body, "exact(driver)"), driverName, driver)
		// pytest explains a failed assert only in a test module or a plugin, and this is neither.
		d.body = rewrite(d.body, assertion, func(found []string) string {
			return found[1] + "outcome = " + found[2] + "\n" + found[1] + "assert outcome, outcome"
		})
		if project.Fixture == nil || project.Fixture.Attribute != "" {
			d.body = ownFixture + d.body
		}
		a.Files[d.path] = d.bytes()
	}

	d := a.module(feature.File, generated)
	d.offer(a.stepsPath(), "*")
	d.offer("pathlib", "Path")
	// From the module's own path, so that the project's bdd_features_base_dir has no say.
	from, _ := filepath.Rel(path.Dir(d.path), gherkin) // Both are inside the project.
	d.body = replace(d.body, scenariosOf, fmt.Sprintf("scenarios(str(Path(__file__).parent / %q))", filepath.ToSlash(from)))
	d.body += fmt.Sprintf("\n\n@pytest.fixture(autouse=True)\ndef exact_scenario(%s: WebDriver) -> Iterator[None]:\n    with %s:\n        yield\n", driver, a.scenario(feature, driver))
	a.Files[d.path] = d.bytes()
}

func (a *adoption) stepsFile() string { return path.Join(a.project.Steps, "shared_browser_steps.py") }

// stepsPath is how a module in the folder of steps imports the shared ones. pytest
// puts a test's own folder on the search path, unless that is a package.
func (a *adoption) stepsPath() string {
	if a.project.Has(a.project.Steps + "/__init__.py") {
		return ".shared_browser_steps"
	}
	return "shared_browser_steps"
}
