package checking

import (
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/compare"
	"github.com/darn/darn/internal/run/fault"
)

func (c *Checker) mismatch(what, observed string) fault.Temporary {
	failure := fault.New(plan.CauseApp, "%s", what)
	failure.Expected, failure.Observed = expectation(*c.Check, c.ExpandedValue()), observed
	return fault.Temporary{Failure: failure}
}

var phrasings = map[plan.Op]string{
	plan.Contains: "containing ", plan.StartsWith: "starting with ", plan.EndsWith: "ending with ",
	plan.Includes: "containing ", plan.HasWord: "with ", plan.Matches: "matching ", plan.AtLeast: "at least ", plan.AtMost: "at most ",
}

// expectation words what a check wants, for a failure's message.
func expectation(check plan.Check, want string) string {
	if check.Of != plan.OfCount && check.Of != plan.OfState {
		want = `"` + want + `"`
	}
	if check.Op != plan.Contains || check.Of != plan.OfText || check.Not {
		want = phrasings[check.Op] + want
	}
	if check.Not {
		return "not " + want
	}
	return want
}

// longestExcerpt is the most characters of page text that a failure quotes.
const longestExcerpt = 300

// excerpt returns the part of a long text that shares most with what was wanted.
// It is redacted before it is cut, since half a secret would not be recognised.
func (c *Checker) excerpt(text, wanted string) string {
	all := compare.Lines(text[:min(len(text), 1<<20)])
	if len(text) > longestExcerpt {
		words := strings.Fields(compare.Fold(wanted))
		best, most := 0, 0
		for i, line := range all {
			line = strings.ToLower(line)
			shared := len(slices.DeleteFunc(slices.Clone(words), func(word string) bool { return len(word) < 3 || !strings.Contains(line, word) }))
			if shared > most {
				best, most = i, shared
			}
		}
		all = all[best:min(best+40, len(all))]
	}
	runes := []rune(c.Redactor.Redact(strings.Join(all, " | ")))
	if len(runes) > longestExcerpt {
		return string(runes[:longestExcerpt]) + "…"
	}
	return string(runes)
}
