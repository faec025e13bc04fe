package cli

import (
	"slices"
	"testing"
)

func TestAFileHoldsOneInstructionALine(t *testing.T) {
	got := splitInstructions("# goals\ntest the sign-in form\nmake sure a guest\n  can order\n\n1. Open /\n2. Click Help\n")
	if want := []string{"test the sign-in form", "make sure a guest\ncan order", "1. Open /\n2. Click Help"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
