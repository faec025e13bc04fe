package meaning

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// pattern is a regular expression as JavaScript writes it.
type pattern string

func literal(text string) Text {
	if text == "" {
		return Text{}
	}
	return Text{{Literal: text}}
}

func join(a, b Text) Text {
	if n := len(a) - 1; n >= 0 && len(b) > 0 && a[n].Literal != "" && b[0].Literal != "" {
		return slices.Concat(a[:n], literal(a[n].Literal+b[0].Literal), b[1:])
	}
	return append(append(Text{}, a...), b...)
}

func textOf(v value) Text {
	switch v := v.(type) {
	case Text:
		return v
	case number:
		return literal(string(v))
	case builtin:
		if part := fieldOf(v.owner, "."+v.name); part != nil {
			return part
		}
	case *Setting:
		return Text{{Setting: v}}
	}
	return Text{{Setting: &Setting{}}}
}

// fieldOf returns a field of a method's parameter, or nil if v is not a parameter.
func fieldOf(v value, field string) Text {
	if text, _ := v.(Text); len(text) == 1 && text[0].Param > 0 && text[0].Field == "" {
		return Text{{Param: text[0].Param, Field: field}}
	}
	return nil
}

// Constant returns the string, if it is all in the code.
func (t Text) Constant() (string, bool) {
	if len(t) == 1 {
		return t[0].Literal, t[0].Literal != ""
	}
	return "", len(t) == 0
}

func constantOf(v value) (string, bool) { return textOf(v).Constant() }

var slot = regexp.MustCompile(`\{(\w*)\}|%(?:(\d)\$)?[sd]`)

// format fills the slots of a format string, in the manner of any of the languages.
func format(template value, given arguments) value {
	text, constant := constantOf(template)
	if !constant {
		return &Setting{}
	}
	out, at := Text{}, 0
	for next, found := range slot.FindAllStringSubmatchIndex(text, -1) {
		name := strings.Trim(text[found[0]:found[1]], "{}%")
		if n, err := strconv.Atoi(name); err == nil {
			next = n
		} else if found[4] >= 0 {
			next = max(int(text[found[4]])-'1', 0)
		}
		v := given.named[name]
		if v == nil {
			v = given.at(next)
		}
		out, at = join(join(out, literal(text[at:found[0]])), textOf(v)), found[1]
	}
	return join(out, literal(text[at:]))
}

// stringMethod follows the few methods of a string that addresses and selectors are built with. It returns nil for any other.
func stringMethod(owner value, name string, given arguments) value {
	first, _ := constantOf(given.at(0))
	text, constant := constantOf(owner)
	_, isPattern := given.at(0).(pattern)
	switch {
	case name == "format" || name == "formatted":
		return format(owner, given)
	case name == "tostring", name == "trim", name == "strip" && first == "":
		return owner
	case constant && first == "/" && name == "lstrip":
		return literal(strings.TrimLeft(text, "/"))
	case constant && name == "startswith":
		return strings.HasPrefix(text, first)
	// Removing a slash from the end of an address is ignored, since addresses are compared without it.
	case first == "/" && (name == "rstrip" || name == "removesuffix"), name == "replaceall" && strings.Trim(first, "/+$") == "",
		name == "replace" && isPattern && strings.Trim(string(given.at(0).(pattern)), `\/+$`) == "":
		return owner
	}
	return nil
}
