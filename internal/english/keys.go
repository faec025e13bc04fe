package english

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// keyNames maps what testers call a key, without spaces, to its KeyboardEvent.key.
var keyNames = map[string]string{
	"enter": "Enter", "return": "Enter", "escape": "Escape", "esc": "Escape", "tab": "Tab", "space": " ", "spacebar": " ",
	"backspace": "Backspace", "delete": "Delete", "del": "Delete", "insert": "Insert", "home": "Home", "end": "End",
	"pageup": "PageUp", "pgup": "PageUp", "pagedown": "PageDown", "pgdn": "PageDown", "plus": "+",
	"up": "ArrowUp", "arrowup": "ArrowUp", "uparrow": "ArrowUp", "↑": "ArrowUp",
	"down": "ArrowDown", "arrowdown": "ArrowDown", "downarrow": "ArrowDown", "↓": "ArrowDown",
	"left": "ArrowLeft", "arrowleft": "ArrowLeft", "leftarrow": "ArrowLeft",
	"right": "ArrowRight", "arrowright": "ArrowRight", "rightarrow": "ArrowRight",
}

var modifierNames = map[string]string{
	"ctrl": "Control", "control": "Control", "shift": "Shift", "alt": "Alt", "option": "Alt",
	"meta": "Meta", "cmd": "Meta", "command": "Meta", "⌘": "Meta", "win": "Meta",
}

// isLabelKey reports whether a key's name is also a common label for a button, such as "Delete" or "Home".
func isLabelKey(name string) bool {
	return oneOf(name, "delete", "del", "insert", "home", "end", "return", "up", "down", "left", "right", "space", "plus")
}

var (
	unspaced       = strings.NewReplacer(" ", "", "_", "")
	functionKey    = regexp.MustCompile(`^f(?:[1-9]|1[0-2])$`)
	modifierPrefix = regexp.MustCompile(`^(?i)(ctrl|control|shift|alt|option|meta|cmd|command|⌘|win)( *[+-] *| +)`)
)

// key reads a key, or a combination such as Ctrl+A. certain is true if the step calls it a key,
// so that it cannot be a button.
func key(ts words, certain bool) (string, bool) {
	rest, chord := ts.String(), ""
	for {
		m := modifierPrefix.FindStringSubmatch(rest)
		if m == nil || len(m[0]) == len(rest) {
			break
		}
		// "Option A" and "Command Z" may well be buttons.
		if strings.TrimSpace(m[2]) == "" && !certain && !oneOf(strings.ToLower(m[1]), "ctrl", "control", "shift", "alt", "cmd") {
			return "", false
		}
		chord += modifierNames[strings.ToLower(m[1])] + "+"
		rest = rest[len(m[0]):]
	}
	certain = certain || chord != ""
	name := strings.ToLower(unspaced.Replace(rest))
	r, size := utf8.DecodeRuneInString(rest)
	switch {
	case keyNames[name] != "":
		return chord + keyNames[name], certain || ts.unquoted() || !isLabelKey(name)
	case functionKey.MatchString(name):
		return chord + strings.ToUpper(name), true
	case modifierNames[name] != "":
		return chord + modifierNames[name], certain || oneOf(name, "ctrl", "shift", "alt") && ts.unquoted()
	case size > 0 && size == len(rest) && chord != "":
		return chord + strings.ToLower(rest), true
	case size > 0 && size == len(rest):
		return rest, certain || ts.unquoted() && unicode.IsLower(r)
	}
	return "", false
}
