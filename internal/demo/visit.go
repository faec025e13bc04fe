package demo

import (
	"bytes"
	"errors"
	"html/template"
	"net/http"
	"net/url"

	"github.com/darn/darn/internal/demo/store"
)

// visit is one request for a page, with the visitor's session locked.
type visit struct {
	*session
	w     http.ResponseWriter
	r     *http.Request
	pages *template.Template
}

// view is what a template shows.
type view struct {
	Page, Title, User, Notice string
	Form                      url.Values
	Invalid                   store.Invalid
	Cart                      store.Lines
	Products                  []store.Product
	Orders                    []store.Order
	Order                     store.Order
}

// field is a labelled input.
type field struct{ Name, Label, Type, Value, Problem string }

// Field describes an input, with what was last entered unless that is a password.
func (v view) Field(name, label, kind string) field {
	f := field{Name: name, Label: label, Type: kind, Problem: v.Invalid[name]}
	if kind != "password" {
		f.Value = v.Form.Get(name)
	}
	return f
}

// show answers with a page. A problem, if there is one, is shown on it.
func (v *visit) show(page view, problem error) {
	status := http.StatusOK
	switch {
	case errors.Is(problem, store.ErrNotFound):
		status = http.StatusNotFound
	case errors.As(problem, &page.Invalid):
		status = http.StatusUnprocessableEntity
	}
	page.User, page.Form, page.Cart = v.user, v.r.Form, v.store.Cart()
	if status != http.StatusNotFound {
		page.Notice, v.notice = v.notice, ""
	}
	var html bytes.Buffer
	if err := v.pages.ExecuteTemplate(&html, page.Page+".html", page); err != nil {
		http.Error(v.w, err.Error(), http.StatusInternalServerError)
		return
	}
	v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	v.w.Header().Set("Cache-Control", "no-store")
	v.w.WriteHeader(status)
	_, _ = html.WriteTo(v.w) // It fails only when the visitor has left.
}

func (v *visit) notFound() { v.show(view{Page: "missing", Title: "Page not found"}, store.ErrNotFound) }

func (v *visit) redirect(path, notice string) {
	v.notice = notice
	http.Redirect(v.w, v.r, path, http.StatusSeeOther)
}
