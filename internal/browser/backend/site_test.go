package backend_test

import (
	"fmt"
	"html"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/browser/backend"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/secret"
	"github.com/darn/darn/internal/spec"
)

// lag is far longer than a page needs to look settled.
const lag = 500 * time.Millisecond

func page(w http.ResponseWriter, format string, args ...any) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	fmt.Fprintf(w, "<!doctype html>"+format, args...)
}

// serve starts the site, to whose routes a test may add.
func serve(t *testing.T) (*http.ServeMux, string) {
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir("testdata/site")))
	for path, handle := range map[string]http.HandlerFunc{
		"/echo":   func(w http.ResponseWriter, r *http.Request) { page(w, "<p>%s", html.EscapeString(r.URL.RawQuery)) },
		"/empty":  func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) },
		"/broken": func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "Sorry", http.StatusInternalServerError) },
		"/bought": func(http.ResponseWriter, *http.Request) {
			t.Error("a click landed on a covered element or on its cover")
		},
		"/slow": func(w http.ResponseWriter, r *http.Request) {
			time.Sleep(lag)
			http.Redirect(w, r, "/echo?after=redirect", http.StatusSeeOther)
		},
		"/verdict": func(w http.ResponseWriter, _ *http.Request) {
			time.Sleep(lag)
			fmt.Fprint(w, "Payment refused")
		},
		"/export": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Disposition", `attachment; filename="orders.csv"`)
			fmt.Fprint(w, "id\n1\n")
		},
		"/cookie": func(w http.ResponseWriter, r *http.Request) {
			if name := r.FormValue("set"); name != "" {
				http.SetCookie(w, &http.Cookie{Name: "user", Value: name, HttpOnly: true, MaxAge: 3600})
				page(w, "<p>cookie set")
			} else if cookie, err := r.Cookie("user"); err == nil {
				page(w, "<p>user %s", html.EscapeString(cookie.Value))
			} else {
				page(w, "<p>user nobody")
			}
		},
	} {
		mux.Handle(path, handle)
	}
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return mux, server.URL
}

func freeAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	return listener.Addr().String()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, config backend.Config) browser.Driver {
	t.Helper()
	driver, err := backend.Open(config)
	must(t, err)
	t.Cleanup(func() { must(t, driver.Close()) })
	return driver
}

func write(t *testing.T, markdown string) string {
	path := filepath.Join(t.TempDir(), "spec.md")
	must(t, os.WriteFile(path, []byte(markdown), 0o644))
	return path
}

func load(t *testing.T, path string) *plan.Spec {
	t.Helper()
	loaded, err := spec.Load(path)
	must(t, err)
	must(t, plan.Attach(loaded))
	return loaded
}

func perform(t *testing.T, s *plan.Spec, options run.Options) []plan.Test {
	t.Helper()
	options.Env, options.Redactor, options.ReportDir = os.LookupEnv, &secret.Redactor{}, t.TempDir()
	report, err := run.Specs(t.Context(), []*plan.Spec{s}, options)
	must(t, err)
	return report.Tests
}

func expect(t *testing.T, test plan.Test, status plan.Status, cause plan.Cause) {
	t.Helper()
	if test.Status != status || test.Cause != cause {
		failure := plan.Failure{}
		if test.Failure != nil {
			failure = *test.Failure
		}
		t.Errorf("%s: %s %s, want %s %s\n%s: %s %s", test.Name, test.Status, test.Cause, status, cause, failure.Step, failure.Message, failure.Observed)
	}
}
