package cdp

import (
	"context"

	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"

	"github.com/darn/darn/internal/browser"
)

var _ browser.Screen = (*tab)(nil)

// Cast implements browser.Screen.
func (t *tab) Cast(ctx context.Context, audience browser.Audience) (func(), error) {
	t.audience.Store(&audience)
	stop := func() {
		t.audience.Store(nil)
		send(t.host, page.StopScreencast, proto.Empty{})
		send(t.host, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{})
	}
	send(t.host, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true})
	if _, err := callTab(ctx, t, page.StartScreencast, page.StartScreencastParams{Format: "jpeg", Quality: new(int64(85)), SendLastFrame: new(true)}); err != nil {
		stop()
		return nil, err
	}
	return stop, nil
}

func (h *host) onScreenFrame(e *struct {
	Data     []byte `json:"data"`
	ID       int64  `json:"sessionId"`
	Metadata struct {
		Width  float64 `json:"deviceWidth"`
		Height float64 `json:"deviceHeight"`
	} `json:"metadata"`
}) {
	if audience := h.tab.audience.Load(); audience != nil {
		audience.See(e.Data, [2]int{int(e.Metadata.Width), int(e.Metadata.Height)})
	}
	send(h, page.ScreencastFrameAck, page.ScreencastFrameAckParams{SessionID: e.ID})
}

func (h *host) onFileChooser(e *struct {
	Mode  string              `json:"mode"`
	Input proto.BackendNodeID `json:"backendNodeId"`
}) {
	if audience := h.tab.audience.Load(); audience != nil && e.Input != 0 {
		audience.Choose(browser.FileRequest{Several: e.Mode == "selectMultiple", Give: func(ctx context.Context, paths []string) error {
			_, err := call(ctx, h, dom.SetFileInputFiles, dom.SetFileInputFilesParams{Files: paths, BackendNodeID: e.Input})
			return err
		}})
	}
}

// Wheel implements browser.Screen.
func (t *tab) Wheel(ctx context.Context, x, y, across, down float64) error {
	return t.deliver(ctx, func() error {
		wheel := input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseWheel, X: x, Y: y, DeltaX: across, DeltaY: down}
		return send(t.host, input.DispatchMouseEvent, wheel).wait(ctx, nil)
	})
}
