package main

import (
	"context"
	_ "embed"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"regexp"
	"strconv"
	"sync"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/secret"
)

//go:embed stage.js
var stageScript string

// ownPolicy matches a saved page's Content Security Policy. The one in play stands for it, and admits stage.js too.
var ownPolicy = regexp.MustCompile(`(?i)<meta http-equiv="Content-Security-Policy"[^>]*>`)

// trial is one action on one page, which stage.js changes as Query says.
type trial struct {
	file   string
	query  url.Values
	action plan.Action

	test plan.Test
	// said is what the page reported: "right", "wrong" or a list of its controls.
	said string
}

// play serves the trials' pages and runs them. The pages can reach no other server.
func play(ctx context.Context, driver browser.Driver, trials []*trial) error {
	var mu sync.Mutex
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		i, err := strconv.Atoi(r.URL.Query().Get("trial"))
		if err != nil || r.URL.Path != "/" {
			http.NotFound(w, r)
			return
		}
		if r.Method == http.MethodPost {
			said, _ := io.ReadAll(r.Body)
			mu.Lock()
			defer mu.Unlock()
			trials[i].said = string(said)
			return
		}
		page, _ := os.ReadFile(trials[i].file)
		page = ownPolicy.ReplaceAll(page, nil)
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Content-Security-Policy", "default-src 'none'; connect-src 'self'; form-action 'none'; base-uri 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'; script-src 'nonce-stage'")
		fmt.Fprintf(w, "%s<script nonce=stage>const ask = new URLSearchParams(%q);%s</script>", page, trials[i].query.Encode(), stageScript)
	}))
	defer server.Close()

	all := &plan.Spec{Path: "bench"}
	for i, t := range trials {
		open := plan.Step{Actions: []plan.Action{{Verb: plan.Open, Value: fmt.Sprintf("/?trial=%d", i)}}}
		act := plan.Step{Actions: []plan.Action{t.action}, Recorded: t.action.Element != nil}
		all.Scenarios = append(all.Scenarios, plan.Scenario{Name: strconv.Itoa(i), Steps: []plan.Step{open, act}})
	}
	report, err := run.Specs(ctx, []*plan.Spec{all}, run.Options{
		Driver: driver, URL: server.URL, Parallel: true, Workers: 3, Timeout: 2 * time.Second, Env: os.LookupEnv, Redactor: &secret.Redactor{},
	})
	mu.Lock()
	defer mu.Unlock()
	for i, test := range report.Tests {
		trials[i].test = test
	}
	return err
}

// recorded returns the trial's action with its element, if grounding took the right one.
func (t *trial) recorded() (plan.Action, bool) {
	if t.test.Grounded == nil || t.said != "right" {
		return plan.Action{}, false
	}
	return t.test.Grounded.Steps[1].Actions[0], true
}
