package adopt

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/python"
	"github.com/darn/darn/internal/export/vocabulary"
	"github.com/darn/darn/internal/project/conventions"
	"github.com/darn/darn/internal/project/syntax"
)

type pythonDialect struct{ *adoption }

func (pythonDialect) spell(name string) string { return name }

// module returns the name by which a file imports another. It is relative or absolute, as in the project's other tests
// or page objects.
func (p pythonDialect) module(into *file, to string) string {
	style := p.project.PageImports
	if into.isTests {
		style = p.project.TestImports
	}
	if style == conventions.Relative {
		return conventions.RelativePath(into.path, to)
	}
	return p.project.ImportPath(to)
}

func (p pythonDialect) importOf(into *file, d *syntax.Decl) syntax.Import {
	from := p.module(into, d.File.Path)
	for _, class := range append([]*conventions.Class{p.project.Base, p.project.Case}, p.project.PageObjects...) {
		if class != nil && class.Decl == d && from[0] != '.' && (into.isTests || class == p.project.Base) {
			from = class.Module
		}
	}
	return syntax.Import{From: from, Name: d.Name}
}

// pythonModules has the vendored module of each name that is not in exact.py.
var pythonModules = map[string]string{
	"secret": "settings", "unique": "data", "date_of": "data", "Locator": "locators", "Named": "locators", "Frame": "locators", "Shadow": "locators",
	"ElementView": "views", "browser_for": "driver_factory", "Profile": "profile", "hand_over": "handover", "start_from": "handover",
}

func (p pythonDialect) support(into *file, name string) string {
	return p.need(into, syntax.Import{From: p.module(into, p.Support+".py") + "." + cmp.Or(pythonModules[name], "exact"), Name: name})
}

// importLines writes the standard library's imports, other packages', and the project's.
func (pythonDialect) importLines(_ *file, imports []syntax.Import) (lines []string) {
	names := map[string][]string{}
	for _, one := range imports {
		text := one.Name
		if one.As != text {
			text += " as " + one.As
		}
		if head := "from " + one.From + " import "; one.From == "" {
			names["import "+text] = nil
		} else {
			names[head] = append(names[head], text)
		}
	}
	var groups [3][]string
	for _, head := range slices.Sorted(maps.Keys(names)) {
		group := 2
		switch top, _, _ := strings.Cut(strings.Fields(head)[1], "."); top {
		case "unittest", "collections", "pathlib", "os":
			group = 0
		case "pytest", "pytest_bdd", "selenium", "behave":
			group = 1
		}
		groups[group] = append(groups[group], head+strings.Join(slices.Sorted(slices.Values(names[head])), ", "))
	}
	for _, group := range groups {
		slices.SortStableFunc(group, func(a, b string) int { return int(b[0]) - int(a[0]) })
		if len(lines) > 0 && len(group) > 0 {
			lines = append(lines, "")
		}
		lines = append(lines, group...)
	}
	return lines
}

// hint returns a type annotation if the project's page objects have them.
func (p pythonDialect) hint(text string) string {
	typed := slices.ContainsFunc(p.project.PageObjects, func(class *conventions.Class) bool {
		return slices.ContainsFunc(class.Decl.Members, func(d *syntax.Decl) bool { return d.Sort == syntax.Func && d.Type != "" })
	})
	return map[bool]string{true: text}[typed]
}

var spaces = regexp.MustCompile(`(?m)^(?:    )+`)

// laidOut wraps long lines, allowing for the levels by which the code will be indented. The result is indented with
// tabs.
func laidOut(levels int, lines ...[]string) string {
	code := python.Format(indented(joinLines(lines...), strings.Repeat("    ", levels), "    "))
	return spaces.ReplaceAllStringFunc(code, func(margin string) string { return strings.Repeat("\t", len(margin)/4-levels) })
}

func docstring(text string) string {
	text = strings.NewReplacer(`\`, `\\`, `"""`, `\"\"\"`).Replace(strings.Join(strings.Fields(text), " "))
	if !strings.ContainsAny(text[max(len(text)-1, 0):], ".?!") {
		text += "."
	}
	return `"""` + text + `"""`
}

func (p pythonDialect) newPage(into *file, class string, base *syntax.Decl) string {
	doc := "\t" + docstring("The "+model.Words(baseName(class))+" page") + "\n"
	if base != nil {
		return "\n\nclass " + class + "(" + p.refer(into, base) + "):\n" + doc
	}
	head := "\n\nclass " + class + ":\n" + doc + "\n\tdef __init__(self, driver)" + p.hint(" -> None") + ":\n"
	return head + "\t\tself.driver = driver\n"
}

func (p pythonDialect) declare(pc *pageClass, at spot, name string, element *model.Element) declaration {
	into := p.fileOf(pc, at)
	if at.rich {
		return declaration{Code: laidOut(1, []string{name + " = " + p.rich(into, element)}), Use: "self." + name, Key: pc.class.Name + "." + name}
	}
	by, value := nativeLocator(element)
	by = map[string]string{"id": "ID", "css": "CSS_SELECTOR", "xpath": "XPATH"}[by]
	code := name + " = (" + p.by(into) + "." + by + ", " + p.quote(value) + ")"
	made := declaration{Code: laidOut(1, []string{code}), Use: "self." + name, Key: pc.class.Name + " " + value}
	switch {
	case at.holder != nil:
		made.Use = at.holder.code + "." + name
	case at.sample.Assigned != nil && pc.class.Member("__init__") != nil:
		made.Code, made.Assignment = "", laidOut(2, []string{"self." + code})
	}
	return made
}

func (p pythonDialect) by(into *file) string {
	return p.need(into, syntax.Import{From: "selenium.webdriver.common.by", Name: "By"})
}

func (p pythonDialect) rich(into *file, element *model.Element) string {
	if element.Named != nil {
		return p.named(into, element.Named)
	}
	args := []string{p.by(into) + "." + map[string]string{"css": "CSS_SELECTOR", "xpath": "XPATH"}[element.By], p.quote(element.Value)}
	if element.Text != "" {
		args = append(args, "text="+p.quote(element.Text))
	}
	hops := ""
	for _, hop := range element.Via {
		hops += callOf(p.support(into, map[bool]string{true: "Frame", false: "Shadow"}[hop.Into == "frame"]), p.quote(hop.CSS), strconv.Itoa(hop.Index)) + ", "
	}
	if hops != "" {
		args = append(args, "via=("+strings.TrimSuffix(hops, " ")+")")
	}
	return callOf(p.support(into, "Locator"), args...)
}

func (p pythonDialect) named(into *file, named *model.Named) string {
	var args []string
	if named.Name != "" {
		args = append(args, p.quote(named.Name))
	}
	if named.Unquoted {
		args = append(args, "quoted=False")
	}
	for _, word := range named.Words() {
		args = append(args, word.Field+"="+p.quote(word.Text))
	}
	if named.Ordinal != 0 {
		args = append(args, "ordinal="+strconv.Itoa(named.Ordinal))
	}
	if named.Anchor != nil {
		args = append(args, "relation="+p.quote(string(named.Relation)), "anchor="+p.named(into, named.Anchor))
	}
	return callOf(p.support(into, "Named"), args...)
}

func (p pythonDialect) accessor(pc *pageClass, name string, element *model.Element, locator string) string {
	into, params, lines, result := p.open(pc.class.File), []string{"self"}, []string{"@property"}, ""
	for _, param := range element.Params {
		params, lines = append(params, param+p.hint(": str")), nil
	}
	if p.hint("any") != "" {
		result = " -> " + p.support(into, "ElementView")
	}
	return laidOut(1, lines, []string{
		callOf("def "+name, params...) + result + ":",
		"\treturn " + callOf(p.support(into, "exact")+"(self).element", p.bound(locator, element, element.Params)),
	})
}

func (p pythonDialect) method(pc *pageClass, name string, page *model.Page, method *model.Method, locators map[string]string) string {
	w, params := p.newWriter(p, p.open(pc.class.File), nil, ""), []string{"self"}
	for _, param := range method.Params {
		params = append(params, param.Name+p.hint(map[bool]string{false: ": str", true: ": bool"}[param.Flag]))
	}
	lines := []string{callOf("def "+name, params...) + p.hint(" -> None") + ":"}
	locator := func(element *model.Element, args []string) string {
		return p.bound(locators[element.Name], element, args)
	}
	w.operations(page, method, locator, func(name string, op model.Op, args []string) {
		switch {
		case name == "append":
			name, args = "type", append(args, "clear_first=False")
		case name == "select_option":
			name, args = "select_by_text", append(args, "exact=True")
		case name == "choose" && len(op.Value) > 0:
			args[len(args)-1] = "search=" + args[len(args)-1]
		case name == "upload":
			args[1] = "*" + args[1] + ".splitlines()"
		}
		lines = append(lines, "\t"+callOf(p.support(w.file, "exact")+"(self)."+name, args...))
	})
	return laidOut(1, lines)
}

func (pythonDialect) reading(w *writer, s model.Statement) string { return w.chain(w.whole(), s) }

func (pythonDialect) judge(w *writer, s model.Statement) (string, []string) {
	name, _ := vocabulary.Predicate(s)
	return name, w.expected(s)
}

func (pythonDialect) asserted(w *writer, call string) string { return fmt.Sprintf(w.assertion, call) }

func (pythonDialect) timed(w *writer, s model.Statement, write func(model.Statement) []string) []string {
	w.within, s.TimeoutMS = vocabulary.Seconds(s.TimeoutMS), 0
	defer func() { w.within = "" }()
	return write(s)
}

func (pythonDialect) branch(condition string, negated bool, then, otherwise []string) []string {
	lines := append([]string{"if " + map[bool]string{true: "not "}[negated] + condition + ":"}, nested(then)...)
	if len(otherwise) > 0 {
		lines = slices.Concat(lines, []string{"else:"}, nested(otherwise))
	}
	return lines
}

func (pythonDialect) repeated(_ *writer, until string, body []string) []string {
	return append([]string{"for _ in page.until(" + until + "):"}, nested(body)...)
}

// write saves a whole module.
func (p pythonDialect) write(f *file, title string, lines []string) {
	head := joinLines([]string{docstring(title), ""}, p.importLines(f, f.wanted))
	p.Files[f.path] = []byte(head + indented(laidOut(0, lines), "", p.indent))
}

// testFile is how one file of pytest or unittest tests is laid out.
type testFile struct {
	pythonDialect
	file    *file
	feature *model.Feature
	// class is the lines that start the tests' class. It is nil if they are plain functions.
	class []string
	// driver is the expression for the project's browser, or "" if it has none. fixture names the parameter that gives
	// it, if one does.
	driver, fixture string
	// params has the parameters of each test that has been written.
	params map[string][]string
}

func (p pythonDialect) writeTests(feature *model.Feature) {
	if feature.Target == python.BDD {
		p.writeGherkin(feature)
		return
	}
	p.place(feature, p.project.Tests, p.project.TestFile)
	t := &testFile{pythonDialect: p, file: &file{path: feature.File, isTests: true}, feature: feature, params: map[string][]string{}}
	t.arrange()
	lines := t.class
	for i, test := range feature.Tests {
		if t.class == nil {
			lines = slices.Concat(lines, []string{"", ""}, t.test(test))
		} else {
			lines = slices.Concat(lines, make([]string, min(i, 1)), nested(t.test(test)))
		}
	}
	p.write(t.file, feature.Title, lines)
}

// arrange decides where the tests get their browser, and whether they are in a class.
func (t *testFile) arrange() {
	project, head := t.project, "class "+conventions.Fill(t.project.TestClass, t.feature.Name)
	switch fixture := project.Fixture; {
	case t.feature.Target == python.Unittest && project.Case != nil:
		t.driver, t.class = "self."+project.Case.Driver, []string{"", "", head + "(" + t.refer(t.file, project.Case.Decl) + "):"}
	case t.feature.Target == python.Unittest:
		t.class = []string{"", "", head + "(" + t.need(t.file, syntax.Import{Name: "unittest"}) + ".TestCase):"}
	case fixture != nil && fixture.Attribute != "":
		t.driver, t.class = "self."+fixture.Attribute, []string{"", "", callOf("@"+t.pytest(t.file)+".mark.usefixtures", t.quote(fixture.Name)), head + ":"}
	case fixture != nil:
		t.driver, t.fixture = fixture.Name, fixture.Name
		fallthrough
	default:
		isFunction := func(d *syntax.Decl) bool { return d.Sort == syntax.Func && strings.HasPrefix(d.Name, "test") }
		if len(project.Examples) > 0 && !slices.ContainsFunc(project.Examples, func(f *syntax.File) bool { return slices.ContainsFunc(f.Decls, isFunction) }) &&
			project.Framework == conventions.Pytest {
			t.class = []string{"", "", head + ":"}
		}
	}
}

func (p pythonDialect) pytest(into *file) string { return p.need(into, syntax.Import{Name: "pytest"}) }

// ownMarks already mean something to pytest or to Python, so a tag may not be one.
var ownMarks = strings.Fields("skip skipif xfail parametrize usefixtures filterwarnings tryfirst trylast")

func (p pythonDialect) markers(test *model.Test) (names []string) {
	for _, tag := range test.Tags {
		if slices.Contains(ownMarks, tag) || python.Language().ReservedLocal(tag) {
			tag += "_tag"
		}
		if p.project.AllowsMarker(tag) {
			names = append(names, tag)
		}
	}
	return names
}

func (t *testFile) test(test *model.Test) (lines []string) {
	isCase := t.feature.Target == python.Unittest
	w := t.newWriter(t.pythonDialect, t.file, t.feature, cmp.Or(t.driver, "driver"))
	if t.fixture != "" {
		w.fixtures = []string{t.fixture}
	}
	switch {
	case isCase && test.Skip != "":
		lines = []string{callOf("@"+t.need(t.file, syntax.Import{Name: "unittest"})+".skip", t.quote(test.Skip))}
		fallthrough
	case isCase:
		w.assertion = "self.assertTrue(%s)"
	default:
		for _, name := range t.markers(test) {
			lines = append(lines, "@"+t.pytest(t.file)+".mark."+name)
		}
		if test.Skip != "" {
			lines = append(lines, callOf("@"+t.pytest(t.file)+".mark.skip", "reason="+t.quote(test.Skip)))
		}
	}
	var body []string
	if len(test.Steps) > 0 {
		body = t.body(w, test)
	}
	params := w.fixtures
	if t.params[test.Name] = params; t.class != nil {
		params = append([]string{"self"}, params...)
	}
	return slices.Concat(lines, []string{callOf("def test_"+test.Name, params...) + t.hint(" -> None") + ":"}, nested(append([]string{docstring(test.Title)}, body...)))
}

func (t *testFile) body(w *writer, test *model.Test) (lines []string) {
	prefix := map[bool]string{true: "self.test_", false: "test_"}[t.class != nil]
	if t.driver == "" {
		// Each test starts a browser of its own, so it repeats the steps of the one that it starts from.
		test = t.feature.Flattened(test)
	}
	if test.StartFrom != "" {
		for _, name := range t.params[test.StartFrom] {
			w.holds(&conventions.Held{Fixture: name})
		}
		call := callOf(t.support(t.file, "start_from"), w.driver, prefix+test.StartFrom, "call=lambda: "+callOf(prefix+test.StartFrom, t.params[test.StartFrom]...))
		lines = []string{map[bool]string{true: "inherited = "}[len(test.Inherits) > 0] + call}
	}
	for _, name := range test.Inherits {
		lines = append(lines, name+" = inherited["+t.quote(name)+"]")
	}
	lines = append(lines, w.statements(test.Data)...)
	if len(test.Cleanup) > 0 {
		lines = slices.Concat(lines, make([]string, min(len(lines), 1)), t.cleanUp(w, test), []string{""})
	}
	if lines = append(lines, w.statements(withoutFinish(test.Steps))...); test.HandsOver {
		args := []string{w.driver, prefix + test.Name}
		for _, name := range test.Exports {
			args = append(args, name+"="+name)
		}
		lines = append(lines, "", callOf(t.support(t.file, "hand_over"), args...))
	}
	head := callOf(t.support(t.file, "scenario"), w.driver, w.url())
	if t.driver == "" {
		head = t.ownBrowser(t.file) + " as driver, " + head
	}
	if slices.ContainsFunc(lines, usesPage.MatchString) {
		head += " as page"
	}
	return append([]string{"with " + head + ":"}, nested(lines)...)
}

var usesPage = regexp.MustCompile(`(?:^|[^\pL\pN_.])page\.`)

func (p pythonDialect) ownBrowser(into *file) string {
	return p.support(into, "browser_for") + "(" + p.support(into, "Profile") + "())"
}

// cleanUp writes the function that a test registers, which makes its own page objects.
func (p pythonDialect) cleanUp(w *writer, test *model.Test) []string {
	made := w.made
	w.made = nil
	defer func() { w.made = made }()
	return append([]string{"@page.afterwards", "def clean_up()" + p.hint(" -> None") + ":"}, nested(w.statements(test.Cleanup))...)
}

var (
	supportImport = regexp.MustCompile(`(?m)^( *)from (?:support|pages)\b\.?`)
	projectRoot   = regexp.MustCompile(`\.parent\.parent\b`)
)

// writeSupport vendors the runtime with relative imports, so that the package works in any folder.
func (p pythonDialect) writeSupport() {
	// Add a dummy feature so that the optional handover code is offered. vendor keeps only what the tests import.
	suite := *p.suite
	suite.Features = append(slices.Clone(suite.Features), &model.Feature{Target: python.Unittest, Tests: []*model.Test{{HandsOver: true}}})
	runtime, err := python.Support(&suite)
	if err != nil {
		p.fail("%w", err)
	}
	offered := map[string]string{"exact.py": runtimeFile("exact.py"), "base_page.py": string(runtime["pages/base_page.py"])}
	for name, data := range runtime {
		if rest, ok := strings.CutPrefix(name, "support/"); ok {
			offered[rest] = string(data)
		}
	}
	offered["__init__.py"] = docstring("darn's engine and what drives it. darn writes this folder, so do not edit it") + "\n"
	offered["settings.py"] = projectRoot.ReplaceAllString(offered["settings.py"], fmt.Sprintf(".parents[%d]", strings.Count(p.Support, "/")+1))
	for name, code := range offered {
		if path.Ext(name) == ".py" {
			offered[name] = supportImport.ReplaceAllString(code, "${1}from .")
		}
	}
	p.vendor(offered, func(code, name string) bool {
		stem := strings.TrimSuffix(name, ".py")
		return stem == "__init__" || regexp.MustCompile(`(?:from \.|`+path.Base(p.Support)+`\.)`+stem+` import|from \. import (?:\w+, )*`+stem+`\b`).MatchString(code)
	})
}
