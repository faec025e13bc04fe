package english

import (
	"fmt"
	"time"

	"github.com/darn/darn/internal/plan"
)

// comparisonWords holds each comparison's affirmative and negative.
var comparisonWords = map[plan.Op][2]string{
	plan.Equals:     {"is", "is not"},
	plan.Contains:   {"contains", "does not contain"},
	plan.StartsWith: {"starts with", "does not start with"},
	plan.EndsWith:   {"ends with", "does not end with"},
	plan.Matches:    {"matches", "does not match"},
	plan.AtLeast:    {"is at least", "is not at least"},
	plan.AtMost:     {"is at most", "is not at most"},
}

// reading names what a check or a Remember reads.
func (w writer) reading(a plan.Action) string {
	switch a.Check.Of {
	case plan.OfTitle:
		return "the page title"
	case plan.OfURL:
		return "the URL"
	case plan.OfDownload:
		return "the download name"
	case plan.OfDialog:
		return "the dialog message"
	}
	if a.Target == nil {
		return "the page"
	}
	switch a.Check.Of {
	case plan.OfCount:
		noun := nounOf(*a.Target)
		if noun == "" && a.Target.Selector == "" {
			noun = "element"
		}
		if noun != "" {
			noun = plural(noun)
		}
		return "the number of " + w.described(*a.Target, noun, false)
	case plan.OfAttribute:
		return "the " + quote(a.Check.Attribute) + " attribute of " + w.target(*a.Target)
	case plan.OfValue:
		return "the value of " + w.target(*a.Target)
	}
	return "the text of " + w.target(*a.Target)
}

func (w writer) claim(a plan.Action) string {
	check, value := *a.Check, quote(a.Value)
	if check.Op == "" {
		check.Op = plan.Equals
	}
	is := pick(check.Not, " is not ", " is ")
	compares := " " + pick(check.Not, comparisonWords[check.Op][1], comparisonWords[check.Op][0]) + " "
	switch {
	case check.Of == plan.OfState && a.Target != nil:
		t := *a.Target
		// A name alone would be read as text to look for anywhere.
		if a.Value == plan.Visible && t.Scope == nil && t.Selector == "" && t.Ordinal == 0 && nounOf(t) == "" {
			return "the " + pick(w.ownWords && !t.Quoted, t.Name, quote(t.Name)) + is + a.Value
		}
		return w.target(t) + is + a.Value
	case check.Of == plan.OfCount:
		value = a.Value
	case check.Of == plan.OfDownload && check.Op == plan.Equals:
		return pick(a.Value == "", "a file", value) + is + "downloaded"
	case check.Of == plan.OfText && check.Op == plan.Contains:
		subject := "the page"
		if a.Target != nil {
			subject = w.target(*a.Target)
		}
		text := subject + pick(check.Not, " does not show ", " shows ") + value
		// "The alert shows" would be about the browser's own alert.
		if again, _ := parse(text); len(again) == 1 && again[0].Check != nil && again[0].Check.Of == plan.OfText {
			return text
		}
	}
	return w.reading(a) + compares + value
}

func durationWords(value string) string {
	length, err := time.ParseDuration(value)
	switch {
	case err != nil:
		return value
	case length == time.Second:
		return "1 second"
	case length%time.Second == 0:
		return fmt.Sprintf("%d seconds", length/time.Second)
	}
	return fmt.Sprintf("%d ms", length.Milliseconds())
}
