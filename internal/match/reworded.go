package match

import (
	"slices"
	"strings"
)

// Reworded returns the line of a page that looks like expected in other words.
// It is a proposal for a person to judge, never grounds for a pass. Lines with
// another number, outcome or object are not proposed.
func Reworded(expected string, lines []string) (string, bool) {
	want := readPhrase(expected)
	best, bestRank := "", 0.0
	for _, line := range lines {
		line = strings.TrimSpace(line)
		if line == "" || line == strings.TrimSpace(expected) || !slices.Equal(numbersIn(expected), numbersIn(line)) {
			continue
		}
		got := readPhrase(line)
		w := compareNames(want, got)
		// A line that says less than was expected may have lost the very outcome.
		saysMore := w.relation == extended && len(got.terms) > len(want.terms)
		resembles := w.relation >= akin || saysMore && w.overlap >= 0.6 || w.relation >= overlapping && w.overlap >= 0.75
		if rank := float64(w.relation) + w.overlap; resembles && rank > bestRank {
			best, bestRank = line, rank
		}
	}
	return best, best != ""
}

func numbersIn(text string) []string {
	if !hasDigit(text) {
		return nil
	}
	return slices.DeleteFunc(splitWords(strings.ToLower(text)), func(word string) bool { return !hasDigit(word) })
}
