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
	Flows    []*Flow    `json:"flows,omitempty"`
	Features []*Feature `json:"features"`
	// Upgraded is true for a project that an earlier release started, with a manifest older than version 3. People may
	// have written code against it, so it keeps that release's layout and names.
	Upgraded bool `json:"upgraded,omitempty"`
	// Mentioned reports whether a name occurs in code that a person wrote in the project. It is nil before Retain.
	Mentioned func(name string) bool `json:"-"`
}

// Page is a page object. Its elements and methods share one set of names.
type Page struct {
	Name string `json:"name"`
	// Component is true for a header, menu or dialog that several pages have.
	Component bool       `json:"part,omitempty"`
	Elements  []*Element `json:"elements,omitempty"`
	Methods   []*Method  `json:"methods,omitempty"`
}

// Object names the page's class, file and variable: login_page or, for a component, site_header.
func (p *Page) Object() string {
	if p.Component {
		return p.Name
	}
	return p.Name + "_page"
}

// Flow is a run of steps that several tests share. Its Steps are of the kinds Call, Do
// and Assert, on any pages, and the only variables that they read are its Params.
type Flow struct {
	Name   string      `json:"name"`
	Params []Param     `json:"params,omitempty"`
	Steps  []Statement `json:"steps"`
	// LogsIn is true when it opens a page and logs in there with success, and does nothing else.
	LogsIn bool `json:"logs_in,omitempty"`
}

// Examples are the rows of values that one test runs with, each in a fresh browser.
type Examples struct {
	// Columns are variables of the test, which has no Let for them.
	Columns []string  `json:"columns"`
	Rows    []Example `json:"rows"`
}

// Example is one row. It has a value for each column, made only of literals and secrets.
type Example struct {
	// Title is a short name for the row, unique in its table. It holds no secret.
	Title  string `json:"title"`
	Values []Text `json:"values"`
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
	// Identity is nil for a Named element, and for one that has no fingerprint.
	Identity *Identity `json:"identity,omitempty"`
	// Read is true when a test looks at the element, and so needs an accessor for it.
	Read bool `json:"read,omitempty"`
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
	// Lenient is true when the field may change what is typed: the value is meant
	// to be invalid, or the next step checks what became of it.
	Lenient bool `json:"lenient,omitempty"`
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
	// Uploads are the paths in the project of the files that the tests upload, and of their baselines.
	Uploads []string `json:"uploads,omitempty"`
	// Retained is true for a feature that has no spec and no file. Its one test holds the steps that only people's own
	// Robot or Gherkin files still use, so that their definitions are written.
	Retained bool `json:"retained,omitempty"`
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
	// Examples is nil for a test that runs once. A test with StartFrom or HandsOver never has any.
	Examples *Examples `json:"examples,omitempty"`
	// StartFrom is the Name of the test whose state this one begins with, and
	// Inherits are the variables that it takes from there.
	StartFrom string   `json:"start_from,omitempty"`
	Inherits  []string `json:"inherits,omitempty"`
	// HandsOver is true when another test starts from this one. Exports are the variables that it passes on.
	HandsOver bool     `json:"hands_over,omitempty"`
	Exports   []string `json:"exports,omitempty"`
	// Requests is true when the test needs an HTTP client, and NoBrowser when it needs only that. Both take account of
	// the tests that it starts from.
	Requests  bool `json:"requests,omitempty"`
	NoBrowser bool `json:"no_browser,omitempty"`
	// Data run before Steps: the Let statements that need no browser, and any Share statement.
	Data    []Statement `json:"data,omitempty"`
	Steps   []Statement `json:"steps,omitempty"`
	Cleanup []Statement `json:"cleanup,omitempty"`
}

// Kind says what a statement is.
type Kind string

// The kinds of statement. Each comment names the fields of Statement that it uses.
const (
	Call   Kind = "call"   // Method of Page, with Args
	Run    Kind = "run"    // The flow named Method, with Args. It has no Page, If, Until or TimeoutMS
	Do     Kind = "do"     // Verb and Value: an action with no element, which any page can do
	Assert Kind = "assert" // Check of Element or of the page; Value is what is expected
	Let    Kind = "let"    // Variable takes what Check reads, or a Unique value of that sort, or a Day, or Value
)

// Finish is the verb of the last step of a test in a browser. It fails if the test ended
// on an error page, or if a request that changes data was never answered.
const Finish plan.Verb = "finish"

// Statement is one line of a test.
type Statement struct {
	Kind    Kind        `json:"kind"`
	Page    string      `json:"page,omitempty"`
	Method  string      `json:"method,omitempty"`
	Args    []Text      `json:"args,omitempty"`
	Numbers []int       `json:"numbers,omitempty"`
	Verb    plan.Verb   `json:"verb,omitempty"`
	Check   *plan.Check `json:"check,omitempty"`
	Element *Use        `json:"element,omitempty"`
	Value   Text        `json:"value,omitempty"`
	// Other is the second element of a check, such as "Mug" in `"Kettle" is above "Mug"`.
	Other *Use `json:"other,omitempty"`
	// Ignoring are the elements that the check leaves out.
	Ignoring []Use `json:"ignoring,omitempty"`
	// Before is the earlier value for a check such as "the count went up by 1". A Let has read it before the action.
	Before Text `json:"before,omitempty"`
	// Past marks such a Let. If there is nothing to read, it gives "" and does not wait.
	Past bool `json:"past,omitempty"`
	// Or are further assertions on the same page. The statement holds when it or any of them does.
	Or []Statement `json:"or,omitempty"`
	// Label is only read, from a manifest of version 1. It is text that may precede the value in Element, such as
	// "Total:".
	Label string `json:"label,omitempty"`
	// Variable is empty when nothing uses what was read.
	Variable string `json:"variable,omitempty"`
	Unique   string `json:"unique,omitempty"`
	// Day is counted from the day of the run, as after plan.DatePrefix: "today", "in_3_days".
	Day string `json:"day,omitempty"`
	// Code is true when Variable takes the one-time code for the key in Value.
	Code bool   `json:"code,omitempty"`
	If   *Guard `json:"if,omitempty"`
	// Until repeats the action until an assertion on the same page holds. That is tested once before each round.
	Until     *Statement `json:"until,omitempty"`
	TimeoutMS int        `json:"timeout_ms,omitempty"`
	// HTTP is set for a statement of the HTTP client, which has no Page, Verb or Check.
	HTTP *HTTP `json:"http,omitempty"`
}

// Guard is the condition of a statement. The statement runs only if the condition is true or, with Not, false.
type Guard struct {
	// The condition is that Claim holds or, if Claim is nil, that Element is shown on the statement's page.
	Element Use        `json:"element,omitzero"`
	Claim   *Statement `json:"claim,omitempty"`
	// Again reuses the result of the previous statement's condition, and does not look at the page again.
	Again bool `json:"again,omitempty"`
	Not   bool `json:"not,omitempty"`
}

// Branches takes the leading statements that share one condition, and splits them into the bodies of an if and an else.
// The results have no Guard.
func Branches(statements []Statement) (then, otherwise []Statement) {
	for i, statement := range statements {
		guard := statement.If
		if i > 0 && (guard == nil || !guard.Again) {
			break
		}
		if statement.If = nil; guard.Not == statements[0].If.Not {
			then = append(then, statement)
		} else {
			otherwise = append(otherwise, statement)
		}
	}
	return then, otherwise
}

// Page returns the page of that name, or nil.
func (s *Suite) Page(name string) *Page {
	return first(s.Pages, func(p *Page) bool { return p.Name == name })
}

// Flow returns the flow of that name, or nil.
func (s *Suite) Flow(name string) *Flow {
	return first(s.Flows, func(f *Flow) bool { return f.Name == name })
}

// Reached returns the statements, each followed by the steps of the flow that it runs.
func (s *Suite) Reached(statements []Statement) (all []Statement) {
	for _, statement := range statements {
		if all = append(all, statement); statement.Kind == Run {
			all = append(all, s.Flow(statement.Method).Steps...)
		}
	}
	return all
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

// Parts returns a statement and the assertions inside it.
func (s Statement) Parts() []Statement {
	parts, inner := []Statement{s}, slices.Clone(s.Or)
	if s.Until != nil {
		inner = append(inner, *s.Until)
	}
	if s.If != nil && s.If.Claim != nil {
		inner = append(inner, *s.If.Claim)
	}
	for _, one := range inner {
		parts = append(parts, one.Parts()...)
	}
	return parts
}

// Reads returns the elements that a statement looks at.
func (s Statement) Reads() []*Use {
	var all []*Use
	for _, part := range s.Parts() {
		all = append(all, part.Element, part.Other)
		for i := range part.Ignoring {
			all = append(all, &part.Ignoring[i])
		}
		if part.If != nil && part.If.Element.Name != "" {
			all = append(all, &part.If.Element)
		}
	}
	return slices.DeleteFunc(all, func(use *Use) bool { return use == nil })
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
