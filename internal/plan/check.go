package plan

import "slices"

// Check is the question that a Verify action asks until it holds or time is up.
// It reads something (Of) from the page, from the action's Target or from each
// element that the Target names, and compares that (Op) with the action's Value.
// Package steps says which readers and comparisons go together.
type Check struct {
	Of        Subject `json:"of"`
	Op        Op      `json:"op,omitempty"`
	Not       bool    `json:"not,omitempty"`
	Attribute string  `json:"attribute,omitempty"`
	// Each applies the check to every element that Target names, as in `Every row shows "Paid"`. There must be at
	// least one element. With Not, the negated check must hold for each.
	Each    bool     `json:"each,omitempty"`
	Options []Option `json:"options,omitempty"`
	// Ignoring are the elements that a check of a picture or of accessibility leaves out.
	Ignoring []Target `json:"ignoring,omitempty"`
}

// Option changes how a check compares. Package steps lists them.
type Option string

// Has reports whether the check has an option.
func (c Check) Has(option Option) bool { return slices.Contains(c.Options, option) }

// Subject is what a check reads.
type Subject string

// What a check reads of an element.
const (
	OfText      Subject = "text"      // the visible text of Target or of the page; of a field, its value
	OfValue     Subject = "value"     // a field's value, or a dropdown's chosen option
	OfState     Subject = "state"     // Value is one of the states below
	OfCount     Subject = "count"     // how many visible elements Target names
	OfAttribute Subject = "attribute" // Check.Attribute of Target
	OfNumber    Subject = "number"    // the number, amount or date in Target; Value may be a sum: "{subtotal} + {tax}"
	OfPosition  Subject = "position"  // where Target is from To; Value is the Relation above, below, left or right
	OfPart      Subject = "part"      // whether Target has To inside it
	OfOptions   Subject = "options"   // the options that the dropdown Target offers
	OfOnly      Subject = "only"      // the entries of the list in Target, or of the page's main list; Value has the name of each on a line
	OfTimes     Subject = "times"     // how often the text To.Name is shown in Target, or on the page
	OfError     Subject = "error"     // the error shown for the field Target or, with none, anywhere on the page
)

// What a check reads of the page as a whole.
const (
	OfTitle      Subject = "title"       //
	OfURL        Subject = "url"         //
	OfPage       Subject = "page"        // which page is open; Value is its name
	OfPageStatus Subject = "page_status" // the HTTP status of the page; Value is such as "404" or "2xx"
	OfOutcome    Subject = "outcome"     // how the last action ended; Value is Succeeded or Rejected
	OfDownload   Subject = "download"    // the name of a downloaded file; an empty Value accepts any
	OfDialog     Subject = "dialog"      // the message of the native dialog just shown, else the text of the open modal
	OfConsole    Subject = "console_errors"
	OfFailures   Subject = "failed_requests"
	OfImages     Subject = "broken_images"
	OfLinks      Subject = "broken_links"
)

// The states that OfState checks. Their opposites are written with Check.Not.
const (
	Visible  = "visible"
	Enabled  = "enabled"
	Checked  = "checked"
	Focused  = "focused"
	Empty    = "empty"
	Selected = "selected"
	Expanded = "expanded"
	Required = "required"
	Editable = "editable"
	Invalid  = "invalid"
)

// The outcomes that OfOutcome checks. "Not rejected" does not mean succeeded: the page must show evidence of each.
const (
	Succeeded = "succeeded"
	Rejected  = "rejected"
)

// Op compares what a check read with what it expects.
type Op string

// The comparisons. States use Equals.
const (
	Equals     Op = "equals"
	Contains   Op = "contains"
	StartsWith Op = "starts_with"
	EndsWith   Op = "ends_with"
	Matches    Op = "matches" // a regular expression
	AtLeast    Op = "at_least"
	AtMost     Op = "at_most"
	MoreThan   Op = "more_than"
	LessThan   Op = "less_than"
	Exists     Op = "exists"     // takes no Value
	Ascending  Op = "ascending"  // takes no Value, and needs Check.Each
	Descending Op = "descending" // the same
)
