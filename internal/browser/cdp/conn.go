package cdp

import (
	"bytes"
	"fmt"
	"sync"

	"github.com/chromedp/cdproto/cdp/jsonv2"

	"github.com/darn/darn/internal/browser"
)

// Pages can hold half of a surrogate pair, which strict decoding would refuse.
var lenient = jsonv2.AllowInvalidUTF8(true)

var errBrowserGone = fmt.Errorf("%w: its process ended, or stopped answering", browser.ErrCrashed)

// listener receives a connection's events, in order, on the reading goroutine.
type listener interface {
	// wants lets the connection skip an event without parsing it.
	wants(method []byte) bool
	event(session, method string, params []byte)
	disconnected()
}

// conn matches commands with replies. Sending never blocks, so commands can be
// pipelined, and can be sent while an event is being handled.
type conn struct {
	transport transport
	wake      chan struct{}
	// done is closed when the connection is lost.
	done chan struct{}

	mu      sync.Mutex
	lastID  int64
	queue   [][]byte
	pending map[int64]*reply
	lost    bool
}

// reply is the answer to a command. Its result and err are set once done is closed.
type reply struct {
	session, method string
	// then, if set, runs on the reading goroutine when the browser answers, and so
	// in order with events.
	then   func(*reply)
	done   chan struct{}
	result jsonv2.Value
	err    error
}

// protocolError is the browser's refusal of a command.
type protocolError struct {
	method  string
	Message string `json:"message"`
}

func (e *protocolError) Error() string {
	return fmt.Sprintf("the browser refused %s: %s", e.method, e.Message)
}

func newConn(t transport) *conn {
	return &conn{transport: t, wake: make(chan struct{}, 1), done: make(chan struct{}), pending: map[int64]*reply{}}
}

func (c *conn) start(l listener) {
	go c.write()
	go c.read(l)
}

func failedReply(err error) *reply {
	r := &reply{done: make(chan struct{})}
	r.finish(nil, err)
	return r
}

func (r *reply) finish(result jsonv2.Value, err error) {
	r.result, r.err = result, err
	close(r.done)
}

func (c *conn) send(session, method string, params any, then func(*reply)) *reply {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.lost {
		return failedReply(errBrowserGone)
	}
	c.lastID++
	message, err := jsonv2.Marshal(struct {
		ID      int64  `json:"id"`
		Session string `json:"sessionId,omitempty"`
		Method  string `json:"method"`
		Params  any    `json:"params"`
	}{c.lastID, session, method, params}, lenient)
	if err != nil {
		return failedReply(fmt.Errorf("encode %s: %w", method, err))
	}
	r := &reply{session: session, method: method, then: then, done: make(chan struct{})}
	c.pending[c.lastID] = r
	c.queue = append(c.queue, message)
	select {
	case c.wake <- struct{}{}:
	default:
	}
	return r
}

// abandon fails the commands of a session that will never answer them.
func (c *conn) abandon(session string, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for id, r := range c.pending {
		if r.session == session {
			delete(c.pending, id)
			r.finish(nil, err)
		}
	}
}

func (c *conn) write() {
	for {
		select {
		case <-c.done:
			return
		case <-c.wake:
		}
		c.mu.Lock()
		batch := c.queue
		c.queue = nil
		c.mu.Unlock()
		if len(batch) > 0 && c.transport.Write(batch) != nil {
			_ = c.transport.Close() // The reader reports the loss.
			return
		}
	}
}

func (c *conn) read(l listener) {
	for {
		message, err := c.transport.Read()
		if err != nil {
			break
		}
		c.receive(l, message)
	}
	// done closes first, so that whoever sees a failure finds the browser dead.
	close(c.done)
	l.disconnected()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lost = true
	for _, r := range c.pending {
		r.finish(nil, errBrowserGone)
	}
	clear(c.pending)
}

func (c *conn) receive(l listener, message []byte) {
	if rest, ok := bytes.CutPrefix(message, []byte(`{"method":"`)); ok {
		if method, _, _ := bytes.Cut(rest, []byte(`"`)); !l.wants(method) {
			return
		}
	}
	var m struct {
		ID      int64          `json:"id"`
		Session string         `json:"sessionId"`
		Method  string         `json:"method"`
		Params  jsonv2.Value   `json:"params"`
		Result  jsonv2.Value   `json:"result"`
		Error   *protocolError `json:"error"`
	}
	err := jsonv2.Unmarshal(message, &m, lenient)
	if m.ID == 0 {
		if err == nil {
			l.event(m.Session, m.Method, m.Params)
		}
		return
	}
	c.mu.Lock()
	r := c.pending[m.ID]
	delete(c.pending, m.ID)
	c.mu.Unlock()
	if r == nil {
		return
	}
	if m.Error != nil {
		m.Error.method = r.method
		err = m.Error
	}
	r.finish(m.Result, err)
	if r.then != nil {
		r.then(r)
	}
}
