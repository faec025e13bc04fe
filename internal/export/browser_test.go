package export_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/darn/darn/internal/export"
	"github.com/darn/darn/internal/plan"
)

func options(target, url string) export.Options {
	return export.Options{
		Target: target, BaseURL: url, Vars: map[string]string{"chore": "Feed the cat"},
		Env: func(name string) (string, bool) { return "hush-hush-9", name == "NOTE" },
	}
}

func save(t *testing.T, dir string, opts export.Options, specs ...*plan.Spec) (*export.Project, *export.Written) {
	t.Helper()
	opts.Dir = dir
	project, err := export.Generate(specs, opts)
	if err != nil {
		t.Fatal(err)
	}
	written, err := export.Write(project, dir)
	if err != nil {
		t.Fatal(err)
	}
	return project, written
}

// patient is the environment of every run. A step that is meant to fail has a short limit of its
// own, so the long one costs nothing. The JVMs end too soon to gain from optimising their code.
var patient = []string{"STEP_TIMEOUT=60", "JAVA_TOOL_OPTIONS=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"}

// timeLeft ends a run before `go test` gives up, which would leave its browser behind.
func timeLeft(t *testing.T) time.Duration {
	if deadline, ok := t.Deadline(); ok {
		return time.Until(deadline) - 10*time.Second
	}
	return time.Hour
}

// verify runs a project, and requires the outcome and summary in want.
func verify(t *testing.T, project *export.Project, dir, want string, env ...string) string {
	t.Helper()
	verdict, err := export.Verify(t.Context(), project, dir, export.VerifyOptions{Env: slices.Concat(patient, env), Timeout: timeLeft(t)})
	if err != nil {
		t.Fatal(err)
	}
	if got := string(verdict.Outcome) + ": " + verdict.Summary; got != want {
		t.Fatalf("got %q, want %q\n%s\n%s", got, want, verdict.Hint, verdict.Output)
	}
	return verdict.Output
}

// run runs a tool of the Python environment, which has to succeed.
func run(t *testing.T, dir string, env []string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "python3", append([]string{"-m"}, args...)...)
	cmd.Dir, cmd.Env = dir, slices.Concat(os.Environ(), patient, env)
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Errorf("%s: %v\n%s", strings.Join(args, " "), err, output)
	}
	return string(output)
}

func requireAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func TestPytestProjectPasses(t *testing.T) {
	t.Parallel()
	url, cleanUps := site(t)
	elsewhere, _ := site(t)
	dir := folder(t)
	project, _ := save(t, dir, options("pytest", url), accountSpec(), fieldsSpec(), windowsSpec(), profileSpec(elsewhere), dotenvSpec(t, filepath.Dir(dir)))
	verify(t, project, dir, "passed: 6 passed, 1 skipped")
	if n := cleanUps.Load(); n != 1 {
		t.Errorf("clean-up ran %d times, want once: the second test should take over, not repeat, the first", n)
	}
}

func TestPlainPytestRunsOneTestFromTheParentFolderOnAnotherURL(t *testing.T) {
	t.Parallel()
	recorded, _ := site(t)
	url, cleanUps := site(t)
	parent := t.TempDir()
	dir := filepath.Join(parent, "generated_tests")
	save(t, dir, options("pytest", recorded), accountSpec())
	save(t, dir, options("pytest", recorded), fieldsSpec())
	write(t, parent, ".env", "# Staging\nexport BASE_URL="+url+" # for now\n")
	requireAll(t, run(t, parent, nil, "pytest", "-k", "come_back", "--strict-markers"), "1 passed")
	if cleanUps.Load() != 1 {
		t.Error("the test did not run on BASE_URL")
	}
}

func TestPytestProjectFailsWhenItShould(t *testing.T) {
	t.Parallel()
	url, cleanUps := site(t)
	scenario := func(name string, actions ...plan.Action) plan.Scenario {
		return plan.Scenario{Name: name, Steps: steps(append([]plan.Action{do(plan.Open, nil, "/fields.html")}, actions...)...)}
	}
	wrong := scenario("wrong", briefly(shows("Card accepted for ${NOTE}")))
	wrong.Cleanup = steps(do(plan.Open, nil, "/clean"))
	dir := t.TempDir()
	project, _ := save(t, dir, options("pytest", url), spec("bugs", wrong,
		scenario("covered", briefly(do(plan.Click, element("fields.under_button", "#under"), ""))),
		scenario("old page", do(plan.Click, element("fields.leave_button", "#late"), ""), with(shows("Card declined"), func(a *plan.Action) { a.TimeoutMS = 5000 })),
		scenario("server error", do(plan.Click, element("fields.broken_link", "#broken"), ""), briefly(not(shows("Card declined")))),
		scenario("no container", briefly(not(check(plan.OfText, plan.Contains, element("fields.list", "#gone"), "card DECLINED")))),
	))
	output := verify(t, project, dir, "failed: 5 failed")
	requireAll(t, output, "does not show the text. Expected: 'Card accepted for •••'", "FAILURE_URL: "+url+"/fields.html", "FAILURE_ERRORS: ['Card declined']",
		"FAILURE_PAGE_TEXT: Total $30.50", "#under is covered by <i", "FAILURE_URL: "+url+"/login.html", "status 500", "#gone is not on the page")
	if cleanUps.Load() != 1 {
		t.Error("clean-up did not run after the failure")
	}
}

// That these fail on a wrong text is proven on Django.
func TestOtherPythonTargetsPass(t *testing.T) {
	t.Parallel()
	for _, target := range []string{"bdd", "unittest"} {
		t.Run(target, func(t *testing.T) {
			t.Parallel()
			url, cleanUps := site(t)
			dir := t.TempDir()
			project, _ := save(t, dir, options(target, url), accountSpec(), fieldsSpec())
			verify(t, project, dir, "passed: 3 passed, 1 skipped")
			if cleanUps.Load() == 0 {
				t.Error("clean-up did not run")
			}
		})
	}
}

func TestBasePageServesHandWrittenTests(t *testing.T) {
	t.Parallel()
	url, _ := site(t)
	dir := t.TempDir()
	save(t, dir, options("pytest", url), accountSpec())
	write(t, dir, "tests/test_by_hand.py", read(t, "testdata", "by_hand.py"))
	requireAll(t, run(t, dir, nil, "pytest", "tests/test_by_hand.py"), "3 passed")
}

func TestGeneratedPythonIsCleanAndTyped(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for _, target := range []string{"pytest", "bdd", "unittest"} {
		save(t, dir, options(target, "http://shop.test"), accountSpec(), fieldsSpec(), windowsSpec(), profileSpec("http://other.test"), namesSpec(),
			recorded(casesSpec(t, "holds")), recorded(parse(t, "mixed", mixed)))
	}
	run(t, dir, nil, "ruff", "check", "--output-format", "concise", "--extend-select", "E4,E7,E9,F,I,B,UP,W", ".")
	run(t, dir, nil, "ruff", "format", "--diff", "conftest.py", "support", "pages/base_page.py")
	run(t, dir, nil, "mypy", "--strict", "--explicit-package-bases", ".")
}
