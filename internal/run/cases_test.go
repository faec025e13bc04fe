package run_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pelletier/go-toml/v2"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/browser/cdp"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/secret"
	"github.com/darn/darn/internal/spec"
)

// A pageCase is a small page, some steps and the right verdict, which is
// model-labelled. The page calls hit(name) to say what really happened and
// say(text) to show a message. %OTHER% is the same server under a cross-site name.
//
// A case that passes is run again from its plan: on the page of Later if it has
// one, which takes the keys that it leaves out from the first run, or else frozen.
type pageCase struct {
	Name, Why, Steps string
	Files, Secrets   map[string]string
	visit
	Later *visit
}

type visit struct {
	Page   string
	Routes map[string]route
	// Hits are what the page must report, in order. One that starts with ~ is a regular expression.
	Hits *[]string
	// Expect is passed, survives (passed or healed), failed or blocked.
	Expect string
	Causes []plan.Cause
	Flags  []string
	// Says is text that the result must hold.
	Says string
}

type route struct {
	Body    string
	Status  int
	Delay   float64
	Headers map[string]string
}

// The handlers leave the markup once it is parsed, so that they give the finder no hints.
const prelude = `<!doctype html><script>
function hit(name) { const r = new XMLHttpRequest(); r.open('POST', '/__hit', false); r.send(name) }
function say(text) { document.body.appendChild(document.createElement('p')).textContent = text }
addEventListener('DOMContentLoaded', () => document.querySelectorAll('*').forEach(el => {
  for (const on of el.getAttributeNames().filter(a => a.startsWith('on'))) {
    const handler = el[on]; el.removeAttribute(on); el[on] = handler
  }
}))
</script>`

type caseSite struct {
	mu    sync.Mutex
	visit visit
	hits  []string
}

func (s *caseSite) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	sent, _ := io.ReadAll(r.Body)
	s.mu.Lock()
	reply, known := s.visit.Routes[r.URL.Path]
	switch {
	case r.URL.Path == "/__hit":
		s.hits = append(s.hits, string(sent))
	case r.URL.Path == "/" && !known:
		reply.Body = s.visit.Page
	case !known:
		reply = route{Status: http.StatusNotFound, Body: "Not found"}
	}
	s.mu.Unlock()
	select {
	case <-time.After(time.Duration(reply.Delay * float64(time.Second))):
	case <-r.Context().Done():
	}
	kind := cmp.Or(map[string]string{".json": "application/json", ".js": "text/javascript", ".csv": "text/csv"}[path.Ext(r.URL.Path)], "text/html")
	body := strings.ReplaceAll(reply.Body, "%OTHER%", "http://"+strings.Replace(r.Host, "127.0.0.1", "localhost", 1))
	if kind == "text/html" && body != "" {
		body = prelude + body
	}
	w.Header().Set("Content-Type", kind+"; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	for name, value := range reply.Headers {
		w.Header().Set(name, value)
	}
	w.WriteHeader(cmp.Or(reply.Status, http.StatusOK))
	_, _ = io.WriteString(w, body)
}

// TestCases runs on the browser that darn finds, or on the one in DARN_BROWSER_PATH.
func TestCases(t *testing.T) {
	driver := cdp.New(cdp.Config{Path: os.Getenv("DARN_BROWSER_PATH")})
	t.Cleanup(func() { _ = driver.Close() })
	files, _ := filepath.Glob("testdata/cases/*.toml")
	// Most of a case is waiting, so more run at once than there are cores.
	slots := make(chan struct{}, 4)
	var all sync.WaitGroup
	for _, file := range files {
		var table struct{ Case []pageCase }
		data, _ := os.ReadFile(file)
		if err := toml.Unmarshal(data, &table); err != nil || len(table.Case) == 0 {
			t.Fatalf("%s: %v", file, err)
		}
		for _, c := range table.Case {
			slots <- struct{}{}
			all.Go(func() {
				defer func() { <-slots }()
				t.Run(strings.TrimSuffix(filepath.Base(file), ".toml")+"/"+c.Name, func(t *testing.T) { c.check(t, driver) })
			})
		}
	}
	all.Wait()
}

func (c pageCase) check(t *testing.T, driver browser.Driver) {
	dir := t.TempDir()
	text := "# Case\n\n## " + c.Name + "\n\n1. " + strings.ReplaceAll(strings.TrimSpace(c.Steps), "\n", "\n1. ") + "\n"
	for name, content := range c.Files {
		writeCaseFile(t, filepath.Join(dir, name), content)
	}
	writeCaseFile(t, filepath.Join(dir, "spec.md"), text)
	site := &caseSite{}
	server := httptest.NewServer(site)
	defer server.Close()

	first := c.visit
	first.Expect = cmp.Or(first.Expect, "passed")
	visits := []visit{first}
	if later := c.Later; later != nil {
		later.Page, later.Hits, later.Expect = cmp.Or(later.Page, first.Page), cmp.Or(later.Hits, first.Hits), cmp.Or(later.Expect, "survives")
		if later.Routes == nil {
			later.Routes = first.Routes
		}
		visits = append(visits, *later)
	} else if first.Expect == "passed" {
		first.Flags, first.Says = []string{"--frozen"}, ""
		visits = append(visits, first)
	}
	for i, v := range visits {
		site.mu.Lock()
		site.visit, site.hits = v, nil
		site.mu.Unlock()
		test := c.play(t, driver, dir, server.URL, v)
		result, _ := json.Marshal(test)
		site.mu.Lock()
		problem := v.problem(test, string(result), site.hits)
		site.mu.Unlock()
		saved, _ := os.ReadFile(filepath.Join(dir, "spec.json"))
		for name, value := range c.Secrets {
			if written := string(result) + string(saved); strings.Contains(written, value) || strings.Contains(written, url.QueryEscape(value)) {
				problem = "the secret " + name + " was written"
			}
		}
		if problem != "" {
			failure, _ := json.Marshal(test.Failure)
			t.Fatalf("run %d: %s\n%s\n%s", i+1, problem, c.Why, failure)
		}
	}
}

func (c pageCase) play(t *testing.T, driver browser.Driver, dir, address string, v visit) plan.Test {
	loaded, err := spec.Load(filepath.Join(dir, "spec.md"))
	if err == nil {
		err = plan.Attach(loaded)
	}
	if err != nil {
		t.Fatal(err)
	}
	// Only a case that must fail sits out its timeout.
	timeout := 3 * time.Second
	if v.Expect == "passed" || v.Expect == "survives" {
		timeout = run.DefaultTimeout
	}
	report, err := run.Specs(t.Context(), []*plan.Spec{loaded}, run.Options{
		Driver: driver, URL: address, Timeout: timeout, Frozen: slices.Contains(v.Flags, "--frozen"), Redactor: &secret.Redactor{},
		Env: func(name string) (string, bool) { value, ok := c.Secrets[name]; return value, ok },
	})
	if err != nil {
		t.Fatal(err)
	}
	if grounded := report.Tests[0].Grounded; grounded != nil {
		if err := plan.Save(loaded, []plan.Scenario{*grounded}); err != nil {
			t.Fatal(err)
		}
	}
	return report.Tests[0]
}

func (v visit) problem(test plan.Test, result string, hits []string) string {
	fits := func(got, want string) bool {
		return got == want || strings.HasPrefix(want, "~") && regexp.MustCompile("^(?:"+want[1:]+")$").MatchString(got)
	}
	switch survived := v.Expect == "survives" && test.Status.Green(); {
	case !survived && string(test.Status) != v.Expect:
		return fmt.Sprintf("status %s, want %s (hits %q)", test.Status, v.Expect, hits)
	case len(v.Causes) > 0 && !slices.Contains(v.Causes, test.Cause):
		return fmt.Sprintf("cause %s, want %s", test.Cause, v.Causes)
	case v.Hits != nil && !slices.EqualFunc(hits, *v.Hits, fits):
		return fmt.Sprintf("hits %q, want %q", hits, *v.Hits)
	case !strings.Contains(result, v.Says):
		return fmt.Sprintf("the result does not say %q", v.Says)
	}
	return ""
}

func writeCaseFile(t *testing.T, path, content string) {
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}
