package report

import (
	"strings"

	"github.com/darn/darn/internal/plan"
)

// The wording that the report files share with the terminal.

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

// Lines is Text for text that may keep its line breaks and tabs.
func Lines(text string) string { return spellOut(text, "\n\t") }

// Details is a failure as the terminal shows it, without colour.
func Details(test plan.Test) string {
	s := &sheet{}
	s.failure(test)
	return s.String()
}
