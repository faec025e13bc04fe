package adopt

import (
	"cmp"
	"fmt"
	"html"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/export/braces"
	"github.com/darn/darn/internal/export/java"
	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/vocabulary"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/project/conventions"
	"github.com/darn/darn/internal/project/syntax"
)

type javaDialect struct{ *adoption }

func (javaDialect) spell(name string) string { return model.Camel(name) }

func (javaDialect) importOf(into *file, d *syntax.Decl) syntax.Import {
	if d.File.Package == conventions.Package(path.Dir(into.path)) {
		return syntax.Import{}
	}
	return syntax.Import{From: d.File.Package, Name: d.Name}
}

// javaOwners has the vendored class of each static method.
var javaOwners = map[string]string{
	"exact": "Exact", "scenario": "Exact", "secret": "Settings", "unique": "Data", "dateOf": "Data",
	"named": "Named", "css": "Selector", "xpath": "Selector", "frame": "Selector", "shadow": "Selector",
}

func (j javaDialect) support(into *file, name string) string {
	pkg := conventions.Package(j.Support)
	if owner := javaOwners[name]; owner != "" {
		return j.need(into, syntax.Import{From: pkg + "." + owner, Name: name, Static: true})
	}
	return j.need(into, syntax.Import{From: pkg, Name: name})
}

func (javaDialect) importLines(_ *file, imports []syntax.Import) []string {
	var groups [2][]string
	for _, one := range imports {
		if one.Static {
			groups[0] = append(groups[0], "import static "+one.From+"."+one.Name+";")
		} else {
			groups[1] = append(groups[1], "import "+one.From+"."+one.Name+";")
		}
	}
	slices.Sort(groups[0])
	slices.Sort(groups[1])
	return slices.Concat(groups[0], make([]string, min(len(groups[0]), len(groups[1]), 1)), groups[1])
}

func (j javaDialect) selenium(into *file, name string) string {
	return j.need(into, syntax.Import{From: "org.openqa.selenium" + map[bool]string{true: ".support"}[name == "FindBy"], Name: name})
}

// canConstruct reports whether code in a file is allowed to call a class's constructor.
func (a *adoption) canConstruct(into *file, class *syntax.Decl) bool {
	takes, beside := len(a.project.Program.Constructor(class)), path.Dir(into.path) == path.Dir(class.File.Path)
	return !slices.ContainsFunc(class.Members, func(d *syntax.Decl) bool {
		return d.IsConstructor() && len(d.Params) == takes && !d.Is("public") && (d.Is("private") || !beside)
	})
}

func packageLine(file string) []string {
	if pkg := conventions.Package(path.Dir(file)); pkg != "" {
		return []string{"package " + pkg + ";"}
	}
	return nil
}

func block(head string, body []string, tail string) []string {
	return slices.Concat([]string{head + " {"}, nested(body), []string{"}" + tail})
}

func (j javaDialect) newPage(into *file, class string, base *syntax.Decl) string {
	head := "public class " + class
	var body, params, args []string
	if base == nil {
		body = append([]string{"private final " + j.selenium(into, "WebDriver") + " driver;", ""}, block("public "+class+"(WebDriver driver)", append([]string{"this.driver = driver;"}, j.initElementsCall(into, base)...), "")...)
	} else {
		if head += " extends " + j.refer(into, base); strings.Contains(base.Source(), "class "+base.Name+"<") {
			head += "<" + class + ">"
		}
		for _, param := range j.project.Program.Constructor(base) {
			if param.Type == "WebDriver" {
				j.selenium(into, param.Type)
			}
			params, args = append(params, param.Type+" "+param.Name), append(args, param.Name)
		}
	}
	if len(params) > 0 {
		body = block(callOf("public "+class, params...), append([]string{callOf("super", args...) + ";"}, j.initElementsCall(into, base)...), "")
	}
	return joinLines(packageLine(into.path), []string{""}, block(head, body, ""))
}

// initElementsCall returns the call of PageFactory.initElements for a new constructor, if the project's page objects
// each make one and the base class does not.
func (j javaDialect) initElementsCall(into *file, base *syntax.Decl) []string {
	const call = "initElements(driver, this)"
	if base != nil && strings.Contains(base.Source(), "initElements") || base != nil && !strings.Contains(base.Source(), "(WebDriver driver") ||
		!slices.ContainsFunc(j.project.PageObjects, func(class *conventions.Class) bool { return strings.Contains(class.Decl.Source(), call) }) {
		return nil
	}
	return []string{j.need(into, syntax.Import{From: "org.openqa.selenium.support", Name: "PageFactory"}) + "." + call + ";"}
}

func (j javaDialect) declare(pc *pageClass, at spot, name string, element *model.Element) declaration {
	into, modifiers := j.fileOf(pc, at), "private static final"
	if at.rich {
		kind, value := j.rich(into, pc.class.Name+"."+name, element)
		return declaration{Code: modifiers + " " + j.support(into, kind) + " " + name + " = " + value + ";\n", Use: name, Key: pc.class.Name + "." + name}
	}
	by, value := nativeLocator(element)
	made, sample := declaration{Use: name, Key: pc.class.Name + " " + value}, at.sample.Decl
	if at.holder != nil {
		made.Use = at.holder.code + "." + name
	}
	fills := slices.ContainsFunc(j.project.Program.Lineage(pc.class), func(class *syntax.Decl) bool { return strings.Contains(class.Source(), "initElements") })
	switch {
	case sample != nil && sample.Mark("FindBy") != nil && fills && at.holder == nil:
		made.Code = "@" + j.selenium(into, "FindBy") + "(" + by + " = " + j.quote(value) + ")\n" +
			strings.TrimSpace(strings.Join(sample.Modifiers, " ")+" "+j.selenium(into, "WebElement")) + " " + name + ";\n"
		return made
	case sample != nil && sample.Type == "By":
		modifiers = strings.Join(sample.Modifiers, " ")
	}
	made.Code = strings.TrimSpace(modifiers+" "+j.selenium(into, "By")) + " " + name + " = By." + strings.Replace(by, "css", "cssSelector", 1) + "(" + j.quote(value) + ");\n"
	return made
}

func (j javaDialect) rich(into *file, key string, element *model.Element) (kind, code string) {
	if element.Named != nil {
		return "Named", j.named(into, element.Named)
	}
	code = callOf(j.support(into, element.By), j.quote(element.Value))
	if element.Text != "" {
		code += callOf(".withText", j.quote(element.Text))
	}
	var hops []string
	for _, hop := range element.Via {
		hops = append(hops, callOf(j.support(into, strings.TrimPrefix(hop.Into, "closed-")), j.quote(hop.CSS), strconv.Itoa(hop.Index)))
	}
	if len(hops) > 0 {
		code += callOf(".via", hops...)
	}
	if element.Identity != nil {
		code += callOf(".recorded", j.quote(key))
	}
	return "Selector", code
}

func (j javaDialect) named(into *file, named *model.Named) string {
	code := callOf(j.support(into, "named"), j.quote(named.Name))
	for _, word := range named.Words() {
		code += callOf("."+word.Field, j.quote(word.Text))
	}
	if named.Ordinal != 0 {
		code += fmt.Sprintf(".ordinal(%d)", named.Ordinal)
	}
	if named.Unquoted {
		code += ".unquoted()"
	}
	if named.Anchor != nil {
		code += callOf(".scope", j.quote(string(named.Relation)), j.named(into, named.Anchor))
	}
	return code
}

// withFingerprint starts the call that gives a By or a WebElement its fingerprint.
const withFingerprint = "exact(this).at("

// withoutFingerprint removes the withFingerprint call from around a locator.
func withoutFingerprint(code string) string {
	if inner, found := strings.CutPrefix(code, withFingerprint); found {
		return strings.TrimSuffix(inner, ")")
	}
	return code
}

// takeAnyLocator are the actions that take a By or a WebElement as it is.
var takeAnyLocator = []string{"click", "type", "set_checked", "select_option"}

// located writes a locator as an argument for the runtime. A By or a WebElement is wrapped in withFingerprint.
func (j javaDialect) located(pc *pageClass, code string, element *model.Element, args, params []string) string {
	if j.ledger.isRich(pc, code) {
		return j.bound(code, element, args)
	}
	if slices.Contains(params, code) {
		code = "this." + code
	}
	return withFingerprint + code + ")"
}

// member writes a method whose body acts on the page.
func (j javaDialect) member(pc *pageClass, head string, params, body []string) string {
	j.support(j.open(pc.class.File), "exact")
	return joinLines(block(callOf("public "+head, params...), body, ""))
}

func (j javaDialect) accessor(pc *pageClass, name string, element *model.Element, locator string) string {
	var params, args []string
	for _, param := range element.Params {
		params, args = append(params, "String "+j.spell(param)), append(args, j.spell(param))
	}
	body := "return exact(this).element(" + withoutFingerprint(j.located(pc, locator, element, args, args)) + ");"
	return j.member(pc, j.support(j.open(pc.class.File), "ElementView")+" "+name, params, []string{body})
}

func (j javaDialect) method(pc *pageClass, name string, page *model.Page, method *model.Method, locators map[string]string) string {
	var params, names, body []string
	for _, param := range method.Params {
		names = append(names, j.spell(param.Name))
		params = append(params, map[bool]string{false: "String ", true: "boolean "}[param.Flag]+j.spell(param.Name))
	}
	locator := func(element *model.Element, args []string) string {
		return j.located(pc, locators[element.Name], element, args, names)
	}
	j.newWriter(j, j.open(pc.class.File), nil, "").operations(page, method, locator, func(name string, _ model.Op, args []string) {
		if slices.Contains(takeAnyLocator, name) {
			args[0] = withoutFingerprint(args[0])
		}
		body = append(body, callOf("exact(this)."+j.spell(name), args...)+";")
	})
	return j.member(pc, "void "+name, params, body)
}

func (javaDialect) reading(w *writer, s model.Statement) string {
	if slices.Contains([]plan.Subject{plan.OfText, plan.OfTitle, plan.OfURL}, s.Check.Of) {
		return w.chain(w.whole(), s)
	}
	return w.chain(w.asked(), s)
}

func (j javaDialect) judge(w *writer, s model.Statement) (string, []string) {
	if state, _ := s.Value.Constant(); s.Check.Of == plan.OfState {
		return map[bool]string{false: "shouldBe", true: "shouldNotBe"}[s.Check.Not], []string{j.support(w.file, "State") + "." + strings.ToUpper(state)}
	}
	name, _ := vocabulary.Predicate(s)
	if at := slices.IndexFunc(vocabulary.Judges(), func(judge vocabulary.Judge) bool { return judge.Name == name }); at >= 0 {
		return braces.Checks(java.Target).Judges[at].Name, w.expected(s)
	}
	return map[bool]string{false: "shouldShow", true: "shouldNotShow"}[s.Check.Not], w.expected(s)
}

func (javaDialect) asserted(_ *writer, call string) string { return call }

func (javaDialect) timed(w *writer, s model.Statement, write func(model.Statement) []string) []string {
	seconds := vocabulary.Seconds(s.TimeoutMS)
	if s.TimeoutMS = 0; s.Page != "" {
		return block("page.within("+seconds+", () ->", write(s), ");")
	}
	w.within = seconds
	defer func() { w.within = "" }()
	return write(s)
}

func (javaDialect) branch(condition string, negated bool, then, otherwise []string) []string {
	lines := block("if ("+map[bool]string{true: "!"}[negated]+condition+")", then, "")
	if len(otherwise) > 0 {
		lines = append(lines[:len(lines)-1], block("} else", otherwise, "")...)
	}
	return lines
}

func (javaDialect) repeated(w *writer, until string, body []string) []string {
	return block(w.asked()+".repeatUntil("+until+", () ->", body, ");")
}

func (j javaDialect) writeTests(feature *model.Feature) {
	j.place(feature, j.project.Tests, j.project.TestFile)
	f, class := &file{path: feature.File}, strings.TrimSuffix(path.Base(feature.File), ".java")
	var fields, body []string
	for _, test := range feature.Tests {
		// A lambda cannot assign to a local variable, so such variables become fields.
		flat := feature.Flattened(test)
		fields = append(fields, braces.Hoisted(flat)...)
		for _, s := range flat.Steps {
			if s.Variable != "" && s.TimeoutMS > 0 {
				fields = append(fields, s.Variable)
			}
		}
	}
	fields = slices.Compact(slices.Sorted(slices.Values(fields)))
	for _, name := range fields {
		body = append(body, "private String "+j.spell(name)+";")
	}
	for _, test := range feature.Tests {
		body = slices.Concat(body, []string{""}, j.test(f, feature, feature.Flattened(test), fields))
	}
	head := "class " + class
	if j.project.Driver != nil {
		head += " extends " + j.refer(f, j.project.Case.Decl)
	}
	lines := block(j.visibility()+head, body, "")
	j.Files[f.path] = []byte(indented(joinLines(packageLine(f.path), []string{""}, j.importLines(f, f.wanted), []string{""}, lines), "", j.indent))
	j.addToSuiteFile(conventions.Package(j.project.Tests) + "." + class)
}

// junit4 reports whether the project's tests are those of JUnit 4.
func (j javaDialect) junit4() bool {
	return slices.ContainsFunc(j.project.Examples, func(f *syntax.File) bool {
		return slices.ContainsFunc(f.Imports, func(one syntax.Import) bool { return one.From == "org.junit" })
	})
}

func (j javaDialect) visibility() string {
	return map[bool]string{true: "public "}[j.project.Framework == conventions.TestNG || j.junit4()]
}

func (j javaDialect) annotations(f *file, test *model.Test) (lines []string) {
	from := "org.junit.jupiter.api"
	add := func(name string, args ...string) {
		lines = append(lines, strings.TrimSuffix(callOf("@"+j.need(f, syntax.Import{From: from, Name: name}), args...), "()"))
	}
	switch {
	case j.project.Framework == conventions.TestNG:
		from = "org.testng.annotations"
		options := []string{"description = " + j.quote(test.Title)}
		if len(test.Tags) > 0 {
			options = append(options, `groups = {"`+strings.Join(test.Tags, `", "`)+`"}`)
		}
		if test.Skip != "" {
			options = append(options, "enabled = false")
		}
		add("Test", options...)
		return lines
	case j.junit4():
		from = "org.junit"
		add("Test")
	default:
		add("Test")
		add("DisplayName", j.quote(test.Title))
		for _, tag := range test.Tags {
			add("Tag", j.quote(tag))
		}
	}
	if test.Skip != "" {
		add(map[bool]string{true: "Ignore", false: "Disabled"}[j.junit4()], j.quote(test.Skip))
	}
	return lines
}

func (j javaDialect) test(f *file, feature *model.Feature, test *model.Test, fields []string) []string {
	w := j.newWriter(j, f, feature, "page.driver()")
	args := []string{w.url(), "page ->"}
	if held := j.project.Driver; held != nil {
		w.driver = w.holds(held)
		args = slices.Insert(args, 0, w.driver)
	}
	w.assign = func(name string) string {
		return map[bool]string{false: "String "}[slices.Contains(fields, name)] + j.spell(name) + " = "
	}
	lines := w.statements(test.Data)
	if len(test.Cleanup) > 0 {
		lines = slices.Concat(lines, block("page.afterwards(ended ->", w.statements(test.Cleanup), ");"), []string{""})
		w.made = map[*pageClass]bool{}
	}
	if lines = append(lines, w.statements(withoutFinish(test.Steps))...); len(lines) > 0 {
		lines = block(j.support(f, "scenario")+"("+strings.Join(args, ", "), lines, ");")
	}
	name := j.spell(unused(func(name string) bool {
		return java.Language().ReservedMember(name) || j.project.Case != nil && j.taken(&pageClass{class: j.project.Case.Decl}, j.spell(name))
	}, test.Name, "test_"+test.Name))
	return append(j.annotations(f, test), block(j.visibility()+"void "+name+"()", lines, "")...)
}

var lastClass = regexp.MustCompile(`(?m)^([ \t]*)<class\s[^\n]*/>[ \t]*\n\s*</classes>|^[ \t]*</classes>`)

// addToSuiteFile adds a test class to the TestNG suite that Maven runs, if that lists its classes.
func (j javaDialect) addToSuiteFile(class string) {
	name := j.project.SuiteFile()
	text := j.project.Text(name)
	if data := j.Amended[name]; data != nil {
		text, _ = disk.Decode(name, data) // It was read once.
	}
	all := lastClass.FindAllStringSubmatchIndex(text.String(), -1)
	if name == "" || len(all) == 0 || strings.Contains(text.String(), `"`+class+`"`) {
		return
	}
	found, src := all[len(all)-1], text.String()
	at := strings.LastIndexByte(src[:found[1]], '\n') + 1
	margin := src[at:found[1]-len("</classes>")] + j.indent
	if found[2] >= 0 {
		margin = src[found[2]:found[3]]
	}
	data, err := text.Apply(disk.Edit{Start: at, End: at, Text: margin + `<class name="` + html.EscapeString(class) + `"/>` + "\n"})
	if j.Amended[name] = data; err != nil {
		j.fail("%s cannot be added to: %w", name, err)
	}
}

var (
	ownImport = regexp.MustCompile(`(?m)^import e2e\.(?:support|pages)\.\w+;\n`)
	ownName   = regexp.MustCompile(`\be2e\.(?:support|pages)\b`)
	sealed    = regexp.MustCompile(`sealed (interface \w+) permits [\w, ]*\w`)
	comments  = regexp.MustCompile(`(?s)/\*.*?\*/`)
	javaLevel = regexp.MustCompile(`<(?:maven\.compiler\.)?(?:release|source)>\s*(?:\$\{([\w.]+)\}|(?:1\.)?(\d+))\s*<`)
)

// oldestJava is the language level that the vendored code needs.
const oldestJava = 17

// checkLevel refuses a project that could not compile the vendored code.
func (j javaDialect) checkLevel() {
	pom := j.project.Text("pom.xml").String()
	for _, found := range javaLevel.FindAllStringSubmatch(pom, -1) {
		named := regexp.MustCompile(`<` + regexp.QuoteMeta(found[1]) + `>\s*(?:1\.)?(\d+)`).FindStringSubmatch(pom)
		if level, err := strconv.Atoi(cmp.Or(found[2], append(named, "", "")[1])); err == nil && level < oldestJava {
			j.fail("pom.xml compiles for Java %d, and the code that darn adds needs Java %d or later", level, oldestJava)
		}
	}
}

// writeSupport puts all the classes in one package, and the engine among the resources under its name.
func (j javaDialect) writeSupport() {
	j.checkLevel()
	rendered, err := java.Render(&model.Suite{})
	if err != nil {
		j.fail("%w", err)
	}
	rendered["Exact.java"] = []byte(runtimeFile("Exact.java"))
	offered := map[string]string{"engine.js": string(rendered["src/test/resources/engine.js"])}
	for name, data := range rendered {
		if path.Ext(name) == ".java" {
			code := ownName.ReplaceAllString(ownImport.ReplaceAllString(string(data), ""), conventions.Package(j.Support))
			code = strings.Replace(sealed.ReplaceAllString(code, "$1"), `getResourceAsStream("/"`, `getResourceAsStream("/`+path.Base(j.Support)+`/"`, 1)
			offered[path.Base(name)] = inASCII(code)
		}
	}
	// The project's own classes may have the same names, so only the vendored code is searched for those.
	j.vendor(offered, func(code, name string) bool {
		class := strings.TrimSuffix(name, ".java")
		_, vendored, _ := strings.Cut(code, "package "+conventions.Package(j.Support)+";")
		return has(code, path.Base(j.Support)+"."+class) || has(comments.ReplaceAllString(vendored, ""), class)
	})
}

// inASCII escapes Java source, which Maven reads in the system's encoding unless it is told another.
func inASCII(code string) string {
	var out strings.Builder
	for _, r := range code {
		if r < unicode.MaxASCII {
			out.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
	}
	return out.String()
}
