package run

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
)

// begin puts a new scenario on its first page: where its parent ended, or the
// app's URL unless it opens another.
func (a *act) begin(ctx context.Context) error {
	if len(a.tabs) > 1 || !a.page.stirred.IsZero() {
		return nil
	}
	defer func() { a.started = time.Now() }()
	if a.job.parent != nil {
		return a.restoreState(ctx, a.job.parent.state)
	}
	if a.Verb == plan.Open || a.job.url == "" {
		return nil
	}
	return a.navigate(ctx, a.job.url)
}

var bareHost = regexp.MustCompile(`^(localhost(:\d+)?|www\.[\w.-]+|\d+(\.\d+){3}(:\d+)?|[\w.-]+:\d+)(/|$)`)

// resolve takes an address from the app's URL as a browser would.
func (a *act) resolve(ctx context.Context, address string) (string, error) {
	if strings.HasPrefix(address, "www.") {
		address = "https://" + address
	} else if bareHost.MatchString(address) {
		address = "http://" + address
	}
	base := a.job.url
	if base == "" && !isWebURL(address) {
		where, err := a.page.where(ctx)
		if err != nil {
			return "", err
		}
		base = where.URL
	}
	u, err := url.Parse(base)
	if err == nil {
		u, err = u.Parse(address)
	}
	if err != nil || !isWebURL(u.String()) {
		return "", fail(plan.CauseInput, "%q is not an http or https address", address)
	}
	return u.String(), nil
}

func (a *act) open(ctx context.Context) error {
	if err := a.drain(ctx); err != nil {
		return err
	}
	address, err := a.resolve(ctx, a.value())
	if err != nil {
		return err
	}
	return a.navigate(ctx, address)
}

func (a *act) navigate(ctx context.Context, address string) error {
	return a.leave(ctx, address, func(ctx context.Context) error { return a.page.tab.Navigate(ctx, address) })
}

func (a *act) travel(ctx context.Context) error {
	if err := a.drain(ctx); err != nil {
		return err
	}
	delta := map[plan.Verb]int{plan.Back: -1, plan.Forward: 1}[a.Verb]
	return a.leave(ctx, "the page", func(ctx context.Context) error { return a.page.tab.Go(ctx, delta) })
}

// leave makes a navigation, and names the cause if there is no page to show for it.
func (a *act) leave(ctx context.Context, to string, move func(context.Context) error) error {
	p := a.page
	p.stir(false)
	clear(p.excused)
	bounded, cancel := context.WithTimeout(ctx, a.limit)
	defer cancel()
	err := move(bounded)
	switch {
	case errors.Is(err, browser.ErrClosed) && a.leaveClosedTab(ctx):
		return a.leave(ctx, to, move)
	case err != nil && ctx.Err() == nil && bounded.Err() != nil:
		return fail(plan.CauseEnvironment, "the server did not answer for %s within %s", to, a.limit)
	case err != nil:
		return err
	}
	if status := p.tab.Activity().Status; status >= 500 {
		// A bot wall often answers 503, and is known by its page.
		_ = a.until(ctx, func() error { return a.ready(a.readyState(ctx)) })
		return fail(plan.CauseApp, "the server answered with status %d", status)
	} else if status >= 400 {
		a.note("the server answered with status %d", status)
	}
	return nil
}

func (a *act) readyState(ctx context.Context) string {
	where, _ := a.page.where(ctx)
	return cmp.Or(where.Ready, "loading")
}

func (a *act) openTabs(ctx context.Context) (tabs []browser.Tab, err error) {
	err = a.page.do(ctx, func(ctx context.Context) error {
		tabs, err = a.session.Tabs(ctx)
		return err
	})
	return tabs, err
}

func (a *act) switchTab(ctx context.Context) error {
	return a.until(ctx, func() error {
		tabs, err := a.openTabs(ctx)
		if err != nil {
			return err
		}
		tab := a.chooseTab(ctx, tabs)
		if tab == nil {
			return waiting(plan.CauseApp, "there is no %q tab among the %d open", a.value(), len(tabs))
		}
		return a.enterTab(ctx, tab)
	})
}

func (a *act) chooseTab(ctx context.Context, tabs []browser.Tab) browser.Tab {
	wanted := a.value()
	n, err := strconv.Atoi(wanted)
	switch {
	case wanted == "first":
		n = 1
	case wanted == "previous":
		for _, p := range slices.Backward(a.tabs) {
			// After a tab has closed, the one before it is current already.
			if slices.Contains(tabs, p.tab) && (p != a.page || len(tabs) == 1) {
				return p.tab
			}
		}
		return nil
	case err != nil:
		for _, tab := range slices.Backward(tabs) {
			where, err := newPage(tab, a.limit).where(ctx)
			used := slices.ContainsFunc(a.tabs, func(p *page) bool { return p.tab == tab })
			if wanted == "new" && !used || wanted != "new" && err == nil && (containsWords(foldName(where.Title), foldName(wanted)) || strings.Contains(where.URL, wanted)) {
				return tab
			}
		}
		if wanted != "new" || len(tabs) < 2 || a.settled(ctx) != nil || tabs[len(tabs)-1] == a.page.tab {
			return nil
		}
		n = len(tabs)
	}
	if n < 1 || n > len(tabs) {
		return nil
	}
	return tabs[n-1]
}

func (a *act) enterTab(ctx context.Context, tab browser.Tab) error {
	a.use(tab)
	if a.page.stirred.IsZero() {
		a.page.stir(false)
	}
	if err := a.page.do(ctx, tab.Activate); err != nil {
		return err
	}
	// A new tab is blank until its opener gives it an address, which some never do.
	for began := time.Now(); time.Since(began) < a.patience(); {
		var calm struct{ inpage.Text }
		where, err := a.page.where(ctx)
		if err == nil && (where.URL != "about:blank" || a.page.callMain(ctx, "text", nil, &calm) == nil && calm.Text.Text != "") {
			break
		}
		if err := a.page.changed(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (a *act) closeTab(ctx context.Context) error {
	if err := cmp.Or(a.drain(ctx), a.page.do(ctx, a.page.tab.Close)); err != nil {
		return err
	}
	a.leaveClosedTab(ctx)
	return nil
}

// leaveClosedTab goes back to the tab that was used before the current one, as a
// person does when a popup closes. It reports whether there was one.
func (a *act) leaveClosedTab(ctx context.Context) bool {
	if len(a.tabs) < 2 {
		return false
	}
	a.tabs = a.tabs[:len(a.tabs)-1]
	a.page = a.tabs[len(a.tabs)-1]
	// If that one has closed too, the next call says so.
	_ = a.page.do(ctx, a.page.tab.Activate)
	return true
}
