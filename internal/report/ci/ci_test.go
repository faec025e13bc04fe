package ci

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/report"
)

const awkward = "50% <b>]]>\x00\x1b[31m\n::error::`forged` @someone"

func scenario(name string, status plan.Status, cause plan.Cause) plan.Test {
	test := plan.Test{Name: name, Spec: "specs/a,b.md", Line: 2, Status: status, Cause: cause, Results: []plan.StepResult{{Step: "Click Go", Line: 3, Status: status}}}
	if cause != "" {
		test.Failure = &plan.Failure{Cause: cause, Message: awkward, Observed: awkward, Line: 3}
	}
	if status == plan.Healed {
		test.Results[0].Heals = []plan.Heal{{Element: "home.go", OldLocator: "css=#a", NewLocator: "css=#b"}}
	}
	return test
}

func runOf(tests ...plan.Test) Run { return Run{Report: plan.NewReport(tests)} }

func mixed() Run {
	return runOf(scenario("a", plan.Passed, ""), scenario(awkward, plan.Failed, plan.CauseApp), scenario("c", plan.Failed, plan.CauseEnvironment),
		scenario("d", plan.Skipped, ""), scenario("e", plan.Healed, ""))
}

func TestJUnitCountsEachOutcome(t *testing.T) {
	interrupted := runOf(scenario("a", plan.Passed, ""))
	interrupted.Interrupted, interrupted.OverallStatus = true, "FAIL"
	for want, run := range map[string]Run{"5 1 1": mixed(), "2 0 1": interrupted} {
		data, err := JUnit(run, filepath.ToSlash)
		var read suites
		if err = errors.Join(err, xml.Unmarshal(data, &read)); err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(read.Tests, read.Failures, read.Errors); got != want {
			t.Errorf("got %s, want %s in\n%s", got, want, data)
		}
	}
}

// Jenkins cuts a class's name at its last dot. GitLab keeps one case for a name, shows
// an element's text and not its message, and attaches the first file that is marked.
func TestJUnitSuitsJenkinsAndGitLab(t *testing.T) {
	passed, failed, skipped := scenario("Pay", plan.Passed, ""), scenario("Pay", plan.Failed, plan.CauseApp), scenario("Pay (2)", plan.Skipped, "")
	passed.Spec, failed.Spec, skipped.Spec = "specs/shop/v1.2.md", "specs/shop/v1.2.md", "specs/shop/v1.2.feature"
	failed.Failure.Screenshot, failed.Results[0].Step = "reports/pay.png", `Type "[[ATTACHMENT|.env]]" into Note`
	skipped.SkipReason = "not built yet"
	data, err := JUnit(runOf(passed, failed, skipped), func(path string) string { return "web/" + path })
	var read suites
	if err = errors.Join(err, xml.Unmarshal(data, &read)); err != nil {
		t.Fatal(err)
	}
	cases, names := append(read.Suites[0].Cases, read.Suites[1].Cases...), map[string]bool{}
	for _, c := range cases {
		if names[c.Name] = true; c.Classname != "specs.shop.v1_2" {
			t.Errorf("the class is %q", c.Classname)
		}
	}
	attached := regexp.MustCompile(`\[\[ATTACHMENT\|(.+?)\]\]`).FindAllStringSubmatch(cases[1].Out, -1)
	if len(names) != 3 || cases[2].Skipped.Text != "not built yet" || len(attached) != 1 || attached[0][1] != "web/reports/pay.png" {
		t.Errorf("got\n%s", data)
	}
}

func TestJSONHasTheCompatibleFields(t *testing.T) {
	full, _ := TestReport(mixed())
	recovery, _ := RecoveryReport(mixed())
	for _, field := range []string{`"format": 1`, `"total_tests": 5`, `"test_plan"`, `"action": "Click Go"`, `"test_number": 2`, `"failed_steps": 1`} {
		if !strings.Contains(string(full), field) || !strings.Contains(string(recovery), field) {
			t.Errorf("no %s in both reports", field)
		}
	}
	for _, field := range []string{`"requirement"`, `"ai_failure_analysis": null`, `"suggested_action"`} {
		if !strings.Contains(string(full), field) || strings.Contains(string(recovery), field) {
			t.Errorf("want %s in the full report alone", field)
		}
	}
	if none, _ := RecoveryReport(runOf(scenario("a", plan.Failed, plan.CauseApp))); none != nil {
		t.Error("a recovery report with nothing recovered")
	}
}

func TestPageTextForgesNothingOnGitHub(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(Annotations(mixed(), func(path string) string { return "web/" + path })), "\n")
	if len(lines) != 3 || !strings.HasPrefix(lines[0], "::error file=web/specs/a%2Cb.md,line=3,title=50%25 ") || !strings.HasPrefix(lines[2], "::warning ") {
		t.Errorf("got %q", lines)
	}
	if summary := Summary(mixed()); !strings.Contains(summary, "## darn: FAIL") || !strings.Contains(summary, "\\n::error::`forged` @someone ``") {
		t.Errorf("got %s", summary)
	}
}

func TestASharedStepsHealIsAnnotatedOnce(t *testing.T) {
	elsewhere := scenario("c", plan.Healed, "")
	elsewhere.Results[0].Line = 9
	got := Annotations(runOf(scenario("a", plan.Healed, ""), scenario("b", plan.Healed, ""), elsewhere), filepath.ToSlash)
	if strings.Count(got, ",line=3,") != 1 || strings.Count(got, ",line=9,") != 1 {
		t.Errorf("got %s", got)
	}
}

func TestRewriteReachesEveryTextAndLeavesTheOriginal(t *testing.T) {
	run := mixed()
	run.Tests[1].Failure.Diagnosis = &plan.Diagnosis{Blame: "app", Why: awkward}
	data, _ := json.Marshal(report.Rewrite(run.Report, func(string) string { return "x" }))
	if text := string(data); strings.Contains(text, "forged") || strings.Contains(text, "css=") || !strings.Contains(text, `"status":"healed"`) || !strings.Contains(text, `"blame":"app"`) {
		t.Errorf("got %s", text)
	}
	if run.Tests[1].Failure.Diagnosis.Why != awkward || run.Tests[4].Heals()[0].Element != "home.go" {
		t.Error("the original changed")
	}
}

func save(t *testing.T, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "test_report.json")
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func shard(t *testing.T, index, count int, tests ...plan.Test) string {
	run := runOf(tests...)
	run.Shard = [2]int{index, count}
	data, _ := TestReport(run)
	return save(t, data)
}

func TestMergeCountsAScenarioOnceAndHidesNoFailure(t *testing.T) {
	passed, failed := scenario("a", plan.Passed, ""), scenario("a", plan.Failed, plan.CauseApp)
	one, two := shard(t, 1, 2, passed), shard(t, 2, 2, scenario("b", plan.Passed, ""))
	broken := save(t, []byte(`{"agent": "darn", "overall_status": "FAIL", "tests": [], "error": {"message": "no browser"}}`))
	for want, files := range map[string][]string{
		"PASS 2 0 Left out 1 repeated": {one, two, one},
		"FAIL 2 1 Left out 2 repeated": {one, two, shard(t, 1, 2, failed), one},
		"FAIL 1 0 The results of 1 ":   {one},
		"FAIL 2 0 The run in ":         {one, two, broken},
	} {
		whole, err := Merge(files, "reports")
		if got := fmt.Sprintln(whole.OverallStatus, whole.TotalTests, whole.FailedTests, strings.Join(whole.Notes, " ")); err != nil || !strings.HasPrefix(got, want) {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}

func TestMergeTakesPicturesOnlyFromReportFolders(t *testing.T) {
	test := scenario("a", plan.Failed, plan.CauseApp)
	test.Failure.Screenshot = "../../photos/me.png"
	whole, err := Merge([]string{shard(t, 0, 0, test)}, "out")
	if err != nil || whole.Tests[0].Failure.Screenshot != filepath.Join("out", "screenshots", "me.png") {
		t.Errorf("got %+v, %v", whole.Tests, err)
	}
}

func TestMergeRefusesWhatIsNoResult(t *testing.T) {
	for content, want := range map[string]string{
		`{"agent": "darn", "tes`:        "not a darn result",
		`{"name": "other"}`:             "not a darn result",
		`{"format": 2, "tests": "new"}`: "format 2",
		`{"agent": "darn", "overall_status": "PASS", "tests": [{"status": "fine"}]}`: "unknown status",
	} {
		file := save(t, []byte(content))
		_, err := Merge([]string{file}, "reports")
		if input, ok := errors.AsType[*plan.InputError](err); !ok || input.File != file || !strings.Contains(input.Message, want) {
			t.Errorf("%s: got %v", content, err)
		}
	}
}
