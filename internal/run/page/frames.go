package page

import (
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
