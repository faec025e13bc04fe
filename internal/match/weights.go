package match

// Feature is one measure of how a candidate resembles the recorded element.
// Each runs from 0 to 1, or from -1 where disagreement counts.
type Feature int

// The features.
const (
	SameName Feature = iota
	NameOverlap
	OtherName
	NoNames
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
	SameName:     2.31,
	NameOverlap:  3.08,
	OtherName:    -1.94,
	NoNames:      2.7,
	SameID:       2.2,
	SameField:    3.29,
	MarkOverlap:  1.95,
	SameHref:     2.01,
	HrefOverlap:  0.43,
	SameKind:     0.78,
	ClassOverlap: 0.89,
	PathOverlap:  1.16,
	SameSpot:     1.34,
	SameArea:     2.05,
	SameSize:     1.94,
	NearOverlap:  1.75,
	SameLandmark: 0.89,
	Gone:         8.73,
}

// The data that the weights are fitted on has no steps, rows or dialogs, so these
// log odds are set by reasoning and held by the tests.
const (
	describedBonus = 5.0 // the step's words name this element alone
	rowBonus       = 4.0
	sectionBonus   = 1.0 // and the same for a dialog or a form
	// translatedBonus makes up for the name, which cannot match on a translated page.
	translatedBonus = 4.0
	// provenLead is the least lead over "gone" of an element whose identity is beyond doubt.
	provenLead = 2.5
)

const (
	// minConfidence is the share of all the odds that a heal must hold.
	minConfidence = 0.5
	// minLead is the lead over the next element, in log odds, that counts as clear.
	minLead = 1.0
)
