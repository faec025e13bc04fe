// Package model is a test suite as an engineer would lay it out, in no particular
// language: pages with named elements and methods, and tests made of calls and
// assertions. All its names are snake_case and unique where they have to be.
//
// A suite is stored beside the code made from it, so that a later export can add
// to the same page objects without reading the earlier specs.
package model

import (
	"slices"

	"github.com/darn/darn/internal/plan"
)

// Suite is everything exported to one folder.
type Suite struct {
	Pages    []*Page    `json:"pages"`
	Features []*Feature `json:"features"`
}

// Page is a page object. Its elements and methods share one set of names.
type Page struct {
	Name     string     `json:"name"`
	Elements []*Element `json:"elements,omitempty"`
	Methods  []*Method  `json:"methods,omitempty"`
}

// Element is a locator constant. It has either By and Value, or Named.
type Element struct {
	Name string     `json:"name"`
	Via  []plan.Hop `json:"via,omitempty"`
	By   string     `json:"by,omitempty"`
	// Value has $1, $2… where Params are to be quoted in.
	Value string `json:"value,omitempty"`
	// Text keeps only the matches with this text.
	Text   string   `json:"text,omitempty"`
	Named  *Named   `json:"named,omitempty"`
	Params []string `json:"params,omitempty"`
	// TextParam says that the last of Params stands for Text, and is no part of Value.
	TextParam bool `json:"text_param,omitempty"`
	// Read is true when a test looks at the element, and so needs an accessor for it.
	Read bool `json:"read,omitempty"`
}

// Named finds an element that was never recorded, by its exact name in any letter
// case. In an element with Params, every name and selector is one of $1, $2….
type Named struct {
	Name string `json:"name,omitempty"`
	// Phrase is another name that is accepted whatever the kind and scope.
	Phrase   string        `json:"phrase,omitempty"`
	Selector string        `json:"selector,omitempty"`
	Kind     string        `json:"kind,omitempty"`
	Ordinal  int           `json:"ordinal,omitempty"`
	Relation plan.Relation `json:"relation,omitempty"`
	Anchor   *Named        `json:"anchor,omitempty"`
	// Partial also accepts a longer name that has Name in it. A check that something is absent needs that.
	Partial bool `json:"partial,omitempty"`
}

// Method is something that a user does on a page.
type Method struct {
	Name   string  `json:"name"`
	Params []Param `json:"params,omitempty"`
	Ops    []Op    `json:"ops"`
}

// Param is a parameter of a method.
type Param struct {
	Name string `json:"name"`
	// Flag marks a truth value, whose arguments are the texts Yes and No.
	Flag bool `json:"flag,omitempty"`
}

// The arguments of a Flag parameter.
const (
	Yes = "yes"
	No  = "no"
)

// Op is one action in the browser. Tick with a Value sets a checkbox from a flag.
// Upload's Value is paths in the project, one a line, and Wait's is in seconds.
type Op struct {
	Verb    plan.Verb `json:"verb"`
	Element *Use      `json:"element,omitempty"`
	// Other is where a drag ends, or the option that Select clicks.
	Other *Use `json:"other,omitempty"`
	Value Text `json:"value,omitempty"`
}

// Use refers to an element of the page at hand, with a value for each of its Params.
type Use struct {
	Name string `json:"name"`
	Args []Text `json:"args,omitempty"`
}

// Feature is the tests made from one spec for one target.
type Feature struct {
	Target string `json:"target"`
	// Spec is the spec's path from the project's folder.
	Spec    string  `json:"spec"`
	Name    string  `json:"name"`
	Title   string  `json:"title"`
	Profile Profile `json:"profile"`
	Tests   []*Test `json:"tests"`
	// File is the test file in a project that has naming of its own, and otherwise empty.
	File string `json:"file,omitempty"`
	// Secrets are the environment variables that the tests read.
	Secrets []string `json:"secrets,omitempty"`
	// Uploads are the paths in the project of the files that the tests upload.
	Uploads []string `json:"uploads,omitempty"`
}

// Profile is where a feature's browser goes and how it presents itself.
type Profile struct {
	URL       string          `json:"url"`
	Width     int             `json:"width,omitempty"`
	Height    int             `json:"height,omitempty"`
	Locale    string          `json:"locale,omitempty"`
	TimeZone  string          `json:"time_zone,omitempty"`
	UserAgent string          `json:"user_agent,omitempty"`
	Proxy     string          `json:"proxy,omitempty"`
	Insecure  bool            `json:"insecure,omitempty"`
	BasicAuth Text            `json:"basic_auth,omitempty"`
	Headers   map[string]Text `json:"headers,omitempty"`
}

// Test is one scenario.
type Test struct {
	Name  string   `json:"name"`
	Title string   `json:"title"`
	Tags  []string `json:"tags,omitempty"`
	Skip  string   `json:"skip,omitempty"`
	// StartFrom is the Name of the test whose state this one begins with, and
	// Inherits are the variables that it takes from there.
	StartFrom string   `json:"start_from,omitempty"`
	Inherits  []string `json:"inherits,omitempty"`
	// HandsOver is true when another test starts from this one and needs Exports.
	HandsOver bool     `json:"hands_over,omitempty"`
	Exports   []string `json:"exports,omitempty"`
	// Requests is true when it needs an HTTP client, and NoBrowser when it needs no more.
	// Both count the tests that it starts from.
	Requests  bool `json:"requests,omitempty"`
	NoBrowser bool `json:"no_browser,omitempty"`
	// Data come first: Let statements that need no browser, and the one that Shares.
	Data    []Statement `json:"data,omitempty"`
	Steps   []Statement `json:"steps,omitempty"`
	Cleanup []Statement `json:"cleanup,omitempty"`
}

// Kind says what a statement is.
type Kind string

// The kinds of statement. Each comment names the fields of Statement that it uses.
const (
	Call   Kind = "call"   // Method of Page, with Args
	Do     Kind = "do"     // Verb and Value: an action with no element, which any page can do
	Assert Kind = "assert" // Check of Element or of the page; Value is what is expected
	Let    Kind = "let"    // Variable takes what Check reads, or a Unique value of that sort, or Value
)

// Statement is one line of a test.
type Statement struct {
	Kind    Kind        `json:"kind"`
	Page    string      `json:"page,omitempty"`
	Method  string      `json:"method,omitempty"`
	Args    []Text      `json:"args,omitempty"`
	Verb    plan.Verb   `json:"verb,omitempty"`
	Check   *plan.Check `json:"check,omitempty"`
	Element *Use        `json:"element,omitempty"`
	Value   Text        `json:"value,omitempty"`
	// Label may stand before the value in Element's text, as in "Total: $30", and is no part of it.
	Label string `json:"label,omitempty"`
	// Variable is empty when nothing uses what was read.
	Variable  string `json:"variable,omitempty"`
	Unique    string `json:"unique,omitempty"`
	If        *Guard `json:"if,omitempty"`
	TimeoutMS int    `json:"timeout_ms,omitempty"`
	// HTTP, where it is set, stands in for the page and for Verb and Check.
	HTTP *HTTP `json:"http,omitempty"`
}

// Guard runs a statement only if an element of its page shows or, with Not, does not.
type Guard struct {
	Element Use  `json:"element"`
	Not     bool `json:"not,omitempty"`
}

// Page returns the page of that name, or nil.
func (s *Suite) Page(name string) *Page {
	return first(s.Pages, func(p *Page) bool { return p.Name == name })
}

// Element returns the element of that name, or nil.
func (p *Page) Element(name string) *Element {
	return first(p.Elements, func(e *Element) bool { return e.Name == name })
}

// Method returns the method of that name, or nil.
func (p *Page) Method(name string) *Method {
	return first(p.Methods, func(m *Method) bool { return m.Name == name })
}

// URL is the project's default for where the app runs.
func (s *Suite) URL() string {
	if len(s.Features) == 0 {
		return ""
	}
	return s.Features[0].Profile.URL
}

// Secrets returns the environment variables that the suite reads, sorted.
func (s *Suite) Secrets() []string {
	var names []string
	for _, feature := range s.Features {
		names = append(names, feature.Secrets...)
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// Ancestry returns the tests that one starts from, earliest first, and then the test itself.
func (f *Feature) Ancestry(test *Test) []*Test {
	for _, earlier := range f.Tests[:slices.Index(f.Tests, test)] {
		if earlier.Name == test.StartFrom {
			return append(f.Ancestry(earlier), test)
		}
	}
	return []*Test{test}
}

// Statements returns all of a test's statements.
func (t *Test) Statements() []Statement { return slices.Concat(t.Data, t.Steps, t.Cleanup) }

// Reads returns the elements that a statement looks at.
func (s Statement) Reads() []*Use {
	var all []*Use
	if s.Element != nil {
		all = append(all, s.Element)
	}
	if s.If != nil {
		all = append(all, &s.If.Element)
	}
	return all
}

// Uses returns the elements that a method acts on.
func (m *Method) Uses() []*Use {
	var all []*Use
	for _, op := range m.Ops {
		all = append(all, op.Element, op.Other)
	}
	return slices.DeleteFunc(all, func(use *Use) bool { return use == nil })
}

func first[T any](list []*T, fits func(*T) bool) *T {
	if i := slices.IndexFunc(list, fits); i >= 0 {
		return list[i]
	}
	return nil
}
