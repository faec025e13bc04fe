package app

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/darn/darn/internal/system"
)

// resetOutput is how many of a failed command's last lines are shown.
const resetOutput = 15

// reset runs the user's own command for putting the app's data back.
func (a *Workspace) reset(ctx context.Context) error {
	command := system.Shell(ctx, a.Reset)
	command.Dir, command.Env = cmp.Or(a.ResetDir, a.Dir), a.Env.Entries()
	// The output goes to a file. A command that restarts the app leaves a child that keeps writing: darn would
	// wait for a pipe to close, and closing it would kill that child.
	log, err := os.CreateTemp("", "darn-reset-*")
	if err != nil {
		return err
	}
	defer func() { _, _ = log.Close(), os.Remove(log.Name()) }()
	command.Stdout, command.Stderr = log, log
	err = command.Run()
	if ctx.Err() != nil {
		return fmt.Errorf("the reset command did not finish: %w", context.Cause(ctx))
	}
	if err == nil {
		return nil
	}
	output, _ := os.ReadFile(log.Name())
	lines := strings.Split(strings.TrimSpace(a.Options.Redactor.Redact(string(output))), "\n")
	tail := strings.Join(lines[max(0, len(lines)-resetOutput):], "\n  ")
	return fmt.Errorf("the reset command failed (%w)%s", err, strings.TrimRight("\n  "+tail, "\n "))
}

// Prepare readies the project for a run of the user's own suite: it announces the run, makes .darn/ and runs the
// reset command.
func (a *Workspace) Prepare(ctx context.Context, title string) error {
	a.announce(title)
	// A project that cannot be written to can still be run.
	_ = a.State().Make()
	if a.Reset == "" {
		return nil
	}
	return a.reset(ctx)
}
