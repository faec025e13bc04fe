package steps

import (
	"cmp"

	"github.com/darn/darn/internal/plan"
)

// Offer is an action or a check that a model may ask for by name.
type Offer struct {
	Name string
	Verb plan.Verb
	// Check is the zero value for an action.
	Check plan.Check
	Arguments
	Help
}

// Offers lists the verbs and the readers that have an Offer, in the manual's order.
func Offers() (all []Offer) {
	for _, verb := range Verbs {
		if verb.Offer != "" {
			all = append(all, Offer{Name: verb.Offer, Verb: verb.Verb, Arguments: verb.Arguments, Help: verb.Help})
		}
	}
	for _, reader := range Readers {
		if reader.Offer == "" {
			continue
		}
		offer := Offer{reader.Offer, plan.Verify, plan.Check{Of: reader.Of, Op: cmp.Or(reader.OfferOp, reader.Ops[0])}, reader.Arguments, reader.Help}
		all = append(all, offer)
		if reader.OfferNot != "" {
			offer.Name, offer.Check.Not = reader.OfferNot, true
			all = append(all, offer)
		}
	}
	return all
}

// OfferOf looks an offer up.
func OfferOf(name string) (Offer, bool) {
	return find(Offers(), func(entry Offer) bool { return entry.Name == name })
}

// OfferedStates are the states that a model may check.
func OfferedStates() (names []string) {
	for _, state := range States {
		if state.Offered {
			names = append(names, state.Name)
		}
	}
	return names
}
