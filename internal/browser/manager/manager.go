// Package manager gets a browser's driver as a Selenium client would: from Selenium
// Manager, which fits it to the browser's version and fetches it if need be.
package manager

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/darn/darn/internal/browser/cdp"
	"github.com/darn/darn/internal/browser/webdriver"
	"github.com/darn/darn/internal/system"
)

// Driver is a kind of driver, as Selenium's clients look for it.
type Driver struct {
	// Name is the driver's program. Variable is the environment variable that may hold its path, and Options is the
	// name of its vendor capability.
	Name, Variable, Options string
	// Browsers are what clients call its browser, with Selenium Manager's name first.
	Browsers []string
}

// Drivers has the default first.
var Drivers = []Driver{
	{"chromedriver", "SE_CHROMEDRIVER", "goog:chromeOptions", []string{"chrome", "chrome-headless-shell", ""}},
	{"geckodriver", "SE_GECKODRIVER", "moz:firefoxOptions", []string{"firefox"}},
	{"msedgedriver", "SE_EDGEDRIVER", "ms:edgeOptions", []string{"edge", "microsoftedge", "msedge", "webview2"}},
}

// DriverFor returns the driver of a browser, and whether it is one of Drivers.
func DriverFor(browser string) (Driver, bool) {
	at := slices.IndexFunc(Drivers, func(d Driver) bool { return slices.Contains(d.Browsers, strings.ToLower(browser)) })
	return Drivers[max(at, 0)], at >= 0
}

// OnPath returns the driver on PATH, which Selenium Manager takes unless it is told otherwise, or "".
func (d Driver) OnPath(env map[string]string) string {
	if skip, _ := strconv.ParseBool(env["SE_SKIP_DRIVER_IN_PATH"]); skip {
		return ""
	}
	return system.LookPath(env, d.Name)
}

// Paths are Selenium Manager's answer.
type Paths struct {
	Driver  string `json:"driver_path"`
	Browser string `json:"browser_path"`
}

// Read takes the paths from what Selenium Manager printed, in its form "json" or "mixed".
func Read(output []byte) Paths {
	var answer struct {
		Paths
		Result Paths
	}
	_ = json.Unmarshal(output, &answer) // Any other form names no driver that darn could stand in for.
	return cmp.Or(answer.Result, answer.Paths)
}

// Option returns the value of one of Selenium Manager's arguments, or "".
func Option(args []string, name string) string {
	if at := slices.Index(args, name); at >= 0 && at+1 < len(args) {
		return args[at+1]
	}
	return ""
}

// Run runs Selenium Manager with a client's arguments, and returns what it printed, even with an error. If there is no
// Selenium Manager, it prints the same kind of answer from the drivers that are installed.
func (s Search) Run(ctx context.Context, args []string, stderr io.Writer) ([]byte, error) {
	driver, known := DriverFor(Option(args, "--browser"))
	program := s.Find(ctx)
	if program == "" {
		if !known {
			return nil, fmt.Errorf("found no Selenium Manager: name the one in your Selenium package in %s", Variable)
		}
		return s.answerWithoutManager(ctx, driver, args)
	}
	env := maps.Clone(s.Env)
	env["SE_AVOID_STATS"] = cmp.Or(env["SE_AVOID_STATS"], "true")
	if known && driver.OnPath(env) != "" && cmp.Or(Option(args, "--browser-version"), env["SE_BROWSER_VERSION"], env["SE_FORCE_BROWSER_DOWNLOAD"]) == "" {
		// It will take that driver, and would go online only to compare versions.
		env["SE_OFFLINE"] = cmp.Or(env["SE_OFFLINE"], "true")
	}
	command := exec.CommandContext(ctx, program, args...)
	command.Env, command.Stderr, command.WaitDelay = entries(env), stderr, time.Second
	return command.Output()
}

// Ask returns the driver for a browser. Its version and its path may be empty.
func (s Search) Ask(ctx context.Context, browser, version, path string) (Paths, error) {
	driver, _ := DriverFor(browser)
	args := []string{"--browser", driver.Browsers[0], "--output", "json"}
	if version != "" {
		args = append(args, "--browser-version", version)
	}
	if path != "" {
		args = append(args, "--browser-path", path)
	}
	var stderr bytes.Buffer
	output, err := s.Run(ctx, args, &stderr)
	if found := Read(output); err == nil && found.Driver != "" {
		return found, nil
	}
	if err != nil && len(output)+stderr.Len() == 0 {
		return Paths{}, err
	}
	var answer struct{ Logs []struct{ Message string } }
	why := strings.TrimSpace(stderr.String())
	if json.Unmarshal(output, &answer) == nil && len(answer.Logs) > 0 {
		why = answer.Logs[len(answer.Logs)-1].Message
	}
	return Paths{}, fmt.Errorf("there is no %s, and Selenium Manager got none (%s): put it on PATH or name it in %s", driver.Name, why, driver.Variable)
}

// answerWithoutManager writes an answer as Selenium Manager would, with the driver on PATH or else the one in the cache
// that fits the browser.
func (s Search) answerWithoutManager(ctx context.Context, driver Driver, args []string) ([]byte, error) {
	found := Paths{Driver: driver.OnPath(s.Env), Browser: Option(args, "--browser-path")}
	if found.Browser == "" {
		found.Browser = webdriver.Installed(driver.Browsers[0])
	}
	if found.Driver == "" {
		found.Driver = s.cached(ctx, driver, found.Browser)
	}
	if found.Driver == "" {
		return nil, fmt.Errorf("there is no %s, and no Selenium Manager to fetch one: put it on PATH, name it in %s, or name Selenium Manager in %s", driver.Name, driver.Variable, Variable)
	}
	if Option(args, "--output") == "mixed" {
		return json.Marshal(found)
	}
	return json.Marshal(map[string]any{"logs": []any{}, "result": map[string]any{"code": 0, "message": found.Driver, "driver_path": found.Driver, "browser_path": found.Browser}})
}

// cached returns the newest fetched driver of the browser's own major version. Firefox's fits every version.
func (s Search) cached(ctx context.Context, driver Driver, browser string) string {
	name, _ := cdp.Version(ctx, browser) // With no version, any will do.
	wanted := version(name)
	for _, path := range below([]string{Cache(s.Env)}, driver.Name+"/*/*/"+system.Current.Program(driver.Name)) {
		if has := version(filepath.Base(filepath.Dir(path))); wanted == nil || has != nil && has[0] == wanted[0] {
			return path
		}
	}
	return ""
}

// WithDriver returns what Selenium Manager printed, with another driver in its answer.
func WithDriver(output []byte, driver string) ([]byte, error) {
	var whole map[string]any
	if err := json.Unmarshal(output, &whole); err != nil {
		return nil, err
	}
	answer, nested := whole["result"].(map[string]any)
	if !nested {
		answer = whole
	} else if answer["message"] == answer["driver_path"] {
		answer["message"] = driver // Older clients read it there.
	}
	answer["driver_path"] = driver
	return json.Marshal(whole)
}
