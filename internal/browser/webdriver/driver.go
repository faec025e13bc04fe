// Package webdriver drives Firefox, Safari, Chrome and Edge through their WebDriver
// programs, and any remote endpoint such as a Selenium Grid. It uses BiDi where the
// endpoint offers that, and classic commands where it does not.
//
// Each running scenario has a browser to itself, which is what spreads them over
// a Grid's nodes. With BiDi, the browser is kept for the next scenario.
package webdriver

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/browser/cdp"
)

// Config chooses the browser and where it runs.
type Config struct {
	// Browser is chromium, chrome, edge, firefox or safari, or empty for the first that is ready.
	Browser string
	// Path is the browser's executable.
	Path   string
	Headed bool
	// NoSandbox and Note are as in cdp.Config.
	NoSandbox bool
	Note      func(text string)
	// Grid is a remote endpoint to use in place of a local driver.
	Grid string
	// Capabilities are laid over darn's own.
	Capabilities map[string]any
}

// chromium leaves out the headless shell, which not every driver takes for a browser.
func (c Config) chromium() cdp.Config {
	return cdp.Config{Path: c.Path, Browser: c.Browser, Headed: c.Headed, Whole: true, NoSandbox: c.NoSandbox, Note: c.Note}
}

var errDriverClosed = errors.New("the browser has been shut down")

// Driver is a browser.Driver with a pool of WebDriver sessions.
type Driver struct {
	config Config
	// closing is cancelled by Close. Browsers are launched under it, since a launch may outlive the caller that began
	// it.
	closing context.Context
	stop    context.CancelFunc
	// free passes an idle browser, or the error from starting one, to the caller that has waited longest. So if there
	// are more workers than a Grid has slots, they take turns.
	free chan launched
	work sync.WaitGroup

	mu sync.Mutex
	// waiting counts the callers without a browser, and spare the browsers that are starting or idle.
	waiting, spare int
	inUse          map[*instance]bool
}

type launched struct {
	*instance
	err error
}

// New returns a driver that starts browsers as they are needed.
func New(config Config) *Driver {
	d := &Driver{config: config, free: make(chan launched), inUse: map[*instance]bool{}}
	d.closing, d.stop = context.WithCancel(context.Background())
	return d
}

// Backend implements browser.Driver.
func (d *Driver) Backend() string { return "webdriver" }

// NewSession implements browser.Driver.
func (d *Driver) NewSession(ctx context.Context, options browser.Options) (browser.Session, error) {
	for {
		b, err := d.take(ctx)
		if err != nil {
			return nil, err
		}
		opened, err := b.open(ctx, options)
		if err == nil {
			return d.lend(opened, b), nil
		}
		d.release(b, false)
		// One that died while it was idle is no fault of this scenario's.
		if !b.used || !errors.Is(err, browser.ErrCrashed) {
			return nil, err
		}
	}
}

func (d *Driver) take(ctx context.Context) (*instance, error) {
	d.mu.Lock()
	d.waiting++
	d.supply()
	d.mu.Unlock()
	var got launched
	taken := 0
	select {
	case got = <-d.free:
		taken = 1
	case <-d.closing.Done():
		got.err = errDriverClosed
	case <-ctx.Done():
		if got.err = fmt.Errorf("the browser is still starting: %w", ctx.Err()); d.config.Grid != "" {
			got.err = fmt.Errorf("the Grid gave no browser in time: it may have no free node with those capabilities: %w", ctx.Err())
		}
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.waiting, d.spare = d.waiting-1, d.spare-taken
	if got.err == nil {
		d.inUse[got.instance] = true
	}
	return got.instance, got.err
}

// supply starts a browser for each caller that has none coming. It needs the lock.
func (d *Driver) supply() {
	for ; d.spare < d.waiting && d.closing.Err() == nil; d.spare++ {
		d.work.Go(func() {
			b, err := launch(d.closing, d.config)
			d.offer(launched{b, err})
		})
	}
}

// staleFailure is how long the error from a launch waits for a caller. After that it is dropped, so that a later caller
// gets a fresh try.
const staleFailure = 100 * time.Millisecond

func (d *Driver) offer(l launched) {
	var expired <-chan time.Time
	if l.err != nil {
		expired = time.After(staleFailure)
	}
	select {
	case d.free <- l:
	case <-expired:
		d.mu.Lock()
		defer d.mu.Unlock()
		d.spare--
		d.supply()
	case <-d.closing.Done():
		if l.err == nil {
			l.quit()
		}
	}
}

// release keeps a browser for the next scenario, or ends it.
func (d *Driver) release(b *instance, keep bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !d.inUse[b] {
		return
	}
	delete(d.inUse, b)
	if !keep {
		d.work.Go(b.quit)
		return
	}
	b.used = true
	d.spare++
	d.work.Go(func() { d.offer(launched{instance: b}) })
}

// Close ends every browser.
func (d *Driver) Close() error {
	d.mu.Lock()
	d.stop()
	for b := range d.inUse {
		d.work.Go(b.quit)
	}
	clear(d.inUse)
	d.mu.Unlock()
	d.work.Wait()
	return nil
}

// session gives its browser back when it closes.
type session struct {
	browser.Session
	driver   *Driver
	instance *instance
	once     sync.Once
}

// Close implements browser.Session.
func (s *session) Close(ctx context.Context) (err error) {
	s.once.Do(func() {
		err = s.Session.Close(ctx)
		s.driver.release(s.instance, err == nil && s.instance.bidi != nil)
	})
	return err
}

// lend wraps a session so that closing it returns its browser to the pool. The result is a browser.Stage if the session
// was one.
func (d *Driver) lend(opened browser.Session, b *instance) browser.Session {
	lent := &session{Session: opened, driver: d, instance: b}
	stage, can := opened.(browser.Stage)
	if !can {
		return lent
	}
	return struct {
		*session
		browser.Stage
	}{lent, stage}
}
