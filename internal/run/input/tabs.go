package input

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/compare"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/page"
)

// SwitchTab goes to the tab that the action names.
func (in *Actor) SwitchTab(ctx context.Context) error {
	return in.Wait.Until(ctx, func() error {
		tabs, err := in.Tabs.All(ctx)
		if err != nil {
			return err
		}
		tab := in.chooseTab(ctx, tabs)
		if tab == nil {
			return fault.NotYet(plan.CauseApp, "there is no %q tab among the %d open", in.ExpandedValue(), len(tabs))
		}
		return in.enterTab(ctx, tab)
	})
}

func (in *Actor) chooseTab(ctx context.Context, tabs []browser.Tab) browser.Tab {
	wanted := in.ExpandedValue()
	n, err := strconv.Atoi(wanted)
	switch {
	case wanted == "first":
		n = 1
	case wanted == "previous":
		for _, p := range slices.Backward(in.Tabs.Used) {
			// After a tab has closed, the one before it is current already.
			if slices.Contains(tabs, p.Tab) && (p != in.page() || len(tabs) == 1) {
				return p.Tab
			}
		}
		return nil
	case err != nil:
		for _, tab := range slices.Backward(tabs) {
			where, err := page.New(tab, in.Limit).Where(ctx)
			used := slices.ContainsFunc(in.Tabs.Used, func(p *page.Page) bool { return p.Tab == tab })
			if wanted == "new" && !used || wanted != "new" && err == nil && (compare.ContainsWords(compare.Fold(where.Title), compare.Fold(wanted)) || strings.Contains(where.URL, wanted)) {
				return tab
			}
		}
		if wanted != "new" || len(tabs) < 2 || in.Wait.Settled(ctx) != nil || tabs[len(tabs)-1] == in.page().Tab {
			return nil
		}
		n = len(tabs)
	}
	if n < 1 || n > len(tabs) {
		return nil
	}
	return tabs[n-1]
}

func (in *Actor) enterTab(ctx context.Context, tab browser.Tab) error {
	in.Tabs.Use(tab)
	if in.page().ActedAt.IsZero() {
		in.page().MarkAction(false)
	}
	if err := in.page().Do(ctx, tab.Activate); err != nil {
		return err
	}
	// A new tab is blank until its opener gives it an address, which some never do.
	for began := time.Now(); time.Since(began) < in.Wait.ShortWait(); {
		var calm struct{ inpage.Text }
		where, err := in.page().Where(ctx)
		if err == nil && (where.URL != "about:blank" || in.page().CallMain(ctx, "text", nil, &calm) == nil && calm.Text.Text != "") {
			break
		}
		if err := in.page().AwaitChange(ctx); err != nil {
			return err
		}
	}
	return nil
}

// CloseTab closes the current tab and goes back to the one before.
func (in *Actor) CloseTab(ctx context.Context) error {
	if err := cmp.Or(in.Wait.AwaitRequests(ctx), in.page().Do(ctx, in.page().Tab.Close)); err != nil {
		return err
	}
	in.Tabs.LeaveClosed(ctx)
	return nil
}
