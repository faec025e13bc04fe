package suite_test

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/app/suite"
	"github.com/darn/darn/internal/llm/llmtest"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/secret"
	"github.com/darn/darn/internal/settings"
)

func brokenImport(body string) map[string]string {
	return map[string]string{"prices.py": "TOTAL = 3\n", "test_a.py": "import pathlib, time\nfrom price import TOTAL\n\ndef test_total():\n    " + body + "\n"}
}

func edit(file, old, replacement string) any {
	return map[string]any{"summary": "A fix.", "edits": []any{map[string]string{"file": file, "old": old, "new": replacement}}}
}

var mendImport = edit("test_a.py", "from price ", "from prices ")

func (p *project) ask(answers ...any) *llmtest.Model {
	model := llmtest.Script(answers...)
	server := llmtest.NewServer(model)
	p.t.Cleanup(server.Close)
	p.env = append(p.env, server.Env()...)
	return model
}

func TestTheLastEditIsRun(t *testing.T) {
	t.Parallel()
	files := brokenImport("assert TOTAL == 3")
	p := newProject(t, files)
	model := p.ask(edit("../test_a.py", "3", "4"), edit("test_a.py", "TOTAL == 3", "True"), mendImport)
	says(t, p.run(0, "darn", "heal", "test_a.py", "--max-retries", "3", "--json"), `"model_calls": 3`, `"status": "healed"`, "not one of the suite's files")
	says(t, model.Requests()[2].Prompt, "Failure (import)", "removes the assertion")
	p.holds(files, "from price ", "from prices ")
}

func TestAFailedAssertionIsPutToNoModel(t *testing.T) {
	t.Parallel()
	files := brokenImport("assert TOTAL == 4")
	p := newProject(t, files)
	p.ask(mendImport, mendImport)
	says(t, p.run(1, "darn", "heal", "test_a.py", "--json"), `"model_calls": 1`, `"kind": "assertion"`)
	p.holds(files)
}

func TestACaptchaIsBlocked(t *testing.T) {
	t.Parallel()
	p := newProject(t, map[string]string{"test_a.py": "import sys\ndef test_a():\n    print('FAILURE_PAGE_TEXT: Verify you are human', file=sys.stderr)\n    raise TimeoutError('late')\n"})
	p.ask(mendImport)
	says(t, p.run(4, "darn", "heal", "test_a.py", "--json"), `"model_calls": 0`, `"status": "blocked"`)
}

// hangs makes the file "reached", and waits for as long as that is there.
const hangs = `mark = pathlib.Path("reached"); mark.touch()
    while mark.exists(): time.sleep(0.05)`

func (p *project) awaitHang() {
	for p.t.Context().Err() == nil {
		if _, err := os.Stat(filepath.Join(p.dir, "reached")); err == nil {
			return
		}
		time.Sleep(20 * time.Millisecond)
	}
}

func TestAnInterruptRestores(t *testing.T) {
	t.Parallel()
	files := brokenImport(hangs)
	p := newProject(t, files)
	ctx, interrupt := context.WithCancel(t.Context())
	go func() { p.awaitHang(); interrupt() }()
	worker := &app.Workspace{Dir: p.dir, Model: llmtest.Script(mendImport), Options: run.Options{Redactor: &secret.Redactor{}}}
	result, _, err := suite.Heal(ctx, worker, suite.Request{Files: []string{"test_a.py"}, MaxRetries: 1, Env: settings.NewEnv(p.env)})
	if ctx.Err() == nil || err == nil || len(result.Changes) != 1 || len(result.Written) > 0 {
		t.Errorf("got %+v, %v", result, err)
	}
	p.holds(files)
}

func TestAKilledHealIsUndoneByTheNext(t *testing.T) {
	t.Parallel()
	files := brokenImport(hangs)
	p := newProject(t, files)
	p.ask(mendImport)
	darn := p.command("darn", "heal", "test_a.py")
	if err := darn.Start(); err != nil {
		t.Fatal(err)
	}
	go func() { p.awaitHang(); _ = darn.Process.Kill() }()
	if darn.Wait() == nil {
		t.Fatal("it ended before it was killed")
	}
	p.holds(files, "from price ", "from prices ")
	says(t, p.run(0, "darn", "heal", "--", "true"), "Restored test_a.py", "No browser came through")
	p.holds(files)
}

func TestTheTimeoutEndsEveryProcess(t *testing.T) {
	t.Parallel()
	p := newProject(t, nil)
	// The pipe ends only when no process holds it.
	held, holder, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer held.Close()
	darn := p.command("darn", "heal", "--run-timeout", "1s", "--", "sh", "-c", "trap '' INT TERM; sleep 3000 & wait")
	darn.ExtraFiles = []*os.File{holder}
	output, _ := darn.CombinedOutput()
	_ = holder.Close()
	if _, err := io.ReadAll(held); err != nil || darn.ProcessState.ExitCode() != 1 {
		t.Errorf("%v, %v", err, darn.ProcessState)
	}
	says(t, string(output), "ended after 1s")
}

func TestBadInput(t *testing.T) {
	t.Parallel()
	p := newProject(t, map[string]string{"test_a.py": "def test_a(): pass\n"})
	for want, args := range map[string][]string{
		"no test found":          {"test_a.py", "--test", "absent"},
		"not a file inside":      {"missing.py"},
		"not an executable file": {"--", "pytest tests/"},
		"the command that runs":  {"--"},
		"separately":             {"test_a.py", "a.md"},
		"0 or more":              {"test_a.py", "--max-retries", "-1"},
	} {
		says(t, p.run(2, append([]string{"darn", "heal", "--json"}, args...)...), want)
	}
}
