// Package cdp drives Chromium, Chrome and Edge through the DevTools protocol.
//
// One goroutine reads the browser's messages and keeps a model of its sessions,
// tabs, frames and requests under one lock. Methods read that model, send commands
// with the lock released, and wait for replies or for the model to change.
package cdp

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"sync"
	"time"

	"github.com/darn/darn/internal/browser"
)

// startTimeout bounds a launch, which outlives the caller that began it.
const startTimeout = time.Minute

var errDriverClosed = errors.New("the browser has been shut down")

// Config chooses the browser and how it shows.
type Config struct {
	// Path is the executable, or its name on PATH. It overrides Browser.
	Path string
	// Browser is chromium, chrome or edge, or empty for the first one that starts.
	Browser string
	Headed  bool
	// Whole asks for the full browser rather than its headless shell.
	Whole bool
	// NoSandbox turns Chromium's sandbox off, for a machine on which it cannot start.
	NoSandbox bool
	// Note, if set, receives notices for the user: a browser was skipped because it did not start, or the sandbox is
	// off though they did not ask for that.
	Note func(text string)
	// UserDataDir is a profile of the user's to start the browser on. It implies OwnProfile.
	UserDataDir string
	// Attach, if set, returns the debugging address of a running browser, which is
	// used in place of a new one and left running.
	Attach func(context.Context) (string, error)
	// OwnProfile puts sessions in the browser's own profile, one at a time.
	OwnProfile bool
}

// Driver is a browser.Driver that launches a local browser, or attaches to a running one.
type Driver struct {
	config Config

	mu      sync.Mutex
	current *launch
	closed  bool
	// running counts the launches that have not yet been cleaned up.
	running sync.WaitGroup
}

var _ browser.Driver = (*Driver)(nil)

// launch is one run of the browser, from its start to its exit. process, downloads, client and err are set once ready
// is closed.
type launch struct {
	stop  context.CancelFunc
	ready chan struct{}
	// spares holds the sessions that were opened ahead of need, at most one for each core.
	spares chan *spare

	process *process
	// downloads is the folder for sessions that name none.
	downloads string
	client    *client
	err       error
}

// New returns a driver that starts its browser on first use.
func New(config Config) *Driver {
	return &Driver{config: config}
}

// Backend implements browser.Driver.
func (d *Driver) Backend() string { return "cdp" }

// NewSession implements browser.Driver.
func (d *Driver) NewSession(ctx context.Context, options browser.Options) (browser.Session, error) {
	s, err := d.newSession(ctx, options)
	if errors.Is(err, browser.ErrCrashed) {
		// The browser may have died just before this call, without the driver knowing yet. A second try starts another.
		s, err = d.newSession(ctx, options)
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

func (d *Driver) newSession(ctx context.Context, options browser.Options) (*session, error) {
	l, err := d.launch()
	if err != nil {
		return nil, err
	}
	select {
	case <-l.ready:
	case <-ctx.Done():
		return nil, fmt.Errorf("the browser is still starting: %w", ctx.Err())
	}
	if l.err != nil {
		return nil, l.err
	}
	defer l.client.pingUntil(ctx)()
	s := l.takeSpare(ctx, options)
	if s == nil {
		s, err = openSession(ctx, l.client, options, l.downloads, d.BorrowsProfile())
	}
	if err == nil && options.MoreFollow && !d.BorrowsProfile() && !d.config.Headed && d.config.Attach == nil {
		l.openSpare(ctx, options)
	}
	return s, err
}

// Close ends the browser and removes its profile.
func (d *Driver) Close() error {
	d.mu.Lock()
	d.closed = true
	if d.current != nil {
		d.current.stop()
	}
	d.mu.Unlock()
	d.running.Wait()
	return nil
}

// launch returns the browser that is starting or running, and starts one if there is none.
func (d *Driver) launch() (*launch, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.closed {
		return nil, errDriverClosed
	}
	if d.current == nil || d.current.over() {
		ctx, stop := context.WithCancel(context.Background())
		l := &launch{stop: stop, ready: make(chan struct{}), spares: make(chan *spare, runtime.NumCPU())}
		d.current = l
		d.running.Go(func() {
			defer stop()
			l.run(ctx, d.config)
		})
		d.running.Go(sweepProfiles)
	}
	return d.current, nil
}

func (l *launch) over() bool {
	return isClosed(l.ready) && (l.err != nil || isClosed(l.client.conn.done))
}

// run starts the browser, and cleans up after it when it dies or ctx ends.
func (l *launch) run(ctx context.Context, config Config) {
	if config.Attach != nil {
		l.attach(ctx, config.Attach)
		return
	}
	if info, err := os.Stat(config.UserDataDir); config.UserDataDir != "" && (err != nil || !info.IsDir()) {
		l.err = fmt.Errorf("there is no browser profile in %s: it is not a folder", config.UserDataDir)
	} else {
		l.err = StartFirst(ctx, config, func(path string) error {
			// On a busy machine Chromium now and then crashes as it starts, and then starts well.
			if crashed := l.start(ctx, path, config); crashed && !errors.Is(l.err, errSandbox) {
				l.start(ctx, path, config)
			}
			return l.err
		})
	}
	close(l.ready)
	if l.err != nil {
		return
	}
	defer l.process.end()
	select {
	case <-ctx.Done():
	case <-l.client.conn.done:
	}
	if config.UserDataDir != "" {
		l.quit()
	}
}

// start starts the browser and connects to it, or sets l.err and leaves nothing running.
func (l *launch) start(ctx context.Context, path string, config Config) (crashed bool) {
	if l.process, l.err = startProcess(path, config); l.err != nil {
		return false
	}
	l.downloads = l.process.profile.downloads()
	starting, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	if l.client, l.err = connect(starting, l.process.transport); l.err != nil {
		crashed = errors.Is(l.err, browser.ErrCrashed)
		l.err = l.process.startError(l.err)
		l.process.end()
	}
	return crashed
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}
