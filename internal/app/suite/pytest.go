package suite

import (
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/project/source"
	"github.com/darn/darn/internal/settings"
	"github.com/darn/darn/internal/system"
)

// pytest's exit codes.
const (
	pytestUsage   = 4
	pytestNoTests = 5
)

// pytest is a suite of pytest files.
type pytest struct {
	python string
	// paths are the files and folders in the project's tree, and args what pytest is given.
	paths, args []string
	// selected holds the tests that pytest has run, as module.Class.function.
	selected []string
}

func newPytest(ctx context.Context, dir string, request Request) (runner, error) {
	p := &pytest{}
	for _, arg := range request.Files {
		path, node, hasNode := strings.Cut(arg, "::")
		name, ok := inProject(dir, path)
		if !ok {
			return nil, &plan.InputError{Message: fmt.Sprintf("%s is not a file inside this folder", path), Hint: "Check its name, and run darn from the top of the project that holds it."}
		}
		p.paths = append(p.paths, name)
		if name = "./" + name; hasNode {
			name += "::" + node
		}
		p.args = append(p.args, name)
	}
	if request.Test != "" {
		p.args = append(p.args, "-k", request.Test)
	}
	var err error
	p.python, err = findPython(ctx, dir, request.Env, "pytest")
	return p, err
}

// findPython returns the first interpreter that has a module: the active environment's, the project's, then PATH's.
func findPython(ctx context.Context, dir string, env settings.Env, module string) (string, error) {
	var candidates []string
	for _, venv := range []string{env["VIRTUAL_ENV"], filepath.Join(dir, ".venv"), filepath.Join(dir, "venv")} {
		if full, err := filepath.Abs(venv); venv != "" && err == nil {
			candidates = append(candidates, system.Current.InVenv(full, "python"))
		}
	}
	for _, python := range append(candidates, system.Current.Pythons()...) {
		limited, cancel := context.WithTimeout(ctx, time.Minute)
		cmd := exec.CommandContext(limited, python, "-c", "import importlib.util, sys; sys.exit(not importlib.util.find_spec(sys.argv[1]))", module)
		cmd.Env = env.Entries()
		err := cmd.Run()
		if cancel(); err == nil {
			return python, nil
		}
	}
	return "", errors.New("no Python with " + module + " was found\nActivate the suite's environment, or give its command: darn heal -- COMMAND")
}

// junitCase is one test in pytest's JUnit report.
type junitCase struct {
	Class    string  `xml:"classname,attr"`
	Name     string  `xml:"name,attr"`
	File     string  `xml:"file,attr"`
	Line     int     `xml:"line,attr"`
	Seconds  float64 `xml:"time,attr"`
	Children []struct {
		XMLName xml.Name
		Message string `xml:"message,attr"`
		Text    string `xml:",chardata"`
	} `xml:",any"`
}

func (p *pytest) perform(ctx context.Context, proc process, r *run) error {
	scratch, err := os.MkdirTemp("", "darn-pytest-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	report := filepath.Join(scratch, "report.xml")
	argv := []string{p.python, "-m", "pytest", "--tb=short", "--junitxml=" + report, "-o", "junit_family=xunit1", "-o", "junit_logging=system-err", "-o", "cache_dir=" + scratch}
	code, err := proc.run(ctx, r, append(argv, p.args...)...)
	if err != nil {
		return err
	}
	var parsed struct {
		Cases []junitCase `xml:"testsuite>testcase"`
	}
	if data, err := os.ReadFile(report); err == nil {
		// A report that was cut short still holds its first tests, and the exit code decides.
		_ = xml.Unmarshal(data, &parsed)
	}
	for _, c := range parsed.Cases {
		p.record(c, r)
	}
	has := func(status plan.Status) bool {
		return slices.ContainsFunc(r.tests, func(test plan.Test) bool { return test.Status == status })
	}
	r.green = code == 0 && has(plan.Passed)
	switch {
	case r.green || has(plan.Failed):
	case code == 0 || code == pytestNoTests:
		return &plan.InputError{Message: "no test found: pytest ran none for " + strings.Join(p.args, " "), Hint: "They were all skipped or deselected, or there are none."}
	case code == pytestUsage && !strings.Contains(r.output, "while loading conftest"):
		return &plan.InputError{Message: "pytest did not accept its arguments", Hint: "Its message is above."}
	default:
		r.add(plan.Test{Name: "pytest", Status: plan.Failed}, fmt.Sprintf("pytest did not finish (exit code %d)", code), r.output)
	}
	return nil
}

func (p *pytest) record(c junitCase, r *run) {
	if c.Name == "" {
		return
	}
	test := plan.Test{Name: c.Name, Spec: filepath.ToSlash(c.File), Line: c.Line + 1, Status: plan.Passed, DurationMS: int64(c.Seconds * 1000)}
	var message, evidence string
	for _, child := range c.Children {
		switch child.XMLName.Local {
		case "failure", "error":
			first, _, _ := strings.Cut(child.Message, "\n")
			test.Status, message = plan.Failed, cmp.Or(message, first)
		case "skipped":
			test.Status, test.SkipReason = plan.Skipped, child.Message
		}
		evidence += child.Text + "\n"
	}
	function, _, _ := strings.Cut(c.Name, "[")
	p.selected = append(p.selected, "."+c.Class+"."+function)
	r.add(test, message, evidence)
}

func (p *pytest) sources(tree *source.Tree) []*source.File {
	data := slices.DeleteFunc(slices.Clone(tree.Files), func(f *source.File) bool { return !f.IsData() })
	return append(tree.Reachable(slices.DeleteFunc(slices.Clone(tree.Files), func(f *source.File) bool {
		return !slices.ContainsFunc(p.paths, func(name string) bool {
			return f.Path == name || under(f.Path, name) && f.IsTest() && f.Language() == "python"
		})
	})), data...)
}

func (p *pytest) unselected(file *source.File, at int) bool {
	class, function := file.Enclosing(at)
	if !strings.HasPrefix(function, "test") || !file.IsTest() && !slices.Contains(p.paths, file.Path) {
		return false
	}
	name := "." + strings.TrimSuffix(filepath.Base(file.Path), ".py")
	if class != "" {
		name += "." + class
	}
	return !slices.ContainsFunc(p.selected, func(test string) bool { return strings.HasSuffix(test, name+"."+function) })
}

// IsPytest reports whether a path names pytest files rather than specs: a Python
// file, or a folder that has Python tests and no Markdown but a README.
func IsPytest(dir, path string) bool {
	if path, _, _ = strings.Cut(path, "::"); filepath.Ext(path) == ".py" {
		return true
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	entries, _ := os.ReadDir(path)
	tests := false
	for _, entry := range entries {
		switch name := entry.Name(); filepath.Ext(name) {
		case ".py":
			tests = tests || (&source.File{Path: name}).IsTest()
		case ".md", ".robot":
			if !strings.EqualFold(name, "README.md") {
				return false
			}
		}
	}
	return tests
}
