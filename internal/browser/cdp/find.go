package cdp

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/darn/darn/internal/browser/tool"
)

// product says where one make of browser is installed.
type product struct {
	name string
	// commands are looked up on PATH, unless they are absolute.
	commands []string
	// mac is the application's name, and windows its path under a programs folder.
	mac, windows string
	install      string
}

var headlessShells = []string{"chromium-headless-shell", "chrome-headless-shell", "headless_shell", "headless-shell"}

var products = []product{
	{"chromium", []string{"chromium", "chromium-browser", "/snap/bin/chromium"},
		"Chromium", `Chromium\Application\chrome.exe`,
		"install Chromium (on Debian: apt install chromium chromium-headless-shell)"},
	{"chrome", []string{"google-chrome", "google-chrome-stable", "chrome", "/opt/google/chrome/chrome"},
		"Google Chrome", `Google\Chrome\Application\chrome.exe`,
		"install Chrome from https://www.google.com/chrome"},
	{"edge", []string{"microsoft-edge", "microsoft-edge-stable", "msedge", "/opt/microsoft/msedge/msedge"},
		"Microsoft Edge", `Microsoft\Edge\Application\msedge.exe`,
		"install Edge from https://www.microsoft.com/edge"},
}

// Find returns the executable that config calls for. With no window to show it
// prefers Chromium's headless shell, which needs half the CPU.
func Find(config Config) (string, error) {
	if config.Path != "" {
		path, err := exec.LookPath(config.Path)
		if err != nil {
			return "", fmt.Errorf("the browser path is not a program that can be run: %w", err)
		}
		return path, nil
	}
	name := strings.ToLower(config.Browser)
	var candidates, advice []string
	if !config.Headed && config.UserDataDir == "" && (name == "" || name == "chromium") {
		candidates = slices.Clone(headlessShells)
	}
	for _, p := range products {
		if name == "" || name == p.name {
			candidates = append(candidates, p.locations()...)
			advice = append(advice, p.install)
		}
	}
	if name == "" || name == "chromium" {
		candidates = append(candidates, downloaded()...)
	}
	if len(advice) == 0 {
		return "", fmt.Errorf("unknown browser %q: choose chromium, chrome or edge", config.Browser)
	}
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("found no %s: %s, or run darn init-browser, or name one with --browser-path", cmp.Or(name, "browser"), strings.Join(advice, ", or "))
}

// downloaded lists the builds of Chromium that "darn init-browser" has fetched.
func downloaded() (paths []string) {
	for _, program := range []string{"chrome", "chrome.exe", "*.app/Contents/MacOS/*"} {
		found, _ := filepath.Glob(filepath.Join(tool.CacheDir("browsers"), "chromium-*", "*", program)) // The pattern is well formed.
		paths = append(paths, found...)
	}
	return paths
}

func (p product) locations() []string {
	paths := slices.Clone(p.commands)
	switch runtime.GOOS {
	case "darwin":
		app := filepath.Join("/Applications", p.mac+".app", "Contents", "MacOS", p.mac)
		paths = append(paths, app)
		if home, err := os.UserHomeDir(); err == nil {
			paths = append(paths, filepath.Join(home, app))
		}
	case "windows":
		for _, variable := range []string{"LOCALAPPDATA", "PROGRAMFILES", "PROGRAMFILES(X86)"} {
			if folder := os.Getenv(variable); folder != "" {
				paths = append(paths, filepath.Join(folder, p.windows))
			}
		}
	}
	return paths
}

var versionNumber = regexp.MustCompile(`\d+(\.\d+){3}`)

// Version returns the browser's name and version, such as "Chromium 140.0.7339.80".
func Version(ctx context.Context, path string) (string, error) {
	if runtime.GOOS == "windows" {
		return runningVersion(ctx, path) // There, --version opens a window and prints nothing.
	}
	cmd := exec.CommandContext(ctx, path, "--version")
	cmd.WaitDelay = time.Second
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("ask %s for its version: %w", path, err)
	}
	for line := range strings.Lines(string(output)) {
		if at := versionNumber.FindStringIndex(line); at != nil {
			return strings.TrimSpace(line[:at[1]]), nil
		}
	}
	return "", fmt.Errorf("%s does not report a version as Chromium does", path)
}

func runningVersion(ctx context.Context, path string) (string, error) {
	p, err := startProcess(Config{Path: path})
	if err != nil {
		return "", err
	}
	defer p.end()
	c, err := connect(ctx, p.transport)
	if err != nil {
		return "", p.startError(err)
	}
	return strings.Replace(c.product, "/", " ", 1), nil
}
