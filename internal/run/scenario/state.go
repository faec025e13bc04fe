package scenario

import (
	"cmp"
	"context"

	"github.com/darn/darn/internal/api"
	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/httpsteps"
	"github.com/darn/darn/internal/run/vars"
)

// savedState is how a scenario ended, for those that start from it. It stays in memory.
type savedState struct {
	url     string
	cookies []browser.Cookie
	storage storage
	values  *vars.Store
	client  *api.Client
}

type storage struct {
	Local   map[string]string `json:"local"`
	Session map[string]string `json:"session"`
}

func (s *Attempt) saveState(ctx context.Context) error {
	if s.Tabs.Current == nil {
		return s.saveConversation()
	}
	a := s.NewAction(&plan.Action{}, &plan.Step{}, &plan.StepResult{})
	state := &savedState{values: s.Vars, client: s.http.Client}
	err := a.Wait.Until(ctx, func() error {
		where, err := a.Tabs.Current.Where(ctx)
		if err == nil {
			err = a.Wait.Loaded(ctx)
		}
		if state.url = where.URL; err != nil {
			return err
		}
		return a.Tabs.Current.CallMain(ctx, "storage", nil, &state.storage)
	})
	if err != nil {
		return err
	}
	s.Job.state = state
	return a.Tabs.Current.Do(ctx, func(ctx context.Context) (err error) {
		state.cookies, err = s.Tabs.Session.Cookies(ctx)
		return err
	})
}

func (a *Action) restoreState(ctx context.Context, state *savedState) error {
	if err := a.Tabs.Current.Do(ctx, func(ctx context.Context) error { return a.Tabs.Session.SetCookies(ctx, state.cookies) }); err != nil {
		return err
	}
	// Storage can only be written from a page of its origin, which must then load again to see it.
	if len(state.storage.Local)+len(state.storage.Session) > 0 {
		if err := a.Input.Navigate(ctx, state.url); err != nil {
			return err
		}
		if err := a.Wait.Until(ctx, func() error { return a.Tabs.Current.CallMain(ctx, "restore", state.storage, nil) }); err != nil {
			return err
		}
		if err := a.Input.Load(ctx, state.url, func(ctx context.Context) error { return a.Tabs.Current.Tab.Go(ctx, 0) }); err != nil {
			return err
		}
	}
	if a.Verb == plan.Open {
		a.Tabs.Current.MarkAction(false)
		return nil
	}
	return a.Input.Navigate(ctx, state.url)
}

// openFirstPage puts a new scenario on its first page: where its parent ended, or the
// app's URL unless it opens another.
func (a *Action) openFirstPage(ctx context.Context) error {
	inherits := a.Attempt.Job.Parent != nil && a.Attempt.cast.Current == 0
	// A step that sets the scene, such as a mock, runs before the first page opens. There are two exceptions when the
	// scenario starts from another: a change to cookies or storage, and a switch of person, need its state restored
	// first.
	if a.onPage() || a.UsesEmail() && !inherits || a.SetsScene() && (!inherits || !a.Stores() && a.Verb != plan.ActAs) {
		return nil
	}
	defer func() { a.Restart() }()
	if inherits {
		a.Attempt.cast.Note(plan.Action{Verb: plan.Open})
		return a.restoreState(ctx, a.Attempt.Job.Parent.state)
	}
	if a.Verb == plan.Open || a.Attempt.Job.URL == "" {
		return nil
	}
	return a.Input.Navigate(ctx, a.Attempt.Job.URL)
}

// restoreParent is openFirstPage for an HTTP step, which needs no page of its own.
func (a *Action) restoreParent(ctx context.Context) error {
	if a.Attempt.Job.Parent == nil {
		return nil
	}
	return a.openFirstPage(ctx)
}

// saveConversation is saveState for a scenario that had no browser.
func (s *Attempt) saveConversation() error {
	client, err := s.httpClient()
	if err != nil {
		return err
	}
	state := savedState{url: cmp.Or(s.Job.URL, "about:blank")}
	if s.Job.Parent != nil {
		state = *s.Job.Parent.state
	}
	state.values, state.client, state.cookies = s.Vars, client, httpsteps.FromJar(client.Jar.All())
	s.Job.state = &state
	return nil
}
