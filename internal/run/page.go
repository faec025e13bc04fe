package run

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
)

// page is a tab as the runner knows it.
type page struct {
	tab browser.Tab
	// limit bounds each call, and so tells a hung page from a slow one.
	limit time.Duration
	// stirred is when the last input or navigation began, and touched whether it was an input.
	stirred time.Time
	touched bool
	traffic traffic
	// excused holds the waits that ran out once, which later steps need not sit through again.
	excused map[string]bool
}

func newPage(tab browser.Tab, limit time.Duration) *page {
	return &page{tab: tab, limit: limit, excused: map[string]bool{}}
}

type args = map[string]any

var errHung = errors.New("the page stopped responding")

// do runs one browser operation within the page's limit.
func (p *page) do(ctx context.Context, operation func(context.Context) error) error {
	bounded, cancel := context.WithTimeout(ctx, p.limit)
	defer cancel()
	err := operation(bounded)
	if err == nil || ctx.Err() != nil {
		return err
	}
	if bounded.Err() != nil {
		if err := p.steady(); err != nil {
			return errors.Unwrap(err)
		}
		return fmt.Errorf("%w for %s: a script may be in an endless loop", errHung, p.limit)
	}
	_, thrown, ours := strings.Cut(err.Error(), "darn: ")
	thrown, _, _ = strings.Cut(thrown, "\n")
	switch {
	case !ours:
		return err
	case strings.HasPrefix(thrown, "detached"):
		return browser.ErrStale
	}
	return fail(plan.CauseInput, "%s", thrown)
}

func (p *page) call(ctx context.Context, frame browser.Frame, function string, argument, result any) error {
	return p.do(ctx, func(ctx context.Context) error { return frame.Call(ctx, function, argument, result) })
}

func (p *page) callMain(ctx context.Context, function string, argument, result any) error {
	main, err := p.main(ctx)
	if err != nil {
		return err
	}
	return p.call(ctx, main, function, argument, result)
}

func (p *page) main(ctx context.Context) (browser.Frame, error) {
	all, err := p.allFrames(ctx)
	if err != nil {
		return nil, err
	}
	return all[0], nil
}

func (p *page) allFrames(ctx context.Context) (all []browser.Frame, err error) {
	err = p.do(ctx, func(ctx context.Context) error {
		all, err = p.tab.Frames(ctx)
		return err
	})
	if err == nil && len(all) == 0 {
		err = browser.ErrStale
	}
	return all, err
}

func (p *page) owner(ctx context.Context, frame browser.Frame) (parent browser.Frame, ref int, err error) {
	err = p.do(ctx, func(ctx context.Context) error {
		parent, ref, err = frame.Owner(ctx)
		return err
	})
	return parent, ref, err
}

// view is a frame that a person can see.
type view struct {
	frame  browser.Frame
	parent browser.Frame
	ref    int
	usable bool
}

// views lists the main frame and the visible frames in it. A CAPTCHA's frame is
// left out, so that no step ever acts in one.
func (p *page) views(ctx context.Context) ([]view, error) {
	all, err := p.allFrames(ctx)
	if err != nil {
		return nil, err
	}
	views := []view{{frame: all[0], usable: true}}
	usable := map[browser.Frame]bool{all[0]: true}
	for _, frame := range all[1:] {
		parent, ref, err := p.owner(ctx, frame)
		parentUsable, parentSeen := usable[parent]
		var element struct{ Seen, Usable, Challenge bool }
		if err == nil && parentSeen {
			err = p.call(ctx, parent, "frame", args{"ref": ref}, &element)
		}
		if err != nil && !errors.Is(err, browser.ErrStale) {
			return nil, err
		}
		if element.Seen && !element.Challenge {
			usable[frame] = parentUsable && element.Usable
			views = append(views, view{frame, parent, ref, usable[frame]})
		}
	}
	return views, nil
}

// ask calls a function in each view and passes on the replies. A frame between
// two documents has nothing to say.
func ask[T any](ctx context.Context, p *page, views []view, function string, argument any, each func(view, T)) error {
	for _, v := range views {
		var reply T
		switch err := p.call(ctx, v.frame, function, argument, &reply); {
		case err == nil:
			each(v, reply)
		case v.parent == nil || !errors.Is(err, browser.ErrStale):
			return err
		}
	}
	return nil
}

// askAll is ask over every visible frame.
func askAll[T any](ctx context.Context, p *page, function string, argument any, each func(view, T)) error {
	views, err := p.views(ctx)
	if err != nil {
		return err
	}
	return ask(ctx, p, views, function, argument, each)
}

func (p *page) where(ctx context.Context) (where inpage.Where, err error) {
	err = p.callMain(ctx, "where", nil, &where)
	return where, err
}

// navigationTick is how often a wait looks whether the new document has come.
const navigationTick = 4 * time.Millisecond

// changed waits until there may be something new to see.
func (p *page) changed(ctx context.Context) error {
	if !p.tab.Activity().Navigating {
		err := p.callMain(ctx, "changed", nil, nil)
		if !errors.Is(err, browser.ErrStale) && !errors.Is(err, browser.ErrClosed) {
			return err
		}
	}
	return pause(ctx, navigationTick)
}

// input sends real input, and notes that the page has been stirred.
func (p *page) input(ctx context.Context, send func(context.Context) error) error {
	p.stir(true)
	return p.do(ctx, send)
}

func (p *page) stir(byInput bool) {
	p.stirred, p.touched = time.Now(), byInput
	clear(p.traffic.repeats)
}

func (p *page) mouse(ctx context.Context, events ...browser.Mouse) error {
	return p.input(ctx, func(ctx context.Context) error { return p.tab.Mouse(ctx, events...) })
}

func (p *page) keys(ctx context.Context, keys ...string) error {
	return p.input(ctx, func(ctx context.Context) error { return p.tab.Press(ctx, keys...) })
}

// sent is for the error of an input, or of the call after it: a document or tab
// that went away just then shows that the input arrived.
func sent(err error) error {
	if errors.Is(err, browser.ErrStale) || errors.Is(err, browser.ErrClosed) {
		return nil
	}
	return err
}

// turn lets a frame handle what an input queued, so that the next step knows of
// any navigation or request that it started.
func (p *page) turn(ctx context.Context, frame browser.Frame) error {
	if p.tab.Activity().Navigating {
		return nil
	}
	return sent(p.call(ctx, frame, "turn", nil, nil))
}
