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

	"golang.org/x/sync/errgroup"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/secret"
)

//go:embed stage.js
var stageScript string

// ownPolicy matches a saved page's Content Security Policy. play removes it, and sends one that lets stage.js run.
var ownPolicy = regexp.MustCompile(`(?i)<meta http-equiv="Content-Security-Policy"[^>]*>`)

// Trials share a tab, since opening one costs more than a trial does.
const (
	tabs   = 4
	perTab = 20
)

// trial is one action on one page, which stage.js changes as query says.
type trial struct {
	file   string
	query  url.Values
	action plan.Action

	result   plan.StepResult
	failure  *plan.Failure
	grounded plan.Action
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

	options := run.Options{Driver: driver, URL: server.URL, Timeout: 20 * time.Second, Env: os.LookupEnv, Redactor: &secret.Redactor{}}
	var group errgroup.Group
	group.SetLimit(tabs)
	for first := 0; first < len(trials); first += perTab {
		group.Go(func() error { return playInOneTab(ctx, options, trials[first:min(first+perTab, len(trials))], first) })
	}
	err := group.Wait()
	mu.Lock() // The server's writes come before the caller's reads.
	defer mu.Unlock()
	return err
}

// playInOneTab runs trials that are numbered from first. Their pages have no script of their own, so a
// step gives up once its page has settled, and no figure depends on how busy the machine is.
func playInOneTab(ctx context.Context, options run.Options, trials []*trial, first int) error {
	live, err := run.OpenLive(ctx, options, run.LiveOptions{Name: "bench"})
	if err != nil {
		return err
	}
	defer live.Close()
	live.Hurry(true)
	for i, t := range trials {
		number := strconv.Itoa(first + i)
		if _, failure := live.Do(ctx, plan.Step{Actions: []plan.Action{{Verb: plan.Open, Value: "/?trial=" + number}}}); failure != nil {
			return fmt.Errorf("%s: %w", t.file, failure)
		}
		action := t.action
		if action.Element != nil {
			// The runner remembers a repair by the element's name, and no trial may learn from another.
			own := *action.Element
			own.Name, action.Element = number, &own
		}
		t.result, t.failure = live.Do(ctx, plan.Step{Actions: []plan.Action{action}, Recorded: action.Element != nil})
		if t.failure == nil && action.Element == nil {
			steps := live.Scenario().Steps
			t.grounded = steps[len(steps)-1].Actions[0]
		}
	}
	return nil
}

// recorded returns the trial's action with its element, if grounding took the right one.
func (t *trial) recorded() (plan.Action, bool) {
	return t.grounded, t.grounded.Element != nil && t.said == "right"
}
