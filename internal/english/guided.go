package english

import (
	"regexp"
	"strings"

	"github.com/darn/darn/internal/plan"
)

var guidedLead = regexp.MustCompile(`(?i)(?:^\s*|[.;,]\s+(?:(?:and|then)\s+)*)(?:\*\*)?(explore|judge)(?:\*\*)?:(?:\*\*)?(?:\s+|$)`)

// guidedClauses reads a line that ends in "Explore: goal" or "Judge: claim". The text after the colon is for a model,
// so it is taken whole. guided is false for any other line.
func guidedClauses(line string, how mode) (clauses []clause, err *Error, guided bool) {
	if !strings.Contains(line, ":") {
		return nil, nil, false
	}
	m := guidedLead.FindStringSubmatchIndex(line)
	if m == nil {
		return nil, nil, false
	}
	if m[0] > 0 {
		// If the words before it cannot be read, "Explore:" may be inside a quotation.
		if clauses, err = readLine(line[:m[0]], how, isAside); err != nil {
			return nil, nil, false
		}
	}
	verb, text := plan.Verb(strings.ToLower(line[m[2]:m[3]])), strings.TrimFunc(line[m[1]:], isSpace)
	if text == "" {
		return nil, &Error{Clause: strings.TrimSpace(line[m[2]:]), Reason: "say after the colon what the model is to " + string(verb)}, true
	}
	if inner, length := quotation(text); length == len(text) && inner != "" {
		text = inner
	}
	start := m[2] - (len(line[:m[2]]) - len(strings.TrimSuffix(line[:m[2]], "**")))
	whole := token{kind: quoted, text: text, start: start, end: len(strings.TrimRightFunc(line, isSpace))}
	return append(clauses, clause{tokens: words{whole}, reading: reading{actions: actionIf(true, verb, text)}, start: start}), nil, true
}
