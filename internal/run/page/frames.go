package page

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/darn/darn/internal/browser"
)

// Holder is an iframe element: the frame that it is in, and its reference there.
type Holder struct {
	Frame browser.Frame
	Ref   int
}

// Children maps each iframe element of the page to the frame inside it.
func (p *Page) Children(ctx context.Context) (map[Holder]browser.Frame, error) {
	all, err := p.Frames(ctx)
	if err != nil {
		return nil, err
	}
	children := map[Holder]browser.Frame{}
	for _, frame := range all[1:] {
		parent, ref, err := p.Owner(ctx, frame)
		if err != nil && !errors.Is(err, browser.ErrStale) {
			return nil, err
		}
		children[Holder{parent, ref}] = frame
	}
	return children, nil
}

// PathTo lists the iframe elements that lead to a frame, outermost first.
func (p *Page) PathTo(ctx context.Context, frame browser.Frame) (refs []int, err error) {
	for {
		parent, ref, err := p.Owner(ctx, frame)
		if err != nil || parent == nil {
			slices.Reverse(refs)
			return refs, err
		}
		frame, refs = parent, append(refs, ref)
	}
}

// FrameAt follows a path of iframe elements, outermost first, from the main frame.
func (p *Page) FrameAt(ctx context.Context, refs []int) (browser.Frame, error) {
	frame, err := p.Main(ctx)
	if err != nil || len(refs) == 0 {
		return frame, err
	}
	children, err := p.Children(ctx)
	for _, ref := range refs {
		if frame = children[Holder{frame, ref}]; frame == nil {
			return nil, cmp.Or(err, browser.ErrStale)
		}
	}
	return frame, nil
}
