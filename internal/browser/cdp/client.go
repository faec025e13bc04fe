package cdp

import (
	"context"
	"strings"
	"sync"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/target"
)

// client is the model of one connected browser.
type client struct {
	conn *conn
	// root takes the commands that are addressed to the browser itself.
	root    *host
	product string
	// profileTurn is held by the one session that works in the user's own profile.
	profileTurn chan struct{}

	// mu guards the client and all its sessions, tabs, hosts and frames.
	mu       sync.Mutex
	sessions map[proto.BrowserContextID]*session
	hosts    map[string]*host
}

func connect(ctx context.Context, t transport) (*client, error) {
	c := &client{conn: newConn(t), sessions: map[proto.BrowserContextID]*session{}, hosts: map[string]*host{}}
	c.root, c.profileTurn = &host{client: c}, make(chan struct{}, 1)
	c.conn.start(c)
	attaching := send(c.root, target.SetAutoAttach, target.SetAutoAttachParams{
		AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: new(true), Filter: target.Filter{{Type: "page"}},
	})
	version, err := call(ctx, c.root, cdpbrowser.GetVersion, proto.Empty{})
	if err != nil {
		return nil, err
	}
	c.product = version.Product
	return c, attaching.wait(ctx, nil)
}

// A handler updates the model from one event. It runs with the lock held and must not wait.
type handler func(h *host, params []byte)

// on adapts a function whose event type names only the fields that it reads:
// decoding the rest would be most of the driver's work.
func on[E any](handle func(*host, *E)) handler {
	return func(h *host, params []byte) {
		var event E
		if jsonv2.Unmarshal(params, &event, lenient) == nil {
			handle(h, &event)
		}
	}
}

var browserHandlers = map[string]handler{
	"Target.attachedToTarget":   on((*host).onAttached),
	"Target.detachedFromTarget": on((*host).onDetached),
	"Browser.downloadWillBegin": on((*host).onDownloadBegan),
	"Browser.downloadProgress":  on((*host).onDownloadProgress),
}

var pageHandlers = map[string]handler{
	"Target.attachedToTarget":           on((*host).onAttached),
	"Target.detachedFromTarget":         on((*host).onDetached),
	"Inspector.targetCrashed":           on((*host).onCrashed),
	"Page.frameAttached":                on((*host).onFrameAttached),
	"Page.frameDetached":                on((*host).onFrameDetached),
	"Page.frameRequestedNavigation":     on((*host).onNavigationRequested),
	"Page.frameStartedNavigating":       on((*host).onNavigationStarted),
	"Page.frameNavigated":               on((*host).onNavigated),
	"Page.navigatedWithinDocument":      on((*host).onNavigatedWithin),
	"Page.frameStoppedLoading":          on((*host).onStoppedLoading),
	"Page.windowOpen":                   on((*host).onWindowOpen),
	"Page.javascriptDialogOpening":      on((*host).onDialog),
	"Runtime.executionContextCreated":   on((*host).onWorldCreated),
	"Runtime.executionContextDestroyed": on((*host).onWorldDestroyed),
	"Runtime.executionContextsCleared":  on((*host).onWorldsCleared),
	"Runtime.exceptionThrown":           on((*host).onException),
	"Runtime.consoleAPICalled":          on((*host).onConsole),
	"Network.requestWillBeSent":         on((*host).onRequest),
	"Network.responseReceived":          on((*host).onResponse),
	"Network.dataReceived":              on((*host).onData),
	"Network.loadingFinished":           on((*host).onRequestEnded),
	"Network.loadingFailed":             on((*host).onRequestEnded),
	"Fetch.requestPaused":               on((*host).onRequestPaused),
	"Fetch.authRequired":                on((*host).onAuthRequired),
	"Page.screencastFrame":              on((*host).onScreenFrame),
	"Page.fileChooserOpened":            on((*host).onFileChooser),
	"Input.dragIntercepted":             on((*host).onDrag),
}

func (c *client) wants(method []byte) bool {
	return pageHandlers[string(method)] != nil || witnessHandlers[string(method)] != nil || browserHandlers[string(method)] != nil
}

func (c *client) event(session, method string, params []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	h, handle := c.root, browserHandlers[method]
	if session != "" {
		h, handle = c.hosts[session], pageHandlers[method]
	}
	if h != nil && h.tab != nil && h.top == nil && !strings.HasPrefix(method, "Fetch.") {
		return // A service worker has no page, and reports each of its sleeps as a crash.
	}
	if overhear := witnessHandlers[method]; overhear != nil && h != nil && h.tab != nil && h.tab.session.witness != nil {
		overhear(h, params)
	}
	if h != nil && handle != nil {
		handle(h, params)
	}
}

func (c *client) disconnected() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, s := range c.sessions {
		s.end(errBrowserGone)
	}
}
