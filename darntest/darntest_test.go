package darntest_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/darn/darn/darntest"
)

// TestSpecs is a user's test. With BROKEN set, its app has a bug.
func TestSpecs(t *testing.T) {
	mux := http.NewServeMux()
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><label>Name <input id=who></label><button onclick="said.textContent = 'Hello ' + who.value">Greet</button><p id=said>`)
	})
	if os.Getenv("BROKEN") == "" {
		mux.HandleFunc("/keys/key-7f3a9c", func(http.ResponseWriter, *http.Request) {})
	}
	server := httptest.NewServer(mux)
	defer server.Close()
	darntest.Config{URL: server.URL, Vars: map[string]string{"guest": "Ann"}, Secrets: map[string]string{"KEY": "key-7f3a9c"}, Timeout: time.Minute}.Run(t, "testdata")
	if _, err := os.Stat("testdata/greet.json"); err == nil {
		t.Error("a plan was written")
	}
}

func TestABugFailsTheChosenSubtest(t *testing.T) {
	command := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run", "TestSpecs/greet/Knows")
	command.Env = append(os.Environ(), "BROKEN=1")
	output, err := command.CombinedOutput()
	got := string(output)
	if err == nil || !strings.Contains(got, "--- FAIL: TestSpecs/greet/Knows_the_key") || !strings.Contains(got, "greet.md:12") ||
		strings.Contains(got, "Greets") || strings.Contains(got, "7f3a9c") {
		t.Errorf("%v:\n%s", err, got)
	}
}

func TestTheProjectsBrowserIsUsed(t *testing.T) {
	program, err := os.Executable()
	project := t.TempDir()
	err = errors.Join(err, os.CopyFS(filepath.Join(project, "testdata"), os.DirFS("testdata")),
		os.WriteFile(filepath.Join(project, "darn.toml"), []byte(`browser_path = "no-such-browser"`), 0o644))
	if err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), program, "-test.run", "TestSpecs/greet/Greets")
	command.Dir, command.Env = project, append(os.Environ(), "DARN_BROWSER_PATH=")
	if output, err := command.CombinedOutput(); err == nil || !strings.Contains(string(output), "no-such-browser") {
		t.Errorf("%v:\n%s", err, output)
	}
}

func TestNoModelIsCompiledIn(t *testing.T) {
	output, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	if err != nil || !strings.Contains(string(output), "darn/internal/run\n") {
		t.Fatalf("%v: %s", err, output)
	}
	for _, heavy := range []string{"internal/llm", "anthropic", "openai", "genai", "modelcontextprotocol", "sqlite"} {
		if strings.Contains(string(output), heavy) {
			t.Errorf("darntest depends on %s", heavy)
		}
	}
}
