package adopt_test

import (
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/darn/darn/internal/export"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/project/conventions"
)

// shop is an app whose order page can be broken.
type shop struct {
	url      string
	broken   atomic.Bool
	cleanUps atomic.Int32
}

func newShop(t *testing.T) *shop {
	s, mux := &shop{}, http.NewServeMux()
	mux.HandleFunc("/login", func(w http.ResponseWriter, r *http.Request) {
		if _, err := r.Cookie("user"); err == nil {
			http.Redirect(w, r, "/account", http.StatusSeeOther)
			return
		}
		fmt.Fprint(w, `<html><title>Sign in</title><form method=post action=/session><input id=user name=user><input id=pass name=pass type=password><button id=go>Log in</button></form>`)
	})
	mux.HandleFunc("/session", func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("pass") == "open-sesame" {
			http.SetCookie(w, &http.Cookie{Name: "user", Value: r.FormValue("user")})
		}
		http.Redirect(w, r, "/account", http.StatusSeeOther)
	})
	mux.HandleFunc("/account", func(w http.ResponseWriter, r *http.Request) {
		if user, err := r.Cookie("user"); err == nil {
			fmt.Fprintf(w, `<h1 id=hello>Welcome, %s</h1><a id=orders href=/orders>Orders</a>`, html.EscapeString(user.Value))
		}
	})
	mux.HandleFunc("/orders", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, map[bool]string{false: "<p>No orders in driver.self_page.x", true: "<p>Oops"}[s.broken.Load()])
	})
	mux.HandleFunc("/clean", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, s.cleanUps.Add(1)) })
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	s.url = server.URL
	return s
}

func step(verb plan.Verb, ref, selector, value string) plan.Step {
	action := plan.Action{Verb: verb, Value: value}
	if page, name, ok := strings.Cut(ref, "."); ok {
		action.Element = &plan.Element{Page: page, Name: name, Locators: []plan.Locator{{By: "css", Value: selector}}}
		if action.Password = name == "password_field"; page == "login" {
			action.Element.Fingerprint.Form = "login"
		}
		if strings.HasSuffix(name, "_button") {
			action.Element.Fingerprint.Role = "button"
		}
	}
	if verb == plan.Verify {
		action.Check = &plan.Check{Of: plan.OfText, Op: plan.Contains}
	}
	return plan.Step{Text: string(verb), Line: 1, Recorded: true, Actions: []plan.Action{action}}
}

func story(dir string) *plan.Spec {
	orders := step(plan.Click, "account.orders_link", "#orders", "")
	orders.Actions[0].TimeoutMS = 30_000
	return &plan.Spec{Path: filepath.Join(dir, "specs", "shop.md"), Title: "Shop", Scenarios: []plan.Scenario{
		{Name: "Log in", Tags: []string{"smoke"}, Steps: []plan.Step{
			step(plan.Open, "", "", "/login"),
			step(plan.Type, "login.username_field", "#user", "ann"),
			step(plan.Type, "login.password_field", "#pass", "open-sesame"),
			step(plan.Click, "login.log_in_button", "#go", ""),
			step(plan.Verify, "account.greeting", "#hello", "Welcome, ann"),
		}},
		{
			Name: "See the orders", StartFrom: "Log in",
			Steps:   []plan.Step{orders, step(plan.Verify, "", "", "No orders in driver.self_page.x")},
			Cleanup: []plan.Step{step(plan.Open, "", "", "/account"), orders, step(plan.Open, "", "", "/clean")},
		},
	}}
}

// unpack writes a project, with Windows line endings if it is the unittest one.
func unpack(t *testing.T, name string) (dir string, files map[string]string) {
	archive, err := txtar.ParseFile(filepath.Join("testdata", name+".txtar"))
	if err != nil {
		t.Fatal(err)
	}
	dir, files = t.TempDir(), map[string]string{}
	for i, file := range archive.Files {
		if files[file.Name] = string(file.Data); name == "unittest" {
			files[file.Name] = strings.ReplaceAll(strings.TrimSuffix(files[file.Name], "\n"), "\n", "\r\n")
		}
		archive.Files[i].Data = []byte(files[file.Name])
	}
	if err := txtar.Write(archive, dir); err != nil {
		t.Fatal(err)
	}
	return dir, files
}

func generate(dir, url string, spec *plan.Spec) (*export.Project, *export.Written, error) {
	theirs, err := conventions.Scan(dir, nil)
	if err != nil {
		return nil, nil, err
	}
	project, err := export.Generate([]*plan.Spec{spec}, export.Options{Target: theirs.Framework, Dir: dir, Existing: true, BaseURL: url})
	if err != nil {
		return nil, nil, err
	}
	written, err := export.Write(project, dir)
	return project, written, err
}

func read(t *testing.T, dir, name string) string {
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Error(err)
	}
	return string(data)
}

// keeps reports whether after is before with insertions.
func keeps(before, after string) bool {
	for line := range strings.Lines(before) {
		_, rest, found := strings.Cut(after, line)
		if after = rest; !found {
			return false
		}
	}
	return true
}

var projects = []struct {
	name, command, summary, amended string
	// holds has a text that each file must hold.
	holds map[string]string
}{
	{"pytest", "pytest", "5 passed", "page_objects/login_page.py", map[string]string{
		"page_objects/login_page.py":   "def log_in_2(self, username: str, password: str) -> None:\n        exact(self).type(self.USER, username)",
		"page_objects/account_page.py": "class AccountPage(PageBase):",
		"tests/test_shop_2.py":         "def test_log_in(browser: WebDriver) -> None:",
	}},
	{"bdd", "pytest", "3 passed", "src/shop/screens/login_screen.py", map[string]string{
		"src/shop/screens/account_screen.py": "from .base import BaseScreen",
		"tests/features/shop.feature":        "Scenario: See the orders",
		"tests/step_defs/shop_steps_test.py": "def exact_scenario(web: WebDriver)",
	}},
	{"unittest", "unittest discover -p *Test.py", "Ran 3 tests", "Pages/LoginPage.py", map[string]string{
		"Pages/LoginPage.py":   "\r\n\tdef log_in(",
		"Pages/AccountPage.py": "from Pages.BasePage import BasePage",
		"Tests/ShopTest.py":    "class ShopTest(BaseTest):",
	}},
	{"classes", "pytest", "3 passed", "", map[string]string{"e2e/test_shop.py": "@pytest.mark.usefixtures(\"setup\")\nclass TestShop:"}},
}

// wantOnlyAdditions checks that the project's files are as they were, but for lines added to the one that is amended.
func wantOnlyAdditions(t *testing.T, dir string, files map[string]string, amended string) {
	t.Helper()
	for name, before := range files {
		if after := read(t, dir, name); !keeps(before, after) || name != amended && after != before {
			t.Errorf("%s was changed:\n%s", name, after)
		}
	}
}

func TestCodeFitsItsProjectAndOnlyAddsToIt(t *testing.T) {
	t.Parallel()
	for _, want := range projects {
		t.Run(want.name, func(t *testing.T) {
			t.Parallel()
			dir, files := unpack(t, want.name)
			_, written, err := generate(dir, "http://shop.test", story(dir))
			if err != nil {
				t.Fatal(err)
			}
			if got := strings.Join(written.Amended, " "); got != want.amended {
				t.Errorf("amended %q, want %q", got, want.amended)
			}
			wantOnlyAdditions(t, dir, files, want.amended)
			for name, part := range want.holds {
				if text := read(t, dir, name); !strings.Contains(text, part) {
					t.Errorf("no %q in %s:\n%s", part, name, text)
				}
			}
			if _, again, err := generate(dir, "http://shop.test", story(dir)); err != nil || len(again.Files)+len(again.Amended)+len(again.Removed)+len(again.Kept) > 0 {
				t.Errorf("a second export changed something: %+v, %v", again, err)
			}
			lint := exec.CommandContext(t.Context(), "python3", "-m", "ruff", "check", "--isolated", "--no-cache", "--select", "E9,F", dir)
			if output, err := lint.CombinedOutput(); err != nil {
				t.Errorf("ruff: %v\n%s", err, output)
			}
		})
	}
}

func TestProjectsPassUnderTheirOwnCommandAndFailOnABug(t *testing.T) {
	t.Parallel()
	for _, want := range projects {
		t.Run(want.name, func(t *testing.T) {
			t.Parallel()
			app := newShop(t)
			dir, _ := unpack(t, want.name)
			if _, _, err := generate(dir, app.url, story(dir)); err != nil {
				t.Fatal(err)
			}
			own := exec.CommandContext(t.Context(), "python3", append([]string{"-m"}, strings.Fields(want.command)...)...)
			own.Dir, own.Env = dir, append(os.Environ(), "SHOP="+app.url, "STEP_TIMEOUT=60")
			if output, err := own.CombinedOutput(); err != nil || !strings.Contains(string(output), want.summary) || app.cleanUps.Load() != 1 {
				t.Fatalf("%v, with %d clean-ups; want %q:\n%s", err, app.cleanUps.Load(), want.summary, output)
			}

			app.broken.Store(true)
			spec := story(dir)
			spec.Scenarios[1].Steps[1].Actions[0].TimeoutMS = 500
			project, _, err := generate(dir, app.url, spec)
			if err != nil {
				t.Fatal(err)
			}
			verdict, err := export.Verify(t.Context(), project, dir, export.VerifyOptions{Env: []string{"STEP_TIMEOUT=60"}})
			if err != nil || !strings.HasPrefix(verdict.Summary, "1 failed, 1 passed") || !strings.Contains(verdict.Output, "does not show the text. Expected: 'No orders") || app.cleanUps.Load() != 2 {
				t.Errorf("on a broken app, with %d clean-ups: %+v, %v", app.cleanUps.Load(), verdict, err)
			}
		})
	}
}

func TestAProjectsOwnConstantGetsItsFingerprint(t *testing.T) {
	t.Parallel()
	app := newShop(t)
	dir, _ := unpack(t, "pytest")
	spec := story(dir)
	spec.Scenarios = spec.Scenarios[:1]
	typing := &spec.Scenarios[0].Steps[1].Actions[0]
	typing.Element.Fingerprint.Tag, typing.Element.Fingerprint.Name, typing.TimeoutMS = "input", "Coupon", 500
	project, _, err := generate(dir, app.url, spec)
	if err != nil {
		t.Fatal(err)
	}
	verdict, err := export.Verify(t.Context(), project, dir, export.VerifyOptions{})
	if err != nil || !strings.Contains(verdict.Output, "which is not what was recorded") {
		t.Errorf("a field with another name was not refused: %+v, %v", verdict, err)
	}
}

func TestWhatCannotBeDoneInAProjectIsRefused(t *testing.T) {
	t.Parallel()
	dir, files := unpack(t, "pytest")
	spec := story(dir)
	spec.Settings.Browser.Locale = "de-DE"
	if _, _, err := generate(dir, "http://shop.test", spec); err == nil || !strings.Contains(err.Error(), "shop.md has browser settings") {
		t.Errorf("browser settings: %v", err)
	}
	spec = story(dir)
	spec.Scenarios[0].Steps[0].Actions = []plan.Action{{Verb: plan.Send, API: &plan.API{Request: &plan.Request{Method: "GET", URL: "/"}}}}
	if _, _, err := generate(dir, "http://shop.test", spec); err == nil || !strings.Contains(err.Error(), "HTTP steps are not supported with --project") {
		t.Errorf("a request: %v", err)
	}
	base := strings.Replace(files["page_objects/page_base.py"], "(self, browser)", "(self, browser, tenant)", 1)
	if err := os.WriteFile(filepath.Join(dir, "page_objects/page_base.py"), []byte(base), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, _, err := generate(dir, "http://shop.test", story(dir)); err == nil || !strings.Contains(err.Error(), `needs the argument "tenant"`) {
		t.Errorf("a constructor's argument: %v", err)
	}
}
