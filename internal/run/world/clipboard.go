package world

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/run/page"
)

// Blank is a page with nothing on it.
var Blank = &browser.Reply{Status: http.StatusOK, Headers: map[string]string{"Content-Type": "text/html"}, Body: `<!doctype html><link rel="icon" href="data:,">`}

// Clipboard reads the browser's clipboard through a browser context of its own. That way the app is granted no
// permission, and it also works for an app on plain http, where scripts cannot read the clipboard.
type Clipboard struct {
	session browser.Session
	page    *page.Page
}

// Open starts that context. With empty, it clears the clipboard, so that a check cannot pass on what an earlier
// scenario copied. Close must be called, even after an error.
func (c *Clipboard) Open(ctx context.Context, driver browser.Driver, limit time.Duration, empty bool) (err error) {
	if c.session, err = driver.NewSession(ctx, browser.Options{}); err != nil {
		return err
	}
	stage, can := c.session.(browser.Stage)
	if !can {
		return browser.ErrUnsupported
	}
	open, err := c.session.Tabs(ctx)
	if err != nil {
		return err
	}
	c.page = page.New(open[0], limit)
	// The address only has to be a secure one. Its request is answered here, and goes nowhere.
	err = cmp.Or(stage.Permit(ctx, "clipboard-read", true), stage.Route(ctx, func(browser.Request) browser.Fate { return browser.Fate{Reply: Blank} }))
	if err == nil {
		err = open[0].Navigate(ctx, "https://clipboard.invalid/")
	}
	if err != nil {
		return err
	}
	return c.page.CallMain(ctx, "clipboard", page.Args{"empty": empty}, nil)
}

// IsOpen reports whether Open has created the clipboard's page.
func (c *Clipboard) IsOpen() bool { return c.page != nil }

// Read returns the text on the clipboard.
func (c *Clipboard) Read(ctx context.Context) (text string, err error) {
	err = c.page.CallMain(ctx, "clipboard", page.Args{}, &text)
	return text, err
}

// Close ends its context.
func (c *Clipboard) Close(ctx context.Context) {
	if c.session != nil {
		_ = c.session.Close(ctx) // A context that will not close goes with its browser.
	}
}
