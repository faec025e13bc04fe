// Package java renders a suite as a Maven project for Selenium and JUnit 5.
package java

import (
	"cmp"
	"embed"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/export/braces"
	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/tree"
	"github.com/darn/darn/internal/export/vocabulary"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
)

// Target is the name of this target.
const Target = "java"

const (
	root = "src/test/java/e2e/"

	keywords = `abstract assert boolean break byte case catch char class const continue default do double else enum extends false final
		finally float for goto if implements import instanceof int interface long native new null package private protected public return
		short static strictfp super switch synchronized this throw throws transient true try void volatile while yield `
	objectMethods = "clone equals finalize getClass hashCode notify notifyAll toString wait "
)

//go:embed runtime/pom.xml runtime/pages/*.java runtime/support/*.java runtime/support/api/*.java templates/*.tmpl
var source embed.FS

// Language is what the model has to know of Java and of the base page.
func Language() model.Options {
	base, _ := source.ReadFile("runtime/pages/BasePage.java") // Embedded, so it is there.
	members := keywords + objectMethods + "css xpath named frame shadow secret byId byName byLinkText"
	for _, match := range regexp.MustCompile(`(?m)^  \w+ \w+ (\w+)\(`).FindAllStringSubmatch(string(base), -1) {
		members += " " + match[1]
	}
	return model.Options{
		ReservedMember: braces.Reserved(members), ReservedLocal: braces.Reserved(keywords + "app api"),
		Refuse: func(action plan.Action) string {
			return cmp.Or(refuseHeader(action), refusePath(action), refuseCheck(action))
		},
	}
}

var refuseCheck = vocabulary.Refuser("Java", `\(\?P|\\[pP]\{\^?\w{3,}`)

var (
	pathString  = regexp.MustCompile(`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'`)
	pathFeature = regexp.MustCompile(`^\$.*(\w\(|:[^:,\]]*:)`)
)

// refusePath names what the runtime's JsonPath class leaves out of RFC 9535, or returns "".
func refusePath(action plan.Action) string {
	if action.ReadsResponse() && pathFeature.MatchString(pathString.ReplaceAllString(action.API.Name, "")) {
		return "a JSONPath with a function, or with a step in a slice, is not supported"
	}
	return ""
}

// refuseHeader names a header that Java's HTTP client does not let a caller set, or returns "".
func refuseHeader(action plan.Action) string {
	var fields []plan.Field
	switch action.Verb {
	case plan.SetHeader:
		fields = []plan.Field{{Name: action.API.Name}}
	case plan.Send:
		fields = action.API.Request.Headers
	}
	for _, field := range fields {
		if slices.Contains([]string{"content-length", "transfer-encoding"}, strings.ToLower(field.Name)) {
			return "Java's HTTP client does not let a test set the header " + field.Name
		}
	}
	return ""
}

// TestFile is the path of the file that runs a feature.
func TestFile(feature *model.Feature) string { return root + "tests/" + testClass(feature) + ".java" }

func testClass(feature *model.Feature) string { return model.Pascal(feature.Name) + "Test" }

// Render returns the project's files by path. The suite must pass its Check.
func Render(suite *model.Suite) (map[string][]byte, error) {
	project := tree.New(source, map[string][]byte{
		"src/test/resources/engine.js": []byte(inpage.Engine), "src/test/resources/fingerprints.json": suite.Fingerprints(braces.FingerprintKey),
	})
	project.Copy(func(path string) string {
		if strings.HasSuffix(path, ".java") {
			return root + path
		}
		return path
	})
	if !suite.SendsRequests() {
		project.Drop(root + "support/api/")
		project.Cut("pom.xml", `(?s)    <!-- For HTTP steps -->.*</dependency>\n`)
	}
	has := map[string]bool{"headers": vocabulary.Uses(suite, vocabulary.SetsHeaders, "header", "headers", "basic_auth"), "finish": !suite.Upgraded}
	if !has["headers"] {
		delete(project.Files, root+"support/Headers.java")
	}
	project.Files[root+"support/TestBase.java"] = tree.Prune(project.Files[root+"support/TestBase.java"], has)
	render := func(path, name string, view any) {
		project.Render(path, name, view)
		project.Files[path] = []byte(Format(string(project.Files[path])))
	}
	for _, page := range suite.Pages {
		c := &class{suite: suite}
		render(root+"pages/"+model.Pascal(page.Object())+".java", "class.java", c.view("pages", c.page(page)))
	}
	if len(suite.Flows) > 0 {
		c := &class{suite: suite}
		render(root+"flows/Flows.java", "class.java", c.view("flows", c.flows()))
	}
	for _, feature := range suite.Features {
		c := &class{suite: suite}
		c.captured = feature.Captured()
		render(TestFile(feature), "class.java", c.view("tests", c.feature(feature)))
		has["secrets"] = has["secrets"] || slices.Contains(c.imported(), "WithSecrets")
	}
	if !has["secrets"] && (suite.Mentioned == nil || !suite.Mentioned("with_secrets")) {
		delete(project.Files, root+"support/WithSecrets.java")
	}
	for _, name := range []string{"Reading.java", "ElementView.java", "PageView.java", "State.java"} {
		render(root+"support/"+name, name, braces.Checks(Target))
	}
	render(root+"support/Profile.java", "Profile.java", map[string]any{"URL": quote(suite.URL()), "Headers": has["headers"]})
	project.Render("README.md", "README.md", suite)
	project.Render(".env.example", "env.example", suite)
	return project.Files, project.Err
}

// owners are the classes of the static methods that generated code calls.
var owners = map[string]string{
	"secret": "Settings", "unique": "Data", "dateOf": "Data", "named": "Named",
	"css": "Selector", "xpath": "Selector", "frame": "Selector", "shadow": "Selector", "byId": "Selector", "byName": "Selector", "byLinkText": "Selector",
	"template": "api.Template", "asJson": "api.Expected", "loosely": "api.Expected",
}

const (
	junit       = "org.junit.jupiter.api"
	junitParams = "org.junit.jupiter.params"
	api         = "e2e.support.api"
)

// packages are those of the classes that are neither page objects nor in e2e.support.
var packages = map[string]string{
	"Test": junit, "Tag": junit, "Disabled": junit, "DisplayName": junit, "BeforeEach": junit,
	"ParameterizedTest": junitParams, "MethodSource": junitParams + ".provider", "Arguments": junitParams + ".provider",
	"ApiTestBase": api, "Auth": api, "NoBrowser": api, "Value": api, "Stream": "java.util.stream", "Flows": "e2e.flows",
}

type classView struct {
	Package               string
	Static, Imports, Code []string
}

func (c *class) view(pkg string, code []string) classView {
	view := classView{Package: pkg, Code: code}
	for _, name := range c.imported() {
		switch {
		case owners[name] != "":
			view.Static = append(view.Static, "e2e.support."+owners[name]+"."+name)
		case name == "argumentSet":
			view.Static = append(view.Static, packages["Arguments"]+".Arguments."+name)
		case packages[name] != "":
			view.Imports = append(view.Imports, packages[name]+"."+name)
		case slices.ContainsFunc(c.suite.Pages, func(page *model.Page) bool { return model.Pascal(page.Object()) == name }):
			view.Imports = append(view.Imports, "e2e.pages."+name)
		default:
			view.Imports = append(view.Imports, "e2e.support."+name)
		}
	}
	slices.Sort(view.Static)
	slices.Sort(view.Imports)
	return view
}

func quote(text string) string { return `"` + braces.Escape(text, `"`) + `"` }
