package match

import (
	"testing"

	"github.com/darn/darn/internal/plan"
)

func TestSteady(t *testing.T) {
	for _, c := range []struct {
		text, spoken string
		counts       bool
		want         string
	}{
		{"View order A-10432", "view order", false, "view order #"},
		{"View order A-10432", "order a-10432", false, "view order a-10432"},
		{"Ticket #7", "", false, "ticket #"},
		{"Report of 3 March 2025", "", false, "report of #"},
		{"Page 2", "", false, "page 2"},
		{"Redeem 5000 points", "", false, "redeem 5000 points"},
		{"Phone 1000GB", "", false, "phone 1000gb"},
		{"2025-03-03", "", false, "2025-03-03"},
		{"Archive 12 messages?", "", true, "archive # messages?"},
		{"Pay $30, 40 € or 5%?", "", true, "pay $30, 40 € or 5%?"},
		{"Extend by 30 days?", "", true, "extend by 30 days?"},
	} {
		if got := steady(c.text, c.spoken, c.counts); got != c.want {
			t.Errorf("steady(%q, %q, %v) = %q, want %q", c.text, c.spoken, c.counts, got, c.want)
		}
	}
}

func TestSpoken(t *testing.T) {
	if got := Spoken(plan.Traits{Dialog: "Order #1001", Asks: "Refund 3 items of order 1001?"}, "Refund Order 1001"); got != "1001" {
		t.Errorf("want the number that a step named, got %q", got)
	}
}
