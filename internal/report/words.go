package report

import (
	"strings"

	"github.com/darn/darn/internal/plan"
)

// The wording that the report files share with the terminal.

// Explain puts a failure's cause into words.
func Explain(failure *plan.Failure) string { return explainFailure(failure) }

// Blame says whom a diagnosis blames, and why.
func Blame(diagnosis *plan.Diagnosis) string { return blame(diagnosis) }

// Duration writes milliseconds for people.
func Duration(ms int64) string { return duration(ms) }

// Count writes a number with its noun.
func Count(n int, noun string) string { return count(n, noun) }

// Totals counts scenarios by how they ended, as in "1 failed, 4 passed (1 healed)".
func Totals(tests []plan.Test) string {
	totals := tally{}
	for _, test := range tests {
		totals[test.Status]++
	}
	return totals.String()
}

// Command is the darn command that applies a verb to a spec, quoted for a shell.
func Command(verb, spec string, flags ...string) string {
	words := []string{"darn", verb, shellWord(Text(spec))}
	for _, flag := range flags {
		words = append(words, quoteForShell(Text(flag)))
	}
	return strings.Join(words, " ")
}

// CodeSpan makes untrusted text one line of Markdown code.
func CodeSpan(text string) string { return codeSpan(text) }

// Lines is Text for text that may keep its line breaks and tabs.
func Lines(text string) string { return spellOut(text, "\n\t") }

// Details is a failure as the terminal shows it, without colour.
func Details(test plan.Test) string {
	s := &sheet{}
	s.failure(test)
	return s.String()
}
