package cdp

import (
	"fmt"
	"slices"
	"sync/atomic"

	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"github.com/darn/darn/internal/browser"
)

var errFrameGone = fmt.Errorf("%w: the frame has gone", browser.ErrStale)

// host is a protocol session with one target: a tab's main frame or a frame in
// another process, together with the frames below it that share its process.
type host struct {
	client *client
	id     string
	tab    *tab
	// top is the highest frame that it hosts, or nil for a service worker.
	top    *frame
	worlds map[proto.FrameID]world
	// gone says why it takes no more commands. It is read without the lock.
	gone atomic.Pointer[error]
}

func (h *host) send(method string, params any, then func(*reply)) *reply {
	if err := h.gone.Load(); err != nil {
		return failedReply(*err)
	}
	r := h.client.conn.send(h.id, method, params, then)
	if err := h.gone.Load(); err != nil {
		h.client.conn.abandon(h.id, *err) // It went between the check and the sending.
	}
	return r
}

// end fails the host's pending and later commands.
func (h *host) end(err error) {
	if h.gone.CompareAndSwap(nil, &err) {
		h.client.conn.abandon(h.id, err)
	}
}

type attachedEvent struct {
	Session string `json:"sessionId"`
	Target  struct {
		ID      proto.FrameID          `json:"targetId"`
		Type    string                 `json:"type"`
		Subtype string                 `json:"subtype"`
		URL     string                 `json:"url"`
		Opener  proto.FrameID          `json:"openerId"`
		Parent  proto.FrameID          `json:"parentFrameId"`
		Context proto.BrowserContextID `json:"browserContextId"`
	} `json:"targetInfo"`
}

// onAttached sets up a new target, which stays paused until that is done.
func (h *host) onAttached(e *attachedEvent) {
	child := &host{client: h.client, id: e.Session, worlds: map[proto.FrameID]world{}}
	s := h.client.sessionOf(e)
	switch {
	case h.tab == nil && s != nil && e.Target.Type == "page" && e.Target.Subtype == "":
		child.tab = s.addTab(child, e.Target.ID)
		child.top = child.tab.main
	case h.tab != nil && e.Target.Type == "iframe":
		parent := h.tab.frames[e.Target.Parent]
		if parent == nil {
			parent = h.top
		}
		child.tab = h.tab
		child.top = h.tab.addFrame(e.Target.ID, parent, child)
	case h.tab != nil && e.Target.Type == "service_worker" && (h.tab.session.access.intercepts() || h.tab.session.stage.decide != nil):
		// It makes requests on the page's behalf, and they need the same headers and mocks.
		child.tab = h.tab
		h.client.hosts[child.id] = child
		child.intercept()
		send(child, runtime.RunIfWaitingForDebugger, proto.Empty{})
		return
	default:
		// Workers and the browser's own pages only need to be let go.
		sendThen(child, runtime.RunIfWaitingForDebugger, proto.Empty{}, func(*reply) {
			send(h, target.DetachFromTarget, target.DetachFromTargetParams{SessionID: target.SessionID(e.Session)})
		})
		return
	}
	h.client.hosts[child.id] = child
	child.tab.hosts = append(child.tab.hosts, child)
	child.setUp()
	child.tab.notify()
}

func (h *host) onDetached(e *struct {
	Session string `json:"sessionId"`
}) {
	child := h.client.hosts[e.Session]
	if child == nil || child.top == nil {
		delete(h.client.hosts, e.Session)
		h.client.conn.abandon(e.Session, errFrameGone)
		return
	}
	if child.top == child.tab.main {
		child.tab.remove(browser.ErrClosed)
		return
	}
	child.remove()
	if f := child.top; f.host == child {
		f.leaveHost()
	}
}

// remove forgets the host of a frame.
func (h *host) remove() {
	h.end(errFrameGone)
	delete(h.client.hosts, h.id)
	h.tab.hosts = slices.DeleteFunc(h.tab.hosts, func(other *host) bool { return other == h })
	h.tab.notify()
}

// onCrashed fails the whole tab even for one frame's crash: to carry on without
// the frame would let checks for absence pass.
func (h *host) onCrashed(*struct{}) {
	h.tab.fail(fmt.Errorf("%w: the tab's process ended", browser.ErrCrashed))
}
