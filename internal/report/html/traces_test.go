package html_test

import (
	"compress/gzip"
	"encoding/base64"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/darn/darn/internal/browser/cdp"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/report/html"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/secret"
	"github.com/darn/darn/internal/spec"
)

const (
	password   = "tulip-Zebra-4471"
	tracedSpec = `## A parcel is sent
1. Open /
2. Type "Leeds" into Town
3. Type "` + password + `" into Password
4. Click Send
5. Verify that the page shows "Parcel sent" within 1 second

## The page opens
1. Open /
2. Verify that the page shows "Parcels"
`
)

func depot(requests *atomic.Int32) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		switch r.URL.Path {
		case "/":
			w.Header().Set("Content-Security-Policy", "default-src 'self' 'unsafe-inline'")
			http.ServeFile(w, r, "testdata/traced.html")
		case "/style.css":
			w.Header().Set("Content-Type", "text/css")
			_, _ = io.WriteString(w, ".folded { display: none } h1 { background: url(/logo.svg) no-repeat right }")
		case "/logo.svg":
			w.Header().Set("Content-Type", "image/svg+xml")
			_, _ = io.WriteString(w, `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><circle cx="20" cy="20" r="18" fill="teal"/></svg>`)
		case "/api/parcels":
			w.WriteHeader(http.StatusServiceUnavailable)
		default:
			http.NotFound(w, r)
		}
	}
}

func runText(t *testing.T, text string, options run.Options) plan.Report {
	t.Helper()
	loaded, err := spec.Parse("traced.md", text)
	if err != nil {
		t.Fatal(err)
	}
	options.Env, options.Redactor, options.Timeout = os.LookupEnv, &secret.Redactor{}, 30*time.Second
	result, err := run.Specs(t.Context(), []*plan.Spec{loaded}, options)
	if err != nil || len(result.Tests) != 2 {
		t.Fatalf("got %d scenarios: %v", len(result.Tests), err)
	}
	return result
}

func wantNoSecret(t *testing.T, path string) {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	data, err := io.ReadAll(unzipped)
	if err != nil || !strings.Contains(string(data), "Inside the frame") {
		t.Fatalf("the trace has no page: %v", err)
	}
	for _, unwanted := range []string{password[:6], password[6:], base64.StdEncoding.EncodeToString([]byte(password)), "only-the-app-knows", "A script ran", "attachShadow"} {
		if strings.Contains(string(data), unwanted) {
			t.Errorf("the trace holds %q", unwanted)
		}
	}
}

func TestATraceShowsThePageOfflineWithNoScriptOrSecret(t *testing.T) {
	var requests atomic.Int32
	app := httptest.NewServer(depot(&requests))
	defer app.Close()
	driver := cdp.New(cdp.Config{})
	defer driver.Close()

	pages := map[string][]byte{}
	for path, every := range map[string]bool{"/failed": false, "/every": true} {
		result := runText(t, tracedSpec, run.Options{Driver: driver, URL: app.URL, ReportDir: t.TempDir(), Trace: every})
		if traced := result.Tests[1].Trace != ""; traced != every {
			t.Errorf("%s: the scenario that passed has a trace: %v", path, traced)
		}
		wantNoSecret(t, result.Tests[0].Trace)
		pages[path] = render(t, html.Page{Report: plan.NewReport(result.Tests[:1]), Picture: os.ReadFile})
	}
	before := requests.Load()
	reports := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = w.Write(pages[r.URL.Path]) }))
	defer reports.Close()
	text, err := os.ReadFile("testdata/trace.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range runText(t, string(text), run.Options{Driver: driver, URL: reports.URL}).Tests {
		if test.Status != plan.Passed {
			t.Errorf("%s: %s %+v", test.Name, test.Status, test.Failure)
		}
	}
	if requests.Load() != before {
		t.Error("a snapshot fetched something from the app")
	}
}
