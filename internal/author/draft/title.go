package draft

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/secret"
)

// longestTitle is in characters.
const longestTitle = 70

var notInTitle = regexp.MustCompile(`\$?\{[^}]*\}+|https?://\S+|(?:css|xpath)=\S+|\S*` + secret.Mask + "\\S*|[\"“”`*_#<>\\[\\]|\\\\@]")

// TitleFor names a test after its last action and its outcome: "Place order and see Thank you". It quotes nothing that
// was typed, since any of that may turn out to be a password.
func (d *Draft) TitleFor(steps []string) string {
	var activity, outcome string
	var typed []string
	acted := false
	for _, line := range steps {
		actions := ActionsOf(line)
		for _, action := range actions {
			switch {
			case action.Verb == plan.Type || action.Verb == plan.Append:
				typed = append(typed, action.Value)
			case action.Verb == plan.Verify && !slices.ContainsFunc(typed, func(value string) bool { return secret.Distinctive(value) && strings.Contains(action.Value, value) }):
				// Prefer a check of what the page shows to a later check of a detail, since it says more about the
				// test's purpose.
				if said := expectation(action); strings.HasPrefix(said, "see ") || !strings.HasPrefix(outcome, "see ") || acted {
					outcome, acted = said, false
				}
			case action.Verb != plan.Verify:
				acted = true
			}
		}
		activity = cmp.Or(summarise(actions), activity)
	}
	title := cmp.Or(activity, "open the page")
	if outcome != "" {
		title += " and " + outcome
	}
	return d.CleanTitle(title)
}

// CleanTitle makes any text fit for a heading.
func (d *Draft) CleanTitle(title string) string {
	title = strings.Join(strings.Fields(notInTitle.ReplaceAllString(d.Project.Redactor.Redact(title), " ")), " ")
	for utf8.RuneCountInString(title) > longestTitle {
		if cut := strings.LastIndex(title, " "); cut > len(title)/2 {
			title = title[:cut]
		} else {
			title = string([]rune(title)[:longestTitle])
		}
	}
	if title == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(title)
	return string(unicode.ToUpper(first)) + title[size:]
}

// summarise describes a step in a few words for a title, such as "log in". It returns "" for a step that says nothing
// of the test's purpose.
func summarise(actions []plan.Action) string {
	kind := func(kind plan.Kind) bool {
		return slices.ContainsFunc(actions, func(action plan.Action) bool { return action.Target != nil && action.Target.Kind == kind })
	}
	last := actions[len(actions)-1]
	switch {
	case kind(plan.KindPassword) && kind(plan.KindSubmit):
		return "log in"
	case kind(plan.KindSearch):
		return "search"
	case last.If != nil:
		return ""
	case last.Verb == plan.Submit:
		return "submit the form"
	case last.Verb == plan.Open && last.Value != "/" && !strings.Contains(last.Value, "://"):
		path, _, _ := strings.Cut(last.Value, "?")
		return "open " + path
	case last.Target == nil || last.Target.Name == "":
		return ""
	case last.Verb == plan.Type || last.Verb == plan.Append:
		return "fill in " + last.Target.Name
	case slices.Contains([]plan.Verb{plan.Verify, plan.Remember, plan.Scroll, plan.Press}, last.Verb):
		return ""
	case last.Verb == plan.Click && strings.Contains(last.Target.Name, " ") && english.IsCommand(last.Target.Name):
		return last.Target.Name
	}
	return strings.ReplaceAll(string(last.Verb), "_", " ") + " " + last.Target.Name
}

func expectation(action plan.Action) string {
	name, check := "", action.Check
	if action.Target != nil {
		name = cmp.Or(action.Target.Name, action.Target.Noun)
	}
	shown := check.Of == plan.OfText && action.Target == nil
	switch {
	case check.Not && shown:
		return "see no " + action.Value
	case check.Not && action.ChecksPresence():
		return "see no " + name
	case shown:
		return "see " + action.Value
	case action.ChecksPresence():
		return "see " + name
	case name != "":
		return "check " + name
	}
	return "check the " + string(check.Of)
}
