package wire

import (
	"fmt"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/darn/darn/internal/browser"
)

// Pointer encodes mouse events as actions.
func Pointer(events []browser.Mouse) []Object {
	var actions []Object
	for i, event := range events {
		if i == 0 || event.X != events[i-1].X || event.Y != events[i-1].Y {
			actions = append(actions, Object{"type": "pointerMove", "duration": 0, "x": math.Floor(event.X), "y": math.Floor(event.Y)})
		}
		button := 0
		if event.Right {
			button = 2
		}
		switch event.Action {
		case browser.Down:
			actions = append(actions, Object{"type": "pointerDown", "button": button})
		case browser.Up:
			actions = append(actions, Object{"type": "pointerUp", "button": button})
		}
	}
	return []Object{{"type": "pointer", "id": "mouse", "parameters": Object{"pointerType": "mouse"}, "actions": actions}}
}

// keyCodes are from the table in https://w3c.github.io/webdriver/#keyboard-actions.
var keyCodes = func() map[string]rune {
	codes := map[string]rune{
		"Backspace": 0xE003, "Tab": 0xE004, "Enter": 0xE006, "Shift": 0xE008, "Control": 0xE009, "Alt": 0xE00A,
		"Pause": 0xE00B, "Escape": 0xE00C, "PageUp": 0xE00E, "PageDown": 0xE00F, "End": 0xE010, "Home": 0xE011,
		"ArrowLeft": 0xE012, "ArrowUp": 0xE013, "ArrowRight": 0xE014, "ArrowDown": 0xE015, "Insert": 0xE016,
		"Delete": 0xE017, "Meta": 0xE03D,
	}
	for n := range rune(12) {
		codes[fmt.Sprint("F", n+1)] = 0xE031 + n
	}
	return codes
}()

// Keys encodes the argument of browser.Tab.Press as actions.
func Keys(keys []string, mac bool) ([]Object, error) {
	actions := []Object{}
	for _, text := range keys {
		chord, err := browser.ParseChord(text, mac)
		if err != nil {
			return nil, err
		}
		var held []string
		for _, key := range append(chord.Modifiers, chord.Key) {
			value := key.Name
			if code, named := keyCodes[value]; named {
				value = string(code)
			} else if utf8.RuneCountInString(value) > 1 {
				return nil, fmt.Errorf("%w: WebDriver has no %s key", browser.ErrUnsupported, value)
			}
			held, actions = append(held, value), append(actions, Object{"type": "keyDown", "value": value})
		}
		for _, value := range slices.Backward(held) {
			actions = append(actions, Object{"type": "keyUp", "value": value})
		}
	}
	return []Object{{"type": "key", "id": "keyboard", "actions": actions}}, nil
}
