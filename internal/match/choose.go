package match

import (
	"cmp"
	"slices"
)

// Claim is how well one element answers to a step's description.
type Claim struct {
	// Fit ranks the sort of match, and Score the matches of one sort.
	Fit   int
	Score float64
	// Usable is false for an element behind a modal or off the page.
	Usable bool
	// Effect, if not empty, is equal for elements that do the same thing.
	Effect string
	// Aside is true in a header, footer, sidebar or navigation bar.
	Aside bool
}

// Choose returns the indexes of the best claims. More than one means that the
// description is ambiguous; twins that do the same thing count once.
func Choose(claims []Claim) []int {
	rank := func(a, b Claim) int {
		return cmp.Or(cmp.Compare(a.Fit, b.Fit), compareBool(a.Usable, b.Usable), cmp.Compare(a.Score, b.Score))
	}
	var best []int
	for i, claim := range claims {
		switch {
		case len(best) == 0 || rank(claim, claims[best[0]]) > 0:
			best = []int{i}
		case rank(claim, claims[best[0]]) == 0:
			best = append(best, i)
		}
	}
	differs := func(i int) bool { return claims[i].Effect == "" || claims[i].Effect != claims[best[0]].Effect }
	if len(best) < 2 || slices.ContainsFunc(best, differs) {
		return best
	}
	inContent := slices.IndexFunc(best, func(i int) bool { return !claims[i].Aside })
	return []int{best[max(inContent, 0)]}
}

func compareBool(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}
