package app

import (
	"encoding/json"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
)

// wishList shows a new wish at once, and takes it back if the server refuses it. It has the same as a plain form under /form.
func wishList(t *testing.T) string {
	t.Helper()
	var mu sync.Mutex
	wishes := []string{"A kite"}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		items := ""
		for _, wish := range wishes {
			items += "<li>" + html.EscapeString(wish) + "</li>"
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		switch r.Method + " " + r.URL.Path {
		case "POST /wishes":
			body, _ := io.ReadAll(r.Body)
			wishes = append(wishes, string(body))
		case "DELETE /wishes":
			wishes = wishes[:1]
		case "GET /wishes":
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(map[string]any{"wishes": wishes})
		case "POST /form":
			if slices.Contains(wishes, r.FormValue("wish")) {
				fmt.Fprint(w, `<p role=alert>That is there already</p>`)
				return
			}
			wishes = append(wishes, r.FormValue("wish"))
			http.Redirect(w, r, "/form?thanks", http.StatusSeeOther)
		case "GET /form":
			fmt.Fprintf(w, `<h1>Wishes %s</h1><form method=post action=/form><label>Wish <input name=wish></label><button>Save</button></form><ul>%s</ul>`, html.EscapeString(r.URL.RawQuery), items)
		default:
			fmt.Fprintf(w, `<h1>Wishes</h1><p>Popular: A bicycle</p><label>Wish <input id=wish></label><button id=save>Save</button><ul id=list>%s</ul><script>
				save.onclick = async () => {
					const item = list.appendChild(document.createElement('li'))
					item.textContent = wish.value
					wish.value = ''
					if (!(await fetch('/wishes', {method: 'POST', body: item.textContent})).ok) item.remove()
				}</script>`, items)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func audited(t *testing.T, a *Workspace, spec string, exit int) *plan.Audit {
	t.Helper()
	if err := disk.Write(filepath.Join(a.Dir, "specs", "wishes.md"), []byte(spec), 0o644); err != nil {
		t.Fatal(err)
	}
	result, err := a.Audit(t.Context(), nil)
	if result.Audit != nil {
		t.Logf("%+v", *result.Audit)
	}
	exitOf(t, exit, result, err)
	return result.Audit
}

func wantSabotages(t *testing.T, scenario plan.AuditedScenario, want ...string) {
	t.Helper()
	var got []string
	for _, s := range scenario.Sabotages {
		got = append(got, fmt.Sprint(s.Line, " ", s.Status, ": ", s.What))
	}
	if !slices.Equal(got, want) {
		t.Errorf("%s has the sabotages\n%s\nwant\n%s", scenario.Name, strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

const (
	wishSteps   = "## A wish is saved\n1. Open /\n2. Type \"A drum\" into \"Wish\"\n3. Click \"Save\"\n"
	wishCleanup = "\n### Cleanup\n1. DELETE /wishes\n"
)

func TestAWeakScenarioSurvivesAnAuditUntilItTakesTheAdvice(t *testing.T) {
	t.Parallel()
	a := goalWorkspace(t, wishList(t), nil)
	weak := wishSteps + "4. Verify that the page shows \"Wishes\"\n"
	audit := audited(t, a, weak+wishCleanup, plan.ExitFailed)
	sabotages := audit.Scenarios[0].Sabotages
	for _, what := range []string{`what is typed into "Wish" is lost`, `"Save" does nothing`, "POST /wishes never reaches the server"} {
		if !slices.ContainsFunc(sabotages, func(s plan.Sabotage) bool { return s.What == what && s.Status == plan.Survived }) {
			t.Errorf("it did not survive when %s", what)
		}
	}
	wantAll(t, projectFile(t, a, "reports/audit.html"), "Still passes when &#34;Save&#34; does nothing", fmt.Sprintf("Score %d%%", audit.Score))
	wantAll(t, projectFile(t, a, "reports/audit.json"), `"version": 1`, `"status": "survived"`)
	if _, err := os.Stat(filepath.Join(a.Dir, "specs", "wishes.json")); err == nil {
		t.Error("the audit wrote a plan")
	}

	var advised []string
	for _, s := range sabotages {
		if s.Status == plan.Survived && !slices.Contains(advised, strings.Join(s.Advice.Steps, "\n1. ")) {
			advised = append(advised, strings.Join(s.Advice.Steps, "\n1. "))
		}
	}
	strong := audited(t, a, weak+"1. "+strings.Join(advised, "\n1. ")+"\n"+wishCleanup, plan.ExitOK)
	if strong.Score != 100 || strong.Caught < len(sabotages) {
		t.Errorf("with %q added, it catches %d and scores %d", advised, strong.Caught, strong.Score)
	}
}

func TestAnAuditFindsACheckThatAnotherPartOfThePageSatisfies(t *testing.T) {
	t.Parallel()
	steps := strings.ReplaceAll(wishSteps, "A drum", "A bicycle") + "4. Verify that the page shows \"A bicycle\"\n"
	audit := audited(t, goalWorkspace(t, wishList(t), nil), steps+wishCleanup, plan.ExitFailed)
	for _, kind := range []plan.SabotageKind{plan.ValueAltered, plan.ListEmptied} {
		if !slices.ContainsFunc(audit.Scenarios[0].Sabotages, func(s plan.Sabotage) bool { return s.Kind == kind && s.Status == plan.Survived && s.Line == 5 }) {
			t.Errorf("it did not survive the sabotage %s", kind)
		}
	}
}

const formSteps = "## A wish is sent\n1. Open /form\n2. Type \"A drum\" into \"Wish\"\n3. Click \"Save\"\n4. Verify that the page shows \"A drum\"\n"

func TestAStrongScenarioCatchesEverySabotage(t *testing.T) {
	t.Parallel()
	audit := audited(t, goalWorkspace(t, wishList(t), nil), formSteps+wishCleanup, plan.ExitOK)
	wantSabotages(t, audit.Scenarios[0],
		`3 caught: what is typed into "Wish" is lost`, `4 caught: "Save" does nothing`,
		"4 caught: the server answers POST /form with 500", "4 caught: POST /form never reaches the server",
		`5 caught: the list that begins with "A kite" is empty`, `5 caught: the page shows something else in place of the new "A drum"`)
}

func TestAScenarioThatCannotBeRepeatedIsNotAudited(t *testing.T) {
	t.Parallel()
	a := goalWorkspace(t, wishList(t), nil)
	a.Options.Timeout = 3 * time.Second
	audit := audited(t, a, formSteps, plan.ExitFailed)
	wantSabotages(t, audit.Scenarios[0])
	wantAll(t, audit.Scenarios[0].NotAudited, "--reset")
}

func TestAnAuditOfHTTPStepsResetsBeforeEachReplay(t *testing.T) {
	t.Parallel()
	a := goalWorkspace(t, wishList(t), nil)
	a.Reset = "echo reset >> resets.txt"
	audit := audited(t, a, "## Wishes are listed\n1. POST /wishes with {}\n2. Verify that the status is 200\n3. GET /wishes\n4. Verify that the status is 200\n", plan.ExitFailed)
	wantSabotages(t, audit.Scenarios[0], "2 caught: the server answers POST /wishes with 500", "4 survived: the list $.wishes in the answer to GET /wishes is empty")
	wantAll(t, audit.Scenarios[0].Sabotages[1].Advice.Steps[0], "$.wishes", "at least 1")
	// One ordinary pass, two healthy replays, two sabotages, and the healthy replay after them.
	if resets := strings.Count(projectFile(t, a, "resets.txt"), "reset"); resets != 6 {
		t.Errorf("the data was reset %d times", resets)
	}
}

func TestAnIntentKeepsItsOwnChecksWhenItsClickIsSwallowed(t *testing.T) {
	t.Parallel()
	url, _ := notesApp(t, nil)
	a := goalWorkspace(t, url, nil)
	a.Options.Accounts = plan.Accounts{{Name: "default", Username: "ann", Password: notesPassword}}
	logIn := plan.Step{Text: "Log in", Line: 2, Actions: []plan.Action{{Verb: plan.LogIn}}}
	s := &plan.Spec{Path: "login.md", Scenarios: []plan.Scenario{{Name: "Ann logs in", Steps: []plan.Step{logIn}}}}
	first, err := a.pass(t.Context(), "Running", []*plan.Spec{s}, a.Options)
	if err != nil {
		t.Fatal(err)
	}
	scenarios, err := a.auditSpec(t.Context(), s, first.Tests)
	if err != nil {
		t.Fatal(err)
	}
	wantSabotages(t, scenarios[0], `2 caught: "Sign in" does nothing`, "2 caught: the server answers POST / with 500", "2 caught: POST / never reaches the server")
}
