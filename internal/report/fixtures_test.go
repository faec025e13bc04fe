package report

import (
	"flag"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func golden(t *testing.T, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", name)
	got = strings.ReplaceAll(got, "\x1b", "␛")
	if *update {
		if err := disk.Write(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := udiff.Unified(path, "got", string(want), got); diff != "" {
		t.Errorf("if this change is intended, run with -update:\n%s", diff)
	}
}

func failedTest() plan.Test {
	const check = `Verify that the page shows "Order confirmed"`
	return plan.Test{
		Name: "A guest buys a backpack", Spec: "specs/checkout.md", Line: 3, URL: "http://shop.test",
		Status: plan.Failed, Cause: plan.CauseApp, DurationMS: 10_420, Again: "darn run specs/checkout.md",
		Results: []plan.StepResult{
			{Step: "Open /checkout", Line: 4, Status: plan.Passed},
			{Step: `Click "Pay"`, Line: 5, Status: plan.Passed, Notes: []string{`"Pay" matched "Pay now" in part`}},
			{Step: check, Line: 6, Status: plan.Failed, Error: "the text is not on the page"},
			{Step: `Click "Orders"`, Line: 7, Status: plan.Skipped},
			{Step: `Click "Cancel"`, Line: 10, Status: plan.Failed, Cleanup: true, Error: `nothing is named "Cancel"`},
		},
		Failure: &plan.Failure{
			Cause: plan.CauseApp, Message: "the text is not on the page", Step: check, Line: 6,
			Expected: "Order confirmed", Observed: "Order received", Proposal: "Order received",
			Candidates: []string{`heading "Order received"`, `link "Orders"`},
			URL:        "http://shop.test/checkout",
			Messages:   []string{"Your card could not be charged."},
			Requests:   []string{"POST http://shop.test/api/pay 500"},
			Console:    []string{"TypeError: receipt is undefined\n\tat pay (app.js:41:7)"},
			Screenshot: "reports/checkout-6.png",
			Hint:       "The server failed just before this step, so look at its log first.",
		},
	}
}

func healedTest() plan.Test {
	return plan.Test{
		Name: "Ann logs in", Spec: "specs/my account.md", Status: plan.Healed, DurationMS: 640,
		Results: []plan.StepResult{{
			Step: `Click "Log in"`, File: "specs/shared.md", Line: 4, Status: plan.Healed,
			Heals: []plan.Heal{{
				Element: "login.log_in", OldLocator: "id=login", NewLocator: "css=button[type='submit']",
				OldName: "Log in", NewName: "Sign in", Confidence: 0.934,
				Reasons: []string{"same role", "a rewording of its name", "the only submit button in the same form"},
			}},
		}},
	}
}

func mixedReport() plan.Report {
	const spec = "specs/search.md"
	report := plan.NewReport([]plan.Test{
		failedTest(),
		healedTest(),
		{Name: "Browsing", Spec: spec, Status: plan.Passed, DurationMS: 75_000, Warnings: []string{"it checks nothing"}},
		{Name: "By price", Spec: spec, Status: plan.Skipped, SkipReason: "not built yet"},
		{Name: "By name", Spec: spec, Status: plan.Flaky, Attempts: 2, DurationMS: 2100, Failure: &plan.Failure{
			Cause: plan.CauseGone, Message: `nothing is named "Search"`, Step: `Click "Search"`, Line: 14,
		}},
		{Name: "As a robot", Spec: spec, Line: 20, Status: plan.Blocked, DurationMS: 310, Failure: &plan.Failure{
			Cause: plan.CauseBlocked, Message: "the page asks for a CAPTCHA",
		}},
	})
	report.URL, report.DurationMS, report.ModelCalls = "http://shop.test", 76_200, 1
	return report
}

// withText is a test in which every free text, present or future, is the given one.
func withText(text string) plan.Test {
	var test plan.Test
	fill(reflect.ValueOf(&test).Elem(), text)
	test.Status, test.Failure.Cause, test.Failure.Line = plan.Flaky, plan.CauseApp, 1
	test.Results[0].Status = plan.Failed
	return test
}

func fill(value reflect.Value, text string) {
	switch value.Kind() {
	case reflect.String:
		value.SetString(text)
	case reflect.Slice:
		value.Set(reflect.MakeSlice(value.Type(), 1, 1))
		fill(value.Index(0), text)
	case reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
		fill(value.Elem(), text)
	case reflect.Struct:
		for i := range value.NumField() {
			if value.Type().Field(i).Tag.Get("json") != "-" {
				fill(value.Field(i), text)
			}
		}
	}
}
