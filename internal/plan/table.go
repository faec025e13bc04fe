package plan

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/darn/darn/internal/secret"
)

// table builds a plan's next table of elements from the one before.
type table struct {
	known passwords
	// before and after are the old entries by reference, without and with repairs.
	before, after map[string]*Element
	// byIdentity finds the reference of an old or added entry.
	byIdentity map[string]string
	used       map[string]*Element
}

func newTable(old, repairs map[string]*Element, known passwords) *table {
	t := &table{
		known: known, before: map[string]*Element{}, after: map[string]*Element{},
		byIdentity: map[string]string{}, used: map[string]*Element{},
	}
	for _, ref := range slices.Backward(slices.Sorted(maps.Keys(old))) {
		entry := t.masked(old[ref])
		if known.hideInName(entry.Name) != entry.Name {
			continue // its name holds a password that was not known to be one then, so it gets a new entry
		}
		t.before[ref], t.after[ref] = entry, entry
		if repair := repairs[ref]; repair != nil && len(repair.Locators) > 0 {
			t.after[ref] = t.masked(repair)
			t.after[ref].Page, t.after[ref].Name = entry.Page, entry.Name
		}
		t.byIdentity[identity(t.after[ref])] = ref
	}
	return t
}

func (t *table) masked(element *Element) *Element {
	return mapElement(element, func(text string) string { return t.known.hide(text, shownPasswordMark) })
}

// identity returns a key that is equal for two elements that can share one table entry.
func identity(e *Element) string {
	traits := e.Fingerprint
	var first Locator
	if len(e.Locators) > 0 {
		first = e.Locators[0]
	}
	return fmt.Sprintf("%q %#v %q %t", []string{e.Page, first.By, first.Value, first.Text, traits.Name, traits.Role, traits.Row},
		append([]Hop{}, e.Via...), first.Args, traits.Reads)
}

// reuse returns the reference of an old entry for the same element, or "" if there is none.
func (t *table) reuse(element *Element) string {
	id, ref := identity(element), element.Ref()
	if t.before[ref] == nil || identity(t.before[ref]) != id && identity(t.after[ref]) != id {
		ref = t.byIdentity[id]
	}
	if ref != "" {
		t.used[ref] = t.after[ref]
	}
	return ref
}

// add enters a new element under a name that is free.
func (t *table) add(element *Element) string {
	id := identity(element)
	if ref := t.byIdentity[id]; ref != "" {
		return ref
	}
	name := t.known.hideInName(cmp.Or(element.Name, "element"))
	element.Page, element.Name = cmp.Or(element.Page, "page"), name
	for n := 2; t.used[element.Ref()] != nil; n++ {
		element.Name = fmt.Sprintf("%s_%d", name, n)
	}
	t.used[element.Ref()], t.byIdentity[id] = element, element.Ref()
	return element.Ref()
}

// hideInName hides the passwords in a name that was made from an element's text.
func (p passwords) hideInName(name string) string {
	for _, password := range p {
		words := strings.FieldsFunc(strings.ToLower(password), func(r rune) bool { return !inWord(r) })
		if snake := strings.Join(words, "_"); secret.Distinctive(snake) {
			name = strings.ReplaceAll(name, snake, "password")
		}
	}
	return name
}
