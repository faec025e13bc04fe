package conventions

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/project/source"
	"github.com/darn/darn/internal/project/syntax"
)

var (
	startsBrowser = regexp.MustCompile(`\b(?:Chrome|Firefox|Edge|Safari|Remote|WebDriver)\(|(?i:driver\w*(?:\(.*\))?\.\w+\(|\w*(?:driver|browser)\w*\(|\.quit\b)`)
	handsOut      = regexp.MustCompile(`\b(?:yield|return) +([\w.]+)(\(?)`)
	browserName   = regexp.MustCompile(`(?i)^_?(?:\w+_)?(?:(?:web)?driver|browser|selenium|wd|drv)$`)
	quits         = regexp.MustCompile(`(\w+)\.(?:quit|close)\b`)
	onClass       = regexp.MustCompile(`request\.(?:cls|instance)\.(\w+)\s*=[^=]`)
	attribute     = regexp.MustCompile(`\b(self|cls|context)\.(\w+)\s*(?::[^=\n]*)?=([^=].*)`)
)

// code is a Python declaration without its strings and comments.
func code(d *syntax.Decl) string { return source.Skeleton(d.Source()) }

func fixtureMark(d *syntax.Decl) *syntax.Node { return d.Mark("fixture", "yield_fixture") }

// fixtureOption returns a string option of a fixture's decorator, such as its scope, or else the fallback.
func fixtureOption(d *syntax.Decl, name, fallback string) string {
	if value := fixtureMark(d).Option(name); value != nil && value.Kind == syntax.String {
		return value.Text
	}
	return fallback
}

func (p *Project) isCase(class *syntax.Decl) bool {
	return slices.ContainsFunc(p.Program.Lineage(class), func(c *syntax.Decl) bool {
		return slices.ContainsFunc(c.Bases, func(base string) bool { return strings.HasSuffix(base, "TestCase") })
	})
}

// fixtures lists the pytest fixtures that any test can ask for: those in a conftest.py, or in a module that one
// mentions.
func (p *Project) fixtures() (all []*syntax.Decl) {
	conftests := p.texts("conftest.py")
	for _, file := range p.Program.Files {
		stem := strings.TrimSuffix(path.Base(file.Path), ".py")
		if stem != "conftest" && (slices.ContainsFunc(file.Decls, isTest) || !strings.Contains(conftests, stem)) {
			continue
		}
		for _, d := range file.Decls {
			if d.Sort == syntax.Func && fixtureMark(d) != nil {
				all = append(all, d)
			}
		}
	}
	return all
}

func (p *Project) findPython() {
	uses := map[string]int{}
	for _, file := range p.Program.Files {
		syntax.Walk(file.Body, nil, func(node *syntax.Node, _ *syntax.Decl) {
			if node.Kind == syntax.Declare {
				for _, name := range append(node.Decl.Required(), node.Decl.Bases...) {
					uses[name]++
				}
			}
		})
	}
	for _, d := range p.fixtures() {
		if f := browserFixture(d); f != nil && (p.Fixture == nil || uses[f.Name] > uses[p.Fixture.Name]) {
			p.Fixture = f
		}
	}
	for _, file := range p.Program.Files {
		for _, d := range file.Decls {
			// Prefer the class that starts the browser. Its subclasses do more, such as logging in.
			c := p.baseCase(d)
			if c != nil && (p.Case == nil || uses[c.Name] > uses[p.Case.Name] && !slices.Contains(p.Program.Lineage(d), p.Case.Decl) ||
				slices.Contains(p.Program.Lineage(p.Case.Decl), d)) {
				p.Case = c
			}
		}
	}
	p.findPythonTests()
	p.Command = p.pythonCommand()
}

// browserFixture describes a fixture if it is one that starts a browser, and otherwise returns nil.
func browserFixture(d *syntax.Decl) *Fixture {
	body := code(d)
	// A fixture that is given a browser is not the one that starts it.
	if !startsBrowser.MatchString(body) || slices.ContainsFunc(d.Required(), func(arg string) bool { return browserName.MatchString(arg) && arg != "browser" }) {
		return nil
	}
	f := &Fixture{Name: fixtureOption(d, "name", d.Name), Scope: fixtureOption(d, "scope", "function"), File: d.File.Path}
	out, quit := handsOut.FindStringSubmatch(body), quits.FindStringSubmatch(body)
	if out != nil && slices.Contains(d.Required(), out[1]) {
		return nil
	}
	if out != nil && (browserName.MatchString(f.Name) || browserName.MatchString(out[1]) || quit != nil && quit[1] == out[1]) {
		return f
	}
	for _, set := range onClass.FindAllStringSubmatch(body, -1) {
		if browserName.MatchString(set[1]) {
			f.Attribute = set[1]
			return f
		}
	}
	return nil
}

// browserIn finds where some code puts a browser that it starts: on self, cls or context, under a name.
func browserIn(body string) (owner, name string) {
	for _, set := range attribute.FindAllStringSubmatch(body, -1) {
		if browserName.MatchString(set[2]) && startsBrowser.MatchString(set[3]) || strings.Contains(body, "."+set[2]+".quit") {
			return set[1], set[2]
		}
	}
	return "", ""
}

// baseCase describes a TestCase class that starts a browser, or returns nil. A class with tests of its own is no
// use, since a subclass would run them again.
func (p *Project) baseCase(d *syntax.Decl) *Class {
	if d.Sort != syntax.Class || !p.isCase(d) || slices.ContainsFunc(p.Program.Lineage(d), isTest) {
		return nil
	}
	for _, class := range p.Program.Lineage(d) {
		if owner, name := browserIn(code(class)); name != "" {
			found := p.describe(d)
			found.Driver, found.Shared = name, owner == "cls"
			return found
		}
	}
	return nil
}

// findPythonTests works out the framework, and the tests' folders, naming and imports.
func (p *Project) findPythonTests() {
	var tests, steps []*syntax.File
	var frameworks, classes, features []string
	for _, file := range p.Program.Files {
		switch {
		case path.Base(file.Path) == "conftest.py":
		case len(importing([]*syntax.File{file}, "pytest_bdd.scenario")) > 0:
			steps, frameworks = append(steps, file), append(frameworks, BDD)
		case len(importing([]*syntax.File{file}, "behave.")) > 0 && strings.Contains("/"+file.Path, "/steps/"):
			steps, frameworks = append(steps, file), append(frameworks, Behave)
		case slices.ContainsFunc(file.Decls, isTest):
			tests = append(tests, file)
		}
	}
	// If the project has other tests too, take the conventions from its browser tests.
	known := append([]*Class{p.Case}, p.PageObjects...)
	if browsing := slices.DeleteFunc(slices.Clone(tests), func(file *syntax.File) bool { return !browses(file, known) }); len(browsing)+len(steps) > 0 {
		tests = browsing
	}
	for _, file := range tests {
		framework := Pytest
		for _, d := range file.Decls {
			if d.Sort == syntax.Class && isTest(d) {
				if classes = append(classes, pattern(testAffixes, d.Name, p.Language)); p.isCase(d) {
					framework = Unittest
				}
			}
		}
		frameworks = append(frameworks, framework)
	}
	p.Framework, p.TestClass = Commonest(frameworks, Pytest), Commonest(classes, "Test{Name}")
	if len(frameworks) == 0 && p.Case != nil && p.Fixture == nil {
		p.Framework = Unittest
	}
	p.Tests, p.TestFile = placeOf(tests, testAffixes, p.named(testFolders, "tests"), "test_{name}.py")
	p.Steps, p.StepsFile = placeOf(steps, testAffixes, p.named(stepFolders, path.Join(p.Tests, "step_definitions")), "test_{name}_steps.py")
	for _, file := range matching(p.Paths, "*.feature") {
		features = append(features, path.Dir(file))
	}
	p.Features, p.Examples = Commonest(features, p.named([]string{"features"}, "features")), slices.Concat(tests, steps)
	p.TestImports = importStyle(p.Examples, known)
	if p.Framework == Behave {
		p.findContextDriver()
	}
}

// findContextDriver looks in behave's hooks first, and then in the fixtures that they may use.
func (p *Project) findContextDriver() {
	for _, text := range []string{p.texts("environment.py"), p.texts("*.py")} {
		if owner, name := browserIn(source.Skeleton(text)); owner == "context" && p.Driver == nil {
			p.Driver = &Held{Code: "context." + name}
		}
	}
}

func browses(file *syntax.File, classes []*Class) bool {
	return usesBrowser.MatchString(file.Text.String()) || slices.ContainsFunc(file.Imports, func(i syntax.Import) bool {
		return slices.ContainsFunc(classes, func(class *Class) bool { return class != nil && class.Name == i.As })
	})
}

var (
	asModule  = regexp.MustCompile(`(?i)python[\d.]*\)?\}? +-m +pytest`)
	discovery = regexp.MustCompile(`-m +unittest +discover((?: +(?:-[st]|--start-directory|--top-level-directory|-v|-p +\S+|[\w./]+))*)`)
)

// pythonCommand returns the command that the project's README and scripts use. It matters which: `python -m pytest`
// can import modules that `pytest` cannot.
func (p *Project) pythonCommand() []string {
	notes := p.texts("README*", "Makefile", "tox.ini", "*.sh", "justfile")
	switch found := discovery.FindStringSubmatch(notes); {
	case p.Framework == Behave:
		return []string{"behave"}
	case p.Framework != Unittest && asModule.MatchString(notes):
		return []string{"python", "-m", "pytest"}
	case p.Framework != Unittest:
		return []string{"pytest"}
	case found != nil:
		return append([]string{"python", "-m", "unittest", "discover"}, strings.Fields(strings.NewReplacer(`"`, "", "'", "", "`", "").Replace(found[1]))...)
	}
	return []string{"python", "-m", "unittest"}
}

var strictMarkers = regexp.MustCompile(`--strict\b|strict_markers|filterwarnings\s*=[\s\["']*error`)

// AllowsMarker reports whether pytest's settings let a test have this marker.
func (p *Project) AllowsMarker(name string) bool {
	config := p.texts("conftest.py", "pytest.ini", ".pytest.ini", "pytest.toml", "pyproject.toml", "setup.cfg", "tox.ini")
	return !strictMarkers.MatchString(config) || regexp.MustCompile(`(?m)(?:^\s+|["']|markers\s*=\s*)`+regexp.QuoteMeta(name)+`\s*(?::|$)`).MatchString(config)
}
