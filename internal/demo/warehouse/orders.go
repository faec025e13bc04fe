package warehouse

import (
	"maps"
	"net/http"
	"slices"
	"strings"
)

func noOrder() (int, any) { return problem(http.StatusNotFound, "there is no such order") }

func public(order record) record {
	order = maps.Clone(order)
	delete(order, "card_number")
	return order
}

func (a *API) listOrders(*http.Request) (int, any) {
	list := []record{}
	for _, id := range slices.Sorted(maps.Keys(a.orders)) {
		list = append(list, public(a.orders[id]))
	}
	return http.StatusOK, list
}

func (a *API) addOrder(r *http.Request) (int, any) {
	in, most := readInput(r), 20.0
	if a.bugs[OffByOne] {
		most--
	}
	product, quantity, card := in.reference("product_id"), in.whole("quantity", 1, most), in.text("card_number", 16, 16)
	in.need(strings.Trim(card, "0123456789") == "", "card_number must be digits")
	switch {
	case in.fault != "":
		return in.refusal()
	case a.products[product] == nil:
		return noProduct()
	}
	a.lastID++
	a.orders[a.lastID] = record{"id": a.lastID, "product_id": product, "quantity": quantity, "status": "paid", "card_number": card}
	return http.StatusCreated, public(a.orders[a.lastID])
}

func (a *API) showOrder(r *http.Request) (int, any) {
	show := func(r *http.Request) (int, any) {
		switch _, order := find(a.orders, r); {
		case order == nil && a.bugs[UnknownCrashes]:
			return problem(http.StatusInternalServerError, "internal error")
		case order == nil:
			return noOrder()
		case a.bugs[LeakedCard]:
			return http.StatusOK, order
		default:
			return http.StatusOK, public(order)
		}
	}
	if a.bugs[OpenOrder] {
		return show(r)
	}
	return a.guarded(show)(r)
}

func (a *API) deleteOrder(r *http.Request) (int, any) {
	id, order := find(a.orders, r)
	if order == nil {
		return noOrder()
	}
	delete(a.orders, id)
	return http.StatusNoContent, nil
}
