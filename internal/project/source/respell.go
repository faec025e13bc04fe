package source

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/project/playwright"
)

// BuiltLink is one link that a call built at run time, with the links that could replace it. A call with a variable
// in it may build several.
type BuiltLink struct {
	Old     playwright.Call
	Choices []playwright.Call
	// Callers are the lines that called the function in which the call stands.
	Callers []playwright.Place
}

// CallEdit is the change that makes a call build Chosen in place of a broken link.
type CallEdit struct {
	Chosen playwright.Call
	// Own edits the call itself. Argument edits the constant, or the caller's string, that the call was given.
	Own, Argument Edits
	// Doubt is set if the string that Argument edits may have another use too.
	Doubt string
}

// RewriteCall finds one edit of a call that gives every link it built one of its replacements. It returns a CallEdit
// for each link.
func (t *Tree) RewriteCall(site *Site, all []BuiltLink) ([]CallEdit, error) {
	options := make([][]CallEdit, len(all))
	for i, made := range all {
		for _, choice := range made.Choices {
			if r, ok := t.respell(site, made, choice); ok {
				options[i] = append(options[i], r)
			}
		}
	}
	for _, first := range options[0] {
		agrees := func(r CallEdit) bool { return slices.Equal(r.Own[site.File], first.Own[site.File]) }
		var agreed []CallEdit
		for _, each := range options {
			if at := slices.IndexFunc(each, agrees); at >= 0 {
				agreed = append(agreed, each[at])
			}
		}
		if len(agreed) == len(all) {
			return agreed, nil
		}
	}
	return nil, errors.New("it is built at run time, and no one pattern builds the new locators")
}

// respell works out the source code for each argument of a choice. The new call must use every variable that the old
// one did.
func (t *Tree) respell(site *Site, made BuiltLink, choice playwright.Call) (CallEdit, bool) {
	c, r := site.call, CallEdit{Chosen: choice, Own: Edits{}}
	texts, kept := map[string]string{}, map[*slot]bool{}
	for _, key := range choice.Keys() {
		was := key
		if key == choice.Subject() {
			was = made.Old.Subject()
		} else if choice.Method != c.method && key == playwright.Value {
			was = "role"
		}
		arg, old := choice.Args[key], c.slots[was]
		switch {
		case old != nil && made.Old.Args[was].String() == arg.String():
			texts[key] = old.text()
		case arg.Regex != "":
			return r, false
		case old == nil || old.constant != nil || old.pattern:
			texts[key] = c.spell(choice, arg, old)
		default:
			if texts[key] = t.rebuild(old, made, made.Old.Args[was].Text(), arg.Text(), &r); texts[key] == "" {
				return r, false
			}
		}
		kept[old] = true
	}
	for _, old := range c.slots {
		if old.constant == nil && !old.pattern && !kept[old] {
			return r, false
		}
	}
	return r, c.put(site.File, choice, texts, r.Own)
}

// spell writes a value in the quotes of the argument that it replaces, or else of its call.
func (c *call) spell(choice playwright.Call, arg playwright.Arg, old *slot) string {
	text, isText := arg.Is.(string)
	switch {
	case isText && old != nil && old.literal != nil:
		return old.literal.write(valueOf(choice, text))
	case isText:
		return c.quotes.write(valueOf(choice, text))
	case c.quotes.language == python:
		return strings.NewReplacer("true", "True", "false", "False").Replace(arg.String())
	}
	return arg.String()
}

// valueOf wraps a string for literal.write. A selector is marked as CSS, so that the quotes in it may be swapped.
// Those in a name may not.
func valueOf(choice playwright.Call, text string) Locator {
	if choice.Method == playwright.Locator && !strings.Contains(text, "text=") {
		return Locator{ByCSS, text}
	}
	return Locator{Value: text}
}

// rebuild returns new source for an argument that is not a literal, so that it gives now in place of old. If the
// value is written elsewhere, it puts that edit in r. It returns "" if it can do neither.
func (t *Tree) rebuild(arg *slot, made BuiltLink, old, now string, r *CallEdit) string {
	if fills := arg.template.fills(old); fills != nil {
		pattern, ok := patternOf(valueOf(r.Chosen, now), fills)
		if !ok || positional.MatchString(now) && !positional.MatchString(old) || arg.template.format && strings.ContainsAny(pattern.Value, "{}%") {
			return ""
		}
		src := arg.File.Text.String()
		return src[arg.value.start:arg.template.at.start] + arg.template.write(pattern) + src[arg.template.at.end:arg.value.end]
	}
	// The value comes from a constant or a caller. It can change there only if the method stays the same.
	if r.Chosen.Method != made.Old.Method || r.Argument != nil {
		return ""
	}
	holders, doubt := t.holders(arg, made, old)
	if len(holders) == 0 {
		return ""
	}
	r.Argument, r.Doubt = Edits{}, doubt
	for _, holder := range holders {
		if holder.write != nil {
			r.Argument.put(holder.File, holder.value, holder.write(Locator{holder.Using, now}))
		} else {
			r.Argument.put(holder.File, holder.value, holder.literal.write(valueOf(r.Chosen, now)))
		}
	}
	return arg.text()
}

// put adds the edits that give a call a new method and arguments, and reports whether that can be done. If only
// values change, the call keeps its layout.
func (c *call) put(f *File, choice playwright.Call, texts map[string]string, edits Edits) bool {
	if choice.Method == c.method && slices.Equal(slices.Sorted(maps.Keys(texts)), slices.Sorted(maps.Keys(c.slots))) {
		for _, key := range choice.Keys() {
			edits.put(f, c.slots[key].value, texts[key])
		}
		return true
	}
	var args, options []string
	for _, key := range choice.Keys() {
		switch {
		case key == playwright.Value:
			args = append(args, texts[key])
		case f.language == python:
			args = append(args, snakeCase(key)+"="+texts[key])
		case key == texts[key]:
			options = append(options, key)
		default:
			options = append(options, key+": "+texts[key])
		}
	}
	if len(options) > 0 {
		args = append(args, "{ "+strings.Join(options, ", ")+" }")
	}
	method, at := choice.Method, c.whole
	if f.language == python {
		method = snakeCase(method)
	}
	text := method + "(" + strings.Join(args, ", ") + ")"
	if c.method == playwright.Locator && c.filter > 0 {
		text, at.end = text+".filter(", c.filter
	}
	edits.put(f, at, text)
	return !c.fixed && !c.opaque
}

// Clashes reports whether some other edits change the same text as these, in another way.
func (e Edits) Clashes(other Edits) bool {
	for file, edits := range other {
		for _, edit := range edits {
			if slices.ContainsFunc(e[file], func(own disk.Edit) bool { return own != edit && own.Start < edit.End && edit.Start < own.End }) {
				return true
			}
		}
	}
	return false
}
