package demo

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/darn/darn/internal/demo/store"
)

var checkoutPage = view{Page: "checkout", Title: "Your details"}

func showProducts(v *visit) {
	v.show(view{Page: "products", Title: "Products", Products: store.Products(v.r.FormValue("q"))}, nil)
}

func showCart(v *visit) { v.show(view{Page: "cart", Title: "Your cart"}, nil) }

func addToCart(v *visit) {
	product, err := v.store.Add(v.r.PostFormValue("product"), 1)
	switch {
	case errors.Is(err, store.ErrNotFound):
		v.notFound()
	case err != nil:
		v.redirect("/products", err.Error())
	default:
		v.redirect("/products", product.Name+" was added to your cart.")
	}
}

func removeFromCart(v *visit) {
	product, err := v.store.Remove(v.r.PostFormValue("product"))
	if err != nil {
		v.notFound()
		return
	}
	v.redirect("/cart", product.Name+" was removed.")
}

func showCheckout(v *visit) {
	if len(v.store.Cart()) == 0 {
		v.redirect("/cart", "")
		return
	}
	v.show(checkoutPage, nil)
}

func placeOrder(v *visit) {
	form := v.r.PostForm
	_, err := v.store.PlaceOrder(v.user, store.Checkout{
		Name: form.Get("name"), Address: form.Get("address"), City: form.Get("city"),
		Delivery: form.Get("delivery"), AcceptsTerms: form.Has("terms"),
	})
	switch {
	case errors.Is(err, store.ErrEmptyCart):
		v.redirect("/cart", "")
	case err != nil:
		v.show(checkoutPage, err)
	default:
		v.redirect("/confirmation", "")
	}
}

// showConfirmation shows the newest order, unless it has been cancelled since.
func showConfirmation(v *visit) {
	orders := v.store.Orders(v.user)
	if len(orders) == 0 || orders[0].Cancelled {
		v.redirect("/orders", "")
		return
	}
	v.show(view{Page: "confirmation", Title: "Thank you for your order", Order: orders[0]}, nil)
}

func showOrders(v *visit) {
	v.show(view{Page: "orders", Title: "Your orders", Orders: v.store.Orders(v.user)}, nil)
}

func cancelOrder(v *visit) {
	number, err := strconv.Atoi(v.r.PathValue("number"))
	if err == nil {
		err = v.store.Cancel(v.user, number)
	}
	switch {
	case err == nil:
		v.redirect("/orders", fmt.Sprintf("Order %d was cancelled.", number))
	case errors.Is(err, store.ErrCancelled):
		v.redirect("/orders", fmt.Sprintf("Order %d was already cancelled.", number))
	default:
		v.notFound()
	}
}
