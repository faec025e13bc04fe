package run

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"os/exec"
	"runtime"
	"strconv"
	"time"

	"github.com/darn/darn/internal/plan"
)

const (
	shellTimeout = time.Minute
	// mostShellBytes is how much of each stream is kept.
	mostShellBytes = 4 << 20
)

type shellResult struct {
	exit           int
	output, errors capped
}

// capped keeps the start of what is written to it.
type capped struct{ kept bytes.Buffer }

func (c *capped) Write(data []byte) (int, error) {
	c.kept.Write(data[:min(len(data), mostShellBytes-c.kept.Len())])
	return len(data), nil
}

func (r *runner) forbiddenShell(action plan.Action) (message, hint string) {
	if action.Verb != plan.Shell || r.AllowShell {
		return "", ""
	}
	return "the suite runs a shell command", "If you trust it, pass --allow-shell."
}

// shell runs a suite's own command. Its exit code is for a later check to judge.
func (a *act) shell(ctx context.Context) error {
	if message, _ := a.forbiddenShell(*a.Action); message != "" {
		return fail(plan.CauseInput, "%s", message)
	}
	if err := a.drain(ctx); err != nil {
		return err
	}
	limit := cmp.Or(time.Duration(a.TimeoutMS)*time.Millisecond, shellTimeout)
	bounded, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	command := exec.CommandContext(bounded, "sh", "-c", a.value())
	if runtime.GOOS == "windows" {
		command = exec.CommandContext(bounded, "cmd", "/C", a.value())
	}
	result := &shellResult{}
	// A child that is left running keeps the pipes open, and is not waited for.
	command.Stdout, command.Stderr, command.WaitDelay = &result.output, &result.errors, 200*time.Millisecond
	err := command.Run()
	_, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil && bounded.Err() != nil:
		return fail(plan.CauseApp, "the command did not end within %s", limit)
	case err != nil && !exited && !errors.Is(err, exec.ErrWaitDelay):
		return err
	}
	result.exit, a.walking.shell = command.ProcessState.ExitCode(), result
	return nil
}

// checkShell does not wait, since the command has ended.
func (a *act) checkShell() error {
	result := a.walking.shell
	if result == nil {
		return fail(plan.CauseInput, "no shell command has run yet")
	}
	text := map[plan.Subject]string{
		plan.OfShellExit: strconv.Itoa(result.exit), plan.OfShellOutput: result.output.kept.String(), plan.OfShellErrors: result.errors.kept.String(),
	}[a.Check.Of]
	if a.observed = a.excerpt(text, a.value()); textHolds(*a.Check, a.value(), text) || a.Check.Op == plan.Matches && compareText(plan.Matches, text, a.value()) {
		return nil
	}
	return a.mismatch("the command's result is not as expected", a.observed).Failure
}
