package intents

import (
	"cmp"
	"context"
	"slices"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
)

// loginForm returns the form for logging in, or nil. On the first of two pages it has no password field.
func loginForm(v *view) *form {
	logIn, signUp := labelQuery{phrases: known.Pages["login"].Names}, labelQuery{phrases: known.Pages["register"].Names}
	titled := mentions(v.Title+" "+v.Path, logIn.phrases...) || v.isTitled(logIn.phrases...)
	return first(top(formsOf(v), func(f *form) int {
		secrets, texts := only(f.fields, isPassword), only(f.fields, isTextField)
		own := only(f.buttons, func(c *control) bool { return c.Kind != plan.KindLink })
		says := len(logIn.among(own)) > 0
		switch {
		case len(only(f.fields, func(c *control) bool { return c.Kind == plan.KindRadio && saysGuest(c) })) > 0:
			// A form with a "guest" radio button is a checkout's first page, where logging in is only one choice.
		case len(secrets) > 1 || len(texts) > 3 || !says && len(signUp.among(own)) > 0:
		case len(secrets) == 1 && says:
			return 3
		case len(secrets) == 1 && !mentions(secrets[0].Field.Hints, "new password"):
			return 2
		case len(secrets) == 0 && len(texts) == 1 && (says || titled && !texts[0].inSiteLayout()) && f.username() != nil:
			return 1
		}
		return 0
	}))
}

// username returns the field that says who is logging in, or nil.
func (f *form) username() *control {
	texts := only(f.fields, isTextField, func(c *control) bool { return !isPassword(c) && !isUnrelated(c) })
	called := only(texts, func(c *control) bool {
		return c.Field.Type == "email" || mentions(c.called(), "user", "username", "email", "login", "account", "phone", "identifier")
	})
	if len(only(f.fields, isPassword)) == 0 {
		return first(called)
	}
	return cmp.Or(first(called), first(texts))
}

func (f *form) logInButton() *control {
	return f.button(slices.Concat(known.Pages["login"].Names, known.Controls["next"])...)
}

func (w *Worker) logIn(ctx context.Context) error {
	name, fitting := w.ExpandedValue(), w.Aim().Fit == plan.Fitting
	account, exists := w.account(name)
	v, err := w.look(ctx)
	switch {
	case err != nil:
		return err
	case w.Target != nil && name == "" && fitting && (!exists || hasTyped(v) || typesCredential(w.next())):
		return w.onlySubmit(ctx, v)
	case !exists && !fitting:
		account.Username = w.Value
	case !exists:
		return noAccount(name)
	}
	if in, err := w.Holds(ctx, loggedIn); err != nil {
		return err
	} else if in && name == "" && fitting {
		return w.do(ctx, loggedIn)
	} else if in {
		if err := w.logOutBy(ctx, nil); err != nil {
			return err
		}
	}
	if err := w.enterCredentials(ctx, account, fitting); err != nil || !fitting || w.Aim().Try {
		return err
	}
	return w.do(ctx, loggedIn)
}

// hasTyped reports whether the scenario has filled in, or emptied, a field of the form that it is about to send.
func hasTyped(v *view) bool {
	fields := v.mainForm
	if f := loginForm(v); f != nil {
		fields = f.fields
	}
	return len(only(fields, isTextField, func(c *control) bool { return c.Field.Touched && !isUnrelated(c) })) > 0
}

// typesCredential reports whether an action is the scenario's own typing into a login form.
func typesCredential(action plan.Action) bool {
	return takesInput(action) && action.Target != nil && mentions(action.Target.Name+" "+string(action.Target.Kind), username, password)
}

// onlySubmit performs "Log in" as a single click, for a scenario that types the credentials itself. It clicks the login
// form's button, or else a control called "Log in" or a synonym.
func (w *Worker) onlySubmit(ctx context.Context, v *view) error {
	named, err := w.controlsNamed(ctx, v, *w.Target, inpage.ForClick)
	if err != nil {
		return err
	}
	if f := loginForm(v); f != nil && f.logInButton() != nil && (hasTyped(v) || len(named) == 0) {
		return w.press(ctx, f.logInButton())
	}
	if same := first(labelQuery{phrases: known.Pages["login"].Names, least: plainly}.among(v.buttons())); len(named) == 0 && same != nil {
		return w.press(ctx, same)
	}
	return w.do(ctx, plan.Action{Verb: plan.Click, Target: w.Target})
}

func (w *Worker) reachLoginForm(ctx context.Context) (*form, error) {
	usual := known.Pages["login"]
	v, followed, err := w.travel(ctx, destination{
		names: usual.Names, paths: usual.Paths, via: known.Pages["account"].Names,
		reached: func(v *view, _ bool) (bool, error) { return loginForm(v) != nil, nil },
	})
	switch {
	case err != nil:
		return nil, err
	case v != nil:
		return loginForm(v), nil
	case followed:
		return nil, missing("the link to log in did not lead to a login form")
	}
	return nil, missing("there is no login form: darn looked for a password field and for a link called %s, here and on the home page%s", quoted(usual.Names), tried(usual.Paths))
}

// enterCredentials reaches the login form and sends it, over two pages if it has two.
func (w *Worker) enterCredentials(ctx context.Context, account plan.Account, rightPassword bool) error {
	f, err := w.reachLoginForm(ctx)
	if err != nil {
		return err
	}
	if user := f.username(); user != nil && (account.Username != "" || !rightPassword) {
		if account.Name == "" && (account.Username == "" || account.Username == "{unique.username}") {
			account.Username = madeUpUsername(user)
		}
		if err := w.doTo(ctx, user, credential(account, username)); err != nil {
			return err
		}
	}
	if len(only(f.fields, isPassword)) == 0 {
		if f, err = w.secondLoginPage(ctx, f, rightPassword); f == nil || err != nil {
			return err
		}
	}
	secret, typing := only(f.fields, isPassword)[0], credential(account, password)
	if !rightPassword {
		typing = plan.Action{Verb: plan.Type, Value: wrongPassword}
	}
	if err := w.doTo(ctx, secret, typing); err != nil {
		return err
	}
	return w.send(ctx, f.logInButton(), secret)
}

func madeUpUsername(user *control) string {
	if user.Field.Type == "email" || mentions(user.name(), "email") && !mentions(user.name(), "username") {
		return "{unique.email}"
	}
	return "{unique.username}"
}

// secondLoginPage sends the username, and returns the form that asks for the password.
// It is nil if a login that is meant to fail ends on the first page.
func (w *Worker) secondLoginPage(ctx context.Context, f *form, mustPass bool) (*form, error) {
	if err := w.send(ctx, f.logInButton(), f.username()); err != nil {
		return nil, err
	}
	asks := func(v *view) bool { f = loginForm(v); return f != nil && len(only(f.fields, isPassword)) > 0 }
	v, err := w.lookFor(ctx, asks)
	switch {
	case err != nil:
		return nil, err
	case asks(v):
		return f, nil
	case !mustPass:
		return nil, nil
	case len(v.Errors) > 0:
		return nil, w.refusal(ctx, "take the username", v.Errors)
	}
	return nil, missing("the login form did not ask for a password after the username")
}

func (w *Worker) logOut(ctx context.Context) error {
	var own []string
	if name := w.pageName(); name != "" {
		own = []string{name}
	}
	return w.logOutBy(ctx, own)
}

// logOutBy logs out by clicking a control with one of the labels in own, which are the step's words, or with a usual
// label.
func (w *Worker) logOutBy(ctx context.Context, own []string) error {
	out := labelQuery{phrases: slices.CompactFunc(slices.Concat(own, known.Controls["log_out"]), sameWords)}
	choose := func(all []*control) *control { return first(out.among(only(all, pressable))) }
	v, err := w.look(ctx)
	if err != nil {
		return err
	}
	// An account's menu is often a plain button with the person's name on it.
	for _, c := range only(v.buttons(), (*control).inSiteLayout, mayNavigate) {
		c.Menu = c.Menu || c.Href == "" && (mentions(c.called(), "account", "profile", "user") || w.namesAccount(c))
	}
	c, err := w.reach(ctx, v, choose, siteMenu)
	if c == nil && err == nil {
		c, err = w.onAccountPage(ctx, choose)
	}
	if c == nil && err == nil {
		c, err = w.onHomePage(ctx, choose)
	}
	if c == nil || err != nil {
		return cmp.Or[error](err, missing("there is no way to log out: darn looked for a control called %s, in the page, its menus, the account page and the home page", quoted(out.phrases)))
	}
	if finished, err := w.pressAndConfirm(ctx, c, out.phrases); !finished || err != nil {
		return err
	}
	_, err = w.confirmEffect(ctx, effect{what: "log out", before: v, mayEndAtLogin: true, sure: []plan.Action{not(loggedIn)}, likely: []plan.Action{succeeded}})
	return err
}

func (w *Worker) namesAccount(c *control) bool {
	return slices.ContainsFunc(w.Accounts, func(account plan.Account) bool { return mentions(c.name(), w.Vars.Expand(account.Username)) })
}

func (w *Worker) onAccountPage(ctx context.Context, choose chooser) (*control, error) {
	v, err := w.look(ctx)
	if err != nil {
		return nil, err
	}
	link := first(labelQuery{phrases: known.Pages["account"].Names, least: byCode}.among(only(v.buttons(), mayNavigate)))
	if link == nil {
		return nil, nil
	}
	if err := w.press(ctx, link); err != nil {
		return nil, err
	}
	if v, err = w.look(ctx); err != nil {
		return nil, err
	}
	return choose(v.buttons()), nil
}

// onHomePage looks for the control on the home page. Some pages, such as a checkout's, lack the site's usual menus.
func (w *Worker) onHomePage(ctx context.Context, choose chooser) (*control, error) {
	v, err := w.look(ctx)
	if err == nil {
		v, err = w.returnHome(ctx, v)
	}
	if v == nil || err != nil {
		return nil, err
	}
	return w.reach(ctx, v, choose, siteMenu)
}
