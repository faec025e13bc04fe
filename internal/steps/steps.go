// Package steps is the catalogue of what a test can do and check. Each verb, reader,
// comparison, state and option is defined once here, with its arguments, its sentence,
// its name in exported code and in a model's schema, and its line in the manual.
// Other packages read these tables and keep none of their own.
package steps

import (
	"slices"

	"github.com/darn/darn/internal/plan"
)

// Need says whether a step takes an argument.
type Need int

// The values of Need.
const (
	Never Need = iota
	Optional
	Required
)

// Type is what sort of text a step's value is.
type Type string

// The types of value.
const (
	Text     Type = "text"
	Address  Type = "address"
	Key      Type = "key"
	Files    Type = "files" // paths from the spec's folder, one a line
	Duration Type = "duration"
	Number   Type = "number"
	Word     Type = "word" // one of Value.Words
)

// Value describes the Value of a plan.Action.
type Value struct {
	Need Need
	Type Type
	// Words are the values that a Word may have.
	Words []string
}

// Use is what a step does with its element. It decides which elements a name can match: for "Total", a click looks
// for a control of that name, and a check for the amount beside that label.
type Use string

// The values of Use.
const (
	ForClick  Use = "click"
	ForPoint  Use = "point" // hover, drag or scroll to: any text will do
	ForType   Use = "type"
	ForTick   Use = "tick"
	ForSelect Use = "select"
	ForOption Use = "option"
	ForUpload Use = "upload"
	ForRead   Use = "read" // a label stands for the value beside it
	ForValue  Use = "value"
	ForState  Use = "state"
	ForCount  Use = "count"
	ForArea   Use = "area" // a heading stands for its section
)

// Help is an entry's line in the manual.
type Help struct {
	// Does says what the entry is for, as a sentence.
	Does string
	// Example is a step that is read as this entry. It is empty only for the
	// keywords of Robot suites, which have no English.
	Example string
}

// Arguments are the parts of a plan.Action that an entry takes.
type Arguments struct {
	Target, To Need
	Use        Use
	Value      Value
}

func find[E any](entries []E, is func(E) bool) (entry E, ok bool) {
	if i := slices.IndexFunc(entries, is); i >= 0 {
		return entries[i], true
	}
	return entry, false
}

// UseOf says what an action does with its Target.
func UseOf(action plan.Action) Use {
	if action.Check == nil {
		verb, _ := VerbOf(action.Verb)
		return verb.Use
	}
	if state, ok := StateOf(action.Value); ok && action.Check.Of == plan.OfState {
		return state.Use
	}
	reader, _ := ReaderOf(action.Check.Of)
	return reader.Use
}

// Described reports whether a check finds its elements by the step's words on every run. Such a check records no
// element and never heals. Otherwise a stale locator, which finds nothing, would pass a check that something is
// absent, or change a count.
func Described(action plan.Action) bool {
	if action.Check == nil || action.Target == nil {
		return false
	}
	reader, _ := ReaderOf(action.Check.Of)
	absence := action.Check.Of == plan.OfState && action.Value == plan.Visible && action.Check.Not
	return reader.Described || absence || action.Check.Each || action.Target.Kind == plan.KindValue
}
