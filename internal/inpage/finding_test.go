package inpage_test

import (
	"testing"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
)

func TestAPartOfANameMustKeepItsMeaning(t *testing.T) {
	e := startEngine(t)
	for _, c := range []struct {
		page, name string
		found      bool
	}{
		{`<button>Save changes</button>`, "Save", true},
		{`<button>Proceed to checkout</button>`, "Checkout", true},
		{`<button>Yes, delete it</button>`, "Delete", true},
		{`<a href="/p">Trail Labs Backpack</a>`, "Backpack", true},
		{`<label><input type="checkbox"> I agree to the Terms</label>`, "Terms", true},
		{`<label><input type="radio"> Express delivery (£5)</label>`, "Express", true},

		{`<button id="approve"><span>Do not approve</span></button>`, "approve", false},
		{`<button>Request to publish</button>`, "Publish", false},
		{`<button>Delete all</button>`, "Delete", false},
		{`<button>Save and exit</button>`, "Save", false},
		{`<button>Log in with Google</button>`, "Log in", false},
		{`<a href="/r">Remove from cart</a>`, "Cart", false},
		{`<a href="/s">Super Admin</a>`, "Admin", false},
		{`<label><input type="checkbox"> Don't send me offers</label>`, "send me offers", false},
		{`<label><input type="radio"> West Virginia</label>`, "Virginia", false},
		{`<label><input type="radio"> Guinea-Bissau</label>`, "Guinea", false},
	} {
		e.show(t, "/", c.page)
		var found inpage.Found
		e.call(t, "find", inpage.Query{Target: plan.Target{Name: c.name}, Use: inpage.ForClick}, &found)
		if got := len(found.Matches) > 0; got != c.found {
			t.Errorf("%q in %s: found %v, want %v", c.name, c.page, got, c.found)
		}
	}
}

func TestAnElementIsConfirmedByItsRecord(t *testing.T) {
	e := startEngine(t)
	rows := func(a, b string) string {
		return `<table><tr><td>` + a + `<td><button class="it">Open</button><tr><td>` + b + `<td><button>Open</button></table>`
	}
	for _, c := range []struct {
		was, is string
		same    bool
	}{
		{`<button class="it" id="a1">Save</button>`, `<p>Hello</p><a href="#" class="it y" id="b7">SAVE</a>`, true},
		{`<a href="/c" class="it">Cart (2)</a>`, `<a href="/c" class="it">Cart (3)</a>`, true},
		{`<a href="/i" class="it">Issues 0</a>`, `<a href="/i" class="it">Issues 1</a>`, true},
		{`<label>Email <input class="it"></label>`, `<label>Email: <textarea class="it"></textarea></label>`, true},
		{rows("Ann 2 minutes ago", "Bob now"), rows("Ann 1 hour ago", "Bob now"), true},
		{`<ul><li><a href="/mug" class="it">Blue mug</a> <i>$5 in stock</i></ul>`, `<ul><li><a href="/mug" class="it">Blue mug</a> <i>$6 sold out</i></ul>`, true},
		{`<h1>Hello Ann</h1><button class="it">Save</button>`, `<h1>Hello Bob</h1><button class="it">Save</button>`, true},

		{`<button class="it">Log in</button>`, `<button class="it">Sign in</button>`, false},
		{`<button class="it">Copy (1)</button><button>Copy (2)</button>`, `<button class="it">Copy (2)</button>`, false},
		{`<label><input type="radio" class="it"> 2 bedrooms</label>`, `<label><input type="radio" class="it"> 3 bedrooms</label>`, false},
		{`<button class="it">Search</button>`, `<input class="it" aria-label="Search">`, false},
		{`<button class="it">Save</button>`, `<h1 class="it">Save</h1>`, false},
		{rows("Mug", "Cap"), rows("Travel Mug", "Cap"), false},
		{rows("Backup 2024-01-01", "Backup 2024-01-02"), rows("Backup 2024-01-02", "Backup 2024-01-03"), false},
		{`<header><a href="/p" class="it">Pricing</a></header><footer><a href="/p">Pricing</a></footer>`, `<footer><a href="/p" class="it">Pricing</a></footer>`, false},
		{`<h2>Billing</h2><label>Street <input class="it"></label><h2>Shipping</h2><label>Street <input></label>`, `<h2>Shipping</h2><label>Street <input class="it"></label>`, false},
		{`<dialog open><h2>Delete user</h2><button class="it">OK</button></dialog>`, `<dialog open><h2>Delete group</h2><button class="it">OK</button></dialog>`, false},
		{`<button class="it"><i class="fa fa-pencil"></i></button>`, `<button class="it"><i class="fa fa-trash"></i></button>`, false},
	} {
		query := inpage.Query{Use: inpage.ForClick, Locator: &plan.Locator{By: "css", Value: ".it"}}
		var before, after inpage.Located
		var recording inpage.Recording
		e.show(t, "/", c.was)
		e.call(t, "locate", query, &before)
		e.call(t, "record", inpage.Query{Use: inpage.ForClick, Ref: before.Matches[0].Ref, Naming: inpage.OwnText}, &recording)
		query.Is = &plan.Fingerprint{Traits: recording.Traits, LookAlikes: recording.Others}
		e.show(t, "/", c.is)
		e.call(t, "locate", query, &after)
		if same := len(after.Matches) == 1; same != c.same {
			t.Errorf("recorded in %s\n\tfound in %s\n\tthe same: %v, want %v", c.was, c.is, same, c.same)
		}
	}
}

func TestANumberInANameIsIdentityWhenTheStepSpellsItOut(t *testing.T) {
	e := startEngine(t)
	e.show(t, "/", `<a href="#">Order 1002</a>`)
	for name, same := range map[string]bool{"Order 1001": false, "order": true} {
		var located inpage.Located
		e.call(t, "locate", inpage.Query{
			Target: plan.Target{Name: name}, Use: inpage.ForClick, Locator: &plan.Locator{By: "css", Value: "a"},
			Is: &plan.Fingerprint{Traits: plan.Traits{Tag: "a", Role: "link", Name: "Order 1001", Href: "#"}},
		}, &located)
		if got := len(located.Matches) == 1; got != same {
			t.Errorf("a step that says %q: the same: %v, want %v", name, got, same)
		}
	}
}

func TestAFieldMayFormatWhatWasTypedButNotChangeIt(t *testing.T) {
	e := startEngine(t)
	for _, c := range []struct {
		typed, held string
		kept        bool
	}{
		{"5551234567", "(555) 123-4567", true}, {"5551234567", "+1 555 123 4567", true}, {"1250.5", "1,250.50", true}, {"12", "$12.00", true}, {"ab12", "AB-12", true},
		{"12.50", "1250", false}, {"1250", "12.50", false}, {"-3", "3", false}, {"ann@shop.test", "annshop.test", false}, {"Annabelle", "Anna", false},
	} {
		e.show(t, "/", `<input aria-label="Field" value="`+c.held+`">`)
		subject := &inpage.Sought{Target: &plan.Target{Name: "Field"}, Use: inpage.ForType}
		answer := e.ask(t, inpage.Question{Ask: "effect", Effect: "typed", Expected: c.typed, Subject: subject}, nil)
		if kept := answer.Outcome == "pass"; kept != c.kept {
			t.Errorf("typed %q, holds %q: kept %v, want %v", c.typed, c.held, kept, c.kept)
		}
	}
}
