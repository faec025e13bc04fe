package app

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/darn/darn/internal/llm/llmtest"
	"github.com/darn/darn/internal/plan"
)

// checkoutApp has a Last Name field that may lose what is typed, and lists that can be sorted and opened.
func checkoutApp(t *testing.T, losesLastName bool) string {
	t.Helper()
	loses := ""
	if losesLastName {
		loses = `oninput="this.value = ''"`
	}
	url, _ := notesApp(t, map[string]string{
		"/": `<h1>Shop</h1><label>Last Name <input id=last ` + loses + `></label><p id=out></p>
			<button onclick="out.outerHTML = last.value ? '<h2 id=out>Thank you</h2>' : '<p id=out role=alert class=error>Last Name is required</p>'">Pay</button>
			<button onclick="list.append(...[...list.children].reverse())">Sort</button>
			<ul id=list><li>Apron <a href=/a>View</a><li>Kettle <a href=/k>View</a></ul><a href=/cart>Cart</a>`,
		"/cart": `<h1>Shop</h1><ul><li>Apron <a href=/a>View</a><li>Mug <a href=/m>View</a></ul>`,
	})
	return url
}

func planScripted(t *testing.T, url string, exit int, turns ...any) (a *Workspace, result *Result, asked []string) {
	t.Helper()
	model := llmtest.Script(append([]any{stories("A shopper checks out")}, turns...)...)
	a = goalWorkspace(t, url, model)
	a.Options.Timeout = 3 * time.Second
	result, err := a.Plan(t.Context(), PlanRequest{Instruction: "make sure a shopper can check out", Goal: true, Verify: true})
	if asked = prompts(t, model); err != nil || result.ExitCode() != exit {
		t.Log(asked[len(asked)-1])
	}
	exitOf(t, exit, result, err)
	if _, err := os.Stat(filepath.Join(a.Dir, "specs")); (err == nil) != (exit == plan.ExitOK) {
		t.Errorf("exit %d, and the folder of specs: %v", exit, err)
	}
	return a, result, asked
}

func TestAModelMayNotLeaveOutAStepThatTheAppFailed(t *testing.T) {
	t.Parallel()
	_, result, asked := planScripted(t, checkoutApp(t, true), plan.ExitFailed,
		turn(t, "continue", `type|field "Last Name"|Lee`),
		turn(t, "done", `click|button "Pay"`, `check_text||Last Name is required`),
		turn(t, "done"))
	wantAll(t, asked[3], "the test may not leave it out")
	if f := result.Tests[0].Failure; f.Cause != plan.CauseApp || !strings.Contains(f.Step, "Last Name") || len(result.Triage) != 1 {
		t.Errorf("want a bug report on the field, got %+v", f)
	}
}

func TestAScenarioThatIsMeantToSucceedMayNotEndOnAnError(t *testing.T) {
	t.Parallel()
	endsOnError := turn(t, "done", `click|button "Pay"`, `check_text||Last Name is required`)
	_, result, asked := planScripted(t, checkoutApp(t, false), plan.ExitFailed, endsOnError, turn(t, "done"))
	wantAll(t, asked[2], "the page shows an error")
	if len(result.Triage) > 0 {
		t.Error("the model's own mistake was filed as a bug")
	}
	planScripted(t, checkoutApp(t, false), plan.ExitOK, endsOnError, turn(t, "done", `type|field "Last Name"|Lee`, `click|button "Pay"`, `check_text||Thank you`))
}

func TestWhetherACheckHeldBeforeIsJudgedByElementAndPage(t *testing.T) {
	t.Parallel()
	a, _, asked := planScripted(t, checkoutApp(t, false), plan.ExitOK,
		turn(t, "continue", `click|button "Sort"`),
		turn(t, "continue", `check_text||Kettle`),
		turn(t, "continue", `check_text|[^\n]*"Kettle"|Kettle`, `click|link "Cart"`),
		turn(t, "done", `check_text|item[^\n]*Apron|Apron`))
	wantAll(t, asked[3], "rejected: it held before")
	wantAll(t, projectFile(t, a, "specs/notes.md"), `first item`, `"Kettle"`, `"Apron" item`)
}
