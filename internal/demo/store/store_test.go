package store_test

import (
	"errors"
	"math"
	"testing"

	"github.com/darn/darn/internal/demo/store"
)

func TestQuantityIsBounded(t *testing.T) {
	s := store.New(&store.Faults{})
	if _, err := s.Add("mug", 98); err != nil {
		t.Fatal(err)
	}
	for _, quantity := range []int{-1, 0, 2, math.MaxInt} {
		var invalid store.Invalid
		if _, err := s.Add("mug", quantity); !errors.As(err, &invalid) || invalid["quantity"] == "" {
			t.Errorf("adding %d: got %v, want a fault in the quantity", quantity, err)
		}
	}
	if got := s.Cart().Subtotal().String(); got != "$1176.00" {
		t.Errorf("subtotal is %s, want $1176.00", got)
	}
}

func TestRefusedOrderKeepsTheCart(t *testing.T) {
	s := store.New(&store.Faults{})
	if _, err := s.Add("tent", 1); err != nil {
		t.Fatal(err)
	}
	_, err := s.PlaceOrder(store.User, store.Checkout{Name: "Ann", Address: "Here", City: "There", Delivery: "pigeon"})
	if want := "Choose a way of delivery. Accept the terms to place your order."; err == nil || err.Error() != want {
		t.Errorf("got %v, want %q", err, want)
	}
	if s.Cart().Count() != 1 || len(s.Orders(store.User)) != 0 {
		t.Errorf("cart is %v and orders are %v", s.Cart(), s.Orders(store.User))
	}
}
