package browser

import "context"

// Screen is a Tab that can be shown elsewhere, to a person who has no window of it.
type Screen interface {
	// Cast tells an audience what the tab shows until stop is called. A tab has one audience at a time.
	Cast(ctx context.Context, audience Audience) (stop func(), err error)
	// Wheel turns the mouse's wheel at a point. All four are CSS pixels.
	Wheel(ctx context.Context, x, y, across, down float64) error
}

// Audience watches a Screen. Its functions may be called from any goroutine and must not block.
type Audience struct {
	// See gets a JPEG each time that the tab is drawn, with the window's size in CSS pixels.
	See func(jpeg []byte, window [2]int)
	// Choose is called in place of the system's file chooser.
	Choose func(FileRequest)
}

// FileRequest is a page's wish for files. It need not be answered.
type FileRequest struct {
	Several bool
	Give    func(ctx context.Context, paths []string) error
}
