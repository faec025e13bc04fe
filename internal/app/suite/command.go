package suite

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/project/source"
)

var robotLauncher = regexp.MustCompile(`^(?:robot|pabot)$`)

// launchers tell from a command which languages its suite is in.
var launchers = []struct {
	program   *regexp.Regexp
	languages []string
}{
	{robotLauncher, []string{"robot", "python"}},
	{regexp.MustCompile(`^(?:py\.?test|python[\d.]*|py|tox|nox|behave|nose2)$`), []string{"python"}},
	{regexp.MustCompile(`^(?:mvn[wd]?|gradlew?|java|ant)$`), []string{"java"}},
	{regexp.MustCompile(`^(?:npm|npx|pnpm|yarn|node|bun|deno|mocha|jest|vitest|tsx|ts-node|playwright)$`), []string{"javascript"}},
	{regexp.MustCompile(`^(?:dotnet|nunit3-console|vstest\.console)$`), []string{"csharp"}},
	{regexp.MustCompile(`^(?:ruby|rspec|rake|bundle|cucumber|rails)$`), []string{"ruby"}},
}

// command is a suite known only by the command that runs it. It counts as one test.
type command struct {
	dir  string
	argv []string
}

func newCommand(dir string, request Request) (runner, error) {
	program := request.Command[0]
	if strings.ContainsAny(program, `/\`) && !filepath.IsAbs(program) {
		program, _ = filepath.Abs(filepath.Join(dir, program))
	}
	if _, err := exec.LookPath(program); err != nil {
		problem := &plan.InputError{Message: fmt.Sprintf("cannot run %q: it is not an executable file, here or on PATH", request.Command[0])}
		if strings.Contains(request.Command[0], " ") {
			problem.Hint = "Give the command with no quotes around it, or as: darn heal -- sh -c '…'"
		}
		return nil, problem
	}
	return &command{dir, request.Command}, nil
}

func (c *command) perform(ctx context.Context, p process, r *run) error {
	code, err := p.run(ctx, r, c.argv...)
	if err != nil {
		return err
	}
	test, message := plan.Test{Name: strings.Join(c.argv, " "), Status: plan.Failed}, fmt.Sprintf("the command exited with code %d", code)
	if r.timedOut {
		message = "the command did not finish in " + p.timeout.String()
	}
	if r.green = code == 0; r.green {
		test.Status = plan.Passed
	}
	r.add(test, message, r.output)
	return nil
}

// sources leaves out the files of other languages and, if the command names test files, the other test files.
func (c *command) sources(tree *source.Tree) []*source.File {
	var languages, named []string
	for _, launcher := range launchers {
		if languages == nil && slices.ContainsFunc(c.argv, func(arg string) bool {
			name := filepath.Base(arg)
			return launcher.program.MatchString(strings.TrimSuffix(strings.TrimSuffix(name, ".exe"), ".cmd"))
		}) {
			languages = launcher.languages
		}
	}
	for i, arg := range c.argv[1:] {
		path, _, _ := strings.Cut(arg, "::")
		excluded := strings.Contains(c.argv[i], "ignore") || strings.Contains(c.argv[i], "deselect") || strings.Contains(c.argv[i], "exclude")
		if name, ok := inProject(c.dir, path); ok && !excluded && slices.ContainsFunc(tree.Files, func(f *source.File) bool { return f.IsTest() && under(f.Path, name) }) {
			named = append(named, name)
		}
	}
	return slices.DeleteFunc(slices.Clone(tree.Files), func(f *source.File) bool {
		return languages != nil && !f.IsData() && !slices.Contains(languages, f.Language()) ||
			f.IsTest() && named != nil && !slices.ContainsFunc(named, func(name string) bool { return under(f.Path, name) })
	})
}

func (c *command) unselected(*source.File, int) bool { return false }

func under(path, name string) bool {
	return name == "." || path == name || strings.HasPrefix(path, name+"/")
}

// inProject returns a path relative to the project, and whether it exists and is inside the project.
func inProject(dir, path string) (string, bool) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	resolve := func(path string) string {
		path, _ = filepath.Abs(path)
		path, _ = filepath.EvalSymlinks(path)
		return path
	}
	_, statErr := os.Stat(path)
	name, err := filepath.Rel(resolve(dir), resolve(path))
	return filepath.ToSlash(name), statErr == nil && err == nil && filepath.IsLocal(name)
}
