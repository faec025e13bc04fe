package main

import (
	"cmp"
	"math"
	"slices"

	"github.com/darn/darn/internal/match"
)

// prior is what the weights would be without data. The fit is drawn towards it,
// because the data is mostly links and says little about fields and buttons.
var prior = match.Vector{
	match.SameName: 2, match.NameOverlap: 3, match.OtherName: -1, match.NoNames: 2, match.SameID: 2, match.SameField: 3,
	match.MarkOverlap: 1.5, match.SameHref: 2, match.HrefOverlap: 1.5, match.SameKind: 1, match.ClassOverlap: 1,
	match.PathOverlap: 1, match.SameSpot: 1, match.SameArea: 2, match.SameSize: 1, match.NearOverlap: 1.5,
	match.SameLandmark: 0.5, match.Gone: 7,
}

const (
	pull = 2.0 // strength of the draw towards the prior
	// goneShare weighs the questions without the element. Rules refuse most
	// deletions before any weight is consulted, so they count for less here.
	goneShare  = 0.25
	contenders = 40 // candidates kept for each question; the rest have no odds to speak of
	rounds     = 400
	stride     = 0.02
)

// choice is one question: its options, the last of which is "gone", and the right ones.
type choice struct {
	options []match.Vector
	right   []bool
	weight  float64
}

func choiceOf(candidates []match.Vector, right []int, weight float64) choice {
	order := make([]int, len(candidates))
	scores := make([]float64, len(candidates))
	for i := range order {
		order[i], scores[i] = i, prior.Dot(&candidates[i])
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	c := choice{weight: weight}
	for rank, i := range order {
		if isRight := slices.Contains(right, i); rank < contenders || isRight {
			c.options, c.right = append(c.options, candidates[i]), append(c.right, isRight)
		}
	}
	c.options, c.right = append(c.options, match.Vector{match.Gone: 1}), append(c.right, len(right) == 0)
	return c
}

// train fits a conditional logit by gradient ascent with momentum, to two decimals.
func train(samples []sample) match.Vector {
	var choices []choice
	for _, s := range samples {
		choices = append(choices, choiceOf(s.withIt, s.right, 1), choiceOf(s.withoutIt, nil, goneShare))
	}
	weights := prior
	var velocity match.Vector
	for range rounds {
		var slope match.Vector
		for _, c := range choices {
			c.addSlope(&weights, &slope)
		}
		for f := range weights {
			velocity[f] = 0.8*velocity[f] + stride*(slope[f]-pull*(weights[f]-prior[f]))
			weights[f] += velocity[f]
		}
	}
	for f := range weights {
		weights[f] = math.Round(100*weights[f]) / 100
	}
	return weights
}

// addSlope adds the gradient of the log of the right options' share of the odds.
func (c choice) addSlope(weights, slope *match.Vector) {
	odds := make([]float64, len(c.options))
	all, right := 0.0, 0.0
	for i := range c.options {
		odds[i] = math.Exp(weights.Dot(&c.options[i]))
		all += odds[i]
		if c.right[i] {
			right += odds[i]
		}
	}
	for i := range c.options {
		share := -odds[i] / all
		if c.right[i] {
			share += odds[i] / right
		}
		for f, x := range &c.options[i] {
			slope[f] += c.weight * share * x
		}
	}
}
