// Package demo is a small shop to try darn on. It can be switched to a redesign,
// which a test should survive, and to a bug, which a test must catch.
package demo

import (
	"net/http"
	"sync/atomic"

	"github.com/darn/darn/internal/demo/store"
	"github.com/darn/darn/internal/demo/warehouse"
)

// The account that every visitor can log in to.
const (
	User     = store.User
	Password = store.Password
)

// Instruction is a purchase in the shop, as a tester would ask for it.
const Instruction = `Open /login, log in with username "` + User + `" and password "` + Password + `", ` +
	`click "Add to cart" in the row for "Backpack", click "Cart", click "Checkout", ` +
	`type "Ann Lee" into "Full name", type "12 Alder Lane" into "Address", type "Portland" into "City", ` +
	`select "Express" from "Delivery", tick "I accept the terms", click "Place order", ` +
	`verify that the page shows "Thank you for your order", then verify that Total shows "$61.00"`

const maxBody = 64 << 10

// Shop is the demo's web app. Every session cookie has a store of its own,
// accounts included, so parallel scenarios and replays never meet.
type Shop struct {
	// API is served at /api, and described at /openapi.json.
	API *warehouse.API

	mux      *http.ServeMux
	sessions sessions
	faults   store.Faults
	redesign atomic.Bool
}

// NewShop returns a shop in its first design and without the bug.
func NewShop() *Shop {
	s := &Shop{mux: http.NewServeMux(), API: warehouse.New()}
	s.mux.Handle("/api/", s.API)
	s.mux.Handle("/openapi.json", s.API)
	s.mux.Handle("GET /static/", http.FileServerFS(assets))
	for pattern, handle := range map[string]func(*visit){
		"/":                            (*visit).notFound,
		"GET /{$}":                     showProducts,
		"GET /products":                showProducts,
		"GET /login":                   showLogin,
		"POST /login":                  logIn,
		"POST /logout":                 logOut,
		"GET /register":                showRegistration,
		"POST /register":               register,
		"GET /cart":                    showCart,
		"POST /cart/add":               addToCart,
		"POST /cart/remove":            removeFromCart,
		"GET /checkout":                signedIn(showCheckout),
		"POST /checkout":               signedIn(placeOrder),
		"GET /confirmation":            signedIn(showConfirmation),
		"GET /orders":                  signedIn(showOrders),
		"POST /orders/{number}/cancel": signedIn(cancelOrder),
	} {
		s.mux.Handle(pattern, s.page(handle))
	}
	return s
}

func (s *Shop) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	r.Body = http.MaxBytesReader(w, r.Body, maxBody)
	s.mux.ServeHTTP(w, r)
}

// SetRedesign switches to new ids, classes, wrappers, order, look and wording.
// What the shop does, and what it tells the customer, stay the same.
func (s *Shop) SetRedesign(on bool) { s.redesign.Store(on) }

// SetBug makes the shop charge delivery twice, so that an order's total is wrong.
func (s *Shop) SetBug(on bool) { s.faults.DoubleDelivery.Store(on) }

// page wraps a handler so that it runs with the visitor's session locked.
func (s *Shop) page(handle func(*visit)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if err := r.ParseForm(); err != nil {
			http.Error(w, "The form could not be read: "+err.Error(), http.StatusBadRequest)
			return
		}
		v := &visit{w: w, r: r, session: s.sessions.open(w, r, &s.faults), pages: classicPages()}
		if s.redesign.Load() {
			v.pages = redesignPages()
		}
		v.mu.Lock()
		defer v.mu.Unlock()
		handle(v)
	}
}
