package run

import (
	"context"

	"github.com/darn/darn/internal/api"
	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/plan"
)

// savedState is how a scenario ended, for those that start from it. It stays in memory.
type savedState struct {
	url     string
	cookies []browser.Cookie
	storage storage
	values  *values
	client  *api.Client
}

type storage struct {
	Local   map[string]string `json:"local"`
	Session map[string]string `json:"session"`
}

func (s *scene) saveState(ctx context.Context) error {
	if s.page == nil {
		return s.saveConversation()
	}
	a := s.newAct(&plan.Action{}, &plan.Step{}, &plan.StepResult{})
	state := &savedState{values: s.values, client: s.http.client}
	err := a.until(ctx, func() error {
		where, err := a.page.where(ctx)
		if err == nil {
			err = a.ready(where.Ready)
		}
		if state.url = where.URL; err != nil {
			return err
		}
		return a.page.callMain(ctx, "storage", nil, &state.storage)
	})
	if err != nil {
		return err
	}
	s.job.state = state
	return a.page.do(ctx, func(ctx context.Context) (err error) {
		state.cookies, err = s.session.Cookies(ctx)
		return err
	})
}

func (a *act) restoreState(ctx context.Context, state *savedState) error {
	if err := a.page.do(ctx, func(ctx context.Context) error { return a.session.SetCookies(ctx, state.cookies) }); err != nil {
		return err
	}
	// Storage can only be written from a page of its origin, which must then load again to see it.
	if len(state.storage.Local)+len(state.storage.Session) > 0 {
		if err := a.navigate(ctx, state.url); err != nil {
			return err
		}
		if err := a.until(ctx, func() error { return a.page.callMain(ctx, "restore", state.storage, nil) }); err != nil {
			return err
		}
		if err := a.leave(ctx, state.url, func(ctx context.Context) error { return a.page.tab.Go(ctx, 0) }); err != nil {
			return err
		}
	}
	if a.Verb == plan.Open {
		a.page.stir(false)
		return nil
	}
	return a.navigate(ctx, state.url)
}
