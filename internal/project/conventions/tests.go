package conventions

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	fixtureMark   = regexp.MustCompile(`(?m)^@(?:pytest\.)?(?:yield_)?fixture\b.*`)
	fixtureOption = regexp.MustCompile(`(scope|name)\s*=\s*["'](\w+)["']`)
	startsBrowser = regexp.MustCompile(`\b(?:Chrome|Firefox|Edge|Safari|Remote|WebDriver)\(|(?i:driver\w*(?:\(.*\))?\.\w+\(|\w*(?:driver|browser)\w*\(|\.quit\b)`)
	handsOut      = regexp.MustCompile(`\b(?:yield|return) +([\w.]+)(\(?)`)
	browserName   = regexp.MustCompile(`(?i)^_?(?:\w+_)?(?:(?:web)?driver|browser|selenium|wd|drv)$`)
	quits         = regexp.MustCompile(`(\w+)\.(?:quit|close)\b`)
	onClass       = regexp.MustCompile(`request\.(?:cls|instance)\.(\w+)\s*=[^=]`)
	attribute     = regexp.MustCompile(`\b(self|cls)\.(\w+)\s*(?::[^=\n]*)?=([^=].*)`)
	testAffixes   = regexp.MustCompile(`^(test_|tests_|Test_?|test)?.+?(_steps_test|_steps|_tests?|_spec|TestCase|Tests?|Steps)?$`)
)

func (p *Project) isCase(class *Block) bool {
	return slices.ContainsFunc(p.Lineage(class), func(b *Block) bool {
		return slices.ContainsFunc(b.Args, func(base string) bool { return strings.HasSuffix(base, "TestCase") })
	})
}

func isTest(block *Block) bool {
	return block.Kind == "def" && strings.HasPrefix(block.Name, "test") && !fixtureMark.MatchString(block.Code) || slices.ContainsFunc(block.Members, isTest)
}

// findDriver looks for the fixture and the base test case that start a browser.
func (p *Project) findDriver() {
	uses := map[string]int{}
	for _, module := range p.modules {
		for _, block := range module.Blocks {
			for _, one := range append([]*Block{block}, block.Members...) {
				for _, arg := range one.Required() {
					uses[arg]++
				}
			}
		}
	}
	for _, module := range p.modules {
		for _, block := range module.Blocks {
			if f := p.fixture(block); f != nil && (p.Fixture == nil || uses[f.Name] > uses[p.Fixture.Name]) {
				p.Fixture = f
			}
			if c := p.baseCase(block); c != nil && (p.Case == nil || uses[c.Name] > uses[p.Case.Name]) {
				p.Case = c
			}
		}
	}
}

func (p *Project) fixture(block *Block) *Fixture {
	mark := fixtureMark.FindStringIndex(block.Code)
	// A fixture in a test's own module is not there for other tests.
	if block.Kind != "def" || mark == nil || slices.ContainsFunc(block.Module.Blocks, isTest) || !startsBrowser.MatchString(block.Code) {
		return nil
	}
	f := &Fixture{Name: block.Name, Scope: "function", File: block.Module.Path}
	for _, option := range fixtureOption.FindAllStringSubmatch(block.Source[mark[0]:mark[1]], -1) {
		if option[1] == "scope" {
			f.Scope = option[2]
		} else {
			f.Name = option[2]
		}
	}
	// One that takes a browser builds on the fixture that starts it.
	if slices.ContainsFunc(block.Required(), func(arg string) bool { return browserName.MatchString(arg) && arg != "browser" }) {
		return nil
	}
	out, quit := handsOut.FindStringSubmatch(block.Code), quits.FindStringSubmatch(block.Code)
	if out != nil && (browserName.MatchString(f.Name) || browserName.MatchString(out[1]) || quit != nil && quit[1] == out[1]) {
		return f
	}
	for _, set := range onClass.FindAllStringSubmatch(block.Code, -1) {
		if browserName.MatchString(set[1]) {
			f.Attribute = set[1]
			return f
		}
	}
	return nil
}

// baseCase accepts no class that has tests, since a subclass would run them again.
func (p *Project) baseCase(block *Block) *Class {
	if block.Kind != "class" || !p.isCase(block) || slices.ContainsFunc(p.Lineage(block), isTest) {
		return nil
	}
	for _, class := range p.Lineage(block) {
		for _, set := range attribute.FindAllStringSubmatch(class.Code, -1) {
			if browserName.MatchString(set[2]) && startsBrowser.MatchString(set[3]) || strings.Contains(class.Code, "."+set[2]+".quit") {
				found := p.describe(block)
				found.Module, found.Driver, found.Shared = p.importedFrom(found), set[2], set[1] == "cls"
				return found
			}
		}
	}
	return nil
}

// findTests settles the framework, and the tests' folders, naming and imports.
func (p *Project) findTests(folders, features []string) {
	var tests, steps []*Module
	var frameworks, classes []string
	for _, module := range p.modules {
		if path.Base(module.Path) == "conftest.py" {
			continue
		}
		if slices.ContainsFunc(module.Imports, func(i Import) bool { return i.From == "pytest_bdd" && strings.HasPrefix(i.Name, "scenario") }) {
			steps, frameworks = append(steps, module), append(frameworks, BDD)
		} else if slices.ContainsFunc(module.Blocks, isTest) {
			tests = append(tests, module)
		}
	}
	// The browser tests are the ones to follow, where there are others too.
	known := append([]*Class{p.Case}, p.PageObjects...)
	if browsing := slices.DeleteFunc(slices.Clone(tests), func(m *Module) bool { return !browses(m, known) }); len(browsing)+len(steps) > 0 {
		tests = browsing
	}
	for _, module := range tests {
		framework := Pytest
		for _, block := range module.Blocks {
			if block.Kind == "class" && isTest(block) {
				if classes = append(classes, pattern(testAffixes, block.Name)); p.isCase(block) {
					framework = Unittest
				}
			}
		}
		frameworks = append(frameworks, framework)
	}
	p.Framework, p.TestClass = commonest(frameworks, Pytest), commonest(classes, "Test{Name}")
	if len(frameworks) == 0 && p.Case != nil && p.Fixture == nil {
		p.Framework = Unittest
	}
	p.Tests, p.TestFile = placeOf(tests, named(folders, testFolders, "tests"), "test_{name}.py")
	p.Steps, p.StepsFile = placeOf(steps, named(folders, stepFolders, path.Join(p.Tests, "step_definitions")), "test_{name}_steps.py")
	p.Features = commonest(features, named(folders, []string{"features"}, "features"))
	p.TestImports = importStyle(append(tests, steps...), known)
}

func browses(module *Module, classes []*Class) bool {
	return usesBrowser.MatchString(module.Text.String()) || slices.ContainsFunc(module.Imports, func(i Import) bool {
		return slices.ContainsFunc(classes, func(class *Class) bool { return class != nil && class.Name == i.Name })
	})
}

func placeOf(modules []*Module, usualFolder, usualFile string) (folder, file string) {
	var folders, files []string
	for _, module := range modules {
		folders, files = append(folders, path.Dir(module.Path)), append(files, pattern(testAffixes, stem(module.Path))+".py")
	}
	return commonest(folders, usualFolder), commonest(files, usualFile)
}

var strictMarkers = regexp.MustCompile(`--strict\b|strict_markers|filterwarnings\s*=[\s\["']*error`)

// AllowsMarker reports whether pytest's settings let a test have this marker.
func (p *Project) AllowsMarker(name string) bool {
	return !strictMarkers.MatchString(p.config) || regexp.MustCompile(`(?m)(?:^\s+|["']|markers\s*=\s*)`+regexp.QuoteMeta(name)+`\s*(?::|$)`).MatchString(p.config)
}
