package compare

import (
	"testing"

	"github.com/darn/darn/internal/plan"
)

func TestTextIsFoundAtWordBoundaries(t *testing.T) {
	for _, c := range []struct {
		whole, part string
		want        bool
	}{
		{"1 item left", "1 item", true}, {"11 items", "1 item", false}, {"2.1 item", "1 item", false},
		{"Total $30.", "$30", true}, {"$30.50", "$30", false}, {"$30,000", "$30", false}, {"-$30", "$30", false},
		{"order A-17", "17", true}, {"Unsaved, saved", "saved", true}, {"écrit", "crit", false},
		{"東京に行く", "東京", true},
	} {
		if got := ContainsWords(c.whole, c.part); got != c.want {
			t.Errorf("%q in %q: got %v", c.part, c.whole, got)
		}
	}
}

func TestPresenceRespectsCaseAndAbsenceIgnoresIt(t *testing.T) {
	if TextHolds(plan.Check{Op: plan.Contains}, "Products", "No products") {
		t.Error("presence ignored case")
	}
	if TextHolds(plan.Check{Op: plan.Contains, Not: true}, "error", "ERROR 7") {
		t.Error("absence respected case")
	}
}

func TestAPathIsComparedAsFarAsItIsSpelt(t *testing.T) {
	const address = "http://app.test/cart/?step=2#pay"
	for want, holds := range map[string]bool{
		"/cart": true, "/cart?step=2": true, "/cart#pay": true, "http://app.test/cart": true,
		"/": false, "/car": false, "/cart?step=3": false, "http://other.test/cart": false,
	} {
		if URLHolds(plan.Equals, address, want) != holds {
			t.Errorf("%s: want %v", want, holds)
		}
	}
}
