package store

import (
	"fmt"
	"slices"
)

const maxQuantity = 99

// Line is a quantity of one product.
type Line struct {
	Product
	Quantity int
}

// Amount is the price of the whole line.
func (l Line) Amount() Money { return l.Price * Money(l.Quantity) }

// Lines is the content of a cart or an order.
type Lines []Line

// Subtotal is the price before delivery.
func (ls Lines) Subtotal() (sum Money) {
	for _, line := range ls {
		sum += line.Amount()
	}
	return sum
}

// Count is the number of items.
func (ls Lines) Count() (n int) {
	for _, line := range ls {
		n += line.Quantity
	}
	return n
}

// Cart returns a copy of the cart.
func (s *Store) Cart() Lines { return slices.Clone(s.cart) }

// Add puts more of a product in the cart. It fails with ErrNotFound or Invalid.
func (s *Store) Add(id string, quantity int) (Product, error) {
	known := slices.IndexFunc(catalog, func(p Product) bool { return p.ID == id })
	if known < 0 {
		return Product{}, ErrNotFound
	}
	at, room := s.inCart(id), maxQuantity
	if at >= 0 {
		room -= s.cart[at].Quantity
	}
	switch {
	case quantity < 1 || quantity > room:
		return Product{}, Invalid{"quantity": fmt.Sprintf("You can order 1 to %d of each product.", maxQuantity)}
	case at >= 0:
		s.cart[at].Quantity += quantity
	default:
		s.cart = append(s.cart, Line{catalog[known], quantity})
	}
	return catalog[known], nil
}

// Remove takes all of a product out of the cart. It fails with ErrNotFound.
func (s *Store) Remove(id string) (Product, error) {
	at := s.inCart(id)
	if at < 0 {
		return Product{}, ErrNotFound
	}
	product := s.cart[at].Product
	s.cart = slices.Delete(s.cart, at, at+1)
	return product, nil
}

func (s *Store) inCart(id string) int {
	return slices.IndexFunc(s.cart, func(l Line) bool { return l.ID == id })
}
