package browser

import "context"

// Screen is a Tab that can stream its picture, as the studio needs for a headless browser.
type Screen interface {
	// Cast sends the tab's picture to an audience until stop is called. A tab has one audience at a time.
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

// FileRequest means that the page has opened a file chooser. Give answers it, and need not be called.
type FileRequest struct {
	Several bool
	Give    func(ctx context.Context, paths []string) error
}
