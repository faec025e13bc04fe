package match

import (
	"slices"
	"testing"
)

func TestOnlyCandidatesWithNoObjectionStand(t *testing.T) {
	for _, c := range []struct {
		name, before, after string
		want                []string
	}{
		{"new words", "button,Archive; button,Help", "button,Put away; button,Help", []string{"Put away"}},
		{"a recorded neighbour", "button,Archive; button,Snooze", "button,Snooze", nil},
		{"another meaning", "button,Save", "button,Cancel", nil},
		{"another thing", "button,Edit user", "button,Edit group", nil},
		{"another number", "link,Order 1001", "link,Order 1002", nil},
		{"another row", "button,Archive,row=Ann; button,Archive,row=Bob", "button,Put away,row=Bob", nil},
		{"another kind", "button,Archive", "field,Put away", nil},
		{"a tie", "button,Archive", "button,Archive; button,Archive", nil},
		{"new twins", "button,Archive", "button,Put away; button,Put away", nil},
		{"a grave action", "button,Snooze", "button,Pay", nil},
		{"no name to judge", "button,Archive", "button,class=round", nil},
		{"already healed", "button,Log in", "button,Sign in", nil},
		{"an empty page", "button,Archive", "", nil},
	} {
		page := sketch(c.after)
		var got []string
		for _, i := range Standing(Question{Target: recordAt(sketch(c.before), 0), Candidates: page}) {
			got = append(got, page[i].Name)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: %q stand, want %q", c.name, got, c.want)
		}
	}
}
