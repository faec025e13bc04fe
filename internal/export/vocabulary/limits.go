package vocabulary

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

var states = []string{
	plan.Visible, plan.Enabled, plan.Checked, plan.Focused, plan.Empty, plan.Selected, plan.Expanded, plan.Required, plan.Editable, plan.Invalid,
}

// Refuser returns the function that says why a language cannot express a check, or
// returns "". The pattern foreign finds what Go's regular expressions have and the
// language's lack or read otherwise.
func Refuser(language, foreign string) func(plan.Action) string {
	syntax := regexp.MustCompile(`\\C|\[:\^?[a-z]+:\]|\(\?[a-z]*U|` + foreign)
	return func(action plan.Action) string {
		check := action.Check
		if check == nil {
			return ""
		}
		_, knownSubject := subjects[check.Of]
		_, knownOp := comparisons[check.Op]
		if action.API != nil {
			if reason := refuseOnResponse(action); reason != "" {
				return reason
			}
			knownSubject, knownOp = true, knownOp || responseComparisons[check.Op][0] != ""
		}
		switch {
		case !knownSubject:
			return fmt.Sprintf("it reads the %s, which is not supported", check.Of)
		case !knownOp && check.Op != "":
			return fmt.Sprintf("the comparison %q is not supported", check.Op)
		case check.Of == plan.OfState && action.Verb == plan.Remember:
			return "a state cannot be remembered"
		case check.Of == plan.OfState && !slices.Contains(states, action.Value):
			return fmt.Sprintf("the state %q is not supported", action.Value)
		case check.Op == plan.Matches:
			if found := syntax.FindString(strings.ReplaceAll(action.Value, `\\`, "_")); found != "" {
				return fmt.Sprintf("%s's regular expressions have no %s", language, found)
			}
		}
		return ""
	}
}

var (
	pathString  = regexp.MustCompile(`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'`)
	pathFeature = regexp.MustCompile(`\w+\(|:[^:,\]]*:`)

	unreadable = map[plan.Subject]string{
		plan.OfSchema:      "a check against a schema is not supported",
		plan.OfDescription: "a check against the API's description is not supported",
		plan.OfRequest:     "a check on the page's own requests is not supported",
	}
	textOps = []plan.Op{plan.Equals, plan.Contains, plan.StartsWith, plan.EndsWith, plan.Matches}
)

// refuseOnResponse says why no target can check or remember that part of a response, or returns "".
func refuseOnResponse(action plan.Action) string {
	of, op := action.Check.Of, action.Check.Op
	ops, limited := map[plan.Subject][]plan.Op{
		plan.OfStatus: {plan.Equals}, plan.OfType: {plan.Equals}, plan.OfDuration: {plan.AtMost},
		plan.OfBody: textOps, plan.OfHeader: append([]plan.Op{plan.Exists}, textOps...),
	}[of]
	switch {
	case responseSubjects[of] == "":
		return cmp.Or(unreadable[of], fmt.Sprintf("it reads the %s of a response, which is not supported", of))
	case action.Verb == plan.Verify && (op == "" || limited && !slices.Contains(ops, op)):
		return fmt.Sprintf("the comparison %q is not supported for the %s", op, of)
	case of != plan.OfHeader && pathFeature.MatchString(pathString.ReplaceAllString(action.API.Name, "")):
		return "a JSONPath with a function, or with a step in a slice, is not supported"
	}
	return ""
}
