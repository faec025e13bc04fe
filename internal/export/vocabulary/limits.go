package vocabulary

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/steps"
)

// Refuser returns a function that says why a language cannot express a check, or returns "". The pattern foreign
// matches the syntax of Go's regular expressions that the language lacks or reads differently. That matters only for a
// check of a response, since on a page the engine does the matching.
func Refuser(language, foreign string) func(plan.Action) string {
	syntax := regexp.MustCompile(`\\C|\[:\^?[a-z]+:\]|\(\?[a-z]*U|` + foreign)
	return func(action plan.Action) string {
		if action.Check == nil || action.Reads(plan.OfOneTimeCode) {
			return ""
		}
		if _, known := steps.ComparisonOf(action.Check.Op); !known && action.Check.Op != "" {
			return fmt.Sprintf("the comparison %q is not supported", action.Check.Op)
		}
		if action.API == nil {
			return refuseOnPage(action)
		}
		if found := syntax.FindString(strings.ReplaceAll(action.Value, `\\`, "_")); found != "" && action.Check.Op == plan.Matches {
			return fmt.Sprintf("%s's regular expressions have no %s", language, found)
		}
		return cmp.Or(refuseOnResponse(action), refusePageWords(*action.Check))
	}
}

// refuseOnPage names the part of a check that the generated call would have no place for, or returns "".
func refuseOnPage(action plan.Action) string {
	check := action.Check
	reader, _ := steps.ReaderOf(check.Of)
	_, knownState := steps.StateOf(action.Value)
	hasElement := action.Target != nil || action.Element != nil
	switch {
	case reader.Export == "":
		return fmt.Sprintf("it reads the %s, which is not supported", check.Of)
	case check.Of == plan.OfState && action.Verb == plan.Remember:
		return "a state cannot be remembered"
	case check.Of == plan.OfState && !knownState:
		return fmt.Sprintf("the state %q is not supported", action.Value)
	case check.Of == plan.OfState && len(check.Options) > 0:
		return fmt.Sprintf("a state cannot be checked %s", check.Options[0])
	case len(check.Ignoring) > 0 && reader.AddOn == "":
		return fmt.Sprintf("a check of the %s cannot leave an element out", check.Of)
	case hasElement && reader.Target == steps.Never, action.To != nil && reader.To == steps.Never:
		return fmt.Sprintf("the %s cannot be read of that element", check.Of)
	case !hasElement && (reader.Target == steps.Required || check.Each), action.To == nil && reader.To == steps.Required:
		return fmt.Sprintf("it names no element to read the %s of", check.Of)
	}
	for _, option := range check.Options {
		if _, known := steps.OptionOf(option); !known {
			return fmt.Sprintf("the option %q is not supported", option)
		}
	}
	return ""
}

// refusePageWords refuses a check of a response that uses an option or comparison that only the engine in the page has.
func refusePageWords(check plan.Check) string {
	comparison, _ := steps.ComparisonOf(check.Op)
	switch {
	case len(check.Options) > 0:
		return fmt.Sprintf("the option %q is not supported for a response", check.Options[0])
	case check.Each:
		return "a check of each of several values is not supported for a response"
	case comparison.Relative, slices.Contains([]plan.Op{plan.Ascending, plan.Descending, plan.Includes, plan.HasWord}, check.Op):
		return fmt.Sprintf("the comparison %q is not supported for a response", check.Op)
	}
	return ""
}

var (
	unreadable = map[plan.Subject]string{
		plan.OfSchema:      "a check against a schema is not supported",
		plan.OfDescription: "a check against the API's description is not supported",
		plan.OfRequest:     "a check on the page's own requests is not supported",
	}
	textOps = []plan.Op{plan.Exists, plan.Equals, plan.Contains, plan.StartsWith, plan.EndsWith, plan.Matches}
)

// refuseOnResponse says why no target can check or remember that part of a response, or returns "".
func refuseOnResponse(action plan.Action) string {
	of, op := action.Check.Of, action.Check.Op
	ops, limited := map[plan.Subject][]plan.Op{
		plan.OfStatus: {plan.Equals}, plan.OfType: {plan.Equals}, plan.OfDuration: {plan.AtMost},
		plan.OfBody: textOps, plan.OfHeader: textOps, plan.OfMember: {plan.Exists}, plan.OfErrors: {plan.Exists},
	}[of]
	switch {
	case responseSubjects[of] == "":
		return cmp.Or(unreadable[of], fmt.Sprintf("it reads the %s of a response, which is not supported", of))
	case action.Verb == plan.Verify && (op == "" || limited && !slices.Contains(ops, op)):
		return fmt.Sprintf("the comparison %q is not supported for the %s", op, of)
	}
	return ""
}
