// Package outline holds a page as a tree of what can be read and used, and writes
// it as text within a budget of tokens.
package outline

import (
	"iter"
	"slices"
	"strings"
)

// Page is a tab's content, across its frames and shadow roots.
type Page struct {
	URL, Title string
	// Notes tell of tabs and native dialogs.
	Notes []string
	Parts []*Part
	// Cut is true when the page had more elements than were read.
	Cut bool
}

// Part is a control, a text, or an area that holds others.
type Part struct {
	// Ref is the number by which an action refers to it.
	Ref  int    `json:"ref"`
	Role string `json:"role"`
	// Name is a control's name, or the text itself.
	Name     string   `json:"name"`
	Value    string   `json:"value"`
	Href     string   `json:"href"`
	States   []string `json:"states"`
	Options  []string `json:"options"`
	Children []*Part  `json:"children"`
}

// All yields every part, each before those that it holds.
func (p *Page) All() iter.Seq[*Part] {
	return func(yield func(*Part) bool) { walk(p.Parts, yield) }
}

func walk(parts []*Part, yield func(*Part) bool) bool {
	for _, part := range parts {
		if !yield(part) || !walk(part.Children, yield) {
			return false
		}
	}
	return true
}

// Find returns the part with a reference, or nil.
func (p *Page) Find(ref int) *Part {
	for part := range p.All() {
		if part.Ref == ref {
			return part
		}
	}
	return nil
}

// IsRow reports whether the part is an entry of a table or list.
func (p *Part) IsRow() bool { return p.Role == "row" || p.Role == "item" }

// Text is all that the part shows.
func (p *Part) Text() string {
	var texts []string
	walk([]*Part{p}, func(part *Part) bool {
		texts = append(texts, part.Name, part.Value)
		return true
	})
	return strings.Join(strings.Fields(strings.Join(texts, " ")), " ")
}

// Is reports whether the part is in a state that a check can name, such as "enabled" or "empty".
func (p *Part) Is(state string) bool {
	has := func(flag string) bool { return slices.Contains(p.States, flag) }
	switch state {
	case "visible":
		return true
	case "enabled":
		return !has("disabled")
	case "editable":
		return !has("disabled") && !has("read-only")
	case "empty":
		return p.Value == "" && !has("filled")
	case "selected":
		return has("selected") || has("checked")
	}
	return has(state)
}

// Changes returns the texts that a later page has gained and lost, in page order.
func (p *Page) Changes(later *Page) (gained, lost []string) {
	return later.textsBeyond(p), p.textsBeyond(later)
}

func (p *Page) textsBeyond(other *Page) (texts []string) {
	count := map[string]int{}
	for part := range other.All() {
		count[part.Name]++
	}
	for part := range p.All() {
		if count[part.Name]--; count[part.Name] < 0 && part.Name != "" && !slices.Contains(texts, part.Name) {
			texts = append(texts, part.Name)
		}
	}
	return texts
}

// Lineage returns the parts from the top of the page down to the one with a reference, or none.
func (p *Page) Lineage(ref int) []*Part { return lineage(p.Parts, ref) }

func lineage(parts []*Part, ref int) []*Part {
	for _, part := range parts {
		if below := lineage(part.Children, ref); part.Ref == ref || below != nil {
			return append([]*Part{part}, below...)
		}
	}
	return nil
}
