package store

import (
	"fmt"
	"slices"
	"strings"
)

// Money is an amount in cents.
type Money int

func (m Money) String() string { return fmt.Sprintf("$%d.%02d", m/100, m%100) }

// Product is something for sale.
type Product struct {
	ID, Name, Description string
	Price                 Money
}

var catalog = []Product{
	{"backpack", "Backpack", "28 litres of waxed canvas", 4900},
	{"bottle", "Water bottle", "Steel, cold for a whole day", 1850},
	{"lantern", "Lantern", "Forty hours on one charge", 3200},
	{"tent", "Tent", "Sleeps two, pitched in minutes", 18900},
	{"compass", "Compass", "Brass case, needs no signal", 2400},
	{"mug", "Camp mug", "Enamel, happy on a stove", 1200},
}

// Products lists those whose name or description has query in it, in any case.
func Products(query string) []Product {
	query = strings.ToLower(strings.TrimSpace(query))
	return slices.DeleteFunc(slices.Clone(catalog), func(p Product) bool {
		return !strings.Contains(strings.ToLower(p.Name+"\n"+p.Description), query)
	})
}

// Delivery is a way to send an order.
type Delivery struct {
	ID, Name string
	Price    Money
}

// Deliveries lists the ways to send an order, the usual one first.
func Deliveries() []Delivery {
	return []Delivery{{"standard", "Standard", 500}, {"express", "Express", 1200}}
}
