package proxy

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/darn/darn/internal/project/source"
)

func (r remote) must(path string, body, value any) {
	r.t.Helper()
	if err := r.do(http.MethodPost, path, body, value); err != nil {
		r.t.Fatal(err)
	}
}

func (r remote) open(html string) {
	r.t.Helper()
	r.must("/url", map[string]string{"url": "data:text/html,<!doctype html>" + url.PathEscape(html)}, nil)
}

func (r remote) list(html, css string) (found []reference) {
	r.t.Helper()
	r.open(html)
	r.must("/elements", Locator{source.ByCSS, css}, &found)
	return found
}

func (r remote) commit() {
	r.t.Helper()
	if err := r.server.Commit(true); err != nil {
		r.t.Fatal(err)
	}
}

func items(class string, texts ...string) string {
	return "<ul><li class='" + class + "'>" + strings.Join(texts, "<li class='"+class+"'>") + "</ul>"
}

func TestListsAreHealedWithoutHidingABug(t *testing.T) {
	shelf := "<h2>Products</h2>" + items("product", "Mug", "Cap", "Pen")
	dueStyle := "<style>@media screen { li.due { color: red } }</style>"
	cases := []struct {
		name, css, before, after string
		// With a want of 0, the locator must be called stale.
		want int
	}{
		{"renamed", ".line", items("line", "Mug", "Cap"), items("entry", "Mug", "Cap"), 2},
		{"its holder is renamed", "#cart li", "<div id=cart>" + items("", "Mug", "Cap") + "</div>", "<div id=basket>" + items("", "Mug", "Cap") + "</div>", 2},
		{"a row too many stays", ".one", items("one", "Mug"), "<ul><li class='item first'>Mug<li class=item>Cap</ul>", 2},
		{"a row too few stays away", ".three", items("three", "Mug", "Cap", "Pen"), items("item", "Mug", "Cap"), 2},
		{"the shelf is not the cart", ".bought", shelf + "<h2>Cart</h2>" + items("bought", "Mug", "Cap"), strings.ReplaceAll(shelf, "product'", "card'") + "<h2>Cart</h2>", 0},
		{"its holder is empty", "#bag li", "<ul id=bag><li>Mug<li>Cap</ul><ul id=later></ul>", "<ul id=bag></ul><ul id=later><li>Mug<li>Cap</ul>", 0},
		{"a state is not set", ".bill.overdue", items("bill overdue", "Ann", "Bob"), items("bill punctual", "Ann", "Bob"), 0},
		{"another state is set", ".due", dueStyle + items("due", "Ann", "Bob"), dueStyle + items("paid", "Ann", "Bob"), 0},
		{"its style is renamed too", ".owed", "<style>.owed{color:red}</style>" + items("owed", "Ann", "Bob"), "<style>.debt{color:red}</style>" + items("debt", "Ann", "Bob"), 2},
		{"another state picks it from its list", ".starred", "<ul><li class=starred>Ann<li>Bob</ul>", "<ul><li class=muted>Ann<li>Bob</ul>", 0},
		{"an error becomes a hint", ".fielderrors", items("fielderrors", "Too short", "No digit"), items("hints", "Too short", "No digit"), 0},
		{"an error stays one", ".errorbox", items("errorbox", "Too short", "No digit"), items("form-error", "Too short", "No digit"), 2},
		{"a mark is lost", ".late", items("bill late", "Ann", "Bob"), items("bill", "Ann", "Bob"), 0},
	}
	session := connect(t, start(t, Config{StoreDir: t.TempDir()}))
	for _, c := range cases {
		session.list(c.before, c.css)
	}
	// One test sees an error, and another sees none after the same action.
	session.list("<p class=problem>No such user", ".problem")
	session.list("<p>Welcome", ".problem")
	session.commit()

	for _, c := range cases {
		if got := len(session.list(c.after, c.css)); got != c.want {
			t.Errorf("%s: %d elements, want %d. Refusals: %+v", c.name, got, c.want, session.server.Refusals())
		}
	}
	stale := func(css string) bool {
		return slices.ContainsFunc(session.server.Refusals(), func(r Refusal) bool { return r.Stale && r.Value == css })
	}
	for _, c := range cases {
		if stale(c.css) != (c.want == 0) {
			t.Errorf("%s: stale is %t", c.name, stale(c.css))
		}
	}
	if session.list("<p>Welcome", ".problem"); stale(".problem") {
		t.Error("a run of just the test that expects no error was called broken")
	}
	if session.list("<p>Welcome", ".problem"); !stale(".problem") {
		t.Error("a run of both tests never saw the error, and was not called broken")
	}
}

func TestABadgeIsNoNameButAPageNumberIs(t *testing.T) {
	session := connect(t, start(t, Config{StoreDir: t.TempDir()}))
	cart := "<div id=cart><a><span>1</span></a></div><h1>Products</h1>"
	pages := "<button id=one>1</button><button id=two>2</button>"
	for html, css := range map[string]string{cart: "#cart", pages: "#two"} {
		session.must("/element/"+session.first(html, css).id()+"/click", struct{}{}, nil)
	}
	session.commit()
	if got := session.read(strings.NewReplacer("id=cart", "id=mini-cart", ">1<", ">5<").Replace(cart), "#cart"); got != "5" {
		t.Errorf("the cart reads %q. Refusals: %+v", got, session.server.Refusals())
	}
	if got := session.read("<button>3</button>", "#two"); got != "no such element" {
		t.Errorf("page 2 became %q", got)
	}
}

func (r remote) first(html, css string) (found reference) {
	r.t.Helper()
	r.open(html)
	r.must("/element", Locator{source.ByCSS, css}, &found)
	return found
}

// An implicit wait of a day would outlast the test.
func TestImplicitWaitIsNotPaidForAHeal(t *testing.T) {
	const day = 24 * 60 * 60 * 1000
	session := connect(t, start(t, Config{StoreDir: t.TempDir()}))
	session.must("/timeouts", map[string]int{"implicit": day}, nil)
	late := `<h1>Soon</h1><script>setTimeout(() => document.body.innerHTML += '<button id=late>Go on</button>', 600)</script>`
	session.first("<button id=b1>Save</button>", "#b1")
	session.list(items("line", "Mug", "Cap"), ".line")
	session.first(late, "#late")
	session.commit()

	session.first("<button id=save>Save</button>", "#b1")
	session.list(items("entry", "Mug", "Cap"), ".line")
	session.first(late, "#late")
	var now struct{ Implicit int }
	if err := session.do(http.MethodGet, "/timeouts", nil, &now); err != nil || now.Implicit != day || len(session.server.Heals()) != 2 || len(session.server.Refusals()) > 0 {
		t.Errorf("the wait is %d (%v), with the heals %+v and refusals %+v", now.Implicit, err, session.server.Heals(), session.server.Refusals())
	}
}
