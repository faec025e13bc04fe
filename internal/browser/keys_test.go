package browser

import (
	"fmt"
	"testing"
)

func TestParseChord(t *testing.T) {
	for text, want := range map[string]string{
		"a": "a KeyA 65", "?": "? Slash 191", "+": "+ Equal 187", "é": "é  0", "\n": "Enter Enter 13",
		"escape": "Escape Escape 27", "F5": "F5 F5 116", "Shift": "Shift ShiftLeft 16",
		"Control++": "Control + Equal 187", "Control+A": "Control a KeyA 65", "Shift+2": "Shift @ Digit2 50",
		"ControlOrMeta+Shift+Tab": "Control Shift Tab Tab 9",
	} {
		chord, err := ParseChord(text, false)
		got := ""
		for _, modifier := range chord.Modifiers {
			got += modifier.Name + " "
		}
		got += fmt.Sprintf("%s %s %d", chord.Key.Name, chord.Key.Code, chord.Key.KeyCode)
		if err != nil || got != want {
			t.Errorf("%q: got %q, %v; want %q", text, got, err, want)
		}
	}
	for _, text := range []string{"", "Nope", "Control+", "a+b", "Hyper+a", "\x00"} {
		if _, err := ParseChord(text, false); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}
