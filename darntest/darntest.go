// Package darntest runs darn specs from go test, each scenario as a subtest.
//
//	func TestSpecs(t *testing.T) {
//		server := httptest.NewServer(app.Handler())
//		defer server.Close()
//		darntest.Run(t, server.URL, "specs")
//	}
//
// It needs Chromium, Chrome or Edge, and calls no model. It reads the plans beside
// the specs and never writes them: darn run and darn heal do that.
package darntest

import (
	"cmp"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/darn/darn/internal/browser/cdp"
	"github.com/darn/darn/internal/mail"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/report"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/secret"
	"github.com/darn/darn/internal/settings"
	"github.com/darn/darn/internal/spec"
)

// Config says how to run specs. Only URL is required.
type Config struct {
	// URL is the app's, such as that of an httptest.Server.
	URL string
	// Vars are the values of {name}.
	Vars map[string]string
	// Secrets are the values of ${NAME}. The environment supplies the rest, and then .env.
	Secrets map[string]string
	// Timeout bounds each step. Zero means ten seconds.
	Timeout time.Duration
	// Frozen replays the plans as they are: a step that is not recorded fails, and nothing is healed.
	Frozen bool
	// Insecure accepts self-signed certificates, as httptest.NewTLSServer has.
	Insecure bool
	// BrowserPath is the browser's program. If it is empty, DARN_BROWSER_PATH is used, and then browser_path in
	// darn.toml. With none of them, a browser is looked for.
	BrowserPath string
}

// Run runs the specs under paths, or under specs/, against the app at url.
func Run(t *testing.T, url string, paths ...string) {
	t.Helper()
	Config{URL: url}.Run(t, paths...)
}

// Run runs the specs under paths, or under specs/, and returns when all have ended.
// A subtest is named after its spec's file and its scenario, as in
// checkout/A_guest_buys_a_backpack. With go test -artifacts, screenshots of failures are kept.
func (c Config) Run(t *testing.T, paths ...string) {
	t.Helper()
	if c.URL == "" {
		t.Fatal("darntest: no URL was given")
	}
	files, err := spec.Discover(paths)
	if err != nil {
		t.Fatal(err)
	}
	dotenv, err := settings.ReadEnv(".")
	if err != nil {
		t.Fatal(err)
	}
	env := settings.Env(c.Secrets).Over(settings.NewEnv(os.Environ())).Over(dotenv)
	project, err := settings.Load(".", settings.Env{})
	if err != nil {
		t.Fatal(err)
	}
	noSandbox, _ := strconv.ParseBool(env["DARN_NO_SANDBOX"]) // Anything else keeps it.
	driver := cdp.New(cdp.Config{
		Path: cmp.Or(c.BrowserPath, env["DARN_BROWSER_PATH"], project.BrowserPath), NoSandbox: noSandbox || project.NoSandbox,
		Note: func(text string) { t.Log(text) },
	})
	defer driver.Close()
	options := run.Options{
		Driver: driver, URL: c.URL, Vars: c.Vars, Accounts: project.Accounts, Env: env.Lookup, Redactor: &secret.Redactor{},
		Timeout: c.Timeout, Frozen: c.Frozen, Profile: plan.Profile{Insecure: c.Insecure},
		Inbox: mail.New(project.MailpitURL, project.SMTPPort),
	}
	for _, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)), func(t *testing.T) {
			loaded, err := spec.Load(file)
			if err == nil {
				err = plan.Attach(loaded)
			}
			if err != nil {
				t.Fatal(err)
			}
			for _, scenario := range loaded.Scenarios {
				t.Run(scenario.Name, func(t *testing.T) { runScenario(t, loaded, scenario.Name, options) })
			}
		})
	}
}

// runScenario runs one scenario, after any that it starts from, so that go test -run can choose it alone.
func runScenario(t *testing.T, s *plan.Spec, name string, options run.Options) {
	options.Select = func(_ *plan.Spec, scenario *plan.Scenario) bool { return scenario.Name == name }
	options.ReportDir = t.ArtifactDir()
	result, err := run.Specs(t.Context(), []*plan.Spec{s}, options)
	if err != nil {
		t.Fatal(options.Redactor.Redact(err.Error()))
	}
	for _, test := range result.Tests {
		for _, heal := range test.Heals() {
			t.Logf("healed %s: %s is now %s; darn heal makes that permanent", heal.Element, heal.OldLocator, heal.NewLocator)
		}
		for _, warning := range test.Warnings {
			t.Log(warning)
		}
		switch {
		case test.Status == plan.Skipped && test.Name == name:
			t.Skip(test.SkipReason)
		case test.Status != plan.Skipped && !test.Status.Green():
			t.Errorf("%s\n%s", test.Name, report.Details(test))
		}
	}
}
