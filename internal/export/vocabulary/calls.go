// Package vocabulary is what the targets have in common: the names of the base
// page's actions and checks, the sentences that say them, and what none can do.
package vocabulary

import (
	"slices"
	"strconv"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/plan"
)

// Argument is an element of the page at hand or, where Element is nil, a text.
type Argument struct {
	Element *model.Use
	Text    model.Text
}

var elementMethods = map[plan.Verb]string{
	plan.Click: "click", plan.DoubleClick: "double_click", plan.RightClick: "right_click", plan.Hover: "hover", plan.Focus: "focus",
	plan.Tick: "check", plan.Untick: "uncheck", plan.Submit: "submit", plan.Drag: "drag_and_drop", plan.Scroll: "scroll_to",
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
	switch {
	case op.Verb == plan.Type, op.Verb == plan.Append, op.Verb == plan.Upload:
		return string(op.Verb), append(located, value)
	case op.Verb == plan.Select && op.Other == nil:
		return "select_option", append(located, value)
	case op.Verb == plan.Select:
		slices.Reverse(located)
		if hasValue {
			located = append(located, value)
		}
		return "choose", located
	case op.Verb == plan.Tick && hasValue:
		return "set_checked", append(located, value)
	case op.Verb == plan.Press, op.Verb == plan.Scroll && hasValue:
		return string(op.Verb), append([]Argument{value}, located...)
	}
	return elementMethods[op.Verb], located
}

var generalMethods = map[plan.Verb]string{
	plan.Open: "open", plan.Reload: "refresh", plan.Back: "go_back", plan.Forward: "go_forward", plan.Press: "press",
	plan.Submit: "submit", plan.Scroll: "scroll", plan.SwitchTab: "switch_to_tab", plan.CloseTab: "close_current_window",
	plan.Accept: "accept_alert", plan.Dismiss: "dismiss_alert", plan.Screenshot: "screenshot", plan.Wait: "wait_until_quiet",
}

// Pause is the one method whose argument is a number, of seconds.
const Pause = "pause"

// General names the base page's method for an action with no element, and gives its argument if it has one.
func General(s model.Statement) (string, []model.Text) {
	constant, known := s.Value.Constant()
	switch {
	case s.Verb == plan.Wait && constant != "":
		return Pause, []model.Text{s.Value}
	case s.Verb == plan.Scroll && (constant == "top" || constant == "bottom"):
		return "scroll_to_" + constant, nil
	case s.Verb == plan.SwitchTab && known && (constant == "new" || constant == ""):
		return "switch_to_new_window", nil
	case len(s.Value) == 0 || !takesValue(s.Verb):
		return generalMethods[s.Verb], nil
	}
	return generalMethods[s.Verb], []model.Text{s.Value}
}

func takesValue(verb plan.Verb) bool {
	return slices.Contains([]plan.Verb{plan.Open, plan.Press, plan.Scroll, plan.SwitchTab, plan.Accept, plan.Screenshot}, verb)
}

// comparisons are the predicates for each Op: plain, then negated.
var comparisons = map[plan.Op][2]string{
	plan.Equals: {"equals", "does_not_equal"}, plan.Contains: {"contains", "does_not_contain"},
	plan.StartsWith: {"starts_with", "does_not_start_with"}, plan.EndsWith: {"ends_with", "does_not_end_with"},
	plan.Matches: {"matches", "does_not_match"}, plan.AtLeast: {"is_at_least", "is_less_than"}, plan.AtMost: {"is_at_most", "is_more_than"},
}

// Predicate names the method that judges an assertion, and says if it takes the expected value.
func Predicate(s model.Statement) (name string, takesExpected bool) {
	names, takesExpected := comparisons[s.Check.Op], true
	switch {
	case s.Check.Of == plan.OfState:
		state, _ := s.Value.Constant()
		names, takesExpected = [2]string{"is_" + state, "is_not_" + state}, false
	case ReadsWholePage(s):
		names = [2]string{"shows", "does_not_show"}
	case len(s.Value) == 0 && (s.Check.Of == plan.OfDownload || s.Check.Of == plan.OfDialog || s.Check.Of == plan.OfAttribute && s.Check.Op != plan.Equals):
		names, takesExpected = [2]string{"exists", "does_not_exist"}, false
	}
	if s.Check.Not {
		return names[1], takesExpected
	}
	return names[0], takesExpected
}

// ReadsWholePage reports whether an assertion is a method of the page itself.
func ReadsWholePage(s model.Statement) bool {
	return s.Kind == model.Assert && s.Check.Of == plan.OfText && s.Element == nil && (s.Check.Op == plan.Contains || s.Check.Op == plan.Equals)
}

var subjects = map[plan.Subject]string{
	plan.OfText: "text", plan.OfTitle: "title", plan.OfURL: "url", plan.OfValue: "value", plan.OfCount: "count",
	plan.OfDownload: "downloaded_file", plan.OfDialog: "dialog_message", plan.OfState: "", plan.OfAttribute: "attribute",
}

// Subject names what a statement reads off its element or page, and gives that
// member's argument if it has one. The name is empty where the predicate is the
// element's or the page's own.
func Subject(s model.Statement) (name, argument string) {
	switch {
	case ReadsWholePage(s):
		return "", ""
	case s.Label != "":
		return "text_after", s.Label
	case s.Check.Of == plan.OfAttribute:
		return subjects[s.Check.Of], s.Check.Attribute
	}
	return subjects[s.Check.Of], ""
}

// Seconds writes milliseconds as a number of seconds.
func Seconds(ms int) string { return strconv.FormatFloat(float64(ms)/1000, 'f', -1, 64) }
