package cdp

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/runtime"

	"github.com/darn/darn/internal/browser"
)

// The bits of MouseEvent.buttons.
const (
	leftButton  = 1
	rightButton = 2
)

// flushPatience bounds flush, so that a frame which hangs does not hold up a drag elsewhere in the page.
const flushPatience = 2 * time.Second

// pointer is the state of a tab's mouse between calls.
type pointer struct {
	// mu is held for a whole call, and never by the reading goroutine.
	mu      sync.Mutex
	buttons int64
	// intercepting is true while the browser hands native drags to us. Left to the
	// system, a drag would follow the real mouse.
	intercepting bool
	started      atomic.Pointer[input.DragData]
	drag         *input.DragData
}

func (h *host) onDrag(e *input.EventDragIntercepted) {
	h.tab.pointer.started.Store(e.Data)
}

// Mouse implements browser.Tab. Events are pipelined, except while a drag may start.
func (t *tab) Mouse(ctx context.Context, events ...browser.Mouse) error {
	p := &t.pointer
	p.mu.Lock()
	defer p.mu.Unlock()
	return t.deliver(ctx, func() error {
		var replies []*reply
		for _, e := range events {
			if e.Action == browser.Down && p.intercepting {
				t.endDrag(input.DispatchDragEventTypeDragCancel, e) // One that was never finished.
			}
			if e.Action == browser.Down || p.buttons&leftButton == 0 || e.Action == browser.Up && (e.Right || !p.intercepting) {
				replies = append(replies, t.sendMouse(e))
				continue
			}
			if err := waitAll(ctx, replies); err != nil {
				return err
			}
			replies = nil
			step := t.moveHeld
			if e.Action == browser.Up {
				step = t.letGo
			}
			if err := step(ctx, e); err != nil {
				return err
			}
		}
		return waitAll(ctx, replies)
	})
}

func (t *tab) sendMouse(e browser.Mouse) *reply {
	p := &t.pointer
	params := input.DispatchMouseEventParams{X: e.X, Y: e.Y, Button: input.MouseButtonLeft, ClickCount: int64(max(e.Clicks, 1))}
	bit := int64(leftButton)
	if e.Right {
		params.Button, bit = input.MouseButtonRight, rightButton
	}
	switch e.Action {
	case browser.Down:
		params.Type = input.DispatchMouseEventTypeMousePressed
		p.buttons |= bit
	case browser.Up:
		params.Type = input.DispatchMouseEventTypeMouseReleased
		p.buttons &^= bit
	case browser.Move:
		params.Type, params.ClickCount, params.Button = input.DispatchMouseEventTypeMouseMoved, 0, input.MouseButtonNone
		if p.buttons&leftButton != 0 {
			params.Button = input.MouseButtonLeft
		} else if p.buttons != 0 {
			params.Button = input.MouseButtonRight
		}
	}
	if params.Buttons = p.buttons; p.buttons != 0 {
		params.Force = 0.5 // What a mouse reports as PointerEvent.pressure.
	}
	return send(t.host, input.DispatchMouseEvent, params)
}

// moveHeld moves with the left button down, which may start a native drag.
func (t *tab) moveHeld(ctx context.Context, e browser.Mouse) error {
	p := &t.pointer
	if p.drag == nil {
		if !p.intercepting {
			p.intercepting = true
			p.started.Store(nil)
			send(t.host, input.SetInterceptDrags, input.SetInterceptDragsParams{Enabled: true})
		}
		if err := t.sendMouse(e).wait(ctx, nil); err != nil {
			return err
		}
		t.flush(ctx)
		if p.drag = p.started.Swap(nil); p.drag == nil {
			return ctx.Err()
		}
		if err := t.sendDrag(input.DispatchDragEventTypeDragEnter, e).wait(ctx, nil); err != nil {
			return err
		}
	}
	return t.sendDrag(input.DispatchDragEventTypeDragOver, e).wait(ctx, nil)
}

// letGo releases the left button after it was moved.
func (t *tab) letGo(ctx context.Context, e browser.Mouse) error {
	if t.pointer.drag == nil {
		defer t.endDrag(input.DispatchDragEventTypeDragCancel, e)
		return t.sendMouse(e).wait(ctx, nil)
	}
	// An element gets dragenter from the first move onto it, but only accepts a drop in dragover.
	if err := t.sendDrag(input.DispatchDragEventTypeDragOver, e).wait(ctx, nil); err != nil {
		return err
	}
	if err := waitAll(ctx, t.endDrag(input.DispatchDragEventTypeDrop, e)); err != nil {
		return err
	}
	t.flush(ctx)
	return ctx.Err()
}

func (t *tab) endDrag(how input.DispatchDragEventType, e browser.Mouse) []*reply {
	p := &t.pointer
	var replies []*reply
	if p.drag != nil {
		replies = append(replies, t.sendDrag(how, e))
	}
	p.drag, p.intercepting = nil, false
	p.buttons &^= leftButton
	return append(replies, send(t.host, input.SetInterceptDrags, input.SetInterceptDragsParams{}))
}

func (t *tab) sendDrag(kind input.DispatchDragEventType, e browser.Mouse) *reply {
	return send(t.host, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: e.X, Y: e.Y, Data: t.pointer.drag})
}

// flush makes a round trip to each of the tab's processes, so that the events which an input caused have arrived. The
// input's own acknowledgement travels on another channel, and may come before them.
func (t *tab) flush(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, flushPatience)
	defer cancel()
	replies := map[*frame]*reply{}
	t.mu.Lock()
	for _, h := range t.hosts {
		if h.top.unusable() == nil {
			replies[h.top] = send(h, runtime.Evaluate, runtime.EvaluateParams{Expression: "0"})
		}
	}
	t.mu.Unlock()
	for f, r := range replies {
		_ = f.wait(ctx, world{}, r, nil) // A document that has gone has no news.
	}
}
