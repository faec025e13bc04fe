package export

import (
	"context"
	"errors"
	"time"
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

// Verify runs the project's Tests, as written in dir, against the URL that they
// were generated for. The error is non-nil only when ctx ended.
func Verify(ctx context.Context, project *Project, dir string, opts VerifyOptions) (*Verdict, error) {
	return nil, errors.New("export: no target is built in yet")
}
