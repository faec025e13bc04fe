package adopt

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/playwright"
	"github.com/darn/darn/internal/project/conventions"
	"github.com/darn/darn/internal/project/source"
	"github.com/darn/darn/internal/project/syntax"
)

// scriptDialect writes TypeScript or JavaScript for Playwright, from the pieces that its renderer gives.
type scriptDialect struct {
	*adoption
	snippets *playwright.Snippets
	// requires is true for a project that uses require(), and semicolons for one that ends its statements with them.
	requires, semicolons bool
	// ending is the extension that the project's relative imports have: ".js" or none.
	ending string
}

var testIDSetting = regexp.MustCompile(`testIdAttribute:\s*["']([^"']+)`)

func newScriptDialect(a *adoption) scriptDialect {
	testID := append(testIDSetting.FindStringSubmatch(a.project.PlaywrightConfig()), "", "data-testid")[1]
	s := scriptDialect{adoption: a, snippets: playwright.NewSnippets(a.suite, testID), semicolons: len(a.project.Examples) == 0}
	for _, f := range a.project.Examples {
		s.semicolons = s.semicolons || strings.Contains(f.Text.String(), ");\n")
		for _, one := range f.Imports {
			if s.requires = s.requires || one.Required; strings.HasPrefix(one.From, ".") && path.Ext(one.From) == ".js" {
				s.ending = ".js"
			}
		}
	}
	return s
}

func (scriptDialect) spell(name string) string { return model.Camel(name) }

// ifTypeScript returns code for a TypeScript file, and "" for a JavaScript one.
func ifTypeScript(file, code string) string {
	return map[bool]string{true: code}[strings.HasSuffix(file, "ts")]
}

func (s scriptDialect) moduleOf(into *file, to string) string {
	return relativeTo(into.path, strings.TrimSuffix(to, path.Ext(to))) + s.ending
}

func (s scriptDialect) importOf(into *file, d *syntax.Decl) syntax.Import {
	one := syntax.Import{From: s.moduleOf(into, d.File.Path), Name: d.Name}
	text := d.File.Text.String()
	if d.Is("default") || !d.Is("export") && regexp.MustCompile(`(?:export default|module\.exports =) `+regexp.QuoteMeta(d.Name)+`\b`).MatchString(text) {
		one.Name, one.As = "default", d.Name
	}
	return one
}

// vendored imports a name into a file from a vendored module, and returns the name. An empty module means exact.ts.
func (s scriptDialect) vendored(into *file, name, module string) string {
	from := s.moduleOf(into, path.Join(s.Support, cmp.Or(module, "exact")+".ts"))
	if !strings.HasSuffix(into.path, "ts") && s.ending != "" {
		from = strings.TrimSuffix(from, s.ending) + ".ts"
	}
	return s.need(into, syntax.Import{From: from, Name: name})
}

// typeName has a TypeScript file import one of Playwright's types.
func (s scriptDialect) typeName(into *file, name string) string {
	if ifTypeScript(into.path, name) == "" {
		return ""
	}
	return ": " + s.need(into, syntax.Import{From: "@playwright/test", Name: name})
}

// imported adds to a file the imports that the latest snippets need, and returns code with its strings in the project's
// quotes.
func (s scriptDialect) imported(into *file, code string) string {
	names := s.snippets.Imports()
	for _, name := range slices.Sorted(maps.Keys(names)) {
		module, _ := strings.CutPrefix(names[name], "support/")
		s.vendored(into, name, strings.TrimPrefix(module, "fixtures"))
	}
	var out strings.Builder
	at := 0
	for _, token := range source.Tokens(into.path, code) {
		if len(token.Parts) == 1 && code[token.Start] != '`' {
			out.WriteString(code[at:token.Start] + s.quote(token.Parts[0]))
			at = token.End
		}
	}
	return out.String() + code[at:]
}

var semicolon = regexp.MustCompile(`(?m);$`)

func (s scriptDialect) ended(code string) string {
	if s.semicolons {
		return code
	}
	return semicolon.ReplaceAllString(code, "")
}

func (s scriptDialect) importLines(_ *file, imports []syntax.Import) (lines []string) {
	names := map[string][]string{}
	add := func(what, from string) {
		if s.requires {
			lines = append(lines, s.ended("const "+strings.ReplaceAll(strings.TrimPrefix(what, "* as "), " as ", ": ")+" = require("+s.quote(from)+");"))
		} else {
			lines = append(lines, s.ended("import "+what+" from "+s.quote(from)+";"))
		}
	}
	for _, one := range imports {
		switch {
		case one.Name == "default":
			add(one.As, one.From)
		case one.Name == "*":
			add("* as "+one.As, one.From)
		case one.From == "@playwright/test":
			names[one.From] = append(names[one.From], "type "+one.Name)
		default:
			names[one.From] = append(names[one.From], one.Name+map[bool]string{true: " as " + one.As}[one.As != one.Name])
		}
	}
	packagesFirst := func(a, b string) int { return cmp.Or(int(b[0])-int(a[0]), cmp.Compare(a, b)) }
	for _, from := range slices.SortedFunc(maps.Keys(names), packagesFirst) {
		add("{ "+strings.Join(slices.Sorted(slices.Values(names[from])), ", ")+" }", from)
	}
	return lines
}

func (s scriptDialect) newPage(into *file, class string, base *syntax.Decl) string {
	head, params, args := "class "+class, []string{"page" + s.typeName(into, "Page")}, []string{"page"}
	body := block("constructor("+params[0]+")", []string{"this.page = page;"}, "")
	if base != nil {
		head += " extends " + s.refer(into, base)
		theirs := s.project.Program.Constructor(base)
		for _, param := range theirs[min(1, len(theirs)):] {
			if !param.Optional {
				params, args = append(params, param.Name+ifTypeScript(into.path, ": "+param.Type)), append(args, param.Name)
			}
		}
		body = block(callOf("constructor", params...), []string{callOf("super", args...) + ";"}, "")
	} else if ifTypeScript(into.path, "yes") != "" {
		body = slices.Concat([]string{"readonly page: Page;", ""}, body)
	}
	if s.requires {
		return s.ended(joinLines([]string{""}, block(head, body, ""), []string{"", "module.exports = { " + class + " };"}))
	}
	return s.ended(joinLines([]string{""}, block("export "+head, body, "")))
}

func (s scriptDialect) declare(pc *pageClass, at spot, name string, element *model.Element) declaration {
	into, sample, constructor := s.open(pc.class.File), at.sample.Decl, pc.class.Member("constructor")
	made, kind := declaration{Use: "this." + name, Key: pc.class.Name + "." + name}, s.typeName(into, "Locator")
	inConstructor := len(element.Params) == 0 && constructor != nil && len(constructor.Params) > 0 && len(constructor.Body) > 0 &&
		(at.sample.Assigned != nil || at.sample.Locator == nil || sample != nil && sample.Sort == syntax.Var && sample.Value == nil)
	page := "this.page"
	if inConstructor {
		page = constructor.Params[0].Name
	}
	value, params, entry := s.snippets.Locator(element, page)
	value, made.entry = s.imported(into, value), entry
	modifiers := "readonly "
	if sample != nil && !element.Read {
		modifiers = strings.TrimLeft(strings.Join(slices.DeleteFunc(slices.Clone(sample.Modifiers), func(word string) bool { return word == "get" }), " ")+" ", " ")
	}
	modifiers = ifTypeScript(into.path, modifiers)
	switch {
	case len(params) > 0:
		signature := strings.ReplaceAll(callOf(name, params...), ": string", ifTypeScript(into.path, ": string"))
		made.Code, made.isMethod = joinLines(block(signature+kind, []string{"return " + value + ";"}, "")), true
	case inConstructor:
		made.Code, made.Assignment = ifTypeScript(into.path, modifiers+name+kind+";\n"), "this."+name+" = "+value+";\n"
	case sample != nil && sample.Sort == syntax.Var && sample.Value != nil:
		made.Code = modifiers + name + kind + " = " + value + ";\n"
	default:
		made.Code, made.isMethod = joinLines(block(strings.Replace(modifiers, "readonly ", "", 1)+"get "+name+"()"+kind, []string{"return " + value + ";"}, "")), true
	}
	made.Code, made.Assignment = s.ended(made.Code), s.ended(made.Assignment)
	return made
}

func (scriptDialect) accessor(*pageClass, string, *model.Element, string) string { return "" }

func (s scriptDialect) method(pc *pageClass, name string, page *model.Page, method *model.Method, locators map[string]string) string {
	into, members := s.open(pc.class.File), &model.Page{}
	rename := func(use *model.Use) *model.Use {
		if use == nil {
			return nil
		}
		element := *page.Element(use.Name)
		element.Name = lastName(locators[use.Name])
		members.Elements = append(members.Elements, &element)
		return &model.Use{Name: element.Name, Args: use.Args}
	}
	var params, body []string
	for _, param := range method.Params {
		params = append(params, s.spell(param.Name)+ifTypeScript(into.path, map[bool]string{false: ": string", true: ": boolean"}[param.Flag]))
	}
	for _, op := range method.Ops {
		op.Element, op.Other = rename(op.Element), rename(op.Other)
		body = append(body, s.imported(into, s.snippets.Action(members, op))+";")
	}
	return s.ended(joinLines(block(callOf("async "+name, params...)+ifTypeScript(into.path, ": Promise<void>"), body, "")))
}

var (
	twoSpaces  = regexp.MustCompile(`(?m)^(?:  )+`)
	secretCall = regexp.MustCompile(`secret\("(\w+|=\d+)"\)`)
	laterValue = regexp.MustCompile(`(?m)^(\s*let \S+)!: string;`)
)

func (s scriptDialect) writeTests(feature *model.Feature) {
	s.place(feature, s.project.Tests, s.project.TestFile)
	f := &file{path: feature.File, isTests: true}
	var tests, titles []string
	if strings.Contains(s.project.PlaywrightConfig(), "storageState") {
		tests = []string{"test.use({ storageState: { cookies: [], origins: [] } });"}
	}
	for _, test := range feature.Tests {
		title := test.Title
		for n := 2; slices.Contains(titles, title); n++ {
			title = fmt.Sprintf("%s %d", test.Title, n)
		}
		titles, tests = append(titles, title), slices.Concat(tests, make([]string, min(len(tests), 1)), s.test(f, feature, feature.Flattened(test), title))
	}
	lines := block(s.vendored(f, "test", "")+".describe("+s.quote(feature.Title)+", () =>", tests, ");")
	s.Files[f.path] = []byte(joinLines(s.importLines(f, f.wanted), []string{""}) + indented(s.ended(joinLines(lines)), "", s.indent))
}

func (s scriptDialect) test(f *file, feature *model.Feature, test *model.Test, title string) []string {
	code, needs := s.snippets.Body(s.fitted, feature, test)
	code = laterValue.ReplaceAllString(code, "${1}"+ifTypeScript(f.path, "!: string")+";")
	code = s.withSecrets(f, code)
	var fixtures, objects []string
	for _, need := range needs {
		at := slices.IndexFunc(s.pageClasses, func(pc *pageClass) bool { return s.spell(pc.fitted.Object()) == need })
		if at < 0 {
			fixtures = append(fixtures, need)
			continue
		}
		pc := s.pageClasses[at]
		made := s.construct(f, pc, "page", func() string { fixtures = append(fixtures, "baseURL"); return "baseURL" + ifTypeScript(f.path, "!") })
		class, args, _ := strings.Cut(strings.TrimPrefix(made, "new "), "(")
		fixtures, objects = append(fixtures, "page"), append(objects, "const "+need+" = "+s.vendored(f, "guarded", "")+"("+class+", "+args+";")
		for name, spelt := range pc.spelt {
			code = regexp.MustCompile(`\b`+need+`\.`+regexp.QuoteMeta(s.spell(name))+`\b`).ReplaceAllLiteralString(code, need+"."+spelt)
		}
	}
	code = twoSpaces.ReplaceAllStringFunc(code, func(margin string) string { return strings.Repeat("\t", len(margin)/2) })
	head := map[bool]string{false: "test(", true: "test.skip("}[test.Skip != ""] + s.quote(title)
	if len(test.Tags) > 0 {
		var tags []string
		for _, tag := range test.Tags {
			tags = append(tags, s.quote("@"+tag))
		}
		head += ", { tag: [" + strings.Join(tags, ", ") + "] }"
	}
	head += ", async (" + map[bool]string{true: "{ " + strings.Join(slices.Compact(slices.Sorted(slices.Values(fixtures))), ", ") + " }"}[len(fixtures) > 0] + ") =>"
	return block(head, slices.Concat(objects, make([]string, min(len(objects), 1)), strings.Split(strings.TrimSpace(code), "\n")), ");")
}

// withSecrets replaces each secret("=0") from standIn with the project's own expression for that value, and returns the
// code in the project's style.
func (s scriptDialect) withSecrets(f *file, code string) string {
	needed := slices.ContainsFunc(f.wanted, func(one syntax.Import) bool { return one.As == "secret" })
	code = secretCall.ReplaceAllStringFunc(code, func(call string) string {
		fields := s.objects[s.held[secretCall.FindStringSubmatch(call)[1]]]
		var entries []string
		for _, field := range slices.Sorted(maps.Keys(fields)) {
			entries = append(entries, field[1:]+": "+s.snippets.Text(fields[field]))
		}
		return map[bool]string{true: call, false: "{ " + strings.Join(entries, ", ") + " }"}[fields == nil]
	})
	code = secretCall.ReplaceAllStringFunc(code, func(call string) string {
		name := secretCall.FindStringSubmatch(call)[1]
		held := s.held[name]
		if held == nil {
			s.Result.Secrets, needed = append(s.Result.Secrets, name), true
			return call
		}
		return s.use(f, held) + map[bool]string{true: ifTypeScript(f.path, "!")}[strings.HasPrefix(held.Code, "process.")]
	})
	code = s.imported(f, code)
	if !needed {
		f.wanted = slices.DeleteFunc(f.wanted, func(one syntax.Import) bool {
			return one.As == "secret" && strings.Contains(one.From, path.Base(s.Support))
		})
	}
	return code
}

var ownModule = regexp.MustCompile(`(from "\./[\w/-]+)"`)

// theirTest is the import of the `test` that the project's own tests use.
func (s scriptDialect) theirTest() string {
	var modules []string
	for _, f := range s.project.Examples {
		for _, one := range f.Imports {
			if module := s.project.Program.Module(f, one.From); one.As == "test" && one.Name == "test" && module != nil {
				modules = append(modules, s.moduleOf(&file{path: s.Support + "/exact.ts"}, module.Path))
			} else if one.As == "test" && !strings.Contains(one.From, path.Base(s.Support)) {
				modules = append(modules, "@playwright/test")
			}
		}
	}
	return conventions.Commonest(modules, "@playwright/test")
}

func (s scriptDialect) writeSupport() {
	runtime, err := s.snippets.Support()
	if err != nil {
		s.fail("%w", err)
	}
	runtime["exact.ts"] = []byte(strings.Replace(runtimeFile("exact.ts"), `theirs } from "@playwright/test"`, fmt.Sprintf("theirs } from %q", s.theirTest()), 1))
	here := "__dirname"
	if regexp.MustCompile(`"type":\s*"module"`).MatchString(s.project.Text("package.json").String()) {
		here = "import.meta.dirname"
	}
	// The runtime expects the layout of a project that darn generated, so its paths are rewritten.
	paths := strings.NewReplacer(
		`path.resolve(__dirname, "..")`, fmt.Sprintf("path.resolve(%s, %q)", here, strings.Repeat("../", strings.Count(s.Support, "/"))+".."),
		`path.join(ROOT, "pages/fingerprints.json")`, fmt.Sprintf("path.join(ROOT, %q)", s.ledgerPath()), "__dirname", here,
	)
	offered := map[string]string{}
	for name, data := range runtime {
		if offered[name] = string(data); path.Ext(name) == ".ts" {
			offered[name] = ownModule.ReplaceAllString(paths.Replace(offered[name]), "${1}"+s.ending+`"`)
		}
	}
	s.vendor(offered, func(code, name string) bool {
		return regexp.MustCompile(`(?:"\.|` + path.Base(s.Support) + `)/` + strings.TrimSuffix(name, ".ts") + `(?:\.[jt]s)?["']`).MatchString(code)
	})
}
