package proxy

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/darn/darn/internal/browser/manager"
	"github.com/darn/darn/internal/settings"
	"github.com/darn/darn/internal/system"
)

// installed returns the driver that its variable names or that is on PATH, or "".
func installed(kind manager.Driver, env settings.Env) string {
	if path, err := exec.LookPath(env[kind.Variable]); err == nil {
		if path, err = filepath.Abs(path); err == nil {
			return path
		}
	}
	return kind.OnPath(env)
}

// driver is a running driver process.
type driver struct {
	url  *url.URL
	path string
	// kill ends the driver and its browsers. They also end when this process does, since a suite that kills a
	// stand-in means to kill its driver.
	kill  func()
	ended chan struct{}
}

// launch starts a driver on a free port, and returns at once.
func launch(path string, args, env []string, stdout, stderr io.Writer) (*driver, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	d := &driver{path: path, url: &url.URL{Scheme: "http", Host: listener.Addr().String()}, ended: make(chan struct{})}
	_ = listener.Close()
	process := exec.Command(path, append([]string{"--port=" + d.url.Port()}, args...)...)
	process.Env, process.Stdout, process.Stderr = env, stdout, stderr
	// A browser that outlives its driver holds the driver's output open.
	process.WaitDelay = 100 * time.Millisecond
	if d.kill, err = system.StartTied(process); err != nil {
		return nil, fmt.Errorf("%s does not start: %w", path, err)
	}
	go func() {
		defer close(d.ended)
		_ = process.Wait() // Its own output says why it ended.
	}()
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
			return fmt.Errorf("%s ended as it started", d.path)
		case <-deadline:
			return fmt.Errorf("%s did not listen within %s", d.path, driverStart)
		case <-time.After(3 * time.Millisecond):
		}
	}
}

// stop asks the driver to close its browsers and end, and then kills it.
func (d *driver) stop() {
	client := http.Client{Timeout: 5 * time.Second, Transport: &http.Transport{DisableKeepAlives: true}}
	grace := time.Duration(0)
	if response, err := client.Get(d.url.String() + "/shutdown"); err == nil {
		if _ = response.Body.Close(); response.StatusCode == http.StatusOK {
			grace = 2 * time.Second
		}
	}
	select {
	case <-d.ended:
	case <-time.After(grace):
	}
	d.kill()
	<-d.ended
}

// request is the body of a New Session command.
type request struct {
	body map[string]any
	// sets are its capabilities: those that must match, and then the alternatives.
	sets []map[string]any
}

func readRequest(body []byte) (r request) {
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.UseNumber()
	_ = decoder.Decode(&r.body) // The driver says what is wrong with it.
	capabilities, _ := r.body["capabilities"].(map[string]any)
	alternatives, _ := capabilities["firstMatch"].([]any)
	for _, set := range append([]any{capabilities["alwaysMatch"]}, alternatives...) {
		if set, ok := set.(map[string]any); ok {
			r.sets = append(r.sets, set)
		}
	}
	return r
}

// setWith returns the first set that has a capability, or nil.
func (r request) setWith(name string) map[string]any {
	if at := slices.IndexFunc(r.sets, func(set map[string]any) bool { return set[name] != nil }); at >= 0 {
		return r.sets[at]
	}
	return nil
}

func (r request) text(name string) string {
	text, _ := r.setWith(name)[name].(string)
	return text
}

// driverFor returns the driver for a new session, and the request to send it.
func (s *Server) driverFor(ctx context.Context, body []byte) (path string, asked []byte, err error) {
	r, env := readRequest(body), withoutStandIns(s.env)
	kind, _ := manager.DriverFor(r.text("browserName"))
	version := r.text("browserVersion")
	if path = installed(kind, env); path != "" && (version == "" || env[kind.Variable] != "") {
		return path, body, nil
	}
	scratch, err := s.folder()
	if err != nil {
		return "", nil, err
	}
	options, _ := r.setWith(kind.Options)[kind.Options].(map[string]any)
	binary, _ := options["binary"].(string)
	found, err := manager.Search{Env: env, Scratch: scratch}.Ask(ctx, r.text("browserName"), version, binary)
	switch {
	case err != nil && path != "":
		return path, body, nil
	case err != nil:
		return "", nil, fmt.Errorf("%w, or give the URL of a running one with --upstream", err)
	case found.Browser == "" || len(r.sets) == 0:
		return found.Driver, body, nil
	}
	// Replace a version such as "stable" with the path of the chosen browser, as Selenium's clients do.
	if options == nil {
		options = map[string]any{}
		r.sets[0][kind.Options] = options
	}
	options["binary"] = found.Browser
	delete(r.setWith("browserVersion"), "browserVersion")
	asked, err = json.Marshal(r.body)
	return found.Driver, asked, err
}

// needsDriver reports whether the proxy has to start a driver for a new session. It does if there is no upstream. It
// also does if a client asks a stand-in for a particular browser version: darn's driver variable made that client
// skip Selenium Manager, so the stand-in's driver may be the wrong one.
func (f *front) needsDriver(body []byte) bool {
	return f.target == nil || f.target != f.upstream && readRequest(body).text("browserVersion") != ""
}

// startDriver starts the driver for the browser that a new session asks for, and returns the request to send it.
func (s *Server) startDriver(ctx context.Context, body []byte) (*driver, []byte, error) {
	path, body, err := s.driverFor(ctx, body)
	if err != nil {
		return nil, nil, err
	}
	d, err := launch(path, nil, s.config.Environ, nil, nil)
	if err != nil {
		return nil, nil, err
	}
	if err := d.ready(ctx); err != nil {
		d.stop()
		return nil, nil, err
	}
	return d, body, nil
}
