// Package page is the browser as steps see it: its tabs, their frames, calls into the
// page script, real input and native dialogs. It knows nothing of steps.
package page

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
)

// Page is one tab.
type Page struct {
	Tab browser.Tab
	// ActedAt is when the last input or navigation began, and AfterInput whether it was an input.
	ActedAt    time.Time
	AfterInput bool

	// limit bounds each call, and so tells a hung page from a slow one.
	limit time.Duration
}

// View is a frame that a person can see.
type View struct {
	Frame browser.Frame
	// Parent holds the frame, in its element Ref. It is nil for the main frame.
	Parent browser.Frame
	Ref    int
	// Usable is false behind a modal dialog.
	Usable bool
}

// New wraps a tab. No call into it may take longer than limit.
func New(tab browser.Tab, limit time.Duration) *Page {
	return &Page{Tab: tab, limit: limit}
}

// Args are the named arguments of a function of the page script.
type Args = map[string]any

// Do runs one browser operation within the page's limit. It turns a timeout into its cause (a frozen browser, a silent
// server or a hung page), and an error that the page script threw as "darn: …" into a failure of the step.
func (p *Page) Do(ctx context.Context, operation func(context.Context) error) error {
	limit := p.limit
	if ctx.Value(slowWork{}) != nil {
		limit += slowWorkTime
	}
	bounded, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	err := operation(bounded)
	if err == nil || ctx.Err() != nil {
		return err
	}
	if bounded.Err() != nil {
		if pinger, can := p.Tab.(browser.Pinger); can {
			if err := pinger.Ping(ctx); err != nil {
				return err
			}
		}
		if err := p.CheckNotNavigating(); err != nil {
			return errors.Unwrap(err)
		}
		return fmt.Errorf("%w for %s: a script may be in an endless loop", fault.ErrHung, limit)
	}
	_, thrown, ours := strings.Cut(err.Error(), "darn: ")
	thrown, _, _ = strings.Cut(thrown, "\n")
	switch {
	case !ours:
		return err
	case strings.HasPrefix(thrown, "detached"):
		return browser.ErrStale
	}
	return fault.New(plan.CauseInput, "%s", thrown)
}

// Call runs a function of the page script in a frame.
func (p *Page) Call(ctx context.Context, frame browser.Frame, function string, argument, result any) error {
	return p.Do(ctx, func(ctx context.Context) error { return frame.Call(ctx, function, argument, result) })
}

// CallMain is Call in the main frame.
func (p *Page) CallMain(ctx context.Context, function string, argument, result any) error {
	main, err := p.Main(ctx)
	if err != nil {
		return err
	}
	return p.Call(ctx, main, function, argument, result)
}

// Main returns the main frame.
func (p *Page) Main(ctx context.Context) (browser.Frame, error) {
	all, err := p.Frames(ctx)
	if err != nil {
		return nil, err
	}
	return all[0], nil
}

// Frames lists every frame, visible or not, the main one first.
func (p *Page) Frames(ctx context.Context) (all []browser.Frame, err error) {
	err = p.Do(ctx, func(ctx context.Context) error {
		all, err = p.Tab.Frames(ctx)
		return err
	})
	if err == nil && len(all) == 0 {
		err = browser.ErrStale
	}
	return all, err
}

// Owner returns the frame that holds this one, and the iframe element in it. The main frame has none.
func (p *Page) Owner(ctx context.Context, frame browser.Frame) (parent browser.Frame, ref int, err error) {
	err = p.Do(ctx, func(ctx context.Context) error {
		parent, ref, err = frame.Owner(ctx)
		return err
	})
	return parent, ref, err
}

// Views lists the main frame and the visible frames in it. A CAPTCHA's frame is
// left out, so that no step ever acts in one.
func (p *Page) Views(ctx context.Context) ([]View, error) {
	all, err := p.Frames(ctx)
	if err != nil {
		return nil, err
	}
	views := []View{{Frame: all[0], Usable: true}}
	usable := map[browser.Frame]bool{all[0]: true}
	for _, frame := range all[1:] {
		parent, ref, err := p.Owner(ctx, frame)
		parentUsable, parentSeen := usable[parent]
		var element struct{ Seen, Usable, Challenge bool }
		if err == nil && parentSeen {
			err = p.Call(ctx, parent, "frame", Args{"ref": ref}, &element)
		}
		if err != nil && !errors.Is(err, browser.ErrStale) {
			return nil, err
		}
		if element.Seen && !element.Challenge {
			usable[frame] = parentUsable && element.Usable
			views = append(views, View{frame, parent, ref, usable[frame]})
		}
	}
	return views, nil
}

// Ask calls a function in each view and passes on the replies. An inner frame that is between two documents is skipped.
func Ask[T any](ctx context.Context, p *Page, views []View, function string, argument any, each func(View, T)) error {
	for _, v := range views {
		var reply T
		switch err := p.Call(ctx, v.Frame, function, argument, &reply); {
		case err == nil:
			each(v, reply)
		case v.Parent == nil || !errors.Is(err, browser.ErrStale):
			return err
		}
	}
	return nil
}

// AskAll is Ask over every visible frame.
func AskAll[T any](ctx context.Context, p *Page, function string, argument any, each func(View, T)) error {
	views, err := p.Views(ctx)
	if err != nil {
		return err
	}
	return Ask(ctx, p, views, function, argument, each)
}

// Where returns the page's address, title and ready state.
func (p *Page) Where(ctx context.Context) (where inpage.Where, err error) {
	err = p.CallMain(ctx, "where", nil, &where)
	return where, err
}

// navigationTick is how often a wait looks whether the new document has come.
const navigationTick = 4 * time.Millisecond

// AwaitChange waits until there may be something new to see.
func (p *Page) AwaitChange(ctx context.Context) error {
	if !p.Tab.Activity().Navigating {
		err := p.CallMain(ctx, "changed", nil, nil)
		if !errors.Is(err, browser.ErrStale) && !errors.Is(err, browser.ErrClosed) {
			return err
		}
	}
	return Pause(ctx, navigationTick)
}

// Input sends real input, and notes when.
func (p *Page) Input(ctx context.Context, send func(context.Context) error) error {
	p.MarkAction(true)
	return p.Do(ctx, send)
}

// MarkAction notes that an input or a navigation begins now.
func (p *Page) MarkAction(byInput bool) {
	p.ActedAt, p.AfterInput = time.Now(), byInput
}

// Mouse sends real mouse events.
func (p *Page) Mouse(ctx context.Context, events ...browser.Mouse) error {
	return p.Input(ctx, func(ctx context.Context) error { return p.Tab.Mouse(ctx, events...) })
}

// Keys presses real keys, one after another.
func (p *Page) Keys(ctx context.Context, keys ...string) error {
	return p.Input(ctx, func(ctx context.Context) error { return p.Tab.Press(ctx, keys...) })
}

// CheckNotNavigating fails while the tab is between documents: what it shows then is the old page.
func (p *Page) CheckNotNavigating() error {
	activity := p.Tab.Activity()
	if !activity.Navigating {
		return nil
	}
	for _, request := range activity.Pending {
		if request.Kind == browser.DocumentRequest {
			return fault.NotYet(plan.CauseEnvironment, "the server did not answer %s %s in time", request.Method, request.URL)
		}
	}
	return fault.NotYet(plan.CauseEnvironment, "the server did not answer in time")
}

// Pause sleeps, unless the context ends first.
func Pause(ctx context.Context, duration time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(duration):
		return nil
	}
}

// IsWebURL reports whether a text is a whole http or https address.
func IsWebURL(text string) bool {
	u, err := url.Parse(text)
	return err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != ""
}

// Challenge describes the CAPTCHA or bot check on the page, if there is one. wall is true if the page offers nothing
// else.
func (p *Page) Challenge(ctx context.Context) (sign string, wall bool) {
	var found struct {
		Sign string
		Wall bool
	}
	_ = p.CallMain(ctx, "challenge", nil, &found)
	return found.Sign, found.Wall
}

// CheckNoBotWall fails on a page that offers nothing but a bot check. The failure is temporary, since some checks clear
// by themselves.
func (p *Page) CheckNoBotWall(ctx context.Context) error {
	if sign, wall := p.Challenge(ctx); wall {
		return fault.Temporary{Failure: fault.Blocked(sign)}
	}
	return nil
}
