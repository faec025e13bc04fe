// Package agentbrowser drives the browser of an agent-browser session. The tool
// starts and owns the browser, and the cdp back end attaches to it.
package agentbrowser

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/darn/darn/internal/browser/cdp"
	"github.com/darn/darn/internal/browser/tool"
	"github.com/darn/darn/internal/system"
)

const (
	// pinned is the version to install. Without one, npm picks an old version on Node 20.
	pinned = "0.41.2"
	// idleTimeout makes agent-browser end the session if darn is killed. While darn runs, keepAwake resets it.
	idleTimeout = time.Minute
)

// Driver is a browser.Driver.
type Driver struct {
	*cdp.Driver
	config cdp.Config
	// session is the name of the agent-browser session. borrowed is true if it is the user's own, which is left open.
	session  string
	borrowed bool

	mu sync.Mutex
	// program and env are set once the session has been asked for.
	program   string
	env       []string
	stopAwake context.CancelFunc
}

// New returns a driver on the session that AGENT_BROWSER_SESSION names, or else on one of its own.
func New(config cdp.Config) *Driver {
	d := &Driver{config: config, session: os.Getenv("AGENT_BROWSER_SESSION")}
	if d.borrowed = d.session != ""; !d.borrowed {
		d.session = "darn-" + strings.ToLower(rand.Text()[:8])
	}
	d.Driver = cdp.New(cdp.Config{Attach: d.start, OwnProfile: config.OwnProfile})
	return d
}

// Backend implements browser.Driver.
func (d *Driver) Backend() string { return "agent-browser" }

// start returns the debugging address of the session's browser.
func (d *Driver) start(ctx context.Context) (string, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.program == "" {
		program, _, err := Find(ctx)
		if err != nil {
			return "", err
		}
		if d.env, err = d.environment(); err != nil {
			return "", err
		}
		d.program = program
	}
	address, err := d.run(ctx, "get", "cdp-url")
	if err != nil {
		// The session has no browser until it opens a page.
		if _, err = d.run(ctx, "open", "about:blank"); err == nil {
			address, err = d.run(ctx, "get", "cdp-url")
		}
	}
	if err != nil || d.borrowed {
		return address, err
	}
	// The session's live view takes input from anyone on the machine. This fails if it is off already.
	_, _ = d.run(ctx, "stream", "disable")
	if d.stopAwake == nil {
		var awake context.Context
		awake, d.stopAwake = context.WithCancel(context.WithoutCancel(ctx))
		go d.keepAwake(awake)
	}
	return address, nil
}

func (d *Driver) environment() ([]string, error) {
	// darn answers dialogs itself.
	env := []string{"AGENT_BROWSER_SESSION=" + d.session, "AGENT_BROWSER_NO_AUTO_DIALOG=1"}
	if d.borrowed {
		return os.Environ(), nil
	}
	path, err := cdp.Find(d.config)
	if err == nil {
		env = append(env, "AGENT_BROWSER_EXECUTABLE_PATH="+path)
	} else if d.config.Path != "" || d.config.Browser != "" {
		return nil, err // With neither, agent-browser may have a browser of its own.
	}
	d.config.NoteRoot()
	flags := slices.DeleteFunc(cdp.Flags(d.config), func(flag string) bool { return flag == "--headless" })
	env = append(env, "AGENT_BROWSER_ARGS="+strings.Join(flags, "\n"), fmt.Sprint("AGENT_BROWSER_HEADED=", d.config.Headed),
		fmt.Sprint("AGENT_BROWSER_IDLE_TIMEOUT_MS=", idleTimeout.Milliseconds()))
	return append(os.Environ(), env...), nil
}

func (d *Driver) keepAwake(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(idleTimeout / 3):
			_, _ = d.run(ctx, "stream", "status") // A session that has died fails its scenarios.
		}
	}
}

// run gives the session a command, and returns the debugging address if its reply has one.
func (d *Driver) run(ctx context.Context, args ...string) (string, error) {
	command := exec.CommandContext(ctx, d.program, append([]string{"--json"}, args...)...)
	command.Env, command.WaitDelay = d.env, time.Second
	output, err := command.Output()
	var reply struct {
		Success bool
		Error   string
		Data    struct{ CDPURL string }
	}
	if undecoded := json.Unmarshal(output, &reply); undecoded != nil {
		return "", fmt.Errorf("agent-browser %s gave no answer: %w", strings.Join(args, " "), errors.Join(err, undecoded))
	}
	if !reply.Success {
		return "", fmt.Errorf("agent-browser %s: %s", strings.Join(args, " "), reply.Error)
	}
	return reply.Data.CDPURL, nil
}

// Close implements browser.Driver.
func (d *Driver) Close() error {
	err := d.Driver.Close()
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.stopAwake != nil {
		d.stopAwake()
	}
	if d.program == "" || d.borrowed {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), idleTimeout)
	defer cancel()
	_, closing := d.run(ctx, "close")
	return errors.Join(err, closing)
}

// Find returns the program and its version: darn's own copy, or else one on PATH.
func Find(ctx context.Context) (path, version string, err error) {
	const advice = "\nRun: darn init-browser --backend agent-browser"
	if path = tool.First(cached(), "agent-browser"); path == "" {
		return "", "", errors.New("agent-browser is not installed" + advice)
	}
	if version, err = tool.Version(ctx, path); err != nil {
		return "", "", err
	}
	var major, minor int
	if _, err := fmt.Sscanf(version, "agent-browser %d.%d", &major, &minor); err != nil || major == 0 && minor < 41 {
		return "", "", fmt.Errorf("%s is %s, and 0.41 or later is needed%s", path, version, advice)
	}
	return path, version, nil
}

func folder() string { return tool.CacheDir("agent-browser-" + pinned) }

// cached is the package's native program, which starts far sooner than its Node wrapper.
func cached() string {
	name := strings.NewReplacer("amd64", "x64", "windows", "win32").Replace("agent-browser-" + runtime.GOOS + "-" + runtime.GOARCH)
	return filepath.Join(folder(), "node_modules", "agent-browser", "bin", system.Current.Program(name))
}

// Recipe installs agent-browser into the user's cache.
func Recipe() tool.Recipe {
	return tool.Recipe{
		What:     "agent-browser " + pinned,
		Commands: [][]string{tool.NPM(folder(), "agent-browser@"+pinned)},
		// The package's install script would make the program executable, but npm is told not to run scripts.
		Then: func() error { return os.Chmod(cached(), 0o755) },
	}
}
