package conventions

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"

	"github.com/darn/darn/internal/project/syntax"
)

var (
	// runsTests matches an npm script that runs Playwright's tests.
	runsTests = regexp.MustCompile(`\bplaywright test\b[^&|;]*$`)
	// interactive matches the flags that make such a script unfit for a plain run.
	interactive = regexp.MustCompile(`--(?:ui|debug|headed|grep|update-snapshots)\b`)
)

// findPlaywright works out the tests' folder and naming, and the script that runs them.
func (p *Project) findPlaywright() {
	for _, file := range p.Program.Files {
		if hasTests(file) {
			p.Examples = append(p.Examples, file)
		}
	}
	p.Framework, p.TestImports, p.Command = Playwright, importStyle(p.Examples, p.PageObjects), []string{"npx", "playwright", "test"}
	p.Tests, p.TestFile = placeOf(p.Examples, testAffixes, p.named(testFolders, "tests"), "{name-with-dashes}.spec"+p.extension())
	var manifest struct{ Scripts map[string]string }
	_ = json.Unmarshal([]byte(p.Text("package.json").String()), &manifest) // Without it, there is no script.
	for _, name := range append([]string{"test"}, slices.Sorted(maps.Keys(manifest.Scripts))...) {
		if script := manifest.Scripts[name]; runsTests.MatchString(script) && !interactive.MatchString(script) {
			p.Command = []string{"npm", "run", name}
			return
		}
	}
}

// PlaywrightConfig is the text of the project's settings for Playwright.
func (p *Project) PlaywrightConfig() string { return p.texts("playwright*.config.*") }

// configuredURL is the baseURL in the project's settings for Playwright, or nil.
func (p *Project) configuredURL() (held *Held) {
	for _, name := range matching(p.Paths, "playwright*.config.*") {
		file := cmp.Or(p.Program.File(name), &syntax.File{})
		syntax.Walk(file.Body, nil, func(node *syntax.Node, _ *syntax.Decl) {
			if node.Kind == syntax.Keyword && node.Text == "baseURL" && held == nil {
				held = &Held{Code: "baseURL"}
				held.Value, held.Known = p.Program.Value(node.Kids[0], file, nil, nil)
			}
		})
	}
	return held
}
