package playwright

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"

	pw "github.com/mxschmitt/playwright-go"

	"github.com/darn/darn/internal/browser/tool"
)

// Version is the one that the Go library speaks to.
const Version = "1.64.1"

func folder() string { return tool.CacheDir("playwright-" + Version) }

// The library looks for Playwright in a folder called "package", so it is installed under that name.
func program() string { return filepath.Join(folder(), "node_modules", "package", "cli.js") }

// Find fails unless Playwright and Node.js are there.
func Find() error {
	if _, err := os.Stat(program()); err != nil {
		return errors.New("the Playwright package is not installed\nRun: darn init-browser --backend playwright")
	}
	if tool.First(os.Getenv("PLAYWRIGHT_NODEJS_PATH"), "node") == "" {
		return errors.New("found no Node.js, which Playwright runs on\nInstall version 20 or later from https://nodejs.org/")
	}
	return nil
}

// prepare points the library and Playwright at the user's Node.js and darn's cache.
// They take these from the environment only.
func prepare() (*pw.RunOptions, error) {
	if err := Find(); err != nil {
		return nil, err
	}
	for name, value := range map[string]string{"PLAYWRIGHT_NODEJS_PATH": tool.First("node"), "PLAYWRIGHT_BROWSERS_PATH": tool.CacheDir("browsers")} {
		if os.Getenv(name) == "" {
			if err := os.Setenv(name, value); err != nil {
				return nil, err
			}
		}
	}
	return &pw.RunOptions{
		DriverDirectory: filepath.Join(folder(), "node_modules"),
		Stdout:          io.Discard, Stderr: io.Discard, Logger: slog.New(slog.DiscardHandler),
	}, nil
}

// Recipe installs Playwright into the user's cache.
func Recipe() tool.Recipe {
	return tool.Recipe{
		What:     "Playwright " + Version,
		Commands: [][]string{tool.NPM(folder(), "package@npm:playwright-core@"+Version)},
		Then: func() error {
			options, err := prepare()
			if err != nil {
				return err
			}
			driver, err := pw.NewDriver(options)
			if err != nil {
				return err
			}
			// With the package in place this downloads nothing: it checks the version and applies the library's patch.
			if err := driver.DownloadDriver(); err != nil {
				return fmt.Errorf("set Playwright up: %w", err)
			}
			return nil
		},
	}
}

// BrowserRecipe has Playwright download its build of chromium, firefox or webkit. It follows Recipe.
func BrowserRecipe(name string) tool.Recipe {
	return tool.Recipe{
		What:     "Playwright's build of " + name,
		First:    func() error { _, err := prepare(); return err },
		Commands: [][]string{{"node", program(), "install", "--no-shell", name}},
	}
}

// HasBrowser reports whether Playwright has its build of firefox or webkit.
func HasBrowser(name string) bool {
	root := os.Getenv("PLAYWRIGHT_BROWSERS_PATH")
	if root == "" {
		root = tool.CacheDir("browsers")
	}
	found, _ := filepath.Glob(filepath.Join(root, name+"-*", "INSTALLATION_COMPLETE")) // The pattern is well formed.
	return len(found) > 0
}
