package match

// Feature is one measure of how a candidate resembles the recorded element.
// Each runs from 0 to 1, or from -1 where disagreement counts.
type Feature int

// The features.
const (
	SameName Feature = iota
	NameOverlap
	OtherName
	SameID
	SameField
	MarkOverlap
	SameHref
	HrefOverlap
	SameKind
	ClassOverlap
	PathOverlap
	SameSpot
	SameArea
	SameSize
	NearOverlap
	SameLandmark
	// Gone is 1 for the answer "none of these", and 0 for every candidate.
	Gone
	// Features is their number.
	Features
)

// Vector holds a number for each feature.
type Vector [Features]float64

// Dot returns the sum of the products of two vectors.
func (v *Vector) Dot(other *Vector) float64 {
	sum := 0.0
	for i, x := range v {
		sum += x * other[i]
	}
	return sum
}

// Fitted are the weights that Heal uses, in log odds, as bench/fit prints them.
var Fitted = Vector{
	SameName: 2, NameOverlap: 3, OtherName: -1, SameID: 2, SameField: 3, MarkOverlap: 1.5, SameHref: 2, HrefOverlap: 1.5,
	SameKind: 1, ClassOverlap: 1, PathOverlap: 1, SameSpot: 1, SameArea: 2, SameSize: 1, NearOverlap: 1.5, SameLandmark: 0.5, Gone: 7,
}

// The data that the weights are fitted on has no steps, rows or dialogs, so these
// log odds are set by reasoning and held by the tests.
const (
	describedBonus  = 5.0 // the step's words name this element alone
	rowBonus        = 4.0
	sectionBonus    = 1.0 // and the same for a dialog or a form
	translatedBonus = 4.0 // makes up for the name, which can no longer agree
	// provenLead is the least lead over "gone" of an element whose identity is beyond doubt.
	provenLead = 2.5
)

const (
	// minConfidence is the share of all the odds that a heal must hold.
	minConfidence = 0.6
	// minLead is the lead over the next element, in log odds, that counts as clear.
	minLead = 1.0
)
