package api_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/darn/darn/internal/api"
	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/browser/cdp"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/secret"
	"github.com/darn/darn/internal/spec"
)

const (
	password = `pa"ss&word 1`
	token    = "tok-93f1c07d"
	document = `{"id": 9007199254740993, "code": "7", "name": "a/b \"c\" & \u00e9", "none": null, "token": "` + token + `",
		"items": [{"id": 9007199254740992, "n": 1.0}, {"id": 9007199254740993, "n": 2}], "empty": []}`
	page = `<!doctype html><title>Cart</title><p id="seen"></p><script>seen.textContent = "Has " + document.cookie</script>
		<button onclick="document.cookie = 'page=yes'; fetch('/echo?x=1', {method: 'POST', body: JSON.stringify({n: 1, m: 2})})">Add</button>`
)

func echo(w http.ResponseWriter, r *http.Request) {
	user, pass, _ := r.BasicAuth()
	seen := map[string]any{"method": r.Method, "path": r.URL.EscapedPath(), "header": r.Header, "basic": user + ":" + pass}
	if r.ParseMultipartForm(1<<20) == nil {
		for name, files := range r.MultipartForm.File {
			seen[name] = fmt.Sprint(files[0].Filename, " ", files[0].Size)
		}
	}
	if body, _ := io.ReadAll(r.Body); json.Valid(body) {
		seen["json"] = json.RawMessage(body)
	}
	seen["form"] = r.Form
	_ = json.NewEncoder(w).Encode(seen)
}

// serve starts an app, whose /away redirects to another origin. It counts the requests to /count and /drop.
func serve(t *testing.T) (string, *atomic.Int32) {
	t.Helper()
	other := httptest.NewServer(http.HandlerFunc(echo))
	count, mux := &atomic.Int32{}, http.NewServeMux()
	mux.HandleFunc("/echo/", echo)
	mux.HandleFunc("/echo", echo)
	mux.Handle("/here", http.RedirectHandler("/echo", http.StatusFound))
	mux.Handle("/away", http.RedirectHandler(other.URL, http.StatusTemporaryRedirect))
	mux.Handle("/loop", http.RedirectHandler("/loop", http.StatusFound))
	for path, text := range map[string]string{"/doc": document, "/page": page, "/link": `{"next": "` + other.URL + `"}`} {
		mux.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, text) })
	}
	mux.HandleFunc("/set", func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Set-Cookie", "api=yes") })
	mux.HandleFunc("/crash", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusInternalServerError) })
	mux.HandleFunc("/huge", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, api.MaxBody+1)) })
	mux.HandleFunc("/hang", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	mux.HandleFunc("/count", func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprintf(w, `{"n": %d}`, count.Add(1)) })
	mux.HandleFunc("/drop", func(http.ResponseWriter, *http.Request) { count.Add(1); panic(http.ErrAbortHandler) })
	app := httptest.NewServer(mux)
	t.Cleanup(app.Close)
	t.Cleanup(other.Close)
	return app.URL, count
}

// perform runs steps, which " | " separates, and gives all that a user could see of the run.
func perform(t *testing.T, driver browser.Driver, url, steps string) (passed bool, output string) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "note.txt"), []byte("hello"), 0o600); err != nil {
		t.Fatal(err)
	}
	parsed, err := spec.Parse(filepath.Join(dir, "api.md"), "## Test\n1. "+strings.ReplaceAll(steps, " | ", "\n1. "))
	if err != nil {
		t.Fatal(err)
	}
	report, err := run.Specs(t.Context(), []*plan.Spec{parsed}, run.Options{
		Driver: driver, URL: url, Timeout: time.Minute, Redactor: &secret.Redactor{}, Env: func(string) (string, bool) { return password, true },
	})
	if err != nil {
		return false, err.Error()
	}
	if grounded := report.Tests[0].Grounded; grounded != nil {
		stored, err := plan.Encode(parsed, []plan.Scenario{*grounded})
		if output = string(stored); err != nil {
			t.Fatal(err)
		}
	}
	if f := report.Tests[0].Failure; f != nil {
		output += strings.Join([]string{f.Message, f.Expected, f.Observed, f.Curl}, " / ")
	}
	return report.PassedTests == 1, output + api.Encode(report)
}

type stepCase struct{ steps, failure string }

func check(t *testing.T, driver browser.Driver, cases []stepCase) {
	t.Helper()
	for _, c := range cases {
		url, _ := serve(t)
		passed, output := perform(t, driver, url, c.steps)
		if passed != (c.failure == "") || !strings.Contains(output, c.failure) {
			t.Errorf("%s\nwant the failure %q, got %.900s", c.steps, c.failure, output)
		}
		for _, hidden := range []string{token, "word 1", "word+1", "written-out-9"} {
			if strings.Contains(output, hidden) {
				t.Errorf("%s\nshows %q: %.900s", c.steps, hidden, output)
			}
		}
	}
}

// The driver is nil here, so a run that wanted a browser would panic.
func TestSteps(t *testing.T) {
	check(t, nil, []stepCase{
		{`GET /doc | $.id is 9007199254740993 | $.items[0].n is 1 | $.none is null | $.items has 2 items | $.items[*].n is at least 1 | $.items contains {"n": 2}`, ""},
		{`GET /doc | $.id is 9007199254740992`, "9007199254740992 / 9007199254740993"},
		{`GET /doc | $.code is 7`, `7 / "7"`},
		{`GET /doc | $.items[*].n is 1`, "1 / 2"},
		{`GET /doc | $.label is not "x"`, "has no $.label"},
		{`GET /doc | $.itmes[*] has 0 items`, "has no $.itmes"},
		{`GET /doc | $.empty[*] has 0 items | $.empty[*].n does not contain 1 | $.items[*].n does not contain 3`, ""},
		{`GET /doc | $.items[*].n does not contain 2`, "not containing 2"},
		{`GET /doc | The response contains {"items": [{"n": 3}]}`, "$.items is not as expected"},
		{`GET /doc | The body does not contain "& É"`, "the body is not as expected"},
		{`GET /doc | $.token is "x"`, secret.Mask},
		{`GET /doc | $.items[0] matches the schema {"properties": {"n": {"type": "string"}}}`, "$.items[0].n: got number, want string"},
		{`GET /doc | $.first-name is 1`, "is not a JSONPath"},
		{`GET /page | $.a does not exist`, "is not JSON"},
		{`GET /nowhere | The response does not contain "card"`, "answered GET /nowhere with status 404"},
		{`GET /nowhere | The response contains "not found" | The response does not contain "card"`, "proves nothing"},
		{`POST /crash`, "with status 500"},
		{`Verify that the status is 200`, "has sent no request"},
		{`GET /doc | Remember $.id as id | Remember $.code as code | Remember $.name as name | POST /echo/{name}?q={name} with {"id": {id}, "code": {code}, "text": "<{name}>"}` +
			` | $.json is {"id": 9007199254740993, "code": "7", "text": "<a/b \"c\" & é>"} | $.form.q[0] is {name} | $.path starts with "/echo/a%2Fb"`, ""},
		{`POST /echo with the form a="1 & 2" and the file "note.txt" as note | $.form.a[0] is "1 & 2" | $.note is "note.txt 5"`, ""},
		{`PUT /echo as "ann" with password ${PW} | $.basic is "ann:${PW}"`, ""},
		{`POST /echo with {"password": "written-out-9"} | $.json.password is "written-out-9"`, ""},
		{`GET /doc | Remember $.token as t | Set the header Authorization to "Bearer {t}" | Verify POST /echo with {"a": "it's", "b": "${PW}"} returns 201`,
			`-H 'Authorization: Bearer •••' -H 'Content-Type: application/json' --data-raw '{"a": "it'\''s", "b": "•••"}'`},
		{`Use the API key ${PW} | GET /set | GET /here | $.header['X-Api-Key'] exists | $.header.Cookie[0] is "api=yes" | GET /echo without credentials | $.header has 3 items`, ""},
		{`Use the API key ${PW} | GET /set | GET /away | $.method is "GET" | $.header['X-Api-Key'] does not exist | $.header.Cookie does not exist`, ""},
		{`Use the bearer token ${PW} | GET /link | Remember $.next as next | GET {next} | $.header.Authorization does not exist`, ""},
		{`Verify POST /away with {"password": "${PW}"} returns 200`, "307"},
		{`Verify GET /here returns 302 | The header Location is "/echo"`, ""},
		{`GET /loop`, "redirected more than 10 times"},
		{`GET /huge`, "larger than the limit"},
		{`GET /hang within 50 ms`, "did not answer"},
		{`GET /count | Wait until $.n is 3`, ""},
		{`GET /count | Wait until $.n is 2 | Wait until $.n is 4`, ""},
		{`Repeat POST /count until $.n is 2`, ""},
		{`POST /count | Wait until $.n is 2`, "may change data"},
	})
}

func TestAWriteIsSentOnce(t *testing.T) {
	url, count := serve(t)
	passed, output := perform(t, nil, url, `GET /doc | POST /drop with the header Idempotency-Key="1"`)
	if passed || count.Load() != 1 {
		t.Errorf("it was sent %d times: %s", count.Load(), output)
	}
}

func TestMixedSteps(t *testing.T) {
	driver := cdp.New(cdp.Config{})
	defer func() { _ = driver.Close() }()
	check(t, driver, []stepCase{
		{`GET /set | Open /page | Verify that the page shows "api=yes" | Click Add | Verify that the page sent POST /echo?x=1 with {"n": 1} and got 200` +
			` | Verify that no DELETE /echo was sent | GET /echo | $.header.Cookie[0] contains "page=yes"` +
			` | Forget the credentials | Reload the page | Verify that the page does not show "api=yes"`, ""},
		{`Open /page | Click Add | Verify that the page sent POST /echo with {"n": 2} within 2 seconds`, "did not send POST /echo"},
		{`Open /page | Click Add | Verify that no POST /echo was sent`, "the page sent POST /echo"},
		{`GET /doc | Open /page | Click Add | Verify that the status is 200`, "not the page's own request"},
	})
}
