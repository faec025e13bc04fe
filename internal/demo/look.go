package demo

import (
	"cmp"
	"embed"
	"fmt"
	"hash/crc32"
	"html/template"
	"slices"
	"sync"

	"github.com/darn/darn/internal/demo/store"
)

//go:embed static templates
var assets embed.FS

// The templates are parsed on first use, which most commands never reach.
var (
	classicPages  = sync.OnceValue(func() *template.Template { return parseLook("classic", nil, readableID) })
	redesignPages = sync.OnceValue(func() *template.Template { return parseLook("redesign", renamed, generatedID) })
)

// renamed maps the classic design's classes and captions to those of the redesign.
var renamed = map[string]string{
	"panel":   "ui-card",
	"narrow":  "ui-slim",
	"split":   "ui-columns",
	"primary": "ui-cta",
	"quiet":   "ui-ghost",
	"muted":   "ui-soft",
	"toolbar": "ui-bar",
	"number":  "ui-figure",

	"Log in":         "Sign in",
	"Log out":        "Sign out",
	"Checkout":       "Go to checkout",
	"Place order":    "Place your order",
	"Create account": "Create your account",
}

func readableID(name string) string { return name }

// generatedID is an id such as a front-end build would make.
func generatedID(name string) string { return fmt.Sprintf("el-%08x", crc32.ChecksumIEEE([]byte(name))) }

// parseLook joins the pages, which both designs share, to the layout and the
// parts of one design.
func parseLook(name string, words map[string]string, id func(string) string) *template.Template {
	rename := func(word string) string { return cmp.Or(words[word], word) }
	return template.Must(template.New(name).Funcs(template.FuncMap{
		"id":         id,
		"class":      rename,
		"caption":    rename,
		"deliveries": store.Deliveries,
		"reversed":   reversed,
	}).ParseFS(assets, "templates/pages/*.html", "templates/looks/"+name+".html"))
}

func reversed(products []store.Product) []store.Product {
	products = slices.Clone(products)
	slices.Reverse(products)
	return products
}
