//go:build linux

package main

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

//go:embed suite
var suite embed.FS

// bench holds the running apps, and a folder with the Playwright and Selenium suites that darn is compared with.
type bench struct {
	darn, dir, driver string
	rounds            int
	apps              []scenario
	// aside holds the ids of the child processes that are not measured.
	aside   map[int]bool
	closers []func()
}

func newBench(darn string, rounds int) (*bench, error) {
	b := &bench{rounds: rounds, aside: map[int]bool{}}
	var errs [4]error
	var modules string
	b.darn, errs[0] = filepath.Abs(darn)
	modules, errs[1] = filepath.Abs(".tools/playwright/node_modules")
	b.driver, errs[2] = exec.LookPath("chromedriver")
	errs[3] = adoptOrphans()
	if err := errors.Join(errs[:]...); err != nil {
		return nil, err
	}
	var err error
	if b.dir, err = os.MkdirTemp("", "darn-speed-"); err != nil {
		return nil, err
	}
	files, _ := fs.Sub(suite, "suite") // The name is valid.
	return b, errors.Join(os.CopyFS(b.dir, files), os.Symlink(modules, filepath.Join(b.dir, "node_modules")))
}

func (b *bench) startAside(cmd *exec.Cmd) error {
	if err := cmd.Start(); err != nil {
		return err
	}
	b.aside[cmd.Process.Pid] = true
	b.closers = append(b.closers, func() {
		// It ends by this signal, which Wait reports as an error.
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	return nil
}

func (b *bench) close() {
	for _, end := range b.closers {
		end()
	}
	_ = os.RemoveAll(b.dir)
}

// contender is one of the things being compared. command builds the command for one run of it.
type contender struct {
	name    string
	command func(context.Context) (*exec.Cmd, error)
}

// scenariosPerSpec splits a large suite into spec files of a realistic length.
const scenariosPerSpec = 5

// project writes a new darn project that has specs and no plans.
func (b *bench) project(n int) (string, error) {
	dir, err := os.MkdirTemp(b.dir, "project-")
	if err != nil {
		return "", err
	}
	specs := map[string]string{}
	for i, s := range b.scenarios(n) {
		name := fmt.Sprintf("%s-%03d.md", s.App, i/len(b.apps)/scenariosPerSpec)
		if specs[name] == "" {
			specs[name] = fmt.Sprintf("# %s\n\nURL: %s\n", s.App, s.URL)
		}
		steps, err := suite.ReadFile("suite/" + s.Story + ".md")
		if err != nil {
			return "", err
		}
		specs[name] += fmt.Sprintf("\n## Story %d\n\n%s", i/len(b.apps)%scenariosPerSpec+1, steps)
	}
	err = os.Mkdir(filepath.Join(dir, "specs"), 0o755)
	for name, text := range specs {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, "specs", name), []byte(text), 0o644))
	}
	return dir, err
}

func (b *bench) darnRun(ctx context.Context, dir, browser string) *exec.Cmd {
	return b.darnOn(ctx, dir, browser, 2)
}

func (b *bench) darnOn(ctx context.Context, dir, browser string, workers int) *exec.Cmd {
	cmd := exec.CommandContext(ctx, b.darn, "run", "--workers", strconv.Itoa(workers), "--browser-path", browser)
	cmd.Dir = dir
	return cmd
}

// grounding runs specs that have no plan yet.
func (b *bench) grounding(browser string, n int) contender {
	return contender{"darn, grounding", func(ctx context.Context) (*exec.Cmd, error) {
		dir, err := b.project(n)
		return b.darnRun(ctx, dir, browser), err
	}}
}

// replaying runs specs with their plans, which its first run records.
func (b *bench) replaying(browser string, n int) contender {
	dir, err := b.project(n)
	return contender{"darn", func(ctx context.Context) (*exec.Cmd, error) { return b.darnRun(ctx, dir, browser), err }}
}

func (b *bench) playwright(browser string, n int) contender {
	return b.peer("Playwright Test", browser, n, "node node_modules/@playwright/test/cli.js test")
}

func (b *bench) selenium(browser string, n int) contender {
	return b.peer("Selenium with pytest", browser, n, "python3 -m pytest -q -n 2 test_suite.py")
}

func (b *bench) peer(name, browser string, n int, line string) contender {
	return contender{name, func(ctx context.Context) (*exec.Cmd, error) {
		list, err := json.Marshal(b.scenarios(n))
		path, missing := exec.LookPath(browser)
		words := strings.Fields(line)
		cmd := exec.CommandContext(ctx, words[0], words[1:]...)
		cmd.Dir, cmd.Env = b.dir, append(os.Environ(), "BENCH_BROWSER="+path, "BENCH_DRIVER="+b.driver, "BENCH_SCENARIOS="+string(list))
		return cmd, errors.Join(err, missing)
	}}
}
