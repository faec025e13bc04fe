package proxy

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/darn/darn/internal/settings"
)

// driverKind is a browser's driver, as Selenium's clients look for it.
type driverKind struct {
	name, variable string
	browsers       *regexp.Regexp
}

// driverKinds has the default last.
var driverKinds = []driverKind{
	{"geckodriver", "SE_GECKODRIVER", regexp.MustCompile(`"browserName"\s*:\s*"firefox"`)},
	{"msedgedriver", "SE_EDGEDRIVER", regexp.MustCompile(`"browserName"\s*:\s*"(MicrosoftEdge|msedge|webview2)"`)},
	{"chromedriver", "SE_CHROMEDRIVER", regexp.MustCompile(``)},
}

// locate finds the real driver: where its variable says, on PATH, or the newest that Selenium Manager has fetched.
func (k driverKind) locate(env settings.Env) string {
	file := k.name
	if runtime.GOOS == "windows" {
		file += ".exe"
	}
	places := []string{env[k.variable]}
	for _, dir := range filepath.SplitList(env["PATH"] + string(filepath.ListSeparator) + env["Path"]) {
		if filepath.IsAbs(dir) {
			places = append(places, filepath.Join(dir, file))
		}
	}
	cache := env["SE_CACHE_PATH"]
	if cache == "" {
		cache = filepath.Join(env["HOME"]+env["USERPROFILE"], ".cache", "selenium")
	}
	fetched, _ := filepath.Glob(filepath.Join(cache, k.name, "*", "*", file))
	slices.SortFunc(fetched, func(a, b string) int { return slices.Compare(versionOf(b), versionOf(a)) })
	for _, place := range append(places, fetched...) {
		if _, err := exec.LookPath(place); err == nil && !strings.Contains(place, standInFolder) {
			if path, err := filepath.Abs(place); err == nil {
				return path
			}
		}
	}
	return ""
}

func versionOf(path string) (version []int) {
	for _, part := range digits.FindAllString(filepath.Base(filepath.Dir(path)), -1) {
		n, _ := strconv.Atoi(part)
		version = append(version, n)
	}
	return version
}

// driver is a running driver process.
type driver struct {
	url     *url.URL
	process *exec.Cmd
	ended   chan struct{}
}

// launch starts a driver on a free port, and returns at once.
func launch(path string, args, env []string, stdout, stderr io.Writer) (*driver, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	d := &driver{url: &url.URL{Scheme: "http", Host: listener.Addr().String()}, ended: make(chan struct{})}
	_ = listener.Close()
	d.process = exec.Command(path, append([]string{"--port=" + d.url.Port()}, args...)...)
	d.process.Env, d.process.Stdout, d.process.Stderr = env, stdout, stderr
	// A browser that outlives its driver holds the driver's output open.
	d.process.WaitDelay = 100 * time.Millisecond
	dieWithParent(d.process)
	started := make(chan error)
	go func() {
		// The kernel takes the thread that started a process for its parent.
		runtime.LockOSThread()
		defer close(d.ended)
		err := d.process.Start()
		if started <- err; err == nil {
			_ = d.process.Wait()
		}
	}()
	if err := <-started; err != nil {
		return nil, fmt.Errorf("%s does not start: %w", path, err)
	}
	return d, nil
}

// driverStart is how long a driver may take to listen.
const driverStart = time.Minute

func (d *driver) ready(ctx context.Context) error {
	for deadline := time.After(driverStart); ; {
		if connection, err := net.Dial("tcp", d.url.Host); err == nil {
			return connection.Close()
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-d.ended:
			return fmt.Errorf("%s ended as it started, with %v", d.process.Path, d.process.ProcessState)
		case <-deadline:
			return fmt.Errorf("%s did not listen within %s", d.process.Path, driverStart)
		case <-time.After(3 * time.Millisecond):
		}
	}
}

// stop asks the driver to close its browsers and end, and then insists.
func (d *driver) stop() {
	client := http.Client{Timeout: 5 * time.Second, Transport: &http.Transport{DisableKeepAlives: true}}
	grace := time.Duration(0)
	if response, err := client.Get(d.url.String() + "/shutdown"); err == nil {
		if _ = response.Body.Close(); response.StatusCode == http.StatusOK {
			grace = 2 * time.Second
		}
	}
	for _, signal := range []os.Signal{os.Interrupt, os.Kill} {
		select {
		case <-d.ended:
			return
		case <-time.After(grace):
			_ = d.process.Process.Signal(signal)
			grace = 2 * time.Second
		}
	}
	<-d.ended
}

// startDriver starts the driver for the browser that a new session asks for.
func (s *Server) startDriver(ctx context.Context, capabilities []byte) (*driver, error) {
	kind := driverKinds[slices.IndexFunc(driverKinds, func(k driverKind) bool { return k.browsers.Match(capabilities) })]
	path := kind.locate(s.env)
	if path == "" {
		return nil, fmt.Errorf("there is no %s: put it on PATH, name it in %s, or give the URL of a running one with --upstream", kind.name, kind.variable)
	}
	d, err := launch(path, nil, s.config.Environ, nil, nil)
	if err != nil {
		return nil, err
	}
	if err := d.ready(ctx); err != nil {
		d.stop()
		return nil, err
	}
	return d, nil
}
