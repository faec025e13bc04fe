package compare

import "testing"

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
