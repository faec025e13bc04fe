package webdriver

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/browser/cdp"
	"github.com/darn/darn/internal/browser/webdriver/bidi"
	"github.com/darn/darn/internal/browser/webdriver/classic"
	"github.com/darn/darn/internal/browser/webdriver/wire"
)

const (
	// startTimeout includes the time in a Grid's queue.
	startTimeout = 5 * time.Minute
	quitTimeout  = 10 * time.Second
	// lateGrace is how long to keep waiting for a Grid's answer after a launch is cancelled. Without the session's id,
	// darn could not end the browser that the Grid is starting.
	lateGrace = 5 * time.Second
)

// instance is one browser.
type instance struct {
	// service is nil on a Grid, and bidi where the endpoint does not offer it.
	service *service
	wire    *wire.Session
	bidi    *bidi.Browser
	// used is true once it has served a scenario.
	used bool
}

func launch(ctx context.Context, config Config) (b *instance, err error) {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	b = &instance{}
	if config.Grid != "" {
		err = b.startRemote(ctx, config)
	} else {
		err = b.startLocal(ctx, config)
	}
	if err == nil && len(b.wire.Sockets) > 0 {
		b.bidi, err = bidi.Connect(ctx, b.wire)
	}
	if err != nil {
		b.quit()
		return nil, err
	}
	return b, nil
}

func (b *instance) startRemote(ctx context.Context, config Config) (err error) {
	lingering, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(lateGrace, cancel) })()
	if b.wire, err = wire.Open(lingering, config.Grid, capabilities(config), true); err != nil {
		return fmt.Errorf("the Grid gave no browser: %w", err)
	}
	if b.wire.Browser != "firefox" && !strings.EqualFold(b.wire.Browser, "safari") {
		config.chromium().NoteRoot()
	}
	return nil
}

func (b *instance) startLocal(ctx context.Context, config Config) error {
	found, err := Find(config)
	if err != nil {
		return err
	}
	if found.Name == "firefox" || found.Name == "safari" {
		return b.start(ctx, config, found)
	}
	return cdp.StartFirst(ctx, config.chromium(), func(path string) error {
		found, err := withDriver(config, path)
		if err != nil {
			return err
		}
		if err := b.start(ctx, config, found); err != nil {
			return cdp.Explain(ctx, config.chromium(), path, err)
		}
		return nil
	})
}

// start starts a driver and its browser, or leaves neither running.
func (b *instance) start(ctx context.Context, config Config, found Programs) (err error) {
	if b.service, err = startService(ctx, found); err != nil {
		return err
	}
	config.Browser, config.Path = found.Name, found.Browser
	if b.wire, err = wire.Open(ctx, b.service.url, capabilities(config), false); err != nil {
		b.service.end()
		b.service = nil
		return fmt.Errorf("%s did not start %s: %w", found.Driver, cmp.Or(found.Browser, found.Name), err)
	}
	return nil
}

func (b *instance) open(ctx context.Context, options browser.Options) (browser.Session, error) {
	if b.bidi != nil {
		return b.bidi.NewSession(ctx, options)
	}
	return classic.NewSession(ctx, b.wire, options)
}

func (b *instance) quit() {
	// Ask a remote browser to quit, and any on macOS, where Safari is not a child process of its driver. Other local
	// browsers are just killed with their driver, which is faster.
	if b.wire != nil && (b.service == nil || b.wire.Mac) {
		ctx, cancel := context.WithTimeout(context.Background(), quitTimeout)
		defer cancel()
		_ = b.wire.Delete(ctx, "") // A Grid ends by itself a session that is left.
	}
	if b.bidi != nil {
		b.bidi.Close()
	}
	if b.service != nil {
		b.service.end()
	}
}
