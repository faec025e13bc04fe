package plan

import (
	"regexp"
	"strconv"
	"strings"
)

// Element is an entry in a plan's table: locators to find an element, and a fingerprint to recognise it.
type Element struct {
	// Page and Name are snake_case and together identify the entry in its spec.
	Page string `json:"-"`
	Name string `json:"-"`
	// Via leads from the top document to the frame or shadow root that the
	// locators are evaluated in, outermost first.
	Via []Hop `json:"via,omitempty"`
	// Locators are best first. Each matched this element alone among the visible
	// ones when it was recorded; hidden twins may match too.
	Locators    []Locator   `json:"locators"`
	Fingerprint Fingerprint `json:"fingerprint"`
}

// Ref is the name by which steps refer to the element.
func (e *Element) Ref() string { return e.Page + "." + e.Name }

// Hop enters a frame or a shadow root.
type Hop struct {
	// Into is "frame", "shadow" or "closed-shadow".
	Into string `json:"into"`
	// CSS finds the frame element or the host, from the hop before.
	CSS string `json:"css"`
	// Index picks among several matches of CSS, from 0.
	Index int `json:"index,omitempty"`
}

// Locator is a selector that Selenium, Playwright and darn all evaluate alike.
type Locator struct {
	// By is "css" or "xpath", or "selector" for a Playwright selector that the step itself gave.
	By    string `json:"by"`
	Value string `json:"value"`
	// Args are templates. Where there are any, $1, $2… in Value stand for them as
	// whole string literals, so that a value which changes each run is quoted safely.
	Args []string `json:"args,omitempty"`
	// Text, a template, keeps only the matches with this text content once spaces
	// are normalised. It serves in shadow roots, where XPath does not reach.
	Text string `json:"text,omitempty"`
}

var argument = regexp.MustCompile(`\$(\d+)`)

// Bind returns the locator with its templates expanded and quoted into Value.
func (l Locator) Bind(expand func(string) string) Locator {
	bound := Locator{By: l.By, Value: l.Value, Text: expand(l.Text)}
	bound.Value = argument.ReplaceAllStringFunc(l.Value, func(ref string) string {
		n, err := strconv.Atoi(ref[1:])
		if err != nil || n < 1 || n > len(l.Args) {
			return ref
		}
		if l.By == "xpath" {
			return XPathLiteral(expand(l.Args[n-1]))
		}
		return CSSLiteral(expand(l.Args[n-1]))
	})
	return bound
}

func (l Locator) String() string {
	bound := l.Bind(func(template string) string { return template })
	if bound.Text != "" {
		return bound.By + "=" + bound.Value + " with text " + strconv.Quote(bound.Text)
	}
	return bound.By + "=" + bound.Value
}

// XPathLiteral quotes text for XPath 1.0, which has no escapes.
func XPathLiteral(text string) string {
	switch {
	case !strings.Contains(text, "'"):
		return "'" + text + "'"
	case !strings.Contains(text, `"`):
		return `"` + text + `"`
	}
	return "concat('" + strings.ReplaceAll(text, "'", `', "'", '`) + "')"
}

var cssEscapes = strings.NewReplacer(`\`, `\\`, `'`, `\'`, "\n", `\a `, "\r", `\d `, "\f", `\c `)

// CSSLiteral quotes text as a CSS string.
func CSSLiteral(text string) string { return "'" + cssEscapes.Replace(text) + "'" }

// Fingerprint describes an element as it was when it was recorded, along with the elements most easily mistaken for
// it. Its strings are templates.
type Fingerprint struct {
	Traits
	// Reads is true for an element that a check reads. Its own text is then left
	// out, so that the expected value plays no part in finding it.
	Reads      bool     `json:"reads,omitempty"`
	LookAlikes []Traits `json:"look_alikes,omitempty"`
	// Part says where in its row the text stood by which the step named that row: "column Name"
	// in a table with headers, and otherwise a CSS path from the row. So the row for "Ann" is
	// not confused with one that has "Ann" in another column.
	Part string `json:"part,omitempty"`
	// Spoken are the numbers and ids in the element's dialog that earlier steps also mentioned, separated by spaces:
	// the 7 in "Delete order 7?". They must be the same on a later run. Other numbers in the dialog may change.
	Spoken string `json:"spoken,omitempty"`
	// Holders name the menus, tabs and disclosures that contained this element, or another of the same name, when it
	// was recorded. Healing never opens these to look for it.
	Holders []string `json:"holders,omitempty"`
	// Typed holds the values that the scenario had typed and that appear in the element's texts. The key is the
	// step's words for the field. On a later run, what is typed into that field replaces the recorded value.
	Typed map[string]string `json:"typed,omitempty"`
	// Markup is for exports, and plays no part in a run. It is nil in a plan from an earlier release.
	Markup *Markup `json:"markup,omitempty"`
}

// Markup is a way to find an element with plain queries, such as by role and name, which matched no other element
// when it was recorded. It is empty if there is no such way.
type Markup struct {
	// By is "role", "label", "placeholder" or "text", which look for the element's name, or "css". It is empty when
	// the element is itself the row that Within finds.
	By  string `json:"by,omitempty"`
	CSS string `json:"css,omitempty"`
	// Whole is true when the name is the entire text, not a part of it. Shared is true when the name also occurs
	// within another element's text, so that only an exact match is unique.
	Whole  bool `json:"whole,omitempty"`
	Shared bool `json:"shared,omitempty"`
	// Nth picks among the matches, from 1; -1 is the last.
	Nth int `json:"nth,omitempty"`
	// Within is the row or region to look in: "role=" and a role, or a CSS selector.
	Within string `json:"within,omitempty"`
	// Keyed is set when Within matches several rows and a text picks one. It is "part" if that text is a part of the
	// row's text, and "whole" if it is the entire text of an element in the row. The text is Traits.Row or, if Said
	// is true, the name that the step gives the row.
	Keyed string `json:"keyed,omitempty"`
	Said  bool   `json:"said,omitempty"`
	// Unexposed is true for an element that is hidden from screen readers, and so has no role to be found by.
	Unexposed bool `json:"unexposed,omitempty"`
}

// Traits are what can be observed of an element. Texts are cut to 80 characters.
type Traits struct {
	Tag  string `json:"tag"`
	Role string `json:"role,omitempty"`
	// Name is the accessible name, or else the label that a person reads beside
	// the element, its placeholder or its text.
	Name string `json:"name,omitempty"`
	// Text is the visible text, where it differs from Name.
	Text        string   `json:"text,omitempty"`
	ID          string   `json:"id,omitempty"`
	Field       string   `json:"field,omitempty"` // the name attribute
	TestID      string   `json:"test_id,omitempty"`
	Type        string   `json:"type,omitempty"`  // of an input or button
	Value       string   `json:"value,omitempty"` // the value attribute of a checkbox, radio or button
	Placeholder string   `json:"placeholder,omitempty"`
	Title       string   `json:"title,omitempty"`
	Alt         string   `json:"alt,omitempty"`
	Href        string   `json:"href,omitempty"` // path, query and fragment; another site's host is hashed
	Icon        string   `json:"icon,omitempty"` // words from the classes or file of an icon inside
	Classes     []string `json:"classes,omitempty"`
	Path        string   `json:"path,omitempty"`    // /html[1]/body[1]/…
	IDPath      string   `json:"id_path,omitempty"` // Path from the nearest id: //*[@id='nav']/a[2]
	Box         [4]int   `json:"box,omitzero"`      // x, y, width and height in the document
	Near        string   `json:"near,omitempty"`    // the text just before and after
	// Row is the text that tells the element's row, list item or card from its
	// siblings. It is empty when the element is all that the row holds.
	Row      string `json:"row,omitempty"`
	Section  string `json:"section,omitempty"`  // the heading or legend that it stands under
	Landmark string `json:"landmark,omitempty"` // header, footer, nav, sidebar, main or dialog
	Dialog   string `json:"dialog,omitempty"`   // the title of the dialog around it
	Form     string `json:"form,omitempty"`     // the id, name or action of its form
	Topic    string `json:"topic,omitempty"`    // the outermost heading over it, if that is not Section
	// Asks is the question that a button answers, such as "Delete this order?" in a dialog. It
	// is cut to 200 characters.
	Asks string `json:"asks,omitempty"`
	// Blank is true for an element that has neither a name nor an icon or picture.
	Blank bool `json:"blank,omitempty"`
}

// Map returns a copy in which change has rewritten every text taken from the page.
func (t Traits) Map(change func(string) string) Traits {
	for _, text := range []*string{
		&t.Name, &t.Text, &t.ID, &t.Field, &t.TestID, &t.Value, &t.Placeholder, &t.Title,
		&t.Alt, &t.Href, &t.Icon, &t.IDPath, &t.Near, &t.Row, &t.Section, &t.Dialog, &t.Form, &t.Topic, &t.Asks,
	} {
		*text = change(*text)
	}
	classes := t.Classes
	t.Classes = nil
	for _, class := range classes {
		t.Classes = append(t.Classes, change(class))
	}
	return t
}

// Map returns a copy in which change has rewritten every text taken from the page.
func (f Fingerprint) Map(change func(string) string) Fingerprint {
	out := Fingerprint{Traits: f.Traits.Map(change), Reads: f.Reads, Part: change(f.Part), Spoken: change(f.Spoken)}
	if f.Markup != nil {
		out.Markup = new(*f.Markup)
		out.Markup.CSS, out.Markup.Within = change(f.Markup.CSS), change(f.Markup.Within)
	}
	for _, holder := range f.Holders {
		out.Holders = append(out.Holders, change(holder))
	}
	if len(f.Typed) > 0 {
		out.Typed = map[string]string{}
	}
	for field, value := range f.Typed {
		out.Typed[change(field)] = change(value)
	}
	for _, other := range f.LookAlikes {
		out.LookAlikes = append(out.LookAlikes, other.Map(change))
	}
	return out
}

// Describe names the element for a message: button "Edit" in row "Ann".
func (t Traits) Describe() string {
	text := t.Role
	if text == "" {
		text = t.Tag
	}
	switch {
	case t.Name != "":
		text += ` "` + t.Name + `"`
	case t.ID != "":
		text += " #" + t.ID
	case len(t.Classes) > 0:
		text += " ." + t.Classes[0]
	}
	switch {
	case t.Row != "" && t.Row != t.Name:
		text += ` in row "` + t.Row + `"`
	case t.Dialog != "":
		text += ` in dialog "` + t.Dialog + `"`
	case t.Section != "" && t.Section != t.Name:
		text += ` under "` + t.Section + `"`
	case t.Landmark != "" && t.Landmark != "main":
		text += " in the " + t.Landmark
	}
	return text
}
