package python

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/darn/darn/internal/plan"
)

var keywords = strings.Fields(`and as assert async await break class continue def del elif else except finally for from
	global if import in is lambda nonlocal not or pass raise return try while with yield`)

// locals are what generated functions use, and the one name that linters find ambiguous.
var locals = strings.Fields(`self driver profile pytest unittest request story secret unique afterwards clean_up
	hand_over start_from inherited datatable docstring l`)

var baseMembers = sync.OnceValue(func() []string {
	source, _ := runtime.ReadFile("runtime/pages/base_page.py") // Embedded, so it is there.
	names := []string{"driver", "timeout", "property", "str", "bool"}
	for _, match := range regexp.MustCompile(`(?m)^    (?:def (\w+)|((?:\w+ = )+))`).FindAllStringSubmatch(string(source), -1) {
		names = append(names, strings.Fields(match[1]+strings.ReplaceAll(match[2], "=", ""))...)
	}
	return names
})

// ReservedMember reports whether a page object may not have a member of this name.
func ReservedMember(name string) bool {
	return slices.Contains(keywords, name) || slices.Contains(baseMembers(), name)
}

// ReservedLocal reports whether a variable or parameter may not have this name.
func ReservedLocal(name string) bool {
	return slices.Contains(keywords, name) || slices.Contains(locals, name)
}

var (
	states = []string{
		plan.Visible, plan.Enabled, plan.Checked, plan.Focused, plan.Empty, plan.Selected, plan.Expanded, plan.Required, plan.Editable, plan.Invalid,
	}
	// foreignSyntax is what Go's regular expressions have and Python's lack or read otherwise.
	foreignSyntax = regexp.MustCompile(`\\[pPQzC]|\\x\{|\[:\^?[a-z]+:\]|\(\?<[^=!]|\(\?[a-z]*U|.\(\?[a-z-]+\)`)
)

// Refuse says why Python code cannot express an action, or returns "".
func Refuse(action plan.Action) string {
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
		if syntax := foreignSyntax.FindString(strings.ReplaceAll(action.Value, `\\`, "_")); syntax != "" {
			return fmt.Sprintf("Python's regular expressions have no %s", syntax)
		}
	}
	return ""
}
