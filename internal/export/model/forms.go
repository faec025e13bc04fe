package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/steps"
)

// formLength says how many of the leading moves make one method: the fields of a
// form with the click or key that sends it, or else one move alone.
func formLength(moves []move) int {
	n := 0
	for n < len(moves) && fillsField(moves[n]) && sameForm(moves[0], moves[n]) &&
		!slices.ContainsFunc(moves[:n], func(m move) bool { return m.Element.Ref() == moves[n].Element.Ref() }) {
		n++
	}
	if n > 0 && n < len(moves) && sendsForm(moves[n]) && sameForm(moves[0], moves[n]) {
		n++
	}
	return max(n, 1)
}

// fillsField reports whether a move gives a field a value that could be a parameter of a method.
func fillsField(m move) bool {
	if m.Element == nil {
		return false
	}
	traits := m.Element.Fingerprint
	switch m.Verb {
	case plan.Type:
		return true
	case plan.Select:
		return m.OptionElement == nil
	case plan.Tick, plan.Untick:
		// A checkbox in a row selects a record. That is a step of its own, and not part of filling in a form.
		return traits.Form != "" && traits.Row == "" && traits.Type == "checkbox"
	}
	return false
}

func sendsForm(m move) bool {
	switch m.Verb {
	case plan.Submit:
		return true
	case plan.Press:
		return strings.EqualFold(m.Value, "Enter")
	case plan.Click:
		return m.Element != nil && isButton(m.Element) && m.Element.Fingerprint.Row == ""
	}
	return false
}

func isButton(element *plan.Element) bool {
	traits := element.Fingerprint
	return traits.Role == "button" || traits.Tag == "button" || slices.Contains([]string{"submit", "button", "image"}, traits.Type)
}

// sameForm reports whether b may join a's method: both are in one form on one page, with the same timeout, and neither
// is conditional or repeated.
func sameForm(a, b move) bool {
	if a.If != nil || b.If != nil || a.Until != nil || b.Until != nil || a.TimeoutMS != b.TimeoutMS {
		return false
	}
	if b.Element == nil {
		return b.Target == nil
	}
	return a.on == b.on && a.Element.Fingerprint.Landmark == b.Element.Fingerprint.Landmark && a.Element.Fingerprint.Form == b.Element.Fingerprint.Form && a.Element.Fingerprint.Dialog == b.Element.Fingerprint.Dialog
}

// formNames proposes names, best first, for a method of several moves.
func formNames(group []move, method *Method) []string {
	var fields []string
	for i, m := range group {
		if fillsField(m) {
			fields = append(fields, stem(method.Ops[i].Element.Name))
		}
	}
	lead, last := group[0], group[len(group)-1]
	// With more than two fields, the name comes from the form's heading. The last field is added if that name is taken.
	what, which := strings.Join(fields, "_and_"), strings.Join(fields, "_and_")
	if len(fields) > 2 {
		what, which = formName(lead.Element.Fingerprint), fields[len(fields)-1]
	}
	with := func(verb string) []string {
		if what == which {
			return []string{verb + "_" + what}
		}
		return []string{verb + "_" + what, verb + "_" + what + "_with_" + which}
	}
	button := ""
	if sendsForm(last) && last.Element != nil && isButton(last.Element) {
		button = stem(method.Ops[len(group)-1].Element.Name)
	}
	switch {
	case fillsField(last):
		return with("fill_in")
	case isCommand(button):
		return []string{button, button + "_with_" + which}
	case isLogin(group) || len(fields) == 2 && !lead.Password && group[1].Password && button == "":
		return []string{"log_in", "log_in_with_" + cmp.Or(button, "enter")}
	case len(fields) == 1 && (lead.Element.Fingerprint.Type == "search" || strings.HasPrefix(fields[0], "search")):
		return append([]string{"search"}, with("submit")...)
	case button == "" || button == "submit":
		return with("submit")
	}
	return append(with("submit"), button+"_with_"+which)
}

// formName returns the title of the dialog or section around a field, if it is short, and otherwise "form".
func formName(field plan.Fingerprint) string {
	if title := ifHasLetters(plainWords(cmp.Or(field.Dialog, field.Section))); title != "" && strings.Count(title, " ") < 4 && !digits.MatchString(title) {
		return snake(title, "form")
	}
	return "form"
}

// verbPhrases start the name of a method where the base page's own name for the verb would read badly.
var verbPhrases = map[plan.Verb]string{
	plan.Hover: "hover_over", plan.Focus: "focus_on", plan.Type: "enter", plan.Append: "append_to", plan.Select: "select",
	plan.Tick: "tick", plan.Untick: "untick", plan.Press: "press_key_in", plan.Upload: "upload_to",
}

// actionNames proposes names, best first, for a method of one move.
func actionNames(m move, op Op) []string {
	entry, _ := steps.VerbOf(m.Verb)
	verb, whole := cmp.Or(verbPhrases[m.Verb], entry.Export), cmp.Or(op.Element, op.Other, &Use{}).Name
	short := stem(whole)
	switch {
	case m.Verb == plan.Click && isCommand(short):
		return []string{short, "click_" + short, "click_" + whole}
	case m.Verb == plan.Click && m.Element != nil && leadsToPage(m.Element.Fingerprint):
		return []string{"open_" + short, "click_" + short, "click_" + whole}
	case m.Verb == plan.Submit && m.Element != nil && isButton(m.Element):
		return []string{"submit_form", "submit_with_" + short}
	case op.Lenient:
		verb = "try_to_" + verb
	case m.Verb == plan.Drag:
		return []string{"drag_" + short + "_to_" + stem(op.Other.Name)}
	case m.Verb == plan.Select && op.Other != nil && len(op.Other.Args) > 0 && op.Element != nil:
		return []string{"select_" + short, "choose_in_" + short}
	case m.Verb == plan.Select && op.Other != nil:
		return []string{"choose_" + stem(op.Other.Name), "choose_" + stem(op.Other.Name) + "_in_" + short}
	case m.Verb == plan.Scroll && m.Value != "":
		verb = "scroll_" + snake(m.Value, "by") + "_in"
	case m.Verb == plan.Press && !varies(op.Value):
		verb = "press_" + snake(m.Value, "key") + "_in"
	}
	return []string{verb + "_" + short, verb + "_" + whole}
}

func leadsToPage(link plan.Fingerprint) bool {
	return link.Role == "link" && (strings.HasPrefix(link.Href, "/") || strings.HasPrefix(link.Href, "#/"))
}
