package run_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/darn/darn/internal/browser/cdp"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/secret"
	"github.com/darn/darn/internal/spec"
)

// runSpecText runs a spec against a handler, in a browser of its own unless the options bring one.
func runSpecText(ctx context.Context, t testing.TB, text string, handler http.HandlerFunc, options run.Options) plan.Report {
	t.Helper()
	loaded, err := spec.Parse("spec.md", text)
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		handler(w, r)
	}))
	defer server.Close()
	if options.Driver == nil {
		options.Driver = cdp.New(cdp.Config{})
		defer options.Driver.Close()
	}
	options.URL, options.Env, options.Redactor = server.URL, os.LookupEnv, &secret.Redactor{}
	report, err := run.Specs(ctx, []*plan.Spec{loaded}, options)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func wantVerdicts(t *testing.T, report plan.Report, exit int, want ...string) {
	t.Helper()
	var got []string
	for _, test := range report.Tests {
		got = append(got, strings.TrimSpace(fmt.Sprint(test.Status, " ", test.Cause)))
		if test.Failure != nil {
			t.Logf("%s: %s", test.Name, test.Failure.Message)
		}
	}
	if !slices.Equal(got, want) || report.ExitCode() != exit {
		t.Fatalf("got %q with exit %d, want %q with exit %d", got, report.ExitCode(), want, exit)
	}
}

const twoScenarios = `# Faults
## First
1. Open /first
2. Verify that the page shows "Never"
## Second
1. Open /second
2. Verify that the page shows "Fine"
`

// groupMembers lists the processes of a process group whose command line holds a text.
func groupMembers(group, text string) []int {
	var found []int
	stats, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, path := range stats {
		stat, _ := os.ReadFile(path)
		command, _ := os.ReadFile(filepath.Join(filepath.Dir(path), "cmdline"))
		fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
		if len(fields) > 2 && fields[2] == group && strings.Contains(string(command), text) {
			pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(path)))
			found = append(found, pid)
		}
	}
	return found
}

func TestACrashFailsOnlyItsScenario(t *testing.T) {
	for name, victims := range map[string]string{"tab": "--type=renderer", "browser": ""} {
		t.Run(name, func(t *testing.T) {
			actual, err := cdp.Find(cdp.Config{})
			if err != nil {
				t.Fatal(err)
			}
			wrapper := filepath.Join(t.TempDir(), "headless-shell")
			if err := os.WriteFile(wrapper, fmt.Appendf(nil, "#!/bin/sh\nprintf $$ >\"$0.pid\"\nexec %q \"$@\"\n", actual), 0o755); err != nil {
				t.Fatal(err)
			}
			driver := cdp.New(cdp.Config{Path: wrapper})
			defer driver.Close()
			report := runSpecText(t.Context(), t, twoScenarios, func(w http.ResponseWriter, r *http.Request) {
				switch r.URL.Path {
				case "/first":
					fmt.Fprint(w, `<p>Working</p><script>onload = () => fetch('/crash')</script>`)
				case "/crash":
					group, _ := os.ReadFile(wrapper + ".pid")
					for _, pid := range groupMembers(string(group), victims) {
						if process, err := os.FindProcess(pid); err == nil {
							_ = process.Kill()
						}
					}
				default:
					fmt.Fprint(w, "Fine")
				}
			}, run.Options{Driver: driver})
			wantVerdicts(t, report, plan.ExitEnvironment, "failed environment", "passed")
		})
	}
}

func TestARefusedConnectionIsNamed(t *testing.T) {
	closed := httptest.NewServer(http.NotFoundHandler())
	closed.Close()
	report := runSpecText(t.Context(), t, "# Down\n## Open\n1. Open "+closed.URL+"\n", http.NotFound, run.Options{})
	wantVerdicts(t, report, plan.ExitEnvironment, "failed environment")
	if message := strings.ToLower(report.Tests[0].Failure.Message); !strings.Contains(message, "refused") {
		t.Errorf("the message %q does not name the cause", message)
	}
}

func TestTheRunTimeoutEndsEveryScenario(t *testing.T) {
	report := runSpecText(t.Context(), t, twoScenarios, http.NotFound, run.Options{Timeout: time.Hour, RunTimeout: time.Second})
	wantVerdicts(t, report, plan.ExitEnvironment, "failed environment", "failed environment")
}

func TestAnInterruptKeepsResultsAndCleansUp(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	var cleaned atomic.Int32
	text := "# Stop\n## Done\n1. Open /\n## Cut short\n1. Open /stop\n2. Verify that the page shows \"Never\"\n### Cleanup\n1. Open /clean\n## Later\n1. Open /\n"
	report := runSpecText(ctx, t, text, func(w http.ResponseWriter, r *http.Request) {
		switch fmt.Fprint(w, "Page"); r.URL.Path {
		case "/stop":
			interrupt()
		case "/clean":
			cleaned.Add(1)
		}
	}, run.Options{})
	wantVerdicts(t, report, plan.ExitInterrupted, "passed", "skipped", "skipped")
	if cleaned.Load() != 1 {
		t.Errorf("the clean-up ran %d times", cleaned.Load())
	}
}

func TestAPassOnARetryIsFlaky(t *testing.T) {
	var visits atomic.Int32
	report := runSpecText(t.Context(), t, "# Flaky\n## Once\n1. Open /app\n2. Verify that the page shows \"Fine\"\n", func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/app" && visits.Add(1) == 1 {
			w.WriteHeader(http.StatusBadGateway)
		}
		fmt.Fprint(w, "Fine")
	}, run.Options{Retries: 2})
	wantVerdicts(t, report, plan.ExitOK, "flaky")
	if test := report.Tests[0]; test.Attempts != 2 || test.Failure == nil {
		t.Errorf("attempts %d and failure %v: the first attempt is not reported", test.Attempts, test.Failure)
	}
}

func TestScenariosStartFromALoginAndShareNothingElse(t *testing.T) {
	var logins atomic.Int32
	report := runSpecText(t.Context(), t, `# Account
## Log in
1. Open /login
2. Verify that the page shows "cookie ann, token t1"
## Member
Start from: Log in
1. Open /account
2. Verify that the page shows "cookie ann, token t1"
## Guest
1. Open /account
2. Verify that the page shows "cookie none, token null"
`, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/login" {
			logins.Add(1)
			fmt.Fprint(w, `<script>document.cookie = 'u=ann'; localStorage.token = 't1'; location.replace('/account')</script>`)
			return
		}
		fmt.Fprint(w, `<body><script>document.write('cookie ' + (document.cookie.slice(2) || 'none') + ', token ' + localStorage.getItem('token'))</script>`)
	}, run.Options{Parallel: true})
	wantVerdicts(t, report, plan.ExitOK, "passed", "passed", "passed")
	if logins.Load() != 1 {
		t.Errorf("logged in %d times", logins.Load())
	}
}
