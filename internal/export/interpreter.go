package export

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/darn/darn/internal/system"
)

const (
	// listMissing prints which of the modules in its arguments are not installed.
	listMissing = `import importlib.util, sys
assert sys.version_info >= (3, 10)
print("missing:", *(m for m in sys.argv[1:] if not importlib.util.find_spec(m)))`
	// parseAll prints the first syntax error among the sources on its input.
	parseAll = `import json, sys
assert sys.version_info >= (3, 10)
for path, source in json.load(sys.stdin.buffer).items():
    try: compile(source, path, "exec")
    except SyntaxError as error: print(ascii(error)); break`

	installDriver = "Install Chrome or Chromium and its driver (Debian: apt install chromium chromium-driver), or set SE_CHROMEDRIVER."
)

var (
	pytestSummary   = regexp.MustCompile(`(?m)^=* ?(\d+ \w+(?:, \d+ \w+)*) in [\d.]+s`)
	unittestSummary = regexp.MustCompile(`(?m)^Ran (\d+) tests? in .*\s+(.*)`)
	packageNames    = strings.NewReplacer("_", "-", "robot", "robotframework", "SeleniumLibrary", "robotframework-seleniumlibrary")
	noBrowser       = regexp.MustCompile(`NoSuchDriverException|SessionNotCreatedException|Service \S+ unexpectedly exited`)
)

// pythons lists the interpreters to try: the active environment, a .venv, then PATH.
func (t *trial) pythons() []string {
	var found []string
	here, _ := os.Getwd()
	for _, venv := range []string{t.getenv("VIRTUAL_ENV"), filepath.Join(t.dir, ".venv"), filepath.Join(here, ".venv"), filepath.Join(t.dir, "..", ".venv")} {
		if path, err := exec.LookPath(system.Current.InVenv(venv, "python")); venv != "" && err == nil {
			found = append(found, path)
		}
	}
	for _, name := range system.Current.Pythons() {
		found = append(found, t.lookPath(name))
	}
	return slices.Compact(slices.DeleteFunc(found, func(path string) bool { return path == "" }))
}

// python returns an interpreter that has the modules, or else the verdict that says what is missing.
func (t *trial) python(ctx context.Context, modules []string) (string, *Verdict) {
	t.env = append(t.env, "PYTHONDONTWRITEBYTECODE=1", "PYTHONUTF8=1", "PYTHONUNBUFFERED=1", "PYTHON_COLORS=0")
	if t.requests {
		modules = slices.Concat(modules, []string{"requests", "jsonpath_rfc9535"})
	}
	if t.emails {
		modules = slices.Concat(modules, []string{"aiosmtpd", "bs4", "requests"})
	}
	if t.codes {
		modules = slices.Concat(modules, []string{"pyotp"})
	}
	var lacking *Verdict
	for _, program := range t.pythons() {
		output, err := t.command(ctx, program, append([]string{"-c", listMissing}, modules...)...)
		_, missing, answered := strings.Cut(output, "missing:")
		if err != nil || !answered {
			continue
		}
		if missing = strings.TrimSpace(missing); missing == "" {
			return program, t.lacksDriver()
		}
		if lacking == nil {
			lacking = &Verdict{
				Outcome: Unverified, Summary: program + " lacks " + strings.ReplaceAll(missing, " ", " and "),
				Hint: "Run: " + system.Current.VenvAdvice(filepath.Join(t.dir, ".venv"), "-r", filepath.Join(t.dir, "requirements.txt")),
			}
		}
	}
	if lacking == nil {
		lacking = &Verdict{
			Outcome: Unverified, Summary: "Python 3.10 or later was not found",
			Hint: "Install Python, then: pip install " + packageNames.Replace(strings.Join(modules, " ")),
		}
	}
	return "", lacking
}

// lacksDriver returns a verdict if SE_CHROMEDRIVER names something that is not a program. Having no driver at all is
// fine, since Selenium Manager fetches one.
func (t *trial) lacksDriver() *Verdict {
	if browser := t.getenv("TEST_BROWSER"); t.noBrowser || browser == "edge" || browser == "firefox" {
		return nil
	}
	if named := t.getenv("SE_CHROMEDRIVER"); named != "" {
		if _, err := exec.LookPath(named); err != nil {
			return &Verdict{Outcome: Unverified, Summary: "SE_CHROMEDRIVER is " + named + ", which is not a program", Hint: installDriver}
		}
	}
	return nil
}

func runPytest(modules ...string) verifier {
	return func(ctx context.Context, run *trial) *Verdict {
		program, verdict := run.python(ctx, modules)
		if verdict != nil {
			return verdict
		}
		// Options meant for the user's own suite could leave tests out.
		run.env = append(run.env, "PYTEST_ADDOPTS=")
		program, args := run.pythonTool(program, "pytest")
		// A second -q, from the project's own settings, would leave out the summary.
		output, err := run.command(ctx, program, slices.Concat(args, []string{"--verbosity=-1", "--color=no", "-p", "no:cacheprovider"}, run.tests)...)
		summary := ""
		if all := pytestSummary.FindAllStringSubmatch(output, -1); all != nil {
			summary = all[len(all)-1][1]
		}
		return judge(summary, output, err)
	}
}

func runUnittest(ctx context.Context, run *trial) *Verdict {
	program, verdict := run.python(ctx, []string{"selenium"})
	if verdict != nil {
		return verdict
	}
	var all strings.Builder
	var failure error
	var failed, passed, skipped int
	for _, test := range run.tests {
		output, err := run.command(ctx, program, run.unittestArguments(test)...)
		all.WriteString(output)
		last := []string{"", "0", ""}
		if found := unittestSummary.FindAllStringSubmatch(output, -1); found != nil {
			last = found[len(found)-1]
		}
		count := func(kind string) int {
			_, rest, _ := strings.Cut(last[2], kind+"=")
			n := 0
			_, _ = fmt.Sscanf(rest, "%d", &n) // A kind that is not listed counts as none.
			return n
		}
		ran, _ := strconv.Atoi(last[1])
		bad := count("failures") + count("errors")
		failed, passed, skipped = failed+bad, passed+ran-bad-count("skipped"), skipped+count("skipped")
		if err != nil && !strings.HasPrefix(last[2], "NO TESTS") {
			failure = err
		}
	}
	return judge(tally(failed, passed, skipped), all.String(), failure)
}

// judge turns a summary such as "2 passed, 1 skipped" into a verdict. It is Passed only if at least one test passed and
// the command succeeded.
func judge(summary, output string, err error) *Verdict {
	verdict := &Verdict{Outcome: Failed, Summary: summary, Output: output}
	switch {
	case err == nil && strings.Contains(summary, "passed"):
		verdict.Outcome = Passed
	case err == nil:
		verdict.Outcome, verdict.Summary = Unverified, "no test ran: all are skipped"
	case noBrowser.MatchString(output) && !strings.Contains(summary, "passed") && !strings.Contains(output, "FAILURE_URL"):
		verdict.Outcome, verdict.Summary, verdict.Hint = Unverified, "Selenium could not start the browser", browserHint(output, installDriver)
	case summary == "":
		verdict.Summary = "the tests could not be run: " + err.Error()
	}
	return verdict
}

// NoSandbox is the variable that turns Chromium's sandbox off in generated code.
const NoSandbox = "NO_SANDBOX"

// browserHint says what to do about a browser that did not start. The generated code mentions NoSandbox in its error
// when the sandbox was the cause.
func browserHint(output, install string) string {
	if strings.Contains(output, "set "+NoSandbox+"=true") {
		return "Its sandbox cannot start here. Install Chrome or, if you trust the app, pass --no-sandbox."
	}
	return install
}

// checkPython has Python itself parse the files. Where there is none, Verify says so.
func checkPython(files []File) error {
	sources := map[string]string{}
	for _, file := range files {
		if strings.HasSuffix(file.Path, ".py") && !strings.HasPrefix(file.Path, "data/") {
			sources[file.Path] = string(file.Data)
		}
	}
	input, err := json.Marshal(sources)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	for _, program := range (&trial{env: os.Environ()}).pythons() {
		cmd := exec.CommandContext(ctx, program, "-I", "-S", "-c", parseAll)
		cmd.Stdin = bytes.NewReader(input)
		if output, err := cmd.Output(); err == nil && len(output) > 0 {
			return fmt.Errorf("nothing was written, because the generated code is not valid Python: %s", bytes.TrimSpace(output))
		} else if err == nil {
			break
		}
	}
	return nil
}
