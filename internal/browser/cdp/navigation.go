package cdp

import (
	"cmp"
	"slices"
	"strings"
	"time"

	proto "github.com/chromedp/cdproto/cdp"
)

// askPatience is how long a navigation may take to start once the page has asked for it. A limit is needed because the
// browser sends no event if a policy or a navigate listener cancels it first.
const askPatience = 2 * time.Second

// navigation is a frame's attempt to get a new document.
type navigation struct {
	// loader is also the id of the document's request.
	loader string
	url    string
	status int
	// failure is the network's error, if there was one.
	failure   string
	errorPage bool
}

func (f *frame) navigating() bool {
	return f.next != nil || time.Since(f.asked) < askPatience
}

// ask notes that the page has requested a navigation. Addresses that open another program, such as mailto:, are
// ignored.
func (f *frame) ask(address string) {
	scheme, _, _ := strings.Cut(address, ":")
	if slices.Contains([]string{"http", "https", "file", "blob", "about"}, scheme) {
		f.asked = time.Now()
	}
}

func (f *frame) begin(loader, address string) {
	if f.document.loader == loader || f.next != nil && f.next.loader == loader {
		return
	}
	f.asked, f.next = time.Time{}, &navigation{loader: loader, url: address}
	f.tab.notify()
}

// stayPut forgets a requested navigation that the browser has not started.
func (f *frame) stayPut() { f.asked = time.Time{} }

// finish ends the navigation under way, with or without a new document.
func (f *frame) finish() {
	if f.parent == nil {
		f.tab.moves++
		f.tab.outcome = f.next
	}
	f.next = nil
	f.tab.notify()
}

// commit records that the frame has a new document, hosted by h.
func (f *frame) commit(h *host, info frameInfo) {
	f.host = h
	f.removeChildren()
	f.stayPut()
	if f.next == nil || f.next.loader == info.Loader {
		f.next = cmp.Or(f.next, &navigation{loader: info.Loader})
		f.document = f.next
		f.finish()
	} else {
		// A later navigation has started already, and is still under way.
		f.document = &navigation{loader: info.Loader}
		if r := f.tab.traffic.pending[info.Loader]; r != nil {
			f.document.status = r.Status
		}
		f.tab.notify()
	}
	f.document.errorPage = info.Unreachable != ""
	f.tab.traffic.forget(f, info.Loader)
}

type navigationEvent struct {
	Frame       proto.FrameID `json:"frameId"`
	URL         string        `json:"url"`
	Loader      string        `json:"loaderId"`
	Type        string        `json:"navigationType"`
	Disposition string        `json:"disposition"`
}

func (h *host) onNavigationRequested(e *navigationEvent) {
	if f := h.tab.frames[e.Frame]; f != nil && e.Disposition == "currentTab" {
		f.ask(e.URL)
	}
}

func (h *host) onNavigationStarted(e *navigationEvent) {
	f := h.tab.frames[e.Frame]
	if f == nil {
		return
	}
	if f.parent != nil && strings.HasPrefix(e.Type, "history") {
		// A step through the history may move nothing but a frame.
		h.tab.moves++
		h.tab.outcome = nil
		h.tab.notify()
	}
	if e.Type != "sameDocument" && e.Type != "historySameDocument" {
		f.begin(e.Loader, e.URL)
	}
}

func (h *host) onNavigated(e *struct {
	Frame frameInfo `json:"frame"`
}) {
	f := h.tab.frames[e.Frame.ID]
	if parent := h.tab.frames[e.Frame.Parent]; f == nil && parent != nil {
		f = h.tab.addFrame(e.Frame.ID, parent, h)
	}
	if f == nil {
		return
	}
	f.commit(h, e.Frame)
	if w, ok := h.worlds[f.id]; ok {
		// The document has inherited the window of a blank one, so no start-up script runs.
		w.install()
	}
}

func (h *host) onNavigatedWithin(e *navigationEvent) {
	if f := h.tab.frames[e.Frame]; f != nil && f.next == nil {
		f.stayPut()
		f.finish()
	}
}

// onStoppedLoading finishes a navigation that no other event ends. The event may also be a late one from the old
// document, so the navigation first gets askPatience to end by itself.
func (h *host) onStoppedLoading(e *navigationEvent) {
	f := h.tab.frames[e.Frame]
	if f == nil || f.next == nil {
		return
	}
	doubted := f.next
	time.AfterFunc(askPatience, func() {
		f.tab.mu.Lock()
		defer f.tab.mu.Unlock()
		if f.next == doubted && f.tab.traffic.pending[doubted.loader] == nil {
			f.finish()
		}
	})
}
