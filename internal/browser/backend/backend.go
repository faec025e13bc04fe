// Package backend is the one place that knows the back ends: it chooses and opens
// one, says which are ready, and says how to install the others.
package backend

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/browser/agentbrowser"
	"github.com/darn/darn/internal/browser/cdp"
	"github.com/darn/darn/internal/browser/playwright"
	"github.com/darn/darn/internal/browser/webdriver"
	"github.com/darn/darn/internal/plan"
)

// The back ends.
const (
	CDP          = "cdp"
	WebDriver    = "webdriver"
	Playwright   = "playwright"
	AgentBrowser = "agent-browser"
)

// names is in order of preference.
var names = []string{CDP, WebDriver, Playwright, AgentBrowser}

var browsers = map[string][]string{
	CDP:          {"chromium", "chrome", "edge"},
	WebDriver:    {"chromium", "chrome", "edge", "firefox", "safari"},
	Playwright:   {"chromium", "chrome", "edge", "firefox", "webkit"},
	AgentBrowser: {"chromium", "chrome", "edge"},
}

// Config is the user's choice of browser and of the way to it.
type Config struct {
	// Backend may be empty, for the first that can do what the rest asks.
	Backend string
	Browser string
	Path    string
	Headed  bool
	// NoSandbox and Note are as in cdp.Config.
	NoSandbox bool
	Note      func(text string)

	CDPURL      string
	UserDataDir string
	OwnProfile  bool

	Grid         string
	Capabilities map[string]any
}

// Open returns a driver, whose browser starts on first use. An error is a
// *plan.InputError for settings that do not go together.
func Open(config Config) (browser.Driver, error) {
	config, err := config.resolve()
	if err != nil {
		return nil, err
	}
	config.Note = once(config.Note)
	switch config.Backend {
	case WebDriver:
		return webdriver.New(config.webdriver()), nil
	case Playwright:
		return playwright.New(config.playwright()), nil
	case AgentBrowser:
		return agentbrowser.New(config.cdp()), nil
	}
	return cdp.New(config.cdp()), nil
}

// once wraps note so that it drops repeats. Every worker may start a browser, and give the same note.
func once(note func(string)) func(string) {
	var said sync.Map
	return func(text string) {
		if _, again := said.LoadOrStore(text, true); !again && note != nil {
			note(text)
		}
	}
}

// demand is a setting that only some back ends honour.
type demand struct {
	flag     string
	backends []string
}

func (c Config) demands() (all []demand) {
	add := func(set bool, flag string, backends ...string) {
		if set {
			all = append(all, demand{flag, backends})
		}
	}
	add(c.Grid != "", "--grid", WebDriver)
	add(c.Capabilities != nil, "--capabilities", WebDriver)
	add(c.CDPURL != "", "--cdp-url", CDP)
	add(c.UserDataDir != "", "--user-data-dir", CDP)
	add(c.OwnProfile, "--own-profile", CDP, AgentBrowser)
	add(c.Browser != "", "--browser "+c.Browser, slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return !slices.Contains(browsers[name], c.Browser)
	})...)
	return all
}

// resolve fills in the back end, and refuses any setting that it would ignore.
func (c Config) resolve() (Config, error) {
	demands, because := c.demands(), "--backend "+c.Backend
	if c.Backend == "" && len(demands) > 0 && len(demands[0].backends) > 0 {
		c.Backend, because = demands[0].backends[0], demands[0].flag
	}
	if c.Backend = cmp.Or(c.Backend, CDP); browsers[c.Backend] == nil {
		return c, &plan.InputError{Message: fmt.Sprintf("there is no back end called %q", c.Backend)}
	}
	for _, d := range demands {
		if !slices.Contains(d.backends, c.Backend) {
			return c, &plan.InputError{
				Message: fmt.Sprintf("%s does not go with %s", d.flag, because),
				Hint:    fmt.Sprintf("%s works with --backend %s.", d.flag, strings.Join(d.backends, " or ")),
			}
		}
	}
	switch {
	case c.CDPURL != "" && c.UserDataDir != "":
		return c, &plan.InputError{Message: "--user-data-dir does not go with --cdp-url", Hint: "To work in the running browser's profile, pass --own-profile."}
	case c.OwnProfile && c.Backend == CDP && c.CDPURL == "" && c.UserDataDir == "":
		return c, &plan.InputError{Message: "--own-profile needs a running browser", Hint: "Name one with --cdp-url, or name a profile's folder with --user-data-dir."}
	}
	return c, nil
}

func (c Config) cdp() cdp.Config {
	config := cdp.Config{Path: c.Path, Browser: c.Browser, Headed: c.Headed, NoSandbox: c.NoSandbox, Note: c.Note, UserDataDir: c.UserDataDir, OwnProfile: c.OwnProfile}
	if c.CDPURL != "" {
		config.Attach = func(context.Context) (string, error) { return c.CDPURL, nil }
	}
	return config
}

func (c Config) webdriver() webdriver.Config {
	return webdriver.Config{Browser: c.Browser, Path: c.Path, Headed: c.Headed, NoSandbox: c.NoSandbox, Note: c.Note, Grid: c.Grid, Capabilities: c.Capabilities}
}

func (c Config) playwright() playwright.Config {
	return playwright.Config{Browser: c.Browser, Path: c.Path, Headed: c.Headed, NoSandbox: c.NoSandbox, Note: c.Note}
}
