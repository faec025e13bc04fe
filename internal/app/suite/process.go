package suite

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os/exec"
	"strings"
	"time"

	"github.com/darn/darn/internal/system"
)

const (
	// grace is how long a suite has to quit its browsers once it is told to end.
	grace = 3 * time.Second
	// keptOutput is how many bytes of a run's output are kept, from its end.
	keptOutput = 256 << 10
)

// process is how to start a suite.
type process struct {
	dir     string
	env     []string
	timeout time.Duration
	output  io.Writer
}

// run runs a command and returns its exit code. It kills any processes that the command leaves behind.
func (p process) run(ctx context.Context, r *run, argv ...string) (code int, err error) {
	limited, cancel := context.WithTimeout(ctx, p.timeout)
	defer cancel()
	output := &lines{to: p.output}
	cmd := exec.CommandContext(limited, argv[0], argv[1:]...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = p.dir, p.env, output, output, grace
	group := system.NewGroup(cmd)
	cmd.Cancel = group.Interrupt
	if err := group.Start(); err != nil {
		return 0, err
	}
	err = cmd.Wait()
	group.Kill()
	r.output = output.finish()
	if ctx.Err() != nil {
		return 0, ctx.Err()
	}
	if r.timedOut = limited.Err() != nil && err != nil; r.timedOut {
		return -1, nil
	}
	var exit *exec.ExitError
	if errors.As(err, &exit) || errors.Is(err, exec.ErrWaitDelay) {
		err = nil
	}
	return cmd.ProcessState.ExitCode(), err
}

// lines passes on whole lines, so that the redactor never sees half a secret, and keeps the last ones.
type lines struct {
	to            io.Writer
	partial, tail []byte
}

func (l *lines) Write(data []byte) (int, error) {
	l.partial = append(l.partial, data...)
	end := bytes.LastIndexByte(l.partial, '\n') + 1
	if len(l.partial) > keptOutput {
		end = len(l.partial)
	}
	if end > 0 {
		// A closed stream is no reason to stop a run.
		_, _ = l.to.Write(l.partial[:end])
		l.tail = append(l.tail, l.partial[:end]...)
		l.partial, l.tail = l.partial[end:], l.tail[max(0, len(l.tail)-keptOutput):]
	}
	return len(data), nil
}

func (l *lines) finish() string {
	if len(l.partial) > 0 {
		_, _ = l.Write([]byte("\n"))
	}
	return strings.ToValidUTF8(string(l.tail), "")
}
