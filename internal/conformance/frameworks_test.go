package conformance_test

import (
	"cmp"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"github.com/darn/darn/internal/browser/browsertest"
)

// A project is an exported folder, ready to run.
type project struct {
	dir      string
	tests    []string
	env      []string
	mustPass bool
	smtpPort string
}

// results hold the failure of each trial that ran, by its number. A pass is an empty text.
type results map[int]string

// A framework runs a whole project in one command. Its error explains any result that is missing.
type framework struct {
	run func(*testing.T, project) (results, error)
	// Without -all it gets one case in oneIn and, with core, a sixth of those in coreFiles.
	oneIn uint32
	core  bool
}

var frameworks = map[string]framework{
	"pytest":     {run: runPytest, oneIn: 40, core: true},
	"playwright": {run: runPlaywright, oneIn: 40, core: true},
	"bdd":        {run: runPytest, oneIn: 60},
	"unittest":   {run: runPytest, oneIn: 60},
	"robot":      {run: runRobot, oneIn: 60},
	"java":       {run: runMaven, oneIn: 60},
}

func (p project) workers() string {
	if p.smtpPort != "" {
		return "1"
	}
	return strconv.Itoa(min(atOnce, len(p.tests)))
}

// command always returns an error with the output, since tests that fail are no fault of the command.
func (p project) command(t *testing.T, program string, args ...string) error {
	timeout := shortTimeout
	if p.mustPass {
		timeout = longTimeout
	}
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = p.dir
	cmd.Env = slices.Concat(os.Environ(), p.env, []string{"BASE_URL=", "MAILPIT_URL=", "SMTP_PORT=" + p.smtpPort, fmt.Sprint("STEP_TIMEOUT=", timeout.Seconds()), "FORCE_COLOR=0"})
	cmd.Env = append(cmd.Env, "SE_BROWSER_PATH="+browsertest.Chromium(), "BROWSER_PATH="+browsertest.Chromium())
	output, err := cmd.CombinedOutput()
	return errors.Join(err, fmt.Errorf("%s printed:\n%s", program, output[max(len(output)-6000, 0):]))
}

func runPytest(t *testing.T, p project) (results, error) {
	return p.junit("junit.xml", p.command(t, "python3", "-m", "pytest", "-q", "-n", p.workers(), "--junitxml=junit.xml", "-o", "junit_logging=all"))
}

func runRobot(t *testing.T, p project) (results, error) {
	return p.junit("junit.xml", p.command(t, "python3", "-m", "robot", "--xunit", "junit.xml", "--log", "NONE", "--report", "NONE", "tests"))
}

func runMaven(t *testing.T, p project) (results, error) {
	// The JVMs end too soon to gain from optimising their code.
	p.env = append(p.env, "JAVA_TOOL_OPTIONS=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
	return p.junit("target/surefire-reports/TEST-*.xml", p.command(t, "mvn", "--batch-mode", "--offline", "test", "-DforkCount="+p.workers()))
}

var trialNumber = regexp.MustCompile(`(?i)trial[ _-]?(\d+)`)

func (r results) add(name, failure string) {
	if match := trialNumber.FindStringSubmatch(name); match != nil {
		number, _ := strconv.Atoi(match[1]) // They are digits.
		r[number] += failure
	}
}

type junitSuite struct {
	Suites []junitSuite `xml:"testsuite"`
	Cases  []struct {
		Class    string         `xml:"classname,attr"`
		Failures []junitFailure `xml:"failure"`
		Errors   []junitFailure `xml:"error"`
		Skipped  []junitFailure `xml:"skipped"`
		Output   string         `xml:"system-out"`
	} `xml:"testcase"`
}

type junitFailure struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

func (s junitSuite) addTo(all results) {
	for _, inner := range s.Suites {
		inner.addTo(all)
	}
	for _, test := range s.Cases {
		all.add(test.Class, "")
		for _, failure := range slices.Concat(test.Failures, test.Errors, test.Skipped) {
			all.add(test.Class, cmp.Or(failure.Text, failure.Message)+"\n"+test.Output)
		}
	}
}

func (p project) junit(pattern string, printed error) (results, error) {
	all := results{}
	files, _ := filepath.Glob(filepath.Join(p.dir, pattern)) // The patterns are valid.
	for _, file := range files {
		var suite junitSuite
		data, err := os.ReadFile(file)
		if err = errors.Join(err, xml.Unmarshal(data, &suite)); err != nil {
			return nil, err
		}
		suite.addTo(all)
	}
	return all, printed
}

type playwrightSuite struct {
	Suites []playwrightSuite
	Specs  []struct {
		File  string
		Tests []struct {
			Results []struct {
				Status string
				Errors []struct{ Message string }
				Stdout []struct{ Text string }
			}
		}
	}
}

func (s playwrightSuite) addTo(all results) {
	for _, inner := range s.Suites {
		inner.addTo(all)
	}
	for _, spec := range s.Specs {
		for _, result := range spec.Tests[0].Results {
			if all.add(spec.File, ""); result.Status != "passed" {
				all.add(spec.File, fmt.Sprintln(result.Status, result.Errors, result.Stdout))
			}
		}
	}
}

func runPlaywright(t *testing.T, p project) (results, error) {
	modules, err := filepath.Abs("../../.tools/playwright/node_modules")
	if err = errors.Join(err, os.Symlink(modules, filepath.Join(p.dir, "node_modules")), p.expectFailures()); err != nil {
		return nil, err
	}
	p.env = append(p.env, "PLAYWRIGHT_JSON_OUTPUT_FILE=report.json")
	printed := p.command(t, "node", "node_modules/@playwright/test/cli.js", "test", "--reporter=json,dot", "--workers="+p.workers())
	var report playwrightSuite
	data, err := os.ReadFile(filepath.Join(p.dir, "report.json"))
	if err = errors.Join(err, json.Unmarshal(data, &report)); err != nil {
		return nil, errors.Join(err, printed)
	}
	all := results{}
	report.addTo(all)
	return all, printed
}

// expectFailures saves time: Playwright starts a new process and browser after each
// failure that it was not told to expect. Its report still says how each test ended.
func (p project) expectFailures() error {
	if p.mustPass {
		return nil
	}
	for _, test := range p.tests {
		path := filepath.Join(p.dir, test)
		code, err := os.ReadFile(path)
		if err = errors.Join(err, os.WriteFile(path, append(code, "test.fail();\n"...), 0o644)); err != nil {
			return err
		}
	}
	return nil
}
