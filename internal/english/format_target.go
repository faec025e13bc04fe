package english

import (
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// FormatTarget writes a target as a step names it.
func FormatTarget(target plan.Target) string {
	text := writer{ownWords: true}.target(target)
	if again, _ := parse("Hover over " + text); len(again) == 1 && reflect.DeepEqual(again[0].Target, &target) {
		return text
	}
	return writer{}.target(target)
}

func (w writer) target(t plan.Target) string {
	switch {
	case t.Earlier:
		return pick(t.Noun == "", "it", "that "+t.Noun)
	case t.Kind == plan.KindValue:
		return t.Name
	case t.Scope != nil && t.Scope.Target.Earlier && t.Scope.Target.Noun == "" && t.Scope.Relation == plan.In:
		t.Scope = nil
		return "its " + w.described(t, nounOf(t), false)
	case !w.ownWords || t.Phrase == "":
		return w.described(t, nounOf(t), true)
	case t.Noun == "" && t.Ordinal == 0 && t.Kind == "" && !w.article && capitalise(t.Phrase) == t.Phrase:
		return t.Phrase
	}
	return "the " + t.Phrase
}

// targets writes a target in the plural, with no article.
func (w writer) targets(t plan.Target) string {
	noun := nounOf(t)
	switch {
	case noun == "" && t.Selector == "":
		noun = "elements"
	case noun != "":
		noun = plural(noun)
	}
	return w.described(t, noun, false)
}

func nounOf(t plan.Target) string {
	switch {
	case oneOf(t.Kind, plan.KindUsername, plan.KindPassword, plan.KindSearch, plan.KindSubmit):
		if t.Noun != "" {
			return string(t.Kind) + " " + t.Noun
		}
		return purposeTarget(t.Kind).Phrase
	case t.Noun != "" && (kindOf(t.Noun) == t.Kind || t.Noun == "box" || t.Kind == plan.KindItem && t.Name == ""):
		return t.Noun
	case t.Kind != "":
		return wordFor("noun", string(t.Kind))
	}
	return ""
}

var relationWords = map[plan.Relation]string{
	plan.In: "in", plan.Near: "next to", plan.Below: "below", plan.Above: "above", plan.Left: "to the left of", plan.Right: "to the right of",
}

func (w writer) described(t plan.Target, noun string, article bool) string {
	bare := w.ownWords && !t.Quoted && t.Name != ""
	article = article && (noun != "" || t.Ordinal != 0 || t.Hint != "" || bare && (w.article || capitalise(t.Name) != t.Name))
	parts := []string{pick(article, "the", ""), ordinalWord(t.Ordinal)}
	if noun == "" && t.Name != "" {
		parts, t.Hint = append(parts, t.Hint), ""
	}
	switch by, value, _ := strings.Cut(t.Selector, "="); {
	case t.Selector != "":
		parts = append(parts, pick(noun == "" && plainSelector.MatchString(t.Selector), t.Selector, by+"="+quote(value)))
	case t.Name != "":
		parts = append(parts, pick(bare, t.Name, quote(t.Name)))
	}
	// For a control with no name, the hint is its purpose: "the button to close it".
	purpose := t.Name == "" && t.Hint != "" && t.Kind != plan.KindItem && t.Kind != plan.KindRow
	parts = append(parts, pick(purpose, "", t.Hint), noun, pick(purpose, "to "+t.Hint, ""))
	if property := t.Having + t.Lacking; property != "" {
		parts = append(parts, pick(t.Having == "", "that is not", "that is"), property)
	}
	if t.Side != "" {
		parts = append(parts, "at the", t.Side)
	}
	if t.Scope != nil {
		parts = append(parts, pick(t.Side != "" && t.Scope.Relation == plan.In, "of", relationWords[t.Scope.Relation]), w.target(t.Scope.Target))
	}
	return spaced(parts...)
}

// spaced joins the parts that are not empty.
func spaced(parts ...string) string {
	var out strings.Builder
	for _, part := range parts {
		if part != "" && out.Len() > 0 {
			out.WriteByte(' ')
		}
		out.WriteString(part)
	}
	return out.String()
}

var plainSelector = regexp.MustCompile(`^\w+=[\w#./-]*\w$`)

func ordinalWord(n int) string {
	switch {
	case n == 0:
		return ""
	case n < len(ordinalWords):
		return ordinalWords[max(n, 0)]
	case n%100/10 != 1 && n%10 >= 1 && n%10 <= 3:
		return strconv.Itoa(n) + []string{"st", "nd", "rd"}[n%10-1]
	}
	return strconv.Itoa(n) + "th"
}
