package match

import (
	"fmt"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// sketch builds a page from elements such as `button,Save,id=ok,row=Ann`,
// separated by semicolons. They stand side by side, so that deleting one moves
// the next into its path and position.
func sketch(page string) []plan.Traits {
	kinds := map[string]plan.Traits{
		"button": {Tag: "button", Role: "button"}, "link": {Tag: "a", Role: "link"}, "tab": {Tag: "button", Role: "tab"},
		"field": {Tag: "input", Role: "textbox", Type: "text"}, "password": {Tag: "input", Type: "password"},
		"area": {Tag: "textarea", Role: "textbox"}, "select": {Tag: "select", Role: "combobox"},
		"checkbox": {Tag: "input", Role: "checkbox", Type: "checkbox"}, "radio": {Tag: "input", Role: "radio", Type: "radio"},
		"switch": {Tag: "button", Role: "switch"}, "output": {Tag: "output", Role: "status"},
		"heading": {Tag: "h1", Role: "heading"}, "span": {Tag: "span"},
	}
	var elements []plan.Traits
	for element := range strings.SplitSeq(page, ";") {
		parts := strings.Split(strings.TrimSpace(element), ",")
		if parts[0] == "" {
			continue
		}
		t, known := kinds[parts[0]]
		if !known {
			panic("unknown kind " + parts[0])
		}
		t.Path = fmt.Sprintf("/html[1]/body[1]/%s[%d]", t.Tag, len(elements)+1)
		t.Box = [4]int{10 + 100*len(elements), 50, 90, 24}
		for _, part := range parts[1:] {
			switch key, value, isTrait := strings.Cut(part, "="); {
			case part == "far":
				t.Path, t.Box = "/html[1]/body[1]/div[3]/section[2]/p[1]/"+t.Tag+"[1]", [4]int{900, t.Box[0] + 1200, 160, 48}
			case !isTrait:
				t.Name = part
			case key == "class":
				t.Classes = strings.Fields(value)
			default:
				*map[string]*string{
					"id": &t.ID, "name": &t.Field, "test": &t.TestID, "value": &t.Value, "href": &t.Href, "icon": &t.Icon, "near": &t.Near,
					"row": &t.Row, "section": &t.Section, "in": &t.Landmark, "dialog": &t.Dialog, "form": &t.Form, "asks": &t.Asks,
				}[key] = value
			}
		}
		elements = append(elements, t)
	}
	return elements
}

// recordAt makes the fingerprint of a page's element.
func recordAt(page []plan.Traits, at int) plan.Fingerprint {
	return plan.Fingerprint{Traits: page[at], LookAlikes: LookAlikes(page[at], slices.Delete(slices.Clone(page), at, at+1))}
}
