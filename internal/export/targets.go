package export

import (
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/darn/darn/internal/export/braces"
	"github.com/darn/darn/internal/export/java"
	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/playwright"
	"github.com/darn/darn/internal/export/python"
	"github.com/darn/darn/internal/export/robot"
)

// target is one framework that a suite can be written for.
type target struct {
	// family is the same for targets that share page objects, and so can share a folder.
	family string
	// language gives what the model has to know of the target's language.
	language func() model.Options
	render   func(*model.Suite) (map[string][]byte, error)
	testFile func(*model.Feature) string
	// checkSyntax fails if a file would not parse.
	checkSyntax func([]File) error
	verify      verifier
	// ignored is what running the tests leaves behind, for .gitignore.
	ignored []string
}

func pythonTarget(verify verifier) target {
	return target{
		family: "python", language: python.Language, render: python.Render, testFile: python.TestFile,
		checkSyntax: checkPython, verify: verify, ignored: []string{".venv/", "__pycache__/"},
	}
}

var targets = map[string]target{
	python.Pytest:   pythonTarget(runPytest("selenium", "pytest")),
	python.BDD:      pythonTarget(runPytest("selenium", "pytest", "pytest_bdd")),
	python.Unittest: pythonTarget(runUnittest),
	robot.Target: {
		family: robot.Target, language: robot.Language, render: robot.Render, testFile: robot.TestFile,
		checkSyntax: checkPython, verify: runRobot, ignored: []string{".venv/", "__pycache__/", "log.html", "output.xml", "report.html"},
	},
	playwright.Target: {
		family: playwright.Target, language: playwright.Language, render: playwright.Render, testFile: playwright.TestFile,
		checkSyntax: checkBraces, verify: runPlaywright, ignored: []string{"node_modules/", "test-results/"},
	},
	java.Target: {
		family: java.Target, language: java.Language, render: java.Render, testFile: java.TestFile,
		checkSyntax: checkBraces, verify: runMaven, ignored: []string{"target/"},
	},
}

// Targets lists the values of Options.Target.
func Targets() []string { return slices.Sorted(maps.Keys(targets)) }

var fromSpecs = regexp.MustCompile(`^(src/test/java/e2e/)?(flows|pages|tests)/.*\.(ts|java)$`)

// checkBraces checks the quotes and brackets of generated TypeScript and Java. It uses no compiler, since the project's
// dependencies are not installed yet.
func checkBraces(files []File) error {
	for _, file := range files {
		if !fromSpecs.MatchString(file.Path) || basePage.MatchString(file.Path) {
			continue
		}
		if err := braces.Balanced(string(file.Data)); err != nil {
			return fmt.Errorf("nothing was written, because %s would not compile: %w", file.Path, err)
		}
	}
	return nil
}

var basePage = regexp.MustCompile(`/(base-page\.ts|BasePage\.java)$`)
