package warehouse

import (
	"maps"
	"net/http"
	"slices"
	"strconv"
)

var categories = []string{"gear", "clothing", "food"}

func find(table map[int64]record, r *http.Request) (int64, record) {
	id, _ := strconv.ParseInt(r.PathValue("id"), 10, 64) // nothing has the id 0
	return id, table[id]
}

func noProduct() (int, any) { return problem(http.StatusNotFound, "there is no such product") }

func (a *API) listProducts(r *http.Request) (int, any) {
	limit, query := 100, r.URL.Query()
	if query.Has("limit") {
		if limit, _ = strconv.Atoi(query.Get("limit")); limit < 1 || limit > 100 || len(query["limit"]) > 1 {
			return problem(http.StatusUnprocessableEntity, "limit must be a whole number from 1 to 100")
		}
	}
	list := []record{}
	for _, id := range slices.Sorted(maps.Keys(a.products))[:min(limit, len(a.products))] {
		product := maps.Clone(a.products[id])
		if a.bugs[ThinListing] {
			delete(product, "category")
		}
		list = append(list, product)
	}
	return http.StatusOK, list
}

func (a *API) readProduct(r *http.Request, id int64) (record, *input) {
	in := readInput(r)
	product := record{"id": id, "name": "Unnamed"}
	if in.has("name") || !a.bugs[NamelessItem] {
		product["name"] = in.text("name", 1, 60)
	}
	product["price"] = in.whole("price", 1, 1_000_000)
	category, _ := in.members["category"].(string)
	in.need(slices.Contains(categories, category), "category must be one of %v", categories)
	product["category"] = category
	return product, in
}

func (a *API) addProduct(r *http.Request) (int, any) {
	product, in := a.readProduct(r, a.lastID+1)
	if in.fault != "" {
		return in.refusal()
	}
	a.lastID++
	a.products[a.lastID] = product
	return http.StatusCreated, product
}

func (a *API) showProduct(r *http.Request) (int, any) {
	_, product := find(a.products, r)
	if product == nil {
		return noProduct()
	}
	if price, ok := product["price"].(int64); ok && a.bugs[PriceAsText] {
		product = maps.Clone(product)
		product["price"] = strconv.FormatInt(price, 10)
	}
	return http.StatusOK, product
}

func (a *API) replaceProduct(r *http.Request) (int, any) {
	id, old := find(a.products, r)
	product, in := a.readProduct(r, id)
	switch {
	case in.fault != "":
		return in.refusal()
	case old == nil:
		return noProduct()
	case !a.bugs[LostUpdate]:
		a.products[id] = product
	}
	return http.StatusOK, product
}

func (a *API) deleteProduct(r *http.Request) (int, any) {
	id, product := find(a.products, r)
	if product == nil {
		return noProduct()
	}
	if !a.bugs[UndeadProduct] {
		delete(a.products, id)
	}
	return http.StatusNoContent, nil
}

func (a *API) setStock(r *http.Request) (int, any) {
	in, least := readInput(r), 0.0
	if a.bugs[NegativeStock] {
		least = -10_000
	}
	id, count := in.reference("product_id"), in.whole("count", least, 10_000)
	switch {
	case in.fault != "":
		return in.refusal()
	case a.products[id] == nil:
		return noProduct()
	}
	a.products[id]["stock"] = count
	return http.StatusOK, record{"product_id": id, "count": count}
}
