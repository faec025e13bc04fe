// Package warehouse is the demo shop's JSON API: products, stock and orders, with
// an OpenAPI description and bugs to switch on.
package warehouse

import (
	"crypto/rand"
	_ "embed"
	"encoding/json"
	"net/http"
	"strings"
	"sync"

	"github.com/darn/darn/internal/demo/store"
)

// Bug is a way in which the API can break its description.
type Bug string

// The bugs, each of a different kind.
const (
	OpenOrder      Bug = "open-order"      // an order can be read with no token
	NamelessItem   Bug = "nameless-item"   // a product is accepted without its name
	NegativeStock  Bug = "negative-stock"  // the stock's minimum is not enforced
	OffByOne       Bug = "off-by-one"      // the largest quantity allowed is refused
	PriceAsText    Bug = "price-as-text"   // a product's price comes back as a string
	ThinListing    Bug = "thin-listing"    // the list of products lacks a required member
	UnknownCrashes Bug = "unknown-crashes" // an unknown order is a server error
	UndeadProduct  Bug = "undead-product"  // a deleted product is still there
	LostUpdate     Bug = "lost-update"     // a change is confirmed and not stored
	LeakedCard     Bug = "leaked-card"     // an order shows its write-only card number
)

// Bugs lists them all.
func Bugs() []Bug {
	return []Bug{OpenOrder, NamelessItem, NegativeStock, OffByOne, PriceAsText, ThinListing, UnknownCrashes, UndeadProduct, LostUpdate, LeakedCard}
}

//go:embed openapi.json
var description []byte

type record = map[string]any

// API serves /api and /openapi.json. All its clients share its data.
type API struct {
	mux   *http.ServeMux
	token string

	mu               sync.Mutex
	bugs             map[Bug]bool
	products, orders map[int64]record
	lastID           int64
}

// New returns the API without bugs, with the shop's products and the paid order 7.
func New() *API {
	a := &API{mux: http.NewServeMux(), token: rand.Text(), bugs: map[Bug]bool{}, products: map[int64]record{}, lastID: 7}
	for i, p := range store.Products("") {
		a.products[int64(i+1)] = record{"id": int64(i + 1), "name": p.Name, "price": int64(p.Price), "category": "gear"}
	}
	a.orders = map[int64]record{7: {"id": 7, "product_id": 1, "quantity": 1, "status": "paid", "card_number": "4242424242424242"}}
	a.mux.HandleFunc("GET /openapi.json", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(description)
	})
	for pattern, handle := range map[string]handler{
		"POST /api/login":           a.logIn,
		"GET /api/products":         a.listProducts,
		"POST /api/products":        a.guarded(a.addProduct),
		"GET /api/products/{id}":    a.showProduct,
		"PUT /api/products/{id}":    a.guarded(a.replaceProduct),
		"DELETE /api/products/{id}": a.guarded(a.deleteProduct),
		"PUT /api/stock":            a.guarded(a.setStock),
		"GET /api/orders":           a.guarded(a.listOrders),
		"POST /api/orders":          a.guarded(a.addOrder),
		"GET /api/orders/{id}":      a.showOrder,
		"DELETE /api/orders/{id}":   a.guarded(a.deleteOrder),
	} {
		a.mux.Handle(pattern, a.serve(handle))
	}
	return a
}

func (a *API) ServeHTTP(w http.ResponseWriter, r *http.Request) { a.mux.ServeHTTP(w, r) }

// SetBug switches a bug on or off.
func (a *API) SetBug(bug Bug, on bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.bugs[bug] = on
}

type handler func(*http.Request) (status int, body any)

func problem(status int, message string) (int, any) { return status, record{"error": message} }

func (a *API) serve(handle handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		a.mu.Lock()
		defer a.mu.Unlock()
		status, body := handle(r)
		if body == nil {
			w.WriteHeader(status)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(body) // the client may have gone
	}
}

func (a *API) guarded(handle handler) handler {
	return func(r *http.Request) (int, any) {
		if token, ok := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer "); !ok || token != a.token {
			return problem(http.StatusUnauthorized, "log in first")
		}
		return handle(r)
	}
}

func (a *API) logIn(r *http.Request) (int, any) {
	in := readInput(r)
	user, password := in.text("user", 0, 1<<16), in.text("password", 0, 1<<16)
	switch {
	case in.fault != "":
		return in.refusal()
	case user != store.User || password != store.Password:
		return problem(http.StatusUnauthorized, "wrong username or password")
	}
	return http.StatusOK, record{"token": a.token}
}
