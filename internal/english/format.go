package english

import (
	"fmt"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/steps"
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

// writer writes actions and targets as English, in one style.
type writer struct {
	// ownWords leaves unquoted names without quotes, and article puts "the" before them.
	ownWords, article bool
}

func (w writer) step(a plan.Action) string {
	if a.Implied {
		return "Continue to the password page when asked"
	}
	text := w.command(a)
	for _, other := range a.Or {
		text += " or " + strings.TrimPrefix(w.command(other), "verify that ")
	}
	if a.Until != nil {
		text += " until " + w.claim(*a.Until)
	}
	if a.TimeoutMS > 0 {
		text += " within " + durationWords(time.Duration(a.TimeoutMS)*time.Millisecond)
	}
	switch when := a.If; {
	case when == nil:
	case when.Claim != nil:
		text = pick(when.Not, "Unless ", "If ") + w.claim(*when.Claim) + ", " + text
	default:
		text = "If " + w.target(when.Target) + pick(when.Not, " is not", " is") + " visible, " + text
	}
	return capitalise(text)
}

// command fills in the catalogue's sentence for the action's verb.
func (w writer) command(a plan.Action) string {
	if a.API != nil {
		return httpCommand(a)
	}
	if text := worldCommand(a); text != "" {
		return text
	}
	parts := map[string]string{"value": w.value(a), "variable": a.Variable, "target": w.object(a)}
	if a.To != nil {
		parts["to"] = w.target(*a.To)
	}
	if a.Verb == plan.Verify && a.Check != nil {
		parts["claim"] = w.claim(a)
	}
	sentence := variantSentence(a)
	if verb, _ := steps.VerbOf(a.Verb); sentence == "" {
		sentence = pick(verb.Sentence == "", string(a.Verb)+"[ {target}]", verb.Sentence)
	}
	return pick(a.Aim().Try, "try to ", "") + steps.Fill(sentence, false, intentParts(a, w, parts))
}

// variantSentence gives the sentence for the few actions that their verb's usual one does not fit, or "".
func variantSentence(a plan.Action) string {
	_, err := strconv.ParseUint(a.Value, 10, 30)
	switch {
	case a.Verb == plan.Achieve:
		goal, _ := steps.GoalOf(a.Aim().Goal)
		return goal.Sentence
	case a.Verb == plan.Type && a.Value == "" && a.Target != nil && holdsValue(*a.Target):
		return "clear {target}"
	case a.Verb == plan.Scroll && a.Value != "":
		return pick(oneOf(a.Value, "top", "bottom"), "scroll to the {value}[ of {target}]", "scroll {value}[ in {target}]")
	case a.Verb == plan.SwitchTab && !oneOf(a.Value, "new", "previous", "first"):
		return pick(err == nil && a.Value[0] != '0', "switch to tab "+a.Value, "switch to the tab titled {value}")
	case oneOf(a.Verb, plan.LogIn, plan.LogOut) && a.Target != nil:
		return strings.ToLower(a.Target.Name)
	}
	return ""
}

// object writes the element of an action, or "" if its sentence can do without.
func (w writer) object(a plan.Action) string {
	switch {
	case a.Target == nil:
		return pick(oneOf(a.Verb, plan.Submit, plan.FillForm), "the form", "")
	case oneOf(a.Verb, plan.GoTo, plan.TestPage):
		return pick(w.ownWords && !a.Target.Quoted, a.Target.Name, quote(a.Target.Name))
	case a.Many == plan.All:
		return "all the " + w.targets(*a.Target)
	case a.Many > 0:
		return strconv.Itoa(a.Many) + " " + w.targets(*a.Target)
	case a.Verb == plan.Achieve && a.Target.Kind == plan.KindItem && *a.Target == plan.Target{Kind: plan.KindItem, Noun: a.Target.Noun}:
		return withArticle(a.Target.Noun)
	}
	return w.target(*a.Target)
}

func withArticle(noun string) string {
	return pick(strings.IndexAny(noun, "aeio") == 0, "an ", "a ") + noun
}

var plainAddress = regexp.MustCompile(`^(?:https?://|/)(?:[\w/.:?=&%#{}$~+@-]*[\w/}])?$`)

// value writes the value of an action, or "" if its sentence can do without.
func (w writer) value(a plan.Action) string {
	switch a.Verb {
	case plan.Open:
		return pick(plainAddress.MatchString(a.Value), a.Value, "the URL "+quote(a.Value))
	case plan.Press:
		return keyWords(a.Value, a.Target != nil)
	case plan.Upload:
		paths := strings.Split(a.Value, "\n")
		for i := range paths {
			paths[i] = quote(paths[i])
		}
		return strings.Join(paths, " and ")
	case plan.Wait:
		length, err := time.ParseDuration(a.Value)
		return pick(a.Value == "", "for the page to settle", pick(err == nil, durationWords(length), a.Value))
	case plan.Scroll, plan.Explore, plan.Judge:
		return a.Value
	case plan.SwitchTab:
		return pick(oneOf(a.Value, "new", "previous", "first"), a.Value, quote(a.Value))
	case plan.Accept, plan.Screenshot, plan.LogIn, plan.OpenEmailLink:
		return pick(a.Value == "", "", quote(a.Value))
	case plan.Provide:
		return describedWords(a.Aim())
	case plan.Remember:
		if a.Check != nil {
			return w.reading(a)
		}
	}
	return quote(a.Value)
}

func durationWords(length time.Duration) string {
	switch {
	case length == time.Second:
		return "1 second"
	case length%time.Second == 0:
		return fmt.Sprintf("%d seconds", length/time.Second)
	}
	return fmt.Sprintf("%d ms", length.Milliseconds())
}

func keyWords(name string, targeted bool) string {
	if name == " " || strings.HasSuffix(name, "+ ") {
		name = strings.TrimSuffix(name, " ") + "Space"
	}
	if ts, err := lex(name); err == nil && len(ts) == 1 && ts[0].kind == plain {
		if _, ok := key(ts, false); ok && (!targeted || !isLabelKey(ts.key())) {
			return name
		}
	}
	return "the " + quote(name) + " key"
}
