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

// sharedWorld is what a scenario's steps have set up for all its people: mocks, the clock and the clipboard.
type sharedWorld struct {
	network   world.Network
	clock     world.Clock
	clipboard world.Clipboard
	// routed is true once every context sends its requests through network, and clocked once each has the fake clock.
	routed, clocked bool
}

// personalWorld is what the steps have set up for one person only.
type personalWorld struct {
	emulation browser.Emulation
	// offline and blank are read as each request is made. blank answers every one with an empty page.
	offline, blank atomic.Bool
}

// worldPerformers returns the performers of the verbs that change the page's surroundings: network, clock, cookies,
// storage, device and permissions.
func worldPerformers() map[plan.Verb]performer {
	return map[plan.Verb]performer{
		plan.Mock: afterLull((*Action).addRule), plan.Delay: afterLull((*Action).addRule), plan.Block: afterLull((*Action).addRule), plan.Unmock: afterLull((*Action).endRules),
		plan.GoOffline: likeInput((*Action).setOnline), plan.GoOnline: likeInput((*Action).setOnline),
		plan.SetClock: likeInput((*Action).setClock), plan.FreezeClock: likeInput((*Action).setClock), plan.AdvanceClock: likeInput((*Action).advanceClock),
		plan.SetCookie: afterLull((*Action).setCookie), plan.ClearCookies: afterLull((*Action).clearCookies),
		plan.SetLocalStorage: afterLull((*Action).store), plan.ClearLocalStorage: afterLull((*Action).store),
		plan.SetSessionStorage: afterLull((*Action).store), plan.ClearSessionStorage: afterLull((*Action).store),
		plan.SetViewport: likeInput((*Action).emulate), plan.EmulateDevice: likeInput((*Action).emulate), plan.EmulateMedia: likeInput((*Action).emulate),
		plan.EmulateLocation: likeInput((*Action).emulate), plan.Allow: likeInput((*Action).permit), plan.Deny: likeInput((*Action).permit),
		plan.ActAs: (*Action).actAs, plan.RunScript: (*Action).runScript,
	}
}

// onPage reports whether a page has been opened.
func (a *Action) onPage() bool { return len(a.Tabs.Used) > 1 || !a.Tabs.Current.ActedAt.IsZero() }

// afterLull wraps a performer so that it first waits briefly for the page to settle. Otherwise the change could race
// with what the last action started.
func afterLull(change performer) performer {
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

// likeInput is afterLull for a change that the page may react to, such as a resize. It marks the change as an input, so
// that later checks wait for the reaction.
func likeInput(change performer) performer {
	return afterLull(func(a *Action, ctx context.Context) error {
		if a.onPage() {
			if err := a.Wait.Until(ctx, func() error { return a.Wait.Ready(ctx, nil, "") }); err != nil {
				return err
			}
			a.Tabs.Current.MarkAction(true)
		}
		return change(a, ctx)
	})
}

// withStage calls do with a person's context as a browser.Stage, under the timeout for one call. It fails if the back
// end has none.
func (p *person) withStage(ctx context.Context, do func(context.Context, browser.Stage) error) error {
	stage, can := p.tabs.Session.(browser.Stage)
	if !can {
		return fmt.Errorf("%w: mocks, clocks and devices need a WebDriver that speaks BiDi", browser.ErrUnsupported)
	}
	return p.tabs.Current.Do(ctx, func(ctx context.Context) error { return do(ctx, stage) })
}

// prepareContext sets up a new context: its device, and the mocking and fake clock if any step will need them. Those
// cannot wait for their step. The clock must be there before the page sets its timers, and routing before a service
// worker starts.
func (s *Attempt) prepareContext(ctx context.Context, p *person) error {
	s.routed, s.clocked = s.routed || s.Scenario.Has(plan.Action.Routes), s.clocked || s.Scenario.Has(plan.Action.MovesClock)
	var err error
	if s.routed {
		err = s.route(ctx, p)
	}
	if s.clocked && err == nil {
		err = p.withStage(ctx, s.clock.Install)
	}
	for _, action := range s.profileOf(s.Job).Emulations() {
		err = cmp.Or(err, p.emulate(ctx, action.Verb, action.Value, s.browserOptions.UserAgent))
	}
	return err
}

// installOnce installs something in every person's context, unless that has been done. It is for a step that was not
// known when the contexts opened, as in a live session.
func (s *Attempt) installOnce(installed *bool, install func(*person) error) error {
	for _, p := range s.people {
		if !*installed {
			if err := install(p); err != nil {
				return err
			}
		}
	}
	*installed = true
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

// moveClock calls change on the scenario's clock, and applies the result to every page. If passing is above zero, the
// timers that fall due in that time fire.
func (a *Action) moveClock(ctx context.Context, passing time.Duration, change func() error) error {
	s := a.Attempt
	if !s.clocked && a.onPage() {
		a.Note("the timers that the page has set already keep the real time: reload it to start them anew")
	}
	err := s.installOnce(&s.clocked, func(p *person) error { return p.withStage(ctx, s.clock.Install) })
	if err == nil {
		err = change()
	}
	for _, p := range s.people {
		if passing > 0 && err == nil {
			err = s.clock.Pass(ctx, p.tabs, passing)
		}
		err = cmp.Or(err, p.withStage(ctx, s.clock.Carry))
	}
	a.Vars.MoveToday(s.clock.Now())
	return err
}

func (a *Action) emulate(ctx context.Context) error {
	if a.Verb == plan.EmulateLocation {
		if err := a.Attempt.person().withStage(ctx, func(ctx context.Context, stage browser.Stage) error { return stage.Permit(ctx, "geolocation", true) }); err != nil {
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
	return p.withStage(ctx, func(ctx context.Context, stage browser.Stage) error { return stage.Emulate(ctx, e) })
}

func (a *Action) permit(ctx context.Context) error {
	return a.Attempt.person().withStage(ctx, func(ctx context.Context, stage browser.Stage) error {
		if err := stage.Permit(ctx, a.Value, a.Verb == plan.Allow); err != nil {
			return fmt.Errorf("set the permission %s: %w", a.Value, err)
		}
		return nil
	})
}
