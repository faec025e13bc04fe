package export

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/project/conventions"
)

// machineSetting matches the variables that say where a machine keeps its programs and how it reaches the network.
var machineSetting = regexp.MustCompile(`(?i)^(?:PATH|PATHEXT|HOME\w*|USER\w*|LOGNAME|SHELL|COMSPEC|TE?MP|TMPDIR|LANG|LC_\w+|TZ|CI|` +
	`SYSTEM\w+|WINDIR|\w*APPDATA|PROGRAM.+|(?:WAYLAND_)?DISPLAY|XAUTHORITY|XDG_\w+|DBUS_\w+|(?:DY)?LD_\w+|\w+_PROXY|SSL_\w+|\w+_CA_\w+|` +
	`VIRTUAL_ENV|(?:CONDA|PYENV|ASDF|MISE|NVM|VOLTA|NPM|JAVA|MAVEN|M2|SE|PLAYWRIGHT)_\w+|STEP_TIMEOUT)$`)

// ownEnvironment is what the project's own command would have in a new shell: the machine's
// settings, and the variables that the project's files name. It has nothing of darn's.
func ownEnvironment(theirs *conventions.Project) []string {
	return slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return !machineSetting.MatchString(name) && !theirs.Names(name)
	})
}

// ownVerifier runs the project's own command on the new tests.
func ownVerifier(theirs *conventions.Project, target string, usual verifier) verifier {
	if theirs.Framework == conventions.Behave {
		return runBehave
	}
	if theirs.Framework == conventions.Pytest || theirs.Framework == conventions.BDD {
		// pytest runs unittest's cases too.
		return runPytest(map[bool][]string{false: {"selenium", "pytest"}, true: {"selenium", "pytest", "pytest_bdd"}}[target == conventions.BDD]...)
	}
	return usual
}

// pythonTool returns the command that starts a module such as pytest. If the project runs it as a program, so does
// this: "python -m" would add the working folder to the import path, and hide an import that fails for the user.
func (t *trial) pythonTool(python, module string) (program string, args []string) {
	if t.theirs != nil && t.theirs.Command[0] == module {
		if program, err := exec.LookPath(filepath.Join(filepath.Dir(python), module)); err == nil {
			return program, nil
		}
	}
	return python, []string{"-m", module}
}

// unittestArguments returns Python's arguments for running one test file, by discovery if the project's own command
// uses that.
func (t *trial) unittestArguments(test string) []string {
	if t.theirs == nil || !slices.Contains(t.theirs.Command, "discover") {
		return []string{"-m", "unittest", test}
	}
	// The last pattern is the one that counts.
	return append(slices.Clone(t.theirs.Command[1:]), "-p", path.Base(test))
}

var behaveSummary = regexp.MustCompile(`(?m)^(\d+) scenarios? passed, (\d+) failed(?:, (\d+) error)?(?:, (\d+) hook_error)?.*?(\d+) skipped`)

func runBehave(ctx context.Context, run *trial) *Verdict {
	python, verdict := run.python(ctx, []string{"selenium", "behave"})
	if verdict != nil {
		return verdict
	}
	program, args := run.pythonTool(python, "behave")
	output, err := run.command(ctx, program, slices.Concat(args, []string{"--no-color", "--summary"}, run.tests)...)
	n := lastCounts(behaveSummary, output)
	return judge(tally(n[2]+n[3]+n[4], n[1], n[5]), output, err)
}

var suiteParameter = regexp.MustCompile(`<parameter\s+name="([\w.-]+)"\s+value="([^"]*)"`)

// mavenArguments run some test classes.
func (t *trial) mavenArguments(classes string) []string {
	if t.theirs == nil {
		return []string{"test", "-Dtest=" + classes}
	}
	args := []string{"test", "-Dtest=" + classes}
	if t.theirs.Command[1] == "verify" {
		args = []string{"verify", "-Dit.test=" + classes}
	}
	// Naming a class makes Maven pass over TestNG's suite, and so over the parameters in it.
	for _, found := range slices.Backward(suiteParameter.FindAllStringSubmatch(t.theirs.Text(t.theirs.SuiteFile()).String(), -1)) {
		args = append(args, "-D"+found[1]+"="+found[2])
	}
	return args
}

// playwrightCommand starts Playwright's tests: through the project's script, if it has one.
func (t *trial) playwrightCommand(node, cli string) (program string, args []string) {
	if npm := t.lookPath("npm"); t.theirs != nil && t.theirs.Command[0] == "npm" && npm != "" {
		return npm, append(slices.Clone(t.theirs.Command[1:]), "--")
	}
	return node, []string{cli, "test"}
}

// otherURLHint returns a hint if the project's base URL has a different origin from the one that the specs were
// recorded on.
func (p *Project) otherURLHint() string {
	held, recorded := p.theirs.BaseURL, p.built.Features[0].Profile.URL
	origin := regexp.MustCompile(`^\w+://[^/]*`).FindString
	if held == nil || !held.Known || recorded == "" || origin(held.Value) == origin(recorded) {
		return ""
	}
	return fmt.Sprintf("The project's %s is %s, and the spec was recorded on %s.", held.Code, held.Value, recorded)
}
