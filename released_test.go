package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/darn/darn/internal/app/state"
	"github.com/darn/darn/internal/cli"
	"github.com/darn/darn/internal/history"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/settings"
)

// TestFilesOfTheLastReleaseStillWork holds the promise that what a release wrote opens whole.
func TestFilesOfTheLastReleaseStillWork(t *testing.T) {
	t.Parallel()
	released, dir := filepath.Join("testdata", "released"), t.TempDir()
	if err := errors.Join(os.CopyFS(dir, os.DirFS(filepath.Join(released, "project"))), os.CopyFS(filepath.Join(dir, ".darn"), os.DirFS(filepath.Join(released, "state")))); err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(site(released))
	defer server.Close()
	env := []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "SHOP_PASSWORD=tulip-river-42", "API_TOKEN=tok-51a7c9e2"}
	darn := func(args ...string) (answer struct {
		plan.Report
		History  history.Trends
		Settings []settings.Choice
	}) {
		t.Helper()
		var out, progress bytes.Buffer
		exit := cli.Main(t.Context(), cli.Process{Args: append(args, "--json"), Env: env, Dir: dir, Stdout: &out, Stderr: &progress})
		if err := json.Unmarshal(out.Bytes(), &answer); err != nil || exit != plan.ExitOK {
			t.Fatalf("darn %s: exit %d, %v\n%s%s", args, exit, err, &progress, &out)
		}
		return answer
	}

	chosen := fmt.Sprint(darn("config", "--show").Settings)
	for _, value := range []string{"20s", "en-GB", "127.0.0.1:18613", "ollama", "llama3", "Oslo", "X-Token"} {
		if !strings.Contains(chosen, value) {
			t.Errorf("the settings have lost %s: %s", value, chosen)
		}
	}

	past := darn("history").History
	if len(past.Runs) != 4 || past.Runs[0].Passed != 9 || len(past.Flaky) != 1 || past.Flaky[0].Name != "An order is placed" {
		t.Errorf("the history reads as %+v", past)
	}

	// --frozen fails a step that the plan no longer covers, and one whose element needs healing.
	if replay := darn("run", "--frozen", "--retries", "0", "--url", server.URL); replay.PassedTests != 9 || replay.TotalTests != 9 {
		t.Errorf("%d of %d scenarios passed", replay.PassedTests, replay.TotalTests)
	}
	if now := darn("history").History; len(now.Runs) != 5 || len(now.Flaky) != 1 || now.Flaky[0].Runs != 5 {
		t.Errorf("after another run, the history reads as %+v", now)
	}
	if url := (state.Store{Project: dir}).RecordedURL(filepath.Join(dir, "specs", "shop.md")); url != "http://127.0.0.1:18613" {
		t.Errorf("the spec was recorded on %q", url)
	}
}
