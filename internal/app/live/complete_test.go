package live

import (
	"slices"
	"testing"
)

func TestCompletion(t *testing.T) {
	names := []string{"Sign in", "Sign up", "First name", "Name"}
	for _, c := range []struct {
		typed string
		from  int
		want  []string
	}{
		{"cl", 0, []string{"Click "}},
		{"Click si", 6, []string{`"Sign in"`, `"Sign up"`}},
		{`Click "Sign u`, 6, []string{`"Sign up"`}},
		{`Type "Sign" into first n`, 17, []string{`"First name"`}},
		{"Click nothing", 0, nil},
	} {
		if from, got := Complete(c.typed, names); from != c.from || !slices.Equal(got, c.want) {
			t.Errorf("%q: got %q from %d, want %q from %d", c.typed, got, from, c.want, c.from)
		}
	}
}
