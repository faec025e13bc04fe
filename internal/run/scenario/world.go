package scenario

import (
	"cmp"
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/world"
)

// surroundings are what the steps of a scenario have set up for all its people.
type surroundings struct {
	network   world.Network
	clock     world.Clock
	clipboard world.Clipboard
	// routed and clocked are true once every context has its requests decided, and a clock that can be moved.
	routed, clocked bool
}

// setting is what they have set up for one.
type setting struct {
	emulation browser.Emulation
	// offline and blank are read as each request is made. blank answers every one with an empty page.
	offline, blank atomic.Bool
}

// worldPerformers says who does each verb about the page's world.
func worldPerformers() map[plan.Verb]performer {
	return map[plan.Verb]performer{
		plan.Mock: quietly((*Action).addRule), plan.Delay: quietly((*Action).addRule), plan.Block: quietly((*Action).addRule), plan.Unmock: quietly((*Action).endRules),
		plan.GoOffline: stirring((*Action).connect), plan.GoOnline: stirring((*Action).connect),
		plan.SetClock: stirring((*Action).setClock), plan.FreezeClock: stirring((*Action).setClock), plan.AdvanceClock: stirring((*Action).advanceClock),
		plan.SetCookie: quietly((*Action).setCookie), plan.ClearCookies: quietly((*Action).clearCookies),
		plan.SetLocalStorage: quietly((*Action).store), plan.ClearLocalStorage: quietly((*Action).store),
		plan.SetSessionStorage: quietly((*Action).store), plan.ClearSessionStorage: quietly((*Action).store),
		plan.SetViewport: stirring((*Action).emulate), plan.EmulateDevice: stirring((*Action).emulate), plan.EmulateMedia: stirring((*Action).emulate),
		plan.EmulateLocation: stirring((*Action).emulate), plan.Allow: stirring((*Action).permit), plan.Deny: stirring((*Action).permit),
		plan.ActAs: (*Action).actAs, plan.RunScript: (*Action).runScript,
	}
}

// onPage reports whether a page has been opened.
func (a *Action) onPage() bool { return len(a.Tabs.Used) > 1 || !a.Tabs.Current.ActedAt.IsZero() }

// quietly lets the page finish with the last action first, so that a change never races with what that set off.
func quietly(change performer) performer {
	return func(a *Action, ctx context.Context) error {
		if a.onPage() {
			if err := a.Wait.Lull(ctx); err != nil {
				return err
			}
			a.Restart()
		}
		return change(a, ctx)
	}
}

// stirring is quietly for a change that the page may answer, as it would an input. The checks after it wait for that.
func stirring(change performer) performer {
	return quietly(func(a *Action, ctx context.Context) error {
		if a.onPage() {
			if err := a.Wait.Until(ctx, func() error { return a.Wait.Ready(ctx, nil, "") }); err != nil {
				return err
			}
			a.Tabs.Current.MarkAction(true)
		}
		return change(a, ctx)
	})
}

// staging does something to a person's context, within the time of one call.
func (p *person) staging(ctx context.Context, do func(context.Context, browser.Stage) error) error {
	stage, can := p.tabs.Session.(browser.Stage)
	if !can {
		return fmt.Errorf("%w: mocks, clocks and devices need a WebDriver that speaks BiDi", browser.ErrUnsupported)
	}
	return p.tabs.Current.Do(ctx, func(ctx context.Context) error { return do(ctx, stage) })
}

// furnish gives a new context its device and what the scenario's steps will need. A clock must be
// there before the page sets its timers, and routing before a service worker starts.
func (s *Attempt) furnish(ctx context.Context, p *person) error {
	s.routed, s.clocked = s.routed || s.Scenario.Has(plan.Action.Routes), s.clocked || s.Scenario.Has(plan.Action.MovesClock)
	var err error
	if s.routed {
		err = s.route(ctx, p)
	}
	if s.clocked && err == nil {
		err = p.staging(ctx, s.clock.Install)
	}
	for _, action := range s.profileOf(s.Job).Emulations() {
		err = cmp.Or(err, p.emulate(ctx, action.Verb, action.Value, s.browserOptions.UserAgent))
	}
	return err
}

// forEveryone furnishes every context with something, for a step that was not known when they opened.
func (s *Attempt) forEveryone(furnished *bool, furnish func(*person) error) error {
	for _, p := range s.people {
		if !*furnished {
			if err := furnish(p); err != nil {
				return err
			}
		}
	}
	*furnished = true
	return nil
}

func (a *Action) setClock(ctx context.Context) error {
	moment, err := plan.Moment(a.ExpandedValue())
	if err != nil {
		return fault.New(plan.CauseInput, "%v", err)
	}
	return a.moveClock(ctx, 0, func() error {
		return a.Wait.Until(ctx, func() error { return a.Attempt.clock.Set(ctx, a.Tabs.Current, moment, a.Verb == plan.FreezeClock) })
	})
}

func (a *Action) advanceClock(ctx context.Context) error {
	length, err := time.ParseDuration(a.ExpandedValue())
	if err != nil {
		return fault.New(plan.CauseInput, "%q is not a length of time", a.ExpandedValue())
	}
	return a.moveClock(ctx, length, func() error { a.Attempt.clock.Advance(length); return nil })
}

// moveClock changes the scenario's clock, and then that of each page, in which some time may pass.
func (a *Action) moveClock(ctx context.Context, passing time.Duration, change func() error) error {
	s := a.Attempt
	if !s.clocked && a.onPage() {
		a.Note("the timers that the page has set already keep the real time: reload it to start them anew")
	}
	err := s.forEveryone(&s.clocked, func(p *person) error { return p.staging(ctx, s.clock.Install) })
	if err == nil {
		err = change()
	}
	for _, p := range s.people {
		if passing > 0 && err == nil {
			err = s.clock.Pass(ctx, p.tabs, passing)
		}
		err = cmp.Or(err, p.staging(ctx, s.clock.Carry))
	}
	a.Vars.MoveToday(s.clock.Now())
	return err
}

func (a *Action) emulate(ctx context.Context) error {
	if a.Verb == plan.EmulateLocation {
		if err := a.Attempt.person().staging(ctx, func(ctx context.Context, stage browser.Stage) error { return stage.Permit(ctx, "geolocation", true) }); err != nil {
			return err
		}
	}
	return a.Attempt.person().emulate(ctx, a.Verb, a.ExpandedValue(), a.Attempt.browserOptions.UserAgent)
}

// emulate changes how a person's browser presents itself. A computer has the user agent of the settings.
func (p *person) emulate(ctx context.Context, verb plan.Verb, value, userAgent string) (err error) {
	e := p.emulation
	switch verb {
	case plan.SetViewport:
		e.Width, e.Height, err = plan.Size(value)
	case plan.EmulateDevice:
		var d plan.Device
		d, err = plan.DeviceNamed(value)
		e.Width, e.Height, e.Scale, e.Mobile, e.UserAgent = d.Width, d.Height, d.Scale, d.Mobile, cmp.Or(d.UserAgent, userAgent)
	case plan.EmulateLocation:
		e.Location = &browser.Location{}
		e.Location.Latitude, e.Location.Longitude, err = plan.Coordinates(value)
	case plan.EmulateMedia:
		e.ColorScheme = cmp.Or(map[string]string{plan.Dark: "dark", plan.Light: "light"}[value], e.ColorScheme)
		e.ReducedMotion = e.ReducedMotion || value == plan.ReducedMotion
	default:
		e.Offline = verb == plan.GoOffline
	}
	if err != nil {
		return fault.New(plan.CauseInput, "%v", err)
	}
	p.emulation = e
	return p.staging(ctx, func(ctx context.Context, stage browser.Stage) error { return stage.Emulate(ctx, e) })
}

func (a *Action) permit(ctx context.Context) error {
	return a.Attempt.person().staging(ctx, func(ctx context.Context, stage browser.Stage) error {
		if err := stage.Permit(ctx, a.Value, a.Verb == plan.Allow); err != nil {
			return fmt.Errorf("set the permission %s: %w", a.Value, err)
		}
		return nil
	})
}
