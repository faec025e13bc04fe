package conformance_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/darn/darn/internal/cli"
	"github.com/darn/darn/internal/plan"
)

const specFile = "spec.md"

// Only a run that must fail sits out its timeout, so that one is short.
const (
	longTimeout  = 10 * time.Second
	shortTimeout = 3 * time.Second
)

// An outcome is how a case went in darn.
type outcome struct {
	problem error
	first   answer
}

// An answer is what one `darn run --json` gave.
type answer struct {
	plan.Report
	exit           int
	stdout, stderr string
}

func (a answer) refused() bool { return a.exit == plan.ExitUsage }

func TestDarn(t *testing.T) {
	forChosen(t, cases, inDarn)
}

func inDarn(chosen []*pageCase) map[*pageCase]error {
	problems := map[*pageCase]error{}
	sideBySide(chosen, func(c *pageCase) { c.darn() })
	for _, c := range chosen {
		problems[c] = c.darn().problem
	}
	return problems
}

func sideBySide(chosen []*pageCase, work func(*pageCase)) {
	var group errgroup.Group
	group.SetLimit(atOnce)
	for _, c := range chosen {
		group.Go(func() error { work(c); return nil })
	}
	_ = group.Wait() // No function returns an error.
}

func (c *pageCase) dir() string { return filepath.Join(scratch, "cases", c.id) }

func (c *pageCase) write(name, text string) error {
	path := filepath.Join(c.dir(), name)
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644))
}

func (c *pageCase) runDarn() (result outcome) {
	for name, text := range c.Files {
		if err := c.write(name, text); err != nil {
			return outcome{problem: err}
		}
	}
	site := serve(c.visit)
	defer site.Close()
	result.first = c.run(site, c.visit)
	if err := c.judge(c.visit, result.first, site.reported()); err != nil {
		return outcome{problem: fmt.Errorf("darn, on the first run: %w", err)}
	}
	later := c.Later
	if later == nil && c.Expect == plan.Passed {
		later = &visit{Flags: slices.Concat(c.Flags, []string{"--frozen"})}
		later.inherit(c.visit)
	}
	if later != nil {
		again := c.run(site, *later)
		if err := c.judge(*later, again, site.reported()); err != nil {
			result.problem = fmt.Errorf("darn, on the later run: %w", err)
		}
	}
	return result
}

// run is the command that a user would type. DARN_BROWSER_PATH and DARN_BACKEND choose the browser.
func (c *pageCase) run(site *site, v visit) answer {
	site.show(v)
	timeout := shortTimeout
	if v.Expect.Green() {
		timeout = longTimeout
	}
	if c.Mail {
		v.Flags = append(slices.Clip(v.Flags), "--smtp-port", site.mailTo(freePort()))
	}
	var stdout, stderr bytes.Buffer
	exit := cli.Main(context.Background(), cli.Process{
		Args: append([]string{"run", specFile, "--url", site.URL, "--json", "--timeout", timeout.String()}, v.Flags...),
		Env:  slices.Concat(os.Environ(), c.environment(), []string{"XDG_CONFIG_HOME=" + scratch}),
		Dir:  c.dir(), Stdout: &stdout, Stderr: &stderr,
	})
	got := answer{exit: exit, stdout: stdout.String(), stderr: stderr.String()}
	// Anything but JSON leaves no test, which is reported.
	var compact bytes.Buffer
	if json.Compact(&compact, stdout.Bytes()) == nil && json.Unmarshal(stdout.Bytes(), &got.Report) == nil {
		got.stdout = compact.String()
	}
	return got
}

func (c *pageCase) judge(v visit, got answer, hits []string) error {
	if v.Expect == caught {
		if got.refused() {
			return nil
		}
		v.Expect = plan.Failed
	}
	if len(got.Tests) != 1 {
		return fmt.Errorf("exit %d with %d tests\n%s", got.exit, len(got.Tests), got.stderr)
	}
	var problem error
	switch test := got.Tests[0]; {
	case test.Status != v.Expect:
		problem = fmt.Errorf("status %s, want %s (the page reported %q)", test.Status, v.Expect, hits)
	case got.exit != got.ExitCode() || (got.exit == plan.ExitOK) != v.Expect.Green():
		problem = fmt.Errorf("exit %d for status %s", got.exit, test.Status)
	case len(v.Causes) > 0 && !slices.Contains(v.Causes, test.Cause):
		problem = fmt.Errorf("cause %s, want %s", test.Cause, v.Causes)
	case got.ModelCalls > 0:
		problem = errors.New("it called a model")
	case !strings.Contains(got.stdout, v.Says):
		problem = fmt.Errorf("the result does not say %q", v.Says)
	default:
		problem = errors.Join(v.checkHits(hits, false), c.checkSecrets("the output", got.stdout+got.stderr), c.checkWritten())
	}
	if failure := got.Tests[0].Failure; problem != nil && failure != nil {
		return fmt.Errorf("%w\n%s: %s (observed %q, candidates %q)", problem, failure.Step, failure.Message, failure.Observed, failure.Candidates)
	}
	if problem != nil {
		return fmt.Errorf("%w\n%s", problem, strings.TrimSpace(got.stderr))
	}
	return nil
}

// checkWritten looks for the case's secrets in every file of its folder.
func (c *pageCase) checkWritten() error {
	folder := os.DirFS(c.dir())
	return fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(folder, name)
		return errors.Join(err, c.checkSecrets(name, string(data)))
	})
}
