// Package store holds the rules of the demo shop: accounts, products, the cart
// and orders. It knows nothing of HTTP.
package store

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"
)

// The account that every store starts with.
const (
	User     = "ann"
	Password = "trail-mix-42"
)

// The reasons for which a store refuses, besides Invalid.
var (
	ErrCredentials = errors.New("wrong username or password")
	ErrNotFound    = errors.New("not found")
	ErrEmptyCart   = errors.New("the cart is empty")
	ErrCancelled   = errors.New("the order is already cancelled")
)

// Invalid maps each faulty field to a sentence for the customer.
type Invalid map[string]string

func (v Invalid) Error() string {
	var sentences []string
	for _, field := range slices.Sorted(maps.Keys(v)) {
		sentences = append(sentences, v[field])
	}
	return strings.Join(sentences, " ")
}

func (v Invalid) require(ok bool, field, sentence string) {
	if !ok {
		v[field] = sentence
	}
}

// Faults are bugs to switch on. Many stores may share them, and they may be
// switched while those are in use.
type Faults struct {
	// DoubleDelivery adds the delivery charge to an order's total twice.
	DoubleDelivery atomic.Bool
}

// Store is one visitor's whole shop. It is not safe for concurrent use.
type Store struct {
	faults    *Faults
	passwords map[string]string
	cart      []Line
	orders    []Order
}

// New returns a store with one account, an empty cart and no orders.
func New(faults *Faults) *Store {
	return &Store{faults: faults, passwords: map[string]string{User: Password}}
}

// Authenticate returns ErrCredentials unless the password is the user's.
func (s *Store) Authenticate(user, password string) error {
	if want, known := s.passwords[user]; !known || want != password {
		return ErrCredentials
	}
	return nil
}

var (
	validUser  = regexp.MustCompile(`^[\pL\pN._-]{2,}$`)
	validEmail = regexp.MustCompile(`^[^@\s]+@[^@\s]+\.[^@\s]+$`)
)

// Register opens an account, or returns Invalid.
func (s *Store) Register(user, email, password string) error {
	_, taken := s.passwords[user]
	invalid := Invalid{}
	invalid.require(validUser.MatchString(user) && utf8.RuneCountInString(user) <= 40, "username", "Use 2 to 40 letters or digits for your username.")
	invalid.require(!taken, "username", "That username is taken.")
	invalid.require(validEmail.MatchString(email), "email", "Enter a valid email address.")
	invalid.require(utf8.RuneCountInString(password) >= 8, "password", "Use at least 8 characters for your password.")
	if len(invalid) > 0 {
		return invalid
	}
	s.passwords[user] = password
	return nil
}
