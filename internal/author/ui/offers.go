package ui

import (
	"fmt"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/steps"
)

// actionName is the "do" of a model's action: an entry of the step catalogue, or one of the three below, which are not
// steps.
type actionName string

const (
	search     actionName = "search"
	screenshot actionName = "screenshot"
	reuse      actionName = "reuse"
)

// Enum implements llm.Enumerated.
func (actionName) Enum() (names []string) {
	for _, offer := range steps.Offers() {
		names = append(names, offer.Name)
	}
	return append(names, string(search), string(screenshot), string(reuse))
}

// offerOf returns an entry of the catalogue, made stricter for a model. A person may leave an action's element to be
// guessed, or scroll "to the bottom". A model has the outline, and must say which element it means.
func offerOf(name actionName) (steps.Offer, bool) {
	offer, ok := steps.OfferOf(string(name))
	if offer.Target == steps.Optional && offer.Verb != plan.Verify && offer.Verb != plan.Press {
		offer.Target = steps.Required
	}
	switch {
	case offer.Verb == plan.Remember:
		offer.Check.Of, offer.Value.Need = plan.OfText, steps.Required
	case offer.Value.Type == steps.Word && offer.Value.Need == steps.Optional:
		offer.Value.Need = steps.Never
	}
	return offer, ok
}

// menu lists the offers for a prompt, one a line, with the arguments that each takes.
func menu() string {
	var lines []string
	for _, entry := range steps.Offers() {
		offer, _ := offerOf(actionName(entry.Name))
		var takes []string
		for _, argument := range []struct {
			name string
			need steps.Need
		}{{"ref", offer.Target}, {"value", max(offer.Value.Need, offer.To)}} {
			if argument.need != steps.Never {
				takes = append(takes, argument.name+map[steps.Need]string{steps.Optional: "?"}[argument.need])
			}
		}
		lines = append(lines, fmt.Sprintf("- %s(%s): %s", offer.Name, strings.Join(takes, ", "), purpose(offer)))
	}
	return strings.Join(lines, "\n")
}

func purpose(offer steps.Offer) string {
	switch comparison, _ := steps.ComparisonOf(offer.Check.Op); {
	case offer.Verb != plan.Verify:
		return offer.Does
	case offer.Check.Of == plan.OfState:
		return fmt.Sprintf(`ref is in the state that value names: %s, or "not " and one of these.`, strings.Join(steps.OfferedStates(), ", "))
	default:
		return fmt.Sprintf("%s Checks that it %s value.", offer.Does, comparison.Words.Pick(offer.Check.Not))
	}
}
