package proxy

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/darn/darn/internal/browser/browsertest"
	"github.com/darn/darn/internal/project/source"
	"github.com/darn/darn/internal/system"
)

// TestMain lets the test binary stand in for a driver, as darn does.
func TestMain(m *testing.M) {
	if args := system.Args(); len(args) > 0 && args[0] == StandInCommand {
		if err := StandIn(context.Background(), args[1:], os.Environ(), os.Stdout, os.Stderr); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		return
	}
	if !playPart(system.Args()) {
		m.Run()
	}
}

const says = ` onclick="top.document.title = this.textContent"`

// page is the app before a redesign. The redesign's replacements follow.
const page = `<!doctype html><title>Start</title><h1>Accounts</h1>
<label>Username <input id=user></label> <label>Password <input type=password name=pw></label>
<button class=go onclick="document.querySelector('output').textContent = 'Hello ' + document.querySelector('input').value">Log in</button>
<div>Result: <output id=out>none</output></div>
<table><tr><td>Ann<td><button class=edit onclick="document.title = 'Ann'">Edit</button><tr><td>Bob<td><button class=edit onclick="document.title = 'Bob'">Edit</button></table>
<form onsubmit="return false"><button` + says + `>Save</button><button` + says + `>Reset</button></form>
<button id=publish` + says + `>Publish</button><button` + says + `>Unpublish</button>
<p class=success>Import ended</p><button` + says + `>Download report</button>
<iframe src=/inner></iframe><div id=host><template shadowrootmode=open><button id=inner` + says + `>Subscribe</button></template></div>
<h2>Offer</h2><button id=close onclick="setTimeout(() => { this.remove(); document.title = 'closed' }, 300)">Close</button>
<h2>Help</h2><button>Close</button>
<button id=more onclick="setTimeout(() => this.after(Object.assign(document.createElement('button'), {id: 'late', textContent: 'Continue', onclick() { document.title = 'late' }})), 700)">More</button>`

var redesign = strings.NewReplacer(
	"id=user", "id=login", "name=pw", "name=pass", "class=go", "id=enter", "Log in", "Sign in", "id=out>", "id=result>", "class=edit", "class=change",
	`false">`, `false"><button`+says+`>Preview</button>`, `<button id=publish`+says+`>Publish</button>`, "", "class=success", "class=error",
	"id=inner", "id=join", "Log out", "Sign out", "id=close", "id=dismiss",
)

type app struct {
	*httptest.Server
	redesigned atomic.Bool
}

func newApp(t *testing.T) *app {
	a := &app{}
	a.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		html := page
		switch r.URL.Path {
		case "/inner":
			html = `<!doctype html><a href="#" onclick="top.document.title = 'left'">Log out</a>`
		case "/absent":
			html = `<!doctype html><button>Close</button>`
		}
		if a.redesigned.Load() {
			html = redesign.Replace(html)
		}
		fmt.Fprint(w, html)
	}))
	t.Cleanup(a.Close)
	return a
}

func start(t *testing.T, config Config) *Server {
	t.Helper()
	server, err := Start(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Close() })
	return server
}

// runSuite runs each group of cases in a plain webdriver.Chrome() of its own, through a proxy if there is one.
func runSuite(t *testing.T, a *app, server *Server, groups ...string) (seen []map[string]string) {
	t.Helper()
	driver, err := exec.LookPath("chromedriver")
	if err != nil {
		t.Fatal(err)
	}
	way, env := "direct", []string{"SE_CHROMEDRIVER=" + driver, "SE_OFFLINE=true"}
	if server != nil {
		way, env = "proxied", server.Env()
	}
	var stderr bytes.Buffer
	suite := exec.CommandContext(t.Context(), "python3", append([]string{"testdata/suite.py", a.URL, way, browsertest.Chromium()}, groups...)...)
	suite.Env, suite.Stderr = append(os.Environ(), env...), &stderr
	out, err := suite.Output()
	if err != nil || json.Unmarshal(out, &seen) != nil {
		t.Fatalf("%v\n%s%s", err, out, &stderr)
	}
	return seen
}

const missing = "NoSuchElementException"

var healthy = map[string]string{
	"form": "Hello ann", "row": "Bob", "frame": "left", "shadow": "Subscribe", "slid": "Save", "removed": "Publish",
	"checked_by_locator": "p", "listed": "2", "invisible": "closed", "absent": missing, "implicit": "late", "explicit": "late",
	"alert": "UnexpectedAlertPresentException", "invalid": "InvalidSelectorException", "disabled": "input",
}

func expect(t *testing.T, run string, got, want map[string]string) {
	t.Helper()
	for name, value := range want {
		if got[name] != value {
			t.Errorf("%s: %s saw %q, want %q", run, name, got[name], value)
		}
	}
}

func TestSuiteIsLearnedAndThenHealed(t *testing.T) {
	a, store := newApp(t), t.TempDir()
	all := strings.Join(slices.Sorted(maps.Keys(healthy)), ",")
	expect(t, "without the proxy", runSuite(t, a, nil, all)[0], healthy)

	learner := start(t, Config{StoreDir: store, Mode: Learn})
	expect(t, "learning", runSuite(t, a, learner, all)[0], healthy)
	if err := learner.Commit(true); err != nil {
		t.Fatal(err)
	}
	history, _ := os.ReadFile(filepath.Join(store, StoreFile))
	if text := string(history); !strings.Contains(text, `"Username"`) || strings.Contains(text, "hunter") || strings.Contains(text, "127.0.0.1") {
		t.Errorf("the history is not fit to commit:\n%s", text)
	}

	a.redesigned.Store(true)
	healer, want := start(t, Config{StoreDir: store}), maps.Clone(healthy)
	maps.Copy(want, map[string]string{"removed": missing, "checked_by_locator": missing, "disabled": missing, "by_words": "Download report"})
	expect(t, "healing", runSuite(t, a, healer, all+",by_words")[0], want)
	heals := map[string]string{}
	for _, heal := range healer.Heals() {
		heals[Locator{heal.Using, heal.Value}.Plain().String()] = strings.TrimSpace(heal.Locators[0].String() + " " + heal.Conflict)
	}
	wantHeals := map[string]string{
		"id=user": "id=login", "name=pw": "name=pass", "class=go": "id=enter", "css=div > #out": "id=result", "link=Log out": "link=Sign out",
		"id=inner": "id=join", "id=close": "id=dismiss", "xpath=//form/button[1]": "xpath=//button[normalize-space()='Save']",
		"class=edit":             "class=change",
		"id=download-report-btn": "xpath=//button[normalize-space()='Download report']",
	}
	if !maps.Equal(heals, wantHeals) {
		t.Errorf("heals: %q\nwant:  %q", heals, wantHeals)
	}
	if refusals := healer.Refusals(); len(refusals) != 2 || refusals[1].Was != `button "Publish" under "Accounts"` || refusals[1].Cause != "gone" {
		t.Errorf("refusals: %+v", refusals)
	}

	reporter := start(t, Config{StoreDir: store, Mode: ReportOnly, Ignore: []Locator{{Value: "inner"}}})
	expect(t, "reporting", runSuite(t, a, reporter, "form,shadow,slid")[0], map[string]string{"form": missing, "shadow": missing, "slid": "Preview"})
	if heals := reporter.Heals(); len(heals) != 2 || heals[0].Locators[0] != (Locator{source.ByID, "login"}) {
		t.Errorf("reported: %+v", heals)
	}
}

func TestEightBrowsersAtOnce(t *testing.T) {
	server := start(t, Config{StoreDir: t.TempDir()})
	for _, seen := range runSuite(t, newApp(t), server, slices.Repeat([]string{"frame,invisible"}, 8)...) {
		expect(t, "in parallel", seen, map[string]string{"frame": "left", "invisible": "closed"})
	}
	if server.Sessions() != 8 || len(server.Heals()) > 0 {
		t.Errorf("%d sessions, with the heals %+v", server.Sessions(), server.Heals())
	}
}
