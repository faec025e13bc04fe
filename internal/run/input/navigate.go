package input

import (
	"context"
	"errors"
	"maps"
	"net/url"
	"regexp"
	"strings"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/page"
)

var bareHost = regexp.MustCompile(`^(localhost(:\d+)?|www\.[\w.-]+|\d+(\.\d+){3}(:\d+)?|[\w.-]+:\d+)(/|$)`)

// Resolve takes an address from the app's URL as a browser would.
func (in *Actor) Resolve(ctx context.Context, address string) (string, error) {
	if strings.HasPrefix(address, "www.") {
		address = "https://" + address
	} else if bareHost.MatchString(address) {
		address = "http://" + address
	}
	base := in.AppURL
	if base == "" && !page.IsWebURL(address) {
		where, err := in.page().Where(ctx)
		if err != nil {
			return "", err
		}
		base = where.URL
	}
	u, err := url.Parse(base)
	if err == nil {
		u, err = u.Parse(address)
	}
	if err != nil || !page.IsWebURL(u.String()) {
		return "", fault.New(plan.CauseInput, "%q is not an http or https address", address)
	}
	return u.String(), nil
}

// Open loads the address that the action names.
func (in *Actor) Open(ctx context.Context) error {
	if err := in.Wait.AwaitRequests(ctx); err != nil {
		return err
	}
	address, err := in.Resolve(ctx, in.ExpandedValue())
	if err != nil {
		return err
	}
	return in.Navigate(ctx, address)
}

// Navigate loads a whole address.
func (in *Actor) Navigate(ctx context.Context, address string) error {
	return in.Load(ctx, address, func(ctx context.Context) error { return in.page().Tab.Navigate(ctx, address) })
}

// Travel reloads the page, or goes back or forward.
func (in *Actor) Travel(ctx context.Context) error {
	if err := in.Wait.AwaitRequests(ctx); err != nil {
		return err
	}
	delta := map[plan.Verb]int{plan.Back: -1, plan.Forward: 1}[in.Verb]
	return in.Load(ctx, "the page", func(ctx context.Context) error { return in.page().Tab.Go(ctx, delta) })
}

// AddParams loads the current address again with more query parameters.
func (in *Actor) AddParams(ctx context.Context) error {
	added, err := url.ParseQuery(in.ExpandedValue())
	if err != nil {
		return fault.New(plan.CauseInput, "%q is not a query such as page=2&sort=name", in.ExpandedValue())
	}
	if err := in.Wait.AwaitRequests(ctx); err != nil {
		return err
	}
	var where inpage.Where
	if err := in.Wait.Until(ctx, func() (err error) { where, err = in.page().Where(ctx); return err }); err != nil {
		return err
	}
	address, err := url.Parse(where.URL)
	if err != nil {
		return err
	}
	query := address.Query()
	maps.Copy(query, added)
	address.RawQuery = query.Encode()
	return in.Navigate(ctx, address.String())
}

// Load calls move, which navigates, and turns a timeout, a blocked request or a 5xx status into a failure. to names the
// destination in messages.
func (in *Actor) Load(ctx context.Context, to string, move func(context.Context) error) error {
	p := in.page()
	p.MarkAction(false)
	bounded, cancel := context.WithTimeout(ctx, in.Limit)
	defer cancel()
	err := move(bounded)
	switch {
	case errors.Is(err, browser.ErrClosed) && in.Tabs.LeaveClosed(ctx):
		return in.Load(ctx, to, move)
	case err != nil && ctx.Err() == nil && bounded.Err() != nil:
		return fault.New(plan.CauseEnvironment, "the server did not answer for %s within %s", to, in.Limit)
	case errors.Is(err, browser.ErrUnreachable) && in.Tabs.PageWasStaged():
		return fault.New(plan.CauseApp, "the browser is offline, or the request for %s is blocked", to)
	case err != nil:
		return err
	}
	if status := p.Tab.Activity().Status; status >= 400 && in.Tabs.PageWasStaged() {
		return nil
	} else if status >= 500 {
		// A bot wall often answers 503, and is known by its page.
		_ = in.Wait.Until(ctx, func() error { return in.Wait.Loaded(ctx) })
		return fault.New(plan.CauseApp, "the server answered with status %d", status)
	} else if status >= 400 {
		in.Note("the server answered with status %d", status)
	}
	return nil
}
