package plan

// Mark says where on a failure's screenshot the step's element is.
type Mark struct {
	// Kind is "wanted" for the element itself, "nearest" for the one most like an
	// element that is gone, or "candidates" for several that fit equally.
	Kind string `json:"kind"`
	// Window is the width and height that the screenshot covers, in CSS pixels.
	Window [2]int `json:"window"`
	// Boxes are each an x, y, width and height in that window.
	Boxes [][4]int `json:"boxes"`
}

// The kinds of Mark.
const (
	MarkWanted     = "wanted"
	MarkNearest    = "nearest"
	MarkCandidates = "candidates"
)
