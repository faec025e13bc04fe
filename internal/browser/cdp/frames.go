package cdp

import (
	"context"
	"slices"
	"time"

	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/page"

	"github.com/darn/darn/internal/browser"
)

// frame keeps its identity as its documents, and the processes that host them, come and go.
type frame struct {
	tab    *tab
	id     proto.FrameID
	parent *frame

	host     *host
	children []*frame
	removed  bool
	// document is the navigation that made the current document, and next the one under way.
	document, next *navigation
	// asked is when the page asked for a navigation that the browser has not yet started.
	asked time.Time
}

// Frames implements browser.Tab.
func (t *tab) Frames(context.Context) ([]browser.Frame, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.err != nil {
		return nil, t.err
	}
	return t.main.appendTree(make([]browser.Frame, 0, len(t.frames))), nil
}

func (f *frame) appendTree(frames []browser.Frame) []browser.Frame {
	frames = append(frames, f)
	for _, child := range f.children {
		frames = child.appendTree(frames)
	}
	return frames
}

// addFrame records that h hosts a frame, which may be known already.
func (t *tab) addFrame(id proto.FrameID, parent *frame, h *host) *frame {
	f := t.frames[id]
	if f == nil {
		f = &frame{tab: t, id: id, parent: parent, document: &navigation{}}
		t.frames[id] = f
		if parent != nil {
			parent.children = append(parent.children, f)
		}
	}
	f.host = h
	return f
}

func (f *frame) remove() {
	f.removeChildren()
	f.removed = true
	delete(f.tab.frames, f.id)
	f.parent.children = slices.DeleteFunc(f.parent.children, func(other *frame) bool { return other == f })
	f.tab.traffic.forget(f, "")
	// The browser sends no detach event for a host inside one that has gone, so it is removed here.
	for _, h := range slices.Clone(f.tab.hosts) {
		if h.top == f {
			h.remove()
		}
	}
	f.tab.notify()
}

func (f *frame) removeChildren() {
	for _, child := range slices.Clone(f.children) {
		child.remove()
	}
}

// leaveHost handles the end of a frame's own process. The frame has either been
// removed or moved into its parent's process, and only the parent can say which.
func (f *frame) leaveHost() {
	if f.removed {
		return
	}
	f.removeChildren()
	f.host = f.parent.host
	sendThen(f.host, dom.GetFrameOwner, dom.GetFrameOwnerParams{FrameID: f.id}, func(r *reply) {
		if r.err != nil && !f.removed {
			f.remove()
		}
	})
}

func (h *host) onFrameAttached(e *struct {
	ID     proto.FrameID `json:"frameId"`
	Parent proto.FrameID `json:"parentFrameId"`
}) {
	// A known frame is changing process, which takes effect when its document commits.
	if parent := h.tab.frames[e.Parent]; parent != nil && h.tab.frames[e.ID] == nil {
		h.tab.addFrame(e.ID, parent, h)
	}
}

func (h *host) onFrameDetached(e *page.EventFrameDetached) {
	if f := h.tab.frames[e.FrameID]; f != nil && f.parent != nil && e.Reason != page.FrameDetachedReasonSwap {
		f.remove()
	}
}

type frameInfo struct {
	ID     proto.FrameID `json:"id"`
	Parent proto.FrameID `json:"parentId"`
	Loader string        `json:"loaderId"`
	// Unreachable is set on the browser's own error page.
	Unreachable string `json:"unreachableUrl"`
}

type frameTree struct {
	Frame    frameInfo   `json:"frame"`
	Children []frameTree `json:"childFrames"`
}

// onFrameTree catches up with a target that could not be paused, as happens when
// its document needs no request.
func (h *host) onFrameTree(r *reply) {
	var result struct {
		Tree frameTree `json:"frameTree"`
	}
	if r.decode(&result) == nil {
		h.adoptTree(result.Tree)
	}
}

func (h *host) adoptTree(tree frameTree) {
	f := h.tab.frames[tree.Frame.ID]
	if parent := h.tab.frames[tree.Frame.Parent]; f == nil && parent != nil {
		f = h.tab.addFrame(tree.Frame.ID, parent, h)
	}
	if f != nil && f.next != nil && f.next.loader == tree.Frame.Loader {
		f.commit(h, tree.Frame)
	}
	for _, child := range tree.Children {
		h.adoptTree(child)
	}
}
