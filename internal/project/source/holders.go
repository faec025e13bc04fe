package source

import (
	"slices"
	"strings"

	"github.com/darn/darn/internal/project/playwright"
)

// holders finds where a call's argument is written out as a string: in a constant, or on the lines that called its
// function. doubt is set if that string may have another use too, such as being an expected text. A selector is
// assumed to have none.
func (t *Tree) holders(arg *slot, made BuiltLink, value string) (found []*Site, doubt string) {
	isSelector := made.Old.Method == playwright.Locator
	// Look for a constant in the argument itself, and then on the calling lines.
	if found = t.constants(arg.File, arg.text(), value); len(found) == 0 {
		for _, caller := range made.Callers {
			passed := t.passed(caller, value)
			if len(passed) != 1 {
				return nil, ""
			}
			found = append(found, passed...)
		}
		if !arg.sole && !isSelector {
			doubt = arg.text() + " is used for more than this locator"
		}
	} else if len(found) > 1 {
		return nil, ""
	}
	for _, holder := range found {
		if name := holder.Name + holder.Variable; name != "" && !isSelector && !t.onlyLocates(name, arg) {
			doubt = name + " is used for more than this locator"
		}
		if holder.OptOut {
			return nil, ""
		}
	}
	return found, doubt
}

// constants returns the string constants that have a value and are mentioned in some code. If the code's own file
// has any, it returns only those.
func (t *Tree) constants(from *File, code, value string) (found []*Site) {
	words := strings.FieldsFunc(code, func(r rune) bool { return r < 0x80 && !wordByte(byte(r)) && r != '-' })
	for _, f := range t.Files {
		for _, site := range f.Sites {
			plain := site.literal != nil && site.Using == "" && f.language == from.language || f.language == data && site.write != nil
			if plain && site.Value == value && slices.Contains(words, site.Name+site.Variable) {
				found = append(found, site)
			}
		}
	}
	if own := slices.DeleteFunc(slices.Clone(found), func(site *Site) bool { return site.File != from }); len(own) > 0 {
		return own
	}
	return found
}

// passed returns the sites at which a line passes a value to a function, as a string literal or through a constant.
func (t *Tree) passed(at playwright.Place, value string) (found []*Site) {
	f := t.File(at.File)
	if f == nil {
		return nil
	}
	s := &scanner{file: f}
	s.tokens, _ = lex(f.Text.String(), f.language)
	var code []string
	for i, each := range s.tokens {
		inCall := s.callee(each.open) != "" && s.at(each.open).line == at.Line
		if each.line != at.Line && !inCall {
			continue
		}
		code = append(code, each.word)
		if each.kind != text {
			continue
		}
		code = append(code, each.literal.parts[0])
		whole := (s.is(i-1, "(") || s.is(i-1, ",") || s.is(i-1, "=")) && (s.is(i+1, ")") || s.is(i+1, ","))
		if inCall && whole && !comparer.MatchString(s.callee(each.open)) && !each.literal.unparsed && slices.Equal(each.literal.parts, []string{value}) {
			found = append(found, &Site{File: f, Line: each.line, value: each.span, literal: each.literal})
		}
	}
	if len(found) == 0 {
		return t.constants(f, strings.Join(code, " "), value)
	}
	return found
}

// onlyLocates reports whether a constant is mentioned nowhere but in its declaration, its imports, and one call.
func (t *Tree) onlyLocates(name string, arg *slot) bool {
	mentions := 0
	for _, f := range t.Files {
		if f.language == arg.File.language {
			mentions += f.mentions[name] - f.imported(name)
		}
	}
	return mentions <= 2
}
