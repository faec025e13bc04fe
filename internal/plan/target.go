package plan

import (
	"fmt"
	"strings"
)

// Target is an element as the tester described it. Any field may be empty: "the
// checkbox in the row for bob" has a kind and a scope but no name.
type Target struct {
	// Name is the label, text or placeholder, without article, ordinal or noun.
	Name   string `json:"name,omitempty"`
	Quoted bool   `json:"quoted,omitempty"`
	// Phrase is the unquoted words as written, when the grammar read some of them as an
	// ordinal, noun or scope. An element with exactly this name wins over that reading, so
	// "First name", "Main menu" and "Open in new window" need no quotes.
	Phrase string `json:"phrase,omitempty"`
	Kind   Kind   `json:"kind,omitempty"`
	// Noun is the tester's own word for the thing, in the singular: "box",
	// "filter", "folder". It may have no Kind, and is then only a hint.
	Noun string `json:"noun,omitempty"`
	// Ordinal picks among the matches in page order, from 1; -1 is the last.
	Ordinal int `json:"ordinal,omitempty"`
	// Selector is "css=…", "xpath=…" or starts with Dialect, and stands in place of a name.
	Selector string `json:"selector,omitempty"`
	Scope    *Scope `json:"scope,omitempty"`

	// Hint holds other words that describe the element: "sign-in" in `the "github" sign-in button`, a colour, or its
	// purpose. They may break a tie, and never rule an element out.
	Hint string `json:"hint,omitempty"`
	// Side is where it is on the screen: top, bottom, left, right, middle, or a corner such as
	// "top-right". Among several matches, the one furthest that way is meant.
	Side string `json:"side,omitempty"`
	// Having and Lacking keep only the matches whose row or card has, or lacks, that text, or
	// that are in the state of that name (Enabled, Required, Checked and so on):
	// "the first screening that is not sold out". "Available" is read as Having Enabled.
	Having  string `json:"having,omitempty"`
	Lacking string `json:"lacking,omitempty"`
	// Earlier is true for "it" when the element was named in an earlier step. english.InContext replaces such a
	// target with that element. One that is left after that has nothing to refer to.
	Earlier bool `json:"earlier,omitempty"`
}

// Kind is a family of elements. With a name it only breaks ties between similar
// controls, since testers say "link" for a button that looks like one.
type Kind string

// The kinds. The name of a row, item, section or dialog is text inside it.
const (
	KindButton   Kind = "button"
	KindLink     Kind = "link"
	KindField    Kind = "field"
	KindCheckbox Kind = "checkbox" // and switches
	KindRadio    Kind = "radio"
	KindDropdown Kind = "dropdown"
	KindOption   Kind = "option" // and suggestions and menu items
	KindTab      Kind = "tab"
	KindMenu     Kind = "menu"
	KindHeading  Kind = "heading"
	KindImage    Kind = "image" // and icons
	KindMessage  Kind = "message"
	KindRow      Kind = "row"
	KindItem     Kind = "item" // and cards and entries
	KindCell     Kind = "cell"
	KindColumn   Kind = "column"
	KindList     Kind = "list"
	KindTable    Kind = "table"
	KindForm     Kind = "form"
	KindSection  Kind = "section" // and panels and groups
	KindDialog   Kind = "dialog"
	KindFrame    Kind = "frame"
	KindHeader   Kind = "header"
	KindFooter   Kind = "footer"
	KindNav      Kind = "nav"
	KindSidebar  Kind = "sidebar"
	KindMain     Kind = "main"

	// These are found by what they are for, whatever the page calls them.
	KindUsername Kind = "username"
	KindPassword Kind = "password"
	KindSearch   Kind = "search"
	KindSubmit   Kind = "submit" // the button that sends the form being filled in

	// KindValue is not an element. Name itself is the value to check, as in "{total} is more than 9".
	KindValue Kind = "value"
)

// Relation places an element with respect to another.
type Relation string

// The relations.
const (
	In    Relation = "in"
	Near  Relation = "near"  // next to, beside, for
	Below Relation = "below" // and under, after
	Above Relation = "above" // and before
	Left  Relation = "left"
	Right Relation = "right"
)

// Scope narrows a target to a part of the page.
type Scope struct {
	Relation Relation `json:"relation"`
	Target   Target   `json:"target"`
}

// String describes the target for a message.
func (t Target) String() string {
	if t.Earlier {
		return "it"
	}
	var words []string
	switch word := map[int]string{-1: "last", 1: "first", 2: "second", 3: "third"}[t.Ordinal]; {
	case word != "":
		words = append(words, word)
	case t.Ordinal != 0:
		words = append(words, fmt.Sprintf("no. %d", t.Ordinal))
	}
	if t.Selector != "" {
		words = append(words, t.Selector)
	}
	if t.Name != "" {
		words = append(words, `"`+t.Name+`"`)
	}
	if t.Noun != "" {
		words = append(words, t.Noun)
	} else if t.Kind != "" {
		words = append(words, string(t.Kind))
	}
	if t.Name == "" && t.Selector == "" {
		words = append([]string{"the"}, words...)
	}
	if t.Having != "" {
		words = append(words, "that is", t.Having)
	}
	if t.Lacking != "" {
		words = append(words, "that is not", t.Lacking)
	}
	if t.Side != "" {
		words = append(words, "at the", t.Side)
	}
	if t.Scope != nil {
		words = append(words, string(t.Scope.Relation), t.Scope.Target.String())
	}
	return strings.Join(words, " ")
}

// Map returns a copy in which change has rewritten every template.
func (t Target) Map(change func(string) string) Target {
	t.Name, t.Phrase, t.Selector = change(t.Name), change(t.Phrase), change(t.Selector)
	t.Hint, t.Having, t.Lacking = change(t.Hint), change(t.Having), change(t.Lacking)
	if t.Scope != nil {
		t.Scope = &Scope{Relation: t.Scope.Relation, Target: t.Scope.Target.Map(change)}
	}
	return t
}
