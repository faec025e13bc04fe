// Package vocabulary is what the targets have in common: the runtime calls that a statement becomes, its
// Given/When/Then sentence, and the checks that no target can express. The names come from package steps, so a new
// reader, comparison, state or option needs no change here.
package vocabulary

import (
	"slices"
	"strconv"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/steps"
)

// Argument is an element of the page at hand or, where Element is nil, a text.
type Argument struct {
	Element *model.Use
	Text    model.Text
}

// Operation names the base page's method for an action of a page object, with its arguments.
func Operation(op model.Op) (string, []Argument) {
	var located []Argument
	for _, use := range []*model.Use{op.Element, op.Other} {
		if use != nil {
			located = append(located, Argument{Element: use})
		}
	}
	value, hasValue := Argument{Text: op.Value}, len(op.Value) > 0
	switch verb, _ := steps.VerbOf(op.Verb); {
	case op.Lenient:
		return "try_to_" + verb.Export, append(located, value)
	case op.Verb == plan.Select && op.Other != nil:
		slices.Reverse(located)
		if hasValue {
			located = append(located, value)
		}
		return "choose", located
	case op.Verb == plan.Tick && hasValue:
		return "set_checked", append(located, value)
	case op.Verb == plan.Press, op.Verb == plan.Scroll && hasValue:
		return string(op.Verb), append([]Argument{value}, located...)
	case verb.Value.Need == steps.Required, verb.Value.Type == steps.Text:
		return verb.Export, append(located, value)
	default:
		return verb.Export, located
	}
}

// Pause is the one method whose argument is a number, of seconds.
const Pause = "pause"

// General names the base page's method for an action with no element, and gives its argument if it has one.
func General(s model.Statement) (string, []model.Text) {
	constant, known := s.Value.Constant()
	verb, _ := steps.VerbOf(s.Verb)
	switch {
	case s.Verb == model.Finish, s.Verb == model.WatchEmails:
		return string(s.Verb), nil
	case s.Verb == plan.Wait && constant != "":
		return Pause, []model.Text{s.Value}
	case s.Verb == plan.Scroll && (constant == "top" || constant == "bottom"):
		return "scroll_to_" + constant, nil
	case s.Verb == plan.Scroll:
		return string(s.Verb), []model.Text{s.Value}
	case s.Verb == plan.SwitchTab && known && (constant == "new" || constant == ""):
		return "switch_to_new_window", nil
	case !takesValue(s):
		return verb.Export, nil
	}
	return verb.Export, []model.Text{s.Value}
}

func takesValue(s model.Statement) bool {
	verb, _ := steps.VerbOf(s.Verb)
	return len(s.Value) > 0 && verb.Value.Need != steps.Never
}

// Maker names the function that makes up a statement's value, and gives its argument. The name is empty if there is none.
func Maker(s model.Statement) (function, argument string) {
	switch {
	case s.Unique != "":
		return "unique", s.Unique
	case s.Day != "":
		return "date_of", s.Day
	}
	return "", ""
}

// Seconds writes milliseconds as a number of seconds.
func Seconds(ms int) string { return strconv.FormatFloat(float64(ms)/1000, 'f', -1, 64) }
