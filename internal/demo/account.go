package demo

import (
	"net/url"
	"strings"

	"github.com/darn/darn/internal/demo/store"
)

var (
	loginPage        = view{Page: "login", Title: "Welcome back"}
	registrationPage = view{Page: "register", Title: "Join Trailhead"}
)

// signedIn sends a guest to log in first.
func signedIn(handle func(*visit)) func(*visit) {
	return func(v *visit) {
		if v.user == "" {
			v.redirect("/login?"+url.Values{"next": {v.r.URL.Path}}.Encode(), "")
			return
		}
		handle(v)
	}
}

func showLogin(v *visit) { v.show(loginPage, nil) }

func logIn(v *visit) {
	user := strings.TrimSpace(v.r.PostFormValue("username"))
	if v.store.Authenticate(user, v.r.PostFormValue("password")) != nil {
		v.show(loginPage, store.Invalid{"credentials": "Wrong username or password."})
		return
	}
	v.user = user
	next := v.r.FormValue("next")
	if next != "/checkout" && next != "/orders" {
		next = "/products"
	}
	v.redirect(next, "")
}

func logOut(v *visit) {
	v.user = ""
	v.redirect("/login", "See you soon.")
}

func showRegistration(v *visit) { v.show(registrationPage, nil) }

func register(v *visit) {
	form := v.r.PostForm
	user := strings.TrimSpace(form.Get("username"))
	if err := v.store.Register(user, strings.TrimSpace(form.Get("email")), form.Get("password")); err != nil {
		v.show(registrationPage, err)
		return
	}
	v.user = user
	v.redirect("/products", "Your account is ready.")
}
