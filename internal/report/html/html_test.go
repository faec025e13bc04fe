package html_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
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

const markup = `</script><img src=/fetched onerror=alert(1)><b>bold</b>`

func sample(t testing.TB, passing int) html.Page {
	t.Helper()
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 320, 180))); err != nil {
		t.Fatal(err)
	}
	var tests []plan.Test
	for i := range passing {
		test := plan.Test{Name: fmt.Sprintf("Order %d ships", i), Spec: "specs/orders.md", Status: plan.Passed}
		for n := range 5 {
			test.Results = append(test.Results, plan.StepResult{Step: fmt.Sprintf("Look at parcel %d-%d", i, n), Status: plan.Passed, DurationMS: 30})
		}
		tests = append(tests, test)
	}
	tests = append(tests, plan.Test{
		Name: "A guest signs up", Spec: "specs/join.md", Status: plan.Healed, Results: []plan.StepResult{
			{Step: "Click Join", Status: plan.Healed, Heals: []plan.Heal{{Element: "home.join", OldLocator: "css=#join", NewLocator: "css=#enrol", Confidence: 0.91, Reasons: []string{"same place"}}}},
			{Step: "Judge the welcome", Status: plan.Passed, ModelJudged: true},
			{Step: "Ask for the user", Status: plan.Passed, Exchanges: []plan.Exchange{{Method: "GET", URL: "/api/me", Status: 200, ResponseBody: "plan is gold"}}},
		},
	}, plan.Test{
		Name: "The total adds up", Spec: "specs/cart.md", Status: plan.Failed, Cause: plan.CauseApp,
		Results: []plan.StepResult{{Step: markup, Status: plan.Failed, Trace: "notes.txt"}},
		Failure: &plan.Failure{
			Cause: plan.CauseApp, Message: "The total is wrong", Observed: markup, URL: "javascript:alert(1)", Console: []string{"rate is undefined"}, Requests: []string{"GET /rates: 500"},
			Screenshot: "failed.png", Mark: &plan.Mark{Kind: plan.MarkWanted, Window: [2]int{320, 180}, Boxes: [][4]int{{20, 30, 40, 50}}},
			Diagnosis: &plan.Diagnosis{Blame: "app", Why: "Tax is added twice."},
		},
	})
	return html.Page{
		Report: plan.NewReport(tests), Notes: []string{markup},
		Trends: html.Trends{Runs: []html.PastRun{{PassRate: 100}, {PassRate: 75}}, Flaky: []html.Trouble{{Name: "Search is quick", Spec: markup}}},
		Picture: func(path string) ([]byte, error) {
			return map[string][]byte{"failed.png": picture.Bytes(), "notes.txt": []byte("private")}[path], nil
		},
	}
}

func render(t testing.TB, page html.Page) []byte {
	t.Helper()
	data, err := html.Render(page)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestTheReportInABrowser(t *testing.T) {
	pages := map[string][]byte{"/": render(t, sample(t, 3)), "/large": render(t, sample(t, 1998))}
	var fetched atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if pages[r.URL.Path] == nil {
			fetched.Add(1)
		}
		_, _ = w.Write(pages[r.URL.Path])
	}))
	defer server.Close()
	text, err := os.ReadFile("testdata/report.md")
	if err != nil {
		t.Fatal(err)
	}
	loaded, err := spec.Parse("report.md", string(text))
	if err != nil {
		t.Fatal(err)
	}
	driver := cdp.New(cdp.Config{})
	defer driver.Close()
	result, err := run.Specs(t.Context(), []*plan.Spec{loaded}, run.Options{
		Driver: driver, URL: server.URL, Env: os.LookupEnv, Redactor: &secret.Redactor{}, Timeout: time.Minute, Vars: map[string]string{"markup": markup},
	})
	if err != nil || len(result.Tests) == 0 {
		t.Fatalf("no scenario ran: %v", err)
	}
	for _, test := range result.Tests {
		if test.Status != plan.Passed {
			t.Errorf("%s: %s %+v", test.Name, test.Status, test.Failure)
		}
	}
	if fetched.Load() > 0 {
		t.Error("the report fetched something")
	}
}

func TestOnlyPicturesAreEmbeddedAndOnlyWhileThereIsRoom(t *testing.T) {
	page := sample(t, 3)
	out := string(render(t, page))
	if strings.Count(out, "data:image/png") != 1 || !strings.Contains(out, `<rect x="15" y="25" width="50" height="60"`) {
		t.Errorf("want one marked picture in\n%s", out)
	}
	page.Picture = func(string) ([]byte, error) { return append([]byte("\x89PNG"), make([]byte, 21<<20)...), nil }
	out = string(render(t, page))
	if strings.Count(out, "data:image/png") != 1 || !strings.Contains(out, "not included: <code>notes.txt") {
		t.Error("want the failure's picture, and the path of the step's")
	}
}

func BenchmarkRender(b *testing.B) {
	for _, n := range []int{3, 1998} {
		page := sample(b, n)
		b.Run(fmt.Sprint(n+2), func(b *testing.B) {
			for b.Loop() {
				render(b, page)
			}
		})
	}
}
