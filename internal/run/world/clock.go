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

// setting is the twin of Setting in inpage/src/world.ts.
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

// Carry has a context's documents, open and later ones, show the time that this clock does.
func (c *Clock) Carry(ctx context.Context, stage browser.Stage) error {
	setting, _ := json.Marshal(c.shown) // numbers always encode
	return stage.Inject(ctx, "globalThis[Symbol.for('darn.clock')]("+string(setting)+")")
}

// Set puts the clock at a time that plan.Moment wrote. The page reads that, since it knows its own time zone.
func (c *Clock) Set(ctx context.Context, p *page.Page, moment string, frozen bool) error {
	return p.CallMain(ctx, "clockSetting", page.Args{"moment": moment, "frozen": frozen}, &c.shown)
}

// Advance puts the clock forward. Open documents must then be made to Pass the same time.
func (c *Clock) Advance(by time.Duration) { c.shown.MS += by.Milliseconds() }

// Pass fires, in each open document of a context, the timers that fall due in the time by which the clock was advanced.
func (c *Clock) Pass(ctx context.Context, tabs *page.Tabs, length time.Duration) error {
	open, err := tabs.All(ctx)
	if err != nil {
		return err
	}
	// A frame that a timer makes has the new time from its start, so all are listed first.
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
