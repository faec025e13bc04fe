package world

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/run/page"
)

// Clock is the time that a scenario's pages tell. The zero value is the real time.
type Clock struct{ shown setting }

// setting mirrors Setting in inpage/src/world.ts. MS is a Unix time if Frozen is set, and otherwise an offset from the
// real time.
type setting struct {
	MS     int64 `json:"ms"`
	Frozen bool  `json:"frozen"`
}

// Install gives a context's pages a clock that can be moved, set as this one is.
func (c *Clock) Install(ctx context.Context, stage browser.Stage) error {
	if err := stage.Inject(ctx, inpage.Clock); err != nil {
		return err
	}
	return c.Carry(ctx, stage)
}

// Carry applies this clock's time to every document of a context, both open and future ones.
func (c *Clock) Carry(ctx context.Context, stage browser.Stage) error {
	setting, _ := json.Marshal(c.shown) // numbers always encode
	return stage.Inject(ctx, "globalThis[Symbol.for('darn.clock')]("+string(setting)+")")
}

// Set puts the clock at a time in the form that plan.Moment returns. The page parses it, since only the page knows its
// time zone.
func (c *Clock) Set(ctx context.Context, p *page.Page, moment string, frozen bool) error {
	return p.CallMain(ctx, "clockSetting", page.Args{"moment": moment, "frozen": frozen}, &c.shown)
}

// Advance puts the clock forward. Call Pass afterwards, to fire the timers of the documents that are open.
func (c *Clock) Advance(by time.Duration) { c.shown.MS += by.Milliseconds() }

// Pass fires the timers that fall due within length, in each open document of a context.
func (c *Clock) Pass(ctx context.Context, tabs *page.Tabs, length time.Duration) error {
	open, err := tabs.All(ctx)
	if err != nil {
		return err
	}
	// List all the frames first. One that a timer creates starts at the new time, and must not be advanced again.
	frames := map[*page.Page][]browser.Frame{}
	for _, tab := range open {
		p := page.New(tab, tabs.Timeout)
		if frames[p], err = p.Frames(ctx); !wentAway(err) {
			return err
		}
	}
	for p, all := range frames {
		for _, frame := range all {
			if err := p.Call(ctx, frame, "passTime", page.Args{"ms": length.Milliseconds(), "setting": c.shown}, nil); !wentAway(err) {
				return err
			}
		}
	}
	return nil
}

// wentAway reports whether an error is none, or only means that a document or tab has gone.
func wentAway(err error) bool {
	return err == nil || errors.Is(err, browser.ErrStale) || errors.Is(err, browser.ErrClosed)
}

// Now is the time on the pages.
func (c *Clock) Now() time.Time {
	if c.shown.Frozen {
		return time.UnixMilli(c.shown.MS)
	}
	return time.UnixMilli(time.Now().UnixMilli() + c.shown.MS)
}
