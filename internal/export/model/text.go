package model

import "strings"

// Text is a string that is put together when the test runs.
type Text []Part

// Part is one piece of a Text. Exactly one field is set.
type Part struct {
	Literal string `json:"literal,omitempty"`
	// Variable is a variable of the test or, inside a method, a parameter.
	Variable string `json:"variable,omitempty"`
	// Secret is an environment variable.
	Secret string `json:"secret,omitempty"`
}

// Literal returns the Text that is exactly this string.
func Literal(text string) Text {
	if text == "" {
		return nil
	}
	return Text{{Literal: text}}
}

// Constant returns the string, if it is known before the test runs.
func (t Text) Constant() (string, bool) {
	var out strings.Builder
	for _, part := range t {
		if part.Literal == "" {
			return "", false
		}
		out.WriteString(part.Literal)
	}
	return out.String(), true
}

// Is reports whether the text is the given constant.
func (t Text) Is(text string) bool {
	constant, ok := t.Constant()
	return ok && constant == text
}
