package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/project/conventions"
	"github.com/darn/darn/internal/system"
)

// Outcome is how running a generated project ended.
type Outcome string

// The outcomes.
const (
	Passed Outcome = "passed"
	Failed Outcome = "failed"
	// Unverified means that the code could not be run, or that all its tests are skipped.
	Unverified Outcome = "unverified"
)

// VerifyOptions say how to run a project.
type VerifyOptions struct {
	// Timeout ends the run, and every process of it. Zero means ten minutes.
	Timeout time.Duration
	// Headed shows the browser.
	Headed bool
	// Env holds NAME=value entries to add to the environment.
	Env []string
}

// Verdict is the result of Verify. It holds no secret.
type Verdict struct {
	Outcome Outcome
	// Summary is one line: "3 passed", or why the run failed or did not happen.
	Summary string
	// Hint says what to install, when something is missing.
	Hint string
	// Output is the end of what the test framework printed.
	Output string
}

const (
	defaultTimeout = 10 * time.Minute
	// outputLimit is how many bytes of a run's output are kept, from its end.
	outputLimit = 16_000
)

// verifier runs a project's tests in its framework.
type verifier func(ctx context.Context, run *trial) *Verdict

// trial is one run of a project.
type trial struct {
	dir   string
	env   []string
	tests []string
	// theirs is set for a project of the user's own, whose command is the one to run.
	theirs *conventions.Project
	// noBrowser is true when every test only sends requests.
	noBrowser bool
	// requests is true when the project has an HTTP client.
	requests bool
	// emails and codes are true when it reads emails, and makes one-time codes.
	emails, codes bool
}

// Verify runs the project's Tests, as written in dir, against the URL that they
// were generated for. The error is non-nil only when ctx ended.
func Verify(ctx context.Context, project *Project, dir string, opts VerifyOptions) (*Verdict, error) {
	if full, err := filepath.Abs(dir); err == nil {
		dir = full
	}
	// An empty BASE_URL overrides one from the environment or .env, so that each test uses its default.
	run := &trial{dir: dir, tests: project.Tests, env: append(os.Environ(), "BASE_URL=", "HEADLESS="+strconv.FormatBool(!opts.Headed))}
	run.noBrowser = !slices.ContainsFunc(project.built.Features, (*model.Feature).NeedsBrowser)
	run.requests = project.built.Suite.SendsRequests()
	run.emails, run.codes = project.built.Suite.ReadsEmails(), project.built.Suite.MakesCodes()
	for name, value := range project.secretValues() {
		// Written-out passwords are not passed on, so that the run also proves that .env has them.
		if _, literal := project.built.Passwords[name]; !literal {
			run.env = append(run.env, name+"="+value)
		}
	}
	verify := targets[project.Target].verify
	if run.theirs = project.theirs; run.theirs != nil {
		run.env, verify = ownEnvironment(run.theirs), ownVerifier(run.theirs, project.Target, verify)
	}
	run.env = append(run.env, opts.Env...)

	timeout := cmp.Or(opts.Timeout, defaultTimeout)
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	verdict := verify(limited, run)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if limited.Err() != nil && verdict.Outcome != Passed {
		verdict = &Verdict{Outcome: Failed, Summary: fmt.Sprintf("the tests did not finish in %s", timeout), Output: verdict.Output}
	}
	if verdict.Outcome == Failed && run.theirs != nil {
		verdict.Hint = project.otherURLHint()
	}
	redactor := project.redactor()
	verdict.Output = redactor.Redact(verdict.Output)
	if verdict.Outcome != Passed {
		verdict.Summary = redactor.Redact(verdict.Summary)
	}
	if extra := len(verdict.Output) - outputLimit; extra > 0 {
		verdict.Output = "…" + strings.ToValidUTF8(verdict.Output[extra:], "")
	}
	return verdict, nil
}

// getenv returns a variable as the run will see it.
func (t *trial) getenv(name string) string { return system.Current.Environment(t.env)[name] }

// lookPath finds the first of the programs on the run's PATH, or returns "".
func (t *trial) lookPath(names ...string) string {
	return system.LookPath(system.Current.Environment(t.env), names...)
}

// command runs a program in the project's folder. No process that it started outlives it.
func (t *trial) command(ctx context.Context, program string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = t.dir, t.env, time.Second
	var output strings.Builder
	cmd.Stdout, cmd.Stderr = &output, &output
	group := system.NewGroup(cmd)
	defer group.Kill()
	cmd.Cancel = func() error { group.Kill(); return nil }
	if err := group.Start(); err != nil {
		return "", err
	}
	err := cmd.Wait()
	if errors.Is(err, exec.ErrWaitDelay) {
		err = nil
	}
	return output.String(), err
}
