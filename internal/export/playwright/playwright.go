// Package playwright renders a suite as a TypeScript project for Playwright Test.
package playwright

import (
	"embed"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/darn/darn/internal/export/braces"
	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/tree"
	"github.com/darn/darn/internal/export/vocabulary"
	"github.com/darn/darn/internal/inpage"
)

// Target is the name of this target.
const Target = "playwright"

//go:embed runtime/*.json runtime/*.ts runtime/pages/*.ts runtime/support/*.ts runtime/support/api/*.ts templates/*.tmpl
var source embed.FS

// Language is what the model has to know of TypeScript and of the base page.
func Language() model.Options {
	base, _ := source.ReadFile("runtime/pages/base-page.ts") // Embedded, so it is there.
	members := "app timeout then toString valueOf"
	for _, match := range regexp.MustCompile(`(?m)^  (?:private |async |get )*(\w+)\(`).FindAllStringSubmatch(string(base), -1) {
		members += " " + match[1]
	}
	return model.Options{
		ReservedMember: braces.Reserved(members),
		ReservedLocal: braces.Reserved(`arguments await break case catch class const continue debugger default delete do else enum eval
			export extends false finally for function if implements import in instanceof interface let new null package private protected
			public return static super switch this throw true try typeof undefined var void while with yield app test secret unique dateOf inherited
			api template asJson loosely codeFor watchForEmails`),
		Refuse: vocabulary.Refuser("JavaScript", `\\[pPQzAa]|\\x\{|\(\?P|.\(\?[a-z-]+\)|\(\?[a-z-]+:`),
	}
}

// TestFile is the path of the file that runs a feature.
func TestFile(feature *model.Feature) string { return "tests/" + dashed(feature.Name) + ".spec.ts" }

func dashed(name string) string { return strings.ReplaceAll(name, "_", "-") }

// Render returns the project's files by path. The suite must pass its Check.
func Render(suite *model.Suite) (map[string][]byte, error) {
	project := tree.New(source, map[string][]byte{
		"support/scripts/engine.js": []byte(inpage.Engine), "pages/fingerprints.json": suite.Fingerprints(braces.FingerprintKey),
	})
	maps.Copy(project.Files, suite.EngineFiles("support/scripts"))
	maps.Copy(project.Files, vocabulary.WorldScripts(suite, "support/scripts/"))
	project.Copy(func(path string) string { return path })
	if !suite.SendsRequests() {
		project.Drop("support/api/")
		project.Cut("package.json", `(?m)^ +"(entities|json-p3|lossless-json|re2js)".*\n`)
	}
	if !suite.ReadsEmails() {
		project.Drop("support/mail")
		project.Cut("package.json", `(?m)^ +"(@types/smtp-server|htmlparser2|postal-mime|smtp-server)".*\n`)
	}
	if !suite.MakesCodes() {
		project.Drop("support/codes")
		project.Cut("package.json", `(?m)^ +"otpauth".*\n`)
	}
	for _, page := range suite.Pages {
		m := newModule(suite)
		project.Render("pages/"+dashed(page.Name)+"-page.ts", "module.ts", m.view(m.page(page)))
	}
	for _, feature := range suite.Features {
		m := newModule(suite)
		m.Captured, m.requests = feature.Captured(), feature.SendsRequests()
		project.Render(TestFile(feature), "module.ts", m.view(m.feature(feature)))
	}
	project.Render("support/checks.ts", "checks.ts", braces.Checks(Target))
	project.Render("support/profile.ts", "profile.ts", quote(suite.URL()))
	project.Render("README.md", "README.md", suite)
	project.Render(".env.example", "env.example", suite)
	return project.Files, project.Err
}

// module writes one file.
type module struct {
	*braces.Writer
	// requests is true of tests that need the api fixture.
	requests bool
}

func newModule(suite *model.Suite) module {
	dialect := braces.Dialect{Quote: quote, State: quote, Await: "await ", Self: "this.", Arrow: "=>", Lambda: "async () =>", Qualified: true, Indent: "  ", Width: 110}
	return module{Writer: &braces.Writer{Dialect: dialect, Suite: suite}}
}

var homes = map[string]string{
	"BasePage": "./base-page", "type App": "../support/app", "type ElementView": "../support/checks", "test": "../support/fixtures",
	"secret": "../support/settings", "unique": "../support/data", "dateOf": "../support/data", "css": "../support/locators", "xpath": "../support/locators",
	"named": "../support/locators", "frame": "../support/locators", "shadow": "../support/locators",
	"watchForEmails": "../support/mail", "codeFor": "../support/codes",
	"type Api": "../support/api/client", "Auth": "../support/api/request", "Value": "../support/api/values",
	"template": "../support/api/values", "asJson": "../support/api/values", "loosely": "../support/api/values",
}

type moduleView struct{ Imports, Code []string }

func (m module) view(code []string) moduleView {
	places := maps.Clone(homes)
	for _, page := range m.Suite.Pages {
		places[braces.Pascal(page.Name)+"Page"] = "../pages/" + dashed(page.Name) + "-page"
	}
	if m.requests {
		places["test"] = "../support/api/fixtures"
	}
	imports := map[string][]string{}
	for _, name := range m.Used() {
		imports[places[name]] = append(imports[places[name]], name)
	}
	view := moduleView{Code: code}
	for _, place := range slices.Sorted(maps.Keys(imports)) {
		view.Imports = append(view.Imports, "import { "+strings.Join(imports[place], ", ")+" } from "+quote(place)+";")
	}
	return view
}

// quote returns a string literal, in the quotes that need fewer escapes.
func quote(text string) string {
	mark := '"'
	if strings.Count(text, `"`) > strings.Count(text, `'`) {
		mark = '\''
	}
	var out strings.Builder
	for _, r := range text {
		switch at := strings.IndexRune("\n\r\t", r); {
		case r == '\\' || r == mark:
			out.WriteString(`\` + string(r))
		case at >= 0:
			out.WriteString(`\` + "nrt"[at:at+1])
		case unicode.IsPrint(r):
			out.WriteRune(r)
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&out, `\u%04x`, unit)
			}
		}
	}
	return string(mark) + out.String() + string(mark)
}
