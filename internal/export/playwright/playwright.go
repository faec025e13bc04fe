// Package playwright renders a suite as a TypeScript project for Playwright Test.
//
// Page objects are plain Playwright. What makes a test as strict as darn comes from
// the fixtures and matchers of the runtime, which put their questions to the engine.
package playwright

import (
	"embed"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/export/braces"
	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/playwright/ts"
	"github.com/darn/darn/internal/export/tree"
	"github.com/darn/darn/internal/export/vocabulary"
	"github.com/darn/darn/internal/inpage"
)

// Target is the name of this target.
const Target = "playwright"

//go:embed runtime/*.json runtime/.prettierignore runtime/pages/*.ts runtime/support/*.ts runtime/support/api/*.ts templates/*.tmpl
var source embed.FS

const keywords = `arguments await break case catch class const continue debugger default delete do else enum eval export extends
	false finally for function if implements import in instanceof interface let new null package private protected public return
	static super switch this throw true try typeof undefined var void while with yield`

// Language is what the model has to know of TypeScript and of the support code.
func Language() model.Options {
	const ofAnyObject = "constructor then toString valueOf "
	inherited := ofAnyObject + "app timeout"
	for _, file := range []string{"runtime/pages/base-page.ts", "runtime/support/browsing.ts"} {
		code, _ := source.ReadFile(file) // Embedded, so it is there.
		for _, match := range regexp.MustCompile(`(?m)^  (?:private |override |async |get )*(\w+)\(`).FindAllStringSubmatch(string(code), -1) {
			inherited += " " + match[1]
		}
	}
	imported := slices.DeleteFunc(slices.Sorted(maps.Keys(supportModules())), func(name string) bool { return supportModules()[name] == "support/locators" })
	return model.Options{
		ReservedMember:     braces.Reserved(ofAnyObject + "page"),
		ReservedIfUpgraded: braces.Reserved(inherited + " leave ownTimeout"),
		ReservedLocal:      braces.Reserved(keywords + " api app browsing inherited page world " + strings.Join(imported, " ")),
		Refuse:             vocabulary.Refuser("JavaScript", `\\[pPQzAa]|\\x\{|\(\?P|.\(\?[a-z-]+\)|\(\?[a-z-]+:`),
	}
}

// supportModules says where each name of the support code comes from.
func supportModules() map[string]string {
	all := map[string]string{}
	for origin, names := range supportNames {
		for name := range strings.FieldsSeq(names) {
			all[name] = origin
		}
	}
	return all
}

// TestFile is the path of the file that runs a feature.
func TestFile(feature *model.Feature) string { return "tests/" + dashed(feature.Name) + ".spec.ts" }

func dashed(name string) string { return strings.ReplaceAll(name, "_", "-") }

// project is what the files of one suite share.
type project struct {
	*tree.Tree
	suite          *model.Suite
	locators       *locators
	supportModules map[string]string
	// imported are the modules that generated code needs.
	imported map[string]bool
	// storedLogins are the login flows whose stored state some test reuses. checkers are the generated functions that
	// contain a check, which ESLint has to be told about.
	storedLogins map[*model.Flow]bool
	checkers     []string
}

// Render returns the project's files by path. The suite must pass its Check.
func Render(suite *model.Suite) (map[string][]byte, error) {
	p := &project{
		Tree: tree.New(source, map[string][]byte{}), suite: suite, locators: newLocators(suite),
		supportModules: supportModules(), imported: map[string]bool{}, storedLogins: map[*model.Flow]bool{},
	}
	p.Copy(func(path string) string { return path })
	for _, page := range p.pages() {
		if m := p.module(pageFile(page)); suite.Upgraded {
			m.save(m.onBasePage(page))
		} else {
			m.save(m.page(page))
		}
	}
	for _, feature := range suite.Features {
		m := p.module(strings.TrimSuffix(TestFile(feature), ".ts"))
		m.captured = feature.Captured()
		m.save(m.feature(feature))
	}
	for _, flow := range suite.Flows {
		m := p.module(flowFile(flow))
		if m.save(m.flow(flow)); m.checks {
			p.checkers = append(p.checkers, model.Camel(flow.Name))
		}
	}
	m := p.module("fixtures")
	m.save(m.fixtures())
	p.support()
	p.settings()
	return p.Files, p.Err
}

// pages returns the pages that get a class. A page on which tests only open addresses and read text needs none.
func (p *project) pages() []*model.Page {
	return slices.DeleteFunc(slices.Clone(p.suite.Pages), func(page *model.Page) bool {
		return !p.suite.Upgraded && len(page.Elements)+len(page.Methods) == 0
	})
}

// statementsOf lists the statements of every flow and test.
func statementsOf(suite *model.Suite) (all []model.Statement) {
	for _, flow := range suite.Flows {
		all = append(all, flow.Steps...)
	}
	for _, feature := range suite.Features {
		for _, test := range feature.Tests {
			all = append(all, test.Statements()...)
		}
	}
	return all
}

func (p *project) has(is func(model.Statement) bool) bool {
	return slices.ContainsFunc(statementsOf(p.suite), func(s model.Statement) bool { return slices.ContainsFunc(s.Parts(), is) })
}

// hasWorld reports whether the project includes the code for mocks, the clock, storage and devices. A person can get it
// by using the world fixture in a test and exporting again.
func (p *project) hasWorld() bool {
	return p.suite.Upgraded || p.has(model.Statement.UsesWorld) || p.suite.Mentioned != nil && p.suite.Mentioned("world")
}

// support adds the support code that is generated, and takes away what the suite does not use.
func (p *project) support() {
	const scripts = "support/scripts/"
	suite, catalogue := p.suite, newCatalogue(p.suite, p.hasWorld())
	p.Add(scripts+"engine.js", []byte(inpage.Engine))
	maps.Copy(p.Files, suite.EngineFiles(strings.TrimSuffix(scripts, "/")))
	p.Render("support/catalogue.ts", "catalogue.ts", catalogue)
	p.Render("support/expect.ts", "expect.ts", catalogue)
	p.Add("support/profile.ts", ts.File([]ts.Statement{
		ts.Raw("/** Where the app runs, unless BASE_URL is set. */"), ts.Assign("export const DEFAULT_URL: string", ts.String(suite.URL())),
	}))
	if p.hasWorld() {
		maps.Copy(p.Files, vocabulary.WorldScripts(suite, scripts))
	}
	if suite.Upgraded {
		p.Render("support/checks.ts", "checks.ts", braces.Checks(Target))
		p.Add("pages/fingerprints.json", suite.Fingerprints(braces.FingerprintKey))
	} else {
		p.Add("pages/fingerprints.json", p.locators.fingerprints(suite))
	}
	for _, part := range []struct {
		used            bool
		files, packages string
	}{
		{suite.Upgraded, "pages/base-page.ts support/locators.ts", ""},
		{suite.Upgraded || catalogue.Pictures, "support/pictures.ts", ""},
		{p.hasWorld(), "support/world.ts support/network.ts", ""},
		{p.imported["support/logins"], "support/logins.ts", ""},
		{suite.SendsRequests(), "support/api/", "entities|json-p3|lossless-json|re2js"},
		{suite.ReadsEmails(), "support/mail", "@types/smtp-server|htmlparser2|postal-mime|smtp-server"},
		{suite.MakesCodes(), "support/codes.ts", "otpauth"},
	} {
		if !part.used {
			for file := range strings.FieldsSeq(part.files) {
				p.Drop(file)
			}
			p.Cut("package.json", `(?m)^ +"(`+part.packages+`)".*\n`)
		}
	}
}

// settings adds the files that tell tools and people how to run the project.
func (p *project) settings() {
	testID := ""
	if !p.suite.Upgraded && p.locators.testID != usualTestID {
		testID = ts.Quote(p.locators.testID)
	}
	p.Render("playwright.config.ts", "playwright.config.ts", testID)
	p.Render("eslint.config.mjs", "eslint.config.mjs", p.lintRules())
	p.Render("README.md", "README.md", struct {
		*model.Suite
		StoresLogins bool
	}{p.suite, len(p.storedLogins) > 0})
	p.Render(".env.example", "env.example", p.suite)
}

// lintRules are the lines that fit the linter's rules to what the specs ask for.
func (p *project) lintRules() []string {
	var rules ts.Open
	if len(p.checkers) > 0 {
		var names ts.Array
		for _, name := range slices.Compact(slices.Sorted(slices.Values(p.checkers))) {
			names = append(names, ts.String(name))
		}
		rules = append(rules, ts.Field{Key: "playwright/expect-expect", Value: ts.Array{ts.String("warn"), ts.Object{{Key: "assertFunctionNames", Value: names}}}})
	}
	off := func(names ...string) {
		for _, name := range names {
			rules = append(rules, ts.Field{Key: "playwright/" + name, Value: ts.String("off")})
		}
	}
	if p.has(func(s model.Statement) bool { return s.If != nil }) {
		off("no-conditional-expect", "no-conditional-in-test")
	}
	skips := func(f *model.Feature) bool {
		return slices.ContainsFunc(f.Tests, func(test *model.Test) bool { return test.Skip != "" })
	}
	if slices.ContainsFunc(p.suite.Features, skips) {
		off("no-skipped-test")
	}
	if rules == nil {
		return nil
	}
	// Wrap the rules in two objects, so that they are indented and wrapped as they will be in the file.
	nested := ts.File([]ts.Statement{ts.Do(ts.Open{{Key: "a", Value: ts.Open{{Key: "rules", Value: rules}}}})})
	lines := strings.Split(string(nested), "\n")
	return lines[2 : len(lines)-3]
}

// fixtures writes the module from which tests import test and expect.
func (m *module) fixtures() []ts.Statement {
	names, types := []string{"browsing"}, []string{"Browsing"}
	if m.hasWorld() {
		names, types = append(names, "world"), append(types, "World")
	}
	for _, page := range m.pages() {
		names, types = append(names, model.Camel(page.Object())), append(types, className(page))
	}
	var members []ts.Statement
	fields := ts.Open{{Key: "page", Value: m.use("guardedPage")}}
	for i, name := range names {
		members = append(members, ts.Raw(name+": "+types[i]+";"))
		give := ts.Arrow{Params: []ts.Expr{ts.Shorthand("page"), ts.Name("use")}, Result: ts.Call(ts.Name("use"), m.fixture(name))}
		fields = append(fields, ts.Field{Key: name, Value: give})
	}
	base, expect := "support/fixtures", ts.Raw(`export { expect } from "./support/expect";`)
	if m.suite.SendsRequests() {
		m.from("support/expect", "expect as pageExpect")
		m.from("support/api/expect", "expect as apiExpect")
		base, expect = "support/api/fixtures", ts.Assign("export const expect", ts.Call(m.use("mergeExpects"), ts.Name("pageExpect"), ts.Name("apiExpect")))
	}
	m.from(base, "test as base")
	return []ts.Statement{
		ts.Block("interface Fixtures", members), ts.Blank,
		ts.Assign("export const test", ts.Method(ts.Name("base"), "extend<Fixtures>", fields)), ts.Blank, expect,
	}
}
