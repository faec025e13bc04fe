package match

import (
	"cmp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// family groups the controls that are used in the same way.
type family uint8

const (
	plainFamily   family = iota // no role: text, or a control that only a script makes one
	contentFamily               // headings, cells, messages and the like
	pressFamily
	typeFamily
	pickFamily
	tickFamily
	radioFamily
)

var (
	roleFamilies = families(map[family]string{
		plainFamily: "generic none presentation img image listitem",
		pressFamily: "button link menuitem tab option treeitem",
		typeFamily:  "textbox searchbox spinbutton slider",
		pickFamily:  "combobox listbox radiogroup",
		tickFamily:  "checkbox switch menuitemcheckbox",
		radioFamily: "radio menuitemradio",
	})
	tagFamilies = families(map[family]string{
		contentFamily: "h1 h2 h3 h4 h5 h6 p td th output",
		pressFamily:   "a button summary option",
		typeFamily:    "textarea",
		pickFamily:    "select",
	})
	inputFamilies = families(map[family]string{
		pressFamily: "submit button reset image",
		tickFamily:  "checkbox",
		radioFamily: "radio",
	})
)

func families(members map[family]string) map[string]family {
	index := map[string]family{}
	for f, words := range members {
		for word := range setOf(words) {
			index[word] = f
		}
	}
	return index
}

func familyOf(t *plan.Traits) family {
	byRole, known := roleFamilies[t.Role]
	switch {
	case t.Tag == "input":
		if f, ok := inputFamilies[t.Type]; ok {
			return f
		}
		if known && byRole != pickFamily && byRole != plainFamily {
			return byRole
		}
		return typeFamily
	case t.Tag == "fieldset" && t.Role == "group":
		return pickFamily
	case known && byRole != plainFamily:
		return byRole
	case t.Role != "" && !known:
		return contentFamily
	}
	return tagFamilies[t.Tag]
}

// takesValue reports whether the family's controls hold what a form sends.
func (f family) takesValue() bool { return f >= typeFamily }

// becomes reports whether a redesign may turn a control of this family into one of the other, as a <select> may
// become radio buttons.
func (f family) becomes(other family) bool {
	switch low, high := min(f, other), max(f, other); {
	case low == high:
		return true
	case high == pickFamily:
		return low != contentFamily
	case low == plainFamily:
		return high == contentFamily || high == pressFamily
	}
	return f == contentFamily && other == pressFamily
}

// profile is an element's traits, prepared for comparison.
type profile struct {
	*plan.Traits
	family      family
	name        phrase
	page, query string
}

// profileOf prepares traits for comparison. With hideName set the name is left out, because it is the text that a
// check is about to read, and an expected value must not choose the element.
func profileOf(t *plan.Traits, hideName bool) profile {
	p := profile{Traits: t, family: familyOf(t)}
	p.page, p.query = destination(t.Href)
	if !hideName {
		p.name = readPhrase(cmp.Or(t.Name, t.Alt, t.Title))
	}
	return p
}

func (p *profile) named() bool { return p.name.plain != "" }

// stable returns an identifier, or "" if it has a digit. Such a one is probably generated, or gives a position.
func stable(identifier string) string {
	if hasDigit(identifier) {
		return ""
	}
	return identifier
}

// sameField reports whether a form sends both elements under the same name.
func (p *profile) sameField(o *profile) bool {
	sharesField := p.family != typeFamily && p.family != pickFamily
	return agree(stable(p.Field), o.Field) && (!sharesField || p.Value == o.Value)
}

func (p *profile) sameDestination(o *profile) bool {
	return agree(p.page, o.page) && p.query == o.query
}

// sharesMark reports whether both elements have the same id, test id, name attribute or link target.
func (p *profile) sharesMark(o *profile) bool {
	return agree(stable(p.ID), o.ID) || agree(stable(p.TestID), o.TestID) || p.sameField(o) || p.sameDestination(o)
}

// sameSlot reports whether o is the same kind of control as p, at the same place in the DOM or on the screen.
func (p *profile) sameSlot(o *profile) bool {
	placed := agree(p.Path, o.Path) || agree(p.IDPath, o.IDPath) || distance(p.Box, o.Box) < 40
	return placed && p.family == o.family
}

// nests reports whether one element is inside the other and at most one is a control, like a button and the <span>
// that holds its text. The two then count as one.
func (p *profile) nests(o *profile) bool {
	outer, inner := p.Path, o.Path
	if len(outer) > len(inner) {
		outer, inner = inner, outer
	}
	return outer != "" && len(outer) < len(inner) && inner[len(outer)] == '/' && strings.HasPrefix(inner, outer) &&
		(p.family <= contentFamily || o.family <= contentFamily)
}

// stateClasses give a state or a position in a list. They move from element to element, so they identify none.
var stateClasses = setOf("active selected current first last odd even open hover focus focused disabled checked show visible")

func (p *profile) classes() bag {
	if slices.ContainsFunc(p.Classes, func(class string) bool { return stateClasses[class] }) {
		return bagOf(slices.DeleteFunc(slices.Clone(p.Classes), func(class string) bool { return stateClasses[class] })...)
	}
	return bagOf(p.Classes...)
}

// iconNoise is what icon sets put around the word that tells icons apart.
var iconNoise = setOf("icon icons fa fas far fab bi mdi svg png gif glyphicon octicon material lucide feather solid regular outline outlined fill alt o sm lg fw")

// icon reads the element's icon as a name: "fa fa-trash" says delete.
func (p *profile) icon() phrase {
	words := splitWords(strings.ToLower(p.Icon))
	return readPhrase(strings.Join(slices.DeleteFunc(words, func(word string) bool { return iconNoise[word] }), " "))
}

// label is the element's name or, if it has none, the words of its icon.
func (p *profile) label() phrase {
	if p.named() {
		return p.name
	}
	return p.icon()
}
