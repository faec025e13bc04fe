package trace

import (
	"context"
	"slices"
	"time"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/run/page"
)

// snapshotLimit bounds a snapshot, since the page of a failed step may be hung.
const snapshotLimit = 5 * time.Second

// frame is one document.
type frame struct {
	URL    string `json:"url"`
	Window [2]int `json:"window"`
	Root   node   `json:"root"`
	// Parent is the index of the frame that holds this one, in the node whose "ref" is Ref.
	Parent int `json:"parent"`
	Ref    int `json:"ref"`
}

// node is a node as rrweb-snapshot writes it.
type node = map[string]any

// snapshot reads each frame that a person can see.
func snapshot(ctx context.Context, p *page.Page) ([]frame, error) {
	ctx, cancel := context.WithTimeout(ctx, snapshotLimit)
	defer cancel()
	views, err := p.Views(ctx)
	if err != nil {
		return nil, err
	}
	frames := make([]frame, len(views))
	for i, v := range views {
		if err := read(ctx, p, v, &frames[i]); err != nil && i == 0 {
			return nil, err
		}
		frames[i].Parent, frames[i].Ref = slices.IndexFunc(views, func(other page.View) bool { return other.Frame == v.Parent }), v.Ref
	}
	return frames, nil
}

// read takes the snapshot of one frame. It loads the snapshot library into the frame first, if that is needed.
func read(ctx context.Context, p *page.Page, v page.View, into *frame) error {
	if err := p.Call(ctx, v.Frame, "snapshot", nil, into); err != nil || into.Root != nil {
		return err
	}
	source, err := inpage.AddOn("snapshot")
	if err == nil {
		err = p.Call(ctx, v.Frame, "load", source, nil)
	}
	if err != nil {
		return err
	}
	return p.Call(ctx, v.Frame, "snapshot", nil, into)
}
