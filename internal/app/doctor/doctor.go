// Package doctor finds out whether the programs that darn uses are there and work.
package doctor

import (
	"cmp"
	"context"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/browser/backend"
	"github.com/darn/darn/internal/settings"
	"github.com/darn/darn/internal/system"
)

// probeTimeout bounds each question that the doctor asks of another program.
const probeTimeout = 30 * time.Second

// Finding is the state of one thing that darn uses.
type Finding struct {
	Name string `json:"name"`
	OK   bool   `json:"ok"`
	// Required is false for what specs can run without.
	Required bool   `json:"required"`
	Detail   string `json:"detail"`
	// Hint says what to install.
	Hint string `json:"hint,omitempty"`
}

// Doctor examines the machine for one project.
type Doctor struct {
	Dir    string
	Env    settings.Env
	Driver browser.Driver
}

// Examine starts the browser, and looks for the Python, Selenium and driver that generated code needs. It looks
// where darn export --verify would for code in codeDir.
func (d Doctor) Examine(ctx context.Context, config backend.Config, codeDir string) []Finding {
	if !filepath.IsAbs(codeDir) {
		codeDir = filepath.Join(d.Dir, codeDir)
	}
	var pythons []string
	for _, venv := range []string{d.Env["VIRTUAL_ENV"], filepath.Join(codeDir, ".venv"), filepath.Join(d.Dir, ".venv")} {
		if venv != "" {
			pythons = append(pythons, system.Current.InVenv(venv, "python"))
		}
	}
	pythons = append(pythons, system.Current.Pythons()...)
	const (
		python  = `import sys; assert sys.version_info >= (3, 10); print(sys.version.split()[0], "at", sys.executable)`
		modules = `import pytest, selenium; print(selenium.__version__, "with pytest", pytest.__version__)`
	)
	return []Finding{
		d.checkBrowser(ctx, config),
		d.probe(ctx, "Python", "Install Python 3.10 or later.", pythons, "-c", python),
		d.probe(ctx, "Selenium", "Install it with pytest: "+system.Current.VenvAdvice(".venv", "selenium", "pytest"), pythons, "-c", modules),
		d.checkDriver(ctx, pythons),
	}
}

// checkDriver looks for the driver of generated code, or else for a Selenium that will fetch one.
func (d Doctor) checkDriver(ctx context.Context, pythons []string) Finding {
	const hint = "Install chromedriver (Debian: apt install chromium-driver), or set SE_CHROMEDRIVER."
	named := d.Env["SE_CHROMEDRIVER"]
	finding := d.probe(ctx, "Driver", hint, []string{cmp.Or(named, "chromedriver")}, "--version")
	if offline, _ := strconv.ParseBool(d.Env["SE_OFFLINE"]); finding.OK || named != "" || offline {
		return finding
	}
	return d.probe(ctx, "Driver", hint, pythons, "-c", `import selenium.webdriver.common.selenium_manager; print("none on PATH, so Selenium Manager will fetch one")`)
}

func (d Doctor) checkBrowser(ctx context.Context, config backend.Config) Finding {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	finding := Finding{Name: "Browser", Required: true}
	if err := tryBrowser(ctx, d.Driver); err != nil {
		finding.Detail, finding.Hint, _ = strings.Cut(err.Error(), "\n")
		return finding
	}
	finding.OK, finding.Detail = true, "starts"
	if programs, err := backend.Describe(ctx, config); err == nil {
		finding.Detail = programs
	}
	return finding
}

// Backends says which back ends have their programs, and how to get the others. It starts no browser.
func Backends(ctx context.Context) []Finding {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	choices := backend.Choices()
	findings := make([]Finding, len(choices))
	var asking sync.WaitGroup
	for i, choice := range choices {
		asking.Go(func() {
			programs, err := backend.Describe(ctx, choice)
			findings[i] = Finding{Name: strings.TrimSpace(choice.Backend + " " + choice.Browser), OK: err == nil, Detail: programs}
			if err != nil {
				findings[i].Detail, findings[i].Hint, _ = strings.Cut(err.Error(), "\n")
			}
		})
	}
	asking.Wait()
	return findings
}

// tryBrowser takes a screenshot, since a browser that is installed may still fail to start or draw.
func tryBrowser(ctx context.Context, driver browser.Driver) error {
	session, err := driver.NewSession(ctx, browser.Options{})
	if err != nil {
		return err
	}
	defer func() { _ = session.Close(ctx) }()
	tabs, err := session.Tabs(ctx)
	for _, tab := range tabs {
		_, err = tab.Screenshot(ctx)
	}
	return err
}

// probe tries each program with args until one succeeds, and reports the first line of its output.
func (d Doctor) probe(ctx context.Context, name, hint string, programs []string, args ...string) Finding {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	for _, program := range programs {
		command := exec.CommandContext(ctx, program, args...)
		command.Env, command.WaitDelay = d.Env.Entries(), time.Second
		if output, err := command.Output(); err == nil {
			line, _, _ := strings.Cut(strings.TrimSpace(string(output)), "\n")
			line, _, _ = strings.Cut(line, " (")
			return Finding{Name: name, OK: true, Detail: strings.TrimSpace(line)}
		}
	}
	return Finding{Name: name, Detail: "not found", Hint: hint}
}
