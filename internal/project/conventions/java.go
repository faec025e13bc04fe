package conventions

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/project/syntax"
)

// findJava works out the framework, the base test and its browser, and the tests' folder and naming.
func (p *Project) findJava() {
	var bases []*syntax.Decl
	var names []string
	for _, file := range p.Program.Files {
		if hasTests(file) {
			p.Examples = append(p.Examples, file)
		}
	}
	if browsing := slices.DeleteFunc(slices.Clone(p.Examples), func(file *syntax.File) bool { return !browses(file, p.PageObjects) }); len(browsing) > 0 {
		p.Examples = browsing
	}
	for _, file := range p.Examples {
		for _, d := range slices.DeleteFunc(slices.Clone(file.Decls), func(d *syntax.Decl) bool { return !isTest(d) }) {
			names = append(names, pattern(testAffixes, d.Name, p.Language))
			// The furthest ancestor that sets a test up starts the browser. Nearer ones do more, such as logging in.
			for _, base := range slices.Backward(p.Program.Lineage(d)[1:]) {
				if setsUp(base) && !slices.ContainsFunc(p.Program.Lineage(base), isTest) {
					bases = append(bases, base)
					break
				}
			}
		}
	}
	p.Framework, p.TestClass = JUnit, Commonest(names, "{Name}Test")
	if len(importing(p.Examples, "org.testng")) > 0 || len(p.Examples) == 0 && strings.Contains(p.Text("pom.xml").String(), "org.testng") {
		p.Framework = TestNG
	}
	p.Tests, _ = placeOf(p.Examples, testAffixes, "src/test/java/tests", "")
	if p.TestFile = p.TestClass + ".java"; !strings.Contains(p.Pages, "/java/") {
		p.Pages = path.Join(p.Tests, "pages")
	}
	p.TestImports, p.Command = Absolute, []string{"mvn", "test"}
	if strings.HasSuffix(p.TestClass, "IT") {
		p.Command[1] = "verify"
	}
	if base := Commonest(bases, nil); base != nil {
		p.Case = p.describe(base)
		p.Driver = p.javaDriver(base)
	}
}

func setsUp(class *syntax.Decl) bool {
	marked := func(d *syntax.Decl) bool {
		return slices.ContainsFunc(d.Marks, func(mark *syntax.Node) bool {
			name := mark.LastName()
			return strings.HasPrefix(name, "Before") || strings.HasSuffix(name, "Extension") || name == "ExtendWith" || name == "Rule"
		})
	}
	return marked(class) || slices.ContainsFunc(class.Members, marked)
}

// javaDriver returns the expression by which a test gets its browser: a member of its base class, or else a static
// member of another class.
func (p *Project) javaDriver(base *syntax.Decl) *Held {
	gives := func(d *syntax.Decl) bool {
		return strings.HasSuffix(d.Type, "Driver") && !d.Is("private") && len(d.Params) == 0 && (d.Sort == syntax.Var || !strings.Contains(d.Source(), "new "))
	}
	call := map[syntax.Sort]string{syntax.Func: "()"}
	for _, class := range p.Program.Lineage(base) {
		if at := slices.IndexFunc(class.Members, gives); at >= 0 {
			return &Held{Code: class.Members[at].Name + call[class.Members[at].Sort]}
		}
	}
	for _, file := range p.Program.Files {
		for _, class := range file.Decls {
			if at := slices.IndexFunc(class.Members, func(d *syntax.Decl) bool { return gives(d) && d.Is("static") }); at >= 0 {
				return &Held{Code: class.Name + "." + class.Members[at].Name + call[class.Members[at].Sort], Decl: class}
			}
		}
	}
	return nil
}

// Package returns the Java package of a folder.
func Package(folder string) string {
	_, inside, _ := strings.Cut(folder+"/", "/java/")
	return strings.ReplaceAll(strings.Trim(inside, "/"), "/", ".")
}

var suiteFile = regexp.MustCompile(`<suiteXmlFile>\s*([^<\s]+)\s*</suiteXmlFile>`)

// SuiteFile returns the path of the TestNG suite that Maven runs, or "".
func (p *Project) SuiteFile() string {
	pom := p.Text("pom.xml").String()
	found := suiteFile.FindStringSubmatch(pom)
	if found == nil {
		return ""
	}
	name := regexp.MustCompile(`\$\{([\w.]+)\}`).ReplaceAllStringFunc(found[1], func(slot string) string {
		_, rest, _ := strings.Cut(pom, "<"+slot[2:len(slot)-1]+">")
		value, _, _ := strings.Cut(rest, "<")
		return strings.TrimSpace(value)
	})
	if name = path.Clean(strings.TrimPrefix(name, "/")); !slices.Contains(p.Paths, name) {
		return ""
	}
	return name
}
