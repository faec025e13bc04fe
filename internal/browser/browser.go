// Package browser is the narrow interface between darn and a browser. A back end
// only navigates, evaluates, sends real input and reports what happened. Finding,
// waiting and checking are written once, above it.
//
// Every method returns when its context ends, even if the page hangs.
package browser

import (
	"context"
	"errors"
	"time"

	"github.com/darn/darn/internal/plan"
)

// The errors that callers tell apart. Back ends wrap them with the details.
var (
	// ErrStale means that the document or frame went away during the call. Looking again may work.
	ErrStale = errors.New("the page changed")
	// ErrClosed means that the tab was closed.
	ErrClosed = errors.New("the tab was closed")
	// ErrCrashed means that the tab or the whole browser died.
	ErrCrashed = errors.New("the browser crashed")
	// ErrNodeLost means that the remote machine with the browser went away, so the
	// scenario may be run again on another. Session.Close returns it too.
	ErrNodeLost = errors.New("the node was lost")
	// ErrUnreachable means that a navigation got no response: refused, unresolved, or a bad certificate.
	ErrUnreachable = errors.New("the app is unreachable")
	// ErrUnsupported means that the back end cannot do this.
	ErrUnsupported = errors.New("this back end cannot do that")
)

// Driver is one browser, shared by the scenarios of a run. It starts on first
// use, and again after a crash.
type Driver interface {
	// NewSession opens a context that shares nothing with any other, with one blank tab.
	NewSession(ctx context.Context, options Options) (Session, error)
	// Backend is its name, as --backend takes it.
	Backend() string
	Close() error
}

// Options set up a session.
type Options struct {
	// Profile has its templates expanded. A zero size means 1280 by 720.
	plan.Profile
	// Origin is the only one that receives the profile's credentials and headers.
	Origin string
	// DownloadDir receives the session's downloads.
	DownloadDir string
	// OnDialog answers each native dialog as it opens, in any tab. It may be called
	// from any goroutine and must not block.
	OnDialog func(Dialog) Answer
	// MayVisit, if set, is asked before a tab requests a page, redirects and popups
	// included. A refused tab stays as it is. It is called as OnDialog is. A back end
	// that cannot hold a request back ignores it, so callers also look where a tab is.
	MayVisit func(url string) bool
	// Intercept, if set, is shown each document and data request before it is sent, and may
	// answer it in the server's place. It is called as OnDialog is. A back end that cannot
	// hold a request back never calls it.
	Intercept func(Request) *Reply
	// MoreFollow says that another scenario is waiting, so a back end may open a session for it in advance.
	MoreFollow bool
}

// Reply is an answer that did not come from a server.
type Reply struct {
	Status  int
	Headers map[string]string
	Body    string
}

// Dialog is a native dialog.
type Dialog struct {
	// Type is alert, confirm, prompt or beforeunload.
	Type    string
	Message string
	Default string
}

// Answer closes a dialog.
type Answer struct {
	Accept bool
	Text   string
}

// Session is an isolated browser context.
type Session interface {
	// Tabs lists the open tabs and popups, oldest first. A tab is the same value each time.
	Tabs(ctx context.Context) ([]Tab, error)
	Cookies(ctx context.Context) ([]Cookie, error)
	SetCookies(ctx context.Context, cookies []Cookie) error
	// Downloads lists the downloads that have finished, oldest first.
	Downloads(ctx context.Context) ([]Download, error)
	Close(ctx context.Context) error
}

// Cookie is a browser cookie. A Domain with no leading dot is host-only.
type Cookie struct {
	Name, Value, Domain, Path string
	Secure, HTTPOnly          bool
	SameSite                  string
	// Expires is zero for a session cookie.
	Expires time.Time
}

// Download is a file that the browser saved.
type Download struct {
	// Name is the file name that the server or page suggested.
	Name string
	Path string
	// Began is when darn heard that the download had started. The file's own time cannot say which action caused it:
	// that is when it ended, by a clock that runs some milliseconds behind.
	Began time.Time
}

// Tab is a top-level page.
type Tab interface {
	// Navigate returns once the new document has committed, or the URL turned out
	// to be a download or to have no content. It does not wait for the load.
	Navigate(ctx context.Context, url string) error
	// Go moves through the history by delta entries, or reloads when delta is 0,
	// and returns as Navigate does.
	Go(ctx context.Context, delta int) error
	// Frames lists the main frame and then all others, parents before children. A
	// frame is the same value each time.
	Frames(ctx context.Context) ([]Frame, error)
	// Mouse sends real pointer input, in CSS pixels of the main frame's viewport,
	// and returns when the page has handled it. Moving with the button held starts
	// and completes a native drag where the page has one.
	Mouse(ctx context.Context, events ...Mouse) error
	// Press presses and releases each key in turn. A key is one character or a
	// KeyboardEvent.key name, after any modifiers: "é", "Enter", "Control+a", "+".
	Press(ctx context.Context, keys ...string) error
	// Insert puts text at the caret in one trusted input event, as pasting does.
	Insert(ctx context.Context, text string) error
	// Screenshot returns a PNG of the viewport.
	Screenshot(ctx context.Context) ([]byte, error)
	// Activity reports what the tab is doing, as of the last reply from the page.
	Activity() Activity
	// Activate brings the tab to the front.
	Activate(ctx context.Context) error
	Close(ctx context.Context) error
}

// MouseAction is what the pointer does.
type MouseAction int

// The pointer's actions.
const (
	Move MouseAction = iota
	Down
	Up
)

// Mouse is one pointer event.
type Mouse struct {
	Action MouseAction
	X, Y   float64
	Right  bool
	// Clicks is 2 on the second press and release of a double click.
	Clicks int
}

// Activity is a tab's traffic, across its frames.
type Activity struct {
	// Navigating is true from the moment that the main frame is asked to leave
	// until the new document commits or the navigation is dropped.
	Navigating bool
	// Status is the HTTP status of the main document, or 0 if it has none.
	Status int
	// LoadError says why the main frame shows the browser's own error page.
	LoadError string
	// Pending are the unfinished requests of the current documents. Sockets, event
	// streams, media and beacons are left out.
	Pending []Request
	// LastTraffic is when a script or data request last started or ended.
	LastTraffic time.Time
	// Failed are the latest requests that got no response or a status from 400 up,
	// oldest first. Those that were cancelled are left out.
	Failed []Request
	// Console holds the latest uncaught exceptions and console errors.
	Console []string
}

// RequestKind groups requests by what waiting for them means.
type RequestKind int

// The kinds of request.
const (
	OtherRequest    RequestKind = iota // images and fonts
	DocumentRequest                    // of any frame
	ScriptRequest                      // and stylesheets
	DataRequest                        // fetch and XHR
	Preflight                          // asks whether a request of that Method may be sent; only Stage.Route is shown one
)

// Request is an HTTP request that the page made.
type Request struct {
	Kind    RequestKind
	Method  string
	URL     string
	Started time.Time
	// Status is 0 until the response's headers arrive.
	Status int
	Error  string
}

// Frame is a document in which the page script runs.
type Frame interface {
	// Call runs darn[function](argument) of the page script, awaits it and decodes
	// its JSON value into result, which may be nil. The script is inpage.Script,
	// kept where the page cannot see it if the back end has such a place.
	Call(ctx context.Context, function string, argument, result any) error
	// Owner returns the parent frame and the reference, from darn.adopt(element)
	// there, of the element that holds this one. The main frame has a nil parent.
	Owner(ctx context.Context) (parent Frame, ref int, err error)
	// SetFiles gives files to the input that darn.element(ref) returns.
	SetFiles(ctx context.Context, ref int, paths []string) error
	// RevealClosedRoots passes each closed shadow root of the document to
	// darn.reveal(root). It is slow on a large page.
	RevealClosedRoots(ctx context.Context) error
}
