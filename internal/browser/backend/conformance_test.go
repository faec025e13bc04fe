package backend_test

import (
	"flag"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/browser/backend"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
)

// way is a back end with a browser.
type way struct {
	name   string
	config backend.Config
	// cannot lists the scenarios that must fail, as in the table in docs/backends.md.
	cannot []string
	// only, if set, shortens the suite for a way that is slow to start, unless -exhaustive is given.
	only []string
}

var exhaustive = flag.Bool("exhaustive", false, "run the whole conformance suite on every way")

var ways = []way{
	{name: "cdp", config: backend.Config{Backend: backend.CDP}},
	{name: "firefox", config: backend.Config{Browser: "firefox"}, cannot: []string{"Native drag"}},
	{name: "playwright", config: backend.Config{Backend: backend.Playwright}, cannot: []string{"Headers"}},
	{name: "agent-browser", config: backend.Config{Backend: backend.AgentBrowser}},
	{
		name: "chromedriver", config: backend.Config{Backend: backend.WebDriver}, cannot: []string{"Popup"},
		only: []string{"Frames", "Tabs", "Popup", "Absence on a loading page", "Headers"},
	},
	{
		name: "classic", config: backend.Config{Capabilities: map[string]any{"webSocketUrl": false}},
		cannot: []string{"Closed shadow roots", "Download", "Starting logged in", "Profile", "Headers"},
		only:   []string{"Keys and fields", "Frames", "Dialogs", "Popup", "Upload", "File chooser", "Absence on a loading page", "Headers"},
	},
}

func TestConformance(t *testing.T) {
	mux, url := serve(t)
	recorded := record(t, mux, url)
	leaked := gate(mux, t)
	for _, w := range ways {
		t.Run(w.name, func(t *testing.T) {
			t.Parallel()
			options := run.Options{Driver: open(t, w.config), URL: url, Vars: map[string]string{"down": "http://" + freeAddress(t)}}
			t.Run("steps", func(t *testing.T) { w.conforms(t, load(t, "testdata/conformance.md"), options) })
			t.Run("profile", func(t *testing.T) {
				w.conforms(t, load(t, write(t, profileSpec)), options)
				w.conforms(t, load(t, write(t, headersSpec)), options)
				if leaked.Swap(false) {
					t.Error("another origin was sent the app's header or login")
				}
			})
			if w.only != nil && !*exhaustive {
				return
			}
			t.Run("healing", func(t *testing.T) {
				for version, want := range map[string]plan.Test{
					"old": {Status: plan.Passed}, "renamed": {Status: plan.Healed}, "removed": {Status: plan.Failed, Cause: plan.CauseGone},
				} {
					options.URL = url + "/shop/" + version + "/"
					expect(t, perform(t, load(t, recorded), options)[0], want.Status, want.Cause)
				}
			})
		})
	}
}

func (w way) conforms(t *testing.T, s *plan.Spec, options run.Options) {
	options.Select = func(_ *plan.Spec, scenario *plan.Scenario) bool {
		// With no error to raise, a closed root only costs the wait for an element that is not there.
		blind := scenario.Name == "Closed shadow roots" && slices.Contains(w.cannot, scenario.Name)
		return !blind && (w.only == nil || *exhaustive || slices.Contains(w.only, scenario.Name))
	}
	for _, test := range perform(t, s, options) {
		t.Logf("%5d ms  %s", test.DurationMS, test.Name)
		switch {
		case slices.Contains(w.cannot, test.Name):
			if test.Failure == nil || !strings.Contains(test.Failure.Message, browser.ErrUnsupported.Error()) {
				t.Errorf("%s: %s with %+v, want it refused as unsupported", test.Name, test.Status, test.Failure)
			}
		case len(test.Tags) > 0:
			expect(t, test, plan.Failed, plan.Cause(test.Tags[0]))
		default:
			expect(t, test, plan.Passed, "")
		}
	}
}

// record grounds a spec on the default back end, for every back end to replay and heal.
func record(t *testing.T, mux *http.ServeMux, url string) (path string) {
	buttons := map[string]string{
		"old":     `<button id="place" class="primary" onclick="log.textContent = 'Placed'">Place order</button>`,
		"renamed": `<button id="submit-order" class="primary" onclick="log.textContent = 'Placed'">Place your order</button>`,
	}
	mux.HandleFunc("/shop/{version}/", func(w http.ResponseWriter, r *http.Request) {
		page(w, `<h1>Basket</h1><button onclick="log.textContent = 'Placed'">Empty basket</button> %s<p id="log">`, buttons[r.PathValue("version")])
	})
	path = write(t, "## Order\n\n1. Click \"Place order\" within 3 seconds\n2. Verify that the page shows \"Placed\"\n")
	s := load(t, path)
	test := perform(t, s, run.Options{Driver: open(t, backend.Config{}), URL: url + "/shop/old/"})[0]
	if test.Grounded == nil {
		t.Fatalf("the spec was not grounded: %+v", test.Failure)
	}
	must(t, plan.Save(s, []plan.Scenario{*test.Grounded}))
	return path
}

const profileSpec = `# Profile

Viewport: 800x600
Locale: de-DE
Time zone: Asia/Tokyo
User agent: Tester
Basic auth: ann:gate-pass-77

## Profile

1. Open /gate
2. Verify that the page shows "800 de-DE Asia/Tokyo Tester"
3. Open /away
4. Verify that the page shows "elsewhere"
`

const headersSpec = `# Headers

Header: X-Team: blue

## Headers

1. Open /team?hop=1
2. Verify that the page shows "team blue"
3. Open /away
4. Verify that the page shows "elsewhere"
`

// gate adds the routes of those two specs, and notes any secret that reaches another origin.
func gate(mux *http.ServeMux, t *testing.T) (leaked *atomic.Bool) {
	leaked = &atomic.Bool{}
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Team")+r.Header.Get("Authorization") != "" {
			leaked.Store(true)
		}
		page(w, "<p>elsewhere")
	}))
	t.Cleanup(other.Close)
	mux.Handle("/away", http.RedirectHandler(other.URL, http.StatusFound))
	mux.HandleFunc("/team", func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("hop") != "" {
			http.Redirect(w, r, "/team", http.StatusFound)
			return
		}
		page(w, "<p>team %s", r.Header.Get("X-Team"))
	})
	mux.HandleFunc("/gate", func(w http.ResponseWriter, r *http.Request) {
		if user, password, _ := r.BasicAuth(); user != "ann" || password != "gate-pass-77" {
			w.Header().Set("WWW-Authenticate", `Basic realm="gate"`)
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		page(w, "<script>document.write(`<p>${innerWidth} ${navigator.language} ${Intl.DateTimeFormat().resolvedOptions().timeZone} ${navigator.userAgent}`)</script>")
	})
	return leaked
}
