package demo

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// customer is a visitor with cookies, and the page that they last saw.
type customer struct {
	*testing.T
	client     *http.Client
	origin     string
	status     int
	path, html string
}

func serve(t *testing.T, shop *Shop) string {
	server := httptest.NewServer(shop)
	t.Cleanup(server.Close)
	return server.URL
}

func arrive(t *testing.T, origin string) *customer {
	jar, err := cookiejar.New(nil)
	if err != nil {
		t.Fatal(err)
	}
	return &customer{T: t, client: &http.Client{Jar: jar}, origin: origin}
}

func (c *customer) get(path string) *customer { return c.send(http.MethodGet, path, "") }

func (c *customer) post(path, form string) *customer { return c.send(http.MethodPost, path, form) }

func (c *customer) send(method, path, form string) *customer {
	c.Helper()
	request, err := http.NewRequestWithContext(c.Context(), method, c.origin+path, strings.NewReader(form))
	if err != nil {
		c.Fatal(err)
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := c.client.Do(request)
	if err != nil {
		c.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		c.Fatal(err)
	}
	c.status, c.path, c.html = response.StatusCode, response.Request.URL.Path, string(body)
	return c
}

var tag = regexp.MustCompile(`<[^>]*>`)

func (c *customer) text() string {
	return strings.Join(strings.Fields(tag.ReplaceAllString(c.html, " ")), " ")
}

func (c *customer) sees(status int, texts ...string) {
	c.Helper()
	for _, text := range texts {
		if c.status != status || !strings.Contains(c.text(), text) {
			c.Fatalf("want %d and %q on %s, got %d: %s", status, text, c.path, c.status, c.text())
		}
	}
}

const (
	credentials = "username=" + User + "&password=" + Password
	details     = "name=Ann+Lee&address=12+Alder+Lane&city=Portland&delivery=express&terms=on"
)

// buy does what Instruction says, and returns the pages on the way.
func (c *customer) buy() (html string) {
	html += c.get("/login").html
	html += c.post("/login", credentials).html
	html += c.post("/cart/add", "product=backpack").html
	html += c.get("/cart").html
	html += c.get("/checkout").html
	return html + c.post("/checkout", details).html
}

func TestPurchaseAndCancellation(t *testing.T) {
	for _, redesign := range []bool{false, true} {
		shop := NewShop()
		shop.SetRedesign(redesign)
		c := arrive(t, serve(t, shop))
		c.buy()
		c.sees(200, "Thank you for your order", "Order number 1001", "Total $61.00")
		c.get("/cart").sees(200, "Your cart is empty")
		c.get("/orders").sees(200, "1001 1 × Backpack Confirmed $61.00 Cancel")
		c.post("/orders/1001/cancel", "").sees(200, "Order 1001 was cancelled.", "Backpack Cancelled")
		c.post("/orders/1001/cancel", "").sees(200, "already cancelled")
		c.post("/orders/1002/cancel", "").sees(404, "Page not found")
	}
}

func TestInstructionQuotesWhatTheShopShows(t *testing.T) {
	pages := arrive(t, serve(t, NewShop())).buy()
	for _, quoted := range regexp.MustCompile(`"([^"]+)"`).FindAllStringSubmatch(Instruction, -1) {
		if shown := strings.Contains(pages, quoted[1]); shown == (quoted[1] == Password) {
			t.Errorf("%s is on a page: %v", quoted[0], shown)
		}
	}
}

func TestBugChargesDeliveryTwice(t *testing.T) {
	shop := NewShop()
	c := arrive(t, serve(t, shop))
	shop.SetBug(true)
	c.buy()
	c.sees(200, "Backpack $49.00", "Express delivery $12.00", "Total $73.00")
	shop.SetBug(false)
	c.buy()
	c.sees(200, "Order number 1002", "Total $61.00")
}

func TestRedesignKeepsNoIDOrClass(t *testing.T) {
	shop := NewShop()
	origin := serve(t, shop)
	tour := func() (html string, names []string) {
		c := arrive(t, origin)
		html = c.buy()
		html += c.get("/orders").html
		html += c.get("/register").html
		for _, attribute := range regexp.MustCompile(` (?:id|class)="([^"]*)"`).FindAllStringSubmatch(html, -1) {
			names = append(names, strings.Fields(attribute[1])...)
		}
		for _, link := range regexp.MustCompile(`/static/[^"]+`).FindAllString(c.html, -1) {
			c.get(link).sees(200, "{")
		}
		return html, names
	}
	before, oldNames := tour()
	shop.SetRedesign(true)
	after, newNames := tour()
	if len(oldNames) == 0 {
		t.Fatal("found no ids or classes")
	}
	for _, name := range oldNames {
		if slices.Contains(newNames, name) {
			t.Errorf("%q survived the redesign", name)
		}
	}
	if !strings.Contains(before, ">Log in<") || strings.Contains(after, "Log in") || !strings.Contains(after, ">Sign in<") {
		t.Error(`"Log in" did not become "Sign in"`)
	}
}

func TestVisitorsShareNothing(t *testing.T) {
	origin := serve(t, NewShop())
	for range 4 {
		t.Run("visitor", func(t *testing.T) {
			t.Parallel()
			c := arrive(t, origin)
			c.post("/register", "username=bob&email=bob@example.com&password=long-enough").sees(200, "Hello, bob")
			c.buy()
			c.sees(200, "Order number 1001", "Total $61.00")
		})
	}
}

func TestAccounts(t *testing.T) {
	c := arrive(t, serve(t, NewShop()))
	c.get("/orders").sees(200, "Welcome back")
	c.post("/login", "username=ann&password=not-this-one").sees(422, "Wrong username or password.")
	if strings.Contains(c.html, "not-this-one") {
		t.Error("the page repeats the password")
	}
	c.post("/login", "username=nobody&password=").sees(422, "Wrong username or password.")
	c.post("/register", "username=ann&email=x&password=short").sees(422, "is taken", "valid email", "at least 8")
	c.post("/login", credentials+"&next=/orders").sees(200, "You have no orders yet")
	c.post("/login", credentials+"&next=/elsewhere").sees(200, "Search", "Backpack")
	c.buy()
	c.post("/logout", "").sees(200, "See you soon")
	c.post("/orders/1001/cancel", "").sees(200, "Welcome back")
	c.post("/register", "username=bob&email=bob@example.com&password=long-enough")
	c.post("/orders/1001/cancel", "").sees(404, "Page not found")
}

func TestCartAndCheckoutForm(t *testing.T) {
	c := arrive(t, serve(t, NewShop()))
	c.post("/login", credentials)
	c.post("/checkout", details).sees(200, "Your cart is empty")
	c.post("/cart/add", "product=canoe").sees(404, "Page not found")
	for _, product := range []string{"bottle", "tent", "bottle"} {
		c.post("/cart/add", "product="+product)
	}
	c.post("/cart/remove", "product=tent").sees(200, "Tent was removed.", "Water bottle 2 $37.00", "Subtotal $37.00")
	c.post("/checkout", "name=Ann&city=+&delivery=express").sees(422, "Enter your address.", "Enter your city.", "Accept the terms")
	if !strings.Contains(c.html, `value="Ann"`) || !strings.Contains(c.html, `value="express" selected`) {
		t.Error("the form lost what was entered")
	}
	c.post("/checkout", "name="+strings.Repeat("a", maxBody)).sees(400, "too large")
	c.post("/checkout", details).sees(200, "Total $49.00")
}

func TestSearch(t *testing.T) {
	c := arrive(t, serve(t, NewShop()))
	c.get("/products?q=LANT").sees(200, "Lantern")
	if rows := strings.Count(c.html, "Add to cart"); rows != 1 {
		t.Errorf("got %d products, want 1", rows)
	}
	c.get("/products?q="+url.QueryEscape("<b>canoe")).sees(200, "No products match “&lt;b&gt;canoe”")
}

func TestOldestSessionMakesRoom(t *testing.T) {
	shop := NewShop()
	request := httptest.NewRequest(http.MethodGet, "/", nil)
	for range maxSessions + 5 {
		shop.sessions.open(httptest.NewRecorder(), request, &shop.faults)
	}
	if kept := len(shop.sessions.byID); kept != maxSessions {
		t.Errorf("kept %d sessions, want %d", kept, maxSessions)
	}
}
