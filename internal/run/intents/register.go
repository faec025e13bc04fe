package intents

import (
	"context"
	"slices"

	"github.com/darn/darn/internal/plan"
)

// longestSignUp is how many pages a sign-up form may have.
const longestSignUp = 5

// signUpForm returns the form for making an account, or nil.
func signUpForm(v *view) *form {
	names := known.Pages["register"].Names
	logIn := loginForm(v)
	return first(top(formsOf(v), func(f *form) int {
		texts := only(f.fields, isTextField, func(c *control) bool { return !isUnrelated(c) && c.Area != "footer" })
		own := only(f.buttons, func(c *control) bool { return c.Kind != plan.KindLink })
		secrets := len(only(f.fields, isPassword))
		switch says := len(labelQuery{phrases: names}.among(own)) > 0; {
		case len(texts) == 0 || logIn != nil && logIn.fields[0].is(f.fields[0]) && !v.isTitled(names...):
			return 0
		case says && secrets > 0:
			return 3
		case v.isTitled(names...) && !slices.ContainsFunc(own, func(c *control) bool { return mentions(c.name(), known.Pages["login"].Names...) && c.Submits }):
			return 1 + min(secrets, 1)
		case says && len(texts) > 1 || secrets == 2 && len(texts) > 2 && !v.isTitled("password"):
			return 1
		}
		return 0
	}))
}

func (w *Worker) register(ctx context.Context) error {
	usual := known.Pages["register"]
	v, _, err := w.travel(ctx, destination{
		names: usual.Names, paths: usual.Paths, via: slices.Concat(known.Pages["login"].Names, known.Pages["account"].Names),
		reached: func(v *view, _ bool) (bool, error) { return signUpForm(v) != nil, nil },
	})
	if err != nil {
		return err
	}
	if v == nil {
		return missing("there is no sign-up form: darn looked for a link called %s, here, on the login page and on the home page%s", quoted(usual.Names), tried(usual.Paths))
	}
	f := signUpForm(v)
	for range longestSignUp {
		field := f.fields[0]
		if f, err = w.fillFormOf(ctx, field, needed); err != nil {
			return err
		}
		if err := w.send(ctx, f.button(slices.Concat(usual.Names, known.Controls["next"], known.Controls["save"])...), field); err != nil {
			return err
		}
		after, err := w.look(ctx)
		if err != nil {
			return err
		}
		if f = nextSignUpPage(v, after, w.hasTypedPassword()); f == nil {
			break
		}
		v = after
	}
	shown, err := w.confirmEffect(ctx, effect{what: "register the account", before: v, mayEndAtLogin: true, likely: []plan.Action{succeeded, loggedIn}})
	if !shown && err == nil {
		return noEvidence("the account was registered", "a message, another page, a closed form and a way to log out")
	}
	return err
}

func (w *Worker) hasTypedPassword() bool {
	return slices.ContainsFunc(w.Fields, func(action plan.Action) bool { return action.Password })
}

// nextSignUpPage returns the next form of a sign-up that has several pages. It is nil if the form just sent was the
// last, or was refused.
func nextSignUpPage(before, v *view, hasPassword bool) *form {
	if len(v.Errors) > 0 {
		return nil
	}
	for _, f := range formsOf(v) {
		fresh := only(f.fields, isTextField, inContent, func(c *control) bool {
			return !isUnrelated(c) && !slices.ContainsFunc(only(before.Controls, usable), c.sameField)
		})
		goesOn := len(labelQuery{phrases: slices.Concat(known.Pages["register"].Names, known.Controls["next"], []string{"finish"})}.among(only(f.buttons, func(c *control) bool { return c.Href == "" }))) > 0
		// After the password, a form that asks for a code from an email is no part of signing up.
		if len(fresh) > 0 && goesOn && (!hasPassword || !mentions(fresh[0].called(), "code")) {
			return f
		}
	}
	return nil
}
