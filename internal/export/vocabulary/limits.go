package vocabulary

import (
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
