// Package playwright holds the locators of a Playwright suite as data: the calls that build them,
// in JavaScript's names whatever the suite's language.
package playwright

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Using is the strategy of a locator whose value is a Call, as String writes it.
const Using = "playwright"

// The methods that have rules of their own.
const (
	Locator       = "locator"
	Filter        = "filter"
	ByRole        = "getByRole"
	ByText        = "getByText"
	ByLabel       = "getByLabel"
	ByPlaceholder = "getByPlaceholder"
	ByAltText     = "getByAltText"
	ByTitle       = "getByTitle"
	ByTestID      = "getByTestId"
)

// Finders are the methods that search for elements. The others narrow what was found, or enter a frame.
var Finders = []string{Locator, ByRole, ByText, ByLabel, ByPlaceholder, ByAltText, ByTitle, ByTestID}

// Value is the key in Call.Args of the first argument, which has no name.
const Value = ""

// Place is a line of the suite's source.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// Arg is a string, number or boolean, a regular expression, or another locator.
type Arg struct {
	Is    any    `json:"is,omitempty"`
	Regex string `json:"regex,omitempty"`
	Flags string `json:"flags,omitempty"`
	Chain Chain  `json:"chain,omitempty"`
}

// Call is one link of a locator, such as getByRole('button', { name: 'Save' }).
type Call struct {
	Method string         `json:"method"`
	Args   map[string]Arg `json:"args,omitempty"`
	// At is the line on which the suite made the call, and Caller the line that called that function.
	At     Place `json:"at,omitzero"`
	Caller Place `json:"caller,omitzero"`
}

// Chain is a whole locator: the calls made one after another, starting from the page.
type Chain []Call

// New returns a call with one argument.
func New(method string, value any) Call {
	return Call{Method: method, Args: map[string]Arg{Value: {Is: value}}}
}

// With returns a copy of the call with an argument set.
func (c Call) With(key string, arg Arg) Call {
	args := map[string]Arg{}
	maps.Copy(args, c.Args)
	args[key] = arg
	c.Args = args
	return c
}

// Without returns a copy of the call with some arguments left out.
func (c Call) Without(keys ...string) Call {
	c.Args = maps.Clone(c.Args)
	for _, key := range keys {
		delete(c.Args, key)
	}
	return c
}

// Split turns locator(selector, options) into locator(selector).filter(options), so that each link does one thing.
// It also drops exact: false, which is the default.
func (c Call) Split() Chain {
	if c.Args["exact"].Is == false {
		c = c.Without("exact")
	}
	if c.Method != Locator || len(c.Args) < 2 {
		return Chain{c}
	}
	filter := c.Without(Value)
	filter.Method = Filter
	return Chain{c.Without(filter.Keys()...), filter}
}

// Keys lists the call's arguments in the order in which people write them.
func (c Call) Keys() []string {
	rank := func(key string) string {
		if key == "name" {
			return " "
		}
		return key
	}
	return slices.SortedFunc(maps.Keys(c.Args), func(a, b string) int { return strings.Compare(rank(a), rank(b)) })
}

// Subject is the key of the argument that says which element is meant.
func (c Call) Subject() string {
	switch c.Method {
	case ByRole:
		return "name"
	case Filter:
		return "hasText"
	}
	return Value
}

// Named reports whether the call goes by words that a person reads on the page.
func (c Call) Named() bool {
	_, has := c.Args[c.Subject()]
	return has && c.Method != Locator && c.Method != ByTestID
}

// Text is a string, or the source of a regular expression.
func (a Arg) Text() string {
	text, _ := a.Is.(string)
	return text + a.Regex
}

var (
	quoting    = strings.NewReplacer(`\`, `\\`, `'`, `\'`, "\n", `\n`)
	unquoting  = strings.NewReplacer(`\\`, `\`, `\'`, `'`, `\n`, "\n")
	slashing   = regexp.MustCompile(`\\.|/`)
	writtenArg = regexp.MustCompile(`(?:(\w+): )?(?:'((?:\\.|[^'\\])*)'|/((?:\\.|[^/\\])+)/(\w*)|([\w.-]+))`)
)

// String writes the argument as JavaScript does.
func (a Arg) String() string {
	switch text, isText := a.Is.(string); {
	case isText:
		return "'" + quoting.Replace(text) + "'"
	case a.Regex != "":
		return "/" + slashing.ReplaceAllStringFunc(a.Regex, func(found string) string { return `\` + strings.TrimPrefix(found, `\`) }) + "/" + a.Flags
	}
	return fmt.Sprint(a.Is)
}

// String writes the call as JavaScript does. Equal calls are written alike.
func (c Call) String() string {
	var args, options []string
	for _, key := range c.Keys() {
		if key == Value {
			args = append(args, c.Args[key].String())
		} else {
			options = append(options, key+": "+c.Args[key].String())
		}
	}
	if len(options) > 0 {
		args = append(args, "{ "+strings.Join(options, ", ")+" }")
	}
	return c.Method + "(" + strings.Join(args, ", ") + ")"
}

// Parse reads what String wrote.
func Parse(text string) Call {
	method, args, _ := strings.Cut(text, "(")
	c := Call{Method: method, Args: map[string]Arg{}}
	for _, m := range writtenArg.FindAllStringSubmatch(args, -1) {
		switch {
		case m[3] != "":
			c.Args[m[1]] = Arg{Regex: m[3], Flags: m[4]}
		case m[5] != "":
			c.Args[m[1]], _ = Constant(m[5])
		default:
			c.Args[m[1]] = Arg{Is: unquoting.Replace(m[2])}
		}
	}
	return c
}

// Constant reads a boolean or a whole number, as JavaScript or Python writes it.
func Constant(word string) (Arg, bool) {
	if n, err := strconv.Atoi(word); err == nil {
		return Arg{Is: float64(n)}, true
	}
	truth := strings.EqualFold(word, "true")
	return Arg{Is: truth}, truth || strings.EqualFold(word, "false")
}

// Shorthands maps the methods of a page that take a selector, such as page.click(selector), to the method of a
// locator that treats its elements in the same way.
var Shorthands = map[string]string{
	"waitForSelector": "waitForSelector", "$": "isVisible", "querySelector": "isVisible",
	"$$": "count", "querySelectorAll": "count", "$$eval": "count", "evalOnSelectorAll": "count", "$eval": "isVisible", "evalOnSelector": "isVisible",
	"click": "click", "dblclick": "dblclick", "tap": "tap", "hover": "hover", "focus": "focus", "fill": "fill", "type": "type", "press": "press",
	"check": "check", "uncheck": "uncheck", "setChecked": "setChecked", "selectOption": "selectOption", "setInputFiles": "setInputFiles",
	"textContent": "textContent", "innerText": "innerText", "innerHTML": "innerHTML", "innerHtml": "innerHtml", "inputValue": "inputValue", "getAttribute": "getAttribute",
	"isVisible": "isVisible", "isHidden": "isHidden", "isChecked": "isChecked", "isEnabled": "isEnabled", "isDisabled": "isDisabled", "isEditable": "isEditable",
}
