package store

import (
	"slices"
	"strings"
)

const firstOrderNumber = 1001

// Checkout is what a customer gives to place an order.
type Checkout struct {
	Name, Address, City string
	// Delivery is the ID of one of Deliveries.
	Delivery     string
	AcceptsTerms bool
}

// Order is a purchase.
type Order struct {
	Number                    int
	User, Name, Address, City string
	Lines                     Lines
	Delivery                  Delivery
	Total                     Money
	Cancelled                 bool
}

// PlaceOrder turns the cart into an order. It fails with ErrEmptyCart or Invalid,
// and then leaves the cart as it was.
func (s *Store) PlaceOrder(user string, c Checkout) (Order, error) {
	if len(s.cart) == 0 {
		return Order{}, ErrEmptyCart
	}
	order := Order{
		Number: firstOrderNumber + len(s.orders), User: user, Lines: s.cart,
		Name: strings.TrimSpace(c.Name), Address: strings.TrimSpace(c.Address), City: strings.TrimSpace(c.City),
	}
	delivery := slices.IndexFunc(Deliveries(), func(d Delivery) bool { return d.ID == c.Delivery })
	invalid := Invalid{}
	invalid.require(order.Name != "", "name", "Enter your full name.")
	invalid.require(order.Address != "", "address", "Enter your address.")
	invalid.require(order.City != "", "city", "Enter your city.")
	invalid.require(delivery >= 0, "delivery", "Choose a way of delivery.")
	invalid.require(c.AcceptsTerms, "terms", "Accept the terms to place your order.")
	if len(invalid) > 0 {
		return Order{}, invalid
	}
	order.Delivery = Deliveries()[delivery]
	order.Total = order.Lines.Subtotal() + order.Delivery.Price
	if s.faults.DoubleDelivery.Load() {
		order.Total += order.Delivery.Price
	}
	s.orders, s.cart = append(s.orders, order), nil
	return order, nil
}

// Orders lists a user's orders, the newest first.
func (s *Store) Orders(user string) []Order {
	orders := slices.DeleteFunc(slices.Clone(s.orders), func(o Order) bool { return o.User != user })
	slices.Reverse(orders)
	return orders
}

// Order returns one of a user's orders, or ErrNotFound.
func (s *Store) Order(user string, number int) (Order, error) {
	at := number - firstOrderNumber
	if at < 0 || at >= len(s.orders) || s.orders[at].User != user {
		return Order{}, ErrNotFound
	}
	return s.orders[at], nil
}

// Cancel calls off one of a user's orders. It fails with ErrNotFound or ErrCancelled.
func (s *Store) Cancel(user string, number int) error {
	order, err := s.Order(user, number)
	if err != nil {
		return err
	}
	if order.Cancelled {
		return ErrCancelled
	}
	s.orders[number-firstOrderNumber].Cancelled = true
	return nil
}
