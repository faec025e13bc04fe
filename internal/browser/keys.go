package browser

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Key is a key of a US keyboard, as KeyboardEvent describes it. A character that
// such a keyboard lacks has only a Name and a Text.
type Key struct {
	Name, Code string
	KeyCode    int
	// Text is what the key types, if anything.
	Text string
	// Shifted is true for a character that takes Shift to type.
	Shifted bool
}

// Chord is a key and the modifiers that are held while it is pressed.
type Chord struct {
	Modifiers []Key
	Key       Key
}

// usKeys holds characters as they are and names in lower case. shiftOf gives the
// character that Shift makes of another.
var usKeys, shiftOf = usLayout()

// ParseChord reads a key in the form that Tab.Press takes. ControlOrMeta is Meta
// if mac is true, and Control if not.
func ParseChord(text string, mac bool) (Chord, error) {
	var chord Chord
	shift, shortcut := false, false
	rest := text
	for {
		name, after, found := strings.Cut(rest, "+")
		if !found || name == "" || after == "" {
			break
		}
		modifier, _ := lookUpKey(name, mac)
		switch modifier.Name {
		case "Shift":
			shift = true
		case "Control", "Alt", "Meta":
			shortcut = true
		default:
			return Chord{}, fmt.Errorf("unknown modifier %q in %q: use Control, Shift, Alt, Meta or ControlOrMeta", name, text)
		}
		chord.Modifiers, rest = append(chord.Modifiers, modifier), after
	}
	if shortcut && len(rest) == 1 {
		rest = strings.ToLower(rest) // People write Control+A and mean no Shift.
	}
	if upper, ok := shiftOf[rest]; ok && shift {
		rest = upper
	}
	var ok bool
	if chord.Key, ok = lookUpKey(rest, mac); !ok {
		return Chord{}, fmt.Errorf("unknown key %q: use one character, or a name such as Enter, Escape, Tab or ArrowDown", text)
	}
	return chord, nil
}

func lookUpKey(name string, mac bool) (Key, bool) {
	if r, size := utf8.DecodeRuneInString(name); size > 0 && size == len(name) {
		if key, ok := usKeys[name]; ok {
			return key, true
		}
		return Key{Name: name, Text: name}, !unicode.IsControl(r)
	}
	name = strings.ToLower(name)
	if name == "controlormeta" {
		if name = "control"; mac {
			name = "meta"
		}
	}
	key, ok := usKeys[name]
	return key, ok
}

func usLayout() (keys map[string]Key, shifted map[string]string) {
	keys, shifted = map[string]Key{}, map[string]string{}
	character := func(pair, code string, keyCode int) {
		lower, upper := pair[:1], pair[1:]
		keys[lower] = Key{Name: lower, Code: code, KeyCode: keyCode, Text: lower}
		keys[upper] = Key{Name: upper, Code: code, KeyCode: keyCode, Text: upper, Shifted: true}
		shifted[lower] = upper
	}
	for r := 'A'; r <= 'Z'; r++ {
		character(string([]rune{unicode.ToLower(r), r}), "Key"+string(r), int(r))
	}
	for digit, symbol := range ")!@#$%^&*(" {
		character(fmt.Sprintf("%d%c", digit, symbol), fmt.Sprint("Digit", digit), '0'+digit)
	}
	character(";:", "Semicolon", 186)
	character("=+", "Equal", 187)
	character(",<", "Comma", 188)
	character("-_", "Minus", 189)
	character(".>", "Period", 190)
	character("/?", "Slash", 191)
	character("`~", "Backquote", 192)
	character("[{", "BracketLeft", 219)
	character(`\|`, "Backslash", 220)
	character("]}", "BracketRight", 221)
	character(`'"`, "Quote", 222)

	named := map[string]int{
		"Backspace": 8, "Tab": 9, "Pause": 19, "CapsLock": 20, "Escape": 27, "PageUp": 33, "PageDown": 34,
		"End": 35, "Home": 36, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40,
		"PrintScreen": 44, "Insert": 45, "Delete": 46, "ContextMenu": 93, "NumLock": 144, "ScrollLock": 145,
	}
	for n := 1; n <= 24; n++ {
		named[fmt.Sprint("F", n)] = 111 + n
	}
	for name, keyCode := range named {
		keys[strings.ToLower(name)] = Key{Name: name, Code: name, KeyCode: keyCode}
	}
	for name, keyCode := range map[string]int{"Shift": 16, "Control": 17, "Alt": 18, "Meta": 91} {
		keys[strings.ToLower(name)] = Key{Name: name, Code: name + "Left", KeyCode: keyCode}
	}
	keys["enter"] = Key{Name: "Enter", Code: "Enter", KeyCode: 13, Text: "\r"}
	keys["space"] = Key{Name: " ", Code: "Space", KeyCode: 32, Text: " "}
	for character, name := range map[string]string{"\n": "enter", "\r": "enter", "\t": "tab", " ": "space"} {
		keys[character] = keys[name]
	}
	return keys, shifted
}
