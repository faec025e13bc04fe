package proxy

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/darn/darn/internal/project/playwright"
)

//go:embed hooks/*.cjs hooks/*.py
var hookFiles embed.FS

// Hooks connects a Playwright suite to the proxy. It consists of scripts that the suite's processes load, and a port
// to which they report each use of a locator.
type Hooks struct {
	// Env holds NAME=value entries to append to the suite's environment.
	Env []string

	dir      string
	listener net.Listener
	stop     context.CancelFunc
	serving  sync.WaitGroup
}

// Hook writes the scripts for a Playwright suite, and answers them until the Hooks are closed.
func (s *Server) Hook(ctx context.Context) (*Hooks, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	h := &Hooks{listener: listener}
	ctx, h.stop = context.WithCancel(ctx)
	if err := h.write(s); err != nil {
		return nil, errors.Join(err, h.Close())
	}
	h.serving.Go(func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			h.serving.Go(func() {
				defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
				s.serveHook(ctx, conn)
				_ = conn.Close()
			})
		}
	})
	return h, nil
}

func (h *Hooks) write(s *Server) (err error) {
	if h.dir, err = os.MkdirTemp("", "darn-hooks-"); err != nil {
		return err
	}
	// Playwright blames an error on the innermost line that is outside node_modules.
	home := filepath.Join(h.dir, "node_modules", "darn")
	files, _ := fs.Sub(hookFiles, "hooks")
	if err := os.CopyFS(home, files); err != nil {
		return err
	}
	_, port, _ := net.SplitHostPort(h.listener.Addr().String())
	settings, err := json.Marshal(map[string]any{
		"port": json.Number(port), "uses": slices.Sorted(maps.Keys(methods)), "shorthands": playwright.Shorthands,
		"builders":    slices.Concat(playwright.Finders, strings.Fields("filter first last nth and or visible describe frameLocator contentFrame")),
		"navigations": strings.Fields("goto reload goBack goForward setContent"),
	})
	h.Env = []string{
		"DARN_PLAYWRIGHT=" + string(settings),
		"NODE_OPTIONS=" + strings.TrimSpace(s.env["NODE_OPTIONS"]+" --require "+strconv.Quote(filepath.Join(home, "playwright.cjs"))),
		"PYTHONPATH=" + strings.Join(append([]string{home}, filepath.SplitList(s.env["PYTHONPATH"])...), string(filepath.ListSeparator)),
	}
	return err
}

// Close hangs up on the suite, and removes the scripts.
func (h *Hooks) Close() error {
	h.stop()
	err := h.listener.Close()
	h.serving.Wait()
	return errors.Join(err, os.RemoveAll(h.dir))
}

// order is what a hook is told to do: "evaluate" a script on the elements of each chain,
// "wait" for a chain to reach a state, or "perform" the suite's own call with a chain.
type order struct {
	Do     string             `json:"do"`
	Chains []playwright.Chain `json:"chains"`
	Script string             `json:"script,omitempty"`
	Arg    any                `json:"arg,omitempty"`
	State  string             `json:"state,omitempty"`
	// Timeout is what is left of the suite's own timeout, in milliseconds. It is 0 if the proxy has used none of it.
	Timeout int64 `json:"timeout,omitempty"`
}

// hookConn is a connection to a hook, which lasts for one use of a locator. Each message is a line of JSON. A web
// page cannot forge one, since an HTTP request begins with a method such as GET, which is not JSON.
type hookConn struct {
	in  *json.Decoder
	out *json.Encoder
	// dead is true once the hook has hung up, or its page has closed.
	dead bool
}

func (l *hookConn) give(o order) ([]json.RawMessage, error) {
	var answer struct {
		Results []json.RawMessage
		Error   string
		Closed  bool
	}
	err := l.out.Encode(o)
	if err == nil {
		err = l.in.Decode(&answer)
	}
	l.dead = l.dead || err != nil || answer.Closed
	switch {
	case err != nil:
		return nil, err
	case answer.Error != "":
		return nil, errors.New(answer.Error)
	case o.Do == "evaluate" && len(answer.Results) != len(o.Chains):
		return nil, errors.New("the hook did not answer for each locator")
	}
	return answer.Results, nil
}

// serveHook reads a hook's report of one use of a locator, and carries that use out. Each Playwright page is a
// session.
func (s *Server) serveHook(ctx context.Context, conn net.Conn) {
	u := &usage{hook: &hookConn{in: json.NewDecoder(conn), out: json.NewEncoder(conn)}}
	if u.hook.in.Decode(&u.hookMessage) != nil || u.Page == "" || len(u.Chain) == 0 || s.config.Mode == Off {
		return
	}
	s.mu.Lock()
	if s.sessions[u.Page] == nil {
		s.sessions[u.Page] = newSession(s, u.Page, nil)
		s.opened++
	}
	u.session = s.sessions[u.Page]
	s.mu.Unlock()
	u.carryOut(ctx)
}
