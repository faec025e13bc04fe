package robot_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/darn/darn/internal/browser/cdp"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/secret"
	"github.com/darn/darn/internal/settings"
	"github.com/darn/darn/internal/spec"
)

var driver = cdp.New(cdp.Config{})

func TestMain(m *testing.M) {
	code := m.Run()
	_ = driver.Close()
	os.Exit(code)
}

// app serves one page, which a test may replace, and a small API.
type app struct {
	url, dir string
	mu       sync.Mutex
	page     string
	events   []plan.Event
	// hasty gives up soon on each step of a rule, for tests in which they are to fail.
	hasty bool
}

func newApp(t *testing.T, page string) *app {
	t.Helper()
	if page == "" {
		data, err := os.ReadFile("testdata/page.html")
		if err != nil {
			t.Fatal(err)
		}
		page = string(data)
	}
	a := &app{page: page, dir: t.TempDir()}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/api/me" {
			w.Header().Set("Content-Type", "application/json")
			fmt.Fprintf(w, `{"id": 7, "known": %t}`, r.Header.Get("Authorization") == "Bearer tok-1234-abcd")
			return
		}
		a.mu.Lock()
		defer a.mu.Unlock()
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		fmt.Fprint(w, a.page)
	}))
	t.Cleanup(server.Close)
	a.url = server.URL
	return a
}

func (a *app) serve(page string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.page = page
}

// guide stands in for a model: a claim holds unless it says "untrue".
type guide struct{}

func (guide) Explore(_ context.Context, _ *run.Live, goal string) error {
	_, err := guide{}.Judge(context.Background(), nil, goal)
	return err
}

func (guide) Reword(context.Context, string) ([]plan.Action, error) { return nil, nil }

func (guide) Judge(_ context.Context, _ *run.Live, claim string) (string, error) {
	if strings.Contains(claim, "untrue") {
		return "", &plan.Failure{Cause: plan.CauseApp, Message: "it is not so"}
	}
	return "it is so", nil
}

// suite makes one test of some lines.
func suite(lines ...string) string {
	return "*** Test Cases ***\nCase\n    [Setup]    Given I start scenario \"case\" at \"${BASE_URL}/start\"\n    " + strings.Join(lines, "\n    ") + "\n"
}

// run performs a file, and saves its plan if it passed.
func (a *app) run(t *testing.T, name, text string) []plan.Test {
	t.Helper()
	parsed, err := spec.Parse(filepath.Join(a.dir, name), text)
	if err == nil {
		err = plan.Attach(parsed)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range parsed.Scenarios[0].Steps {
		for i := range step.Actions {
			if a.hasty && step.Rule != "" && step.Actions[i].TimeoutMS == 0 {
				step.Actions[i].TimeoutMS = 400
			}
		}
	}
	a.events = nil
	report, err := run.Specs(t.Context(), []*plan.Spec{parsed}, run.Options{
		Driver: driver, URL: a.url, Timeout: 20 * time.Second, Redactor: &secret.Redactor{}, AllowShell: true, Guide: guide{}, ReportDir: a.dir,
		Env:     settings.Env{"AITESTER_API_TOKEN": "tok-1234-abcd"}.Lookup,
		Observe: func(event plan.Event) { a.events = append(a.events, event) }, LogRules: true,
	})
	if err != nil {
		t.Fatal(err)
	}
	if grounded := report.Tests[0].Grounded; grounded != nil {
		if err := plan.Save(parsed, []plan.Scenario{*grounded}); err != nil {
			t.Fatal(err)
		}
	}
	return report.Tests
}

func (a *app) robot(t *testing.T, lines ...string) plan.Test {
	t.Helper()
	return a.run(t, "suite.robot", suite(lines...))[0]
}

// walks lists the details of the last run's events of one kind.
func (a *app) walks(kind plan.EventKind) []plan.Walk {
	var all []plan.Walk
	for _, event := range a.events {
		if event.Kind == kind {
			all = append(all, *event.Walk)
		}
	}
	return all
}

func expect(t *testing.T, test plan.Test, want plan.Status) {
	t.Helper()
	if test.Status != want {
		t.Fatalf("status %s, want %s: %+v %q", test.Status, want, test.Failure, test.Warnings)
	}
}
