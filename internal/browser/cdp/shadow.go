package cdp

import (
	"bytes"
	"context"
	"slices"

	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"
)

// sliceDepth is how many levels of the DOM surely fit in one reply. The protocol
// stops at 300 levels of JSON, and a level with a shadow root takes several.
const sliceDepth = 32

type node struct {
	ID         proto.BackendNodeID `json:"backendNodeId"`
	ChildCount int                 `json:"childNodeCount"`
	Children   []node              `json:"children"`
	Roots      []node              `json:"shadowRoots"`
	RootType   string              `json:"shadowRootType"`
}

// RevealClosedRoots implements browser.Frame. It uses DOM.describeNode, which unlike
// DOM.getDocument starts from this frame and does not turn on the DOM's events.
func (f *frame) RevealClosedRoots(ctx context.Context) error {
	w, err := f.world(ctx)
	if err != nil {
		return err
	}
	document, err := f.run(ctx, w, `return document`)
	if err != nil {
		return err
	}
	defer w.release(document)
	start := dom.DescribeNodeParams{ObjectID: runtime.RemoteObjectID(document.Object), Depth: new(int64(-1)), Pierce: new(true)}
	whole := send(w.host, dom.DescribeNode, start)
	switch err := f.wait(ctx, w, whole, nil); {
	case refused(err, "stack limit"):
		start.Depth = new(int64(sliceDepth))
		whole = send(w.host, dom.DescribeNode, start)
	case err != nil:
		return err
	case !bytes.Contains(whole.result, []byte(`"shadowRootType":"closed"`)):
		return nil
	}
	roots, err := f.closedRoots(ctx, w, whole)
	if err != nil {
		return err
	}
	for some := range slices.Chunk(roots, 1000) {
		if _, err := f.runOnNodes(ctx, w, `for (const root of args) darn.reveal(root)`, some...); err != nil {
			return err
		}
	}
	return nil
}

// closedRoots lists the closed roots in a described tree, and asks for the parts that were cut off.
func (f *frame) closedRoots(ctx context.Context, w world, first *reply) ([]proto.BackendNodeID, error) {
	var roots []proto.BackendNodeID
	seen := map[proto.BackendNodeID]bool{}
	queue := []*reply{first}
	var walk func(n *node, top bool)
	walk = func(n *node, top bool) {
		if n.RootType == "closed" && !seen[n.ID] {
			seen[n.ID] = true
			roots = append(roots, n.ID)
		}
		if !top && len(n.Children) == 0 && n.ChildCount > 0 {
			queue = append(queue, send(w.host, dom.DescribeNode, dom.DescribeNodeParams{
				BackendNodeID: n.ID, Depth: new(int64(sliceDepth)), Pierce: new(true),
			}))
			return
		}
		for i := range n.Roots {
			if n.Roots[i].RootType != "user-agent" {
				walk(&n.Roots[i], false)
			}
		}
		for i := range n.Children {
			walk(&n.Children[i], false)
		}
	}
	for i := 0; i < len(queue); i++ {
		var described struct {
			Node node `json:"node"`
		}
		if err := f.wait(ctx, w, queue[i], &described); err != nil {
			return nil, err
		}
		walk(&described.Node, true)
	}
	return roots, nil
}
