package scenario

import (
	"cmp"
	"context"
	"errors"
	"os"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/page"
)

// person is one user in a scenario, with a browser context of their own. Most scenarios have only one.
type person struct {
	tabs *page.Tabs
	// done saves this person's Attempt.done while another person has the turn.
	done []plan.Action
	personalWorld
}

// join opens a context for one more person, with the scenario's mocks and clock.
func (s *Attempt) join(ctx context.Context, tabs *page.Tabs) error {
	starting, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	options := s.browserOptions
	options.OnDialog, tabs.Staged = tabs.Dialogs.Answer, s.network.Staged
	session, err := s.Driver.NewSession(starting, options)
	if err != nil {
		return err
	}
	p := &person{tabs: tabs}
	tabs.Session, p.emulation, s.people = session, options.Emulation(), append(s.people, p)
	open, err := session.Tabs(starting)
	if err != nil || len(open) == 0 {
		return cmp.Or(err, browser.ErrClosed)
	}
	tabs.Use(open[0])
	return s.prepareContext(starting, p)
}

// leave closes every context.
func (s *Attempt) leave(ctx context.Context) {
	closing, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	var errs []error
	for _, p := range s.people {
		// A context that will not close goes with its browser.
		errs = append(errs, p.tabs.Session.Close(closing))
	}
	s.Job.CloseErr = errors.Join(errs...)
	s.clipboard.Close(closing)
	if s.browserOptions.DownloadDir != "" {
		_ = os.RemoveAll(s.browserOptions.DownloadDir)
	}
}

// person returns whoever has the turn.
func (s *Attempt) person() *person { return s.people[s.cast.Current] }

// handOver switches the attempt from one person's context to that of the person whose turn it now is.
func (s *Attempt) handOver(from *person) {
	from.done = s.done
	s.Tabs, s.done, s.justActed = s.person().tabs, s.person().done, false
}

func (s *Attempt) borrowsProfile() bool {
	borrower, may := s.Driver.(browser.Borrower)
	return may && borrower.BorrowsProfile()
}

// actAs gives the turn to someone. On their first, they get a context and are logged in.
func (a *Action) actAs(ctx context.Context) error {
	s, name := a.Attempt, a.ExpandedValue()
	// Let the previous person's requests finish, since the next person may look for their effect.
	if a.onPage() {
		if err := a.Wait.Finish(ctx); err != nil {
			return err
		}
	}
	from, before := s.person(), s.cast.Current
	isNew := s.cast.Turn(name)
	if s.cast.Current == len(s.people) {
		err := error(fault.New(plan.CauseInput, "a second person needs a browser context of their own, and your own profile has only one"))
		if !s.borrowsProfile() {
			err = s.join(ctx, &page.Tabs{Timeout: s.Timeout})
		}
		if err != nil {
			s.cast.Current = before
			return err
		}
	}
	s.handOver(from)
	a.wire()
	if !isNew {
		return fault.AfterInput(a.Tabs.Current.Do(ctx, a.Tabs.Current.Tab.Activate))
	}
	account, exists := s.cast.Account()
	if !exists {
		a.Note("darn.toml has no account called %q, so this browser starts with nobody logged in", name)
	}
	if !exists || s.cast.LogsInItself(a.Later) {
		return nil
	}
	login := plan.Action{Verb: plan.LogIn, Value: plan.Escape(account.Name), Grounding: plan.Grounding{Fields: a.Fields}}
	err := a.performPart(ctx, a.part(&login, nil, unknownNext, a.Later))
	if a.Fields = login.Fields; err == nil {
		a.Note("logged in with the account %q", account.Name)
	}
	return err
}

// accounts returns those that an intent may use. When people take turns, a plain "log in" means the current person's
// own account.
func (a *Action) accounts() plan.Accounts {
	if own, has := a.Attempt.cast.Account(); has && a.Value == "" && a.Attempt.takesTurns() {
		return plan.Accounts{own}
	}
	return a.Attempt.Accounts
}

func (s *Attempt) takesTurns() bool {
	return len(s.people) > 1 || s.Scenario.Has(func(a plan.Action) bool { return a.Verb == plan.ActAs })
}
