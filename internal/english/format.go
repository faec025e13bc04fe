package english

import (
	"fmt"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// Format writes an action as a step that parses back to it. Names stay in the
// tester's own words where those read the same, and are quoted otherwise.
func Format(action plan.Action) string {
	action.Grounding = plan.Grounding{}
	for _, w := range []writer{{ownWords: true}, {ownWords: true, article: true}} {
		text := w.step(action)
		if again, _ := parse(text); len(again) == 1 && reflect.DeepEqual(again[0], action) {
			return text
		}
	}
	return writer{}.step(action)
}

// FormatTarget writes a target as a step names it.
func FormatTarget(target plan.Target) string {
	text := writer{ownWords: true}.target(target)
	if again, _ := parse("Hover over " + text); len(again) == 1 && reflect.DeepEqual(again[0].Target, &target) {
		return text
	}
	return writer{}.target(target)
}

var beforeQuote = regexp.MustCompile(`(\\*)(["”]|$)`)

func quote(text string) string {
	return `"` + beforeQuote.ReplaceAllStringFunc(text, func(run string) string {
		mark := strings.TrimLeft(run, `\`)
		slashes := run[:len(run)-len(mark)]
		if mark == "" {
			return slashes + slashes
		}
		return slashes + slashes + `\` + mark
	}) + `"`
}

// writer is a style of writing targets.
type writer struct {
	// ownWords leaves unquoted names so, and article puts "the" before them.
	ownWords, article bool
}

func (w writer) target(t plan.Target) string {
	if w.ownWords && t.Phrase != "" {
		if t.Noun == "" && t.Ordinal == 0 && t.Kind == "" && !w.article && capitalise(t.Phrase) == t.Phrase {
			return t.Phrase
		}
		return "the " + t.Phrase
	}
	return w.described(t, nounOf(t), true)
}

func nounOf(t plan.Target) string {
	switch {
	case oneOf(t.Kind, plan.KindUsername, plan.KindPassword, plan.KindSearch, plan.KindSubmit):
		if t.Noun != "" {
			return string(t.Kind) + " " + t.Noun
		}
		return purposeTarget(t.Kind).Phrase
	case t.Noun != "" && (nouns[t.Noun] == t.Kind || t.Noun == "box" || itemNouns[t.Noun] && t.Name == ""):
		return t.Noun
	case t.Kind != "":
		noun, _, _ := strings.Cut(nounsByKind[t.Kind], ",")
		return noun
	}
	return ""
}

var relationWords = map[plan.Relation]string{
	plan.In: "in", plan.Near: "next to", plan.Below: "below", plan.Above: "above", plan.Left: "to the left of", plan.Right: "to the right of",
}

func (w writer) described(t plan.Target, noun string, article bool) string {
	var parts []string
	bare := w.ownWords && !t.Quoted && t.Name != ""
	if article && (noun != "" || t.Ordinal != 0 || bare && (w.article || capitalise(t.Name) != t.Name)) {
		parts = append(parts, "the")
	}
	if t.Ordinal != 0 {
		parts = append(parts, ordinalWord(t.Ordinal))
	}
	switch {
	case t.Selector != "" && noun == "" && plainSelector.MatchString(t.Selector):
		parts = append(parts, t.Selector)
	case t.Selector != "":
		by, value, _ := strings.Cut(t.Selector, "=")
		parts = append(parts, by+"="+quote(value))
	case bare:
		parts = append(parts, t.Name)
	case t.Name != "":
		parts = append(parts, quote(t.Name))
	}
	if noun != "" {
		parts = append(parts, noun)
	}
	if t.Scope != nil {
		parts = append(parts, relationWords[t.Scope.Relation], w.target(t.Scope.Target))
	}
	return strings.Join(parts, " ")
}

var plainSelector = regexp.MustCompile(`^\w+=[\w#./-]*\w$`)

func ordinalWord(n int) string {
	switch {
	case n < len(ordinalWords):
		return ordinalWords[max(n, 0)]
	case n%100/10 != 1 && n%10 >= 1 && n%10 <= 3:
		return strconv.Itoa(n) + []string{"st", "nd", "rd"}[n%10-1]
	}
	return strconv.Itoa(n) + "th"
}

func (w writer) step(a plan.Action) string {
	if a.Implied {
		return "Continue to the password page when asked"
	}
	text := w.command(a)
	switch {
	case a.TimeoutMS == 1000:
		text += " within 1 second"
	case a.TimeoutMS > 0 && a.TimeoutMS%1000 == 0:
		text += fmt.Sprintf(" within %d seconds", a.TimeoutMS/1000)
	case a.TimeoutMS > 0:
		text += fmt.Sprintf(" within %d ms", a.TimeoutMS)
	}
	if a.If != nil {
		text = "If " + w.target(a.If.Target) + pick(a.If.Not, " is not", " is") + " visible, " + text
	}
	return capitalise(text)
}

func pick(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}

// plainVerbs are followed by their target, if they have one, and nothing else.
var plainVerbs = map[plan.Verb]string{
	plan.Reload: "reload the page", plan.Back: "go back", plan.Forward: "go forward", plan.Click: "click",
	plan.DoubleClick: "double-click", plan.RightClick: "right-click", plan.Hover: "hover over", plan.Focus: "focus on",
	plan.Tick: "tick", plan.Untick: "untick", plan.CloseTab: "close the tab", plan.Dismiss: "dismiss the dialog",
}

var plainAddress = regexp.MustCompile(`^(?:https?://|/)(?:[\w/.:?=&%#{}$~+@-]*[\w/}])?$`)

func (w writer) command(a plan.Action) string {
	if a.API != nil {
		return httpCommand(a)
	}
	value := quote(a.Value)
	on := func(preposition string) string {
		if a.Target == nil {
			return ""
		}
		return preposition + w.target(*a.Target)
	}
	switch a.Verb {
	case plan.Open:
		return pick(plainAddress.MatchString(a.Value), "open "+a.Value, "open the URL "+value)
	case plan.Type:
		return pick(a.Value == "" && a.Target != nil && holdsValue(*a.Target), "clear"+on(" "), "type "+value+on(" into "))
	case plan.Append:
		return "append " + value + on(" to ")
	case plan.Select:
		return "select " + value + on(" from ")
	case plan.Press:
		return "press " + keyWords(a.Value, a.Target != nil) + on(" in ")
	case plan.Submit:
		return pick(a.Target == nil, "submit the form", "submit"+on(" "))
	case plan.FillForm:
		return pick(a.Target == nil, "fill in the form", "fill in"+on(" "))
	case plan.Upload:
		paths := strings.Split(a.Value, "\n")
		for i := range paths {
			paths[i] = quote(paths[i])
		}
		return "upload " + strings.Join(paths, " and ") + on(" to ")
	case plan.Drag:
		if a.To != nil {
			return "drag" + on(" ") + " onto " + w.target(*a.To)
		}
	case plan.Scroll:
		if oneOf(a.Value, "top", "bottom") {
			return "scroll to the " + a.Value + on(" of ")
		}
		return pick(a.Value == "", "scroll"+on(" to "), "scroll "+a.Value+on(" in "))
	case plan.SwitchTab:
		if n, err := strconv.Atoi(a.Value); err == nil && n > 0 && strconv.Itoa(n) == a.Value {
			return "switch to tab " + a.Value
		}
		return pick(oneOf(a.Value, "new", "previous", "first"), "switch to the "+a.Value+" tab", "switch to the tab titled "+value)
	case plan.Accept:
		return "accept the dialog" + pick(a.Value == "", "", " with "+value)
	case plan.Screenshot:
		return "take a screenshot" + pick(a.Value == "", "", " named "+value)
	case plan.Wait:
		return pick(a.Value == "", "wait for the page to settle", "wait "+durationWords(a.Value))
	case plan.Explore, plan.Judge:
		return string(a.Verb) + ": " + a.Value
	case plan.Remember:
		if a.Check != nil {
			value = w.reading(a)
		}
		return "remember " + value + " as " + a.Variable
	case plan.Verify:
		if a.Check != nil {
			return "verify that " + w.claim(a)
		}
	}
	if verb, ok := plainVerbs[a.Verb]; ok {
		return verb + on(" ")
	}
	return string(a.Verb) + on(" ")
}

func keyWords(name string, targeted bool) string {
	if name == " " || strings.HasSuffix(name, "+ ") {
		name = strings.TrimSuffix(name, " ") + "Space"
	}
	if ts, err := lex(name); err == nil && len(ts) == 1 && ts[0].kind == plain {
		if _, ok := key(ts, false); ok && (!targeted || !labelKeys[ts.key()]) {
			return name
		}
	}
	return "the " + quote(name) + " key"
}
