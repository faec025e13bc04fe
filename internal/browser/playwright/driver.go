// Package playwright drives Chromium, and Playwright's own builds of Firefox and
// WebKit, through playwright-go. It uses Playwright for input and events only: its
// locators and waits would be a second set beside the runner's.
package playwright

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	pw "github.com/mxschmitt/playwright-go"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/browser/cdp"
)

// Config chooses the browser and how it shows.
type Config struct {
	// Browser is chromium, chrome, edge, firefox or webkit, or empty for the first Chromium found.
	Browser string
	Path    string
	Headed  bool
	// NoSandbox and Note are as in cdp.Config.
	NoSandbox bool
	Note      func(text string)
}

func (c Config) chromium() cdp.Config {
	return cdp.Config{Path: c.Path, Browser: c.Browser, Headed: c.Headed, NoSandbox: c.NoSandbox, Note: c.Note}
}

// Driver is a browser.Driver.
type Driver struct {
	config Config

	mu         sync.Mutex
	playwright *pw.Playwright
	browser    pw.Browser
	closed     bool
}

// New returns a driver that starts Playwright on first use.
func New(config Config) *Driver { return &Driver{config: config} }

// within runs a call of playwright-go, which takes no context, and returns early if ctx ends. The call itself goes on.
func within[T any](ctx context.Context, call func() (T, error)) (T, error) {
	var value, none T
	if err := ctx.Err(); err != nil {
		return none, err
	}
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = call()
		done <- err
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

func do(ctx context.Context, call func() error) error {
	_, err := within(ctx, func() (struct{}, error) { return struct{}{}, call() })
	return err
}

// Backend implements browser.Driver.
func (d *Driver) Backend() string { return "playwright" }

// NewSession implements browser.Driver.
func (d *Driver) NewSession(ctx context.Context, options browser.Options) (browser.Session, error) {
	settings, err := contextOptions(options)
	if err != nil {
		return nil, err
	}
	return within(ctx, func() (browser.Session, error) {
		b, err := d.launch(ctx)
		if err != nil {
			return nil, err
		}
		return openSession(b, settings, options)
	})
}

// launch returns the running browser, and starts one if there is none.
func (d *Driver) launch(ctx context.Context) (pw.Browser, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case d.closed:
		return nil, errors.New("the browser has been shut down")
	case d.browser != nil && d.browser.IsConnected():
		return d.browser, nil
	case d.playwright == nil:
		options, err := prepare()
		if err != nil {
			return nil, err
		}
		started, err := pw.Run(options)
		if err != nil {
			return nil, fmt.Errorf("start Playwright: %w", err)
		}
		d.playwright = started
	}
	path, err := Executable(d.config)
	if err != nil {
		return nil, err
	}
	if engine := map[string]pw.BrowserType{"firefox": d.playwright.Firefox, "webkit": d.playwright.WebKit}[d.config.Browser]; engine != nil {
		err = d.start(engine, path, pw.BrowserTypeLaunchOptions{})
		return d.browser, err
	}
	chromium := d.config.chromium()
	err = cdp.StartFirst(ctx, chromium, func(path string) error {
		err := d.start(d.playwright.Chromium, path, pw.BrowserTypeLaunchOptions{
			// Left alone, Playwright turns the sandbox off.
			ChromiumSandbox: new(chromium.Sandboxed()),
			// Playwright passes its own --disable-features, and a second one would replace it.
			Args: slices.DeleteFunc(cdp.Flags(chromium), func(flag string) bool { return strings.HasPrefix(flag, "--disable-features") }),
		})
		if err != nil {
			return cdp.Explain(ctx, chromium, path, err)
		}
		return nil
	})
	return d.browser, err
}

func (d *Driver) start(engine pw.BrowserType, path string, options pw.BrowserTypeLaunchOptions) (err error) {
	// The browser must outlive Ctrl-C, since clean-up steps still run.
	options.Headless, options.HandleSIGINT = new(!d.config.Headed), new(false)
	if path != "" {
		options.ExecutablePath = &path
	}
	if d.browser, err = engine.Launch(options); err != nil {
		d.browser = nil
		return fmt.Errorf("the browser did not start under Playwright: %.600s", err.Error())
	}
	return nil
}

// Executable returns the browser that config calls for, or "" for a build of Playwright's own.
func Executable(config Config) (string, error) {
	if config.Path != "" || config.Browser != "firefox" && config.Browser != "webkit" {
		return cdp.Find(config.chromium())
	}
	if !HasBrowser(config.Browser) {
		return "", fmt.Errorf("found no Playwright build of %s\nRun: darn init-browser --backend playwright --browser %[1]s", config.Browser)
	}
	return "", nil
}

// Close ends Playwright, which ends its browser.
func (d *Driver) Close() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	running := d.playwright
	if d.closed, d.playwright = true, nil; running == nil {
		return nil
	}
	return running.Stop()
}
