package conventions

import (
	"path"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/project/syntax"
)

// others are the kinds of project that darn recognises, by their files or imports, but cannot write tests into.
var others = []struct{ name, files, imports string }{
	{"Robot Framework", "*.robot", ""},
	{"Cypress", "cypress.config.* cypress.json *.cy.js *.cy.ts", ""},
	{"WebdriverIO", "wdio*.conf.*", ""},
	{"Nightwatch", "nightwatch.conf.* nightwatch.json", ""},
	{"Gradle", "build.gradle build.gradle.kts", ""},
	{"C#", "*.csproj *.cs", ""},
	{"Cucumber", "", "io.cucumber @cucumber/ playwright-bdd"},
	{"Selenide", "", "com.codeborne"},
	{"Playwright for Java", "", "com.microsoft.playwright"},
	{"Playwright for Python", "", "playwright.sync_api playwright.async_api"},
	{"SeleniumBase", "", "seleniumbase"},
	{"Selenium for JavaScript", "", "selenium-webdriver"},
	{"TestCafe", "", "testcafe"},
	{"Puppeteer", "", "puppeteer"},
	{"Ruby", "Gemfile *.rb", ""},
	{"Kotlin", "*.kt", ""},
}

const supported = "darn writes into pytest, pytest-bdd, unittest and behave projects and Maven ones with JUnit or TestNG, all on Selenium, " +
	"and into Playwright Test. For a project of darn's own, export with --output-dir."

// importing returns the files that import a module whose name starts with one of some.
func importing(files []*syntax.File, starts ...string) []*syntax.File {
	return slices.DeleteFunc(slices.Clone(files), func(file *syntax.File) bool {
		return !slices.ContainsFunc(file.Imports, func(imported syntax.Import) bool {
			name := strings.TrimPrefix(imported.From+"."+imported.Name, ".")
			return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(name, start) })
		})
	})
}

// recognise sets the project's language: of those that use a supported browser library, the one with the most test
// files.
func (p *Project) recognise(files []*syntax.File) error {
	tests := map[syntax.Language]int{}
	for _, file := range files {
		if hasTests(file) {
			tests[file.Language]++
		}
	}
	drives := map[syntax.Language]bool{
		syntax.Python:     len(importing(files, "selenium.", "selenium_")) > 0,
		syntax.Java:       len(importing(files, "org.openqa.")) > 0 && p.Has("pom.xml"),
		syntax.JavaScript: len(importing(files, "@playwright/test")) > 0,
	}
	for _, language := range []syntax.Language{syntax.Python, syntax.Java, syntax.JavaScript} {
		if drives[language] && tests[language] > tests[p.Language] {
			p.Language = language
		}
	}
	name, sign := p.other(files)
	switch {
	case p.Language != "":
		return nil
	case name != "":
		return p.refuse("this is a " + name + " project (" + sign + "), which is not supported")
	}
	// It has no browser test yet.
	hasPython := slices.ContainsFunc(files, func(file *syntax.File) bool { return file.Language == syntax.Python })
	switch builds := matching(p.Paths, "pom.xml", "package.json", "go.mod", "composer.json", "Cargo.toml"); {
	case drives[syntax.Java]:
		p.Language = syntax.Java
	case drives[syntax.JavaScript]:
		p.Language = syntax.JavaScript
	case hasPython || len(builds)+len(files) == 0:
		p.Language = syntax.Python
	case len(builds) > 0:
		return p.refuse("this project has " + builds[0] + " and no Selenium or Playwright tests of its own, which is not supported")
	default:
		return p.refuse("this folder has " + files[0].Path + " and no Selenium or Playwright tests, which is not supported")
	}
	return nil
}

func (p *Project) refuse(message string) error {
	return &plan.InputError{File: p.Dir, Message: message, Hint: supported}
}

// other names the unsupported kind that the project looks like, and the file that shows it.
func (p *Project) other(files []*syntax.File) (name, sign string) {
	for _, kind := range others {
		if found := matching(p.Paths, strings.Fields(kind.files)...); len(found) > 0 {
			return kind.name, found[0]
		}
		if found := importing(files, strings.Fields(kind.imports)...); len(found) > 0 {
			return kind.name, found[0].Path
		}
	}
	return "", ""
}

// hasTests reports whether a file has tests or steps for one of the supported frameworks.
func hasTests(file *syntax.File) bool {
	if file.Language == syntax.JavaScript {
		name := path.Base(file.Path)
		return strings.Contains(file.Text.String(), "test(") && len(file.Imports) > 0 && !strings.Contains(name, ".cy.") &&
			(strings.Contains(name, ".spec.") || strings.Contains(name, ".test.") || strings.Contains(name, ".e2e."))
	}
	return slices.ContainsFunc(file.Decls, isTest) || len(importing([]*syntax.File{file}, "behave.", "pytest_bdd.")) > 0
}

func isTest(d *syntax.Decl) bool {
	if d.Sort != syntax.Func {
		return slices.ContainsFunc(d.Members, isTest)
	}
	if d.File.Language == syntax.Java {
		return d.Mark("Test", "ParameterizedTest") != nil
	}
	return strings.HasPrefix(d.Name, "test") && fixtureMark(d) == nil
}
