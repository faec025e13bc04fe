package cli

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/secret"
)

func printed(t *testing.T, args ...string) string {
	t.Helper()
	var out strings.Builder
	if code := Main(t.Context(), Process{Args: args, Dir: t.TempDir(), Stdout: &out, Stderr: io.Discard}); code != 0 {
		t.Errorf("darn %v exited %d", args, code)
	}
	return out.String()
}

func TestEveryCommandsHelpHasExamples(t *testing.T) {
	var visit func(*cobra.Command)
	visit = func(command *cobra.Command) {
		if command.Hidden {
			return
		}
		help := printed(t, append(strings.Fields(command.CommandPath())[1:], "--help")...)
		if _, examples, _ := strings.Cut(help, "Examples:"); !strings.Contains(command.Example, command.CommandPath()) || !strings.Contains(examples, command.Example) {
			t.Errorf("the help of %s has no example of it", command.CommandPath())
		}
		for _, sub := range command.Commands() {
			visit(sub)
		}
	}
	visit((&invocation{out: newStream(io.Discard, nil, &secret.Redactor{})}).rootCommand())
}

func TestVersionAndCompletion(t *testing.T) {
	for line, want := range map[string]string{
		"--version": "darn version ", "completion bash": "__start_darn", "completion zsh": "#compdef darn", "completion fish": "complete -c darn",
		"__complete he": "heal\t", "__complete run --wat": "--watch\t", "__complete init-agents --loop c": "codex",
	} {
		if got := printed(t, strings.Fields(line)...); !strings.Contains(got, want) {
			t.Errorf("darn %s printed no %q in %.200s", line, want, got)
		}
	}
}

func TestWatchRunsAgainAfterEachEditEvenABadOne(t *testing.T) {
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "hello") }))
	defer app.Close()
	dir := t.TempDir()
	edit := func(name, text string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	edit("a.md", "## One\n\n1. Verify that GET / returns 200\n")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	from, to := io.Pipe()
	exit := make(chan int, 1)
	go func() {
		exit <- Main(ctx, Process{Args: []string{"run", "a.md", "--watch", "--url", app.URL}, Dir: dir, Stdout: to, Stderr: to})
		_ = to.Close()
	}()
	lines := bufio.NewScanner(from)
	expect := func(want string) {
		var run string
		for lines.Scan() && !strings.HasPrefix(lines.Text(), "Watching") {
			run += lines.Text() + "\n"
		}
		if !strings.Contains(run, want) {
			t.Fatalf("no %q in:\n%s", want, run)
		}
	}
	expect("1 passed")
	edit("a.md", "## One\n\n1. Verify that GET /${PLACE} returns 404\n")
	expect("${PLACE} is not set")
	edit(".env", "PLACE=somewhere\n")
	expect("1 failed")
	cancel()
	expect("Interrupted")
	if code := <-exit; code != plan.ExitInterrupted {
		t.Errorf("exit code %d", code)
	}
}
