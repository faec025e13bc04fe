package proxy

import (
	"slices"
	"strings"
	"testing"

	"github.com/darn/darn/internal/project/source"
)

func TestATextIsKnownByItsPlaceAndItsStyle(t *testing.T) {
	page := func(styles, message string) string {
		return "<style>" + styles + "{color:red;margin:0}</style><h1>Orders</h1><div>" + message + "</div><div class=body><h2>Open</h2><p>None</p></div>"
	}
	cases := []struct{ name, css, before, after, want string }{
		{"renamed, with another tag", ".pager", page(".pager", "<p class=pager>3 orders"), page(".foot", "<div class=foot>4 orders</div>"), "4 orders"},
		{"an error's class is renamed", ".formerror", page(".formerror", "<p class=formerror>No such user"), page(".banner", "<p class=banner>No such user"), "No such user"},
		{"an error is shown as a hint", ".oops-error", page(".oops-error,.hint", "<p class=oops-error>No such user"), page(".oops-error,.hint", "<p class=hint>No such user"), "no such element"},
		{"an error becomes a success", ".error", page(".error", "<p class=error>No such user"), page(".success", "<p class=success>No such user"), "no such element"},
		{"a success becomes a variant", ".success", page("p.note", "<p class=success>Saved"), page("p.note", "<p class=note>Saved"), "no such element"},
		{"another text has its place", ".total", page(".total,.tax", "<p class=total>Paid"), page(".total,.tax", "<div class=tax>Included</div>"), "no such element"},
	}
	session := connect(t, start(t, Config{StoreDir: t.TempDir()}))
	for _, c := range cases {
		session.read(c.before, c.css)
	}
	session.commit()
	for _, c := range cases {
		if got := session.read(c.after, c.css); got != c.want {
			t.Errorf("%s: %q, want %q. Refusals: %+v", c.name, got, c.want, session.server.Refusals())
		}
	}
}

func TestALocatorWithAMadeUpValueHasAHistoryAndKeepsItsShape(t *testing.T) {
	row := func(title, class string) string {
		return "<table><tr><th>Emma<td><input type=checkbox class=" + class + "><tr><th>" + title + "<td><input type=checkbox class=" + class + "></table>"
	}
	box := func(title, class string) Locator {
		return Locator{source.ByXPath, "//tr[th='" + title + "']//input[@class='" + class + "']"}
	}
	session := connect(t, start(t, Config{StoreDir: t.TempDir()}))
	session.open(row("Atlas 9e824342", "pick"))
	session.must("/element", box("Atlas 9e824342", "pick"), nil)
	session.commit()

	session.open(row("Atlas c631a98e", "tick"))
	session.must("/element", box("Atlas c631a98e", "pick"), nil)
	if heals := session.server.Heals(); len(heals) != 1 || !slices.Contains(heals[0].Locators, box("Atlas c631a98e", "tick")) {
		t.Errorf("the heals are %+v", heals)
	}
	if err := session.do("POST", "/element", box("Atlas 77aa01b2", "pick"), nil); err == nil || !strings.Contains(err.Error(), "no such element") {
		t.Errorf("a row that is not there gave %v", err)
	}
}
