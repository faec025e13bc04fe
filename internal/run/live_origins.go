package run

import (
	"context"
	"slices"
	"strings"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/page"
	"github.com/darn/darn/internal/run/scenario"
)

// undoStraying returns a failure if the last step tried to leave the allowed origins. Some back ends cannot block a
// navigation, so it also sends the current tab back, and closes any new tab that went outside.
func (l *Live) undoStraying(ctx context.Context) *plan.Failure {
	s := l.attempt
	if !s.Origins.Limited() || l.settle(ctx) != nil {
		return nil
	}
	tabs, _ := s.Tabs.All(ctx)
	addresses := make([]string, len(tabs))
	for i, tab := range tabs {
		if where, err := page.New(tab, s.Timeout).Where(ctx); err == nil {
			addresses[i] = where.URL
		}
	}
	refused := s.Origins.TakeRefused()
	for i, tab := range tabs {
		strayed := scenario.OriginOf(addresses[i]) != "" && !s.Origins.Allows(addresses[i])
		used := slices.ContainsFunc(s.Tabs.Used, func(p *page.Page) bool { return p.Tab == tab })
		// Errors can be ignored here: a tab that stays outside the origins is never shown or acted on.
		switch {
		case strayed && tab == s.Tabs.Current.Tab:
			refused = scenario.OriginOf(addresses[i])
			_ = s.Tabs.Current.Do(ctx, func(ctx context.Context) error { return tab.Go(ctx, -1) })
		case strayed && !used:
			refused = scenario.OriginOf(addresses[i])
			_ = s.Tabs.Current.Do(ctx, tab.Close)
		case refused != "" && !used && scenario.OriginOf(addresses[i]) == "":
			_ = s.Tabs.Current.Do(ctx, tab.Close)
		}
	}
	if refused != "" {
		return scenario.OutsideOrigins(refused)
	}
	return nil
}

// views lists the visible frames that are on the allowed origins, and gives the origins of the others.
func (l *Live) views(ctx context.Context) (inside []page.View, foreign map[place]string, err error) {
	s := l.attempt
	all, err := s.Tabs.Current.Views(ctx)
	if err != nil || !s.Origins.Limited() {
		return all, nil, err
	}
	foreign = map[place]string{}
	admitted := map[browser.Frame]bool{nil: true}
	for _, v := range all {
		var where struct{ URL string }
		if err := s.Tabs.Current.Call(ctx, v.Frame, "where", nil, &where); err != nil && (v.Parent == nil || !fault.IsStale(err)) {
			return nil, nil, err
		}
		switch {
		case admitted[v.Parent] && (s.Origins.Allows(where.URL) || v.Parent == nil && strings.HasPrefix(where.URL, "chrome-error:")):
			admitted[v.Frame], inside = true, append(inside, v)
		case v.Parent == nil:
			return nil, nil, scenario.OutsideOrigins(scenario.OriginOf(where.URL))
		default:
			foreign[place{v.Parent, v.Ref}] = scenario.OriginOf(where.URL)
		}
	}
	return inside, foreign, nil
}
