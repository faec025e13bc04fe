// Package bidi drives a browser through WebDriver BiDi. A browser serves one session
// at a time, each in a user context of its own.
package bidi

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/darn/darn/internal/browser/script"
	"github.com/darn/darn/internal/browser/webdriver/wire"
	"github.com/darn/darn/internal/inpage"
)

type object = wire.Object

// sandbox is the world, out of the page's sight, in which the page script runs.
const sandbox = "darn"

// Browser is a BiDi connection.
type Browser struct {
	wire   *wire.Session
	socket *websocket.Conn
	// done is closed when the connection is lost.
	done    chan struct{}
	current atomic.Pointer[session]
	// fitted is the viewport size that the window was last resized for.
	fitted [2]int

	mu      sync.Mutex
	lastID  int
	pending map[int]chan message
}

type message struct {
	ID     int
	Method string
	Params json.RawMessage
	Result json.RawMessage
	wire.Error
}

// Connect opens a session's BiDi connection and has the page script preloaded.
func Connect(ctx context.Context, s *wire.Session) (*Browser, error) {
	socket, err := dial(ctx, s.Sockets)
	if err != nil {
		return nil, fmt.Errorf("connect to the browser's BiDi socket: %w", err)
	}
	socket.SetReadLimit(-1)
	b := &Browser{wire: s, socket: socket, done: make(chan struct{}), pending: map[int]chan message{}}
	go b.read()
	for _, command := range []struct {
		method string
		params object
	}{
		{"session.subscribe", object{"events": []string{"browsingContext", "network", "log"}}},
		{"script.addPreloadScript", object{"functionDeclaration": script.Install(), "sandbox": sandbox}},
		{"script.addPreloadScript", object{"functionDeclaration": "() => {" + inpage.Probe + "\n}"}},
	} {
		if err := b.call(ctx, command.method, command.params, nil); err != nil {
			b.Close()
			return nil, fmt.Errorf("%s: %w", command.method, err)
		}
	}
	if s.Remote {
		go b.watchNode()
	}
	return b, nil
}

// dialTimeout bounds the try of one address.
const dialTimeout = 30 * time.Second

func dial(ctx context.Context, addresses []string) (*websocket.Conn, error) {
	var failures []error
	for _, address := range addresses {
		socket, _, err := websocket.Dial(ctx, address, &websocket.DialOptions{HTTPClient: &http.Client{Timeout: dialTimeout}}) //nolint:bodyclose // The library owns the body.
		if err == nil {
			return socket, nil
		}
		failures = append(failures, err)
	}
	return nil, fmt.Errorf("%w\nIf the endpoint passes no sockets on, add: --capabilities '{\"webSocketUrl\": false}'", errors.Join(failures...))
}

// heartbeat is how often a remote browser's node is asked whether it is there.
const heartbeat = 3 * time.Second

// watchNode drops the connection when the node dies, which a Grid's hub does not do.
// It also keeps the Grid from ending an idle session.
func (b *Browser) watchNode() {
	answered := false
	for misses := 0; misses < 2; {
		ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
		err := b.wire.Get(ctx, "/timeouts", nil)
		cancel()
		if err == nil {
			answered, misses = true, 0
		} else if answered && !errors.Is(err, context.DeadlineExceeded) {
			misses++
		}
		select {
		case <-b.done:
			return
		case <-time.After(heartbeat):
		}
	}
	b.Close()
}

// Close drops the connection.
func (b *Browser) Close() { _ = b.socket.CloseNow() }

func (b *Browser) gone() error { return b.wire.Gone("the connection to its browser closed") }

func (b *Browser) call(ctx context.Context, method string, params object, result any) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	replies := make(chan message, 1)
	b.mu.Lock()
	b.lastID++
	id := b.lastID
	b.pending[id] = replies
	b.mu.Unlock()
	defer func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		delete(b.pending, id)
	}()
	encoded, err := json.Marshal(object{"id": id, "method": method, "params": params})
	if err != nil {
		return fmt.Errorf("encode %s: %w", method, err)
	}
	go func() {
		// A write whose context ends would close the socket for everyone.
		if b.socket.Write(context.WithoutCancel(ctx), websocket.MessageText, encoded) != nil {
			b.Close()
		}
	}()
	select {
	case reply := <-replies:
		if reply.Code != "" {
			return &reply.Error
		}
		if result == nil {
			return nil
		}
		return json.Unmarshal(reply.Result, result)
	case <-b.done:
		return b.gone()
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (b *Browser) read() {
	for {
		_, data, err := b.socket.Read(context.Background())
		if err != nil {
			break
		}
		var m message
		if json.Unmarshal(data, &m) != nil {
			continue
		}
		if s := b.current.Load(); m.Method != "" && s != nil {
			s.handle(m.Method, m.Params)
		}
		b.mu.Lock()
		if replies := b.pending[m.ID]; replies != nil {
			replies <- m
			delete(b.pending, m.ID)
		}
		b.mu.Unlock()
	}
	if s := b.current.Load(); s != nil {
		s.end(b.gone())
	}
	close(b.done)
}
