package english

import "github.com/darn/darn/internal/plan"

// ReplaceExpected changes a text that the step expects to see, and no other byte. Both texts are templates.
// It reports false, and returns the line as it was, when the step does not spell that text out.
func ReplaceExpected(line, expected, now string) (string, bool) {
	same := func(written, old string) bool { return written == old }
	return rewrite(line, expected, now, same, func(before plan.Action, after *plan.Action) {
		if before.Verb == plan.Verify && before.Value == expected && after.Value == now {
			after.Value = before.Value
		}
	})
}
